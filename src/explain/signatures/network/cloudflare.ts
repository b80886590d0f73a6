import { signatures } from "../../signature.ts";

/** Cloudflare's proxy in front of an ingress, and its tunnel. */
export const cloudflareSignatures = signatures({ from: "Cloudflare", causes: ["unreachable"] }, [
  {
    id: "route/missing-certificate",
    says: ["<Error|Error code> 525"],
    when: ["cloudflare"],
    message:
      "Cloudflare calls the ingress over TLS and the handshake fails: port 443 leads to a plain HTTP port, or the ingress has no certificate for the host",
    cures: { "send 443 to the controller's HTTPS port, and give the Ingress a `tls` entry for the host": "" },
  },
  {
    id: "service/no-answer",
    says: [
      "<Error|Error code|Cloudflare> <521|522|523> <Web server is down|Connection timed out|Origin is unreachable>",
    ],
    when: ["cloudflare"],
    message:
      "Cloudflare does not reach the ingress: the record has an old or private address, or a firewall or the source ranges do not admit Cloudflare to 443 and 80",
    confirm: "kubectl get ingress -A",
    cures: { "point the record at the load balancer's public address, and allow Cloudflare's ranges": "" },
  },
  {
    id: "cloud/no-permission",
    says: ["Provided Tunnel token is not valid"],
    from: "cloudflared",
    causes: ["crash"],
    message: "TUNNEL_TOKEN is not the tunnel's token: it is cut short, encoded in base64 twice, or is the tunnel's ID",
    cures: { "copy it whole into the Secret's `stringData`, and restart the Pods": "" },
  },
  {
    id: "ingress/bad-rule",
    says: ["The last ingress rule must match all URLs"],
    from: "cloudflared",
    causes: ["crash"],
    message: "the tunnel's `ingress` list does not end with a rule for all other requests",
    cures: { "end it with `- service: http_status:404`": "" },
  },
  {
    id: "cloud/no-permission",
    says: ["Cannot determine default origin certificate path"],
    from: "cloudflared",
    causes: ["crash"],
    until: ["<Registered tunnel connection|registered connIndex=>"],
    message:
      "cloudflared has no token and is given the tunnel by name, which it can look up only with the account's cert.pem",
    cures: { "set TUNNEL_TOKEN, or name the tunnel by its ID and mount its credentials file": "" },
  },
]);
