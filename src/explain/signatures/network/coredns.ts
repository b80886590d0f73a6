import { signatures } from "../../signature.ts";
import { COREDNS_LOG, EDIT_COREFILE, RESTART_COREDNS } from "./commands.ts";

/** What CoreDNS, and kube-dns before it, write in their logs. */
export const corednsSignatures = signatures({ from: "CoreDNS", causes: ["dns-fails"] }, [
  {
    id: "dns/coredns-fails",
    says: ["plugin/loop: <Loop|Forwarding loop|Seen>"],
    confidence: "certain",
    message:
      "CoreDNS forwards to itself: it inherits the node's /etc/resolv.conf, which names a local stub such as systemd-resolved's 127.0.0.53",
    confirm: "grep nameserver /etc/resolv.conf; grep resolvConf /var/lib/kubelet/config.yaml",
    cures: {
      "set `resolvConf: /run/systemd/resolve/resolv.conf` in the kubelet's config, restart it, and delete the CoreDNS Pods":
        "",
      "or name a real upstream in the Corefile (`forward . 1.1.1.1`); do not just remove the loop plugin":
        EDIT_COREFILE,
    },
    cases: [
      {
        when: ["-> 169.254.{address}:53) detected"],
        message:
          "NodeLocal DNSCache forwards to itself: the node's resolv.conf, from which it takes its upstreams, lists the cache's own address",
        cures: {
          "give it real upstream servers (in Kubespray, `upstream_dns_servers`), and restart its Pods; do not just remove the loop plugin":
            "",
        },
      },
    ],
  },
  {
    id: "dns/coredns-fails",
    says: ["forward: no nameservers found", "plugin/<forward|proxy>: not an IP address or file: /etc/resolv.conf"],
    message: "the node's resolv.conf, which CoreDNS forwards to, names no server",
    confirm: "grep nameserver /etc/resolv.conf /run/systemd/resolve/resolv.conf",
    cures: {
      "give the node a name server and delete the CoreDNS Pods, or name one in the Corefile (`forward . 1.1.1.1`)":
        EDIT_COREFILE,
    },
  },
  {
    id: "dns/coredns-fails",
    says: [
      "Listen: listen tcp :53: bind: permission denied",
      "exec /coredns: operation not permitted",
      "Listen: listen udp :53: bind: permission denied",
    ],
    message:
      "CoreDNS may not bind port 53: from 1.11 its image runs without root, and needs NET_BIND_SERVICE, which Docker Engine does not hand on with `allowPrivilegeEscalation: false`",
    cures: {
      "add the capability NET_BIND_SERVICE, or the sysctl net.ipv4.ip_unprivileged_port_start=53, to its Pod, or move the node to containerd":
        "kubectl -n kube-system edit deployment coredns",
    },
  },
  {
    id: "dns/coredns-fails",
    says: ["listen <tcp|udp> 169.254.{address}:{port}: bind: address already in use"],
    causes: ["dns-fails", "crash"],
    message:
      "NodeLocal DNSCache runs on the host's network, and something on the node has port {port} on all addresses (for 53, often dnsmasq or named)",
    confirm: "sudo ss -lntup",
    cures: { "stop that program or bind it to its own address; for 8080, move the cache's `health` port": "" },
  },
  {
    id: "dns/coredns-fails",
    says: ["plugin/ready: Still waiting on: kubernetes", "plugin/ready: Plugins not ready: kubernetes"],
    when: ["coredns- … 0/1", "starting server with unsynced Kubernetes API", "Readiness probe failed"],
    yieldsTo: ["network/api-service-unreachable"],
    is: "dns-fails",
    confidence: "likely",
    message:
      "CoreDNS cannot reach the API server's cluster IP, most often because the node's firewall drops Pods' traffic; otherwise kube-proxy or the network add-on is not working there",
    confirm: "kubectl -n kube-system logs -l k8s-app=kube-proxy",
    cures: {
      "let the Pod range through firewalld or ufw, check that it does not overlap the hosts' network, and restart kube-proxy and CoreDNS":
        "",
    },
  },
  {
    id: "dns/coredns-fails",
    says: [
      "plugin/ready: <Still waiting on|Plugins not ready>: kubernetes … plugin/ready:",
      "<Waiting for services and endpoints to be initialized from apiserver|Timeout waiting for initialization>",
      "starting server with unsynced Kubernetes API",
    ],
    until: ["Initialized services and endpoints from apiserver"],
    is: "dns-fails",
    message:
      "the cluster's DNS has not yet reached the API server's cluster IP; if that lasts, the node's firewall drops Pods' traffic, or kube-proxy or the network add-on is not working there",
    cures: {
      "let the Pod range through the firewall, check that it does not overlap the hosts' network, and restart kube-proxy and the DNS Pods":
        "",
    },
  },
  {
    id: "dns/coredns-fails",
    from: "the kubelet",
    says: [
      ":8181/ready: dial tcp … <no route to host|i/o timeout>",
      ":8181/ready: <context deadline exceeded|net/http: request canceled>",
    ],
    causes: ["dns-fails", "probe-fails"],
    message:
      "the kubelet cannot reach CoreDNS's Pod on its own node: a firewall drops the traffic, or the Pod has an address from another or an earlier CNI config",
    confirm: "ls /etc/cni/net.d; ip route",
    cures: {
      "trust the Pod range in the firewall, leave one config in /etc/cni/net.d, and delete the CoreDNS Pods":
        "kubectl -n kube-system delete pods -l k8s-app=kube-dns",
    },
  },
  {
    id: "dns/coredns-fails",
    from: "the kubelet",
    says: ["Readiness probe failed: HTTP probe failed with statuscode: 503"],
    when: ["<Name: coredns-|describe pod coredns-|pod/coredns-|:8181/ready|kube-system/coredns->"],
    yieldsTo: ["network/api-service-unreachable", "rbac/forbidden"],
    causes: ["dns-fails", "probe-fails"],
    message:
      "CoreDNS is not ready until it reaches the API server's cluster IP, and most often the node's firewall drops Pods' traffic; otherwise kube-proxy or the network add-on is not working there",
    confirm: COREDNS_LOG,
    cures: {
      "let the Pod range through firewalld or ufw, check that it does not overlap the hosts' network, and restart kube-proxy and CoreDNS":
        "",
    },
  },
  {
    id: "dns/coredns-fails",
    says: ["plugin/kubernetes: … <Unauthorized|the server has asked for the client to provide credentials>"],
    causes: ["dns-fails", "probe-fails"],
    message:
      "the API server refuses CoreDNS's token: the ServiceAccount or the signing key was made anew, or the clocks disagree",
    cures: {
      "check the nodes' time, and restart CoreDNS for a new token": RESTART_COREDNS,
    },
  },
  {
    id: "dns/overloaded",
    summary: "The cluster's DNS gets more queries than it takes",
    says: ["Maximum number of concurrent DNS queries reached", "concurrent queries exceeded maximum"],
    message: "the cluster's DNS has too many queries open: its upstream is slow, or Pods ask too much",
    cures: { "add replicas or NodeLocal DNSCache, and lower `ndots` in the busiest Pods' `dnsConfig`": "" },
  },
  {
    id: "dns/overloaded",
    says: ["plugin/health: Local health request to … <took more than 1s|failed>"],
    confidence: "possible",
    severity: "warning",
    message:
      "CoreDNS is slow to answer even itself: its node or its CPU limit is too tight, or it has too many queries",
    cures: { "give it more CPU or replicas, and check the node's load": "" },
  },
  {
    id: "dns/coredns-fails",
    says: ["listen <tcp|udp> <:53|0.0.0.0:53>: bind: address already in use"],
    when: ["<coredns|Corefile|node-local-dns|dnsmasq|pihole>"],
    causes: ["dns-fails", "crash"],
    message: "port 53 is taken on the host, usually by systemd-resolved's stub or dnsmasq",
    confirm: "sudo ss -lntup 'sport = :53'",
    cures: {
      "take the Pod off the host's network, `bind` it to one address, or set `DNSStubListener=no` in /etc/systemd/resolved.conf":
        "",
    },
  },
  {
    id: "dns/coredns-fails",
    says: ["plugin/kubernetes: … x509: certificate signed by unknown authority"],
    causes: ["dns-fails", "probe-fails"],
    message:
      "the CA in CoreDNS's ServiceAccount is not the one that signed the API server's certificate: the cluster's certificates were made anew, or the controller manager's --root-ca-file is another",
    cures: {
      "correct --root-ca-file, delete any old token Secret of the ServiceAccount, and restart CoreDNS": RESTART_COREDNS,
    },
  },
  {
    id: "node/inotify-limit",
    from: "dnsmasq",
    says: ["dnsmasq: failed to create inotify"],
    causes: ["dns-fails", "crash"],
    message: "the node has run out of inotify instances, which all its containers share",
    cures: { "raise the limit, now and in /etc/sysctl.d": "sudo sysctl -w fs.inotify.max_user_instances=1024" },
  },
  {
    id: "dns/coredns-fails",
    from: "the kubelet",
    says: [":8181/ready: dial tcp {address}: connect: connection refused"],
    when: ["upgrad", "<updated|updating> <the |><coredns|add-on|addon|cluster|image>"],
    causes: ["dns-fails", "probe-fails"],
    message:
      "nothing answers CoreDNS's readiness probe: the Corefile lacks the `ready` plugin, which the newer Deployment asks for, or CoreDNS has not started",
    cures: { "add a line `ready` to the server block": EDIT_COREFILE },
  },
  {
    id: "dns/coredns-fails",
    says: ["log: cannot create log: open /tmp/coredns"],
    yieldsTo: ["network/api-service-unreachable", "network/ranges-clash"],
    is: "dns-fails",
    causes: ["crash"],
    confidence: "likely",
    message:
      "CoreDNS cannot reach the API server, and this old version exits as it tries to log that; most often a firewall drops Pods' traffic",
    cures: { "let the Pod range through the firewall, check kube-proxy, and upgrade CoreDNS": "" },
  },
]);
