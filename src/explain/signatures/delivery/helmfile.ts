import { signatures } from "../../signature.ts";

const READING = "failed to read {file}: reading document at index";

/** helmfile's own files and templates. */
export const helmfileSignatures = signatures({ from: "helmfile", causes: ["refused"] }, [
  {
    id: "helmfile/needs-gotmpl",
    says: [`${READING} … <could not find flow map content|found an invalid key for this map|invalid map key>`],
    message: "{file} holds `{{ … }}`, and helmfile 1 renders templates only in files that end in .gotmpl",
    cures: { "rename it to end in .yaml.gotmpl, as well as the `bases` and `helmfiles` that hold templates": "" },
  },
  {
    id: "helmfile/bad-state",
    summary: "helmfile cannot use its state file or its lock file",
    says: ["no resolved dependency found for {chart}"],
    message: "helmfile.lock is older than the helmfile, and has no entry for the chart {chart} at that version",
    cures: { "write the lock file again; if that fails too, upgrade helmfile": "helmfile deps" },
  },
  {
    id: "helmfile/bad-state",
    says: [
      "field {field} not found in type <state|event>.<HelmState|ReleaseSetSpec|ReleaseSpec|HelmSpec|RepositorySpec|EnvironmentSpec|TemplateSpec|SetValue|Hook|helmStateAlias>",
      `${READING} … unknown field {field}`,
    ],
    message:
      "this helmfile does not know `{field}` at that place: it is older than the file, the key is wrongly indented, or the file is no helmfile at all",
    confirm: "helmfile --version",
    cures: {
      "upgrade helmfile, or move the key to its level; a chart's values go under a release's `values`, and not into helmfile.d":
        "",
    },
    cases: [
      {
        when: ["field <tillerless|tillerNamespace|tls> "],
        message: "`{field}` is a setting for Helm 2, which this helmfile has dropped",
        cures: { "remove it": "" },
      },
    ],
  },
  {
    id: "helmfile/missing-value",
    says: ["can't evaluate field Release in type <*|>state.EnvironmentTemplateData"],
    confidence: "certain",
    message:
      "`{{ .Release… }}` is not escaped, so helmfile renders it with the whole file, before there is any release",
    cures: { "write it as {{`{{ .Release.Name }}`}}, which is left for each release to render": "" },
  },
  {
    id: "helmfile/missing-value",
    says: ["environment {environment} is not defined"],
    when: ["helmfile"],
    message: "the helmfile, or one that it includes, does not list {environment} under `environments`",
    cures: { "add it there in each of them, even with no values, or correct -e": "" },
  },
  {
    id: "helmfile/missing-value",
    says: [
      "environment values field {field} <not found|is not a map>",
      "Condition value must be in the form foo.enabled",
    ],
    message:
      "a release's `condition` must name a key of the environment's values that ends in `.enabled`, and this one does not",
    cures: { "define that key for every environment, or use `installed` with a template": "" },
  },
  {
    id: "helmfile/bad-state",
    says: ["template: stringTemplate:{line}: <function {function} not defined|undefined variable>"],
    message:
      "helmfile renders `{{ … }}` that is meant for the chart or the application, even in a comment; or it is too old for that function",
    cures: { "escape it as {{`{{ … }}`}}, or keep it in a values file that does not end in .gotmpl": "" },
  },
  {
    id: "helmfile/bad-state",
    says: ["depend(s) on an undefined release", "<depends|depend> on {release} which does not match the selectors"],
    message:
      "a release's `needs` names one that helmfile does not see: the name lacks its namespace, or the selector leaves it out",
    cures: {
      "write it as [KUBECONTEXT/]NAMESPACE/NAME, in the same helmfile; with a selector, add --include-needs or --skip-needs":
        "",
    },
  },
  {
    id: "helmfile/bad-state",
    says: ["Cannot use option --<namespace|kube-context|chart> and set attribute"],
    confidence: "certain",
    message: "the helmfile sets at its top what the command's flag sets too",
    cures: { "drop one of the two": "" },
  },
  {
    id: "helm/plugin-broken",
    says: ["is not supported by helm-diff plugin version {version}, please use at least"],
    confidence: "certain",
    message: "the helm-diff plugin is too old for this setting",
    cures: { "update it": "helm plugin update diff" },
  },
  {
    id: "helmfile/needs-gotmpl",
    summary: "The helmfile is written for version 0",
    says: [
      "Started seeing this since Helmfile v1",
      "environments and releases cannot be defined within the same YAML part",
    ],
    confidence: "certain",
    causes: ["refused"],
    message:
      "helmfile 1 renders templates only in .gotmpl files, and wants environments and releases in separate documents",
    cures: { "rename it to helmfile.yaml.gotmpl, and put `---` after `environments`": "" },
  },
  {
    id: "helmfile/missing-value",
    summary: "A helmfile template reads a value that is not set",
    says: ["map has no entry for key {key}", "required env var {key} is not set"],
    when: ["<helmfile|stringTemplate>"],
    message:
      "`{key}` is not set when helmfile renders this; `.Values` there holds the environment's values, not the chart's",
    cures: {
      "define it for the environment given with -e (or export it), put `---` between `environments` and `releases`, or read it with `get` and a default":
        "",
    },
  },
  {
    id: "helmfile/hook-fails",
    summary: "A hook of the helmfile fails",
    says: ["hook[{hook}]: command {command} failed"],
    is: "client-fails",
    message:
      "the helmfile's hook runs `{command}`, which fails; `prepare` and `cleanup` hooks run for `template` and `diff` too",
    cures: {
      "set `showlogs: true` on the hook to see its error; use `presync` or `postsync` for what changes the cluster": "",
    },
  },
  {
    id: "helm/diff-found-changes",
    summary: "helm diff reports changes by its exit code",
    says: ["identified at least one change, exiting with non-zero exit code"],
    severity: "note",
    confidence: "certain",
    causes: [],
    message: "helm diff found changes and says so with exit code 2, as it was asked to; that is no fault",
    cures: { "let the caller accept exit code 2, or drop --detailed-exitcode": "" },
  },
  {
    id: "helmfile/duplicate-release",
    summary: "A helmfile defines a release twice",
    says: ["duplicate release {release} found", "duplicate releases with ID {release}"],
    message: "the release {release} is defined twice for one namespace and context",
    cures: { "rename one, or look for a file that `bases` or `helmfiles` includes twice": "" },
  },
  {
    id: "helmfile/nothing-selected",
    summary: "helmfile finds no release to work on",
    says: [
      "specified state file {path} is not found",
      "no releases found that matches specified selector",
      "no state file found. It must be named helmfile",
    ],
    message: "helmfile finds no file, or no release for that selector and environment",
    cures: {
      "name the file with -f, define the environment given with -e in it, and check the labels": "helmfile list",
    },
  },
]);
