import { signatures } from "../../signature.ts";

import { HAD_TAINT } from "./taints.ts";

/** Pods that a cloud, an add-on or an agent on the node keeps from being placed. */
export const managedNodeSignatures = signatures(
  { from: "the scheduler", causes: ["pending"], until: ["Successfully assigned"] },
  [
    {
      id: "scheduling/no-nodes",
      says: ["no nodes available to schedule pods"],
      when: ["eks.amazonaws.com/compute-type: ec2"],
      message:
        "the cluster has no EC2 nodes, and the Pod's annotation eks.amazonaws.com/compute-type keeps it off Fargate",
      cures: {
        "add a Fargate profile for its namespace, remove that annotation from the Deployment's template, and restart it; or add a node group":
          "",
      },
    },
    {
      id: "node/cloud-uninitialized",
      summary: "Nodes wait for a cloud controller manager",
      says: [`${HAD_TAINT} {node.cloudprovider.kubernetes.io/uninitialized`],
      message:
        "the kubelets run with --cloud-provider=external, and no cloud controller manager has initialised their Nodes",
      cures: {
        "install your provider's cloud-controller-manager, or mend its credentials; without a cloud, remove the flag and the taint":
          "",
      },
    },

    {
      id: "scheduling/fargate-profile",
      summary: "Fargate does not take the Pod",
      says: [`${HAD_TAINT} {eks.amazonaws.com/compute-type: fargate`],
      unless: ["<Insufficient|Too many pods>"],
      message:
        "the nodes are Fargate's, each made for one Pod, and no Fargate profile selected {pod|this Pod} when it was created",
      cures: {
        "add a Fargate profile for its namespace and labels, and recreate the Pod; for CoreDNS, also remove its eks.amazonaws.com/compute-type annotation":
          "",
        "or add a node group": "",
      },
    },
    {
      id: "scheduling/fargate-profile",
      says: ["Misconfigured Fargate Profile"],
      message: "the Fargate profile's Pod execution role is not mapped in the cluster, or lacks its policy",
      cures: { "restore the role's entry in aws-auth or its access entry, or recreate the profile": "" },
    },
    {
      id: "scheduling/fargate-profile",
      says: ["Pod not supported on Fargate: {reason…}"],
      message: "Fargate cannot run this Pod: {reason}",
      cures: {
        "run it on a node group; Fargate has no EBS volumes (only EFS, made by hand), hostPath, host network, privileges or DaemonSets":
          "",
      },
    },
    {
      id: "scheduling/insufficient-resource",
      says: ["Insufficient vpc.amazonaws.com/pod-eni"],
      message: "a SecurityGroupPolicy gives the Pod its own network interface, and no node has a trunk with one free",
      cures: {
        "set ENABLE_POD_ENI=true on aws-node, and use an instance type that supports trunking, which the t family does not":
          "",
      },
    },
    {
      id: "scheduling/insufficient-resource",
      says: ["Insufficient vpc.amazonaws.com/PrivateIPv4Address"],
      message:
        "no Windows node has an address for the Pod: Windows support is off in the cluster, or the addresses are used up",
      cures: {
        'set `enable-windows-ipam: "true"` in the amazon-vpc-cni ConfigMap, and give the cluster\'s role AmazonEKSVPCResourceController':
          "",
      },
    },
    {
      id: "scheduling/agent-not-ready",
      summary: "Nodes stay tainted until an agent runs on them",
      says: [`${HAD_TAINT} {{agent}/agent-not-ready`],
      is: "node-not-ready",
      confidence: "likely",
      message: "the nodes are tainted until the agent of {agent} is ready on them, and it is not",
      cures: {
        "explain the log of that DaemonSet's Pod on the node; the taint then lifts itself":
          "kubectl -n kube-system get pods -o wide",
      },
    },
    {
      id: "scheduling/gang-waits",
      summary: "A group of Pods waits until all of them fit",
      says: ["<pod group is not ready|tasks in gang unschedulable>"],
      is: "pending",
      confidence: "likely",
      message:
        "these Pods are placed all together or not at all, and their queue or the nodes lack room for the whole group",
      cures: {
        "lower `minAvailable` or the requests, or raise the queue's capability": "kubectl describe podgroup {-n}",
      },
    },
    {
      id: "scheduling/no-device",
      summary: "No node has a device for the Pod's ResourceClaim",
      says: ["cannot allocate all claims"],
      message:
        "no node has a free device that the Pod's ResourceClaim selects: all are taken, or the DRA driver publishes none",
      cures: {
        "check the driver's Pods, and the claim's class and selectors": "kubectl get resourceslices,deviceclasses",
      },
    },
    {
      id: "scheduling/gang-waits",
      from: "Kueue",
      says: ["couldn't assign flavors to pod set … insufficient <unused quota|quota> for {resource} in flavor"],
      is: "pending",
      message: "Kueue holds the job back, since its ClusterQueue has too little {resource} quota left",
      cures: {
        "wait for other jobs to end, lower the requests, or raise `nominalQuota`": "kubectl describe clusterqueue",
      },
    },
    {
      id: "scheduling/gang-waits",
      from: "Kueue",
      says: ["resource {resource} unavailable in ClusterQueue"],
      is: "pending",
      message: "the job requests {resource}, for which its ClusterQueue has no quota at all",
      cures: { "add it to `coveredResources` and to a flavor": "" },
    },
    {
      id: "scheduling/gang-waits",
      from: "Kueue",
      says: ["LocalQueue {queue} doesn't exist"],
      is: "pending",
      message: "the job's label kueue.x-k8s.io/queue-name names {queue}, and its namespace has no such LocalQueue",
      cures: { "create it there, or correct the label": "" },
    },
  ],
);
