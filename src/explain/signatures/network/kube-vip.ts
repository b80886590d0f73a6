import { signatures } from "../../signature.ts";

/** kube-vip, which holds the control plane's or a Service's virtual address. */
export const kubeVipSignatures = signatures({ from: "kube-vip", causes: ["crash", "unreachable", "api-unreachable"] }, [
  {
    id: "network/wrong-interface",
    says: ["{link} is not valid interface, reason:"],
    message: "kube-vip's `vip_interface` is {link}, and this node has no such interface that is up",
    confirm: "ip -brief address",
    cures: { "set `vip_interface` to the name that it has on this node, without spaces": "" },
  },
  {
    id: "service/no-load-balancer",
    says: ["no address pools could be found"],
    causes: ["unreachable"],
    message: "kube-vip's cloud provider has no range to give addresses from",
    cures: { "add `range-global` or `cidr-global` to the ConfigMap kubevip in kube-system": "" },
  },
]);
