import { unlessHole } from "../../derive/shapes.ts";
import { type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_K3S, ON_MICROK8S } from "../settings.ts";
import { WITH_LOCAL_CLUSTER } from "./clues.ts";
import { RELOAD_KUBELET, RESTART_KUBELET } from "./commands.ts";

/** A pager may have cut the path short, so any beginning of kubeadm's counts as kubeadm's. */
function configOfOwn({ paste, text }: Sighting): Values | undefined {
  const path = /config file(?:, path:)? "?(\/[\w./-]*[\w/-])/i.exec(text)?.[1];
  const isOwn = path !== undefined && !"/var/lib/kubelet/config.yaml".startsWith(path.slice(0, 28));
  return isOwn || paste.find(ON_K3S) ? { config: path?.match(/\.(?:ya?ml|json|conf)$/) ? path : undefined } : undefined;
}

/** What the machine lacks for the kubelet to start. */
export const kubeletStartSignatures = signatures({ from: "the kubelet", causes: ["kubelet-down"] }, [
  {
    id: "kubelet/no-runtime-endpoint",
    summary: "The kubelet is not told of a CRI runtime",
    says: [
      "the container runtime endpoint address was not specified or empty",
      "failed to validate kubelet flags: <unsupported CRI runtime|the container runtime endpoint address was not specified or empty>",
      "using dockershim is not supported",
    ],
    confidence: "certain",
    message: "since 1.24 the kubelet has no dockershim, and needs the socket of containerd, CRI-O or cri-dockerd",
    cures: {
      "in /var/lib/kubelet/kubeadm-flags.env, drop --container-runtime and set --container-runtime-endpoint=unix:///run/containerd/containerd.sock; to keep Docker, install cri-dockerd":
        RELOAD_KUBELET,
    },
  },
  {
    id: "kubelet/wrong-path",
    from: "systemd",
    says: ["Failed at step CHDIR spawning … <kubelet|etcd|kube-proxy>", "code=exited, status=200/CHDIR"],
    confidence: "certain",
    message: "the unit's WorkingDirectory does not exist; the program itself is in place",
    confirm: "systemctl cat kubelet | grep WorkingDirectory",
    cures: { "create that folder, and restart the service": "sudo mkdir -p /var/lib/kubelet" },
  },
  {
    id: "host/service-down",
    from: "systemd",
    says: [
      "Unit <kubelet|docker|containerd|crio|cri-docker>.<service|socket> <not found|could not be found|is masked|not loaded>",
      "Unit file <kubelet|docker|containerd|crio|cri-docker>.<service|socket> does not exist",
      "Failed to <start|restart|enable> <kubelet|docker|containerd>.service: Unit <not found|is masked>",
      "<kubelet|docker> service does not exist",
    ],
    also: ["Unit file {unit} does not exist", "Unit {unit} <not found|could not be found|is masked>"],
    causes: ["runtime-down"],
    message:
      "{unit|that service} is not installed: its package is missing, or the program came as a snap or a bare binary, without a unit",
    cures: {
      "install it from its apt or dnf repository, which brings the unit, or `systemctl unmask` it; with minikube, kind, k3s or MicroK8s the host has no kubelet service":
        "sudo systemctl daemon-reload",
    },
    cases: [
      {
        when: ["is masked"],
        message: "{unit|the unit} is masked, so systemd refuses to start it",
        cures: { "unmask it, and start it again": "sudo systemctl unmask {unit}" },
      },
      {
        when: [...WITH_LOCAL_CLUSTER, ...ON_K3S, ...ON_MICROK8S],
        message:
          "{unit|that service} is not installed on the host: minikube and kind run theirs inside the node, and k3s and MicroK8s have it built in",
        cures: {
          "use that tool's own service or shell, such as `minikube ssh` or `systemctl status k3s`; minikube's none driver needs it installed":
            "",
        },
      },
    ],
  },
  {
    id: "kubelet/unknown-disk",
    summary: "The kubelet cannot find the disk under its folder",
    says: [
      "failed to get rootfs info: <failed to get device for dir|failed to get mount point|cannot find filesystem info for device>",
      "could not find device with major: … in cached partitions map",
    ],
    message:
      "the kubelet cannot tell which device holds /var/lib/kubelet, as on btrfs, ZFS, an encrypted disk or a root file system in memory",
    cures: {
      "put /var/lib/kubelet (for kind or minikube, /var/lib/docker) on ext4 or XFS; in kind, the device can be added under `extraMounts`":
        "",
    },
  },
  {
    id: "host/stray-cgroups",
    says: [
      "failed to <initialize|initialise> top level QOS container",
      "Unit kubepods.slice already exists",
      "cgroup [kubepods] has some missing <paths|controllers>",
    ],
    yieldsTo: ["host/cgroup-controller"],
    message:
      "the kubelet cannot set up the kubepods cgroup: one is left from another cgroup driver, or the host does not give it all the controllers",
    cures: {
      "use the systemd cgroup driver in both the kubelet and the runtime, and reboot; on CentOS 7, update systemd and the kernel":
        "sudo kubewhy host check",
      "in kind, minikube or WSL, put the host on cgroup v2 alone, and upgrade the tool": "",
    },
  },
  {
    id: "kubelet/bad-setting",
    says: ["invalid Node Allocatable configuration"],
    confidence: "certain",
    message: "kubeReserved, systemReserved and the eviction threshold add up to more than the machine has",
    cures: { "lower them in the kubelet's config, or use a larger machine": RELOAD_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: ["Failed to enforce <Kube|System> Reserved Cgroup Limits"],
    message:
      "the cgroup named by kubeReservedCgroup or systemReservedCgroup does not exist, and the kubelet does not create it",
    cures: {
      "create the slice before the kubelet starts, or leave only `pods` in enforceNodeAllocatable": RELOAD_KUBELET,
    },
  },
  {
    id: "kubelet/removed-flag",
    says: [
      "unknown cloud provider {provider}",
      "cloud provider {provider} was specified, but built-in cloud providers are disabled",
    ],
    message: "Kubernetes no longer has the cloud provider {provider} built in",
    cures: { "pass --cloud-provider=external, and install that cloud's controller manager": RELOAD_KUBELET },
  },
  {
    id: "kubelet/cloud-unknown",
    summary: "The built-in cloud provider cannot identify the machine",
    says: ["could not init cloud provider {provider}:", "AWS cloud failed to find ClusterID"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the cloud provider cannot look this machine up: it lacks credentials, its cloud config, or the cluster's tag",
    cures: {
      "on AWS, attach an instance role and tag the instance kubernetes.io/cluster/NAME; elsewhere, correct the file that --cloud-config names":
        "",
    },
    cases: [
      {
        when: ["<failed to find ClusterID|Tag KubernetesCluster nor>"],
        message:
          "the EC2 instance lacks the tag kubernetes.io/cluster/NAME, by which the cloud provider knows its cluster",
      },
    ],
  },
  {
    id: "kubelet/bad-setting",
    says: ["failed to load Kubelet config"],
    unless: ["failed to load Kubelet config file … permission denied"],
    derive: configOfOwn,
    yieldsTo: ["kubelet/damaged-file"],
    confidence: "likely",
    message:
      "the kubelet cannot load the file that its --config names[[, {config}]]: it is not a valid KubeletConfiguration, or is not at that path",
    cures: {
      "correct its YAML, with `apiVersion: kubelet.config.k8s.io/v1beta1` and `kind: KubeletConfiguration`, or the path; on k3s and RKE2, that is `config=` under `kubelet-arg`":
        "",
    },
    cases: [
      {
        when: ["failed to load Kubelet config file … no such file"],
        message:
          "the file that the kubelet's --config names[[, {config},]] does not exist: the path is wrong, or the node's installer or bootstrap script has not written it",
        cures: {
          "put the file there, or correct the path (on k3s and RKE2, `config=` under `kubelet-arg`); if a script should write it, read that script's log":
            "",
        },
      },
    ],
  },
  {
    id: "kubeadm/not-root",
    says: [
      "failed to run Kubelet: … <mkdir|open> /var/lib/kubelet … permission denied",
      "failed to load Kubelet config file … permission denied",
      "Kubelet needs to run as uid 0",
    ],
    message: "the kubelet was started by hand, and not as root",
    cures: { "let systemd run it, with the flags of its unit": RESTART_KUBELET },
  },
  {
    id: "kubelet/credential-provider",
    summary: "The kubelet's image credential provider is missing",
    says: ["Failed to register CRI auth plugins", "plugin binary <directory|executable> {path} did not exist"],
    message: "the kubelet is given an image credential provider whose program or config is not on this node",
    cures: {
      "install it where --image-credential-provider-bin-dir points, or drop both of those flags": RELOAD_KUBELET,
    },
  },
  {
    id: "host/cgroup-controller",
    says: [
      "failed to find subsystem mount for required subsystem: {controller}",
      "Your kernel does not support cgroup namespaces",
      "cgroup namespaces aren't enabled in the kernel",
    ],
    message:
      "the kernel is too old for the {controller|pids} cgroup controller, or has it turned off, and the kubelet needs it",
    cures: { "upgrade the kernel and reboot; for `memory`, add `cgroup_enable=memory` to its command line": "" },
    cases: [
      {
        when: ["does not support cgroup namespaces", "cgroup namespaces aren't enabled"],
        message: "the kernel, such as RHEL 7's, is too old for cgroup namespaces, which kind needs from 0.20",
        cures: { "upgrade the system, or use kind 0.19": "" },
      },
    ],
  },
  {
    id: "kubelet/standalone",
    summary: "The kubelet runs without kubeadm's flags",
    says: [
      "<Standalone mode, no API client|kubelet running in standalone mode|No API server defined - no|no client provided, cannot use webhook>",
    ],
    message:
      "the kubelet is started without --kubeconfig, so it never registers: kubeadm's drop-in 10-kubeadm.conf is missing, or another unit overrides it",
    confirm: "systemctl cat kubelet",
    cures: {
      "install the kubeadm package again, remove any unit of your own from /etc/systemd/system, then reset and try again":
        RELOAD_KUBELET,
    },
  },
  {
    id: "kubelet/no-runtime-endpoint",
    says: ["dial unix: missing address"],
    message:
      "the kubelet is given no runtime endpoint: since 1.24 it cannot use Docker by itself, and needs the socket of containerd, CRI-O or cri-dockerd",
    cures: { "pass --container-runtime-endpoint=unix:///run/containerd/containerd.sock": RELOAD_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: ["unable to load client CA file {path}: open … no such file or directory"],
    derive: ({ found }) => (found.path === "/etc/kubernetes/pki/ca.crt" ? undefined : {}),
    message: "the kubelet's `clientCAFile` is {path}, which does not exist",
    cures: { "correct it in /var/lib/kubelet/config.yaml; kubeadm's is /etc/kubernetes/pki/ca.crt": RELOAD_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: ["is not equal to the value {amount} determined by Node Allocatable feature"],
    message:
      "the Static memory manager needs `reservedMemory` to add up to {amount}, the sum of the other reservations",
    cures: { "set it so in the kubelet's config": RELOAD_KUBELET },
  },
  {
    id: "kubelet/removed-flag",
    says: ["kubelet[ … <--vmodule moduleSpec|--vmodule pattern=N>"],
    unless: ["unknown flag"],
    confidence: "likely",
    message:
      "the kubelet prints its usage and exits, because it does not know one of its flags or cannot read its value",
    confirm: "sudo journalctl -u kubelet | grep -E 'unknown flag|invalid argument' | tail -n 3",
    cures: { "remove or correct that flag, in the unit or /var/lib/kubelet/kubeadm-flags.env": RELOAD_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: ["ExecStartPre={command…} (code=exited, status=<1/FAILURE|255|203/EXEC>"],
    when: ["kubelet.service - "],
    unless: ["ExecStart=", "Active: active (running)"],
    confidence: "likely",
    message: "a step of the unit fails before the kubelet is started: {command}",
    cures: { "run it by hand to see why, and correct or remove that ExecStartPre line": "systemctl cat kubelet" },
  },
  {
    id: "kubelet/removed-flag",
    // A pager cuts the journal's lines short.
    says: ["failed to parse kubelet fl"],
    unless: ["unknown flag: --", "invalid argument … flag:"],
    message:
      "the kubelet does not know one of its flags; after an upgrade that is usually --network-plugin (gone in 1.24), --container-runtime (1.27) or --pod-infra-container-image (1.35)",
    confirm: "sudo journalctl -u kubelet --no-pager | grep 'kubelet flag' | tail -n 1",
    cures: { "remove it from /var/lib/kubelet/kubeadm-flags.env or /etc/default/kubelet": RELOAD_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: [
      "<unable to load bootstrap kubeconfig|failed to run Kubelet: invalid kubeconfig>: invalid configuration: <default cluster has no server defined|no configuration has been provided|no server found for cluster|context was not found>",
    ],
    message: "the kubelet's kubeconfig is empty or incomplete: it has no `server`, or no current context",
    cures: {
      "write it again, with the API server's address, and end with `kubectl config use-context default --kubeconfig FILE`":
        RELOAD_KUBELET,
    },
  },
  {
    id: "kubelet/unknown-disk",
    says: ["Failed to start ContainerManager … failed to get rootfs info: unable to find data in memory cache"],
    causes: ["kubelet-down"],
    message:
      "the kubelet gets no statistics for the root cgroup, and exits: most often a custom or very old kernel writes its cgroup files in another form",
    confirm: "sudo journalctl -u kubelet | grep 'Failed to update stats'",
    cures: {
      "boot the distribution's own current kernel; if that is running, restart the runtime and then the kubelet": "",
    },
    cases: [
      {
        when: ["<Ubuntu 22|Ubuntu 24|Debian 11|Debian 12|cgroup2fs|cgroup v2|Cgroup Version: 2>"],
        message:
          "the host is on cgroup v2, which a kubelet before 1.19 does not know, so it gets no statistics and exits",
        cures: { "upgrade Kubernetes, or boot with systemd.unified_cgroup_hierarchy=0": "" },
      },
    ],
  },
  {
    id: "kubelet/bad-setting",
    says: ["invalid configuration: cgroup-root [{root}] doesn't exist"],
    message:
      "the kubelet's `cgroupRoot`, {root}, does not exist under every cgroup controller; in kind that means the host's cgroups do not suit the node image",
    cures: {
      "create that cgroup before the kubelet starts, or drop the setting; for kind, upgrade it and move the host to cgroup v2":
        "",
    },
  },
  {
    id: "kubelet/bad-setting",
    says: [
      "failed to run Kubelet: invalid kubeconfig: stat {path}: no such file or directory",
      "failed to run Kubelet: open {path}: no such file or directory",
    ],
    derive: unlessHole("path", /^\/(?:etc\/kubernetes\/kubelet\.conf|dev\/|proc\/|sys\/|run\/)/),
    message: "the kubelet's flags or config name {path}, which was not copied to this node, or has another name here",
    confirm: "systemctl cat kubelet",
    cures: { "put the file at that path or correct the setting, and restart the kubelet": RELOAD_KUBELET },
  },
  {
    id: "kubelet/bad-setting",
    says: [
      "failed to parse kubelet flag: invalid argument {value} for {flag} flag: {reason…}",
      "failed to parse kubelet flag: invalid argument {value} for {flag} flag: invalid taint spec",
    ],
    confidence: "certain",
    message: "the kubelet cannot read the value of {flag}[[: {reason}]]",
    cures: {
      "correct it in the unit, KUBELET_EXTRA_ARGS or the user data; a taint is KEY=VALUE:EFFECT": RELOAD_KUBELET,
    },
  },
]);
