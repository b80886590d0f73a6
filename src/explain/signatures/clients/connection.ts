import { whereHole } from "../../derive/shapes.ts";
import { type Case, signatures } from "../../signature.ts";
import { PLAIN_PROBE } from "../network/plain-or-tls.ts";
import { ON_AKS } from "../settings.ts";
import { NAMES_EKS, WITH_KOPS } from "./circumstances.ts";

export const SERVER = "kubectl config view --minify -o jsonpath='{.clusters[0].cluster.server}'";
export const API_CALL = "<Get|Post|Put> https://{server}/<api|apis|version|openapi>";
export const PYTHON_CALL =
  "HTTPSConnectionPool(host={server}, port={port}): Max retries exceeded with url: /<api/v1|apis/|version>";
export const CLIENT =
  "<Unable to connect to the server|couldn't get current server API group list|Kubernetes cluster unreachable|failed to download openapi|couldn't read version from server|Error while proxying request|unable to recognize {file}: Get>";
const DOWNLOADS = "<raw.githubusercontent.com|github.com|storage.googleapis.com|docs.projectcalico.org|k8s.io|git.io>";

const UNKNOWN_ENDPOINT: readonly Case[] = [
  {
    when: ["<.privatelink.|private cluster|private AKS|private endpoint>"],
    message: "the cluster is private, and {host} resolves only in networks that are linked to its private DNS zone",
    cures: {
      "run the client in such a network, or link yours to the zone and forward DNS to it; on AKS, `az aks command invoke` needs neither":
        "",
    },
  },
  {
    when: [...NAMES_EKS, ...ON_AKS],
    message:
      "the kubeconfig still points to {host}, the endpoint of a cluster that was deleted, recreated or stopped; a private one also resolves only in its own network",
    cures: {
      "fetch a fresh kubeconfig (`aws eks update-kubeconfig`, `az aks get-credentials`), or switch context": "",
      "start a stopped cluster; for a private one, connect from its network": "",
    },
  },
];

/** A client's request goes to something other than the API server, or nowhere. */
export const connectionSignatures = signatures({ from: "kubectl", causes: ["api-unreachable"] }, [
  {
    id: "kubectl/download-fails",
    summary: "kubectl cannot download the manifest",
    says: [
      `connection to the server ${DOWNLOADS} was refused`,
      `Unable to connect to the server: dial tcp: lookup ${DOWNLOADS} … <no such host|server misbehaving|i/o timeout|failure in name resolution|connection refused>`,
      "Unable to connect to the server: … <185.199|151.101>.{rest}:443:",
    ],
    causes: ["client-fails"],
    message:
      "the server here is the site that has the manifest, not the cluster: this machine's DNS or network blocks it, or it needs a proxy",
    cures: { "mend DNS or set HTTPS_PROXY, or download the file elsewhere and apply the copy": "" },
  },
  {
    id: "kubectl/download-fails",
    says: [
      "Unable to connect to the server: … <x509: certificate signed by unknown authority|TLS handshake timeout|i/o timeout|connection reset by peer|: EOF>",
    ],
    when: [
      "<get nodes|get pods|other commands|other kubectl commands> <works|work>",
      "<other|local> <files|manifests> work",
    ],
    derive: ({ paste, line }) => (/ -f ["']?https:/.test(paste.commandAbove(line)) ? {} : undefined),
    causes: ["client-fails"],
    message:
      "the server here is the site that has the manifest, not the cluster: a proxy or firewall on the way blocks or inspects the download",
    cures: { "set HTTPS_PROXY or trust the proxy's CA, or download the file elsewhere and apply the copy": "" },
  },
  {
    id: "connection/unknown-host",
    says: [`${CLIENT} … lookup kubernetes.docker.internal … <no such host|server misbehaving|i/o timeout>`],
    message: "kubernetes.docker.internal is missing from the hosts file, where Docker Desktop puts it",
    cures: { "add the line `127.0.0.1 kubernetes.docker.internal` there, or switch to the context that you meant": "" },
  },
  {
    id: "connection/unknown-host",
    says: [`${CLIENT} … lookup {host}<:| on> … <no such host|server misbehaving>`],
    unless: ["proxyconnect tcp"],
    derive: whereHole("host", /^(?:https?|[A-Z]+(?:_[A-Z]+)+)$/),
    message:
      "the kubeconfig's `server` is malformed, so that `{host}` is taken for the host: a placeholder was left in, or the scheme is written twice",
    confirm: SERVER,
    cures: { "set the address": "kubectl config set-cluster CLUSTER --server=https://HOST:6443" },
  },
  {
    id: "connection/unknown-host",
    says: [`${CLIENT} … lookup {host} on {resolver}:53: <read|dial> udp … <i/o timeout|connection refused>`],
    message:
      "{host} cannot be looked up, because this machine's DNS server {resolver} does not answer; WSL and VPNs often cause that",
    confirm: "nslookup {host}",
    cures: { "put a working `nameserver` in /etc/resolv.conf, or reconnect the VPN": "" },
  },
  {
    id: "connection/unknown-host",
    summary: "The API server's name does not resolve",
    unless: ["lookup cloud.weave.works"],
    says: [
      `${CLIENT} … lookup {host} on … <no such host|server misbehaving>`,
      "unable to resolve Kubernetes cluster API URL dns: lookup {host}<:| on> … <no such host|server misbehaving>",
      "https://{name}:6443/ … lookup {host} on … :53: <no such host|server misbehaving>",
      `${CLIENT} … lookup {host}: <no such host|Temporary failure|getaddrinfow>`,
      `${PYTHON_CALL} … <Name or service not known|getaddrinfo failed>`,
    ],
    message:
      "this machine cannot resolve {host}, the name in the kubeconfig: it is known only inside the cluster's own network, or the cluster was deleted",
    confirm: "nslookup {host}",
    cures: {
      "add the name to DNS or /etc/hosts, or connect to that network": "",
      "if the cluster is gone, switch context or fetch a fresh kubeconfig": "kubectl config get-contexts",
    },
    cases: [
      {
        when: ["lookup localhost<:| on>"],
        message: "localhost is missing from this machine's hosts file",
        cures: { "add the line `127.0.0.1 localhost` to /etc/hosts": "" },
      },
      {
        when: ["lookup host.docker.internal"],
        message:
          "the kubeconfig names host.docker.internal, which Docker Desktop has not put in this machine's hosts file",
        cures: { "write 127.0.0.1 in its place in `server`, with the same port": "" },
      },
      ...UNKNOWN_ENDPOINT,
      {
        when: WITH_KOPS,
        message:
          "the DNS record {host} of the kOps cluster is not there: its zone is not delegated or is private, or the control plane has not come up to write it",
        cures: {
          "point the domain's NS records at the hosted zone and wait some minutes, or create the cluster with --dns=none":
            "dig NS DOMAIN",
        },
      },
    ],
  },
  {
    id: "connection/unknown-host",
    says: ["lookup {host}<:| on> … no such host"],
    derive: ({ found: { host = "" } }) =>
      /\.(?:eks\.amazonaws\.com|azmk8s\.io)$/.test(host) && !/^(?:oidc|api)\./.test(host) ? {} : undefined,
    unless: [CLIENT],
    message:
      "the cluster's endpoint {host} does not resolve: the cluster was deleted or recreated, or is private to a network that you are not on",
    cures: {
      "fetch a fresh kubeconfig (`aws eks update-kubeconfig`, `az aks get-credentials`); for a private cluster, connect from its network":
        "",
    },
    cases: UNKNOWN_ENDPOINT,
  },
  {
    id: "connection/proxy",
    says: [`${CLIENT} … proxyconnect tcp: dial tcp: lookup {proxy}<: no such host| on … no such host>`],
    message:
      "the request goes to an HTTP proxy, and its name {proxy} does not resolve: it is a placeholder, or belongs to a network that you are not on",
    confirm: "env | grep -i _proxy",
    cures: {
      "unset or correct HTTPS_PROXY, also in /etc/environment, or add the API server's address to NO_PROXY": "",
    },
  },
  {
    id: "connection/proxy",
    summary: "Requests for the cluster go through an HTTP proxy",
    says: [
      `${CLIENT} … <proxyconnect tcp|: Forbidden|: Service Unavailable|: Bad Gateway|Proxy Authentication Required|: Gateway Timeout|: Tunnel Connection Failed>`,
      "<Get|Post> https://{server}:<6443|8443|443>/<api|version>{rest}: <Forbidden|Service Unavailable|proxyconnect tcp>",
    ],
    message:
      "HTTPS_PROXY sends the request to an HTTP proxy, which is down or does not pass it on: the API server's address is not in NO_PROXY",
    confirm: "env | grep -i _proxy",
    cures: { "add the API server's address to NO_PROXY, or unset HTTPS_PROXY": "export NO_PROXY=$NO_PROXY,{host}" },
    cases: [
      {
        when: [
          "https_proxy=https://",
          "proxyconnect tcp: <EOF|tls: first record does not look like|tls: oversized record>",
        ],
        message:
          "HTTPS_PROXY begins with https://, and most proxies speak plain HTTP; else the API server is not in NO_PROXY",
        cures: { "write the proxy's address with http://, and add the API server's to NO_PROXY": "" },
      },
    ],
  },
  {
    id: "connection/wrong-endpoint",
    summary: "The kubeconfig's address is not an API server",
    says: [
      "failed to negotiate an api version; server supports: map[],",
      `${CLIENT} … invalid character '<' looking for beginning of value`,
      "error: got '<!DOCTYPE html",
      "unable to parse the server version: invalid character '<'",
      "url=/login?from=%2F<api|openapi|version>",
      "<Error from server (Forbidden)|failed to download openapi|couldn't get current server API group list>: <html>",
      "couldn't get version/kind; json parse error: invalid character '<'",
      "couldn't get current server API group list: the server could not find the requested resource",
    ],
    message:
      "something other than an API server answers: this user has no kubeconfig, so the client asks whatever has localhost:8080, such as Jenkins; or a proxy or a wrong `server` is in the way",
    confirm: SERVER,
    cures: {
      "set KUBECONFIG for this user, correct the scheme and port of its `server`, and keep the address out of the proxy with NO_PROXY":
        "",
    },
  },
  {
    id: "connection/wrong-endpoint",
    says: [`${CLIENT} … <server gave HTTP response to HTTPS client|first record does not look like a TLS handshake>`],
    message:
      "the client speaks TLS to a port that speaks plain HTTP: the kubeconfig's `server` has the wrong scheme or port, or HTTPS_PROXY begins with https:// for a plain proxy",
    confirm: SERVER,
    cures: {
      "correct `server` (usually port 6443; `kubectl proxy` takes http://), or write the proxy's address with http://":
        "",
    },
    cases: [
      {
        when: ["proxyconnect tcp"],
        message: "HTTPS_PROXY begins with https://, and the proxy speaks plain HTTP",
        confirm: "env | grep -i _proxy",
        cures: { "write the proxy's address with http://, and add the API server's to NO_PROXY": "" },
      },
    ],
  },
  {
    id: "connection/wrong-endpoint",
    from: "the Pod",
    says: ["TLS handshake error from {caller}: client sent an HTTP request to an HTTPS server"],
    unless: ["ingress"],
    // Most network plugins give the node the first address of its Pods' range.
    derive: whereHole("caller", /^(?:10|172|192)\.\d+\.\d+\.1(?::|$)/),
    message:
      "plain HTTP reaches this HTTPS port from what looks like the node's own address: most likely a probe, whose default scheme is HTTP",
    cures: { ...PLAIN_PROBE.cures, "if the probes have that, set a load balancer's health check to HTTPS": "" },
  },
  {
    id: "connection/wrong-endpoint",
    says: [
      "Client sent an HTTP request to an HTTPS server",
      "http://{host}:6443/api … Bad Request",
      `${CLIENT} … malformed HTTP response`,
    ],
    message: "the client speaks plain HTTP to a port that serves only HTTPS: its address has http://, or no scheme",
    cures: { "write https:// in the address; behind an Ingress or a proxy, have that use HTTPS to its backend": "" },
    cases: [
      PLAIN_PROBE,
      {
        when: ["ingress"],
        message: "the ingress controller speaks plain HTTP to a backend that serves only HTTPS",
        cures: {
          "have it use HTTPS; for ingress-nginx, annotate the Ingress with `nginx.ingress.kubernetes.io/backend-protocol: HTTPS`":
            "",
        },
      },
      // A manifest has probes whatever is wrong, so a mere mention counts for less than an Ingress.
      { ...PLAIN_PROBE, when: ["<readiness|liveness|startup|health> probe", "<the|my|our> <probe|probes> "] },
    ],
  },
  {
    id: "connection/wrong-endpoint",
    says: ["the server rejected our request for an unknown reason"],
    confidence: "possible",
    message:
      "the request probably goes as plain HTTP to an HTTPS port, since the kubeconfig's `server` lacks https://; else something other than an API server answers, such as a proxy or a program on localhost:8080",
    confirm: SERVER,
    cures: { "write `server` as https://HOST:PORT, and check that this user has a kubeconfig at all": "" },
  },
  {
    id: "connection/wrong-endpoint",
    says: ["invalid character '<' looking for beginning of value - verify you have provided the correct host and port"],
    message: "`oc login` was given the address of a web page, such as the console, and not that of the API server",
    cures: {
      "use the API's address, as the console's Copy login command shows it": "oc login https://api.CLUSTER:6443",
    },
  },
  {
    id: "connection/timeout",
    says: [`${CLIENT} … An attempt was made to access a socket in a way forbidden by its access permissions`],
    message: "a firewall, antivirus program or VPN client on this Windows machine forbids kubectl's connection",
    cures: { "allow kubectl.exe, or that address and port, in it": "" },
  },
  {
    id: "connection/wrong-endpoint",
    says: [`${CLIENT} … remote error: tls: unrecognized name`],
    message: "an ingress or proxy answers at the kubeconfig's `server`, and has no route for that host name",
    confirm: SERVER,
    cures: { "use the API server's own name and port, or pass that name through the proxy without ending TLS": "" },
  },
]);
