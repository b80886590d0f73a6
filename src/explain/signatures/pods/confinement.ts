import { type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_OPENSHIFT } from "../settings.ts";
import { pathIn } from "./permissions.ts";

function readOnlyPath(sighting: Sighting): Values {
  const { path } = pathIn(sighting);
  const isData =
    /^\/(?:data|bitnami|var\/lib\/(?:postgresql|mysql))\/.*(?:\.pid|\.lock|ibdata1|\.aof|\.rdb)$/.test(String(path)) ||
    sighting.text.includes("append-only file");
  if (isData && !sighting.paste.find(["readOnlyRootFilesystem: true"]))
    return {
      path,
      why: "the node has probably remounted its data volume read-only after an I/O error, as when the storage drops out",
      mend: "mend the storage, and delete the Pod so that the volume is mounted anew; the node's `dmesg` shows the error",
    };
  const isMounted =
    /conf|secret|cert|\/\.\.data|\/sed\w+$/.test(String(path)) &&
    !sighting.paste.find(["readOnlyRootFilesystem: true"]);
  return {
    path,
    why: isMounted
      ? "a ConfigMap or Secret is probably mounted there, and is always read-only; or `readOnlyRootFilesystem` is on"
      : undefined,
  };
}

/** What a container's capabilities, labels or read-only mounts do not allow. */
export const confinementSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/needs-privilege",
    says: [
      "sysctl: … <Read-only file system|permission denied>",
      "mount: permission denied (are you root?)",
      "mount: … must be superuser",
      "fuse: device not found",
    ],
    message: "only a privileged container may mount file systems or set the node's kernel parameters",
    cures: {
      "do it on the node, or in an init container with `privileged: true` and `runAsUser: 0`; a namespaced sysctl can go under `securityContext.sysctls`":
        "",
    },
  },
  {
    id: "container/needs-privilege",
    says: [
      "[rootlesskit:parent] error: failed to start the child: … <operation not permitted|permission denied>",
      "[rootlesskit:parent] error: failed to setup UID/GID map",
      "attempting to run rootless dockerd but need",
    ],
    message:
      "a rootless Docker or BuildKit must make a user namespace, which the container's confinement or the node forbids",
    cures: {
      "Docker needs `privileged: true` even so; BuildKit needs Unconfined seccomp and AppArmor profiles, and privilege escalation":
        "",
      "on the node, allow unprivileged user namespaces (user.max_user_namespaces, kernel.unprivileged_userns_clone)":
        "",
    },
    unless: ["/usr/bin/newuidmap: operation not permitted"],
  },
  {
    id: "container/needs-privilege",
    says: ["sudo: The no new privileges flag is set", "sudo: effective uid is not 0"],
    message: "`allowPrivilegeEscalation: false` keeps sudo and other setuid programs from becoming root",
    cures: { "do that work when the image is built, or allow escalation for this container": "" },
    cases: [
      {
        when: ["minikube start"],
        message:
          "Docker keeps its data on a file system that is mounted `nosuid`, so sudo does not work in minikube's container",
        confirm: `findmnt -T "$(docker info -f '{{.DockerRootDir}}')"`,
        cures: { "move Docker's `data-root` to a file system without that option": "" },
      },
    ],
  },
  {
    id: "container/needs-privilege",
    says: ["exec /{command}: operation not permitted", "exec user process caused … operation not permitted"],
    message:
      "the program's file carries a capability, usually NET_BIND_SERVICE, that the container drops, so the kernel refuses to run it",
    cures: { "add it under `securityContext.capabilities.add`, or remove it from the file with `setcap -r`": "" },
    cases: [
      {
        when: ["<docker://1.13|docker 1.13|.el7|centos 7|rhel 7>", "selinux <is |><enforcing|enabled>"],
        message:
          "SELinux with an old Docker refuses to run any program under `allowPrivilegeEscalation: false`; otherwise the program's file carries a capability that the container drops",
        cures: {
          "upgrade the runtime and container-selinux": "",
          "or add NET_BIND_SERVICE under `securityContext.capabilities.add`": "",
        },
      },
    ],
  },
  {
    id: "container/needs-privilege",
    summary: "The container lacks a capability",
    says: [
      "<Permission denied (you must be root)|RTNETLINK answers: Operation not permitted|ping: permission denied|setgid: Operation not permitted|failed switching to>",
      "<setgroups|setuid|chroot|Unable to set CAP_SETFCAP> … Operation not permitted",
      "getsockopt failed strangely: Operation not permitted",
      "Failed to lock memory: cannot allocate memory",
    ],
    message:
      "the program needs a capability that its securityContext drops, such as NET_ADMIN, NET_RAW, IPC_LOCK or SETUID",
    cures: {
      "add it under `securityContext.capabilities.add`, or set `runAsUser` to the user that it would switch to": "",
    },
  },
  {
    id: "container/needs-privilege",
    says: ["<Cannot open TUN/TAP dev|open|TUN device is not available:|CreateTUN> … /dev/net/tun<:| does not exist>"],
    message: "the container has no access to /dev/net/tun, which a Pod does not get by default",
    cures: {
      "add NET_ADMIN, and give it the device through a device plugin, or as a hostPath in a privileged container": "",
    },
  },
  {
    id: "container/permission-denied",
    says: [
      "bind() to … failed (13: Permission denied)",
      "bind: permission denied",
      "listen EACCES",
      "Permission denied: AH00072: make_sock",
      "SocketException (13): Permission denied",
      "<BindException|SocketException>: Permission denied",
      "cannot bind socket (Permission denied)",
    ],
    message: "the program runs as a non-root user, which may not bind a port below 1024",
    cures: {
      "listen on a high port such as 8080 and point `targetPort` at it (nginx-unprivileged does)": "",
      "or set net.ipv4.ip_unprivileged_port_start to 0 under the Pod's `securityContext.sysctls`; adding NET_BIND_SERVICE helps a non-root user only if the program's file carries it too":
        "",
    },
    cases: [
      {
        when: ON_OPENSHIFT,
        message: "OpenShift runs the program as a non-root user, which may not bind a port below 1024",
        cures: { "listen on a high port such as 8080, and point `targetPort` at it": "" },
      },
    ],
  },
  {
    id: "container/selinux-denies",
    summary: "SELinux keeps a container from a host's files",
    says: ["avc: denied … scontext=system_u:system_r:container_t … permissive=0"],
    causes: ["app-fails", "no-volume"],
    message: "SELinux keeps the container from a path on the node that is not labelled for containers",
    cures: {
      "label the folder, and install or update the distribution's policy (container-selinux, k3s-selinux)":
        "sudo chcon -R -t container_file_t PATH",
    },
  },
  {
    id: "container/configuration-kept",
    summary: "The nginx image leaves a mounted configuration as it is",
    says: ["info: can not modify … (read-only file system?)"],
    severity: "note",
    message: "nginx's entrypoint only tries to add an IPv6 listener to the file, and goes on without",
    cures: {},
  },
  {
    id: "container/read-only-path",
    says: [
      "<:|]> Read-only file system",
      "(Read-only file system)",
      "<Unable to create tempDir. java.io.tmpdir is set to|No usable temporary directory found in>",
      "Failed to create CoreCLR, HRESULT: 0x80004005",
    ],
    derive: readOnlyPath,
    message:
      "the program cannot write to {path|its files}: {why|`readOnlyRootFilesystem` is on, and no writable volume is mounted there; or the path is a ConfigMap or Secret, which is always read-only}",
    cures: {
      "[[{mend}]]": "",
      "mount an emptyDir at that path; copy configuration into it with an init container, or mount single files with `subPath`":
        "",
    },
  },
]);
