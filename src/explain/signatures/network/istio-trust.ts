import { signatures } from "../../signature.ts";

/** Envoy or istiod lacks a certificate, or does not trust one. */
export const istioTrustSignatures = signatures({ from: "Istio", causes: ["unreachable"] }, [
  {
    id: "ingress/backend-untrusted",
    says: ["<TLS error|TLS_error>: … OPENSSL_internal:CERTIFICATE_VERIFY_FAILED"],
    when: ["<upstream connect error|transport failure reason|istio|envoy|TLS_error>"],
    message:
      "Envoy does not trust its peer: in the mesh, the two proxies have different root CAs or trust domains, as after Istio's CA was replaced; for an outside host, the DestinationRule lacks its CA or names another SAN",
    confirm: "istioctl proxy-config secret {pod} {-n}",
    cures: {
      "restart the workloads and gateways so that all have the same root; for an outside host, set `caCertificates` or `credentialName`, and `sni`":
        "",
    },
  },
  {
    id: "route/missing-certificate",
    says: ["Secret is not supplied by SDS", "Secret_is_not_supplied_by_SDS"],
    message:
      "the Secret of a DestinationRule's `credentialName` has not reached the proxy: it is not in that proxy's namespace, or a sidecar uses it without a `workloadSelector` and the right to read it",
    cures: {
      "create it in the namespace of the gateway or workload that makes the call; for a sidecar, add a `workloadSelector`, and a Role to list Secrets":
        "",
    },
  },
  {
    id: "network/mesh-not-ready",
    says: [
      "failed to create <an istiod CA|CA KeyCertBundle>",
      "certificate is not authorized to sign other certificates",
    ],
    when: ["<istio|discovery service|KeyCertBundle>"],
    causes: ["crash", "unreachable"],
    message:
      "the Secret cacerts is not a usable CA: ca-cert.pem must be a CA certificate for ca-key.pem, and cert-chain.pem must lead from it to root-cert.pem",
    confirm: "openssl verify -CAfile root-cert.pem -untrusted cert-chain.pem ca-cert.pem",
    cures: { "make the Secret again from an intermediate CA with those four files, and restart istiod": "" },
  },
  {
    id: "network/mesh-not-ready",
    says: ["unknown service istio.v1.auth.IstioCertificateService"],
    causes: ["probe-fails", "unreachable"],
    message:
      "the proxy asks istiod for its certificate, and istiod's CA is turned off in favour of another, such as istio-csr",
    cures: { "set `global.caAddress` to that CA for the gateways and sidecars too": "" },
  },
  {
    id: "ingress/mesh-denies",
    says: ["connection closed due to policy rejection"],
    from: "ztunnel",
    message:
      "the ambient mesh refuses the caller: no ALLOW policy admits it, or it is outside the mesh and mutual TLS is STRICT; behind a gateway or waypoint, the caller is that proxy",
    confirm: "kubectl get authorizationpolicies,peerauthentications -A",
    cures: {
      "allow the log's `src.identity`; where it has none, bring the caller into the mesh, or set that one port to PERMISSIVE, which admits plain text":
        "",
    },
  },
  {
    id: "network-policy/blocks-call",
    says: ["maybe a NetworkPolicy is blocking HBONE port 15008"],
    from: "ztunnel",
    confidence: "certain",
    message:
      "the ambient mesh carries all traffic over TCP 15008, and a NetworkPolicy or firewall allows only the application's own ports",
    cures: { "allow TCP 15008 in the policies on both sides, and between the nodes": "" },
  },
]);
