import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { setAsideCniConfig } from "./commands.ts";
import { hasLeft } from "./signs.ts";

export const BY_NODE_ADDRESS =
  "kubectl -n kube-system set env daemonset/calico-node IP_AUTODETECTION_METHOD=kubernetes-internal-ip";

/** calico-node, its operator, and what they need of their host. */
export const calicoSignatures = signatures({ from: "Calico", causes: ["network-agent-fails", "probe-fails"] }, [
  {
    id: "network/old-ipset",
    summary: "The agent's ipset is older than the kernel's",
    says: ["Kernel and userspace incompatible"],
    message: "the ipset program in the agent's image cannot read sets that the node's newer kernel or kube-proxy made",
    cures: { "upgrade Calico (or k3s) to a release with a newer ipset, or go back to the earlier kernel": "" },
  },
  {
    id: "network/kernel-lacks-ipset",
    summary: "The kernel lacks the IP sets that the network agent needs",
    says: [
      "ipset v{version}: <Kernel error received|Cannot open session to kernel|Error in line 1: Kernel error received>",
    ],
    message:
      "the node's kernel has no ip_set support, or not the set types that the agent needs, as on Jetson boards, WSL and some VPS kernels",
    confirm: "sudo modprobe -a ip_set ip_set_hash_ip ip_set_hash_net xt_set",
    cures: {
      "install the kernel's extra modules or build it with CONFIG_IP_SET, or use flannel, which needs none": "",
    },
  },
  {
    id: "network/felix-not-ready",
    says: ["<Failed to program iptables|Failed to update IP sets after multiple retries>"],
    yieldsTo: ["network/old-ipset", "network/kernel-lacks-ipset", "network/kube-proxy-fails"],
    is: "network-agent-fails",
    causes: ["probe-fails", "crash"],
    message:
      "Felix cannot write its rules: the kernel lacks a netfilter module, or is newer than the iptables and ipset of this Calico",
    cures: {
      "install the kernel's extra modules (xt_set, ipt_rpfilter), upgrade Calico, and set FELIX_IPTABLESBACKEND to the node's backend":
        "",
    },
  },
  {
    id: "network/loose-path-filter",
    summary: "Calico refuses a loose reverse path filter",
    says: ["Kernel's RPF check is set to loose"],
    message: "net.ipv4.conf.all.rp_filter is 2, which this Calico refuses because Pods could spoof addresses",
    cures: { "set it to 1, also in /etc/sysctl.d, or upgrade Calico": "sudo sysctl net.ipv4.conf.all.rp_filter=1" },
  },
  {
    id: "network/calico-token",
    summary: "Calico's CNI plugin holds an expired token",
    says: [
      "error getting ClusterInformation: <connection is unauthorized|Unauthorized>",
      "plugin type=calico failed … connection is unauthorized: Unauthorized",
      "plugin type=calico failed (<add|delete>): Unauthorized",
    ],
    unless: ["clusterinformations.crd.projectcalico.org … is forbidden"],
    causes: ["sandbox-fails", "stuck-deleting"],
    message:
      "the token in Calico's CNI kubeconfig on this node has expired; otherwise Calico was removed and its config left",
    cures: {
      "restart calico-node, which writes a new one; upgrade Calico and check the clock if it returns":
        "kubectl delete pod -A -l k8s-app=calico-node",
      "if Calico is gone, delete its files from /etc/cni/net.d": "",
    },
    cases: [
      {
        when: hasLeft("calico"),
        message: "Calico was removed and its CNI config left in /etc/cni/net.d, with a token that is no longer valid",
        cures: {
          "move it away on every node, and restart the runtime": setAsideCniConfig("calico"),
        },
      },
    ],
  },
  {
    id: "network/calico-token",
    says: ["error getting ClusterInformation: … x509: certificate signed by unknown authority"],
    unless: ["<HTTPS_PROXY|https_proxy>="],
    causes: ["sandbox-fails", "stuck-deleting"],
    message:
      "Calico's CNI kubeconfig on this node has the CA of an earlier cluster, since `kubeadm reset` leaves /etc/cni/net.d; or the runtime's HTTP proxy takes the call",
    cures: {
      "delete Calico's files from /etc/cni/net.d, and restart calico-node if you still use it": "",
      "behind a proxy, add the Service and Pod ranges to the runtime's NO_PROXY": "",
    },
  },
  {
    id: "host/proxy",
    says: [
      "error getting ClusterInformation: Get … <: Service Unavailable|: Forbidden|: EOF|: unexpected EOF|proxyconnect|: Bad Gateway|: Gateway Timeout|TLS handshake timeout>",
    ],
    causes: ["sandbox-fails"],
    message:
      "Calico's CNI plugin inherits the container runtime's HTTP proxy, which cannot reach the API server's cluster IP",
    confirm: "systemctl show containerd -p Environment",
    cures: {
      "add the Service range (10.96.0.0/12), the Pod range and the nodes to NO_PROXY in the runtime's unit, and restart it":
        "",
    },
  },
  {
    id: "network/calico-incomplete",
    summary: "Calico's definitions or rights do not match its version",
    says: [
      "error getting ClusterInformation: <resource does not exist|the server could not find the requested resource>",
      "connection is unauthorized: {resource}.crd.projectcalico.org … is forbidden",
      "clusterinformations.crd.projectcalico.org default not found",
      "connection is unauthorized: {resource}.crd.projectcalico.org is forbidden",
      "error getting ClusterInformation: connection is unauthorized: … is forbidden",
    ],
    causes: ["sandbox-fails", "network-agent-fails"],
    message:
      "Calico's own objects or rights are missing: calico-node has not yet run to make them, Calico was half removed, or only its images were upgraded",
    cures: {
      "apply the whole manifest of one Calico version, and restart calico-node": "",
      "if Calico is gone, delete its files from /etc/cni/net.d on every node": "",
    },
    cases: [
      {
        when: hasLeft("calico"),
        message: "Calico was removed and its CNI config left in /etc/cni/net.d, so Pods still call it",
        cures: { "delete its files from /etc/cni/net.d on every node, and restart the runtime": "" },
      },
      {
        when: ["crd.projectcalico.org … is forbidden"],
        message:
          "Calico's ClusterRole lacks a right that this version needs: its images were upgraded without its RBAC rules, or it was half removed",
      },
    ],
  },
  {
    id: "network/wrong-interface",
    says: ["Calico node {other} is already using the <IPv4|IPv6> address {address}"],
    message:
      "Calico has {address} on record for the node {other}: this machine was renamed or replaced, or several nodes detect the same bridge or NAT address",
    cures: {
      "delete the stale record": "calicoctl delete node {other}",
      "if nodes share that address, have Calico take the Node's own": BY_NODE_ADDRESS,
    },
    cases: [
      {
        when: ["is already using the IPv4 address <172.17.0.1|172.18.0.1|172.19.0.1|192.168.122.1|10.0.2.15> "],
        message:
          "Calico detects the wrong interface, a bridge or NAT one whose address {address} is the same on every node",
        cures: {
          "have it take the Node's own address, or name the interface": BY_NODE_ADDRESS,
          "then, if it stays, delete the stale record": "calicoctl delete node {other}",
        },
      },
    ],
  },
  {
    id: "network/wrong-interface",
    says: ["Using autodetected IPv4 address on interface {link}: {address}/"],
    derive: whereHole("link", /^(?:br-[\da-f]{8}|docker|virbr|lxdbr|nodelocaldns|kube-ipvs)/),
    message:
      "Calico has taken the address {address} of {link}, a local bridge or dummy interface that other nodes cannot reach",
    cures: { "have it take the Node's own address, or name the interface": BY_NODE_ADDRESS },
  },
  {
    id: "network/wrong-interface",
    says: [
      "<Unable to auto-detect an IPv4 address|Couldn't autodetect an IPv4 address|no valid IPv4 addresses found on the host interfaces|no valid host interfaces found>",
    ],
    message: "no interface of this node fits Calico's IP_AUTODETECTION_METHOD",
    confirm: "ip -brief address",
    cures: { "name an interface that every node has, or take the Node's own address": BY_NODE_ADDRESS },
  },
  {
    id: "network/calicoctl-unconfigured",
    summary: "calicoctl does not know its datastore, or is of another version",
    says: ["no etcd endpoints specified"],
    causes: ["client-fails"],
    message: "calicoctl, or Calico's manifest, is set for etcd and has no endpoints",
    cures: {
      "use the Kubernetes datastore": "DATASTORE_TYPE=kubernetes KUBECONFIG=~/.kube/config calicoctl get nodes",
    },
  },
  {
    id: "network/calicoctl-unconfigured",
    says: ["Use --allow-version-mismatch to override"],
    causes: ["client-fails"],
    message: "calicoctl and the cluster's Calico are of different versions",
    cures: { "install the calicoctl of the cluster's version": "" },
  },
  {
    id: "network/wrong-interface",
    says: ["Invalid IP autodetection method: {method}"],
    confidence: "certain",
    message:
      "`{method|this}` is not a method for IP_AUTODETECTION_METHOD: an interface's name needs `interface=` before it",
    cures: { "write `interface=NAME` or `can-reach=ADDRESS`, or take the Node's own address": BY_NODE_ADDRESS },
  },
  {
    id: "network/calico-incomplete",
    says: ["found no writeable directory"],
    causes: ["network-agent-fails", "crash"],
    message:
      "Calico's install-cni cannot write to the node's CNI folder: that is read-only or belongs to another user, or the container is not privileged",
    cures: {
      "mount the distribution's own CNI binary folder as `cni-bin-dir`, give it to root, and keep `privileged: true`":
        "",
    },
  },
  {
    id: "network/calico-directory",
    summary: "Calico's installer skips an optional folder",
    says: ["/host/secondary-bin-dir is not writeable, skipping", "/host/secondary-bin-dir is non-writeable, skipping"],
    severity: "note",
    message: "install-cni says this on every node that has no second folder for CNI programs",
    cures: {},
  },
  {
    id: "network/felix-not-ready",
    says: ["Health endpoint failed, trying to restart it … bind: address already in use"],
    message:
      "Felix's health port, 9099, is taken on the node, often by a calico-node process of an earlier installation",
    confirm: "sudo ss -lntp 'sport = :9099'",
    cures: { "stop that process or reboot the node, or set FELIX_HEALTHPORT": "" },
  },
  {
    id: "network/felix-not-ready",
    says: ["Health endpoint failed, trying to restart it … lookup localhost"],
    message: "`localhost` is missing from the node's /etc/hosts, so Felix cannot open its health port",
    cures: { "add `127.0.0.1 localhost` to it, and delete the Pod": "" },
  },
  {
    id: "network/calico-incomplete",
    says: [
      "Unable to set node resource configuration … resource does not exist",
      "failed (add): resource does not exist: Node({other})",
      "network: resource does not exist: Node({other})",
    ],
    causes: ["sandbox-fails", "network-agent-fails"],
    message:
      "Calico knows this machine by another name than its Node has, as when the host name was changed or is not in lower case",
    cures: {
      "make the names agree: set NODENAME from `spec.nodeName`, delete /var/lib/calico/nodename, and restart calico-node":
        "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["/etc/cni/net.d/calico-kubeconfig: no such file"],
    is: "no-network",
    confidence: "likely",
    message:
      "Calico's CNI config is left on this node without its kubeconfig: Calico was half removed, or its install-cni has not run",
    confirm: "ls /etc/cni/net.d",
    cures: {
      "if Calico is gone, delete 10-calico.conflist on every node and restart the runtime; if not, restart calico-node":
        "",
    },
  },
  {
    id: "network/calico-datastore",
    says: [
      "could not initialize etcdv3 client",
      "<failed to build Calico client|Error accessing the Calico datastore> … <etcd|/calico-secrets/>",
    ],
    causes: ["network-agent-fails", "crash"],
    message:
      "Calico is set to use etcd, and `etcd_endpoints` or the certificates in calico-etcd-secrets are missing or wrong",
    cures: {
      "fill them in, with the paths `etcd_ca`, `etcd_cert` and `etcd_key` in calico-config, or use calico.yaml, which needs no etcd":
        "",
    },
  },
  {
    id: "node/no-network-plugin",
    says: ["Installation config not found"],
    when: ["tigera"],
    unless: ["calico-node-"],
    causes: ["no-network"],
    message: "Calico's operator runs, and installs nothing until an Installation named `default` exists",
    cures: { "create it from custom-resources.yaml, with the cluster's Pod range as its `cidr`": "" },
  },
  {
    id: "host/kernel-module",
    says: [
      "<Failed configure IPIP tunnel device|Failed to configure IPIP tunnel device|Failed to add IPIP tunnel device>",
    ],
    message: "Calico cannot make its IP-in-IP device: the node's kernel lacks the ipip module, or may not load it",
    cures: { "load it now and at boot, or set the pool to VXLAN": "sudo modprobe ipip" },
  },
  {
    id: "network/calico-incomplete",
    says: ["<calico-node|calico-cni-plugin|canal> cannot create resource serviceaccounts/token"],
    confidence: "certain",
    message:
      "Calico's images and its ClusterRole are of different versions, so calico-node may not make the CNI plugin's token",
    cures: { "apply the whole manifest of the images' version, and restart calico-node": "" },
  },
  {
    id: "network/felix-not-ready",
    says: ["node-to-node mesh … Error: No listening socket"],
    message:
      "BIRD cannot listen on the BGP port, 179: another program on the node has it, such as FRR or a second BIRD",
    confirm: "sudo ss -lntp 'sport = :179'",
    cures: { "stop that program, or set another `listenPort` in the BGPConfiguration": "" },
  },
  {
    id: "network/calico-token",
    says: ["Connection to the datastore is unauthorized"],
    message:
      "the API server refuses calico-node's ServiceAccount token: the control planes sign with different keys, the key was replaced, or the nodes' clocks differ",
    cures: {
      "give every API server and controller manager the same service-account key pair, synchronise the clocks, and delete the calico-node Pods":
        "",
    },
  },
  {
    id: "network/calicoctl-unconfigured",
    says: ["Version mismatch. Client Version: {client} Cluster Version: {server}"],
    causes: ["client-fails"],
    message: "calicoctl is {client}, and works only with Calico of its own version; the cluster has {server}",
    cures: { "install calicoctl {server}": "" },
  },
]);
