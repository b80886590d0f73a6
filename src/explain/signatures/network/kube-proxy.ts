import { signatures } from "../../signature.ts";

const EDIT = "kubectl -n kube-system edit configmap kube-proxy";

/** kube-proxy, and the netfilter that it shares with the network add-ons. */
export const kubeProxySignatures = signatures({ from: "kube-proxy", causes: ["pod-traffic-broken", "crash"] }, [
  {
    id: "network/kube-proxy-fails",
    summary: "kube-proxy cannot program the node",
    says: [
      "nf_conntrack_max: <permission denied|read-only file system>",
      "nf_conntrack/parameters/hashsize: <operation not supported|permission denied|read-only file system>",
    ],
    message:
      "kube-proxy runs inside a container (kind, minikube, LXC), where newer kernels do not let it set the size of the connection table",
    cures: { "upgrade kind, k3d or minikube, or set `conntrack.maxPerCore: 0` in the kube-proxy ConfigMap": EDIT },
  },
  {
    id: "network/kube-proxy-fails",
    says: [
      "can't use <the |>IPVS proxier",
      "IPVS proxier will not be used because",
      "Failed to add IPVS service … no such file or directory",
      "Can't determine whether to use ipvs proxy",
    ],
    message: "kube-proxy is set to IPVS, and the node lacks its kernel modules or ipset",
    cures: {
      "install ipset and ipvsadm, load the modules now and at boot, and restart kube-proxy; nf_conntrack_ipv4 is nf_conntrack from Linux 4.19":
        "sudo modprobe -a ip_vs ip_vs_rr ip_vs_wrr ip_vs_sh nf_conntrack",
    },
  },
  {
    id: "network/kube-proxy-fails",
    says: [
      "<unknown option --random-fully|unknown option --set-mark|unknown option --xor-mark|is incompatible, use nft tool|iptables-legacy-save command failed|iptables-nft-save command failed|incompatible nft rules in the table>",
    ],
    message:
      "the iptables in the image and the node's do not fit: one is older, or they use different backends (legacy and nft)",
    confirm: "iptables --version",
    cures: {
      "upgrade kube-proxy and the network add-on to match the node, and use one backend throughout (FELIX_IPTABLESBACKEND for Calico)":
        "",
    },
  },
  {
    id: "network/iptables-locked",
    summary: "Programs wait for each other's iptables lock",
    says: ["Another app is currently holding the xtables lock"],
    confidence: "possible",
    message:
      "another program holds the iptables lock for long, as with very many Services, or a Pod does not share /run/xtables.lock",
    cures: {
      "mount /run/xtables.lock into every Pod that runs iptables; with thousands of Services, use kube-proxy's nftables mode":
        "",
    },
  },
  {
    id: "network/kube-proxy-fails",
    says: [
      "<can't initialize iptables table|can't initialize ip6tables table> {table}: Table does not exist",
      "<iptables is not available on this host|No iptables support for family ipFamily=IPv4|Failed to initialize nft: Protocol not supported|Could not fetch rule set generation id: Invalid argument>",
      "Extension {module} revision 0 not supported, missing kernel module",
      "Couldn't load match {module}:No such file or directory",
    ],
    yieldsTo: ["runtime/docker-network", "network/mesh-init-fails"],
    causes: ["pod-traffic-broken", "sandbox-fails", "crash"],
    message:
      "the node's kernel lacks a netfilter module[[ for `{module}`]], or has only the other iptables backend (legacy or nft)",
    confirm: "iptables --version; lsmod | grep -E 'tables|^xt_'",
    cures: {
      "load the modules (ip_tables, iptable_nat, iptable_filter, xt_comment), install the kernel's extra modules, reboot after a kernel update, and use one backend throughout":
        "",
    },
  },
  {
    id: "network/kube-proxy-fails",
    from: "iptables",
    says: [
      "Couldn't load target KUBE-{chain}:No such file or directory",
      "Chain KUBE-{chain} does not exist",
      "<jumps to|-j|-L|-S> KUBE-… No chain/target/match by that name",
    ],
    unless: ["<KUBE-PROXY-CANARY|KUBE-KUBELET-CANARY>"],
    causes: ["pod-traffic-broken", "sandbox-fails"],
    message:
      "a Kubernetes chain[[, KUBE-{chain},]] is not in the tables that this iptables sees: it was made with the other backend (legacy or nft), a firewall reload has flushed it, or the kubelet or kube-proxy has not made it",
    confirm: "sudo iptables-legacy-save | grep -c KUBE-; sudo iptables-nft-save | grep -c KUBE-",
    cures: {
      "use one backend for the node and kube-proxy, and restart the kubelet and kube-proxy, which make their chains again":
        "sudo systemctl restart kubelet && kubectl -n kube-system rollout restart daemonset kube-proxy",
    },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["Failed to execute iptables-restore", "can't initialize iptables table"],
    unless: ["Permission denied (you must be root)"],
    message:
      "kube-proxy cannot write its rules: the node's kernel lacks a netfilter module, or its iptables is of another kind (legacy or nft) or version than the image's",
    cures: {
      "run the kube-proxy of the cluster's version, load the modules (ip_tables, iptable_nat), reboot after a kernel update, and use one iptables backend throughout":
        "",
    },
  },
  {
    id: "host/missing-program",
    says: ["exec: <iptables|iptables-save|ipset>: executable file not found", "failed to locate iptables"],
    causes: ["pod-traffic-broken", "sandbox-fails"],
    message: "iptables or ipset is not installed on the node",
    cures: { "install them, and restart the runtime": "sudo apt-get install -y iptables ipset" },
  },
  {
    id: "network/kube-proxy-address",
    summary: "kube-proxy cannot reach the API server",
    says: [
      "Failed to retrieve node info … <connection refused|i/o timeout|no route to host|no such host>",
      "Failed to retrieve node info … dial tcp: lookup {name} on {server}: no such host",
    ],
    until: ["Successfully retrieved node IP"],
    message:
      "kube-proxy cannot reach the API server at the address in its own kubeconfig, so no Service works on this node: that address is old or not reachable from here, or the API server is down",
    confirm: "kubectl -n kube-system get configmap kube-proxy -o yaml | grep server:",
    cures: { "set `server` to an address that every node reaches, and restart kube-proxy": EDIT },
  },
  {
    id: "network/kube-proxy-fails",
    from: "the network plugin",
    says: [
      "<unable to create chain CNI-|failed to list iptables chains|failed to ensure that nat chain|failed to list chains: running>",
    ],
    causes: ["sandbox-fails"],
    message:
      "the CNI plugin cannot use the node's NAT table: its modules are not loaded, or the node's iptables is of the other backend (legacy or nft)",
    confirm: "sudo iptables -t nat -S",
    cures: { "load iptable_nat or nft_chain_nat, reboot after a kernel update, and use one backend throughout": "" },
  },
  {
    id: "network/kube-proxy-name",
    summary: "kube-proxy does not find its Node",
    says: ["Failed to retrieve node info … nodes {node} not found"],
    until: ["Successfully retrieved node IP"],
    severity: "warning",
    causes: ["unreachable"],
    message:
      "kube-proxy takes its Node to be {node}, and none has that name, so Services with a Local traffic policy find no Pods here",
    cures: { "give it the kubelet's name for the node, with --hostname-override=$(NODE_NAME)": "" },
  },
  {
    id: "network/kube-proxy-defaults",
    summary: "kube-proxy reports its defaults at start",
    says: [
      "<Unknown proxy mode, assuming iptables proxy|unknown, assuming iptables proxy|clusterCIDR not specified, unable to distinguish|nodePortAddresses is unset; NodePort connections will be accepted>",
      "No iptables support for family ipFamily=IPv6",
      "Error cleaning up nftables rules … Operation not supported",
    ],
    severity: "note",
    message:
      "kube-proxy says at every start which defaults it takes and which features the node lacks; that is no fault",
    cures: {},
  },
  {
    id: "network/kube-proxy-fails",
    says: [
      "<Running modprobe ip_vs failed|Could not get ipvs family information from the kernel>",
      "could not insert ip_vs: Exec format error",
    ],
    confidence: "likely",
    severity: "warning",
    message: "kube-proxy cannot load the ip_vs module from its container; that matters only in IPVS mode",
    cures: {
      "for IPVS, load the modules on the node, now and at boot":
        "sudo modprobe -a ip_vs ip_vs_rr ip_vs_wrr ip_vs_sh nf_conntrack",
    },
  },
  {
    id: "service/selects-nothing",
    from: "the kernel",
    says: ["IPVS: {scheduler}: <TCP|UDP> {address} - no destination available"],
    causes: [],
    severity: "warning",
    message:
      "something calls {address}, and this node has no ready endpoint for that Service: it has none at all, or `externalTrafficPolicy: Local` and no Pod here, which is harmless when the caller is a load balancer's health check",
    confirm: "kubectl get services,endpoints -A",
    cures: { "mend or delete a Service without endpoints; to keep the lines off the console, run `dmesg -n 1`": "" },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["Cannot initialize: iptables who? (do you need to insmod?)"],
    message: "the node has not loaded the iptables modules, and the container cannot load them without /lib/modules",
    cures: { "load them on the node, now and at boot": "sudo modprobe -a ip_tables ip6_tables iptable_nat" },
  },
  {
    id: "network/neighbour-table-full",
    summary: "The node's ARP table is full",
    from: "the kernel",
    says: ["<neighbor|neighbour> table overflow"],
    causes: ["pod-traffic-broken", "dns-fails"],
    message:
      "the node knows more neighbours than its ARP table holds, 1024 by default, and drops traffic to the others",
    cures: {
      "raise the limits, now and in /etc/sysctl.d":
        "sudo sysctl -w net.ipv4.neigh.default.gc_thresh2=8192 net.ipv4.neigh.default.gc_thresh3=16384",
    },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["KubeProxyConfiguration.{field}: Invalid value"],
    confidence: "certain",
    message: "kube-proxy refuses the value of {field|a field} in its configuration",
    cures: { "correct it in the ConfigMap, and restart kube-proxy": EDIT },
  },
  {
    id: "host/missing-program",
    says: ["error looking for path of conntrack"],
    causes: ["dns-fails"],
    message: "conntrack is not installed on the node, so kube-proxy cannot clear stale UDP connections",
    cures: { "install it": "sudo apt-get install -y conntrack" },
  },
  {
    id: "network/kube-proxy-metrics",
    summary: "kube-proxy serves its metrics only on localhost",
    from: "Prometheus",
    says: [":10249/metrics: dial tcp {address}: <connect|getsockopt>: connection refused"],
    causes: [],
    message: "kube-proxy serves its metrics only on 127.0.0.1 by default",
    cures: {
      "set `metricsBindAddress: 0.0.0.0:10249`, and restart kube-proxy; the port has no login, so keep it closed to the outside":
        EDIT,
    },
  },
  {
    id: "network/kube-proxy-defaults",
    says: [
      "Failed to read file /lib/modules … no such file or directory. You can ignore this message",
      "with modprobe. You can ignore this message when kube-proxy",
    ],
    severity: "note",
    confidence: "certain",
    message: "kube-proxy looks for the IPVS modules at every start, and needs them only in IPVS mode",
    cures: {},
  },
  {
    id: "network/kube-proxy-fails",
    says: ["parseIP Error ip="],
    message: "the node's kernel is too old for this kube-proxy's IPVS mode, as CentOS 7's 3.10 is",
    cures: {
      "upgrade the kernel to 4.19 or later, or kube-proxy to a later patch release, or use the iptables mode": "",
    },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["can't open nodePort for {service} (:{port}/ … address already in use"],
    causes: ["unreachable"],
    message: "another program on this node has the node port {port}",
    confirm: "sudo ss -lntup",
    cures: { "stop that program, or give the Service another `nodePort`": "" },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["listen tcp {address}:<10249|10256>: bind: address already in use"],
    message:
      "a second kube-proxy runs on this node: a systemd unit beside the DaemonSet, or that of k3s, MicroK8s or an earlier cluster",
    confirm: "sudo ss -ltnp 'sport = :10256'",
    cures: { "stop and disable the one that does not belong": "" },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["kube-proxy[{pid}]: … invalid configuration: no configuration has been provided"],
    message: "the kubeconfig that kube-proxy's `clientConnection` names is empty or has no current context",
    cures: {
      "set one in that file with `kubectl config use-context default --kubeconfig=FILE`, and copy it to the node again":
        "",
    },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["can't set sysctl {setting}: open … <read-only file system|permission denied>"],
    message:
      "kube-proxy may not write to /proc/sys: the node is an LXC or Docker container without privileges, or kube-proxy's own container is not privileged",
    cures: { "run it privileged, with /proc and /sys writable, or set {setting} on the host beforehand": "" },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["open /var/lib/kube-proxy/<config.conf|kubeconfig.conf>: no such file or directory"],
    message: "kube-proxy's ConfigMap lacks the key config.conf or kubeconfig.conf, as after it was replaced by hand",
    confirm: "kubectl -n kube-system get configmap kube-proxy -o yaml",
    cures: {
      "put the key back; kubeadm writes the whole ConfigMap anew from the cluster's config":
        "sudo kubeadm init phase addon kube-proxy --config FILE",
    },
  },
]);
