import { signatures } from "../../signature.ts";

/** An issuer's or a Certificate's own settings are wrong. */
export const issuerSettingSignatures = signatures({ from: "cert-manager", causes: ["no-certificate", "refused"] }, [
  {
    id: "certificate/issuer-missing",
    says: [
      "<Error getting keypair for CA issuer|Error initializing issuer>: error decoding <private key|certificate|cert> PEM block",
    ],
    message:
      "the CA issuer's Secret is there, and its tls.key or tls.crt is not PEM: it is encoded in base64 once too often, empty, or encrypted",
    cures: { "make it again from the PEM files": "kubectl create secret tls NAME --cert=ca.crt --key=ca.key {-n}" },
  },
  {
    id: "certificate/issuer-missing",
    says: ["Required value: at least one issuer must be configured"],
    message:
      "the issuer's `spec` has no type: `acme`, `ca`, `selfSigned` or `vault` is missing, misspelt or wrongly indented",
    cures: { "put it directly under `spec`; a self-signed one is `selfSigned: {}`": "" },
  },
  {
    id: "certificate/no-solver",
    says: [
      "<Required value: |>no solver type configured",
      "<Required value: |>no HTTP01 solver type configured",
      "<Required value: |>no DNS01 provider configured",
    ],
    message: "a solver of the issuer is empty: what belongs under `http01` or `dns01` is missing or wrongly indented",
    cures: {
      "nest `ingress` under `http01`, or the provider under `dns01`, and keep `selector` in the same list item": "",
    },
  },
  {
    id: "certificate/no-solver",
    says: ["only one of <ingressClassName, name or class|name or class> should be specified"],
    message: "the HTTP-01 solver names its Ingress or class in two ways",
    cures: { "keep only `ingressClassName`": "" },
  },
  {
    id: "certificate/no-solver",
    says: [
      "Required value: no ACME solver configuration specified for domain {domain}",
      "solver configuration for domain {domain} not found",
    ],
    message:
      "{domain} is the Certificate's `commonName` or one of its `dnsNames`, and is not under `acme.config[].domains`, as cert-manager needed before 0.11",
    cures: { "list it there; better, upgrade, and put `solvers` on the issuer": "" },
  },
  {
    id: "certificate/not-issued",
    says: ["time: unknown unit <d|y|w> in duration {duration}"],
    when: ["<cert-manager|Certificate|renewBefore>"],
    message: "`duration` and `renewBefore` have no unit longer than hours, so {duration} is refused",
    cures: { "write it in hours: 2160h for 90 days": "" },
  },
  {
    id: "certificate/name-refused",
    says: ["Domain name {domain} is redundant with a wildcard domain in the same request"],
    message: "the Certificate lists {domain} beside a wildcard that covers it, which Let's Encrypt refuses",
    cures: { "take it out of `dnsNames`, or out of the Ingress's `tls.hosts`": "" },
  },
  {
    id: "certificate/name-refused",
    says: ["CAA record for {domain} prevents issuance"],
    message: "a CAA record of {domain} allows only other CAs",
    confirm: "dig CAA {domain}",
    cures: { 'add a CAA record `0 issue "letsencrypt.org"`, and `issuewild` for a wildcard': "" },
  },
  {
    id: "certificate/not-issued",
    says: ["Secret contains an invalid key-pair: tls: private key does not match public key"],
    message:
      "the certificate in the Secret is not for its key: a Vault issuer's `path` is pki/issue/…, which makes a key of its own, or two Certificates write the same Secret",
    cures: { "use pki/sign/ROLE as the `path`, and give each Certificate its own `secretName`": "" },
  },
  {
    id: "certificate/challenge-fails",
    says: ["Route 53 … Invalid Configuration: Missing Region"],
    message: "the Route 53 solver has no region",
    cures: { "set `region` in the solver, or AWS_REGION on cert-manager's controller": "" },
  },
  {
    id: "certificate/challenge-fails",
    says: ["<Error presenting challenge|Cloudflare API> … invalid header field value"],
    message: "the DNS provider's token ends in a newline, as `echo` without -n leaves one",
    cures: { "make the Secret again with --from-literal, or with `stringData`": "" },
  },
  {
    id: "certificate/challenge-fails",
    says: ["DELETE /zones//dns_records", "Could not route to /client/v4/zones/dns_records"],
    message: "this cert-manager is too old for Cloudflare's API, which no longer returns a record's zone id",
    cures: { "upgrade cert-manager to 1.16.4, 1.17.1 or later": "" },
  },
  {
    id: "certificate/challenge-fails",
    says: [
      "acme:error:unauthorized … <Incorrect TXT record|No TXT record found at>",
      "Incorrect TXT record … found at _acme-challenge",
    ],
    message:
      "the CA sees another TXT record than the solver wrote: the solver writes to a zone that is not the public, delegated one, or an old record or a CNAME stands at _acme-challenge",
    confirm: "dig +trace TXT _acme-challenge.DOMAIN",
    cures: {
      "point the solver at the zone that the domain's NS records name, and delete old _acme-challenge records": "",
    },
  },
  {
    id: "certificate/challenge-fails",
    says: ["Error presenting challenge: admission webhook {policy} denied the request"],
    unless: ["cannot be used with pathType"],
    yieldsTo: ["ingress/path-refused"],
    message:
      "the cluster's policy {policy} refuses the Pod or Ingress that cert-manager makes for the HTTP-01 challenge",
    cures: { "add what it demands in the solver's `podTemplate` or `ingressTemplate`": "" },
  },
  {
    id: "certificate/secret-elsewhere",
    says: [
      "<Error presenting challenge|unable to get secret> … secrets {secret} is forbidden: User {account} cannot get resource secrets",
    ],
    confidence: "certain",
    message:
      "the DNS webhook may not read the Secret {secret}: its chart allows only certain names in its own namespace, and a namespaced Issuer makes it look in the Certificate's",
    cures: {
      "use a ClusterIssuer with the Secret in cert-manager's namespace under the name that the chart allows, or bind a Role that may get that Secret to the webhook's ServiceAccount":
        "",
    },
  },
  {
    id: "certificate/challenge-fails",
    says: ["Error presenting challenge: … Identity not found"],
    message: "the solver's `managedIdentity.clientID` names an identity that cert-manager's Pod does not have",
    cures: {
      "label the Pod and its ServiceAccount azure.workload.identity/use, and add a federated credential for that ServiceAccount":
        "",
    },
  },
  {
    id: "certificate/secret-elsewhere",
    says: ["Bundle source was not found"],
    from: "trust-manager",
    confidence: "certain",
    message:
      "trust-manager reads a Bundle's sources only from its trust namespace, by default cert-manager, and this one is not there or lacks the key",
    cures: { "put the Secret or ConfigMap in that namespace, or set `app.trust.namespace`": "" },
  },
  {
    id: "certificate/challenge-fails",
    says: ["Unable to update challenge :: authorization must be pending"],
    message: "the ACME server has already tried this challenge and found it invalid; the first failure has the reason",
    confirm: "kubectl describe order {-n}",
    cures: {
      "open the authorization's URL from the Order, mend what it names, and delete the CertificateRequest to start again":
        "",
    },
  },
  {
    id: "certificate/not-issued",
    says: ["Certificate will be issued with an empty Issuer DN"],
    severity: "warning",
    message:
      "a self-signed Certificate has no subject, so its issuer is empty too, which Java and other strict clients refuse",
    cures: { "give it a `commonName` or a `subject`": "" },
  },
]);
