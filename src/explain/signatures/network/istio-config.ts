import { signatures } from "../../signature.ts";

/** Istio's validation, or Envoy after it, refuses a Gateway or a VirtualService. */
export const istioConfigSignatures = signatures({ from: "Istio", causes: ["refused", "unreachable"] }, [
  {
    id: "network/mesh-reference",
    says: ["wildcard host * is not allowed for virtual services bound to the mesh gateway"],
    message: 'the VirtualService has `hosts: ["*"]` and no `gateways`, so it would apply to every sidecar',
    cures: { "list the Gateway under `spec.gateways`, or name the hosts": "" },
  },
  {
    id: "network/mesh-reference",
    says: [
      "<server must have TLS settings for HTTPS/TLS protocols|server cannot have TLS settings for plain text HTTP ports|server cannot have TLS settings for non HTTPS/TLS ports>",
      "<SIMPLE|MUTUAL> TLS requires a <server certificate|private key>",
    ],
    message:
      "the Gateway server's `tls` does not fit its protocol: HTTPS needs a `mode` and a `credentialName`, and HTTP takes only `httpsRedirect`",
    cures: {
      "put `tls` beside `port` and `hosts`, with `mode: SIMPLE` and `credentialName`, on the HTTPS server only": "",
    },
  },
  {
    id: "network/mesh-reference",
    says: [
      "<http, tcp or tls must be provided in virtual service|HTTP route or redirect is required|HTTP route, redirect or direct_response is required|virtual service must have at least one host|gateway must have at least one server>",
    ],
    message:
      "a required part of the Istio object is missing, usually through indentation or a dash too many, as when `match` and `route` become two list items",
    cures: {
      "keep each `match` and its `route` in one item, and `hosts`, `http` and `servers` directly under `spec`":
        "istioctl validate -f FILE",
    },
  },
  {
    id: "network/mesh-reference",
    says: ["total destination weight {sum} != 100"],
    message: "the weights of a route's destinations add up to {sum}, and this Istio needs 100",
    cures: { "correct the weights": "" },
  },
  {
    id: "ingress/duplicate-path",
    says: ["Only unique values for domains are permitted. Duplicate entry of domain {domain}"],
    message:
      "two VirtualServices, ServiceEntries or Gateway servers claim {domain} on one port, perhaps in different case, so Envoy refuses all new routes",
    confirm: "istioctl analyze -A",
    cures: { "leave the host to one of them": "" },
  },
  {
    id: "ingress/duplicate-path",
    says: ["multiple filter chains with <the same|overlapping> matching rules are defined"],
    message: "two Gateway servers have the same port and TLS host, so Envoy refuses the listener",
    confirm: "istioctl analyze -A",
    cures: { "give each host to one server on that port": "" },
  },
  {
    id: "network/mesh-reference",
    says: ["cannot bind <0.0.0.0|[::]>:{port}: Permission denied"],
    message:
      "the gateway's Envoy does not run as root, and is told to listen on {port} because its Service has no higher `targetPort` for that port",
    cures: { "map the Service's port to a `targetPort` above 1023, such as 8080 or 8443": "" },
  },
  {
    id: "network/mesh-reference",
    says: ["[IST0104]", "[IST0162]"],
    severity: "warning",
    message:
      "the Gateway listens on a port that the Service of the gateway Pods does not have, so nothing outside reaches it",
    cures: { "add the port to that Service, or use one that it has": "" },
  },
  {
    id: "network/mesh-protocol",
    says: ["[IST0118]"],
    severity: "warning",
    message: "Istio takes a port's protocol from its name or `appProtocol`, and has to guess for this one",
    cures: { "name it http, http2, grpc, tls or tcp, with any suffix after a dash": "" },
  },
  {
    id: "ingress/backend-closes",
    says: ["503 UC upstream_reset_before_response_started"],
    message:
      "the program closes a connection that Envoy is still using, most often because its keep-alive timeout is shorter than Envoy's; if every request fails, the port's protocol is wrong",
    cures: {
      "raise the program's keep-alive timeout, or lower `connectionPool.http.idleTimeout` in a DestinationRule; check the port's name":
        "",
    },
  },
  {
    id: "ingress/header-too-large",
    says: ["431 Request Header Fields Too Large"],
    when: ["<envoy|istio>"],
    from: "Envoy",
    message:
      "the request's headers, usually its cookies or a token, exceed Envoy's 60 KiB or the backend's own limit, which is 16 KiB in Node.js",
    cures: { "trim the cookies or the token's claims, or raise `max_request_headers_kb` or the backend's limit": "" },
  },
  {
    id: "ingress/websocket-fails",
    says: ["upgrade_failed"],
    when: ["<envoy|istio|contour|emissary|ambassador>"],
    from: "Envoy",
    message: "Envoy refuses to upgrade the connection, since this route does not allow that protocol",
    cures: {
      "allow it: `enableWebsockets` in Contour, `allow_upgrade` in Emissary; SPDY, for kubectl exec, must be allowed by name":
        "",
    },
  },
]);
