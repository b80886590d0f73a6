import { having, unknownField } from "../../derive/fields.ts";
import { unlessHole } from "../../derive/shapes.ts";
import { type Signature, signatures } from "../../signature.ts";

export const HALF_MIGRATED = [
  "unknown field … <serviceName|servicePort> in io.k8s.api.networking",
  "<strict decoding error: |>unknown field … backend.<serviceName|servicePort>",
  "ValidationError(Ingress. … unknown field <serviceName|servicePort> in io.k8s.api.networking.v1.",
  "unknown field <spec.backend|backend in io.k8s.api.networking.v1.IngressSpec>",
  "missing required field pathType",
  "ValidationError(Ingress. … missing required field pathType in io.k8s.api.networking",
  "pathType: Required value: pathType must be specified",
  "invalid type for io.k8s.api.networking.v1.<ServiceBackendPort|IngressServiceBackend>: got … expected map",
  "cannot unmarshal … of type v1.ServiceBackendPort",
];

const UNKNOWN: Partial<Signature> = {
  yieldsTo: ["api/half-migrated", "api/definition-refused"],
  says: [
    "ValidationError({parent}): unknown field {field} in {type}",
    "unable to find api field in struct … for the json field {field}",
    "found invalid field {field} for {type}",
    "<strict decoding error:|Warning:|error decoding from json:> unknown field {field}",
    "typed patch object … : .{field}: field not declared in schema",
  ],
  also: ["cannot be handled as a {kind}:", "Kind={kind})"],
};

/** The manifest has a field that its kind lacks, or lacks one that it needs. */
export const fieldSignatures = signatures(
  {
    from: "the API server",
    causes: ["refused"],
    isAboutManifest: true,
    confidence: "certain",
    confirm: "kubewhy check {file}",
  },
  [
    {
      id: "api/half-migrated",
      says: HALF_MIGRATED,
      message: "the Ingress says networking.k8s.io/v1, but is still partly in the shape of v1beta1",
      cures: {
        "write each backend as `service.name` with `service.port.number: 80` or `service.port.name: http`, and a default one as `defaultBackend`":
          "kubewhy fix {file} --write",
        "give each path `pathType: Prefix` and a `path` that begins with /, and set `ingressClassName`": "",
      },
    },
    {
      id: "selector/wrong-shape",
      says: [
        "ValidationError(<Service|ReplicationController>.spec.selector.matchLabels): invalid type for {type}: got map, expected string",
        "cannot unmarshal object into Go struct field <ServiceSpec|ReplicationControllerSpec>.spec.selector of type string",
      ],
      message: "the selector of a Service or ReplicationController is a plain map of labels, without `matchLabels`",
      cures: { "remove the `matchLabels` line, and put the labels directly under `selector`": "" },
    },
    {
      id: "selector/wrong-shape",
      says: [
        "ValidationError({parent}): unknown field {field} in io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector",
        "strict decoding error: unknown field spec.<selector|podSelector>.{field}",
      ],
      derive: unlessHole("field", /^(?:match|template|spec|replicas)/i),
      message: "this selector takes its labels under `matchLabels`, and `{field}` stands directly in it",
      cures: { "add `matchLabels:` under `selector`, and indent the labels beneath it": "" },
    },
    {
      id: "field/env-shorthand",
      ...UNKNOWN,
      derive: (sighting) => {
        const values = unknownField(sighting);
        return /env\[\d+\]$/.test(String(values.parent)) && /^[A-Z][A-Z\d_]+$/.test(String(values.name))
          ? values
          : undefined;
      },
      message: "`{name}` is written as a key, and an item of `env` takes `name` and `value`",
      cures: { "write `- name: {name}`, with `value:` under it": "" },
    },
    {
      id: "field/other-version",
      ...UNKNOWN,
      derive: having("otherVersion", unknownField),
      message: "`{field}` belongs to the {kind} of {otherVersion}, and the manifest has another `apiVersion`",
      cures: {
        "[[write `apiVersion: {laterVersion}`, upgrading the cluster if it does not serve that]]": "",
        "rewrite the field in the shape of the manifest's own version": "kubectl explain {kind} --recursive",
      },
    },
    {
      id: "field/misplaced",
      ...UNKNOWN,
      derive: having("map", unknownField),
      message: "`{name}` stands directly in `{parent}`, and probably belongs one level deeper, under {map}",
      cures: { "indent it under that key, or remove it": "" },
    },
    {
      id: "field/unknown",
      ...UNKNOWN,
      derive: having("otherKind", unknownField),
      message:
        "`{field}` is a field of a {otherKind}, and this object is a {kind}[[: the `---` between it and a {topLevelKind} is missing, or its `kind` is wrong]]",
      cures: {
        "make it a {otherKind}, or remove the field; if two objects have run together, put `---` between them": "",
      },
    },
    {
      id: "field/unknown",
      ...UNKNOWN,
      derive: having("nested", unknownField),
      message: "`{name}` is written as one key, and YAML does not nest at dots",
      cures: { "write each part on a line of its own, indented under the one before": "" },
    },
    {
      id: "field/unknown",
      ...UNKNOWN,
      derive: having("custom", unknownField),
      confidence: "likely",
      message:
        "the cluster's schema of the {custom} has no field `{field}`: its CRD is older than the manifest, or the field is misspelt, misplaced or of another version",
      confirm: "kubectl explain {kind} --recursive",
      cures: {
        "apply the CRDs of the release that the manifest is for; `helm upgrade` never updates them":
          "kubectl apply --server-side -f CRDS",
        "otherwise correct its spelling and indentation, or remove it": "",
      },
      cases: [
        {
          when: ["UPGRADE FAILED"],
          message:
            "the CRD of the {custom} is older than the chart and lacks `{field}`, as `helm upgrade` never updates CRDs; else the field is misspelt or misplaced",
        },
      ],
    },
    {
      id: "field/misspelt",
      ...UNKNOWN,
      derive: having("spelling", unknownField),
      message: "`{name}` in {parent} is misspelt[[, for `{spelling}`]]; field names are case-sensitive",
      cures: { "rename it to `{spelling}`": "kubewhy fix {file} --write" },
    },
    {
      id: "field/misplaced",
      ...UNKNOWN,
      derive: having("home", unknownField),
      message:
        "`{name}` is at the wrong level of indentation: it stands in {parent} of the {kind}, and belongs in {home}[[; where it stands, it exists only from Kubernetes {since}]]",
      cures: { "indent it to the same level as the other keys under {home}": "kubewhy fix {file} --write --unsafe" },
    },
    {
      id: "field/unknown",
      ...UNKNOWN,
      derive: unknownField,
      message:
        "this cluster's {kind|schema} has no field `{field}`[[: it came in Kubernetes {since}, so the cluster is too old for this manifest]][[: it was removed in {goneIn}]][[: it is misspelt, wrongly indented, or newer than the cluster or the {unnamed}'s CRD]][[: it is misspelt, misplaced or of another kind, as the fields there are {siblings}]]",
      cures: {
        "[[upgrade the cluster to {since} or later]]": "",
        "[[if the {unnamed} is a custom resource, its CRD is older than the manifest: upgrade the CRDs, which `helm upgrade` does not do]]":
          "",
        "check its spelling and indentation, or remove it": "kubectl explain {kind} --recursive",
      },
    },
    {
      id: "field/required",
      says: ["ValidationError({kind}.status): missing required field {field} in {type}"],
      message:
        "the manifest carries a half-filled `status`, as generators and `kubectl get -o yaml` leave it; only the cluster writes that",
      cures: { "remove the whole `status` block, or take a newer release of the manifest": "" },
    },
    {
      id: "field/required",
      says: [
        "ValidationError({parent}): missing required field selector in io.k8s.api.apps",
        "missing required field selector in",
        "spec.selector: Required value",
      ],
      message: "apps/v1 requires `spec.selector`, which older API versions filled in",
      cures: {
        "add `spec.selector.matchLabels`, with the same labels as `spec.template.metadata.labels`":
          "kubewhy fix {file} --write",
      },
      cases: [
        {
          when: ["spec.selector: Required value … image: Required value"],
          message: "the file is only a patch or part of a workload, and no such object exists yet to merge it with",
          cures: {
            "apply the whole manifest first, in the same namespace; give a patch to Kustomize or `kubectl patch`": "",
          },
        },
      ],
    },
    {
      id: "field/required",
      says: ["ValidationError({parent}): missing required field {field} in {type}"],
      yieldsTo: [
        "api/half-migrated",
        "field/misspelt",
        "field/misplaced",
        "field/other-version",
        "selector/wrong-shape",
      ],
      message: "`{parent}` lacks the required field `{field}`",
      cases: [
        {
          when: ["containers[<1|2|3>]): missing required field name"],
          message:
            "`{parent}` has no `name`: usually a stray dash before `image`, `ports` or `env` has split one container into two",
        },
      ],
      cures: {
        "add `{field}`; if it is there, mend its indentation, or remove a dash that splits one item in two": "",
      },
    },
  ],
);
