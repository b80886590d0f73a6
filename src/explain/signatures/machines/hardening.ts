import { signatures } from "../../signature.ts";
import { ON_K3S } from "../settings.ts";

/** Hardened hosts, whose mounts and policies keep a node's own programs from running. */
export const hardeningSignatures = signatures({ from: "the runtime", causes: ["runtime-down", "app-fails"] }, [
  {
    id: "local/k3s-host-unfit",
    says: ["fork/exec /var/lib/rancher/{program}: operation not permitted"],
    message:
      "fapolicyd, which hardened Red Hat systems run, does not trust the programs unpacked below /var/lib/rancher",
    confirm: "systemctl is-active fapolicyd",
    cures: {
      "allow /var/lib/rancher, /opt/cni, /run/k3s and /var/lib/kubelet in a file of /etc/fapolicyd/rules.d; anything there may then run":
        "sudo systemctl restart fapolicyd",
    },
  },
  {
    id: "local/k3s-host-unfit",
    says: ["FATA[0000] permission denied", "fork/exec /var/lib/rancher/{program}: permission denied"],
    when: ON_K3S,
    message:
      "the programs are unpacked below /var/lib/rancher, and that file system is mounted noexec; otherwise k3s is not run as root",
    confirm: "findmnt -T /var/lib/rancher",
    cures: { "mount it with `exec`, or give --data-dir on another": "" },
  },
  {
    id: "host/runtime-config",
    says: ["exec: /pause: permission denied"],
    causes: ["sandbox-fails", "app-fails"],
    message:
      "not even the pause container may run: the runtime's data is on a noexec mount, or has the wrong SELinux labels",
    confirm: "findmnt -T /var/lib/containerd; getenforce",
    cures: {
      "mount it with `exec`, install container-selinux, and restore the labels":
        "sudo restorecon -R /var/lib/containerd",
    },
  },
  {
    id: "host/runtime-config",
    from: "SELinux",
    says: ["avc: denied … transition … comm=runc: … unconfined_service_t"],
    message:
      "the runtime runs without its SELinux label, so it may not start containers: container-selinux, or the policy of k3s or RKE2, was missing when it was installed",
    cures: { "install that package, run `restorecon -R` on the runtime's programs, and restart it": "" },
  },
  {
    id: "host/cgroup-controller",
    from: "the kernel",
    says: ["+cpu … cgroup.subtree_control … Invalid argument"],
    message:
      "a real-time process, such as rtkit-daemon or an antivirus, keeps the kernel from enabling the cpu controller",
    confirm: "ps -eo cls,comm | grep -E 'RR|FF'",
    cures: { "stop it, and restart the runtime and the kubelet": "" },
  },
  {
    id: "runtime/apparmor",
    says: ["AppArmor parser error for … cri-containerd.apparmor … syntax error"],
    causes: ["not-started"],
    message: "the system's apparmor_parser is too old to read containerd's profile",
    cures: { "upgrade the AppArmor packages, or the system": "" },
  },
]);
