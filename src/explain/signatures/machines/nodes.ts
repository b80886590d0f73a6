import type { Row } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { AFTER_A_YEAR, AFTER_NEW_ADDRESS, AFTER_REBOOT } from "../happenings.ts";
import { ON_CLOUD } from "../settings.ts";
import { KUBELET_JOURNAL, NEW_TOKEN, RENEW_CERTIFICATES, RESTORE_ADDRESS, TURN_SWAP_OFF } from "./commands.ts";

const isReady = ({ cells }: Row): boolean => cells.STATUS === "Ready";
const isNotReady = ({ kind, cells }: Row): boolean => kind === "Node" && cells.STATUS?.startsWith("NotReady") === true;
const isOld = ({ cells }: Row): boolean => /^\d+[dy]/.test(cells.AGE ?? "");
const isControlPlane = ({ cells }: Row): boolean => /control-plane|master/.test(cells.ROLES ?? "");
const minorOf = ({ cells }: Row): number => Number(cells.VERSION?.split(".")[1]);

/** Nodes under pressure, or out of touch. */
export const nodeSignatures = signatures({ from: "the kubelet", causes: ["node-pressure"] }, [
  {
    id: "pod/evicted-over-limit",
    says: [
      "ephemeral local storage usage exceeds the total limit of containers {limit}",
      "exceeded its local ephemeral storage limit {limit}",
      "Usage of EmptyDir volume {volume} exceeds the limit {limit}",
    ],
    causes: ["evicted"],
    confidence: "certain",
    message: "the Pod wrote more than its own limit of {limit} to logs, emptyDirs and its file system",
    cures: {
      "raise `limits.ephemeral-storage` or the emptyDir's `sizeLimit`, write less, or put the data on a PersistentVolume":
        "",
    },
  },
  {
    id: "node/pressure",
    says: [
      "The node was low on resource: <ephemeral-storage|inodes|nodefs|imagefs>",
      "<The node had condition: [DiskPressure]|KubeletHasDiskPressure|attempting to reclaim ephemeral-storage|FreeDiskSpaceFailed|failed to garbage collect required amount of images|bytes space with errors in image deletion|must evict pod(s) to reclaim ephemeral-storage>",
      "taint {node.kubernetes.io/disk-pressure",
      "node.kubernetes.io/disk-pressure:NoSchedule Unschedulable",
      "Taints: node.kubernetes.io/disk-pressure",
      "<node has conditions: [DiskPressure]|node(s) had disk pressure>",
      "</var/lib/containerd|/var/lib/docker|/var/lib/kubelet|/var/lib/etcd|/var/log/pods|failed to extract layer|failed to register layer> … no space left on device",
      "attempting to reclaim resourceName=ephemeral-storage",
    ],
    until: ["NodeHasNoDiskPressure"],
    causes: ["node-pressure", "pull-fails", "sandbox-fails", "etcd-down"],
    message: "the disk of {node|the node} is nearly full, so the kubelet evicts Pods and takes no new ones",
    confirm: "df -h /var/lib/kubelet /var/lib/containerd; df -i",
    cures: {
      "free disk space on the node (unused images, logs), or grow the disk; the taint then lifts itself":
        "sudo crictl rmi --prune && sudo journalctl --vacuum-size=200M",
      "give the Pods that fill it `ephemeral-storage` requests and limits, and clear the evicted ones":
        "kubectl delete pods {-n} --field-selector status.phase=Failed",
    },
  },
  {
    id: "node/pressure",
    says: [
      "The node was low on resource: memory",
      "<The node had condition: [MemoryPressure]|KubeletHasInsufficientMemory|System OOM encountered>",
      "taint {node.kubernetes.io/memory-pressure",
      "Taints: node.kubernetes.io/memory-pressure",
      "<node has conditions: [MemoryPressure]|node(s) had memory pressure>",
    ],
    message:
      "{node|the node} ran short of memory, and the kubelet evicts the Pods that use the most beyond their requests",
    confirm: "kubectl top pods -A --sort-by=memory",
    cures: { "raise the memory requests to what the Pods really use, set limits, and add memory or nodes": "" },
  },
  {
    id: "node/pressure",
    says: [
      "<The node was low on resource: pids|KubeletHasInsufficientPID|failed to create new OS thread|fork: retry: Resource temporarily unavailable|unable to create native thread|unable to create new native thread>",
    ],
    message: "the process limit is reached, usually because one Pod leaks threads or zombies",
    cures: { "find and mend that Pod; bound each with the kubelet's podPidsLimit, or raise it and kernel.pid_max": "" },
  },
  {
    id: "container/volume-full",
    from: "the program",
    says: ["no space left on device"],
    causes: ["app-fails"],
    message: "the disk or volume that is written to is full, or out of inodes",
    confirm: "df -h; df -i",
    cures: { "free space, or expand the disk or the PVC; for /dev/shm, mount an emptyDir with `medium: Memory`": "" },
  },
  {
    id: "pod/evicted",
    row: ({ kind, cells }) => kind === "Pod" && /Evicted|ContainerStatusUnknown/.test(cells.STATUS ?? ""),
    is: "evicted",
    message: "{pod|a Pod} was evicted, because its node ran short of disk or memory",
    confirm: "kubectl describe pod {pod} {-n} | grep Message",
    cures: {
      "free disk space or memory on the node, set requests, and delete the evicted Pods":
        "kubectl delete pods {-n} --field-selector status.phase=Failed",
    },
  },
  {
    id: "pod/rejected-by-node",
    // Spaces do not count, so a bare OutOfmemory would also be any program's "out of memory".
    says: ["<OutOfcpu|OutOfpods|Node didn't have enough resource>", "<Warning|Reason:|/1|/2> OutOfmemory"],
    causes: ["not-started"],
    message: "the Pod was put on a node without room for it: `nodeName` bypasses the scheduler, and with it preemption",
    cures: { "replace `nodeName` with a nodeSelector on kubernetes.io/hostname, or lower the requests": "" },
  },
  {
    id: "pod/disrupted",
    from: "the scheduler",
    says: ["Preempted by … on node", "Preempted in order to admit critical pod"],
    severity: "warning",
    causes: ["evicted"],
    message: "{pod|the Pod} was deleted to make room for one of higher priority",
    cures: { "give it a higher PriorityClass, or add capacity": "" },
  },
  {
    id: "pod/rejected-by-node",
    says: ["forbidden sysctl: {sysctl} not"],
    causes: ["not-started"],
    confidence: "certain",
    message: "the kubelet does not allow the unsafe sysctl {sysctl}",
    cures: {
      "list it under the kubelet's `allowedUnsafeSysctls` (--allowed-unsafe-sysctls), or set it from a privileged init container":
        "",
    },
  },
  {
    id: "pod/rejected-by-node",
    says: ["<Predicate NodeAffinity failed|UnexpectedAdmissionError>"],
    causes: ["not-started"],
    message:
      "the kubelet refused a Pod that was bound to it, as happens after a restart, before its labels or device plugins are back",
    cures: {
      "delete the failed Pods; their controllers replace them":
        "kubectl delete pods {-n} --field-selector status.phase=Failed",
    },
  },
  {
    id: "pod/disrupted",
    says: [
      "in response to imminent node shutdown",
      "Pod was rejected as <the node|node> is shutting down",
      "KubeletNotReady … node is shutting down",
      "Node is shutting, evicting pods",
    ],
    severity: "warning",
    causes: ["evicted"],
    message:
      "the Pod was stopped because its node shut down, as spot nodes do; it stays listed, and its controller has made another",
    cures: {
      "delete the failed Pods, and keep what must not stop off spot nodes":
        "kubectl delete pods {-n} --field-selector status.phase=Failed",
    },
  },
  {
    id: "node/kernel-memory-leak",
    summary: "An old kernel has leaked its memory cgroups",
    says: ["mkdir /sys/fs/cgroup/memory/ … <cannot allocate memory|no space left on device>"],
    causes: ["sandbox-fails"],
    message: "the kernel, usually CentOS 7's 3.10, has leaked its memory cgroups and can make no more",
    cures: { "reboot the node with cgroup.memory=nokmem on the kernel's command line, or upgrade the kernel": "" },
  },
  {
    id: "node/runtime-slow",
    summary: "The runtime is too slow for the kubelet",
    says: ["PLEG is not healthy", "container runtime is down, PLEG is not healthy: pleg was last seen active"],
    is: "kubelet-down",
    confidence: "likely",
    message: "the container runtime does not list its containers in time: it hangs, or the node is overloaded",
    confirm: "time sudo crictl ps; uptime",
    cures: {
      "restart containerd and the kubelet, or reboot; then run fewer Pods there, and upgrade the runtime":
        "sudo systemctl restart containerd kubelet",
    },
  },
  {
    id: "node/not-ready",
    from: "Kubernetes",
    says: ["Kubelet stopped posting", "Kubelet never posted node status", "NodeStatusUnknown"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the kubelet of {node|the node} has stopped reporting: the machine ran out of memory or is off, the kubelet has stopped, or it cannot reach the API server",
    confirm: "sudo systemctl status kubelet",
    cures: {
      "on the node, restart the kubelet, and explain its journal if it does not stay up": `sudo systemctl restart kubelet; ${KUBELET_JOURNAL}`,
    },
    cases: [
      {
        when: AFTER_NEW_ADDRESS,
        message: "the kubelet of {node|the node} still calls the control plane's old address, and so no longer reports",
        cures: RESTORE_ADDRESS,
      },
      {
        when: AFTER_A_YEAR,
        message:
          "the kubelet of {node|the node} no longer reports, most likely because its certificate has expired after a year",
        cures: { ...RENEW_CERTIFICATES, "reset a worker, and join it again": NEW_TOKEN },
      },
      {
        when: AFTER_REBOOT,
        message:
          "the kubelet of {node|the node} did not come back after the reboot, most often because swap is on again; otherwise its service is not enabled",
        cures: { ...TURN_SWAP_OFF, "have it start at boot": "sudo systemctl enable --now kubelet" },
      },
      {
        when: [...ON_CLOUD, "<t2.micro|t3.micro|t2.small|t3.small|under load|high load|heavy load>"],
        message: "{node|the node} most likely ran out of memory, which starves its kubelet until it stops reporting",
        confirm: "kubectl top pods -A --sort-by=memory",
        cures: {
          "reboot or replace it; set memory requests and limits on its Pods, reserve memory for the system, or use larger nodes":
            "",
        },
      },
    ],
  },
  {
    id: "node/not-ready",
    row: (row, paste) => isNotReady(row) && isOld(row) && paste.rowsOf("Node").some(isReady),
    is: "node-not-ready",
    message:
      "{node} is not new and others are Ready, so most likely its kubelet has stopped reporting: the machine is off or out of memory or disk, swap came back at a reboot, or its certificate has expired",
    confirm: "kubectl describe node {node} | kubewhy explain",
    cures: {
      "on that node, turn swap off and restart the runtime and the kubelet; explain the journal if it does not stay up": `sudo swapoff -a; sudo systemctl restart containerd kubelet; ${KUBELET_JOURNAL}`,
    },
    cases: [
      {
        when: AFTER_REBOOT,
        message: "the kubelet of {node} did not come back after the reboot, most often because swap is on again",
      },
    ],
  },
  {
    id: "node/not-ready",
    row: (row, paste) => isNotReady(row) && paste.rowsOf("Node").some(isReady),
    is: "node-not-ready",
    message:
      "{node} is NotReady while others are Ready: the CNI add-on's Pod has not started on it (its image, a blocked port, the wrong interface), or its kubelet is down",
    confirm: "kubectl describe node {node} | kubewhy explain; kubectl get pods -A -o wide",
    cures: {
      "mend the network add-on's Pod on that node, or restart containerd and the kubelet there and explain the journal":
        KUBELET_JOURNAL,
    },
    cases: [
      {
        when: AFTER_REBOOT,
        message: "the kubelet of {node} did not come back after the reboot, most often because swap is on again",
        cures: TURN_SWAP_OFF,
      },
    ],
  },
  {
    id: "node/not-ready",
    row: (row) => isNotReady(row) && isOld(row),
    is: "node-not-ready",
    message:
      "{node} is not new, so most likely its kubelet has stopped or cannot report: swap came back at a reboot, its certificate has expired (after a year), or the control plane's address has changed",
    confirm: "kubectl describe node {node} | kubewhy explain",
    cures: {
      "on the node, restart the kubelet, and explain its journal": `sudo systemctl restart kubelet; ${KUBELET_JOURNAL}`,
    },
  },
  {
    id: "host/version-skew",
    row: (row, paste) =>
      isNotReady(row) &&
      paste.rowsOf("Node").some(isControlPlane) &&
      paste.rowsOf("Node").every((other) => !isControlPlane(other) || minorOf(row) > minorOf(other) + 1),
    causes: ["kubelet-down"],
    message: "the kubelet of {node} is several versions newer than the control plane's, and may not be newer at all",
    cures: {
      "install the kubelet and kubeadm at the control plane's version and hold them, then reset the node and join again":
        "",
    },
  },
  {
    id: "node/not-ready",
    from: "kubectl",
    row: isNotReady,
    is: "node-not-ready",
    message:
      "{node} is NotReady: on a new cluster no CNI network add-on is installed yet; otherwise its kubelet is down",
    confirm: "kubectl describe node {node} | kubewhy explain",
    cures: { "install a Pod network (Flannel, Calico or Cilium), or explain the node's journal": KUBELET_JOURNAL },
  },
  {
    id: "node/not-ready",
    from: "the node controller",
    says: ["NodeNotReady … Node is not ready"],
    until: ["Started container"],
    is: "node-not-ready",
    message: "the Pod's node went NotReady: its kubelet stopped reporting",
    cures: {
      "check the machine's memory, disk and network, restart its kubelet, and explain its journal": KUBELET_JOURNAL,
    },
  },
]);
