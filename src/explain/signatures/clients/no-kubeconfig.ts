import { whereHole } from "../../derive/shapes.ts";
import { type Case, signatures } from "../../signature.ts";
import { AFTER_REBOOT } from "../happenings.ts";
import {
  IN_CI,
  ON_AKS,
  ON_DOCKER_DESKTOP,
  ON_GKE,
  ON_K3S,
  ON_KIND,
  ON_KUBEADM,
  ON_MICROK8S,
  ON_MINIKUBE,
  ON_OPENSHIFT,
  ON_WINDOWS,
  ON_WSL,
} from "../settings.ts";
import { FROM_A_CONTAINER, NAMES_EKS, ON_A_WORKER, WITH_KOPS } from "./circumstances.ts";
import { COPY_ADMIN, USE_MICROK8S_CONFIG } from "./kubeconfig.ts";

const lacking = (why: string): string =>
  `the client has no kubeconfig, as ${why}; localhost:8080 is only its fallback, so the port and the firewall are not the problem`;

const IN_A_POD: Case = {
  when: ["<inside|in|from|within> <a|the|my> <kubernetes |k8s |><pod|cronjob> "],
  message:
    "the program looks for a kubeconfig file, and a Pod has none: its credentials are its ServiceAccount's token",
  cures: {
    "load the in-cluster configuration instead (`load_incluster_config()`, `rest.InClusterConfig()`, no --kubeconfig), and keep the token mounted":
      "",
  },
};

/** Why a client finds itself without one. */
const WITHOUT_KUBECONFIG: readonly Case[] = [
  {
    when: ["kubectl <inside|in|from|within> <a|the|my> <pod|cronjob|job> "],
    message:
      "kubectl has no kubeconfig, and does not use the Pod's own credentials: its token is not mounted, the shell lacks KUBERNETES_SERVICE_HOST, or a flag such as --request-timeout turns that fallback off",
    cures: {
      "keep `automountServiceAccountToken` on, run it with the container's own environment, and drop connection flags":
        "",
    },
  },
  {
    when: ["<KubernetesPodOperator|SparkKubernetesOperator|taskinstance.py>"],
    message:
      "Airflow looks for a kubeconfig file, and its worker has none: `in_cluster` is not set on the operator or its connection",
    cures: { "set `in_cluster` to true if Airflow runs in that cluster; else give the connection a kubeconfig": "" },
  },
  IN_A_POD,
  {
    when: ["<kubectl -s|--server|--server=|--master=|server:> <|http://><localhost|127.0.0.1>:8080"],
    message:
      "the client is told to use the API server's plain port 8080, which kubeadm turns off and Kubernetes 1.20 removed; on an older cluster, kube-apiserver is not running",
    cures: { "use a kubeconfig with https://HOST:6443 and credentials instead": COPY_ADMIN },
  },
  {
    when: ["kubectl apply … --dry-run=client"],
    message: "a client-side dry run still asks a cluster for its kinds and schema, and there is no kubeconfig here",
    cures: { "check the manifest without a cluster, or give the command a kubeconfig": "kubewhy check {file}" },
  },
  {
    when: IN_CI,
    message: lacking("a pipeline's job starts without one, and does not run as your user"),
    cures: {
      "fetch the cluster's credentials in an earlier step of the same job, or write them from a secret to a file and set KUBECONFIG":
        "",
      "with GitLab's agent, choose its context first": "kubectl config use-context PROJECT:AGENT",
    },
  },
  {
    when: ["sudo <kubectl|helm>"],
    message: lacking("`sudo` looks in root's home and drops KUBECONFIG"),
    cures: {
      "run it without sudo, or pass --kubeconfig": "",
      "if your own user has none either, copy the cluster's (on k3s, /etc/rancher/k3s/k3s.yaml)": COPY_ADMIN,
    },
  },
  {
    when: ON_A_WORKER,
    message: lacking("it runs on a worker, and only the control plane gets an admin's kubeconfig"),
    cures: { "run kubectl on the control plane, or copy its kubeconfig to ~/.kube/config here": "" },
  },
  {
    when: ["k3s<|,> kubectl"],
    message: lacking("k3s has not written one here: this is an agent, or the server fails to start"),
    confirm: "systemctl status k3s k3s-agent",
    cures: {
      "run it on a server; if this is one, explain its journal": "sudo journalctl -u k3s -n 300 | kubewhy explain",
    },
  },
  {
    when: [
      "<as|with|for> <my|a|the> <normal|regular|non-root|own|other> user",
      "<works|fine> <as|with|for|under> <root|sudo>",
    ],
    message: lacking("each user has a ~/.kube/config of their own, and this one has none"),
    cures: { "copy the kubeconfig to this user's home too": COPY_ADMIN },
  },
  {
    when: ["contexts: <null|[]>", "current-context: kind:", "current-context <is not set|must exist>"],
    message:
      "the kubeconfig is missing or has no current context, so the client knows no cluster, and falls back to localhost:8080",
    cures: {
      "choose one with `kubectl config use-context`; if there is none, start the cluster or fetch its kubeconfig":
        "kubectl config get-contexts",
    },
  },
  {
    when: ["<ansible|TASK [|]: FAILED! =|crontab|cron job >"],
    message: lacking("the task runs as another user or without your shell's KUBECONFIG"),
    cures: { "set KUBECONFIG in the task's environment or pass --kubeconfig, or run it as the user who has one": "" },
  },
  {
    when: ON_K3S,
    message: lacking("k3s and RKE2 keep theirs under /etc/rancher, where Helm and other clients do not look"),
    cures: {
      "point KUBECONFIG at k3s.yaml or rke2.yaml there, or copy it to ~/.kube/config":
        "export KUBECONFIG=/etc/rancher/k3s/k3s.yaml",
    },
  },
  {
    when: ON_MICROK8S,
    message: lacking("MicroK8s gives its own only to `microk8s kubectl`"),
    cures: {
      "write it out for other clients": USE_MICROK8S_CONFIG,
    },
  },
  {
    when: ON_MINIKUBE,
    message: lacking("minikube is not started for this user, and `minikube stop` unsets the context"),
    cures: { "start it, as the user who runs kubectl": "minikube start" },
  },
  {
    when: [...ON_KIND, "kind delete "],
    message: lacking("kind has no cluster now, or wrote the file for another user, as under `sudo`"),
    cures: { "create the cluster, or write its kubeconfig for this user": "kind export kubeconfig --name CLUSTER" },
  },
  {
    when: NAMES_EKS,
    message: lacking("the EKS cluster's credentials were not fetched for this user"),
    cures: { "fetch them": "aws eks update-kubeconfig --name CLUSTER --region REGION" },
  },
  {
    when: [...ON_GKE, "Google Cloud"],
    message: lacking("the GKE cluster's credentials were not fetched for this user"),
    cures: { "fetch them": "gcloud container clusters get-credentials CLUSTER --location LOCATION" },
  },
  {
    when: ["as current context in C:"],
    message: lacking("the Windows `az` wrote it to the Windows home, and this kubectl, as in WSL, looks in another"),
    cures: { "point to it": "export KUBECONFIG=/mnt/c/Users/NAME/.kube/config" },
  },
  {
    when: ON_AKS,
    message: lacking("the AKS cluster's credentials were not fetched for this user"),
    cures: {
      "fetch them; in WSL, a Windows `az` writes them to the Windows home":
        "az aks get-credentials -g GROUP -n CLUSTER",
    },
  },
  {
    when: ["<rke up|k3d |k0s|talosctl|terraform apply>"],
    message: lacking(
      "the installer keeps the new cluster's in a file or an output of its own, and does not write ~/.kube/config",
    ),
    cures: {
      "export it (`k3d kubeconfig get`, `k0s kubeconfig admin`, `talosctl kubeconfig`, RKE's kube_config_cluster.yml, or your cloud's command), and point KUBECONFIG at it":
        "",
    },
  },
  {
    when: ON_OPENSHIFT,
    message: "`oc` has no kubeconfig: you have not logged in to a cluster as this user",
    cures: { "log in, or point KUBECONFIG at the installer's auth/kubeconfig": "oc login https://API:6443" },
  },
  {
    when: WITH_KOPS,
    message: lacking("that of the kOps cluster was not exported for this user"),
    cures: { "export it": "kops export kubeconfig CLUSTER --admin" },
  },
  {
    when: [...AFTER_REBOOT, "<new terminal|new shell|new session|logged out|log out>"],
    message: lacking("KUBECONFIG was exported in an earlier shell only, and ~/.kube/config was never made"),
    cures: { "copy it there for good, or export KUBECONFIG in your shell's profile": COPY_ADMIN },
  },
  {
    when: [...ON_KUBEADM, "has initialized successfully"],
    message: lacking("/etc/kubernetes/admin.conf was not copied to this user's ~/.kube/config after `kubeadm init`"),
    cures: {
      "copy it, on the control plane; if it does not exist, this is a worker or the init has failed": COPY_ADMIN,
    },
  },
  {
    when: ["export KUBECONFIG=<~|$HOME|.|/home|/Users|/tmp>"],
    message: lacking("KUBECONFIG names a file that does not exist or is empty, or was exported in another shell"),
    confirm: "echo $KUBECONFIG; ls -l $KUBECONFIG",
    cures: { "set it in this shell to the full path of the file": "" },
  },
  {
    when: ["kubectl <get nodes |get pods |><works|worked> ", "kubectl commands <work|worked> "],
    message: lacking(
      "this kubectl is probably that of k3s or MicroK8s, with a kubeconfig of its own that other clients do not see",
    ),
    cures: {
      "write that one out, and point KUBECONFIG at it":
        "(umask 077; kubectl config view --raw > ~/kubeconfig) && export KUBECONFIG=~/kubeconfig",
    },
  },
  {
    when: ["<yum install|systemctl start|systemctl restart> … <kubernetes|kube-apiserver> "],
    message:
      "kubectl has no kubeconfig and tries the plain port 8080, where kube-apiserver does not listen: that has failed to start, or is of a release that no longer has the port",
    confirm: "systemctl status kube-apiserver etcd",
    cures: {
      "explain its journal; with 1.20 or later, give kubectl a kubeconfig for port 6443":
        "sudo journalctl -u kube-apiserver -n 200 | kubewhy explain",
    },
  },
  {
    when: ON_WSL,
    message: lacking("WSL has a home of its own, and the file is in that of Windows"),
    cures: { "point to it": "export KUBECONFIG=/mnt/c/Users/NAME/.kube/config" },
  },
  {
    when: FROM_A_CONTAINER,
    message: lacking("the container does not see the host's file, or runs as a user with another home"),
    cures: { "mount the file into the container, and set KUBECONFIG to its path there": "" },
  },
  {
    when: [...ON_DOCKER_DESKTOP, ...ON_WINDOWS, "8080: connectex", "<darwin/|macos|brew install|macbook>"],
    message: lacking("no cluster is set up on this machine: kubectl is only a client"),
    cures: {
      "enable Kubernetes in Docker Desktop or run `minikube start`, or save a cluster's kubeconfig as .kube/config in your home folder":
        "",
    },
  },
  {
    when: ["<installed|installing|install> kubectl"],
    message: lacking("only kubectl is installed, which brings no cluster"),
    cures: {
      "create one (`minikube start`, `kind create cluster`), or save a cluster's kubeconfig as ~/.kube/config": "",
    },
  },
];

/** The client finds no kubeconfig at all. */
export const noKubeconfigSignatures = signatures({ from: "kubectl", causes: ["api-unreachable"] }, [
  {
    id: "rbac/no-token",
    from: "the program",
    says: ["no configuration has been provided"],
    when: ["<level=fatal|kubectl logs|CrashLoopBackOff|automountServiceAccountToken|error creating inClusterConfig>"],
    causes: ["app-fails"],
    message:
      "the program has no credentials for the cluster: in a Pod, its ServiceAccount's token is not mounted; outside one, it has no kubeconfig",
    cures: { "set `automountServiceAccountToken: true` on the Pod or its account, or set KUBECONFIG": "" },
  },
  {
    id: "kubeconfig/missing",
    unless: ["error execution phase"],
    yieldsTo: ["kubeadm/not-a-control-plane"],
    summary: "The client has no kubeconfig, and falls back to localhost:8080",
    says: [
      "connection to the server <localhost|127.0.0.1>:8080 was refused",
      "http://<localhost|127.0.0.1>:8080/<api|apis|version|openapi> … <refused|cannot assign>",
      "http://localhost/<api|apis|version|openapi> … <connection refused|actively refused>",
      "Kubernetes cluster unreachable … dial tcp <127.0.0.1|[::1]>:8080",
      "localhost:8080 was refused",
      "<Unable to connect to the server|http: proxy error>: dial tcp <127.0.0.1|[::1]>:8080",
      "no configuration has been provided",
      "Missing or incomplete configuration info",
      "current-context <is not set|must exist>",
      "Invalid kube-config file. <No configuration found|Expected key current-context>",
      "no current context is set",
      "Cluster context not set. Use k8s-set-context",
      "default cluster has no server defined",
      "getcontext - invalid context specified",
      "unable to load Kubernetes client configuration from kubeconfig file",
      "io.kubernetes.client … Failed to connect to localhost/ … :8080",
      "ECONNREFUSED <127.0.0.1|::1>:8080 … kubernetes/client-node",
      "clusters: <null|[]> contexts: <null|[]> current-context:",
    ],
    causes: ["client-fails"],
    message:
      "the client found no kubeconfig for this user, or none with a current context; localhost:8080 is only its fallback, so the port and the firewall are not the problem",
    confirm: "kubectl config current-context; echo $KUBECONFIG",
    cures: {
      "on a kubeadm control plane, copy admin.conf for this user (sudo and workers have no ~/.kube/config of yours)":
        COPY_ADMIN,
      "on k3s, export KUBECONFIG=/etc/rancher/k3s/k3s.yaml; on MicroK8s, point it at a file with the output of `microk8s config`":
        "",
      "elsewhere, create or start a cluster and fetch one (`aws eks update-kubeconfig`, `gcloud container clusters get-credentials`, `az aks get-credentials`, `minikube start`), or choose a context with `kubectl config use-context`":
        "",
    },
    cases: WITHOUT_KUBECONFIG,
  },
  {
    id: "kubeconfig/missing",
    says: [
      "error: <open|CreateFile> {home}<.kube/config|.kube\\config>: The system cannot find the <path|file> specified",
    ],
    message:
      "kubectl looks for its kubeconfig under {home}, where there is none: HOME or HOMEDRIVE names another drive, often one on the network",
    cures: { "set KUBECONFIG to the file's full path, usually %USERPROFILE%\\.kube\\config": "" },
  },
  {
    id: "kubeconfig/missing",
    says: [
      "<error|Kubernetes cluster unreachable>: stat {path}: no such file or directory",
      "config_path refers to an invalid path: {path}:",
    ],
    derive: whereHole("path", /kube|conf|\.ya?ml$/i),
    message: "there is no kubeconfig at {path}",
    cures: {
      "correct --kubeconfig or KUBECONFIG (a `~` in quotes is not expanded), or fetch the credentials into that file first":
        "",
    },
  },
  {
    id: "kubeconfig/missing",
    says: [
      "<stat|open> {home}/.kube/config: no such file or directory",
      "<No such file or directory:|kubeconfig file not found at> {home}/.kube/config",
    ],
    causes: ["app-fails", "client-fails"],
    message:
      "the program looks for ~/.kube/config, and there is none where it runs: in a Pod or container, or under another user",
    cures: {
      "in a Pod, load the in-cluster configuration instead (`load_incluster_config()`, `rest.InClusterConfig()`)": "",
      "elsewhere, put or mount the kubeconfig there, or set KUBECONFIG": "",
    },
    cases: [IN_A_POD],
  },
]);
