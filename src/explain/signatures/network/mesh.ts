import { signatures } from "../../signature.ts";
import { ON_LOOPBACK_ONLY } from "./backends.ts";
import { WITH_ISTIO } from "./signs.ts";

const ENVOY_RESET = "upstream connect error or disconnect/reset before headers";

/** A request through Istio or another Envoy fails. */
export const meshSignatures = signatures({ from: "Istio", causes: ["unreachable"] }, [
  {
    id: "network/mesh-protocol",
    says: ["426 Upgrade Required"],
    when: ["<envoy|istio>"],
    message: "Envoy refuses HTTP/1.0, which nginx's `proxy_pass` speaks by default",
    cures: { "add `proxy_http_version 1.1;` to the caller": "" },
  },
  {
    id: "network/mesh-protocol",
    from: "the client",
    says: ["<curl: (56) Recv failure|Connection reset by peer|command terminated with exit code 56>"],
    when: ["mode: STRICT"],
    message:
      "the PeerAuthentication is STRICT, so the sidecar resets every connection that does not come from another sidecar",
    cures: { "inject a sidecar into the caller, or set PERMISSIVE for that workload or port": "" },
  },
  {
    id: "network/mesh-reference",
    summary: "An Istio object refers to something that does not exist",
    says: ["[IST0101] … Referenced {what} not found: {target}"],
    yieldsTo: ["route/missing-certificate"],
    message: "the {what} {target} is not found from that object's namespace",
    cures: {
      "correct the name; a Gateway of another namespace is NAMESPACE/NAME, a host needs its full name, and a subset needs a DestinationRule":
        "istioctl analyze -A",
    },
  },
  {
    id: "network/mesh-reference",
    says: ["<NR route_not_found|404 NR|NR filter_chain_not_found|NC cluster_not_found>"],
    message:
      "Envoy has no route for the request: its host, port or path is in no VirtualService that is bound to this Gateway, a subset has no DestinationRule, or the caller does not use mutual TLS",
    cures: {
      "make `hosts` and `gateways` of the VirtualService fit the Gateway and the request, and define the subsets":
        "istioctl analyze -A",
    },
  },
  {
    id: "network/mesh-reference",
    says: ["404 Not Found … server: istio-envoy", "HTTP/2 404 … server: istio-envoy"],
    unless: ["x-envoy-upstream-service-time"],
    is: "unreachable",
    confidence: "likely",
    message:
      "Istio's gateway has no route for the request: its Host or path is in no VirtualService, or that does not name the Gateway as NAMESPACE/NAME",
    cures: { "send the right Host header, and make `hosts`, `gateways` and `match` fit": "istioctl analyze -A" },
  },
  {
    id: "route/missing-certificate",
    says: ["failed to fetch key and certificate for {secret}:", "Referenced credentialName not found: {secret}"],
    causes: ["unreachable", "no-certificate"],
    message: "the Gateway's `credentialName` names a Secret that is not in the namespace of the gateway's Pod",
    cures: { "create it, or its Certificate, there (usually istio-system)": "" },
  },
  {
    id: "route/missing-certificate",
    from: "the client",
    says: ["curl: (35) … <SSL_ERROR_SYSCALL|Connection reset by peer>"],
    when: ["credentialName"],
    is: "unreachable",
    confidence: "likely",
    message:
      "Istio's gateway has no certificate for this name: the `credentialName` Secret is not in the namespace of the gateway's Pod, or the call's SNI is not among its `hosts`",
    cures: {
      "create the Secret there (usually istio-system), and call it by name, with curl --resolve rather than a Host header":
        "",
    },
  },
  {
    id: "network/mesh-reference",
    from: "the client",
    says: ["curl: (7) Failed … Connection refused"],
    when: ["istio-ingressgateway"],
    unless: ["<pending>"],
    is: "unreachable",
    message:
      "Istio's gateway opens a port only when a Gateway selects it: the `selector` does not match its Pod's labels (`istio: ingress` from the Helm chart), or the port is not on its Service",
    cures: { "make the Gateway's `selector` and port fit": "istioctl analyze -A" },
  },
  {
    id: "ingress/backend-slow",
    says: ["upstream request timeout", "504 UT response_timeout"],
    message: "the backend takes longer than the route's timeout, which is 15 seconds in Envoy unless it is set",
    cures: { "raise `timeout` in the VirtualService, or `timeouts.request` in the HTTPRoute": "" },
  },
  {
    id: "network/mesh-blocks-egress",
    summary: "The mesh lets only registered hosts be called",
    says: ["BlackHoleCluster", "502 - direct_response … block_all"],
    when: ["<REGISTRY_ONLY| UH | 502 >"],
    message: "the mesh's `outboundTrafficPolicy` is REGISTRY_ONLY, and this host is not registered",
    cures: { "add a ServiceEntry for the host and port": "" },
  },
  {
    id: "ingress/mesh-denies",
    summary: "An Istio AuthorizationPolicy denies the request",
    says: ["RBAC: access denied"],
    message:
      "an Istio AuthorizationPolicy denies the request; once one ALLOW policy selects a workload, all else is denied",
    confirm: "kubectl get authorizationpolicies -A",
    cures: { "add a rule that allows this caller; `principals` and `namespaces` match only with mutual TLS": "" },
  },
  {
    id: "ingress/backend-without-tls",
    says: ["<TLS error|TLS_error>: … WRONG_VERSION_NUMBER"],
    message:
      "Envoy speaks TLS to a peer that does not: the Pod has no sidecar, or a DestinationRule sets the wrong mode",
    cures: { "inject the sidecar, or set `tls.mode: DISABLE` for that host": "" },
  },
  {
    id: "network/mesh-token",
    summary: "Istio refuses a token",
    says: [
      "<Jwt issuer is not configured|Jwks doesn't have key to match kid|Audiences in Jwt are not allowed|Jwks remote fetch is failed|Jwt verification fails>",
    ],
    message:
      "the token does not fit the RequestAuthentication: its `iss` or `aud` differs, or istiod cannot fetch the keys from `jwksUri`",
    cures: {
      "copy `issuer` exactly from the token, trailing slash and all, and give a `jwksUri` that istiod reaches and trusts":
        "",
    },
  },
  {
    id: "network/mesh-protocol",
    summary: "Envoy and its backend do not speak the same protocol",
    says: [`${ENVOY_RESET} … reset reason: <connection termination|protocol error|remote reset>`],
    message:
      "the backend drops Envoy's connection: one side insists on mutual TLS, the Service port's name or `appProtocol` declares the wrong protocol, or the program closes idle connections first",
    confirm: "istioctl x describe pod {pod} {-n}",
    cures: {
      "make the PeerAuthentication and the DestinationRule's `tls.mode` agree, name the port for what it speaks (http, grpc, https, tcp), and lower `idleTimeout`":
        "",
    },
    cases: [
      {
        when: ["reset reason: protocol error"],
        message:
          "the backend speaks another protocol than Envoy takes it to, or sends invalid headers: the Service port's name or `appProtocol` decides that",
        cures: {
          "name the port for what it speaks (http, http2, grpc, https, tcp), and check that the program sends no header such as Transfer-Encoding twice":
            "",
        },
      },
      {
        when: ["<intermittent|occasional|sporadic|now and then|randomly|at random|random 503>"],
        message: "the program closes idle connections before Envoy does, and a request is sent on one just then",
        cures: {
          "lengthen the program's keep-alive, or lower `connectionPool.http.idleTimeout` in a DestinationRule": "",
        },
      },
    ],
  },
  {
    id: "service/wrong-target-port",
    says: [ENVOY_RESET],
    yieldsTo: ["ingress/backend-without-tls"],
    is: "unreachable",
    confidence: "likely",
    message:
      "the Service's `targetPort` is not the program's port, so Envoy cannot connect; otherwise the program listens only on 127.0.0.1, or the two sides disagree on mutual TLS",
    cures: {
      "make `targetPort` the port that the program listens on, and bind it to 0.0.0.0; check that the Pod has a sidecar, and the DestinationRule's `tls.mode`":
        "",
    },
    cases: [
      ON_LOOPBACK_ONLY,
      {
        when: [
          "<mode: STRICT|mTLS|ISTIO_MUTUAL|mutual TLS>",
          "<apply|applied|applying|add|added|adding> <a|the|this> <DestinationRule|destination rule>",
        ],
        message:
          "the two sides disagree on mutual TLS: the Pod has no sidecar, or a DestinationRule's `tls.mode` does not fit the PeerAuthentication",
        cures: { "inject the sidecar on both sides, and set `tls.mode: ISTIO_MUTUAL` or leave it out": "" },
      },
      {
        when: ["reset reason: connection timeout"],
        message: "a firewall, security group or NetworkPolicy keeps Envoy from the backend's Pod",
        cures: { "let the gateway's namespace in, and open the Pods' ports between the nodes": "" },
      },
      {
        when: ["reset reason: overflow"],
        message: "Envoy's circuit breaker is open: more requests wait than the `connectionPool` allows",
        cures: { "raise its limits in the DestinationRule, or add replicas": "" },
      },
    ],
  },
  {
    id: "network/mesh-reference",
    says: ["[IST0145]", "[IST0109]"],
    message: "two Istio Gateways, or two VirtualServices of the mesh, claim the same host and port",
    cures: { "merge them, or give each its own hosts": "istioctl analyze -A" },
  },
  {
    id: "network/mesh-protocol",
    from: "the client",
    says: [
      "Lost connection to MySQL server at <reading initial communication packet|handshake: reading initial communication packet>",
    ],
    when: WITH_ISTIO,
    message: "MySQL's server speaks first, and the sidecar waits for the client's first bytes, or expects mutual TLS",
    cures: {
      "name the Service's port `tcp-mysql` or set `appProtocol: tcp`, and use STRICT with sidecars on both sides, or DISABLE for that port":
        "",
    },
  },
]);
