import { signatures } from "../../signature.ts";

const PLACED = "Successfully assigned";
const MAY_NOT = "is not authorized to perform: autoscaling:";
const DISCOVER = {
  "turn autoscaling on for a pool; on AWS, tag the group k8s.io/cluster-autoscaler/enabled and k8s.io/cluster-autoscaler/CLUSTER, as --node-group-auto-discovery expects":
    "",
};

/** Why Cluster Autoscaler adds no node. */
export const scaleUpSignatures = signatures(
  { from: "Cluster Autoscaler", causes: ["no-scaling"], confidence: "certain" },
  [
    {
      id: "cloud/no-permission",
      says: [`assumed-role/{role}/i-{instance} ${MAY_NOT}{action}`],
      causes: ["app-fails", "pending", "no-scaling"],
      confidence: "likely",
      message:
        "the autoscaler runs under the node's role, {role}, which lacks the permission autoscaling:{action}; no role of its own reaches its ServiceAccount",
      cures: {
        "give its ServiceAccount a role with the autoscaler's IAM policy (IRSA or Pod Identity), check that the Pod uses that very ServiceAccount, and restart it":
          "",
        "or attach that policy to the node's role; any tag that its conditions name must be on the Auto Scaling group":
          "",
      },
    },
    {
      id: "cloud/no-permission",
      says: [`${MAY_NOT}<SetDesiredCapacity|TerminateInstanceInAutoScalingGroup> on resource: arn:aws:autoscaling`],
      unless: ["/i-0"],
      causes: ["pending", "no-scaling"],
      confidence: "likely",
      message:
        "the autoscaler's IAM policy does not let it resize this group: the tags in the policy's condition are not those on the Auto Scaling group, or the action is missing",
      cures: {
        "make the condition's tag keys and values match the group's, and allow SetDesiredCapacity and TerminateInstanceInAutoScalingGroup":
          "",
      },
    },
    {
      id: "scale-up/maximum-size",
      summary: "The node group is at its maximum",
      says: [
        "max node group size reached",
        "<node group|scale-up|scale up> … max size reached",
        "max cluster <cpu|memory|cpu, memory> limit reached",
        "all available instance types exceed limits for",
        "node limits have been exhausted for nodepool",
        "resource usage of … exceeds limit of",
        "scale-up … max limit reached",
      ],
      until: [PLACED],
      causes: ["pending", "no-scaling"],
      message: "no node is added, because the node group or the cluster is at its maximum size",
      cures: { "raise the group's maximum (max nodes, or the NodePool's limits), or lower the requests": "" },
    },
    {
      id: "cloud/no-permission",
      says: [
        "<Failed to generate AWS EC2 Instance Types|Failed to create AWS Manager|Failed to regenerate ASG cache> … <UnauthorizedOperation|NoCredentialProviders|no EC2 IMDS role found>",
      ],
      causes: ["app-fails", "pending", "no-scaling"],
      confidence: "likely",
      message:
        "the autoscaler has no IAM role of its own, or its policy lacks an action such as ec2:DescribeInstanceTypes",
      cures: {
        "give its ServiceAccount a role with the current autoscaler policy (IRSA or Pod Identity), and restart it": "",
      },
    },
    {
      id: "scale-up/no-region",
      summary: "Cluster Autoscaler does not know its AWS region",
      says: ["<ASG|AWS Manager> … MissingRegion"],
      message: "the autoscaler was not told its region, and cannot ask the instance metadata for it",
      cures: { "set it": "kubectl -n kube-system set env deployment/cluster-autoscaler AWS_REGION=REGION" },
    },
    {
      id: "scale-up/cloud-refuses",
      says: [
        "<GCE quota exceeded|VcpuLimitExceeded|MaxSpotInstanceCountExceeded|scale.up.error.quota.exceeded>",
        "Operation could not be completed as it results in exceeding approved … quota",
      ],
      when: ["<autoscaler|scale up|scale.up|karpenter|nodeclaim>"],
      until: [PLACED],
      causes: ["pending", "no-scaling"],
      message:
        "no node is added, because the cloud account's quota is used up: for CPUs, GPUs, disk space or addresses in that region",
      cures: { "request a higher quota, free what is unused, or lower the Pod's requests": "" },
    },
    {
      id: "scale-up/cloud-refuses",
      says: ["<IP space exhausted|scale.up.error.ip.space.exhausted>"],
      until: [PLACED],
      causes: ["pending", "no-scaling"],
      message: "no node is added, because its subnet or the Pod range has no addresses left",
      cures: { "add a subnet or a secondary Pod range, or use a pool with fewer Pods for each node": "" },
    },
    {
      id: "scale-up/cloud-refuses",
      summary: "The cloud does not deliver the node",
      says: [
        "in backoff after failed scale-up",
        "<FailedScaleUp|Failed adding … nodes to group|InsufficientInstanceCapacity|ZONE_RESOURCE_POOL_EXHAUSTED|GCE out of resources|UnfulfillableCapacity>",
        "is not ready for scaleup - backoff",
      ],
      until: [PLACED],
      causes: ["pending", "no-scaling"],
      confidence: "likely",
      message:
        "the autoscaler asked for a node and the cloud did not deliver: a quota, no capacity in the zone, or a node that failed to join",
      confirm: "kubectl -n kube-system get configmap cluster-autoscaler-status -o yaml",
      cures: {
        "request a higher quota, or allow other instance types and zones; the node group's activity log names the error":
          "",
      },
    },
    {
      id: "scale-up/cloud-unreachable",
      summary: "The autoscaler cannot reach its cloud's API",
      says: [
        "Failed to generate AWS EC2 Instance Types: unable to load",
        "<Failed to create AWS|Failed to regenerate ASG cache|Checking EC2 API connectivity|ec2 api connectivity check failed|Failed to generate AWS EC2 Instance Types> … <i/o timeout|no such host|connection refused|send request failed>",
      ],
      causes: ["app-fails", "pending", "no-scaling"],
      confidence: "likely",
      message: "the autoscaler cannot reach AWS: cluster DNS is not running yet, or its subnet has no way out",
      cures: {
        "give it `dnsPolicy: Default`, or a node for CoreDNS; in a private cluster, add VPC endpoints for sts, ec2 and autoscaling, and use the regional STS endpoint":
          "",
      },
    },
    {
      id: "scale-up/no-groups",
      summary: "The autoscaler has no node group to grow",
      says: ["pod didn't trigger scale-up"],
      derive: ({ text }) => (/scale-up(?: \([^)]{0,60}\))?:(?!\s*\d)/.test(text) ? {} : undefined),
      until: [PLACED],
      causes: ["pending", "no-scaling"],
      confidence: "likely",
      message:
        "the autoscaler gives no reason, so it considered no node group: none is discovered, or has autoscaling turned on",
      cures: DISCOVER,
    },
    {
      id: "scale-up/no-groups",
      says: ["No expansion options"],
      unless: [
        "<can't be scheduled on|No pod can fit to|max size reached|is not ready for scaleup|Skipping node group>",
      ],
      yieldsTo: ["scale-up/would-not-fit"],
      causes: ["pending", "no-scaling"],
      confidence: "likely",
      message: "the autoscaler tried no node group for the Pending Pods, so it has discovered none",
      cures: DISCOVER,
    },
    {
      id: "scale-up/nodes-do-not-join",
      summary: "New machines do not register as Nodes",
      says: ["{count} unregistered nodes present", "longUnregistered={count})", "Removing unregistered node"],
      derive: ({ found }) => (found.count === "0" ? undefined : {}),
      causes: ["no-scaling"],
      severity: "warning",
      confidence: "likely",
      message:
        "the cloud has machines in the group that are no Nodes: they are still starting, fail to join, or register without the `providerID` that the autoscaler expects",
      cures: {
        "if that lasts, explain the kubelet's log on one, and check the group's role, user data and security group": "",
      },
    },
    {
      id: "scale-up/foreign-node",
      summary: "A Node's `providerID` is not the cloud's",
      says: ["wrong id: expected format {format}, got"],
      causes: ["pending", "no-scaling"],
      message:
        "the autoscaler cannot match a Node to its machine, because its `providerID` is empty or the distribution's own",
      cures: {
        "run the cloud's controller manager, or give the kubelet --provider-id, and register the Node again; on k3s, also --disable-cloud-controller":
          "",
      },
    },
    {
      id: "scale-up/would-not-fit",
      summary: "No node group's new node would take the Pod",
      says: [
        "pod didn't trigger scale-up",
        "can't be scheduled on … predicate <checking error|failed>",
        "no.scale.up.mig.failing.predicate",
      ],
      until: [PLACED],
      is: "pending",
      causes: ["no-scaling"],
      confidence: "likely",
      message: "no node is added, because a new node of any group would not take {pod|the Pod} either",
      cures: {
        "lower its requests or mend its selector and tolerations, or add a node group that fits; a group at zero needs node-template tags for its labels and taints":
          "",
      },
      cases: [
        {
          when: ["Insufficient <ephemeral-storage|nvidia.com/gpu|vpc.amazonaws.com>"],
          message:
            "the autoscaler does not know that a new node would have this resource: it knows a group without nodes only by its node-template tags",
          cures: {
            "tag the group k8s.io/cluster-autoscaler/node-template/resources/RESOURCE with the amount, or keep one node in it":
              "",
          },
        },
      ],
    },
    {
      id: "scale-up/daemon-pod",
      summary: "No node is added for a DaemonSet's Pod",
      says: ["Filtered out {count} daemon set pods, 0 unschedulable pods left"],
      derive: ({ found }) => (found.count === "0" ? undefined : {}),
      until: [PLACED],
      causes: ["pending", "no-scaling"],
      confidence: "likely",
      message: "the Pending Pod is a DaemonSet's, which must run on one full node, so a new node would not help it",
      cures: {
        "give the DaemonSet a higher `priorityClassName`, so that it displaces Pods for which a node is added": "",
      },
    },
    {
      id: "scale-up/cluster-unhealthy",
      summary: "The autoscaler pauses while too many nodes are not ready",
      says: ["Cluster is not ready for autoscaling", "is not ready for scaleup - unhealthy"],
      is: "pending",
      causes: ["no-scaling"],
      confidence: "likely",
      message: "too many nodes are NotReady or never registered, and the autoscaler does nothing until they recover",
      cures: { "mend or remove those nodes, and find why new ones fail to join": "kubectl get nodes" },
    },
    {
      id: "scale-up/no-region",
      says: ["operation error ec2imds: GetRegion"],
      causes: ["app-fails", "no-scaling"],
      confidence: "likely",
      message:
        "the program has no AWS region set, and cannot ask the instance's metadata for it: IMDSv2's hop limit of 1 keeps Pods out, and Fargate has none",
      cures: { "set AWS_REGION in its environment, and give its ServiceAccount a role of its own": "" },
    },
  ],
);
