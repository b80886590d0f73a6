import { type Sighting, signatures, type Values } from "../../signature.ts";
import { listeningPorts } from "./listening.ts";
import { FAILED_PROBE } from "./probes.ts";

function otherPort({ paste, found }: Sighting): Values | undefined {
  const asked = found.address?.split(":").at(-1);
  const listening = listeningPorts(paste);
  return asked && listening.length > 0 && !listening.includes(asked) ? { asked, listening } : undefined;
}

/** Probes that ask a sound program the wrong thing. */
export const probeRequestSignatures = signatures({ from: "the kubelet", causes: ["probe-fails"] }, [
  {
    id: "probe/command-missing",
    summary: "An exec probe runs a program that the image lacks",
    says: [
      `${FAILED_PROBE} … exec: {command…}: <executable file not found in $PATH|stat >`,
      `${FAILED_PROBE} </bin/|><sh|bash>: <1: |line 1: |>{command}: <not found|command not found>`,
    ],
    message: "the probe runs `{command|a program}`, which the image does not have",
    cures: {
      'use an `httpGet` or `tcpSocket` probe, or a program that is in the image; give a command line as ["sh", "-c", "…"]':
        "",
    },
  },
  {
    id: "probe/wrong-port",
    says: ["probe errored: strconv.Atoi: parsing {port}: invalid syntax"],
    confidence: "certain",
    message: "the probe asks for the port named {port}, and the container has none of that name",
    cures: { "give one of its `ports` that `name`, or write the number, without quotes": "" },
  },
  {
    id: "probe/wrong-port",
    says: [`${FAILED_PROBE} … dial tcp {address}: <connect|getsockopt>: connection refused`],
    derive: otherPort,
    message: "the probe asks port {asked}, and the program listens on {listening}",
    cures: { "set the probe's port, and the Service's `targetPort`, to {listening}": "" },
  },
  {
    id: "probe/wrong-request",
    says: [`${FAILED_PROBE} Get http://<localhost|127.0.0.1>:<80|3000|5000|8000|8080>/ … connection refused`],
    unless: ["<kube-system|hostNetwork>"],
    is: "probe-fails",
    confidence: "likely",
    message: "the probe's `host` is localhost, which for the kubelet is the node, not the Pod",
    cures: {
      "remove `host` from the probe, and have the program listen on 0.0.0.0; with `hostNetwork`, read the program's log instead":
        "",
    },
  },
  {
    id: "probe/wrong-request",
    says: [`${FAILED_PROBE} Get https:// … <connection refused|server gave HTTP response to HTTPS client>`],
    when: ["<Liveness|Readiness|Startup>: http-get http://"],
    unless: ["http-get https://"],
    message: "the probe asks over HTTP, and the program redirects it to HTTPS, which the Pod itself does not serve",
    cures: { "probe a path that does not redirect, or send `X-Forwarded-Proto: https` under `httpHeaders`": "" },
  },
  {
    id: "probe/wrong-request",
    says: [`${FAILED_PROBE} … remote error: tls: <bad certificate|certificate required>`],
    message: "the port demands a client certificate, which the kubelet does not send",
    cures: { "serve health on a port without mutual TLS, or use a `tcpSocket` or `exec` probe": "" },
  },
  {
    id: "probe/wrong-request",
    says: [`${FAILED_PROBE} Get http:// … <read: connection reset by peer|: EOF>`],
    unless: ["<connection refused|context deadline exceeded|Client.Timeout>"],
    is: "probe-fails",
    confidence: "likely",
    message:
      "the port takes the probe's connection and closes it: it expects TLS (its own, or a mesh's mutual TLS), or the program is stopping",
    cures: {
      "set `scheme: HTTPS`, or let the mesh rewrite probes; if the container also restarts, read the log of its last run":
        "",
    },
  },
  {
    id: "probe/wrong-request",
    says: [`${FAILED_PROBE} HTTP probe failed with statuscode: 404`],
    message:
      "the probe's path is wrong: the program is up, and serves nothing there, or has its health endpoint turned off or under a prefix",
    cures: {
      "point `httpGet.path` and `port` at a health endpoint that exists, with any context path before it, or use a `tcpSocket` probe":
        "",
    },
  },
  {
    id: "probe/wrong-request",
    says: [
      `${FAILED_PROBE} … <server gave HTTP response to HTTPS client|malformed HTTP response|first record does not look like a TLS handshake>`,
    ],
    message: "the probe and the port speak different protocols: HTTP against TLS or gRPC, or the reverse",
    cures: { "set `httpGet.scheme` to match, or use a `grpc` or `tcpSocket` probe": "" },
  },
  {
    id: "probe/wrong-request",
    says: ["Invalid HTTP_HOST header: … You may need to add"],
    message: "Django refuses the request's Host, which for a probe or a load balancer's check is the Pod's address",
    cures: {
      "give the probe a Host under `httpHeaders`, or add the Pod's IP (from the downward API) to ALLOWED_HOSTS": "",
    },
  },
  {
    id: "probe/wrong-request",
    says: [`${FAILED_PROBE} HTTP probe failed with statuscode: 400`],
    message:
      "the program is up, but calls the probe's request bad: the port speaks HTTPS and the probe plain HTTP, or the Pod's address is not an allowed Host",
    cures: {
      "set `httpGet.scheme: HTTPS`, or give the probe a Host under `httpHeaders`; or use a `tcpSocket` probe": "",
    },
  },
  {
    id: "probe/wrong-request",
    says: [
      `${FAILED_PROBE} HTTP probe failed with statuscode: <401|403|405|406|426|429>`,
      `${FAILED_PROBE} … stopped after 10 redirects`,
    ],
    message:
      "the program is up, but refuses or redirects the probe's request: the path needs a login, a Host header or HTTPS",
    cures: {
      "point `httpGet.path` and `scheme` at a health endpoint that returns 200 without authentication, or use a `tcpSocket` probe":
        "",
    },
  },
  {
    id: "probe/wrong-request",
    says: ["<Liveness|Readiness|Startup> probe failed: … dial tcp: lookup {name}<:| on> … no such host"],
    when: ["probe failed: Get http"],
    message: "the probe sets `host`, which makes the kubelet look {name} up on the node instead of calling the Pod",
    cures: { "remove `host`; to send a Host header, use `httpHeaders`": "" },
  },
  {
    id: "probe/wrong-request",
    says: ["<does not implement the grpc health protocol|unknown service grpc.health.v1.Health>"],
    message: "the probe speaks gRPC's health protocol, which the server has not registered",
    cures: { "register the grpc.health.v1.Health service in the server, or use a `tcpSocket` probe": "" },
  },
  {
    id: "probe/failing",
    says: ["Probe terminated redirects"],
    severity: "warning",
    causes: [],
    message:
      "the probe's path redirects to another host, such as the site's public name or a login page; the kubelet does not follow, and counts that as a success, so the probe tests little",
    cures: { "probe a health path that answers 200 itself": "" },
  },
  {
    id: "probe/wrong-request",
    says: ["probe failed: … :80: connect: connection refused"],
    when: [
      "<to .NET|on .NET|with .NET|a .NET|dotnet|aspnet:|ASP.NET Core> <8|9>",
      "Now listening on: http://[::]:8080",
    ],
    message: "from .NET 8 on, the images listen on 8080, and the probe still asks port 80",
    cures: {
      "change `containerPort`, the probes and the Service's `targetPort` to 8080, or set ASPNETCORE_HTTP_PORTS": "",
    },
  },
]);
