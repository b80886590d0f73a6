import { signatures } from "../../signature.ts";

/** Helm cannot load, lint, sign or verify a chart's files. */
export const packagingSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/bad-chart-file",
    says: ["cannot load irregular file {path} as it has file mode type bits set"],
    message:
      "{path} is a socket, pipe or device, and Helm loads everything under the chart's folder; often the path given is a folder above the chart",
    cures: { "name the chart's own folder, or list that file in .helmignore": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["chart yaml not in base directory"],
    message: "the archive has Chart.yaml at its top, and Helm expects one folder with the chart inside",
    cures: { "make the archive with Helm, not with tar": "helm package CHART" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["dependency {name} has disallowed characters in the alias"],
    message: "the `alias` of the dependency {name} may have only letters, digits, `-` and `_`",
    cures: { "rename it in Chart.yaml, and its key in the values": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["<dependencies are|chart type is> not valid in … apiVersion v1"],
    message: "Chart.yaml says `apiVersion: v1`, and `dependencies` and `type` belong to v2",
    cures: { "set `apiVersion: v2`, and move what is in requirements.yaml into Chart.yaml": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["Chart.yaml: {field} should be of type string but it's of type"],
    message: "`{field}` in Chart.yaml is unquoted, so YAML reads it as a number",
    cures: { 'quote it, as in `"1.10"`; a chart\'s `version` has three parts': "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["double-star (**) syntax is not supported"],
    message: ".helmignore has a pattern with `**`, which Helm does not take, unlike Git",
    cures: { "write `NAME/` or `*.EXT`, which match at any depth": "" },
  },
  {
    id: "helm/wrong-arguments",
    says: ["only unpacked charts can be updated"],
    message: "`helm dependency` works on a chart's folder, and was given an archive",
    cures: { "unpack it and name the folder; a packaged chart already holds its dependencies": "" },
  },
  {
    id: "helm/folder-not-writable",
    says: ["Unable to move current charts to tmp dir"],
    message:
      "this older Helm renames charts/ to tmpcharts, and cannot: that is left from an interrupted run, or charts/ is a mount or in a lower layer of an image",
    cures: { "upgrade Helm; or remove a leftover tmpcharts, and run it in a fresh copy of the chart": "" },
  },
  {
    id: "helm/bad-index-entry",
    says: ["chart {chart} has no downloadable URLs"],
    message: "the repository's index.yaml lists {chart} without `urls`",
    cures: {
      "have its publisher generate the index again, or pick another version": "helm repo index FOLDER --url URL",
    },
  },
  {
    id: "helm/not-verified",
    says: ["provided key is not a private key"],
    message: "signing needs the secret key, and --keyring names a file with only public ones",
    cures: {
      "export it to a file that only you can read, and pass that with --keyring":
        "(umask 077; gpg --export-secret-keys KEY > ~/.gnupg/secring.gpg)",
    },
  },
  {
    id: "helm/not-verified",
    says: ["sha256 sum does not match for {archive}.tgz"],
    message: "the archive is not the one that its .prov file signs: it was packaged again or altered after signing",
    cures: { "do not install it; download both files again, or have the publisher sign this archive": "" },
  },
  {
    id: "helm/not-verified",
    says: ["unpacked charts cannot be verified"],
    message: "a signature covers a chart's archive, and this is a folder",
    cures: { "name the .tgz, with its .prov file beside it": "" },
  },
  {
    id: "helm/not-verified",
    says: ["failed to load keyring: open {path}: no such file or directory"],
    message: "there is no keyring at {path}: Helm reads only the old binary keyring of GnuPG, not its .kbx file",
    cures: { "export the keys, and pass the file with --keyring": "gpg --export > ~/.gnupg/pubring.gpg" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["No chart found for linting (missing Chart.yaml)"],
    message:
      "the folder given to `helm lint` has no Chart.yaml: it is not the chart's own, or the file's name has another case or ending",
    cures: { "name the folder that holds Chart.yaml": "" },
  },
  {
    id: "helm/package-source-gone",
    says: ["SHA sum of {folder}/helm--{platform}.tar.gz does not match", "get.helm.sh/helm--<linux|darwin|windows>"],
    message: "the install script could not find out the latest version: it is an old copy, or it cannot reach GitHub",
    cures: { "download the current script, or give it a version with --version": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["chart.metadata.version {version} is invalid", "is not a valid SemVer", "Error: Invalid Semantic Version"],
    message: "the chart's `version`[[, {version},]] is not a semantic version",
    cures: {
      "write it as 1.2.3 or 1.2.3-suffix, with no leading zeros; a commit or `latest` belongs in `appVersion`": "",
    },
    cases: [
      {
        when: ["helm package … --version"],
        message:
          "`version` in Chart.yaml, or the one passed[[ ({version})]], is not a semantic version; Helm checks the file's before --version replaces it",
        cures: {
          "keep a valid placeholder such as 0.0.0 in Chart.yaml, and pass three numbers with no leading zeros": "",
        },
      },
    ],
  },
  {
    id: "helm/bad-chart-file",
    says: ["object name must be between 0 and 253 characters"],
    message:
      "`helm lint` finds an object without `metadata.name`: it has only `generateName`, or its name renders empty",
    cures: {
      "give it a name; for a Job that runs on each upgrade, make it a hook or add `{{ .Release.Revision }}`": "",
    },
  },
]);
