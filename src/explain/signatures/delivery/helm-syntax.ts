import { signatures } from "../../signature.ts";
import { HELM_2, OWN_CHART, PARSE, parseError } from "./signs.ts";

/** Helm cannot parse a template. */
export const templateSyntaxSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/template-error",
    says: [`${PARSE} undefined variable $<labels|value>`, "helm … undefined variable $labels "],
    message: "{template|a template} holds Prometheus's own `{{ … }}`, which Helm tries to render",
    cures: { "escape it as {{`{{ $labels.instance }}`}}, or load the rules with `.Files.Get`": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("bad character U+002D"),
    message: "{template|a template} reads a key with a hyphen through a dot, which Go templates do not allow",
    cures: { 'write `index .Values "my-key"`, or rename the key in camelCase': "" },
  },
  {
    id: "helm/template-error",
    says: parseError("bad character U+005B"),
    message: "{template|a template} indexes with brackets, which Go templates do not have",
    cures: { "write `index .Values.list 0`, or `(index .Values.list 0).name`": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("function {function} not defined"),
    message:
      "{template|a template} calls `{function}`, which is no function of this Helm: it is probably older than the chart; else the word is misspelt, or meant for another tool",
    confirm: "helm version",
    cures: {
      "upgrade Helm, or the Tiller, Argo CD, Flux or Terraform provider that renders the chart": "",
      "if `{function}` is another tool's placeholder, escape its braces as {{`{{ … }}`}}; if it is a value, write `.Values.NAME`":
        "",
    },
    cases: [
      {
        when: ["function <Values|Value|Release|Chart|Capabilities|Files|Template> not defined"],
        message: "{template|a template} has `{function}` without its leading dot, so Helm takes it for a function",
        confirm: "helm lint CHART",
        cures: { "write it with the dot, as in `.Values.name` or `.Release.Name`": "" },
      },
      {
        when: [
          "function <instance|pod|job|node|namespace|name|cluster|server|path|url|secret|humanize|humanizePercentage|humanizeDuration|externalURL|inputs|outputs|workflow|steps|tasks|item|request|username|password|message> not defined",
          "function <pemCertificate|pemPrivateKey|pkcs12cert|pkcs12key|pkcs12certPass|pkcs12keyPass|filterPEM|jwkPublicKeyPem|jwkPrivateKeyPem|base64decode|token|bearerToken|apiKey> not defined",
        ],
        message:
          "{template|a template} holds `{{ … }}` that is meant for another tool, such as Grafana, Prometheus, Vault, External Secrets or Argo, and Helm tries to render it",
        confirm: "helm lint CHART",
        cures: { "escape it as {{`{{ … }}`}}, or keep the text outside templates/ and load it with `.Files.Get`": "" },
      },
      {
        when: [
          "function <lookup|dig|break|continue|tpl|nindent|toYamlPretty|mulf|divf|addf|subf|deepCopy|mergeOverwrite|fromYamlArray|fromJsonArray|fromJson> not defined",
        ],
        message: "this Helm is older than the chart, and does not have the function `{function}` yet",
        cures: { "upgrade Helm, or the Tiller, Argo CD, Flux or Terraform provider that renders the chart": "" },
      },
      {
        when: OWN_CHART,
        message:
          "Helm has no function `{function}`: in {template|a template}, it is misspelt, is a value without `.Values.`, or is another tool's placeholder",
        cures: {
          "correct its spelling and case, write `.Values.{function}`, or escape another tool's braces as {{`{{ … }}`}}":
            "",
          "if it is one of Helm's functions, upgrade Helm": "",
        },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: [`${PARSE} … <unexpected EOF|unexpected {{end}}|unexpected {{else}}|expected end; found>`],
    message: "in {template|a template}, the `if`, `range`, `with` and `define` blocks and their `end`s do not pair up",
    cures: {
      "close each with one `{{- end }}`; an action after a YAML `#` still counts, so comment with `{{/* … */}}`": "",
    },
  },
  {
    id: "helm/template-error",
    says: parseError("<unclosed action|unexpected unclosed action|unterminated raw quoted string>"),
    message:
      "{template|a template} has an action over several lines, which needs Helm 3.6 or later; with such a Helm, a `{{` there is not closed",
    confirm: "helm version",
    cures: { "upgrade Helm": "", "in your own template, look for a `{{` that is not closed": "" },
    cases: [
      {
        when: ["tpl (toYaml … unclosed action"],
        message:
          "`toYaml` has folded a long value in the middle of its `{{ … }}`, and an older Helm's `tpl` cannot read that",
        cures: { "upgrade Helm, to 3.6 at least, or run `tpl` on that value itself": "" },
      },
    ],
  },
  {
    id: "helm/template-error",
    // PHP and Ansible say these words too.
    says: [`${PARSE} … undefined variable {variable}`],
    message:
      "{template|a template} uses {variable} outside the block that declares it, or the braces belong to another tool",
    cures: {
      "declare it with `:=` before the `if` or `range`, and assign with `=` inside; escape another tool's braces as {{`{{ … }}`}}":
        "",
    },
  },
  {
    id: "helm/template-error",
    says: parseError("unexpected = in operand"),
    message:
      "{template|a template} compares with `==`, which Go templates do not have; or the braces belong to another tool",
    cures: { "write `eq A B`; escape another tool's braces as {{`…`}}": "" },
    cases: [
      {
        when: ["parse error in", ...HELM_2],
        message:
          "this Helm is older than the chart: {template|a template} assigns to a variable with `=`, which an early Helm 2 cannot read",
        confirm: "helm version",
        cures: { "upgrade Helm, and Tiller with it; in your own template, compare with `eq A B`, not `==`": "" },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: [`${PARSE} … unexpected <.> in operand`],
    message: "{template|a template} has a dot with no name after it, as in `$.` or `.Values.`",
    cures: {
      "write the root as `$` alone, and read a key that begins with a digit or is in a variable with `index`": "",
    },
  },
  {
    id: "helm/template-error",
    says: parseError("unexpected ( in operand"),
    message: "{template|a template} calls a function as `name(…)`, which Go templates do not have",
    cures: { 'put a space between the function and its arguments, as in `default "x" .Values.name`': "" },
  },
  {
    id: "helm/template-error",
    says: [`${PARSE} … <unexpected { in|unexpected / in command|illegal number syntax|bad number syntax>`],
    message:
      "an action in {template|a template} is miswritten: braces do not nest, and `{{-`, `-}}` and `{{- /*` need their space",
    cures: { "inside an action, write `.Values.name` without braces, and join text with `printf`": "" },
  },
  {
    id: "helm/template-error",
    says: [`${PARSE} <-e|-i|-r|-t|-w|-d|-.>`],
    message: "{template|a template} has `{{-` with no space after it, so the dash is read as a minus sign",
    cures: { "write `{{- end }}`, with the space": "" },
  },
  {
    id: "helm/template-error",
    summary: "A template cannot be parsed or run",
    says: [PARSE, "parse error in {template}: unexpected"],
    message:
      "{template|a template} has a mistake in the action on that line; if it is a published chart, Helm is older than the chart",
    confirm: "helm lint CHART",
    cures: {
      '`{{-` and `-}}` need a space inside, text takes double quotes, and conditions are written `and (eq A "x") B`':
        "",
      "escape another tool's braces as {{`…`}}; for a published chart, upgrade Helm": "",
    },
    cases: [
      {
        when: ["with> in input"],
        message: "this Helm is older than the chart: {template|a template} uses `else with`, which it cannot read yet",
        cures: { "upgrade Helm": "" },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: ["error calling tpl: … undefined variable $<labels|value|externalLabels|externalURL>"],
    message:
      "the chart passes this value through `tpl`, and it holds Prometheus's own `{{ $labels… }}` or `{{ $value }}`",
    cures: { "escape them in your values, as {{`{{ $labels.NAME }}`}}": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("multiple definition of template {helper}"),
    message: "the helper `{helper}` is defined twice in one file",
    cures: { "remove or rename one `define`": "" },
  },
]);
