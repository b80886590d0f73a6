import { signatures } from "../../signature.ts";
import { COREDNS_EVENTS } from "./commands.ts";

const IPAMD_LOG = "sudo tail -n 100 /var/log/aws-routed-eni/ipamd.log | kubewhy explain";

/** The clouds' own Pod networks. */
export const cloudCniSignatures = signatures({ from: "the network plugin", causes: ["sandbox-fails"] }, [
  {
    id: "cloud/no-permission",
    says: [
      "MissingIAMPermissions",
      "ipamd init: … <UnauthorizedOperation|WebIdentityErr|not authorized>",
      "Unauthorized operation: failed to call ec2:{action}",
    ],
    causes: ["network-agent-fails", "probe-fails"],
    message: "aws-node may not manage network interfaces: its IAM role, or the node's, lacks AmazonEKS_CNI_Policy",
    cures: {
      "attach AmazonEKS_CNI_Policy to the role of the aws-node ServiceAccount, or to the node's role, and restart aws-node":
        "",
    },
  },
  {
    id: "network/eni-config-missing",
    summary: "Custom networking is on, and the node has no ENIConfig",
    says: [
      "<eniconfig: eniconfig is not available|error while retrieving eniconfig|Failed to get pod ENI config>",
      "ENIConfig.crd.k8s.amazonaws.com {config} not found",
    ],
    causes: ["network-agent-fails", "probe-fails"],
    message: "the VPC CNI uses custom networking, and finds no ENIConfig[[ {config}]] for this node",
    cures: {
      "create one for each zone, named after it, and set ENI_CONFIG_LABEL_DEF=topology.kubernetes.io/zone on aws-node":
        "",
    },
  },
  {
    id: "network/addresses-used-up",
    says: ["InsufficientCidrBlocks", "not enough free cidr blocks"],
    message: "the subnet has no free /28 left for prefix delegation, though single addresses may be free",
    cures: {
      "put the nodes in a new subnet or reserve prefixes in this one, or turn ENABLE_PREFIX_DELEGATION off": "",
    },
  },
  {
    id: "network/addresses-used-up",
    says: [
      "<failed to allocate branch ENI to pod|BranchAllocationFailed|The instance type is not supported for trunk interface|is not supported for trunk interface>",
    ],
    message:
      "a Pod with its own security groups gets no branch interface: the instance type has no trunking (the t family), the cluster's role lacks AmazonEKSVPCResourceController, or a group does not exist",
    cures: {
      "use a Nitro type with trunking, attach that policy, set ENABLE_POD_ENI=true on aws-node, and replace the nodes":
        "",
    },
  },
  {
    id: "network/addresses-used-up",
    says: [
      "failed to assign an IP address to container",
      "InsufficientFreeAddressesInSubnet",
      "<no available IP/Prefix addresses|datastore has no available IP|assignPodIPv4AddressUnsafe: no available IP addresses>",
    ],
    message:
      "the subnet has no free address for the AWS VPC CNI to give; otherwise the instance has reached its limit of interfaces and addresses",
    confirm: "aws ec2 describe-subnets --query 'Subnets[].[SubnetId,AvailableIpAddressCount]'",
    cures: {
      "add subnets or a secondary CIDR, lower WARM_IP_TARGET, enable prefix delegation, or use a larger instance type, with maxPods to match":
        "",
    },
    cases: [
      {
        when: ["<prefix delegation|ENABLE_PREFIX_DELEGATION>"],
        message:
          "with prefix delegation the VPC CNI needs a whole free /28, and the subnet is too full or too fragmented for one",
        cures: {
          "put the nodes in a new subnet or reserve prefixes in this one, or turn ENABLE_PREFIX_DELEGATION off": "",
        },
      },
      {
        when: ["<max-pods|maxPods|t2.micro|t3.micro|t2.small|t3.small|t3.nano|custom networking>"],
        message:
          "the kubelet takes more Pods than the instance type has addresses for; otherwise the subnet is used up",
        cures: {
          "lower maxPods to what the type holds (custom networking takes one interface), enable prefix delegation, or use a larger type":
            "",
        },
      },
    ],
  },
  {
    id: "network/agent-not-running",
    says: [
      "timeout: failed to connect service :50051",
      "<Timed out waiting for IPAM daemon to start|Failed to wait for IPAM daemon to complete|Retrying waiting for IPAM-D>",
    ],
    until: ["<Successfully copied CNI plugin binary and config file|Foregrounding IPAM daemon>"],
    is: "network-agent-fails",
    causes: ["probe-fails"],
    confidence: "likely",
    message:
      "aws-node's address daemon does not start: its IAM role lacks AmazonEKS_CNI_Policy, it cannot reach the API server (kube-proxy) or the EC2 API, or its version does not fit the cluster",
    confirm: IPAMD_LOG,
    cures: {
      "attach AmazonEKS_CNI_Policy, check that kube-proxy runs on the node, and update the vpc-cni and kube-proxy add-ons to the cluster's version":
        "",
      "in a private subnet, give the nodes a NAT gateway or an EC2 endpoint": "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["dial tcp 127.0.0.1:50051: <connect: connection refused|i/o timeout>"],
    is: "no-network",
    confidence: "likely",
    message:
      "aws-node is not running on this node: it is still starting, crashes (often for want of AmazonEKS_CNI_Policy), or was removed and its CNI config left",
    confirm: "kubectl -n kube-system get pods -l k8s-app=aws-node -o wide",
    cures: {
      "mend it, with the reason from its log on the node": IPAMD_LOG,
      "if another network has replaced it, delete 10-aws.conflist from /etc/cni/net.d, or replace the nodes": "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["dial tcp <127.0.0.1|[::1]>:10090: connect: connection refused"],
    until: ["Started container"],
    is: "no-network",
    confidence: "likely",
    message: "azure-cns is not running on this node; on a new node that passes within a minute",
    confirm: "kubectl -n kube-system get pods -l k8s-app=azure-cns -o wide",
    cures: { "if it lasts, restart that Pod, or reimage the node": "" },
  },
  {
    id: "network/addresses-used-up",
    says: [
      "Failed to allocate <address|pool>: … No available <addresses|address pools>",
      "<not enough IPs available|no IPs available, waiting on Azure CNS>",
      "SubnetIsFull",
    ],
    message:
      "Azure CNI has no address left: the subnet is full, or the node's own (maxPods of them) are taken or leaked",
    cures: { "move to a larger subnet or to overlay mode; if addresses have leaked, reimage the node": "" },
  },
  {
    id: "network/addresses-used-up",
    says: ["IP_SPACE_EXHAUSTED"],
    causes: ["network-agent-fails", "no-scaling"],
    message: "the cluster's Pod range has no block left for another node; each takes a whole one, a /24 by default",
    cures: {
      "give the cluster a wider or a further Pod range, or smaller blocks (--node-cidr-mask-size; on GKE, a node pool with fewer Pods per node)":
        "",
    },
  },
  {
    id: "network/no-cloud-route",
    summary: "The cloud has no route to the node's Pods",
    says: ["<NoRouteCreated|RouteController failed to create a route|Could not create route|FailedToCreateRoute>"],
    until: ["RouteController created a route"],
    causes: ["node-not-ready", "pod-traffic-broken"],
    message:
      "the cloud controller cannot add the node's Pod range to the route table: it lacks rights, the table is full or not tagged, or the range lies outside the network",
    cures: {
      "give its identity rights on the route table; with an overlay network, run it with --configure-cloud-routes=false":
        "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["panic: runtime error … amazon-vpc-cni-k8s/pkg/ipamd"],
    causes: ["network-agent-fails", "crash"],
    message:
      "aws-node's address daemon panics, most often because this release of the VPC CNI is older than the node's instance type",
    cures: { "update the vpc-cni add-on, or use an older instance type": "" },
  },
  {
    id: "dns/coredns-fails",
    from: "EKS",
    says: ["EKS Add-On … coredns … DEGRADED", "coredns … InsufficientNumberOfReplicas"],
    causes: ["wait-fails"],
    message:
      "the coredns add-on has no node to run on: it was made before any node group was ready, the nodes are tainted, or the cluster has only Fargate",
    confirm: COREDNS_EVENTS,
    cures: {
      "create it after the node group; on Fargate, add a profile for kube-system and set the add-on's `computeType` to Fargate":
        "",
    },
  },
  {
    id: "network/windows-host-network",
    says: ["pod does not have label vpc.amazonaws.com/PrivateIPv4Address"],
    message:
      "EKS gives no address to this Windows Pod: Windows IPAM is not turned on, or the Pod lacks the `nodeSelector` for Windows",
    cures: {
      'set `enable-windows-ipam: "true"` in the ConfigMap amazon-vpc-cni, attach AmazonEKSVPCResourceController to the cluster\'s role, and select kubernetes.io/os: windows':
        "",
    },
  },
  {
    id: "network/agent-not-running",
    says: ["add cmd: failed to setup network policy"],
    causes: ["sandbox-fails"],
    message:
      "the VPC CNI waits for its network policy agent, and aws-eks-nodeagent is missing from aws-node, does not run, or is of another version",
    confirm: "kubectl -n kube-system logs daemonset/aws-node -c aws-eks-nodeagent",
    cures: { "install the whole vpc-cni add-on or manifest of one version, rather than changing its image alone": "" },
  },
]);
