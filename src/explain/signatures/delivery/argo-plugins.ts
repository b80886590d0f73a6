import { signatures } from "../../signature.ts";

/** Config management plugins of Argo CD. */
export const argoPluginSignatures = signatures({ from: "Argo CD", causes: ["client-fails"] }, [
  {
    id: "gitops/plugin-missing",
    summary: "Argo CD has no config management plugin for the source",
    says: [
      "<couldn't|could not> find cmp-server plugin",
      "config management plugin with name {plugin} is not supported",
      "config management plugin not supported",
    ],
    message:
      "no plugin sidecar of argocd-repo-server has that name or recognises the folder; plugins in argocd-cm ended with 2.8",
    cures: {
      "run it as a sidecar, and name it NAME-VERSION in the Application, or leave the name out and mend its `discover` rule":
        "",
    },
  },
  {
    id: "gitops/plugin-fails",
    says: ["missing Vault value for placeholder {placeholder} in string"],
    message: "argocd-vault-plugin finds no key {placeholder} at the path that it reads",
    cures: {
      "correct the placeholder or the avp.kubernetes.io/path annotation; a KV 2 path has `data/` after the mount": "",
    },
  },
  {
    id: "gitops/plugin-fails",
    says: ["Must provide a supported Vault Type"],
    message:
      "argocd-vault-plugin does not see AVP_TYPE: its settings are not in the environment of the container that runs it",
    cures: {
      "give them to the plugin's sidecar, not to the repo server, with `envFrom`; or name their Secret with -s in the plugin's command":
        "",
    },
  },
  {
    id: "gitops/plugin-fails",
    says: ["Could not find secrets at path {path}"],
    message: "Vault has nothing at {path}, the path that argocd-vault-plugin was given",
    cures: {
      "write it as MOUNT/data/NAME for a KV 2 engine and MOUNT/NAME for KV 1, and set AVP_KV_VERSION to match": "",
    },
  },
  {
    id: "gitops/plugin-fails",
    says: ["{program}: <1|line 1>: Not: <not found|command not found>"],
    message:
      "{program} is no program, but the text `Not Found`: the step that downloads it asked for a version or platform that does not exist",
    cures: { "correct the download's URL, and give curl --fail so that it stops on an error": "" },
  },
  {
    id: "gitops/plugin-fails",
    summary: "A config management plugin fails",
    says: ["<plugin sidecar failed|error generating manifests in cmp>"],
    is: "client-fails",
    message:
      "the plugin's own command fails, with the error at the end of the message; it sees only its sidecar's tools and variables, and the Application's with the prefix ARGOCD_ENV_",
    cures: {
      "give the sidecar the program, settings and credentials that it lacks, then refresh":
        "argocd app get APP --hard-refresh",
    },
  },
  {
    id: "gitops/plugin-fails",
    says: [
      "failed to unmarshal manifest: error converting YAML to JSON: yaml: line {line}: <mapping values are not allowed in this context|could not find expected|did not find expected>",
      "failed to unmarshal manifest: error unmarshaling JSON: … cannot unmarshal string into Go value of type",
    ],
    when: ["<plugin|helmfile|cmp >"],
    message:
      "the plugin's `generate` command prints something besides manifests, such as progress or a warning, and Argo CD reads all of its output as YAML",
    cures: { "send the rest to stderr, or move those steps to `init`": "" },
  },
]);
