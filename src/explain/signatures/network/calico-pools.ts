import { signatures } from "../../signature.ts";

/** Calico's IP pools. */
export const calicoPoolSignatures = signatures({ from: "Calico", causes: ["network-agent-fails", "probe-fails"] }, [
  {
    id: "network/ranges-clash",
    summary: "The network add-on's range does not fit the cluster or the host",
    says: ["IPPool {range} is not within the platform's configured pod network CIDR"],
    confidence: "certain",
    message: "Calico's pool {range} is not within the cluster's Pod range",
    cures: {
      "set `ipPools[].cidr` in the Installation (custom-resources.yaml) to the cluster's --pod-network-cidr":
        "kubectl edit installation default",
    },
  },
  {
    id: "network/no-pod-range",
    says: ["kubeadm configuration is missing required podSubnet field"],
    message: "the cluster was made without --pod-network-cidr, from which Calico's operator takes its pool",
    cures: {
      "add `podSubnet` under `networking` in kubeadm's config, or init again with --pod-network-cidr=192.168.0.0/16":
        "kubectl -n kube-system edit configmap kubeadm-config",
    },
  },
  {
    id: "network/addresses-used-up",
    says: [
      "<no configured Calico pools|no pools found for this node|IPAM allocated only 0|No IPs available in pools|No more free affine blocks|IPAM: all pools exhausted>",
    ],
    causes: ["sandbox-fails"],
    message:
      "Calico has no address for the Pod: no enabled IPPool selects this node, or the pool's blocks are all taken, perhaps by nodes and Pods that are gone",
    confirm: "calicoctl ipam show --show-blocks",
    cures: { "add or enable an IPPool, or release what has leaked": "calicoctl ipam check" },
  },
  {
    id: "network/ranges-clash",
    says: ["Invalid CIDR specified in CALICO_IPV4POOL_CIDR", "Invalid CIDR specified in CALICO_IPV6POOL_CIDR"],
    confidence: "certain",
    message: "the pool in calico-node's CALICO_IPV4POOL_CIDR or CALICO_IPV6POOL_CIDR is not a range of that family",
    cures: { "write the cluster's Pod range there, in a form like 10.244.0.0/16": "" },
  },
  {
    id: "network/ranges-clash",
    says: ["IPPool CIDR overlaps with IPPool", "IP pool size is too small for use with Calico IPAM"],
    message: "Calico refuses the IPPool: it overlaps another, or is smaller than one block (/26 by default)",
    confirm: "kubectl get ippools -o yaml",
    cures: {
      "choose a free range, or a larger `blockSize`; to replace a pool, add the new one, disable the old, and recreate the Pods":
        "",
    },
  },
  {
    id: "network/calico-incomplete",
    says: ["Unable to modify IP pools while Calico API server is unavailable"],
    message: "the operator changes IP pools through Calico's API server, which is not installed or not ready",
    confirm: "kubectl get tigerastatus",
    cures: {
      "create the APIServer `default` from custom-resources.yaml or mend its Pods, or put `ipPools` back as it was": "",
    },
  },
  {
    id: "network/ranges-clash",
    says: ["Cannot update an IP pool not owned by the operator"],
    message: "the Installation lists an IPPool that was made or changed by hand, and differs from it",
    confirm: "kubectl get ippools -o yaml",
    cures: { "make the entry in `ipPools` match that pool, or take it out and manage the pool by hand": "" },
  },
  {
    id: "network/ranges-clash",
    says: [
      "<the requested|provided> IP address … is not in a configured pool",
      "the given pool ({range}) does not exist, or is not enabled",
    ],
    causes: ["sandbox-fails"],
    message:
      "the Pod's or its namespace's cni.projectcalico.org annotation asks for an address or a pool that no enabled IPPool has",
    confirm: "kubectl get ippools.crd.projectcalico.org -o yaml",
    cures: { "correct the annotation, or create that IPPool": "" },
  },
]);
