import { whereHole } from "../../derive/shapes.ts";
import { type Case, signatures } from "../../signature.ts";

const AS_ROOT = {
  when: ["sudo <helm|microk8s> … <install|upgrade>"],
  message: "under sudo, Helm reads root's list of repositories, and the chart's repository was not added there",
  cures: {
    "run Helm without sudo, with a kubeconfig that you can read; or add the repository with sudo too":
      "sudo helm repo add NAME URL",
  },
} satisfies Case;

const FROM_ROOT = { "clone the project, and run the command from its root, or give the chart's path from here": "" };

/** The chart that was asked for is not among those that Helm knows. */
export const lookupSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/chart-not-found",
    says: ["failed to fetch {archive}.tgz : 404"],
    message:
      "the repository's index lists {archive}.tgz, which is not there: your copy of the index is stale, or the repository's own is",
    cures: { "refresh it, or choose another --version": "helm repo update" },
  },
  {
    id: "helm/chart-not-found",
    says: ["no cached repository for {repository} found"],
    message:
      "Helm could not download the index of a dependency's repository: its address in Chart.yaml has moved, it needs a login, or the download broke off",
    cures: {
      "correct the address, and add it with its credentials (in Argo CD, as a Helm repository with the same URL)":
        "helm repo add NAME URL && helm dependency update",
    },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "no cached repo found",
      "repository/cache/{repository}-index.yaml: no such file or directory",
      "Error: open {folder}/helm/repository/{repository}-index.yaml: no such file or directory",
    ],
    message: "a repository in this user's list has no cached index, and Helm reads them all, even for another chart",
    cures: { "refresh them, and `helm repo remove` any that no longer answers": "helm repo update" },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "<Error:|FAILED:|could not download chart:> repo {repository} not found",
      "no repo named {repository} found",
    ],
    until: ["{repository} has been added to your repositories"],
    confidence: "certain",
    message:
      "the repository {repository} has not been added for this user, or was added under another name; sudo and CI have their own lists",
    cures: {
      "add it (stable is at https://charts.helm.sh/stable), or write a local chart as ./PATH":
        "helm repo add {repository} URL && helm repo update",
    },
    cases: [
      AS_ROOT,
      {
        when: ["{added} has been added to your repositories"],
        message:
          "the repository was added under another name than {repository}, which the command puts before the chart",
        confirm: "helm repo list",
        cures: { "use the name that you gave to `helm repo add`": "" },
      },
      {
        when: [
          "repo <charts|chart|helm|deploy|deployment|deployments|install|k8s|kubernetes|manifests|helm-chart|contrib> not found",
        ],
        message:
          "there is no such folder under {repository}/ in the working directory, so Helm takes {repository} for a repository's name",
        cures: FROM_ROOT,
      },
    ],
  },
  {
    id: "helm/chart-not-found",
    says: ["non-absolute URLs should be in form of"],
    message:
      "the chart is given by a bare name that is no folder here; Helm needs REPOSITORY/CHART or a path, after the release's name",
    cures: {
      "write `helm install RELEASE REPOSITORY/CHART`, or ./PATH for a local chart; in Terraform, set `repository` to the URL":
        "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "no repositories <to show|configured|found>",
      "/repositories.yaml: no such file or directory",
      "couldn't load repositories file",
    ],
    unless: ["helm init"],
    until: ["<Update Complete|has been added to your repositories>"],
    message: "this user has no chart repository; Helm comes with none, and sudo has its own list",
    cures: { "add one": "helm repo add NAME URL" },
    cases: [
      {
        when: ["/.helm/repository/"],
        message: "this is Helm 2, and `helm init` has not been run for this user",
        cures: { "run it": "helm init --client-only --stable-repo-url https://charts.helm.sh/stable" },
      },
    ],
  },
  {
    id: "helm/chart-not-found",
    says: [
      "can't get a valid version for",
      "could not find : no matching version",
      "has an invalid version/constraint format",
      "does not satisfy the constraint",
    ],
    message: "the `version` of a dependency in Chart.yaml matches none that its repository has",
    cures: {
      "run `helm repo update`, and set it to the chart's own version, not the application's":
        "helm search repo CHART --versions",
    },
    cases: [
      {
        when: ["<bitnami chart repository|charts.bitnami.com>"],
        message: "a dependency's `version` is not in its repository's index; Bitnami drops old versions from its own",
        cures: {
          "move to a version that is listed, or take it from oci://registry-1.docker.io/bitnamicharts":
            "helm search repo CHART --versions",
        },
      },
    ],
  },
  {
    id: "helm/chart-not-found",
    says: [
      "chart {prefix}/{chart} <not found in|version … not found in> <http|https>:// … repository",
      "chart {prefix}/{chart} matching … not found in … index … no chart name found",
    ],
    confidence: "certain",
    message: "with a repository's URL, the chart is named without a prefix",
    cures: { "write {chart}, not {prefix}/{chart}": "" },
  },
  {
    id: "helm/chart-not-found",
    says: ["improper constraint:"],
    message: "the chart's version is empty, or is no version: a Helm repository has no HEAD, branch or `latest`",
    cures: {
      "set --version (in Argo CD, `targetRevision`) to a chart version or a range such as 1.x; for a chart in Git, use `path` rather than `chart`":
        "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: ["failed to download {chart} (hint: running"],
    unless: ["<helm_release|--repo >"],
    until: ["STATUS: deployed"],
    derive: whereHole("chart", /^[\w.-]+$/),
    message: "{chart} is no folder or file in the working directory, and has no repository before it",
    cures: {
      "write REPOSITORY/{chart} after adding that repository, or give the path of a local chart":
        "helm search repo {chart}",
    },
  },
  {
    id: "helm/chart-not-found",
    summary: "Helm does not know the chart or its repository",
    says: [
      "failed to download {chart} (hint: running",
      "Error: file {chart} not found",
      "no {chart} chart with version matching",
      "<Error:|FAILED:|could not download chart:> failed to download {chart}",
      "failed to download {chart} at version",
      "chart {chart} <not found in|matching … not found in|version … not found in> … <index|repository>",
      "{chart} chart not found in repo",
      "<no chart version found for|no chart name found>",
    ],
    unless: ["Failed to download metadata for repo"],
    until: ["STATUS: deployed"],
    derive: ({ paste, text }) =>
      /download chart for remote/.test(text) || (/Error: file /.test(text) && !paste.find(["helm"])) ? undefined : {},
    yieldsTo: ["helm/registry-login", "helm/repository-unreachable", "helm/repository-certificate"],
    message:
      "the repository of {chart|the chart} has not been added, or its local index is stale; or the chart is not published under that name",
    confirm: "helm search repo {chart} --versions --devel",
    cures: {
      "add and refresh the repository, and ask for a chart version that it lists (not the application's; a pre-release needs --version); write a local chart as ./NAME":
        "helm repo add {repository} URL && helm repo update",
    },
    cases: [
      {
        when: ["<no chart name found|chart not found in repo>", "chart {chart} not found in <http|https>://"],
        message:
          "the repository does not list {chart|the chart}: the name is wrong, the chart has moved to another repository, or your index is stale",
        confirm: "helm repo update && helm search repo --devel",
        cures: { "take the chart's name and its repository's address from the project's current instructions": "" },
      },
      {
        when: ["matching not found in … no chart version found"],
        message:
          "the repository has only pre-releases of {chart|the chart}, which Helm passes over unless it is asked for them",
        cures: { "add --devel, or give the exact --version": "" },
      },
      {
        when: [
          "chart … version {version} not found in",
          "<no chart version found for|chart with version matching>",
          "failed to download … at version",
        ],
        message:
          "the repository has no such version of {chart|the chart}: your index is stale, the number is the application's rather than the chart's, or that version was removed",
        cures: {
          "refresh the index, and choose a version that it lists; a pre-release needs --devel or its exact --version":
            "helm repo update && helm search repo {chart} --versions --devel",
        },
      },
      {
        when: ["failed to download oci://"],
        message:
          "this Helm is too old for OCI registries, which need 3.8 or later; or the registry has no such chart, or wants a login",
        confirm: "helm version",
        cures: { "upgrade Helm; if it still fails, --debug shows the registry's answer": "" },
      },
      AS_ROOT,
      {
        when: ["<download|file> <stable|incubator>/"],
        message:
          "the `stable` or `incubator` repository has not been added, as Helm 3 comes with none; or it is stale, or never had {chart|this chart}",
        cures: {
          "add its archive, and refresh":
            "helm repo add stable https://charts.helm.sh/stable --force-update && helm repo update",
          "it has been frozen since 2020, so prefer the chart's own repository": "",
        },
      },
      {
        when: ["<download|file> <./|../|charts/|chart/|helm/|deploy/>"],
        message:
          "there is no folder {chart|of that name} in the working directory, so Helm looks for it in a repository",
        cures: FROM_ROOT,
      },
      {
        when: ["failed to download <http|https>:// … .tgz"],
        message:
          "Helm cannot download the chart's archive: the network or a proxy blocks that host, or the file is gone",
        cures: {
          "repeat with --debug for the reason; set HTTPS_PROXY, or fetch the .tgz elsewhere and install from the file":
            "",
        },
      },
      {
        when: ["failed to download <http|https>://"],
        message: "a URL in the chart's place must be that of a .tgz archive, not of a repository or a web page",
        cures: { "give the repository with --repo, and the chart by name": "helm install RELEASE CHART --repo URL" },
      },
      {
        when: ["<has been added to your repositories|Update Complete|Successfully got an update>"],
        message:
          "the repository is added, but {chart|the chart} cannot be had from it: the name or prefix is wrong, it has only pre-releases, or its archive cannot be downloaded",
        cures: {
          "use the name that the search lists, with --devel for a pre-release; --debug shows why a download fails": "",
        },
      },
    ],
  },
  {
    id: "helm/chart-not-found",
    says: ["helm search repo … No results found"],
    message:
      "no repository that this user has added lists a stable version of such a chart; OCI registries cannot be searched",
    cures: {
      "add the repository and refresh; --devel lists pre-releases too": "helm repo add NAME URL && helm repo update",
    },
  },
]);
