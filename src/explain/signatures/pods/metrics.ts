import { particular } from "../../particulars.ts";
import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { ON_AKS, ON_EKS, ON_GKE, ON_K3S, ON_MICROK8S, ON_MINIKUBE, ON_OPENSHIFT } from "../settings.ts";

const APISERVICE = "kubectl get apiservice v1beta1.metrics.k8s.io";
const SCRAPE =
  "<Failed to scrape node|unable to fully scrape metrics|unable to fully collect metrics|unable to fetch metrics from Kubelet>";
const LOG = "kubectl -n kube-system logs deploy/metrics-server | kubewhy explain";
const NOT_SCRAPING =
  "metrics-server most likely refuses the kubelets' self-signed certificates, or else cannot reach their port 10250; it has no figures, and stays unready, until it has scraped one";
const MEND_SCRAPING = {
  "give the kubelets signed certificates (`serverTLSBootstrap: true`), or in a lab pass --kubelet-insecure-tls": "",
  "explain its log, which says which": LOG,
};
const INSTALL = {
  "install metrics-server":
    "kubectl apply -f https://github.com/kubernetes-sigs/metrics-server/releases/latest/download/components.yaml",
};
const UNKNOWN_SHARE = "(as a percentage of request): <unknown> /";
const KNOWN_SHARE = /\d% ?\/ ?\d{1,3}%/;
const HAS_METRICS = [
  "CPU(cores)",
  "metrics-server-{hash} 1/1 Running",
  ...ON_GKE,
  ...ON_AKS,
  ...ON_K3S,
  ...ON_OPENSHIFT,
];
const RUNS_UNREACHED = {
  when: ["metrics-server-{hash} 1/1 Running", "FailedDiscoveryCheck"],
  message:
    "metrics-server runs, but the API server cannot reach its Pod: a firewall blocks the port, or the control plane has no route into the Pod network",
  cures: {
    "open its port from the control plane to the nodes, or give it `hostNetwork: true` on a free port": "",
    "if the APIService says MissingEndpoints instead, explain its log": LOG,
  },
};

/** metrics-server, and what depends on it. */
export const metricsSignatures = signatures({ from: "metrics-server", causes: ["no-metrics", "probe-fails"] }, [
  {
    id: "metrics/kubelet-certificate",
    says: [
      "cannot validate certificate for {address} because it doesn't contain any IP SANs",
      `${SCRAPE} … x509: <certificate signed by unknown authority|certificate is valid for … , not|certificate has expired or is not yet valid>`,
    ],
    when: ["<scrape|metrics|:10250|IP SANs node=>"],
    confidence: "certain",
    message:
      "the kubelets serve self-signed certificates, as kubeadm leaves them, so metrics-server refuses to scrape them",
    cures: {
      "set `serverTLSBootstrap: true` in each kubelet's config, restart it, and approve the requests":
        "kubectl get csr && kubectl certificate approve CSR",
      "or, in a lab, pass --kubelet-insecure-tls": `kubectl -n kube-system patch deployment metrics-server --type=json -p '[{"op":"add","path":"/spec/template/spec/containers/0/args/-","value":"--kubelet-insecure-tls"}]'`,
    },
  },
  {
    id: "metrics/kubelet-unreachable",
    says: [`${SCRAPE} … <no such host|server misbehaving>`],
    message: "metrics-server calls the kubelets by host name, which the cluster's DNS does not know",
    cures: {
      "pass --kubelet-preferred-address-types=InternalIP; self-signed kubelets then also need serving certificates, or in a lab --kubelet-insecure-tls":
        "",
    },
  },
  {
    id: "metrics/kubelet-unreachable",
    says: [":10255/stats/ … connection refused"],
    message: "the kubelet's read-only port 10255 is closed, as it is by default",
    cures: { "use a current metrics-server, which scrapes port 10250 over HTTPS": "" },
  },
  {
    id: "metrics/kubelet-unreachable",
    summary: "metrics-server cannot reach the kubelets",
    says: [
      `${SCRAPE} … <context deadline exceeded|i/o timeout|connection refused|no route to host|Client.Timeout exceeded>`,
      "Failed to scrape node, timeout to access kubelet",
      `${SCRAPE} … dial tcp {address}:10250: <connect: connection refused|connect: no route to host|connect: connection timed out|i/o timeout>`,
    ],
    message:
      "metrics-server cannot reach a kubelet: a firewall or security group blocks port 10250; otherwise the node is down, or Pods cannot reach that address of it",
    cures: {
      "open TCP 10250 between the nodes in the firewall or security group, and pass --kubelet-preferred-address-types=InternalIP; on Fargate, move metrics-server's own port off 10250":
        "",
    },
    cases: [
      {
        when: ["fargate"],
        message: "on Fargate, metrics-server shares its address with the kubelet, so its own port must not be 10250",
        cures: { "set its --secure-port and `containerPort` to 10251, and allow that in the security group": "" },
      },
    ],
  },
  {
    id: "metrics/kubelet-refuses",
    summary: "The kubelets refuse metrics-server",
    says: [`${SCRAPE} … <403 Forbidden|401 Unauthorized>`],
    message:
      "the kubelet refuses the scrape: the ClusterRole does not fit this metrics-server (nodes/metrics from 0.6, nodes/stats before), or the kubelet does not check tokens",
    cures: {
      "apply the RBAC of the same release as the image, and set `authentication.webhook.enabled: true` and `authorization.mode: Webhook` for the kubelet":
        "",
    },
    cases: [
      {
        when: ["user=system:anonymous"],
        message: "the kubelet does not check tokens, so it takes metrics-server for an anonymous caller",
        cures: {
          "set `authentication.webhook.enabled: true` in the kubelet's configuration (--authentication-token-webhook), and restart it":
            "",
        },
      },
    ],
  },
  {
    id: "metrics/kubelet-unreachable",
    says: ["had no addresses that matched types"],
    message: "the Node has no address of the types that metrics-server is told to use",
    confirm: "kubectl get nodes -o wide",
    cures: { "list one that it has in --kubelet-preferred-address-types, or give the kubelet --node-ip": "" },
  },
  {
    id: "metrics/kubelet-too-old",
    summary: "The kubelets lack the endpoint that metrics-server scrapes",
    says: [`${SCRAPE} … 404 Not Found`],
    message: "the kubelet has no /metrics/resource, so it is too old for this metrics-server",
    cures: {
      "install the metrics-server release that its compatibility table gives for your Kubernetes, or upgrade the nodes":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["error creating self-signed certificates: … <read-only file system|permission denied>"],
    causes: ["app-fails"],
    message:
      "the add-on has nowhere to write its certificate: --cert-dir=/tmp is missing from its `args`, as when new flags replace the list",
    cures: {
      "add flags to the manifest's own `args`, keeping --cert-dir=/tmp and --secure-port, with an emptyDir at /tmp": "",
    },
  },
  {
    id: "metrics/no-pod-metrics",
    summary: "The kubelet reports no usage for Pods",
    says: [
      "Metrics not available for pod",
      "missing <cpu|memory> usage metric",
      "(NotFound): podmetrics.metrics.k8s.io {name} not found",
      "no metrics known for pod",
    ],
    unless: ["unable to fetch <CPU|memory> metrics for <pod|node> … skipping"],
    is: "no-metrics",
    confidence: "likely",
    message:
      "metrics-server has no usage for the Pod, which is normal in its first minute; after that, it cannot scrape the kubelet, because of its certificate or host name, or the kubelet reports none, as with cri-dockerd",
    confirm: "kubectl get --raw /api/v1/nodes/{node}/proxy/metrics/resource",
    cures: {
      "wait a minute, then explain its log, which on kubeadm and kind usually calls for --kubelet-insecure-tls and --kubelet-preferred-address-types=InternalIP":
        LOG,
      "if the kubelet lists no containers there, upgrade its runtime or move to containerd": "",
    },
  },
  {
    id: "metrics/no-pod-metrics",
    from: "the HPA controller",
    says: [
      "no metrics returned from <resource metrics API|heapster>",
      "failed to get CPU consumption and request: metrics obtained for",
    ],
    unless: ["ScalingActive True"],
    yieldsTo: ["hpa/missing-request"],
    is: "no-metrics",
    confidence: "likely",
    message:
      "metrics-server answers, but has nothing for the target's Pods: it cannot scrape their kubelets, or they are new or not running",
    confirm: "kubectl top pods {-n}",
    cures: {
      "wait a minute after they start; then explain its log, which on kubeadm and kind usually calls for --kubelet-insecure-tls":
        LOG,
      "an autoscaler also needs `resources.requests` on every container": "",
    },
  },
  {
    id: "metrics/not-ready",
    summary: "metrics-server has scraped no kubelet",
    says: [
      "metric-storage-ready … <no metrics to serve|not metrics to serve>",
      "readyz failed: last tick wasn't healthy",
      "(NotFound): nodemetrics.metrics.k8s.io {node} not found",
      "endpoints for service/metrics-server in {namespace} have no addresses",
    ],
    is: "probe-fails",
    confidence: "likely",
    message: NOT_SCRAPING,
    cures: MEND_SCRAPING,
  },
  {
    id: "metrics/not-ready",
    says: ["Readiness probe failed: HTTP probe failed with statuscode: 500"],
    when: ["metrics-server"],
    derive: (sighting) => (/metrics-server/.test(particular("pod", sighting) ?? "metrics-server") ? {} : undefined),
    is: "probe-fails",
    confidence: "likely",
    message: NOT_SCRAPING,
    cures: MEND_SCRAPING,
  },
  {
    id: "metrics/unavailable",
    from: "Kubernetes",
    says: ["the server is currently unable to handle the request (get <pods|nodes>.metrics.k8s.io)"],
    unless: ["ScalingActive True"],
    is: "no-metrics",
    confidence: "likely",
    message:
      "metrics-server is installed, but does not answer: it is not ready, usually because it refuses the kubelets' certificates, or the API server cannot reach its port",
    confirm: APISERVICE,
    cures: {
      "for MissingEndpoints, explain its log; on kubeadm and kind it usually needs --kubelet-insecure-tls and --kubelet-preferred-address-types=InternalIP":
        LOG,
      "for FailedDiscoveryCheck, open its port from the control plane to the nodes, or give it `hostNetwork: true`": "",
    },
    cases: [
      { when: ["metrics-server-{hash} 0/1", "MissingEndpoints"], message: NOT_SCRAPING, cures: MEND_SCRAPING },
      { ...RUNS_UNREACHED, when: [...RUNS_UNREACHED.when, ...ON_EKS, "kubelet-insecure-tls"] },
      {
        when: [...ON_GKE, ...ON_AKS],
        message:
          "the cluster's own metrics-server is not running or not reachable: its Pod is Pending, restarts for lack of memory, or the tunnel from the control plane is down",
        cures: {
          "look at its Pod and at konnectivity-agent, and give them a node with room":
            "kubectl -n kube-system get pods",
        },
      },
    ],
  },
  {
    id: "hpa/missing-request",
    from: "kubectl",
    row: ({ kind, cells, line }) =>
      kind === "HorizontalPodAutoscaler" && /<unknown> ?\/ ?\d+%/.test(line.text) && secondsIn(cells.AGE ?? "1h") > 60,
    says: [UNKNOWN_SHARE],
    derive: ({ paste }) =>
      paste.find(HAS_METRICS) || paste.lines.some(({ text }) => KNOWN_SHARE.test(text)) ? {} : undefined,
    unless: ["<unable to fetch metrics|no metrics returned|Failed to scrape|unable to fully|did not receive metrics>"],
    causes: ["no-metrics"],
    message:
      "this cluster has metrics-server, so the autoscaler probably lacks only something to compare with: a container of its target has no request",
    cures: {
      "set `resources.requests` on every container of the Pod, sidecars included, and check `scaleTargetRef`": "",
    },
  },
  {
    id: "metrics/unavailable",
    from: "Kubernetes",
    says: ["the server could not find the requested resource (get <pods|nodes>.metrics.k8s.io)"],
    unless: ["ScalingActive True"],
    yieldsTo: ["hpa/missing-request"],
    causes: ["no-metrics"],
    message: "metrics-server is not installed, so nothing serves the metrics API",
    confirm: APISERVICE,
    cures: { ...INSTALL, "on minikube and MicroK8s, turn on the add-on of that name instead": "" },
  },
  {
    id: "metrics/unavailable",
    unless: ["ScalingActive True"],
    yieldsTo: ["hpa/missing-request", "hpa/no-metrics", "metrics/no-pod-metrics"],
    summary: "The metrics API is not served",
    from: "Kubernetes",
    says: [
      "<Metrics API not available|unable to fetch metrics from resource metrics API|metrics not available yet|FailedGetResourceMetric>",
      "(get <pods|nodes>.metrics.k8s.io)",
      "no metrics known for node",
      "<unable to get metrics for resource|failed to get pod resource metrics>",
      "failed to get <cpu|memory> utilization",
      UNKNOWN_SHARE,
    ],
    row: ({ kind, cells, line }) =>
      kind === "HorizontalPodAutoscaler" && /<unknown> ?\/ ?\d+%/.test(line.text) && secondsIn(cells.AGE ?? "1h") > 60,
    is: "no-metrics",
    confidence: "likely",
    message:
      "there are no resource metrics: metrics-server is not installed, or not ready; an autoscaler also shows <unknown> where a container has no requests",
    confirm: APISERVICE,
    cures: {
      ...INSTALL,
      "if it is there, explain its log; on kubeadm and kind it usually needs --kubelet-insecure-tls": LOG,
      "an autoscaler also needs `resources.requests` on every container": "",
    },
    cases: [
      {
        when: ["metrics-server-{hash} 0/1 Running", "<metrics not available yet|no metrics known for node>"],
        message: `${NOT_SCRAPING}; in its first minute, that is normal`,
        cures: MEND_SCRAPING,
      },
      { ...RUNS_UNREACHED, when: ["FailedDiscoveryCheck"] },
      {
        when: [
          "<components.yaml|metrics-server created|installed metrics|installed the metrics|deployed metrics|deployed the metrics|install metrics-server>",
        ],
        message: NOT_SCRAPING,
        cures: MEND_SCRAPING,
      },
      {
        when: ON_MINIKUBE,
        message:
          "minikube's metrics-server add-on is off, or has not scraped yet; an autoscaler also shows <unknown> where a container has no requests",
        cures: {
          "turn it on, and wait a minute": "minikube addons enable metrics-server",
          "an autoscaler also needs `resources.requests` on every container": "",
        },
      },
      {
        when: ON_MICROK8S,
        message: "MicroK8s's metrics-server add-on is off, or has not scraped yet",
        cures: { "turn it on, and wait a minute": "microk8s enable metrics-server" },
      },
    ],
  },
  {
    id: "metrics/unavailable",
    from: "kubectl",
    says: ["(get services http:heapster:)", "failed to get CPU consumption and request: … heapster"],
    is: "no-metrics",
    confidence: "likely",
    message:
      "the client falls back to the retired Heapster: metrics-server is not installed, or kubectl is older than 1.10, or the controller manager is set to use Heapster",
    confirm: `${APISERVICE}; kubectl version`,
    cures: {
      "install metrics-server (`minikube addons enable metrics-server`), and a kubectl as new as the cluster": "",
    },
  },
]);
