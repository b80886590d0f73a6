import { signatures } from "../../signature.ts";

/** Volume snapshots, and claims that are filled from one or from another claim. */
export const snapshotSignatures = signatures({ from: "the provisioner", causes: ["no-volume"] }, [
  {
    id: "volume/no-snapshot-class",
    says: ["cannot find CSI PersistentVolumeSource for volume", "snapshotting non-CSI volumes is not supported"],
    message:
      "the claim's volume was not made by a CSI driver, and only those take snapshots; local-path, hostPath and the built-in provisioners do not",
    cures: { "copy the data to a claim of a CSI class, or back up its files instead": "" },
  },
  {
    id: "volume/provisioning-fails",
    says: [
      "requested volume size … is less than the size … for the source snapshot",
      "new PVC request must be greater than or equal in size to the specified PVC data source",
    ],
    message: "the claim asks for less than the snapshot or claim that it is to be filled from",
    cures: { "recreate it with a request of at least the source's size": "" },
  },
  {
    id: "volume/provisioning-fails",
    says: ["source PVC and destination PVCs must be in the same storage class for cloning"],
    message: "this provisioner clones a claim only within its own StorageClass",
    cures: { "give the new claim the source's class, or restore from a snapshot instead": "" },
  },
  {
    id: "volume/provisioning-fails",
    says: ["DataSource Type VolumeSnapshot by Name {snapshot}: … <is not Ready|not bound|not found>"],
    message: "the VolumeSnapshot {snapshot} is not ready, or is not in the claim's own namespace",
    confirm: "kubectl get volumesnapshots -A",
    cures: {
      "create it in that namespace, and see that it becomes ready; that takes the snapshot controller and the driver's csi-snapshotter":
        "",
    },
  },
]);
