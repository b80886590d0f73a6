import { signatures } from "../../signature.ts";
import { BUILDING } from "./signs.ts";

/** A resource or a setting has another shape than Kustomize walks through. */
export const shapeSignatures = signatures({ from: "Kustomize", causes: ["refused"] }, [
  {
    id: "kustomize/not-a-resource",
    says: ["<nil> is <expectd|expected> to be <map[string]interface|string|either a|of type map>"],
    message:
      "a resource has a key with nothing under it, such as an empty `selector:`, `labels:` or `containers:`, and this old Kustomize cannot walk through that",
    cures: {
      "fill in or remove the empty keys, and check the indentation below them; a base must hold whole, valid objects":
        "",
    },
  },
  {
    id: "kustomize/not-a-resource",
    says: [
      "is <expectd|expected> to be <map[string]interface|either a string or a|a primitive type>",
      "containers path is not of type []interface",
    ],
    message:
      "a field of a resource or patch has the wrong shape: a list's dash is missing or extra, or a plain value stands where keys belong",
    cures: { "find the file, and correct that field": "kubewhy check FOLDER" },
  },
  {
    id: "kustomize/not-a-resource",
    says: ["roleRef cannot be found in"],
    message: "a RoleBinding or ClusterRoleBinding has no `roleRef` at its top level",
    cures: {
      "add it beside `subjects`, with `apiGroup`, `kind` and `name`; if the file is a patch, list it under `patches`":
        "",
    },
  },
  {
    id: "kustomize/duplicate-resource",
    says: ["GroupVersionKindName: … already exists b the map"],
    message: "an object is included twice: through two bases, or as a resource where a patch was meant",
    cures: { "list it once, and put changes to it under `patches`": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: ["found conflict between different patches"],
    message: "two patches of one kustomization set the same field of an object differently",
    cures: { "merge them, or move one into an overlay above": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: ["found multiple objects … targeted by patch"],
    message: "the patch's name fits several objects, as when one base is included under two prefixes",
    cures: {
      "move the patch into the overlay of the one that it is for, or give it a `target` with the full name": "",
    },
  },
  {
    id: "kustomize/bad-patch",
    says: ["must specify the target field in patchesJson6902"],
    message: "a JSON patch does not say which object it is for",
    cures: { "give its entry a `target` with `group`, `version`, `kind` and `name`": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: ["patch file {path} empty seems to be empty"],
    message: "the patch file {path} is empty",
    cures: { "write the patch, or take its entry out": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: ["delimiter option can only be used with scalar nodes"],
    message: "a replacement with `delimiter` points at a list or a map, and only a string can be split",
    cures: { "extend its field path to one value, such as `args.0`": "" },
  },
  {
    id: "kustomize/conflicting-settings",
    summary: "Two settings of a kustomization contradict each other",
    says: ["conflicting fieldspecs"],
    message: "a transformer's configuration repeats a field path that Kustomize has already, with another `create`",
    cures: { "remove that entry from `configurations` or `fields`, or give it the same `create`": "" },
  },
  {
    id: "kustomize/conflicting-settings",
    says: ["label name {label} exists in both commonLabels and labels"],
    message: "the label {label} is in both `commonLabels` and `labels`",
    cures: { "keep it only in `labels`, with `includeSelectors: true` so that the selectors stay as they are": "" },
  },
  {
    id: "kustomize/bad-generator",
    says: ["a <configmap|secret> must have a name"],
    when: BUILDING,
    message: "an entry of a generator has no `name`, often because a stray dash splits one entry in two",
    cures: { "give each entry one dash, with `name` and its `files`, `envs` or `literals` aligned": "" },
  },
  {
    id: "kustomize/bad-generator",
    says: ["line {line} has invalid utf8 bytes"],
    message: "a generator's env file is not UTF-8; in PowerShell, `>` writes UTF-16",
    cures: { "save it as UTF-8": "" },
  },
  {
    id: "kustomize/remote-base",
    says: ["failed to parse repo path segment"],
    message: "a remote resource's URL has no OWNER/REPOSITORY after its host",
    cures: { "write it as https://HOST/OWNER/REPOSITORY//FOLDER?ref=TAG": "" },
  },
  {
    id: "kustomize/not-a-resource",
    says: ["{path} must resolve to a file"],
    when: BUILDING,
    isLastResort: true,
    message:
      "{path} is a folder where a file is expected: a patch or a generator's source must be a file, and before Kustomize 2.1, as in kubectl up to 1.20, so must a resource",
    cures: { "name the files one by one; for a base, upgrade, or list it under `bases`": "" },
  },
  {
    id: "kustomize/bad-generator",
    says: [
      "json: cannot unmarshal array into Go struct field <ConfigMapArgs.configMapGenerator|SecretArgs.secretGenerator>.env of type string",
    ],
    confidence: "certain",
    message: "a generator's `env` takes one file, and holds a list",
    cures: { "rename it to `envs`, and use a current Kustomize": "" },
  },
  {
    id: "kustomize/duplicate-resource",
    says: ["var {variable} already encountered"],
    when: BUILDING,
    message: "the var {variable} is declared twice: a base that declares it is included through two overlays",
    cures: { "declare it once, in the top kustomization, or move to `replacements`": "kustomize edit fix --vars" },
  },
  {
    id: "yaml/number-for-string",
    says: [
      "cannot unmarshal <bool|number> into Go struct field Kustomization.<commonAnnotations|commonLabels|labels.pairs> of type string",
    ],
    message: "a label or annotation in the kustomization is a bare number or boolean, and must be text",
    cures: { "quote it": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: ["wrong node kind: expected {wanted} but got AliasNode"],
    message: "a patch or resource uses a YAML alias (`*name`) where this Kustomize cannot follow one",
    cures: { "write the value out there, or upgrade Kustomize": "" },
  },
]);
