import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { ON_AKS, ON_GKE, ON_MICROK8S } from "../settings.ts";
import { WITH_F5_NGINX } from "./signs.ts";

const id = "certificate/challenge-fails";
const SELF_CHECK = "failed to perform self check GET request";
const CHALLENGES = "kubectl describe challenges -A";

/** The proof of a domain to Let's Encrypt or another ACME server. */
export const acmeSignatures = signatures({ from: "cert-manager", causes: ["no-certificate"] }, [
  {
    id,
    says: [`${SELF_CHECK} … <no such host|server misbehaving>`],
    causes: ["no-certificate", "dns-fails"],
    message:
      "cert-manager cannot resolve the domain: it has no public A record yet, or the cluster's DNS sees a private zone or a cached miss",
    confirm: "dig +short DOMAIN @1.1.1.1",
    cures: {
      "point the domain at the ingress, also in any private zone, or run cert-manager with --acme-http01-solver-nameservers=1.1.1.1:53":
        "",
    },
  },
  {
    id,
    says: [
      `${SELF_CHECK} … <connection timed out|i/o timeout|context deadline exceeded|connection refused|no route to host|: EOF|connection reset by peer>`,
    ],
    message:
      "cert-manager cannot reach the domain from inside the cluster, most often because the router or load balancer does not turn traffic back (hairpin NAT); otherwise port 80 is closed, or the record points elsewhere",
    confirm: "curl -I http://DOMAIN/.well-known/acme-challenge/test",
    cures: {
      "if that answers from outside, have CoreDNS resolve the name to the ingress's Service, or give the load balancer its host name annotation; or use DNS-01":
        "",
      "if not, point the record at the ingress and open port 80": "",
    },
    cases: [
      {
        when: ["<digitalocean|do-loadbalancer|hetzner|scaleway|proxy-protocol|proxy protocol>"],
        message:
          "cert-manager's own check probably bypasses the load balancer, as calls from inside the cluster do, and so lacks the PROXY protocol that the ingress expects",
        cures: {
          "give the controller's Service its load balancer's host name annotation (do-loadbalancer-hostname, load-balancer.hetzner.cloud/hostname), or use DNS-01":
            "",
        },
      },
      {
        when: [...ON_AKS, "cloudapp.azure.com"],
        message:
          "Azure's load balancer probes the ingress controller on `/`, gets 404, and passes nothing on port 80; otherwise a network security group blocks it",
        cures: {
          "have it probe /healthz":
            "kubectl annotate service ingress-nginx-controller -n ingress-nginx service.beta.kubernetes.io/azure-load-balancer-health-probe-request-path=/healthz",
        },
      },
    ],
  },
  {
    id,
    says: [
      `${SELF_CHECK} … Get https:// … <server gave HTTP response to HTTPS client|remote error: tls|stopped after 10 redirects|x509:>`,
    ],
    message: "the challenge is redirected to HTTPS, which does not work before the certificate exists",
    cures: {
      'exempt /.well-known/acme-challenge from the redirect, or annotate the Ingress cert-manager.io/issue-temporary-certificate: "true"':
        "",
    },
  },
  {
    id,
    says: [
      "wrong status code <404|401|403>, expected 200",
      "did not get expected response when querying endpoint",
      "presented key ( … did not match expected",
      "did not get expected response {token} when querying endpoint",
    ],
    message:
      "no controller takes the solver's Ingress, because its class is wrong or missing, so something else answers the challenge; otherwise the domain points elsewhere, or a redirect or login comes first",
    confirm: "kubectl get ingress -A; kubectl get ingressclass",
    cures: {
      "set `solvers[].http01.ingress.ingressClassName` in the issuer to your controller's class; on GKE and with F5's NGINX, annotate the Ingress acme.cert-manager.io/http01-edit-in-place: \"true\"":
        "",
      "point the domain at this ingress, and exempt /.well-known/acme-challenge from rewrites and logins": "",
    },
    cases: [
      {
        when: [
          "<URL|address|token|challenge|path|link|it> <is |><accessible|reachable|answers> <from outside|from my laptop|from my browser|in my browser|in a browser|from the internet|externally>",
          "<URL works|token works|challenge works|path works|link works|open it|reach it> <from outside|from my laptop|from my browser|in my browser|in a browser|from the internet|externally>",
        ],
        message:
          "inside the cluster the domain leads to another server than from outside, because of split DNS or a router without hairpin NAT",
        cures: {
          "have CoreDNS resolve the name to the ingress's Service, or run cert-manager with --acme-http01-solver-nameservers=1.1.1.1:53":
            "",
        },
      },
      {
        when: ["wrong status code <401|403>"],
        message: "a login, an allow list or a proxy in front of the ingress refuses the challenge",
        cures: { "exempt /.well-known/acme-challenge from it, or use DNS-01": "" },
      },
      {
        when: [...ON_GKE, "ingress.class: gce", ...WITH_F5_NGINX],
        message:
          "this controller does not serve the solver's own Ingress at the domain's address: GKE gives each Ingress a load balancer, and F5's NGINX each host to one Ingress",
        cures: { 'annotate the Ingress acme.cert-manager.io/http01-edit-in-place: "true"': "" },
      },
      {
        when: ON_MICROK8S,
        message: "the solver's Ingress has the wrong class: that of MicroK8s's controller is `public`",
        cures: { "set `solvers[].http01.ingress.ingressClassName: public` in the issuer": "" },
      },
    ],
  },
  {
    id,
    says: ["wrong status code <502|503|504>, expected 200"],
    message:
      "the ingress cannot reach cert-manager's solver Pod: it is not running yet, or a NetworkPolicy, a mesh or a firewall between nodes is in the way",
    confirm: "kubectl get pods -A -l acme.cert-manager.io/http01-solver=true",
    cures: { "let the ingress controller reach Pods with that label on port 8089": "" },
  },
  {
    id,
    says: ["gateway api is not enabled"],
    message: "the solver uses an HTTPRoute, and cert-manager's Gateway API support is off",
    cures: { "install the Gateway API CRDs, set `config.enableGatewayAPI=true` in its chart, and restart it": "" },
  },
  {
    id,
    says: ["DNS problem: <NXDOMAIN|SERVFAIL|query timed out> looking up", "no valid A records found for"],
    message:
      "the CA cannot look the name up in public DNS: the record is missing or private, or the domain's name servers or DNSSEC are broken",
    confirm: "dig DOMAIN @1.1.1.1",
    cures: {
      "mend the record or the delegation, then retry; a host that is not public needs DNS-01":
        "cmctl renew CERTIFICATE {-n}",
    },
  },
  {
    id,
    says: ["Timeout during connect (likely firewall problem)"],
    message:
      "the CA cannot connect to the domain on port 80: a firewall blocks it, or an A or AAAA record points elsewhere; on AKS, the load balancer's probe may fail",
    cures: {
      "open port 80 to all, and correct the records; on AKS, annotate the controller's Service service.beta.kubernetes.io/azure-load-balancer-health-probe-request-path=/healthz":
        "",
    },
  },
  {
    id: "certificate/challenge-fails",
    says: ["Error presenting challenge"],
    yieldsTo: ["ingress/path-refused", "cloud/no-permission"],
    message:
      "cert-manager cannot put up the challenge; for DNS-01, its credentials are malformed or lack rights to the zone, or it finds the wrong zone",
    cures: {
      "give its credentials read and edit rights on the public zone; with split DNS, set --dns01-recursive-nameservers and --dns01-recursive-nameservers-only":
        "",
    },
    cases: [
      {
        when: ["is not permitted in zone"],
        message:
          "the solver writes to a zone that does not hold the name: its `hostedZoneID` is another domain's, or a CNAME leads elsewhere",
        cures: { "name the right zone, or give each domain a solver with a `selector`": "" },
      },
      {
        when: ["<ResourceGroupNotFound|ParentResourceNotFound|NoSuchHostedZone|ResourceNotFound>"],
        message: "the solver names a DNS zone, resource group or account that does not exist there",
        cures: {
          "correct `hostedZoneName`, `hostedZoneID`, `resourceGroupName` or `subscriptionID` in the issuer": "",
        },
      },
      {
        when: ["<Error 403|StatusCode=403|AuthorizationFailed|AccessDenied>"],
        message: "the solver's identity may not change the DNS zone",
        cures: {
          "give it roles/dns.admin, DNS Zone Contributor or route53:ChangeResourceRecordSets on that zone, and check that cert-manager's Pod runs as it":
            "",
        },
      },
    ],
  },
  {
    id,
    says: ["acme:error:unauthorized … Invalid response from"],
    message:
      "the CA reaches a server that does not have the challenge: an A or AAAA record points elsewhere, a proxy is in front, or the ingress does not route the solver's path",
    cures: {
      "point every record at the ingress (the CA tries IPv6 first), give the solver the right ingress class, and retry":
        "cmctl renew CERTIFICATE {-n}",
    },
  },
  {
    id,
    says: [
      "acme:error:<unauthorized|connection|dns>",
      "order is in <invalid|errored> state",
      "Accepting challenge authorization failed",
      "acme: authorization for identifier {domain} is invalid",
      "acme: authorization error for",
    ],
    message: "the CA could not verify the domain from the internet",
    confirm: CHALLENGES,
    cures: {
      "point its A and AAAA records at the ingress and open port 80, or mend the DNS-01 record; then retry":
        "cmctl renew CERTIFICATE {-n}",
    },
    cases: [
      {
        when: ["acme:error:connection: <2001|2400|2600|2604|2a00|2a01|2a02|2a03>:"],
        message: "the CA tries the domain's AAAA record first, and the ingress does not answer at that IPv6 address",
        cures: { "remove the AAAA record, or serve port 80 there too; then retry": "cmctl renew CERTIFICATE {-n}" },
      },
    ],
  },
  {
    id,
    summary: "An ACME challenge cannot be reached",
    says: [
      "Waiting for <HTTP-01|DNS-01> challenge propagation",
      SELF_CHECK,
      "propagation check failed",
      "http-01 self check failed",
    ],
    row: ({ cells }) => cells.STATE === "pending" && "DOMAIN" in cells && secondsIn(cells.AGE) > 300,
    message:
      "cert-manager cannot see its own challenge, so it does not ask for the certificate: the domain does not lead to the ingress on port 80, the solver has the wrong ingress class, or the TXT record is not public",
    confirm: CHALLENGES,
    cures: {
      "for HTTP-01, point the domain's DNS at the ingress, open port 80, give the solver the right ingress class, and make the address reachable from inside the cluster (hairpin NAT)":
        "",
      "for DNS-01, check the provider's credentials and zone, and set --dns01-recursive-nameservers": "",
    },
  },
  {
    id: "certificate/account-refused",
    says: ["Failed to register ACME account: secrets {secret} already exists"],
    message:
      "the Secret {secret}, which is to hold the ACME account's key, is left from another issuer or an earlier try",
    cures: { "give the issuer's `privateKeySecretRef` a name that is not in use": "" },
  },
  {
    id: "certificate/not-issued",
    says: ["acme: certificate authority does not <support profiles|advertise a profile>"],
    confidence: "certain",
    message: "the issuer's `acme.profile` names a profile that this ACME server does not offer",
    cures: { "remove it, or choose one from `meta.profiles` at the issuer's `server` address": "" },
  },
]);
