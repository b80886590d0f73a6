import { signatures } from "../../signature.ts";
import { BEHIND_PROXY, ON_VIRTUALBOX } from "../settings.ts";

const TOKEN = "sudo cat /var/lib/rancher/k3s/server/node-token";

/** A k3s or RKE2 node on its way into a cluster. */
export const k3sJoiningSignatures = signatures({ from: "k3s", causes: ["kubelet-down"] }, [
  {
    id: "local/k3s-node-name",
    summary: "A k3s node's name was used by another machine",
    says: [
      "Node password rejected",
      "unable to verify <password|hash> for node",
      "Node password validation failed for",
    ],
    confidence: "certain",
    message:
      "this hostname is already registered with the server: another node has the same one, or this machine was reinstalled and has a new node password",
    cures: {
      "give the node a unique hostname (--node-name, --with-node-id), or delete the old Node and its Secret NAME.node-password.k3s in kube-system":
        "",
    },
  },
  {
    id: "local/k3s-join",
    summary: "A k3s agent cannot reach or trust its server",
    says: [
      "<token CA hash does not match|token does not match the server>",
      "/v1-<k3s|rke2>/ … 401 Unauthorized",
      "<failed to retrieve configuration from server|failed to validate token>: not authorized",
      "K3S_URL is defined, but K3S_TOKEN … is not defined",
      "Failed to authenticate request from {address}: invalid username/password combination",
      "/v1-<k3s|rke2>/server-bootstrap: 500 Internal Server Error",
      "<--token is required|K3S_TOKEN is not defined|--server is required|failed to normalize server token|failed to normalize token>",
      "level=fatal msg=token must not be empty",
    ],
    message: "this node's token is not the server's: it is mistyped, cut short, or that of an earlier install",
    cures: {
      "take the whole token from the server (for RKE2, under rancher/rke2), and install again; put the variables after `sudo`":
        TOKEN,
    },
    cases: [
      {
        when: ["preparing server: failed to normalize <token|server token>"],
        message:
          "the server's token is empty or malformed: a crash or a full disk has emptied /var/lib/rancher/k3s/server/token, or the one given is cut short",
        cures: { "restore that file from a backup or another server, or pass the whole token with --token": "" },
      },
      {
        when: ["rke2 … <--server|--token> is required"],
        message:
          "the agent finds no `server` and `token`: /etc/rancher/rke2/config.yaml is missing, or has another name",
        cures: { "write both there, with the server as https://SERVER:9345, and restart rke2-agent": "" },
      },
      {
        when: ["<token CA hash does not match|token does not match the server>"],
        message: "this node's token is from another cluster, or from before the server was reinstalled",
      },
      {
        when: [
          "<K3S_TOKEN is not defined|K3S_TOKEN … is not defined|--token is required|--server is required|token must not be empty>",
        ],
        message: "K3S_TOKEN or K3S_URL does not reach the agent: it is not set, or `sudo` has dropped it",
      },
    ],
  },
  {
    id: "local/k3s-join",
    says: ["bootstrap data already found and encrypted"],
    confidence: "certain",
    message: "the datastore belongs to a cluster that was made with another token",
    cures: {
      "give every server that cluster's --token": TOKEN,
      "or start a new cluster on an empty database; emptying this one deletes the old cluster": "",
    },
  },
  {
    id: "local/k3s-join",
    says: ["/cacerts: <401 Unauthorized|403 Forbidden|404 Not Found>"],
    message:
      "what answers at the server's URL is not k3s: it is another Kubernetes, a proxy, or RKE2 on 6443 instead of 9345",
    cures: { "point K3S_URL or `server` at a server of the same distribution": "curl -k https://SERVER:6443/cacerts" },
    cases: [
      {
        when: ["rke2"],
        message: "`server` names the API server's port 6443, and RKE2 nodes join on 9345",
        cures: { "write it as https://SERVER:9345, and restart the service": "" },
      },
    ],
  },
  {
    id: "local/k3s-join",
    says: [
      "failed to get CA certs",
      "CA cert validation failed: … <deadline exceeded|connection reset|EOF>",
      "failed to retrieve configuration from server: … <deadline exceeded|connection reset|EOF>",
      "failed to get CA certs … x509: certificate has expired or is not yet valid",
    ],
    causes: ["kubelet-down", "api-unreachable", "control-plane-down", "wait-fails"],
    message:
      "a firewall most likely blocks the server's port, so this node cannot reach it; otherwise the URL is wrong, or the server is down (127.0.0.1:6444 is only the local relay)",
    confirm: "curl -k https://SERVER:6443/cacerts",
    cures: {
      "open port 6443 (for RKE2, 9345) to this node in the server's firewall, and check the address in K3S_URL": "",
      "if the server advertises an address that others cannot reach, give it --node-ip or --advertise-address": "",
    },
    cases: [
      {
        when: ["lookup {name} <on|: > … no such host", "lookup {name}: no such host"],
        message: "this node cannot resolve the server's name; k3s does not resolve mDNS .local names",
        cures: { "use the server's address in K3S_URL, or add its name to DNS or /etc/hosts": "" },
      },
      {
        when: ["x509: certificate has expired or is not yet valid"],
        message:
          "this node rejects the dates of the server's certificate: its clock is wrong, or the certificate has expired",
        cures: { "sync the clocks, and restart k3s on the server, which renews it": "sudo timedatectl set-ntp true" },
      },
      {
        when: [".local:<6443|9345>"],
        message: "the server's URL has a .local name, and k3s does not resolve mDNS names, even where ping and curl do",
        cures: { "use the server's address in K3S_URL, or add its name to DNS or /etc/hosts": "" },
      },
      {
        when: ["<jumbo frame|mtu 9000>", "/v1-<k3s|rke2>/config … context cancellation while reading body"],
        message:
          "small requests reach the server and large replies are lost, because a node's MTU is above the network's",
        cures: { "lower the interface's MTU to the network's, and restart the service": "ping -M do -s 1472 SERVER" },
      },
      {
        when: BEHIND_PROXY,
        message: "the request for the server goes to the HTTP proxy",
        cures: { "add the servers' addresses to NO_PROXY in the service's environment file, and restart it": "" },
      },
      {
        when: ON_VIRTUALBOX,
        message: "the server advertises its NAT interface, 10.0.2.15, which no other VM can reach",
        cures: {
          "give every node --node-ip and --flannel-iface for the host-only network, and use that address in K3S_URL":
            "",
        },
      },
    ],
  },
  {
    id: "local/k3s-servers-differ",
    summary: "A joining k3s server is set up differently from the first",
    says: ["critical configuration <value mismatch|mismatched>"],
    confidence: "certain",
    message: "all servers must have the same network, component and encryption flags, and this one's differ",
    cures: {
      "copy --cluster-cidr, --service-cidr, --flannel-backend, the --disable-… flags and --secrets-encryption from the first server":
        "",
    },
  },
  {
    id: "local/k3s-servers-differ",
    says: [
      "/server-bootstrap: 400 Bad Request",
      "etcd <disabled|datastore is not started>: ",
      "preparing server: etcd disabled",
      "joining etcd cluster: etcdclient: no available endpoints",
    ],
    when: ["<k3s|rke2|start managed database>"],
    message: "the first server runs on SQLite, which no other server can join",
    cures: { "restart the first server with --cluster-init, or join this machine as an agent": "" },
  },
  {
    id: "local/k3s-node-name",
    says: [
      "duplicate node name found, please use a unique name",
      "Failed to join etcd cluster due to duplicate node names",
    ],
    message: "etcd already has a member of this name: another server, or this one before it was reinstalled",
    cures: { "delete the old Node, which also removes the member, or give this one a unique --node-name": "" },
  },
  {
    id: "local/k3s-join",
    says: ["Failed to connect to proxy … <i/o timeout|connection timed out|connection refused|no route to host>"],
    until: ["Remotedialer connected to proxy"],
    is: "api-unreachable",
    confidence: "likely",
    message:
      "this node cannot open its tunnel to the address that a server advertises: that server is down, or the address is a private or NAT interface's",
    cures: {
      "give the server --node-ip or --advertise-address with an address that all nodes reach, and open 6443 (for RKE2, 9345)":
        "",
    },
    cases: [
      {
        when: ["dial tcp 10.0.2.15:"],
        message: "the server advertises its NAT interface, 10.0.2.15, which no other VM can reach",
      },
    ],
  },
  {
    id: "local/k3s-exits",
    says: [
      "Failed to test <data store|etcd> connection",
      "Waiting to retrieve <kube-proxy|agent> configuration; server is not ready",
      "Waiting for <etcd server|API server> to become available",
    ],
    until: ["is up and running"],
    is: "control-plane-down",
    message:
      "the server waits for etcd and the API server: a few minutes of this are normal; after that, the other servers are down or blocked on 2379-2380, or RKE2's kubelet cannot start them",
    cures: {
      "start most of the servers, and open TCP 2379-2380 between them; with several interfaces, as in Vagrant, set `node-ip`":
        "",
      "on RKE2, explain the kubelet's log":
        "sudo tail -n 300 /var/lib/rancher/rke2/agent/logs/kubelet.log | kubewhy explain",
    },
    cases: [
      {
        when: ["Kubelet exited: exit status"],
        message:
          "RKE2's kubelet exits, most often over a `kubelet-arg` or its config file, so etcd and the API server are never started",
        cures: {
          "explain its log, and correct that setting":
            "sudo tail -n 300 /var/lib/rancher/rke2/agent/logs/kubelet.log | kubewhy explain",
        },
      },
    ],
  },
  {
    id: "local/k3s-exits",
    says: [
      "Failed to check local etcd status for learner management",
      "-k3s1/retry_interceptor.go … retrying of unary invoker failed",
    ],
    until: ["is up and running"],
    is: "control-plane-down",
    causes: ["wait-fails"],
    confidence: "possible",
    message:
      "the server's own etcd does not answer: it has not started, has no quorum without the other servers, or its disk is too slow",
    cures: {
      "start most of the servers, open TCP 2379-2380 between them, and keep the data on an SSD": "",
      "on RKE2, explain etcd's log":
        "sudo sh -c 'tail -n 300 /var/log/pods/kube-system_etcd-*/etcd/*.log' | kubewhy explain",
    },
  },
]);
