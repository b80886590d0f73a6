import { signatures } from "../../signature.ts";

/** Flux 1, its fluxctl and its Helm Operator. */
export const fluxOneSignatures = signatures({ from: "Flux", causes: ["client-fails"] }, [
  {
    id: "gitops/retries-exhausted",
    says: ["status {status} of release does not allow a safe upgrade"],
    message: "the release is in the state {status}, which the Helm Operator of Flux 1 does not upgrade from",
    confirm: "helm history RELEASE",
    cures: {
      "roll back to the last good revision, and set `spec.rollback.enable: true` for next time":
        "helm rollback RELEASE",
    },
  },
  {
    id: "api/missing-definition",
    says: ["error looking up API resources for {type}/{version}: not found"],
    message: "the repository holds a {type}, and the cluster has no CRD for it, so nothing is applied",
    cures: { "install that CRD first": "" },
  },
  {
    id: "gitops/wrong-namespace",
    says: [
      "<No pod|Could not find pod|Could not find running pod> … <selector|selectors> … <app=flux|weave-flux-agent>",
    ],
    confidence: "certain",
    message: "fluxctl looks for Flux's Pod in the namespace `default`, and it runs in another",
    cures: {
      "name that, or set FLUX_FORWARD_NAMESPACE; Flux 2 has its own command, `flux`": "fluxctl sync --k8s-fwd-ns flux",
    },
  },
  {
    id: "gitops/repository-login",
    says: ["attempt to push tag:", "The git repository … write access"],
    when: ["<flux|git repo not ready>"],
    message: "Flux 1 can read the repository, but its key may not push the tag by which it marks a sync",
    cures: {
      "give the deploy key write access, or run Flux with --git-readonly": "fluxctl identity --k8s-fwd-ns flux",
    },
  },
  {
    id: "kustomize/duplicate-resource",
    says: ["duplicate definition of {object} (in"],
    confidence: "certain",
    message:
      "{object} is defined in two files under --git-path; Flux 1 reads them all, and runs Kustomize only if told to",
    cures: { "remove one, or narrow --git-path; for overlays, add a .flux.yaml and --manifest-generation=true": "" },
  },
  {
    id: "gitops/no-such-path",
    says: ["unable to read root path … no such file or directory"],
    confidence: "certain",
    message: "the branch has no folder at Flux's --git-path",
    cures: { "correct it, relative to the repository's root, or commit a file there": "" },
  },
  {
    id: "gitops/repository-unreadable",
    says: ["chart not ready: <git repo has not been cloned yet|no existing git mirror found>"],
    is: "client-fails",
    confidence: "likely",
    message:
      "the Helm Operator has not cloned the chart's repository; if that lasts, it has no key or host key for it, since it does not share Flux's",
    cures: { "give it the key with `git.ssh.secretName`, and the host with `git.ssh.known_hosts`": "" },
  },
  {
    id: "gitops/repository-unreadable",
    says: ["git repo is not configured"],
    message:
      "Flux 1 has not cloned its repository: --git-url is missing or is not an SSH URL, its deploy key lacks write access, or the host key is unknown",
    cures: {
      "set --git-url to git@HOST:OWNER/NAME, and add this key to the repository with write access":
        "fluxctl identity --k8s-fwd-ns flux",
    },
  },
  {
    id: "kustomize/not-a-resource",
    says: ["loading resources from repo: parsing YAML doc from {file}:"],
    message: "Flux 1 reads every YAML file under --git-path, and {file} is no valid manifest",
    cures: { "mend it or move it out, or narrow --git-path": "" },
  },
]);
