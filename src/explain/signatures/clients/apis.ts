import { isBuiltInGroup } from "../../../api/objects.ts";
import {
  goneKind,
  laterApi,
  mistypedApi,
  NO_MATCHES,
  removedApi,
  unknownResourceType,
} from "../../derive/api-versions.ts";
import { having } from "../../derive/fields.ts";
import { type Signature, signatures } from "../../signature.ts";
import { NAMES_EKS } from "./circumstances.ts";
import { HALF_MIGRATED } from "./fields.ts";
import { REPLACE_KUBECTL } from "./skew.ts";

/** A command for which kubectl itself chooses the API version. */
const GENERATOR = /^(?!.* -f ).*kubectl (?:create (?:deploy|cronjob|ingress|pdb)|run |autoscale )/;

const removed = {
  id: "api/removed",
  says: NO_MATCHES,
  per: "version",
  derive: removedApi,
  isAboutManifest: true,
  confidence: "certain",
  message:
    "Kubernetes {removedIn|of a later release} removed {version|this API version}[[ for {kinds}]]; it was built in, so no CRD is missing",
  cures: {
    "[[change `apiVersion` to {successor} and apply again]][[; also {alsoChanges}]]": "kubewhy fix {file} --write",
    "[[remove the {noSuccessor} or disable it in the chart: Pod Security Admission replaces it, with the namespace label pod-security.kubernetes.io/enforce]]":
      "",
    "if it comes from a chart or a published manifest, upgrade to a newer release of that": "",
  },
  cases: [
    {
      when: ["<controller-runtime|it should be installed before calling Start>"],
      message:
        "the controller is too old for this cluster: it asks for {kinds|a kind} in {version|an API version}, which Kubernetes {removedIn|of a later release} removed",
      cures: { "upgrade it to a release that supports this Kubernetes version": "" },
    },
  ],
} satisfies Signature;

/** The cluster does not serve the kind. */
export const apiSignatures = signatures({ from: "kubectl", causes: ["refused"] }, [
  {
    id: "helm/release-has-removed-api",
    summary: "Helm's stored release names an API that the cluster no longer serves",
    from: "Helm",
    says: [
      "<current release manifest|kubernetes objects for delete> … no matches for kind {kind} in version {version}",
      "current release manifest contains removed kubernetes api(s)",
    ],
    also: NO_MATCHES,
    derive: (sighting) => removedApi(sighting) ?? {},
    confidence: "certain",
    message:
      "the manifest that Helm stored for the last revision has {kind|an object} in {version|a removed API}, so a newer chart alone does not help",
    confirm: "helm get manifest {release} {-n} | grep apiVersion",
    cures: {
      "rewrite the stored release with the mapkubeapis plugin, then upgrade[[ with a chart that uses {successor}]]":
        "helm plugin install https://github.com/helm/helm-mapkubeapis && helm mapkubeapis {release} {-n}",
    },
  },
  {
    ...removed,
    says: ["no matches for kind {kind} in version rbac.authorization.k8s.io/<v1beta1|v1alpha1>"],
    per: undefined,
    id: "api/removed",
    also: ["in version rbac.{rest}"],
    derive: (sighting) =>
      removedApi({ ...sighting, found: { ...sighting.found, version: `rbac.${sighting.found.rest}` } }),
    causes: ["refused", "no-rights"],
    message: `${removed.message}, and the rest of the file was applied without them, so its Pods have no permissions`,
  },
  {
    id: "kubectl/version-skew",
    says: NO_MATCHES,
    derive: (sighting) =>
      GENERATOR.test(sighting.paste.commandAbove(sighting.line)) ? removedApi(sighting) : undefined,
    message:
      "this kubectl is too old for the cluster: it generates the {kind} in {version}, which Kubernetes {removedIn} removed",
    confirm: "kubectl version; which -a kubectl",
    cures: REPLACE_KUBECTL,
  },
  {
    ...removed,
    says: ["no matches for kind Ingress in version {version}"],
    derive: (sighting) => removedApi({ ...sighting, found: { ...sighting.found, kind: "Ingress" } }),
    // By then `apiVersion` has been changed.
    until: HALF_MIGRATED,
  },
  removed,
  {
    id: "kubectl/not-a-manifest",
    summary: "A tool's own configuration was applied to the cluster",
    says: [
      "no matches for kind {kind} in version <kustomize.config.k8s.io|kubeadm.k8s.io|kind.x-k8s.io|eksctl.io|kubelet.config.k8s.io|audit.k8s.io|kubescheduler.config.k8s.io|apiserver.config.k8s.io|kubeproxy.config.k8s.io|k3d.io|skaffold/|kops.k8s.io>",
    ],
    confidence: "certain",
    message: "a {kind} is a tool's configuration file, not an object that a cluster stores",
    cures: {
      "apply a kustomization by its folder, with -k instead of -f": "kubectl apply -k FOLDER",
      "give any other to its own program: `kubeadm --config`, `kind create cluster --config`, `eksctl create cluster -f`":
        "",
    },
  },
  {
    id: "kubectl/not-a-manifest",
    says: ["no matches for kind <APIResourceList|APIGroupList> in version v1"],
    confidence: "certain",
    message: "the folder that is applied holds kubectl's own cache, .kube/cache, whose files are no manifests",
    cures: { "apply only the folder with the manifests; in a pipeline, keep HOME outside it": "" },
  },
  {
    id: "kubectl/version-skew",
    says: ["no kind EphemeralContainers is registered for version v1"],
    confidence: "certain",
    message:
      "kubectl is older than 1.22 and the cluster is not, and that release changed how `kubectl debug` adds a container",
    cures: { "upgrade kubectl to within one minor version of the server": "" },
  },
  {
    id: "kubectl/not-a-manifest",
    says: ["no matches for kind Config in version v1"],
    confidence: "certain",
    message: "this file is a kubeconfig, which kubectl reads and a cluster does not store",
    cures: { "pass it with --kubeconfig or KUBECONFIG, and keep it out of the folder that you apply": "" },
  },
  {
    id: "api/unidentified",
    says: NO_MATCHES,
    derive: ({ found }) => (found.version === "" ? {} : undefined),
    isAboutManifest: true,
    message:
      "the {kind} has no `apiVersion` that can be read: it is missing or misspelt, has a byte order mark before it, or a template joined it to a comment",
    cures: { "write `apiVersion:` at the start of a line of its own, and save the file as UTF-8 without a BOM": "" },
  },
  {
    id: "api/wrong-version",
    says: [
      "no matches for kind <DeploymentConfig|Route|Template|BuildConfig|ImageStream|Project|SecurityContextConstraints> in version v1 ",
    ],
    also: NO_MATCHES,
    confidence: "certain",
    message: "{kind} is OpenShift's, and a bare `apiVersion: v1` for it works only with an old `oc` on OpenShift",
    confirm: "kubectl api-resources | grep openshift.io",
    cures: {
      "on OpenShift, write its group, such as route.openshift.io/v1 or apps.openshift.io/v1; elsewhere, use the plain Kubernetes kind":
        "",
    },
  },
  {
    id: "api/removed",
    says: NO_MATCHES,
    derive: goneKind,
    isAboutManifest: true,
    confidence: "certain",
    message: "Kubernetes no longer has the kind {kind} in any version: it was replaced by {replacement}",
    cures: { "take a newer release of the manifest or chart, or leave the {kind} out": "" },
  },
  {
    id: "api/wrong-version",
    says: NO_MATCHES,
    per: "kind",
    derive: mistypedApi,
    isAboutManifest: true,
    confidence: "certain",
    message:
      "there is no kind {kind} in {version}: the `apiVersion` or the spelling is wrong[[, as it is {rightKind} in {rightVersion}]]",
    cures: { "write `apiVersion: {rightVersion}` and `kind: {rightKind}`": "kubewhy fix {file} --write" },
  },
  {
    id: "kubectl/version-skew",
    says: NO_MATCHES,
    derive: having("lag", laterApi),
    confidence: "certain",
    message: "kubectl {lag} is too old to know {kind} in {version}, and far behind the cluster",
    confirm: "which -a kubectl",
    cures: REPLACE_KUBECTL,
  },
  {
    id: "api/not-served",
    says: ["no matches for {group}/, Kind={kind}"],
    derive: ({ found: { group = "" } }) => (isBuiltInGroup(group) ? {} : undefined),
    message:
      "the cluster and this old kubectl do not share the manifest's version of {kind} in {group}: usually the cluster is too old for it, or else kubectl is",
    confirm: "kubectl version; kubectl api-versions",
    cures: { "use an API version that is listed, or upgrade the cluster and kubectl": "" },
  },
  {
    id: "api/wrong-version",
    says: ["no matches for /, Kind={kind}"],
    message: "the {kind} has `apiVersion: v1`, or none, and there is no such kind without an API group",
    confirm: "kubectl api-resources | grep {kind}",
    cures: { "write its group too, such as apps/v1 for a Deployment, and check the kind's spelling": "" },
  },
  {
    id: "api/not-served",
    says: NO_MATCHES,
    per: "kind",
    derive: laterApi,
    message:
      "this cluster does not serve {kind} in {version}: it is too old for the manifest[[, which needs Kubernetes {since} or later]][[, or {off} is not enabled]]",
    confirm: "kubectl version; kubectl api-resources | grep {kind}",
    cures: {
      "[[use {older} on this cluster, or upgrade it]]": "",
      "[[enable it with kube-apiserver's --runtime-config={off}=true and its feature gate]]": "",
      "if the cluster is new enough, kubectl failed to reach it or is far older: check the context, and upgrade kubectl":
        "",
    },
    cases: [
      {
        when: [
          "no matches for kind <Service|Pod|ConfigMap|Secret|Namespace|ServiceAccount|ReplicationController|PersistentVolumeClaim|PersistentVolume> in version v1 ",
        ],
        message:
          "every cluster serves {kind} in v1, so kubectl has not reached one: this user has no kubeconfig and something else answers on localhost:8080, or the login is refused",
        confirm: "kubectl config view --minify; kubectl get --raw /api",
        cures: { "set KUBECONFIG for this user or job, and check its `server` and credentials": "" },
      },
      {
        when: ["unknown object type schema.GroupVersionKind", "unable to decode … is registered for version"],
        message: "this kubectl is too old to know {kind} in {version}, and the cluster may be too old as well",
        cures: { "upgrade kubectl[[, and the cluster if it is older than {since}]]": "", "[[or use {older}]]": "" },
      },
    ],
  },
  {
    id: "kubectl/shell-quoting",
    says: ["the server doesn't have a resource type $(", "(NotFound): … $({command} not found"],
    confidence: "certain",
    causes: ["client-fails"],
    message:
      "`$(…)` reached kubectl as it was typed: the command is written for bash, and ran in cmd or without a shell",
    cures: { "run it in bash or PowerShell, or run the inner command first and paste its output": "" },
  },
  {
    id: "kubectl/unknown-resource-type",
    summary: "kubectl does not know the resource type",
    says: ["the server doesn't have a resource type {type}"],
    derive: unknownResourceType,
    yieldsTo: [
      "login/unauthorized",
      "kubeconfig/missing",
      "connection/refused",
      "connection/wrong-endpoint",
      "login/plugin-missing",
      "login/expired",
    ],
    message:
      "the cluster lists no resource type `{type}`[[; {builtIn} is built in, so kubectl probably failed to ask: the kubeconfig or the login is wrong]][[: its CRD is not installed, or `{custom}` is an object's name]]",
    cures: {
      "[[it is a typo: write `{meant}`]]": "",
      "[[{builtIn} is built in, so either this release lacks it, or discovery failed: check the kubeconfig's context and login]]":
        "kubectl version",
      "[[if `{custom}` is a custom resource, install its CRD; if it is an object's name, put its type first (`kubectl get pod NAME`)]]":
        "",
      "see what there is": "kubectl api-resources",
    },
    cases: [
      {
        when: NAMES_EKS,
        message:
          "the cluster lists no resource type `{type}`[[; {builtIn} is built in, so the login was refused: EKS lets in only the IAM identity that created the cluster, until others are mapped]][[: its CRD is not installed, or `{custom}` is an object's name]]",
      },
    ],
  },
  {
    id: "api/deprecated",
    from: "the API server",
    says: ["{kind} is deprecated in v1.{since}+, unavailable in v1.{until}+"],
    also: ["+; use {successor}"],
    severity: "note",
    confidence: "certain",
    message: "this version of {kind} works now, and stops in Kubernetes 1.{until}",
    cures: { "before that upgrade, move to {successor|its successor}": "kubewhy fix {file} --kube-version 1.{until}" },
  },
  {
    id: "api/watch-expired",
    summary: "A watch or a paged list has fallen behind",
    says: ["too old resource version", "The provided continue parameter is too old"],
    severity: "note",
    message:
      "the server no longer has that point in its history; a client lists again and goes on, and one that stops must handle status 410 so",
    cures: {},
  },
  {
    id: "api/replaced-annotation",
    from: "the API server",
    says: ["annotation kubernetes.io/ingress.class is deprecated"],
    severity: "note",
    message: "the Ingress was accepted, and most controllers still read this annotation",
    cures: { "replace it with `spec.ingressClassName`": "" },
  },
]);
