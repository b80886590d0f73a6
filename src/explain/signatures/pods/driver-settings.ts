import { signatures } from "../../signature.ts";
import { MOUNTED } from "./milestones.ts";

/** CSI drivers that are given the wrong settings, in their own configuration or in a volume's. */
export const driverSettingSignatures = signatures(
  { from: "the CSI driver", causes: ["mount-fails", "no-volume", "app-fails"], until: MOUNTED },
  [
    {
      id: "volume/disk-unavailable",
      says: [
        "<volume ID … is invalid: Expected|error parsing volume id|could not get disk name from|GetFileShareInfo(…) failed with error>",
      ],
      message: "the PersistentVolume's `volumeHandle` is not in the form that its driver expects",
      cures: {
        "recreate the volume with the storage's own ID: fs-ID or fs-ID::fsap-ID for EFS, the whole resource ID for an Azure disk, projects/P/zones/Z/disks/NAME on Google Cloud":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["File System does not exist: Resource was not found"],
      message:
        "the class's `fileSystemId` names no EFS file system in this region and account; the driver makes access points, not file systems",
      cures: { "create the file system, and recreate the StorageClass with its ID": "" },
    },
    {
      id: "config/missing-object",
      says: ["could not get secret({object}): secrets … not found"],
      message:
        "the volume's Secret {object} is not in the namespace where the driver looks: the Pod's for an inline volume, and otherwise the one that the volume names",
      cures: { "create it there, or correct the namespace in `nodeStageSecretRef`": "" },
    },
    {
      id: "volume/wrong-mode",
      says: ["volume mode Ephemeral not supported by driver {driver}"],
      message: "{driver} does not serve a `csi` volume that is written inside the Pod",
      cures: { "use a PersistentVolume and a claim, or an `ephemeral` volume with a `volumeClaimTemplate`": "" },
      unless: ["(no CSIDriver object)"],
    },
    {
      id: "volume/driver-not-on-node",
      says: ["topology labels from selected node … does not match topology keys from CSINode"],
      message: "the node's labels have changed since the CSI driver registered there",
      cures: { "restart the driver's Pod on that node, so that it registers again": "" },
    },
    {
      id: "volume/driver-not-on-node",
      says: ["AttachVolume.Attach failed … code = NotFound desc = node {node} <not found|was not found>"],
      message:
        "the storage does not know the node {node}: its agent, such as longhorn-manager, does not run there, kept off by a node selector or a taint",
      cures: {
        "let the storage's DaemonSets run on every node that uses its volumes, or keep the Pod to the nodes where they do":
          "",
      },
    },
    {
      id: "volume/driver-no-metadata",
      says: ["are you running on DigitalOcean droplets?"],
      message:
        "the driver cannot reach the metadata service: the node is no droplet, or its Pod network or firewall keeps the driver from that address",
      cures: { "run the driver on the host's network, or give the controller its region with --region": "" },
    },
    {
      id: "cloud/no-permission",
      says: ["unable to authenticate (unauthorized)", "entered token is invalid (must be exactly 64 characters long)"],
      message: "the Hetzner API token in the driver's Secret is wrong, cut short or has a line break",
      cures: {
        "make a read and write token in the nodes' project, put it under the Secret's `stringData`, and restart the driver":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["<no datastores found to create file volume|vSAN file service is not enabled>"],
      message: "the claim asks for ReadWriteMany, which the vSphere driver serves only from the vSAN file service",
      cures: { "recreate the claim with ReadWriteOnce, or turn that service on, or use NFS": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: [
        "<failed to get shared datastores in kubernetes cluster|No shared datastores found in the Kubernetes cluster|no shared datastores found for nodeVm>",
      ],
      unless: ["Empty List of Node VMs"],
      message:
        "the vSphere driver finds no datastore that all nodes reach: a Node has no `providerID` or its VM is gone, a host does not mount the datastore, or the vCenter user may not see it",
      cures: {
        "get the vSphere cloud provider working and restart the CSI controller; then check the datastore's hosts and the user's rights":
          "",
      },
    },
    {
      id: "volume/device-busy",
      says: ["MountVolume.SetUp failed for volume … code = Internal desc = exit status 1 "],
      when: ["longhorn"],
      confidence: "possible",
      message: "something on the node, most often multipathd, holds Longhorn's device, so that it cannot be formatted",
      cures: { "blacklist these devices in /etc/multipath.conf and restart multipathd": "" },
    },
    {
      id: "volume/cannot-delete",
      says: ["cannot uninstall Longhorn because deleting-confirmation-flag is set to"],
      causes: [],
      message: "Longhorn guards against being uninstalled, since that destroys all of its volumes",
      cures: {
        "back the volumes up; only if their data can go, set the flag to true and uninstall again":
          "kubectl -n longhorn-system edit settings.longhorn.io deleting-confirmation-flag",
      },
    },
    {
      id: "container/huge-pages",
      says: ["insufficient free pages available"],
      message: "Mayastor needs 2 GiB of free huge pages on each storage node",
      cures: { "set vm.nr_hugepages to 1024 more than others use, and restart the kubelet": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["No available backends for storage class"],
      message:
        "no backend of Trident fits the class: none was created, it is offline, or the class's `backendType` or `selector` matches none",
      cures: { "create the backend, or correct the class's parameters": "kubectl get tridentbackends -A" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["found unknown parameter key {key} with reserved namespace"],
      message:
        "the class's parameter {key} is misspelt, as with a stray colon or a capital, or is newer than the driver's csi-provisioner",
      cures: { "recreate the StorageClass with the right key; its parameters cannot be edited": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["scratch space required and none found"],
      message: "the import needs a second claim for scratch space, and no class or free volume serves it",
      cures: {
        "set CDI's `scratchSpaceStorageClass` to a class that provisions volumes, or create one more volume": "",
      },
    },
    {
      id: "volume/attached-elsewhere",
      says: ["PersistentVolumeClaim with the same name and ReadWriteOncePod access mode"],
      message: "the claim is ReadWriteOncePod, and another Pod is using it, as the old one does in a rolling update",
      cures: { "use the Recreate strategy and one replica, or give each Pod its own claim": "" },
      causes: ["pending"],
    },
  ],
);
