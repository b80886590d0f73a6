import { type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_VIRTUALBOX } from "../settings.ts";
import { isPublic } from "./addresses.ts";
import { GOOGLE_BLOCKED, INIT_FAILS, OWN_REGISTRY } from "./clues.ts";
import { KUBELET_JOURNAL, RESET } from "./commands.ts";
import { KUBE_VIP_LACKS_RIGHTS } from "./kubeadm-waits.ts";

const INIT_ENDS = "has initialized successfully";

function publicAddress({ paste, found: { address = "" } }: Sighting): Values | undefined {
  // An address that kubeadm chose itself is on one of the interfaces.
  const inits = paste.commands.filter(({ text }) => text.includes("kubeadm init"));
  if (inits.length > 0 && !inits.some(({ text }) => /--apiserver-advertise-address|--config/.test(text)))
    return undefined;
  return isPublic(address) ? {} : undefined;
}

/** kubeadm's flags and configuration file. */
export const kubeadmConfigSignatures = signatures({ from: "kubeadm", causes: ["kubeadm-fails"] }, [
  {
    id: "kubeadm/wrong-address",
    summary: "kubeadm advertises an address that is not the machine's",
    says: ["and IPs [ … 1.2.3.4", "advertiseAddress: 1.2.3.4"],
    when: [INIT_FAILS],
    causes: ["etcd-down"],
    message: "`advertiseAddress` is still 1.2.3.4, the placeholder of `kubeadm config print init-defaults`",
    cures: { "set it to this machine's address, and `name` to its hostname; then reset and init again": "" },
  },
  {
    id: "kubeadm/wrong-address",
    says: [
      "--apiserver-advertise-address<=| >{address}",
      "advertiseAddress: {address}",
      "etcd/<server|peer> serving cert is signed for DNS names … and IPs [{address} 127.0.0.1",
    ],
    when: [INIT_FAILS],
    unless: [INIT_ENDS],
    yieldsTo: ["kubeadm/kubelet-not-healthy"],
    derive: publicAddress,
    is: "etcd-down",
    confidence: "likely",
    message:
      "{address} is a public address; on a cloud VM it is on no interface, so etcd cannot listen on it and the API server never starts",
    confirm: "ip -brief address",
    cures: {
      "reset, and init with the private address; put the public one in --apiserver-cert-extra-sans": RESET,
    },
  },
  {
    id: "kubeadm/endpoint-not-up",
    says: ["kubeadm init … --control-plane-endpoint<=| >{endpoint}", "--control-plane-endpoint, {endpoint},"],
    when: [INIT_FAILS],
    // With a mirror, the pause image is the likelier cause.
    unless: [INIT_ENDS, ...GOOGLE_BLOCKED, ...OWN_REGISTRY],
    yieldsTo: ["kubeadm/kubelet-not-healthy", "host/api-server-down"],
    is: "control-plane-down",
    confidence: "likely",
    message:
      "the control plane endpoint[[ {endpoint}]] does not resolve or does not lead to this node's port 6443, and kubeadm waits for the API server there; if it does, the containers did not start",
    confirm: "curl -k https://127.0.0.1:6443/healthz; sudo crictl ps -a",
    cures: {
      "if the API server answers locally, mend the name in DNS or /etc/hosts, or the load balancer; then reset and init again":
        "",
      "otherwise set `SystemdCgroup = true` and a `sandbox_image` that can be pulled in containerd's config.toml":
        "sudo kubewhy host check",
    },
    cases: [KUBE_VIP_LACKS_RIGHTS],
  },
  {
    id: "kubeadm/wrong-address",
    says: [
      "couldn't use {address} as apiserver-advertise-address",
      "<advertiseAddress|apiserver-advertise-address>: Invalid value",
      "must be a valid IP address or a valid RFC-1123 DNS subdomain",
      "apiServer.certSANs: Invalid value",
      "discovery.bootstrapToken.apiServerEndpoint: Invalid value: … address",
      "discovery.bootstrapToken.<apiServerEndpoint|apiServerEndpoints>: Invalid value: … missing port in address",
      "discovery: Invalid value: … missing port in address",
      "invalid advertise address:",
      "couldn't use … as apiserver-advertise-address",
      "hostport … must be a valid number between 1 and 65535",
    ],
    message:
      "an address given to kubeadm is malformed: the advertised one must be a bare IP address, and the endpoint or a SAN an address or a lowercase DNS name",
    cures: {
      "write it without https://, a mask, spaces or underscores; a name belongs in --control-plane-endpoint": "",
    },
    cases: [
      {
        when: ["missing port in address"],
        message: "the control plane's address lacks its port",
        cures: { "write it as ADDRESS:6443": "" },
      },
      {
        when: ["couldn't use {address…} as apiserver-advertise-address"],
        message:
          "the advertised address must be one bare IP address, and is `{address}`; a script may have picked up a name, a mask or several addresses",
      },
      {
        when: ["<controlPlaneEndpoint:|--control-plane-endpoint=|--control-plane-endpoint|hostport> <http|https>://"],
        message: "the control plane endpoint is written as a URL, and must be only a host and a port",
        cures: { "drop the https://": "" },
      },
      {
        when: ["hostport :"],
        message: "the control plane endpoint has no host: the script's variable for it is empty",
        cures: { "set it to the load balancer's or this node's name or address": "" },
      },
      {
        when: ["must be a valid number between"],
        message: "the control plane endpoint's port is not a number from 1 to 65535",
        cures: { "write it as HOST:6443": "" },
      },
    ],
  },
  {
    id: "kubeadm/bad-pod-range",
    says: [
      "<serviceSubnet|service-cidr|networking.serviceSubnet>: Invalid value",
      "unable to parse ServiceSubnet",
      "unable to get first IP address from the given CIDR",
    ],
    message: "the Service range is malformed, or too large or too small",
    cures: { "pass one between /12 and /28 that overlaps neither the hosts nor the Pods, such as 10.96.0.0/12": "" },
    cases: [
      {
        when: ["service subnet is too large"],
        message: "the Service range is too large: at most a /12, or a /108 for IPv6",
      },
    ],
  },
  {
    id: "kubeadm/offline",
    says: ["unable to get URL https://<dl.k8s.io|storage.googleapis.com>/ … stable"],
    unless: ["falling back to the local client version"],
    causes: ["api-unreachable"],
    message: "kubeadm looks up the newest version at dl.k8s.io, and cannot reach it",
    cures: { "state the version with --kubernetes-version; where Google is blocked, also pass --image-repository": "" },
  },
  {
    id: "kubeadm/mirror-lacks-image",
    summary: "The registry does not have the image that kubeadm asks for",
    says: [
      "[ERROR ImagePull]: failed to pull image {image}: output: … <pull access denied for|manifest unknown|: not found|repository does not exist or may require>",
      "failed to pull image {image}: output: Error response from daemon: <pull access denied for … repository does not exist or may require|manifest for … not found: manifest unknown>",
    ],
    causes: ["pull-fails", "kubeadm-fails"],
    message:
      "the registry has no {image}: a mirror lags behind or keeps CoreDNS under another path, or that Kubernetes version does not exist",
    confirm: "kubeadm config images list",
    cures: {
      "pull it from where it exists (CoreDNS is on Docker Hub as coredns/coredns) and tag it with that name, or pass a --kubernetes-version that the mirror has":
        "",
    },
    cases: [
      {
        when: ["failed to pull image … /<coredns/coredns|coredns>:"],
        message:
          "the mirror keeps CoreDNS under another path or tag than kubeadm asks for, which changed to coredns/coredns in 1.21",
        cures: {
          "pull coredns/coredns from Docker Hub and tag it with the name that kubeadm asks for, or set `dns.imageRepository`":
            "",
        },
      },
    ],
  },
  {
    id: "kubeadm/cannot-reach-cluster",
    summary: "A kubeadm command cannot reach the running cluster",
    says: [
      "kubeadm token <create|list> … timed out waiting for the condition",
      "[token] creating token … timed out waiting for the condition",
      "admin.conf, token, create] … timed out waiting for the condition",
      "<failed to create or update bootstrap token|failed to list bootstrap tokens|unable to create Secret>",
    ],
    when: ["<kubeadm|bootstrap token>"],
    is: "kubeadm-fails",
    confidence: "likely",
    message:
      "kubeadm has no working admin kubeconfig here: this is a worker, or root's ~/.kube/config is missing or of an earlier cluster; otherwise the API server is down",
    confirm: "sudo kubectl --kubeconfig /etc/kubernetes/admin.conf get nodes",
    cures: {
      "run it on the control plane, with admin.conf":
        "sudo kubeadm token create --print-join-command --kubeconfig /etc/kubernetes/admin.conf",
    },
    cases: [
      {
        when: ["--kubeconfig<,|=| >/etc/kubernetes/admin.conf"],
        message:
          "the API server does not answer at the address in admin.conf: it is down, or its load balancer or a proxy is in the way; otherwise that file's certificate has expired",
        cures: { "on the control plane, explain the kubelet's journal": KUBELET_JOURNAL },
      },
    ],
  },
  {
    id: "kubeadm/node-renamed",
    summary: "kubeadm does not find this machine's Node or its annotations",
    says: [
      "failed to get node registration: failed to get corresponding node: nodes {node} not found",
      "could not retrieve API endpoints for node {node} using pod annotations",
      "failed to get APIEndpoint information for this node",
      "failed to get node name from kubelet config",
    ],
    causes: ["kubeadm-fails", "wait-fails"],
    message:
      "kubeadm finds no control plane Node named {node|as in kubelet.conf}: the hostname or kubelet.conf has changed since the node was set up, or this is a worker",
    confirm: "kubectl get nodes; hostname",
    cures: {
      "restore the name, or regenerate kubelet.conf for the Node's name; on a worker, run `kubeadm upgrade node`": "",
    },
  },
  {
    id: "kubeadm/node-renamed",
    says: ["node {node} doesn't have kubeadm.alpha.kubernetes.io/cri-socket annotation"],
    confidence: "certain",
    message: "the Node {node} was registered again without kubeadm, and has lost the annotation that names its runtime",
    cures: {
      "put it back":
        "kubectl annotate node {node} kubeadm.alpha.kubernetes.io/cri-socket=unix:///run/containerd/containerd.sock",
    },
  },
  {
    id: "kubeadm/cannot-read-config",
    says: [
      "the ConfigMap kubeadm-config in the kube-system namespace used for getting configuration information was not found",
      "configmaps kubeadm-config not found",
    ],
    message:
      "kubeadm cannot load its configuration: the ConfigMap is missing, as when `kubeadm init` did not finish; if it exists, an older kubeadm says the same when kubelet.conf names no existing Node",
    confirm: "kubectl -n kube-system get configmap kubeadm-config",
    cures: {
      "upload the configuration from the control plane":
        "sudo kubeadm init phase upload-config all --config kubeadm.yaml",
      "if it exists, regenerate kubelet.conf for this Node's name; it must not be a copy of admin.conf": "",
    },
  },
  {
    id: "kubeadm/etcd-join-fails",
    summary: "A new control plane node's etcd cannot join the others",
    says: [
      "timeout waiting for etcd cluster to be available",
      "can only promote a learner member which is in sync with leader",
      "error creating local etcd static pod manifest file",
      "too many learner members in cluster",
    ],
    is: "etcd-down",
    confidence: "likely",
    message:
      "the new etcd member and the old ones do not reach each other: ports 2379-2380 are closed, or a node advertises the wrong interface's address",
    confirm: "etcdctl member list",
    cures: {
      "open TCP 2379-2380 between the control plane nodes, remove the half-added member, reset, and join with --apiserver-advertise-address":
        "",
    },
    cases: [
      {
        when: ["too many learner members in cluster"],
        message:
          "etcd takes one new member at a time, and an earlier one is still half added: its join failed, as when ports 2379-2380 are closed, or is running beside this one",
      },
      {
        when: ON_VIRTUALBOX,
        message:
          "the new control plane node advertises its NAT interface, 10.0.2.15, at which the other etcd members cannot reach it",
        cures: {
          "remove the half-added member, reset, and join with --apiserver-advertise-address set to the node's host-only address":
            "",
        },
      },
    ],
  },
  {
    id: "host/proxy",
    says: [
      "configmaps/cluster-info … <: Forbidden|proxyconnect tcp|: Service Unavailable|: Bad Gateway|: Gateway Timeout>",
    ],
    unless: ["cluster-info is forbidden"],
    causes: ["api-unreachable"],
    message: "the request for the control plane goes to the HTTP proxy, which refuses it",
    cures: {
      "add the control plane's address, the Pod range and the Service range to NO_PROXY, for sudo and for containerd too":
        "",
    },
  },
  {
    id: "kubeadm/reset-incomplete",
    summary: "`kubeadm reset` cannot remove some containers",
    says: ["[reset] Failed to remove containers"],
    severity: "warning",
    causes: ["no-network"],
    message:
      "the reset goes on, but the runtime cannot tear some Pods down, mostly because their network add-on is gone",
    cures: { "reboot or restart the runtime, reset again, and clear /etc/cni/net.d": RESET },
  },
]);
