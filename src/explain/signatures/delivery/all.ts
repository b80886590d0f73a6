import type { Signature } from "../../signature.ts";
import { argoAccessSignatures } from "./argo-access.ts";
import { applicationSignatures } from "./argo-applications.ts";
import { argoCommandSignatures } from "./argo-commands.ts";
import { argoComponentSignatures } from "./argo-components.ts";
import { argoPluginSignatures } from "./argo-plugins.ts";
import { argoRepositorySignatures } from "./argo-repositories.ts";
import { argoRolloutSignatures } from "./argo-rollouts.ts";
import { applicationSetSignatures } from "./argo-sets.ts";
import { singleSignOnSignatures } from "./argo-sso.ts";
import { applicationStatusSignatures } from "./argo-status.ts";
import { fluxSignatures } from "./flux.ts";
import { bootstrapSignatures } from "./flux-bootstrap.ts";
import { fluxObjectSignatures } from "./flux-objects.ts";
import { fluxOneSignatures } from "./flux-one.ts";
import { gitSignatures } from "./git.ts";
import { templateActionSignatures } from "./helm-actions.ts";
import { helmArgumentSignatures } from "./helm-arguments.ts";
import { chartSignatures } from "./helm-charts.ts";
import { helmCommandSignatures } from "./helm-commands.ts";
import { templateFunctionSignatures } from "./helm-functions.ts";
import { helperSignatures } from "./helm-helpers.ts";
import { lookupSignatures } from "./helm-lookups.ts";
import { missingValueSignatures } from "./helm-missing-values.ts";
import { ownershipSignatures } from "./helm-ownership.ts";
import { packagingSignatures } from "./helm-packaging.ts";
import { pluginSignatures } from "./helm-plugins.ts";
import { publishingSignatures } from "./helm-publishing.ts";
import { helmRefusalSignatures } from "./helm-refusals.ts";
import { registrySignatures } from "./helm-registries.ts";
import { releaseSignatures } from "./helm-releases.ts";
import { repositorySignatures } from "./helm-repositories.ts";
import { helmSlipSignatures } from "./helm-slips.ts";
import { templateSyntaxSignatures } from "./helm-syntax.ts";
import { templateSignatures } from "./helm-templates.ts";
import { helmProviderSignatures } from "./helm-terraform.ts";
import { valueSignatures } from "./helm-values.ts";
import { helmfileSignatures } from "./helmfile.ts";
import { imageUpdateSignatures } from "./image-updates.ts";
import { kustomizationSignatures } from "./kustomize-files.ts";
import { patchSignatures } from "./kustomize-patches.ts";
import { shapeSignatures } from "./kustomize-shapes.ts";
import { kustomizeToolSignatures } from "./kustomize-tools.ts";
import { versionSignatures } from "./kustomize-versions.ts";
import { secretStoreSignatures } from "./secret-stores.ts";
import { secretSignatures } from "./secrets.ts";
import { sideEffectSignatures } from "./side-effects.ts";
import { skaffoldSignatures } from "./skaffold.ts";
import { sopsSignatures } from "./sops.ts";
import { tillerSignatures } from "./tiller.ts";

/** The programs that render manifests and apply them. */
export const deliverySignatures: readonly Signature[] = [
  ...helmArgumentSignatures,
  ...helmCommandSignatures,
  ...releaseSignatures,
  ...ownershipSignatures,
  ...helmRefusalSignatures,
  ...templateActionSignatures,
  ...templateFunctionSignatures,
  ...templateSyntaxSignatures,
  ...missingValueSignatures,
  ...templateSignatures,
  ...helperSignatures,
  ...valueSignatures,
  ...chartSignatures,
  ...publishingSignatures,
  ...sideEffectSignatures,
  ...argoCommandSignatures,
  ...packagingSignatures,
  ...registrySignatures,
  ...repositorySignatures,
  ...lookupSignatures,
  ...pluginSignatures,
  ...tillerSignatures,
  ...helmSlipSignatures,
  ...helmfileSignatures,
  ...helmProviderSignatures,
  ...kustomizationSignatures,
  ...versionSignatures,
  ...kustomizeToolSignatures,
  ...patchSignatures,
  ...shapeSignatures,
  ...gitSignatures,
  ...argoComponentSignatures,
  ...argoRepositorySignatures,
  ...argoPluginSignatures,
  ...imageUpdateSignatures,
  ...applicationSetSignatures,
  ...applicationSignatures,
  ...applicationStatusSignatures,
  ...argoAccessSignatures,
  ...singleSignOnSignatures,
  ...argoRolloutSignatures,
  ...fluxObjectSignatures,
  ...fluxSignatures,
  ...bootstrapSignatures,
  ...fluxOneSignatures,
  ...sopsSignatures,
  ...secretStoreSignatures,
  ...secretSignatures,
  ...skaffoldSignatures,
];
