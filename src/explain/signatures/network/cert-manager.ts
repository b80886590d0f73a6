import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";

/** cert-manager's issuers and Certificates. */
export const certManagerSignatures = signatures({ from: "cert-manager", causes: ["no-certificate"] }, [
  {
    id: "certificate/issuer-missing",
    says: ["Error getting keypair for CA issuer"],
    message:
      "the CA issuer's Secret is missing or incomplete; a ClusterIssuer reads it from cert-manager's own namespace",
    cures: { "create it there, with tls.crt and tls.key": "" },
  },
  {
    id: "certificate/issuer-missing",
    summary: "A Certificate's issuer does not exist",
    says: [
      "Referenced <Issuer|ClusterIssuer> <does not exist|not found>",
      "<issuer|clusterissuer>.<cert-manager.io|certmanager.k8s.io> {issuer} not found",
    ],
    message:
      "the issuer[[ {issuer}]] is not found: it is a ClusterIssuer that is referred to as an Issuer or the reverse, an Issuer of another namespace, or was never created",
    confirm: "kubectl get issuers,clusterissuers -A",
    cures: {
      "create it, or refer to it with `kind: ClusterIssuer` (on an Ingress, the annotation cert-manager.io/cluster-issuer)":
        "",
    },
    cases: [
      {
        when: ["clusterissuer.<cert-manager.io|certmanager.k8s.io> {issuer} not found"],
        message:
          "no ClusterIssuer is called {issuer|that}: it was never created, as installing cert-manager makes none, or it was made as a namespaced Issuer",
        cures: {
          "create it, or refer to the Issuer with `kind: Issuer` (on an Ingress, the annotation cert-manager.io/issuer)":
            "",
        },
      },
    ],
  },
  {
    id: "certificate/issuer-missing",
    says: ["Referenced issuer does not have a Ready status", "Issuer {issuer} not ready"],
    yieldsTo: ["certificate/account-refused"],
    is: "no-certificate",
    confidence: "likely",
    message:
      "the issuer[[ {issuer}]] is not ready, most often because it cannot register with the ACME server or lacks its Secret",
    cures: { "its status has the reason": "kubectl describe issuers,clusterissuers -A | kubewhy explain" },
  },
  {
    id: "certificate/rate-limited",
    summary: "Let's Encrypt limits how often a name is issued",
    says: ["acme:error:rateLimited", "too many certificates … already issued", "too many failed authorizations"],
    confidence: "certain",
    message: "Let's Encrypt has issued or refused these names too often",
    cures: {
      "wait until the time that it states, test against the staging server, and keep the Secret between installs": "",
    },
    cases: [
      {
        when: ["too many failed authorizations"],
        message: "the challenge has failed so often that Let's Encrypt has stopped trying for an hour",
        confirm: "kubectl describe challenges -A | kubewhy explain",
        cures: { "mend the challenge against the staging server, then switch back": "" },
      },
    ],
  },
  {
    id: "certificate/account-refused",
    summary: "The ACME server refuses the issuer's account",
    says: [
      "acme:error:<invalidEmail|invalidContact>",
      "<invalid contact domain. Contact emails|contact email has forbidden domain>",
    ],
    message: "the issuer's `email` is a placeholder, or is not a valid address",
    cures: { "set a real address in `spec.acme.email`": "" },
  },
  {
    id: "certificate/account-refused",
    says: [
      "https://<acme-staging|acme-v01>.api.letsencrypt.org/directory … <not ready|Failed|Error>",
      "not ready … https://<acme-staging|acme-v01>.api.letsencrypt.org/directory",
      "<Your ACME client is too old|ACMEv1 is deprecated|Your ACME server URL is set to a v1 endpoint|Account creation on ACMEv1 is disabled>",
    ],
    message: "the ACME server no longer serves this cert-manager or that endpoint",
    cures: { "upgrade cert-manager, and use https://acme-v02.api.letsencrypt.org/directory": "" },
  },
  {
    id: "certificate/account-refused",
    says: ["acme:error:externalAccountRequired"],
    message: "this CA wants the account bound to one of its own",
    cures: { "add its key id and HMAC key under `externalAccountBinding`": "" },
  },
  {
    id: "certificate/account-refused",
    says: ["<ACME account|initializing issuer> … x509: certificate <signed by unknown authority|is valid for>"],
    message:
      "something other than the ACME server answers cert-manager, or its CA is private: a proxy inspects TLS, or a wildcard under the node's search domain catches the name",
    cures: {
      "give the issuer that CA in `caBundle`; for the wildcard, set `ndots: 1` in the chart's `podDnsConfig`": "",
    },
  },
  {
    id: "certificate/account-refused",
    says: ["certificate public key must be different than account key"],
    message: "the Certificate's `secretName` is also the issuer's `privateKeySecretRef`, so both have one key",
    cures: { "give them different names, and delete that Secret": "" },
  },
  {
    id: "certificate/account-refused",
    says: [
      "<No order for ID|No order found for account ID|acme:error:accountDoesNotExist|Account is not valid, has status|No such authorization|No such challenge|Expired authorization>",
    ],
    when: ["acme"],
    message:
      "the order or account is one that the ACME server does not know: it has expired, or the issuer's server or key was changed since",
    cures: {
      "delete the stale CertificateRequest and its Order, and they are made again; for an account, delete the issuer's key Secret":
        "",
    },
  },
  {
    id: "certificate/account-refused",
    says: ["Account private key is invalid", "ACME private key in {secret} is not of type RSA"],
    message:
      "`privateKeySecretRef` names a Secret that holds something else; it is for the ACME account's key, which cert-manager makes itself",
    cures: { "name a Secret that does not exist yet": "" },
  },
  {
    id: "certificate/account-refused",
    says: ["ACME account … letsencrypt.org/directory … <remote error: tls|:443: connect: connection refused>"],
    message:
      "another server answers for Let's Encrypt, most often because the node's search domain has a wildcard record, which the Pod tries first; otherwise a firewall or proxy is in the way",
    cures: { "take that domain out of the node's resolv.conf, or set `ndots: 1` in the chart's `podDnsConfig`": "" },
  },
  {
    id: "certificate/account-refused",
    says: ["Failed to <register|verify> ACME account", "Error initializing issuer: <Get|context deadline exceeded>"],
    is: "no-certificate",
    confidence: "likely",
    message:
      "cert-manager cannot register with the ACME server: its Pod cannot resolve or reach it, or `server` is wrong",
    cures: {
      "check DNS, egress and proxy settings of the cert-manager Pod; Let's Encrypt is at https://acme-v02.api.letsencrypt.org/directory":
        "",
    },
  },
  {
    id: "certificate/no-solver",
    summary: "No solver of the issuer covers a name",
    says: ["no configured challenge solvers can be used for this challenge"],
    message:
      "no solver of the issuer fits the name: it has no `solvers`, their `selector` leaves the name out, or it is a wildcard, which needs DNS-01",
    cures: { "add a solver under `spec.acme.solvers` (`dns01` for a wildcard), or widen a solver's `selector`": "" },
  },
  {
    id: "certificate/name-refused",
    says: ["CSR doesn't contain a SAN short enough to fit in CN", "spec.commonName: Too long"],
    message: "a certificate's common name may have at most 64 bytes",
    cures: { "leave `commonName` out, and add a shorter name to `dnsNames`": "" },
  },
  {
    id: "certificate/name-refused",
    says: ["requests a commonName that is not present in the list of dnsNames"],
    message: "with ACME, `commonName` must be one of the `dnsNames`",
    cures: { "add it there, or leave it out": "" },
  },
  {
    id: "certificate/name-refused",
    summary: "The CA does not issue for this name",
    says: ["acme:error:<rejectedIdentifier|caa>"],
    message: "the CA does not issue for this name: it is not a public domain, or a CAA record forbids it",
    cures: {
      "use a public name and allow the CA in its CAA record; for internal names, use a CA or self-signed issuer": "",
    },
  },
  {
    id: "certificate/manager-not-ready",
    summary: "cert-manager's own Pods are not working",
    says: [
      "the cert-manager webhook <CA bundle is not injected yet|deployment is not ready yet|service is not created yet>",
    ],
    until: ["The cert-manager API is ready"],
    causes: ["refused", "wait-fails"],
    message:
      "cert-manager's webhook is not ready, which is normal for a minute; after that, its Pod or cainjector does not run, or cainjector may not take its lease in kube-system, as on GKE Autopilot",
    confirm: "kubectl -n cert-manager get pods",
    cures: { "mend those Pods; on Autopilot, set `global.leaderElection.namespace=cert-manager`": "" },
  },
  {
    id: "certificate/manager-not-ready",
    row: ({ name, cells }) => /letsencrypt|issuer/.test(name) && cells.READY === "" && secondsIn(cells.AGE) > 120,
    message:
      "{name} has no status at all, so cert-manager's controller has not seen it: it is not running, or has not got its lease",
    confirm: "kubectl -n cert-manager logs deploy/cert-manager | kubewhy explain",
    cures: {
      "mend or restart the cert-manager Deployment; on GKE Autopilot, set `global.leaderElection.namespace=cert-manager`":
        "",
    },
  },
  {
    id: "certificate/issuer-missing",
    says: ["<Failed to initialize Vault client|Vault failed to sign certificate>"],
    is: "no-certificate",
    confidence: "likely",
    message:
      "cert-manager cannot log in to Vault or sign there: its Secret is missing, the role is not bound to that ServiceAccount, or the policy or PKI role does not allow the name",
    cures: {
      "check the issuer's `auth` and `path` against Vault's role, its policy and `allowed_domains`; a ClusterIssuer reads Secrets from cert-manager's namespace":
        "",
    },
  },
  {
    id: "certificate/account-refused",
    says: ["acme:error:malformed: JWS verification error"],
    causes: ["no-certificate"],
    message:
      "the key in the issuer's `privateKeySecretRef` is not that of the ACME account in its status: the Secret was replaced, or two issuers share it",
    cures: {
      "give each issuer a Secret name of its own, and delete and apply the issuer again, so that it registers anew": "",
    },
  },
  {
    id: "certificate/manager-not-ready",
    says: ["webhook did not <validate|mutate> the dry-run CertificateRequest object"],
    message:
      "the API server does not call cert-manager's webhook for its namespace: the webhook configuration is missing, or its `namespaceSelector` leaves that namespace out",
    cures: {
      "remove the label cert-manager.io/disable-validation from the namespace, or set `startupapicheck.enabled=false`":
        "",
    },
  },
  {
    id: "certificate/manager-not-ready",
    says: ["failed post-install: <timed out waiting for the condition|1 error occurred>"],
    when: ["<jetstack/cert-manager|jetstack/charts/cert-manager>"],
    message:
      "cert-manager's startupapicheck Job does not pass: the CRDs are not installed, the Pods cannot start, or the API server cannot reach the webhook on 10250",
    confirm: "kubectl -n cert-manager logs job/cert-manager-startupapicheck | kubewhy explain",
    cures: {
      "install with `--set crds.enabled=true`, and let the control plane reach the webhook's Pod through the firewall and the Pod network":
        "",
    },
  },
  {
    id: "certificate/issuer-missing",
    says: ["failed to determine issuer name to be used for"],
    message:
      "the Ingress asks for a certificate with kubernetes.io/tls-acme and names no issuer, and cert-manager has no default one",
    cures: {
      "annotate it cert-manager.io/cluster-issuer, or set the chart's `ingressShim.defaultIssuerName` and `defaultIssuerKind`":
        "",
    },
  },
  {
    id: "certificate/issuer-missing",
    says: ["both cert-manager.io/{first} and cert-manager.io/{second} may not be set"],
    confidence: "certain",
    message:
      "the Ingress has both the annotations cert-manager.io/{first|issuer} and cert-manager.io/{second|cluster-issuer}",
    cures: { "keep only one; a chart may add its own": "" },
  },
  {
    id: "certificate/issuer-missing",
    says: ["no issuer specified for Issuer"],
    confidence: "certain",
    message:
      "the issuer's `spec` has no `acme`, `ca`, `selfSigned` or other type: it is missing, misspelt or wrongly indented",
    cures: { "put one of them directly under `spec`": "" },
  },
]);
