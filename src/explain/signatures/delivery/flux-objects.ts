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
  {
    id: "gitops/bad-substitution",
    from: "Flux",
    summary: "Flux's variable substitution fails",
    says: ["post build failed for", "variable substitution failed"],
    message:
      "a `${VAR}` in the manifests is not a variable that `postBuild` defines, or the ConfigMap or Secret in `substituteFrom` is missing",
    cures: {
      "define it, escape it as `$${VAR}`, or annotate the object kustomize.toolkit.fluxcd.io/substitute: disabled": "",
    },
    cases: [
      {
        when: ["substitute from {source} error"],
        message: "{source}, which `substituteFrom` names, is not in the Kustomization's own namespace",
        cures: { "create it there first, or mark it `optional: true`": "" },
      },
      {
        when: ["<bad substitution|missing closing brace|unable to parse variable name>"],
        message: "a script or dashboard in the manifests has a `${…}` of its own, which Flux tries to substitute",
      },
      {
        when: ["variable not set (strict mode): {variable}"],
        message:
          "`postBuild` does not define the variable {variable}, which usually belongs to a script or dashboard and is not escaped; strict mode is the default from Flux 2.9",
        cures: {
          "escape it as `$${VAR}`, or annotate the object kustomize.toolkit.fluxcd.io/substitute: disabled; if it is meant for Flux, define it":
            "",
        },
      },
    ],
  },
  {
    id: "rbac/forbidden",
    says: ["dry-run failed … User system:serviceaccount:{namespace}:default cannot"],
    message:
      "Flux's multi-tenancy lockdown applies as the `default` ServiceAccount of {namespace}, which may do nothing, because the Kustomization names no other",
    cures: {
      "set `serviceAccountName` to one that is bound to the roles it needs; in flux-system, that is kustomize-controller":
        "",
    },
  },
  {
    id: "gitops/notification-fails",
    says: ["postMessage failed: … <context deadline exceeded|i/o timeout|giving up after>"],
    message:
      "notification-controller cannot reach the Provider's address: a proxy is needed, a firewall blocks the way out, or `address` is wrong",
    cures: { "allow it, or set the Provider's `proxy`, and check the address in its Secret": "" },
  },
  {
    id: "gitops/artifact-unavailable",
    says: ["failed to extract layer contents from artifact: tar file entry … contained unsupported file type"],
    message:
      "the OCIRepository names a container image or another archive with links in it, not an artifact of manifests",
    cures: {
      "publish the manifests on their own":
        "flux push artifact oci://REGISTRY/NAME:TAG --path FOLDER --source URL --revision REVISION",
    },
  },
  {
    id: "value/invalid",
    says: ["{field} in body should match ^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$"],
    message: "`{field}` is a duration, and must end in ms, s, m or h; there is no unit for days",
    cures: { "write it as 10m or 24h": "" },
  },
  {
    id: "gitops/reference-missing",
    says: ["no {kind} objects found in flux-system namespace"],
    message: "the flux command looks only in flux-system unless told otherwise, and finds no {kind} there",
    cures: { "look in every namespace": "flux get all -A" },
  },
]);
