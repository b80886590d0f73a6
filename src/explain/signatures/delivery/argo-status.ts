import type { Row } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";

const applicationIs =
  (state: RegExp) =>
  ({ cells, line }: Row): boolean =>
    "HEALTH" in cells && state.test(line.text);

/** The state of an Application, where no message says why. */
export const applicationStatusSignatures = signatures({ from: "Argo CD", is: "client-fails" }, [
  {
    id: "gitops/cannot-render",
    says: ["Sync Status: Unknown"],
    row: applicationIs(/\sUnknown\s+(?:Healthy|Unknown|Missing)\b/),
    message:
      "Argo CD cannot compare the Application: it cannot read or render the source, or reach the cluster; its conditions say which",
    cures: { "read them": "argocd app get {name|APP} | kubewhy explain" },
  },
  {
    id: "gitops/out-of-sync",
    summary: "An Application differs from Git",
    says: ["Sync Status: OutOfSync"],
    row: applicationIs(/\sOutOfSync\s/),
    until: ["Sync Status: Synced"],
    severity: "warning",
    message:
      "the cluster differs from Git: it is not synced yet, or if a sync has just succeeded, a controller, a webhook or a default changes a field, or the chart renders random values",
    confirm: "argocd app diff {name|APP}",
    cures: {
      "sync it; leave a field that something else owns (an autoscaler's `replicas`) out of Git, or list it under `ignoreDifferences`":
        "",
    },
  },
  {
    id: "gitops/not-healthy",
    summary: "An object of an Application is not healthy",
    says: ["Health Status: <Degraded|Progressing>"],
    row: applicationIs(/\s(?:Degraded|Progressing)\b/),
    until: ["Health Status: Healthy"],
    severity: "warning",
    message:
      "an object of the Application is not healthy; what stays Progressing is often an Ingress or a LoadBalancer Service that never gets an address",
    confirm: "argocd app get {name|APP}",
    cures: {
      "mend that object; have the ingress controller publish its address in the Ingress's status, or give the kind a health check of your own":
        "kubewhy diagnose {-n}",
    },
  },
  {
    id: "gitops/sync-fails",
    says: ["SyncFailed … the server could not find the requested resource"],
    message:
      "the destination cluster does not serve this object's `apiVersion`: that version was removed, or its CRD is not installed",
    confirm: "kubectl api-versions",
    cures: { "move the manifest or chart to a version that is served, or install the CRD first": "" },
  },
  {
    id: "field/unknown",
    says: ["error building typed value from config resource: … field not declared in schema"],
    message:
      "the manifest has a field that the schema Argo CD compares with lacks: the CRD in the cluster is older than the chart, or the field is misspelt",
    cures: {
      "sync or apply the CRDs first, then the rest; if they are current, restart the application controller to drop its cache":
        "",
    },
  },
  {
    id: "gitops/shared-resource",
    says: ["Application has {count} orphaned resources"],
    severity: "note",
    message: "the namespace holds {count} objects that no Application manages, and the project asks to be told of them",
    confirm: "argocd app resources APP --orphaned",
    cures: { "commit those that belong to it, and list the others under the project's `orphanedResources.ignore`": "" },
  },
  {
    id: "gitops/out-of-sync",
    says: ["Resource not found in cluster: {object}"],
    severity: "warning",
    message:
      "{object} is in Git and was never applied: the Application is not synced yet, as syncing is manual by default, or its sync failed",
    confirm: "argocd app get APP --show-operation",
    cures: { "sync it, and read why if that fails": "argocd app sync APP" },
  },
  {
    id: "gitops/retries-exhausted",
    says: ["Skipping auto-sync: failed previous sync attempt to"],
    severity: "warning",
    message: "the last sync of this commit failed, and automatic sync does not try the same one again",
    confirm: "argocd app get APP --show-operation",
    cures: {
      "mend what failed, then push a commit or sync by hand; `syncPolicy.retry` tries more often":
        "argocd app sync APP",
    },
  },
  {
    id: "gitops/shared-resource",
    summary: "Two applications manage one object",
    from: "Argo CD",
    says: ["<SharedResourceWarning|RepeatedResourceWarning|appeared 2 times among application resources>"],
    severity: "warning",
    message: "the same object is rendered twice, so the copies overwrite each other",
    cures: {
      "remove it from one source; if a chart sets app.kubernetes.io/instance, switch Argo CD to annotation tracking":
        "",
    },
    cases: [
      {
        when: ["is part of <applications|a different application>"],
        message:
          "two Applications both render this object, or it carries another Application's app.kubernetes.io/instance label",
      },
    ],
  },
]);
