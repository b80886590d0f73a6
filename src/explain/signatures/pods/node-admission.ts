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
]);
