import { signatures } from "../../signature.ts";
import { AFTER_A_YEAR, AFTER_REBOOT, AFTER_UPGRADE } from "../happenings.ts";
import { IN_LXC, KUBELET_RUNS, SWAP_IS_OFF, WITH_DOCKERSHIM } from "./clues.ts";
import { KUBELET_JOURNAL, OPEN_LXC, RENEW_CERTIFICATES, SET_DOCKER_DRIVER, TURN_SWAP_OFF } from "./commands.ts";

/** A kubelet that exits, where the paste does not hold a reason that is known. */
export const kubeletExitSignatures = signatures({ causes: ["kubelet-down"] }, [
  {
    id: "kubelet/exits",
    summary: "The kubelet's service keeps failing",
    from: "systemd",
    says: [
      "kubelet.service: <Main process exited|Failed with result>",
      "failed to run Kubelet:",
      "<Unit kubelet.service entered failed state|Job for kubelet.service failed|Failed to start ContainerManager>",
      "kubelet.service - kubelet … Active: <activating (auto-restart)|failed|inactive (dead)>",
    ],
    until: KUBELET_RUNS,
    yieldsTo: ["kubeadm/kubelet-not-healthy", "kubeadm/control-plane-not-up", "kubeadm/preflight-fails"],
    is: "kubelet-down",
    confidence: "possible",
    message:
      "the kubelet exits as it starts, most often because swap is on; before `kubeadm init` or `join` it has no config, and is meant to restart in a loop",
    cures: { ...TURN_SWAP_OFF, "if it still exits, explain its journal": KUBELET_JOURNAL },
    cases: [
      {
        when: ["<failed to run Kubelet|failed to construct kubelet dependencies>: {reason…}"],
        message: "the kubelet exits as it starts: {reason|its last line says why}",
        cures: {
          "mend that, in /var/lib/kubelet/config.yaml or kubeadm-flags.env if it is a setting, and check the machine":
            "sudo kubewhy host check",
        },
      },
      {
        when: AFTER_A_YEAR,
        message: "the kubelet exits as it starts, most likely because its client certificate has expired after a year",
        cures: { ...RENEW_CERTIFICATES, "if it still exits, explain its journal": KUBELET_JOURNAL },
      },
      {
        when: AFTER_UPGRADE,
        message:
          "the upgraded kubelet exits, most likely over a flag that it no longer has, such as --network-plugin (1.24) or --container-runtime (1.27)",
        cures: {
          "remove that flag from /var/lib/kubelet/kubeadm-flags.env or /etc/default/kubelet; the journal names it":
            KUBELET_JOURNAL,
        },
      },
      {
        when: AFTER_REBOOT,
        message: "swap most likely came back at the reboot, and the kubelet refuses to start with it",
      },
      {
        when: [
          "<just installed|after installing|after install|freshly installed|before kubeadm init|before running kubeadm|not run kubeadm|install -y kubelet|install kubelet|enable --now kubelet>",
        ],
        message:
          "the kubelet has no configuration until `kubeadm init` or `kubeadm join` writes it, and is meant to restart in a loop until then",
        cures: {
          "go on with `kubeadm init` or `kubeadm join`; if it still exits after that, explain its journal":
            KUBELET_JOURNAL,
        },
      },
      {
        when: IN_LXC,
        message: "the node is an LXC container, in which the kubelet finds no /dev/kmsg and cannot write to /proc/sys",
        cures: OPEN_LXC,
      },
      {
        when: [...SWAP_IS_OFF, ...WITH_DOCKERSHIM],
        message:
          "the kubelet exits as it starts, most often because its cgroup driver differs from Docker's; its last line before each exit says why",
        cures: { ...SET_DOCKER_DRIVER, "with another runtime, explain its journal": KUBELET_JOURNAL },
      },
    ],
  },
  {
    id: "kubelet/exits",
    from: "systemd",
    says: ["kubelet.service - kubelet … Active: active (running) since … <0|1|2|3|4|5|6|7|8|9>ms ago"],
    unless: ["systemctl <restart|start|enable --now> kubelet"],
    isLastResort: true,
    is: "kubelet-down",
    confidence: "possible",
    message:
      "the kubelet started only milliseconds ago; unless it was just restarted by hand, it exits and is started again in a loop",
    cures: { "explain its journal": KUBELET_JOURNAL },
  },
  {
    id: "kubelet/removed-flag",
    says: ["kubelet[{pid}]: … --<volume-plugin-dir string|volume-stats-agg-period duration>"],
    unless: ["<unknown flag|failed to parse kubelet flag|invalid argument|FLAG:|has been deprecated>"],
    is: "kubelet-down",
    confidence: "likely",
    message: "the kubelet prints its usage and exits, because its unit passes a flag that this version does not have",
    cures: { "find that flag above the usage, and remove it": "sudo journalctl -u kubelet | grep 'unknown flag'" },
  },
]);
