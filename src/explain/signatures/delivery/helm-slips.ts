import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** Helm refuses a command at once, for how it was asked. */
export const helmSlipSignatures = signatures({ from: "Helm", causes: ["client-fails"] }, [
  {
    id: "helm/wrong-arguments",
    says: ["cannot set <--generate-name|--name-template> and also specify a name"],
    message: "Helm got a release name as well as the flag that makes one up; a stray word counts as a name",
    cures: { "give either NAME CHART, or only CHART with the flag": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["repository name ({name}) contains /"],
    message: "`helm repo add` takes a short name of your choice, and {name} is a chart's reference or an address",
    cures: { "give the name first and the URL second": "helm repo add NAME URL" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["output-dir {path} does not exist"],
    message: "Helm 2 does not create the folder for --output-dir",
    cures: { "create it first": "mkdir -p {path}" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["Error: unable to find binary at {path}: exec"],
    message: "the post-renderer {path} is not there, or is not executable",
    cures: { "give its path from the working directory, and make it executable": "chmod +x {path}" },
  },
  {
    id: "helm/other-version",
    says: ["unable to lookup chart {chart}, missing registry client", "missing registry client:"],
    message: "the program that embeds Helm has no registry client, which oci:// charts need",
    cures: { "upgrade it; in your own Go code, set the action's client from `registry.NewClient`": "" },
  },
  {
    id: "helm/plugin-broken",
    says: ["plugin repo was modified"],
    message:
      "the plugin's Git checkout has local changes, often from its own install script, so Helm does not update it",
    cures: { "uninstall the plugin and install it again": "" },
  },
  {
    id: "helm/release-not-found",
    says: ["the release named {release} is already deleted"],
    message: "{release} is uninstalled already, and only its history is kept",
    cures: { "to free the name in Helm 2, purge that history, which ends rollbacks": "helm delete --purge {release}" },
  },
  {
    id: "helm/tiller",
    says: ["current Tiller version … use --force-upgrade to downgrade"],
    message: "the cluster's Tiller is newer than this Helm 2 client",
    cures: { "install the client of Tiller's version": "helm version" },
  },
  {
    id: "helm/tiller",
    says: ["there are still {count} deployed releases"],
    message: "`helm reset` does not remove Tiller while it manages releases",
    cures: { "migrate them to Helm 3 first; --force removes Tiller and leaves them running, unmanaged": "" },
  },
  {
    id: "helm/package-source-gone",
    says: ["storage.googleapis.com/kubernetes-helm/helm- … <not in gzip format|403|AccessDenied|404>"],
    message: "Helm's releases are no longer in the kubernetes-helm bucket",
    cures: { "download the same file name from https://get.helm.sh/, or update the script that does": "" },
  },
  {
    id: "helm/uninstall-fails",
    says: ["corrupted release record. You must manually delete the resources"],
    message: "Helm cannot parse the manifest that it stored for the release, so it does not know what to delete",
    confirm: "helm get manifest {release}",
    cures: {
      "delete the objects in that manifest with kubectl, and then the release's own Secrets (labels `owner=helm` and `name`)":
        "",
    },
  },
  {
    id: "name/invalid",
    says: [
      "create: failed to create: Secret sh.helm.release.v1.{release}.v1 is invalid: metadata.name: Invalid value: … must consist of lower case alphanumeric characters",
    ],
    confidence: "certain",
    message: "the release's name, {release}, has a capital or an underscore",
    cures: { "choose one of lower-case letters, digits and hyphens": "" },
  },
  {
    id: "name/invalid",
    says: [
      "<INSTALLATION FAILED|due to atomic being set|Error: release> … Service {service} is invalid: metadata.name: Invalid value: {name}: a DNS-1035 label must consist of lower case alphanumeric characters",
    ],
    derive: whereHole("service", /^\d|\./),
    message:
      "the chart names the Service {service} after the release, and a Service's name may not have a dot or begin with a digit",
    cures: { "choose another release name, or set `fullnameOverride`": "" },
  },
  {
    id: "helm/other-version",
    says: ["Error: unknown flag: --<server-side|force-conflicts|force-replace>"],
    when: ["helm"],
    unless: ["<Comparing release=|helm diff>"],
    message: "the command is written for Helm 4, and this Helm is older",
    confirm: "helm version",
    cures: { "install Helm 4, or leave that flag out": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["cannot use <server-side apply|force conflicts> and force replace together"],
    confidence: "certain",
    message: "Helm 4 applies on the server, and --force (now --force-replace) does not go with that",
    cures: {
      "drop it, and use --force-conflicts to take over fields; if objects must be replaced, add --server-side=false":
        "",
    },
  },
  {
    id: "kubeconfig/missing",
    says: ["Please copy Kubernetes config to {folder}/snap/helm/"],
    confidence: "certain",
    message: "this is an old Helm from a confined snap, which cannot read your kubeconfig",
    cures: { "install Helm from its release archive, or as a classic snap": "" },
  },
  {
    id: "helm/chart-not-found",
    says: ["chart reference and version mismatch: {version} is not"],
    confidence: "certain",
    message: "the oci:// address has a tag, and --version names another",
    cures: { "give the version once": "" },
  },
  {
    id: "helm/chart-not-found",
    says: ["Error: failed to fetch {address} : 404 Not Found"],
    derive: ({ found: { address = "" }, paste, line }) =>
      /\.(?:tgz|ya?ml|prov|gz)$/.test(address) || !/\bhelm\b/.test(paste.commandAbove(line)) ? undefined : {},
    message:
      "Helm takes a URL in the chart's place for an archive, and {address} is none: a repository's address and a chart's name cannot be joined",
    cures: { "name the two apart": "helm pull CHART --repo URL" },
  },
  {
    id: "helm/other-version",
    says: ["Error: unknown flag: --<dep-up|tiller-connection-timeout>"],
    message: "the command is written for Helm 2, and this is a later Helm, which has dropped that flag",
    cures: { "leave it out; --dep-up is --dependency-update now": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["<This command needs 1 argument: path to a directory|helm repo index requires 1 argument>"],
    message: "`helm repo index` takes only the folder; the address goes in --url, and --merge needs a file of its own",
    cures: { "write it so": "helm repo index FOLDER --url URL" },
  },
  {
    id: "helm/bad-set",
    says: ["cannot unmarshal object into Go struct field … <annotations|labels|nodeSelector> of type string"],
    when: [
      "--set {key}.<annotations|podAnnotations|labels|nodeSelector>.",
      "--set <annotations|podAnnotations|labels|nodeSelector>.",
    ],
    message: "--set splits a key such as kubernetes.io/ingress.class at its dots, so it comes out as a map",
    cures: { "escape the key's dots, as in --set 'annotations.kubernetes\\.io/role=x', or use a values file": "" },
  },
  {
    id: "helm/release-failed",
    says: ["<UPGRADE|INSTALLATION> FAILED: context canceled", "Release {release} has been cancelled."],
    message: "Helm was interrupted while it worked, by Ctrl-C or by a CI job that was cancelled or timed out",
    confirm: "helm history {release|RELEASE} {-n}",
    cures: {
      "run it again, with the job's limit above --timeout; if it had been waiting, find what was not ready":
        "kubewhy diagnose {-n}",
    },
  },
  {
    id: "helm/registry-address",
    says: ["scheme prefix missing from remote"],
    message:
      "Helm's own `push` takes an oci:// address; the plugin that pushes to a named ChartMuseum repository is `cm-push` since Helm 3.7",
    cures: { "name a registry, or use the plugin": "helm push CHART.tgz oci://REGISTRY/PATH" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["helm {command} accepts no arguments"],
    message: "`helm {command}` takes no name, and a word is left over",
    cures: { "give a namespace with -n; to list one release, use --filter NAME": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["could not convert revision to a number"],
    message: "`helm rollback` takes the release's name and then a revision's number, and the second is no number",
    confirm: "helm history RELEASE {-n}",
    cures: { "give them in that order; without a number, it goes back by one": "helm rollback RELEASE REVISION {-n}" },
  },
  {
    id: "helm/bad-set",
    says: ["failed parsing --set-json data"],
    message: "what --set-json got is not JSON, usually because the shell took its double quotes away",
    cures: {
      "put the whole argument in single quotes, or use a values file": `helm upgrade RELEASE CHART --set-json 'key={"a":1}'`,
    },
  },
  {
    id: "helm/wrong-arguments",
    says: ["invalid argument {strategy} for --wait flag: invalid wait input"],
    message: "in Helm 4, --wait takes a strategy, and {strategy} is none",
    cures: { "write --wait alone, or --wait=legacy for Helm 3's way": "" },
  },
  {
    id: "yaml/syntax",
    says: ["Error: failed to parse {file}: error converting YAML to JSON: yaml: unknown anchor {anchor} referenced"],
    message:
      "{file} uses `*{anchor}`, and does not define it above: Helm reads each values file alone, so anchors do not carry over",
    cures: { "define the anchor earlier in the same file; if the text is meant to begin with `*`, quote it": "" },
  },
  {
    id: "helm/release-failed",
    says: ["failed to decode release: <illegal base64 data|gzip: invalid|invalid character>"],
    message:
      "a Secret in which Helm keeps a release is damaged, usually by an edit or a restore that left out one of its two layers of base64",
    confirm: "kubectl get secrets {-n} -l owner=helm",
    cures: { "restore that Secret from a backup; its `release` is gzip, in base64 twice": "" },
  },
]);
