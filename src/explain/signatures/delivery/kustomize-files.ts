import { signatures } from "../../signature.ts";
import { BUILDING, IN_FLUX } from "./signs.ts";

/** Kustomize cannot read a kustomization, or what it lists. */
export const kustomizationSignatures = signatures({ from: "Kustomize", causes: ["refused"], confidence: "certain" }, [
  {
    id: "kustomize/no-kustomization",
    summary: "The folder has no kustomization file",
    says: ["unable to find one of kustomization.yaml"],
    also: ["in directory {folder}"],
    message:
      "{folder|the folder} has no kustomization.yaml: the command is run in the wrong folder, or the file is missing or named otherwise",
    cures: {
      "point at the directory that has one, create one (`kustomize create --autodetect`), or apply plain files with -f":
        "",
    },
  },
  {
    id: "kustomize/no-kustomization",
    says: ["Found multiple kustomization files under", "Missing kustomization file"],
    message: "the folder must have exactly one kustomization file",
    cures: {
      "keep one of kustomization.yaml, kustomization.yml and Kustomization, and run the command in its folder": "",
    },
    cases: [
      {
        when: ["Missing kustomization file"],
        message: "`kustomize edit` works on the kustomization.yaml of the working directory, and there is none",
        cures: { "change to that folder first, or create the file": "kustomize create --autodetect" },
      },
    ],
  },
  {
    id: "kustomize/outside-root",
    summary: "A kustomization names a file outside its own folder",
    says: ["security; file {path} is not in or below", "kustomize … is not in or below"],
    message: "Kustomize reads single files only from its own folder and below, and {path|that file} is outside",
    cures: {
      "refer to that directory as a base, with a kustomization.yaml of its own, or move the file; or build with --load-restrictor LoadRestrictionsNone":
        "",
    },
  },
  {
    id: "kustomize/outside-root",
    says: ["new root {path} cannot be absolute"],
    message: "Kustomize takes no absolute path for a base",
    cures: { "write {path} relative to the kustomization.yaml": "" },
  },
  {
    id: "kustomize/duplicate-resource",
    summary: "One object is included twice",
    says: ["may not add resource with an already registered id: {object}", "Error: … id {object} already used"],
    derive: ({ found: { object = "" } }) => ({ object: object.replace(/\.\[noNs\]?$/, "") }),
    message: "{object} is included twice: through two bases, or as a resource where a patch was meant",
    cures: {
      "remove the duplicate from `resources`; to change it, list the file under `patches`; to have two, give each overlay its own `namespace` or `namePrefix`":
        "",
    },
    cases: [
      {
        when: IN_FLUX,
        message:
          "{object} is included twice; without a kustomization.yaml, Flux takes in every folder below `path`, bases and overlays alike",
        cures: {
          "point `path` at one overlay, or add a kustomization.yaml that lists each thing once; to change an object, use `patches`":
            "",
        },
      },
    ],
  },
  {
    id: "kustomize/duplicate-resource",
    says: ["namespace transformation produces ID conflict"],
    message:
      "`namespace:` moves every object into one namespace, and renames every Namespace to it, so two become the same",
    cures: { "set `namespace` in each base rather than above them, or remove the second object": "" },
  },
  {
    id: "kustomize/duplicate-resource",
    says: ["behavior must be merge or replace", "must merge or replace"],
    message: "a generator makes a ConfigMap or Secret that the base has already",
    cures: { "add `behavior: merge` or `behavior: replace` to the generator": "" },
  },
  {
    id: "kustomize/not-a-kustomization",
    summary: "kustomization.yaml holds another kind of object",
    says: [
      "json: unknown field spec",
      "invalid Kustomization: json: unknown field spec",
      "Failed to read kustomization file under",
      "apiVersion <for Kustomization |>should be kustomize.config.k8s.io",
    ],
    when: BUILDING,
    yieldsTo: ["kustomize/version-mismatch"],
    message:
      "a file named kustomization.yaml holds another object, usually Flux's own Kustomization, which has a `spec`",
    cures: {
      "give that file another name, and list it under `resources`; Kustomize's own is kustomize.config.k8s.io/v1beta1, kind Kustomization":
        "",
    },
  },
  {
    id: "kustomize/not-a-kustomization",
    says: ["expected kind != Component for path", "expected kind Component for path"],
    message: "a Component is listed under `resources`, or a Kustomization under `components`",
    cures: { "move the entry, or change that folder's kind; a Component is kustomize.config.k8s.io/v1alpha1": "" },
  },
  {
    id: "yaml/number-for-string",
    says: ["cannot unmarshal number into Go struct field Image.images.newTag of type string"],
    message: "`newTag` must be a string, but YAML reads bare digits as a number",
    cures: { 'quote it, as in newTag: "1.2"': "" },
  },
  {
    id: "kustomize/not-a-resource",
    summary: "A listed file is not a Kubernetes object",
    says: ["<missing Resource metadata|missing kind in object|missing metadata.name in object>"],
    message:
      "a file among the resources is not an object with `apiVersion`, `kind` and `metadata.name`: often Helm values, or a JSON patch",
    cures: {
      "add those, or take the file out of `resources`; in Flux, list the resources in a kustomization.yaml, or exclude it in .sourceignore":
        "",
    },
    cases: [
      {
        when: ["<apiVersion|kind>: ENC[AES256_GCM"],
        message: "SOPS has encrypted the whole file, with its `apiVersion`, `kind` and `metadata`",
        cures: { "encrypt only the data, with `encrypted_regex: ^(data|stringData)$` in .sops.yaml": "" },
      },
      {
        when: ["PatchStrategicMergeTransformer"],
        message:
          "a file under `patchesStrategicMerge` is a JSON patch, or lacks `apiVersion`, `kind` or `metadata.name`",
        cures: { "add those, or list it under `patches` with a `target`": "" },
      },
      {
        when: ["missing metadata.name in object"],
        message:
          "a listed object has no `metadata.name`: it uses `generateName`, is an unrendered template, or is a tool's configuration",
        cures: { "give it a name, or take the file out of `resources`": "" },
      },
    ],
  },
  {
    id: "kustomize/duplicate-resource",
    says: ["found multiple possible referrals", "merge conflict, found multiple objects"],
    message:
      "two ConfigMaps, Secrets or other objects had the same name before a prefix or hash, so Kustomize cannot tell which one a reference means",
    cures: {
      "give them different names, or keep each with its users in a base that has its own prefix or namespace": "",
    },
  },
  {
    id: "kustomize/empty",
    summary: "The kustomization lists nothing",
    says: ["kustomization.yaml is empty"],
    message: "the kustomization has no fields beyond its header, which Kustomize 5 refuses",
    cures: { "list its `resources`, or write `resources: []`": "" },
  },
  {
    id: "kustomize/cycle",
    summary: "A kustomization includes itself",
    says: ["cycle detected: candidate root"],
    message: "an overlay refers to a folder that contains the overlay",
    cures: { "move the shared files to a base directory beside the overlays, and refer to that": "" },
  },
  {
    id: "kustomize/bad-generator",
    summary: "A ConfigMap or Secret generator has a faulty entry",
    says: [
      "loading KV pairs: … invalid literal source {source}, expected key=value",
      "illegally repeats the key",
      "loading KV pairs: … <must resolve to a file|is not a valid key name>",
    ],
    when: ["<loading KV pairs|illegally repeats>"],
    message:
      "a generator's entry is not valid: `literals` are KEY=VALUE, `files` are single files, and each key comes once",
    cures: { "correct the entry; list each file by name, as KEY=PATH where two have the same name": "" },
  },
  {
    id: "kustomize/resource-missing",
    says: ["evalsymlink failure on {path} : <lstat|CreateFile>"],
    derive: ({ text }) => (/\/\*\.ya?ml/.test(text) ? {} : undefined),
    confidence: "certain",
    message: "the kustomization lists a pattern with `*`, and Kustomize expands none",
    cures: { "list each file": "kustomize edit add resource *.yaml" },
  },
  {
    id: "kustomize/resource-missing",
    summary: "A kustomization lists a path that cannot be read",
    says: [
      "evalsymlink failure on {path} : <lstat|CreateFile>",
      "<accumulating resources|rawResources failed to read Resources> … open {path}: no such file or directory",
    ],
    yieldsTo: ["kustomize/remote-base", "kustomize/version-mismatch", "kustomize/no-kustomization"],
    is: "client-fails",
    confidence: "likely",
    message: "the kustomization lists {path|a path}, which does not exist",
    cures: {
      "create or commit the file, or correct the entry: it is relative to the kustomization.yaml and case-sensitive, and takes no wildcards":
        "",
    },
    cases: [
      {
        when: ["config/<crd/bases/|rbac/role.yaml|webhook/manifests.yaml>"],
        message:
          "{path|a file that the kustomization lists} is generated by controller-gen, and has not been generated, or has another name by now",
        cures: { "generate it, and list it under the name that it gets": "make manifests" },
      },
      {
        when: ["evalsymlink failure on <https|http>:// … .<yaml|yml>"],
        message: "the URL is of a single manifest, and Kustomize builds only folders and Git repositories",
        cures: { "apply it with -f rather than -k, or list it under `resources`": "" },
      },
      {
        when: ["error: <must build at directory: not a valid directory: |>evalsymlink failure"],
        message:
          "there is no {path|such path}, seen from the working directory: the command is run in the wrong folder, or the kustomization lists a file that is missing",
        cures: {
          "run it from the project's root, with the folder that holds kustomization.yaml; or create the file, or correct its entry":
            "",
        },
      },
      {
        when: ["<loading KV pairs|NewResMapFromSecretArgs|NewResMapFromConfigMapArgs>"],
        message:
          "a generator reads {path|a file}, which does not exist; such files are often left out of Git, to be made from an example",
        cures: { "create it beside the kustomization.yaml, or correct the entry": "" },
      },
    ],
  },
  {
    id: "kustomize/resource-missing",
    says: ["<must build at directory|must be a directory to be a root>"],
    is: "client-fails",
    confidence: "possible",
    message: "Kustomize was given a file where it needs the folder of a kustomization.yaml",
    cures: {
      "pass the folder that holds kustomization.yaml, not the file; otherwise mend the file that the message names last":
        "",
    },
    cases: [
      {
        when: ["accumulat"],
        message:
          "a file under `resources` is not a valid manifest, so Kustomize then tries it as a folder; the part after `accumulation err` is the cause",
        cures: { "mend that file; `bases` and `components` take only folders": "kubewhy check FILE" },
      },
    ],
  },
  {
    id: "kustomize/deprecated-field",
    summary: "The kustomization uses a deprecated field",
    says: [
      "is deprecated. Please use … Run kustomize edit fix",
      "<patchesStrategicMerge|patchesJson6902|commonLabels> is deprecated",
    ],
    severity: "note",
    message: "the field still works, and has a successor",
    cures: { "rewrite the file": "kustomize edit fix" },
  },
  {
    id: "kustomize/unused-var",
    summary: "A var is defined and never used",
    says: ["well-defined vars that were never replaced"],
    severity: "warning",
    causes: [],
    message: "a var is not used, or stands in a field where Kustomize does not substitute",
    cures: { "use `replacements`, which reach any field, or list the field under `varReference`": "" },
  },
]);
