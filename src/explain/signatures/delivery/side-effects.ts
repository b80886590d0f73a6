import { signatures } from "../../signature.ts";

const EARLY_HOOK = ["<helm.sh/hook: pre-install|failed pre-install|argocd.argoproj.io/hook: PreSync>"];
const MAKE_IT_A_HOOK = { "make it a hook too, with a lower weight or wave, or run the Job after the install": "" };

/** Kubernetes's own complaints, where the paste shows that a delivery tool's way of working brought them about. */
export const sideEffectSignatures = signatures({ causes: ["refused", "not-started", "wait-fails"] }, [
  {
    id: "config/missing-object",
    says: ["<Failed …|kubelet …|CreateContainerConfigError …> Error: <configmap|secret> {object} not found"],
    when: EARLY_HOOK,
    message:
      "a hook runs before the chart's ordinary objects are created, so {object}, which its Pod needs, does not exist yet",
    cures: MAKE_IT_A_HOOK,
  },
  {
    id: "admission/missing-service-account",
    says: ["is forbidden: error looking up service account {namespace}/{account}: serviceaccount"],
    when: EARLY_HOOK,
    message:
      "a hook runs before the chart's ordinary objects are created, so its ServiceAccount {account} does not exist yet",
    cures: MAKE_IT_A_HOOK,
  },
  {
    id: "config/missing-object",
    says: ["<Failed …|kubelet …|CreateContainerConfigError …> Error: <configmap|secret> {object} not found"],
    when: ["<configMapGenerator|secretGenerator>"],
    message:
      "Kustomize adds a hash to the name of the generated {object}, and did not rewrite this reference: the workload is in another namespace or kustomization, or is a custom resource",
    cures: {
      "give both the same `namespace` in one kustomization, or set `generatorOptions.disableNameSuffixHash: true`": "",
    },
  },
  {
    id: "field/immutable",
    says: ["is invalid: spec.selector: Invalid value: … field is immutable"],
    when: ["<commonLabels|includeSelectors: true>"],
    unless: ["Job … spec.template: Invalid value"],
    message: "Kustomize's `commonLabels` go into selectors too, and a selector cannot change once the object exists",
    cures: { "keep `commonLabels` as they were, and add new ones under `labels`, with `includeTemplates: true`": "" },
  },
  {
    id: "value/invalid",
    says: ["Invalid value: C:/Program Files/Git/{rest…}: must be an absolute path"],
    confidence: "certain",
    message: "Git Bash has turned an argument that begins with `/` into a Windows path",
    cures: { "run the command with MSYS_NO_PATHCONV=1, or put the value in a file": "" },
  },
]);
