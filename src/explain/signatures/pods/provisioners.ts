import { signatures } from "../../signature.ts";
import { HAS_OSDS } from "./milestones.ts";

const FAILED = "failed to provision volume";

/** A provisioner takes the claim up, and fails. */
export const provisionerSignatures = signatures(
  { from: "the provisioner", causes: ["no-volume"], until: ["Successfully provisioned volume"] },
  [
    {
      id: "volume/access-mode",
      summary: "The storage cannot be shared between nodes",
      says: [
        "capability at index {index} is not supported",
        "<Volume capabilities not supported|Volume capabilities MULTI_NODE_MULTI_WRITER not supported|Only support ReadWriteOnce|NodePath only supports ReadWriteOnce|multi node access modes are only supported|specified multi writer with mount access type>",
        "invalid AccessModes [ … ]: only AccessModes",
        `${FAILED} … <MULTI_NODE_MULTI_WRITER|MULTI_NODE_READER_ONLY|unsupported access mode|Volume capability not supported|mountVolume is not supported for access mode>`,
      ],
      message:
        "the claim asks for ReadWriteMany (or ReadOnlyMany), and this class makes disks that only one node can use",
      cures: {
        "recreate the claim with ReadWriteOnce, or use a file storage class (NFS, EFS, Filestore, Azure Files, CephFS)":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      unless: ["no vg available"],
      says: [
        `${FAILED} … <ResourceExhausted|QUOTA_EXCEEDED|quota exceeded|Quota … exceeded|LimitExceeded|limit … has been reached|not enough free space|insufficient free space|no space left|Not enough available nodes>`,
        "did not have enough free storage",
      ],
      message: "the storage has no room for another volume: its capacity, or the account's quota, is used up",
      cures: { "delete unused volumes, request a smaller one, or add capacity or raise the quota": "kubectl get pv" },
    },
    {
      id: "volume/provisioning-fails",
      says: [
        "<unable to create directory to provision new pv|failed to make subdirectory>: mkdir … <permission denied|read-only file system>",
      ],
      message: "the provisioner may not write to the NFS export: it is read-only, or root is squashed",
      cures: {
        "make the exported folder writable for it, or export it with rw,no_root_squash, and run `exportfs -ra`": "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: [`${FAILED} … AuthorizationFailure … This request is not authorized`],
      message: "the storage account's firewall does not admit the cluster",
      cures: { "allow the nodes' subnet in the storage account's networking, or use a private endpoint": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: [`${FAILED} … API has not been used in project … or it is disabled`],
      message: "the Google API that this class needs is not turned on in the project",
      cures: { "turn on the one that the message names; for Filestore": "gcloud services enable file.googleapis.com" },
    },
    {
      id: "volume/provisioning-fails",
      summary: "The provisioner tries to make the volume, and fails",
      says: [
        `${FAILED} … <UnauthorizedOperation|AccessDenied|NoCredentialProviders|WebIdentityErr|no EC2 IMDS role found|AuthorizationFailed|code = PermissionDenied|code = Unauthenticated|failed to refresh cached credentials|unable to authenticate|401 Unauthorized|Authentication failed|invalid credentials|incorrect user name or password>`,
      ],
      message: "the CSI controller has no credentials or no permission to create the volume",
      cures: {
        "give its ServiceAccount an IAM role (IRSA or Pod Identity) with the driver's policy, such as AmazonEBSCSIDriverPolicy, and restart it; on other clouds, check its identity's role or its token":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["<claim.Spec.Selector is not supported|claim Selector is not supported>"],
      confidence: "certain",
      message: "the claim has a `selector`, which picks among existing volumes; no provisioner makes one for it",
      cures: { 'remove the selector, or create a matching PersistentVolume and set `storageClassName: ""`': "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["selfLink was empty, can't make reference"],
      confidence: "certain",
      message: "the provisioner relies on `selfLink`, which Kubernetes 1.20 stopped filling in",
      cures: { "upgrade it; for NFS, to nfs-subdir-external-provisioner 4 or later, or csi-driver-nfs": "" },
    },

    {
      id: "volume/provisioning-fails",
      says: [
        "failed to find VirtualMachine for node",
        "Empty List of Node VMs returned from nodeManager",
        "with empty providerId found in the cluster",
      ],
      message:
        "the vSphere driver finds no VM for the Nodes: the vSphere cloud provider (CPI) is not working, so they have no `providerID`",
      confirm: "kubectl get nodes -o custom-columns=NAME:.metadata.name,PROVIDER:.spec.providerID",
      cures: {
        "install the CPI or mend its vCenter login, start the kubelets with --cloud-provider=external, and then restart the CSI controller":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: [
        "failed to get an available volume in EC2: InvalidVolume.NotFound",
        "Could not create volume … InvalidVolume.NotFound",
        "Could not create volume … <Parameters on this idempotent request are inconsistent|IdempotentParameterMismatch>",
      ],
      message:
        "EC2 deletes the new volume at once, as it does when the driver may not use the KMS key that encrypts it",
      cures: {
        "allow the driver's role kms:CreateGrant, kms:Decrypt and kms:GenerateDataKeyWithoutPlaintext on that key": "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: [
        "Failed to get {cloud} Cloud Provider. GetCloudProvider returned",
        "Failed to get GCE GCECloudProvider",
        "ProvisioningFailed … no volume plugin matched",
        `${FAILED} … <Cloud provider not initialized properly|cloud provider is not initialized>`,
      ],
      unless: ["kubernetes.io/no-provisioner"],
      message:
        "the class names a built-in provisioner that this cluster lacks: it is for another cloud, is not set up, or was removed from Kubernetes",
      confirm: "kubectl get storageclass",
      cures: {
        "install the storage's CSI driver and name it as the class's `provisioner`; on your own machines, use local-path, NFS or a volume made by hand":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["create process timeout after {seconds} seconds"],
      message:
        "local-path's helper Pod, which makes the folder, did not finish: its image cannot be pulled, or SELinux, Pod Security or a read-only path stops it",
      cures: {
        "while the claim is retried, describe the helper Pod and read its log": "kubectl get pods -A | grep helper-pod",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["configuration error, no node was specified"],
      message: "local-path needs to know the Pod's node, and this class binds before there is one",
      cures: { "recreate the class with `volumeBindingMode: WaitForFirstConsumer`": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["error getting secret {secret} in namespace {namespace}:", `${FAILED} … failed to get admin secret`],
      message: "the StorageClass names a Secret[[, {secret},]] that the provisioner cannot find or read",
      cures: { "create that Secret in the namespace that the class's parameters give, or correct them": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["failed to fetch monitor list using clusterID"],
      message: "the class's `clusterID` is not in the Ceph driver's configuration",
      cures: { "set it to the ID in the ceph-csi-config ConfigMap; under Rook, to the CephCluster's namespace": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["failed to validate pvc … provisioner is not supported"],
      message: "the nodes of EKS Auto Mode do not take volumes of this class",
      cures: {
        "create a StorageClass with `provisioner: ebs.csi.eks.amazonaws.com`, and recreate the claim with it": "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["error querying for all zones: no instances returned"],
      message: "the built-in AWS provisioner finds no instance with the cluster's tag, and so no zone",
      cures: { "tag the instances kubernetes.io/cluster/NAME, or use the EBS CSI driver": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["from selected node … is not in requisite"],
      message: "the Pod's node is in a zone that the class's `allowedTopologies` leave out",
      cures: { "add that zone to the class, or keep the Pod to the allowed zones": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: ["<Failed to locate a free GID|AccessPointLimitExceeded>"],
      message: "the EFS file system has no access point, or no ID in the class's range, left for another volume",
      cures: { "delete unused access points, widen `gidRangeStart` to `gidRangeEnd`, or use another file system": "" },
    },
    {
      id: "volume/resize-stuck",
      says: [
        "VolumeResizeFailed … <only supported on Unattached disk|currently published|Wait at least 6 hours|VolumeModificationRateExceeded>",
      ],
      causes: [],
      message: "the cloud will not grow the disk now: it must be detached first, or was changed too recently",
      cures: { "scale the workload to zero until the claim has grown, or wait; the resizer tries again by itself": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: [`${FAILED} … Availability zone {zone} is invalid`],
      message: "Cinder has no zone named {zone}, as the nodes' compute zone is",
      cures: {
        "set the class's `availability` parameter to a volume zone, with `ignore-volume-az = true` in the driver's configuration":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: [
        `${FAILED} … <less than minimum supported volume size|less than the minimum|is too small|InvalidParameterValue: Volume of … too small>`,
      ],
      message: "the claim asks for less than this storage's smallest volume",
      cures: { "recreate it with a larger request; 1Gi is the least on most clouds, and some need 10Gi or more": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: [
        "zfs: volume creation failed",
        `${FAILED} … <pool not found|no vg available|Volume group … not found|dataset does not exist|no such pool>`,
      ],
      message: "the pool or volume group that the class names does not exist; the driver does not create it",
      cures: { "create it on the storage or the nodes, or recreate the class with the right name": "" },
    },
    {
      id: "volume/provisioning-fails",
      says: [`${FAILED} … rados: ret=<-13|-1>, <Permission denied|Operation not permitted>`],
      message: "Ceph refuses the user or key in the class's Secret, or that user lacks the capabilities for the pool",
      cures: {
        "put the user's name without `client.`, and its key as `ceph auth get-key` prints it, under the Secret's `stringData`":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: ["config doesn't contain node {node}, and no DEFAULT_PATH_FOR_NON_LISTED_NODES"],
      message: "local-path has no folder configured for the node {node}",
      cures: {
        "add the node, or DEFAULT_PATH_FOR_NON_LISTED_NODES, to `nodePathMap` in the local-path-config ConfigMap": "",
      },
    },
    {
      id: "api/missing-definition",
      says: [
        "could not find the requested resource (get <volumesnapshotclasses|volumesnapshotcontents|volumesnapshots>.snapshot.storage.k8s.io)",
      ],
      causes: [],
      message:
        "the CRDs for volume snapshots are not installed: Kubernetes does not bring them, and most CSI drivers do not either",
      cures: {
        "install the CRDs and the snapshot controller from kubernetes-csi/external-snapshotter, or turn the driver's snapshotter off":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: [`${FAILED} … code = InvalidArgument desc = {reason…}`],
      yieldsTo: ["volume/access-mode"],
      is: "no-volume",
      confidence: "likely",
      message: "the driver refuses the claim or its class's parameters: {reason}",
      cures: {
        "correct the claim's size or mode, or recreate the StorageClass with the `parameters` that the driver documents":
          "",
      },
    },
    {
      id: "volume/backend-unreachable",
      says: [
        `${FAILED} … <DeadlineExceeded|context deadline exceeded|i/o timeout|connection refused|no route to host|no such host|failed to dial>`,
      ],
      is: "no-volume",
      confidence: "likely",
      message:
        "the CSI controller gets no answer from its storage or cloud API: it cannot reach it, hangs looking for credentials, or the storage is unhealthy",
      cures: {
        "read the controller's log; check its DNS and route to the storage, and the storage's health (`ceph status`); on EKS, give it an IAM role (IRSA or Pod Identity)":
          "",
      },
    },
    {
      id: "volume/provisioning-fails",
      says: [`${FAILED} with StorageClass {class}: {reason…}`],
      yieldsTo: ["volume/driver-not-on-node"],
      is: "no-volume",
      message: "the provisioner of {class} cannot create the volume[[: {reason}]]",
      cures: {
        "check the class's parameters, the backend's capacity and quota, and the logs of the driver's controller": "",
      },
    },
    {
      id: "volume/no-osd-disks",
      summary: "Rook finds no disk to use",
      says: [
        "cephosd: skipping device {device} <that is in use|with partitions>",
        "skipping osd.{number}: … belonging to a different ceph cluster",
        "skipping OSD configuration as no devices matched",
        "cephosd: skipping device {device} because it contains a filesystem",
        "OSD count 0 < osd_pool_default_size",
      ],
      unless: HAS_OSDS,
      message:
        "Ceph has no OSDs: Rook takes only raw disks, without a file system, partitions or the traces of an earlier cluster",
      confirm: "lsblk -f",
      cures: { "attach an empty disk to each node, or wipe one whose data can go, and restart the operator": "" },
    },
    {
      id: "volume/no-snapshot-class",
      summary: "A VolumeSnapshot has no class",
      says: ["cannot find default snapshot class", "volumesnapshotclass.snapshot.storage.k8s.io {class} not found"],
      message: "the snapshot names no VolumeSnapshotClass that exists, and its driver has no default one",
      cures: {
        "create one for the claim's CSI driver, and set `volumeSnapshotClassName`": "kubectl get volumesnapshotclass",
      },
    },
  ],
);
