import { signatures } from "../../signature.ts";

/** Log and monitoring agents, which read the node's own files and its kubelet. */
export const nodeAgentSignatures = signatures({ from: "the agent", causes: ["app-fails"] }, [
  {
    id: "agent/logs-unread",
    summary: "A log agent cannot read the containers' logs",
    says: ["unreadable. It is excluded and would be examined next time", "skip (invalid) entry=/var/log/containers/"],
    message:
      "the files in /var/log/containers are links, and the folder that they lead to is not mounted in the agent's Pod; otherwise the agent does not run as root",
    confirm: "readlink -f /var/log/containers/*.log",
    cures: {
      "mount /var/log/pods, and with Docker its real data folder, at the same paths as on the node": "",
      "run it with `runAsUser: 0` (for Fluentd's image, FLUENT_UID=0)": "",
    },
  },
  {
    id: "agent/logs-unread",
    says: ["Not ready: Unable to find any logs to tail"],
    is: "app-fails",
    confidence: "likely",
    message:
      "Promtail finds no log: the folder that the node's links lead to is not mounted, or its scrape config selects no Pod on this node",
    cures: {
      "mount /var/log/pods, and with Docker its real data folder, at the node's paths; set HOSTNAME to `spec.nodeName`":
        "",
    },
  },
  {
    id: "agent/log-format",
    summary: "A log agent expects Docker's format",
    says: [
      "pattern not <matched|match>: … <stdout|stderr> <F|P> ",
      "[in_tail_container_logs] pattern not <matched|match>",
    ],
    message: "Fluentd parses the logs as Docker's JSON, and containerd and CRI-O write plain lines",
    cures: {
      "use the `cri` parser (FLUENT_CONTAINER_TAIL_PARSER_TYPE=cri), with a time format that takes the node's zone": "",
      "exclude the agent's own log, whose echo makes the runs of backslashes": "",
    },
  },
  {
    id: "agent/kubelet-unreached",
    summary: "A monitoring agent cannot talk to its kubelet",
    says: ["impossible to reach Kubelet with host", "Unable to detect the kubelet URL automatically"],
    message:
      "the agent does not trust the kubelet's certificate, which is self-signed or not for the node's address; otherwise TCP 10250 is closed to Pods",
    cures: {
      "give it the kubelet's CA (`hostCAPath`) and the node's name as the host, or have the cluster sign the kubelets' certificates (`serverTLSBootstrap`)":
        "",
    },
  },
  {
    id: "container/data-locked",
    says: ["data path already locked by another beat"],
    message:
      "another Beat on this node uses the same data folder: a second DaemonSet with that hostPath, or one that was started by hand",
    cures: { "give each its own hostPath or `path.data`; if no other runs, delete the lock file there": "" },
  },
  {
    id: "volume/kernel-module",
    says: [
      "Your kernel headers for kernel {version} cannot be found at",
      "Unable to find a prebuilt falco <module|eBPF probe>",
    ],
    unless: ["nvidia"],
    message: "the agent builds a driver for the node's kernel, and the node has no headers for it",
    cures: {
      "install the running kernel's headers on the nodes; for Falco, set `driver.kind: modern_ebpf`, which needs none":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["unable to reliably determine the host name"],
    message:
      "the Datadog agent asks the kubelet for the node's name, and most often does not trust the kubelet's certificate",
    cures: { "give it the kubelets' CA (`datadog.kubelet.hostCAPath`), or set DD_HOSTNAME from `spec.nodeName`": "" },
  },
]);
