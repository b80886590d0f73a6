import { signatures } from "../../signature.ts";
import { STARTED } from "./milestones.ts";

/** The node's runtime, or its kernel, fails containers whose spec is sound. */
export const runtimeRefusalSignatures = signatures(
  { from: "the runtime", causes: ["not-started", "sandbox-fails"], until: STARTED },
  [
    {
      id: "runtime/damaged-store",
      says: [
        "error creating overlay mount to … no such file or directory",
        "RWLayer of container {container} is unexpectedly nil",
        "<lstat|open|stat> /var/lib/docker/overlay2/ … </committed|/lower|/link|/diff>: no such file or directory",
      ],
      message:
        "layers that Docker has on record are gone from its disk, as after a crash, or after files under /var/lib/docker were deleted or moved",
      cures: { "drain the node, remove the affected containers and image, and let the kubelet pull it again": "" },
    },
    {
      id: "runtime/no-overlay",
      says: ["error creating overlay mount to … invalid argument"],
      unless: ["metacopy=on"],
      message:
        "the kernel refuses Docker's overlay mount: it is too old for overlay2, or for that with SELinux, or Docker's data is on a file system that cannot carry it",
      confirm: "sudo dmesg | grep -i overlay",
      cures: { "upgrade the kernel, and keep /var/lib/docker on ext4, or on XFS with ftype=1": "" },
    },
    {
      id: "node/pressure",
      says: ["Thin Pool has {free} free <data|metadata> blocks which is less than minimum required"],
      message: "Docker's devicemapper pool is full, whatever `df` shows",
      confirm: "docker info | grep Space",
      cures: { "remove unused images or extend the pool; new nodes should use overlay2": "docker image prune" },
    },
    {
      id: "host/runtime-config",
      says: ["docker-runc not installed on system", "exec: docker-runc: executable file not found"],
      message:
        "Red Hat's Docker 1.13 calls its runc docker-runc-current, and the daemon was started without being told so",
      cures: {
        "restore the package's docker.service, which passes --add-runtime, or replace this Docker with containerd": "",
      },
    },
    {
      id: "host/runtime-version",
      says: ["unable to apply caps: operation not permitted"],
      unless: ["cilium"],
      message:
        "the runtime grants a privileged container capabilities that it lacks itself: the node is a container, under an older Docker or a confined LXC",
      cures: { "upgrade the outer host's runtime, or use a virtual machine for the node": "" },
    },
    {
      id: "host/runtime-version",
      says: ["write /proc/self/attr/keycreate: <permission denied|invalid argument>"],
      message: "the node's SELinux policy is older than its runc, and does not let that label a container's keyring",
      cures: { "update the policy, and restart the runtime": "sudo yum update container-selinux" },
    },
    {
      id: "host/runtime-version",
      says: ["unable to start container process: open /dev/pts/{number}: operation not permitted"],
      until: [],
      causes: ["client-fails"],
      message: "with runc 1.1.3, running containers lose their terminals at each `systemctl daemon-reload`",
      confirm: "runc --version",
      cures: { "upgrade runc to 1.1.4 or later, and restart the Pod": "" },
    },
    {
      id: "container/bad-command",
      says: ["current working directory is outside of container mount namespace root"],
      until: [],
      message:
        "runc cannot enter the container's working directory: most often the folder mounted there was deleted or made anew while the container ran",
      cures: {
        "restart the Pod; if a fresh one fails too, distrust an image or `workingDir` that points into /proc/self/fd":
          "",
      },
    },
    {
      id: "node/kernel-limit",
      says: ["running exec setns process for init caused … exit status 6"],
      message:
        "the kernel cannot make the container's namespaces, most often because the node's memory is fragmented or used up",
      confirm: "sudo dmesg | grep 'page allocation failure'",
      cures: {
        "compact the node's memory, or drain and restart it": "echo 1 | sudo tee /proc/sys/vm/compact_memory",
      },
    },
    {
      id: "node/systemd-stuck",
      says: ["Failed to start transient scope unit: <Argument list too long|Connection timed out>"],
      causes: ["mount-fails"],
      message:
        "systemd starts no more units for the kubelet's mounts: an old release leaks them until its table is full",
      confirm: "systemctl list-units --all | wc -l",
      cures: { "restart systemd in place, and update it": "sudo systemctl daemon-reexec" },
    },
    {
      id: "runtime/name-reserved",
      says: ["Conflict. The <container |>name /k8s_{name} is already in use by container"],
      message: "Docker answered so slowly that the kubelet asked again, and the first attempt's container has the name",
      cures: { "delete the Pod; if it comes back, relieve the node's disk or restart Docker": "" },
    },
    {
      id: "volume/cannot-unmount",
      says: ["failed to remove root filesystem … device or resource busy"],
      until: [],
      causes: ["stuck-deleting"],
      message:
        "the container's root is still mounted in another process's namespace, as happens on CentOS 7, so its Pod stays Terminating",
      confirm: "sudo grep -l LAYER_ID /proc/*/mountinfo",
      cures: { "restart the process that holds it; on CentOS 7.4 or later, set the sysctl fs.may_detach_mounts=1": "" },
    },
    {
      id: "kubelet/logs-gone",
      from: "the kubelet",
      says: ["failed to get parse function: unsupported log format"],
      until: [],
      causes: [],
      message:
        "the container's log file is damaged: something truncated it, such as logrotate with `copytruncate`, or the node crashed",
      cures: { "restart the Pod for a new file, and leave rotation to the kubelet or Docker": "" },
    },
    {
      id: "image/unpack-fails",
      summary: "The node cannot unpack an image's layers",
      says: ["failed to <register|extract> layer … lchown … invalid argument", "potentially insufficient UIDs or GIDs"],
      causes: ["pull-fails"],
      message: "the image has files whose owner's ID is beyond the range of this rootless or user-namespaced runtime",
      cures: { "rebuild it with owners below 65536, or widen /etc/subuid and /etc/subgid": "" },
    },
    {
      id: "image/unpack-fails",
      says: ["mismatched image rootfs and manifest layers", "unsupported media type application/vnd.cncf.helm."],
      causes: ["pull-fails"],
      message: "what the registry has under that name is not a container image, but a Helm chart or another artifact",
      cures: { "push charts to a repository of their own, and push the image again": "" },
    },
    {
      id: "image/unpack-fails",
      says: ["failed to register layer: max depth exceeded"],
      causes: ["pull-fails"],
      message: "the image has more layers than Docker's 125, as when each build starts FROM the last one",
      cures: { "build from a fixed base image, and join RUN and COPY steps": "" },
    },
    {
      id: "container/cannot-start",
      says: ["failed to create containerd task: dial unix … /run/containerd/s/ … connection refused"],
      message: "containerd and its shim are of different releases, as after one of them was replaced by hand",
      cures: {
        "install containerd and containerd-shim-runc-v2 from one release, remove other copies from the PATH, and restart containerd":
          "",
      },
    },
  ],
);
