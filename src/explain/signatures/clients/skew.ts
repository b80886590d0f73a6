import { clientLag, customType, laterType, retiredResource, retiredType } from "../../derive/api-versions.ts";
import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

const CANNOT_LIST = ["<Failed to list|Failed to watch> {type}: … the server could not find the requested resource"];

export const REPLACE_KUBECTL = {
  "install a kubectl within one minor version of the server, and remove the old one from the PATH": "",
};

/** A client and the cluster are of releases too far apart. */
export const skewSignatures = signatures({ from: "kubectl", causes: ["refused"] }, [
  {
    id: "priority/dropped",
    says: ["the server doesn't have a resource type <priorityclass|priorityclasses|pc> "],
    derive: ({ paste }) => ((paste.minor ?? 10) <= 10 ? {} : undefined),
    causes: ["pending"],
    message:
      "up to Kubernetes 1.10 Pod priority is alpha and off, so `priorityClassName` is dropped without a word and nothing is preempted",
    cures: {
      "upgrade to 1.11 or later, or turn on the feature gate PodPriority, the API scheduling.k8s.io/v1alpha1 and the Priority admission plugin":
        "",
      "then name only classes that exist, or the Pod is refused: the built-in ones are system-cluster-critical and system-node-critical, so create two of your own":
        "kubectl create priorityclass high --value=1000 && kubectl create priorityclass low --value=100",
      "expect the lower Pod to be deleted when it is preempted: without a controller, it does not come back as Pending":
        "",
    },
  },
  {
    id: "add-on/too-old",
    from: "the controller",
    says: CANNOT_LIST,
    derive: retiredType,
    causes: ["app-fails"],
    message:
      "the program is too old for this cluster: it lists {kind} in {version}, which Kubernetes {removedIn} removed",
    cures: { "upgrade it, with its manifests and RBAC, to a release that supports this Kubernetes version": "" },
  },
  {
    id: "api/not-served",
    from: "the controller",
    says: CANNOT_LIST,
    derive: laterType,
    causes: ["app-fails"],
    message:
      "the cluster is too old for the program: that lists {kind} in {version}, which needs Kubernetes {since} or later",
    confirm: "kubectl version",
    cures: { "upgrade the cluster, or run an earlier release of the program that supports it": "" },
  },
  {
    id: "api/missing-definition",
    from: "the controller",
    says: CANNOT_LIST,
    derive: customType,
    causes: ["app-fails"],
    message:
      "the CRD of {kind} is not installed, or is of another release than the program, which lists it in {version}",
    confirm: "kubectl api-resources | grep {kind}",
    cures: { "apply the CRDs of the program's own release, which `helm upgrade` does not do, and restart it": "" },
  },
  {
    id: "add-on/too-old",
    from: "the controller",
    says: [
      "<create|creating|register|registering|ensure> <crd|CustomResourceDefinition|custom resource> … the server could not find the requested resource",
    ],
    causes: ["app-fails"],
    message:
      "the program is too old for this cluster: it creates its CRDs at apiextensions.k8s.io/v1beta1, which Kubernetes 1.22 removed",
    confirm: "kubectl version",
    cures: { "upgrade it to a release that supports this Kubernetes version": "" },
  },
  {
    id: "add-on/too-old",
    from: "the controller",
    says: CANNOT_LIST,
    causes: ["app-fails"],
    message:
      "the program lists {type}, which this cluster does not serve: it is too old or too new for the cluster, or a CRD is missing",
    confirm: "kubectl api-resources",
    cures: { "upgrade it to a release that supports this Kubernetes version; for a custom kind, install its CRDs": "" },
  },
  {
    id: "add-on/too-old",
    from: "the Pod",
    says: ["<nginx-ingress-controller:|ingress-nginx/controller:v>0.{rest}"],
    derive: ({ paste }) =>
      (paste.minor ?? 0) >= 22 || paste.find(["v1beta1.Ingress: the server could not find"])
        ? { last: paste.minor === 23 ? "1.6.4" : undefined }
        : undefined,
    causes: ["app-fails"],
    message:
      "ingress-nginx 0.{rest} cannot work on Kubernetes 1.22 or later: it lists Ingresses at networking.k8s.io/v1beta1, so migrating the manifests does not stop the crash",
    cures: {
      "install a whole later release, not just its tag: it needs more permissions and an IngressClass[[ ({last} is the last for 1.23)]]":
        "",
      "on a new cluster, take a maintained controller, as ingress-nginx was retired in March 2026; to follow old material, use 1.21":
        "",
    },
  },
  {
    id: "kubectl/version-skew",
    says: [
      "unknown command token {account}",
      "must specify one of -f and -k … unknown command token",
      "unknown shorthand flag: k in -k",
      "unknown command <kustomize|debug|events|wait|diff|api-resources> for kubectl",
      "unknown command <restart|whoami> ",
    ],
    when: ["kubectl"],
    // No release has these at the top level.
    derive: ({ text }) => (/"(?:token|restart|whoami)" for "kubectl"/.test(text) ? undefined : {}),
    confidence: "certain",
    causes: ["client-fails"],
    message:
      "this kubectl is too old for the command: -k came in 1.14, `rollout restart` in 1.15, `debug` in 1.20, `create token` in 1.24 and `auth whoami` in 1.27",
    confirm: "kubectl version; which -a kubectl",
    cures: {
      "install a newer kubectl, within one minor version of the server; before 1.24, a ServiceAccount's token is in its Secret":
        "",
    },
  },
  {
    id: "kubectl/version-skew",
    says: ["invalid argument <client|server> for --dry-run flag: strconv.ParseBool"],
    confidence: "certain",
    causes: ["client-fails"],
    message: "this kubectl is older than 1.18, where --dry-run began to take `client` and `server`",
    cures: { "upgrade kubectl, or write a bare --dry-run": "" },
  },
  {
    id: "kubectl/version-skew",
    says: [
      "SchemaError(",
      "Error from server (NotAcceptable)",
      "proto: cannot parse invalid wire-format data",
      "error validating data: unexpected type: object",
      "apiextensions.v1beta1.<JSON|JSONSchemaPropsOrArray|JSONSchemaPropsOrBool>: got {type}, expected",
      "error: group map[ … is already registered",
    ],
    message:
      "this kubectl is far older than the server, and cannot read its API; often an old copy, such as Docker's, comes first on the PATH",
    confirm: "kubectl version; which -a kubectl",
    cures: REPLACE_KUBECTL,
  },
  {
    id: "api/wrong-version",
    says: ["error validating data: couldn't find type: {version}.{kind};"],
    derive: whereHole("kind", /^[a-z]+$/),
    message: "the kind `{kind}` is written in lower case, and kinds are case-sensitive",
    cures: { "write it with its capitals, as in Pod and ConfigMap": "" },
  },
  {
    id: "api/not-served",
    says: ["error validating data: couldn't find type"],
    message:
      "the cluster's schema has no such type: the cluster is older than the manifest, or the `apiVersion` is wrong for that kind; else kubectl is far older than the server",
    confirm: "kubectl version; kubectl api-versions",
    cures: { "write an `apiVersion` that the cluster serves for that kind, or upgrade the cluster and kubectl": "" },
  },
  {
    id: "add-on/too-old",
    says: ["the server could not find the requested resource (<post|get|put|patch|delete> {type})"],
    derive: retiredResource,
    message:
      "the client asks for {kind} at an API version that this cluster does not serve: usually an old client, and a beta version that Kubernetes {removedIn} removed",
    confirm: "kubectl version; kubectl api-resources | grep {kind}",
    cures: {
      "upgrade the client to one that uses {successor}; in Terraform, take the resource whose name ends in _v1": "",
    },
  },
  {
    id: "kubectl/version-skew",
    says: [
      "the server could not find the requested resource",
      "the server doesn't have a resource type",
      "the server does not allow this method on the requested resource",
    ],
    derive: ({ paste }) => {
      const lag = clientLag(paste);
      return lag ? { lag } : undefined;
    },
    message: "kubectl {lag} is too old for this cluster, and asks for API paths that are gone",
    confirm: "which -a kubectl",
    cures: REPLACE_KUBECTL,
  },
  {
    id: "kubectl/version-skew",
    says: ["error validating data: the server could not find the requested resource"],
    unless: ["<failed to download openapi|requested resource (get>"],
    message:
      "this kubectl is far older than the cluster, and asks for its schema at an address that Kubernetes 1.14 removed",
    confirm: "kubectl version; which -a kubectl",
    cures: REPLACE_KUBECTL,
  },
  {
    id: "kubectl/version-skew",
    summary: "kubectl is too far from the server's version",
    says: ["the server could not find the requested resource"],
    is: "client-fails",
    message:
      "the client is probably several versions from the cluster, and asks for an API path that the server lacks; else a CRD is missing, or what answers is no API server, as on localhost:8080 without a kubeconfig",
    confirm: "kubectl version; which -a kubectl; kubectl config view --minify",
    cures: { "upgrade kubectl to within one minor version of the server, and check the kubeconfig's `server`": "" },
    cases: [
      {
        when: ["<GroupVersionResource|dynamic client|dynamicClient|DynamicClient>"],
        message:
          "the group, version or plural that the program asks for is not one that the cluster serves, or a namespaced resource is asked for without its namespace",
        confirm: "kubectl api-resources",
        cures: { "copy them from that list, with the plural in lower case; install the CRD if it is not there": "" },
      },
    ],
  },
  {
    id: "kubectl/version-skew",
    says: ["version difference between client ({client}) and server ({cluster}) exceeds"],
    severity: "note",
    confidence: "certain",
    message: "kubectl {client} is more than one minor version from the server's {cluster}; most commands still work",
    cures: { "install kubectl {cluster}": "" },
  },
  {
    id: "kubectl/version-skew",
    says: ["API version {version} isn't supported, only supports API versions"],
    message: "this kubectl does not know {version}: it is far older than the manifest, or the `apiVersion` is misspelt",
    confirm: "kubectl version",
    cures: { "upgrade kubectl and the cluster, or use an `apiVersion` that the message lists": "" },
  },
  {
    id: "kubectl/version-skew",
    says: [
      "error retrieving RESTMappings to prune: invalid resource … no matches for kind {kind} in version {version}",
    ],
    confidence: "certain",
    message:
      "this kubectl is too old for the cluster: `apply --prune` looks through its own list of kinds, which still has {version}",
    cures: { "use a kubectl of the cluster's version; in the AWS CDK, set `kubectlLayer`": "" },
  },
]);
