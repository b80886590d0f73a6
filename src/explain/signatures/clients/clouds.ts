import { noAwsRegion, whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** EKS, GKE and AKS, and their command-line tools. */
export const cloudSignatures = signatures({ from: "the cloud", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "cloud/no-such-cluster",
    summary: "The cloud has no cluster of that name where the tool looks",
    says: [
      "No cluster found for name: {cluster}",
      "No cluster named {cluster} in",
      "Microsoft.ContainerService/managedClusters/{cluster} under resource group … was not found",
      "ResponseError: code=404, message=Not found: projects/",
      "not found: projects/{project}/<zones|locations>/{location}/clusters/",
      "ResponseError: code=400, message=Location {location} does not exist",
    ],
    message: "the cluster[[ {cluster}]] is not in the region, account, project or subscription that the tool is set to",
    cures: {
      "list the clusters (`aws eks list-clusters`, `gcloud container clusters list`, `az aks list`), and pass the right --region, --profile, --project or --subscription":
        "",
    },
  },
  {
    id: "kubeconfig/broken",
    says: [
      "_handle_merge … KeyError: <users|clusters|contexts>",
      "The command failed with an unexpected error. Here is the traceback: <|ERROR:> <users|clusters|contexts> ",
      "NoneType object <is not iterable|has no attribute>",
      "Tried to insert into <clusters|contexts|users>",
    ],
    when: ["<update-kubeconfig|get-credentials|Tried to insert into|_handle_merge>"],
    message:
      "the tool cannot merge into the kubeconfig, whose `clusters`, `contexts` or `users` is missing, empty or null",
    cures: { "move the file aside, and run the command again": "mv ~/.kube/config ~/.kube/config.old" },
  },
  {
    id: "cloud/identity-not-mapped",
    summary: "The cloud identity has no rights inside the cluster",
    says: ["Your current <IAM principal|user or role> <doesn't|does not> have access to Kubernetes objects"],
    message:
      "IAM rights alone give nothing inside an EKS cluster, and this principal has no access entry or line in aws-auth",
    cures: {
      "as the cluster's creator or an admin, add an access entry and associate an access policy, or map it in aws-auth":
        "aws eks create-access-entry --cluster-name CLUSTER --principal-arn ARN",
    },
  },
  {
    id: "cloud/identity-not-mapped",
    says: [
      "cannot {verb} resource … requires one of [{permission}] permission",
      "Required {permission} permission(s) for",
      "cannot … : Required {permission} permission",
      "Required {permission} permission for projects/",
      "get-credentials requires edit permission on",
    ],
    message: "the Google account lacks {permission|the permission}, in IAM and in RBAC alike",
    confirm: "gcloud auth list",
    cures: {
      "grant it an IAM role that has it, such as roles/container.developer, or roles/container.admin for RBAC objects; or switch account":
        "",
    },
  },
  {
    id: "cloud/identity-not-mapped",
    says: ["cannot {verb} resource … User does not have access to the resource in Azure"],
    message:
      "the cluster uses Azure RBAC, and this identity has no role assignment for its objects; Owner or Contributor is not enough",
    cures: {
      "assign it a role such as Azure Kubernetes Service RBAC Cluster Admin on the cluster, and wait a few minutes": "",
    },
  },
  {
    id: "cloud/narrow-scopes",
    summary: "The VM's access scopes exclude the API",
    says: ["Request had insufficient authentication scopes", "ACCESS_TOKEN_SCOPE_INSUFFICIENT"],
    causes: ["app-fails", "no-rights"],
    message:
      "the token is the VM's or node's rather than a login of your own, and its access scopes exclude this API whatever IAM allows",
    cures: {
      "give the VM or a new node pool the cloud-platform scope; or use `gcloud auth login`, or Workload Identity for a Pod":
        "",
    },
  },
  {
    id: "cloud/quota",
    summary: "The account's quota or the zone has no room for the nodes",
    says: [
      "<Insufficient regional quota|Insufficient project quota> to satisfy request",
      "<ErrCode_InsufficientVCPUQuota|UnsupportedAvailabilityZoneException>",
      "results in exceeding approved … quota",
      "The maximum number of <addresses|VPCs|internet gateways> has been reached",
    ],
    causes: ["no-scaling", "pending"],
    message:
      "the cloud cannot supply the machines: the account's quota in that region is too low, or the zone has no capacity",
    cures: {
      "ask for more quota, use fewer or smaller nodes and disks (a regional GKE cluster has --num-nodes in each zone), or choose other zones":
        "",
    },
  },
  {
    id: "login/plugin-missing",
    from: "kubectl",
    says: ["error executing access token command … fork/exec {plugin}: no such file or directory"],
    message:
      "the kubeconfig holds the path {plugin}, where gcloud is not: it has moved, or the file is from another machine",
    cures: {
      "fetch the credentials again on this machine, which rewrites `cmd-path`":
        "gcloud container clusters get-credentials CLUSTER",
    },
  },
  {
    id: "login/expired",
    from: "kubectl",
    says: ["<could not find default credentials|You do not currently have an active account selected>"],
    when: ["<Unable to connect to the server|gcloud|kubectl|error: google: could not find default>"],
    message: "there are no Google credentials on this machine",
    cures: {
      "log in, and fetch the cluster's credentials again": "gcloud auth login && gcloud auth application-default login",
    },
  },
  {
    id: "cloud/no-permission",
    says: ["does not have authorization to perform action {action} over scope"],
    causes: ["app-fails", "no-volume", "unreachable"],
    message: "the Azure identity has no role that allows {action} there, or the wrong subscription is selected",
    cures: {
      "assign it a role with that action on that scope (for credentials, Azure Kubernetes Service Cluster User Role), and log in again":
        "",
    },
  },
  {
    id: "cloud/no-such-cluster",
    says: ["One of [<--zone, --region|--location, --zone, --region>] must be supplied"],
    message: "gcloud has no default zone or region in which to look for the cluster",
    cures: { "pass the --zone or --region that this shows": "gcloud container clusters list" },
  },
  {
    id: "login/plugin-missing",
    says: ["component manager is disabled for this installation"],
    message: "this gcloud came from a package manager, which must install its components too",
    cures: {
      "install the package instead, such as kubectl or the login plugin":
        "sudo apt-get install -y google-cloud-cli-gke-gcloud-auth-plugin",
    },
  },
  {
    id: "cloud/no-such-cluster",
    says: ["You must specify a region. You can also configure your region"],
    when: ["<eks|kubectl>"],
    message: "the AWS CLI has no region in which to look for the cluster",
    cures: { "pass --region, or set AWS_REGION": "" },
  },
  {
    id: "cloud/version-not-offered",
    summary: "The cloud does not offer that Kubernetes version",
    says: [
      "<unsupported Kubernetes version|Unsupported Kubernetes minor version update>",
      "invalid version, … supported values: 1.",
      "<AgentPoolK8sVersionNotSupported|K8sVersionNotSupported>",
      "<Master version|Node version> {version} is unsupported",
      "No valid versions with the prefix",
    ],
    unless: ["<kubeadm|minikube>"],
    message:
      "the provider, or this release of its tool, does not offer that version here; upgrades go one minor version at a time, and never back",
    cures: {
      "choose one that is listed (`aws eks describe-cluster-versions`, `az aks get-versions`, `gcloud container get-server-config`), and upgrade eksctl":
        "",
    },
  },
  {
    id: "cloud/leftover",
    summary: "Something of that name is left from an earlier attempt",
    says: ["AlreadyExistsException: Stack [eksctl-{stack}] already exists"],
    message: "the CloudFormation stack eksctl-{stack} exists: it is left from an attempt that failed, or is in use",
    confirm: "aws cloudformation describe-stacks --stack-name eksctl-{stack} --query 'Stacks[].StackStatus'",
    cures: {
      "only if its status is ROLLBACK_COMPLETE or a failure, delete that stack, wait until it is gone, and try again":
        "",
      "if it is CREATE_COMPLETE, use what it made, or choose another name": "",
    },
  },
  {
    id: "cloud/leftover",
    says: ["The specified access entry resource is already in use on this cluster"],
    message:
      "this principal has an access entry already, as the cluster's creator and the nodes' role get by themselves",
    cures: {
      "import or delete that entry, or do not declare it a second time":
        "aws eks list-access-entries --cluster-name CLUSTER",
    },
  },
  {
    id: "cloud/leftover",
    says: ["A different object named {cluster} already exists in your kubeconfig"],
    message: "the kubeconfig has an entry for an earlier cluster named {cluster}",
    cures: { "pass --overwrite-existing": "" },
  },
  {
    id: "cloud/leftover",
    says: ["Conflicts found when trying to apply. Will not continue due to resolve conflicts mode"],
    message: "the EKS add-on would change objects that were installed or edited another way",
    cures: {
      "pass --resolve-conflicts OVERWRITE, or PRESERVE on an update, and move your changes into its configuration values":
        "",
    },
  },
  {
    id: "cloud/not-enabled",
    summary: "A feature of the account or the cluster is off",
    says: [
      "Kubernetes Engine API <has not been used in project|is not enabled>",
      "The subscription is not registered to use namespace Microsoft.",
    ],
    message: "the service is not turned on in this project or subscription, or the wrong one is selected",
    cures: {
      "turn it on, with `gcloud services enable container.googleapis.com` or `az provider register --namespace NAME`":
        "",
    },
  },
  {
    id: "cloud/not-enabled",
    says: ["without IAM OIDC provider enabled", "no IAM OIDC provider associated with cluster"],
    message: "IAM does not know the cluster's OIDC issuer, which roles for ServiceAccounts need",
    cures: { "register it": "eksctl utils associate-iam-oidc-provider --cluster CLUSTER --approve" },
  },
  {
    id: "cloud/not-enabled",
    says: ["authentication mode must be set to one of [API, API_AND_CONFIG_MAP]"],
    message: "this EKS cluster uses only aws-auth, so it takes no access entries",
    cures: {
      "turn them on":
        "aws eks update-cluster-config --name CLUSTER --access-config authenticationMode=API_AND_CONFIG_MAP",
    },
  },
  {
    id: "cloud/not-enabled",
    says: ["Getting static credential is not allowed because this cluster is set to disable local accounts"],
    message: "this AKS cluster has no local admin account",
    cures: {
      "fetch the credentials without --admin, and log in through Entra": "kubelogin convert-kubeconfig -l azurecli",
    },
  },
  {
    id: "cloud/quota",
    says: ["The VM size of {size} is not allowed in your subscription"],
    message: "this subscription may not use {size} in that region",
    cures: { "choose a size that the message lists, with --node-vm-size, or another region": "" },
  },
  {
    id: "kubeconfig/missing",
    says: ["environment variable HOME or KUBECONFIG must be set"],
    message: "gcloud does not know where to write the kubeconfig",
    cures: { "set HOME, or KUBECONFIG to the path of a file rather than a folder": "" },
  },
  {
    id: "certificate/not-yet-valid",
    says: ["Signature <expired|not yet current>: … is <now earlier|still later> than"],
    causes: ["no-rights", "api-unreachable", "app-fails"],
    message: "this machine's clock is minutes off, so AWS refuses its signed requests",
    confirm: "date -u",
    cures: { "sync the clock; a VM or WSL drifts while its host sleeps": "sudo timedatectl set-ntp true" },
  },
  {
    id: "cloud/quota",
    says: ["because {zone}, the targeted availability zone, does not currently have sufficient capacity"],
    message: "EKS cannot place a control plane in {zone}, where one of the given subnets is",
    cures: { "create the cluster with subnets only in the zones that the message lists (with eksctl, --zones)": "" },
  },
  {
    id: "cloud/no-such-cluster",
    says: ["Cluster status is {status}"],
    when: ["update-kubeconfig"],
    derive: whereHole("status", /^(?:CREATING|DELETING|FAILED)/),
    message: "the EKS cluster is {status}, and a kubeconfig can be written only for one that is up",
    cures: {
      "wait for a new cluster, and run it again; one that failed must be created anew":
        "aws eks wait cluster-active --name CLUSTER",
    },
  },
  {
    id: "certificate/wrong-name",
    from: "Python",
    says: ["hostname {host}.eks.amazonaws.com doesn't match either of"],
    message:
      "this Python is older than 2.7.9 and sends no server name (SNI), so EKS answers with its internal certificate",
    confirm: "python --version",
    cures: { "run the program with Python 3": "" },
  },
  {
    id: "kubeconfig/broken",
    says: [
      "[Errno 22] Invalid argument: C ",
      "[WinError 123] The filename, directory name, or volume label syntax is incorrect",
    ],
    when: ["<get-credentials|get_credentials|update-kubeconfig>"],
    message: "KUBECONFIG is no valid Windows path: cmd.exe has kept the quotes that it was set with",
    cures: { "set it without quotes, or pass the file with --file or --kubeconfig": "" },
  },
  {
    id: "kubectl/not-installed",
    says: ["Connection error while attempting to download client ([Errno 13] Permission denied: {path})"],
    confidence: "certain",
    message: "`az aks install-cli` writes to {path}, which this user may not; the connection is fine",
    cures: {
      "run it with sudo, or pass --install-location and --kubelogin-install-location in your home":
        "sudo az aks install-cli",
    },
  },
  {
    id: "cloud/no-such-cluster",
    says: ["Could not connect to the endpoint URL: https://<eks|sts>.{region}.amazonaws.com"],
    derive: noAwsRegion,
    message: "{region} is no AWS region: it is an availability zone, or is misspelt",
    cures: { "give the region, such as us-east-1, in --region, AWS_REGION or ~/.aws/config": "" },
  },
  {
    id: "cloud/no-such-cluster",
    says: ["Provided region_name … doesn't match a supported format"],
    message: "the region has quotes or other stray text in it, as `terraform output` prints without -raw",
    cures: { "pass the bare name, as from `terraform output -raw region`": "" },
  },
]);
