import { signatures } from "../../signature.ts";

/** Terraform's Helm provider. */
export const helmProviderSignatures = signatures({ from: "Terraform", causes: ["client-fails"] }, [
  {
    id: "terraform/plan-differs",
    summary: "A release's planned values change during the apply",
    says: ["Provider produced inconsistent <final plan|result after apply> … helm_release"],
    message:
      "the release came out otherwise than planned: the chart's version is not pinned, or it renders random values",
    cures: { "pin `version`, turn off the `manifest` experiment, upgrade the provider, and apply again": "" },
  },
]);
