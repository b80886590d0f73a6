import { signatures } from "../../signature.ts";

/** Kustomize cannot apply a patch or a replacement. */
export const patchSignatures = signatures({ from: "Kustomize", causes: ["refused"], confidence: "certain" }, [
  {
    id: "kustomize/patch-has-no-target",
    says: ["does not exist; cannot merge or replace"],
    message:
      "a generator has `behavior: merge` or `replace`, and no base has a ConfigMap or Secret of that name and namespace",
    cures: { "give it the base's `name` and `namespace`, before any prefix, or drop `behavior` to create it": "" },
  },
  {
    id: "kustomize/patch-has-no-target",
    summary: "A patch matches no object",
    says: [
      "<failed to find unique target for patch|no matches for Id|no matches for OriginalId|no resource matches strategic merge patch>",
      "failed to find an object with … to apply the patch",
    ],
    message:
      "a patch matches no object: its name, namespace or apiVersion differs from the base's, or the base is not among the resources",
    cures: {
      "make its apiVersion, kind, name and namespace match the base's, before any prefix, or give the patch a `target`; a new object belongs under `resources`, as does the base":
        "",
      "for a project's published manifests, use the version of Kustomize that it names": "",
    },
    cases: [
      {
        when: ["kubeflow"],
        message:
          "a patch matches no object, usually because this is not the Kustomize version that this Kubeflow release is written for",
        cures: { "build with the version that the release's README names": "" },
      },
      {
        when: ["<no matches for Id|strategic merge patch> … [noNs]", "no matches for <Id|OriginalId> … ~X"],
        message:
          "a patch names no namespace while the base's object has one, which Kustomize 2.0 let pass and later versions do not; or its name or apiVersion differs",
      },
    ],
  },
  {
    id: "kustomize/patch-has-no-target",
    says: [
      "unable to find patch target {target} in resources",
      "cannot be mapped to a field in the set of known resources",
      "nothing selected by",
      "multiple matches for selector",
      "does not match a config with the following GVK",
    ],
    message: "a var, a replacement or `replicas` must name exactly one object among the resources, and does not",
    cures: {
      "correct its kind, apiVersion, name and namespace, or add the object to `resources`": "",
      "for a project's published manifests, use the version of Kustomize that it names": "",
    },
    cases: [
      {
        when: ["cannot be mapped to a field in the set of known resources"],
        message:
          "a var names an object that is not among the resources; in a project's own manifests, this is another Kustomize version than they are written for",
        cures: {
          "use the Kustomize that the project names; in your own, correct the var's `objref`, with its namespace, or move to `replacements`":
            "",
        },
      },
      {
        when: ["multiple matches for selector"],
        message: "the `source` of a replacement fits several objects",
        cures: { "give its kind, name and namespace": "" },
      },
      {
        when: ["resource with name {object} does not match a config"],
        message: "`replicas` names {object}, and the resources have no workload of that name",
        cures: { "give the name that it has in the base": "" },
      },
    ],
  },
  {
    id: "kustomize/patch-path-missing",
    summary: "A JSON patch names a path that does not exist",
    says: [
      "operation does not apply: doc is missing <path|key>",
      "Unable to remove nonexistent key",
      "error in <remove|replace|add> for path:",
      "Unable to access invalid index",
    ],
    message: "a JSON patch changes a path whose parent, key or list index does not exist in one of its targets",
    cures: {
      "use `op: add` and create the parent first, or narrow `target`; begin the path with /, and write a / inside a key as ~1":
        "",
    },
    cases: [
      {
        when: ["/<annotations|labels|nodeSelector>/{prefix}.<io|com|sh|dev>/"],
        message: "the patch's path has a key with a slash in it, which a JSON pointer takes for one more level",
        cures: { "write that slash as `~1`, as in /metadata/annotations/kubernetes.io~1ingress.class": "" },
      },
    ],
  },
  {
    id: "kustomize/patch-path-missing",
    says: [
      "options.index {index} is out of bounds for value",
      "unable to find <field|or create field> … in replacement target",
      "is missing for replacement source",
      "field specified in var … not found in corresponding resource",
    ],
    message: "a replacement or var names a field that the object does not have",
    cures: {
      "correct the path, as in `containers.[name=app].image` or `annotations.[example.com/key]`; for a target, add `options: {create: true}`":
        "",
    },
    cases: [
      {
        when: ["options.index {index} is out of bounds for value"],
        message:
          "a replacement splits the value at its `delimiter`, and it has no part {index}; the parts count from 0",
        cures: { "correct `index` or `delimiter`": "" },
      },
    ],
  },
  {
    id: "kustomize/bad-patch",
    says: ["replacements must specify a source and at least one target", "target must specify resources to select"],
    message: "an entry of `replacements` lacks its `source`, its `targets`, or a target's `select`",
    cures: {
      "give it a `source` that names an object and its `fieldPath`, and `targets` that each have `select` and `fieldPaths`":
        "",
    },
  },
  {
    id: "kustomize/bad-patch",
    says: ["Multiple Strategic-Merge Patches in one patches entry is not allowed"],
    message: "a patch with a `target` must be a single document",
    cures: { "split the file, or drop `target`": "" },
  },
  {
    id: "kustomize/bad-patch",
    summary: "A patch is neither a strategic merge patch nor a JSON patch",
    says: [
      "patch and path can't be set at the same time",
      "empty json patch operations",
      "patch appears to be empty; files=",
      "unable to parse SM or JSON patch",
      "must specify a target for <JSON patch|patch>",
      "must specify one of patch and path",
      "must specify the target name",
    ],
    message:
      "a patch is empty or incomplete: a merge patch needs `apiVersion`, `kind` and `metadata.name`, and a JSON patch is a list with a `target`",
    cures: { "add what is missing, check its indentation, and keep one patch in each file": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: ["wrong node kind", "is not expected to be a primitive type", "expected sequence or mapping node"],
    confidence: "likely",
    message: "a patch or resource has a list where a map belongs, or the reverse, or a bare value for either",
    cures: { "add or remove the dash at the node that the message shows, and check its indentation": "" },
  },
  {
    id: "kustomize/bad-patch",
    says: [
      "invalid memory address or nil pointer dereference … sigs.k8s.io/kustomize/api/ … <transformStrategicMerge|ApplySmPatch>",
    ],
    confidence: "likely",
    message: "this Kustomize crashes on a patch file with several documents that use `$patch: delete`",
    cures: { "put each in a file of its own, or upgrade Kustomize": "" },
  },
]);
