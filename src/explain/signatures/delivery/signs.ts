// Signs of which tool, and which version of it, a paste comes from. A closing space ends a word.

export const HELM_2 = [
  "<SemVer:v2.|tiller|helm2 |helm 2 |helm v2 |helm version 2 |helm version v2 |Created tunnel using local port>",
];
/** Before 3.10, templates ran on a Go whose `and` and `or` read all of their arguments. */
export const HELM_BEFORE_3_10 = [
  ...HELM_2,
  "<BuildInfo{Version:v|helm |helm v|helm: v|helm version |helm version v|helm version: |helm version: v>3.<0|1|2|3|4|5|6|7|8|9> ",
];
/** Someone who shows a template, or speaks of writing one, can change it. */
export const OWN_CHART = [
  "<{{|{{-> <.Values|$.Values|.Release|.Files|.Chart|template |tpl |include|range|if |with |toYaml|define>",
  "<helm create|my chart|my helm chart|my own chart|our chart|our helm chart|my template|mychart>",
];
/** Where Helm names the template that it was rendering. */
export const WHERE = ["{template}: executing", "{template} executing"];
export const REUSING_VALUES = ["<--reuse-values|reuse_values>"];

/** The command takes its chart from a repository or a registry, not from a folder. */
export const namesPublishedChart = (command: string): boolean =>
  /\bhelm\b.*\s(?:oci:\/\/\S+|(?!charts?\/|helm\/)\w[\w-]*\/[\w-]+)(?:\s|$)/.test(command);

export const IN_ARGO_CD = ["<argocd|argo cd|argo-cd|ComparisonError|InvalidSpecError|Manifest generation error>"];
export const IN_FLUX = ["<flux|HelmRelease|HelmRepository|helm-controller|source-controller|kustomize-controller>"];

/** Kustomize is at work, alone or inside another tool. */
export const BUILDING = [
  "<kustomiz|accumulat|couldn't make target|apply -k|create -k|generate manifest|InvalidSpecError>",
];

/** Where Helm names a template that it cannot parse. Helm 2 names it twice. */
export const PARSE = "parse error <at ({template})|in ({template})|in {template}: template>:";
/** The whole message, or its end alone, as a question about Helm quotes it. */
export const parseError = (ending: string): string[] => [`${PARSE} … ${ending}`, `helm … ${ending}`];

export const OCI = ["<oci://|helm|chart>"];
