import { signatures } from "../../signature.ts";
import { ON_LAPTOP, ON_VIRTUALBOX } from "../settings.ts";
import { MOUNTED } from "./milestones.ts";

const NFS = "<mount.nfs|mount.nfs4>:";
const NFS_BLOCKED =
  "the node cannot reach the NFS server: a firewall or security group blocks TCP 2049, the address is wrong, or the server is down";
const OPEN_NFS = {
  "open TCP 2049 from the nodes (for NFSv3, also 111 and mountd); EFS needs a mount target in each zone, whose security group admits the nodes":
    "",
};
const ON_EFS = {
  when: ["<efs |.efs.|efs.csi|amazon-efs>"],
  message:
    "the security group of the EFS mount targets does not admit the nodes on TCP 2049, or there is no mount target in the node's zone",
  cures: {
    "allow TCP 2049 from the nodes' security group or subnets, and create a mount target in each of their zones": "",
  },
};

/** NFS, EFS and SMB shares that do not mount. */
export const shareSignatures = signatures(
  { from: "the kubelet", causes: ["mount-fails", "no-volume"], until: MOUNTED },
  [
    {
      id: "volume/no-mount-helper",
      summary: "The node lacks the client for a network file system",
      says: [
        "you might need a /sbin/mount.",
        "wrong fs type, bad option, bad superblock … nfs",
        "unknown filesystem type <nfs|cifs>",
        "mount program didn't pass remote address",
        "mount.nfs: No such device",
        "wrong fs type, bad option, bad superblock on {server}:/",
        "wrong fs type, bad option, bad superblock on //",
        "bad option; for several filesystems",
      ],
      message: "the node lacks the client package for this network file system, such as nfs-common",
      cures: {
        "install the client on every node: nfs-common on Debian and Ubuntu, nfs-utils on RHEL, cifs-utils for SMB":
          "sudo apt-get install -y nfs-common",
      },
    },

    {
      id: "volume/no-mount-helper",
      says: [
        "fail to check rbd image status with: (executable file not found",
        "<failed to create rbd image|rbd: map failed> … executable file not found",
      ],
      message:
        "the built-in RBD plugin needs the `rbd` program, which the controller manager's image or the node lacks",
      cures: { "use the Ceph CSI driver instead; for mounts alone, install ceph-common on every node": "" },
    },
    {
      id: "volume/nfs-refused",
      says: [`${NFS} access denied by server while mounting 127.0.0.1:`],
      message:
        "EFS refuses the mount: its file system policy does not admit this client, or the access point's folder does not exist",
      cures: {
        "allow elasticfilesystem:ClientMount and ClientWrite for the node's role, with the mount options `tls` and `iam`; give the access point an owner and permissions, so that its folder is created":
          "",
      },
    },
    {
      id: "volume/nfs-refused",
      says: [`${NFS} … No such file or directory`, "reason given by server: No such file"],
      message: "the volume's path does not exist on the NFS server; under NFSv4 it counts from the export with fsid=0",
      confirm: "showmount -e SERVER",
      cures: { "create and export the folder, or correct the volume's `path`": "" },
    },
    {
      id: "volume/nfs-refused",
      says: [
        `${NFS} … <Protocol not supported|requested NFS version or transport protocol is not supported|an incorrect mount option was specified>`,
      ],
      message: "the NFS server does not speak the version, or take the options, that the mount asks for",
      confirm: "rpcinfo -p SERVER",
      cures: {
        "set `nfsvers` in `mountOptions` to one that it offers (3, 4.0 or 4.1), or turn that version on there": "",
      },
    },
    {
      id: "volume/nfs-refused",
      says: ["rpc.statd is not running but is required for remote locking"],
      message: "NFSv3 needs rpc.statd for its locks, and the node does not run it",
      cures: { "start rpc-statd on the nodes, or add `nfsvers=4.1` or `nolock` to `mountOptions`": "" },
    },
    {
      id: "volume/nfs-refused",
      summary: "The NFS server refuses the mount",
      says: [`${NFS} … <access denied by server|Operation not permitted>`, "access denied by server while mounting"],
      message: "the NFS server does not export that path to this node's address",
      confirm: "showmount -e SERVER",
      cures: {
        "list the path and the nodes' addresses in /etc/exports (behind NAT, with `insecure`), and run `exportfs -ra`; or correct the volume's `path`":
          "",
      },
      cases: [
        {
          when: [...ON_LAPTOP, ...ON_VIRTUALBOX],
          message:
            "the node reaches the NFS server through NAT, from your machine's address and a high port, which an export refuses by default",
          cures: { "add `insecure` to the export, for your machine's address, and run `exportfs -ra`": "" },
        },
      ],
    },
    {
      id: "volume/nfs-unreachable",
      says: ["Failed to resolve <server |>fs-"],
      message:
        "the EFS name does not resolve: the file system has no mount target in the node's zone and VPC, its ID is wrong, or the VPC's DNS hostnames are off",
      cures: {
        "create a mount target in each of the nodes' zones, open to TCP 2049, and turn on the VPC's DNS hostnames and resolution":
          "",
      },
    },
    {
      id: "volume/nfs-unreachable",
      says: [`${NFS} Failed to resolve server {name}:`],
      message: "the node cannot resolve {name}: it mounts with its own resolver, not the cluster's DNS",
      cures: {
        "name the server by IP address (for a Service, its ClusterIP), or use csi-driver-nfs, which resolves Service names":
          "",
      },
    },
    {
      id: "volume/nfs-unreachable",
      summary: "The node cannot reach the NFS server",
      says: [
        "Output: Could not start amazon-efs-mount-watchdog",
        `${NFS} … <Connection timed out|Connection refused|Connection reset by peer|No route to host|Network is unreachable>`,
        "mount.nfs4: mount system call failed",
        "mount.nfs: portmap query failed: RPC: Timed out",
        "Mount attempt {attempt} failed due to timeout",
        "Connection to the mount target IP address … timeout",
      ],
      message: NFS_BLOCKED,
      cures: OPEN_NFS,
      cases: [ON_EFS],
      yieldsTo: ["volume/nfs-refused"],
    },
    {
      id: "volume/nfs-unreachable",
      says: ["MountVolume.SetUp failed for volume … <DeadlineExceeded|time out>"],
      when: ["<efs|nfs>"],
      message: NFS_BLOCKED,
      cures: OPEN_NFS,
      cases: [ON_EFS],
    },
    {
      id: "volume/no-mount-helper",
      says: ["<mount failed:|Unable to mount volumes …> exit status 32"],
      unless: ["<cifs|smb|/dev/|ceph|gluster>"],
      yieldsTo: ["volume/nfs-refused", "volume/nfs-unreachable", "volume/stale-mount"],
      is: "mount-fails",
      confidence: "likely",
      message:
        "`mount` fails on the node; for an NFS volume, that most often lacks nfs-common, and otherwise the path is not exported to it or TCP 2049 is blocked",
      confirm: "sudo mount -v -t nfs SERVER:PATH /mnt",
      cures: {
        "install the NFS client on every node (on RHEL, nfs-utils)": "sudo apt-get install -y nfs-common",
        "otherwise the Event's `Output:` line says why: correct /etc/exports, or open the port": "",
      },
      cases: [
        {
          when: ["<nsmounter|longhorn>"],
          message:
            "Longhorn serves ReadWriteMany volumes over NFS, and the node lacks the NFSv4 client, or cannot reach the share-manager Pod",
          cures: {
            "install it on every node, and check that the volume's share-manager Pod runs":
              "sudo apt-get install -y nfs-common",
          },
        },
      ],
    },
    {
      id: "volume/nfs-unreachable",
      says: ["Unable to <attach or mount|mount> volumes … <timed out waiting|timeout expired>"],
      when: ["<Type: NFS|-t nfs|kubernetes.io~nfs>", "<for pod|volumes=[|for volume> <nfs|efs>"],
      is: "mount-fails",
      confidence: "likely",
      message:
        "the NFS volume does not mount: the node cannot reach the server on TCP 2049, lacks nfs-common, or the path is not exported to it",
      confirm: "sudo mount -v -t nfs SERVER:PATH /mnt",
      cures: {
        "try that mount on the node, which says which; then open the port, correct /etc/exports, or install the client":
          "",
      },
      cases: [ON_EFS],
    },
    {
      id: "volume/share-login",
      summary: "An SMB share cannot be mounted",
      says: ["mount error(13): Permission denied"],
      message: "the share refuses the account or key in the volume's Secret, or the node's network",
      cures: {
        "update the Secret with the current key, and allow the nodes' subnet in the storage account's firewall": "",
      },
    },
    {
      id: "volume/share-login",
      says: ["mount error(2): No such file or directory"],
      message: "the SMB server has no share of that name",
      cures: { "create the share, or correct the volume's `shareName` or `source`, and the account in its Secret": "" },
      cases: [
        {
          when: [".file.core.windows.net/<pvc-|kubernetes-dynamic-pvc->"],
          message:
            "the share was made for this claim, so it is the storage account's firewall or private endpoint that keeps the node from it",
          cures: {
            "allow the nodes' subnet in the account's network rules, with a Microsoft.Storage service endpoint, and open TCP 445":
              "",
          },
        },
      ],
    },
    {
      id: "volume/share-login",
      says: ["mount error(126): Required key not available"],
      message: "the share is mounted with Kerberos, and the node has no ticket for the user that `cruid` names",
      cures: {
        "put a credential cache for that user in the volume's Secret and set `cruid`, or use `sec=ntlmssp` with a password":
          "",
      },
    },
    {
      id: "volume/nfs-refused",
      says: ["remote share not in host:dir format"],
      message: "the volume's `server` is empty or malformed, or its `path` does not begin with a slash",
      cures: { "give `server` a bare name or address, and `path` the export from its root": "" },
    },
    {
      id: "volume/nfs-refused",
      says: ["applyFSGroup failed for vol … <permission denied|operation not permitted>"],
      message:
        "the kubelet cannot give the share to the Pod's `fsGroup`, because the server squashes root or does not allow changes of owner",
      cures: {
        "set the folder's owner on the server, and remove `fsGroup` or set the CSIDriver's `fsGroupPolicy: None`": "",
      },
    },
    {
      id: "volume/share-login",
      says: ["mount error(22): Invalid argument", "mount error(95): Operation not supported"],
      message:
        "the SMB mount's options are refused: the server does not speak that `vers`, or an option or the Secret's user name is malformed",
      confirm: "sudo dmesg | grep -i cifs",
      cures: {
        "set `vers` in `mountOptions` to one that the server has; give the domain apart from the user name, and no line break in either":
          "",
      },
    },
    {
      id: "volume/share-login",
      says: ["mount error(<110|111|112|113|115>):", "mount error: could not resolve address for"],
      message:
        "the node cannot reach the SMB server: its name does not resolve there, TCP 445 is blocked, or they share no SMB version",
      cures: {
        "open TCP 445 from the nodes, check the name (for a private endpoint, its DNS zone), and set `vers=3.0` in `mountOptions`":
          "",
      },
    },
    {
      id: "volume/stale-mount",
      summary: "The volume's server or driver restarted under the mount",
      says: [
        "mkdir … /<pods|plugins>/ … /<globalmount|mount>: file exists",
        "<Stale file handle|stale NFS file handle|Transport endpoint is not connected>",
        "mkdir /persistentvolumes: file exists",
      ],
      causes: ["mount-fails", "app-fails"],
      message: "the mount has lost its server: the export was recreated, or the FUSE driver restarted",
      cures: {
        "delete the Pod, so that it is mounted again; if that hangs, unmount it on the node with `umount -l`": "",
      },
    },
  ],
);
