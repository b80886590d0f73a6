import { signatures } from "../../signature.ts";
import { ON_K3S } from "../settings.ts";
import { RESET } from "./commands.ts";

const PORT_IS_HELD =
  "port {port} is held by {holder|the kubelet or control plane of an earlier kubeadm run; otherwise k3s or MicroK8s is installed too}";

/** kubeadm's checks before it starts. */
export const preflightSignatures = signatures({ from: "kubeadm", causes: ["kubeadm-fails"], confidence: "certain" }, [
  {
    id: "host/leftovers",
    says: [
      "[ERROR <FileAvailable|DirAvailable>-",
      "Some fatal errors occurred: … </etc/kubernetes/manifests is not empty|/var/lib/kubelet is not empty|/var/lib/etcd is not empty|kubelet.conf already exists|ca.crt already exists>",
    ],
    causes: ["control-plane-down"],
    message: "`kubeadm init` or `join` has been run on this machine before, and its files and programs are still there",
    confirm: "ls /etc/kubernetes /etc/kubernetes/manifests",
    cures: {
      "if that cluster can go, reset the node, which destroys its etcd data, and run the command again; `join` belongs on the other machines":
        RESET,
    },
    cases: [
      {
        when: ["lost+found"],
        message:
          "/var/lib/etcd is a file system of its own, and kubeadm takes its lost+found for an earlier cluster's data",
        cures: {
          "remove that empty folder, or set `etcd.local.dataDir` to a folder below the mount":
            "sudo rmdir /var/lib/etcd/lost+found",
        },
      },
      {
        when: ["<TASK [|FAILED!|vagrant provision>"],
        message:
          "the playbook or script runs `kubeadm init` or `join` again on a machine where it has run before, and the earlier files and programs are still there",
        cures: {
          "skip that step where /etc/kubernetes/kubelet.conf exists, as with Ansible's `creates`": "",
          "if the earlier run failed, or that cluster can go, reset the node first": RESET,
        },
      },
    ],
  },
  {
    id: "host/port-in-use",
    says: [
      "[ERROR Port-{port}]: Port",
      "Some fatal errors occurred: Port {port} is in use",
      "failed to listen on 0.0.0.0:{port}: … address already in use",
    ],
    derive: ({ found, text, paste }) => {
      if (found.port === "10250" && text.includes("failed to listen on")) return undefined;
      // MicroK8s' API server is on 16443, and its scheduler on the usual port.
      const isMicroK8s = paste.find(["Port-10259"]) && !paste.find(["Port-6443", "FileAvailable"]);
      return {
        holder: isMicroK8s
          ? "MicroK8s, which Ubuntu's installer offers as a snap, or by what is left of an earlier kubeadm run"
          : undefined,
      };
    },
    is: "kubeadm-fails",
    message: PORT_IS_HELD,
    confirm: "sudo ss -ltnp 'sport = :{port}'",
    cures: { "if that cluster can go, reset the node; stop or uninstall any other Kubernetes": RESET },
    cases: [
      {
        when: ["<microk8s|kubelite>"],
        message: "MicroK8s runs on this machine too, and holds port {port}",
        cures: { "stop it, or remove its snap": "sudo microk8s stop" },
      },
      {
        when: ON_K3S,
        message: "k3s or RKE2 runs on this machine too, and holds port {port}",
        cures: { "stop and disable its service, or uninstall it": "" },
      },
      // A load balancer takes only the API server's port.
      { when: ["Port <10250|10251|10252|10257|10259|2379|2380> is in use"], message: PORT_IS_HELD },
      {
        when: ["haproxy"],
        message: "HAProxy on this machine listens on port {port}, which the API server needs",
        cures: {
          "move HAProxy's frontend to another port, such as 8443, and name that in --control-plane-endpoint": "",
        },
      },
    ],
  },
  {
    id: "host/port-in-use",
    from: "the kubelet",
    says: ["listen tcp <0.0.0.0|127.0.0.1>:<10250|10248>: bind: address already in use"],
    unless: ["<metrics-server|failed to create listener>"],
    causes: ["kubelet-down", "app-fails"],
    message: "another kubelet has the port: the service is running already, or k3s or MicroK8s is",
    confirm: "sudo ss -ltnp 'sport = :10250'",
    cures: { "keep one, and start it with systemctl rather than by hand": "" },
  },
  {
    id: "host/kernel-module",
    says: [
      "bridge-nf-call-<iptables|ip6tables><: No such file or directory| does not exist| is an unknown key>",
      "cannot stat /proc/sys/net/bridge/bridge-nf-call",
      "[ERROR FileContent--proc-sys-net-bridge",
      "line {line}: /proc/sys/net/bridge/bridge-nf-call-iptables: No such file",
    ],
    message:
      "the br_netfilter kernel module is not loaded, so its sysctls do not exist and bridged traffic would bypass iptables",
    cures: {
      "load it, now and at boot":
        "sudo modprobe br_netfilter && echo br_netfilter | sudo tee -a /etc/modules-load.d/k8s.conf",
      "then set the sysctls":
        "printf 'net.bridge.bridge-nf-call-iptables=1\\nnet.ipv4.ip_forward=1\\n' | sudo tee -a /etc/sysctl.d/k8s.conf && sudo sysctl --system",
    },
  },
  {
    id: "host/sysctl",
    says: [
      "[ERROR FileContent--proc-sys-net-bridge … bridge-nf-call-{table} contents are not set to 1",
      "bridge-nf-call-{table} contents are not set",
    ],
    message:
      "the sysctl net.bridge.bridge-nf-call-{table|iptables} is 0, so bridged traffic would bypass the rules for Services",
    cures: {
      "set it to 1, now and at boot":
        "echo net.bridge.bridge-nf-call-{table|iptables}=1 | sudo tee -a /etc/sysctl.d/k8s.conf && sudo sysctl --system",
    },
  },
  {
    id: "host/sysctl",
    says: [
      "ip_forward contents are not set",
      "[ERROR FileContent--proc-sys-net-ipv4",
      "ipv6/conf/default/forwarding contents are not set",
    ],
    is: "kubeadm-fails",
    message: "the sysctl net.ipv4.ip_forward is 0, and Pods need IP forwarding",
    cures: {
      "turn it on, now and at boot":
        "echo net.ipv4.ip_forward=1 | sudo tee -a /etc/sysctl.d/k8s.conf && sudo sysctl --system",
    },
    cases: [
      {
        when: ["ipv6/conf/default/forwarding contents"],
        message: "IPv6 forwarding is off, and kubeadm advertises an IPv6 address",
        cures: {
          "turn it on, now and at boot; or pass an IPv4 --apiserver-advertise-address":
            "echo net.ipv6.conf.all.forwarding=1 | sudo tee -a /etc/sysctl.d/k8s.conf && sudo sysctl --system",
        },
      },
    ],
  },
  {
    id: "host/too-small",
    says: [
      "[ERROR <NumCPU|Mem>]",
      "RSRC_INSUFFICIENT_<CORES|CONTAINER_MEMORY>",
      "Requested cpu count 1 is less than the minimum",
    ],
    yieldsTo: ["local/too-little-memory"],
    message: "a control plane needs at least 2 CPUs and 1700 MB of memory, and this machine has less",
    cures: {
      "resize the VM to 2 CPUs and 2 GB or more; for a throwaway lab only, --ignore-preflight-errors=NumCPU,Mem lets it try":
        "",
    },
    cases: [
      {
        when: ["[ERROR Mem]"],
        message: "this machine is too small: a control plane needs at least 2 CPUs and 1700 MB of memory",
      },
      {
        when: ["Docker Desktop has less than"],
        message: "Docker Desktop is given too few CPUs or too little memory; Kubernetes needs 2 CPUs and about 2 GB",
        cures: { "give it more, under Settings, Resources, or on WSL in .wslconfig": "" },
      },
      {
        when: ["<NumCPU]|RSRC_INSUFFICIENT_CORES|Requested cpu count 1 >"],
        message: "this machine has one CPU, and a control plane needs at least 2",
      },
    ],
  },
  {
    id: "kubeadm/not-root",
    summary: "kubeadm is not run as root",
    says: ["[ERROR IsPrivilegedUser]", "fatal errors occurred: … user is not running as root"],
    message: "kubeadm must run as root",
    cures: { "run the same command with sudo": "" },
  },
  {
    id: "host/missing-program",
    says: [
      "[ERROR FileExisting-{program}]",
      "preflight check errors: {program} not found in system path",
      "[ERROR CRI]: unable to find command {program}: exec: … executable file not found",
      "requires {program} to be installed in root's path",
      "{program} is required <by the|for> container runtime: executable file not found in $PATH",
    ],
    message: "`{program}` is not installed, or not on root's PATH, and the node needs it",
    cures: { "install it (crictl is in cri-tools)": "sudo apt-get install -y {program}" },
  },
  {
    id: "host/version-skew",
    says: [
      "the kubelet version is higher than the control plane",
      "[ERROR KubeletVersion]: Kubelet version … is lower than kubeadm can support",
      "this version of kubeadm only supports deploying clusters",
      "Specified version to upgrade to … <is too high|is too low|is at least one minor release higher|is higher than the kubeadm version>",
      "There are kubelets in this cluster that are too old",
    ],
    message: "kubeadm, the kubelet and the cluster are at versions that do not go together",
    confirm: "kubeadm version -o short; kubelet --version; kubectl version",
    cures: {
      "install kubeadm and the kubelet at the same minor version as the control plane, and hold them; upgrade one minor version at a time, kubeadm first":
        "",
    },
    cases: [
      {
        when: ["kubelet version is higher than the control plane"],
        message:
          "the installed kubelet is newer than the Kubernetes version that kubeadm is to set up, as when the packages were installed without a version",
        cures: {
          "install the kubelet, kubeadm and kubectl at that version and hold them, or ask for the kubelet's version":
            "",
        },
      },
      {
        when: ["only supports deploying clusters"],
        message:
          "the installed kubeadm is too new for the Kubernetes version that is asked for or that the cluster runs",
        cures: {
          "install kubeadm at the cluster's minor version, or raise --kubernetes-version; upgrade one minor version at a time":
            "",
        },
      },
      {
        when: ["<is at least one minor release higher|is higher than the kubeadm version>"],
        message: "kubeadm itself is older than the version to upgrade to",
        cures: { "upgrade the kubeadm package to that version first, from that minor version's repository": "" },
      },
      {
        when: ["is too high"],
        message: "the upgrade skips a minor version, and kubeadm goes only one at a time",
        cures: { "upgrade to each minor version in turn, with that version's kubeadm": "" },
      },
    ],
  },
  {
    id: "host/old-kernel",
    says: [
      "[ERROR SystemVerification]: <unsupported kernel release|kernel release|failed to parse kernel config|unexpected kernel config>",
    ],
    confidence: "likely",
    message: "the kernel is older than this kubeadm supports",
    cures: { "upgrade the kernel and reboot, or use a newer system": "" },
    cases: [
      {
        when: ["failed to parse kernel config"],
        message:
          "kubeadm cannot read the kernel's configuration, because this machine has neither /boot/config-* nor the `configs` module, as in a container or with a vendor's kernel",
        cures: {
          "install the running kernel's package, or copy the host's /boot/config-$(uname -r) in; the check itself may be skipped with --ignore-preflight-errors=SystemVerification":
            "",
        },
      },
      {
        when: ["unexpected kernel config"],
        message: "the kernel is built without an option that containers need",
        cures: { "use the distribution's own kernel, or build one with the option that it names": "" },
      },
    ],
  },
  {
    id: "host/runtime-version",
    says: ["[ERROR SystemVerification]: unsupported docker version"],
    message: "this kubeadm is older than the installed Docker, and refuses versions that it was not tested with",
    cures: { "upgrade Kubernetes, or install a Docker version that its release notes list": "" },
  },
  {
    id: "host/runtime-choice",
    says: ["Found multiple CRI <endpoints|sockets>"],
    message: "more than one container runtime is installed, and kubeadm will not choose",
    cures: {
      "name one with --cri-socket, for `init`, `join` and `reset` alike, or remove the other":
        "sudo kubeadm init --cri-socket=unix:///run/containerd/containerd.sock",
    },
    cases: [
      {
        when: ["cri-dockerd.sock"],
        message:
          "both containerd, which comes with Docker, and cri-dockerd offer a socket, and kubeadm will not choose",
        cures: {
          "name one with --cri-socket, for `init`, `join` and `reset` alike":
            "sudo kubeadm init --cri-socket=unix:///var/run/cri-dockerd.sock",
        },
      },
    ],
  },
  {
    id: "host/hostname",
    says: ["[ERROR Hostname]", "nodeRegistration.name: Invalid value"],
    message: "the machine's hostname is not a valid node name: only lowercase letters, digits, hyphens and dots",
    cures: { "rename the machine, or pass --node-name": "sudo hostnamectl set-hostname NAME" },
  },
  {
    id: "host/hostname",
    says: [
      "name: Invalid value: {hostname}: a <DNS-1123|lowercase RFC 1123> subdomain must consist of lower case alphanumeric characters",
    ],
    when: ["<kubeadm init|kubeadm join|execute with --v=5>"],
    derive: ({ text }) => (text.includes("metadata.name") ? undefined : {}),
    message:
      "the machine's hostname, {hostname}, is not a valid node name: only lowercase letters, digits, hyphens and dots",
    cures: { "rename the machine, or pass --node-name": "sudo hostnamectl set-hostname NAME" },
  },
  {
    id: "kubeadm/preflight-fails",
    summary: "One of kubeadm's checks fails",
    says: ["[preflight] Some fatal errors occurred"],
    also: ["[ERROR {check}]:"],
    is: "client-fails",
    confidence: "possible",
    message: "kubeadm's check {check|of the machine} fails, for the reason on its line",
    cures: { "mend that rather than ignoring it; this finds the setting": "sudo kubewhy host check" },
  },
  {
    id: "kubeadm/preflight-fails",
    says: ["[ERROR <HTTPProxy|HTTPProxyCIDR>]: … invalid IPv6 host"],
    confidence: "likely",
    message:
      "this patch release of kubeadm puts an IPv4 address in brackets and then rejects it; the machine is not at fault",
    cures: { "use the latest patch release, or skip that check with --ignore-preflight-errors=HTTPProxyCIDR": "" },
  },
  {
    id: "host/old-kernel",
    says: ["unsupported operating system: {system}"],
    when: ["<kubeadm|SystemVerification|preflight>"],
    message: "kubeadm sets up Linux machines, and this is {system}",
    cures: { "use a Linux VM, or kind or minikube": "" },
  },
]);
