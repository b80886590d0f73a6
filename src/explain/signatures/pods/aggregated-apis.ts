import { type Case, signatures } from "../../signature.ts";
import { BEHIND_PROXY, ON_EKS, ON_GKE } from "../settings.ts";

/** What stands between the API server and an add-on's Pods. */
const CUT_OFF_FROM_ADD_ON: readonly Case[] = [
  {
    when: ["Address is not allowed"],
    message: "the EKS control plane cannot reach Pods on an overlay network such as Calico's, Cilium's or Weave's",
    cures: { "run the add-on with `hostNetwork: true`, on a port that the kubelet does not use": "" },
  },
  {
    when: ON_EKS,
    message:
      "the nodes' security group does not admit the EKS control plane to the add-on's port; or the Pods are on an overlay network, which it cannot reach",
    cures: {
      "allow that port (for metrics-server 10250, 10251 or 4443) from the cluster's security group to the nodes'": "",
      "with a CNI other than the VPC's, run the add-on with `hostNetwork: true` on a free port": "",
    },
  },
  {
    when: ON_GKE,
    message:
      "the firewall of a private GKE cluster lets the control plane reach only ports 443 and 10250, and the add-on listens on another",
    cures: { "add a firewall rule from the control plane's range to the nodes, for the add-on's container port": "" },
  },
  {
    when: BEHIND_PROXY,
    message:
      "the API server sends its calls to the add-on through a proxy, which it took over from the shell that ran kubeadm",
    cures: { "add the Pod and Service ranges to NO_PROXY in /etc/kubernetes/manifests/kube-apiserver.yaml": "" },
  },
];

/** APIs that an add-on serves through the API server. */
export const aggregatedApiSignatures = signatures({ from: "metrics-server", causes: ["no-metrics", "probe-fails"] }, [
  {
    id: "api-service/unavailable",
    from: "the API server",
    says: [
      "<failing or missing response|no response> from https://{address}/apis/ … <Client.Timeout exceeded|context deadline exceeded|i/o timeout|no route to host|request canceled|Address is not allowed>",
      "no response from https://{address}: Get … Client.Timeout exceeded",
    ],
    causes: ["no-metrics"],
    message:
      "the add-on runs, but the API server cannot reach it at {address}: a firewall blocks that port, or the control plane has no route into the Pod network",
    cures: {
      "open the port from the control plane to the nodes (EKS security group, GKE firewall rule), or run the add-on with `hostNetwork: true` on a free port":
        "",
      "if the API server uses a proxy, add the Pod and Service ranges to its NO_PROXY": "",
    },
    cases: CUT_OFF_FROM_ADD_ON,
  },
  {
    id: "api-service/unavailable",
    from: "the API server",
    says: ["{api} <kube-system|monitoring|keda>/ … False (FailedDiscoveryCheck)"],
    is: "api-service-down",
    confidence: "likely",
    message:
      "the add-on behind {api} has ready Pods, and the API server gets no answer from them: a firewall blocks their port, or the control plane has no route into the Pod network",
    confirm: "kubectl describe apiservice {api}",
    cures: {
      "open the port from the control plane to the nodes, or run the add-on with `hostNetwork: true` on a free port":
        "",
      "if the add-on was removed, delete the APIService": "kubectl delete apiservice {api}",
    },
    cases: CUT_OFF_FROM_ADD_ON,
  },
  {
    id: "api-service/empty",
    summary: "A metrics adapter has no metrics to list",
    from: "kubectl",
    says: ["couldn't get resource list for {api}: Got empty response for"],
    severity: "note",
    message:
      "the adapter behind {api} lists no metrics yet, as KEDA before its first ScaledObject, and kubectl 1.26 complains of that; the command itself works",
    cures: { "upgrade kubectl, or the adapter": "" },
  },
  {
    id: "api-service/unavailable",
    from: "the API server",
    says: [
      "<unable to retrieve the complete list of server APIs:|couldn't get resource list for> {api}:",
      "{api} <kube-system|monitoring|keda>/ … False (<MissingEndpoints|ServiceNotFound>)",
      "failing or missing response from https://",
      "NamespaceDeletionDiscoveryFailure True",
      "stale GroupVersion discovery",
      "unable to retrieve the complete list of server APIs: <metrics|custom.metrics|external.metrics>.k8s.io/",
    ],
    is: "api-service-down",
    confidence: "likely",
    message:
      "the APIService[[ for {api}]] has no working server behind it, which breaks discovery and keeps namespaces Terminating",
    confirm: "kubectl get apiservices | grep False",
    cures: {
      "mend its Pods, or let the control plane reach their port (firewall, or `hostNetwork: true`)": "",
      "if the add-on was removed, delete the APIService": "kubectl delete apiservice NAME",
    },
    cases: [
      {
        when: ["<custom|external>.metrics.k8s.io"],
        message:
          "the metrics adapter (prometheus-adapter or KEDA) behind {api|the APIService} is not running or cannot be reached, or was removed and left its APIService behind",
      },
      {
        when: ["metrics.k8s.io"],
        message:
          "metrics-server is not ready or cannot be reached, or was removed and left its APIService behind; that breaks discovery and keeps namespaces Terminating",
        cures: {
          "get it running; on kubeadm and kind it needs signed kubelet certificates, or in a lab --kubelet-insecure-tls":
            "kubectl -n kube-system logs deploy/metrics-server | kubewhy explain",
          "if it was removed, delete the APIService": "kubectl delete apiservice v1beta1.metrics.k8s.io",
        },
      },
    ],
  },
  {
    id: "metrics/no-aggregation",
    summary: "The API server's aggregation layer is not set up",
    says: [
      "bad status from https:// … /apis/ … /<v1beta1|v1alpha1|v1>: <401|403>",
      "cluster doesn't provide requestheader-client-ca-file",
    ],
    message:
      "the add-on does not recognise the API server as its front proxy: the aggregation flags are missing, or the proxy certificate's name is not allowed",
    cures: {
      "give the API server --proxy-client-cert-file, --proxy-client-key-file and the --requestheader- flags, with that certificate's CN in --requestheader-allowed-names; then restart the add-on":
        "",
    },
  },
]);
