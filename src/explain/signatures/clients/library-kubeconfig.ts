import { signatures } from "../../signature.ts";
import { EXPORT_KUBECONFIG } from "./kubeconfig.ts";

/** A client library cannot use a kubeconfig, often one that kubectl puts up with. */
export const libraryKubeconfigSignatures = signatures(
  { from: "a client library", causes: ["api-unreachable", "app-fails"] },
  [
    {
      id: "kubeconfig/missing",
      says: [
        "Error: No active cluster!",
        "IllegalArgumentException: No server in kubeconfig",
        "no context is currently set, use kubectl config use-context",
        "KubeConfigException: <Cannot infer server host url|CurrentContext: not found>",
      ],
      message:
        "the kubeconfig that the program reads has no current context, as after a local cluster was deleted; or it finds no kubeconfig",
      confirm: "kubectl config get-contexts",
      cures: { "choose a context, or point KUBECONFIG at the right file": "kubectl config use-context CONTEXT" },
    },
    {
      id: "kubeconfig/no-such-context",
      says: [
        "Invalid kube-config file. Expected object with name {name} in",
        "<Cluster|User> not found for context … in kubeconfig",
        "KubeConfigException: CurrentContext: {name} not found in contexts",
      ],
      message:
        "the context in use names an entry[[, {name},]] that the kubeconfig lacks: it was deleted or renamed, or is in another file",
      confirm: "kubectl config get-contexts",
      cures: { "switch to a context that is whole, or fetch the cluster's credentials again": "" },
    },
    {
      id: "kubeconfig/broken",
      says: [
        "Invalid kube-config file. Expected key <users|clusters|contexts|user|cluster|server|name|username> in",
        "<clusters|contexts|users>[{index}].<cluster.server|context.cluster|name|cluster|context> is missing",
      ],
      message:
        "the kubeconfig has an incomplete entry or lacks a section, which kubectl puts up with and this library does not",
      confirm: "kubectl config view",
      cures: {
        "complete or delete that entry, or give the program a file with the one context that it needs":
          EXPORT_KUBECONFIG,
      },
    },
    {
      id: "kubeconfig/broken",
      says: [
        "ConfigException: File does not <exist|exists>: {path}",
        "<NoSuchFileException|FileNotFoundException>: {home}.minikube{file}",
        "ENOENT: no such file or directory, open {home}.minikube{file}",
      ],
      message:
        "the kubeconfig names certificate files that are not there where the program runs: it is from another machine or user, or the program is in a container",
      cures: { "give the program a copy with the certificates embedded": EXPORT_KUBECONFIG },
    },
    {
      id: "kubeconfig/broken",
      says: [
        "<stat|open|No such file or directory:> {first}<.kube/config|kubeconfig|.yaml>:/{second}.kube/config",
        ".kube/config:: no such file or directory",
      ],
      confidence: "certain",
      message: "KUBECONFIG is a list of files joined by colons, and this program takes it for one path",
      cures: { "set KUBECONFIG, or the program's own flag, to a single file": "" },
    },
    {
      id: "login/plugin-missing",
      says: [
        "ERROR:root:[Errno 2] No such file or directory",
        "ERROR:root:[WinError 2] The system cannot find the file specified",
      ],
      when: [
        "<load_kube_config|kubeconfig|kubernetes.client|kubernetes.config>",
        "directory: <aws|gke-gcloud-auth-plugin|kubelogin>",
      ],
      message:
        "the Python client cannot start the kubeconfig's login plugin, such as `aws`: that is not installed, or not on this program's PATH",
      cures: { "install it, or give its full path as the user's `exec.command` in the kubeconfig": "" },
    },
    {
      id: "login/bad-exec",
      says: ["exec: plugin api version {given} does not match {asked}"],
      message: "the kubeconfig's `exec.apiVersion` is {asked}, and the plugin's output says {given}",
      cures: { "upgrade the plugin, and have it write the kubeconfig again": "" },
    },
    {
      id: "kubeconfig/missing",
      says: ["HTTP protocol is not allowed when skipTLSVerify is not set or false"],
      message:
        "the Node.js client found no kubeconfig and fell back to http://localhost:8080, or its `server` has http://",
      cures: { "set KUBECONFIG, or call `loadFromCluster()` in a Pod with its token mounted": "" },
    },
    {
      id: "connection/wrong-endpoint",
      says: ["Operation: [{verb}] for kind: [{kind}] with name: … in namespace: [{namespace}] failed."],
      isLastResort: true,
      message:
        "the Java client got no answer from the API server: its master URL is wrong or out of reach, or it does not trust the certificate; the `Caused by` line says which",
      confirm: "kubectl cluster-info",
      cures: { "give it that address, with its port, and the cluster's CA": "" },
    },
    {
      id: "api/unidentified",
      says: [
        "Incorrect version specified in apply patch. Specified patch version: , expected",
        "invalid object type: /, Kind=",
      ],
      message: "server-side apply needs `apiVersion` and `kind` in the object, and a typed struct leaves them empty",
      cures: { "set both before sending it": "" },
    },
    {
      id: "kubeconfig/missing",
      says: ["Input required: <kubernetesServiceConnection|kubernetesServiceEndpoint>"],
      from: "Azure Pipelines",
      message:
        "the task has no cluster: it names no service connection, and the job's `environment` names no Kubernetes resource",
      cures: { "set the connection on the task, or write the environment as ENVIRONMENT.RESOURCE": "" },
    },
    {
      id: "kubeconfig/broken",
      says: ["PEM routines:<get_name|PEM_read_bio|>:no start line", "[SSL] PEM lib"],
      when: ["<kubeconfig|kube_config|kube config|kubernetes-client|@kubernetes/client-node>"],
      message:
        "a certificate or key of the kubeconfig is not PEM once decoded: a `-data` field holds it encoded in base64 twice or not at all, or cut short",
      cures: { "give each `-data` field the whole PEM file, encoded once and on one line": "base64 -w0 FILE" },
    },
  ],
);
