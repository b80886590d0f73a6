import { whereHole } from "../../derive/shapes.ts";
import { type Case, type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_MINIKUBE, ON_OPENSHIFT } from "../settings.ts";

/** Signs that a paste is about a program in a Pod. */
export const CRASHING = ["<CrashLoopBackOff|kubectl logs|k logs|oc logs|Back-off restarting>"];

const DATA_FOLDER =
  /^\/(?:data|config|bitnami|opt\/bitnami|app|var\/www|var\/lib\/(?:mysql|postgresql|grafana|rabbitmq|clickhouse|kafka))(?:\/|$)/;

/** Programs try the kernel's files, warn, and go on without. */
const ASIDE = /\bwarn.{0,200}[ "']\/(?:sys|proc)\//i;

const REFUSED_PATH = /\s(\/[\w./+-]{2,200}): (?:read-only file system|permission denied)/;

/** The path that the system's refusal follows, or else the first in the message. */
export const pathIn = ({ text, found }: Sighting): Values => ({
  path: found.path ?? (REFUSED_PATH.exec(text) ?? /[\s'"=‘[(](\.?\/[\w./+-]{2,200})/.exec(text))?.[1],
});

export const isDataPath = (sighting: Sighting): boolean => DATA_FOLDER.test(String(pathIn(sighting).path));

/** Where images keep their own files, and volumes are seldom mounted. */
const IMAGE_FOLDER =
  /^\/(?:\.\w|(?:etc|run|root|var\/(?:run|cache|log\/(?:supervisor|apache2|httpd))|usr\/(?:local\/)?(?:s?bin|lib))\/)|\/node_modules\//;

/** SQL Server's /.system is no home folder. */
const IN_ROOT_HOME = /^\/\.(?!system)\w/;

const REFUSED = [
  "<mkdir|touch|open|open()|create directory|chown|chmod|opendir|could not open|could not create|could not access|could not write|cannot touch|Can't create/write|cannot create|can't create|Unable to create|cannot access|cannot remove|can't stat|Failed opening|FileNotFoundException:> … <Permission denied|Operation not permitted>",
  "<EACCES: permission denied|[Errno 13] Permission denied|PermissionError: [Errno 13]|Unable to create mmap-ed active query log|java.io.IOException: Permission denied|Errno::EACCES|java.nio.file.AccessDeniedException|is not writable|is not writeable|Wrong volume permissions|Permission denied (os error 13)>",
  "<Attempted to create a lock file on a read-only directory|attempt to write a readonly database|unable to open database file|Can not write to /var/jenkins_home>",
  "Access to the path {path} is denied",
  "The system directory [{path}] could not be created",
  "AccessDeniedException[{path}]",
  "due to Permission denied",
  "no permission to create directory /",
  "is not readable and writable",
  "Os { code: 13, kind: PermissionDenied",
  "Error while writing meta.properties file",
  "<file access denied|drive access denied|disk access denied|Unable to write to the backend>",
  "<Unable to create data directory|Failed to create the directory|Could not create directory> /",
  "<: eacces |,eacces}>",
  "<does not have|doesn't have|has no|no> write <permission|permissions|access> <to|on|for|in> /",
  "<not writable|not writeable> by",
  "Your cache folder contains root-owned files",
  "Insufficient permissions to access path",
  "Prefix access is denied: .minio.sys",
  "symlink /var/log/containers/ … permission denied",
  "stat() … failed (13: Permission denied)",
  "unable to read file at {path}: permission denied",
  "<Can't open the append-only file|Can't open the log file|Can't chdir to> … Permission denied",
];

export const UNDER_OPENSHIFT: Case = {
  when: ON_OPENSHIFT,
  message:
    "OpenShift runs the container under a random user ID, and the image expects root or its own user, who owns {path|that folder}",
  cures: {
    "make the folder writable for group 0 in the image (`chgrp -R 0`, `chmod -R g=u`), or mount an emptyDir on it": "",
    "or let its ServiceAccount use an SCC that keeps the image's user; a hostPath needs the label container_file_t":
      "oc adm policy add-scc-to-user nonroot-v2 -z SERVICE_ACCOUNT {-n}",
  },
};
const ON_HOST_PATH = ["<hostPath:|hostpath |Type: HostPath>"];
const ON_SHARE = ["<nfs |nfs:|efs |azurefile|azure file|cifs |smb |glusterfs>"];

/** Files that a container's user may not use. */
export const permissionSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/permission-denied",
    says: [
      "<mkdir()|open()> </var/cache/nginx|/var/run/nginx.pid|/run/nginx.pid|/var/log/nginx|/var/lib/nginx> … failed (13: Permission denied)",
    ],
    message:
      "the nginx image expects to start as root, and runs here as another user, by `runAsUser` or OpenShift's random ID",
    cures: { "use nginxinc/nginx-unprivileged, on port 8080; or mount emptyDirs on /var/cache/nginx and /var/run": "" },
    cases: [
      {
        when: ON_OPENSHIFT,
        message: "OpenShift runs the container under a random user ID, and the nginx image expects to start as root",
      },
    ],
  },
  {
    id: "container/permission-denied",
    says: ["/serviceaccount/token: permission denied"],
    message:
      "the projected token belongs to root, and the container's non-root user may not read it without an `fsGroup`",
    cures: { "set the Pod's `securityContext.fsGroup`, to 65534 for example": "" },
  },
  {
    id: "container/permission-denied",
    says: ["<open|read|cannot load certificate key|could not load private key file> {path}: permission denied"],
    derive: whereHole("path", /^\/(?:etc|run|var\/run)\/.*(?:\.key|\.pem|secrets?\/.*)$/),
    message:
      "{path} is probably a Secret's file, which belongs to root, and the volume's `defaultMode` keeps the container's user from reading it",
    cures: { "set the Pod's `securityContext.fsGroup` and `defaultMode: 0440`": "" },
  },
  {
    id: "container/permission-denied",
    says: REFUSED,
    derive: (sighting) => {
      const values = pathIn(sighting);
      return IN_ROOT_HOME.test(String(values.path)) ? values : undefined;
    },
    message:
      "the container runs under a user ID that the image does not know, so its HOME is /, where it may not create {path|its settings}",
    cures: { "set HOME to a writable volume, or `runAsUser` to the image's own user": "" },
    cases: [UNDER_OPENSHIFT],
  },
  {
    id: "container/permission-denied",
    says: REFUSED,
    derive: (sighting) => (IMAGE_FOLDER.test(String(pathIn(sighting).path)) ? pathIn(sighting) : undefined),
    message:
      "the container runs as a non-root user, and {path|the folder} belongs to root in the image itself, which was made for root or another user; `fsGroup` changes only volumes",
    confirm: "kubectl get pod {pod} {-n} -o jsonpath='{.spec.securityContext}'",
    cures: {
      "mount an emptyDir at that path, chown it in the Dockerfile, or set `runAsUser` to the image's own user": "",
      "if a volume is mounted there, set `securityContext.fsGroup`; a Secret's `defaultMode` must let that group read":
        "",
    },
    cases: [UNDER_OPENSHIFT],
  },
  {
    id: "container/permission-denied",
    says: REFUSED,
    derive: (sighting) => (ASIDE.test(sighting.text) ? undefined : pathIn(sighting)),
    message: "the container runs as a non-root user, and {path|its volume} belongs to root, as a new volume does",
    confirm: "kubectl get pod {pod} {-n} -o jsonpath='{.spec.securityContext}'",
    cures: {
      "set the Pod's `securityContext.fsGroup` to the group that the image runs as": "",
      "on hostPath and NFS, where fsGroup does nothing, chown the folder there or in an init container (in Bitnami charts, `volumePermissions.enabled=true`)":
        "",
      "if the path is in the image, mount an emptyDir on it, or set `runAsUser` to its owner": "",
      "if even root is refused, it is NFS root squash or SELinux; label a hostPath container_file_t": "",
    },
    cases: [
      {
        when: ["</var/log/fluentd|/var/log/journal|/var/log/containers|/var/log/pods|/var/lib/docker/containers>"],
        message:
          "the agent reads the node's own files, and {path|that path} is open only to root, or is guarded by SELinux",
        cures: {
          "run it with `runAsUser: 0` (for Fluentd's image, FLUENT_UID=0); under SELinux, also with `privileged: true`":
            "",
        },
      },
      UNDER_OPENSHIFT,
      {
        when: [
          "<selinux|getenforce><| is| status:|=|:| in| set to| is set to> <enforcing|enabled>",
          "Current mode: enforcing",
          "setenforce 0",
        ],
        message:
          "SELinux keeps the container from {path|its volume}, which is not labelled for containers; or it belongs to another user",
        cures: {
          "label the folder on the node, and chown it to the container's user":
            "sudo chcon -R -t container_file_t PATH",
        },
      },
      {
        when: [...ON_HOST_PATH, ...ON_SHARE, ...ON_MINIKUBE],
        message:
          "the container runs as a non-root user, and {path|its volume} belongs to root; on a hostPath or NFS volume, and other shares, `fsGroup` does not change that",
        cures: {
          "chown the folder to the container's user, on the node or the server, or in an init container that runs as root (in Bitnami charts, `volumePermissions.enabled=true`)":
            "",
          "on SMB and EFS, set the uid and gid in `mountOptions` or on the access point": "",
        },
      },
      {
        when: ["fsGroup: <1|2|3|4|5|6|7|8|9>"],
        message:
          "the container's user does not own {path|its files}; `fsGroup` is set already, so the path is in the image, which was made for another user, or on storage that ignores it (hostPath, NFS)",
        cures: {
          "run as the image's own user, or mount an emptyDir at a path in the image; on such storage, chown the folder":
            "",
        },
      },
    ],
  },
  {
    id: "container/permission-denied",
    says: [": Permission denied"],
    derive: (sighting) => {
      const { path } = pathIn(sighting);
      return DATA_FOLDER.test(String(path)) ? { path } : undefined;
    },
    is: "app-fails",
    confidence: "likely",
    message: "the container's user may not use {path}, on a volume that belongs to root or to another user",
    cures: {
      "set `securityContext.fsGroup` to the image's group; on hostPath and NFS, chown the folder there or in an init container":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: [": Permission denied"],
    when: CRASHING,
    unless: ["<kube-system|code = PermissionDenied|kubeconfig|.kube/config>"],
    derive: (sighting) => {
      const { path } = pathIn(sighting);
      return path ? { path } : undefined;
    },
    is: "app-fails",
    message:
      "the container's user may not use {path|a file}, which belongs to another user in the image or on the volume",
    cures: {
      "for a volume, set `securityContext.fsGroup` or chown its folder; for a path in the image, set `runAsUser` to its owner, or mount an emptyDir there":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: ["Permissions {mode} for {path} are too open"],
    when: ["<secret|pod |defaultMode|git-sync>"],
    unless: ["are too open, please use 600"],
    message:
      "ssh refuses the key {path}, because a Secret's files are readable by all unless the volume says otherwise",
    cures: {
      "set the volume's `defaultMode: 0400` (256 in JSON); with an `fsGroup`, which adds group access, copy the key in an init container":
        "",
    },
  },
]);
