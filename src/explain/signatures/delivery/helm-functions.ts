import { signatures } from "../../signature.ts";

/** A function of a template is given something that it cannot use. */
export const templateFunctionSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/missing-value",
    says: ["error calling <merge|mergeOverwrite|set>: assignment to entry in nil map"],
    message: "the template adds to a map that is not set",
    cures: { "give that value `{}` in your values, or start from `(dict)` in the template": "" },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["at <{value}>: wrong type for value; expected int; got float64"],
    message: "the template passes `{value}` where an integer is needed, and numbers from a values file are floats",
    cures: { "convert it in the template, as in `until (int .Values.count)`": "" },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["error calling index: cannot index slice/array with type string"],
    message: "the template looks a key up in a value that is a list, not a map",
    cures: {
      "write that value as `key: value` lines without dashes; in your own template, use `range` or a position": "",
    },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["error calling index: value has type int; should be string"],
    message: "the template takes an entry by position from a value that is a map, not a list",
    cures: { "write that value as a list, with dashes or as `key[0]=…`; in your own template, quote the key": "" },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["error calling <index: can't index item of type|len: len of type> <bool|float64|int64>"],
    message: "the template expects a list, a map or text, and your value is a bare number or boolean",
    cures: { "give it the shape that the chart's own values have": "helm show values CHART" },
  },
  {
    id: "helm/template-error",
    says: ["error calling dig: interface conversion: interface {} is <chartutil|common>.Values"],
    message: "`dig` takes a plain map, and `.Values` itself is of another type",
    cures: { "pass `.Values.AsMap`, or a map below it": "" },
  },
  {
    id: "helm/missing-value",
    says: ["error calling <div|mod>: runtime error: integer divide by zero"],
    message: "the template divides by a value that is zero, not set, or no number",
    cures: { "set it to a plain number, with no unit": "" },
  },
  {
    id: "helm/missing-value",
    says: ["at <.Values.{value}>: map has no entry for key"],
    unless: ["stringTemplate", "helmfile"],
    message: "`.Values.{value}` is not set, and the renderer is strict about missing keys",
    cures: { "give it a default in values.yaml, or read it with `get` or `dig`": "" },
  },
  {
    id: "api/missing-definition",
    says: [
      "error calling lookup: unable to get apiresource from unstructured: {api}, Kind={kind}: the server could not find the requested resource",
    ],
    message: "the chart looks up a {kind} of {api}, which this cluster does not serve",
    cures: {
      "install its CRD first, or turn that feature off; in your own template, guard it with `.Capabilities.APIVersions.Has`":
        "",
    },
  },
  {
    id: "helm/template-error",
    says: ["error calling <genSignedCert|genSelfSignedCert>: error parsing ip: {name}"],
    message: "a certificate's list of IP addresses holds {name}, which is no address",
    cures: { "pass addresses as the second argument, and DNS names as the third": "" },
  },
  {
    id: "helm/template-error",
    says: ["wrong type for value; expected string; got <*|><chartutil|common>.KubeVersion"],
    message: "the template passes `.Capabilities.KubeVersion` where text is needed",
    cures: { "write `.Capabilities.KubeVersion.Version`": "" },
  },
]);
