import { signatures } from "../../signature.ts";
import { WITH_POLICY } from "./signs.ts";

const id = "dns/record-not-published";

export const externalDnsSignatures = signatures({ from: "external-dns", causes: ["unreachable"] }, [
  {
    id,
    summary: "external-dns does not make a record",
    says: [
      "no hosted zone matching record DNS Name was detected",
      "ignoring record {record} that does not match domain filter",
      "because a suitable Azure DNS zone was not found",
    ],
    message:
      "external-dns has no zone for the record: --domain-filter or the zone type leaves it out, the credentials see another account, or a TXT prefix puts the apex's record outside the zone",
    cures: {
      "set --domain-filter to the zone's own name, check --aws-zone-type and the credentials; for the apex, use a --txt-prefix with %{record_type}, ending in a dot":
        "",
    },
  },
  {
    id,
    says: ["because owner id does not match", "because of missing owner label"],
    message: "the record exists, and its TXT record names another owner or none, so external-dns leaves it alone",
    cures: { "use that --txt-owner-id, or delete the record and its TXT so that they are made again": "" },
  },
  {
    id,
    says: [
      "InvalidChangeBatch … <but it already exists|conflicts with other records|conflicting RRSet|is not permitted at apex>",
    ],
    message:
      "Route 53 refuses the batch, because one record collides with another: one made by hand or by another owner, or a TXT beside a CNAME",
    cures: {
      "delete the colliding record, and set a --txt-prefix, so that ownership records get names of their own": "",
    },
  },
  {
    id,
    says: ["No endpoints could be generated from <ingress|service|HTTPRoute> {source}"],
    confidence: "possible",
    message:
      "external-dns finds no name or no address on {source}: it has no host or hostname annotation, or no load balancer address yet",
    cures: {
      "add external-dns.alpha.kubernetes.io/hostname, and see that its status has an address (--publish-service for ingress-nginx)":
        "",
    },
  },
  {
    id,
    says: [
      "failed to sync cache: timed out waiting for the condition",
      "failed to sync *<v1|v1beta1|v1alpha1|v1alpha2|v1alpha3>.{kind}<:| after 1m0s:> <context deadline exceeded|timed out waiting for the condition>",
    ],
    causes: ["crash"],
    message:
      "external-dns cannot list {kind|its sources}: its ClusterRole lacks that resource, the binding names another namespace's ServiceAccount, or this release asks for an API that the cluster does not serve",
    confirm: "kubectl auth can-i --list --as=system:serviceaccount:NAMESPACE:external-dns",
    cures: {
      "bind the ClusterRole of its own release (with nodes and endpointslices) to the ServiceAccount in its real namespace; from Kubernetes 1.22, run 0.10 or later":
        "",
    },
    cases: [
      {
        when: WITH_POLICY,
        message: "a NetworkPolicy keeps external-dns from the API server",
        confirm: "kubectl get endpoints kubernetes",
        cures: {
          "allow egress to those addresses and their port with an `ipBlock`, and to DNS and the provider's API": "",
        },
      },
      {
        when: ["failed to sync *<v1alpha2|v1alpha3>."],
        message:
          "a --source of external-dns needs the CRD of {kind|its kind}, which is not installed in that version; otherwise its ClusterRole lacks that resource",
        confirm: "kubectl api-resources | grep -E 'gateway|istio'",
        cures: { "take that source out, or install its CRD and allow it in the ClusterRole": "" },
      },
    ],
  },
  {
    id,
    says: [
      "Content for <CNAME|A> record <is invalid|must be a valid IPv4 address>",
      "Target {target} is not allowed for a proxied record",
    ],
    message:
      "Cloudflare refuses the record's target: a CNAME needs a host name and an A record an address, and a proxied record cannot point at a private one",
    cures: {
      "correct the `external-dns.alpha.kubernetes.io/target` annotation or the address that the ingress publishes, or set `cloudflare-proxied` to false":
        "",
    },
  },
  {
    id,
    says: ["InvalidChangeBatch: [The request contains an invalid set of changes for a resource record set"],
    message:
      "Route 53 refuses a batch that changes one record twice, as when two objects claim one name or the TXT format is being migrated",
    cures: {
      "upgrade external-dns, and give each name to one object; --aws-batch-change-size=1 lets the other records through":
        "",
    },
  },
  {
    id,
    says: ["Failed to do run once"],
    confidence: "possible",
    yieldsTo: ["cloud/no-permission"],
    message:
      "the DNS provider's API refuses external-dns: its credentials are wrong or lack rights to the zone, or it asks too often",
    cures: { "check the token or role; against rate limits, raise --interval and set --provider-cache-time": "" },
  },
  {
    id,
    says: ["All records are already up to date"],
    when: ["<no record|not created|doesn't create|does not create|not creating|nothing is created|no DNS record>"],
    confidence: "possible",
    message:
      "external-dns sees nothing to publish: --domain-filter, --source or an annotation filter leaves the object out, or that has no address in its status yet",
    confirm: "kubectl get ingress,services -A",
    cures: {
      "set --domain-filter to the zone's own name, list the object's kind in --source, and run with --log-level=debug":
        "",
    },
  },
  {
    id,
    says: ["Domain {domain} contains conflicting record type candidates"],
    message:
      "two objects claim {domain}, one with an address and one with a host name as its target, and a name cannot have both an A record and a CNAME",
    cures: { "give both the same `external-dns.alpha.kubernetes.io/target`, or leave the name to one of them": "" },
  },
]);
