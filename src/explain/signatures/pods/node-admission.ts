import { signatures } from "../../signature.ts";

/** What a node's own managers do to a Pod after it is scheduled. */
export const nodeAdmissionSignatures = signatures({ from: "the kubelet", causes: ["not-started"] }, [
  {
    id: "pod/rejected-by-node",
    says: ["<TopologyAffinityError|Resources cannot be allocated with Topology locality>"],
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
    id: "pod/rejected-by-node",
    says: ["not enough cpus available to satisfy request"],
    message: "the kubelet's static CPU manager has too few unreserved CPUs left to give the container its own",
    cures: { "lower its CPU request, or move it to another node": "" },
  },
]);
