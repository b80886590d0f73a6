import { isBuiltInGroup } from "../../../api/objects.ts";
import { customApi, NO_MATCHES } from "../../derive/api-versions.ts";
import { having } from "../../derive/fields.ts";
import { signatures } from "../../signature.ts";

/** The cluster has no definition of a custom kind. They stand after the built-in kinds, which say the same words. */
export const customKindSignatures = signatures({ from: "kubectl", causes: ["refused"] }, [
  {
    id: "api/missing-definition",
    says: NO_MATCHES,
    derive: having("current", customApi),
    message:
      "no installed CRD serves {kind} in {version}: that is an old API, which current releases of its project have replaced with {current}; or the project is not installed",
    confirm: "kubectl api-resources | grep {kind}",
    cures: {
      "change `apiVersion` to the one that is listed, with the fields that go with it, or take a newer chart": "",
      "if none is listed, install the CRDs first[[, which come with {provider}]]": "",
    },
  },
  {
    id: "kubectl/wrong-kind",
    says: ["no kind {kind} is registered for version {version} in scheme"],
    derive: ({ paste, line }) =>
      /kubectl .*\b(?:logs|exec|port-forward|rollout|set|expose) /.test(paste.commandAbove(line)) ? {} : undefined,
    message:
      "this command knows only Pods and the built-in workloads, and {kind} is a custom kind; its CRD is not missing",
    cures: { "name a Pod or Deployment that belongs to it, or read its status with `kubectl describe`": "" },
  },
  {
    id: "api/missing-definition",
    says: NO_MATCHES,
    derive: (sighting) =>
      /kubectl .*\bdelete /.test(sighting.paste.commandAbove(sighting.line)) ? customApi(sighting) : undefined,
    message:
      "the CustomResourceDefinition of {kind} is gone already, or was never installed, so there is no such object left to delete",
    cures: { "go on; next time, delete custom resources before their CRDs and their controller": "" },
  },
  {
    id: "api/missing-definition",
    says: [
      ...NO_MATCHES,
      "The Kubernetes API could not find {version}/{kind} for requested resource",
      "no matches for kind {kind} in group {version}",
    ],
    derive: customApi,
    message:
      "the CustomResourceDefinition of {kind} in {version} is not installed[[: it comes with {provider}]]; else the installed one is of another release, or was applied in the same step",
    confirm: "kubectl api-resources --api-group={group}",
    cures: {
      "install the CRDs first[[, which come with {provider}]], wait until they are established, and apply again": "",
      "if the kind is listed at another version, change `apiVersion` to that, or upgrade the operator and its CRDs": "",
      "if you do not need it, disable the {kind} in the chart's values": "",
    },
    cases: [
      {
        when: ["constrainttemplate.templates.gatekeeper.sh/{template} <created|configured|unchanged>"],
        message:
          "Gatekeeper has not made the CRD of {kind} from its ConstraintTemplate: the template's Rego has an error, Gatekeeper is not running, or both were applied in one step",
        confirm: "kubectl describe constrainttemplate {template}",
        cures: { "mend what its status reports, check Gatekeeper's Pods, and apply the constraint again": "" },
      },
      {
        when: ["in version <route|apps|build|image|project|template|security|config>.openshift.io/"],
        message: "{kind} exists only on OpenShift, and this cluster is not one",
        cures: {
          "use the plain Kubernetes kind (an Ingress for a Route, a Deployment for a DeploymentConfig), or turn off the chart's OpenShift option":
            "",
        },
      },
      {
        when: ["in version <networking.gke.io|cloud.google.com|monitoring.googleapis.com>/"],
        message:
          "{kind} in {version} exists only on GKE: this is another cluster, or a GKE release that serves another version of it",
        cures: { "check the context; on GKE, use the version that is listed, and elsewhere leave the object out": "" },
      },
      {
        when: ["kind <TCPRoute|TLSRoute|UDPRoute> in version gateway.networking.k8s.io/v1alpha"],
        message:
          "{kind} in {version} comes only with the Gateway API's experimental CRDs, which are not installed; from release 1.5, the standard ones serve TLSRoute as v1",
        cures: { "apply experimental-install.yaml of the Gateway API release that your controller supports": "" },
      },
      {
        when: ["in version projectcalico.org/v3"],
        message: "projectcalico.org/v3 is served by Calico's own API server, which is not installed",
        cures: { "apply the file with calicoctl, or install the Calico API server": "calicoctl apply -f {file}" },
      },
      {
        when: ["no matches for kind {named} in version v1 "],
        message: "{kind} is no built-in kind, and `apiVersion: v1` lacks the API group that a custom one needs",
        confirm: "kubectl api-resources | grep {kind}",
        cures: { "write `apiVersion` as GROUP/VERSION, as that lists it; if it is not listed, install its CRD": "" },
      },
      {
        when: [
          "customresourcedefinition.apiextensions.k8s.io/{name} <created|serverside-applied>",
          "customresourcedefinition {name} created",
          "<second time|second run|second apply|applying again|run it again|apply it again><|,> <it |><works|worked|succeeds|succeeded>",
          "<works|worked|succeeds|succeeded> <on |><the|a> second <time|run|apply|try>",
        ],
        message:
          "the {kind} is applied in the same step as its CustomResourceDefinition, which is not yet established at that moment",
        cures: {
          "apply again; in a script, apply the CRDs first and wait for them":
            "kubectl wait --for=condition=Established crd --all",
        },
      },
      {
        when: ["UPGRADE FAILED … no matches for kind"],
        message:
          "the CustomResourceDefinition of {kind} in {version} is not installed, and `helm upgrade` never installs or updates those in a chart's crds/[[; it comes with {provider}]]",
        cures: {
          "if the chart or a subchart has it, apply the new version's CRDs yourself, and upgrade again":
            "helm show crds CHART --version VERSION | kubectl apply --server-side -f -",
          "otherwise install {provider|its operator} first, or disable the {kind} in the chart's values": "",
        },
      },
    ],
  },
  {
    id: "api/missing-definition",
    says: ["no matches for {group}/, Kind={kind}"],
    derive: ({ found: { group = "" } }) => (isBuiltInGroup(group) ? undefined : {}),
    message: "the CustomResourceDefinition of {kind} in {group} is not installed, or was applied in the same step",
    confirm: "kubectl api-versions",
    cures: { "install the CRD first, wait a moment, and apply again": "" },
  },
  {
    id: "api/missing-definition",
    says: ["resource mapping not found for name", "ensure CRDs are installed first"],
    unless: ["no matches for"],
    is: "refused",
    message:
      "the cluster does not serve the object's kind at its `apiVersion`: its CRD is not installed, or that version was removed; the words after `no matches for kind` say which",
    confirm: "kubewhy check {file}",
    cures: { "install the CRDs before the objects that use them, or move to the current `apiVersion`": "" },
  },
  {
    id: "api/missing-definition",
    from: "the controller",
    says: ["if kind is a CRD, it should be installed before calling Start"],
    unless: ["no matches for"],
    causes: ["app-fails", "no-rights"],
    message:
      "the controller watches a kind that the cluster does not serve: its CRD is not installed, or is of an older release",
    cures: { "apply the CRDs of the controller's own release, which `helm upgrade` does not do, and restart it": "" },
  },
  {
    id: "api/missing-definition",
    says: [
      "the server could not find the requested resource (<post|get|put|patch> {type}.{group})",
      "the server could not find the requested resource (<put|patch> {type}.{group}",
    ],
    unless: ["<metrics.k8s.io|namespace not specified|Failed to list|Failed to watch>"],
    derive: ({ found: { group = "" } }) =>
      /^[a-z\d-]+\.[a-z\d.-]+$/.test(group) && !group.endsWith("k8s.io") ? {} : undefined,
    confidence: "likely",
    message:
      "the cluster does not serve {type}.{group} at that address: its CRD is missing or not yet established; else the CRD has another version or scope, or lacks the `status` subresource",
    confirm: "kubectl get crd {type}.{group}",
    cures: {
      "install the CRD first and wait for it; give a namespaced object its namespace, and clear ~/.kube/cache after changing a CRD":
        "",
    },
  },
]);
