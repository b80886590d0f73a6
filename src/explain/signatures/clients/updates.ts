import { signatures } from "../../signature.ts";

const NAMED = [
  "{kind}.<apps|batch> {object} is invalid",
  "The <Deployment|StatefulSet|DaemonSet|Job|Service|Pod|PersistentVolumeClaim> {object} is invalid",
  "cannot patch {object} with kind",
  "Service {object} is invalid",
];

/** The manifest is sound, but does not go with what the cluster already has. */
export const updateSignatures = signatures(
  { from: "the API server", causes: ["refused"], confidence: "certain", also: NAMED },
  [
    {
      id: "field/immutable",
      says: ["spec.selector: Invalid value: … field is immutable"],
      unless: ["Job … spec.template: Invalid value"],
      message:
        "the label selector[[ of {object}]] differs from the live one, and a selector cannot change once the object exists",
      confirm: "kubectl get deployment {object} {-n} -o jsonpath='{.spec.selector}'",
      cures: {
        "revert `spec.selector` to the old labels, and put new ones on the Pod template only (in Kustomize, `labels` rather than `commonLabels`)":
          "",
        "or delete the object and apply again, which recreates its Pods; --cascade=orphan keeps them running meanwhile":
          "kubectl delete deployment {object} {-n}",
      },
      cases: [
        {
          when: ["spec.selector: Invalid value: … <chart|app.kubernetes.io/version>: … MatchExpressions"],
          message:
            "the selector[[ of {object}]] has a label with the chart's or the app's version, so each upgrade changes it, and a selector cannot change",
        },
      ],
    },
    {
      id: "field/immutable",
      says: ["updates to statefulset spec for fields other than"],
      message:
        "the change touches a part of StatefulSet {object|its spec} that is fixed: `volumeClaimTemplates` (its size, or labels with a version), `selector`, `serviceName` or `podManagementPolicy`",
      confirm: "kubectl diff -f {file}",
      cures: {
        "revert that change, or delete the StatefulSet without its Pods and apply again to recreate it":
          "kubectl delete statefulset {object} {-n} --cascade=orphan",
        "for a larger disk, first resize each existing PVC": `kubectl patch pvc {claim} {-n} -p '{"spec":{"resources":{"requests":{"storage":"SIZE"}}}}'`,
      },
    },
    {
      id: "field/immutable",
      says: [
        "spec.template: Invalid value: <core.PodTemplateSpec|{>",
        "Job … spec.<template|selector|completions>: Invalid value: … field is immutable",
      ],
      message: "Job {object|of that name} exists already, and a Job's Pod template cannot change",
      cures: {
        "delete the Job, and apply again": "kubectl delete job {object} {-n}",
        "for every deploy, give it a new name or `ttlSecondsAfterFinished`, or make it a Helm or Argo CD hook; Flux needs `force: true`":
          "",
      },
    },
    {
      id: "field/immutable",
      says: ["pod updates may not change fields other than", "pod updates may not add or remove containers"],
      message: "Pod {object|of that name} exists already, and little but its image can be changed in place",
      cures: {
        "delete it, and apply again": "kubectl delete pod {object} {-n}",
        "if a Deployment owns it, edit the Deployment instead": "",
      },
    },
    {
      id: "field/immutable",
      says: ["spec.<clusterIP|clusterIPs[0]>: Invalid value: … <field is immutable|may not change once set>"],
      message: "the update would change or clear the cluster IP of Service {object|that exists}, which is fixed",
      cures: {
        'remove `clusterIP: ""` from the manifest, and use apply rather than replace or `helm upgrade --force`': "",
        "to make it headless or the reverse, delete and recreate the Service": "kubectl delete service {object} {-n}",
      },
      cases: [
        {
          when: ["failed to replace object", "helm upgrade … --force"],
          message:
            "`helm upgrade --force` replaces the Service with one that has no `clusterIP`, and that field is fixed",
          cures: { "upgrade without --force": "" },
        },
      ],
    },
    {
      id: "field/immutable",
      says: [
        "is immutable after creation except resources.requests",
        "field can not be less than <previous value|status.capacity>",
      ],
      message:
        "a bound claim or volume[[ ({object})]] can only grow: its class, access modes, source and `volumeName` are fixed, and it cannot shrink",
      confirm: "kubectl diff -f {file}",
      cures: {
        "revert the manifest to the live values, including `storageClassName` and the size": "",
        "or create a new claim and copy the data; deleting and recreating this one may delete its volume": "",
      },
      cases: [
        {
          when: ["failed to replace object: PersistentVolumeClaim"],
          message:
            "`helm upgrade --force` replaces the bound claim with one that has no `volumeName`, and that field is fixed",
          cures: { "upgrade without --force": "" },
        },
      ],
    },
    {
      id: "field/immutable",
      says: [
        "spec.persistentvolumesource: Forbidden: <spec.persistentvolumesource |>is immutable after creation",
        "spec.persistentvolumesource is immutable",
      ],
      message:
        "a PersistentVolume of that name exists already, and its source, such as the path or the server, cannot change",
      cures: {
        "create one under another name": "",
        "or delete it and its claim and apply again; unless its reclaim policy is `Retain`, that deletes the data": "",
      },
    },
    {
      id: "field/immutable",
      says: ["cannot change roleRef"],
      message: "a binding's `roleRef` cannot change",
      cures: { "delete and recreate the binding, which this does for you": "kubectl auth reconcile -f {file}" },
    },
    {
      id: "field/immutable",
      says: [
        "{field}: Invalid value: … <field is immutable|is immutable|may not change once set>",
        "{field}: Forbidden: <updates to|field is immutable>",
      ],
      message: "`{field|a field that you changed}` cannot change once the object exists",
      confirm: "kubectl diff -f {file}",
      cures: {
        "revert it to the live value, or delete and recreate that one object; a CRD, a claim or a namespace takes what it holds with it":
          "",
      },
    },
    {
      id: "field/immutable",
      says: ["field is immutable"],
      // In a sentence of someone's own, more words follow.
      derive: ({ text }) => (/: field is immutable|field is immutable(?! *[a-z])/i.test(text) ? {} : undefined),
      confidence: "likely",
      message:
        "the update changes a field that is fixed once the object exists, most often a workload's label selector; else a Job's template or a Service's `clusterIP`",
      confirm: "kubectl diff -f {file}",
      cures: {
        "revert the field that the whole message names, or delete and recreate that one object; a CRD, a claim or a namespace takes what it holds with it":
          "",
      },
    },
    {
      id: "volume/cannot-resize",
      summary: "The claim's class does not allow it to grow",
      says: ["only dynamically provisioned pvc can be resized"],
      message: "the claim's StorageClass does not allow expansion, or its volume was made by hand",
      cures: {
        "if the driver can resize, set allowVolumeExpansion; otherwise copy the data to a larger claim": `kubectl patch storageclass CLASS -p '{"allowVolumeExpansion":true}'`,
      },
    },
    {
      id: "apply/stale-version",
      summary: "The object changed after this copy of it was read",
      says: [
        "Error from server (Conflict) … the object has been modified",
        "error: … the object has been modified; please apply",
        "ApiException: (409) … the object has been modified",
        "resourceVersion should not be set on objects to be created",
        "Precondition failed: UID in precondition",
      ],
      message:
        "the manifest, or the live object's last-applied annotation, carries a `resourceVersion` or `uid` from an earlier export",
      cures: {
        "remove `resourceVersion`, `uid`, `creationTimestamp` and `status` from the file, and apply again": "",
        "if it persists, drop the stale annotation; after `kubectl edit`, just retry on a fresh copy":
          "kubectl annotate -f {file} kubectl.kubernetes.io/last-applied-configuration-",
      },
    },
    {
      id: "apply/stale-version",
      says: ["resourceVersion: Invalid value: … must be specified for an update"],
      yieldsTo: ["field/immutable"],
      message:
        "the update has no `resourceVersion`: a program replaces the object without reading it first, or an exported one lingers in the last-applied annotation, so apply clears it",
      cures: {
        "drop that annotation, and apply again":
          "kubectl annotate -f {file} kubectl.kubernetes.io/last-applied-configuration-",
        "in a program, get the object and copy its `resourceVersion`, or patch instead": "",
      },
    },
    {
      id: "apply/retried-conflict",
      summary: "A controller lost a race for an object, and tries again",
      says: ["the object has been modified; please apply your changes"],
      severity: "note",
      message:
        "two writers raced for one object; a controller reads it again and retries, so this is harmless unless it never stops",
      cures: {},
    },
    {
      id: "apply/field-conflict",
      says: ["Apply failed with … conflict … with {manager}", "conflict occurred while applying object"],
      message: "server-side apply would change fields that {manager|another manager} owns",
      confirm: "kubectl get -f {file} -o yaml --show-managed-fields",
      cures: {
        "if your values should win, take the fields over": "kubectl apply --server-side --force-conflicts -f {file}",
        "if the other manager should keep them, as an autoscaler keeps `replicas`, remove them from the manifest": "",
      },
    },
    {
      id: "apply/already-exists",
      says: ["Error from server (AlreadyExists): namespaces {namespace} already exists"],
      severity: "warning",
      causes: [],
      message: "the namespace {namespace} exists already, which harms nothing unless a script stops at it",
      cures: {
        "go on to the next step; in a script, apply it instead":
          "kubectl create namespace {namespace} --dry-run=client -o yaml | kubectl apply -f -",
      },
    },
    {
      id: "apply/already-exists",
      summary: "`create` was used for an object that exists",
      says: [
        "(AlreadyExists): … already exists",
        "failed to create … already exists",
        "already exists, reason: AlreadyExists",
      ],
      derive: ({ text }) => ({ object: /"([^"]+)" already exists/.exec(text)?.[1] }),
      message: "{object|the object} exists already, and `create` does not update",
      cures: {
        "use apply, which creates or updates, or delete the old object first": "kubectl apply -f {file}",
        "for a generated object, pipe it to apply": "kubectl create … --dry-run=client -o yaml | kubectl apply -f -",
      },
    },
    {
      id: "apply/namespace-mismatch",
      summary: "The manifest and the command name different namespaces",
      says: [
        "the namespace from the provided object {own} does not match the namespace {asked}",
        "the namespace of the provided object does not match",
      ],
      message: "the manifest says namespace {own|one thing}, and the command {asked|another}",
      cures: { "drop the -n flag, or remove `metadata.namespace` from the manifest, or make the two the same": "" },
    },
    {
      id: "apply/cannot-merge",
      says: ["The order in patch list", "doesn't match $setElementOrder list"],
      confidence: "likely",
      message:
        "apply cannot merge a list: two entries share a key (two `env` items of one name, or one port for TCP and UDP)",
      cures: {
        "remove the duplicate; then replace the object once, since the live copy has it too":
          "kubectl replace -f {file}",
      },
    },
    {
      id: "apply/cannot-merge",
      says: ["does not contain declared merge key: {key}"],
      message:
        "an entry of a list lacks its `{key}`, in the manifest or in the live object: often an empty item of `imagePullSecrets` or `env`",
      cures: { "give it its `{key}` or remove it, and edit it out of the live object too": "" },
    },
    {
      id: "apply/generate-name",
      summary: "`apply` was used with `generateName`",
      says: ["cannot use generate name with apply"],
      message: "apply finds objects by name, and this one has only `generateName`",
      cures: { "create it instead, or give it a `metadata.name`": "kubectl create -f {file}" },
    },
    {
      id: "apply/first-apply",
      summary: "An object that was made with `create` is applied for the first time",
      from: "kubectl",
      says: [
        "is missing the kubectl.kubernetes.io/last-applied-configuration annotation",
        "kubectl apply should be used on resource created by either",
      ],
      severity: "note",
      message: "the object was not made with apply; kubectl has added its annotation now, and will not warn again",
      cures: {},
    },
    {
      id: "apply/stale-version",
      says: ["metadata.managedFields must be nil", "`selector` not auto-generated"],
      message: "the manifest is an export of a live object, with fields that only the server may write",
      cures: {
        "remove `managedFields`, `uid` and `status`; from a Job, also `spec.selector` and the controller-uid labels":
          "",
      },
    },
    {
      id: "apply/cannot-merge",
      says: ["associative list with keys has an element that omits key field {key}"],
      message: "server-side apply tells list entries apart by `{key}`, and one lacks it",
      cures: { "add `{key}` to each entry (for a port, `protocol: TCP`)": "" },
    },
    {
      id: "api/wrong-namespace",
      summary: "A request or an owner reference has the wrong scope",
      says: ["an empty namespace may not be set <during creation|when a resource name is provided>"],
      message: "a namespaced object is sent without a namespace; unlike kubectl, a library does not fill one in",
      cures: { "set `metadata.namespace`, or pass the namespace to the client": "" },
    },
    {
      id: "api/wrong-namespace",
      says: [
        "cross-namespace owner references are disallowed",
        "cluster-scoped resource must not have a namespace-scoped owner",
        "OwnerRefInvalidNamespace",
      ],
      message: "a namespaced object can own only objects of its own namespace",
      cures: {
        "create the object in its owner's namespace, or drop the owner reference and clean up with a label and a finalizer":
          "",
      },
    },
  ],
);
