import { signatures } from "../../signature.ts";
import { OCI } from "./signs.ts";

/** How Helm, and the programs built on it, begin to say that an index or a chart cannot be downloaded. */
const FETCHING =
  "<is not a valid chart repository or cannot be reached|failed to fetch Helm repository index|could not download|/index.yaml|chart pull error>";
const NO_ANSWER = "index.yaml: <dial tcp|read tcp|proxyconnect|x509|tls:|net/http|EOF>";
const NOT_A_POD = ["<Failed to pull image|ErrImagePull|ImagePullBackOff>"];

/** Chart repositories with an index.yaml. */
export const repositorySignatures = signatures({ from: "Helm", causes: ["refused"], until: ["Update Complete"] }, [
  {
    id: "helm/repository-not-updated",
    says: [
      "Unable to get an update from the {repository} chart repository (https://kubernetes-charts<-incubator|>.storage.googleapis.com",
    ],
    unless: [NO_ANSWER],
    until: [],
    severity: "warning",
    causes: [],
    message:
      "{repository} points at storage.googleapis.com, where the old stable and incubator repositories were shut down in 2020",
    cures: {
      "point it at the archive, or remove it":
        "helm repo add {repository} https://charts.helm.sh/{repository} --force-update",
    },
  },
  {
    id: "helm/repository-not-updated",
    summary: "One chart repository cannot be refreshed",
    says: ["Unable to get an update from the {repository} chart repository"],
    until: [],
    yieldsTo: [
      "helm/registry-login",
      "helm/repository-unreachable",
      "helm/repository-certificate",
      "helm/repository-gone",
    ],
    causes: [],
    severity: "warning",
    message:
      "the repository {repository} does not answer: it has moved, its login has expired, or the network is in the way; that matters only for its own charts",
    cures: {
      "add it again with its current address and credentials, or remove it":
        "helm repo add {repository} URL --force-update",
    },
    cases: [
      {
        when: [NO_ANSWER],
        message:
          "this machine's network does not reach the repository {repository}: a proxy, a firewall or DNS is in the way; that matters only for its own charts",
        cures: { "set or correct HTTPS_PROXY, or mend DNS; if only this one fails, it has moved": "" },
      },
    ],
  },
  {
    id: "helm/repository-gone",
    says: [
      "<kubernetes-charts|kubernetes-charts-incubator>.storage.googleapis.com … <403|no longer available|is not a valid chart repository>",
    ],
    unless: [NO_ANSWER],
    confidence: "certain",
    message: "the old stable and incubator repositories at storage.googleapis.com were shut down in 2020",
    cures: {
      "use the archive at charts.helm.sh, also in Chart.yaml and in Helm 2's `helm init --stable-repo-url`; better, the chart's own repository":
        "helm repo add stable https://charts.helm.sh/stable --force-update",
    },
  },
  {
    id: "helm/repository-gone",
    says: [
      "cannot unmarshal !!str <!DOCTY … into helm.Index",
      "looks like oci://{registry} is not a valid chart repository or cannot be reached",
      "<invalid reference|object required> … /index.yaml",
      "unsupported protocol scheme oci",
      "testing repository connectivity: Get … /index.yaml: unsupported protocol scheme",
      "invalid Helm repository URL: oci URL scheme cannot be used with",
    ],

    message:
      "the address is treated as a chart repository, but has no index.yaml: it is an OCI registry, which cannot be added that way",
    cures: {
      "name the chart in full, with no `helm repo add` or --repo":
        "helm install RELEASE oci://REGISTRY/PATH/CHART --version VERSION",
      'in Flux, set `type: oci` on the HelmRepository; in Argo CD, `enableOCI: "true"` and a URL without oci://': "",
    },
    cases: [
      {
        when: ["unable to run: … --repo oci://"],
        message:
          "this Kustomize is too old for charts in OCI registries, which came in 5.2, and passes the address to Helm as --repo",
        cures: { "upgrade Kustomize, or the kubectl or Argo CD that has it built in": "" },
      },
      {
        when: ["helm pull --destination … --repo oci://"],
        message: "`repoURL` begins with oci://, and this Argo CD takes a Helm registry only without a scheme",
        cures: { 'drop oci:// there and in the repository\'s Secret, which needs `enableOCI: "true"`': "" },
      },
    ],
  },
  {
    id: "helm/repository-certificate",
    summary: "Helm does not trust the repository's certificate",
    says: [
      `${FETCHING} … x509: certificate <signed by unknown authority|has expired|is valid for|is not trusted>`,
      "/v2/ … x509: certificate signed by unknown authority",
    ],
    when: OCI,
    unless: NOT_A_POD,
    message:
      "the repository's certificate comes from a CA that this machine does not trust: a company proxy that inspects TLS, or a private CA",
    cures: {
      "pass that CA with --ca-file, or add it to the system's store; in Flux, `certSecretRef`; in Argo CD, `argocd cert add-tls`":
        "",
    },
    cases: [
      {
        when: ["x509: certificate has expired"],
        message:
          "the repository's certificate has expired, or this machine's clock or root certificates are out of date",
        cures: {
          "check the date, and update the system's CA certificates; otherwise the repository's owner must renew it": "",
        },
      },
      {
        when: ["x509: certificate is valid for"],
        message:
          "another server answers under the repository's name: DNS or a proxy leads elsewhere, or the repository has moved",
        cures: {
          "check what the name resolves to (in a Pod, look for a wildcard search domain), and take the current address from the project":
            "",
        },
      },
    ],
  },
  {
    id: "helm/repository-unreachable",
    summary: "The chart repository cannot be reached",
    says: ["127.0.0.1:8879 … connection refused"],
    severity: "warning",
    causes: [],
    message: "Helm 2's `local` repository answers only while `helm serve` runs",
    cures: {
      "start that, or remove the repository and refer to local charts as file://PATH": "helm repo remove local",
    },
  },
  {
    id: "helm/repository-unreachable",
    says: [
      `${FETCHING} … lookup {repository} on … <no such host|server misbehaving|i/o timeout|connection refused>`,
      `${FETCHING} … lookup {repository}: no such host`,
    ],
    when: OCI,
    message: "{repository} does not resolve where Helm runs: DNS fails there, or the repository has moved",
    confirm: "nslookup {repository}",
    cures: {
      "mend the resolver, or set HTTPS_PROXY if only a proxy reaches the internet": "",
      "if other names resolve, take the repository's current address from the project": "",
    },
    cases: [
      {
        when: ["looks like https://{owner}.github.io … Get http://"],
        message: "the repository redirects to {repository}, a name that no longer resolves: it has moved",
        cures: { "take its current address from the project": "helm repo add NAME URL --force-update" },
      },
      {
        when: ["on 10.<96.0|43.0|100.0|0.0|152.183>.10:53", "failed to fetch Helm repository index"],
        message:
          "the cluster's DNS cannot resolve {repository} for the Pod that fetches the chart: CoreDNS is down, or cannot reach its upstream resolver",
        confirm: "kubectl -n kube-system logs -l k8s-app=kube-dns | kubewhy explain",
        cures: {
          "mend CoreDNS's `forward` or the nodes' resolv.conf, or give the controller HTTPS_PROXY; check the name's spelling too":
            "",
        },
      },
    ],
  },
  {
    id: "helm/repository-unreachable",
    says: [
      "helm repo <add|update> … Error: context deadline exceeded",
      `${FETCHING} … <i/o timeout|connection refused|connection reset by peer|context deadline exceeded|stream error: stream ID|TLS handshake timeout|network is unreachable|no route to host|connection timed out|operation timed out|forcibly closed|did not properly respond|proxyconnect tcp|: EOF|unexpected EOF|first record does not look like a TLS handshake|server gave HTTP response to HTTPS client|remote error: tls>`,
      "<.tgz|.tgz&response-content-type=application%2Foctet-stream>: <dial tcp|read tcp|context deadline exceeded|net/http: TLS handshake timeout|unexpected EOF|EOF>",
    ],
    when: OCI,
    message:
      "this machine's network does not let the download through: a firewall, VPN or proxy blocks the way to the chart repository",
    confirm: "curl -I REPOSITORY_URL/index.yaml",
    cures: {
      "set HTTPS_PROXY where Helm runs, or try without the VPN or on another network; or download the .tgz elsewhere and install from the file":
        "",
    },
    cases: [
      {
        when: ["proxyconnect tcp"],
        message: "Helm is sent through a proxy that does not answer, or whose URL has the wrong scheme",
        cures: { "correct or unset HTTPS_PROXY; a proxy's own URL usually begins with http://": "" },
      },
      {
        when: ["dial tcp <127.0.0.1|0.0.0.0|[::1]|[::]>:443"],
        message: "the repository's name resolves to this machine itself: your DNS or hosts file blocks it",
        cures: { "use another resolver or a proxy, or correct /etc/hosts": "" },
      },
      {
        when: ["<ComparisonError|failed to generate manifest|failed to fetch Helm repository index|chart pull error>"],
        message:
          "the controller's Pod cannot get through to the chart repository: a proxy is needed, or a firewall or NetworkPolicy blocks the way out",
        cures: { "allow that traffic, or set HTTPS_PROXY and NO_PROXY on argocd-repo-server or source-controller": "" },
      },
    ],
  },
  {
    id: "helm/registry-login",
    says: [`${FETCHING} … <401 Unauthorized|403 Forbidden>`, "failed to fetch <http|https>://{address} : <401|403>"],
    when: ["<helm|chart|index.yaml|.tgz>"],
    unless: ["<apt-get|Failed to pull image>"],
    yieldsTo: ["helm/repository-gone"],
    message:
      "the chart repository refuses the request: it wants a login that is missing or has expired, or it has closed or moved",
    cures: {
      "add it with credentials, and --pass-credentials if the charts are on another host; in Flux, `secretRef`":
        "helm repo add NAME URL --username USER --password-stdin --force-update",
      "if it should be public, take its current address from the project": "",
    },
    cases: [
      {
        when: ["charts.bitnami.com"],
        message:
          "Bitnami's repository refuses the download: its charts have moved to an OCI registry and old versions are gone, or a proxy blocks the redirect",
        cures: {
          "use a current version from the registry":
            "helm install RELEASE oci://registry-1.docker.io/bitnamicharts/CHART",
        },
      },
      {
        when: ["401 Unauthorized"],
        message: "the chart repository wants a login, and Helm sends none, or one that has expired",
      },
    ],
  },
  {
    id: "helm/repository-gone",
    says: ["looks like https://{owner}.github.com/ … is not a valid chart repository or cannot be reached"],
    unless: ["https://<www|raw|api>.github.com"],
    confidence: "certain",
    message: "GitHub Pages left {owner}.github.com in 2021, and is served only at {owner}.github.io",
    cures: { "add the repository again, with .io in its address": "helm repo add NAME URL --force-update" },
  },
  {
    id: "helm/repository-gone",
    summary: "The address is not a chart repository",
    says: [
      "failed to get index: 404",
      "index.yaml : 404",
      "is not a valid chart repository or cannot be reached: <error converting YAML to JSON|error unmarshaling JSON|no API version specified> … <mapping values are not allowed in this context|cannot unmarshal string into Go value of type>",
      "is not a valid chart repository or cannot be reached",
    ],
    yieldsTo: [
      "helm/registry-login",
      "helm/repository-unreachable",
      "helm/repository-certificate",
      "helm/plugin-missing",
      "helm/folder-not-writable",
    ],
    message: "there is no chart repository at that address: it has moved or closed, or the URL is not the repository's",
    cures: {
      "take the current address from the project (for GitHub, OWNER.github.io/REPOSITORY); use an oci:// chart directly, without `repo add`":
        "",
      "for a repository of your own, publish an index": "helm repo index .",
    },
    cases: [
      {
        when: ["looks like https://<github.com|www.github.com|gitlab.com|bitbucket.org|artifacthub.io|hub.helm.sh>/"],
        message: "the URL is of the project's source or web page, not of its chart repository",
        cures: {
          "add the address from its instructions, often https://OWNER.github.io/REPOSITORY; if it publishes none, clone it and install from the folder":
            "",
        },
      },
      {
        when: [
          "looks like https://<ghcr.io|quay.io|registry-1.docker.io|docker.io|public.ecr.aws|registry.k8s.io>",
          ".<azurecr.io|pkg.dev|dkr.ecr.>",
        ],
        message: "the address is an OCI registry, which has no index and cannot be added as a repository",
        cures: { "name the chart in full": "helm install RELEASE oci://REGISTRY/PATH/CHART --version VERSION" },
      },
      {
        when: ["<error converting YAML to JSON|error unmarshaling JSON>"],
        message:
          "the address answers with a web page in place of index.yaml: it is not the repository's own, or a login page or proxy stands before it",
      },
    ],
  },
  {
    id: "helm/bad-index-entry",
    summary: "A repository's index has an invalid entry",
    says: [
      "skipping loading invalid entry for chart … validation: chart.metadata",
      "skipping loading invalid entry for chart … validation: chart.metadata.version {version} is invalid",
    ],
    severity: "note",
    message: "Helm skips one invalid chart version in a repository's index; the others can be used",
    cures: {},
  },
  {
    id: "helm/not-verified",
    summary: "A chart cannot be signed or verified",
    says: ["failed to fetch provenance", "could not load provenance file"],
    message: "--verify needs a .prov file beside the chart, and this chart was not published with one",
    cures: {
      "use a signed release, or ask its publisher to sign it; `verify` concerns signatures only, and has nothing to do with TLS":
        "",
    },
  },
  {
    id: "helm/not-verified",
    says: [
      "<pubring|secring>.gpg: no such file or directory",
      "private key not found",
      "openpgp: invalid data: tag byte does not have MSB set",
    ],
    when: ["<helm|Error: open>"],
    message: "Helm reads only the old binary keyring of GnuPG, not its .kbx file",
    cures: {
      "export the keys (with --export-secret-keys for signing), and pass the file with --keyring":
        "gpg --export > ~/.gnupg/pubring.gpg",
    },
  },
  {
    id: "helm/repository-unreachable",
    says: ["<index.yaml|.tgz> : <500|502|503|504|429>"],
    message: "the chart repository's server is down or overloaded, or a proxy in front of it is",
    cures: { "try again later, or use a mirror or the project's OCI registry": "" },
  },
  {
    id: "helm/repository-unreachable",
    says: ["exceeds the maximum index file size"],
    message: "the repository's index is larger than Flux accepts",
    cures: { "use the project's OCI registry, or raise --helm-index-max-size of source-controller": "" },
  },
  {
    id: "helm/repository-exists",
    summary: "The repository's name is taken",
    says: ["repository name ({repository}) already exists"],
    message: "{repository} was added before, with another URL or login",
    cures: { "replace it": "helm repo add {repository} URL --force-update" },
  },
]);
