import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { HELM_2 } from "./signs.ts";

const MOVE = { "or move to Helm 3, which has no Tiller": "" };

/** Helm 2 and its server. */
export const tillerSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/tiller",
    says: [
      "Error: no available release name found",
      "Error: … is forbidden: User system:serviceaccount:kube-system:<default|tiller> cannot",
      "attempt to grant extra privileges: … user=&{system:serviceaccount:kube-system:default",
      "Error: the server does not allow access to the requested resource (get configmaps)",
    ],
    derive: ({ paste }) => (paste.find(["<helm|tiller|release|configmaps>"]) ? {} : undefined),
    confidence: "certain",
    message: "Helm 2's Tiller runs as a ServiceAccount without the permissions that it needs",
    cures: {
      "give it an account of its own, with a role":
        "kubectl -n kube-system create serviceaccount tiller && kubectl create clusterrolebinding tiller --clusterrole=cluster-admin --serviceaccount=kube-system:tiller && helm init --upgrade --service-account tiller",
      ...MOVE,
    },
  },
  {
    id: "helm/tiller",
    says: [
      "Error: release {release} failed: <|… is forbidden: >User system:serviceaccount:{home}:{account} cannot {action…} in <project|the namespace>",
    ],
    derive: ({ found: { account } }) => (account === "default" || account === "tiller" ? {} : undefined),
    message:
      "Helm 2 installs with the rights of its Tiller, not yours, and Tiller's ServiceAccount {home}/{account} may not {action}",
    cures: {
      "bind a role to it in the release's namespace; every Pod that runs as that account gets the same rights":
        "kubectl create rolebinding tiller --clusterrole=admin --serviceaccount={home}:{account} {-n}",
      ...MOVE,
    },
  },
  {
    id: "helm/tiller",
    says: ["error installing: the server could not find the requested resource"],
    confidence: "certain",
    message: "Helm before 2.15 creates Tiller as an extensions/v1beta1 Deployment, which Kubernetes 1.16 removed",
    cures: { "use Helm 2.17": "", ...MOVE },
  },
  {
    id: "helm/tiller",
    says: ["incompatible versions client["],
    confidence: "certain",
    message: "the Helm 2 client is of another version than the Tiller in the cluster",
    cures: { "upgrade Tiller, or install the client of Tiller's version": "helm init --upgrade", ...MOVE },
  },
  {
    id: "kubeconfig/missing",
    says: ["error installing: Post http://localhost:8080/apis/ … connection refused"],
    causes: ["api-unreachable"],
    message: "`helm init` finds no kubeconfig for this user, and falls back to localhost:8080",
    cures: { "set KUBECONFIG, or copy the cluster's file to ~/.kube/config; do not run it with sudo": "" },
  },
  {
    id: "helm/tiller",
    says: ["Chart incompatible with Tiller"],
    confidence: "certain",
    message: "the Tiller in the cluster is older than the chart's `tillerVersion` allows",
    cures: { "upgrade the client, and then Tiller": "helm init --upgrade", ...MOVE },
  },
  {
    id: "helm/tiller",
    says: ["could not find a ready tiller pod", "tiller was not found. polling deadline exceeded"],
    is: "wait-fails",
    confidence: "likely",
    message:
      "Tiller's Pod is not ready: it is still starting after `helm init`, has no node to run on, or cannot pull its image",
    confirm: "kubectl -n kube-system describe pod -l name=tiller | kubewhy explain",
    cures: {
      "mend what its Pod shows, and wait for it":
        "helm init --upgrade --wait --tiller-image ghcr.io/helm/tiller:v2.17.0",
      ...MOVE,
    },
  },
  {
    id: "name/invalid",
    says: ["getting deployed release {release}: release: {name} not found"],
    derive: whereHole("release", /[A-Z_]/),
    message:
      "the release's name, {release}, has a capital or an underscore, so Tiller made its objects and could not record it",
    cures: {
      "delete those objects with kubectl, and install under a name of lower-case letters, digits and hyphens": "",
    },
  },
  {
    id: "helm/release-too-large",
    says: ["getting deployed release {release}: release: {name} not found"],
    message: "Tiller could not store the release, usually because the chart's folder makes it larger than 1 MiB",
    confirm: "kubectl -n kube-system logs deployment/tiller-deploy",
    cures: { "list images, archives and .git in .helmignore": "" },
  },
  {
    id: "helm/tiller",
    says: [
      "Get http://localhost:8080/api/v1/namespaces/{namespace}/configmaps?labelSelector= … TILLER: dial tcp … connection refused",
    ],
    confidence: "certain",
    message:
      "Tiller's Pod has no ServiceAccount token, so it falls back to localhost:8080; your own kubeconfig is not at fault",
    cures: {
      "give it an account, and let it mount the token (`automountServiceAccountToken: true`)":
        "helm init --upgrade --service-account tiller",
      ...MOVE,
    },
  },
  {
    id: "helm/tiller",
    summary: "Helm 2 cannot use its Tiller",
    says: ["could not find tiller"],
    confidence: "certain",
    message: "this is Helm 2, and its Tiller is not installed in this cluster, or is in another namespace",
    cures: {
      "install one, or name its namespace with --tiller-namespace": "helm init --service-account tiller",
      ...MOVE,
    },
  },
  {
    id: "helm/tiller",
    says: ["This command needs 1 argument: chart name", "You might need to run helm init"],
    unless: ["plugin {plugin} exited with error"],
    message:
      "this is Helm 2, and the command is written for Helm 3: Helm 2 takes the release's name as --name, and needs `helm init`",
    confirm: "helm version",
    cures: { "install Helm 3 or later, for which current instructions are written": "" },
    cases: [
      {
        when: ["helm install … --name "],
        message:
          "Helm 2 takes one argument, the chart, and got none or several: a word is left over, a value was split at a space, or a variable is empty",
        cures: { "give the chart once, and quote each --set value": "helm install --name NAME CHART", ...MOVE },
      },
      {
        when: ["You might need to run helm init"],
        message: "this is Helm 2, and `helm init` has not been run for this user",
        cures: { "run it": "helm init --client-only --stable-repo-url https://charts.helm.sh/stable", ...MOVE },
      },
    ],
  },
  {
    id: "helm/tiller",
    says: ["Error: transport is closing", "cannot connect to Tiller"],
    is: "client-fails",
    confidence: "likely",
    message: "Helm 2 cannot talk to Tiller: Tiller requires TLS or is not running, or the port-forward to it fails",
    confirm: "kubectl -n kube-system get pods -l name=tiller",
    cures: {
      "add --tls with the client's certificates; install socat on the nodes, and unset a stale HELM_HOST": "",
      ...MOVE,
    },
  },
  {
    id: "helm/tiller",
    says: ["Error: context deadline exceeded"],
    when: HELM_2,
    is: "client-fails",
    confidence: "likely",
    message:
      "Helm 2 gets no connection to Tiller through its port-forward: the node lacks socat, a proxy catches localhost, or Tiller wants TLS",
    confirm: "kubectl -n kube-system get pods -l name=tiller",
    cures: {
      "install socat on the nodes, put 127.0.0.1 in NO_PROXY, unset a stale HELM_HOST, or add --tls": "",
      ...MOVE,
    },
  },
  {
    id: "helm/tiller",
    says: ["Error: pods is forbidden: User {user} cannot list … in the namespace kube-system"],
    when: ["<helm|tiller>"],
    unless: ["User system:serviceaccount:kube-system:"],
    message: "Helm 2 looks for Tiller's Pod in kube-system, where {user} may not list Pods",
    cures: {
      "name your own Tiller's namespace with --tiller-namespace, or allow `list` on pods and `create` on pods/portforward there":
        "",
      ...MOVE,
    },
  },
  {
    id: "helm/name-in-use",
    says: ["a release named {release} already exists"],
    message: "Helm 2 keeps the name {release}, even after a failed install or a plain delete",
    cures: { "upgrade it, or purge it": "helm delete --purge {release}" },
  },
  {
    id: "kubectl/no-tunnel",
    summary: "The control plane has no tunnel to the nodes",
    from: "the API server",
    says: ["No SSH tunnels currently open"],
    message:
      "this old GKE control plane reaches the nodes over SSH, and cannot: the firewall rule for port 22 is gone, or its key is not in the project's metadata, which is full or blocked",
    confirm: "gcloud compute firewall-rules list --filter='name~gke-.*-ssh'",
    cures: {
      "allow port 22 from the control plane's address to the nodes, and make room in the `ssh-keys` metadata; current GKE uses Konnectivity instead":
        "",
    },
  },
  {
    id: "helm/other-version",
    says: ["no kind Job is registered for version batch/v1 in scheme k8s.io/kubernetes/pkg/api/legacyscheme"],
    message: "this is Helm 2.16.0, a faulty release that cannot run a chart's hook Jobs",
    confirm: "helm version",
    cures: { "use a current Helm": "" },
  },
  {
    id: "helm/release-has-removed-api",
    says: [
      "UPGRADE FAILED: failed decoding reader into objects: unable to recognize : no matches for kind {kind} in version {version}",
    ],
    message:
      "the release that Tiller stored, or the new chart, has {kind} in {version}, which the cluster does not serve",
    cures: {
      "if the chart is current, rewrite the stored release with the mapkubeapis plugin's --v2; do not use --force, which deletes the release":
        "",
    },
  },
]);
