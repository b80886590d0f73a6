import { unlessHole } from "../../derive/shapes.ts";
import { type Sighting, signatures, type Values } from "../../signature.ts";
import { AFTER_A_YEAR, AFTER_NEW_ADDRESS } from "../happenings.ts";
import { BEHIND_PROXY } from "../settings.ts";
import { GOOGLE_BLOCKED, OFFLINE } from "./clues.ts";
import { RENEW_CERTIFICATES, RESTART_KUBELET, RESTORE_ADDRESS, SET_PAUSE_IMAGE, THEN_RESET } from "./commands.ts";

const REGISTER = "<Unable to register node|failed to ensure lease exists|Error updating node status>";
const JOIN_AGAIN = "sudo kubeadm reset  # then the output of `kubeadm token create --print-join-command`";

/** Capitals in a real host's name, rather than in what someone wrote to blank it out. */
function withCapitals({ found: { node = "", registered = node } }: Sighting): Values | undefined {
  if (registered.toLowerCase() !== node.toLowerCase()) return undefined;
  const isBlanked = /XXX|REDACTED|MASKED|HIDDEN|^(?:MY-?)?(?:NODE|HOST)?-?(?:NAME|IP)?$/.test(node);
  return /^[a-z\d.-]+$/i.test(node) && /[A-Z]/.test(node) && !isBlanked ? { lowered: node.toLowerCase() } : undefined;
}

/** The kubelet runs, and the API server does not take it for its node. */
export const kubeletIdentitySignatures = signatures(
  { from: "the kubelet", causes: ["kubelet-down", "no-rights"], until: ["Successfully registered node"] },
  [
    {
      id: "kubelet/not-admitted",
      says: [`${REGISTER} … x509: certificate signed by unknown authority`],
      message:
        "the kubelet trusts another CA than the API server's: /etc/kubernetes/kubelet.conf and /var/lib/kubelet/pki are left from an earlier cluster",
      cures: { "reset the node, restart the kubelet, and join again": JOIN_AGAIN },
    },
    {
      id: "kubelet/certificate-expired",
      says: [
        `${REGISTER} … is forbidden: User system:anonymous cannot {verb} resource {resource} in API group`,
        "No valid client certificate is found but the server is not responsive",
        "<Current certificate is expired|The currently active client certificate has expired>",
        "kubelet … Failed to list … is forbidden: User system:anonymous cannot list resource {resource} in API group",
      ],
      message:
        "the kubelet has no valid client certificate: it expired, as when the node was off at its renewal, or its request has not been approved",
      confirm: "sudo openssl x509 -noout -enddate -in /var/lib/kubelet/pki/kubelet-client-current.pem; kubectl get csr",
      cures: {
        "approve a Pending request; otherwise reset a worker and join it again": JOIN_AGAIN,
        ...RENEW_CERTIFICATES,
      },
      cases: [
        {
          when: ["</var/lib/kubelet/kubeconfig|hard way>"],
          message:
            "the kubelet presents no client certificate, so it counts as anonymous: its kubeconfig names no user, or was written without the certificate",
          cures: {
            "write the kubeconfig again, with the node's certificate and key, and `use-context`; then restart the kubelet":
              "",
          },
        },
      ],
    },
    {
      id: "host/hostname",
      says: [
        "is forbidden: User system:node:{node} cannot <list|watch|get> resource {resource} in API group … no relationship found between node … and this object",
        "failed to ensure lease exists … is forbidden: User system:node:{node} cannot get resource leases … can only access node lease with the same name",
        "Unable to register node … is forbidden: node {node} <is not allowed to|cannot> modify node {registered}",
        "is forbidden: User system:node:{node} cannot",
      ],
      unless: ["Error from server (Forbidden)"],
      derive: withCapitals,
      message:
        "the hostname {node} has capital letters: the kubelet logs in under that name, but its Node is {lowered}, so the API server does not take it for that node",
      confirm: "hostname; kubectl get nodes",
      cures: {
        "rename the machine in lowercase, and restart the kubelet (or MicroK8s)":
          "sudo hostnamectl set-hostname {lowered}",
        "if its certificate or token still has the old name, issue that again for system:node:{lowered}": "",
      },
    },
    {
      id: "kubeadm/node-renamed",
      says: [
        "Unable to register node … is forbidden: node {certified} <is not allowed to|cannot> modify node {node}",
        "failed to ensure lease exists … User system:node:{certified} cannot get resource leases … can only access node lease with the same name",
      ],
      yieldsTo: ["host/hostname"],
      message:
        "the kubelet's certificate is for {certified}, but it registers as {node|another name}, because the hostname was changed or has capitals",
      confirm: "hostname",
      cures: {
        "restore the hostname, or pass it with --hostname-override in /var/lib/kubelet/kubeadm-flags.env": "",
        "or keep the new name, in lowercase: delete the old Node, reset and join again with --node-name": "",
      },
      cases: [
        {
          when: ["<.ec2.internal|.compute.internal|cloud-provider>"],
          message:
            "the cloud provider names the node {node|by its private DNS name}, and the kubelet's certificate is for {certified}",
          cures: { "set the hostname, or kubeadm's --node-name, to the cloud's name; then reset and join again": "" },
        },
      ],
    },
    {
      id: "kubelet/bootstrap-refused",
      summary: "The kubelet may not ask for its certificate",
      says: [
        "cannot create certificate signing request: certificatesigningrequests.certificates.k8s.io is forbidden: User {user} cannot create <resource certificatesigningrequests in API group|certificatesigningrequests.certificates.k8s.io at the cluster scope>",
      ],
      message: "the kubelet bootstraps as {user}, which is not bound to the ClusterRole system:node-bootstrapper",
      cures: {
        "bind the token's user or group; if that is system:anonymous, the bootstrap kubeconfig has no valid token":
          "kubectl create clusterrolebinding kubelet-bootstrap --clusterrole system:node-bootstrapper --group system:bootstrappers",
      },
    },
    {
      id: "kubelet/bootstrap-refused",
      says: [
        "cannot create certificate signing request: <Unauthorized|the server has asked for the client to provide credentials>",
      ],
      message:
        "the API server does not know the kubelet's bootstrap token: it has expired, differs from the server's, or --enable-bootstrap-token-auth is off",
      cures: {
        "make a new token, put it in the bootstrap kubeconfig or join again, and restart the kubelet": JOIN_AGAIN,
      },
    },
    {
      id: "kubelet/dead-connection",
      summary: "The kubelet keeps using a dead connection",
      says: ["<Error updating node status|failed to update node lease> … use of closed network connection"],
      message: "a kubelet before 1.20 keeps using its connection to the API server after a network break",
      cures: { "restart the kubelet, and upgrade it": RESTART_KUBELET },
    },
    {
      id: "kubelet/bad-setting",
      says: [
        "failed to validate <nodeIP|secondaryNodeIP>: node IP: {address} not found in the host's network interfaces",
      ],
      confidence: "certain",
      message: "--node-ip is {address}, which is not one of this machine's addresses",
      confirm: "ip -brief address",
      cures: {
        "give the kubelet the machine's own, private address, and make it static": RESTART_KUBELET,
      },
    },
    {
      id: "host/hostname",
      says: ["Unable to register node … is invalid: metadata.<name|labels>: Invalid value"],
      message: "the hostname is not a valid node name: at most 63 lowercase letters, digits, hyphens and dots",
      cures: { "rename the machine, and restart the kubelet": "sudo hostnamectl set-hostname NAME" },
    },
    {
      id: "kubelet/cannot-reach-api",
      summary: "The kubelet gets no answer from the API server",
      says: [
        `${REGISTER} … <i/o timeout|Client.Timeout exceeded|TLS handshake timeout|nodes: EOF|connection reset by peer>`,
      ],
      yieldsTo: ["kubeadm/control-plane-not-up", "host/api-server-down"],
      is: "api-unreachable",
      causes: ["no-network"],
      confidence: "likely",
      message:
        "a firewall or security group most likely keeps the kubelet from {server|the API server}; otherwise its load balancer has no working backend, or it is overloaded",
      confirm: "curl -k https://{server}/healthz",
      cures: {
        "open that port to the nodes and add the address to NO_PROXY; on a managed cluster, turn the private endpoint on, or admit the nodes' addresses to the public one":
          "",
      },
      cases: [
        {
          when: BEHIND_PROXY,
          message: "the kubelet's calls to {server|the API server} go to the HTTP proxy",
          cures: { "add that address to NO_PROXY in the kubelet's unit, and restart it": "" },
        },
        {
          when: [".eks.amazonaws.com"],
          message:
            "the node cannot reach the cluster's endpoint: the private endpoint is off and the public one does not admit it, or the cluster's security group blocks 443",
          cures: { "turn the private endpoint on, and allow 443 from the nodes": "" },
        },
        {
          when: AFTER_NEW_ADDRESS,
          message: "the kubelet still calls {server|the control plane's old address}, which has changed",
          cures: RESTORE_ADDRESS,
        },
      ],
    },
    {
      id: "kubelet/cannot-reach-api",
      says: [`${REGISTER} … dial tcp: lookup {name} on … <no such host|server misbehaving>`],
      message: "this node cannot resolve {name}, the control plane's endpoint",
      cures: { "add it to DNS, or to /etc/hosts on every node": "" },
    },
    {
      id: "kubelet/cannot-reach-api",
      says: ["Unable to register node … dial tcp {address}: connect: connection refused"],
      derive: unlessHole("address", /:[68]443$/),
      is: "api-unreachable",
      causes: ["no-network"],
      confidence: "likely",
      message:
        "nothing listens at {address}: the port in the kubelet's kubeconfig is wrong (the API server's is 6443), or the load balancer there is down",
      cures: {
        "correct `server:` in /etc/kubernetes/kubelet.conf, or start the load balancer; then restart the kubelet":
          RESTART_KUBELET,
      },
    },
    {
      id: "kubelet/not-registered",
      summary: "The kubelet has no Node object",
      says: [
        "<Error getting node err=node|Error updating node status|Unable to register node|Error getting the current node from lister>",
        "failed to get node info: node {node} not found",
        "kubelet.go … node {node} not found",
        "<kubelet|kubeadm> … node {node} not found",
      ],
      is: "api-unreachable",
      causes: ["no-network"],
      confidence: "possible",
      message:
        "the API server is down or out of reach, so the kubelet cannot register its Node, and this line only follows from that; if the API server is well, the hostname has changed",
      confirm: "sudo crictl ps -a; hostname",
      cures: {
        "look for the first other error; on a control plane, check that the pause image can be pulled, `SystemdCgroup = true`, the certificates' dates, and the address in /etc/kubernetes/kubelet.conf":
          "sudo kubewhy host check",
      },
      cases: [
        {
          when: ["<changed|changing|renamed|renaming> <the hostname|hostname|my hostname|the host|the machine>"],
          message:
            "the hostname has changed, and the kubelet looks for a Node of the new name, which its certificate may not create",
          cures: { "restore the name, or pass it with --hostname-override; or reset the node and join again": "" },
        },
        {
          when: AFTER_NEW_ADDRESS,
          message: "the control plane's address has changed, so the kubelet cannot reach the API server to register",
          cures: RESTORE_ADDRESS,
        },
        {
          when: AFTER_A_YEAR,
          message: "kubeadm's certificates have expired after their year, so the kubelet cannot register",
          confirm: "sudo kubeadm certs check-expiration",
          cures: RENEW_CERTIFICATES,
        },
        {
          when: [...GOOGLE_BLOCKED, ...OFFLINE],
          message:
            "the runtime cannot pull its pause image from Google's registry, so the API server never starts and the kubelet cannot register",
          cures: { ...SET_PAUSE_IMAGE, ...THEN_RESET },
        },
      ],
    },
    {
      id: "kubelet/not-admitted",
      says: [
        "Unable to register node … nodes is forbidden: User system:node:{certified} cannot create <resource nodes in API group|nodes at the cluster scope>",
        "Failed to list *v1.<Node|Pod|Service>: … User system:node:{certified} cannot list <nodes|pods|services> at the cluster scope",
      ],
      causes: ["no-rights"],
      message:
        "the API server does not grant kubelets their rights: --authorization-mode lacks Node, or the kubelet's certificate is not in the group system:nodes",
      cures: {
        "set --authorization-mode=Node,RBAC, and issue the certificate with O=system:nodes and CN=system:node:NAME": "",
      },
    },
    {
      id: "kubelet/not-admitted",
      says: ["could not determine node from user", "unknown node for user system:node:"],
      causes: ["no-rights", "api-unreachable"],
      confidence: "certain",
      message:
        "the kubelet's certificate names no node: its CN is only `system:node:`, as when the variable for the name was empty",
      cures: { "issue it again with O=system:nodes and CN=system:node:NAME, and restart the kubelet": "" },
    },
    {
      id: "host/hostname",
      says: [
        "can't get ip address of node {node}. error:",
        "can't get ip address of node {node}: lookup … no such host",
      ],
      message:
        "the machine's own name does not resolve and it has no default route, so the kubelet cannot find its address",
      cures: { "add the name to /etc/hosts, or give the kubelet --node-ip": "" },
    },
  ],
);
