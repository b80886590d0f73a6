import { type Case, signatures } from "../../signature.ts";
import { IN_CI } from "../settings.ts";
import { namesPublishedChart } from "./signs.ts";

const JUST_ADDED = ["<has been added to your repositories|already exists with the same configuration>"];
const SHADOWED = {
  when: ["<helm_release|--repo >"],
  message:
    "the working directory has a folder with the chart's name, which Helm prefers to the repository; or the chart's path is wrong",
  cures: {
    "rename that folder, or run from another one; for a local chart, name the folder that holds Chart.yaml": "",
  },
} satisfies Case;

/** The cluster's version has a suffix, and without it would reach the lower bound of a range that admits none. */
function isOnlySuffixAmiss(range: string, actual: string): boolean {
  const [, leastMinor, leastPatch = "0"] = /^>= ?v?1\.(\d+)(?:\.(\d+)|\.x)?`?$/.exec(range) ?? [];
  const [, minor, patch] = /^v1\.(\d+)\.(\d+)-/.exec(actual) ?? [];
  return minor === leastMinor ? Number(patch) >= Number(leastPatch) : Number(minor) > Number(leastMinor);
}

/** A chart's own files and dependencies. */
export const chartSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/dependencies-missing",
    says: ["no repository definition for {repository}"],
    confidence: "certain",
    message: "the chart depends on a repository that this user has not added: {repository}",
    cures: {
      "add it first (in CI, on every run), or use `helm dependency update`, which needs no added repository for a URL":
        "helm repo add NAME {repository} && helm dependency build",
      "in Argo CD, register it as a Helm repository, with its credentials": "",
    },
  },
  {
    id: "helm/dependencies-missing",
    says: [
      "is out of sync with <the dependencies file|requirements.yaml|Chart.yaml>",
      "<Chart.lock|requirements.lock|(Chart.lock)> is out of sync",
    ],
    confidence: "certain",
    message: "the dependencies were edited after the chart's lock file was written",
    cures: { "write it anew, and commit it": "helm dependency update CHART" },
  },
  {
    id: "helm/dependencies-missing",
    summary: "The chart's dependencies are not downloaded",
    says: [
      "but missing in charts/",
      "found in <Chart|requirements>.yaml, but missing",
      "to fetch missing dependencies",
      "chart directory is missing these dependencies",
    ],
    confidence: "certain",
    message: "the chart's dependencies have not been downloaded into its charts/ folder, as in any fresh checkout",
    cures: {
      "download them (in Terraform, `dependency_update = true`); if they are there, take charts/ and *.tgz out of .helmignore":
        "helm dependency update CHART",
    },
  },
  {
    id: "helm/dependencies-missing",
    says: [
      "Error: directory {folder} not found",
      "no repository field specified for dependency: {folder}",
      "Dependency {folder} did not declare a repository … Chart.yaml file is missing",
    ],
    when: ["<helm|chart|dependency>"],
    message: "the dependency {folder} has no `repository`, or points at a local folder that does not exist",
    cures: { "give it a `repository`: a URL, or file://PATH relative to this Chart.yaml": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["chart metadata is missing these dependencies"],
    message: "charts/ holds a chart that Chart.yaml does not list",
    cures: { "list it under `dependencies`, or remove it": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["error unpacking <subchart|> {entry} in {chart}: Chart.yaml file is missing"],
    confidence: "certain",
    message: "every folder in {chart}'s charts/ must be a chart, and {entry} has no Chart.yaml",
    cures: { "remove it or list it in .helmignore; if it is a Git submodule, check it out": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["apiVersion v2 is not valid. The value must be v1"],
    confidence: "certain",
    message: "the chart is for Helm 3, and this is Helm 2",
    cures: { "upgrade Helm": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["library charts are not installable"],
    message: "the chart is of `type: library`, and only lends templates to others",
    cures: { "list it as a dependency of another chart, or make it `type: application`": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["directory name ({folder}) and <Chart.yaml|chart> name ({chart}) must <match|be the same>"],
    confidence: "certain",
    message: "Helm 2 wants the chart's folder, {folder}, to have the name in Chart.yaml, {chart}",
    cures: { "rename one of them, or use Helm 3 or later": "" },
  },
  {
    id: "helm/bad-chart-file",
    summary: "Chart.yaml is incomplete, or is for a newer Helm",
    says: [
      "validation: chart.metadata",
      "apiVersion … The value must be either v1 or v2",
      "chart metadata (Chart.yaml) missing",
      "cannot load Chart.yaml: error unmarshaling JSON: while decoding JSON: json: cannot unmarshal",
      "invalid chart (Chart.yaml)",
      "more than one dependency with name or alias",
    ],
    message:
      "Chart.yaml is missing or not valid: it needs `apiVersion`, the chart's `name` and a SemVer `version`, and a list under `dependencies`",
    cures: { "correct it, or point Helm at the chart's own folder": "helm lint CHART" },
    cases: [
      SHADOWED,
      {
        when: ["<chart.metadata is required|(Chart.yaml) missing>"],
        message: "the path is not a chart's folder: Helm finds no Chart.yaml there, or .helmignore hides it",
        cures: {
          "point at the folder that holds Chart.yaml, with a capital C; rename a local folder that has the name of a repository's chart":
            "",
        },
      },
      {
        when: ["chart.metadata.{field} is required"],
        message: "Chart.yaml has no `{field}`",
        cures: { "add it, at the top level, and save the file as UTF-8": "" },
      },
      {
        when: ["more than one dependency with name or alias"],
        message: "Chart.yaml lists one dependency twice",
        cures: { "remove one, or give each its own `alias`": "" },
      },
    ],
  },
  {
    id: "helm/chart-not-found",
    says: ["Chart.yaml file is missing"],
    derive: ({ paste, line }) =>
      namesPublishedChart(paste.commandAbove(line)) || paste.find(JUST_ADDED) ? {} : undefined,
    message:
      "the working directory has a folder with the same path as the chart's name, and Helm prefers it to the repository",
    cures: {
      "run the command from another directory, or rename that folder": "",
      "if you meant a local chart, name the folder that holds Chart.yaml": "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "<Chart.yaml file is missing|no Chart.yaml exists in directory|unable to detect chart at|unable to check Chart.yaml file in chart|error reading helm chart from>",
      "Chart.yaml: <no such file or directory|The system cannot find>",
    ],
    message:
      "the folder that Helm takes for the chart has no Chart.yaml: the path is wrong, or a local folder has the name of the chart that you meant",
    cures: {
      "point at the folder that holds Chart.yaml, with a capital C, and see that .helmignore does not list it": "",
      "if you meant a repository's chart, rename the local folder of the same name, which Helm and Terraform prefer":
        "",
    },
    cases: [SHADOWED],
  },
  {
    id: "helm/chart-not-found",
    says: ["<Error:|FAILED:|could not download chart:> path {chart} not found"],
    message: "there is no folder or archive {chart}, seen from the working directory",
    cures: { "give the path of the folder that holds Chart.yaml; in CI, check the repository out first": "" },
    cases: [
      {
        when: ["<snap install helm3|/snap/helm3/|/snap/bin/helm3|multipass>"],
        message: "this Helm runs confined in a snap or in a VM, and does not see {chart}; else the path is wrong",
        cures: {
          "install Helm on this machine from its release archive, and point it at the cluster's kubeconfig": "",
        },
      },
      {
        when: IN_CI,
        message:
          "the job's working directory has no {chart}: the repository is not checked out in this job, or the path counts from another folder",
      },
    ],
  },
  {
    id: "helm/chart-not-found",
    says: [
      "does not appear to be a <gzipped archive|valid archive|valid chart file>",
      "seems to be a YAML file, but expected a gzipped archive",
      "chart illegally contains content outside the base directory",
    ],
    message: "what was given as the chart is a web page or another file",
    cures: {
      "pass the chart's folder, REPOSITORY/CHART or a .tgz made by `helm package`; a values file goes after -f": "",
    },
    cases: [
      {
        when: ["seems to be a YAML file"],
        message:
          "a YAML file stands where the chart belongs: a values file lacks its -f, or Chart.yaml was named in place of its folder",
      },
      {
        when: ["got text/html"],
        message: "the chart's URL gives a web page: it is of a repository or of the source, not of a .tgz",
        cures: {
          "add the repository and install REPOSITORY/CHART, or clone the source and give the folder":
            "helm repo add NAME URL",
        },
      },
    ],
  },
  {
    id: "helm/release-too-large",
    says: ["is larger than the maximum file size"],
    message: "the chart's folder holds a large file that is no part of it, often under .git",
    cures: { "list it in .helmignore, or move it out": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["file extension {extension} not valid. Valid extensions are"],
    message: "`helm lint` allows only .yaml, .yml, .tpl and .txt files in templates/",
    cures: { "move the file out of templates/ and read it with `.Files.Get`, or rename it to .tpl": "" },
  },
  {
    id: "helm/crd-hook-ignored",
    summary: "The chart installs its CRDs by a hook of Helm 2",
    says: ["skipping unknown hook: crd-install"],
    severity: "note",
    message:
      "Helm 3 skips the `crd-install` hook, and installs CRDs from crds/; that is harmless if the chart has them there too",
    cures: { "if a kind is then missing, apply the CRDs yourself, or use a newer chart": "" },
  },
  {
    id: "helm/other-version",
    says: [
      "unable to build kubernetes objects from release manifest: … no matches for kind {kind} in version {version}",
    ],
    when: ["skipping unknown hook: crd-install"],
    derive: ({ found: { version = "" } }) => (/\.\w+\//.test(version) && !version.includes("k8s.io/") ? {} : undefined),
    message:
      "the chart is written for Helm 2: it installs the CRD of {kind} by a `crd-install` hook, which Helm 3 skips",
    cures: { "use a newer chart, or apply its CRDs first; in your own, move them to crds/": "" },
  },
  {
    id: "helm/linked-file",
    summary: "The chart holds a symbolic link",
    says: ["found symbolic link in path"],
    severity: "note",
    message: "Helm follows the link, and includes the file that it points to",
    cures: {},
  },
  {
    id: "helm/kube-version",
    says: ["chart requires <kubeVersion|kubernetesVersion>: {range…} which is incompatible with Kubernetes {actual}"],
    derive: ({ found: { range = "", actual = "" } }) =>
      isOnlySuffixAmiss(range, actual) ? { range: range.replace("`", "") } : undefined,
    confidence: "certain",
    message:
      "the cluster is new enough, but the suffix of {actual} makes it a pre-release, which the chart's range {range} leaves out",
    cures: { "end the range in `-0` in Chart.yaml, as in >=1.25.0-0, or use a chart version that does": "" },
  },
  {
    id: "helm/kube-version",
    says: [
      "chart requires <kubeVersion|kubernetesVersion>: {range…} which is incompatible with Kubernetes v1.{minor}.0",
    ],
    when: [
      "<helm|helm3|kustomize> … <template|lint|--enable-helm>",
      "Error: chart requires <kubeVersion|kubernetesVersion>: … Kubernetes v1.20.0",
    ],
    derive: ({ text }) => (/Kubernetes v1\.\d+\.0[-+]/.test(text) ? undefined : {}),
    confidence: "likely",
    message:
      "`helm template` does not ask the cluster, and assumes the version that Helm was built for, 1.{minor}; the chart needs {range}",
    cures: {
      "pass your cluster's version with --kube-version (in Kustomize's `helmCharts`, `kubeVersion`), or use another release of Helm":
        "",
    },
  },
  {
    id: "helm/kube-version",
    summary: "The chart does not support this Kubernetes version",
    says: ["chart requires <kubeVersion|kubernetesVersion>: {range…} which is incompatible with Kubernetes {actual}"],
    confidence: "certain",
    message: "the cluster runs Kubernetes {actual}, and this version of the chart needs {range}",
    cures: {
      "choose another chart version or upgrade the cluster; `helm template` needs --kube-version, and a range must end in `-0` to admit versions such as -eks or -gke":
        "",
    },
    cases: [
      {
        when: ["chart requires kubeVersion: <"],
        message:
          "the cluster is too new for this version of the chart: it runs Kubernetes {actual}, and the chart needs {range}",
        cures: {
          "use a newer version of the chart, or a cluster in that range":
            "helm repo update && helm search repo CHART --versions",
        },
      },
    ],
  },
  {
    id: "helm/kube-version",
    says: ["chart requires <kubeVersion|kubernetesVersion>:"],
    message: "the chart does not support this cluster's version of Kubernetes",
    cures: { "choose another chart version or upgrade the cluster; `helm template` needs --kube-version": "" },
  },
  {
    id: "helm/template-not-rendered",
    summary: "--show-only names a template with no output",
    says: ["could not find template {template} in chart"],
    message: "{template} renders to nothing with these values, or is not at that path",
    cures: { "set the value that enables it; a subchart's path is charts/NAME/templates/FILE": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["error evaluating symlink {link}: lstat … no such file or directory"],
    confidence: "certain",
    message:
      "{link} is a symbolic link to something that is not there, and Helm follows every link in a chart's folder",
    cures: { "make what it points to, or remove the link": "" },
  },
]);
