import { signatures } from "../../signature.ts";

const FETCH = "<failed to mount secrets store objects|failed to process mount request>";

/** The Secrets Store CSI driver and its providers. */
export const secretStoreSignatures = signatures(
  { from: "the kubelet", causes: ["mount-fails"], until: ["Started container"] },
  [
    {
      id: "volume/secret-store",
      says: ["failed to get secretproviderclass {class},"],
      message: "the SecretProviderClass {class} does not exist; it must be in the Pod's own namespace",
      confirm: "kubectl get secretproviderclass -A",
      cures: { "create it there, or correct `secretProviderClass` in the volume": "" },
    },
    {
      id: "volume/secret-store",
      says: ["provider not found: provider {provider}", "error connecting to provider {provider}:"],
      message: "the driver runs, but its provider for {provider} does not run on this node",
      cures: {
        "install the provider's DaemonSet, with tolerations for the node, and the same providers directory as the driver":
          "",
      },
    },
    {
      id: "volume/secret-store",
      says: [
        "unmarshal failed for keyVaultObjects … yaml: line {line}: <mapping values are not allowed|did not find expected>",
        "<Failed to load SecretProviderClass|failed to yaml unmarshal objects>",
      ],
      message: "the `objects` text in the SecretProviderClass is not the YAML that its provider expects",
      cures: { "correct its indentation; for Azure, each entry under `array` begins with `- |`": "" },
    },
    {
      id: "volume/secret-store",
      says: [
        "<nmi response failed with status code|An IAM role must be associated with service account|nodePublishSecretRef secret is not provided|nodePublishSecretRef secret is not set>",
        `${FETCH} … <Identity not found|Multiple user assigned identities exist|No matching federated identity record>`,
      ],
      message:
        "the provider gets no cloud identity for the Pod: none is tied to its ServiceAccount or node, or the class names the wrong client ID or mode",
      cures: {
        "tie an identity to the ServiceAccount (IRSA, Pod Identity, a federated credential), set `serviceAccountName`, and give the class that identity's client ID":
          "",
      },
    },
    {
      id: "volume/secret-store",
      says: ["file matching objectName {object} not found in the pod"],
      message:
        "`secretObjects` names {object}, and no mounted file is called that; where an object has an `objectAlias`, that is its file's name",
      cures: { "make each `objectName` under `secretObjects` the name of a mounted file": "" },
    },
    {
      id: "volume/secret-store",
      says: ["Invalid vaultObjectTypes. Should be secret, key, or cert"],
      message: "an `objectType` in the SecretProviderClass is not one of Key Vault's: secret, key or cert",
      cures: { "correct it; a Kubernetes Secret's type belongs under `secretObjects`": "" },
    },
    {
      id: "volume/secret-store",
      says: ["<serviceAccount.tokens not provided|service account tokens not found>"],
      message:
        "the Secrets Store driver does not hand the Pod's token to its provider, because its CSIDriver has no `tokenRequests`",
      cures: {
        "set the driver chart's `tokenRequests` to the provider's audience, such as sts.amazonaws.com or api://AzureADTokenExchange":
          "",
      },
    },
    {
      id: "volume/secret-store",
      summary: "The Secrets Store driver cannot fetch its objects",
      says: [FETCH, "Failed to fetch secret from all regions"],
      yieldsTo: ["vault/login-refused"],
      is: "mount-fails",
      confidence: "likely",
      message:
        "the provider cannot fetch a secret: the Pod's identity may not read it, its name or region is wrong, or the vault's firewall keeps the node out",
      cures: {
        "grant that identity read access (Key Vault Secrets User, secretsmanager:GetSecretValue, a Vault role for the ServiceAccount), and check each `objectName`":
          "",
      },
    },
    {
      id: "config/missing-object",
      says: ["Error: secret {object} not found"],
      when: ["<secrets-store.csi.k8s.io|secretObjects>"],
      causes: ["not-started"],
      message:
        "the Secret {object} is to be copied from a secret store, which happens only with syncing turned on, and only while a Pod mounts the CSI volume",
      cures: {
        "install the driver with `syncSecret.enabled=true`, mount the volume in this Pod, and make `secretObjects` name the mounted files":
          "",
      },
    },
  ],
);
