import { unlessHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** The kernel and systemd of a node, at their limits. */
export const kernelSignatures = signatures({ from: "the kernel", causes: ["kubelet-down"] }, [
  {
    id: "node/pressure",
    says: [
      "Out of memory: <Killed|Kill> process {pid} (<kube-apiserver|kubelet|etcd|containerd|dockerd|k3s-server|kubelite>)",
    ],
    causes: ["kubelet-down", "etcd-down"],
    message: "the machine ran out of memory, and the kernel killed a part of Kubernetes itself",
    confirm: "free -m; sudo dmesg -T | grep -i 'out of memory'",
    cures: { "give it more memory, set limits on its Pods, and reserve some with the kubelet's systemReserved": "" },
  },
  {
    id: "node/broken-disk",
    summary: "The node's own disk has failed or gone read-only",
    says: [
      "<mkdir|open|write|remove> </var/log/pods|/var/lib/kubelet|/var/lib/containerd|/var/lib/docker>/ … : <read-only file system|input/output error>",
      "FilesystemIsReadOnly",
    ],
    unless: ["<kubernetes.io~|/var/lib/kubelet/plugins|error mounting|rootfs|mountpoint|/merged/>"],
    causes: ["runtime-down", "app-fails"],
    message: "the node's own file system cannot be written: the kernel has remounted it read-only after disk errors",
    confirm: "sudo dmesg -T | grep -iE 'ext4|xfs|i/o error'",
    cures: { "drain the node, run fsck and reboot; replace the disk or the machine if it comes back": "" },
  },
  {
    id: "node/kernel-limit",
    summary: "A table of the node's kernel is full",
    says: ["VFS: file-max limit {limit} reached", "too many open files in system"],
    causes: ["kubelet-down", "app-fails"],
    message: "the whole node has run out of file handles, usually because one program leaks them",
    confirm: "cat /proc/sys/fs/file-nr",
    cures: { "restart that program, and raise fs.file-max": "" },
  },
  {
    id: "node/kernel-limit",
    says: ["<create|unable to create> session key: disk quota exceeded"],
    causes: ["sandbox-fails"],
    message: "each container takes a kernel keyring, and the quota for keys is used up; the disk is not at fault",
    cures: { "raise it on the host": "sudo sysctl kernel.keys.maxkeys=20000 kernel.keys.maxbytes=2000000" },
  },
  {
    id: "node/systemd-stuck",
    summary: "systemd no longer answers the kubelet",
    from: "the kubelet",
    says: [
      "The maximum number of active connections for UID 0 has been reached",
      "Failed to activate service org.freedesktop.systemd1: timed out",
      "unable to ensure pod container exists: … <Timeout waiting for systemd|Argument list too long|Connection timed out|dbus: connection closed>",
    ],
    causes: ["sandbox-fails"],
    message: "systemd or D-Bus on the node does not answer, so no cgroup can be made for a Pod",
    cures: { "restart systemd in place or reboot, and then upgrade systemd and runc": "sudo systemctl daemon-reexec" },
  },
  {
    id: "node/kernel-stalls",
    summary: "The node's kernel stalls",
    says: ["BUG: soft lockup - CPU", "task {task} blocked for more than 120 seconds"],
    is: "kubelet-down",
    confidence: "likely",
    message: "the kernel stalls: the VM's host is overcommitted, its storage hangs, or the kernel is old",
    cures: { "give the VM CPUs and disk speed that it really gets, and upgrade the kernel": "" },
  },
  {
    id: "host/old-kernel",
    says: ["unregister_netdevice: waiting for {device} to become free", "SLUB: Unable to allocate memory on node -1"],
    causes: ["sandbox-fails", "stuck-deleting"],
    message: "an old kernel, such as CentOS 7's 3.10, leaks what containers leave behind",
    cures: { "upgrade the kernel; a reboot helps for a while": "" },
  },
  {
    id: "node/runtime-slow",
    from: "the kubelet",
    says: ["<du and find|fs: disk usage and inodes count> on following dirs took"],
    is: "kubelet-down",
    severity: "warning",
    message:
      "the kubelet needs seconds to measure a container's files: the disk is slow or busy, or holds very many of them",
    confirm: "iostat -x 1 5",
    cures: { "use a faster disk, and move what containers write to volumes": "" },
  },
  {
    id: "host/kernel-module",
    says: ["Couldn't load target {extension}:No such file or directory"],
    // iptables says the same of a jump to a chain that is missing.
    derive: unlessHole("extension", /^(?:KUBE|DOCKER|CNI|CILIUM|FLANNEL|WEAVE|ISTIO|cali)/),
    causes: ["pod-traffic-broken", "sandbox-fails", "kubelet-down"],
    message:
      "the kernel has no netfilter module for `{extension}`, as with a board maker's kernel, or after an upgrade without a reboot",
    cures: { "install the kernel's extra modules and reboot, or use a kernel that is built with it": "" },
  },
  {
    id: "host/old-kernel",
    from: "k3s check-config",
    says: ["- CONFIG_{option}: missing (fail)"],
    message: "the kernel is built without CONFIG_{option}, which containers need",
    cures: { "use the distribution's own kernel, or build one with the options that are marked `fail`": "" },
  },
  {
    id: "host/kernel-module",
    says: [
      "(nf_tables): <CHAIN_ADD|RULE_APPEND|RULE_INSERT|TABLE_ADD> failed (<No such file or directory|Operation not supported>",
    ],
    causes: ["pod-traffic-broken", "kubelet-down", "runtime-down"],
    message:
      "iptables uses its nftables backend, and this kernel lacks the modules for that, as on an older Raspberry Pi OS or WSL",
    cures: {
      "select the legacy backend and reboot, or upgrade the kernel":
        "sudo update-alternatives --set iptables /usr/sbin/iptables-legacy",
    },
  },
  {
    id: "host/old-kernel",
    from: "runc",
    says: ["error loading seccomp filter: errno 524"],
    causes: ["sandbox-fails", "not-started"],
    message:
      "the kernel has no memory left for compiled BPF programs (`bpf_jit_limit`): some kernels leak a seccomp filter with each container and exec probe",
    confirm: "sysctl net.core.bpf_jit_limit; sudo grep -c bpf_jit /proc/vmallocinfo",
    cures: { "upgrade the kernel or the node image; until then, raise `net.core.bpf_jit_limit` or reboot": "" },
  },
  {
    id: "host/kernel-module",
    says: [
      "/proc/sys/net/netfilter/nf_conntrack_<max|tcp_timeout_established|tcp_timeout_close_wait><: no such file or directory| not found>",
    ],
    causes: ["kubelet-down", "pod-traffic-broken"],
    confidence: "likely",
    message: "the module nf_conntrack is not loaded, and kube-proxy exits without it",
    cures: {
      "load it, also at each boot":
        "sudo modprobe nf_conntrack && echo nf_conntrack | sudo tee /etc/modules-load.d/conntrack.conf",
    },
  },
]);
