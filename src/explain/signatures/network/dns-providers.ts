import { signatures } from "../../signature.ts";

/** external-dns does not start, or its provider refuses it. */
export const dnsProviderSignatures = signatures({ from: "external-dns", causes: ["unreachable", "crash"] }, [
  {
    id: "api/missing-definition",
    says: ["error listing resources in GroupVersion externaldns.k8s.io/v1alpha1"],
    message: "external-dns runs with `--source=crd`, and the DNSEndpoint CRD is not installed",
    cures: { "apply the CRD of its release, or take `crd` out of its sources": "" },
  },
  {
    id: "dns/record-not-published",
    says: [
      "Invalid request headers (6003)",
      "Invalid format for <X-Auth-Key|X-Auth-Email> header",
      "Unknown X-Auth-Key or X-Auth-Email",
    ],
    unless: ["<cert-manager|challenge|Issuer>"],
    message:
      "Cloudflare's credential is malformed: it ends in a newline or has quotes, or an API token is given as the global key or the reverse",
    cures: {
      "put an API token, with no newline (`echo -n`), in CF_API_TOKEN; CF_API_KEY and CF_API_EMAIL are for the global key":
        "",
    },
  },
  {
    id: "dns/record-not-published",
    says: ["failed to initialize cloudflare provider: invalid credentials"],
    message: "external-dns gets no Cloudflare token: CF_API_TOKEN is unset or empty",
    cures: { "set it from a Secret in the Pod's `env`": "" },
  },
  {
    id: "dns/record-not-published",
    says: ["failed to read Azure config file"],
    message: "the Azure provider's azure.json is not mounted where external-dns reads it, or is not valid JSON",
    cures: {
      "make a Secret with the key azure.json (tenantId, subscriptionId, resourceGroup and the identity), and mount it at /etc/kubernetes":
        "",
    },
  },
  {
    id: "dns/record-not-published",
    says: ["<RFC2136|AXFR|dns.Client.Exchange> … illegal base64 data at input byte"],
    message: "the TSIG secret is not base64: it is a placeholder or a plain password",
    cures: {
      "copy it from the server's key file as it stands; Windows DNS has no such keys, and needs GSS-TSIG": "",
    },
  },
  {
    id: "dns/record-not-published",
    says: ["No available zone found for {record}, set it to root", "RFC2136 … QUESTION SECTION: ;. IN SOA"],
    message:
      "--rfc2136-zone is unset or does not hold {record|the record}, so the update goes to the root zone, which the server refuses",
    cures: { "set --rfc2136-zone to the zone's name; charts have renamed that value to a list": "" },
  },
  {
    id: "dns/record-not-published",
    says: [
      "RFC2136 … <dns: bad authentication|dns: bad signature|bad return code: NOTAUTH|bad return code: REFUSED>",
      "AXFR … dns: bad xfr rcode",
    ],
    unless: ["<cert-manager|challenge>"],
    message:
      "the DNS server refuses the update: --rfc2136-zone is not one of its primary zones, or the TSIG key's name, algorithm or secret differs or may not update and transfer it",
    cures: { "try the same zone and key with `nsupdate`, and allow the key both updates and transfers": "" },
  },
  {
    id: "dns/record-not-published",
    says: ["flag parsing error: <required flag|unknown long flag|enum value must be one of|unexpected|flag>"],
    message:
      "external-dns refuses its arguments: a flag is missing, repeated, or of another release; many providers have moved out to webhooks",
    cures: {
      "give it --source and --provider once, write a switch as --flag or --no-flag, and use the chart of the image's release":
        "",
    },
  },
  {
    id: "dns/record-not-published",
    says: ["but the alias target name does not lie within the target zone"],
    message:
      "external-dns makes an alias to the load balancer with the wrong hosted zone: it is too old to know that region or kind of balancer, or the target is none",
    cures: { "upgrade external-dns, or have it write CNAME records with --aws-prefer-cname": "" },
  },
]);
