import { signatures } from "../../signature.ts";
import { ON_AKS, ON_EKS, ON_GKE, ON_MICROK8S, ON_MINIKUBE } from "../settings.ts";
import { INSTALL_FLANNEL } from "./flannel.ts";
import { IN_A_POD } from "./signs.ts";

const ADD_ON = "<kube-flannel-|calico-node-|cilium-|weave-net-|canal->{suffix}";
const NO_ADD_ON =
  "{node|the node} has no Pod network, because no network add-on is installed: kubeadm brings none, and until one runs the node is NotReady and CoreDNS Pending";
const NO_CONFIG =
  "<cni plugin not initialized|cni config uninitialized|cni config unintialized|NetworkPluginNotReady|no network config found in /etc/cni/net.d|No networks found in /etc/cni/net.d|no valid networks found in /etc/cni/net.d|No CNI configuration file in|Missing CNI default network|container runtime network not ready|network plugin is not ready|failed to load cni config>";

/** Whether nodes have a Pod network at all, and whether traffic crosses it. */
export const podNetworkSignatures = signatures({ from: "the network plugin", causes: ["network-agent-fails"] }, [
  {
    id: "node/no-network-plugin",
    from: "the kubelet",
    says: [NO_CONFIG],
    is: "no-network",
    confidence: "likely",
    message: NO_ADD_ON,
    confirm: "kubectl get daemonsets -A; ls /etc/cni/net.d",
    cures: {
      "install a CNI add-on, such as Calico, Cilium or Flannel (which expects --pod-network-cidr=10.244.0.0/16)":
        INSTALL_FLANNEL,
      "if one is installed, explain its Pod's log on that node, then restart containerd": "",
    },
    cases: [
      {
        when: [`${ADD_ON} 0/<1|2> <Init:|><ImagePullBackOff|ErrImagePull>`],
        message: "the network add-on cannot pull its image, so it has written no CNI config on {node|the node}",
        cures: {
          "let the node reach the add-on's registry, or use a mirror; the Pod's Events have the reason":
            "kubectl describe pod {pod} {-n} | kubewhy explain",
        },
      },
      {
        when: [`${ADD_ON} <0/1|0/2|1/2>`],
        message:
          "the network add-on is installed, and its Pod does not run on {node|the node}, so there is no CNI config",
        cures: {
          "mend that Pod; its log has the reason": "kubectl logs {pod} {-n} --all-containers | kubewhy explain",
        },
      },
      {
        when: [
          `${ADD_ON} <1/1|2/2> Running`,
          "<flannel|calico|calico-node|cilium|weave> <pod is|pods are|is|is installed and|is up and> running",
        ],
        message:
          "the network add-on runs, and the runtime on {node|the node} has not loaded its config: it has not been restarted since /etc/cni/net.d was made anew, or reads another folder",
        cures: {
          "restart it on that node": "sudo systemctl restart containerd kubelet",
          "make the runtime's `conf_dir` and `bin_dir` the folders that the add-on writes to": "",
        },
      },
      {
        when: ["fs change event(REMOVE /etc/cni/net.d)"],
        message:
          "/etc/cni/net.d was deleted while containerd ran, so it no longer sees the CNI config that is written there",
        cures: { "restart it on that node": "sudo systemctl restart containerd kubelet" },
      },
      {
        when: [
          "<flannel-backend=none|flannel-backend: none|disableDefaultCNI|cni: none|network-plugin none|--cni=false>",
        ],
        message: "the cluster was made with its built-in network turned off, and no other is running yet",
        cures: { "install the network add-on that is to replace it, or make the cluster with the default one": "" },
      },
      {
        when: ON_MINIKUBE,
        message: "minikube runs with no network plugin, which the `none` driver, containerd and several nodes all need",
        cures: {
          "start it with one; for the `none` driver, install the CNI plugins in /opt/cni/bin first":
            "minikube start --cni=calico",
        },
      },
      {
        when: [...ON_MICROK8S, "<rke2|rancher|kubespray|kops >", ...ON_GKE, ...ON_AKS],
        message:
          "the network add-on that comes with this cluster has not started on {node|the node}, most often because the node cannot pull its image or reach the API server",
        confirm: "kubectl get pods -A -o wide | grep -vE 'Running|Completed'",
        cures: {
          "find its Pod on that node, and explain its Events and log; give the node a way to the registry, and open the ports between the nodes":
            "",
        },
      },
      {
        when: [
          "<apply|create> -f … <flannel|calico|weave|tigera>",
          "<installed|applied|deployed> <flannel|calico|weave|cilium>",
        ],
        message:
          "the network add-on was applied, and has written no CNI config on {node|the node}: its Pod does not run there, or its manifest is too old for the cluster",
        cures: {
          "apply its current manifest whole (Calico's operator also needs custom-resources.yaml), and explain its Pod's log on that node":
            "",
          "if that Pod runs, restart the runtime": "sudo systemctl restart containerd kubelet",
        },
      },
      {
        when: ["<re-join|rejoin>"],
        message:
          "the runtime on {node|the node} has not been restarted since the node was reset, so it does not see the new CNI config; otherwise the network add-on's Pod does not run there",
        cures: { "restart it on that node": "sudo systemctl restart containerd kubelet" },
      },
      { when: ["kubeadm"], message: NO_ADD_ON },
      {
        when: [...ON_EKS, "karpenter"],
        message:
          "{node|the node} has no Pod network: the vpc-cni add-on is not installed, or aws-node does not start there, most often because its role lacks AmazonEKS_CNI_Policy",
        confirm: "kubectl -n kube-system get pods -l k8s-app=aws-node -o wide",
        cures: {
          "install the vpc-cni add-on before the node group, and attach AmazonEKS_CNI_Policy to its role or the node's":
            "aws eks create-addon --cluster-name CLUSTER --addon-name vpc-cni",
        },
      },
    ],
  },
  {
    id: "network/ranges-clash",
    says: ["Network {range} overlaps with existing route"],
    confidence: "certain",
    causes: ["network-agent-fails", "crash"],
    message: "Weave's range {range} overlaps a network of the host",
    cures: {
      "set IPALLOC_RANGE in the weave container to the cluster's --pod-network-cidr, outside the hosts' networks": "",
    },
  },
  {
    id: "network/stale-peers",
    summary: "Weave keeps the data of another cluster",
    from: "Weave",
    says: ["<IP allocation was seeded by different peers|Received update for IP range I own|Inconsistent entries for>"],
    causes: ["pod-traffic-broken", "sandbox-fails"],
    message: "this node's Weave data stems from an earlier cluster, so its peers refuse it",
    cures: { "delete /var/lib/weave/weave-netdata.db on that node, and restart its weave-net Pod": "" },
  },
  {
    id: "host/duplicate-identity",
    from: "Weave",
    says: ["<peer names collision|local and remote peer names collision>"],
    causes: ["pod-traffic-broken"],
    message: "two nodes have the same machine id, from which Weave makes its peer's name; they were cloned",
    cures: { "give each its own /etc/machine-id and product UUID, delete /var/lib/weave, and reboot": "" },
  },
  {
    id: "network/conntrack-full",
    summary: "The node's connection table is full",
    from: "the kernel",
    says: ["nf_conntrack: table full, dropping packet"],
    causes: ["pod-traffic-broken"],
    confidence: "certain",
    message: "the node tracks as many connections as it may, and drops new ones",
    cures: {
      "raise net.netfilter.nf_conntrack_max, through kube-proxy's `conntrack.maxPerCore`, and reuse connections": "",
    },
  },
  {
    id: "host/sysctl",
    from: "Docker",
    says: ["IPv4 forwarding is disabled. Networking will not work"],
    causes: ["pod-traffic-broken"],
    message: "the machine does not forward packets, so containers cannot reach anything beyond it",
    cures: {
      "turn it on, now and at boot":
        "echo net.ipv4.ip_forward=1 | sudo tee -a /etc/sysctl.d/k8s.conf && sudo sysctl --system",
    },
  },
  {
    id: "network/mtu",
    summary: "The Pod network's MTU is too large for the way",
    from: "the Pod",
    says: ["<Frag needed and DF set|need to frag (mtu|Message too long, mtu=>"],
    causes: ["pod-traffic-broken"],
    message: "packets are larger than the way allows, so small requests work while TLS handshakes and downloads hang",
    cures: {
      "set the network add-on's MTU to the nodes' less its overlay's header (50 for VXLAN, 20 for IP-in-IP), and restart the Pods":
        "",
    },
  },
  {
    id: "network/other-config-wins",
    from: "kubectl",
    says: ["Endpoints: {first},{second}"],
    derive: ({ found }) =>
      found.first?.startsWith("172.17.0.") && found.second?.split(",")[0] === found.first ? {} : undefined,
    causes: ["pod-traffic-broken", "unreachable"],
    message:
      "several Pods have the address {first}, of Docker's own bridge, so the nodes do not use the network add-on and traffic reaches the wrong Pod",
    cures: { "run the runtime with CNI (--network-plugin=cni for cri-dockerd), and recreate the Pods": "" },
  },
  {
    id: "network/mtu",
    from: "the client",
    says: [
      "Client hello (1): curl: (28)",
      "<hangs|hang|stuck|stalls> <after|at> … Client hello",
      "Client hello (1): * <Operation timed out|SSL connection timeout|Connection timed out>",
    ],
    when: IN_A_POD,
    causes: ["pod-traffic-broken"],
    message:
      "the connection opens and the TLS handshake's large packets are lost, because the Pod network's MTU is higher than the way allows",
    confirm: "ip link",
    cures: {
      "set the network add-on's MTU to the nodes' less its overlay's header (50 for VXLAN, 20 for IP-in-IP), and restart the Pods":
        "",
    },
  },
  {
    id: "host/firewall",
    from: "Weave",
    says: [
      "error during connection attempt: … :6783: <connect: no route to host|connect: connection timed out|i/o timeout|getsockopt: no route to host|getsockopt: connection timed out>",
    ],
    causes: ["pod-traffic-broken"],
    message: "a firewall or security group blocks Weave's ports between the nodes",
    cures: { "open TCP 6783, and UDP 6783 and 6784, between all nodes": "" },
  },
]);
