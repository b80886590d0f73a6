import { signatures } from "../../signature.ts";
import { HAS_OSDS } from "./milestones.ts";

const CLEAN_NODES = {
  "only on a new install with nothing to keep, as this destroys all of Ceph's data: delete the CephCluster, empty `dataDirHostPath` (/var/lib/rook) on every node, wipe its disks and install again":
    "",
};

/** Ceph, and Rook's installation of it. */
export const cephSignatures = signatures({ from: "Ceph", causes: ["mount-fails", "no-volume", "app-fails"] }, [
  {
    id: "container/data-of-other-cluster",
    says: ["The keyring does not match the existing keyring in"],
    message: "the node keeps a monitor's data from an earlier Rook cluster",
    cures: CLEAN_NODES,
  },
  {
    id: "container/data-of-other-cluster",
    says: ["handle_auth_bad_method server allowed_methods"],
    message: "the monitors refuse this key: it is left from an earlier cluster or OSD, or was copied wrongly",
    confirm: "ceph auth ls",
    cures: {
      "replace the keyring on the node, or the key in the Secret, with the one that Ceph lists": "",
      ...CLEAN_NODES,
    },
  },
  {
    id: "volume/backend-unreachable",
    says: ["failed for volume rook-ceph-crash-collector-keyring : secret rook-ceph-crash-collector-keyring not found"],
    message:
      "Rook makes this Secret once its monitors have a quorum, and they have none: /var/lib/rook is left from an earlier install, or the operator cannot reach them",
    confirm: "kubectl -n rook-ceph logs deploy/rook-ceph-operator",
    cures: { ...CLEAN_NODES, "otherwise check that Pods reach Services on other nodes, on TCP 3300 and 6789": "" },
  },
  {
    id: "volume/kernel-module",
    says: ["kernel {version} does not support required features", "libceph: … feature set mismatch"],
    message: "the node's kernel is too old for the features of this Ceph cluster or image",
    cures: { "upgrade the kernel, or mount with `mounter: rbd-nbd`; keep `imageFeatures` to layering": "" },
  },
  {
    id: "host/missing-program",
    says: ["binary lvm does not exist on the host"],
    message: "Rook needs LVM on the node to prepare its disks, and that is not installed",
    cures: { "install lvm2 on every storage node, and restart the operator": "" },
  },
  {
    id: "volume/backend-unreachable",
    says: ["libceph: connect {monitor} error -101"],
    message:
      "the node has no route to Ceph's monitors while a volume is still mounted, as when it is shut down without being drained",
    cures: { "drain the node before each restart": "" },
  },
  {
    id: "volume/share-login",
    says: ["<secret is not valid base64|adding ceph secret key to kernel failed>"],
    message:
      "the Secret does not hold Ceph's key: that looks like base64 already, and must still be encoded again under `data`",
    cures: { "put the output of `ceph auth get-key` under `stringData`": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "cannot start {monitors} mons on {nodes} node(s) when allowMultiplePerNode is false",
      "start {monitors} mons on {nodes} node(s) because allowMultiplePerNode is false",
    ],
    message: "the CephCluster asks for {monitors} monitors, each on a node of its own, and only {nodes} can take one",
    cures: {
      "add nodes or tolerate their taints; for a test cluster, set `mon.count: 1`, as cluster-test.yaml does": "",
    },
  },
  {
    id: "volume/provisioning-fails",
    says: ["subvolume group {group} does not exist"],
    message: "the CephFS has no subvolume group {group}, and the driver no longer creates it",
    cures: {
      "create it; under Rook, with a CephFilesystemSubVolumeGroup": "ceph fs subvolumegroup create FILESYSTEM {group}",
    },
  },
  {
    id: "volume/share-login",
    says: ["missing <ID|key> field {key} in secrets"],
    message: "the Ceph driver's Secret has no key {key}",
    cures: {
      "put `userID` and `userKey` (for an older CephFS driver, also `adminID` and `adminKey`) into the Secret that the class or volume names":
        "",
    },
  },
  {
    id: "volume/share-login",
    says: ["<provided secret is empty|stage secrets cannot be nil or empty>"],
    message: "the StorageClass or PersistentVolume names no Secret for the Ceph driver",
    cures: {
      "set the class's provisioner-secret and node-stage-secret parameters, or the volume's `nodeStageSecretRef`": "",
    },
  },
  {
    id: "volume/no-osd-disks",
    says: ["cephosd: skipping device {device}, detected an existing OSD"],
    unless: HAS_OSDS,
    confidence: "possible",
    severity: "warning",
    message: "{device} already holds an OSD; if this cluster has none on it, it is left from an earlier install",
    cures: { "only if its data can go, wipe it as Rook's teardown guide says, and restart the operator": "" },
  },
  {
    id: "volume/provisioning-fails",
    says: ["fork/exec /usr/local/bin/cephfs_provisioner: invalid argument"],
    message:
      "the Ceph key in the Secret's `data` was not encoded: it looks like base64 already, and so decodes to raw bytes",
    cures: { "put the key under `stringData`, or encode it once more": "" },
  },
]);
