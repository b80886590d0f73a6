import { signatures } from "../../signature.ts";
import { pathIn, UNDER_OPENSHIFT } from "./permissions.ts";

const NOT_ROOT = {
  message:
    "the container runs as a non-root user or without CHOWN, and its entrypoint or init step wants to change the owner or mode of {path|its volume}; if it is root, the storage forbids that",
  cures: {
    "let that step run with `runAsUser: 0` and CHOWN; or turn it off, run as the image's own user and let `fsGroup` own the volume":
      "",
    "for a database, use a subdirectory of the mount (PGDATA, `subPath`)": "",
    "on NFS, export with no_root_squash; on EFS and SMB, set the uid and gid on the access point or share": "",
  },
};

/** Programs that want files of a certain owner or mode. */
export const ownershipSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/permission-denied",
    says: [
      "<chown|chmod|chgrp>: … Operation not permitted",
      "could not change permissions of directory … Operation not permitted",
      "<rsync: … chown|Cannot change ownership to|failed to preserve ownership> … Operation not permitted",
      "EPERM: operation not permitted, <chown|chmod>",
      "changing <ownership|permissions> of / … Operation not permitted",
    ],
    derive: pathIn,
    ...NOT_ROOT,
    cases: [
      {
        when: ["<su: must be suid|su-exec: setgroups|failed switching to>"],
        message:
          "the entrypoint expects to start as root or as the image's own user, to chown {path|its volume}, and `runAsUser` makes it another",
        cures: { "set `runAsUser` to the image's own user, or remove it; let `fsGroup` own the volume": "" },
      },
      {
        when: ["<efs |efs.csi|efs-sc>"],
        message:
          "the EFS access point forces its own user on every file, so the container may not chown {path|its volume}",
        cures: {
          "set the class's `uid` and `gid` to the image's user and run as that, or use a static volume without an access point":
            "",
          "if a chart's init container does the chown, turn that off": "",
        },
      },
      {
        when: ["<azurefile|azure file|cifs |smb >"],
        message:
          "an SMB share such as Azure Files fixes the owner and mode when it is mounted, so the container cannot change those of {path|its volume}",
        cures: { "set `uid`, `gid`, `dir_mode` and `file_mode` in `mountOptions`; a database needs a block disk": "" },
      },
      {
        when: ["<nfs |nfs:|/etc/exports>"],
        message: "the NFS export squashes root, so the container may not change the owner or mode of {path|its volume}",
        cures: {
          "chown the folder on the server, and run as that user with `runAsUser`": "",
          "or export it to the nodes alone with no_root_squash, which makes their root the owner of all that is in it":
            "",
          "if a chart's init container does the chown, turn that off": "",
        },
      },
      UNDER_OPENSHIFT,
      { when: ["runAsUser: <1|2|3|4|5|6|7|8|9>", "<runAsNonRoot: true|drop: - ALL>"], ...NOT_ROOT },
      {
        // These images start as root, which only the storage can stop.
        when: ["</var/lib/postgresql/data|/var/lib/mysql|/data/db|/var/www/html>"],
        message:
          "the storage does not let even root change the owner or mode of {path|the volume}: it is NFS with root_squash, an EFS access point, SMB or a folder shared from the host",
        cures: {
          "export with no_root_squash, set uid and gid on the share or access point, or use a block disk": "",
          "or give the folder the image's user on the storage, and run as that with `runAsUser`; use a subdirectory of the mount (PGDATA, `subPath`)":
            "",
        },
      },
    ],
  },
  {
    id: "container/permission-denied",
    says: ["chown: changing ownership of … : Invalid argument"],
    derive: pathIn,
    message:
      "the storage does not know the user that {path|the volume} is to be given to: NFSv4 maps owners by name, and the server has no such user or another ID domain",
    cures: {
      "turn ID mapping off on the server, or mount with `nfsvers=3`; in a rootless cluster, widen the range in /etc/subuid":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: ["data directory {path} has <wrong ownership|invalid permissions|group or world access>"],
    message:
      "PostgreSQL must own {path} with mode 0700, and the volume does not keep that: it is an SMB, NFS or host share, or `fsGroup` has widened the mode",
    cures: {
      "use a block disk, with PGDATA in a subdirectory of the mount; on a share, set its uid, gid and dir_mode in `mountOptions` or the access point, and match `runAsUser`":
        "",
    },
    cases: [
      {
        when: ["<efs |efs-sc|efs.csi>"],
        message: "an EFS access point gives every file its own user ID, so {path} belongs to another than PostgreSQL's",
        cures: {
          "recreate the StorageClass with `uid` and `gid` set to the Pod's `runAsUser`, or use a block disk (EBS)": "",
        },
      },
      {
        when: ["<nfs |nfs:|/etc/exports>"],
        message: "the NFS export squashes its clients' users, so {path} belongs to another than PostgreSQL's",
        cures: {
          "export without all_squash, and chown the folder on the server to the Pod's `runAsUser`; only an image that starts as root needs no_root_squash":
            "",
        },
      },
      {
        when: ["<azurefile|azure file|cifs |smb >"],
        message:
          "an SMB share such as Azure Files fixes the owner and mode when it is mounted, and PostgreSQL needs {path} as its own, with mode 0700",
        cures: { "use a block disk; on the share, set `uid`, `gid` and `dir_mode=0700` in `mountOptions`": "" },
      },
      {
        when: ["has <invalid permissions|group or world access>"],
        message:
          "{path} is open to its group, which PostgreSQL refuses: `fsGroup` widens the mode at each mount, or the volume is a share that fixes it",
        cures: {
          "set `fsGroupChangePolicy: OnRootMismatch`, and `chmod 700` the folder in an init container; on a share, set `dir_mode` in `mountOptions`":
            "",
        },
      },
    ],
  },
  {
    id: "container/permission-denied",
    says: [
      "must be accessible by owner only",
      "<key file … has group or world access|permissions on … are too open|UNPROTECTED PRIVATE KEY FILE>",
    ],
    message:
      "the program refuses a key file that others can read; Secrets are mounted 0644, and `fsGroup` adds group access at each mount",
    cures: {
      "set the Secret volume's `defaultMode: 0400`, or chmod a copy in an init container; on a claim, set `fsGroupChangePolicy: OnRootMismatch`":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: ["Load key /etc/ … : Permission denied"],
    unless: ["<invalid format|error in libcrypto>"],
    when: ["<git-secret|git-sync|kubectl|CrashLoopBackOff>"],
    message: "the key's Secret is mounted for root alone, and the container runs as another user",
    cures: {
      "set the Pod's `securityContext.fsGroup` (65533 for git-sync), which makes the key readable by its group": "",
    },
  },
  {
    id: "container/permission-denied",
    says: ["detected dubious ownership in repository at {path}"],
    confidence: "possible",
    message:
      "Git refuses {path} because another user owns it; the root of a volume belongs to root, whatever `fsGroup` says",
    cures: {
      "clone into a subdirectory of the mount, run as the folder's owner, or name it in Git's `safe.directory`": "",
    },
  },
  {
    id: "container/socket-folder-kept",
    summary: "The PostgreSQL image may not change its socket's folder",
    says: ["chmod: <changing permissions of |>/var/run/postgresql: <Operation not permitted|Read-only file system>"],
    severity: "note",
    message: "the entrypoint only tries to change the socket's folder, and goes on without",
    cures: {},
  },
  {
    id: "container/permission-denied",
    says: ["List directory /var/lib/apt/lists/partial is missing. - Acquire (13: Permission denied)"],
    message: "apt needs root, and the container runs as another user",
    cures: {
      "install the package in the image, between `USER root` and the image's own user; to look around, use `kubectl debug`":
        "",
    },
  },
]);
