import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { IN_ARGO_CD } from "./signs.ts";

/** What Kustomize runs other programs for: git for remote bases, Helm, and plugins. */
export const kustomizeToolSignatures = signatures({ from: "Kustomize", causes: ["refused"], confidence: "certain" }, [
  {
    id: "kustomize/remote-base",
    says: [
      "accumulating resources from {address}: Get … <TLS handshake timeout|i/o timeout|no such host|connection refused|connection reset by peer|context deadline exceeded>",
    ],
    message:
      "Kustomize cannot download {address}, which it fetches anew on every build; what follows in the message is only its second try, with git",
    cures: {
      "commit a copy of the file, or mend DNS or the proxy where it builds; in Flux, use a source of its own for it":
        "",
    },
  },
  {
    id: "kustomize/remote-base",
    says: ["evalsymlink failure on {folder}/kustomize-{number}/{path} :"],
    derive: whereHole("number", /^\d+$/),
    message: "the remote repository has no folder {path} at that `ref`: it has moved, or the URL is miswritten",
    cures: {
      "write it as https://HOST/OWNER/REPOSITORY//FOLDER?ref=TAG, in quotes, with a tag that has the folder": "",
    },
    cases: [
      {
        when: ["evalsymlink failure on {folder}/<tree|blob|releases>/"],
        message:
          "the URL is a browser's address, and Kustomize takes its /tree/BRANCH or /releases for folders of the repository",
      },
    ],
  },
  {
    id: "kustomize/remote-base",
    says: ["evalsymlink failure on {folder}/<https|http>:/"],
    unless: ["<git fetch|git cmd>"],
    yieldsTo: ["kustomize/version-mismatch"],
    confidence: "likely",
    message:
      "this Kustomize is too old for a URL there, as the one in kubectl before 1.21 is, and takes it for a local path; a newer one does that when the download fails",
    cures: { "use a current Kustomize, and check that the URL answers from this machine": "" },
  },
  {
    id: "kustomize/remote-base",
    summary: "A remote base cannot be fetched",
    says: [
      "hit {time} timeout running",
      "no git program on path",
      "no git program on path: exec: git: executable file not found in $PATH",
    ],
    message:
      "the clone of a remote base takes longer than Kustomize's limit, because the repository is large or the link is slow",
    cures: {
      "add `timeout=120&submodules=false` to the URL's query, or clone it yourself, or list a release's raw file": "",
    },
    cases: [
      {
        when: ["no git program on path"],
        message: "git is not installed, and Kustomize needs it to fetch a remote base",
        cures: { "install git in the same machine or image": "" },
      },
    ],
  },
  {
    id: "kustomize/remote-base",
    says: [
      "couldn't make loader for … trouble cloning",
      "accumulating resources … <git fetch|git cmd|trouble fetching|trouble cloning|URL is a git repository>",
      "git cmd = … exit status",
      "failed to run … git fetch --depth=1",
    ],
    is: "client-fails",
    confidence: "likely",
    message:
      "git cannot fetch a remote base: its `ref` or URL does not exist, or the repository is private or cannot be reached",
    cures: {
      "write it as https://HOST/OWNER/REPOSITORY//FOLDER?ref=TAG, without /tree/ or /blob/, and give git credentials for it; in Flux, use a GitRepository":
        "",
    },
    cases: [
      {
        when: ["/snap/"],
        message: "this kubectl or Kustomize is from a snap, whose git does not work",
        cures: { "install it from its release archive instead": "" },
      },
    ],
  },
  {
    id: "kustomize/remote-base",
    says: ["no matches found: {address}?ref="],
    message: "zsh takes the `?` in the URL for a file pattern, so the command never runs",
    cures: { "put the URL in quotes": "" },
  },
  {
    id: "kustomize/helm-disabled",
    summary: "`helmCharts` needs a flag",
    says: ["must specify --enable-helm"],
    message: "Kustomize runs Helm only when told to, and `kubectl apply -k` cannot tell it",
    cures: {
      "build with the flag; in Argo CD, put it in `kustomize.buildOptions` of argocd-cm":
        "kustomize build --enable-helm . | kubectl apply -f -",
    },
    cases: [
      {
        when: IN_ARGO_CD,
        message: "Argo CD runs Kustomize without --enable-helm, which `helmCharts` needs",
        cures: {
          "set `kustomize.buildOptions: --enable-helm` in argocd-cm, and refresh": "argocd app get APP --hard-refresh",
        },
      },
    ],
  },
  {
    id: "kustomize/helm-disabled",
    says: [
      "unknown shorthand flag: c in -c … unable to run: helm version -c --short",
      "this plugin requires helm V3 but got v4",
    ],
    message: "this Kustomize calls `helm version -c`, which Helm 4 no longer has",
    cures: { "upgrade Kustomize (or kubectl), or point --helm-command at Helm 3": "" },
  },
  {
    id: "kubectl/not-installed",
    says: [
      "kustomize: <command not found|not found>",
      "command not found: kustomize",
      "exec: <helm|kustomize>: executable file not found in $PATH",
      "installed?): exec: {program}: executable file not found in $PATH",
    ],
    message: "Kustomize or Helm is run as a program of its own here, and is not installed, or not on the PATH",
    cures: { "install it in the same machine or image; `kubectl kustomize` is built in": "" },
  },
  {
    id: "kustomize/plugins-disabled",
    summary: "The kustomization uses a plugin",
    says: ["<external plugins disabled|unable to load external plugin>"],
    message: "Kustomize runs plugins only when asked to",
    cures: {
      "build with --enable-alpha-plugins --enable-exec; in Argo CD, put those under `kustomize.buildOptions`": "",
    },
  },
  {
    id: "kustomize/plugins-disabled",
    says: ["failure in plugin configured via"],
    is: "client-fails",
    confidence: "likely",
    message: "a plugin that the kustomization runs has failed; one that decrypts secrets usually lacks its key",
    cures: { "read the plugin's own error above, and give it its key or settings where Kustomize runs": "" },
  },
  {
    id: "kustomize/install-fails",
    summary: "Kustomize's install script fails",
    says: [
      "kustomize_v{archive}.tar.gz: Cannot open",

      "install_kustomize.sh … Version {version} does not exist",

      "Version {version} does not exist or is not available for {platform}",
      "Github rate-limiter failed the request",
      "kustomize exists. Remove it first",
    ],
    causes: ["client-fails"],
    message: "that release of Kustomize has no build for this machine, as the old ones have none for Apple silicon",
    cures: { "raise the version, which a Makefile has in KUSTOMIZE_VERSION": "" },
    cases: [
      {
        when: ["tar.gz: Cannot open"],
        message:
          "an old copy of Kustomize's install script downloaded nothing: GitHub limited its call, or the release has no build for this machine",
        cures: { "download the release archive directly, or use the current script": "" },
      },

      {
        when: ["rate-limiter failed"],
        message: "Kustomize's install script asks GitHub's API, which limits anonymous calls from this address",
        cures: { "export GITHUB_TOKEN, or download the release archive directly": "" },
      },
      {
        when: ["Remove it first"],
        message: "Kustomize's install script does not overwrite the copy from an earlier run",
        cures: { "remove that file, and run again": "" },
      },
    ],
  },
  {
    id: "kustomize/remote-base",
    says: [
      "MalformedYAMLError: yaml: line {line}: mapping values are not allowed in this context in File: https://<github|gitlab>.com/",
    ],
    confidence: "likely",
    message:
      "Kustomize has downloaded the repository's web page and read it as YAML, rather than cloning the repository",
    cures: {
      "upgrade Kustomize, and write a folder as https://HOST/OWNER/REPOSITORY//FOLDER?ref=TAG; for one file, use its raw address":
        "",
    },
  },
  {
    id: "kustomize/wrong-arguments",
    summary: "Kustomize is given more than one folder",
    says: ["specify one path to <a kustomization directory|kustomization.yaml>"],
    causes: ["client-fails"],
    message: "Kustomize takes one folder and got more arguments; `kubectl kustomize` has no `build` or `edit`",
    cures: { "write `kubectl kustomize FOLDER`, or `kustomize build FOLDER`": "" },
  },
  {
    id: "kubectl/not-installed",
    says: ["bin/kustomize: No such file or directory"],
    confidence: "likely",
    message: "the Makefile runs its own copy of Kustomize from bin/, which has not been downloaded",
    cures: { "run the target that fetches it, usually `make kustomize`, and read its error if it fails": "" },
  },
  {
    id: "kubectl/not-installed",
    says: ["installed?): fork/exec /snap/bin/helm: permission denied"],
    message: "this Kustomize is a confined snap, which may not start Helm",
    cures: { "install Kustomize from its release archive instead": "" },
  },
  {
    id: "kustomize/wrong-arguments",
    says: ["invalid format of image, use one of the following options"],
    message: "`kustomize edit set image` got neither NAME:TAG nor NAME=IMAGE, often because a variable is empty",
    cures: { "write it so": "kustomize edit set image NAME=REGISTRY/IMAGE:TAG" },
  },
]);
