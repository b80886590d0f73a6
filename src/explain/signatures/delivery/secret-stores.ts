import { signatures } from "../../signature.ts";

const STORE = [
  "<ExternalSecret|external-secrets|SecretStore|SecretSyncedError|secret data from provider|could not get provider client|unable to validate store>",
];
const CALLING =
  "<could not get provider client|unable to validate store|invalid vault credentials|unable to log in|cannot read secret data from Vault|could not get secret data from provider>";

/** A store of External Secrets is set up wrongly. */
export const secretStoreSignatures = signatures({ from: "External Secrets", causes: ["not-started", "client-fails"] }, [
  {
    id: "secrets/store-not-ready",
    says: [
      "when using a ClusterSecretStore, namespaces must be explicitly set",
      "cluster scope requires namespace",
      "missing namespace on caProvider secret",
      "could not find secret /{secret}: Secret",
      "cannot get Kubernetes secret {secret}: an empty namespace may not be set",
      "invalid ClusterSecretStore: missing … Namespace",
    ],
    when: STORE,
    confidence: "certain",
    message: "a ClusterSecretStore has no namespace of its own, and a reference in its `auth` names none",
    cures: { "add `namespace` to each Secret or ServiceAccount that it refers to": "" },
  },
  {
    id: "secrets/store-not-ready",
    says: [
      "admission webhook {webhook} denied the request: … <namespace not allowed with namespaced SecretStore|namespace should either be empty or match the namespace of the SecretStore>",

      "namespace not allowed with namespaced SecretStore",
      "namespace should either be empty or match the namespace of the SecretStore",
    ],
    confidence: "certain",
    message:
      "a SecretStore reads credentials only from its own namespace, and a reference in its `auth` has a `namespace`",
    cures: { "drop that and keep the credentials beside the store, or use a ClusterSecretStore": "" },
  },
  {
    id: "secrets/store-not-ready",
    says: [
      "<cannot get Kubernetes secret|cannot get Kubernetes service account|could not fetch accessKeyID secret|could not fetch SecretAccessKey secret> … <secrets|Secret|serviceaccounts|ServiceAccount> {object} not found",
    ],
    when: STORE,
    message:
      "{object}, which the store's `auth` names, is not where it looks: in a SecretStore's own namespace, or for a ClusterSecretStore in the reference's `namespace`",
    cures: {
      "create it there, or correct the reference; without `namespace`, a ClusterSecretStore looks beside each ExternalSecret":
        "",
    },
  },
  {
    id: "secrets/store-not-ready",
    says: [
      `${CALLING} … x509: certificate <signed by unknown authority|is valid for>`,
      "https://{vault}/v1/auth/ … x509: certificate signed by unknown authority",
    ],
    when: STORE,
    message:
      "External Secrets does not trust the provider's certificate: the store lacks its private CA, or `server` is not a name that the certificate has",
    cures: {
      "give the store the CA that signed it, with any intermediate, in `caProvider` or `caBundle`, and call it by a name in the certificate":
        "",
    },
  },
  {
    id: "secrets/store-not-ready",
    says: [`${CALLING} … Vault is sealed`],
    message: "Vault is sealed, as it is after every restart without auto-unseal",
    cures: { "unseal it": "vault operator unseal" },
  },
  {
    id: "secrets/store-refuses",
    says: ["send request failed … invalid header field value … Authorization"],
    when: STORE,
    message: "the access key in the store's Secret ends in a newline, as `echo KEY | base64` adds one",
    cures: { "create the Secret again without it, with --from-literal or `echo -n`": "" },
  },
  {
    id: "secrets/store-refuses",
    says: [
      "ExternalSecret … an IAM role must be associated with service account",
      "an IAM role must be associated with service account {account} (namespace: {home})",
    ],
    when: STORE,
    message: "the ServiceAccount in the store's `auth.jwt` has no eks.amazonaws.com/role-arn annotation",
    cures: {
      "add it; with EKS Pod Identity, leave `auth` out, since that ties the role to the controller's own account": "",
    },
  },
  {
    id: "secrets/remote-key-missing",
    says: ["invalid secret keys (TIP: use rewrite or conversionStrategy to change keys)"],
    confidence: "certain",
    message: "a key from the provider has a slash or another character that a Secret's key may not have",
    cures: { "rename the keys with `rewrite` under `dataFrom`": "" },
  },
  {
    id: "secrets/not-owned",
    says: [
      "secret will not be created due to CreationPolicy=Merge",
      "was not found. With creationPolicy=Merge the secret won't be created",
    ],
    message: "with `creationPolicy: Merge`, External Secrets only adds to a Secret that exists, and there is none",
    cures: { "create the Secret first, or use `creationPolicy: Owner`": "" },
  },
  {
    id: "api/missing-definition",
    says: ["unable to create controller … no matches for kind {kind} in version external-secrets.io/v1 "],
    message: "the controller is newer than the installed CRDs, which do not serve external-secrets.io/v1 yet",
    cures: {
      "apply the CRDs of the same release, with --server-side, or let the chart do it with `installCRDs: true`": "",
    },
  },
  {
    id: "secrets/store-refuses",
    says: [`${CALLING} … No matching federated identity record found`],
    message:
      "the Azure identity has no federated credential whose subject and issuer match the store's ServiceAccount and this cluster",
    cures: {
      "add one with the subject system:serviceaccount:NAMESPACE:NAME and the cluster's OIDC issuer, exactly as the error quotes them":
        "",
    },
  },
  {
    id: "secrets/store-refuses",
    says: ["unable to generate gcp access token … <iam.serviceAccounts.getAccessToken|PermissionDenied>"],
    message:
      "the store's Kubernetes ServiceAccount may not act as the Google service account: the binding roles/iam.workloadIdentityUser is missing, or names another namespace or account",
    cures: {
      "grant that role on the Google account to PROJECT.svc.id.goog[NAMESPACE/NAME], and check the annotation iam.gke.io/gcp-service-account":
        "",
    },
  },
  {
    id: "secrets/store-not-ready",
    says: [
      "unable to lookup workload identity … computeMetadata … <i/o timeout|context deadline exceeded|no such host|connection refused>",
    ],
    message:
      "the store uses GKE's Workload Identity, and no Google metadata server answers: the cluster is not on GKE, or a NetworkPolicy blocks it",
    cures: {
      "off GKE, use Workload Identity Federation or `auth.secretRef`; on GKE, let the controller reach the metadata server":
        "",
    },
  },
  {
    id: "secrets/store-refuses",
    says: ["cannot read secret data from Vault … Code: 403"],
    message:
      "the policy of the store's Vault role does not allow reading the path in the URL; for KV 2, a policy needs `data/` after the mount",
    cures: { "grant `read` on MOUNT/data/PATH, and check the store's `path` and `version` against the engine's": "" },
  },
  {
    id: "secrets/remote-key-missing",
    says: ["unable to execute template at key {target}: … map has no entry for key {key}"],
    message: "the ExternalSecret's template reads `.{key}`, and no `secretKey` or extracted key has that name",
    cures: { 'fetch it under `data`, or correct the name; read one with a hyphen as `index . "my-key"`': "" },
  },
]);
