import { signatures } from "../../signature.ts";

const FORWARD = "kubectl port-forward -n kubernetes-dashboard service/kubernetes-dashboard-kong-proxy 8443:443";

/** The Dashboard, and whatever else is reached through `kubectl proxy`. */
export const dashboardSignatures = signatures({ from: "the Dashboard", causes: ["client-fails", "unreachable"] }, [
  {
    id: "dashboard/login",
    summary: "The Dashboard does not take the login",
    says: ["Not enough data to create auth info structure"],
    message:
      "the Dashboard takes only a kubeconfig with a token, and this one has a client certificate or a login plugin",
    cures: { "log in with a ServiceAccount's token instead": "kubectl create token SERVICEACCOUNT {-n}" },
  },
  {
    id: "dashboard/login",
    says: ["Http failure during parsing for … api/v1/csrftoken/login"],
    message:
      "the browser reaches the Dashboard's web Service directly, and from version 7 only its Kong proxy also routes the login and the API",
    cures: { "expose kubernetes-dashboard-kong-proxy instead, over HTTPS": FORWARD },
  },
  {
    id: "dashboard/login",
    says: ["tokenPresent: false, headerPresent: false"],
    message: "the Dashboard does not keep the login, as it is opened over plain HTTP at another address than localhost",
    cures: { "open it over HTTPS, or through a port that is forwarded to your own machine": FORWARD },
  },
  {
    id: "dashboard/login",
    says: ["NET::ERR_CERT_INVALID"],
    when: ["<kubernetes dashboard|kubernetes-dashboard|k8s dashboard>"],
    message:
      "the Dashboard serves a certificate that it made itself, without a name, and the browser refuses that outright",
    cures: {
      "give it a certificate for its address in the Secret kubernetes-dashboard-certs, or put it behind an Ingress with TLS":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["could not prepare Kong prefix … bind() to [::1]:{port} failed (99: Cannot assign requested address)"],
    causes: ["app-fails"],
    message: "Kong listens on IPv6's loopback too, and IPv6 is off on this node",
    cures: {
      "give the chart IPv4 addresses only, in `kong.admin.addresses` and `kong.proxy.addresses`, or turn IPv6 on": "",
    },
  },
  {
    id: "dashboard/login",
    says: ["Insecure access detected. Sign in will not be available"],
    message: "the Dashboard allows a login only over HTTPS or from localhost",
    cures: {
      "forward its port to your own machine (through SSH if need be), or put it behind an Ingress with TLS": FORWARD,
    },
  },
  {
    id: "dashboard/login",
    says: [
      "MSG_LOGIN_UNAUTHORIZED_ERROR, reason: Unauthorized, code: 401",
      "MSG_LOGIN_UNAUTHORIZED_ERROR",
      "(401): Invalid credentials provided",
    ],
    message:
      "the token does not reach the API server, since `kubectl proxy` and plain HTTP drop it; or it has expired, or was copied in part",
    cures: {
      "open the Dashboard over HTTPS through a forwarded port, with a fresh token from `kubectl create token`": FORWARD,
    },
  },
  {
    id: "proxy/no-such-service",
    summary: "A proxy address names a Service or port that does not exist",
    from: "the API server",
    says: [
      "message: <services|endpoints> {service} not found, reason: NotFound",
      "message: services kubernetes-dashboard not found",
    ],
    message:
      "the address names the Service {service|kubernetes-dashboard} in a namespace that has none; the Dashboard moved from kube-system to kubernetes-dashboard in version 2",
    confirm: "kubectl get services -A",
    cures: { "install it, or correct the address: /api/v1/namespaces/NAMESPACE/services/https:NAME:PORT/proxy/": "" },
  },
  {
    id: "proxy/no-such-service",
    from: "the API server",
    says: ["message: no endpoints available for service {service}, reason: ServiceUnavailable"],
    is: "no-endpoints",
    confidence: "likely",
    message: "no ready Pod stands behind {service}, or the address lacks the name of the Service's port",
    confirm: "kubectl get pods,endpoints -A",
    cures: {
      "see why its Pod is not running (often no network plugin yet); write the Service as https:NAME:PORTNAME": "",
    },
  },
  {
    id: "proxy/pod-unreachable",
    summary: "The API server cannot reach the Pod that it proxies to",
    from: "the API server",
    says: [
      "error trying to reach service: dial tcp {address}: <i/o timeout|connect: no route to host|connect: connection timed out>",
      "dial tcp {address}: <i/o timeout|getsockopt: no route to host|getsockopt: connection timed out|connect: no route to host|connect: connection timed out> Trying to reach",
    ],
    is: "unreachable",
    confidence: "likely",
    message:
      "the API server has no way to the Pod at {address}: the Pod network between nodes is broken, or a firewall or security group blocks that port from the control plane",
    cures: {
      "mend the network plugin or open the port; `kubectl port-forward` goes through the kubelet, and works without":
        "",
    },
  },
  {
    id: "call/wrong-scheme",
    from: "the API server",
    says: [
      "<oversized record received|first record does not look like a TLS handshake|malformed HTTP response> … Trying to reach",
    ],
    message: "the API server speaks HTTP to a Pod that serves HTTPS, or the reverse",
    cures: { "write the Service as https:NAME: in the address if it serves HTTPS, and as http:NAME: if not": "" },
  },
  {
    id: "proxy/host-refused",
    summary: "`kubectl proxy` serves only localhost",
    from: "kubectl",
    says: ["<h3>Unauthorized</h3>"],
    message: "`kubectl proxy` answers only requests for localhost, and the old /ui address is gone",
    cures: {
      "run the proxy on your own machine with a copy of the kubeconfig, or tunnel to it":
        "ssh -L 8001:localhost:8001 HOST",
    },
  },
  {
    id: "kubectl/local-port-taken",
    from: "kubectl",
    says: ["listen tcp 127.0.0.1:8001: bind: <address already in use|Only one usage>"],
    message: "port 8001 is in use, most likely by an earlier `kubectl proxy`",
    confirm: "lsof -i :8001",
    cures: { "stop that process, or choose another port": "kubectl proxy --port=8002" },
  },
  {
    id: "proxy/pod-unreachable",
    from: "the API server",
    says: ["error trying to reach service: dial tcp {address}: connect: connection refused"],
    is: "unreachable",
    confidence: "likely",
    message:
      "nothing listens at {address}, the Pod that the API server proxies to: it is not ready or uses another port; else it started before the network plugin, and has an address outside the Pod range",
    cures: {
      "check the Pod's log and the Service's `targetPort`; if the address is outside the Pod range, delete the Pod so that it gets a new one":
        "",
    },
  },
  {
    id: "connection/proxy",
    from: "the API server",
    says: [
      "error trying to reach service: <proxyconnect tcp|Forbidden|Service Unavailable|Bad Gateway>",
      "Error: <Forbidden|Service Unavailable|Bad Gateway> Trying to reach",
    ],
    message:
      "the API server sends its call for the Pod to an HTTP proxy, which kubeadm copied from the shell's environment",
    confirm: "sudo grep -i -A1 _proxy /etc/kubernetes/manifests/kube-apiserver.yaml",
    cures: { "add the Pod and Service ranges to NO_PROXY in that file, or remove the proxy from it": "" },
  },
]);
