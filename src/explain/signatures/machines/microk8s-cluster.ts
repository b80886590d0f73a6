import { signatures } from "../../signature.ts";

/** Joining and leaving a MicroK8s cluster, and enabling its add-ons. */
export const microk8sClusterSignatures = signatures({ from: "MicroK8s", causes: ["kubelet-down"] }, [
  {
    id: "local/microk8s-join",
    says: [
      "<microk8s join|microk8s.join|join.py|Contacting cluster at> … <Connection timed out|No route to host|Connection refused>",
      "Connecting to cluster failed with … <timed out|No route to host|Connection refused>",
    ],
    message: "a firewall or security group blocks port 25000 of the node that printed the join line",
    cures: { "open TCP 25000, 16443, 19001 and 10250 and UDP 4789 between the nodes, and join with a new line": "" },
    cases: [
      {
        when: ["Connection refused"],
        message:
          "nothing listens on port 25000 at that address: the cluster agent is not running there, or the address is another machine's",
        cures: { "on that node, check the agent, and join with a new line": "sudo snap services microk8s" },
      },
    ],
  },
  {
    id: "local/microk8s-join",
    says: ["Waiting for this node to finish joining the cluster. .. .. .. .. .."],
    unless: ["Successfully joined the cluster"],
    when: ["<microk8s is not running|:16443 was refused|not show|stuck|hangs>"],
    message:
      "the node was admitted, and its datastore cannot reach the others: a firewall or security group most likely blocks port 19001",
    cures: { "open TCP 19001, 16443 and 10250 between the nodes in both directions, then leave and join again": "" },
  },
  {
    id: "local/microk8s-join",
    says: ["Not possible to join. This is not an HA", "Failed to join the cluster. This is an HA"],
    confidence: "certain",
    message: "one side runs the ha-cluster add-on and the other does not",
    cures: {
      "install the same channel on both, with ha-cluster in the same state; changing it wipes that node's cluster": "",
    },
  },
  {
    id: "local/microk8s-join",
    says: ["joining node has the same IP"],
    confidence: "certain",
    message: "the join is run on the node that printed the line, or both machines are behind one NAT address",
    cures: { "run it on the other machine, with an address of a network that the two share": "" },
  },
  {
    id: "local/microk8s-join",
    says: ["Removal failed. Node {node} is registered with dqlite"],
    confidence: "certain",
    message: "{node} has not left the cluster, so it is still a member of the datastore",
    cures: {
      "run `microk8s leave` on it first; if it is gone for good, force the removal":
        "microk8s remove-node {node} --force",
    },
  },
  {
    id: "local/add-on-fails",
    says: [
      "<PermissionError: [Errno 13] |>Permission denied: /var/snap/microk8s/{path}",
      "/var/snap/microk8s/{path}: Permission denied",
    ],
    when: ["<enable|disable|addon>"],
    causes: ["client-fails", "app-fails"],
    message:
      "an earlier `sudo microk8s`, or a strict umask, left /var/snap/microk8s/{path} to root alone, and the microk8s group cannot use it",
    cures: {
      "run the command with sudo, or give the file to the group": "sudo chgrp microk8s FILE && sudo chmod g+rwX FILE",
    },
  },
  {
    id: "local/add-on-fails",
    says: ["CalledProcessError: Command (kubectl, --kubeconfig=/var/snap/microk8s/ … returned non-zero exit status"],
    is: "client-fails",
    confidence: "likely",
    message: "MicroK8s' API server does not answer yet: it is still starting, or the last add-on has restarted it",
    cures: { "wait for it before each add-on": "microk8s status --wait-ready" },
  },
  {
    id: "packages/snap-unusable",
    from: "snap",
    says: ["snap-confine has elevated permissions and is not confined but should be"],
    message: "snapd's AppArmor profiles are not loaded, so it runs no snap",
    cures: { "start the services that load them": "sudo systemctl enable --now apparmor snapd.apparmor" },
  },
  {
    id: "packages/snap-unusable",
    from: "snap",
    says: [" is not a snap cgroup"],
    message: "this login has no systemd user session, as under su, VNC or a service, so snap cannot make its cgroup",
    cures: {
      "install dbus-user-session, and log in over SSH or at the console": "sudo apt-get install -y dbus-user-session",
    },
  },
  {
    id: "packages/locked",
    from: "snap",
    says: ["snap {snap} has {change} change in progress"],
    confidence: "certain",
    message: "an earlier {change} of {snap} is still running, or hangs in one of its hooks",
    confirm: "snap changes",
    cures: { "wait for it, or end it": "sudo snap abort ID" },
  },
  {
    id: "local/stopped",
    from: "dqlite",
    says: ["no available dqlite leader server found"],
    is: "control-plane-down",
    confidence: "likely",
    message:
      "MicroK8s' datastore has no quorum: most of its voting nodes are down, or have another address than in cluster.yaml",
    confirm: "sudo cat /var/snap/microk8s/current/var/kubernetes/backend/cluster.yaml",
    cures: {
      "bring those nodes back at their old addresses; if they are lost, back that folder up and follow MicroK8s' steps to restore the quorum":
        "",
    },
  },
]);
