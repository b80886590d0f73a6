import { signatures } from "../../signature.ts";
import { ON_MICROK8S } from "../settings.ts";
import { MOUNTED } from "./milestones.ts";

/** CSI drivers, and the storage clusters behind them. */
export const storageDriverSignatures = signatures({ from: "the kubelet", causes: ["mount-fails"], until: MOUNTED }, [
  {
    id: "volume/driver-not-on-node",
    summary: "The CSI driver is not running on the node",
    says: [
      "has no NodeID annotation",
      "cannot find NodeID for driver {driver}",
      "driver name {driver} not found in the list of registered CSI drivers",
      "does not contain driver {driver}",
      "not supported by driver {driver} (no CSIDriver object)",
    ],
    message: "{driver|the CSI driver} is not installed, or its node plugin does not run on this node",
    confirm: "kubectl get csinodes; kubectl get daemonsets -A",
    cures: {
      "install the CSI driver, and let its DaemonSet run there (tolerations); on MicroK8s or k0s, set the chart's kubelet directory":
        "",
    },
    cases: [
      {
        when: [...ON_MICROK8S, "k0s"],
        message:
          "{driver|the CSI driver} registers in /var/lib/kubelet, and this distribution keeps the kubelet's directory elsewhere",
        cures: {
          "set the chart's kubelet directory: /var/snap/microk8s/common/var/lib/kubelet, or /var/lib/k0s/kubelet": "",
        },
      },
    ],
  },
  {
    id: "volume/driver-not-on-node",
    says: [
      "error generating accessibility requirements: <topologyKeys … were not found on any nodes|no topology key found>",
      "<no topology key found on CSINode|no topology key found for node|no available topology found>",
    ],
    causes: ["no-volume"],
    message:
      "the CSI driver's node Pod does not run on the node, as when it does not tolerate a taint there or crashes, so the provisioner does not know the zone",
    confirm: "kubectl get csinodes",
    cures: {
      "get the driver's node DaemonSet running there: check its tolerations, its log and its access to instance metadata":
        "",
    },
    cases: [
      {
        when: [...ON_MICROK8S, "k0s"],
        message:
          "the CSI driver has not registered, as it looks in /var/lib/kubelet and this distribution keeps the kubelet's directory elsewhere",
        cures: {
          "set the chart's kubelet directory: /var/snap/microk8s/common/var/lib/kubelet, or /var/lib/k0s/kubelet": "",
        },
      },
    ],
  },
  {
    id: "volume/driver-not-on-node",
    says: ["expected valid fsGroupPolicy, received nil value or empty string"],
    message: "the kubelet is newer than the API server, which does not fill in the CSIDriver's `fsGroupPolicy`",
    confirm: "kubectl version; kubectl get nodes",
    cures: { "upgrade the control plane, or take the kubelet back to its version and hold the package": "" },
  },
  {
    id: "volume/driver-not-on-node",
    says: ["timed out waiting for external-attacher of {driver} CSI driver"],
    message:
      "the controller of {driver} does not attach the volume: it is not installed or running, or lacks cloud permissions",
    cures: {
      "install the driver and read its csi-attacher log; a driver that attaches nothing needs `attachRequired: false` in its CSIDriver":
        "",
    },
  },
  {
    id: "volume/driver-not-on-node",
    says: ["failed to get Plugin from volumeSpec … no volume plugin matched"],
    message:
      "the kubelet has no plugin for this kind of volume: a FlexVolume driver is not in its plugin directory, or the built-in one was removed from Kubernetes",
    cures: {
      "move the volume to the storage's CSI driver; for FlexVolume, install it in the kubelet's --volume-plugin-dir and restart the kubelet":
        "",
    },
  },
  {
    id: "volume/no-iscsi",
    summary: "The node lacks the iSCSI initiator",
    says: [
      "iscsiadm … <No such file or directory|not found>",
      "make sure you have iscsiadm/open-iscsi installed",
      "iscsi: failed to … executable file not found",
    ],
    causes: ["mount-fails", "app-fails"],
    message: "the node has no iSCSI initiator, which this storage needs",
    cures: { "install it on every node": "sudo apt-get install -y open-iscsi && sudo systemctl enable --now iscsid" },
  },
  {
    id: "volume/no-iscsi",
    says: [
      "iscsiadm: <can not connect to iSCSI daemon|Cannot perform discovery. Initiatorname required>",
      "could not connect to iscsid",
    ],
    message: "iscsid is not running on the node, or has no initiator name",
    cures: { "start it on every node": "sudo systemctl enable --now iscsid" },
  },
  {
    id: "volume/no-iscsi",
    says: ["chroot: can't execute /usr/bin/env: No such file"],
    message:
      "the driver runs the node's iscsiadm through a shell, and this node, like Talos, has neither in the usual place",
    cures: { "on Talos, add the iscsi-tools extension, and point the driver at /usr/local/sbin/iscsiadm": "" },
  },
  {
    id: "volume/backend-unreachable",
    summary: "The CSI driver's first call to its storage still hangs",
    says: ["an operation with the given Volume ID … already exists"],
    causes: ["mount-fails", "no-volume"],
    message:
      "the driver's earlier call has not returned, usually because it cannot reach the storage cluster, or that is unhealthy",
    cures: { "check the storage's health (`ceph status`) and the network to it, then restart the driver's Pods": "" },
  },

  {
    id: "volume/driver-not-on-node",
    says: [
      "dial unix … csi.sock: connect: <connection refused|no such file or directory>",
      "Still connecting to unix:// … csi",
    ],
    is: "mount-fails",
    confidence: "likely",
    message:
      "the CSI driver's own container is not listening on its socket: it crashes, or its node plugin uses another kubelet directory",
    cures: {
      "explain the log of the driver's main container, rather than a sidecar's; on MicroK8s or k0s, set the chart's kubelet directory":
        "",
    },
  },
  {
    id: "volume/driver-no-metadata",
    summary: "A CSI driver cannot read its instance's metadata",
    says: [
      "<could not get EC2 instance identity metadata|all specified metadata sources are unavailable|EC2 instance metadata is not available>",
    ],
    unless: ["<kubernetes api is available|Retrieved metadata from Kubernetes>"],
    causes: ["mount-fails", "no-volume", "app-fails", "node-not-ready"],
    message:
      "the driver cannot reach EC2's instance metadata: IMDSv2's hop limit of 1 keeps Pods out, or the node is not on EC2",
    cures: {
      "set the hop limit to 2 in the launch template, or give the controller AWS_REGION and a role of its own (IRSA)":
        "",
    },
  },
  {
    id: "volume/kubelet-directory",
    says: [
      "unmounted volumes=[registration-dir]",
      "hostPath type check failed: … /kubelet/<plugins_registry|plugins|pods> is not a directory",
      "MountVolume.SetUp failed … rpc error … mkdir … /kubelet/<pods|plugins>/ … no such file or directory",
      "applyFSGroup failed for vol … lstat </var/snap/microk8s/|/var/lib/k0s/> … /mount: no such file or directory",
    ],
    message: "the storage driver is set up for another kubelet directory than this distribution uses",
    cures: {
      "set the chart's kubelet directory: /var/lib/kubelet, on MicroK8s /var/snap/microk8s/common/var/lib/kubelet, and on k0s /var/lib/k0s/kubelet":
        "",
    },
  },
  {
    id: "volume/kubelet-directory",
    summary: "A storage driver does not find the kubelet's directory",
    says: ["failed to get arg root-dir"],
    causes: ["no-volume", "app-fails"],
    message: "Longhorn cannot work out where this distribution keeps the kubelet's files",
    cures: {
      "set the chart's `csi.kubeletRootDir`: /var/lib/kubelet, or on MicroK8s /var/snap/microk8s/common/var/lib/kubelet":
        "",
    },
  },
  {
    id: "volume/kernel-module",
    summary: "The node's kernel lacks the storage's module",
    says: [
      "Module <rbd|ceph|nbd|nfs|iscsi_tcp|dm_crypt|nvme_tcp|nvme-tcp> not found",
      "Failed to set nvme_core io_timeout",
      "<failed to load rbd kernel module|RBD image feature set mismatch>",
      "occurred while running modprobe args",
    ],
    message: "the node's kernel lacks the module, or the image features, that this volume needs",
    cures: {
      "install the kernel's extra modules and load it, or use a node image that has it; for RBD, keep `imageFeatures` to layering":
        "",
    },
  },
  {
    id: "volume/backend-unreachable",
    says: [
      "no mds server is up or the cluster is laggy",
      "<rbd: map failed|rados: ret=-110|monclient(hunting): authenticate timed out> … timed out",
      "librados: … authentication error (110) Connection timed out",
      "libceph: … :6789 <error|socket closed|connect error>",
      "rbd: map failed: exit status 110",
    ],
    message: "the node gets no answer from Ceph: its monitors or metadata servers are down, or their ports are blocked",
    cures: {
      "check `ceph status` and the monitors' addresses, and open TCP 3300, 6789 and 6800-7300 from the nodes": "",
    },
  },
  {
    id: "volume/replicas-unplaced",
    summary: "Longhorn has no place for a volume's replicas",
    says: [
      "There's no available disk for replica",
      "unable to schedule replica {replica} of volume",
      "cannot be scheduled due to lack of nodes or disks",
      "is not ready for workloads",
      "unable to attach volume … not scheduled",
      "<Replica Scheduling Failure|No available disk candidates to create a new replica>",
    ],
    message:
      "Longhorn cannot place the volume's replicas, by default three: too few nodes have a schedulable disk with room for one, or the volume is faulted",
    confirm: "kubectl -n longhorn-system get volumes.longhorn.io,nodes.longhorn.io",
    cures: {
      "free or add disk space (a quarter must stay free), request a smaller volume, or lower `numberOfReplicas` to the number of nodes; salvage a faulted volume":
        "",
    },
  },
  {
    id: "volume/bucket-refused",
    summary: "An object store refuses the driver that mounts it",
    says: [
      "Error fuseMount command:",
      "<failed to authenticate credentials for azstorage|Unable to start blobfuse due to|Failed to create S3 client|gcsfuse … Error 403>",
      "failed to get GCS bucket",
    ],
    message:
      "the driver cannot open the bucket or container: its key or identity is missing or lacks access, the name is wrong, or the storage's firewall keeps the node out",
    cures: {
      "correct the volume's Secret, or grant the driver's or the Pod's cloud identity access to it; check its name, region and network rules":
        "",
    },
    cases: [
      {
        when: ["<No signing credentials|NoSigningCredentials>"],
        message:
          "the driver gets no AWS credentials for the bucket: no IAM role is tied to its ServiceAccount, or with `authenticationSource: pod` to the Pod's",
        cures: {
          "tie a role with access to the bucket to that ServiceAccount (IRSA or Pod Identity), check its trust policy, and restart the Pods":
            "",
        },
      },
    ],
  },
  {
    id: "volume/sidecar-missing",
    summary: "A Cloud Storage volume lacks its sidecar",
    says: ["failed to find the sidecar container in Pod spec"],
    message: "the Cloud Storage FUSE driver needs a sidecar, which is added only to annotated Pods",
    cures: { 'annotate the Pod template with gke-gcsfuse/volumes: "true"': "" },
  },
  {
    id: "volume/backend-unreachable",
    says: ["iSCSI login failed due to authorization failure"],
    message: "the iSCSI target does not admit this node's initiator name, or its CHAP login",
    cures: {
      "add the name in each node's /etc/iscsi/initiatorname.iscsi to the target's access list, and check the CHAP Secret":
        "",
    },
  },
  {
    id: "volume/backend-unreachable",
    says: [
      "<failed to get any path for iscsi disk|iscsiadm: cannot make connection to|iscsiadm: Could not login to|iscsiadm: No portals found>",
      "hit timeout waiting for device node to appear",
    ],
    message: "the node cannot log in to the iSCSI target: the portal is unreachable, or does not admit this initiator",
    cures: {
      "start iscsid, open TCP 3260, and check the portal's address, the node's initiator name and the CHAP Secret": "",
    },
  },
  {
    id: "volume/mount-failed",
    says: ["<MountVolume.MountDevice|MapVolume.SetUpDevice> failed for volume … rpc error: code = {code} desc ="],
    is: "mount-fails",
    message:
      "the disk is attached, and the driver's plugin on the node fails to set it up: the node lacks a module or tool, cannot reach the storage, or the file system is damaged",
    cures: {
      "read the log of the CSI node Pod on that node, and the node's `dmesg`": "kubectl get pods -A -o wide | grep csi",
    },
  },
]);
