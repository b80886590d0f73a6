import { signatures } from "../../signature.ts";

/** Clustered servers whose members are the Pods of a StatefulSet. */
export const peerSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/bad-setting",
    says: ["<no replset config has been received|run rs.initiate(...) if not yet done>"],
    message: "MongoDB runs with --replSet, and nobody has initiated the set",
    cures: { "run rs.initiate() once, listing each member as POD.SERVICE.NAMESPACE.svc.cluster.local": "" },
  },
  {
    id: "container/peer-unreachable",
    says: ["No host described in new configuration … maps to this node"],
    message:
      "no member's name in the replica set resolves to this Pod: the headless Service is missing, is not the StatefulSet's `serviceName`, or leaves out Pods that are not ready",
    cures: {
      "name members POD.SERVICE.NAMESPACE.svc.cluster.local, and give that Service `publishNotReadyAddresses: true`":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["My id {member} not in the peer list"],
    message:
      "ZooKeeper's list of servers has no number {member}: it was scaled without changing the list, or counts from 1 where Pods count from 0",
    cures: { "list one server for each replica, and derive myid from the Pod's ordinal in the same way": "" },
  },
  {
    id: "container/peer-unreachable",
    says: ["<failed to sync remote state|Coordinate update error|Unexpected response code: 500>… No cluster leader"],
    confidence: "likely",
    message:
      "Consul's servers have no quorum: fewer run than `bootstrap_expect`, they do not reach each other, or their volumes hold an earlier cluster's peers",
    cures: { "get all server Pods running, and let them join by the headless Service's names with `retry_join`": "" },
  },
  {
    id: "container/peer-unreachable",
    says: ["Unable to gossip with any <peers|seeds>"],
    message:
      "Cassandra reaches none of its seeds: their name does not resolve, the first Pod is not one, or port 7000 is blocked",
    cures: {
      "name the first Pod as POD.SERVICE.NAMESPACE.svc.cluster.local in the seeds, through a headless Service with `publishNotReadyAddresses: true`":
        "",
    },
  },
  {
    id: "container/data-of-other-cluster",
    says: ["Saved cluster name … != configured name"],
    message: "the volume holds Cassandra's data under another cluster name, as from a first start with the default one",
    cures: { "set the name back; only if the data can go, delete the claim instead": "" },
  },
]);
