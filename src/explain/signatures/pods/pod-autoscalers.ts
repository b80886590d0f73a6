import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";

const SET_REQUESTS = {
  "set `resources.requests.{resource}` on every container of the Pod, sidecars included": "",
  "if they all have it, the target's selector also takes in Pods of another workload or a Job: give each workload labels of its own":
    "kubectl get pods {-n} --show-labels",
};

/** Horizontal and vertical Pod autoscalers, and KEDA. */
export const podAutoscalerSignatures = signatures({ from: "the autoscaler", causes: ["no-metrics"] }, [
  {
    id: "hpa/no-metrics",
    says: [
      "unable to update list of all metrics: unable to fetch metrics for query",
      "unable to update list of all metrics: … <no such host|connection refused|i/o timeout|unknown response code>",
    ],
    from: "prometheus-adapter",
    message:
      "prometheus-adapter gets no answer from Prometheus, so it serves no metrics: the address, port or path that it was given is wrong",
    confirm: "kubectl get services -A | grep prometheus",
    cures: {
      "set the chart's `prometheus.url`, `prometheus.port` and `prometheus.path` to those of the Prometheus Service, with its namespace":
        "",
    },
  },
  {
    id: "hpa/no-metrics",
    says: [
      "<the server could not find the metric|no metrics returned from custom metrics API|no metrics returned from external metrics API|the server could not find the descriptor for metric>",
    ],
    message:
      "the metrics adapter answers, but has no such metric for this target: its name, labels or the adapter's query do not match a series",
    confirm: "kubectl get --raw /apis/custom.metrics.k8s.io/v1beta1",
    cures: {
      "use a name that the adapter lists; check its Prometheus address, and that its rule's query finds series with namespace and pod labels":
        "",
    },
  },
  {
    id: "hpa/no-metrics",
    from: "prometheus-adapter",
    says: ["metric {metric}(namespaced) not registered"],
    message:
      "no rule of prometheus-adapter yields {metric}: its `seriesQuery` finds no series, `name.matches` gives another name, or the series lack the labels that `resources` maps",
    cures: {
      "run the `seriesQuery` in Prometheus, and make the rule's `name` and `resources.overrides` fit what it returns":
        "",
    },
  },
  {
    id: "hpa/no-metrics",
    from: "prometheus-adapter",
    says: ["None of the results returned by when fetching metric {metric} for"],
    message:
      "the rule's `metricsQuery` sums away the label that names the Pod or Service, so no result can be matched to it",
    cures: { "end the query with `by (<<.GroupBy>>)`, and filter it with `<<.LabelMatchers>>`": "" },
  },
  {
    id: "metrics/no-pod-metrics",
    says: ["unable to fetch <CPU|memory> metrics for <pod|node> … skipping"],
    from: "prometheus-adapter",
    message:
      "prometheus-adapter's resource queries find no series: they use other labels than Prometheus has, such as `pod_name` for `pod`, or cAdvisor is not scraped",
    cures: { "run the adapter's `containerQuery` and `nodeQuery` in Prometheus, and correct their labels": "" },
  },
  {
    id: "hpa/no-metrics",
    says: [
      "unable to fetch metrics from <custom|external> metrics API",
      "no custom metrics API (custom.metrics.k8s.io) registered",
    ],
    yieldsTo: ["hpa/trigger-fails"],
    message: "no working adapter serves this metric; metrics-server has only CPU and memory",
    confirm: "kubectl get apiservices | grep metrics",
    cures: {
      "install prometheus-adapter or KEDA, or read its log, and check that its rule yields a metric of that name": "",
    },
  },
  {
    id: "hpa/missing-request",
    says: ["missing request for {resource}"],
    also: ["missing request for {resource} <in|on> container {lacking}"],
    confidence: "certain",
    message: "utilisation is a share of the request, and {lacking|a container} of the target requests no {resource}",
    cures: SET_REQUESTS,
  },
  {
    id: "hpa/missing-request",
    says: ["some pods do not have request for {resource}"],
    confidence: "certain",
    message: "utilisation is a share of the request, and a container of the target requests no {resource}",
    cures: SET_REQUESTS,
  },
  {
    id: "hpa/missing-target",
    says: [
      "FailedGetScale",
      "the HPA controller was unable to get the target's current scale",
      "ScaledObject doesn't have correct scaleTargetRef specification",
      "Target resource doesn't exist",
      "<deployments|statefulsets>/scale.<apps|extensions> {name} not found",
      "no matches for kind <StatefulSet|Deployment> in group apps",
      "FailedGetScale … no matches for kind {kind} in group",
      "target's current scale: no matches for kind {kind} in group",
    ],
    message: "the autoscaler's `scaleTargetRef` names nothing that exists in its namespace",
    cures: { "correct its `apiVersion` (apps/v1), `kind` and `name`": "" },
  },
  {
    id: "hpa/at-maximum",
    says: ["the desired replica count is more than the maximum replica count"],
    severity: "warning",
    causes: [],
    message: "the autoscaler wants more replicas than its `maxReplicas`",
    cures: { "raise `maxReplicas`, or the Pods' requests if they are set far below their use": "" },
  },
  {
    id: "hpa/shared-target",
    says: [
      "are controlled by multiple HPAs",
      "denied the request: the workload … is already managed by the <hpa|ScaledObject>",
    ],
    message: "two autoscalers are aimed at the same Pods, and only one may be",
    cures: { "delete one, or give the workloads selectors that do not overlap": "" },
  },
  {
    id: "hpa/no-metrics",
    says: ["did not receive metrics for <any ready pods|targeted pods>"],
    unless: ["ScalingActive True"],
    is: "no-metrics",
    confidence: "likely",
    yieldsTo: ["hpa/missing-request"],
    message:
      "no ready Pod of the target has metrics: the Pods are new or not ready, or metrics-server cannot scrape their node",
    confirm: "kubectl top pods {-n}",
    cures: {
      "wait a minute after they are ready; otherwise mend their readiness, or read the log of metrics-server": "",
    },
  },
  {
    id: "hpa/at-minimum",
    summary: "An autoscaler has nothing to do",
    says: [
      "the desired replica count is less than the minimum replica count",
      "Scaling is not performed because triggers are not active",
    ],
    severity: "note",
    message: "the load is so low that the autoscaler rests at its fewest replicas",
    cures: {},
  },
  {
    id: "hpa/scaled-to-zero",
    summary: "An autoscaler is off while its target has no replicas",
    says: ["scaling is disabled since the replica count of the target is zero"],
    severity: "note",
    message: "an autoscaler does not scale up from zero; under KEDA that is normal while idle",
    cures: { "scale the workload to one replica to turn it on again": "" },
  },

  {
    id: "hpa/missing-target",
    says: ["<SelectorRequired|the HPA target's scale is missing a selector>"],
    message: "the target's scale subresource gives no selector, so the autoscaler cannot find its Pods",
    cures: {
      "scale the Deployment or StatefulSet itself, or set `labelSelectorPath` in the CRD's scale subresource": "",
    },
  },
  {
    id: "hpa/trigger-fails",
    from: "KEDA",
    says: ["error parsing {scaler} <metadata|queue metadata|bus metadata|hub metadata|stream metadata>: {reason…}"],
    when: ["<keda|ScaledObject|ScaledJob|scaler>", "metadata: <no … given|missing required>"],
    message: "a field in the {scaler} trigger's `metadata` is missing, misspelt or empty: {reason}",
    cures: {
      "correct it; a value from a Secret needs an `authenticationRef` to a TriggerAuthentication in the same namespace, with that `parameter`":
        "",
    },
  },
  {
    id: "hpa/trigger-fails",
    summary: "A KEDA trigger cannot read its source",
    says: [
      "KEDAScalerFailed … keda-operator {reason…}",
      "<error getting scaler for trigger|error resolving auth params|Triggers defined in ScaledObject are not working correctly>",
      "<error getting scale decision|Error getting scalers|error getting metric for scaler|error getting metric for trigger|Failed to ensure HPA is correctly created for ScaledObject>",
    ],
    message: "KEDA cannot read the trigger's source[[: {reason}]]",
    confirm: "kubectl -n keda logs deploy/keda-operator",
    cures: {
      "correct the trigger's `metadata` and its TriggerAuthentication; KEDA connects from its own namespace and with its own identity, so write a Service's full name":
        "",
    },
  },
  {
    id: "vpa/too-few-replicas",
    summary: "The VPA does not evict a lone replica",
    says: ["too few replicas for ReplicaSet", "Too few replicas kind="],
    causes: [],
    message: "the VPA applies its recommendation by evicting Pods, and by default only where there are at least two",
    cures: { "run two replicas, or set `updatePolicy.minReplicas: 1`": "" },
  },
  {
    id: "vpa/no-target",
    summary: "A VPA's target cannot be used",
    says: ["Cannot read targetRef", "The targetRef controller has a parent", "No pods match this VPA object"],
    causes: [],
    message:
      "the VPA's `targetRef` names nothing in its namespace, has no Pods, is not the topmost controller, or is a custom resource whose scale the VPA may not read",
    cures: {
      "correct its `apiVersion`, `kind` and `name`; for an operator's workload, name the custom resource, which needs a scale subresource":
        "",
    },
  },
  {
    id: "hpa/no-metrics",
    row: ({ kind, cells, line }) =>
      kind === "HorizontalPodAutoscaler" &&
      /<unknown> ?\/ ?[\d.]+[mk]?\s/.test(line.text) &&
      secondsIn(cells.AGE ?? "1h") > 60,
    is: "no-metrics",
    message:
      "the autoscaler gets no value for its metric: for a custom or external one, no adapter serves it under that name",
    cures: {
      "explain its description, then check the adapter's rule or the KEDA trigger":
        "kubectl describe hpa {name} {-n} | kubewhy explain",
    },
  },
  {
    id: "hpa/stabilising",
    summary: "An autoscaler waits before it scales down",
    says: ["recent recommendations were higher than current one"],
    severity: "note",
    message:
      "the autoscaler scales down only once the load has stayed low for its stabilisation window, by default five minutes",
    cures: { "to hasten it, lower `behavior.scaleDown.stabilizationWindowSeconds`": "" },
  },
  {
    id: "vpa/no-admission",
    summary: "The VPA's admission controller is not running",
    says: ["<Error getting Admission Controller status|Admission Controller status has been refreshed more than>"],
    causes: [],
    message:
      "the updater evicts nothing while the VPA's admission controller is down, or keeps its lease in another namespace",
    cures: {
      "get vpa-admission-controller running, with its certificate Secret, and give both the same NAMESPACE variable":
        "",
    },
  },
  {
    id: "hpa/no-metrics",
    says: ["(NotFound): the server could not find the requested resource"],
    when: ["--raw /apis/<custom|external>.metrics.k8s.io"],
    message: "nothing serves that metrics API; it comes from an adapter, not from metrics-server",
    cures: {
      "install prometheus-adapter, with a rule for the metric, or KEDA": "kubectl get apiservices | grep metrics",
    },
  },
  {
    id: "hpa/foreign-query",
    summary: "KEDA is asked for a metric that is not its own",
    from: "KEDA",
    says: ["<scaledObject name is not specified|exactly one ScaledObject should match label>"],
    severity: "warning",
    causes: [],
    message:
      "something other than a ScaledObject's autoscaler asks KEDA for external metrics: a tool that lists every API, which is harmless, or an HPA of another adapter, whose place KEDA has taken",
    cures: {
      "if such an HPA gets no value, turn it into a ScaledObject; a cluster has only one external metrics server":
        "kubectl get hpa -A",
    },
  },
]);
