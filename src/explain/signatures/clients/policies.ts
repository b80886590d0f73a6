import { denialReason } from "../../derive/reasons.ts";
import { signatures } from "../../signature.ts";

/** A webhook or a policy refuses the object. */
export const policySignatures = signatures({ from: "the API server", causes: ["refused"], confidence: "certain" }, [
  {
    id: "admission/autopilot",
    summary: "GKE Autopilot does not allow what the object asks for",
    says: ["the namespace {namespace} is managed and the request's verb"],
    causes: ["refused", "no-rights"],
    message: "GKE Autopilot lets nobody write in {namespace}, whatever RBAC allows",
    cures: { "use another namespace; for cert-manager, set global.leaderElection.namespace=cert-manager": "" },
  },
  {
    id: "admission/autopilot",
    says: ["denied the request: GKE <Warden|Policy Controller> rejected the request", "[denied by autogke-"],
    also: ["[denied by {constraint}]"],
    message:
      "GKE Autopilot refuses the workload[[ ({constraint})]]: it allows no privileged containers, host ports or host namespaces, hardly any hostPath, and only bounded resources",
    cures: {
      "turn off the part of the chart that needs it (often a node agent or a sysctl init container), or use a Standard cluster":
        "",
    },
  },
  {
    id: "admission/policy",
    says: ["image policy webhook backend denied one or more images"],
    message: "the cluster's image policy (on GKE, Binary Authorization) does not allow this image",
    cures: { "use an allowed or attested image, by digest, or add it to the policy's exemptions": "" },
  },
  {
    id: "admission/policy",
    says: ["denied the request: … <rego_parse_error|rego_type_error|rego_compile_error|rego_unsafe_var_error>"],
    message:
      "the ConstraintTemplate's Rego does not compile; Gatekeeper reads `rego` as version 0, without `if` and `contains`",
    cures: { "mend the line that it names; for the newer syntax, put the code under `code` with `version: v1`": "" },
  },
  {
    id: "admission/policy",
    says: ["admission webhook {policy} denied the request without explanation"],
    message:
      "the webhook {policy} refuses the object and gives no reason: it breaks a rule, or the webhook is set up wrongly",
    cures: {
      "read the log of the Pod behind it; in your own webhook, set `response.allowed`, and `response.status.message` when refusing":
        "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations",
    },
  },
  {
    id: "admission/policy",
    says: [
      "admission webhook {policy} denied the request",
      "ValidatingAdmissionPolicy {policy} with binding … denied request",
    ],
    derive: denialReason,
    is: "refused",
    confidence: "likely",
    message: "the cluster's policy or validator {policy} refuses the object[[: {reason}]]",
    cures: {
      "change the manifest to satisfy that rule, or ask the policy's owner for an exception or exclusion for the namespace":
        "",
    },
  },
  {
    id: "admission/policy",
    says: [
      "denied the request: … auth check fails, <additional privileges are required|require additional privileges>",
      "denied the request: … <kyverno-background-controller|kyverno-admission-controller|kyverno-cleanup-controller> <requires permissions|does not have permissions>",
    ],
    confidence: "certain",
    message: "Kyverno's own ServiceAccount has no rights on the kind that this policy generates or changes",
    cures: {
      'grant them in a ClusterRole with the label `rbac.kyverno.io/aggregate-to-background-controller: "true"`, or that of the controller named':
        "",
    },
  },
]);
