import { type Sighting, signatures, type Values } from "../../signature.ts";
import { OCI } from "./signs.ts";

const NOT_A_POD = ["<Failed to pull image|ErrImagePull|ImagePullBackOff|failed to pull and unpack|containerd:>"];
const ANSWER = "<response status code|unexpected status|failed with status|pulling from host>";

/** The chart's name, where a repository's address ends in it already. */
function repeatedChart({ paste, text }: Sighting): Values | undefined {
  const named = paste.find(["chart: {chart}"])?.values.chart;
  const chart =
    /\/([\w.-]+)\/\1[/:]/.exec(text)?.[1] ?? (named && paste.find([`url: oci://{path}/${named} `]) && named);
  return chart ? { chart } : undefined;
}

/** Charts in OCI registries. */
export const registrySignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/registry-login",
    says: ["error <storing|getting|saving> credentials - err:"],
    when: ["<helm|oci://>"],
    message: "Helm keeps registry logins through Docker's credential helper, which is missing or locked here",
    cures: {
      "install or unlock it, or remove `credsStore` from ~/.docker/config.json and Helm's registry/config.json, and log in again":
        "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "chart pull error: … failed to authorize: failed to fetch anonymous token: unexpected status: 403 Forbidden",
      "chart pull error: failed to get chart version for remote reference: … <DENIED|status code 403|NAME_UNKNOWN>",
    ],
    derive: repeatedChart,
    message:
      "the HelmRepository's `url` ends in {chart}, and Flux appends the chart's name once more; the registry answers a path that does not exist as if it were private",
    cures: { "end the `url` one level higher; an OCIRepository is the one that takes the whole address": "" },
  },
  {
    id: "helm/registry-login",
    summary: "The chart's registry or repository wants a login",
    says: [
      "/v2/: unauthorized: authentication required",
      "failed to authorize: failed to fetch … <401|403>",
      `${ANSWER} … <401|403>`,
      "<basic credential not found|pull access denied, repository does not exist or may require authorization|insufficient_scope: authorization failed|failed to login to OCI registry>",
    ],
    when: [
      "<oci://|helm pull|helm push|helm install|helm upgrade|helm dep|helm registry|helm template|helm_release|-chart|/helm|download chart|UPGRADE FAILED|/charts|bitnamicharts|chart pull|INSTALLATION FAILED|Error: failed to perform FetchReference|%2Fcharts%2F|helm-charts%2F|Error: failed to authorize>",
    ],
    unless: NOT_A_POD,
    message:
      "the chart's registry refuses the request: you are not logged in, the login has expired, or the chart's path is wrong, which registries answer alike",
    cures: {
      "log in again, with the registry's host alone; for a public chart, check its path, and log out to drop stale credentials":
        "helm registry login REGISTRY",
      "in Argo CD, add a repository Secret with `enableOCI`; in Flux, `secretRef` or `provider`; if only a download is refused, look at the proxy":
        "",
    },
    cases: [
      {
        when: ["/v2/chartrepo/"],
        message:
          "the address has Harbor's /chartrepo, which belongs to its classic repository; in the OCI registry, that is taken for a project",
        cures: { "write oci://HOST/PROJECT": "" },
      },

      {
        when: ["repository%3Auser%2Fimage%3Apull"],
        message: "Helm 3.13.0 asks ghcr.io for a wrong scope, and is refused even for a public chart",
        confirm: "helm version",
        cures: { "upgrade Helm": "" },
      },
      {
        when: ["<helm push|/blobs/uploads/|%2Cpush>"],
        message: "you are not logged in to the registry, or that login may not push to this path",
        cures: {
          "log in with a token that can write there (on ghcr.io, `write:packages`), and push to the path without the chart's name":
            "helm registry login REGISTRY",
        },
      },
      {
        when: ["ghcr.io/ … <denied: denied|fetch oauth token>", "fetch oauth token … ghcr.io"],
        message:
          "Helm sends ghcr.io an expired login that it or Docker has stored, which is refused even for a public chart; or the chart's path is wrong",
        cures: {
          "drop the stored login, or renew it": "helm registry logout ghcr.io; docker logout ghcr.io",
          "check the path, with the chart's name once at its end; a private chart needs `helm registry login`": "",
        },
      },
      {
        when: ["public.ecr.aws"],
        message:
          "the stored login for public.ecr.aws has expired, as it does after 12 hours, and is refused even for a public chart",
        cures: { "drop it": "helm registry logout public.ecr.aws; docker logout public.ecr.aws" },
      },
    ],
  },
  {
    id: "helm/registry-address",
    summary: "The registry's address is not in the form that Helm takes",
    says: [
      "invalid reference: invalid registry",
      "OCI Helm repository URL should include hostname and port only",
      "login attempt to {address} failed with status: 404",
    ],
    message:
      "the login needs the registry's own host and port, with no scheme or path, and an OCI registry must answer there at /v2/",
    cures: {
      "give only those; Nexus and Artifactory serve OCI on a port or host of its own, and a classic repository takes `helm repo add`":
        "helm registry login HOST:PORT",
    },
  },
  {
    id: "helm/registry-address",
    says: [
      "Error: failed to do request: … http: server gave HTTP response to HTTPS client",
      "server gave HTTP response to HTTPS client",
    ],
    when: ["<oci://|helm push|helm pull|helm registry>"],
    unless: NOT_A_POD,
    message: "the registry speaks plain HTTP, and Helm expects HTTPS",
    cures: { "give it a certificate, or on a network that you trust add --plain-http (Helm 3.13 or later)": "" },
  },
  {
    id: "helm/other-version",
    says: [
      "error parsing STDIN: error converting YAML to JSON: yaml: line {line}: mapping values are not allowed in this context",
    ],
    when: ["Pulled: … Digest: sha256:"],
    message: "Helm's own `Pulled:` and `Digest:` lines are piped to kubectl together with the manifests",
    cures: {
      "pull the chart first, and render the file":
        "helm pull oci://REGISTRY/PATH/CHART && helm template RELEASE CHART-VERSION.tgz",
    },
  },
  {
    id: "helm/registry-address",
    says: [
      "scheme prefix missing from remote",
      "cannot push directory, must provide chart archive",
      "scheme <https|http> not supported",
    ],
    when: ["<push|oci://>"],
    message: "`helm push` sends a packaged chart to an OCI registry only",
    cures: {
      "package it, and push to the path without the chart's name; for ChartMuseum, use the plugin's `helm cm-push`":
        "helm package CHART && helm push CHART-VERSION.tgz oci://REGISTRY/PATH",
    },
  },
  {
    id: "helm/repository-unreachable",
    says: [
      "<failed to do request|failed to perform … on source|failed to resolve>: … /v2/ … <i/o timeout|connection refused|connection reset by peer|no such host|TLS handshake timeout|context deadline exceeded>",
    ],
    when: ["<oci://|INSTALLATION FAILED|UPGRADE FAILED|helm pull|helm dep|helm install|chart pull>"],
    unless: NOT_A_POD,
    message:
      "the chart is in an OCI registry, which cannot be reached from here, even if the repository that lists it can",
    cures: { "set HTTPS_PROXY, or pull from a mirror; or download the .tgz elsewhere and install from the file": "" },
  },
  {
    id: "helm/other-version",
    says: [
      "set HELM_EXPERIMENTAL_OCI=1",
      "version is explicitly required for OCI registries",
      "scheme oci not supported",
      "repo oci: not found",
      "could not find protocol handler for: oci",
      "invalid_reference: invalid tag",
    ],
    message:
      "the chart is in an OCI registry, which this Helm, or the tool that embeds it, is too old to read properly",
    confirm: "helm version",
    cures: {
      "upgrade it (or Terraform's provider), and name the chart as oci://REGISTRY/PATH/CHART with --version": "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "manifest does not contain <a layer with mediatype|minimum number of descriptors>",
      "could not load config with mediatype",
    ],
    message: "what is at that OCI address is a container image, or a chart pushed by Helm before 3.7",
    cures: { "use the chart's own path in the registry, or push it again with `helm push`": "" },
  },
  {
    id: "helm/chart-not-found",
    says: [
      "failed to perform FetchReference on source: … not found",
      "Unable to locate any tags in provided repository",
      "Could not locate a version matching provided version string",
      "<Error:|FAILED:|download chart:|for remote reference:|locate chart … :|failed to get … :> {registry}/{chart}:{version}: not found",
      "<Error:|FAILED:|download chart:> failed to download oci://",
    ],
    when: OCI,
    unless: NOT_A_POD,
    message: "the registry has no such chart or version",
    cures: {
      "have the chart's name once at the end of the path (Terraform, Flux and Argo CD append `chart` to the repository), and the version exactly as it is tagged, with or without its `v`; a private one needs a login":
        "helm show chart oci://REGISTRY/PATH/CHART",
    },
  },
  {
    id: "helm/registry-address",
    says: [`/blobs/uploads/ … <404|405>`, "name unknown: The repository with name {repository} does not exist"],
    when: ["<helm push|oci://>"],
    unless: NOT_A_POD,
    message:
      "the registry has no repository at that path; Helm appends the chart's name to it, and ECR does not create one on a push",
    cures: { "push to the path without the chart's name or a tag, and create the repository or project first": "" },
  },
  {
    id: "helm/chart-not-found",
    says: [`${ANSWER} … /manifests/ … <400 Bad Request|404 Not Found>`],
    when: ["<oci://|INSTALLATION FAILED|UPGRADE FAILED|helm pull>"],
    unless: NOT_A_POD,
    message: "the registry has no chart at that path; unlike for a push, it must end in the chart's name",
    cures: {
      "name it in full, with the version as it is tagged":
        "helm show chart oci://REGISTRY/PATH/CHART --version VERSION",
    },
  },
  {
    id: "image/rate-limited",
    says: [`${ANSWER} … 429`],
    when: ["<oci://|INSTALLATION FAILED|UPGRADE FAILED|helm pull|helm dep|chart pull>"],
    unless: NOT_A_POD,
    message: "the chart's registry limits pulls from this address, as Docker Hub does for anonymous users",
    cures: { "log in, or pull through a mirror": "helm registry login REGISTRY" },
  },
  {
    id: "helm/other-version",
    says: ["failed to download chart for remote reference: Get oci://{address}: unsupported protocol scheme oci"],
    message:
      "the repository's index points to an OCI registry for this chart, and a plain HelmRepository of Flux cannot follow that",
    cures: {
      "use the registry itself: an OCIRepository, or a HelmRepository with `type: oci` and its oci:// address": "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: ["failed to resolve revision … cannot get digest for revision {revision}: … not found"],
    message:
      "Argo CD finds no tag {revision} at `repoURL`; with oci://, that is the chart's whole address, and `chart` is not added to it",
    cures: {
      "end `repoURL` with the chart's name and set `path: .`, or drop oci:// and keep `chart`; then check the tag": "",
    },
  },
]);
