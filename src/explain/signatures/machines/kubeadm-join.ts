import { signatures } from "../../signature.ts";
import { BEHIND_PROXY, ON_CLOUD_VM } from "../settings.ts";
import { ADVERTISE_HOST_ONLY, NEW_TOKEN, RESET } from "./commands.ts";

const IDENTITY =
  "<couldn't validate the identity of the API Server|Failed to request cluster-info|Failed to request cluster info|failed to request the cluster-info ConfigMap>";

/** `kubeadm join`, once past its checks. */
export const kubeadmJoinSignatures = signatures({ from: "kubeadm", causes: ["api-unreachable"] }, [
  {
    id: "kubeadm/token-expired",
    summary: "The join token has expired",
    says: [
      "could not find a JWS signature",
      "does not yet contain a JWS signature",
      "is invalid for this cluster",
      "there is no JWS signed token in the cluster-info",
      "Waiting for the cluster-info ConfigMap to receive a JWS signature",
      "failed to verify JWS signature of received cluster info object",
    ],
    unless: ["failed to join node with kubeadm"],
    until: ["Cluster info signature and contents are valid", "This node has joined the cluster"],
    message: "the join token has expired, as it does after 24 hours, or is not one of this cluster's",
    confirm: "sudo kubeadm token list",
    cures: {
      "on the control plane, print a new join command with a fresh token": NEW_TOKEN,
      "if a fresh one fails too, see that kube-controller-manager runs, with its bootstrapsigner": "",
    },
  },
  {
    id: "kubeadm/wrong-ca-hash",
    summary: "The join command is for another cluster, or is cut short",
    says: [
      "<cluster CA found in cluster-info ConfigMap is invalid|none of the public keys … are pinned|invalid discovery token CA certificate hash|expected a 32 byte SHA-256 hash>",
      "identity of the API Server: <encoding/hex:|unknown hash format|invalid public key hash>",
      "discovery.bootstrapToken … <Invalid value|Required value>",
      "<bootstrapToken or file|discoveryToken or discoveryFile> must be set",
      "the bootstrap token is invalid",
      "using token-based discovery without <caCertHashes|discovery-token-ca-cert-hash|DiscoveryTokenCACertHashes>",
      "token {token} was not of the form",
    ],
    message:
      "the join command is incomplete or was mangled in copying, or is from before the cluster was initialised again",
    cures: { "print a new one on the control plane, and paste it whole": NEW_TOKEN },
    cases: [
      {
        when: ["<none of the public keys|cluster CA found in cluster-info ConfigMap is invalid|not pinned>"],
        message:
          "the join command's CA hash is not this cluster's: the command is from before the control plane was initialised again, or from another cluster",
      },
      {
        when: ["using token-based discovery without"],
        message:
          "the join command lacks --discovery-token-ca-cert-hash, as when only the first of its two lines was copied",
      },
    ],
  },
  {
    id: "kubeadm/join-unreachable",
    says: [
      "kubeadm join 10.0.2.15:6443",
      `${IDENTITY} … dial tcp 10.0.2.15:6443: connect: <connection refused|no route to host>`,
    ],
    when: [IDENTITY],
    message:
      "the cluster advertises 10.0.2.15:6443, VirtualBox's NAT address, which every VM has for itself, so this node calls itself",
    cures: ADVERTISE_HOST_ONLY,
  },
  {
    id: "kubeadm/join-unreachable",
    says: [`${IDENTITY} … connection refused`],
    message:
      "the API server is not running at {server|the join address}, as when the control plane crashed or was rebooted with swap on; otherwise that address is not the control plane's",
    confirm: "curl -k https://{server}/healthz",
    cures: {
      "on the control plane, check that `kubectl get nodes` works and keeps working, and explain its kubelet's journal if not":
        "",
      "open port 6443, and take the address from a new join command": NEW_TOKEN,
    },
    cases: [
      {
        when: ["<dial tcp|kubeadm join> <127.0.0.1|127.0.1.1|localhost|[::1]>:"],
        message:
          "the join address leads to this node itself: it is a loopback address, or a name that /etc/hosts maps to one",
        cures: { "join at the control plane's own address, and correct /etc/hosts": NEW_TOKEN },
      },
      {
        when: ["<haproxy|keepalived|kube-vip|load balancer>"],
        message:
          "the load balancer at {server|the join address} does not listen on that port, or has no working API server behind it",
        cures: { "start it, forwarding TCP to port 6443 of the control plane nodes": "" },
      },
      {
        when: ["dial tcp {host}:<443|80|8080|10250>: connect"],
        message: "the join address has the wrong port; the API server's is 6443",
        cures: { "take the address from a new join command": NEW_TOKEN },
      },
    ],
  },
  {
    id: "kubeadm/join-unreachable",
    summary: "The joining node cannot reach the API server",
    says: [
      `${IDENTITY} … <no route to host|i/o timeout|protocol not available|Client.Timeout exceeded|context deadline exceeded|network is unreachable|no such host>`,
      "Failed to request cluster info, will try again … connection timed out",
    ],
    message:
      "a firewall on the control plane or in front of it blocks port 6443, so this node cannot reach the API server[[ at {server}]]; otherwise the address is one that only the control plane can reach",
    confirm: "curl -k https://{server}/healthz",
    cures: {
      "open TCP 6443 on the control plane, in firewalld, ufw or the security group":
        "sudo firewall-cmd --permanent --add-port=6443/tcp && sudo firewall-cmd --reload",
      "if the address is a NAT interface's, such as Vagrant's 10.0.2.15, init again with --apiserver-advertise-address; if it answers, make a new token":
        NEW_TOKEN,
    },
    cases: [
      {
        when: ["lookup {name} on … <no such host|server misbehaving>"],
        message: "this node cannot resolve {name}, the control plane's endpoint",
        cures: { "add it to DNS, or to /etc/hosts on every node": "" },
      },
      {
        when: ["dial tcp 10.0.2.15:"],
        message: "the cluster advertises 10.0.2.15, VirtualBox's NAT address, which no other VM can reach",
        cures: ADVERTISE_HOST_ONLY,
      },
      {
        when: [
          "<from home|another network|different network|different cloud|another cloud|different VPC|over the internet|public IP>",
        ],
        message: "the control plane advertises its private address, which this node cannot reach from another network",
        cures: {
          "link the networks with a VPN": "",
          "or reset, init again with a public --control-plane-endpoint, and open TCP 6443 there to the nodes only":
            RESET,
        },
      },
      {
        when: BEHIND_PROXY,
        message: "the request for the control plane goes to the HTTP proxy, which cannot reach it",
        cures: { "add the control plane's address to NO_PROXY, for sudo too": "" },
      },
      {
        when: ON_CLOUD_VM,
        message: "the control plane's security group or cloud firewall does not admit this node on port 6443",
        cures: { "allow TCP 6443 from the workers, and join at an address that they can route to": "" },
      },
    ],
  },
  {
    id: "kubeadm/join-unreachable",
    says: [
      `${IDENTITY} … <: EOF|connection reset by peer|server gave HTTP response to HTTPS client|first record does not look like a TLS handshake>`,
    ],
    message:
      "the load balancer at {server|the join address} does not pass the connection on: it has no working API server behind it, or is in HTTP mode",
    confirm: "curl -k https://{server}/healthz",
    cures: { "have it forward plain TCP to port 6443 of the control plane nodes, and check that those are up": "" },
  },
  {
    id: "kubeadm/wrong-ca-hash",
    says: [`${IDENTITY} … x509: certificate signed by unknown authority`],
    message:
      "what answers at the join address has a certificate of another CA: the API server still runs with an earlier cluster's, or a proxy or load balancer ends TLS",
    cures: {
      "restart the API server's container, or have the proxy pass TCP through; then print a new join command":
        NEW_TOKEN,
    },
  },
  {
    id: "kubeadm/join-unreachable",
    says: [
      "abort connecting to API servers after timeout",
      `${IDENTITY} … rate limiter Wait`,
      "couldn't validate the identity of the API Server",
    ],
    yieldsTo: [
      "kubeadm/token-expired",
      "kubeadm/wrong-ca-hash",
      "certificate/wrong-name",
      "certificate/not-yet-valid",
      "host/certificate-expiry",
      "host/clock-skew",
      "host/proxy",
    ],
    is: "kubeadm-fails",
    confidence: "likely",
    message:
      "the join got no valid answer in five minutes: a firewall blocks port 6443 of the control plane, or the token has expired; --v=5 shows which",
    cures: {
      "open TCP 6443 on the control plane, in the firewall or security group": "",
      "join with a fresh token": NEW_TOKEN,
    },
    cases: [
      {
        when: ["<days ago|weeks ago|months ago|existing cluster|old token|same token|original token|saved the join>"],
        message: "the join token has most likely expired, since it lasts 24 hours, and kubeadm retries in silence",
        cures: { "join with a fresh token": NEW_TOKEN, "if that fails too, open TCP 6443 on the control plane": "" },
      },
    ],
  },
  {
    id: "kubeadm/certificate-key-expired",
    summary: "The uploaded control plane certificates are gone",
    says: [
      "Secret kubeadm-certs was not found",
      "secrets kubeadm-certs is forbidden: User system:bootstrap:",
      "error downloading certs",
      "failure loading certificate for CA",
      "failure loading <key for service account|certificate for front-proxy CA|certificate for etcd CA>",
    ],
    yieldsTo: ["etcd/slow"],
    message:
      "this node cannot get the control plane's certificates; the join needs --certificate-key, with the key of the last upload, which lasts two hours",
    cures: {
      "upload them again, and join with the new --certificate-key":
        "sudo kubeadm init phase upload-certs --upload-certs",
    },
    cases: [
      {
        when: ["Secret kubeadm-certs was not found", "secrets kubeadm-certs is forbidden"],
        message:
          "the uploaded control plane certificates have expired, as they do after two hours, or init was run without --upload-certs",
      },
      {
        when: ["message authentication failed"],
        message: "the certificate key is not that of the last upload; each upload makes a new one",
      },
      {
        when: ["failure loading <certificate|key> for"],
        message:
          "this node has none of the control plane's certificates: the join lacks --certificate-key, and they were not copied to /etc/kubernetes/pki",
      },
    ],
  },
  {
    id: "kubeadm/no-shared-endpoint",
    summary: "The cluster was made without a control plane endpoint",
    says: ["doesn't have a stable controlPlaneEndpoint"],
    confidence: "certain",
    message: "a second control plane node needs a shared address, and the cluster was made without one",
    cures: {
      "add `controlPlaneEndpoint`, a load balancer's address that the certificate lists, to the ClusterConfiguration; or init again with --control-plane-endpoint":
        "kubectl -n kube-system edit configmap kubeadm-config",
    },
  },
  {
    id: "kubeadm/node-name-taken",
    summary: "The cluster has a Node of this name already",
    says: ["a Node with name {node} and status Ready already exists"],
    confidence: "certain",
    message:
      "the cluster already has a Node named {node}: this machine has the hostname of another, as cloned VMs do, or has joined before",
    cures: {
      "give this one a unique hostname, or pass --node-name; if the old Node is gone, delete it":
        "sudo hostnamectl set-hostname NAME",
    },
  },
  {
    id: "kubeadm/stale-etcd-member",
    also: ["dial tcp {address}:2379"],
    causes: ["etcd-down"],
    summary: "etcd still lists a member that is gone",
    says: [
      "error execution phase check-etcd",
      "error syncing endpoints with <etc|etcd>: dial tcp {address}:2379: connect: <connection refused|no route to host>",
      "etcd cluster is not healthy",
      "etcdserver: <unhealthy cluster|Peer URLs already exists|re-configuration failed due to not enough started members>",
    ],
    message:
      "etcd still lists a control plane node that is gone[[, at {address}]], since deleting a Node does not remove its member; otherwise ports 2379-2380 are blocked, or a member advertises the wrong address",
    confirm: "etcdctl member list",
    cures: {
      "remove the member whose machine is gone for good, and join again": "etcdctl member remove ID",
      "or give each node its own --apiserver-advertise-address, and open those ports": "",
    },
    cases: [
      {
        when: ["10.0.2.15:2379"],
        message: "an etcd member advertises 10.0.2.15, VirtualBox's NAT address, which no other VM can reach",
        cures: { "reset, and give every control plane node its own --apiserver-advertise-address": RESET },
      },
    ],
  },
  {
    id: "host/version-skew",
    says: [
      "kubelet-config-1.{minor} is forbidden: User system:bootstrap: … cannot get",
      "configmaps kubelet-config-1.{minor} not found",
      "configmaps kubelet-config is forbidden: User system:bootstrap: … cannot get",
      "cannot get Node {node}: nodes … is forbidden: User system:bootstrap:{token} cannot get resource nodes in API group",
    ],
    causes: ["no-rights", "kubeadm-fails"],
    message:
      "this node's kubeadm is of another minor version than the cluster, so it asks for an object that the cluster does not offer to a joining node; RBAC is not at fault",
    confirm: "kubeadm version -o short; kubectl get nodes",
    cures: { "install kubeadm and the kubelet at the control plane's version, reset the node and join again": "" },
  },
  {
    id: "kubeadm/no-cluster-info",
    summary: "A joining node may not read cluster-info",
    says: ["cluster-info is forbidden: User system:anonymous cannot get resource"],
    causes: ["no-rights", "kubeadm-fails"],
    message:
      "the public cluster-info ConfigMap and its Role are missing, because `kubeadm init` did not finish or kubeadm did not make this cluster",
    cures: { "on the control plane, run that phase again": "sudo kubeadm init phase bootstrap-token" },
  },
  {
    id: "kubeadm/cannot-read-config",
    summary: "The node cannot read the cluster's kubeadm configuration",
    says: ["unable to fetch the kubeadm-config ConfigMap"],
    is: "kubeadm-fails",
    confidence: "likely",
    message:
      "kubeadm cannot read the cluster's configuration, most often because it is of another version than the cluster; otherwise the token has expired",
    cures: { "install the control plane's version of kubeadm, and join with a new token": NEW_TOKEN },
    cases: [
      {
        when: [
          "configmaps/kubeadm-config … <: EOF|connection reset|connection refused|no route to host|i/o timeout|Client.Timeout>",
        ],
        message:
          "kubeadm cannot reach the API server at the address that the cluster advertises: its load balancer or the API server is down, or the address is out of this node's reach",
        cures: { "bring up the control plane endpoint, and open its port to this node": "" },
      },
      {
        when: ["failed to get config map: Unauthorized"],
        message:
          "the cluster rejects kubeadm's credentials: the join token has expired; on an upgrade, it is the certificate in admin.conf that has expired",
        cures: {
          "join with a new token": NEW_TOKEN,
          "on a control plane, renew the certificates": "sudo kubeadm certs renew all",
        },
      },
    ],
  },
]);
