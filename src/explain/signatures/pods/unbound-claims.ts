import { type Case, type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_AKS, ON_EKS, ON_GKE, ON_LAPTOP, ON_MICROK8S } from "../settings.ts";
import { HAND_MADE, MICROK8S_STORAGE, PROVIDE_STORAGE } from "./claims.ts";
import { SCHEDULED_OR_RETRIED } from "./milestones.ts";

const UNBOUND = [
  "unbound <immediate |><PersistentVolumeClaim|PersistantVolumeClaim|PVC>",
  "PersistentVolumeClaim is not bound",
];
const NO_VOLUME = "the claim[[ {claim}]] has no volume";
const NAME_A_CLASS =
  "set `storageClassName` to a class that exists, and recreate the claim; Helm and StatefulSets leave the old one behind";

const BY_SETTING: readonly Case[] = [
  {
    when: ["<nfs-client-provisioner|nfs-subdir-external-provisioner|managed-nfs-storage>"],
    message: `${NO_VOLUME}: the NFS provisioner makes none, because its class is not the claim's or the default, it cannot mount the export, or it is older than version 4, which fails from Kubernetes 1.20`,
    cures: {
      "read the provisioner's log, and upgrade it if that speaks of `selfLink`; name its class in the claim": "",
    },
  },
  {
    when: [
      ...HAND_MADE,
      "kubernetes.io/no-provisioner",
      "<storageClassName:|storageClass:|Pending> <manual|local-storage>",
    ],
    message: `${NO_VOLUME}: it relies on PersistentVolumes made by hand, and no free one matches it in class, size and access mode`,
    cures: {
      "create one PersistentVolume for each claim, with the same `storageClassName` and access mode, and at least its size":
        "",
    },
  },
  {
    when: ["<accessModes: - |accessModes: [|accessMode: >ReadWriteMany"],
    message: `${NO_VOLUME}: it asks for ReadWriteMany, which default classes (cloud disks, local-path) do not offer`,
    cures: { "ask for ReadWriteOnce, or name a file storage class (NFS, EFS, Azure Files)": "" },
  },
  {
    when: ["<EKS|EKS version|EKS cluster> <v|>1.3"],
    message: `${NO_VOLUME}: from 1.30, EKS marks no StorageClass as the default; it also needs the EBS CSI driver, with an IAM role`,
    cures: {
      "name a class in the claim or mark one as the default, and add the aws-ebs-csi-driver add-on with AmazonEBSCSIDriverPolicy":
        "",
    },
  },
  {
    when: [...ON_EKS, "<kubernetes.io/aws-ebs|StorageClass: gp2|Pending gp2>"],
    message: `${NO_VOLUME}: on EKS, the EBS CSI driver is not installed or has no IAM role; from 1.30, no class is the default either`,
    cures: { "add the aws-ebs-csi-driver add-on with AmazonEBSCSIDriverPolicy, and name its class in the claim": "" },
  },
  { when: ON_MICROK8S, message: `${NO_VOLUME}: ${MICROK8S_STORAGE.message}`, cures: MICROK8S_STORAGE.cures },
  {
    when: ["<rook-ceph|longhorn|openebs>"],
    message: `${NO_VOLUME}: the storage system behind its class is not healthy or has no disks, or that class is not the one that the claim gets`,
    cures: {
      "check that the storage's Pods run and that it has disks; the claim's Events say more":
        "kubectl describe pvc {claim} {-n} | kubewhy explain",
      [NAME_A_CLASS]: "",
    },
  },
  {
    when: [...ON_LAPTOP, ...ON_GKE, ...ON_AKS, "k3s"],
    message: `${NO_VOLUME}: this kind of cluster comes with a default StorageClass, so the claim probably names another that does not exist here; otherwise the provisioner is not running, or refuses the access mode`,
    cures: {
      [NAME_A_CLASS]: "",
      "otherwise explain the claim's Events; for a few seconds after an install, this is normal":
        "kubectl describe pvc {claim} {-n} | kubewhy explain",
    },
  },
];

const askedClass = ({ paste }: Sighting): string | undefined =>
  paste
    .rowsOf("PersistentVolumeClaim")
    .find(({ cells }) => cells.STATUS === "Pending")
    ?.cells.STORAGECLASS?.match(/^[a-z].*/)?.[0];

/** What a pasted list of the StorageClasses shows. */
function faultOfClasses(sighting: Sighting): Values | undefined {
  const { paste } = sighting;
  const classes = paste.rowsOf("StorageClass");
  const asked = askedClass(sighting);
  if (classes.length === 0) return undefined;
  if (asked)
    return classes.some(({ name }) => name === asked)
      ? undefined
      : { fault: `it asks for the StorageClass ${asked}, which is not among those listed` };
  return paste.find(["(default)", "kubernetes.io/no-provisioner"])
    ? undefined
    : { fault: "none of the StorageClasses is marked as the default, so a claim that names none gets none" };
}

/** A provisioner names its volumes pvc-UID, so any other was made by hand. */
function siblingWithOwnVolume({ paste }: Sighting): Values | undefined {
  const claims = paste.rowsOf("PersistentVolumeClaim");
  const setOf = (name: string): string => name.replace(/-\d+$/, "");
  const waiting = claims.filter(({ cells }) => cells.STATUS === "Pending").map(({ name }) => setOf(name));
  const sibling = claims.find(
    ({ name, cells }) => cells.STATUS === "Bound" && !cells.VOLUME?.startsWith("pvc-") && waiting.includes(setOf(name)),
  );
  return sibling && { sibling: sibling.name };
}

/** A Pending claim lists a volume only where it names one itself. */
function namedVolume({ paste }: Sighting): Values | undefined {
  const named = paste
    .rowsOf("PersistentVolumeClaim")
    .find(({ cells }) => cells.STATUS === "Pending" && cells.CAPACITY === "0");
  return named?.cells.VOLUME ? { volume: named.cells.VOLUME } : undefined;
}

/** A Pod waits for a claim, and the claim's own Events are not in the paste. */
export const unboundClaimSignatures = signatures(
  {
    from: "the scheduler",
    until: SCHEDULED_OR_RETRIED,
    yieldsTo: ["volume/no-provisioner"],
    says: UNBOUND,
    row: ({ kind, cells }, paste) =>
      kind === "PersistentVolumeClaim" && cells.STATUS === "Pending" && !paste.find(["WaitForFirstConsumer"]),
    confidence: "likely",
    confirm: "kubectl get storageclass,pv; kubectl describe pvc {claim} {-n}",
  },
  [
    {
      id: "scheduling/claim-unbound",
      derive: namedVolume,
      is: "claim-unbound",
      message: `${NO_VOLUME}: its \`volumeName\` asks for {volume|one certain volume}, so none is provisioned, and that one does not exist, is taken or does not match`,
      cures: {
        "recreate the claim without `volumeName`, or create that PersistentVolume with the claim's class, size and access mode":
          "",
      },
    },
    {
      id: "scheduling/claim-unbound",
      derive: siblingWithOwnVolume,
      is: "claim-unbound",
      message: `${NO_VOLUME}: each replica has a claim of its own, and the PersistentVolume that was made by hand is taken by {sibling|another}`,
      cures: { "create one more for each replica, or install a provisioner": "" },
    },
    {
      id: "scheduling/claim-unbound",
      derive: faultOfClasses,
      is: "claim-unbound",
      message: `${NO_VOLUME}[[: {fault}]]`,
      cures: {
        [NAME_A_CLASS]: "",
        "or mark a class as the default":
          "kubectl annotate storageclass CLASS storageclass.kubernetes.io/is-default-class=true",
      },
    },
    {
      id: "scheduling/claim-unbound",
      derive: (sighting) => {
        const asked = askedClass(sighting);
        return {
          usual:
            asked &&
            `its class, ${asked}, does not exist, or the provisioner of that is not running, or no PersistentVolume of that class fits`,
        };
      },
      is: "claim-unbound",
      message: `${NO_VOLUME}: {usual|the cluster has no default StorageClass with a provisioner, as one that you build yourself has none, and no PersistentVolume fits; less often, the claim names a class that does not exist}`,
      cures: PROVIDE_STORAGE,
      cases: BY_SETTING,
    },
    {
      id: "volume/waits-for-pod",
      says: ["waiting for first consumer to be created before binding"],
      when: ["nodeName: {node}"],
      unless: [
        "<Successfully provisioned volume|Successfully assigned|fieldPath: spec.nodeName>",
        "<phase:|Status:> <Running|Bound>",
        "volume.kubernetes.io/selected-node",
      ],
      severity: "error",
      message:
        "the Pod sets `nodeName`, which bypasses the scheduler, and only the scheduler tells a WaitForFirstConsumer claim its node",
      cures: { "replace `nodeName` with a nodeSelector on kubernetes.io/hostname": "" },
    },
  ],
);
