import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";

/** Jobs and CronJobs that do not complete. */
export const jobSignatures = signatures({ from: "kubectl", causes: ["pods-not-ready"] }, [
  {
    id: "cronjob/missed-runs",
    from: "the CronJob controller",
    says: ["too many missed start time"],
    confidence: "certain",
    message: "the CronJob has missed more than 100 runs, as after a long suspension or outage",
    cures: { "set `startingDeadlineSeconds`, so that only recent misses count, or recreate it": "" },
  },
  {
    id: "cronjob/missed-runs",
    from: "the CronJob controller",
    says: ["<Missed scheduled time to start a job|Missed starting window for>"],
    severity: "warning",
    message:
      "a run could not start within `startingDeadlineSeconds`: the last one was still going, or the deadline is too short",
    cures: { "raise `startingDeadlineSeconds`, or keep runs shorter than the schedule's interval": "" },
  },
  {
    id: "cronjob/still-running",
    summary: "A CronJob skips runs while an earlier one is active",
    from: "the CronJob controller",
    says: ["Not starting job because prior execution is running"],
    severity: "warning",
    message: "an earlier Job is still active, and `concurrencyPolicy: Forbid` skips new runs until it ends",
    cures: { "find why it hangs, or delete it; `activeDeadlineSeconds` ends such Jobs": "kubectl get jobs {-n}" },
  },
  {
    id: "job/failed",
    from: "the Job controller",
    says: [
      "Job was active longer than specified deadline",
      "Pod was active on the node longer than the specified deadline",
    ],
    message: "the Job was stopped at its `activeDeadlineSeconds`, which includes the time that it waited for a node",
    cures: { "raise or remove `activeDeadlineSeconds`, or find in its log why it is slow": "" },
  },
  {
    id: "job/failed",
    from: "the Job controller",
    says: ["<BackoffLimitExceeded|Job has reached the specified backoff limit>"],
    is: "wait-fails",
    message: "the Job's Pods failed until its `backoffLimit` ran out; the reason is in their logs",
    cures: {
      "explain the logs, mend that, and recreate the Job; `restartPolicy: Never` keeps failed Pods to look at":
        "kubectl logs job/JOB {-n} | kubewhy explain",
    },
  },
  {
    id: "cronjob/unknown-time-zone",
    summary: "A CronJob's time zone does not exist",
    from: "the CronJob controller",
    says: ["invalid timeZone: {zone}: unknown time zone"],
    message: "{zone} is not a name in the time zone database",
    cures: { "write `timeZone` as a region and a city, such as Asia/Kolkata": "" },
  },
  {
    id: "cronjob/still-running",
    from: "the CronJob controller",
    says: ["Saw a job that the controller did not create or forgot"],
    severity: "note",
    message: "the CronJob owns a Job that it did not start, as `kubectl create job --from` makes; that does no harm",
    cures: {},
  },
  {
    id: "job/held-open",
    row: ({ kind, cells }) => kind === "Pod" && cells.STATUS === "NotReady" && /^1\/2$/.test(cells.READY ?? ""),
    message:
      "one container of {pod} has finished, and a sidecar such as istio-proxy keeps the Pod, and so its Job, from completing",
    cures: {
      "make it a native sidecar (an init container with `restartPolicy: Always`), turn injection off for the Job, or have the work stop it (/quitquitquit)":
        "",
    },
  },
  {
    id: "cronjob/schedule-with-seconds",
    from: "the CronJob controller",
    says: ["unparseable schedule … expected exactly 5 fields"],
    message: "a CronJob's schedule has five fields, without seconds or a year",
    cures: { "write it as minute, hour, day, month and weekday": "" },
  },
  {
    id: "job/failed",
    row: ({ kind, cells }) =>
      kind === "Job" &&
      (cells.STATUS === "Failed" ||
        (!cells.STATUS && /^0\//.test(cells.COMPLETIONS ?? "") && secondsIn(cells.AGE) > 3600)),
    is: "wait-fails",
    severity: "warning",
    message:
      "Job {name} has not completed: unless its work takes this long, its Pods fail or cannot start, or a sidecar keeps them running",
    cures: { "have it examined": "kubewhy diagnose job/{name} {-n}" },
  },
  {
    id: "job/failed",
    says: ["failed with exit code {code} matching FailJob rule"],
    message: "a container ended with code {code}, for which the Job's `podFailurePolicy` gives up without another try",
    cures: { "explain that Pod's log": "kubectl logs job/NAME {-n} | kubewhy explain" },
  },
  {
    id: "job/failed",
    says: ["Job has <failed indexes|exceeded the specified maximal number of failed indexes>"],
    message: "some indexes of the Job used up their `backoffLimitPerIndex`; `status.failedIndexes` lists them",
    cures: { "explain the log of such a Pod, which has the label batch.kubernetes.io/job-completion-index": "" },
  },
]);
