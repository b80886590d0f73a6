import { signatures } from "../../signature.ts";
import { AFTER_NEW_ADDRESS, AFTER_POWER_CUT } from "../happenings.ts";
import { ON_PI } from "./clues.ts";
import { ENABLE_MEMORY_CGROUP } from "./commands.ts";

export const microk8sSignatures = signatures({ from: "MicroK8s", causes: ["kubelet-down"] }, [
  {
    id: "local/not-in-group",
    summary: "The user is not in MicroK8s' group",
    says: ["permissions to access MicroK8s"],
    confidence: "certain",
    message: "this user is not in the microk8s group, or has not logged in again since joining it",
    cures: { "join the group, and log in again": "sudo usermod -aG microk8s $USER && newgrp microk8s" },
  },
  {
    id: "local/microk8s-join",
    summary: "A MicroK8s node is refused by the cluster",
    says: [
      "Hostname {name} should resolve to {address}, but it did not",
      "of the joining node does not resolve to the IP {address}",
    ],
    confidence: "certain",
    message: "the control plane cannot resolve the joining node's hostname to {address}",
    cures: {
      "add the node's name and address to /etc/hosts on the control plane, and join with a new `microk8s add-node` line":
        "",
    },
  },
  {
    id: "local/microk8s-join",
    says: [
      "Connection failed. Invalid token",
      "Failed to join cluster. Invalid token",
      "Joining cluster failed. <Could not verify the identity of|Fingerprint too short>",
    ],
    message: "the join line is used up, expired or cut short: each one works for a single node",
    cures: { "print a new one on the control plane, and paste it whole": "microk8s add-node" },
  },
  {
    id: "local/microk8s-join",
    says: ["The joining node ({address}) is already known to dqlite", "Please ensure the master node is reachable"],
    message: "the cluster still lists this node from an earlier join, or its port 25000 is out of reach",
    cures: {
      "run `microk8s leave` here and `microk8s remove-node` there, open TCP 25000, and join with a new line": "",
    },
  },
  {
    id: "host/hostname",
    says: ["hostname contains capital letters and/or underscores"],
    message: "the hostname is not a valid node name, so the node does not register",
    cures: {
      "rename the machine in lowercase, without underscores, and restart MicroK8s":
        "sudo hostnamectl set-hostname NAME",
    },
  },
  {
    id: "host/firewall",
    says: ["IPtables FORWARD policy is DROP", "Firewall is enabled. Consider allowing pod traffic"],
    severity: "warning",
    causes: ["pod-traffic-broken"],
    message: "the host's firewall drops forwarded packets, so Pods reach neither each other nor the outside",
    cures: {
      "allow forwarding, and keep the rule across boots; with ufw, `ufw default allow routed`":
        "sudo iptables -P FORWARD ACCEPT",
    },
  },
  {
    id: "local/stopped",
    unless: ["<lxc launch|lxc exec|LXD container|LXC container|in LXC|in LXD>"],
    says: ["microk8s is not running", "FAIL: Service snap.microk8s.daemon-{daemon} is not running"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "MicroK8s is stopped, or its services exit: most often the hostname has capitals, memory is short, or the datastore is damaged",
    confirm: "sudo journalctl -u 'snap.microk8s.daemon-*' -n 300 | kubewhy explain",
    cures: { "start it, and act on the warnings of `microk8s inspect`": "microk8s start" },
    cases: [
      {
        when: ON_PI,
        message: "MicroK8s cannot start because the memory cgroup is off, as it is on a Raspberry Pi by default",
        cures: ENABLE_MEMORY_CGROUP,
      },
      {
        when: ["node {first}_{rest} not found"],
        message: "the hostname has an underscore, which a node's name may not have, so the kubelet does not register",
        cures: { "rename the machine, and restart MicroK8s": "sudo hostnamectl set-hostname NAME" },
      },
      {
        when: AFTER_POWER_CUT,
        message: "the power cut has most likely damaged MicroK8s' dqlite datastore",
        cures: {
          "stop MicroK8s, keep a copy of /var/snap/microk8s/current/var/kubernetes/backend, and move away the broken segment that the journal names; its writes are lost":
            "",
        },
      },
      {
        when: AFTER_NEW_ADDRESS,
        message: "MicroK8s' datastore and certificates still have the machine's old address",
        cures: { "restore the address and make it static, or leave and join the cluster again": "" },
      },
      {
        when: ["Service snap.microk8s.daemon-apiserver is running"],
        message:
          "the API server's service runs, and `microk8s status` gets no answer through its own kubectl: the server keeps restarting, or the context in MicroK8s' kubeconfig was changed",
        confirm: "microk8s kubectl get nodes 2>&1 | kubewhy explain",
        cures: {
          "if that call is refused, explain the services' journal":
            "sudo journalctl -u 'snap.microk8s.daemon-*' -n 300 | kubewhy explain",
          "if it speaks of a context or of localhost:8080, select MicroK8s' own again":
            "microk8s kubectl config use-context microk8s",
        },
      },
    ],
  },
  {
    id: "kubeadm/not-a-control-plane",
    says: ["This MicroK8s deployment is acting as a node in a cluster"],
    confidence: "certain",
    message: "this machine has joined as a worker, and has no API server of its own",
    cures: { "run the command on a control plane node, or take a kubeconfig from `microk8s config` there": "" },
  },
  {
    id: "local/stopped",
    says: ["snap.microk8s.daemon-{daemon}.service: <Main process exited|Failed with result>"],
    isLastResort: true,
    is: "kubelet-down",
    message: "MicroK8s' {daemon} exits; the reason is in its own lines before this one, or in those of the datastore",
    cures: {
      "explain the journal of all its services": "sudo journalctl -u 'snap.microk8s.daemon-*' -n 300 | kubewhy explain",
    },
  },
  {
    id: "local/add-on-fails",
    says: ["Addon {addon} was not found in any repository"],
    causes: ["client-fails"],
    message:
      "no enabled repository has the add-on {addon}: it is a community one, or is misspelt; otherwise it is newer than the add-ons, which a refresh of the snap does not update",
    cures: {
      "enable the community repository, and look the name up": "microk8s enable community && microk8s status",
      "or update the add-ons": "sudo microk8s addons repo update core",
    },
  },
  {
    id: "local/add-on-fails",
    says: ["detected dubious ownership in repository at /snap/microk8s/"],
    causes: ["client-fails", "app-fails"],
    confidence: "certain",
    message: "git refuses to clone the add-ons, whose repository in the snap belongs to root and not to this user",
    cures: { "run the command with sudo": "sudo microk8s enable community" },
  },
  {
    id: "local/microk8s-join",
    says: ["address {address} was not found in any host interface"],
    when: ["dqlite"],
    confidence: "certain",
    message: "the join goes to {address}, a public or NAT address that is on none of the control plane's interfaces",
    cures: { "put the nodes on one network or VPN, and join at an address that `microk8s add-node` prints": "" },
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "An error occurred with the instance when trying to start with multipass",
      "microk8s-vm: timed out waiting for response",
    ],
    message:
      "on macOS and Windows MicroK8s runs in a Multipass VM, which does not start or gets no address: a firewall or VPN blocks its DHCP, or the hypervisor is off",
    confirm: "multipass list",
    cures: {
      "leave the VPN, let bootpd through the macOS firewall or enable Hyper-V, and install again": "microk8s install",
    },
  },
  {
    id: "etcd/damaged",
    from: "dqlite",
    says: [
      "open <cluster|info>.yaml node store: error converting YAML to JSON: yaml: line … <mapping values are not allowed in this context|did not find expected|could not find expected|control characters are not allowed>",
      "raft_start(): io: <load closed segment|closed segment|load open segment|LZ4F_decompress>",
    ],
    causes: ["etcd-down"],
    message: "a file of MicroK8s' dqlite datastore is empty or corrupt, as after a power cut or a full disk",
    cures: {
      "stop MicroK8s and copy /var/snap/microk8s/current/var/kubernetes/backend; restore that file from another node, or move the broken segment away, which loses its writes":
        "",
    },
  },
]);
