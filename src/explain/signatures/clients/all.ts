import type { Signature } from "../../signature.ts";
import { accessSignatures } from "./access.ts";
import { admissionSignatures } from "./admission.ts";
import { ansibleSignatures } from "./ansible.ts";
import { apiSignatures } from "./apis.ts";
import { argumentSignatures } from "./arguments.ts";
import { cloudSignatures } from "./clouds.ts";
import { commandSignatures } from "./commands.ts";
import { connectionSignatures } from "./connection.ts";
import { controllerSignatures } from "./controllers.ts";
import { customKindSignatures } from "./custom-kinds.ts";
import { cutShortSignatures } from "./cut-short.ts";
import { dashboardSignatures } from "./dashboard.ts";
import { decodingSignatures } from "./decoding.ts";
import { definitionSignatures } from "./definitions.ts";
import { entraSignatures } from "./entra.ts";
import { expirySignatures } from "./expiry.ts";
import { fieldSignatures } from "./fields.ts";
import { incompleteObjectSignatures } from "./incomplete-objects.ts";
import { kubeconfigSignatures } from "./kubeconfig.ts";
import { librarySignatures } from "./libraries.ts";
import { libraryKubeconfigSignatures } from "./library-kubeconfig.ts";
import { localClusterSignatures } from "./local-cluster.ts";
import { loginSignatures } from "./login.ts";
import { loginPluginSignatures } from "./login-plugins.ts";
import { loginSessionSignatures } from "./login-sessions.ts";
import { noKubeconfigSignatures } from "./no-kubeconfig.ts";
import { oidcSignatures } from "./oidc.ts";
import { overloadSignatures } from "./overload.ts";
import { placeholderSignatures } from "./placeholders.ts";
import { pluginSignatures } from "./plugins.ts";
import { policySignatures } from "./policies.ts";
import { refusedConnectionSignatures } from "./refused-connection.ts";
import { refusedValueSignatures } from "./refused-values.ts";
import { removalSignatures } from "./removal.ts";
import { sessionSignatures } from "./sessions.ts";
import { signingSignatures } from "./signing.ts";
import { silenceSignatures } from "./silence.ts";
import { skewSignatures } from "./skew.ts";
import { terraformSignatures } from "./terraform.ts";
import { trustSignatures } from "./trust.ts";
import { unauthorizedSignatures } from "./unauthorized.ts";
import { updateSignatures } from "./updates.ts";
import { usageSignatures } from "./usage.ts";
import { validationSignatures } from "./validation.ts";
import { validatorSignatures } from "./validators.ts";
import { webhookSignatures } from "./webhooks.ts";
import { yamlSignatures } from "./yaml.ts";

/** kubectl and other clients, and what the API server answers them. */
export const clientSignatures: readonly Signature[] = [
  ...terraformSignatures,
  ...ansibleSignatures,
  ...definitionSignatures,
  ...yamlSignatures,
  ...placeholderSignatures,
  ...incompleteObjectSignatures,
  ...refusedValueSignatures,
  ...fieldSignatures,
  ...decodingSignatures,
  ...validationSignatures,
  ...updateSignatures,
  ...apiSignatures,
  ...customKindSignatures,
  ...skewSignatures,
  ...dashboardSignatures,
  ...noKubeconfigSignatures,
  ...libraryKubeconfigSignatures,
  ...kubeconfigSignatures,
  ...connectionSignatures,
  ...localClusterSignatures,
  ...refusedConnectionSignatures,
  ...silenceSignatures,
  ...overloadSignatures,
  ...expirySignatures,
  ...trustSignatures,
  ...entraSignatures,
  ...loginPluginSignatures,
  ...loginSessionSignatures,
  ...oidcSignatures,
  ...loginSignatures,
  ...unauthorizedSignatures,
  ...accessSignatures,
  ...signingSignatures,
  ...admissionSignatures,
  ...webhookSignatures,
  ...policySignatures,
  ...librarySignatures,
  ...controllerSignatures,
  ...removalSignatures,
  ...cloudSignatures,
  ...validatorSignatures,
  ...pluginSignatures,
  ...commandSignatures,
  ...usageSignatures,
  ...sessionSignatures,
  ...argumentSignatures,
  ...cutShortSignatures,
];
