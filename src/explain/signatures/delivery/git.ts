import { signatures } from "../../signature.ts";
import { IN_ARGO_CD } from "./signs.ts";

/** How Argo CD and Flux begin to say that they cannot read a Git repository. */
const READING =
  "<failed to list refs|unable to clone|git clone error|failed to clone repository|failed to checkout and determine revision|repository not accessible|Unable to connect … repository|error testing repository connectivity|service=git-upload-pack|git fetch origin|git repo not ready>";
const IS_GIT = ["<git|repository|argo|flux>"];

/** A GitOps controller and its Git server. */
export const gitSignatures = signatures({ from: "the GitOps controller", causes: ["client-fails"] }, [
  {
    id: "gitops/unknown-host-key",
    summary: "The Git server's SSH host key is not known",
    says: [
      "unable to clone ssh://{repository}, error: Certificate",
      "knownhosts: key <is unknown|mismatch>",
      "Host key verification failed",
      "user cancelled hostkey check",
    ],
    when: ["<knownhosts|hostkey|ssh://|git fetch|git@|remote repository|argo|flux>"],
    message: "the Git server's SSH host key is not in the client's known_hosts, or has changed",
    cures: {
      "compare the fingerprints with those the host publishes, then add the keys: with `argocd cert add-ssh --batch --from host-keys`, or to `known_hosts` in the Secret of Flux or git-sync":
        "ssh-keyscan HOST > host-keys && ssh-keygen -lf host-keys",
    },
  },
  {
    id: "gitops/repository-login",
    says: ["SSH agent requested but SSH_AUTH_SOCK not-specified"],
    message: "no SSH key is registered for that exact repository URL, so the controller looks for an agent",
    cures: {
      "add the key under the same URL as `repoURL`, in a Secret labelled argocd.argoproj.io/secret-type: repository; or use the https:// URL":
        "argocd repo add URL --ssh-private-key-path KEY",
    },
  },
  {
    id: "gitops/repository-login",
    says: [
      "ssh: no key found",
      "ssh: this private key is passphrase protected",
      "Load key … <invalid format|error in libcrypto>",
      "using an RSA key with SHA-1",
    ],
    when: IS_GIT,
    message:
      "the SSH key cannot be used: it is the public half, has lost its line breaks, has a passphrase, or is of a type that the server has dropped",
    cures: { "store a whole private key, ed25519 or ECDSA, without a passphrase and with its final newline": "" },
  },
  {
    id: "gitops/repository-login",
    summary: "The controller cannot log in to the repository",
    says: [
      "desc = unknown error: remote: Repository not found",

      `${READING} … <authentication required|authorization failed|repository not found|unable to authenticate|Permission denied (publickey)|Authentication failed|could not read Username|Invalid username or>`,
      "<desc =|failed to get git client for repo … :> <authentication required|authorization failed|repository not found>",
      "handshake failed: <ssh: |>unable to authenticate",
    ],
    when: ["<git|repo|argo|flux|rpc error|clone>"],
    unless: ["<Proxy Authentication Required|Failed to pull image>"],
    message:
      "the repository is private (or its URL is misspelt), and the controller has no credentials for that exact URL, or they have expired",
    cures: {
      "add a valid token or deploy key: `argocd repo add URL`, or for Flux a Secret named in `secretRef` (`flux create secret git`; bootstrap always needs one); the URL must match, with its scheme and .git":
        "",
      "when Flux is bootstrapped to another repository, delete the old flux-system Secret first, so that its key is added there":
        "",
    },
    cases: [
      {
        when: ["source secret up to date"],
        message:
          "bootstrap kept the flux-system Secret of an earlier run, whose key or token has no access to this repository",
        cures: {
          "keep a copy of that Secret, whose key other sources may use; then delete it, and bootstrap again":
            "kubectl -n flux-system delete secret flux-system",
        },
      },

      {
        when: ["<Repo:|repoURL:> https://<charts.|helm.>", "<Repo:|repoURL:> https://{owner}.github.io"],
        message:
          "the URL is a Helm repository, and Argo CD reads it as a Git one, because the source has `path` in place of `chart`",
        cures: {
          "name the chart in `chart` and its version in `targetRevision`; register the repository with type helm": "",
        },
      },
      {
        when: ["repoURL: … /<tree|blob|src>/<main|master>"],
        message: "`repoURL` is the address of a web page in the repository, not its clone URL",
        cures: {
          "end it at the repository's name, and put the folder in `path` and the branch in `targetRevision`": "",
        },
      },
      {
        when: ["<unable to authenticate|Permission denied (publickey)>"],
        message:
          "the Git server does not accept the controller's SSH key: its public half is not a deploy key of that repository, or it is another key than you think",
        cures: {
          "add the public key to the repository (for Flux 1, the one from `fluxctl identity`); use ed25519 or ECDSA, and the user git@":
            "",
          "when Flux is bootstrapped to another repository, delete the old flux-system Secret first, so that its key is added there":
            "",
        },
      },
    ],
  },
  {
    id: "gitops/repository-login",
    says: [
      "<key you are authenticating with has been marked as read only|Write access to repository not granted|deploy key does not have write access>",
      "failed to push to remote: <authorization failed|authentication required>",
      "Unable to push updated files … unknown error: Unauthorized",
    ],
    message: "the deploy key or token may read the repository, but not push to it",
    cures: {
      "give it write access; for Flux, delete the flux-system Secret and bootstrap again with --read-write-key": "",
    },
  },
  {
    id: "gitops/repository-certificate",
    summary: "The controller does not trust the repository's certificate",
    says: [
      `${READING} … <x509: certificate signed by unknown authority|SSL certificate problem|server certificate verification failed>`,
    ],
    when: ["<git|repository>"],
    message: "the repository's certificate is from a CA that the controller does not trust",
    cures: { "add the CA: `argocd cert add-tls HOST --from ca.crt`, or `ca.crt` in the Secret of Flux's source": "" },
  },
  {
    id: "gitops/repository-certificate",
    says: [`${READING} … x509: certificate is valid for … not {repository}`],
    message:
      "in the controller's Pod, {repository} resolves to another server, usually because a search domain of the nodes has a wildcard record; else that server's certificate lacks the name",
    confirm: "kubectl run dns --rm -it --image=busybox --restart=Never -- cat /etc/resolv.conf",
    cures: { 'remove that search domain or the wildcard, or set `ndots: "1"` in the Pod\'s `dnsConfig`': "" },
  },
  {
    id: "gitops/repository-unreachable",
    summary: "The controller cannot reach the Git server",
    says: [
      `${READING} … lookup {repository} on … <no such host|server misbehaving|i/o timeout|connection refused>`,
      `${READING} … <Could not resolve host|lookup {repository}: i/o timeout|lookup {repository}: no such host>`,
    ],
    when: ["<git|repository>"],
    unless: ["lookup argocd-"],
    is: "app-fails",
    confidence: "likely",
    message:
      "the controller's Pod cannot resolve {repository|the Git server's name}: CoreDNS is down or cannot reach its upstream resolver, or the name is private to your network",
    confirm: "kubectl -n kube-system logs -l k8s-app=kube-dns | kubewhy explain",
    cures: {
      "mend CoreDNS's `forward` (or the nodes' resolv.conf) and restart it; for a private name, forward its zone to your own DNS":
        "",
    },
  },
  {
    id: "gitops/repository-unreachable",
    says: [
      `${READING} … <i/o timeout|context deadline exceeded|connection refused|connection reset by peer|connection timed out|TLS handshake timeout|network is unreachable|no route to host|proxyconnect tcp|Error waiting on socket>`,
      "service=git-upload-pack: <Forbidden|EOF|unexpected EOF|Service Unavailable|Proxy Authentication Required>",
    ],
    when: ["<git|repository>"],
    unless: [":8081"],
    is: "app-fails",
    confidence: "likely",
    message:
      "the controller's Pod cannot get through to the Git server: a proxy is needed or refuses, or a firewall, a NetworkPolicy or the Pod network blocks the way out",
    cures: {
      "allow that traffic, or set HTTPS_PROXY and NO_PROXY on argocd-repo-server or source-controller; where port 22 is blocked, use HTTPS with a token":
        "",
    },
  },
  {
    id: "gitops/bad-repository-url",
    summary: "The URL is not that of a Git repository",
    says: [
      "service=git-upload-pack status code: <301|400|405>",
      `${READING} … <invalid pkt-len found|pkt-line|unsupported scheme|unsupported protocol scheme|repo URL is invalid|invalid auth method>`,
      "first path segment in URL cannot contain colon",
    ],
    when: IS_GIT,
    message:
      "the address is no Git URL that fits the credentials: a web page, a Helm repository, a wrong owner, or SSH in the short form",
    cures: {
      "use the clone URL with .git: https:// for a token, ssh://git@HOST/OWNER/NAME for a key; the owner is the account's name, not its email; a Helm repository takes `chart`, not `path`":
        "",
    },
  },
  {
    id: "gitops/bad-repository-url",
    says: ["git fetch origin … <HTTP 301|returned error: 301>"],
    message: "the Git server redirects this URL, as GitLab does without `.git`, and Argo CD does not follow",
    cures: { "end the URL in .git, in the Application and in the repository's Secret": "" },
  },
  {
    id: "gitops/repository-login",
    says: ["ssh-rsa that is about to be deprecated", `${READING} … ssh: no common algorithm for host key`],
    message: "the Git server no longer takes, or offers only, SSH signatures with SHA-1",
    cures: {
      "use an ed25519, ECDSA or rsa-sha2-512 key; for Azure DevOps, give source-controller --ssh-hostkey-algos=rsa-sha2-512,rsa-sha2-256":
        "",
    },
  },
  {
    id: "gitops/repository-unreadable",
    says: [`${READING} … : <object not found|entry not found|worktree contains unstaged changes>`],
    confidence: "possible",
    message:
      "the login works, but Flux's Git library cannot check out that history, as after a force push, with a broken submodule, or with files whose line ends or modes change on checkout",
    cures: {
      "see whether a fresh clone is whole and clean, and push a commit that mends it; turn off `recurseSubmodules` if you can":
        "git clone --recurse-submodules URL",
    },
  },
  {
    id: "gitops/repository-unreadable",
    says: [".git/<index|shallow|HEAD>.lock: File exists"],
    when: IN_ARGO_CD,
    message: "a git process was killed in argocd-repo-server, and has left a lock in its cached clone",
    cures: {
      "restart it; raise ARGOCD_EXEC_TIMEOUT or its memory if that recurs":
        "kubectl -n argocd rollout restart deployment argocd-repo-server",
    },
  },
  {
    id: "gitops/repository-unreadable",
    summary: "The controller cannot read the repository",
    says: [
      "<git repo not ready|failed to checkout and determine revision|error testing repository connectivity|repository not accessible|failed to clone repository>",
    ],
    is: "client-fails",
    message:
      "the controller cannot read the repository: its key or token has no access, the URL is wrong, or its Pod cannot reach the server",
    cures: {
      "clone the same URL with the same credentials from a Pod in its namespace; an ssh:// URL has a slash after the host, not a colon":
        "",
    },
    cases: [
      {
        when: ["Too many authentication failures"],
        message: "the SSH agent offers so many other keys that the Git server hangs up before the right one",
        confirm: "ssh-add -l",
        cures: { "name the one key with --private-key-file": "" },
      },
      {
        when: ["ssh:// … unknown error: remote:"],
        message:
          "the Git server took an SSH key that has no access to this project: an agent with several keys offers another first, or the key is not added there; else the project's path is wrong",
        confirm: "ssh-add -l; ssh -T git@HOST",
        cures: {
          "name the one key with --private-key-file, and give it write access to the project, which must exist already":
            "",
        },
      },
      {
        when: ["<git repo not ready|fluxctl>"],
        message:
          "Flux 1 cannot clone the repository: its key is not a deploy key there yet, the URL is wrong, or its Pod cannot reach the server",
        cures: {
          "add the key with write access, and check --git-url and --git-branch": "fluxctl identity --k8s-fwd-ns flux",
        },
      },
    ],
  },
  {
    id: "gitops/no-such-revision",
    summary: "The branch or tag does not exist",
    says: [
      "unable to resolve {revision} to a commit SHA",
      "couldn't find remote ref {revision}",
      "configured branch {revision} does not exist",
      "Remote branch {revision} not found in upstream",
      `${READING} … <reference not found|remote repository is empty>`,
    ],
    confidence: "certain",
    message: "the repository has no branch or tag {revision|of that name}",
    cures: {
      "set `targetRevision` (in Flux, `ref.branch` or --branch) to one that exists, such as main, or push it": "",
    },
    cases: [
      {
        when: ["git fetch --depth=1"],
        message:
          "the repository has no branch or tag {revision|of that name}, which `?ref=` in the remote base's URL asks for",
        cures: {
          "give a Git tag or branch of that repository, or a commit's whole hash; a chart's version is none of these":
            "",
        },
      },
      {
        when: ["remote repository is empty"],
        message: "the repository has no commit yet",
        cures: { "push one": "" },
      },
    ],
  },
  {
    id: "gitops/no-such-path",
    from: "Argo CD",
    says: ["app path is absolute"],
    confidence: "certain",
    message: "the Application's `source.path` begins with a slash, and must be relative to the repository's root",
    cures: { "remove the leading slash; for the root itself, write `path: .`": "" },
  },
  {
    id: "gitops/no-such-path",
    summary: "The path does not exist in the repository",
    says: [
      "{path}: app path <does not exist|is not a directory>",
      "kustomization path not found",
      "Unable to generate manifests in {path}: … lstat … no such file or directory",
    ],
    confidence: "certain",
    message: "the repository has no folder {path|at that path} in the revision that is synced",
    cures: {
      "correct `path` in the spec: a folder, relative to the repository's root, with forward slashes and no leading one; or commit and push the folder to that branch":
        "",
    },
  },
  {
    id: "gitops/repository-login",
    says: [
      "secret data: required fields <identity|username>",
      "invalid ssh auth option: <identity|known_hosts> is required",
    ],
    confidence: "certain",
    message:
      "the Secret does not fit the repository's URL: ssh:// needs `identity` and `known_hosts`, and https:// `username` and `password`",
    cures: {
      "make the Secret again with `flux create secret git`, or change the URL; to bootstrap with a token, pass --token-auth":
        "",
    },
  },
]);
