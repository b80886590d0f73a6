import { signatures } from "../../signature.ts";

/** Tools that check a manifest without a cluster. */
export const validatorSignatures = signatures({ causes: ["client-fails"] }, [
  {
    id: "api/no-schema",
    summary: "An offline validator has no schema for the kind",
    from: "kubeconform or kubeval",
    says: [
      "failed validation: could not find schema for {kind}",
      "Failed initializing schema … Could not read schema from HTTP",
    ],
    message:
      "the validator has no schema for {kind|this kind}: it knows only Kubernetes' own kinds of one release, and this is a custom resource, a removed version or a misspelling",
    cures: {
      "add a -schema-location with your CRDs' schemas, or correct `apiVersion` and `kind`; kubeval's schemas are no longer updated":
        "",
    },
  },
]);
