import { signatures } from "../../signature.ts";
import { HELM_BEFORE_3_10, OWN_CHART, WHERE } from "./signs.ts";

const RENDER = "helm template {release} CHART --debug";
const RENDERED = "<YAML parse error on|[ERROR]> {template}: … error converting YAML to JSON: yaml:";

/** A chart's templates cannot be parsed or run, or render to something that is no manifest. */
export const templateSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/renders-bad-yaml",
    says: [
      "[ERROR] {template}: unable to parse YAML … cannot unmarshal <string|array> into Go value of type",
      "YAML parse error on {template}: error unmarshaling JSON: while decoding JSON: json: cannot unmarshal <string|array> into Go value of type",
    ],
    message:
      "{template} renders text that is not an object: output outside a `define`, a `-}}` that joins two lines, or a file that is no manifest",
    cures: {
      "look at what it renders, and mend the trimming; begin a helper file's name with `_`, and keep other files out of templates/":
        "helm template RELEASE CHART --debug",
    },
  },
  {
    id: "helm/bad-set",
    says: [
      "YAML parse error on {template}: error unmarshaling JSON: … cannot unmarshal object into Go struct field .metadata.annotations of type string",
      "unable to decode : json: cannot unmarshal object into Go struct field ObjectMeta.<metadata.|><annotations|labels> of type string",
    ],
    message:
      "an annotation or label came out as a map: --set splits a key such as kubernetes.io/ingress.class at its dots",
    cures: {
      "escape the key's dots, as in --set 'annotations.kubernetes\\.io/role=x' (in Terraform, with two backslashes), or use a values file, with the value quoted":
        "",
    },
  },
  {
    id: "helm/renders-bad-yaml",
    says: [
      "YAML parse error on {template}: error unmarshaling JSON: … cannot unmarshal {actual} into Go struct field {field} of type {wanted}",
    ],
    message: "{template} renders `{field}` with the type {actual}, where it must be {wanted}",
    confirm: RENDER,
    cures: {
      "add `| quote` to a name or annotation; write a map with `toYaml . | nindent N`, indented under its key": "",
    },
  },
  {
    id: "helm/renders-bad-yaml",
    says: [`${RENDERED} invalid map key: map[interface {}]interface {}{`],
    message:
      "{template} still has braces after rendering: `{ { … } }` that a formatter has spaced out, or a `{{ … }}` placeholder inside a value",
    confirm: RENDER,
    cures: {
      "write `{{` and `}}` with no space between the braces, and turn off format-on-save for templates": "",
      "if it comes from a value, substitute it before Helm sees it, or render that value with `tpl`": "",
    },
  },
  {
    id: "helm/renders-bad-yaml",
    says: [`${RENDERED} <control characters are not allowed|invalid leading UTF-8 octet|invalid trailing UTF-8 octet>`],
    message: "{template} is not plain UTF-8 text: a binary file, a `._` file from macOS, or UTF-16 from PowerShell",
    cures: { "move it out of templates/ or list it in .helmignore, or save it as UTF-8": "" },
  },
  {
    id: "helm/renders-bad-yaml",
    summary: "A template renders to broken YAML",
    says: [
      `${RENDERED} … <did not find expected|could not find expected|mapping values are not allowed in this context|found character that cannot start any token|block sequence entries are not allowed|found unexpected end of stream|found unknown escape character|mapping keys are not allowed>`,
      "YAML parse error on {template}:",
    ],
    message:
      "{template} renders to broken YAML: a value that it inserts has another shape than it expects, or its own indentation is wrong; the line number counts in the output",
    confirm: RENDER,
    cures: {
      "give the value that lands there the shape (text, list or map) that the chart's own has, and quote special characters":
        "helm show values CHART",
      "in your own template, use `toYaml . | nindent N` after `{{-`, `| quote` for text, and no `-}}` that swallows a line break":
        "",
    },
    cases: [
      {
        when: ["found unexpected end of stream"],
        message:
          "a quote that {template} opens is never closed: a value, often a password, holds a quote or ends in a backslash",
        cures: {
          "write `| quote` in place of the quotes; in someone else's chart, pass the value through an existing Secret":
            "",
        },
      },

      {
        when: ["found character that cannot start any token"],
        message:
          "{template} renders a line that begins with a tab, or a value that begins with `%`, `@` or a backtick and is not quoted",
        cures: { "indent with spaces, and add `| quote`; `%!s(<nil>)` in the output is a value that is not set": "" },
      },
      {
        when: ["{{ {inserted…} | indent {width} }}"],
        message:
          "{template} renders with wrong indentation: `indent` adds its spaces to those before `{{`, so the block's first line stands deeper than the rest, or the width does not fit",
        cures: { "write `{{- … | nindent N }}`, with N two more than the key above": "" },
      },
      {
        when: ["found unknown escape character"],
        message: "{template} puts a value with a backslash inside double quotes",
        cures: { "write `| quote` in place of the quotes, or double the backslash in the value": "" },
      },
      {
        when: ["extra<Env|EnvVars|Containers|InitContainers|Volumes|VolumeMounts|Args>: |"],
        message:
          "a block of text in your values is pasted into {template} as it stands, and is wrongly indented or has another shape than the chart expects there",
        cures: {
          "align the keys of each entry in that block, and write it as the chart's own example does":
            "helm show values CHART",
        },
      },
      {
        when: OWN_CHART,
        message: "{template} renders with wrong indentation; the line number counts in the output, not in the template",
        cures: {
          "align the keys there: insert a block with `{{- toYaml . | nindent N }}`, text with `| quote`, and drop a `-}}` that swallows a line break":
            "",
        },
      },
    ],
  },
  {
    id: "helm/renders-bad-yaml",
    says: ["map[string]interface {}(nil): yaml: unmarshal errors: … mapping key {key} already defined"],
    when: ["<--enable-helm|helmCharts>"],
    message: "the chart renders the key `{key}` twice in one mapping; Helm lets that pass, but Kustomize does not",
    cures: {
      "remove it from your values if the chart sets it too, or move to a chart version that has it once": RENDER,
    },
  },
  {
    id: "helm/renders-bad-yaml",
    says: [
      "error while running post render on files: … <MalformedYAMLError|yaml: unmarshal errors> … mapping key {key} already defined",
    ],
    message:
      "the chart renders the key `{key}` twice in one mapping; Helm lets that pass, but Flux and other post-renderers do not",
    cures: {
      "remove it from your values if the chart sets it too (often a label), or move to a chart version that has it once":
        RENDER,
    },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["can't evaluate field {field} in type"],
    when: ["<.Values|templates/|gotpl|helm|in type interface {}>"],
    unless: ["<executing output at|go-template>"],
    also: ["at <{path}>: can't evaluate field"],
    message:
      "the template reads `{path|a key}`, but what stands above `{field}` is not a map: your values give a string, boolean or list there",
    cures: {
      "give the value the chart's own shape, which may have changed with its version; to read a list, use `range` or `index`":
        "helm show values CHART",
      "inside `range` or `with`, the dot is the item: reach the root through `$`": "",
    },
    cases: [
      {
        when: ["can't evaluate field <host|paths|path|pathType|hosts|secretName> in type"],
        message:
          "your Ingress values have another shape than this chart version reads: it wants a list of entries with `{field}`, and gets plain text or a map",
        cures: {
          "write `hosts` and `tls` as the chart's own values do, often `- host: NAME` with a list of `paths`, each with `path` and `pathType`":
            "helm show values CHART",
        },
      },
    ],
  },
  {
    id: "helm/value-of-other-shape",
    says: [
      "wrong type for value; expected{wanted…}; got {actual}",
      "range can't iterate over",
      "error calling {function}: Cannot <find|append|push|concat> … type",
    ],
    also: WHERE,
    message: "one of your values has the wrong type for {template|the chart}[[: it needs {wanted} and has {actual}]]",
    cures: {
      "give the value this chart's own shape (text, list or map), not another chart's; quote a number, and write YAML as text after `|`":
        "helm show values CHART",
      "in your own template, convert it first, with `toString` or `toYaml`": "",
    },
    cases: [
      {
        when: [": { .Values."],
        message: "a values file is no template, and YAML reads the braces of `{ .Values… }` there as a map",
        cures: { "write the value itself there, or pass it with --set": "" },
      },
      {
        when: ["--set … =$(cat "],
        message: "--set reads the braces and commas in the file's text as a list",
        cures: { "pass the file with --set-file KEY=PATH": "" },
      },

      {
        when: ["range can't iterate over"],
        message: "{template|the chart} expects a list or a map, and your value is a single text or number",
        cures: {
          'write it as a list, with `- ` before each item, or with --set as "key={a,b}"': "helm show values CHART",
        },
      },
      {
        when: ["expected string; got <int|float64|bool|json.Number>"],
        message: "{template|the chart} needs text, and your value is a bare number or boolean",
        cures: { "quote it in the values, or pass it with --set-string; in your own template, add `toString`": "" },
      },
      {
        when: ["expected string; got <map|[]interface>"],
        message: "{template|the chart} needs text, and your value is a map or a list",
        cures: {
          "write it as a block of text, after `key: |`; in your own template, add `toYaml`": "helm show values CHART",
        },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: [
      "error calling <eq|ne|lt|gt|le|ge>: <incompatible types for comparison|invalid type for comparison|uncomparable type|non-comparable type>",
    ],
    message:
      "this Helm is probably too old for the chart: it cannot compare a value that is not set; otherwise a value of yours has another type than the chart expects",
    confirm: "helm version",
    cures: {
      "upgrade Helm, to 3.10 at least": "",
      "or set that value, with the type that it is compared with; in your own template, convert it with `toString` or `int`":
        "",
    },
    cases: [
      {
        when: ["<BuildInfo{Version:|SemVer:|helm |helm: |helm version |helm version: ><v|><3.18.0|2.15.0> "],
        message: "Helm 2.15.0 and 3.18.0 read numbers in values as another type than every other release does",
        cures: { "upgrade Helm": "" },
      },
      {
        when: ["error calling <lt|gt|le|ge>:"],
        message:
          "the template compares numbers of different types: those from a values file are floats, and those from --set are integers",
        cures: {
          "convert first with `int` or `toString`, as in `gt (int .Values.count) 1`, and give a `default`": "",
          "in someone else's chart, set the number in a values file, unquoted, or use a newer chart and Helm": "",
        },
      },
      {
        when: [
          ...OWN_CHART,
          "for comparison: <string|bool|int|float64>",
          "<0|1|2|3|4|5|6|7|8|9>>: error calling <eq|ne>:",
        ],
        message:
          "the template compares values of different types, such as a number or boolean with quoted text, a float with an integer, or one that is not set",
        cures: {
          'convert first, as in `eq (toString .Values.flag) "true"` or `eq (int .Values.count) 1`, and give a `default`':
            "",
        },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: [
      "wrong number of args for {function}: want",
      "<is not a method but has arguments|can't give argument to non-function|has arguments but cannot be invoked as function>",
    ],
    when: ["executing", "at <include"],
    message: "a call in the template has the wrong arguments[[ for `{function}`]]",
    cures: {
      'put the function first and nested calls in parentheses, as in `and (eq .a "x") .b`; `include` takes a name and a context, and a pipe supplies the last argument':
        "",
    },
  },
  {
    id: "helm/template-error",
    says: ["<) or (|) and (|) eq (> … can't give argument to non-function"],
    message: "the template writes `and`, `or` or `eq` between its operands, and in a template the function comes first",
    cures: { "write `or (A) (B)`": "" },
  },
  {
    id: "helm/template-error",
    says: ["error calling semverCompare: invalid semantic version"],
    message: "the chart compares a version, usually the image's tag, and yours is not of the form 1.2.3",
    cures: {
      "use a tag that is a version rather than `latest` or a digest, or set the chart's own override for it": "",
    },
  },
  {
    id: "helm/template-error",
    says: ["rendering template has a nested reference name"],
    message: "a helper includes itself without end",
    cures: {
      "break the circle: a template cannot include or checksum its own file, nor a value refer to itself through `tpl`":
        "",
    },
  },
  {
    id: "helm/template-error",
    says: ["executing {template} at <{action…}>: error calling"],
    is: "client-fails",
    message:
      "a function fails while {template} is rendered; the end of the message names the value that it could not use",
    confirm: RENDER,
    cures: {
      "set that value, in the shape that the chart's defaults have, and upgrade Helm if the chart is newer":
        "helm show values CHART",
    },
    cases: [
      {
        when: HELM_BEFORE_3_10,
        message: "a function fails while {template} is rendered, probably because this Helm is older than the chart",
        cures: { "upgrade Helm; if it still fails, set the value that the end of the message names": "" },
      },
    ],
  },
]);
