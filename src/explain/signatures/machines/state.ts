import { isIPv4 } from "node:net";
import { whereHole } from "../../derive/shapes.ts";
import type { Paste } from "../../paste/paste.ts";
import type { Row } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { INIT_FAILS } from "./clues.ts";
import { RESET, SET_DRIVER, WRITE_KUBELET_CONF } from "./commands.ts";

const KUBELET_FAILS =
  "<kubelet isn't running or healthy|kubelet is not healthy|kubelet.service: Main process exited|Active: activating (auto-restart)|Kubelet stopped posting node status>";
const INIT_ENDS = ["has initialized successfully", "This node has joined the cluster"];

const restartsOf = ({ cells }: Row): number => Number.parseInt(cells.RESTARTS ?? "", 10) || 0;
const isYoung = ({ cells }: Row): boolean => /^\d+[sm]|^\dh/.test(cells.AGE ?? "");
const mostRestarts = (paste: Paste, prefix: string): number =>
  paste.rowsOf("Pod").reduce((most, row) => (row.name.startsWith(prefix) ? Math.max(most, restartsOf(row)) : most), -1);

const ownAddresses = (paste: Paste): string[] =>
  paste.valuesOf("own", ["inet {own}/ … scope global", "inet {own} netmask"]);

/** What people paste beside an error: the state of the machine, which decides between that error's usual causes. */
export const stateSignatures = signatures({ from: "the machine", causes: ["kubelet-down"] }, [
  {
    id: "host/swap",
    says: ["Swap:"],
    when: [KUBELET_FAILS],
    unless: ["<minikube|/kind/kubeadm.conf|failSwapOn: false|fail-swap-on=false|swapoff>"],
    derive: ({ line }) => (/^\s*Swap: +[1-9][\d.,]*\w{0,2} +\d/.test(line.text) ? {} : undefined),
    yieldsTo: ["kubelet/not-configured", "runtime/not-running"],
    message: "`free` shows that swap is on, and the kubelet refuses to start with it",
    cures: {
      "turn it off, comment it out of /etc/fstab, and restart the kubelet":
        "sudo swapoff -a && sudo systemctl restart kubelet",
    },
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: ["SystemdCgroup = false"],
    when: [INIT_FAILS, "<:6443 was refused|:6443: connect: connection refused|CrashLoopBackOff|SandboxChanged>"],
    unless: ["SystemdCgroup = true", "cgroupDriver: cgroupfs"],
    is: "etcd-down",
    confidence: "likely",
    message:
      "containerd uses the cgroupfs driver, and kubeadm gives the kubelet systemd, so the Pods keep being killed",
    cures: SET_DRIVER,
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: ["Cgroup Driver: cgroupfs Cgroup Version"],
    when: ["kubelet isn't running or healthy"],
    unless: ["<minikube|/kind/kubeadm.conf|kind-control-plane|Cgroup Driver: systemd>"],
    message: "Docker uses the cgroupfs driver, and since 1.22 kubeadm gives the kubelet systemd",
    cures: {
      'put `"exec-opts": ["native.cgroupdriver=systemd"]` in /etc/docker/daemon.json, restart Docker, reset, and try again':
        "",
    },
  },
  {
    id: "host/cgroup-driver-mismatch",
    from: "etcd",
    says: ["received signal; shutting down", "received terminated signal, shutting down"],
    when: ["<etcd|osutil>"],
    unless: ["SystemdCgroup = true"],
    is: "etcd-down",
    message:
      "etcd does not fail, but is told to stop; if that repeats every few minutes, containerd's cgroup driver differs from the kubelet's",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: SET_DRIVER,
  },
  {
    id: "host/cgroup-driver-mismatch",
    from: "kubectl",
    row: (row, paste) =>
      row.name.startsWith("etcd-") && restartsOf(row) > 3 && isYoung(row) && mostRestarts(paste, "kube-proxy") > 3,
    causes: ["control-plane-down", "network-agent-fails"],
    message:
      "etcd and kube-proxy of a new cluster have both restarted many times, as they do when containerd's cgroup driver differs from the kubelet's",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: SET_DRIVER,
  },
  {
    id: "control-plane/lost-lease",
    from: "kubectl",
    row: (row, paste) =>
      /^kube-(?:scheduler|controller-manager)-/.test(row.name) &&
      mostRestarts(paste, "etcd-") >= 0 &&
      Math.min(mostRestarts(paste, "kube-scheduler-"), mostRestarts(paste, "kube-controller-manager-")) >
        5 * (mostRestarts(paste, "etcd-") + 2),
    is: "app-fails",
    causes: ["crash"],
    confidence: "likely",
    message:
      "the scheduler and the controller manager keep restarting while etcd does not: both exit when a slow etcd keeps them from renewing their leases",
    confirm: "kubectl -n kube-system logs {pod} --previous | tail",
    cures: {
      "give etcd a faster disk and the control plane more CPU and memory; a longer --leader-elect-renew-deadline rides it out":
        "",
    },
  },
  {
    id: "host/cri-disabled",
    says: ["disabled_plugins = [cri]"],
    when: ["container runtime is not running"],
    derive: ({ line }) => (/^\s*disabled_plugins/.test(line.text) ? {} : undefined),
    causes: ["runtime-down"],
    message: "containerd's config turns off its CRI plugin, which Kubernetes needs",
    cures: {
      "remove that line from /etc/containerd/config.toml, and restart containerd": "sudo systemctl restart containerd",
    },
  },
  {
    id: "node/pressure",
    says: ["100% /"],
    when: ["<NotReady|Evicted|DiskPressure|:6443 was refused>"],
    derive: ({ line }) =>
      /^\/dev\/(?!loop|root|sr)\S+ .* 100% \/(?:var|var\/lib\S*)?\s*$/.test(line.text) ? {} : undefined,
    causes: ["node-pressure", "kubelet-down", "etcd-down"],
    message: "`df` shows that the node's disk is full",
    cures: {
      "free space (unused images, logs) or grow the disk, and restart the kubelet":
        "sudo crictl rmi --prune && sudo journalctl --vacuum-size=200M",
    },
  },
  {
    id: "host/service-down",
    from: "systemd",
    says: ["kubelet.service; disabled; … Active: inactive (dead)"],
    message: "the kubelet is stopped, and is not enabled, so it does not start at boot",
    cures: { "enable and start it": "sudo systemctl enable --now kubelet" },
  },
  {
    id: "runtime/not-running",
    from: "systemd",
    says: ["containerd.service - containerd container runtime … Active: <inactive (dead)|failed>"],
    derive: ({ text }) => (text.includes("active (running)") ? undefined : {}),
    is: "runtime-down",
    confidence: "likely",
    message: "containerd is not running",
    cures: {
      "enable and start it, and explain its journal if it does not stay up": "sudo systemctl enable --now containerd",
    },
  },
  {
    id: "host/leftovers",
    from: "kubeadm",
    says: ["[WARNING <FileAvailable--etc-kubernetes|DirAvailable--var-lib-etcd>"],
    when: [INIT_FAILS, "error execution phase kubelet-start"],
    unless: ["minikube", ...INIT_ENDS],
    message: "the checks were ignored, so kubeadm goes on with the files and etcd data of an earlier run",
    cures: {
      "if that cluster can go, reset the node, and run the command without ignoring them": RESET,
    },
  },
  {
    id: "host/too-small",
    from: "kubeadm",
    says: ["[WARNING Mem]: the system RAM"],
    when: [INIT_FAILS],
    unless: INIT_ENDS,
    yieldsTo: ["kubeadm/kubelet-not-healthy"],
    is: "etcd-down",
    confidence: "likely",
    message: "the memory check was ignored, and the control plane does not fit on this machine",
    cures: { "resize it to 2 CPUs and 2 GB or more, reset, and init again": "" },
  },
  {
    id: "host/sandbox-image",
    from: "kubeadm",
    says: [
      "--image-repository<=| >registry.<aliyuncs.com|cn-hangzhou.aliyuncs.com>",
      "imageRepository: registry.<aliyuncs.com|cn-hangzhou.aliyuncs.com>",
    ],
    when: [INIT_FAILS],
    unless: ["<minikube|docker ps -a|sandbox_image = registry.aliyuncs>", ...INIT_ENDS],
    yieldsTo: ["kubeadm/kubelet-not-healthy", "kubeadm/wrong-address", "kubeadm/endpoint-not-up"],
    is: "control-plane-down",
    confidence: "likely",
    message:
      "kubeadm pulls from a mirror, but the runtime takes its pause image from registry.k8s.io unless it is told otherwise, and no Pod starts without that",
    confirm: "sudo crictl info | grep sandboxImage",
    cures: {
      "set `sandbox_image` to the mirror's pause image and `SystemdCgroup = true` in /etc/containerd/config.toml (for cri-dockerd, --pod-infra-container-image); restart it, reset, and init again":
        "",
    },
  },
  {
    id: "host/version-skew",
    from: "kubeadm",
    says: ["Your cluster was upgraded to {version}. Enjoy"],
    derive: ({ paste, found }) =>
      paste.rowsOf("Node").some(({ cells }) => cells.VERSION !== found.version) ? {} : undefined,
    severity: "note",
    message: "VERSION in `kubectl get nodes` is the kubelet's, which kubeadm does not upgrade",
    cures: { "on each node, install the kubelet at {version}, and restart it": "" },
  },
  {
    id: "host/runtime-config",
    says: ["systemd_cgroup = true"],
    when: ["unknown service runtime.v1"],
    causes: ["runtime-down"],
    message:
      "containerd's CRI plugin refuses to load with `systemd_cgroup = true`, an obsolete setting that only looks like the right one",
    cures: {
      "set it back to false, set `SystemdCgroup = true` in the runc options instead, and restart containerd":
        "sudo systemctl restart containerd",
    },
  },
  {
    id: "host/swap",
    says: ["Swap is on /proc/swaps", "</swap.img|/swapfile> file", "</dev/zram0|/dev/dm-1> partition"],
    when: [KUBELET_FAILS],
    unless: [
      "<minikube|/kind/kubeadm.conf|failSwapOn: false|fail-swap-on=false|swapoff>",
      "server.go … Started kubelet",
    ],
    yieldsTo: ["kubelet/not-configured", "runtime/not-running"],
    message: "swap is on, and the kubelet refuses to start with it",
    cures: {
      "turn it off, comment it out of /etc/fstab, and restart the kubelet":
        "sudo swapoff -a && sudo systemctl restart kubelet",
    },
  },
  {
    id: "host/cgroup-v1",
    says: ["[WARNING SystemVerification]: cgroups v1 support is deprecated"],
    when: [KUBELET_FAILS],
    message: "the host is on cgroup v1, which the kubelet refuses from 1.35, even when kubeadm only warns of it",
    confirm: "stat -fc %T /sys/fs/cgroup",
    cures: {
      "move to cgroup v2: boot with systemd.unified_cgroup_hierarchy=1, or upgrade the OS or WSL; `failCgroupV1: false` puts it off":
        "",
    },
  },
  {
    id: "kubeadm/wrong-address",
    says: ["--apiserver-advertise-address<=| >{address}"],
    when: [INIT_FAILS],
    unless: INIT_ENDS,
    derive: ({ paste, found: { address = "" } }) => {
      const own = ownAddresses(paste);
      return isIPv4(address) && own.length > 0 && !own.includes(address) ? {} : undefined;
    },
    causes: ["etcd-down"],
    message:
      "{address} is on none of the interfaces that are shown, so etcd cannot listen on it and the API server never starts",
    cures: { "reset, and init with one of the machine's own addresses": RESET },
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: ["connection to the server {host}:6443 was refused"],
    derive: ({ paste, line }) =>
      paste.rowsOf("Node").some((row) => row.line.number < line.number && /^\d+[sm]/.test(row.cells.AGE ?? ""))
        ? {}
        : undefined,
    causes: ["control-plane-down"],
    message:
      "the API server of a new cluster answered and then went away, as it does when containerd uses the cgroupfs driver and the kubelet systemd",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: { ...SET_DRIVER, "if the machine was rebooted in between, turn swap off again": "sudo swapoff -a" },
  },
  {
    id: "control-plane/address-changed",
    says: ["dial tcp {address}:6443: connect: no route to host"],
    when: ["scope global dynamic", "dynamic noprefixroute"],
    unless: ["kubeadm join"],
    derive: ({ paste, found: { address = "" } }) => {
      const own = ownAddresses(paste);
      const network = address.replace(/\d+$/, "");
      return !own.includes(address) && own.some((each) => each.startsWith(network)) ? {} : undefined;
    },
    causes: ["control-plane-down"],
    message:
      "nothing answers at {address}, and this machine has another address from DHCP; if it is the control plane, its address has changed since `kubeadm init`",
    cures: { "give the control plane {address} again and make it static, or reset and init with a fixed address": "" },
  },
  {
    id: "host/certificate-expiry",
    says: ["Unable to authenticate the request … x509: certificate has expired or is not yet valid"],
    when: ["admin.conf … UTC {days}d"],
    unless: ["UTC <invalid>"],
    derive: whereHole("days", /^\d+$/),
    confidence: "certain",
    message:
      "kubeadm's certificates are valid, but a client still presents an old one: a kubelet.conf, which `certs renew` leaves alone, a copy of admin.conf, or a control plane Pod that was not restarted",
    cures: {
      "copy admin.conf to ~/.kube/config again, and move the manifests out of /etc/kubernetes/manifests for 20 seconds":
        "",
      "regenerate kubelet.conf, and restart the kubelet": WRITE_KUBELET_CONF,
    },
  },
  {
    id: "kubeadm/endpoint-not-up",
    says: ["kube-apiserver is not healthy after"],
    when: ["<kube-scheduler|kube-controller-manager> is healthy after"],
    unless: INIT_ENDS,
    is: "control-plane-down",
    confidence: "likely",
    message:
      "the advertised address or endpoint most likely does not lead to this machine, since the other control plane containers run and only the API server does not answer; otherwise etcd or one of its flags fails",
    confirm: "ip -brief address; sudo crictl ps -a",
    cures: {
      "reset, and init with one of the machine's own addresses, open port 6443, and add it to NO_PROXY": "",
      "if kube-apiserver or etcd has exited, explain its log": "sudo crictl logs CONTAINER 2>&1 | kubewhy explain",
    },
    cases: [
      {
        when: ["<kube-scheduler|kube-controller-manager> is healthy after <1|2|3|4|5|6|7|8|9>m<0|1|2|3|4|5|6|7|8|9>"],
        message:
          "the machine is too slow: the scheduler and the controller manager took minutes to start where they need seconds, and kubeadm's time ran out before the API server was up",
        confirm: "uptime; nproc; free -m",
        cures: {
          "give it more CPU and a faster disk, or stop what else loads it or its host; then reset, and init again": "",
        },
      },
    ],
  },
]);
