import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

const CURES = {
  "take that domain out of the node's resolv.conf (or give the kubelet its own `resolvConf`), or set `ndots: 1` in the Pod's `dnsConfig`":
    "",
};
const WELL_KNOWN =
  /(?:^|\.)(?:github(?:usercontent)?\.com|github\.io|letsencrypt\.org|google(?:apis)?\.com|cloudflare\.com|docker\.io|amazonaws\.com|grafana\.com|gitlab\.com|golang\.org|rancher\.(?:io|com)|quay\.io|ghcr\.io|pypi\.org|npmjs\.org|tailscale\.com)$/;

/** A search domain that Pods inherit from their node answers for names outside the cluster. */
export const searchDomainSignatures = signatures({ from: "the Pod", causes: ["dns-fails", "app-fails"] }, [
  {
    id: "dns/search-domain-catches",
    summary: "A wildcard under the node's search domain answers for outside names",
    says: [
      "<no alternative certificate subject name matches target host name|tlsv1 unrecognized name|tls: unrecognized name|sslv3 alert handshake failure>",
    ],
    when: ["search … cluster.local {domain} <nameserver|options ndots:5>"],
    derive: ({ found }) => (found.domain?.endsWith("cluster.local") ? undefined : {}),
    message:
      "with ndots:5 the Pod first tries every name under the node's search domain {domain}, and a wildcard record there sends its calls to the wrong server",
    confirm: "nslookup example.org.{domain}",
    cures: CURES,
  },
  {
    id: "dns/search-domain-catches",
    says: [
      "x509: certificate is valid for … .traefik.default, not {name}",
      "x509: certificate is valid for ingress.local, not {name}",
      "x509: certificate is valid for *.apps.{cluster}, not {name}",
    ],
    derive: whereHole("name", WELL_KNOWN),
    message:
      "your own ingress answers for {name}: with ndots:5 the Pod first tries it under the node's search domain, which has a wildcard record",
    confirm: "cat /etc/resolv.conf",
    cures: CURES,
  },
  {
    id: "dns/search-domain-catches",
    says: ["<Get|Post> https://{name}/ … remote error: tls: unrecognized name"],
    derive: whereHole("name", WELL_KNOWN),
    message:
      "another server answers for {name}, most often because with ndots:5 the Pod first tries it under the node's search domain, which has a wildcard record",
    confirm: "cat /etc/resolv.conf",
    cures: CURES,
  },
]);
