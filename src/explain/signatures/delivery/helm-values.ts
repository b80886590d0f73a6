import { type Sighting, signatures } from "../../signature.ts";
import { REUSING_VALUES } from "./signs.ts";

const DEFAULTS = "helm show values CHART";
const READING = "<failed to parse|cannot load|[ERROR]> {values}.<yaml|yml>: …";
const isValuesFile = ({ found: { values = "" } }: Sighting) => (/templates\/|\/blob\//.test(values) ? undefined : {});

/** The values that a chart is given. */
export const valueSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/unrendered-values",
    summary: "A values file holds template syntax",
    says: [`${READING} error converting YAML to JSON: yaml: invalid map key`],
    message: "Helm does not render `{{ … }}` in a values file",
    cures: { "quote the value, and pass it through `tpl` in the template that uses it": "" },
  },
  {
    id: "yaml/syntax",
    says: [
      `${READING} error converting YAML to JSON: yaml: line {line}: <did not find expected|could not find expected|mapping values are not allowed in this context|found character that cannot start any token|block sequence entries are not allowed>`,
    ],
    derive: isValuesFile,
    message:
      "{values}.yaml is not valid YAML near line {line}: a key is indented differently from its siblings or with a tab, or a special value is not quoted",
    cures: {
      "align that line and those around it with spaces; quote values that hold `: ` or begin with `{{`, `*` or `@` (a values file is not a template)":
        "",
    },
  },
  {
    id: "yaml/syntax",
    says: [
      "helm template … Error: failed to parse /tmp/{name}: error converting YAML to JSON: yaml: line {line}: <did not find expected|could not find expected|mapping values are not allowed in this context|found character that cannot start any token>",
    ],
    unless: ["failed to parse /tmp/{name}.<yaml|yml>"],
    message: "the text under `helm.values` in the Application is not valid YAML near its line {line}",
    cures: { "correct its indentation, or move it to `valuesObject`, where it is checked with the rest": "" },
  },
  {
    id: "input/web-page",
    says: ["failed to parse https://{host}/{repository…}/blob/{path}: … error converting YAML to JSON"],
    confidence: "certain",
    message: "the address given with -f is {host}'s HTML page about the values file, not the file",
    cures: { "use its raw address (the Raw button), or download it first": "" },
  },
  {
    id: "helm/values-not-a-map",
    summary: "A values file is not a map of keys",
    says: [`${READING} cannot unmarshal <string|array> into Go value of type <map|chartutil.Values|common.Values>`],
    confidence: "certain",
    message:
      "{values}.yaml is bare text or a list: a space is missing after a colon, it has `key=value` lines, or it is a downloaded error page",
    cures: { "write it as `key: value` lines, with no dash at the top level": "" },
    cases: [
      {
        when: ["failed to parse <http|https>://"],
        message: "the address given with -f answers with an error or a web page, not with the values file",
        cures: { "use the file's raw address, or download it first": "" },
      },
    ],
  },
  {
    id: "helm/values-not-a-map",
    says: [
      "error unmarshaling JSON: while decoding JSON: json: cannot unmarshal string into Go value of type map[string]interface",
    ],
    when: ["helm_release"],
    unless: ["<failed to parse|cannot load>"],
    message: "Terraform's `values` takes YAML text, and was given a file's name or other bare text",
    cures: { 'write `values = [file("values.yaml")]`': "" },
  },
  {
    id: "helm/values-refused",
    says: [
      "values don't meet the specifications of the schema … <Additional property global is not allowed|additional properties global not allowed>",
    ],
    confidence: "certain",
    message: "Helm passes `global` to every subchart, and this one's schema does not allow it",
    cures: { "use a version of that chart whose values.schema.json lists `global`, or add it there": "" },
  },
  {
    id: "helm/values-refused",
    says: [
      "values don't meet the specifications of the schema … <Additional property {key} is not allowed|additional properties {key…} not allowed>",
    ],
    derive: ({ found: { key = "" } }) => ({ key: key.replaceAll("'", "") }),
    confidence: "certain",
    message:
      "the chart's schema has no value `{key}` at that place: it is misspelt or wrongly nested, or this chart version has renamed or removed it",
    cures: {
      "remove or move it as the chart's upgrade notes say, and pass your values with -f rather than --reuse-values; a subchart's values go under its name":
        DEFAULTS,
    },
    cases: [
      {
        when: ["additional properties _internal_defaults_do_not_set"],
        message:
          "this version of the chart fails its own schema, which Helm checks more strictly since 3.18.5; your values are not at fault",
        cures: { "use the chart's latest patch release": "helm search repo CHART --versions" },
      },

      {
        when: REUSING_VALUES,
        message: "--reuse-values carries `{key}` over from the old release, and this chart version no longer has it",
        cures: {
          "save your values, take that one out, and pass them with -f":
            "helm get values {release} {-n} -o yaml > deployed-values.yaml",
        },
      },
    ],
  },
  {
    id: "helm/values-refused",
    says: ["values don't meet the specifications of the schema … <Get|failing loading> <https|http>://"],
    message: "the chart's values.schema.json refers to a schema on the web, which cannot be fetched from here",
    cures: { "let Helm reach it (HTTPS_PROXY), or use a chart version that carries its schemas": "" },
    cases: [
      {
        when: ["<no URLLoader registered|invalid file url>"],
        message: "Helm 3.18.5 cannot load the schemas on the web that the chart's values.schema.json refers to",
        cures: { "upgrade Helm": "" },
      },
    ],
  },
  {
    id: "helm/values-refused",
    says: ["is not valid against metaschema"],
    when: ["values.schema.json"],
    message:
      "the chart's own values.schema.json is faulty, which Helm lets pass before 3.18.5 and refuses since; your values are not the cause",
    confirm: "helm version",
    cures: {
      "use a version of the chart that mends its schema, or correct the place that the message names in a copy of it":
        "",
    },
  },
  {
    id: "helm/values-refused",
    says: ["Original containers have been substituted for unrecognized ones"],
    confidence: "certain",
    message: "this Bitnami chart refuses images from another registry or repository than its own",
    cures: {
      "if the images are your own mirror or bitnamilegacy, declare that with `global.security.allowInsecureImages: true`":
        "",
    },
  },
  {
    id: "helm/values-refused",
    says: [
      "values don't meet the specifications of the schema … - {key}: Invalid type. Expected: {wanted}, given: {actual}",
      "values don't meet the specifications of the schema … - at {key}: got {actual}, want {wanted}",
    ],
    confidence: "certain",
    message: "the chart's schema wants the type {wanted} for `{key}`, and the values have {actual} there",
    cures: {
      "give it that type (quote digits, or use --set-string); if you did not set it, or your value is the documented one, the schema is faulty: try another version of the chart":
        DEFAULTS,
    },
  },
  {
    id: "helm/values-refused",
    summary: "The chart refuses its values",
    says: [
      "execution error at ({template}): {reason…}",
      "error calling <required|fail>: {reason…}",
      "values don't meet the specifications of the schema",
    ],
    yieldsTo: ["helm/passwords-needed"],
    message: "a value that the chart requires is not set, or is not valid[[: {reason}]]",
    cures: {
      "set or correct the value that it names, with --set (--set-string for digits) or in your values file; compare with the chart's":
        DEFAULTS,
    },
    cases: [
      {
        when: ["execution error at … <monitoring.coreos.com|CRD|CustomResourceDefinition> "],
        message:
          "the chart needs CRDs that it does not see: they are not installed, or it is rendered without a cluster, by `helm template` or Kustomize",
        cures: {
          "install them first, or turn that feature off; without a cluster, declare them with --api-versions GROUP/VERSION":
            "",
        },
      },
      {
        when: [
          "<execution error at|error calling fail:> … <deprecated|no longer accepted|has been removed|was removed|no longer supported|has been renamed|was renamed|has been moved>",
        ],
        message:
          "your values are for an older version of the chart, and use a setting that this one has removed or renamed[[: {reason}]]",
        cures: {
          "change them as the chart's upgrade notes say, and pass them with -f rather than --reuse-values": DEFAULTS,
        },
      },
      {
        when: ["schema(s) … missing property {key}", "schema(s) … : {key} is required"],
        message: "the chart requires a value `{key}`, which your values do not set",
      },
      {
        when: [
          "schema(s) … - <at |>{key}: <String length must be|must be one of|Does not match pattern|Must be greater|Must be less|value must be|minLength>",
        ],
        message:
          "the chart's schema does not allow the value of `{key}`: it is empty, too short, or none of the allowed ones",
      },
      {
        when: ["execution error at … Secret … <not found|does not exist>"],
        message:
          "the chart looks a Secret up in the cluster, and finds none: `helm template`, --dry-run and Argo CD see no cluster; else it is not yet in the release's namespace",
        cures: {
          "render with --dry-run=server, or turn the check off in the values; create the Secret first if it is missing":
            "",
        },
      },
    ],
  },
  {
    id: "helm/values-file-missing",
    says: ["failed parsing --set-file data: open {path}: <no such file|The system cannot find>"],
    message: "there is no file {path}; Helm takes a backslash there for an escape",
    cures: { "give the path from the working directory, with forward slashes": "" },
  },
  {
    id: "helm/bad-set",
    summary: "A --set value holds a comma or a dot that Helm splits at",
    says: [
      "failed parsing --set<|-string|-file|-literal> data",
      "failed parsing key {key} with value",
      "<parse|parsing> … key {key} has no value",
    ],
    confidence: "certain",
    message:
      "a --set argument is not KEY=VALUE as Helm reads it: the value has a comma or a space that is not escaped, or the `=` is missing",
    cures: {
      'escape each with a backslash inside quotes (two in Terraform), write a list as "key={a,b}", or use a values file or --set-json':
        "",
    },
    cases: [
      {
        when: ["<error parsing index|interface conversion|unable to parse key>"],
        message: "a --set key does not fit the value's shape: a list takes `key[0]=…`, and a map `key.name=…`",
        cures: { "write the key as the chart's values have it, in quotes, or use a values file": DEFAULTS },
      },
    ],
  },
  {
    id: "helm/bad-set",
    says: [
      "<FAILED|Error>: … <cannot be handled as a|unable to decode|error unmarshaling JSON> … json: cannot unmarshal <bool|number> into Go struct field {field} of type string",
    ],
    when: ["helm … --set "],
    message: "`{field}` must be text, but --set makes a boolean or a number of true, false and digits, even in quotes",
    cures: { "pass that value with --set-string; in your own template, add `| quote`": "" },
  },
  {
    id: "helm/bad-set",
    says: ["unknown shorthand flag: e in -encodedCommand"],
    confidence: "certain",
    message:
      "PowerShell takes the braces in an argument, such as a list after --set, for a script block, and passes that on as -encodedCommand",
    cures: { "put the whole argument in quotes": "" },
  },
  {
    id: "helm/bad-set",
    says: ["no matches found: {argument}[0]"],
    confidence: "certain",
    message: "zsh takes the brackets in a --set argument for a file pattern, so the command never runs",
    cures: { "put the whole argument in single quotes": "" },
  },
  {
    id: "helm/value-of-other-shape",
    says: ["type mismatch on {key}: %!t("],
    message: "the values for the subchart {key} must be a map, but are empty or a single value",
    cures: {
      "indent its keys under `{key}:`, or remove that line; to turn it off, write `enabled: false` under it": "",
    },
  },
  {
    id: "helm/value-of-other-shape",
    summary: "A value is a map in the chart and not in your values, or the reverse",
    says: [
      "Merging destination map for chart … <Overwriting table item|Cannot overwrite table item>",

      "cannot overwrite table with non table",
      "is a table. Ignoring non-table value",
      "skipped value for … Not a table",
    ],
    severity: "warning",
    causes: [],
    message:
      "a value is a map in the chart's defaults and a list or text in your values, or the reverse, so it may be ignored",
    cures: {
      "write it as the chart does; if its documentation has your shape, the default (`{}` for `[]`) is the chart's own slip, and your value usually applies":
        DEFAULTS,
    },
  },
  {
    id: "helm/values-file-missing",
    says: ["failed exit status 1: Error: open {path…}: no such file or directory"],
    message:
      "a file in the Application's `valueFiles` is not there; they are read from the chart's own folder and repository",
    cures: {
      "give the path relative to the chart, and commit the file; for values in another repository, add it to `sources` with `ref: values` and write `$values/PATH`":
        "",
    },
  },
  {
    id: "helm/values-file-missing",
    summary: "A values file is not there",
    says: [
      "<Error:|FAILED:> open {path}.<yaml|yml>: <no such file or directory|The system cannot find|permission denied>",
      "values file matching {path} does not exist",
    ],
    when: ["<helm|INSTALLATION FAILED|UPGRADE FAILED|values>"],
    unless: ["-index.yaml: permission denied", "/repositories.yaml:"],
    message:
      "the values file given with -f is not at that path; Helm looks from the working directory, not from the chart",
    cures: { "correct the path; a Helm from a snap cannot read /tmp or hidden folders": "" },
    cases: [
      {
        when: ["values file matching {pattern} does not exist"],
        message: "helmfile finds no {pattern}; it looks from the folder of the helmfile that names it",
        cures: { "correct the path, or for an optional file set `missingFileHandler: Warn`": "" },
      },

      {
        when: ["<snap |permission denied>"],
        message:
          "Helm may not read the values file; one that is confined as a snap sees only your home, without hidden folders",
        cures: { "make the file readable and move it there, or install Helm from its release archive": "" },
      },
    ],
  },
]);
