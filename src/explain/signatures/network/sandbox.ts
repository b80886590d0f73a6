import { type Sighting, signatures, type Values } from "../../signature.ts";
import { AFTER_RESET } from "../happenings.ts";
import { setAsideCniConfig } from "./commands.ts";
import { hasLeft } from "./signs.ts";

export const NETWORK_AGENTS = "kubectl get pods -A -o wide | grep -E 'flannel|calico|cilium|weave|aws-node'";
const ADD_ON = /flannel|calico|cilium|weave/;

/** The listed Pods are all of one add-on, and the plugin that fails is another's. */
function besideAnotherAddOn({ paste, found: { plugin = "calico" } }: Sighting): Values | undefined {
  const called = ADD_ON.exec(plugin)?.[0];
  const listed = paste.rowsOf("Pod").flatMap(({ name }) => ADD_ON.exec(name)?.[0] ?? []);
  return called && listed[0] && !listed.includes(called) ? { plugin: called, running: listed[0] } : undefined;
}

/** A CNI plugin is called for a Pod, and fails. */
export const sandboxSignatures = signatures({ from: "the network plugin", causes: ["sandbox-fails"] }, [
  {
    id: "network/stale-bridge",
    summary: "The node's bridge has the address of an earlier Pod range",
    says: [
      "{bridge} already has an IP address different from {range}",
      "failed to set bridge addr: {bridge} already has an IP address",
      "cni0 already has an IP address",
    ],
    confidence: "certain",
    causes: ["sandbox-fails"],
    message:
      "the bridge {bridge|cni0} is left from an earlier cluster or network, and keeps its old address[[; the node's range is now {range}]]",
    cures: {
      "delete the link on that node; it is made again":
        "sudo ip link delete cni0 && sudo systemctl restart containerd kubelet",
    },
  },
  {
    id: "network/stale-bridge",
    says: ["failed to set bridge addr"],
    unless: ["<already has an IP|could not add IP address>"],
    message:
      "the node's bridge cannot be given its address, most often because it is left from an earlier cluster or network and keeps the old one",
    confirm: "ip address show cni0",
    cures: {
      "delete the link on that node; it is made again":
        "sudo ip link delete cni0 && sudo systemctl restart containerd kubelet",
    },
  },
  {
    id: "network/addresses-used-up",
    summary: "The node has no Pod addresses left",
    says: ["no IP addresses available in <range set|network>", "<allocate|IP|address> … range is full"],
    message:
      "every address of the node's Pod range is reserved, most often for Pods that are gone, in /var/lib/cni/networks",
    confirm: "sudo ls /var/lib/cni/networks/*/ | wc -l",
    cures: {
      "drain the node, remove the stale files in /var/lib/cni/networks, and restart the kubelet; if they are all in use, widen the CIDR or lower maxPods":
        "",
    },
  },
  {
    id: "network/no-ipv6",
    summary: "The CNI config has an IPv6 range, and the node has IPv6 off",
    says: [
      "failed to set bridge addr: could not add IP address to {bridge}: permission denied",
      "failed to set bridge addr: could not add IP address {address} to {bridge}: permission denied",
      "failed to add route {:: … operation not supported",
      "/proc/sys/net/ipv6/conf/ … no such file or directory",
    ],
    when: ["<sandbox|cni|flannel|cilium|calico>"],
    message:
      "the CNI config has an IPv6 range or route, and IPv6 is turned off on the node; the runtime's own default bridge config has one",
    confirm: "ls /etc/cni/net.d; sysctl net.ipv6.conf.all.disable_ipv6",
    cures: {
      "take the IPv6 range and route out of that file, or delete it if it is not your add-on's (100-crio-bridge.conf, 10-containerd-net.conflist); or turn IPv6 on":
        "",
    },
  },
  {
    id: "network/no-veth",
    summary: "The kernel cannot make a Pod's interfaces",
    says: [
      "<failed to make veth pair|failed to create veth|unable to create veth pair|failed to create bridge|could not add cni0> … <operation not supported|package not installed>",
      "failed to make veth pair: operation not supported",
      "failed to setup network for sandbox {sandbox}: operation not supported",
      "failed (add): operation not supported",
    ],
    message:
      "the kernel cannot load a module that the Pod network needs (veth, bridge, vxlan): it was updated and the node not rebooted, or its extra modules are not installed, as on Ubuntu for the Raspberry Pi",
    confirm: "sudo modprobe -a veth bridge",
    cures: { "reboot into the installed kernel, or install its extra modules (linux-modules-extra-raspi)": "" },
  },
  {
    id: "network/windows-host-network",
    summary: "Windows cannot make the Pod network",
    says: ["<hcnCreateNetwork|hcnCreateEndpoint|hnsCall|hcnOpenNetwork> failed in Win32: {reason…} (0x"],
    message:
      "the Windows host network service fails ({reason}): the add-on names the wrong adapter, a network of an earlier run is left, or Windows lacks updates",
    confirm: "Get-NetAdapter; Get-HnsNetwork",
    cures: {
      "name the node's real adapter, remove the stale network with Remove-HnsNetwork, install the updates, and reboot":
        "",
    },
  },
  {
    id: "network/stale-interface",
    summary: "An interface or route of an earlier Pod is in the way",
    says: [
      "container veth name … already exists",
      "failed to add route … file exists",
      "error adding host side routes for interface",
      "failed to rename link … file exists",
      "has been allocated to … duplicate allocation is not allowed",
    ],
    message:
      "the Pod's interface, address or route exists already: an earlier attempt left it, or two plugins set the same one up",
    confirm: "ls /etc/cni/net.d; ip route",
    cures: {
      "delete the Pod; if that is not enough, leave one config in /etc/cni/net.d, remove the stale route, or drain and reboot the node":
        "",
    },
  },
  {
    id: "network/plugin-killed",
    summary: "A CNI plugin dies without a word",
    says: [
      "netplugin failed with no error message",
      "netplugin failed but error parsing its diagnostic message",
      "failed to setup network for sandbox {sandbox}: unexpected end of JSON input",
    ],
    causes: ["sandbox-fails", "stuck-deleting"],
    message:
      "the CNI plugin dies without an answer: it hangs on the API server until the runtime kills it, the node is short of memory, or its binary is damaged",
    confirm: "sudo dmesg -T | grep -iE 'killed|segfault'",
    cures: {
      "check that the node reaches the API server's cluster IP, with no proxy between; then restart the network add-on's Pod there, which installs the binary again":
        "",
    },
  },
  {
    id: "network/other-config-wins",
    says: ["plugin type={plugin} <failed|name>", "<from|to> network {plugin}/", "error getting ClusterInformation"],
    derive: besideAnotherAddOn,
    causes: ["no-network", "pod-traffic-broken"],
    message:
      "the cluster runs {running|another network add-on}, and the node still calls {plugin|an earlier one}, whose config is left in /etc/cni/net.d and comes first",
    confirm: "ls /etc/cni/net.d",
    cures: { "delete that file on every node, restart the runtime, and recreate the Pods": "" },
  },
  {
    id: "network/agent-not-running",
    says: ["/var/lib/calico/nodename: no such file", "check that the calico/node container is running and has mounted"],
    is: "no-network",
    confidence: "likely",
    until: ["Started container coredns"],
    unless: ["Failed to stat() nodename file"],
    message:
      "calico-node is not running on this node, though its CNI config is there: it crashes or has not started, or Calico was removed and its config left",
    confirm: "kubectl get pods -A -l k8s-app=calico-node -o wide; ls /etc/cni/net.d",
    cures: {
      "if you use Calico, apply its manifest again and explain calico-node's log; if not, delete its files from /etc/cni/net.d on every node, and restart the runtime":
        "",
    },
    cases: [
      {
        when: [...hasLeft("calico"), ...AFTER_RESET],
        message: "Calico's CNI config is left in /etc/cni/net.d from an earlier installation, and is still used",
        confirm: "ls /etc/cni/net.d",
        cures: {
          "move it away on every node, restart the runtime, and recreate the Pods": setAsideCniConfig("calico"),
        },
      },
      {
        when: ["calico-node-{suffix} 0/1 <Init:|><ImagePullBackOff|ErrImagePull>"],
        message: "calico-node cannot pull its image, so it has not started on this node",
        cures: { "let the node reach Calico's registry, or load the images from a mirror": "" },
      },
    ],
  },
  {
    id: "network/agent-not-running",
    says: [
      "dial tcp 127.0.0.1:6784: <connect|getsockopt>: connection refused",
      "unable to allocate IP address: Post http://127.0.0.1:6784",
    ],
    yieldsTo: ["network/api-service-unreachable"],
    is: "no-network",
    confidence: "likely",
    message:
      "weave-net is not running on this node, though its CNI config is there: it crashes, often because it cannot reach the API server or its range overlaps the host's, or it was removed",
    confirm: `${NETWORK_AGENTS}; ls /etc/cni/net.d`,
    cures: {
      "mend or reinstall that DaemonSet; if you removed Weave, delete its leftover config from /etc/cni/net.d on every node, and restart the runtime":
        "",
    },
    cases: [
      {
        when: hasLeft("weave"),
        message: "Weave's CNI config is left in /etc/cni/net.d, and is still used",
        cures: {
          "move it away on every node, restart the runtime, and recreate the Pods": setAsideCniConfig("weave"),
        },
      },
    ],
  },
  {
    id: "network/agent-not-running",
    summary: "A network's CNI config is on the node, and its agent is not running",
    says: [
      "error getting ClusterInformation",
      "<cni.sock|multus.sock|ovn-cni-server.sock|kube-ovn-daemon.sock|cni-server.sock>: connect: <no such file|connection refused>",
      "still waiting for readinessindicatorfile",
    ],
    yieldsTo: [
      "network/api-service-unreachable",
      "network/calico-token",
      "network/calico-incomplete",
      "host/proxy",
      "certificate/wrong-name",
    ],
    is: "no-network",
    confidence: "likely",
    message:
      "the node's CNI config calls a network agent, such as calico-node or Multus, that is not running there: it crashes, or was removed and its config left",
    confirm: `${NETWORK_AGENTS}; ls /etc/cni/net.d`,
    cures: {
      "mend or reinstall that DaemonSet; if you removed that network, delete its leftover config from /etc/cni/net.d on every node, and restart the runtime":
        "",
    },
    cases: [
      {
        when: [...hasLeft("calico"), "<uninstalled|removed|deleted> multus"],
        message: "the CNI config of a removed network is left in /etc/cni/net.d, and is still used",
        confirm: "ls /etc/cni/net.d",
        cures: { "delete it on every node, restart the runtime, and recreate the Pods": "" },
      },
    ],
  },
  {
    id: "pod/no-sandbox",
    says: ["failed to Statfs /proc/{pid}/ns/net: no such file", "failed to open netns /proc/{pid}/ns/net"],
    until: ["Started container"],
    message:
      "the sandbox dies before its network is set up, most often killed at a memory limit that is far too low, such as 128m for 128Mi",
    confirm: "sudo dmesg -T | grep -i killed",
    cures: { "write the Pod's memory in Mi or Gi, and raise its limit": "" },
  },
  {
    id: "host/proxy",
    says: ["failed (add): … https://{address}:443/api … <: Service Unavailable|proxyconnect|: Bad Gateway>"],
    message:
      "the CNI plugin inherits the container runtime's HTTP proxy, which cannot reach the API server's cluster IP",
    confirm: "systemctl show containerd -p Environment",
    cures: {
      "add the Service range, the Pod range and the nodes to NO_PROXY in the runtime's unit, and restart it": "",
    },
  },
  {
    id: "host/sandbox-image",
    from: "the kubelet",
    says: ["failed pulling image … /pause … <request canceled|i/o timeout|connection refused|Client.Timeout>"],
    causes: ["sandbox-fails", "control-plane-down"],
    message: "the node cannot pull the pause image that every Pod starts with, because its registry is out of reach",
    cures: {
      "give Docker a proxy, name a mirror with cri-dockerd's --pod-infra-container-image, or pull it from a mirror and tag it with that name":
        "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["failed to get pod annotation: timed out waiting for annotations", "timed out waiting for OVS port binding"],
    is: "no-network",
    confidence: "likely",
    message:
      "OVN-Kubernetes does not set the Pod's port up in time: its control plane, or ovnkube-node on this node, is down or overloaded",
    confirm: "kubectl get pods -A -o wide | grep ovnkube",
    cures: { "restart the node's ovnkube-node Pod, and check that the nodes reach each other on UDP 6081": "" },
  },
  {
    id: "network/windows-host-network",
    says: ["Error response from daemon: network host not found"],
    message: "Docker on this Windows node has no network called `host`, which Pods with `hostNetwork` need",
    cures: { "create it on the node": "docker network create -d nat host" },
  },
  {
    id: "network/windows-host-network",
    says: ["Unable to find HNS Network specified"],
    causes: ["pod-traffic-broken"],
    message:
      "the Windows network that kube-proxy is told to use does not exist: the CNI add-on has not made it yet, or calls it otherwise",
    confirm: "Get-HnsNetwork",
    cures: { "start the add-on first, and give kube-proxy's --network-name the name that is listed": "" },
  },
]);
