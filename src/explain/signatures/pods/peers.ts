import { signatures } from "../../signature.ts";

/** Clustered servers whose members are the Pods of a StatefulSet. */
export const peerSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/bad-setting",
    says: ["<no replset config has been received|run rs.initiate(...) if not yet done>"],
    until: ["<Transition to primary complete|transition to SECONDARY>"],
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
  {
    id: "container/data-of-other-cluster",
    says: ["system ID mismatch, node {member} belongs to a different cluster"],
    message:
      "Patroni's record of the cluster is of another database than {member}'s volume: one of the two is left from an earlier install",
    cures: {
      "if the others hold the right data, move this member's data folder aside and restart it, so that it copies theirs":
        "",
      "if this member does, back it up, stop all members, and remove the stale record, which also holds Patroni's dynamic settings":
        "patronictl remove CLUSTER",
    },
  },
  {
    id: "container/data-of-other-cluster",
    says: ["INFO: waiting for leader to bootstrap"],
    until: ["<the leader with the lock|bootstrapped from leader|initialized a new cluster|and following a leader>"],
    confidence: "likely",
    message:
      "Patroni's record says that the cluster exists, and no member has its data: the Endpoints or ConfigMap NAME-config is left from an earlier install",
    cures: {
      "restore the volumes; to start empty instead, delete that object and its Service, and restart the Pods": "",
    },
  },
  {
    id: "container/peer-unreachable",
    says: ["ERROR: failed to bootstrap from leader"],
    confidence: "likely",
    isLastResort: true,
    message:
      "the replica cannot copy from Patroni's leader: it cannot reach its address, or the replication user is refused by password or pg_hba.conf",
    cures: {
      "read pg_basebackup's line above it; give all members the same replication password, and allow the Pod range in `pg_hba`":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["UnknownHostException: jmenv.tbsite.net"],
    message:
      "Nacos runs in cluster mode without a list of members, so it asks its default address server, jmenv.tbsite.net, which is not public",
    cures: { "set MODE=standalone, or list the members in NACOS_SERVERS": "" },
  },
  {
    id: "container/peer-unreachable",
    says: ["<dumpservice bean construction failure :|IllegalStateException:> No DataSource set"],
    confidence: "likely",
    message: "Nacos cannot use its MySQL: the host or password is wrong, or the database lacks Nacos' tables",
    cures: { "correct the MYSQL_SERVICE_ variables, and load the schema of this Nacos version": "" },
  },
]);
