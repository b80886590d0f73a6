import { signatures } from "../../signature.ts";

/** A Pod's token that its cloud does not exchange for an identity. */
export const workloadIdentitySignatures = signatures(
  {
    from: "the cloud",
    causes: ["app-fails", "no-volume", "mount-fails"],
    yieldsTo: ["secrets/store-refuses", "volume/secret-store"],
  },
  [
    {
      id: "cloud/no-permission",
      says: ["Incorrect token audience"],
      message: "the cluster's OIDC provider in IAM does not list the token's audience, sts.amazonaws.com",
      cures: {
        "add it to the provider":
          "aws iam add-client-id-to-open-id-connect-provider --open-id-connect-provider-arn ARN --client-id sts.amazonaws.com",
      },
    },
    {
      id: "cloud/no-permission",
      says: [
        "The web identity token provided could not be validated",
        "No OpenIDConnect provider found in account",
        "OpenIDConnect provider's HTTPS certificate doesn't match configured thumbprint",
        "Couldn't retrieve verification key from your identity provider",
      ],
      message:
        "IAM has no working OIDC provider for this cluster: none was made, or it is that of an earlier cluster, or has a wrong thumbprint",
      cures: {
        "register the cluster's issuer, and name it in the role's trust policy":
          "eksctl utils associate-iam-oidc-provider --cluster CLUSTER --approve",
      },
    },
    {
      id: "cloud/no-permission",
      says: ["169.254.170.23 … only loopback hosts are allowed", "Unsupported host 169.254.170.23"],
      message: "the program's AWS SDK is older than EKS Pod Identity, and refuses its agent's address",
      cures: { "upgrade the SDK or the image, or use IRSA instead": "" },
    },
    {
      id: "cloud/no-permission",
      says: ["No matching federated identity record"],
      also: ["<Assertion Subject:|presented assertion subject> {subject}. "],
      message:
        "the Azure identity has no federated credential for this token: its subject must be exactly {subject|system:serviceaccount:NAMESPACE:NAME}, and its issuer the cluster's, with the closing slash",
      cures: {
        "create or correct the federated credential on the identity that the ServiceAccount's client-id annotation names; it takes a few minutes to apply":
          "",
      },
    },
    {
      id: "cloud/no-permission",
      says: [
        "no token file specified. Check pod configuration",
        "no client ID specified. Check pod configuration",
        "WorkloadIdentityCredential authentication unavailable. The workload options are not fully configured",
      ],
      message:
        "Azure's webhook has not put the identity into the Pod: it lacks the label azure.workload.identity/use, or its ServiceAccount the client-id annotation",
      cures: {
        'put `azure.workload.identity/use: "true"` on the Pod template, annotate the ServiceAccount, and restart the Pod':
          "",
      },
    },
    {
      id: "cloud/no-permission",
      says: [
        "Permission iam.serviceAccounts.getAccessToken denied",
        "missing IAM policy binding on the target IAM service account",
      ],
      message:
        "the Google service account does not let this identity act as it: its Workload Identity binding is missing, or names another namespace or ServiceAccount",
      cures: {
        "bind the two, and check the iam.gke.io/gcp-service-account annotation":
          "gcloud iam service-accounts add-iam-policy-binding ACCOUNT --role roles/iam.workloadIdentityUser --member 'serviceAccount:PROJECT.svc.id.goog[NAMESPACE/NAME]'",
      },
    },
    {
      id: "cloud/no-permission",
      says: ["ManagedIdentityCredential … Identity not found"],
      yieldsTo: ["secrets/store-refuses", "volume/secret-store"],
      message:
        "the node has no managed identity with the client ID that the program asks for: the ID is wrong, or the identity is not assigned to the node pool",
      cures: { "use workload identity, or assign the identity to the pool's scale set and give its client ID": "" },
    },
  ],
);
