import { signatures } from "../../signature.ts";

const V1_DEFINITION = "in io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionSpec";

/** A CustomResourceDefinition does not suit the cluster, or the objects that it holds. */
export const definitionSignatures = signatures({ from: "the API server", causes: ["refused"], confidence: "certain" }, [
  {
    id: "api/half-migrated",
    says: [
      `ValidationError(CustomResourceDefinition.spec): unknown field <validation|version|subresources|additionalPrinterColumns> ${V1_DEFINITION}`,
      "cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field spec.<validation|version|subresources|additionalPrinterColumns>",
    ],
    message: "the CustomResourceDefinition says apiextensions.k8s.io/v1, but is still in the shape of v1beta1",
    cures: {
      "take the project's current CRDs, or move `version`, `validation` (as `schema`), `subresources` and `additionalPrinterColumns` into each of `spec.versions`":
        "",
    },
  },
  {
    id: "api/definition-refused",
    summary: "A CustomResourceDefinition is written for another Kubernetes release",
    says: [
      "ValidationError(CustomResourceDefinition. … unknown field <x-kubernetes-|preserveUnknownFields|selectableFields> … in io.k8s.apiextensions",
      "x-kubernetes-validations … compilation failed: … <undeclared reference|no matching overload for hasValue|undefined field namespace>",
      "openAPIV3Schema … default: Forbidden: must not be set",
      "at the root if the status subresource is enabled",
      "CustomResourceDefinition … is invalid: … spec.version: Required value",
      "additionalProperties: Forbidden: additionalProperties cannot be set to false",
    ],
    confidence: "likely",
    message: "the CustomResourceDefinition uses schema features that this cluster is too old for",
    confirm: "kubectl version",
    cures: { "upgrade Kubernetes, or install an earlier release of the project that supports this version": "" },
  },
  {
    id: "api/definition-refused",
    says: [
      "this property is in x-kubernetes-list-map-keys, so it must have a default",
      "Required value: protected groups must have approval annotation",
    ],
    message: "the CustomResourceDefinition is older than this cluster's rules for schemas and for k8s.io groups",
    cures: {
      "take the project's current CRDs; in your own, add what the message asks for (`default: TCP` on a port's protocol), or leave the k8s.io group":
        "",
    },
  },
  {
    id: "api/definition-refused",
    says: ["spec.preserveUnknownFields: Invalid value: true: <must be false|cannot set to true>"],
    message:
      "the CRD has `preserveUnknownFields: true`, which v1beta1 set by default and which stays on the live object",
    cures: {
      "set it to false, and apply again": `kubectl patch crd NAME --type=merge -p '{"spec":{"preserveUnknownFields":false}}'`,
    },
  },
  {
    id: "api/definition-refused",
    says: ["caBundle: Invalid value: … unable to load root certificates"],
    message:
      "the CRD's conversion webhook has a placeholder such as `Cg==` for its `caBundle`, which is refused since 1.31",
    cures: { "remove the `caBundle` line, or take the project's current CRDs": "" },
  },
  {
    id: "field/required",
    isAboutManifest: true,
    says: [
      "Required value: schemas are required",
      "must not be empty <for specified object fields|at the root>",
      "must have exactly one version marked as storage version",
    ],
    message: "the CustomResourceDefinition is written for v1beta1: v1 needs a structural schema for each version",
    cures: {
      "take the project's current CRDs, or give each of `spec.versions` a `schema.openAPIV3Schema` with types (x-kubernetes-preserve-unknown-fields keeps it open)":
        "",
    },
  },
  {
    id: "api/stored-version",
    summary: "A CRD drops a version in which objects are still stored",
    says: ["Invalid value: {version}: <must appear in|missing from> spec.versions"],
    message:
      "the new CustomResourceDefinition lacks {version}, in which the cluster has stored objects: another release of that CRD is installed, and this is a downgrade from it or skips a migration",
    confirm: "kubectl get crd NAME -o jsonpath='{.status.storedVersions}'",
    cures: {
      "use a release that still has {version}; rewrite the objects in the new version, then remove it from `status.storedVersions`; or delete the CRD, and its objects with it":
        "",
    },
  },

  {
    id: "api/stored-version",
    says: ["request to convert CR <from|to> an invalid group/version: {version}"],
    message:
      "objects are still stored as {version}, which their CRD no longer lists: an upgrade skipped its migration, or was rolled back",
    cures: { "put {version} back into the CRD, rewrite or delete those objects, and only then remove it": "" },
  },
  {
    id: "deletion/finalizer",
    says: [
      "not allowed while custom resource definition is terminating",
      "CustomResource deletion is in progress",
      "finalizers: - customresourcecleanup.apiextensions.k8s.io",
    ],
    message: "the CRD is being deleted, and waits for objects whose finalizers no controller removes any more",
    cures: {
      "remove the finalizers of its remaining objects, let the CRD go, and install it again": `kubectl patch KIND NAME {-n} --type=merge -p '{"metadata":{"finalizers":null}}'`,
    },
  },
  {
    id: "api/definition-refused",
    says: [
      "spec.versions: Invalid value: … per-version <schemas|subresources|additionalPrinterColumns> may not all be set to identical values",
    ],
    message: "the CustomResourceDefinition is in the shape of apiextensions.k8s.io/v1, and says v1beta1",
    cures: { "write v1, which needs Kubernetes 1.16; on an older cluster, move the schema to `spec.validation`": "" },
  },
  {
    id: "api/definition-refused",
    says: ["metadata.name: Invalid value: {name}: must be spec.names.plural"],
    message:
      "a CustomResourceDefinition must be named PLURAL.GROUP, and {name} is not; a Kustomize prefix or a renamed group does that",
    cures: { "make `metadata.name` agree with `spec.names.plural` and `spec.group`": "" },
  },
  {
    id: "api/definition-refused",
    says: [
      "rule: Forbidden: <estimated rule cost|contributed to estimated rule cost>",
      "estimated rule cost <exceeds|total for entire OpenAPIv3 schema exceeds> budget",
    ],
    message:
      "a CEL rule of the CustomResourceDefinition runs over lists or strings that have no bound, so the server assumes the worst cost",
    cures: {
      "set `maxItems` and `maxLength` on them and on the lists above them; for another project's CRD, use a release made for this cluster's version":
        "",
    },
  },
  {
    id: "api/definition-refused",
    says: [
      "spec.conversion.strategy: Required value",
      "spec.conversion.webhookClientConfig: Forbidden: should not be set when strategy is not set to Webhook",
    ],
    confidence: "certain",
    message:
      "the new CustomResourceDefinition has no conversion webhook, and the live one keeps the webhook's settings, whose `caBundle` another writer injected",
    cures: {
      "if no object needs converting any more, remove `spec.conversion` from the live CRD and apply again; else keep `strategy: Webhook` in the manifest":
        "",
    },
  },
]);
