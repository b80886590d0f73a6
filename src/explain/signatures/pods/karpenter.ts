import { signatures } from "../../signature.ts";

/** Karpenter, where it differs from Cluster Autoscaler. */
export const karpenterSignatures = signatures({ from: "Karpenter", causes: ["pending", "no-scaling"] }, [
  {
    id: "scale-up/would-not-fit",
    says: ["label {label} does not have known values"],
    message: "the Pod selects nodes by the label {label}, which no NodePool gives its nodes",
    cures: {
      "add the label to a NodePool's `template.metadata.labels` or `requirements`, or correct the Pod's selector": "",
    },
  },
  {
    id: "scheduling/volume-out-of-reach",
    says: ["kubernetes.io/hostname … not in kubernetes.io/hostname In [hostname-placeholder"],
    message:
      "the Pod is tied to one node's name, by a local volume or its own affinity, and no new node can have that name",
    cures: {
      "bring that node back, or drop the affinity; if the node is gone with its disk, recreate the claim, which starts empty":
        "",
    },
  },
  {
    id: "scale-up/would-not-fit",
    says: ["incompatible requirements, key {label},", "incompatible volume requirements, key {label},"],
    message: "the Pod, or its volume, needs a value of {label} that the NodePool's requirements rule out",
    cures: { "widen the NodePool's `requirements` (for a zone, also its subnets), or change the Pod's selector": "" },
  },
  {
    id: "scale-up/would-not-fit",
    says: ["did not tolerate <taint (taint=|>{taint}:No"],
    is: "pending",
    confidence: "likely",
    message: "the NodePool's nodes have the taint {taint}, which the Pod does not tolerate",
    cures: {
      "add the toleration, or a NodePool without that taint; list one that an agent removes under `startupTaints`": "",
    },
  },
  {
    id: "scale-up/would-not-fit",
    says: [
      "no instance type <satisfied resources|has enough resources|which had enough resources|met>",
      "no instance type has the required offering",
      "nodepool requirements filtered out all",
      "incompatible with <nodepool|provisioner>",
    ],
    until: ["Successfully assigned"],
    is: "pending",
    confidence: "likely",
    message:
      "the NodePool's `requirements`, with the Pod's selector, are too narrow: no instance type that they allow is large enough and on offer in those zones and that capacity type",
    confirm: "kubectl get nodepools -o yaml",
    cures: {
      "widen the `requirements`: more instance families and sizes, more zones, and on-demand beside spot": "",
      "or loosen the Pod's selector, or lower its requests; DaemonSets' requests count too": "",
    },
    cases: [
      {
        when: ["no instance type has enough resources"],
        message:
          "the Pod, with the DaemonSets beside it, requests more than any instance type that the NodePool's `requirements` allow",
        cures: { "allow larger types, or ones that have the resource, such as a GPU; or lower the Pod's requests": "" },
      },
    ],
    yieldsTo: ["scheduling/volume-out-of-reach"],
  },
  {
    id: "scale-up/node-class-not-ready",
    summary: "Karpenter has no usable NodePool or node class",
    says: [
      "<no subnets matched selector|no subnets found|SubnetSelector did not match any Subnets|SecurityGroupSelector did not match any SecurityGroups|no security groups exist given constraints>",
    ],
    message: "the EC2NodeClass's selectors match no subnet or security group",
    cures: { "tag them as the selectors expect, usually karpenter.sh/discovery=CLUSTER, or correct the selectors": "" },
  },
  {
    id: "scale-up/node-class-not-ready",
    says: [
      "<no amis exist given constraints|AMISelector did not match any AMIs|failed to discover any AMIs for alias>",
    ],
    message: "the EC2NodeClass's `amiSelectorTerms` match no image for this Kubernetes version and architecture",
    cures: { "correct the terms, as in `alias: al2023@latest`; Amazon Linux 2 has no images from 1.33 on": "" },
  },
  {
    id: "scale-up/node-class-not-ready",
    says: [
      "resolving ec2nodeclass, object is awaiting reconciliation",
      "<no nodepools found|no dynamic nodepools found|no provisioners found|ignoring nodepool, not ready|Failed resolving NodeClass>",
    ],
    is: "pending",
    confidence: "likely",
    message:
      "Karpenter has no ready NodePool: none exists, or its `nodeClassRef` names a class that is missing or not ready",
    cures: {
      "create one, or mend what the class's conditions name: subnets, security groups, images or the role":
        "kubectl describe ec2nodeclass",
    },
  },
  {
    id: "scale-up/node-class-not-ready",
    says: ["Value ({profile}) for parameter iamInstanceProfile.name is invalid", "Invalid IAM Instance Profile name"],
    message: "the instance profile[[ {profile}]] does not exist in this account; a role's name is not a profile's",
    confirm: "aws iam list-instance-profiles --query 'InstanceProfiles[].InstanceProfileName'",
    cures: {
      "create it with the node role in it, or give the EC2NodeClass `role` instead, so that Karpenter makes one": "",
    },
  },
  {
    id: "cloud/no-permission",
    says: [
      "<creating fleet|with fleet error(s),|creating launch template,|launching nodeclaim,> … UnauthorizedOperation",
      "Controller isn't authorized to call ec2:",
    ],
    message:
      "the IAM policy of Karpenter's controller does not allow the launch: it is from another release, its tag conditions name another cluster, or it lacks iam:PassRole for the node role",
    cures: {
      "attach the policy of this Karpenter release, with the cluster's name and node role; an encoded message names the action":
        "aws sts decode-authorization-message --encoded-message MESSAGE",
    },
  },
  {
    id: "scale-up/spot-role",
    summary: "The account has never used Spot instances",
    says: ["ServiceLinkedRoleCreationNotPermitted"],
    message: "the AWS account lacks the service-linked role for Spot, and Karpenter may not create it",
    cures: { "create it once": "aws iam create-service-linked-role --aws-service-name spot.amazonaws.com" },
  },
  {
    id: "scale-up/node-never-joins",
    summary: "A launched instance does not become a Node",
    says: ["Node not registered with cluster", "terminating due to registration ttl"],
    message:
      "the instance starts, and never joins: its role is not mapped in the cluster, it cannot reach the API server, or its user data does not fit the image",
    cures: {
      "give the node role an access entry (or a line in aws-auth), check the subnets' routes and the security groups, and read the instance's kubelet log":
        "",
    },
  },
  {
    id: "scale-up/no-queue",
    summary: "Karpenter's interruption queue does not exist",
    says: ["<SimpleQueueService.NonExistentQueue|QueueDoesNotExist>"],
    when: ["<karpenter|interruption>"],
    causes: ["app-fails"],
    message: "the SQS queue that Karpenter is told to watch does not exist in this region",
    cures: { "create it, or correct or empty `settings.interruptionQueue`": "" },
  },
  {
    id: "scale-down/disruption-budget",
    summary: "A NodePool's budget allows no disruption",
    says: ["No allowed disruptions … blocking budget"],
    causes: ["no-scaling"],
    message: "the NodePool's `disruption.budgets` allow no node to be replaced now",
    cures: { "raise the budget's `nodes`, or change its schedule": "" },
  },
  {
    id: "scale-down/consolidation",
    summary: "Karpenter finds no cheaper arrangement",
    says: ["Unconsolidatable … karpenter {reason…}"],
    severity: "warning",
    is: "no-scaling",
    confidence: "likely",
    message: "Karpenter does not consolidate the node: {reason}",
    cures: {
      "allow more instance types, use `consolidationPolicy: WhenEmptyOrUnderutilized`, and for Spot turn on the SpotToSpotConsolidation feature gate":
        "",
    },
  },
]);
