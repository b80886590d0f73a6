import { signatures } from "../../signature.ts";
import { ON_WSL } from "../settings.ts";
import { IN_LXC } from "./clues.ts";

/** The commands of an installation guide, run on a machine that differs from the guide's. */
export const hostSetupSignatures = signatures({ from: "the shell", causes: ["kubeadm-fails"] }, [
  {
    id: "host/kernel-module",
    says: ["Module <br_netfilter|overlay|ip_vs|nf_conntrack |ip_tables> not found"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the running kernel has no such module on disk: it was upgraded without a reboot, or its extra modules are not installed",
    cures: { "reboot, or install the kernel's modules-extra package; in a container, load the module on the host": "" },
    cases: [
      {
        when: [...IN_LXC, "-pve"],
        message: "this is an LXC container, which runs its host's kernel and cannot load modules",
        cures: { "load the module on the host, or use a VM": "" },
      },
      {
        when: ["microsoft-standard", ...ON_WSL],
        message: "WSL's kernel has no loadable modules here; what it supports is built in",
        cures: { "skip that step, or update the kernel": "wsl --update" },
      },
    ],
  },
  {
    id: "host/runtime-config",
    says: [
      "<tee|bash>: /etc/containerd/config.toml: <No such file or directory|Permission denied>",
      "Destination directory /etc/containerd does not exist",
    ],
    message: "the folder /etc/containerd does not exist; the distribution's containerd package does not create it",
    cures: {
      "create the folder, and write the defaults through tee, which replaces any config.toml that is there":
        "sudo mkdir -p /etc/containerd && containerd config default | sudo tee /etc/containerd/config.toml",
    },
    cases: [
      {
        when: ["config.toml: Permission denied"],
        message: "the file is written with `>`, which your own shell carries out and sudo does not cover",
      },
    ],
  },
  {
    id: "host/runtime-config",
    from: "containerd",
    says: ["Ignoring unknown key in TOML … key={key…} plugin="],
    severity: "warning",
    causes: ["control-plane-down"],
    message:
      "containerd ignores `{key}` in config.toml: it is misspelt, in the wrong table, or of another config version",
    cures: {
      "move it to where the default has it; containerd 2 has renamed the CRI tables": "containerd config default",
    },
  },
  {
    id: "runtime/docker-config",
    from: "systemd",
    says: ["docker.socket: Failed to resolve group docker", "docker.socket … status=216/GROUP"],
    causes: ["runtime-down"],
    confidence: "certain",
    message: "the socket is to belong to the group docker, which does not exist",
    cures: { "create it, and start the socket again": "sudo groupadd docker" },
  },
  {
    id: "runtime/docker-config",
    from: "Docker",
    says: ["no sockets found via socket activation"],
    causes: ["runtime-down"],
    message: "the daemon is given fd://, and was started by hand or without its socket unit",
    cures: { "start the socket, and then the service": "sudo systemctl enable --now docker.socket docker.service" },
  },
  {
    id: "runtime/docker-network",
    from: "Docker",
    says: [
      "<could not find an available, non-overlapping IPv4 address pool|all predefined address pools have been fully subnetted>",
    ],
    causes: ["kubelet-down"],
    message: "Docker has no free range for a network: old ones use them up, or a VPN's routes cover them",
    cures: {
      "remove unused networks, leave the VPN, or set `default-address-pools` in daemon.json": "docker network prune",
    },
  },
  {
    id: "runtime/no-overlay",
    from: "kubeadm",
    says: ["unsupported graph driver: {driver}"],
    message:
      "Docker stores its layers with {driver}, because overlay2 does not work on that file system or in this container",
    cures: { "put /var/lib/docker on ext4 or XFS, and set `storage-driver` to overlay2 in daemon.json": "" },
  },
  {
    id: "host/missing-program",
    from: "kubeadm",
    says: ["Some fatal errors occurred: … <ebtables|ethtool|socat|conntrack> not found in system path"],
    unless: ["[ERROR"],
    message: "kubeadm needs ebtables, ethtool, socat and conntrack, and one is not installed",
    cures: { "install them": "sudo apt-get install -y ebtables ethtool socat conntrack" },
  },
  {
    id: "host/missing-program",
    says: ["etcdctl: command not found", "Command etcdctl not found"],
    causes: ["client-fails"],
    message: "kubeadm does not install etcdctl on the machine; it is in etcd's Pod",
    cures: { "install etcd-client, or run it there": "kubectl -n kube-system exec etcd-NODE -- etcdctl version" },
  },
  {
    id: "kubeadm/not-root",
    says: ["Error: open /etc/kubernetes/pki/etcd/{file}: permission denied"],
    unless: ["etcdmain"],
    causes: ["client-fails"],
    message: "only root may read etcd's keys",
    cures: { "run etcdctl with sudo, and put ETCDCTL_API=3 after that": "" },
  },
  {
    id: "host/cgroup-controller",
    from: "the runtime",
    says: [
      "error setting cgroup config for procHooks process: … /<cpu.max|cpu.cfs_quota_us|cpu.cfs_period_us|hugetlb.2MB.max|hugetlb.1GB.max|memory.swap.max>: <no such file or directory|permission denied>",
    ],
    causes: ["sandbox-fails", "crash"],
    message:
      "the kernel or the enclosing container lacks the cgroup controller for this limit, such as CPU bandwidth or hugetlb",
    cures: { "use a kernel that has it, or delegate it to the container; meanwhile, drop that limit from the Pod": "" },
  },
  {
    id: "local/not-for-this-cluster",
    says: ["eval is not recognized as"],
    when: ["docker-env"],
    causes: ["pull-fails"],
    message: "`eval $(…)` is for a Unix shell",
    cures: { "in PowerShell, run this instead": "minikube docker-env --shell powershell | Invoke-Expression" },
  },
  {
    id: "local/stopped",
    from: "Docker",
    says: [
      "dial tcp 192.168.<99|49|59>.{host}:2376: <i/o timeout|connect: no route to host|connect: connection refused>",
    ],
    unless: ["error validating certificates for host"],
    causes: ["runtime-down"],
    message: "this shell still points Docker at minikube's daemon, which is stopped or has a new address",
    cures: { "start minikube and set the variables again, or unset them": "eval $(minikube docker-env --unset)" },
  },
  {
    id: "kubeadm/not-root",
    says: [
      "bash: /etc/<apt/sources.list.d|yum.repos.d|sysctl.d|modules-load.d|docker>/{file}: Permission denied",
      "bash: /proc/sys/net/<ipv4/ip_forward|bridge/bridge-nf-call-iptables>: Permission denied",
    ],
    message: "only root may write that file, and sudo does not cover `>`, which your own shell carries out",
    cures: {
      "pipe the text to `sudo tee FILE`, which replaces the file as `>` does, or to `sudo tee -a FILE` for `>>`": "",
    },
  },
  {
    id: "kubeadm/not-root",
    says: [
      "swapoff: Not superuser",
      "sysctl: permission denied on key <net.ipv4.ip_forward|net.bridge.bridge-nf-call-iptables>",
    ],
    unless: ["<kubectl|securityContext|initContainer|docker run>", ...IN_LXC],
    message: "only root may change that setting of the kernel",
    cures: { "run the command with sudo, as in `sudo swapoff -a`": "" },
  },
  {
    id: "host/swap",
    says: ["swapoff failed: Cannot allocate memory"],
    message: "what is in swap does not fit into the free memory, so swap stays on",
    cures: { "stop the largest programs and try again, or comment swap out of /etc/fstab and reboot": "" },
  },
  {
    id: "local/image-not-loaded",
    from: "ctr",
    says: ["ctr: <archive/tar: invalid tar header|unrecognized image format>"],
    causes: ["pull-fails"],
    message: "the file is not a plain image archive: it is compressed or cut short, or came from `docker export`",
    cures: {
      "unpack it with gunzip, or write it anew with `docker save -o`, and import it for Kubernetes":
        "sudo ctr -n k8s.io images import FILE.tar",
    },
  },
  {
    id: "host/kernel-module",
    says: ["Module nf_conntrack_ipv4 not found", "Failed to find module nf_conntrack_ipv4"],
    confidence: "certain",
    message: "since Linux 4.19 the module nf_conntrack_ipv4 is a part of nf_conntrack",
    cures: { "load that instead, also in /etc/modules-load.d": "sudo modprobe nf_conntrack" },
  },
  {
    id: "host/step-not-needed",
    summary: "A guide's step does not apply to this machine",
    says: ["setenforce: SELinux is disabled"],
    severity: "note",
    message: "SELinux is off already, so `setenforce 0` has nothing to do, and exits with an error",
    cures: { "go on; in a script, run it only if `selinuxenabled` succeeds": "" },
  },
]);
