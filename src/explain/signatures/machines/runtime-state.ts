import { signatures } from "../../signature.ts";
import { RESTART_KUBELET, SET_CRICTL_ENDPOINT } from "./commands.ts";

/** What a runtime keeps on disk, and what it needs of the system. */
export const runtimeStateSignatures = signatures({ from: "the runtime", causes: ["runtime-down"] }, [
  {
    id: "runtime/damaged-store",
    says: [
      "failed to recover state: <failed to reserve container name|failed to reserve sandbox name|failed to get metadata|failed to list>",
      "containerd[{pid}]: panic: <invalid page type|invalid freelist page|page|freepages:>",
    ],
    message: "containerd's own database is damaged, as after a power cut or a full disk, and it exits at every start",
    cures: {
      "stop the kubelet and containerd, move /var/lib/containerd away, and start them; the images are pulled again": "",
    },
  },
  {
    id: "runtime/damaged-store",
    from: "the kubelet",
    says: [
      "failed to build map of initial containers from runtime",
      "ListPodSandbox … from runtime service failed … ResourceExhausted desc = grpc: <trying to send|received> message larger than max",
    ],
    message: "the runtime holds dead containers: some without their sandbox, or more than the kubelet can list",
    cures: {
      "remove the stopped ones (with Docker, `docker container prune`), and restart the kubelet":
        "sudo crictl rmp --all",
    },
  },
  {
    id: "host/runtime-version",
    says: ["version GLIBC_{glibc} not found (required by … <containerd|runc|crio|nerdctl>"],
    confidence: "certain",
    message: "this build of the runtime needs glibc {glibc}, which is newer than the system's",
    cures: { "install the static build, or the package made for this system": "" },
  },
  {
    id: "runtime/not-running",
    from: "crictl",
    says: [
      "make sure you are running as root and the <endpoint|runtime> has been started: context deadline exceeded",
      "make sure you are running as root and the endpoint has been started",
      "failed to connect: failed to connect: context deadline exceeded",
      "FATA[ … grpc: the connection is unavailable",
    ],
    is: "runtime-down",
    message:
      "crictl asks a socket on which no runtime answers: it is not told this node's endpoint, is not run as root, or the runtime is stopped",
    cures: {
      "run it with sudo, start the runtime, and name its socket": SET_CRICTL_ENDPOINT,
    },
  },
  {
    id: "runtime/socket-permission",
    from: "crictl",
    says: ["/var/lib/rancher/ … crictl.yaml: permission denied"],
    causes: ["app-fails"],
    message: "only root may read k3s' crictl settings and open its runtime's socket",
    cures: { "run it with sudo": "sudo k3s crictl ps" },
  },
  {
    id: "node/runtime-slow",
    from: "the kubelet",
    says: [
      "<ListContainers with filter|ListPodSandbox with filter|Status|Version> from runtime service failed … DeadlineExceeded",
      "GenericPLEG: Unable to retrieve pods … DeadlineExceeded",
      "ContainerGCFailed … DeadlineExceeded desc = context deadline exceeded",
    ],
    is: "kubelet-down",
    confidence: "likely",
    message: "the container runtime does not answer in time: it hangs, or the node is short of memory or disk speed",
    confirm: "time sudo crictl ps; uptime",
    cures: {
      "restart it and the kubelet, or reboot; then run fewer Pods there, and upgrade it":
        "sudo systemctl restart containerd kubelet",
    },
  },
  {
    id: "host/runtime-config",
    says: [
      "fork/exec {path}/conmon: <permission denied|no such file or directory>",
      "invalid conmon path",
      "invalid runtime_path for runtime",
    ],
    causes: ["runtime-down", "app-fails"],
    message: "CRI-O's configuration names a conmon or a runtime at a path where there is none that it can run",
    confirm: "command -v conmon runc crun",
    cures: {
      "set `monitor_path` (formerly `conmon`) and `runtime_path` to the real files in /etc/crio, and restart CRI-O": "",
    },
  },
  {
    id: "host/runtime-version",
    says: ["decoding init error from pipe caused read parent: connection reset by peer"],
    causes: ["probe-fails", "client-fails"],
    message: "this build of Docker 1.13, from CentOS 7, cannot run a command in a container",
    cures: { "upgrade Docker": "" },
  },
  {
    id: "runtime/not-running",
    from: "the kubelet",
    says: ["failed to get imageFs stats: non-existent label <crio-images|docker-images>"],
    causes: ["no-metrics"],
    message: "the kubelet started before its runtime, and so has no figures for the image disk",
    cures: { "restart the kubelet, and order its unit after the runtime's": RESTART_KUBELET },
  },
  {
    id: "runtime/not-running",
    // A pager cuts the journal's lines short.
    says: ["failed to run Kubelet: validate service"],
    yieldsTo: ["host/cri-disabled", "host/runtime-version", "runtime/socket-permission"],
    is: "runtime-down",
    confidence: "likely",
    message:
      "the kubelet cannot use containerd, most often because its CRI plugin is disabled; otherwise it is older than 1.6, or not running",
    confirm: "sudo crictl info; containerd --version",
    cures: {
      "remove `cri` from `disabled_plugins` in /etc/containerd/config.toml, upgrade containerd if it is old, and restart it":
        "sudo systemctl restart containerd kubelet",
    },
  },
  {
    id: "host/runtime-version",
    says: ["code = Unimplemented desc = unknown service runtime.v1alpha2.<RuntimeService|ImageService>"],
    when: ["<crio.sock|cri-dockerd.sock|cri-o v1.|cri-o://>"],
    unless: ["containerd.sock"],
    message:
      "CRI-O from 1.26, like a current cri-dockerd, no longer speaks CRI v1alpha2, which this older crictl or kubelet uses",
    cures: { "install crictl (cri-tools) and the kubelet at the runtime's minor version": "crictl --version" },
  },
  {
    id: "host/runtime-config",
    says: ["Validating runtime config: cgroupfs manager"],
    message: "CRI-O is set to the cgroupfs manager, and `conmon_cgroup` is still a systemd slice",
    cures: { 'set `cgroup_manager = "systemd"` in /etc/crio, or `conmon_cgroup = "pod"`, and restart CRI-O': "" },
  },
  {
    id: "host/hostname",
    says: ["listen tcp: lookup {name} on … <no such host|server misbehaving>"],
    message: "the program listens on the machine's own name, {name}, which does not resolve",
    confirm: "getent hosts {name}",
    cures: { "add that name to /etc/hosts, with the machine's address": "" },
  },
  {
    id: "host/runtime-version",
    says: ["unsupported shim version", "failed to create TTRPC connection: unsupported protocol"],
    causes: ["sandbox-fails", "crash"],
    message:
      "containerd and its shim are of different versions: the package was upgraded without a restart, or a second copy is on the PATH",
    confirm: "which -a containerd containerd-shim-runc-v2",
    cures: { "keep one installation, and restart containerd": "sudo systemctl restart containerd" },
  },
  {
    id: "host/old-kernel",
    says: [
      "bpf_prog_query(BPF_CGROUP_DEVICE) failed: <invalid argument|function not implemented|operation not permitted>",
    ],
    causes: ["sandbox-fails", "crash"],
    message:
      "the host is on cgroup v2, whose device rules need CONFIG_CGROUP_BPF, and this kernel lacks it or this container may not use it",
    cures: { "use a kernel that has it, or boot with systemd.unified_cgroup_hierarchy=0": "" },
  },
  {
    id: "kubeadm/reset-incomplete",
    from: "the shell",
    says: ["cannot remove /var/lib/kubelet/ … : Device or resource busy"],
    causes: ["client-fails"],
    message: "the Pods' volumes are still mounted below /var/lib/kubelet",
    cures: {
      "stop the kubelet and the runtime, and unmount them before removing anything, or the volumes' own data is deleted":
        "findmnt -rno TARGET | grep ^/var/lib/kubelet/ | sort -r | xargs -r sudo umount",
    },
  },
  {
    id: "runtime/socket-permission",
    from: "nerdctl",
    says: [
      "rootless containerd not running? … containerd-rootless: no such file or directory",
      "rootless containerd not running?",
    ],
    causes: ["client-fails"],
    message: "nerdctl is run without sudo, so it looks for a rootless containerd, and this user has none",
    cures: {
      "run it as root; Kubernetes' containers and images are in the namespace k8s.io": "sudo nerdctl -n k8s.io ps",
    },
  },
  {
    id: "host/missing-program",
    from: "nerdctl",
    says: ["buildctl needs to be installed and buildkitd needs to be running"],
    causes: ["client-fails"],
    message: "nerdctl builds with BuildKit, which is not installed or not running",
    cures: { "install it (it is in nerdctl-full), and start it": "sudo systemctl enable --now buildkit" },
  },
  {
    id: "host/runtime-config",
    says: ["open /etc/containers/policy.json: no such file or directory"],
    causes: ["pull-fails"],
    message:
      "CRI-O and Podman pull no image without /etc/containers/policy.json, which comes with the package containers-common",
    cures: { "install that package, and restart CRI-O": "" },
  },
  {
    id: "runtime/no-overlay",
    says: ["metacopy=on … invalid argument"],
    causes: ["sandbox-fails"],
    message: "/etc/containers/storage.conf mounts with `metacopy=on`, which a kernel before 4.19 does not know",
    cures: { "remove it from `mountopt` there and restart CRI-O, or upgrade the kernel": "" },
  },
  {
    id: "runtime/old-seccomp",
    says: [
      "unable to retrieve OCI runtime error … runc did not terminate <sucessfully: unknown|successfully: exit status 127>",
    ],
    causes: ["sandbox-fails", "crash"],
    message: "runc itself does not run, most often because it needs a newer libseccomp than the node has",
    confirm: "runc --version",
    cures: { "upgrade libseccomp to 2.5 or later, or install runc's static build": "" },
  },
  {
    id: "host/runtime-config",
    says: ["invalid containerd configuration in {file}: unsupported containerd configuration version: expected 3"],
    confidence: "certain",
    message: "{file} is written for containerd 1, and this k0s takes only version 3 drop-ins",
    cures: { "rewrite it with `version = 3` and containerd 2's plugin names, or upgrade what writes it": "" },
  },
  {
    id: "host/runtime-config",
    says: ["failed to decode hosts.toml"],
    causes: ["pull-fails"],
    message:
      "a registry's hosts.toml is not valid, so containerd ignores it: a quote is missing, or it has no `host` table",
    cures: { 'write each table as `[host."https://registry.example"]`; no restart is needed': "" },
  },
  {
    id: "runtime/damaged-store",
    says: [
      "failed to stat parent: stat {path}: no such file or directory",
      "failed to create prepare snapshot dir: … /snapshots: no such file or directory",
      "failed to create containerd container: failed to mount … /tmpmounts/containerd-mount{number}: no such file or directory",
    ],
    causes: ["not-started", "pull-fails", "sandbox-fails"],
    message:
      "files in containerd's data folder were deleted or moved by hand, or its disk is not mounted, and its database still lists them",
    cures: {
      "mount that disk; otherwise drain the node, stop the kubelet and containerd, move the whole folder away, and start them, so that the images are pulled again":
        "",
    },
  },
  {
    id: "host/missing-program",
    from: "nerdctl",
    says: [
      "needs CNI plugin {plugin} to be installed in CNI_PATH",
      "needs CNI plugin {plugin} to be installed in CNI_PATH … exec: {path}: stat {file}: no such file or directory",
    ],
    causes: ["client-fails"],
    confidence: "certain",
    message:
      "nerdctl needs the standard CNI plugins, and {plugin} is not in its CNI_PATH; k3s and RKE2 bring only some, elsewhere",
    cures: { "unpack the containernetworking/plugins release into /opt/cni/bin, or install nerdctl-full": "" },
  },
]);
