import { signatures } from "../../signature.ts";

/** What a node's own managers do to a Pod after it is scheduled. */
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
]);
