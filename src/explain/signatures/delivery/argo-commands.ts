import { signatures } from "../../signature.ts";

/** The argocd command gives up. */
export const argoCommandSignatures = signatures({ from: "Argo CD", causes: ["client-fails"] }, [
  {
    id: "gitops/not-healthy",
    says: ["timed out ({time}) waiting for app {application} match desired state"],
    is: "wait-fails",
    message:
      "{application} did not become synced and healthy in time: one of its objects stays Progressing or OutOfSync",
    confirm: "argocd app get {application}",
    cures: { "mend that object; raise --timeout only if it is slow": "kubewhy diagnose {-n}" },
  },
  {
    id: "gitops/project-forbids",
    says: ["project is referenced by {count} applications"],
    message: "a project cannot be deleted while Applications belong to it",
    confirm: "argocd app list --project PROJECT",
    cures: { "move them to another project first": "argocd app set APP --project OTHER" },
  },
  {
    id: "gitops/not-logged-in",
    says: ["FATA[{time}] EOF"],
    when: ["Proceed <insecurely |>(y/n)"],
    message: "`argocd login` asks a question about the server's TLS, and has no terminal to read the answer from",
    cures: {
      "give it the server's CA with --server-crt; over a port-forward to a server without TLS, pass --plaintext": "",
    },
  },
  {
    id: "field/required",
    says: ["Application {application} is invalid: spec.source: Required value"],
    when: ["sources:"],
    message:
      "the Application uses `sources`, and the installed CRD is from before Argo CD 2.6, which knows only `source`",
    cures: { "upgrade Argo CD together with its CRDs": "" },
  },
]);
