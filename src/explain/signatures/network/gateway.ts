import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";

/** The conditions that Gateway API defines, which every controller reports alike. */
export const gatewaySignatures = signatures({ from: "the Gateway's controller", causes: ["unreachable"] }, [
  {
    id: "route/missing-grant",
    says: ["RefNotPermitted", "<not permitted by any ReferenceGrant|missing a ReferenceGrant|missing ReferenceGrant>"],
    message:
      "the route or Gateway refers to a Service or Secret of another namespace, and no ReferenceGrant there allows it",
    cures: { "create a ReferenceGrant in the target's namespace, from this kind and namespace": "" },
  },
  {
    id: "route/not-attached",
    says: ["NotAllowedByListeners", "No listeners included by this parent ref allowed this attachment"],
    message:
      "no listener of the Gateway admits the route; by default a listener takes routes only from the Gateway's own namespace",
    cures: {
      "set the listener's `allowedRoutes.namespaces.from` to All, or to a Selector that matches the route's namespace":
        "",
    },
  },
  {
    id: "route/not-attached",
    says: ["NoMatchingListenerHostname", "There were no hostname intersections between"],
    message: "none of the route's `hostnames` fits a listener's `hostname`; a wildcard does not cover the bare domain",
    cures: { "change one to fit the other, or add a listener": "" },
  },
  {
    id: "route/not-attached",
    says: ["NoMatchingParent", "No listeners match this parent ref"],
    message: "the route's `parentRefs` name a `sectionName` or port that no listener of the Gateway has",
    cures: { "name a listener of the Gateway, and the Gateway's `namespace` if it is another": "" },
  },
  {
    id: "route/missing-service",
    says: ["<reason:|ResolvedRefs|HTTPRoute> … BackendNotFound"],
    message: "a `backendRefs` entry names a Service or port that does not exist in the route's namespace",
    confirm: "kubectl get services -A",
    cures: { "correct its name and `port`; for another namespace, add `namespace` and a ReferenceGrant": "" },
  },
  {
    id: "route/missing-certificate",
    says: ["InvalidCertificateRef"],
    is: "no-certificate",
    causes: ["unreachable"],
    confidence: "likely",
    message:
      "the listener's TLS Secret is not in the Gateway's namespace, is not issued yet, or holds no valid key pair",
    cures: { "create it there, or let cert-manager issue it, with Gateway API turned on in its config": "" },
  },
  {
    id: "route/refused",
    says: ["reason: <HostnameConflict|ProtocolConflict>"],
    message: "two listeners on one port have the same host name, or protocols that do not go together",
    cures: { "give each its own `hostname` or port": "" },
  },
  {
    id: "service/no-load-balancer",
    says: [
      "reason: AddressNotAssigned",
      "failed to assign to all requested addresses: address pending",
      "No addresses have been assigned to the Gateway",
    ],
    is: "unreachable",
    confidence: "likely",
    message:
      "the Gateway has no address, because its LoadBalancer Service gets none: outside a cloud, nothing implements those",
    confirm: "kubectl get services -A | grep pending",
    cures: {
      "install MetalLB or give Cilium an address pool, run cloud-provider-kind or `minikube tunnel`, or have the controller make a NodePort Service":
        "",
    },
  },
  {
    id: "route/no-controller",
    summary: "No controller takes a Gateway",
    says: ["message: Waiting for controller"],
    row: ({ cells }) =>
      (cells.PROGRAMMED === "Unknown" || (cells.ACCEPTED === "Unknown" && "CONTROLLER" in cells)) &&
      secondsIn(cells.AGE) > 120,
    unless: ["reason: <Accepted|Programmed>"],
    message:
      "no controller has taken the Gateway or its class: none with that `controllerName` runs, its Gateway API support is off, or it started before the CRDs were installed",
    confirm: "kubectl get gatewayclasses",
    cures: {
      "name a class that is accepted; install the CRDs of the version that the controller asks for, turn its support on, and restart it":
        "",
    },
  },
  {
    id: "route/no-controller",
    says: ["Required GatewayAPI resources are not found", "the Gateway API CRDs do not seem to be present"],
    causes: ["unreachable", "crash"],
    message: "the controller has Gateway API turned on, and CRDs that it needs are not installed",
    cures: {
      "install those that its version asks for, which may include the experimental TLSRoute, and restart it": "",
    },
  },
  {
    id: "service/no-load-balancer",
    says: [],
    row: ({ cells }) =>
      cells.PROGRAMMED !== undefined &&
      cells.PROGRAMMED !== "Unknown" &&
      cells.ADDRESS === "" &&
      secondsIn(cells.AGE) > 300,
    is: "unreachable",
    confidence: "possible",
    message: "the Gateway has no address, most often because nothing gives its LoadBalancer Service one",
    confirm: "kubectl get services -A | grep pending; kubectl describe gateways {-n} | kubewhy explain",
    cures: {
      "outside a cloud, install MetalLB or give Cilium an address pool, or run cloud-provider-kind or `minikube tunnel`":
        "",
    },
  },
  {
    id: "route/not-attached",
    says: ["reason: NoReadyListeners", "There are no ready listeners for this parent ref"],
    is: "unreachable",
    confidence: "likely",
    message: "the listener that the route attaches to is not ready, most often because its TLS Secret is missing",
    confirm: "kubectl describe gateways -A | kubewhy explain",
    cures: { "create the Secret of the listener's `certificateRefs`, in the Gateway's namespace": "" },
  },
  {
    id: "route/no-controller",
    says: ["no kind is registered for the type v1alpha2.TLSRouteList"],
    message:
      "this Cilium operator needs the experimental TLSRoute CRD even for HTTP, and it was not installed when the operator started",
    cures: { "install that CRD, of the Gateway API version that Cilium asks for, and restart the operator": "" },
  },
  {
    id: "route/no-controller",
    says: ["Gateway API support requires <either |>kube-proxy-replacement"],
    message: "Cilium's Gateway API stays off without its kube-proxy replacement",
    cures: { "set `kubeProxyReplacement=true`, and restart the operator and the agents": "" },
  },
  {
    id: "api/definition-refused",
    says: [
      "Installing experimental CRDs on top of standard channel CRDs is prohibited",
      "All Gateway API CRDs must belong to the standard channel",
    ],
    causes: ["refused"],
    message:
      "the cluster has the Gateway API's standard CRDs, and this chart or manifest brings the experimental ones, which a policy keeps out",
    cures: {
      "turn off the chart's own Gateway API CRDs, or use the standard channel's; from 1.5 that has TLSRoute, as v1": "",
    },
  },
]);
