import { signatures } from "../../signature.ts";
import { AFTER_RESET } from "../happenings.ts";
import { ON_EKS, ON_MICROK8S } from "../settings.ts";
import { IN_LXC, KUBELET_RUNS } from "./clues.ts";
import { NEW_TOKEN, RELOAD_KUBELET, RENEW_CERTIFICATES, RESTART_KUBELET } from "./commands.ts";

const NO_CONFIG = [
  "failed to load Kubelet config file … no such file",
  "unable to load client CA file /etc/kubernetes/pki/ca.crt",
  "stat /etc/kubernetes/kubelet.conf: no such file",
  "open /var/lib/kubelet/config.yaml: no such file",
];
const KUBEADM_FAILS =
  "<error execution phase|Some fatal errors occurred|Initial timeout of 40s passed|kubelet isn't running or healthy>";

/** The kubelet's journal. */
export const kubeletSignatures = signatures({ from: "the kubelet", causes: ["kubelet-down"], confidence: "certain" }, [
  {
    id: "host/swap",
    says: ["running with swap on is not", "failed to run Kubelet: running w", "Please disable swap", "[ERROR Swap]"],
    message: "swap is on, and the kubelet refuses to start with it; `swapoff` alone lasts only until the next boot",
    confirm: "swapon --show",
    cures: {
      "turn it off, and comment it out of /etc/fstab (for zram or a .swap unit, `systemctl mask` it)": `sudo swapoff -a && sudo sed -i '/\\sswap\\s/ s/^#*/#/' /etc/fstab && ${RESTART_KUBELET}`,
      "or keep it, with `failSwapOn: false` in the kubelet's config": "",
    },
    cases: [
      {
        when: ["/dev/zram0"],
        message:
          "swap is on as a zram device, which is not in /etc/fstab and comes back at each boot, and the kubelet refuses to start with it",
        cures: {
          "turn it off, and remove what sets it up (on Fedora, zram-generator-defaults)": `sudo swapoff -a && ${RESTART_KUBELET}`,
        },
      },
      {
        when: [...IN_LXC, "none virtual"],
        message:
          "the container sees its host's swap, which cannot be turned off from inside, and the kubelet refuses to start with it",
        cures: { "turn swap off on the host, or set `failSwapOn: false` in the kubelet's config": "" },
      },
    ],
  },
  {
    id: "kubelet/not-configured",
    summary: "The kubelet has no configuration yet",
    // A pager cuts the journal's lines short.
    says: [...NO_CONFIG, "failed to load Kubelet config"],
    unless: [KUBEADM_FAILS],
    until: KUBELET_RUNS,
    yieldsTo: ["kubelet/bad-setting", "kubelet/damaged-file"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "`kubeadm init` or `kubeadm join` has not yet run, or not finished, on this node; they write the kubelet's files, and it restarts every few seconds until then",
    cures: {
      "run `kubeadm init` or `kubeadm join` on this node; on one that was working, write the files again":
        "sudo kubeadm upgrade node phase kubelet-config",
    },
    cases: [
      {
        when: ON_EKS,
        message:
          "the node's user data has not run bootstrap.sh or nodeadm to its end, and they write the kubelet's files",
        cures: {
          "explain the log of its first boot": "sudo tail -n 200 /var/log/cloud-init-output.log | kubewhy explain",
        },
      },
    ],
  },
  {
    id: "kubelet/not-configured",
    says: NO_CONFIG,
    when: [KUBEADM_FAILS],
    severity: "note",
    message:
      "the kubelet lacks its files before kubeadm has written them and after a reset; that is not why kubeadm fails",
    cures: {},
  },
  {
    id: "kubelet/certificate-expired",
    summary: "The kubelet's client certificate has expired",
    says: [
      "part of the existing bootstrap cl",
      "unable to load bootstrap kubeconfig",
      "failed to run Kubelet: unable to load b",
      "kubelet-client-current.pem: no such file",
      "bootstrap-kubelet.conf: no such file",
    ],
    confidence: "likely",
    message:
      "the kubelet's client certificate has expired, so it looks for a bootstrap file that was deleted after the join",
    confirm: "sudo openssl x509 -noout -enddate -in /var/lib/kubelet/pki/kubelet-client-current.pem",
    cures: { ...RENEW_CERTIFICATES, "on a worker, reset it and join again with a new token": "" },
    cases: [
      {
        when: ["part of the existing bootstrap cl"],
        message:
          "the kubelet's client certificate has expired, as kubeadm's do after a year, so it looks for a bootstrap file that was deleted after the join",
      },
      {
        when: ["kubelet-client-current.pem: no such file"],
        message:
          "the kubelet's client certificate is gone from /var/lib/kubelet/pki, as after that folder was cleared or moved, and kubelet.conf still names it",
      },
      {
        when: ["<kubeadm join|joining|to join|new worker|new node>"],
        message:
          "`kubeadm join` has not finished on this node, so the kubelet has neither its bootstrap file nor a certificate",
        cures: { "reset the node, and join with a fresh token; explain the join's own output if it fails": NEW_TOKEN },
      },
      // An expired certificate would have been logged right after this line.
      {
        when: ["Client rotation is on, will bootstrap in background"],
        message:
          "/etc/kubernetes/kubelet.conf is missing, and so is the bootstrap file that would replace it: the node was reset, or never finished joining",
        confirm: "ls -l /etc/kubernetes",
        cures: { "restore that file, or reset the node and join with a fresh token": NEW_TOKEN },
      },
    ],
  },
  {
    id: "kubelet/removed-flag",
    summary: "The kubelet is given a flag or gate that it no longer has",
    says: [
      "failed to parse kubelet flag … unknown flag: {flag}",
      "kubelet … Error: unknown flag: {flag}",
      "kubelet[ … server.go … unknown flag: {flag}",
      "unrecognized feature gate: {flag}",
      "cannot set feature gate {flag} to … feature is locked to",
    ],
    message: "the kubelet is still given {flag}, which this version has removed, so it exits",
    confirm: "systemctl cat kubelet; cat /var/lib/kubelet/kubeadm-flags.env",
    cures: {
      "remove it from there, usually /var/lib/kubelet/kubeadm-flags.env or /etc/default/kubelet": RELOAD_KUBELET,
    },
    cases: [
      {
        when: ON_MICROK8S,
        message: "MicroK8s' arguments still have {flag}, which the upgraded version has removed, so it exits",
        confirm: "",
        cures: { "remove it from the files in /var/snap/microk8s/current/args": "microk8s stop && microk8s start" },
      },
      {
        when: [
          "unknown flag: --<network-plugin|cni-bin-dir|cni-conf-dir|docker-endpoint|image-pull-progress-deadline>",
        ],
        message:
          "the kubelet was upgraded to 1.24 or later and is still given {flag}, which was removed with dockershim",
        cures: {
          "remove it from /var/lib/kubelet/kubeadm-flags.env, and move to containerd or cri-dockerd; or install the kubelet at the cluster's version again, and hold it":
            RELOAD_KUBELET,
        },
      },
      {
        when: ["<unrecognized feature gate|feature is locked to>"],
        message:
          "the feature gate {flag} is still set, and this version has removed or locked it, so the program exits",
        cures: {
          "remove it from `featureGates` in the kubelet's config, or from --feature-gates in the unit or static Pod":
            RELOAD_KUBELET,
        },
      },
    ],
  },
  {
    id: "kubelet/bad-setting",
    summary: "The kubelet refuses one of its settings",
    says: [
      "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels",
      "--node-labels in the kubernetes.io namespace must begin with an allowed prefix",
    ],
    message: "a kubelet may not give itself labels such as node-role.kubernetes.io/…",
    cures: {
      "remove them from --node-labels, and set them from outside":
        "kubectl label node {node} node-role.kubernetes.io/worker=",
    },
  },
  {
    id: "kubelet/bad-setting",
    says: ["invalid kernel flag: {flag},"],
    message: "`protectKernelDefaults` is on, and the kernel's {flag} is not what the kubelet expects",
    cures: {
      "set the sysctls in /etc/sysctl.d, or turn that setting off":
        "sudo sysctl vm.overcommit_memory=1 kernel.panic=10 kernel.panic_on_oops=1",
    },
  },
  {
    id: "kubelet/bad-setting",
    says: ["no kind KubeletConfiguration is registered for version {version}"],
    message:
      "the kubelet's config file has `apiVersion: {version}`, and the kubelet reads only kubelet.config.k8s.io/v1beta1",
    cures: { "set that, and restart it": RESTART_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: [
      "unable to determine reserved CPU resources for static policy",
      "the static policy requires systemreserved.cpu + kubereserved.cpu to be greater than zero",
    ],
    message: "the static CPU manager policy needs some CPU to be reserved for the system, and none is",
    cures: { "set `reservedSystemCPUs`, or `cpu` under `kubeReserved`, in the kubelet's config": RESTART_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: [
      "<failed to validate kubelet configuration|failed to validate kubelet flags|failed to validate nodeIP|bad --node-ip>",
      "<unsupported eviction signal|invalid configuration: imageGC|invalid configuration: ImageGC>",
      "kubelet[ … <command failed err=|server.go>… unknown command",
      "failed to load Kubelet config file … <failed to decode|yaml: line|cannot unmarshal>",
    ],
    also: [
      "<failed to validate kubelet configuration|failed to validate kubelet flags> … invalid configuration: {reason…}",
      "failed to validate kubelet flags: {reason…}",
      "failed to decode: {reason…}",
    ],
    yieldsTo: ["host/cgroup-v1"],
    message: "the kubelet refuses its configuration: {reason|its line says which setting is wrong}",
    cures: { "correct that in /var/lib/kubelet/config.yaml or kubeadm-flags.env, and restart it": RESTART_KUBELET },
  },
  {
    id: "kubelet/old-systemd",
    summary: "systemd is too old for the kubelet",
    says: ["Cannot set property TasksAccounting, or unknown property"],
    message: "the node's systemd does not know TasksAccounting, as on early CentOS 7",
    cures: { "update it": "sudo yum update -y systemd" },
  },
  {
    id: "kubelet/unreadable-mount",
    summary: "A line of /proc/mounts stops the kubelet",
    says: ["system validation failed - wrong number of fields (expected 6, got 7)"],
    message: "a mount has a space in its options, as Docker Desktop's /Docker/host has on WSL",
    cures: { "unmount it, or turn Docker Desktop's WSL integration off": "sudo umount /Docker/host" },
  },
  {
    id: "kubelet/wrong-path",
    summary: "The kubelet's unit names a program that is not there",
    from: "systemd",
    says: [
      "kubelet.service: Main process exited, code=exited, status=203/EXEC",
      "Failed at step EXEC spawning … kubelet:",
      "Failed at step EXEC spawning … kubelet: Exec format error",
    ],
    message:
      "the kubelet is not at the path that its unit's ExecStart names, such as /usr/bin for one in /usr/local/bin",
    confirm: "systemctl cat kubelet; command -v kubelet",
    cures: {
      "correct the path in the unit and in 10-kubeadm.conf, or install the package again": RELOAD_KUBELET,
    },
    cases: [
      {
        when: ["kubelet: Permission denied"],
        message:
          "systemd may not run the kubelet: the file is not executable, or was moved from a home folder with its SELinux label",
        cures: {
          "make it executable, and restore its label": "sudo chmod +x FILE && sudo restorecon -v FILE",
        },
      },
      {
        when: ["/var/lib/minikube/binaries/ … No such file"],
        message: "minikube's none driver has left its kubelet unit behind, which names a program that is gone",
        cures: { "remove its files from /etc/systemd/system/kubelet.service.d, and install again": RELOAD_KUBELET },
      },
      {
        when: ["kubelet: Exec format error"],
        message: "the kubelet's file is for another processor, or is an error page",
        cures: { "download the build for this machine": "uname -m" },
      },
    ],
  },
  {
    id: "kubelet/not-admitted",
    summary: "The API server does not accept the kubelet's credentials",
    says: [
      "<Unable to register node|failed to ensure lease exists> … <: Unauthorized|err=Unauthorized>",
      "pkg/kubelet/ … Failed to list … : Unauthorized",
    ],
    confidence: "likely",
    causes: ["kubelet-down", "no-rights"],
    message: "the API server rejects the kubelet's certificate: it has expired, or is left from an earlier cluster",
    cures: { "reset a worker, and join it again": NEW_TOKEN, ...RENEW_CERTIFICATES },
    cases: [
      {
        when: ON_EKS,
        message: "the node's IAM role is not mapped in the cluster, so the API server rejects its kubelet",
        cures: {
          "add the instance role, without a path, to aws-auth or as an access entry; check the cluster's name in the user data":
            "",
        },
      },
      {
        when: AFTER_RESET,
        message:
          "the kubelet still presents the certificate of the earlier cluster, which this API server does not know",
      },
    ],
  },
  {
    id: "kubelet/in-a-container",
    summary: "The kubelet runs in a container that hides the kernel from it",
    says: [
      "open /dev/kmsg: <no such file|operation not permitted|permission denied>",
      "Failed to start ContainerManager … open /proc/sys/",
    ],
    message: "the kubelet runs in an LXC or rootless container, without /dev/kmsg or a writable /proc/sys",
    cures: {
      "link /dev/kmsg to /dev/console and make the container privileged, or turn on the gate KubeletInUserNamespace, or use a VM":
        "",
    },
  },
  {
    id: "kubelet/no-resolv-conf",
    summary: "The kubelet's resolvConf file does not exist",
    says: ["open /run/systemd/resolve/resolv.conf: no such file"],
    causes: ["sandbox-fails"],
    message:
      "the kubelet's config, copied from the control plane, names systemd-resolved's file, and this node does not run it",
    cures: {
      "enable systemd-resolved, or set `resolvConf: /etc/resolv.conf` in /var/lib/kubelet/config.yaml": RESTART_KUBELET,
    },
  },
  {
    id: "kubelet/not-admitted",
    says: ["Unable to register node … <.ec2.internal|.compute.internal>"],
    until: ["Successfully registered node"],
    is: "api-unreachable",
    causes: ["no-network"],
    confidence: "possible",
    message:
      "this EC2 node cannot register: most often its role is not mapped in the cluster, else it cannot reach the endpoint",
    cures: {
      "add the instance role to aws-auth or as an access entry, and let the nodes reach the endpoint on 443": "",
    },
  },
]);
