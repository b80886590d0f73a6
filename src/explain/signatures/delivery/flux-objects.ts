import { signatures } from "../../signature.ts";

/** Flux's own objects are written wrongly, or ask for what it cannot do. */
export const fluxObjectSignatures = signatures({ from: "Flux", causes: ["refused"] }, [
  {
    id: "value/unsupported",
    says: ["sourceRef.kind: Unsupported value: OCIRepository: supported values: HelmRepository, GitRepository, Bucket"],
    confidence: "certain",
    message: "a HelmRelease takes an OCIRepository in `chartRef`, not in `chart.spec.sourceRef`",
    cures: {
      "replace `spec.chart` with `spec.chartRef`, giving the OCIRepository's kind and name (Flux 2.3 or later)": "",
    },
  },
  {
    id: "admission/missing-service-account",
    says: [
      "Pod/{pod} dry-run failed … is forbidden: error looking up service account {account}: serviceaccount {name} not found",
    ],
    confidence: "certain",
    message:
      "Flux tries all objects before it applies any, and a bare Pod fails that while its ServiceAccount {account} does not exist yet",
    cures: {
      "use a Job or a Deployment, or leave the Pod out if it is a chart's test; or apply the ServiceAccount from a Kustomization that this one `dependsOn`":
        "",
    },
  },
  {
    id: "helm/chart-not-found",
    says: ["failed to download chart for remote reference: … /{chart}:{version}: not found"],
    derive: ({ text }) => (/\/([\w.-]+)\/\1:/.test(text) ? {} : undefined),
    message: "the HelmRepository's `url` ends in the chart's name already, and Flux appends `chart` to it",
    cures: { "end the `url` one level higher; an OCIRepository is the one that takes the whole address": "" },
  },
]);
