import { signatures } from "../../signature.ts";

/** Pods that ask for something which their node cannot do, unknown to the scheduler. */
export const nodeAdmissionSignatures = signatures({ from: "the kubelet", causes: ["not-started"] }, [
  {
    id: "pod/rejected-by-node",
    says: ["Resources cannot be allocated with Topology locality"],
    message:
      "no single NUMA node has the CPUs, memory and devices that the Pod asks for, as the kubelet's topology policy demands; the scheduler does not know that",
    cures: {
      "lower the requests to fit one NUMA node, or set the kubelet's `topologyManagerPolicy` to best-effort": "",
    },
  },
  {
    id: "pod/rejected-by-node",
    says: ["SMT Alignment Error: requested {count} cpus not multiple cpus per core"],
    message: "the kubelet hands out whole cores only, and {count} CPUs are not a whole number of them",
    cures: { "request a multiple of the threads in a core, usually an even number": "" },
  },
  {
    id: "container/unknown-user",
    says: ["failure in a Windows system call: The user name or password is incorrect"],
    causes: ["not-started", "sandbox-fails"],
    message:
      "the Windows container is started as a user that it does not have: a numeric `runAsUser`, or a wrong `runAsUserName`",
    cures: { "remove `runAsUser`, and set `windowsOptions.runAsUserName: ContainerUser`": "" },
  },
  {
    id: "container/bad-mount",
    says: [
      "failed to set MOUNT_ATTR_IDMAP on",
      "create mapped mount for … invalid argument",
      "doesn't support idmap mounts on this kernel",
    ],
    causes: ["not-started", "sandbox-fails"],
    message:
      "the Pod has `hostUsers: false`, and the node's kernel or one of its volumes, such as NFS, cannot map user IDs",
    cures: { "use Linux 6.3 or later and local or block volumes, or remove `hostUsers`": "" },
  },
  {
    id: "pod/disrupted",
    from: "the node controller",
    says: ["TaintManagerEviction … Marking for deletion Pod"],
    severity: "warning",
    causes: ["evicted"],
    message:
      "the Pod was deleted for a NoExecute taint on its node, most often because that was not ready or unreachable for five minutes",
    cures: { "find out what happened to the node": "kubectl describe node {node} | kubewhy explain" },
  },
  {
    id: "pod/disrupted",
    from: "the VPA",
    says: ["evicted by VPA Updater"],
    severity: "warning",
    causes: ["evicted"],
    message: "the VPA replaced the Pod to give it new requests",
    cures: {
      "if it must not restart, set the VPA's `updateMode` to Initial; InPlaceOrRecreate evicts only where it cannot resize":
        "",
    },
  },
  {
    id: "pod/disrupted",
    from: "the descheduler",
    says: ["node by sigs.k8s.io/descheduler"],
    severity: "warning",
    causes: ["evicted"],
    message: "the descheduler evicted the Pod, so that it is placed anew",
    cures: { "narrow its policy, or guard the Pod with a PodDisruptionBudget": "" },
  },
  {
    id: "pod/disrupted",
    from: "Karpenter",
    says: ["Evicted pod: <Underutilized|Drifted>"],
    severity: "warning",
    causes: ["evicted"],
    message: "Karpenter is replacing the Pod's node, to save money or because its NodePool or image has changed",
    cures: {
      'annotate Pods that must stay with `karpenter.sh/do-not-disrupt: "true"`, or narrow the NodePool\'s `disruption`':
        "",
    },
  },
  {
    id: "pod/disrupted",
    from: "Karpenter",
    says: ["Spot interruption warning was triggered"],
    severity: "warning",
    causes: ["evicted"],
    message: "the cloud takes the spot node back within two minutes",
    cures: { "run several replicas, and keep what must not stop on on-demand nodes": "" },
  },
  {
    id: "scheduling/insufficient-resource",
    says: ["<Infeasible|Deferred> … Node didn't have enough <capacity|resource>: {resource},"],
    causes: [],
    message: "the Pod's own node has too little {resource} for its new size, and a resize in place does not move it",
    cures: { "ask for less, or change the workload's template, so that a new Pod is placed elsewhere": "" },
  },
]);
