import { peerOf } from "../../derive/ports.ts";
import { signatures } from "../../signature.ts";

// A status alone may be a metric's label or a rule for retries.
const FAILS_WITH_STATUS = "<fail|error|unexpected|returned|received> … <status code|StatusCode><:|=| >";
const PEER = "{target|the peer}[[ (usually {listener})]]";

/** How a call over the network ends badly, whoever made it. */
export const callSignatures = signatures({ derive: peerOf }, [
  {
    id: "call/proxy",
    summary: "A call went to a proxy that did not pass it on",
    says: ["proxyconnect tcp", "Proxy Authentication Required", "<Unable|Cannot> to connect to proxy"],
    message: "the call went to the proxy of HTTPS_PROXY, which is down, wants a login, or cannot reach that address",
    confirm: "env | grep -i _proxy",
    cures: {
      "add the cluster's addresses, `.svc` and `.cluster.local` to NO_PROXY, or correct the proxy's address": "",
    },
  },
  {
    id: "call/unknown-host",
    summary: "A name does not resolve",
    says: [
      ": <no such host|server misbehaving>",
      "<Name or service not known|nodename nor servname provided|Name does not resolve|No address associated with hostname>",
    ],
    message:
      "the name[[ {peer}]] does not resolve there: it is misspelt, or that machine's DNS server does not know it",
    confirm: "getent hosts {peer}",
    cures: {
      "correct the name, or the DNS servers in /etc/resolv.conf; a private name needs the VPN or a line in /etc/hosts":
        "",
    },
  },
  {
    id: "call/wrong-scheme",
    summary: "One side speaks TLS and the other does not",
    says: [
      "<server gave HTTP response to HTTPS client|first record does not look like a TLS handshake|malformed HTTP response>",
      "<wrong version number|WRONG_VERSION_NUMBER|tls: oversized record received>",
    ],
    message: `one side speaks TLS and the other plain text, in the call to ${PEER}`,
    cures: {
      "use the scheme and port that the server has; the address in HTTPS_PROXY usually begins with http://": "",
    },
  },
  {
    id: "call/handshake-refused",
    summary: "The peer ends the TLS handshake",
    says: ["remote error: tls: {alert…}", "<sslv3|tlsv1> alert {alert…}", "Received fatal alert: {alert}"],
    message: `${PEER} ends the TLS handshake: it does not accept the client's certificate, has none for this name, or shares no TLS version`,
    confirm: "openssl s_client -connect {target} </dev/null",
    cures: {
      "give the client a current certificate from the CA that the server trusts, and read the server's log": "",
    },
  },
  {
    id: "call/certificate-expired",
    summary: "The peer's certificate has expired",
    says: ["certificate has expired"],
    message: `the certificate of ${PEER} has expired, or the caller's clock or its list of authorities is out of date`,
    confirm: "date; curl -vI https://{target}",
    cures: {
      "renew it on the server; if a browser accepts it, set the caller's clock and update its ca-certificates": "",
    },
  },
  {
    id: "call/no-route",
    summary: "Packets for the peer are rejected, or have no route",
    says: ["<no route to host|host is unreachable|network is unreachable|host is down|unreachable network>"],
    message: `nothing leads to ${PEER}: a host firewall rejects the packets, that machine is off or has another address now, or a route is missing`,
    confirm: "ip route get {peer}; nc -vz {peer} {port}",
    cures: {
      "open the port[[ {port}]] in firewalld or iptables there, and check the address and the default route": "",
    },
  },
  {
    id: "call/refused",
    summary: "Nothing listens at the address that was called",
    says: [
      "<connect|getsockopt|read>: connection refused",
      "<Connection refused|actively refused it|connect ECONNREFUSED>",
    ],
    message: `nothing listens at ${PEER}: the server is down or still starting, or has another address or port[[; in a Pod, {loopback} is that Pod itself]]`,
    confirm: "nc -vz {peer} {port}",
    cures: {
      "start the server and read its own log, or correct the address; it has to listen on more than 127.0.0.1": "",
    },
  },
  {
    id: "call/timeout",
    summary: "The peer never answers",
    says: [
      "<i/o timeout|connection timed out|operation timed out|Client.Timeout exceeded|did not properly respond>",
      "<TLS handshake timeout|request canceled while waiting for connection|Read timed out|connect timed out>",
      "connect ETIMEDOUT",
      "Could not connect to the endpoint URL",
    ],
    message: `${PEER} never answers: a firewall, security group or NetworkPolicy drops the packets, or it is reached only through a proxy or VPN`,
    confirm: "nc -vz -w 5 {peer} {port}",
    cures: {
      "allow the port[[ {port}]] from the caller, or set HTTPS_PROXY for it; if only large answers hang, lower the MTU":
        "",
    },
  },
  {
    id: "call/cut-off",
    summary: "The connection is closed in mid-call",
    says: [
      "<connection reset by peer|forcibly closed by the remote host|write: broken pipe>",
      "<Get|Post|Put|Head> http … : <EOF|unexpected EOF>",
    ],
    message: `the connection to ${PEER} is cut: the server is restarting, expects TLS, or a proxy or firewall in between ends it`,
    cures: { "read the server's log at that time, and try without the proxy or load balancer in between": "" },
  },
  {
    id: "call/login-refused",
    summary: "The peer does not accept the caller's credentials",
    says: [
      "401 <Unauthorized|Authorization Required>",
      "<status code|status|StatusCode><:|=| >401",
      "code = Unauthenticated",
      ": <token is expired|token has expired|invalid credentials|bad credentials|invalid_grant|invalid_client>",
    ],
    message: `${PEER} does not accept the credentials: none were sent, or they are wrong or have expired`,
    cures: {
      "log in again, or renew the token in the Secret that the caller reads; a trailing newline in it counts": "",
    },
  },
  {
    id: "call/not-allowed",
    summary: "The peer does not allow the call",
    says: [
      "403 Forbidden",
      "<status code|status|StatusCode><:|=| >403",
      "<AccessDenied|AuthorizationFailed|UnauthorizedOperation|code = PermissionDenied>",
    ],
    message: `${PEER} does not allow this: the caller's identity lacks a permission, or a proxy or an address filter refuses it`,
    cures: {
      "grant that permission to the identity that the caller really uses, and check whether a proxy answers instead":
        "",
    },
  },
  {
    id: "call/not-found",
    summary: "The address that was asked for does not exist",
    says: ["404 Not Found", "<status code|status|StatusCode|bad response code><:|=| >404"],
    message: `${PEER} has nothing at that path: it has moved, or a name or version in it is wrong`,
    cures: { "take the current address from the project's own documentation, with a version that exists": "" },
  },
  {
    id: "call/throttled",
    summary: "The peer limits how often it may be called",
    says: [
      "429 Too Many Requests",
      "<ThrottlingException|RequestLimitExceeded|Throttling: Rate exceeded|API rate limit exceeded>",
    ],
    message: `${PEER} limits the rate of calls, and the limit is used up`,
    cures: { "call with a login of your own, call less often, or wait until the limit resets": "" },
  },
  {
    id: "call/peer-fails",
    summary: "The peer answers that it has failed itself",
    says: [
      "<503 Service Unavailable|: Service Unavailable|504 Gateway Timeout|504 Gateway Time-out|: Gateway Timeout>",
      `${FAILS_WITH_STATUS}<502|503|504> `,
    ],
    message: `a proxy or load balancer answers for ${PEER}, and cannot reach the server behind it; else that server is starting or overloaded`,
    cures: {
      "bring that server up; if the answer comes from the proxy of HTTPS_PROXY, put the address in NO_PROXY": "",
    },
  },
  {
    id: "call/peer-fails",
    says: ["500 Internal Server Error", `${FAILS_WITH_STATUS}500 `],
    message: `${PEER} failed while answering, and only its own log says why`,
    cures: { "read the server's log at that time": "" },
  },
  {
    id: "call/wrong-peer",
    summary: "Something other than the expected server answers",
    says: ["invalid character '<' looking for beginning of value"],
    message: `a web page came where data was expected: the address[[ {target}]] is that of a web console, a login page or a proxy, not of the API`,
    cures: { "use the API's own address, port and path, and put it in NO_PROXY if a proxy answers": "" },
  },
  {
    id: "call/wrong-peer",
    says: ["code = Unimplemented desc = unknown <service|method> {service}"],
    message:
      "the server at that address does not offer {service|this call}: it is another program, or a release that does not match the caller's",
    cures: { "check the address, and bring both sides to matching releases": "" },
  },
  {
    id: "call/wrong-scheme",
    says: ["<http2: frame too large|error reading server preface: EOF>"],
    message: `${PEER} does not answer in gRPC: one side speaks TLS and the other plain text, or a proxy in between speaks only HTTP/1`,
    cures: { "set TLS alike on both sides, and give the proxy or Ingress a gRPC backend protocol": "" },
  },
  {
    id: "call/redirected",
    summary: "The peer redirects the call without end",
    says: [": stopped after {count} redirects"],
    message: `${PEER} redirects to HTTPS again and again: a proxy ends TLS and calls it in plain text`,
    cures: { "turn the server's own redirect off, or let the proxy send X-Forwarded-Proto": "" },
  },
  {
    id: "call/too-large",
    summary: "A message is larger than the other side takes",
    says: ["<received|trying to send> message larger than max"],
    message: "the message is larger than gRPC's limit: too many objects are listed at once, or one is huge",
    cures: { "remove what has piled up or split the object, or raise the program's limit on message size": "" },
  },
  {
    id: "call/deadline",
    summary: "Something that was waited for did not happen in time",
    says: ["context deadline exceeded"],
    message: `the wait[[ for {target}]] ran out: the other side is unreachable, overloaded or not ready, and its own log says which`,
    cures: { "look for the fault on the side that was waited for, before raising the timeout": "kubewhy diagnose -A" },
  },
]);
