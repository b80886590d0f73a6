import { signatures } from "../../signature.ts";

const EXTERNAL = [
  "<ExternalSecret|external-secrets|SecretStore|secret data from provider|spec.data|ERROR, Secrets Manager>",
];

/** Sealed Secrets and External Secrets. */
export const secretSignatures = signatures({ causes: ["not-started", "client-fails"] }, [
  {
    id: "gitops/cannot-decrypt",
    from: "Sealed Secrets",
    says: ["<giving up|will retry|Failed to unseal>: crypto/rsa: decryption error", "no key could decrypt secret"],
    message:
      "the SealedSecret was sealed for another name or namespace than it has now, or with the key of another cluster or an earlier install",
    cures: {
      "seal it again against this cluster, with its final name and namespace (or a wider --scope), or restore the controller's old key":
        "kubeseal -n NAMESPACE -o yaml < secret.yaml",
    },
  },
  {
    id: "secrets/sealer-unreachable",
    from: "kubeseal",
    summary: "kubeseal cannot get the controller's certificate",
    says: [
      "<cannot fetch certificate|Error fetching certificate|cannot get sealed secret service>: services {service} not found",
    ],
    confidence: "certain",
    message:
      "kubeseal looks for the Service {service}, by default in kube-system; the Helm chart names it sealed-secrets",
    cures: { "name the controller": "kubeseal --controller-name sealed-secrets --controller-namespace NAMESPACE" },
  },
  {
    id: "secrets/sealer-unreachable",
    from: "kubeseal",
    says: [
      "cannot fetch certificate: <no endpoints available for service|error trying to reach service|the server is currently unable to handle the request|an error on the server>",
    ],
    message:
      "the API server cannot reach the controller's port 8080: a firewall from the control plane blocks it, the Pod is down, or kubeseal is older than the controller",
    cures: {
      "open 8080 from the control plane to the nodes, and upgrade kubeseal; or fetch /v1/cert.pem through a port-forward, and seal with --cert":
        "",
    },
  },
  {
    id: "secrets/nothing-to-seal",
    from: "kubeseal",
    summary: "kubeseal is not given a Secret",
    says: [
      "no secrets found. Ensure the input is valid and UTF-8 encoded",
      "missing metadata.name in input Secret",
      "secret.data is empty in input Secret",
      "error: no kind SealedSecret is registered for version",
    ],
    message:
      "kubeseal reads a plain Secret with `data` or `stringData`, and this input is empty or sealed already, or has no name",
    cures: {
      "give it the Secret's manifest":
        "kubectl create secret generic NAME --from-literal KEY=VALUE --dry-run=client -o yaml | kubeseal -o yaml",
    },
    cases: [
      {
        when: ["UTF-8 encoded"],
        message:
          "kubeseal finds no Secret in its input: the file is UTF-16, as PowerShell's `>` writes it, or kubectl ran without `-o yaml`",
      },
    ],
  },
  {
    id: "secrets/nothing-to-seal",
    from: "kubeseal",
    says: ["must provide the --<name|namespace> flag with --raw and --scope"],
    confidence: "certain",
    message: "a single value is sealed for one Secret's name and namespace, and --raw does not know them",
    cures: { "add --name and --namespace, exactly as the SealedSecret will have them": "" },
  },
  {
    id: "secrets/not-owned",
    from: "the secrets controller",
    summary: "The target Secret belongs to something else",
    says: ["already exists and is not managed by SealedSecret", "owned by another ExternalSecret"],
    confidence: "certain",
    message: "a Secret of that name exists already, and the controller does not overwrite what it did not make",
    cures: {
      'delete it, or annotate it sealedsecrets.bitnami.com/managed: "true"; give each ExternalSecret its own target, or `creationPolicy: Merge`':
        "",
    },
  },
  {
    id: "secrets/store-refuses",
    from: "External Secrets",
    summary: "The secret store refuses External Secrets",
    says: [
      "is not authorized to perform: <secretsmanager|ssm|kms|sts>",
      "Code: <400|403>. Errors: … <permission denied|not authorized|invalid role name>",
      "<secretmanager.versions.access denied|does not have secrets get permission|ForbiddenByRbac|No matching federated identity record found|NoCredentialProviders|WebIdentityErr|InvalidIdentityToken|UnrecognizedClientException>",
    ],
    when: EXTERNAL,
    message: "the store's identity cannot log in to the provider, or may not read this secret",
    cures: {
      "bind the role to the ServiceAccount and namespace in the store's `auth`, and grant it that secret; a Vault KV 2 policy needs `data/` in its path":
        "",
    },
  },
  {
    id: "secrets/store-refuses",
    from: "External Secrets",
    says: [
      "<could not get secret data from provider|could not get provider client|spec.data> … <failed to refresh cached credentials, no EC2 IMDS role found|no EC2 IMDS role found|EC2RoleRequestError>",
      "unable to create session: an IAM role must be associated with service account",
    ],
    message:
      "External Secrets has no AWS identity: its ServiceAccount, or the one in the store's `auth`, is not tied to an IAM role",
    cures: {
      "annotate it with eks.amazonaws.com/role-arn or add a Pod Identity association, and restart the controller; off EKS, give `auth.secretRef`":
        "",
    },
  },
  {
    id: "secrets/store-refuses",
    from: "External Secrets",
    says: ["could not get idbindtoken token, status:"],
    message: "Google does not know the cluster that the store names for Workload Identity, or it is not enabled there",
    cures: {
      "set `clusterName`, `clusterLocation` (the zone, for a zonal cluster) and `clusterProjectID` exactly as GKE lists them":
        "gcloud container clusters list",
    },
  },
  {
    id: "secrets/remote-key-missing",
    from: "External Secrets",
    summary: "The provider has no such secret or property",
    says: [
      "<Secret does not exist|can't find the specified secret|SecretNotFound|ParameterNotFound|cannot find secret data for key>",
      "key {key} does not exist in secret",
    ],
    when: EXTERNAL,
    message: "the provider has nothing at `remoteRef.key`, or it lacks the `property`",
    cures: {
      "correct them, and the store's region, project or mount `path` and `version`; the key is the secret's name, without the mount or an ARN's suffix":
        "",
    },
  },
  {
    id: "secrets/remote-key-missing",
    from: "External Secrets",
    says: ["cannot read secret data from Vault: … Code: 404"],
    message:
      "Vault has nothing at that path; External Secrets puts the store's `path`, and for KV 2 `data/`, before `remoteRef.key`",
    cures: { "give the key without those, and set the store's `version` to that of the engine": "" },
  },
  {
    id: "secrets/remote-key-missing",
    from: "External Secrets",
    says: ["unable to unmarshal secret {key}:"],
    when: EXTERNAL,
    message: "`dataFrom.extract` needs a JSON object, and {key} is plain text",
    cures: { "read it under `data` with a `secretKey`, or store it as JSON": "" },
  },
  {
    id: "secrets/store-refuses",
    from: "External Secrets",
    says: ["using cluster store {store} is not allowed from namespace {namespace}: denied by spec.condition"],
    confidence: "certain",
    message: "the `conditions` of the ClusterSecretStore {store} leave out the namespace {namespace}",
    cures: { "add the namespace there, or give it the label that they select": "" },
  },
  {
    id: "secrets/store-not-ready",
    from: "External Secrets",
    summary: "The SecretStore is missing or not valid",
    says: ["<SecretStore|ClusterSecretStore>.external-secrets.io {store} not found"],
    message: "there is no store {store} of that kind; a SecretStore serves only its own namespace",
    cures: { "correct `secretStoreRef.name`, and set `kind: ClusterSecretStore` if it is one": "" },
  },
  {
    id: "secrets/store-not-ready",
    from: "External Secrets",
    says: [
      "could not get provider client",
      "unable to log in with Kubernetes auth",
      "InvalidProviderConfig",
      "<SecretStore|ClusterSecretStore> … is not ready",
    ],
    yieldsTo: ["secrets/store-refuses"],
    is: "not-started",
    confidence: "likely",
    message:
      "the store cannot log in to its provider: its credentials, role or address are wrong, or a ClusterSecretStore's references lack `namespace`",
    confirm: "kubectl describe secretstores,clustersecretstores -A | kubewhy explain",
    cures: { "mend the store's `auth` as its Events say": "" },
    cases: [
      {
        when: ["unable to log in with Kubernetes auth … Code: <400|403>"],
        message:
          "Vault refuses the Kubernetes login: the role is not bound to this ServiceAccount and namespace, or Vault cannot review the token",
        cures: {
          "correct the role's bound names and namespaces; check `kubernetes_host` and the CA of the auth method, and its `mountPath`":
            "",
        },
      },
    ],
  },
  {
    id: "secrets/not-synced",
    from: "External Secrets",
    summary: "An ExternalSecret cannot be filled",
    says: ["<SecretSyncedError|could not get secret data from provider>"],
    yieldsTo: ["secrets/store-not-ready", "secrets/store-refuses", "secrets/remote-key-missing"],
    is: "not-started",
    message:
      "the ExternalSecret gets nothing from its provider: `remoteRef` names no secret there, or the store may not read it",
    cures: {
      "read the provider's own answer in its Events": "kubectl describe externalsecret NAME {-n} | kubewhy explain",
    },
  },
  {
    id: "secrets/remote-key-missing",
    from: "External Secrets",
    says: ["could not execute template: … map has no entry for key {key}"],
    message:
      "the ExternalSecret's template reads `.{key}`, and no `secretKey` under `data`, or key from `dataFrom`, has that name",
    cures: { "make the two names match; read one with a hyphen or dot through `index`": "" },
  },
]);
