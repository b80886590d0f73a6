import { signatures } from "../../signature.ts";
import { setAsideCniConfig } from "./commands.ts";
import { hasLeft } from "./signs.ts";

const AGENT_LOG = "kubectl -n kube-system logs ds/cilium --previous | kubewhy explain";

export const ciliumSignatures = signatures({ from: "Cilium", causes: ["network-agent-fails", "probe-fails"] }, [
  {
    id: "network/agent-not-running",
    says: ["Unable to find all Cilium CRDs necessary within", "Still waiting for Cilium Operator to register"],
    until: ["All Cilium CRDs have been found"],
    message:
      "cilium-operator, which makes the CRDs that the agent waits for, is not running: it is Pending, cannot reach the API server, or is of another release",
    confirm: "kubectl -n kube-system get pods -l io.cilium/app=operator",
    cures: {
      "mend the operator's Pod; it needs a node whose taints it tolerates, and on a single node `operator.replicas=1`":
        "",
    },
  },
  {
    id: "network/stale-bridge",
    says: ["<setting up|creating> vxlan device: address already in use"],
    message: "another VXLAN device has Cilium's UDP port 8472, usually flannel.1 of k3s or of an earlier network",
    confirm: "ip -details link show type vxlan",
    cures: {
      "turn flannel off (k3s: --flannel-backend=none), and remove its device on each node":
        "sudo ip link delete flannel.1",
    },
  },
  {
    id: "network/cilium-setting",
    says: ["dial tcp <127.0.0.1|[::1]>:4245: connect: connection refused"],
    causes: [],
    message: "the hubble CLI calls Hubble Relay on localhost:4245, and no port-forward to it is running",
    cures: { "start one, after `cilium hubble enable`": "cilium hubble port-forward" },
  },
  {
    id: "network/cilium-needs-api-address",
    summary: "Without kube-proxy, Cilium needs the API server's own address",
    says: ["Unable to contact k8s api-server"],
    causes: ["network-agent-fails", "api-unreachable", "probe-fails"],
    message:
      "Cilium cannot reach the API server: without kube-proxy, nothing serves its cluster IP until Cilium runs, so `k8sServiceHost` and `k8sServicePort` must name its real address",
    confirm: "kubectl -n kube-system get daemonset kube-proxy; kubectl get endpoints kubernetes",
    cures: {
      "set them to the control plane's address":
        "helm upgrade cilium cilium/cilium -n kube-system --reuse-values --set k8sServiceHost=ADDRESS --set k8sServicePort=6443",
      "if kube-proxy should run, mend it, and open 6443 in the firewall": "",
    },
  },
  {
    id: "network/cilium-needs-kernel",
    summary: "The kernel lacks what Cilium needs",
    says: [
      "<kernel version: NOT OK|minimal supported kernel version is|BPF system config check: NOT OK|requirements failed: Require support for|Require support for bpf|BPF NodePort's external facing device could not|BPF host reachable services for UDP needs kernel>",
      "<failed to create netlink handle|while creating netlink handle|error while initializing daemon|Unable to initialize local node|Error while creating daemon> … protocol not supported",
      "clsact qdisc for interface {link}: <no such file or directory|operation not supported>",
      "tc qdisc replace dev cilium_{link} clsact … RTNETLINK answers: <Operation not supported|No such file>",
    ],
    message: "the node's kernel lacks an eBPF, XFRM or traffic-control module that Cilium needs, or is too old for it",
    confirm: "uname -r",
    cures: {
      "run a kernel that meets that Cilium's system requirements (on a Raspberry Pi, with linux-modules-extra-raspi), or an older Cilium":
        "",
    },
  },
  {
    id: "network/cilium-setting",
    summary: "Cilium's settings do not fit each other or the node",
    says: [
      "unable to determine direct routing device",
      "Unable to determine direct routing device. Use --direct-routing-device",
    ],
    message: "Cilium cannot tell which of the node's interfaces leads to the other nodes",
    cures: {
      "name it in the chart's `devices` and `nodePort.directRoutingDevice`, or give the kubelet the --node-ip of that interface":
        "",
    },
  },
  {
    id: "network/cilium-setting",
    says: ["native routing cidr must be configured with option"],
    message: "Cilium routes natively and masquerades, and does not know which range needs no masquerading",
    cures: { "set the chart's `ipv4NativeRoutingCIDR` to the Pod range": "" },
  },
  {
    id: "network/cilium-setting",
    says: [
      "Invalid value for --kube-proxy-replacement",
      "kubeProxyReplacement must be explicitly set to a valid value",
    ],
    message: "this Cilium takes only true or false for `kubeProxyReplacement`; strict, partial and disabled are gone",
    cures: { "set it to true (for strict) or false": "" },
  },
  {
    id: "network/cilium-setting",
    says: [
      "<invalid daemon configuration|Error while validating configuration|unable to initialize BPF masquerade support|unable to initialize kube-proxy replacement options>",
    ],
    message: "Cilium's agent refuses its settings, for the reason quoted: one option needs or excludes another",
    cures: {
      "set the option that it names in the chart's values, and restart the agents":
        "kubectl -n kube-system rollout restart daemonset cilium",
    },
  },
  {
    id: "network/no-pod-range",
    says: ["required <IPv4|IPv6> PodCIDR not available"],
    until: ["Received own node information"],
    message:
      "the node has no Pod range: with `ipam.mode=kubernetes` the cluster was made without one, and otherwise cilium-operator is not running",
    confirm:
      "kubectl -n kube-system get pods -l name=cilium-operator; kubectl get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR",
    cures: {
      "init the cluster with --pod-network-cidr (or give the controller manager --allocate-node-cidrs and --cluster-cidr), or use `ipam.mode=cluster-pool` and mend the operator":
        "",
    },
  },
  {
    id: "network/cilium-setting",
    says: ["cannot create regular file /hostbin/cilium-{program}: Permission denied"],
    causes: ["network-agent-fails", "crash"],
    message:
      "Cilium's init container cannot write to /opt/cni/bin, which belongs to another user than root on this node",
    cures: { "give it to root, and delete the Pod": "sudo chown root:root /opt/cni/bin" },
  },
  {
    id: "network/cilium-setting",
    says: ["unable to apply caps: operation not permitted"],
    when: ["cilium"],
    causes: ["network-agent-fails", "not-started"],
    message:
      "Cilium asks for SYS_MODULE, which this system (such as Talos, or a node inside a container) gives to no Pod",
    cures: { "leave it out of the chart's `securityContext.capabilities.ciliumAgent` and `cleanCiliumState`": "" },
  },
  {
    id: "network/agent-not-running",
    says: ["<Error while creating daemon|daemon creation failed>"],
    is: "network-agent-fails",
    causes: ["crash", "probe-fails"],
    message:
      "Cilium's agent cannot set the node up, for the reason quoted; usually the kernel lacks a module or option, or a setting does not fit the node's interfaces",
    cures: {
      "check the node against that version's system requirements, and remove what an earlier network add-on left": "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["pods of DaemonSet cilium are not ready"],
    is: "network-agent-fails",
    message:
      "Cilium's agents are not ready; most often they cannot reach the API server, for want of kube-proxy or `k8sServiceHost`, or cannot pull their image",
    cures: {
      "their Events and logs have the reason":
        "kubectl -n kube-system describe pods -l k8s-app=cilium | kubewhy explain",
    },
  },
  {
    id: "network/cilium-overloaded",
    summary: "Cilium's agent does not set endpoints up in time",
    says: [
      "did not synchronously regenerate after timeout",
      "<putEndpointIdTooManyRequests|deleteEndpointTooManyRequests|deleteEndpointIdTooManyRequests>",
      "unable to create endpoint: <Cilium API client timeout exceeded|response status code does not match>",
    ],
    causes: ["sandbox-fails"],
    message:
      "Cilium's agent is too slow for the Pods that start on this node: too many start at once, or it is short of CPU",
    cures: {
      "lift the agent's CPU limit, start fewer Pods at a time, or raise `endpoint-create` in the chart's `apiRateLimit`; restart the agent if it is stuck":
        "",
    },
  },
  {
    id: "network/agent-not-running",
    says: [
      "unable to connect to Cilium <daemon|agent>",
      "/var/run/cilium/cilium.sock: connect: <no such file or directory|connection refused>",
    ],
    is: "no-network",
    causes: ["probe-fails"],
    confidence: "likely",
    message:
      "Cilium's agent is not running on this node: it is crashing or still starting, or Cilium was uninstalled and its CNI config left",
    confirm: "kubectl -n kube-system get pods -l k8s-app=cilium -o wide; ls /etc/cni/net.d",
    cures: {
      "if it crashes, its log has the reason": AGENT_LOG,
      "if Cilium is gone, delete 05-cilium.conflist from /etc/cni/net.d on every node, and restart the runtime": "",
    },
    cases: [
      {
        when: hasLeft("cilium"),
        message: "Cilium was uninstalled and its CNI config left, so Pods still call its agent",
        confirm: "ls /etc/cni/net.d",
        cures: {
          "move it away on every node, and restart the runtime": setAsideCniConfig("cilium"),
        },
      },
    ],
  },
  {
    id: "network/agent-not-running",
    says: ["Get http://127.0.0.1:<9879|9876>/healthz: dial tcp"],
    until: ["Daemon initialization completed"],
    is: "network-agent-fails",
    causes: ["probe-fails"],
    confidence: "likely",
    message:
      "Cilium's agent has not finished starting: usually it cannot reach the API server, or waits for its operator or a Pod range; a few of these at start-up are normal",
    cures: { "read its log; without kube-proxy, set `k8sServiceHost` and `k8sServicePort`": AGENT_LOG },
  },
  {
    id: "network-policy/blocks-call",
    says: [
      "<Policy denied DROPPED|drop (Policy denied)|policy-verdict:none INGRESS DENIED|policy-verdict:none EGRESS DENIED>",
    ],
    causes: ["unreachable", "dns-fails"],
    message: "a network policy drops this traffic: once one selects a Pod, all that it does not allow is denied",
    confirm: "kubectl get networkpolicies,ciliumnetworkpolicies,ciliumclusterwidenetworkpolicies -A",
    cures: {
      "allow the flow on both sides, DNS included; nodes and the API server need `toEntities` or `fromEntities`, since an `ipBlock` does not match them":
        "",
    },
  },
  {
    id: "network/addresses-used-up",
    says: ["postIpamFailure range is full"],
    causes: ["sandbox-fails"],
    message:
      "Cilium has handed out every address of this node's Pod range, or leaked them on Pods that failed to start",
    confirm: "kubectl exec -n kube-system ds/cilium -- cilium-dbg status --all-addresses",
    cures: {
      "restart that node's agent to free leaked addresses; if they are all in use, lower maxPods, or give new nodes a wider `clusterPoolIPv4MaskSize`":
        "",
    },
  },
  {
    id: "network/addresses-used-up",
    says: ["postIpamFailure <No more IPs available|no IPs currently available on the node>"],
    causes: ["sandbox-fails"],
    message:
      "cilium-operator has given this node no more addresses: the subnet is full, the instance has all the interfaces it can take, or the operator is down or lacks cloud permissions",
    confirm: "kubectl logs -n kube-system deploy/cilium-operator | kubewhy explain",
    cures: {
      "mend what the operator reports; add a subnet, turn prefix delegation on, or lower maxPods to what the instance type holds":
        "",
    },
  },
  {
    id: "network/cilium-overloaded",
    says: ["signal: killed … subsys=datapath-loader"],
    message: "the compiler that Cilium's agent runs is killed, most often at the Pod's memory limit",
    cures: { "raise or remove the agent's memory limit": "" },
  },
  {
    id: "network/cilium-needs-kernel",
    says: ["<Unable to mount BPF filesystem|failed to mount /sys/fs/bpf|Unable to set up BPF filesystem>"],
    message: "Cilium cannot mount the BPF file system, as on a node that is itself an unprivileged container",
    cures: {
      "mount it on the node, and share it; a node in a container has to be privileged":
        "sudo mount bpffs /sys/fs/bpf -t bpf && sudo mount --make-shared /sys/fs/bpf",
    },
  },
  {
    id: "network/cilium-setting",
    says: ["Failed to create peer <client|notify client> for peers"],
    causes: ["probe-fails", "crash"],
    message:
      "Hubble Relay cannot reach the agents through the Service hubble-peer: a firewall blocks TCP 4244 on the nodes, the cluster's DNS fails, or the cluster domain is not cluster.local",
    cures: {
      "open TCP 4244 between the nodes, check CoreDNS, and set the chart's `hubble.peerService.clusterDomain`": "",
    },
  },
  {
    id: "service/not-announced",
    says: ["failed to open ARP socket: no IPv4 address available for interface"],
    causes: ["unreachable"],
    message: "the L2 announcement policy selects an interface that has no IPv4 address on the node",
    cures: { "give the node an address on it, or narrow the policy's `interfaces`": "" },
  },
]);
