// Events which show that a Pod has got past a step, so that an earlier failure of that step is history.

export const STARTED = ["Started container"];

/** Volumes are mounted before the first image is pulled. */
export const MOUNTED = [
  ...STARTED,
  "<Pulling|Pulled|Created|Failed> … kubelet … <Pulling image|already present on machine|Created container|Failed to pull image>",
];

/** Only the scheduler's latest sentence about a Pod counts. */
export const SCHEDULED_OR_RETRIED = ["Successfully assigned", "FailedScheduling … nodes are available", ...MOUNTED];
/** Rook passes over the system's disk, and those that it already uses, on a sound node too. */
export const HAS_OSDS = [
  "ceph-volume … prepare successful",
  "<1|2|3|4|5|6|7|8|9> ceph-volume <raw|lvm> osd devices configured",
];
