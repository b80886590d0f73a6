import type { Case } from "../../signature.ts";
import { signatures } from "../../signature.ts";
import { IN_CI } from "../settings.ts";
import { FROM_A_CONTAINER, IN_A_DESKTOP_APP } from "./circumstances.ts";

const OUT_OF_SIGHT: readonly Case[] = [
  {
    when: IN_A_DESKTOP_APP,
    message:
      "the login plugin[[ `{plugin}`]] is not on this program's PATH: a desktop app or editor does not get the shell's; else it is not installed",
    cures: {
      "give its full path as the user's `exec.command` in the kubeconfig, or start the app from a shell": "",
      "install it, if the shell does not find it either": "",
    },
  },
  {
    when: FROM_A_CONTAINER,
    message: "the kubeconfig logs in by running a plugin[[, `{plugin}`,]] that the container's image does not have",
    cures: {
      "add it to the image, with its credentials, or give the container a kubeconfig with a ServiceAccount's token": "",
    },
  },
];

/** The kubeconfig's login plugin gives no token. */
export const loginPluginSignatures = signatures({ from: "kubectl", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "login/cannot-assume-role",
    says: ["(AccessDenied) when calling the AssumeRole operation: … is not authorized to perform: sts:AssumeRole on"],
    when: ["getting credentials"],
    derive: ({ line }) => {
      const [, account, role] = /::(\d+):assumed-role\/([\w+=,.@-]+)\//.exec(line.text) ?? [];
      return role && line.text.trimEnd().endsWith(`::${account}:role/${role}`) ? { role } : undefined;
    },
    message: "you are the IAM role {role} already, and the kubeconfig's login tries to assume it once more",
    cures: { "write the kubeconfig again without --role-arn": "aws eks update-kubeconfig --name CLUSTER" },
  },
  {
    id: "login/cannot-assume-role",
    summary: "The login may not assume the kubeconfig's IAM role",
    says: [
      "(AccessDenied) when calling the AssumeRole operation: … is not authorized to perform: sts:AssumeRole on",
      "(AccessDenied) when calling the AssumeRole operation",
      "could not get token: AccessDenied",
    ],
    message:
      "the login assumes an IAM role, and may not: the role's trust policy lacks this identity, the identity is that role already, or it is the root account",
    confirm: "aws sts get-caller-identity; kubectl config view --minify",
    cures: {
      "add the identity to the role's trust policy and allow it sts:AssumeRole, or write the kubeconfig again without --role-arn":
        "aws eks update-kubeconfig --name CLUSTER",
    },
  },
  {
    id: "login/plugin-missing",
    says: ["unknown command oidc-login for kubectl"],
    confidence: "certain",
    message: "the kubeconfig logs in with the oidc-login plugin, and kubectl-oidc_login is not on this PATH",
    cures: { "install it, and put ~/.krew/bin on the PATH": "kubectl krew install oidc-login" },
  },
  {
    id: "login/plugin-missing",
    says: [
      "<unknown shorthand flag: l in -l|unknown flag: --environment|unknown flag: --login|unknown command convert-kubeconfig for>",
    ],
    when: ["kubelogin"],
    message: "this kubelogin is the OIDC plugin of the same name, not Azure's",
    cures: { "remove it, and install Azure's (with Homebrew, Azure/kubelogin/kubelogin)": "az aks install-cli" },
  },
  {
    id: "login/plugin-missing",
    says: ["the <gcp|azure> auth plugin is deprecated in v1.22+, unavailable in"],
    severity: "note",
    message: "this login works up to kubectl 1.25; later ones need gke-gcloud-auth-plugin or kubelogin",
    cures: { "install that plugin, and fetch the cluster's credentials again": "" },
  },
  {
    id: "login/bad-exec",
    says: ["exec plugin is configured to use API version {asked}, plugin returned version {given}"],
    derive: ({ found: { asked, given } }) => (`${asked}${given}`.includes("v1alpha1") ? undefined : {}),
    message: "the kubeconfig's `exec.apiVersion` is {asked}, and the plugin's output says {given}",
    cures: { "make the two the same; the output needs `apiVersion` and `kind: ExecCredential`": "" },
  },
  {
    id: "login/old-exec-api",
    summary: "The kubeconfig's login plugin uses an API that kubectl has dropped",
    says: [
      "exec plugin: invalid apiVersion",
      "no kind ExecCredential is registered for version",
      "exec plugin is configured to use API version",
    ],
    confidence: "certain",
    message:
      "the kubeconfig or its login plugin, usually an old AWS CLI, still speaks v1alpha1 of the credential API, which kubectl 1.24 and Helm 3.9 dropped",
    cures: {
      "update the plugin (the AWS CLI, or aws-iam-authenticator) and regenerate the kubeconfig":
        "aws eks update-kubeconfig --name CLUSTER --region REGION",
      "the user's `exec.apiVersion` must then be client.authentication.k8s.io/v1beta1": "",
    },
    cases: [
      {
        when: ["invalid apiVersion client.authentication.k8s.io/<v1 |v1beta1>"],
        message:
          "this kubectl or client library is too old for the kubeconfig's `exec.apiVersion`: v1beta1 needs 1.11, and v1 needs 1.22",
        cures: { "upgrade the client, or write v1beta1 in place of v1": "" },
      },
    ],
  },
  {
    id: "login/plugin-missing",
    says: ["no Auth Provider found for name gcp"],
    message: "the kubeconfig uses the old `gcp` auth-provider, which is not compiled into this program",
    cures: {
      "install gke-gcloud-auth-plugin, and fetch the credentials again, so that the kubeconfig uses that":
        "gcloud container clusters get-credentials CLUSTER",
      "with client-go before 0.26, import k8s.io/client-go/plugin/pkg/client/auth": "",
    },
  },
  {
    id: "login/plugin-missing",
    summary: "The kubeconfig's login plugin is not installed",
    says: [
      "gke-gcloud-auth-plugin … <not found|was not found or is not executable>",
      "executable gke-gcloud-auth-plugin … not found",
      "The gcp auth plugin has been removed",
    ],
    confidence: "certain",
    message:
      "from kubectl 1.26, GKE logins need gke-gcloud-auth-plugin, which is not on this PATH or not in the kubeconfig",
    cures: {
      "install it (with apt, google-cloud-cli-gke-gcloud-auth-plugin), and fetch the credentials again":
        "gcloud components install gke-gcloud-auth-plugin && gcloud container clusters get-credentials CLUSTER",
    },
    cases: OUT_OF_SIGHT,
  },
  {
    id: "login/plugin-missing",
    says: ["<executable kubelogin not found|kubelogin is not installed|The azure auth plugin has been removed>"],
    confidence: "certain",
    message: "this cluster's logins need kubelogin, which is not on this PATH or not in the kubeconfig",
    cures: {
      "install it, and convert the kubeconfig": "az aks install-cli && kubelogin convert-kubeconfig -l azurecli",
    },
  },
  {
    id: "login/plugin-missing",
    says: [
      "getting credentials: exec: fork/exec {plugin}: <exec format error|bad CPU type in executable|permission denied>",
    ],
    message:
      "the login plugin {plugin} cannot be run: it was downloaded for another OS or architecture, is an error page, or is not executable",
    confirm: "file {plugin}",
    cures: { "download the build for this machine again, and `chmod +x` it": "" },
  },
  {
    id: "login/plugin-missing",
    says: [
      "exec: executable {plugin} not found",
      "getting credentials: exec: exec: {plugin}: executable file not found",
      "getting credentials: exec: fork/exec {plugin}:",
      "getting token: exec: exec: {plugin}: executable file not found",
      "trying to use a client-go credential plugin that is not installed",
      "unable to run auth exec: No such file or directory",
      "User Exec command {plugin} not found on host",
    ],
    confidence: "certain",
    message:
      "the kubeconfig logs in by running a plugin[[, `{plugin}`,]] that is not installed here, or not on this program's PATH",
    confirm: "command -v {plugin}",
    cures: { "install {plugin|it}, or give its full path as the user's `exec.command` in the kubeconfig": "" },
    cases: OUT_OF_SIGHT,
  },
  {
    id: "login/plugin-missing",
    says: ["no Auth Provider found for name <oidc|azure>"],
    message: "the kubeconfig uses an `auth-provider` that is not compiled into this program",
    cures: {
      "in Go, import k8s.io/client-go/plugin/pkg/client/auth; or change the kubeconfig to an exec plugin such as kubelogin":
        "",
    },
  },
  {
    id: "login/bad-exec",
    summary: "The kubeconfig's login plugin is set up wrongly",
    says: [
      "getting credentials: decoding stdout: … cannot unmarshal string into Go value of type struct",
      "getting credentials: decoding stdout: yaml: line {line}: mapping values are not allowed in this context",
      "getting credentials: decoding stdout: <couldn't get version/kind; json parse error|yaml|no kind>",
    ],
    causes: ["refused", "api-unreachable"],
    message:
      "the login plugin prints something other than an ExecCredential in JSON, as the AWS CLI does with another output format",
    cures: {
      "run the user's `exec` command by hand; for AWS, add `--output json` to its args, or upgrade the CLI and update the kubeconfig":
        "",
    },
  },
  {
    id: "login/bad-exec",
    says: ["interactiveMode must be specified for {user} to use exec authentication plugin"],
    confidence: "certain",
    message: "client.authentication.k8s.io/v1 requires `interactiveMode`, which the user {user} lacks",
    cures: { "add `interactiveMode: IfAvailable` to its `exec`, or regenerate the kubeconfig": "" },
  },
  {
    id: "login/bad-exec",
    says: ["aws: error: argument <operation|command>: Invalid choice"],
    when: ["<getting credentials|update-kubeconfig|get-token|kubectl>"],
    message: "this AWS CLI is too old to have `eks get-token` or `eks update-kubeconfig`",
    confirm: "aws --version",
    cures: { "install version 2 of the AWS CLI, and remove the old one from the PATH": "" },
  },
  {
    id: "login/bad-exec",
    says: ["The config profile ({profile}) could not be found"],
    message: "the AWS profile {profile}, which the kubeconfig or AWS_PROFILE names, does not exist for this user",
    confirm: "aws configure list-profiles",
    cures: {
      "create it, or write the kubeconfig again with one that exists":
        "aws eks update-kubeconfig --name CLUSTER --profile PROFILE",
    },
  },
  {
    id: "login/bad-exec",
    says: ["To sign in, use a web browser to open the page https://microsoft.com/devicelogin"],
    when: [
      "<##[error]|context deadline exceeded|operation was canceled|expired_token|hangs|stuck|non-interactive>",
      ...IN_CI,
    ],
    message: "the kubeconfig asks for a login in a browser, which a pipeline cannot give",
    cures: {
      "have it use the Azure CLI's session, or a service principal with `-l spn`":
        "kubelogin convert-kubeconfig -l azurecli",
    },
  },
  {
    id: "cloud/no-permission",
    from: "the cloud",
    says: ["is not authorized to perform: eks:DescribeCluster on"],
    when: ["<update-kubeconfig|when calling the DescribeCluster operation>"],
    message:
      "writing a kubeconfig needs eks:DescribeCluster, which this IAM identity lacks, or which a policy denies without MFA",
    confirm: "aws sts get-caller-identity",
    cures: {
      "attach a policy that allows it (AmazonEKSClusterPolicy is for the cluster's own role, and does not), or use another profile":
        "",
    },
  },
  {
    id: "login/bad-exec",
    says: ["exec plugin cannot support interactive mode: standard input is <not a terminal|unavailable>"],
    message:
      "the kubeconfig's login has `interactiveMode: Always`, and here it has no terminal: the input is a pipe, or this is a script or an app",
    cures: { "log in from a terminal first and set `interactiveMode: IfAvailable`; pass manifests as files": "" },
  },
]);
