import { signatures } from "../../signature.ts";
import { K3S_JOURNAL, RUNTIME_JOURNAL } from "./commands.ts";
import { UNFIT_FOR_K3S } from "./k3s.ts";

const FAILED = "Active: <activating (auto-restart)|failed (Result:>";

/** `systemctl status`, which shows that a service exits, and seldom why. */
export const unitSignatures = signatures({ from: "systemd", isLastResort: true }, [
  {
    id: "runtime/exits",
    says: [`<docker|containerd|crio|cri-docker>.service - … ${FAILED}`],
    is: "runtime-down",
    message:
      "the runtime exits as it starts, most often because of a mistake in /etc/docker/daemon.json or /etc/containerd/config.toml, or an option there that the unit also passes",
    cures: {
      "undo the last change to that file, or explain the journal": RUNTIME_JOURNAL,
    },
  },
  {
    id: "local/k3s-exits",
    says: [`<k3s|k3s-agent|k3s-node|rke2-server|rke2-agent>.service - … ${FAILED}`],
    is: "kubelet-down",
    message:
      "the service exits: most often another program has port 6443, its config has a mistake, or an agent cannot reach its server",
    confirm: "k3s check-config",
    cures: { "explain its journal": K3S_JOURNAL },
    cases: UNFIT_FOR_K3S,
  },
  {
    id: "host/api-server-down",
    says: [`<etcd|kube-apiserver|kube-controller-manager|kube-scheduler>.service - … ${FAILED}`],
    is: "control-plane-down",
    message:
      "the service exits: a flag in its unit is wrong or has an empty variable, a certificate is not at its path, or etcd has no quorum",
    cures: {
      "check the unit's flags and files, and explain the journal":
        "sudo journalctl -u etcd -u 'kube-*' -n 200 | kubewhy explain",
    },
  },
  {
    id: "kubelet/wrong-path",
    says: [
      "ExecStart={folder}/<kubelet|etcd|kube-apiserver|kube-proxy|kube-scheduler|kube-controller-manager> … (code=exited, status=203/EXEC",
      "<etcd|kube-apiserver|kube-proxy|kube-scheduler|kube-controller-manager>.service: Main process exited, code=exited, status=203/EXEC",
    ],
    isLastResort: false,
    causes: ["kubelet-down"],
    message:
      "systemd cannot run the unit's ExecStart: the program is not in {folder|that folder}, is not executable or is for another processor, or SELinux forbids it",
    cures: {
      "correct the path in the unit and its drop-ins, or put the program there and `chmod +x` it":
        "sudo systemctl daemon-reload",
    },
  },
  {
    id: "host/bad-unit",
    summary: "systemd cannot use a service's unit",
    says: ["<kubelet|docker|containerd|etcd>.service … has more than one ExecStart= setting"],
    isLastResort: false,
    causes: ["runtime-down"],
    confidence: "certain",
    message: "a drop-in sets ExecStart without clearing the unit's own first",
    cures: { "put an empty `ExecStart=` line above it": "sudo systemctl daemon-reload" },
  },
  {
    id: "host/bad-unit",
    says: [
      "/systemd/system/<kubelet|kube-|docker|containerd|etcd|k3s>… : <Missing =|Unbalanced quoting|Assignment outside of section>",
    ],
    isLastResort: false,
    causes: ["kubelet-down"],
    message:
      "systemd ignores a line of the unit: the line above lacks its closing backslash or has a space after it, or `[Service]` is missing",
    cures: { "mend that line, and have the unit read again": "sudo systemctl daemon-reload" },
  },
  {
    id: "runtime/exits",
    says: [
      "A dependency job for <kubelet|cri-docker|docker>.service failed",
      "Job <kubelet|cri-docker|docker>.service/start failed with result dependency",
    ],
    isLastResort: false,
    is: "runtime-down",
    confidence: "likely",
    message:
      "the service is not started, because one that it requires fails: usually Docker, containerd or their socket",
    confirm: "systemctl --failed",
    cures: {
      "explain that one's journal": "sudo journalctl -u docker -u docker.socket -u containerd -n 200 | kubewhy explain",
    },
  },
]);
