import { unlessOutnumbered } from "../../derive/scheduling.ts";
import { type Case, type Signature, signatures } from "../../signature.ts";
import { ON_AKS, ON_DOCKER_DESKTOP, ON_EKS, ON_GKE, ON_KIND, ON_MINIKUBE } from "../settings.ts";
import { SCHEDULED_OR_RETRIED } from "./milestones.ts";

const ALLOCATED = "kubectl describe nodes | grep -A 8 'Allocated resources'";
const ANSWERED_APART = /^(?:nvidia|amd)\.com\/gpu$|^vpc\.amazonaws\.com\//;

/** The answers for a lack of CPU or memory. `more` is a size that suits most charts, as minikube writes it. */
function shortageOf(
  field: "cpu" | "memory",
  what: string,
  more: string,
): Pick<Signature, "message" | "cures" | "cases"> {
  const lower = `lower \`resources.requests.${field}\`, here or on Pods that reserve more than they use; a limit alone also sets the request`;
  const inVm = (when: Case["when"], name: string, enlarge: Case["cures"]): Case => ({
    when,
    message: `${name} has too little ${what} for what the Pods request[[ ({request} for this one)]]; the scheduler counts requests, not usage`,
    cures: { ...enlarge, [`or ${lower}`]: "" },
  });
  return {
    message: `the nodes are too small or too full for the ${what} that {pod|the Pod} requests[[, {request}]]; the scheduler counts requests, not usage`,
    cures: { [lower]: "", "or add a node, or use larger ones": "" },
    cases: [
      inVm(ON_MINIKUBE, "the minikube node", {
        "make the cluster anew with more": `minikube delete && minikube start ${more}`,
      }),
      inVm([...ON_DOCKER_DESKTOP, ...ON_KIND], "Docker's machine", {
        "give it more, in Docker Desktop under Settings, Resources": "",
      }),
      {
        when: ["<Controlled By: DaemonSet|kind: DaemonSet>"],
        message: `a DaemonSet's Pod must run on one certain node, and other Pods have requested all of its ${what}`,
        cures: {
          "give the DaemonSet a higher `priorityClassName`, so that it displaces them, or use larger nodes; a further node does not help":
            "",
          [`or ${lower}`]: "",
        },
      },
    ],
  };
}

/** The nodes have no room for a Pod. */
export const roomSignatures = signatures({ from: "the scheduler", causes: ["pending"], until: SCHEDULED_OR_RETRIED }, [
  {
    id: "priority/never-preempts",
    summary: "The Pod's PriorityClass does not preempt",
    says: ["not eligible due to preemptionPolicy=Never"],
    confidence: "certain",
    message:
      "{pod|the Pod} waits for room, and displaces nobody because its PriorityClass has `preemptionPolicy: Never`",
    cures: {
      "recreate the class with `preemptionPolicy: PreemptLowerPriority`, as the field cannot be edited, and then recreate the Pod":
        "",
    },
  },
  {
    id: "priority/no-victims",
    summary: "No Pod of lower priority can make room",
    says: ["No preemption victims found for incoming pod"],
    when: [
      "priorityClassName",
      ":.spec.priority",
      "Priority Class Name: {class}",
      "kubectl <get|create|describe> <priorityclass|pc>",
    ],
    derive: ({ paste }) => (paste.find(["<Priority Class Name|priorityClassName>: system-"]) ? undefined : {}),
    message:
      "{pod|the Pod} displaces nobody: the Pods in its way have an equal or higher priority, or evicting them would not free enough",
    confirm: "kubectl get pods -A -o custom-columns=NAME:.metadata.name,PRIORITY:.spec.priority",
    cures: {
      "give it a PriorityClass with a strictly higher value than theirs, or lower theirs, and recreate the Pods; or lower its requests, or add a node":
        "",
    },
  },

  {
    id: "scheduling/insufficient-cpu",
    says: ["Insufficient cpu"],
    also: ["Requests: cpu: {request}"],
    derive: ({ found: { request } }) => (Number(request) >= 50 ? {} : undefined),
    is: "pending",
    confidence: "certain",
    message:
      "{pod|the Pod} requests {request|so many} whole CPUs, which no node has: the `m` for thousandths is missing",
    cures: { "[[write {request}m for thousandths]]": "", "or add a node of that size": "" },
  },
  {
    id: "scheduling/insufficient-cpu",
    says: ["Insufficient cpu", "PodExceedsFreeCPU"],
    also: ["Requests: cpu: {request}"],
    is: "pending",
    confidence: "certain",
    confirm: ALLOCATED,
    ...shortageOf("cpu", "CPU", "--cpus=4"),
  },
  {
    id: "scheduling/insufficient-memory",
    says: ["Insufficient memory", "PodExceedsFreeMemory"],
    also: ["Requests: … memory: {request}"],
    is: "pending",
    confidence: "certain",
    confirm: ALLOCATED,
    ...shortageOf("memory", "memory", "--memory=8g"),
  },
  {
    id: "scheduling/insufficient-resource",
    says: ["Insufficient devices.kubevirt.io/<kvm|vhost-net|tun>"],
    message:
      "no node offers KVM: its CPU's virtualisation is off, or it is a VM without nested virtualisation; otherwise virt-handler does not run there",
    confirm: "ls -l /dev/kvm",
    cures: {
      "turn on virtualisation, nested where the node is a VM; for a trial, set KubeVirt's `useEmulation: true`": "",
    },
  },
  {
    id: "scheduling/insufficient-resource",
    says: ["Insufficient <nvidia.com/|amd.com/|alpha.kubernetes.io/nvidia->gpu"],
    message:
      "no node offers a free GPU: most often the device plugin is not installed or does not see the driver; otherwise other Pods hold them all",
    confirm: "kubectl describe nodes | grep -i gpu",
    cures: {
      "if nodes list none, install the driver, the container toolkit as the runtime's default, and the device plugin or GPU Operator":
        "",
      "if all are in use, free one, add a GPU node, or share them with time-slicing": "",
    },
    cases: [
      {
        when: ["template-node-for"],
        message:
          "the autoscaler does not know that a new node would have a GPU: it knows a group without nodes only by its tags",
        cures: {
          "tag the group k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu with the count, or keep one node in it":
            "",
        },
      },
      {
        when: [
          "Allocatable: … nvidia.com/gpu: <1|2|4|8>",
          "<second pod|another pod|two pods|multiple pods|share the GPU|only one pod>",
        ],
        message:
          "each GPU goes whole to one container, and other Pods hold them all, or this one asks for more than a node has",
        cures: { "free one, ask for fewer, add a GPU node, or share them with time-slicing or MIG": "" },
      },
      {
        when: ON_GKE,
        message: "no node offers a GPU: on GKE, the pool has none, or NVIDIA's driver is not installed on it",
        cures: {
          "add a GPU node pool with `gpu-driver-version=default`, or apply Google's driver installer DaemonSet; check the GPU quota":
            "",
        },
      },
    ],
  },
  {
    id: "scheduling/too-many-pods",
    says: ["Too many pods", "Insufficient pods", "PodExceedsMaxPodNumber"],
    when: ["<nodes are available|FailedScheduling|fit|predicate|schedul|pending>"],
    derive: unlessOutnumbered(/(?:toomany|insufficient)pods/),
    confidence: "certain",
    message: "the nodes hold as many Pods as they may: the kubelet allows 110, and a small EKS instance type far fewer",
    confirm: "kubectl get nodes -o custom-columns=NAME:.metadata.name,PODS:.status.allocatable.pods",
    cures: {
      "add nodes, use a larger instance type, or raise the kubelet's maxPods (on EKS, with prefix delegation)": "",
    },
    cases: [
      {
        when: ["fargate"],
        message: "a Fargate node takes only the one Pod that it was made for, and no Fargate profile selects this Pod",
        cures: {
          "add a Fargate profile for its namespace and labels, and recreate the Pod; or add a node group": "",
        },
      },
      {
        when: [...ON_EKS, "<t2|t3|t3a|t4g>.<nano|micro|small|medium>"],
        message:
          "the instance type is too small: on EKS its network interfaces limit a node's Pods, to 4 on a t3.micro, 11 on a t3.small and 17 on a t3.medium",
        cures: {
          "use a larger instance type or more nodes, or turn on the VPC CNI's prefix delegation and raise maxPods": "",
        },
      },
      {
        when: ON_AKS,
        message:
          "the nodes hold as many Pods as their pool's maxPods allows, which is 30 by default with Azure CNI on the nodes' subnet",
        cures: { "add nodes, or a new pool with a higher --max-pods, as an existing pool's cannot be changed": "" },
      },
    ],
  },
  {
    id: "scheduling/insufficient-resource",
    says: ["Insufficient hugepages-{size}"],
    message:
      "the Pod requests huge pages, and the nodes have none reserved, or the kubelet has not been restarted since",
    cures: { "set vm.nr_hugepages on the nodes and restart the kubelet, or remove the request": "" },
  },
  {
    id: "scheduling/insufficient-resource",
    says: ["nodes are available: … Insufficient {resource}"],
    derive: ({ found: { resource = "" } }) =>
      /\/|^ephemeral/.test(resource) && !ANSWERED_APART.test(resource) ? {} : undefined,
    message: "no node has enough {resource} unreserved for {pod|the Pod}",
    confirm: ALLOCATED,
    cures: {
      "lower the request, or add a node that offers it; an extended resource needs its device plugin running": "",
    },
  },
]);
