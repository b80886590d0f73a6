import { type Sighting, signatures, type Values } from "../../signature.ts";

/** The word that Helm took for the chart follows one that looks like a chart, and is no flag's value. */
function swappedChart({ paste, line, found }: Sighting): Values | undefined {
  const words = paste.commandAbove(line).split(/\s+/);
  const at = words.lastIndexOf(found.chart ?? "");
  const isSwapped = !found.chart?.includes("/") && words[at - 1]?.includes("/") && !words[at - 2]?.startsWith("-");
  return isSwapped ? { release: found.chart, chart: words[at - 1] } : undefined;
}

/** Helm is called with the wrong arguments, or cannot write its files. */
export const helmCommandSignatures = signatures({ from: "Helm", causes: ["client-fails"] }, [
  {
    id: "helm/wrong-arguments",
    says: ["for --timeout flag: time: missing unit in duration"],
    when: ["helm"],
    confidence: "certain",
    message: "--timeout needs a unit; only Helm 2 took bare seconds",
    cures: { "write it as 300s or 5m": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["failed to untar: a file or directory with the name {folder} already exists"],
    confidence: "certain",
    message: "Helm does not unpack over {folder}, which is left from an earlier pull",
    cures: { "remove it, or choose another --untardir": "" },
  },
  {
    id: "helm/needs-name",
    summary: "Helm 3 takes the release's name as an argument",
    says: ["must <either |>provide a name or specify", "must either provide a name", "Error: unknown flag: --name"],
    unless: ["See kubectl … --help", "etcdctl snapshot"],
    derive: ({ text }) => (/flag: --name\w/.test(text) ? undefined : {}),
    confidence: "certain",
    message: "since Helm 3, the release's name is the first argument: there is no --name, and none is made up",
    cures: { "put the name first, or add --generate-name": "helm install NAME CHART" },
  },
  {
    id: "helm/needs-name",
    says: ["unknown command <init|reset|serve|home> for helm", "helm init … Error: unknown flag"],
    confidence: "certain",
    message: "the command is written for Helm 2; Helm 3 has no Tiller, and nothing to initialise",
    cures: {
      "skip `helm init` and the Tiller account, and add the repositories that you need": "helm repo add NAME URL",
    },
  },
  {
    id: "helm/other-version",
    summary: "The command, chart or registry needs another version of Helm",
    says: [
      "unknown flag: --<purge|tiller-namespace|client-only|tls|home|save|no-update>",
      "unknown command chart for helm",
    ],
    when: ["<helm|--purge|tiller>"],
    message:
      "this Helm no longer has that: `helm uninstall` always purges, Tiller is gone, and `helm push` and `helm pull` replace `helm chart`",
    cures: { "drop the flag, and upgrade the script, plugin or CI task that passes it": "" },
  },
  {
    id: "helm/other-version",
    says: [
      "unknown flag: --<create-namespace|generate-name|force-update|wait-for-jobs|set-json|take-ownership|plain-http|reset-then-reuse-values|skip-schema-validation|rollback-on-failure|include-crds|pass-credentials>",
    ],
    message: "this Helm is older than the flag, and may be Helm 2",
    confirm: "helm version",
    cures: { "install a current Helm, and pin its version in CI": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["unknown command {word} for helm <get|search|show|inspect>"],
    message: "since Helm 3, that command needs a subcommand before `{word}`",
    cures: { "write `helm get values`, `helm get manifest`, `helm search repo` or `helm show values`": "" },
  },
  {
    id: "helm/other-version",
    says: ["unknown command <uninstall|show|pull|env|registry> for helm"],
    confidence: "certain",
    message: "this is Helm 2, and the command is written for Helm 3",
    confirm: "helm version",
    cures: { "install a current Helm, and see that it comes first on the PATH": "" },
  },
  {
    id: "helm/other-version",
    says: ["for --post-renderer flag: plugin:"],
    confidence: "certain",
    message: "Helm 4 takes the name of a plugin as --post-renderer, not a program",
    cures: { "wrap the program in a plugin of type postrenderer/v1, or stay on Helm 3": "" },
  },
  {
    id: "helm/other-version",
    says: ["Error: unknown <flag|shorthand flag>: {flag}"],
    when: ["helm"],
    derive: ({ paste, line }) => (/^$|\bhelm\b/.test(paste.commandAbove(line)) ? {} : undefined),
    message:
      "this Helm has no flag {flag} on that command: the instructions are for another major version (Helm 4 dropped `list --all` and `version -c`), or it is misspelt",
    confirm: "helm version",
    cures: { "look it up in the command's --help, or install the Helm that the script or tool expects": "" },
    cases: [
      {
        when: ["Comparing release="],
        message: "helmfile runs `helm diff`, and that plugin is not installed, or is too old for the flag {flag}",
        confirm: "helm plugin list",
        cures: { "install or update helm-diff": "helmfile init" },
      },
      {
        when: ["unknown shorthand flag: <n|A|g> in", "unknown flag: --<filter|all-namespaces>"],
        message: "this is Helm 2, and the command is written for Helm 3",
        cures: { "install a current Helm, and see that it comes first on the PATH": "" },
      },
    ],
  },
  {
    id: "name/invalid",
    says: [
      "invalid release name, must match regex",
      "release name is invalid",
      "Unable to lock release {owner}/{release}: release not found",
      "release name {release} exceeds max length of 53",
    ],
    confidence: "certain",
    message:
      "a release's name is at most 53 lower-case letters, digits, hyphens and dots; often the chart or an empty variable stands in its place",
    cures: {
      "shorten it, drop capitals, underscores and slashes, and put it before the chart":
        "helm upgrade --install RELEASE CHART",
    },
    cases: [
      {
        when: [
          "<release name is invalid:|release name> <./|../|oci://|https://>",
          "release name is invalid: {owner}/",
          "Unable to lock release {owner}/",
        ],
        message:
          "the chart stands where the release's name belongs: the two are swapped, or the name is missing or an empty variable",
        cures: { "give the name first": "helm upgrade --install RELEASE CHART" },
      },
    ],
  },
  {
    id: "helm/package-source-gone",
    summary: "Helm is no longer published at that address",
    says: [
      "baltocdn.com/helm … <Could not resolve|404 Not Found|does not have a Release file|no longer has a Release file|is not signed|Certificate verification failed|NO_PUBKEY>",
    ],
    message: "Helm's apt repository has left baltocdn.com",
    cures: {
      "remove that source, and install from the address in Helm's current instructions, or from its release archive":
        "",
    },
  },
  {
    id: "kubectl/not-installed",
    says: ["helm not found. Is {folder} on your $PATH"],
    confidence: "certain",
    message: "Helm is installed in {folder}, which is not on this user's PATH, as often under sudo",
    cures: { "add it": 'export PATH="$PATH:{folder}"' },
  },
  {
    id: "helm/folder-not-writable",
    summary: "Helm cannot write its own folders",
    says: [
      "cannot be reached: open {folder}-index.yaml: no such file or directory",
      "<.cache/helm|.config/helm|.local/share/helm|Caches/helm|Preferences/helm|.helm/> … <permission denied|read-only file system>",
      "Error: mkdir /.<config|cache>: <permission denied|read-only file system>",
    ],
    message:
      "Helm's cache or settings belong to another user, often after a run with sudo, or its home is read-only or missing, as in a container",
    cures: {
      "take the folder back, or point HELM_CACHE_HOME and HELM_CONFIG_HOME at a writable one":
        'sudo chown -R "$USER" ~/.cache/helm ~/.config/helm',
    },
  },
  {
    id: "helm/wrong-arguments",
    says: [
      "failed to download {chart} (hint: running",
      "non-absolute URLs should be in form of repo_name/path_to_chart, got: {chart}",
    ],
    derive: swappedChart,
    confidence: "certain",
    message: "the release's name and the chart are swapped: Helm took {release} for the chart",
    cures: { "give the name first": "helm install {release} {chart}" },
  },
  {
    id: "kubectl/not-installed",
    says: [
      "Please install openssl or set VERIFY_CHECKSUM",
      "In order to verify checksum, openssl must first be installed",
    ],
    confidence: "certain",
    message: "Helm's install script checks its download with openssl, which is not installed",
    cures: { "install openssl, and run it again": "" },
  },
  {
    id: "local/wrong-binary",
    says: ["getCPUInfo for pattern: Cpu architecture: not found"],
    message: "this is the program's build for ARM, which an x86 machine runs under emulation",
    confirm: "uname -m",
    cures: { "install its amd64 build": "" },
  },
]);
