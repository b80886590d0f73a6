import { unlessHole } from "../../derive/shapes.ts";
import { type Row, secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { ON_MICROK8S, ON_MINIKUBE } from "../settings.ts";

/** kubectl's own default, an ALB's actions, and cert-manager's short-lived solvers. */
const NOT_SERVICES = /(?:^|\/)(?:default-http-backend|ssl-redirect|response-|cm-acme-http-solver-)/;

const hasNoAddress = ({ kind, cells }: Row): boolean =>
  kind === "Ingress" && cells.ADDRESS === "" && secondsIn(cells.AGE) > 300;

/** Whether a controller takes an Ingress, and whether its rules fit the request. */
export const ingressSignatures = signatures({ from: "kubectl", causes: ["unreachable"] }, [
  {
    id: "ingress/missing-class",
    from: "the ingress controller",
    says: [
      "ingress does not contain a valid IngressClass",
      "Ignoring ingress because of error while validating ingress class",
      "ingress class annotation is not equal to the expected",
      "invalid ingress class: IngressClass",
      "IngressClass.networking.k8s.io {class} not found",
      "ignoring add for ingress … based on annotation kubernetes.io/ingress.class",
    ],
    row: ({ kind, cells }) =>
      kind === "Ingress" && cells.ADDRESS === "" && cells.CLASS === "<none>" && secondsIn(cells.AGE) > 120,
    message:
      "no controller takes the Ingress[[ {name}]]: it has no `ingressClassName`, or one that does not exist; otherwise no ingress controller is installed",
    confirm: "kubectl get ingressclass",
    cures: {
      "set `spec.ingressClassName` to a listed class, or mark one as the default; if none is listed, install an ingress controller":
        "",
    },
    cases: [
      {
        when: ["ingress class annotation is not equal to the expected"],
        message:
          "the Ingress's annotation kubernetes.io/ingress.class names another class than the controller's --ingress-class",
        cures: { "make the two agree, or replace the annotation with `spec.ingressClassName`": "" },
      },
      {
        when: ["validating ingress class … no object matching key {class} in local store"],
        message: "the Ingress names the IngressClass {class}, which does not exist or is another controller's",
        cures: { "create it, as the controller's manifest does, or name a listed one": "" },
      },
      {
        when: ON_MICROK8S,
        message:
          "no controller takes the Ingress[[ {name}]]: MicroK8s's has the class `public`, and runs only with the ingress add-on",
        cures: { "enable it, and set `spec.ingressClassName: public`": "microk8s enable ingress" },
      },
      {
        when: ["ingress.class: alb"],
        message:
          "the AWS Load Balancer Controller has not made a load balancer for the Ingress[[ {name}]]: it is not installed, lacks its IAM role, or finds no tagged subnets",
        cures: {
          "install it if it is missing; its log has the reason":
            "kubectl -n kube-system logs deploy/aws-load-balancer-controller | kubewhy explain",
        },
      },
    ],
  },
  {
    id: "ingress/no-default-backend",
    summary: "`describe ingress` mentions a default backend that nothing needs",
    says: ["endpoints default-http-backend not found"],
    severity: "note",
    message: "kubectl prints this for any Ingress without a default backend; the rules work all the same",
    cures: {},
  },
  {
    id: "route/wrong-port",
    says: [
      "<service port not found|unable to find port {port} on service|could not find port {port} in service|does not have a port named>",
    ],
    message: "the Ingress names a port[[, {port},]] that its Service does not have",
    confirm: "kubectl get services {-n}",
    cures: { "name the Service's `port`, by number or name, and not the container's": "" },
  },
  {
    id: "route/missing-service",
    says: [
      "(<error: endpoints {service} not found",
      "(<error: services {service} not found",
      "Error <obtaining Endpoints for|getting> Service {service}:",
      "Cannot create service … service not found",
      "Cannot create service: service not found",
      "could not find service {service}",
      "kubernetes service not found: {service}",
      "Service not found for {service}",
      "Failed build model due to … Service {service} not found",
    ],
    derive: unlessHole("service", NOT_SERVICES),
    message:
      "the Ingress sends to the Service[[ {service}]], which does not exist in the Ingress's own namespace: it is in another, or has another name",
    confirm: "kubectl get services -A",
    cures: { "correct the backend's name, or move the Ingress to the same namespace as the Service": "" },
  },
  {
    id: "service/selects-nothing",
    says: ["Default backend: {service}:{port} (<none>)", "{service}:{port} (<none>)"],
    when: ["Host Path Backends"],
    derive: unlessHole("service", NOT_SERVICES),
    unless: ["ingress.kubernetes.io/backends … <HEALTHY|UNHEALTHY>", "default-http-backend:80 (10."],
    is: "no-endpoints",
    message:
      "the Ingress's backend {service} shows no endpoints: its selector matches no ready Pod, or {port} is not the Service's port; an old kubectl prints this for every backend",
    confirm: "kubectl get endpoints {service} {-n}",
    cures: { "make the selector match the Pods' labels, and name the Service's `port` in the Ingress": "" },
  },
  {
    id: "ingress/not-served",
    row: (row) => hasNoAddress(row) && row.cells.CLASS === "alb",
    is: "unreachable",
    message:
      "Ingress {name} has no address: the AWS Load Balancer Controller is not installed, lacks its IAM role, or finds no tagged subnets",
    cures: {
      "install it if it is missing; its log has the reason":
        "kubectl -n kube-system logs deploy/aws-load-balancer-controller | kubewhy explain",
    },
  },
  {
    id: "ingress/not-served",
    row: (row) => hasNoAddress(row) && /^gce/.test(row.cells.CLASS ?? ""),
    is: "unreachable",
    message:
      "Ingress {name} has no address: GKE reads only the annotation kubernetes.io/ingress.class, not `ingressClassName`; otherwise the HTTP load balancing add-on is off",
    cures: { "replace `spec.ingressClassName` with that annotation, and check the add-on": "" },
  },
  {
    id: "ingress/not-served",
    row: (row) => hasNoAddress(row) && row.cells.CLASS !== "<none>",
    is: "unreachable",
    message:
      "Ingress {name} has no address, because no controller of its class is installed or running; otherwise the controller's own Service has no load balancer",
    confirm: "kubectl get ingressclass; kubectl describe ingress {name} {-n}",
    cures: {
      "install an ingress controller (`minikube addons enable ingress`), make `ingressClassName` match its class, and read its log":
        "",
    },
    cases: [
      {
        when: ON_MINIKUBE,
        message: "Ingress {name} has no address, because minikube's ingress add-on is off, or the class is not `nginx`",
        cures: { "enable it": "minikube addons enable ingress" },
      },
    ],
  },
  {
    id: "ingress/not-served",
    from: "the client",
    says: [
      "Failed to connect to <localhost|127.0.0.1> port <80|443> … <Connection refused|Couldn't connect to server>",
      "<curl: (56) Recv failure|curl: (52) Empty reply from server>",
    ],
    when: ["<kind: Ingress|get ing|ingress-nginx>"],
    derive: ({ paste, line }) =>
      /localhost|127\.0\.0\.1/.test(`${paste.commandAbove(line)} ${line.text}`) &&
      !paste.find(["<kubectl exec|port-forward>"])
        ? {}
        : undefined,
    is: "unreachable",
    message:
      "no ingress controller listens on this machine's port: none is installed, or the cluster's node does not publish it",
    confirm: "kubectl get pods -A -o wide | grep -i ingress",
    cures: {
      "install one; on kind, map 80 and 443 with `extraPortMappings` and run it on that node; on minikube, run `minikube tunnel`; on k3d, publish the load balancer's port":
        "",
    },
  },
  {
    id: "ingress/health-check-fails",
    summary: "The load balancer's own health check fails",
    says: [
      "backend services are in UNHEALTHY state",
      "ingress.kubernetes.io/backends: … UNHEALTHY",
      "Target.ResponseCodeMismatch",
      "Health checks failed with these codes",
    ],
    message: "the load balancer's health check gets no 200; by default it asks for `/`",
    cures: {
      "answer 200 there, or name another path: a readiness probe or BackendConfig on GKE, `alb.ingress.kubernetes.io/healthcheck-path` on AWS":
        "",
    },
  },
  {
    id: "ingress/health-check-fails",
    says: [
      "Target.Timeout",
      "Target.FailedHealthChecks",
      "failed at least the UnhealthyThreshold number of health checks",
    ],
    message:
      "the load balancer's health check gets no answer: a security group keeps it from the nodes or Pods, or nothing listens at the Service's `targetPort`; with `externalTrafficPolicy: Local`, nodes without a Pod fail it by design",
    cures: {
      "let the load balancer's security group in on the node ports or the Pods' port, and check that the Service has endpoints":
        "",
    },
  },
  {
    id: "ingress/not-served",
    says: ["Address: <Ingress Class:|Default backend:> … Host Path Backends … Events: <none>"],
    unless: ["(<none>) Annotations"],
    is: "unreachable",
    confidence: "likely",
    message:
      "no controller has taken the Ingress, which has no address and no Events: none is installed, or the Ingress lacks its `ingressClassName`",
    confirm: "kubectl get ingressclass",
    cures: { "set `spec.ingressClassName` to a listed class; if none is listed, install an ingress controller": "" },
    cases: [
      {
        when: ["Ingress Class: <none>"],
        message: "the Ingress names no class, so no controller has taken it; otherwise none is installed",
      },
    ],
  },
  {
    id: "ingress/not-served",
    says: ["status: loadBalancer: {}"],
    when: ["Progressing"],
    derive: ({ paste }) => (paste.find(["ingress"]) ? {} : undefined),
    is: "unreachable",
    message: "the ingress controller writes no address into the Ingress's status, which Argo CD waits for",
    cures: {
      "have it publish one: --publish-service for ingress-nginx, `publishedService.enabled` for Traefik; its own Service needs an address too":
        "",
    },
  },
]);
