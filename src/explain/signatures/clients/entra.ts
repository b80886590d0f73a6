import { signatures } from "../../signature.ts";

const WITH_KUBELOGIN = ["<kubelogin|kubectl|failed to get token:>"];
const USE_AZURE_CLI = "az login && kubelogin convert-kubeconfig -l azurecli";

/** Azure's kubelogin gets no token from Entra ID. */
export const entraSignatures = signatures({ from: "kubelogin", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "login/plugin-missing",
    says: ["AzureCLICredential: <Azure CLI not found on path|executable not found on path>"],
    message:
      "kubelogin takes its token from the Azure CLI, and `az` is not installed here, or not on this program's PATH",
    cures: { "install it; in a container or pipeline without it, use `-l workloadidentity` or `-l spn`": "" },
  },
  {
    id: "login/expired",
    says: [
      "AzureCLICredential: ERROR: <Please run az login|Failed to connect to MSI|User|AADSTS700082|AADSTS70043|AADSTS50173>",
    ],
    message: "the Azure CLI has no session of its own for this user, or that has expired, so kubelogin gets no token",
    cures: {
      "log in to the cluster's tenant; in a pipeline, run kubectl in the step that logs in": "az login --tenant TENANT",
    },
  },
  {
    id: "login/bad-exec",
    says: ["<AADSTS53003|AADSTS53000|AADSTS530003|AADSTS530033|AADSTS50097|AADSTS50005>:"],
    when: WITH_KUBELOGIN,
    message:
      "the tenant's Conditional Access refuses this sign-in; the device code flow, kubelogin's default, cannot prove a managed device",
    cures: { "log in through the browser on a compliant device, and have kubelogin use that session": USE_AZURE_CLI },
  },
  {
    id: "login/bad-exec",
    says: ["<AADSTS7000215|AADSTS7000222|AADSTS50012>:"],
    when: ["kubelogin"],
    message:
      "the service principal's secret is wrong or has expired; often the secret's ID was given in place of its value",
    cures: { "make a new secret, and pass its value in AAD_SERVICE_PRINCIPAL_CLIENT_SECRET": "" },
  },
  {
    id: "login/bad-exec",
    says: ["<AADSTS50020|AADSTS700016|AADSTS90002|AADSTS500011>:"],
    when: ["kubelogin"],
    message:
      "the login goes to a tenant that does not have this user or application: the tenant, client or server ID is wrong",
    cures: { "log in to the cluster's own tenant, and fetch the credentials again": "az login --tenant TENANT" },
  },
  {
    id: "login/bad-exec",
    says: ["ManagedIdentityCredential … Identity not found", "failed to get token: … Identity not found"],
    when: ["kubelogin"],
    message:
      "the managed identity is not assigned to this machine, and `-l msi` works only on an Azure machine that has it",
    cures: {
      "assign the identity to the VM and pass its client ID; elsewhere use the Azure CLI's session": USE_AZURE_CLI,
    },
  },
]);
