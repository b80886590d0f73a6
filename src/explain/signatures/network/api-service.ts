import { type Case, signatures } from "../../signature.ts";
import { BEHIND_PROXY, ON_AKS, ON_EKS, ON_GKE, ON_K3S, ON_KIND, ON_MINIKUBE, ON_RED_HAT } from "../settings.ts";
import { KUBE_PROXY_LOG } from "./commands.ts";
import {
  ON_ORACLE_CLOUD,
  WITH_FIREWALLD,
  WITH_POLICY,
  WITH_UFW,
  WITHOUT_FIREWALL,
  WITHOUT_KUBE_PROXY,
} from "./signs.ts";

/** The first address of a private range: the Service `kubernetes`, whatever the cluster's range is. */
export const API_SERVICE = "<10.{range}.1|100.{range}.1|172.{range}.1|34.118.224.1>";
const ENDPOINT = "kubectl get endpoints kubernetes";
export const TRUST_IN_FIREWALLD =
  "sudo firewall-cmd --permanent --zone=trusted --add-source=POD_RANGE --add-source=SERVICE_RANGE && sudo firewall-cmd --reload";

const NO_KUBE_PROXY: Case = {
  when: WITHOUT_KUBE_PROXY,
  message:
    "the cluster runs without kube-proxy, so nothing serves the API server's cluster IP until the network add-on does, and that has to be told the API server's own address",
  confirm: ENDPOINT,
  cures: {
    "set `k8sServiceHost` and `k8sServicePort` for Cilium, or the ConfigMap kubernetes-services-endpoint for Calico, and restart its Pods":
      "",
  },
};
const KUBE_PROXY_DOWN: Case = {
  when: ["kube-proxy-{suffix} 0/1"],
  message: "kube-proxy is not running on that node, so nothing leads from the cluster IP to the API server",
  cures: {
    "mend it; its log or Events have the reason": KUBE_PROXY_LOG,
  },
};
const NAT_ADDRESS: Case = {
  when: ["<vagrant|10.0.2.15 >", "virtualbox <vm|machine|guest|node>", "<on|in|within|under|using> virtualbox"],
  message:
    "the API server advertises the wrong interface: by default it takes VirtualBox's NAT address, 10.0.2.15, which on every other node is that node itself; otherwise the Pod range overlaps the machines' private network",
  confirm: ENDPOINT,
  cures: {
    "init with --apiserver-advertise-address set to the private address, and give each kubelet its --node-ip": "",
    "name that interface to the network add-on (--iface for flannel), and keep the Pod range apart from 192.168.0.0/16":
      "",
  },
};
const ORACLE_RULES: Case = {
  when: ON_ORACLE_CLOUD,
  message:
    "Oracle Cloud's images come with iptables rules that reject all but SSH, and so the Pods' traffic to the API server",
  confirm: "sudo iptables -S | grep REJECT",
  cures: {
    "accept the Pod and node ranges above the REJECT rules of INPUT and FORWARD in /etc/iptables/rules.v4, and open 6443 in the security list":
      "",
  },
};

/** A Pod cannot reach the Service `kubernetes`, the first call that most make. */
export const apiServiceSignatures = signatures({ from: "the Pod" }, [
  {
    id: "host/proxy",
    says: [
      `https://${API_SERVICE}<:443|>/<api|version> … <Client.Timeout exceeded|context deadline exceeded|TLS handshake timeout>`,
    ],
    when: BEHIND_PROXY,
    causes: ["pod-traffic-broken"],
    message:
      "the call to the API server's cluster IP goes to the HTTP proxy of the Pod or the runtime, which cannot reach it",
    cures: {
      "add the Service range, the Pod range, `.svc` and `.cluster.local` to NO_PROXY, for the Pod and for the runtime":
        "",
    },
  },
  {
    id: "network-policy/blocks-call",
    from: "the Pod",
    says: [`dial tcp ${API_SERVICE}:443: i/o timeout`],
    when: WITH_POLICY,
    unless: ["No resources found"],
    causes: ["app-fails"],
    message: "a NetworkPolicy limits the Pod's egress, and that includes the API server, which no Pod selector matches",
    confirm: ENDPOINT,
    cures: {
      "allow egress to those addresses and their port (often 6443) with an `ipBlock`, not to the cluster IP; with Cilium, use `toEntities: [kube-apiserver]`":
        "",
    },
  },
  {
    id: "network-policy/blocks-call",
    says: [`dial tcp ${API_SERVICE}:443: connect: connection refused`],
    when: WITH_POLICY,
    unless: ["No resources found"],
    derive: ({ paste }) => (paste.find(ON_K3S) ? {} : undefined),
    causes: ["app-fails"],
    message:
      "a NetworkPolicy limits the Pod's egress, and that includes the API server; k3s refuses such calls where others drop them",
    confirm: ENDPOINT,
    cures: { "allow egress to those addresses and port 6443 with an `ipBlock`, not to the cluster IP": "" },
  },
  {
    id: "network/api-service-unreachable",
    from: "the Pod",
    says: [`dial tcp ${API_SERVICE}:443: <connect|getsockopt>: connection refused`],
    is: "pod-traffic-broken",
    confidence: "likely",
    message:
      "the API server was down or restarting at that moment, so its Service had nowhere to send the Pod; if it lasts, kube-proxy has no rules on that node, or the Service points at the wrong address",
    confirm: "kubectl get pods -n kube-system -o wide; kubectl get endpoints kubernetes",
    cures: {
      "if kube-apiserver restarts, find out why, often slow etcd or too little memory; otherwise mend kube-proxy on that node, or the API server's --advertise-address":
        "",
    },
    cases: [
      {
        when: ["<istio|linkerd>"],
        message: "the program starts before the mesh's sidecar, through which its calls have to go",
        cures: {
          "hold it until the proxy is ready: `holdApplicationUntilProxyStarts: true` for Istio, or native sidecars": "",
        },
      },
      NO_KUBE_PROXY,
      KUBE_PROXY_DOWN,
      NAT_ADDRESS,
    ],
  },
  {
    id: "network/api-service-unreachable",
    from: "the Pod",
    says: [`dial tcp ${API_SERVICE}:443: <connect|getsockopt>: no route to host`],
    is: "pod-traffic-broken",
    confidence: "likely",
    message:
      "the node's firewall (firewalld, or a REJECT rule in iptables) turns away Pods' traffic to the API server's Service; otherwise the Pod range overlaps the hosts' network",
    confirm: "sudo firewall-cmd --list-all; sudo iptables -S | grep REJECT",
    cures: {
      "trust the Pod and Service ranges in the firewall, turn masquerading on, and open 6443 and the overlay's port; then restart the runtime and kube-proxy":
        "",
      "if --pod-network-cidr overlaps the LAN, init again with another": "",
    },
    cases: [
      ORACLE_RULES,
      {
        when: WITHOUT_FIREWALL,
        message:
          "iptables rules that the firewall or an earlier cluster left still reject Pods' traffic to the API server's Service; otherwise the Pod range overlaps the hosts' network",
        cures: {
          "reboot the node, so that kube-proxy and the network add-on write their rules afresh, and delete the Pod": "",
          "if --pod-network-cidr overlaps the LAN, init again with another": "",
        },
      },
    ],
  },
  {
    id: "network/api-service-unreachable",
    summary: "Pods cannot reach the API server's cluster IP",
    from: "the Pod",
    says: [
      `<Get|Post|Put> https://${API_SERVICE}:443/<api|apis|version|openapi> … dial tcp {peer}:443: i/o timeout`,
      "<Unable to connect to the server|couldn't get current server API group list|Kubernetes cluster unreachable> … dial tcp <10.96.0.1|10.43.0.1|10.100.0.1|172.20.0.1|10.233.0.1|10.152.183.1>:443: i/o timeout",
      `dial tcp ${API_SERVICE}:443: <i/o timeout|connect: connection timed out|getsockopt: connection timed out|getsockopt: operation timed out>`,
      `https://${API_SERVICE}<:443|>/<api|version> … <Client.Timeout exceeded|context deadline exceeded|TLS handshake timeout>`,
      `connect to ${API_SERVICE} port 443 … timed out`,
      "https://[{address}]:443/api … :443: <i/o timeout|connect: no route to host>",
      "<Failed to create SubnetManager|Could not get peers|error communicating with apiserver|Error while initiating a connection to the Kubernetes API server|plugin/kubernetes:> … :443: <i/o timeout|connect: no route to host|connect: connection refused>",
      "Failed to communicate with K8S Server",
      `HTTPSConnectionPool(host=${API_SERVICE}, port=443): Max retries exceeded with url: /api … <Connection timed out|connect timeout=|No route to host>`,
    ],
    is: "pod-traffic-broken",
    confidence: "likely",
    message:
      "Pods' traffic to the API server's Service is dropped, most often by the node's firewall; otherwise the Pod range overlaps the hosts' network, or kube-proxy or the network add-on is not working on that node",
    confirm: "kubectl get pods -A -o wide | grep -E 'proxy|flannel|calico|cilium'; kubectl get endpoints kubernetes",
    cures: {
      "trust the Pod and Service ranges in firewalld or ufw, open 6443 and the overlay's port (UDP 8472), load br_netfilter, and restart kube-proxy":
        "",
      "if --pod-network-cidr overlaps the LAN, or the API server advertises the wrong interface, init again with other values":
        "",
    },
    cases: [
      NO_KUBE_PROXY,
      KUBE_PROXY_DOWN,
      NAT_ADDRESS,
      ORACLE_RULES,
      {
        when: [":443/ … TLS handshake timeout"],
        message:
          "the connection to the API server opens and its large packets are lost, because the Pod network's MTU is too high for the way; otherwise the API server is overloaded",
        confirm: "ip link",
        cures: {
          "set the network add-on's MTU to the nodes' less its overlay's header (50 for VXLAN), and restart the Pods":
            "",
        },
      },
      {
        when: [
          "<behind NAT|behind a NAT|different networks|different clouds|node-external-ip>",
          "<over|via|through|using|by> <the |its |their |><public|Elastic> IP",
          "<worker|agent|node> <is |>at home",
        ],
        message: "the API server advertises its private address, which Pods on a node in another network cannot reach",
        confirm: ENDPOINT,
        cures: {
          "join the nodes with a VPN, or advertise an address that they all reach (for k3s, --node-external-ip, --flannel-external-ip and the wireguard-native backend)":
            "",
        },
      },
      {
        when: ON_EKS,
        message:
          "a security group or network ACL keeps the Pod from the EKS control plane on 443; otherwise kube-proxy is not running on that node",
        confirm: "kubectl -n kube-system get pods -l k8s-app=kube-proxy -o wide",
        cures: {
          "let the nodes' and Pods' security groups in to the cluster's on 443, and check the kube-proxy add-on": "",
        },
      },
      {
        when: [...ON_AKS, ...ON_GKE],
        message: "a firewall rule, route or NetworkPolicy keeps the Pod from the managed control plane",
        confirm: ENDPOINT,
        cures: {
          "allow egress from the nodes and Pods to the API server's address on 443, and add their outbound address to any authorized ranges":
            "",
        },
      },
      {
        when: [
          "<Failed to create SubnetManager|Could not get peers|startup/startup.go|startup.go|Unable to create token for CNI kubeconfig|error getting ClusterInformation>",
        ],
        message:
          "the node itself cannot reach the address that the API server advertises, to which kube-proxy sends the cluster IP: it is of the wrong interface, or a firewall blocks 6443; otherwise kube-proxy is not working there",
        confirm: ENDPOINT,
        cures: {
          "make --advertise-address one that every node reaches, and open 6443 to the nodes": "",
          "check kube-proxy on that node": KUBE_PROXY_LOG,
        },
      },
      {
        when: [...ON_MINIKUBE, ...ON_KIND],
        message:
          "kube-proxy or the node's Pod network is not working yet; for the first half minute that is normal, and after that the host's firewall or inotify limit is the usual reason",
        confirm: KUBE_PROXY_LOG,
        cures: {
          "read kube-proxy's log, raise fs.inotify.max_user_instances, and let Docker's network through the host's firewall":
            "",
        },
      },
      {
        when: WITHOUT_FIREWALL,
        message:
          "Pods' traffic to the API server's Service gets no answer, most often because the Pod range overlaps the hosts' network or is not the network add-on's; otherwise kube-proxy is not working on that node",
        cures: {
          "use one range, apart from the hosts' networks, for both --pod-network-cidr and the add-on": "",
          "check kube-proxy's log, load br_netfilter, and reboot to clear rules that the firewall left": "",
        },
      },
      {
        when: WITH_UFW,
        message: "ufw drops the Pods' traffic to the API server's Service, as it does all that it has no rule for",
        confirm: "sudo ufw status verbose",
        cures: {
          "on every node, allow the Pod range and its routed traffic, and 6443 from the other nodes":
            "sudo ufw allow from POD_RANGE && sudo ufw route allow from POD_RANGE && sudo ufw allow from NODE_RANGE to any port 6443 proto tcp",
        },
      },
      {
        when: [...WITH_FIREWALLD, ...ON_RED_HAT],
        message: "firewalld drops the Pods' traffic to the API server's Service",
        confirm: "sudo firewall-cmd --list-all",
        cures: {
          "trust the Pod and Service ranges on every node, and open 6443 and the overlay's port (UDP 8472)":
            TRUST_IN_FIREWALLD,
          "if it is off, check that the Pod range does not overlap the hosts' network, and that kube-proxy runs": "",
        },
      },
    ],
  },
  {
    id: "network/api-service-unreachable",
    says: [`dial tcp ${API_SERVICE}:443: <connect|getsockopt>: network is unreachable`],
    is: "pod-traffic-broken",
    confidence: "likely",
    message: "the node has no default route, so a call to a cluster IP fails before kube-proxy's rules can redirect it",
    confirm: "ip route",
    cures: {
      "add a default route, or one for the Service range, on every node":
        "sudo ip route add SERVICE_RANGE dev INTERFACE",
    },
  },
]);
