import { signatures } from "../../signature.ts";

/** A node lacks the interface, route or kernel support that an overlay needs, whichever add-on makes it. */
export const nodeLinkSignatures = signatures({ from: "the network plugin", causes: ["network-agent-fails", "crash"] }, [
  {
    id: "network/no-vxlan",
    summary: "The kernel lacks VXLAN",
    says: [
      "<Error registering network|failed to register flannel network|flannel exited|failed to create vxlan interface|Failed to configure VXLAN tunnel device|setting up vxlan device|VXLAN init>: operation not supported",
      "<creating vxlan device|creating device cilium_vxlan|Failed to configure VXLAN tunnel device> … operation not supported",
    ],
    message: "the kernel has no vxlan module, as on Ubuntu for the Raspberry Pi",
    cures: {
      "install the extra modules and reboot, or use flannel's host-gw backend":
        "sudo apt-get install -y linux-modules-extra-raspi",
    },
    cases: [
      {
        when: ["<lxc|lxd|openvz|wsl>"],
        message: "the host's kernel has not loaded the vxlan module, and a node in a container cannot load it",
        cures: { "load it on the host, or use flannel's host-gw backend": "sudo modprobe vxlan" },
      },
    ],
  },
  {
    id: "host/kernel-module",
    says: [
      "<could not create wireguard interface|failed to add wireguard link|Failed to create wireguard device> … <not supported|unknown device type>",
    ],
    message: "the network is set to WireGuard, which this kernel lacks; it is built in from Linux 5.6",
    cures: {
      "upgrade the kernel or install the module on every node, or use the vxlan backend": "sudo modprobe wireguard",
    },
  },
  {
    id: "network/no-ipv6",
    says: [
      "<IPv6 was enabled but no IPv6 address was found on node|failed to get default v6 interface|Unable to find default v6 route|failed to find IPv6 address for interface>",
    ],
    message:
      "the cluster is dual-stack, and this node has no IPv6 address or default route on the interface that it uses",
    cures: { "give it both, and list both addresses in --node-ip; or take the IPv6 ranges out": "" },
  },
  {
    id: "network/stale-bridge",
    says: [
      "failed to <configure|ensure address of> interface flannel.1",
      "link has incompatible addresses",
      "failed to add vxlanRoute … invalid argument",
      "failed to set interface flannel.1 to UP state: address already in use",
    ],
    message:
      "a VXLAN device of an earlier cluster or another network add-on is in flannel's way: it has another address, or holds UDP 8472",
    confirm: "ip -d link show type vxlan",
    cures: {
      "delete the old device on that node (flannel.1, cilium_vxlan, vxlan.calico), and restart flannel's Pod":
        "sudo ip link delete flannel.1",
    },
  },
  {
    id: "network/no-common-segment",
    summary: "Direct routes need the nodes on one network segment",
    says: [
      "Error adding route to … network is unreachable",
      "not supported by host-gw backend",
      "route to destination … contains gateway … must be directly reachable",
      "reconciling node routes: network is unreachable",
    ],
    causes: ["pod-traffic-broken"],
    message: "the network add-on routes to other nodes directly, and they are behind a router or NAT",
    cures: {
      "use an overlay: flannel's vxlan or wireguard backend, or Cilium's tunnel mode without `autoDirectNodeRoutes`":
        "",
    },
  },
  {
    id: "network/no-vxlan",
    says: ["<failed to register flannel network|flannel exited>: invalid argument"],
    message:
      "the kernel refuses flannel's VXLAN interface as asked for: it is too old for an option, or flannel.1 is left from other settings",
    cures: { "delete the link flannel.1 and restart; otherwise upgrade the kernel, or use the host-gw backend": "" },
  },
  {
    id: "network/stale-bridge",
    says: ["Failed to configure VXLAN tunnel device … <address already in use|file exists>"],
    message: "a VXLAN device of another or an earlier network add-on holds the same port or id on this node",
    confirm: "ip -d link show type vxlan",
    cures: { "delete the old device (flannel.1, cilium_vxlan) or reboot the node, and restart calico-node": "" },
  },
  {
    id: "network/no-vxlan",
    says: ["failed to <setup|set up> network for sandbox"],
    when: ["<raspberry|raspi> … <21.10|22.04>", "<21.10|22.04> … <raspberry|raspi>"],
    confidence: "possible",
    causes: ["sandbox-fails"],
    message:
      "Ubuntu 21.10 and 22.04 for the Raspberry Pi come without the vxlan module, which the network add-on needs",
    confirm: "sudo modprobe vxlan",
    cures: { "install the extra modules, and reboot": "sudo apt-get install -y linux-modules-extra-raspi" },
  },
  {
    id: "host/kernel-module",
    says: [
      "<Failed to add non-existent interface nodelocaldns|Error checking dummy device nodelocaldns|Failed to create dummy interface> … operation not supported",
    ],
    message: "the node's kernel lacks the dummy module, with which NodeLocal DNSCache and IPVS make their interfaces",
    cures: {
      "load it now and at boot; on Ubuntu for the Raspberry Pi it comes with linux-modules-extra-raspi":
        "sudo modprobe dummy",
    },
  },
  {
    id: "network/stale-bridge",
    says: ["Existing bridge type {old} is different than requested"],
    message: "Weave's bridge is left on the node from a run with another datapath",
    cures: { "reboot the node, or delete the links `weave` and `datapath`, and restart Weave's Pod": "" },
  },
  {
    id: "network/kube-proxy-fails",
    says: ["Set cannot be destroyed: it is in use by a kernel component"],
    when: ["weave"],
    message: "this Weave does not start on a node whose iptables uses the nft backend",
    cures: { "upgrade it to 2.8.1 or, since Weave Net is no longer maintained, move to another add-on": "" },
  },
  {
    id: "network/windows-host-network",
    says: ["An adapter was not found. (0x803b0006)"],
    message:
      'the network add-on names an adapter that this Windows node does not have, often the default "Ethernet", or a virtual switch already holds it',
    confirm: "Get-NetAdapter; Get-HnsNetwork",
    cures: { "give the add-on the adapter's real name, or remove the old network with Remove-HnsNetwork": "" },
  },
  {
    id: "network/wrong-interface",
    says: ["bird: KIF: Invalid interface address {address} for {link}"],
    when: ["<BIRD is not ready|not ready|0/1>"],
    message:
      "Calico's BIRD cannot use {address} of {link}, and calico-node may have taken that interface for the node's",
    cures: { "name the node's real interface in IP_AUTODETECTION_METHOD, or use kubernetes-internal-ip": "" },
  },
]);
