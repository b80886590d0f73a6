import { signatures } from "../../signature.ts";
import { MOUNTED, STARTED } from "./milestones.ts";

/** Volumes that exist, and do not reach the Pod. */
export const mountSignatures = signatures({ from: "the kubelet", causes: ["mount-fails"], until: MOUNTED }, [
  {
    id: "volume/attached-elsewhere",
    says: ["Multi-Attach error", "already exclusively attached to one node", "Volume is already used by pod(s)"],
    also: ["already used by pod(s) {holder}"],
    until: ["AttachVolume.Attach succeeded", ...MOUNTED],
    confidence: "certain",
    message:
      "the volume is ReadWriteOnce and still attached to another node[[, for {holder}]]; in a rolling update the old Pod waits for the new, and the new for the disk",
    cures: {
      "have the old Pod stop first, with the Recreate strategy": `kubectl patch deployment {deployment} {-n} -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`,
      "for several replicas, use a StatefulSet or ReadWriteMany storage; if the old node is dead, delete its Pod and VolumeAttachment":
        "",
    },
    cases: [
      {
        when: ["<NotReady|node is down|node goes down|node went down|node fail|node crash|node shutdown|powered off>"],
        message:
          "the volume is still attached to a node that went down, and Kubernetes does not take it away until it knows that the node is off",
        cures: {
          "make sure that the machine is off, as two writers would corrupt the disk; then taint it, and remove the taint when it is back":
            "kubectl taint node DEAD_NODE node.kubernetes.io/out-of-service=nodeshutdown:NoExecute",
        },
      },
      {
        when: ["replicas: <2|3|4|5>", "<2|3|two|three|multiple> replicas"],
        message: "several replicas share one ReadWriteOnce volume, which only one node can attach[[; {holder} has it]]",
        cures: {
          "give each its own claim with a StatefulSet, or use ReadWriteMany storage (NFS, EFS, Azure Files); or run one replica with the Recreate strategy":
            "",
        },
      },
    ],
  },
  {
    id: "volume/no-formatter",
    summary: "The node lacks the program that formats a volume",
    says: ["failed to mount volume … [{filesystem}] … executable file not found"],
    message: "the node or the storage driver has no mkfs.{filesystem}, so the new volume cannot be formatted",
    cures: {
      "install it (xfsprogs for xfs, e2fsprogs for ext4), or choose another `fsType` in the StorageClass": "",
    },
    causes: ["mount-fails"],
  },
  {
    id: "volume/device-busy",
    summary: "multipathd holds the volume's device",
    says: [
      "is apparently in use by the system; will not make a filesystem here",
      "already mounted or mount point busy",
    ],
    message: "something on the node holds the disk, most often multipathd",
    cures: {
      "blacklist these devices in /etc/multipath.conf and restart multipathd; disable it only if the node has no multipath storage":
        "",
    },
  },
  {
    id: "volume/device-busy",
    says: ["device already in use and mounted elsewhere"],
    message: "the node still has the disk mounted at another path, which an earlier Pod or an older kubelet left",
    confirm: "findmnt | grep pvc-",
    cures: { "unmount the old path on the node, or drain and restart the node": "" },
  },
  {
    id: "volume/damaged-filesystem",
    summary: "The volume's file system needs repair",
    says: [
      "UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY",
      "fsck found errors on device",
      "Structure needs cleaning",
      "can't read superblock on",
    ],
    message: "the file system on the volume is damaged",
    cures: { "take a snapshot, then run fsck on the unmounted device from the node, or restore a backup": "" },
  },
  {
    id: "volume/slow-ownership",
    summary: "The kubelet changes the owner of every file before it starts the Pod",
    says: [
      "If the volume has a lot of files then setting volume ownership could be slow",
      "VolumePermissionChangeInProgress",
    ],
    message: "`fsGroup` makes the kubelet walk every file of the volume at each start",
    cures: { "set `securityContext.fsGroupChangePolicy: OnRootMismatch`": "" },
  },
  {
    id: "volume/resize-stuck",
    says: ["Waiting for user to (re-)start a pod to finish file system resize"],
    severity: "warning",
    message: "the disk has grown, and its file system grows when a Pod next mounts it",
    cures: { "restart the Pod that uses the claim": "" },
  },
  {
    id: "volume/bad-sub-path",
    summary: "A `subPath` cannot be mounted",
    says: ["failed to <prepare subPath|create subPath directory> for volumeMount {volume}"],
    message:
      "the `subPath` of {volume} cannot be mounted: the ConfigMap or Secret has no such key or has changed, or the volume is read-only or stale",
    cures: {
      "make `subPath` a key or an existing relative path in the volume, and delete the Pod so that it mounts afresh":
        "",
    },
    until: STARTED,
  },
  {
    id: "volume/damaged-filesystem",
    says: ["wrong fs type, bad option, bad superblock on /dev/"],
    when: ["<Filesystem has duplicate UUID|from snapshot|from a snapshot|cloned volume|VolumeSnapshot>"],
    unless: ["<ext4|ext3|it already contains>"],
    message: "the volume is a copy of another, and XFS refuses to mount two file systems with one UUID on a node",
    cures: { "add `nouuid` to the class's or the volume's `mountOptions`": "" },
  },
  {
    id: "volume/damaged-filesystem",
    says: ["wrong fs type, bad option, bad superblock on /dev/"],
    when: ["<-t xfs|fsType: xfs| xfs /var/>"],
    unless: ["it already contains"],
    message:
      "the driver's mkfs.xfs is newer than the node's kernel, which cannot mount what it made; or the volume is a clone, with the UUID of one that is mounted there",
    cures: {
      "see which in the node's `dmesg`; upgrade the kernel, use ext4 for new volumes, or for a clone add the mount option `nouuid`":
        "",
    },
  },
  {
    id: "volume/damaged-filesystem",
    says: ["wrong fs type, bad option, bad superblock on /dev/", "failed to mount the volume as … it already contains"],
    message:
      "the disk does not hold the file system that `fsType` names, is partitioned or damaged, or was formatted by a newer kernel",
    cures: {
      "make `fsType` match the disk; for a cloned XFS volume, add the mount option `nouuid`; otherwise take a snapshot and run fsck":
        "",
    },
  },
  {
    id: "volume/attached-elsewhere",
    says: ["rbd image {image} is still being used"],
    message: "another node still has the RBD image {image} mapped",
    cures: {
      "stop the old Pod or unmap the image there (`rbd status` names the node), and use `strategy: Recreate`": "",
    },
  },
  {
    id: "kubelet/stale-cache",
    says: ["couldn't propagate object cache", "failed to sync <secret|configmap> cache: timed out"],
    is: "mount-fails",
    severity: "warning",
    message: "the kubelet could not fetch a ConfigMap or Secret in time, as on a busy or starting node",
    cures: { "if the Pod stays stuck, check that the node reaches the API server, and restart the kubelet": "" },
  },
  {
    id: "kubelet/stale-cache",
    says: ["failed for volume … object {object} not registered"],
    is: "mount-fails",
    confidence: "likely",
    severity: "warning",
    message:
      "the kubelet is not tracking {object} for this Pod, as happens to one that has ended or is just starting; the object itself need not be missing",
    cures: {
      "for a finished Pod, ignore it; for one that stays stuck, look for an earlier Event, then delete the Pod or restart the kubelet":
        "",
    },
  },
  {
    id: "volume/token-not-issued",
    summary: "The kubelet gets no token for the Pod's ServiceAccount",
    says: ["failed to fetch token: serviceaccounts {account} not found"],
    message: "the Pod's ServiceAccount {account} was deleted, so no token can be mounted",
    cures: { "create the ServiceAccount again, and delete the Pod": "kubectl create serviceaccount {account} {-n}" },
  },
  {
    id: "volume/token-not-issued",
    says: [
      "failed to fetch token: the <API server does not have TokenRequest endpoints enabled|server could not find the requested resource>",
    ],
    message: "the API server does not issue the projected tokens that this Pod mounts",
    cures: { "start it with --service-account-issuer and --service-account-signing-key-file": "" },
  },
  {
    id: "system/storage-fails",
    says: [
      "<could not|cannot|can't|failed to|reading directory> … <: Input/output error|: I/O error>",
      "Engine of volume … dead unexpectedly",
      "applyFSGroup failed for vol … input/output error",
    ],
    until: [],
    causes: ["app-fails", "mount-fails"],
    message: "the volume's disk dropped out from under its mount, as when the storage or the network to it fails",
    confirm: "sudo dmesg | tail -50",
    cures: {
      "mend the storage, then delete the Pod so that the volume is attached afresh; run fsck if the errors stay": "",
    },
  },
  {
    id: "volume/resize-stuck",
    says: ["didn't find a plugin capable of expanding the volume"],
    unless: ["<External resizer is resizing|FileSystemResize|VolumeResize>"],
    severity: "warning",
    message:
      "the claim waits for a CSI resizer, and none has taken it up: the driver has none, or cannot expand, like local-path and NFS provisioners",
    cures: { "run the driver's csi-resizer, or copy the data to a larger claim": "" },
  },
  {
    id: "scheduling/claim-unbound",
    says: ["error processing PVC {namespace}/{claim}: PVC is not bound"],
    message:
      "the Pod is on a node while {claim} has no volume: `nodeName` bypasses the scheduler, which a WaitForFirstConsumer class waits for",
    cures: { "replace `nodeName` with a nodeSelector on kubernetes.io/hostname": "" },
  },
  {
    id: "volume/wrong-mode",
    summary: "A raw block volume is mounted as a file system, or the reverse",
    says: ["has volumeMode <Block|Filesystem>, but is specified in <volumeMounts|volumeDevices>"],
    message: "the claim's `volumeMode` does not fit the way that the container uses it",
    cures: {
      "list a Block volume under `volumeDevices` and a Filesystem one under `volumeMounts`, or use a new claim of the other mode, which starts empty":
        "",
    },
  },
  {
    id: "volume/mount-failed",
    says: ["cannot find volume {volume} to mount into container"],
    is: "not-started",
    message:
      "the kubelet has no mount for {volume}: two of the Pod's volumes name the same claim, or the Pod is being deleted",
    cures: { "list each claim once under `volumes`, and mount it several times with `subPath`": "" },
    until: STARTED,
  },
  {
    id: "volume/cannot-unmount",
    summary: "The kubelet cannot unmount a deleted Pod's volume",
    says: [
      "<UnmountVolume.TearDown|UnmountDevice> failed for volume … <target is busy|device or resource busy|directory not empty>",
    ],
    until: [],
    causes: ["stuck-deleting"],
    message:
      "something on the node still holds the volume, so its Pod stays Terminating: a process, or another container that mounts the kubelet's folder",
    confirm: "sudo fuser -vm PATH",
    cures: {
      "stop that process and unmount the path; give agents that mount the host `mountPropagation: HostToContainer`": "",
    },
  },
  {
    id: "host/missing-program",
    says: ["failed to exec git clone … executable file not found"],
    message: "a `gitRepo` volume is cloned by the kubelet, and the node has no git",
    cures: { "clone into an emptyDir from an init container; `gitRepo` is off since Kubernetes 1.33": "" },
  },
]);
