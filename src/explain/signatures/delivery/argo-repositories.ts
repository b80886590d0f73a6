import { signatures } from "../../signature.ts";

/** A repository is registered with Argo CD in the wrong form. */
export const argoRepositorySignatures = signatures({ from: "Argo CD", causes: ["refused"] }, [
  {
    id: "gitops/bad-repository-url",
    says: ["--ssh-private-key-path is only supported for SSH repositories"],
    message: "Argo CD takes a URL for SSH only if it has a user in it",
    cures: { "write git@HOST:PATH, or with a port ssh://git@HOST:PORT/PATH": "" },
  },
  {
    id: "gitops/bad-repository-url",
    says: ["cannot be initialized, because its root would be system temp", "parse ssh://{address}: invalid port"],
    message: "the URL mixes SSH's two forms: after ssh://, a colon is followed by a port, not by the path",
    cures: { "write ssh://git@HOST/OWNER/REPOSITORY.git, or in Argo CD git@HOST:OWNER/REPOSITORY.git": "" },
  },
  {
    id: "helm/registry-address",
    says: ["Get https://oci/v2/: dial tcp: lookup oci", "helm registry login oci:// … failed exit status 1"],
    confidence: "certain",
    message: "the registry's address begins with oci://, and the login takes `oci` for the host",
    cures: { 'give it without a scheme, in Argo CD with `enableOCI: "true"`': "" },
  },
  {
    id: "helm/registry-address",
    says: ["helm registry login <https|http>:// … failed exit status 1"],
    message: "the repository is registered with `enableOCI`, and has the address of a classic chart repository",
    cures: { "turn `enableOCI` off for one that has an index.yaml; for an OCI registry, leave out https://": "" },
  },
  {
    id: "gitops/repository-unreachable",
    says: [
      "Unable to connect <SSH|HTTPS|HTTP> repository: <Gateway Timeout|Gateway Time-out|Request has been terminated|upstream request timeout>",
    ],
    message:
      "argocd-repo-server gets no answer from the Git server: DNS fails in its Pod, or a firewall or a missing proxy blocks the way out",
    confirm: "kubectl -n argocd logs deployment/argocd-repo-server | kubewhy explain",
    cures: { "let that Pod resolve and reach the server, on port 22 for SSH, or set the repository's `proxy`": "" },
  },
  {
    id: "gitops/project-forbids",
    says: [
      "code = PermissionDenied desc = helm repos {repository} are not permitted in project {project}",
      "helm repos {repository} are not permitted in project {project}",
    ],
    confidence: "certain",
    message: "the chart depends on {repository}, which is not among the `sourceRepos` of the AppProject {project}",
    cures: { "add it there, exactly as Chart.yaml writes it": "kubectl -n argocd edit appproject {project}" },
  },
  {
    id: "helm/chart-not-found",
    says: ["error loading {index}-index.yaml: empty index.yaml file"],
    message:
      "the cached index of a chart repository is empty: several runs of Helm wrote it at once, or the download broke off",
    cures: {
      "fetch it again, with `helm repo update` or in Argo CD a hard refresh; give parallel runs a cache each": "",
    },
  },
  {
    id: "gitops/bad-repository-url",
    from: "Azure DevOps",
    says: ["Command git-upload-pack … is not in expected format"],
    message: "the SSH address lacks the form that Azure DevOps wants",
    cures: { "write it as ssh://git@ssh.dev.azure.com/v3/ORGANISATION/PROJECT/REPOSITORY": "" },
  },
  {
    id: "helm/values-file-missing",
    says: ["open <path to cached source>/{file}: no such file or directory"],
    message:
      "a file in `valueFiles` is not in the repository at that revision; a path that begins with `$ref` counts from the repository's root, and others from the chart's folder",
    cures: { "correct the path, ignoring the `ref` source's own `path`, or commit the file to that branch": "" },
  },
  {
    id: "gitops/no-such-path",
    says: ["Unable to generate manifests in <https|http>://{address}: … no such file or directory"],
    confidence: "certain",
    message: "the Application's `path` holds a URL, and must be a folder of the repository",
    cures: { "put the folder there, or `.` for the root; the cluster's address goes in `destination.server`": "" },
  },
  {
    id: "helm/bad-chart-file",
    says: ["unable to get app details: … lstat /tmp/helm{folder}: no such file or directory"],
    message: "the chart's archive does not unpack to a folder of the name in the Application's `chart`",
    cures: { "make `name` in Chart.yaml and `chart` the same, and pack it with `helm package`": "" },
  },
  {
    id: "value/wrong-type",
    says: ["helm.values: Invalid value: object: {field} in body must be of type string"],
    confidence: "certain",
    message: "an Application's `helm.values` is one block of text, and yours is a map",
    cures: { "write `values: |`, or use `valuesObject` (Argo CD 2.8 or later)": "" },
  },
  {
    id: "yaml/number-for-string",
    says: [
      "<targetRevision|chart.spec.version|ref.tag>: Invalid value: <number|integer>: {field} in body must be of type string",
    ],
    confidence: "certain",
    message: "`{field}` is unquoted, so YAML reads a version such as 1.2 as a number",
    cures: { "quote it": "" },
  },
  {
    id: "gitops/repository-login",
    says: ["git submodule update --init --recursive failed exit status"],
    message:
      "the repository has a submodule that Argo CD cannot fetch: it uses the parent's credentials, which do not fit that URL",
    cures: {
      "give the submodule a relative URL, or one of the same scheme that those credentials may read; if it is not needed, set ARGOCD_GIT_MODULES_ENABLED=false":
        "",
    },
  },
]);
