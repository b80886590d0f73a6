import { shortageBeside, unlessOutnumbered, unmatchedSelector } from "../../derive/scheduling.ts";
import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { ON_CLOUD, ON_EKS, ON_K3S, ON_LAPTOP, ON_MICROK8S, ON_OWN_MACHINES } from "../settings.ts";
import { ARM_NODE } from "./entrypoints.ts";
import { lookAlike } from "./look-alikes.ts";
import { SCHEDULED_OR_RETRIED } from "./milestones.ts";

const OLD_ROLE = {
  message:
    "{pod|the Pod} is meant for the control plane, and knows it as node-role.kubernetes.io/master; since 1.24 its label and taint are named control-plane, and managed clusters show no such node",
  cures: {
    "use node-role.kubernetes.io/control-plane in the selector and the toleration, or remove the selector": "",
  },
};
const OTHER_CPU = {
  message:
    "no node has the labels that {pod|the Pod} selects[[ ({selector})]]; most likely it asks for another CPU architecture than theirs, such as amd64 on ARM",
  cures: { "take a manifest and an image that are made for theirs, or correct the selector": "" },
};
const NO_SUCH_LABELS =
  "no node that it may use has the labels that {pod|the Pod}'s nodeSelector or node affinity asks for[[: {selector}]][[; or those that have them carry the taint {taint}, which it does not tolerate]]";
const WRONG_HOST = {
  message:
    "the local PersistentVolume's `nodeAffinity` names a host that the cluster lacks, or one that the Pod may not use[[; the nodes that may reach it lack {shortage}]]",
  cures: {
    "recreate the volume with the real kubernetes.io/hostname label of a node that takes the Pod; if it holds data, first set its reclaim policy to Retain":
      "kubectl get nodes -L kubernetes.io/hostname",
  },
};
const SERVICE_LB = {
  message:
    "k3s's ServiceLB opens each LoadBalancer Service's ports on every node, and another Service has them already: for 80 and 443, the bundled Traefik",
  cures: {
    "start k3s with --disable=traefik, or give the Service other ports; with MetalLB, --disable=servicelb": "",
  },
};

/** What a Pod asks of its place, and no node gives. */
export const schedulingSignatures = signatures(
  { from: "the scheduler", causes: ["pending"], until: SCHEDULED_OR_RETRIED },
  [
    {
      id: "scheduling/no-matching-node",
      says: [
        "didn't match <Pod's node affinity|node selector>",
        "MatchNodeSelector (",
        "didn't satisfy plugin(s) [NodeAffinity]",
        "<Predicate MatchNodeSelector failed|Failed for reason MatchNodeSelector>",
        "fit failure on node … MatchNodeSelector",
        "didn't match Pod's node selector",
      ],
      also: ["Node-Selectors: {selector}"],
      unless: ["Predicate NodeAffinity failed"],
      // Volumes are tested only on nodes that the selector does match.
      yieldsTo: ["scheduling/volume-out-of-reach"],
      derive: unmatchedSelector,
      message: NO_SUCH_LABELS,
      confirm: "kubectl get nodes --show-labels",
      cures: {
        "[[it looks like a typo: a node has `{near}`, so write that in the selector]]": "",
        "correct or remove the selector, or label a node to match": "kubectl label node {node} {selector}",
        "[[if it is meant for the tainted nodes, add a toleration for {taint}]]": "",
      },
      cases: [
        {
          when: ["pod didn't trigger scale-up … didn't match", "template-node-for-"],
          message:
            "no node group that the autoscaler knows has the labels that {pod|the Pod} selects[[ ({selector})]]; it knows a group without nodes only by its node-template tags",
          cures: {
            "correct the selector, or label the group; on AWS, also tag it k8s.io/cluster-autoscaler/node-template/label/KEY":
              "",
          },
        },
        { when: ["<Node-Selectors:|nodeSelector:> node-role.kubernetes.io/master"], ...OLD_ROLE },
        {
          when: ["ingress-ready"],
          message:
            "kind's ingress manifest selects a node with the label ingress-ready=true, and the cluster was made without it",
          cures: {
            "make the cluster with that label and `extraPortMappings` in its config, or label the node":
              "kubectl label node {node} ingress-ready=true",
          },
        },
        {
          when: ["<Node-Selectors:|nodeSelector:> <beta.|>kubernetes.io/os<=|: >windows"],
          message: "{pod|the Pod} selects Windows nodes, and the cluster has none that it may use",
          cures: { "add a Windows node pool, or remove the selector if the image is for Linux": "" },
        },
        { when: ["<Node-Selectors:|nodeSelector:> <beta.|>kubernetes.io/arch"], ...OTHER_CPU },
        // A selector that is shown outweighs the guesses below.
        { when: ["Node-Selectors: {label}=", "nodeSelector: {label}: "], message: NO_SUCH_LABELS },
        { when: ["<Tolerations:|tolerations: - key:> node-role.kubernetes.io/master"], ...OLD_ROLE },
        { when: ARM_NODE, ...OTHER_CPU },
      ],
    },
    {
      id: "scheduling/pod-anti-affinity",
      says: [
        "didn't <match pod anti-affinity|satisfy existing pods anti-affinity|match pod affinity/anti-affinity>",
        "MatchInterPodAffinity (",
      ],
      // Siblings rightly hold the other nodes; it is the free one that the volume does not reach.
      yieldsTo: ["scheduling/volume-out-of-reach"],
      message:
        "there are more replicas than nodes that they may use, and required anti-affinity allows one on each; in a rollout, the extra Pod needs a spare node too",
      cures: {
        "add a node, run fewer replicas, or make the rule `preferredDuringSchedulingIgnoredDuringExecution` (in charts, often `antiAffinity: soft`)":
          "",
        "for a rollout, let an old Pod go first: set `maxSurge: 0` and `maxUnavailable: 1`": "",
      },
      derive: unlessOutnumbered(/anti-affinity/),
    },
    {
      id: "scheduling/pod-affinity",
      says: ["node(s) didn't match pod affinity rules"],
      message: "{pod|the Pod} must run beside other Pods, and no node with room has one that matches",
      cures: {
        "start those Pods first, correct the rule's labels, namespaces and topologyKey, or make it preferred": "",
      },
    },
    {
      id: "scheduling/topology-spread",
      says: ["node(s) didn't match pod topology spread constraints (missing required label)"],
      message: "the nodes lack the label that the Pod's spread constraint uses as its `topologyKey`",
      confirm: "kubectl get nodes -L topology.kubernetes.io/zone",
      cures: {
        "label the nodes, use kubernetes.io/hostname as the key, or set `whenUnsatisfiable: ScheduleAnyway`": "",
      },
    },
    {
      id: "scheduling/topology-spread",
      says: ["node(s) didn't match pod topology spread constraints"],
      message: "the Pod may go only to the emptiest zone or node, and there is no room for it there",
      cures: {
        "add a node there, raise `maxSkew`, or set `whenUnsatisfiable: ScheduleAnyway`; `nodeTaintsPolicy: Honor` leaves tainted nodes out of the count":
          "",
      },
    },
    {
      id: "scheduling/host-port-taken",
      says: ["didn't have free ports", "PodFitsHostPorts (", "fit failure on node … <PodFitsHostPorts|PodFitsPorts>"],
      message:
        "{pod|the Pod} wants a `hostPort` (or `hostNetwork`), and another Pod holds that port on every node: often its own old replica, or another ingress controller",
      cures: {
        "remove `hostPort` and use a Service, choose another port, or remove the other Pod": "",
        "otherwise run at most one replica per node, and roll out with `maxSurge: 0` or the Recreate strategy": "",
      },
      cases: [
        { when: ["svclb-"], ...SERVICE_LB },
        {
          when: ["<node-exporter|9100/TCP>"],
          message:
            "another node-exporter, from an earlier or a second monitoring stack, already holds port 9100 on the nodes",
          confirm: "kubectl get daemonsets -A | grep node-exporter",
          cures: { "remove or reuse that one, or give this one another port in the chart's values": "" },
        },
        {
          when: ["<k3s|k3d |Rancher Desktop>"],
          message:
            "on k3s, the bundled Traefik's svclb Pods hold ports 80 and 443 on every node, so no other LoadBalancer Service or `hostPort` can have them",
          confirm: "kubectl get pods -A -o wide | grep svclb",
          cures: {
            ...SERVICE_LB.cures,
            "with k3d, make the cluster without Traefik":
              'k3d cluster create NAME --k3s-arg "--disable=traefik@server:*"',
            "if it wants another port, find the Pod that holds that one, such as its own old replica": "",
          },
        },
        {
          when: ["<ingress-nginx|nginx-ingress|traefik|haproxy|router-default>"],
          message:
            "the ingress controller binds ports 80 and 443 on its node, and every node that it may use has them taken: by another controller, or by its own old or second replica",
          cures: {
            "remove the other controller, or run one replica for each node and roll out with `maxSurge: 0`":
              "kubectl get pods -A -o wide | grep -e ingress -e traefik",
          },
        },
      ],
    },
    {
      id: "scheduling/host-port-taken",
      row: ({ kind, name, cells }) =>
        kind === "Pod" && name.startsWith("svclb-") && cells.STATUS === "Pending" && secondsIn(cells.AGE) > 90,
      unless: ["FailedScheduling"],
      causes: ["pending", "unreachable"],
      ...SERVICE_LB,
    },
    {
      id: "scheduling/volume-out-of-reach",
      says: [
        "<volume node affinity conflict|had no available volume zone>",
        "node(s) didn't match PersistentVolume's node affinity",
        "<MountVolume.NodeAffinity|Storage node affinity> check failed",
        "nodeinfo not found for node name",
        "<NoVolumeZoneConflict|VolumeNodeAffinityConflict> (",
      ],
      derive: shortageBeside,
      message:
        "the Pod's volume is tied to a zone or node where the Pod cannot run: no node is left there, or it is full or ruled out[[; the nodes that may reach it lack {shortage}]]",
      confirm:
        "kubectl get pv -o custom-columns=NAME:.metadata.name,CLAIM:.spec.claimRef.name,AFFINITY:.spec.nodeAffinity",
      cures: {
        "add or free a node in the volume's zone; or, if the data can go or is restored from a snapshot, delete the PVC and recreate it":
          "",
        "for a local volume, recreate it with a node's real kubernetes.io/hostname label": "",
        "for new claims, give the StorageClass `volumeBindingMode: WaitForFirstConsumer`": "",
      },
      cases: [
        {
          when: ["volumeBindingMode: Immediate"],
          message:
            "the class binds Immediately, so the disk was made before the Pod was placed, in a zone or on a node where the Pod cannot run",
          cures: {
            "recreate the class with `volumeBindingMode: WaitForFirstConsumer`, and then the claim if its data can go; otherwise add a node in the disk's zone":
              "",
          },
        },
        {
          when: ["<local-storage|kubernetes.io/no-provisioner|local: path:|key: kubernetes.io/hostname>"],
          ...WRONG_HOST,
        },
        {
          when: ["<local-path|openebs-hostpath|microk8s-hostpath>"],
          message:
            "the volume is a folder on the node where it was first made, and that node is gone, renamed, full or ruled out for the Pod",
          cures: {
            "bring that node back under its old name; or, if the data can go, delete the PVC and the Pod, so that both are made anew":
              "",
          },
        },
        {
          when: ON_CLOUD,
          message:
            "the Pod's disk is in one availability zone, and no node there can take the Pod[[; they lack {shortage}]]",
        },
        { when: [...ON_LAPTOP, ...ON_OWN_MACHINES], ...WRONG_HOST },
      ],
    },
    {
      id: "scheduling/volume-limit",
      says: ["node(s) exceed max volume count", "<MaxVolumeCount|MaxEBSVolumeCount> ("],
      message: "each node has reached its limit of attached disks",
      cures: { "add nodes, or use a larger instance type that takes more disks": "" },
    },
    {
      id: "scheduling/claim-missing",
      says: [
        "persistentvolumeclaim {claim} <not found|is being deleted>",
        "error processing PVC {namespace}/{claim}: <PVC is being deleted|failed to fetch PVC … not found>",
      ],
      confidence: "certain",
      derive: (sighting) => ({ why: lookAlike("PersistentVolumeClaim", sighting.found.claim ?? "", sighting) }),
      message: "the Pod mounts the claim {claim}, which does not exist in its namespace or is being deleted[[; {why}]]",
      confirm: "kubectl get pvc {-n}",
      cures: { "create the PVC in the same namespace, or correct `claimName`": "" },
    },
    {
      id: "scheduling/no-nodes",
      says: ["no nodes available to schedule pods", "0/0 nodes are available"],
      message: "the cluster has no Nodes: none has joined, or the node group is scaled to zero",
      confirm: "kubectl get nodes",
      cures: {
        "add a node group or join a worker; if one should be there, explain its kubelet's log":
          "sudo journalctl -u kubelet -n 300 | kubewhy explain",
      },
      cases: [
        {
          when: ["fargate"],
          message:
            "the cluster has only Fargate, and no profile selects {pod|the Pod}, or it is CoreDNS, which is annotated to run on EC2",
          cures: {
            "add a Fargate profile for its namespace; for CoreDNS, also remove the eks.amazonaws.com/compute-type annotation; then restart it":
              "",
          },
        },
        {
          when: ON_EKS,
          message:
            "no worker has joined the EKS cluster: it has no node group, or the nodes' role is missing from its access entries or aws-auth",
          cures: { "add a node group, and map its role; the nodes also need a route to the cluster's endpoint": "" },
        },
        {
          when: [...ON_OWN_MACHINES, ...ON_LAPTOP, ...ON_K3S, ...ON_MICROK8S],
          message: "no kubelet has registered its Node: it is not running, or cannot reach or log in to the API server",
        },
      ],
    },
    {
      id: "scheduling/volume-in-use",
      says: ["PersistentVolumeClaim with ReadWriteOncePod access mode", "node(s) had no available disk"],
      message: "only one Pod at a time may use the volume, and another has it",
      cures: { "stop the other Pod first, with the Recreate strategy, or give each replica its own claim": "" },
    },
    {
      id: "scheduling/gated",
      says: ["non-empty scheduling gates", "SchedulingGated"],
      severity: "warning",
      message:
        "{pod|the Pod} has `schedulingGates`, and is not scheduled until their owner, such as Kueue, removes them",
      cures: {
        "see what that controller waits for, or remove the gates":
          "kubectl get pod {pod} {-n} -o jsonpath='{.spec.schedulingGates}'",
      },
    },
    {
      id: "scheduling/no-scheduler",
      summary: "No scheduler has looked at the Pod",
      from: "kubectl",
      says: ["Node: <none>"],
      row: ({ kind, cells }, paste) => kind === "Pod" && cells.STATUS === "Pending" && !paste.find(["Node: {node}"]),
      when: ["Events: <none>"],
      unless: ["<FailedScheduling|PodScheduled False|Unschedulable>"],
      message:
        "{pod|the Pod} has no node and no Events, so no scheduler has seen it: kube-scheduler is down, or `schedulerName` names one that does not run",
      confirm:
        "kubectl -n kube-system get pods | grep scheduler; kubectl get pod {pod} {-n} -o jsonpath='{.spec.schedulerName}'",
      cures: {
        "restore /etc/kubernetes/manifests/kube-scheduler.yaml and read its log, or correct or remove `schedulerName` and recreate the Pod":
          "",
      },
    },
  ],
);
