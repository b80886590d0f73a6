import { mistypedField } from "../../derive/fields.ts";
import { signatures } from "../../signature.ts";

const INTO = "into Go struct field {field} of type";
const INVALID_TYPE = "<ValidationError({field}): invalid type for {type}|invalid type for io.k8s.{type}>: got";

/** The file is YAML, but its values do not fit the kind's fields. */
export const decodingSignatures = signatures(
  {
    from: "the API server",
    causes: ["refused"],
    isAboutManifest: true,
    confidence: "certain",
    confirm: "kubewhy check {file}",
  },
  [
    {
      id: "yaml/boolean-for-string",
      says: [
        `cannot unmarshal bool ${INTO} string`,
        "ReadString: expects or n, but found <t|f>",
        "unrecognized type: string",
        "json: expect char but got char <'t'|'f'>",
        "expected type string, for field {field}, got bool",
        "{field}: expected string, got &value.valueUnstructured{Value:<true|false>",
      ],
      derive: mistypedField,
      message:
        "a value[[ under `{field}`]] must be a string, but YAML reads a bare on, off, yes, no, true or false as a boolean",
      cures: {
        'quote the value as you wrote it, such as "on" or "yes"; in a Helm template, add `| quote`':
          "kubewhy fix {file} --write",
      },
    },
    {
      id: "value/wrong-type",
      says: [
        `cannot unmarshal array ${INTO} string`,
        "{field}: expected string, got &value.valueUnstructured{Value:<map[|[]interface>",
      ],
      derive: mistypedField,
      message:
        "{place} takes a string, or a map of them, and holds a list or a map: a value in brackets or braces is unquoted, or a dash is stray",
      cures: { "quote the value (in a chart, `| quote`), or remove the dash": "" },
    },
    {
      id: "yaml/number-for-string",
      says: [
        `cannot unmarshal number ${INTO} string`,
        "ReadString: expects or n, but found",
        "cannot convert <int64|float64> to string",
        "expected type string, for field {field}, got <float64|int>",
        "json: expect char but got char",
        "{field}: expected string, got &value.valueUnstructured",
        "contains non-string <value|key> in the map",
      ],
      derive: mistypedField,
      message: "a value[[ under `{field}`]] must be a string, but YAML reads bare digits as a number",
      cures: { 'quote the value, as in "8080"; in a Helm template, add `| quote`': "kubewhy fix {file} --write" },
    },
    {
      id: "yaml/quoted-value",
      says: [
        `cannot unmarshal string ${INTO} <int|bool>`,
        `${INVALID_TYPE} string, expected <integer|boolean>`,
        "<readUint32|readUint64|ReadBool>: <unexpected character|expect t or f>",
        "unrecognized type: <int32|int64|bool>",
        "{field}: expected numeric (int or float), got string",
      ],
      derive: mistypedField,
      message:
        "{place} must be a number or a boolean, but it is a string: it is quoted, or a variable was not substituted",
      cures: {
        "remove the quotes (in Helm, drop `| quote` or add `| int`), and make sure that any variable is expanded": "",
      },
    },
    {
      id: "yaml/missing-dash",
      says: [
        `cannot unmarshal <object|string> ${INTO} []`,
        `${INVALID_TYPE} <map|string>, expected array`,
        "decode slice: expect [ or n",
        "only encoded map or array can be decoded into a slice",
        "{field}: expected list, got",
        "cannot restore slice from <map|string>",
        "expected type array, for field {field}, got",
        "expected object of type []interface{}, but the actual type is",
      ],
      derive: mistypedField,
      message: "{place} must be a list, but is a single value or a map: its items have no dashes",
      cures: {
        "begin each item with a dash (`- `), and indent the item's other keys to match; `env` items are `- name:` with `value:`":
          "",
      },
    },
    {
      id: "yaml/stray-dash",
      says: [
        `cannot unmarshal array ${INTO}`,
        `${INVALID_TYPE} array, expected`,
        "<ReadMapCB|readObjectStart>: expect { or n, but found [",
        "{field}: expected map, got &{[",
        "cannot restore <map|struct> from slice",
        "expected object of type map[string]interface{}, but the actual type is []interface",
      ],
      derive: mistypedField,
      message: "{place} takes a map or a single value, but it is written as a list",
      cures: { "remove the dashes, and write plain `key: value` lines; with Helm, `--set map.key=value`": "" },
    },
    {
      id: "field/value-for-object",
      says: [
        `cannot unmarshal <string|number|bool> ${INTO}`,
        `${INVALID_TYPE} <string|integer>, expected map`,
        "<ReadMapCB|readObjectStart>: expect { or n",
        "{field}: expected map, got",
        "cannot restore <map|struct> from",
        "expected object of type map[string]interface{}, but the actual type is",
      ],
      derive: mistypedField,
      message: "{place} must be an object with keys of its own, but it is a single value",
      cures: {
        "write `key: value` with a space after the colon, not `key:value` or `key=value`; a reference is `name: …`": "",
        "see which keys it takes": "kubectl explain KIND.{field}",
      },
    },
    {
      id: "value/wrong-type",
      says: [`cannot unmarshal object ${INTO} <string|int|bool>`, `${INVALID_TYPE} map, expected <string|integer>`],
      derive: mistypedField,
      message:
        "{place} takes a plain value, but holds a map: a line is indented too far, or a text with `: ` or braces is unquoted",
      cures: { "mend the indentation, quote the text, or begin a block of text with `|`": "" },
      cases: [
        {
          when: ["<Go struct field ConfigMap.data|ValidationError(ConfigMap.data|Go struct field Secret.stringData>"],
          message: "a ConfigMap's or Secret's values are strings, and one holds nested YAML",
          cures: { "make it a block of text, as in `application.yaml: |`, with the content indented under it": "" },
        },
      ],
    },
    {
      id: "value/wrong-type",
      says: ["Invalid value: map[path:{rest…}: must be an absolute path"],
      message: "the values give an Ingress's `paths` as objects, and this chart takes plain strings",
      cures: { "write each path as a string, such as `- /`, as in the chart's own values": "helm show values CHART" },
    },
    {
      id: "value/bad-quantity",
      says: ["quantities must match the regular expression", "unable to parse quantity's suffix"],
      message:
        "a CPU, memory or storage amount has a unit that Kubernetes does not know, such as GB, mb or gi, or is empty; or another key is indented under `requests` or `limits`",
      cures: {
        "write memory and storage as 512Mi or 2Gi, and CPU as 500m or 2, without a space": "",
        "move keys such as `storageClassName` out from under `requests`": "",
      },
    },
    {
      id: "value/bad-base64",
      says: [
        "illegal base64 data at input byte",
        "decode base64: illegal base64",
        "base64Codec: invalid input",
        "cannot unmarshal <number|bool> into Go struct field Secret.data of type []uint8",
      ],
      confidence: "likely",
      message:
        "a value that must be base64 is not: plain text or a placeholder under a Secret's `data`, or a wrapped or cut certificate",
      cures: {
        "put plain values under `stringData` instead of `data`": "",
        "or encode each on one line (in Helm, `| b64enc`)": "printf %s VALUE | base64 -w0",
      },
      cases: [
        {
          when: ["bigger context … :$"],
          message: "a Secret's `data` still holds a variable's name: kubectl does not expand variables in a file",
          cures: { "substitute them first, with values in base64": "envsubst < {file} | kubectl apply -f -" },
        },
      ],
    },
    {
      id: "value/bad-base64",
      says: ["illegal base64 data at input byte 0, error found in … $(cat"],
      confidence: "certain",
      message:
        "the manifest still holds `$(cat …)`: the guide runs it through the shell in a here-document, and in a saved file nothing expands it",
      cures: { "run that command yourself, and paste its output on one line": "" },
    },
  ],
);
