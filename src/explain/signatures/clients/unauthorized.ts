import { signatures } from "../../signature.ts";
import { AFTER_A_YEAR, AFTER_RESET } from "../happenings.ts";
import { ON_AKS, ON_EKS, ON_GKE, ON_K3S, ON_KUBEADM, ON_LAPTOP, ON_MICROK8S, ON_OPENSHIFT } from "../settings.ts";
import { THROUGH_RANCHER, WITH_KOPS, WITH_OIDC } from "./circumstances.ts";
import { COPY_ADMIN } from "./kubeconfig.ts";

const WHO_ON_AWS = "aws sts get-caller-identity";
const ADD_ACCESS_ENTRY = "aws eks create-access-entry --cluster-name CLUSTER --principal-arn ARN";

/** The API server answers 401. */
export const unauthorizedSignatures = signatures({ from: "the API server" }, [
  {
    id: "login/unauthorized",
    summary: "The API server does not accept the credentials",
    says: [
      "<kubernetes.client|kubernetes.client.openapi>.ApiException: Unauthorized",
      "Operation returned an invalid status code Unauthorized",
      "Unauthorized (<KubeException|Kubeclient::HttpError>)",
      "You must be logged in to the server",
      "the server has asked for the client to provide credentials",
      "error: Unauthorized",
      "<Error from server (Unauthorized)|Unable to connect to the server: Unauthorized>",
      "<failed to list|error retrieving resource lock> {what}: Unauthorized",
      "unable to recognize {file}: Unauthorized",
      "<Kubernetes cluster unreachable|Error|failed>: Unauthorized",
      "kubernetes_…: Unauthorized",
      "<kubernetes rest client|Failed to update|Failed to create|Failed to delete|Error loading discovery information> … : Unauthorized",
      "<error listing|error getting|failed to get> <nodes|pods|namespaces|server groups|server version|API group resources>: Unauthorized",
      "Non-critical error occurred during resource retrieval: Unauthorized",
      "reason: Unauthorized, code: 401",
      "ApiException: (401)",
      "<Failure executing|kubernetes.client.openapi.ApiException> … <Message: Unauthorized|code=401>",
    ],
    is: "no-rights",
    causes: ["api-unreachable"],
    confidence: "likely",
    message:
      "the API server does not accept the kubeconfig's credentials: its token or client certificate has expired, or is left from an earlier cluster; on EKS, the IAM identity is not mapped",
    confirm: "kubectl config view --minify",
    cures: {
      "log in again, or fetch a fresh kubeconfig; on EKS, the role that `aws sts get-caller-identity` shows needs an access entry or a line in aws-auth":
        "",
      "on kubeadm, renew the certificates if they are a year old, and copy /etc/kubernetes/admin.conf to ~/.kube/config again (on k3s, k3s.yaml)":
        "sudo kubeadm certs check-expiration",
      "a program must send `Authorization: Bearer` with the decoded token, and read a Pod's token file again as it rotates":
        "",
    },
    cases: [
      {
        when: ["CertificateSigningRequest … key encipherment - server auth "],
        message:
          "the user's certificate was requested for `server auth`, and the API server takes only one with `client auth`",
        cures: {
          "request it again with the usage `client auth`, from the signer kubernetes.io/kube-apiserver-client": "",
        },
      },
      {
        when: WITH_OIDC,
        message:
          "the API server does not accept the OIDC token: its --oidc-issuer-url or --oidc-client-id is missing or differs from the token's, it cannot reach or trust the issuer, or the token has expired",
        confirm: "kubectl logs -n kube-system -l component=kube-apiserver --tail=500 | grep -i oidc",
        cures: {
          "set those flags to the token's `iss` (https only) and `aud`, with --oidc-username-claim, and --oidc-ca-file for a private CA; then log in again":
            "",
        },
      },
      {
        when: WITH_KOPS,
        message:
          "the kubeconfig has no valid admin certificate: kOps exports one only with --admin, and it lasts 18 hours",
        cures: { "export it again": "kops export kubeconfig CLUSTER --admin" },
      },
      {
        when: ["Non-critical error occurred during resource retrieval"],
        message:
          "the API server does not accept the token that the Dashboard passes on: it has expired, was copied in part or in base64, or is from an issuer that the API server does not know",
        cures: { "log in with a fresh one": "kubectl create token SERVICEACCOUNT -n kubernetes-dashboard" },
      },
      {
        when: ["cloud9"],
        message: "Cloud9's managed temporary credentials override yours, and EKS does not know that identity",
        confirm: WHO_ON_AWS,
        cures: { "turn them off in its settings, and use the role that created the cluster": "" },
      },
      {
        when: ["rolearn: arn:aws:iam::{account}:role/<aws-reserved|service-role>/"],
        message: "the role's ARN in aws-auth has a path, and EKS compares it without one, so the role is not mapped",
        cures: {
          "write it as arn:aws:iam::ACCOUNT:role/NAME there, or use an access entry":
            "kubectl edit configmap aws-auth -n kube-system",
        },
      },
      {
        when: ["<edited|editing|changed|modified|applied|applying|deleted|overwrote|updated> <the |my |>aws-auth"],
        message: "the change to aws-auth has dropped or broken this IAM identity's mapping, so EKS no longer knows it",
        confirm: WHO_ON_AWS,
        cures: {
          "get back in as the identity that created the cluster, or with an access entry and an access policy (authentication mode API_AND_CONFIG_MAP), and mend the ConfigMap":
            ADD_ACCESS_ENTRY,
        },
      },
      {
        when: ["aws_eks_cluster_auth"],
        message:
          "the token from `aws_eks_cluster_auth` lasts 15 minutes, and has expired since the plan; else Terraform's IAM identity has no access entry on the cluster",
        cures: {
          "have the provider get its token with an `exec` block that runs `aws eks get-token`": "",
          "give that identity access (in the EKS module, `enable_cluster_creator_admin_permissions`)": "",
        },
      },
      {
        when: ["kubernetes_config_map<|_v1_data><.| >aws_auth"],
        message:
          "the kubernetes provider has no valid token for this EKS cluster: it logs in as another IAM identity than the one that created the cluster, or its token expired after 15 minutes",
        confirm: WHO_ON_AWS,
        cures: {
          "give it an `exec` block that runs `aws eks get-token`, with the same --profile or --role-arn as the aws provider":
            "",
        },
      },
      {
        when: [
          "<several|multiple|two|different|named|non-default> aws <profiles|profile |accounts>",
          "eks … <vs code|vscode|visual studio code|lens |intellij|k9s>",
          "<vs code|vscode|visual studio code|lens |intellij|k9s> … eks ",
        ],
        message:
          "the login runs with another AWS profile than the cluster knows: the kubeconfig's `exec` names none, so it takes the environment's or the default, and an editor or desktop app lacks your shell's AWS_PROFILE",
        confirm: "kubectl config view --minify",
        cures: {
          "put AWS_PROFILE in the `env` of the user's `exec`, as --profile does":
            "aws eks update-kubeconfig --name CLUSTER --profile PROFILE",
          "if that profile is refused too, give its identity an access entry with an access policy": ADD_ACCESS_ENTRY,
        },
      },
      {
        when: [...ON_EKS, "<module.eks|codebuild|[Container] 20|aws sts|aws-actions/|AWS_PROFILE|IAM user|IAM role>"],
        message:
          "EKS does not know this IAM identity: only the one that created the cluster is let in, until others get an access entry or a line in aws-auth",
        confirm: WHO_ON_AWS,
        cures: {
          "use the creator's profile or role (check AWS_PROFILE and keys in the environment), and write the kubeconfig again":
            "aws eks update-kubeconfig --name CLUSTER --profile PROFILE",
          "as that identity, add an access entry with an access policy for the other, or map it in aws-auth (a role's ARN without its path)":
            ADD_ACCESS_ENTRY,
          "in Terraform, get the token with an `exec` block, as that of a data source lasts 15 minutes": "",
        },
      },
      {
        when: ON_AKS,
        message:
          "AKS does not accept the kubeconfig's login: it is from before the cluster was recreated or rotated, or the cached Entra token is stale or for another tenant",
        cures: {
          "fetch it again over the old entry, and log in through kubelogin":
            "az aks get-credentials -g GROUP -n CLUSTER --overwrite-existing && kubelogin convert-kubeconfig -l azurecli",
        },
      },
      {
        when: ON_GKE,
        message: "the Google token that the client sends has expired, or is of another account or an old login method",
        confirm: "gcloud auth list",
        cures: {
          "log in, and fetch the credentials again":
            "gcloud auth login && gcloud container clusters get-credentials CLUSTER",
        },
      },
      {
        when: ["<doctl|digitalocean>"],
        message:
          "the token in a kubeconfig that was downloaded from DigitalOcean has expired, as it does after seven days",
        cures: { "save one that renews itself": "doctl kubernetes cluster kubeconfig save CLUSTER" },
      },
      {
        when: ON_OPENSHIFT,
        message: "the session's token has expired, as it does after a day",
        cures: { "log in again": "oc login" },
      },
      {
        when: THROUGH_RANCHER,
        message: "the Rancher token in the kubeconfig has expired or was deleted",
        cures: { "download the kubeconfig from Rancher again": "" },
      },
      {
        when: [...ON_K3S, ...ON_MICROK8S],
        message:
          "~/.kube/config is an old copy of the cluster's kubeconfig: its client certificate has expired after a year, or the cluster was installed again",
        cures: {
          "copy the current one again (/etc/rancher/k3s/k3s.yaml, rke2.yaml, `microk8s config`); restart the service first, which renews it":
            "",
        },
      },
      {
        when: [
          "<Bearer |--token|create token|serviceaccount token|service account token|set-credentials … token|copied the token|pasted the token>",
        ],
        message:
          "the token is not a valid one: it is still in base64 as its Secret holds it, is cut short, has expired, or belongs to a ServiceAccount that was recreated",
        cures: {
          "send a fresh token, decoded, as `Authorization: Bearer TOKEN`; a program must read a Pod's token file again as it rotates":
            "kubectl create token SERVICEACCOUNT",
        },
      },
      {
        when: ["curl … <:6443|:8443|https://kubernetes>"],
        message: "the request has no valid token or client certificate, and this API server lets nobody in without",
        cures: {
          "send a ServiceAccount's token as a Bearer header, pass --cert and --key, or go through `kubectl proxy`":
            "kubectl create token SERVICEACCOUNT",
        },
      },
      {
        when: ["<reflector.go|leaderelection.go>"],
        message:
          "the Pod's ServiceAccount token is no longer valid: the account was recreated or the cluster's keys have changed since the Pod started, or an old client does not reload the token as it rotates",
        cures: {
          "delete the Pod, so that it gets a new token, and any token Secret that it mounts; upgrade the program if it comes back":
            "",
        },
      },
      {
        when: ON_LAPTOP,
        message:
          "the kubeconfig's client certificate for the local cluster has expired, or is left from before that was recreated",
        cures: {
          "have it written again: `minikube start`, `kind export kubeconfig`, or a reset of Kubernetes in Docker Desktop, which deletes what runs there":
            "",
        },
      },
      {
        when: AFTER_RESET,
        message: "the kubeconfig's credentials are those of the earlier cluster, which the new one does not know",
        cures: { "replace it with the new cluster's": COPY_ADMIN },
      },
      {
        when: [
          "<with openssl|using openssl|openssl req |openssl genrsa |openssl x509 -req |cfssl |CertificateSigningRequest>",
        ],
        message:
          "the user's client certificate is not signed by the API server's --client-ca-file, has expired, or is not the one that the context names",
        confirm: "openssl verify -CAfile /etc/kubernetes/pki/ca.crt CERT",
        cures: {
          "sign it with the cluster's CA, or by the signer kubernetes.io/kube-apiserver-client, and set it as the context's user":
            "",
        },
      },
      {
        when: [...AFTER_A_YEAR, ...ON_KUBEADM],
        message:
          "the client certificate in the kubeconfig has expired, as kubeadm's do after a year, and renewing them does not update the copy in ~/.kube/config",
        confirm: "sudo kubeadm certs check-expiration",
        cures: { "renew them with `kubeadm certs renew all` if need be, and copy admin.conf again": COPY_ADMIN },
      },
    ],
  },
]);
