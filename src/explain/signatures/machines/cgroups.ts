import { signatures } from "../../signature.ts";
import { IN_LXC, ROOTLESS } from "./clues.ts";
import { RELOAD_KUBELET, RESTART_KUBELET, SET_DOCKER_DRIVER } from "./commands.ts";

/** The kubelet and the runtime disagree about cgroups. The commonest form has no message of its own. */
export const cgroupSignatures = signatures({ from: "the kubelet", causes: ["kubelet-down"], confidence: "certain" }, [
  {
    id: "host/cgroup-driver-mismatch",
    says: ["kubelet cgroup driver: {own} is different from docker cgroup driver: {other}"],
    message: "the kubelet uses the {own} cgroup driver and Docker {other}, and they must agree",
    cures: SET_DOCKER_DRIVER,
    cases: [
      {
        when: ["cgroupfs is different from docker cgroup driver: systemd"],
        message: "the kubelet uses the cgroupfs cgroup driver and Docker systemd, and they must agree",
        cures: {
          "set `cgroupDriver: systemd` in /var/lib/kubelet/config.yaml, remove any --cgroup-driver=cgroupfs from its flags, and restart it":
            RELOAD_KUBELET,
        },
      },
    ],
  },
  {
    id: "host/cgroup-driver-mismatch",
    // A pager cuts the journal's lines short.
    says: [
      "misconfiguration: kubelet cgroup",
      "failed to run Kubelet: misconf",
      "kubelet cgroup driver: {own} is different",
      "is different from docker cgroup driver",
    ],
    message: "the kubelet's cgroup driver differs from Docker's, and they must agree",
    cures: SET_DOCKER_DRIVER,
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: ["expected cgroupsPath to be of format slice:prefix:name"],
    message: "runc uses the systemd cgroup driver, and the kubelet cgroupfs",
    cures: {
      "set `cgroupDriver: systemd` in the kubelet's config, to match `SystemdCgroup = true`": RESTART_KUBELET,
    },
    cases: [
      {
        when: ["got /k8s.io/"],
        message:
          "runc uses the systemd cgroup driver, and this sandbox, made without the kubelet, names no parent slice",
        cures: {
          "for `crictl runp`, set `linux.cgroup_parent` in the Pod's config to a slice, such as test.slice": "",
        },
      },
    ],
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: ["Pod sandbox changed, it will be killed and re-created"],
    when: ["<etcd-|kube-apiserver|kube-proxy|kube-scheduler|kube-controller-manager|kube-flannel|calico-node|kubeadm>"],
    unless: ["<FailedCreatePodSandBox|Failed to create pod sandbox|OOMKilled|SystemdCgroup = true>"],
    confidence: "likely",
    causes: ["control-plane-down"],
    message:
      "healthy system Pods keep being stopped and given new sandboxes, which is how it looks when containerd uses the cgroupfs driver and the kubelet systemd, on cgroup v2",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: {
      "on every node, set `SystemdCgroup = true` in the runc options of /etc/containerd/config.toml, and restart containerd and the kubelet":
        "sudo kubewhy host fix --write",
      "if `kubeadm init` did not finish, run `kubeadm reset`, and init again": "",
    },
  },
  {
    id: "host/cgroup-driver-mismatch",
    from: "kubectl",
    row: ({ kind, name, cells }, paste) => {
      const restarts = (prefix: string): boolean =>
        paste
          .rowsOf("Pod")
          .some((row) => row.name.startsWith(prefix) && Number.parseInt(row.cells.RESTARTS ?? "", 10) > 1);
      return (
        kind === "Pod" &&
        /^kube-(?:proxy|scheduler|controller)/.test(name) &&
        cells.STATUS === "CrashLoopBackOff" &&
        restarts("etcd-") &&
        restarts("kube-proxy")
      );
    },
    confidence: "possible",
    causes: ["control-plane-down"],
    message:
      "etcd, kube-proxy and the control plane all keep restarting, as they do when containerd's cgroup driver differs from the kubelet's",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: {
      "on every node, set `SystemdCgroup = true` in the runc options of /etc/containerd/config.toml, and restart containerd":
        "sudo kubewhy host fix --write",
    },
  },
  {
    id: "host/cgroup-v1",
    says: [
      "kubelet is configured to not run on a host",
      "[ERROR SystemVerification]: cgroups v1 support is deprecated",
    ],
    message: "from 1.35 the kubelet refuses a host on cgroup v1",
    cures: {
      "move to cgroup v2: boot with systemd.unified_cgroup_hierarchy=1, or upgrade the OS; `failCgroupV1: false` puts it off":
        "",
    },
  },
  {
    id: "host/cgroup-driver-mismatch",
    from: "kubeadm",
    says: ["detected cgroupfs as the Docker cgroup driver"],
    when: ["kubelet isn't running or healthy"],
    confidence: "likely",
    message: "Docker uses the cgroupfs driver, and kubeadm gives the kubelet systemd",
    cures: {
      'put `"exec-opts": ["native.cgroupdriver=systemd"]` in /etc/docker/daemon.json, restart Docker, reset, and try again':
        "",
    },
  },
  {
    id: "host/cgroup-controller",
    says: [
      "mountpoint for {controller} not found",
      "cgroup mountpoint does not exist",
      "cannot <find|found> cgroup mount destination",
      "this version of runc doesn't work on cgroups v2",
    ],
    causes: ["kubelet-down", "crash"],
    message: "the host is on cgroup v2, which this old kubelet or runtime does not know",
    cures: { "upgrade them, or boot with systemd.unified_cgroup_hierarchy=0": "" },
  },
  {
    id: "host/cgroup-controller",
    from: "kubeadm",
    says: [
      "<missing required cgroups:|missing cgroups:> {controller}",
      "<Failed to find memory cgroup|failed to find cpuset cgroup|CGROUPS_MEMORY: missing|Following Cgroup subsystem not mounted>",
      "CGROUPS_<CPU|CPUSET|PIDS>: missing",
      "cgroup controller {controller}: unavailable",
      "The memory cgroup is not enabled",
    ],
    message:
      "the kernel's {controller|memory} cgroup controller is not enabled at boot, as on a Raspberry Pi by default",
    cures: {
      "append `cgroup_enable=cpuset cgroup_enable=memory cgroup_memory=1` to the kernel's command line (/boot/firmware/cmdline.txt, or GRUB), and reboot":
        "",
    },
    cases: [
      {
        when: ["cgroups: cpu ", "CGROUPS_CPU: missing"],
        message:
          "the cgroup v2 cpu controller is not available: a real-time process keeps systemd from enabling it, or it is not delegated to this container",
        confirm: "cat /sys/fs/cgroup/cgroup.subtree_control; ps -eo pid,cls,comm | grep -E ' (FF|RR) '",
        cures: {
          "stop the real-time program and enable the controller, or delegate it; an old kernel needs an upgrade": "",
        },
      },
      {
        when: ["subsystem not mounted: [cpu cpuacct"],
        message: "the host is on cgroup v2, which a kubelet before 1.19 does not know",
        cures: { "use a newer Kubernetes, or boot with `systemd.unified_cgroup_hierarchy=0`": "" },
      },
      {
        when: ["cgroups: pids", "CGROUPS_PIDS: missing"],
        message: "the kernel is too old to have the pids cgroup controller, or was built without it",
        cures: { "upgrade the kernel, and reboot": "" },
      },
      {
        when: ["k3d-… Starting k3s v1.<16|17|18|19>."],
        message: "k3s before 1.20 does not know cgroup v2, which current Docker hosts use",
        cures: { "create the cluster from a newer k3s image": "" },
      },
      {
        when: ROOTLESS,
        message:
          "the {controller|memory or cpuset} cgroup controller is not delegated to this user's rootless containers",
        cures: {
          "set `Delegate=cpu cpuset io memory pids` in a drop-in for user@.service and log in again, or run the runtime as root":
            "",
        },
      },
      {
        when: IN_LXC,
        message: "the LXC container is not given the {controller|memory or cpuset} cgroup controller",
        cures: { "enable it on the host, and turn nesting on for the container; or use a VM": "" },
      },
      {
        when: ["failed to find cpuset cgroup (v2)"],
        message:
          "k3s runs rootless or in a container to which the cpuset cgroup controller is not delegated; or the kernel has it off",
        cures: {
          "set `Delegate=cpu cpuset io memory pids` in a drop-in for user@.service, or for the container; otherwise boot with `cgroup_enable=cpuset`":
            "",
        },
      },
    ],
  },
]);
