import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** Not an address, which a probe or a health check would send. */
const HOST_NAME = /[a-z]{2}(?::\d+)?\W*$/i;

/** A program is reached through its ingress, and has not been told of the proxy or of its public name. */
export const behindProxySignatures = signatures({ from: "the program", causes: ["unreachable"] }, [
  {
    id: "ingress/scheme-lost",
    says: [
      "A request from a reverse proxy was received from {address}, but your HTTP integration is not set-up for reverse proxies",
      "Received X-Forwarded-For header from an untrusted proxy {address}",
    ],
    message:
      "the program refuses forwarded requests from {address}, the ingress controller's Pod, which is not among its trusted proxies",
    cures: { "add the cluster's Pod range to its `trusted_proxies`, with `use_x_forwarded_for: true`": "" },
  },
  {
    id: "ingress/host-refused",
    says: [
      "Invalid HTTP_HOST header: {name}. You may need to add {again} to ALLOWED_HOSTS",
      "Blocked request. This host ({name}) is not allowed",
      "<HostAuthorization::DefaultResponseApp] Blocked host|Blocked hosts>: {name}",
      "Rejected request with invalid Host header: {name}",
      'Untrusted Host "{name}"',
    ],
    summary: "The program does not accept the host name that it is called by",
    derive: whereHole("name", HOST_NAME),
    message: "the request reaches the program, and {name} is not in its own list of allowed hosts",
    cures: {
      "add the Ingress's host to that list: ALLOWED_HOSTS in Django, `allowedHosts` in Vite, `config.hosts` in Rails":
        "",
    },
  },
  {
    id: "ingress/host-refused",
    says: ["Access through untrusted domain"],
    message: "the request reaches Nextcloud, and the Ingress's host is not in its `trusted_domains`",
    cures: { "add it there; the chart's `nextcloud.host` sets it only at the first install": "" },
  },
  {
    id: "ingress/assets-rewritten",
    says: ["Grafana has failed to load its application files"],
    message: "Grafana is served under a path that it does not know of, so the browser asks for its scripts at the root",
    cures: {
      "set `root_url` to the whole public address, and `serve_from_sub_path: true` unless the ingress strips the path":
        "",
    },
  },
]);
