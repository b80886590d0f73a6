import { signatures } from "../../signature.ts";
import { NO_CHECKSUM_OFFLOAD } from "./commands.ts";

/** Something else on the node takes over the network add-on's interfaces, or spoils its packets. */
export const hostManagerSignatures = signatures({ from: "the node", causes: ["pod-traffic-broken"] }, [
  {
    id: "network/pods-cut-off",
    says: [
      "cali{suffix}: connecting (getting IP configuration)",
      "cali{suffix} ether <degraded|carrier|routable> configuring",
      "dhcpcd[{process}]: <flannel.1|cni0>: <adding default route|using static address|using IPv4LL address>",
    ],
    message:
      "the node's network manager (NetworkManager, systemd-networkd or dhcpcd) configures the network add-on's interfaces too, and replaces their addresses and routes",
    confirm: "ip route; nmcli device; networkctl",
    cures: {
      "have it leave cali*, tunl*, vxlan.calico, flannel*, cni0 and veth* alone (`unmanaged-devices`, `Unmanaged=yes` or `denyinterfaces`), and reboot":
        "",
    },
  },
  {
    id: "network/pods-cut-off",
    says: ["bad udp cksum"],
    when: [
      "<vmware|vsphere|esxi|vmxnet3> … <times out|timed out|timeout>",
      "<times out|timed out|timeout> … <vmware|vsphere|esxi|vmxnet3>",
    ],
    message:
      "VMware's vmxnet3 adapter gives VXLAN packets bad checksums, so a ping crosses between nodes and TCP does not",
    cures: { "turn that offload off on every node, for flannel.1 or vxlan.calico, also at boot": NO_CHECKSUM_OFFLOAD },
  },
  {
    id: "host/sysctl",
    says: ["can't create /proc/sys/net/ipv4/ip_forward: Read-only file system"],
    when: ["[ 0 != 1 ]"],
    confidence: "certain",
    from: "k3s's ServiceLB",
    causes: ["crash"],
    message: "k3s's svclb Pods need IP forwarding inside the Pod, which Calico and Canal turn off by default",
    cures: {
      "set `containerIPForwarding: Enabled` in Calico's Installation, or `allow_ip_forwarding` under `container_settings` in its CNI config, and recreate the Pods":
        "",
    },
  },
  {
    id: "network/pods-cut-off",
    says: ["<delayed connect error: 113|delayed_connect_error:_113|delayed connect error: No route to host>"],
    from: "Envoy",
    causes: ["unreachable"],
    message:
      "Envoy has no route to the Pod: a node's firewall, most often firewalld, rejects the traffic, or the Pod is gone and Envoy's endpoints are stale",
    confirm: "kubectl get endpoints {-n}",
    cures: {
      "let the Pod range and the overlay's port through on every node; if the address is no Pod's, check that the proxy reaches its control plane":
        "",
    },
  },
]);
