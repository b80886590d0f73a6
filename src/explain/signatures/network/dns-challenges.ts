import { signatures } from "../../signature.ts";

const id = "certificate/challenge-fails";
const PUBLIC_RESOLVERS =
  "with split DNS, run cert-manager with --dns01-recursive-nameservers=1.1.1.1:53 and --dns01-recursive-nameservers-only";
const SOLVER_APIS = "kubectl get apiservices | grep -v Local";

/** The proof of a domain by a TXT record (DNS-01), and the DNS providers' solvers. */
export const dnsChallengeSignatures = signatures({ from: "cert-manager", causes: ["no-certificate"] }, [
  {
    id,
    says: [
      "DNS record for {domain} not yet propagated",
      "<Could not determine authoritative nameservers for|dns-01 self check failed>",
      "NS {server} returned <REFUSED|SERVFAIL|NXDOMAIN> for",
    ],
    message:
      "cert-manager does not see the TXT record[[ of {domain}]]: after the first minutes, that is because the cluster's DNS sees a private or split zone, or the record went into a zone that is not the delegated one",
    confirm: "dig +short TXT _acme-challenge.DOMAIN @1.1.1.1",
    cures: {
      [PUBLIC_RESOLVERS]: "",
      "check that the registrar's NS records are those of the zone that the solver writes to": "",
    },
    cases: [
      {
        when: ["awsdns … returned REFUSED"],
        message:
          "the cluster's DNS sees a private Route 53 zone of the same name, whose name servers answer no queries",
      },
    ],
  },
  {
    id,
    says: [
      "<Could not find the start of authority|Could not find the SOA record|When querying the SOA record for the domain|Could not determine the zone for|Found no Zones for domain|not found in CloudFlare for domain|not found in Route 53 for domain|No matching GoogleCloud domain found|failed to determine Route 53 hosted zone ID: zone>",
    ],
    message:
      "cert-manager does not find the domain's zone: the cluster's DNS hides the public one, or the credentials cannot list it",
    cures: {
      [PUBLIC_RESOLVERS]: "",
      "let the credentials read that zone (for Cloudflare, Zone:Read as well as DNS:Edit), or name it in the solver":
        "",
    },
  },
  {
    id,
    says: [
      "Cloudflare API … <Invalid request headers|Invalid format for|Authentication error|Invalid access token|Unknown X-Auth-Key|requires permission>",
      "the Cloudflare API <key|token> is invalid",
      "6003: Invalid request headers",
    ],
    message:
      "Cloudflare refuses the credentials: a token is given as a key or the reverse, the Secret ends in a newline, or the token lacks rights",
    cures: {
      "put a token with Zone:Read and DNS:Edit in `apiTokenSecretRef`, with no newline; `apiKeySecretRef` is for the global key":
        "",
    },
    cases: [
      {
        when: ["requires permission … zone.list"],
        message: "the Cloudflare token may not list zones",
        cures: { "give it Zone:Read on all zones, beside DNS:Edit": "" },
      },
    ],
  },
  {
    id: "certificate/secret-elsewhere",
    summary: "An issuer's Secret is not where cert-manager reads it",
    says: [
      "error getting <cloudflare secret|clouddns service account|route53 secret access key|azuredns client secret|digitalocean token>",
      "Error presenting challenge: … secret {secret} not found",
      "specified key {key} not found in secret",
    ],
    message:
      "cert-manager does not find the solver's Secret[[ {secret}]] or its key: a ClusterIssuer reads it from cert-manager's own namespace, and an Issuer from its own",
    cures: { "create it there, with the key that the issuer names": "" },
  },
  {
    id,
    says: ["perhaps you meant to enable ambient credentials"],
    message: "only a ClusterIssuer may use the Pod's own cloud identity by default",
    cures: { "use a ClusterIssuer, or give the Issuer credentials of its own": "" },
  },
  {
    id,
    says: [
      "User system:serviceaccount:{account} cannot create resource {solver} in API group {group} at the cluster scope",
    ],
    derive: ({ found: { account = "", group = "" } }) =>
      /cert-manager(?:-controller)?$/.test(account) && !group.endsWith(".k8s.io") ? {} : undefined,
    confidence: "certain",
    message:
      "the DNS webhook's chart has given its rights to another ServiceAccount than cert-manager's, {account}; otherwise its `groupName` is not the issuer's, {group}",
    confirm: SOLVER_APIS,
    cures: {
      "set `certManager.namespace` and `certManager.serviceAccountName` in the webhook's chart, and the same `groupName` there and in the issuer":
        "",
    },
    cases: [
      {
        when: ["system:serviceaccount:cert-manager:cert-manager cannot"],
        message:
          "the issuer's `groupName`, {group}, is not the one that the DNS webhook was installed with, or the webhook is not installed",
        cures: { "install the webhook's chart with that `groupName`, or write the webhook's in the issuer": "" },
      },
    ],
  },
  {
    id,
    says: [
      "Error presenting challenge: the server <could not find the requested resource|is currently unable to handle the request>",
      "Error presenting challenge: … cannot create resource",
      "cert-manager … challenges … the server <could not find the requested resource|is currently unable to handle the request> (post ",
    ],
    confidence: "certain",
    message:
      "cert-manager cannot call the DNS provider's webhook: it is not installed or not ready, or its `groupName` or `solverName` differs from the issuer's",
    confirm: SOLVER_APIS,
    cures: { "mend the webhook's Pod, and give its chart the issuer's `groupName`": "" },
  },
  {
    id,
    says: ["<propagation check failed|DNS-01> … <dial|read> <tcp|udp> … :53: i/o timeout"],
    unless: ["self check GET request"],
    message:
      "cert-manager asks the domain's own name servers for the TXT record, and a firewall blocks port 53 to the internet",
    cures: {
      "open UDP and TCP 53 outwards, or name a resolver that it may reach with --dns01-recursive-nameservers and --dns01-recursive-nameservers-only":
        "",
    },
  },
  {
    id,
    says: ["Route 53 … <InvalidClientTokenId|SignatureDoesNotMatch>"],
    message: "AWS refuses the solver's access key: the id or the secret key is wrong, or has a newline at its end",
    cures: { "make the Secret again with --from-literal, and check `accessKeyID` in the issuer": "" },
  },
  {
    id: "cloud/no-permission",
    says: ["unable to assume role … User: {caller} is not authorized to perform: sts:AssumeRole on resource: {target}"],
    derive: ({ found: { caller = "", target = "" } }) => {
      const [, account, role] = /::(\d+):assumed-role\/([^/]+)/.exec(caller) ?? [];
      return role && target.endsWith(`::${account}:role/${role}`) ? { role } : undefined;
    },
    confidence: "certain",
    message: "cert-manager already runs as the role {role}, and the issuer's `role` has it assume that a second time",
    cures: { "take `role` out of the issuer's route53 solver; it is for a role of another account": "" },
  },
]);
