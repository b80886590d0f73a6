import { signatures } from "../../signature.ts";

const SAFE_TO_EVICT = "kubectl annotate pod {pod} {-n} cluster-autoscaler.kubernetes.io/safe-to-evict=true";

/** Why Cluster Autoscaler or Karpenter keeps a node. */
export const scaleDownSignatures = signatures(
  {
    from: "Cluster Autoscaler",
    causes: ["no-scaling"],
    confidence: "certain",
    also: ["node {node} cannot be removed"],
  },
  [
    {
      id: "scale-down/local-storage",
      says: ["pod with local storage present: {pod}", "no.scale.down.node.pod.has.local.storage"],
      message:
        "{node|the node} is kept because {pod|a Pod} has an emptyDir or hostPath volume, whose data would be lost",
      cures: {
        "if the data can go, mark the Pod safe-to-evict, in its template so that it lasts": SAFE_TO_EVICT,
        "or run the autoscaler with --skip-nodes-with-local-storage=false": "",
      },
    },
    {
      id: "scale-down/system-pod",
      says: ["non-pdb-assigned kube-system pod present: {pod}", "no.scale.down.node.pod.kube.system.unmovable"],
      message: "{node|the node} is kept because {pod|a Pod} is in kube-system and has no PodDisruptionBudget",
      cures: {
        "give it a PodDisruptionBudget that allows one eviction":
          "kubectl -n kube-system create pdb {deployment} --selector=LABEL=VALUE --max-unavailable=1",
        "or annotate it safe-to-evict, or run the autoscaler with --skip-nodes-with-system-pods=false": "",
      },
    },
    {
      id: "scale-down/not-replicated",
      says: [": {pod} is not replicated", "no.scale.down.node.pod.not.backed.by.controller"],
      message: "{node|the node} is kept because nothing would recreate {pod|one of its Pods}",
      cures: {
        'run it under a Deployment or Job, delete it, or annotate it cluster-autoscaler.kubernetes.io/safe-to-evict: "true"':
          "",
      },
    },
    {
      id: "scale-down/opted-out",
      says: [
        "pod annotated as not safe to evict present: {pod}",
        "no.scale.down.node.pod.not.safe.to.evict.annotation",
        "<the node is marked as no scale down|scale down disabled annotation>",
        "has karpenter.sh/do-not-<disrupt|evict> annotation",
        "disruption is blocked through the karpenter.sh/do-not-disrupt annotation",
      ],
      message: "{node|the node} is kept because it or {pod|one of its Pods} is annotated to forbid removal",
      cures: {
        'remove the annotation (safe-to-evict: "false", scale-down-disabled, or do-not-disrupt), or gather such Pods in a node pool of their own':
          "",
      },
    },
    {
      id: "scale-down/budget",
      says: [
        "PDB {budget} is blocking evictions",
        "not enough pod disruption budget to move {pod}",
        "no.scale.down.node.pod.not.enough.pdb",
        "pdb {budget} prevents pod evictions",
        "pdb prevents pod evictions",
      ],
      message: "{node|the node} is kept because a PodDisruptionBudget allows no eviction[[ of {pod}]]",
      confirm: "kubectl get pdb -A",
      cures: { "run more replicas, or relax the budget to `maxUnavailable: 1`": "" },
    },
    {
      id: "scale-down/no-place",
      says: [
        "<not suitable for removal: failed to find place for|can reschedule only|no.scale.down.node.no.place.to.move.pods>",
      ],
      message: "{node|the node} is kept because its Pods fit on no other node, by their requests, affinity or volumes",
      cures: {
        "lower their requests, or relax their nodeSelector and anti-affinity; this says which": "kubewhy scale-down",
      },
    },
    {
      id: "scale-down/setting",
      says: ["node group min size reached", "no.scale.down.node.node.group.min.size.reached"],
      // An idle autoscaler says so of every group that has shrunk as far as it may.
      severity: "note",
      message: "the node group is at its minimum size, so none of its nodes is removed",
      cures: { "lower the group's minimum, in the cloud or in --nodes=MIN:MAX:NAME": "" },
    },
    {
      id: "scale-down/requests",
      unless: ["<was unneeded for|may be removed|Scale-down: removing>"],
      says: [
        "is not suitable for removal - … utilization too big",
        "requested ( … of allocatable) is above the scale-down utilization threshold",
      ],
      is: "no-scaling",
      severity: "warning",
      message: "the node's Pods request more than the threshold, by default half of it; real usage does not count",
      cures: { "lower the requests, or raise --scale-down-utilization-threshold": "" },
    },
    {
      id: "scale-down/unmanaged-node",
      summary: "The autoscaler does not know the node's group",
      says: ["no node group config"],
      is: "no-scaling",
      confidence: "likely",
      message: "the node is in no group that the autoscaler has discovered",
      cures: {
        "tag the group k8s.io/cluster-autoscaler/enabled and k8s.io/cluster-autoscaler/CLUSTER, as --node-group-auto-discovery expects":
          "",
      },
    },
    {
      id: "scale-down/drain-fails",
      summary: "The autoscaler cannot evict a node's Pods in time",
      says: ["failed to drain the node, aborting ScaleDown", "Failed to drain node"],
      confidence: "likely",
      message:
        "the autoscaler chose the node and could not empty it: a PodDisruptionBudget refuses, or a Pod takes too long to stop",
      cures: {
        "relax the budget, or raise --max-graceful-termination-sec; this names the Pod": "kubewhy drain {node}",
      },
    },
    {
      id: "scale-down/setting",
      says: ["scaleDownInCooldown=true", "scaleDownForbidden=true"],
      is: "no-scaling",
      confidence: "possible",
      severity: "warning",
      message: "scale-down is paused: for ten minutes after each scale-up, and while Pods are Pending",
      cures: { "wait, or lower --scale-down-delay-after-add; mend or delete any Pod that stays Pending": "" },
    },
    {
      id: "scale-down/reason-not-shown",
      summary: "The log names unremovable nodes, but not the reason",
      says: [
        "Scale-down calculation: ignoring … unremovable in the last",
        "nodes found to be unremovable in simulation",
      ],
      is: "no-scaling",
      confidence: "possible",
      severity: "warning",
      message: "Pods keep these nodes; the reason is logged only every five minutes, as `cannot be removed`",
      cures: {
        "ask for each node's reason: usually a kube-system Pod without a PodDisruptionBudget, or local storage that is not marked safe-to-evict":
          "kubewhy scale-down",
      },
    },
    {
      id: "scale-down/waiting",
      summary: "A node is unneeded, and its time is not up yet",
      says: ["{node} was unneeded for"],
      severity: "note",
      message:
        "{node} will be removed once it has been unneeded for --scale-down-unneeded-time, by default ten minutes",
      cures: {},
    },
  ],
);
