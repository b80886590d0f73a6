import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { USE_MICROK8S_CONFIG } from "../clients/kubeconfig.ts";
import { IN_CI, ON_CLOUD, ON_K3S, ON_MICROK8S, WITH_TERRAFORM } from "../settings.ts";
import { OWN_CHART } from "./signs.ts";

const BUILDING_OBJECTS = "unable to build kubernetes objects …";

/** Refusals of the API server that have another cause or cure under Helm than under kubectl. */
export const helmRefusalSignatures = signatures({ from: "Helm", causes: ["refused"], confidence: "certain" }, [
  {
    id: "rbac/forbidden",
    says: [
      "<query: failed to query with labels|list: failed to list|create: failed to create>: secrets is forbidden: User {user} cannot {verb} resource secrets in API group",
    ],
    message: "Helm keeps its releases in Secrets, and {user} may not {verb} Secrets in {namespace|that namespace}",
    confirm: "kubectl auth can-i list secrets --as {user} {-n}",
    cures: {
      "pass the namespace where you have rights with -n, or bind a role there that covers Secrets and the chart's kinds":
        "kubectl create rolebinding helm-deployer --clusterrole=admin --user={user} {-n}",
    },
  },
  {
    id: "kubeconfig/missing",
    says: ["<Error:|FAILED:|helm:> Kubernetes cluster unreachable"],
    derive: ({ text }) => (/cluster unreachable(?!:)/i.test(text) ? {} : undefined),
    causes: ["api-unreachable"],
    confidence: "likely",
    message: "Helm finds no kubeconfig: the kubectl of k3s and MicroK8s has its own, and sudo drops KUBECONFIG",
    confirm: "helm list --debug",
    cures: {
      "give Helm the file (for MicroK8s, the output of `microk8s config`), and check its context and credentials":
        "export KUBECONFIG=/etc/rancher/k3s/k3s.yaml",
    },
    cases: [
      {
        when: ON_MICROK8S,
        message: "Helm does not see MicroK8s's kubeconfig, which only `microk8s kubectl` finds by itself",
        cures: {
          "save it, and point Helm at it": USE_MICROK8S_CONFIG,
        },
      },
      {
        when: ON_K3S,
        message:
          "Helm does not see the kubeconfig of k3s or RKE2 under /etc/rancher, which only k3s's own kubectl finds",
      },
      {
        when: [...ON_CLOUD, ...IN_CI, ...WITH_TERRAFORM],
        message: "Helm has no working credentials for the cluster where it runs",
        cures: {
          "fetch them first, as the same user and in the same job, or configure Terraform's helm provider with them":
            "",
        },
      },
    ],
  },
  {
    id: "field/immutable",
    says: ["cannot patch {name} with kind Job: Job.batch"],
    unless: ["is invalid"],
    confidence: "likely",
    message: "the upgrade changes the Job {name}, and a Job's Pod template cannot change",
    cures: {
      "delete the Job once it has finished, and upgrade again; in your own chart, make it a hook":
        "kubectl delete job {name} {-n}",
    },
  },
  {
    id: "admission/missing-namespace",
    says: ["create: failed to create: namespaces {namespace} not found"],
    message: "the namespace {namespace} does not exist, and Helm does not create it unasked",
    cures: {
      "add --create-namespace (in Terraform, `create_namespace = true`), or create it first":
        "kubectl create namespace {namespace}",
    },
  },
  {
    id: "rbac/forbidden",
    says: [
      "could not get information about the resource … is forbidden: User {user} cannot get resource {resource} in API group",
      "could not get information about the resource … is forbidden",
    ],
    message:
      "{user|your user} may not read {resource|a kind} that the chart contains, so Helm cannot tell whether it exists",
    cures: {
      "install as a user with rights on every kind in the chart, cluster-wide ones too, or turn those objects off in its values (often `rbac.create`)":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    says: ["failed to install CRD {file}: unknown (post customresourcedefinitions"],
    confidence: "likely",
    message: "your user may not create CustomResourceDefinitions, which belong to the whole cluster",
    confirm: "kubectl auth can-i create customresourcedefinitions",
    cures: { "have an administrator apply the chart's crds/, and install with --skip-crds": "" },
  },
  {
    id: "kubeconfig/missing",
    says: ["Kubernetes cluster unreachable: the server could not find the requested resource"],
    causes: ["api-unreachable"],
    confidence: "likely",
    message:
      "what answers Helm is no API server: without a kubeconfig it calls localhost:8080, where another program listens; or the kubeconfig's `server` is wrong",
    confirm: "kubectl config view --minify",
    cures: {
      "point KUBECONFIG at the cluster's file (for k3s, /etc/rancher/k3s/k3s.yaml), and check its `server`": "",
    },
  },
  {
    id: "api/missing-definition",
    says: ["apiVersion {version} in {template} is not available"],
    confidence: "likely",
    message:
      "the cluster does not serve {version}, which {template} uses: its CRD is not installed yet, or this Kubernetes is too old or too new for it",
    confirm: "kubectl api-versions",
    cures: {
      "install the CRDs first, turn that object off in the values, or use a chart version that fits the cluster": "",
    },
  },
  {
    id: "api/missing-definition",
    says: ["<FAILED|Error>: failed to create resource: the server could not find the requested resource"],
    confidence: "likely",
    message:
      "the cluster does not serve a kind in the chart: its CRD is missing or not yet established, or its API version is gone",
    cures: {
      "install the CRDs first (`helm upgrade` never installs those in crds/), or use a chart version that fits the cluster":
        "helm template {release} CHART | kubewhy check -",
    },
  },
  {
    id: "name/invalid",
    says: ["metadata.name: Invalid value: RELEASE-NAME … must consist of lower case alphanumeric characters"],
    message:
      "`helm template` was run without a release name, and an older Helm writes RELEASE-NAME for it, in capitals",
    cures: { "give the name": "helm template NAME CHART" },
  },
  {
    id: "helm/missing-value",
    says: ["<FAILED|Error>: … ValidationError(Ingress.spec.rules[{index}].http): missing required field paths"],
    confidence: "likely",
    message:
      "a host in your Ingress values has no `paths`; your list of hosts replaces the chart's whole, with its defaults",
    cures: { "give each host its `paths`, in the shape of the chart's own values": "helm show values CHART" },
  },
  {
    id: "name/invalid",
    says: ["object name does not conform to Kubernetes naming requirements: {object}"],
    message:
      "the chart renders the name `{object}`; a name has only lower-case letters, digits, hyphens and dots, and cannot be empty",
    cures: {
      "correct the chart's name or the value that goes into it, and pass the values that it needs to `helm lint`": "",
    },
  },
  {
    id: "helm/missing-value",
    says: [
      "metadata.name: Invalid value: %!s(<nil>) … must consist of lower case alphanumeric characters",
      "Invalid value: <no value>",
    ],
    message: "a template printed a value that is not set",
    cures: { "set it, or give it a `default`": "helm template {release} CHART | grep -n -e '<nil>' -e '<no value>'" },
  },
  {
    id: "apply/field-conflict",
    says: [
      "conflict occurred while applying object … Apply failed with {count} <conflict: conflict|conflicts: conflicts> with {manager}",
      "conflict occurred while applying object … Apply failed with … conflict … with {manager}",
    ],
    message: "Helm 4 applies on the server, and {manager} has taken over fields that the chart sets",
    cures: {
      "if the chart should win, take them back": "helm upgrade {release} CHART {-n} --force-conflicts",
      "if the other should keep them, as an autoscaler keeps `replicas`, leave them out of the chart or its values": "",
    },
    cases: [
      {
        when: ["kube-controller-manager with subresource scale"],
        message: "an autoscaler owns `replicas`, and the chart sets it too, which Helm 4 refuses to overwrite",
        cures: {
          "leave `replicas` out of the chart when autoscaling is on": "",
        },
      },
    ],
  },
  {
    id: "helm/other-version",
    says: [
      "server-side apply not available on the server: 415: Unsupported Media Type",
      "server-side apply not available on the server",
    ],
    message: "Helm 4 applies on the server's side, and this API server, or a proxy in front of it, does not take that",
    cures: { "add --server-side=false, with `helm install` if `upgrade --install` ignores it": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["forceConflicts enabled when serverSideApply disabled"],
    message: "--force-conflicts needs server-side apply, and a release that Helm 3 made stays on client-side apply",
    cures: { "add --server-side=true, or drop --force-conflicts": "" },
  },
  {
    id: "api/unidentified",
    says: ["unable to build kubernetes <object|objects> … <apiVersion|kind> not set"],
    confidence: "likely",
    message:
      "the chart renders a document without `apiVersion` or `kind`: a `{{-` or `-}}` has joined that line to a comment, an `if` leaves part of an object, or templates/ holds a file that is no manifest",
    confirm: "helm template {release} CHART | kubewhy check -",
    cures: {
      "find it in the output; drop the dash that trims before `apiVersion`, put the whole object inside the `if`, or move the file":
        "",
    },
  },
  {
    id: "helm/renders-nothing",
    summary: "The chart renders no objects",
    says: ["<failed:|Error:|helm …> no objects visited"],
    when: ["<helm|release>"],
    confidence: "likely",
    message: "the chart renders no objects: its values turn everything off, or its manifests are not in templates/",
    confirm: "helm template {release} CHART",
    cures: {
      "enable what it should install; check the folder's name, .helmignore, and that subcharts are downloaded": "",
    },
  },
  {
    id: "value/wrong-type",
    says: [
      "unable to convert unstructured object to {version}, Kind={kind}: <cannot restore|cannot convert|unrecognized type>",
    ],
    confidence: "likely",
    message:
      "the chart renders a {kind} with a value of the wrong type, such as text where a map belongs, or a number for text",
    cures: {
      "find the field in what it renders, and correct or quote that value":
        "helm template {release} CHART | kubewhy check -",
    },
  },
  {
    id: "helm/value-of-other-shape",
    says: [
      `${BUILDING_OBJECTS} ValidationError({place}): invalid type for {type}: got <string|integer|boolean>, expected <map|array>`,
      `${BUILDING_OBJECTS} ValidationError({place}): invalid type for {type}: got array, expected <map|string>`,
      `${BUILDING_OBJECTS} ValidationError({place}): invalid type for {type}: got map, expected <array|string>`,
    ],
    also: ["got {actual}, expected {wanted}"],
    confidence: "likely",
    message:
      "the value that the chart puts into `{place}` has the wrong shape: it is of the type {actual}, where {wanted} belongs",
    confirm: "helm template {release} CHART | kubewhy check -",
    cures: {
      "write it as this chart version's own values do; with --set, a list takes `key[0].name=…`":
        "helm show values CHART",
      "in your own template, check its dashes and indentation": "",
    },
    cases: [
      {
        when: OWN_CHART,
        message:
          "the template renders `{place}` with the type {actual}, where {wanted} belongs: a map or list is printed without `toYaml`, or a dash is missing or too many",
        cures: { "insert a map or list with `{{- toYaml . | nindent N }}` on its own line, and check the dashes": "" },
      },
    ],
  },
  {
    id: "field/required",
    says: ["could not get information about the resource … resource name may not be empty"],
    message:
      "the chart renders an object without `metadata.name`: the value that gives the name is not set, or the key is wrongly indented",
    cures: {
      "find it in the output, and set that value; Helm cannot track `generateName` outside hooks":
        "helm template {release} CHART",
    },
  },
  {
    id: "selector/template-mismatch",
    says: [
      "UPGRADE FAILED: … is invalid: spec.template.metadata.labels: Invalid value: … selector does not match template labels",
    ],
    confidence: "likely",
    message:
      "the upgrade changes a label that the existing workload selects its Pods by, often `chart` or a version, and a selector cannot change",
    cures: {
      "delete that workload (with --cascade=orphan its Pods stay), and upgrade again": "",
      "in your own chart, keep versions out of `selector.matchLabels`, and give the Pod template all of its labels": "",
    },
  },
  {
    id: "value/wrong-type",
    says: [`${BUILDING_OBJECTS} unknown object type nil in {place}`],
    derive: whereHole("place", /^(?:Secret|ConfigMap)\.(?:data|stringData)\./),
    message: "the value that the chart puts into `{place}` is not set",
    cures: {
      "set it, or name a Secret of your own where the chart allows that": "helm show values CHART",
      "in your own template, add `| quote`, or `required`": "",
    },
  },
  {
    id: "name/too-long",
    says: [
      "<Error: release|INSTALLATION FAILED|UPGRADE FAILED|Helm install failed> … is invalid: <metadata.name|metadata.labels|spec.template.metadata.labels>: Invalid value: {name}: must be no more than {limit} characters",
    ],
    message: "the chart builds `{name}` from the release's name, and it comes out longer than {limit} characters",
    cures: { "choose a shorter release name, or set `fullnameOverride`": "" },
  },
  {
    id: "helm/other-version",
    says: ["Error: validation failed: [… not found,"],
    confidence: "likely",
    message:
      "this is a faulty release of Helm 2, such as 2.16.4, whose validation wants the chart's objects to exist already",
    confirm: "helm version",
    cures: { "upgrade Helm and Tiller": "" },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["is invalid: {place}: Invalid value: map[ … : a <DNS-1123|lowercase RFC 1123|valid label>"],
    message: "a map was printed into `{place}`: your values give a map where the chart expects a single word",
    cures: { "write that value as this chart version's own values do": "helm show values CHART" },
  },
  {
    id: "apply/merged-alternatives",
    says: [
      "INSTALLATION FAILED: … spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy type is Recreate",
    ],
    message: "Helm merges your `type: Recreate` with the chart's default, which also has `rollingUpdate`",
    cures: { "set `rollingUpdate: null` beside it in your values": "" },
  },
]);
