import { type Case, type Sighting, signatures, type Values } from "../../signature.ts";
import { HELM_BEFORE_3_10, namesPublishedChart, OWN_CHART, REUSING_VALUES, WHERE } from "./signs.ts";

const ROOT = "<Values|Release|Chart|Capabilities|Files|Template>";

const REUSED = {
  when: REUSING_VALUES,
  message:
    "--reuse-values leaves out the new chart version's defaults, so a value that {template|a template} reads is missing",
  cures: {
    "upgrade with --reset-then-reuse-values (Helm 3.14 or later), or save your values and pass them with -f":
      "helm get values {release} {-n} -o yaml > deployed-values.yaml",
  },
} satisfies Case;

const OUTDATED = {
  when: HELM_BEFORE_3_10,
  message:
    "this Helm is probably too old for the chart: before 3.10 it cannot skip an optional value that is not set, as {template|a template} expects",
  cures: {
    "upgrade Helm": "",
    "if that does not help, set the value that this line reads[[, `{path}`]]": "helm show values CHART",
  },
} satisfies Case;

/** The part of a path that is nil: what stands before the key that could not be read. */
function absentPart({ found: { path = "", key = "" } }: Sighting): Values {
  const steps = path.split(".");
  const [start, end] = [steps.indexOf("Values") + 1, steps.lastIndexOf(key)];
  return { absent: steps.slice(start, Math.max(end, start)).filter(Boolean).join(".") };
}

/** The command installs a repository's chart with no values file, and sets nothing near the value that is missing. */
function runsOnDefaults(sighting: Sighting): boolean {
  const command = sighting.paste.commandAbove(sighting.line);
  const { absent } = absentPart(sighting);
  return (
    namesPublishedChart(command) &&
    !/\s(?:-f|--values|--reuse-values)\b/.test(command) &&
    !command.includes(`${absent}=`)
  );
}

/** A template reads a value or a built-in object that is not there. */
export const missingValueSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/other-version",
    says: [
      "can't evaluate field Version in type *version.Info",
      "can't evaluate field <HelmVersion|IsRoot> in type",
      "at <.<Capabilities.HelmVersion|Subcharts> … nil pointer evaluating",
      "<execution error at|error calling fail:> … <requires|needs|requires at least|upgrade to> Helm <v|version |version v|><3.|4.>",
      "<execution error at|error calling fail:> … Helm <v|version |version v|><3|4>.{minor} or <later|higher|newer|above>",
    ],
    confidence: "certain",
    message: "this Helm is older than the chart needs",
    confirm: "helm version",
    cures: { "upgrade Helm, or the Argo CD, Flux or Terraform provider that renders the chart": "" },
  },
  {
    id: "helm/other-version",
    says: ["cannot retrieve Template.<Basepath|Name> from values inside tpl function"],
    message: "this Helm is older than the chart: before 3.14, `tpl` takes only the chart's root as its context",
    confirm: "helm version",
    cures: { "upgrade Helm; in your own template, pass `$` to `tpl` rather than `.`": "" },
    cases: [
      {
        when: OWN_CHART,
        message:
          "`tpl` is given something else than the chart's root, as inside `range` or `with`, and Helm before 3.14 needs the root",
        cures: { "pass `$` to `tpl` rather than `.`, or upgrade Helm": "" },
      },
    ],
  },
  {
    id: "helm/other-version",
    says: ["<.Release.Time|.Capabilities.TillerVersion> … <nil pointer evaluating interface|can't evaluate field>"],
    confidence: "certain",
    message: "the chart is written for Helm 2: Helm 3 has neither `.Release.Time` nor `.Capabilities.TillerVersion`",
    cures: { "use a newer version of the chart; in your own, write `now` or `.Capabilities.HelmVersion`": "" },
  },
  {
    id: "helm/wrong-scope",
    summary: "A template uses `.` where it is no longer the root",
    says: ["at <.{object}.{field}>: nil pointer evaluating", "at <.{object}>: nil pointer evaluating"],
    also: ["nil pointer evaluating interface {}.{key}"],
    derive: ({ found: { object = "", field = "", key } }) =>
      /^(?:Chart|Release|Capabilities|Files|Template)$/.test(object) ||
      (object === "Values" && (!field || field.split(".")[0] === key))
        ? {}
        : undefined,
    confidence: "certain",
    message:
      "`.{object}` always exists at the root, so the dot is something else here: inside `range` or `with`, or in an `include` that was not given the root",
    cures: { "write `$.{object}`, and pass `$` to `include`": "" },
    cases: [
      {
        when: ["/charts/common/templates/ … nil pointer evaluating"],
        message:
          "the subcharts bring different versions of the `common` library, and one's templates run with the other's helpers, which expect other arguments",
        cures: {
          "move all dependencies to versions of about the same date, and download them again":
            "helm dependency update CHART",
        },
      },
    ],
  },
  {
    id: "helm/wrong-scope",
    says: ["error calling tpl: … at <$.Values.{field}>: nil pointer evaluating"],
    also: ["nil pointer evaluating interface {}.{key}"],
    derive: ({ found: { field = "", key } }) => (field.split(".")[0] === key ? {} : undefined),
    confidence: "certain",
    message:
      "`tpl` is given something else than the chart's root, as inside `range` or `with`, and `$` in its text is that",
    cures: { "pass `$` to `tpl` rather than `.`": "" },
  },
  {
    id: "helm/wrong-scope",
    says: [`can't evaluate field ${ROOT} in type`, "wrong type for value; expected <chartutil|common>.Values"],
    also: ["can't evaluate field {field} in type"],
    confidence: "certain",
    message:
      "the template needs the chart's root, but inside `range` or `with`, or in a helper that was passed something else, the dot is that item",
    cures: { "write `$.{field|Values}`, and pass `$` rather than `.` to `include` and `tpl`": "" },
  },
  {
    id: "helm/missing-value",
    says: ["at <.{object}.{field}>: <nil pointer evaluating|can't evaluate field>"],
    derive: ({ found: { object = "", field = "" } }) =>
      /^(?:values?|Value|release|chart)$/.test(object) || (/^(?:Chart|Release)$/.test(object) && /^[a-z]/.test(field))
        ? {}
        : undefined,
    confidence: "certain",
    message: "the template misspells a built-in object; they and their fields begin with capitals",
    cures: { "write `.Values`, `.Release.Name`, `.Chart.Name` or `.Chart.AppVersion`, in exactly that case": "" },
  },
  {
    id: "helm/missing-value",
    says: ["at <{path}>: nil pointer evaluating"],
    also: ["nil pointer evaluating interface {}.{key}"],
    derive: (sighting) => (runsOnDefaults(sighting) ? absentPart(sighting) : undefined),
    message:
      "the published chart has no default for `{path}`: you must set it, or this Helm is older than 3.10 and cannot skip an optional value",
    confirm: "helm version",
    cures: {
      "upgrade Helm if it is that old": "",
      "otherwise set `{absent|that value}` yourself, or use another version of the chart": "helm show values CHART",
    },
  },
  {
    id: "helm/missing-value",
    summary: "A template reads below a value that is not set",
    says: ["at <{path}>: nil pointer evaluating"],
    also: [...WHERE, "nil pointer evaluating interface {}.{key}"],
    derive: absentPart,
    confidence: "certain",
    message:
      "the values have nothing at `{absent|the key above the last}`, and {template|a template} reads `{path}`: your values leave it out or empty, indent it wrongly, or are for another version of the chart",
    cures: {
      "set it where this chart version has it, and pass your file with -f rather than replacing the chart's values.yaml":
        "helm show values CHART",
      "if the chart's own defaults fail, upgrade Helm: before 3.10 it reads both sides of `and`": "",
      "after --reuse-values, which omits a newer chart's defaults, use --reset-then-reuse-values": "",
    },
    cases: [
      REUSED,
      {
        when: [
          "serviceaccount.yaml … .Values.serviceAccount.create>",
          "hpa.yaml … .Values.autoscaling.enabled>",
          "httproute.yaml … .Values.httpRoute.enabled>",
          "<ingress.yaml:1:|NOTES.txt:2:> … .Values.ingress.enabled>",
          "test-connection.yaml … .Values.service.port>",
        ],
        message:
          "values.yaml has no `{absent|section for it}`, and {template|a template}, as `helm create` writes it, still reads `{path}`",
        cures: { "put that section back in values.yaml, or delete the template if you do not need it": "" },
      },
      {
        when: OWN_CHART,
        message:
          "{template|a template} reads `{path}`, and values.yaml has nothing at `{absent|the key above the last}`",
        cures: {
          "define it in values.yaml (check its spelling, case and indentation), or guard it with `with`, `if` or `default`":
            "",
          "inside `range` or `with`, write `$.Values`; a subchart sees only its own values and `global`": "",
        },
      },
      OUTDATED,
    ],
  },
  {
    id: "helm/missing-value",
    says: [
      "nil pointer evaluating",
      "error calling <index|len>: <index of untyped nil|index of nil pointer|len of untyped nil|len of nil pointer>",
      "error calling index: … <index out of range|slice index out of range>",
      ">: invalid value; expected {wanted}",
      "wrong type for value; expected{wanted…}; got interface {}",
      "error calling {function}: runtime error: invalid memory address or nil pointer dereference",
    ],
    unless: ["executing output at"],
    also: WHERE,
    message:
      "{template|a template} needs a value that is not set: your values leave it out or empty, or put it at the wrong level",
    cures: {
      "set the value that this line reads (check its spelling and nesting, and that your values file is passed with -f), or give it a `default`":
        "",
      "in a published chart, use the values file of that same chart version, and upgrade Helm: an older one cannot pass a missing map on":
        "",
    },
    cases: [
      REUSED,
      {
        when: ["<expected map[string]interface {}; got interface {}|len of nil pointer>"],
        message:
          "this Helm is probably too old for the chart: before 3.10 it cannot skip an optional value that is not set; otherwise your values lack one that {template|a template} reads",
        confirm: "helm version",
        cures: {
          "upgrade Helm": "",
          "or set the value that this line reads; in your own template, add `| default dict`": "helm show values CHART",
        },
      },
      {
        when: ["<(lookup |lookup v1 >", "<$secret|$existing> … .data"],
        message:
          "{template|a template} reads an object with `lookup`, and finds none: it does not exist yet, or the chart is rendered without a cluster, as by `helm template`, --dry-run and Argo CD",
        cures: { "create the object first, or give the value itself; to try it, use --dry-run=server": "" },
      },
      OUTDATED,
    ],
  },
]);
