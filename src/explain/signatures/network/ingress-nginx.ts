import { signatures } from "../../signature.ts";

/** What ingress-nginx refuses, and why it does not start. */
export const ingressNginxSignatures = signatures({ from: "ingress-nginx", causes: ["refused"] }, [
  {
    id: "ingress/duplicate-path",
    from: "ingress-nginx",
    says: ["host {host} and path {path} is already defined in ingress {other}"],
    causes: ["refused"],
    confidence: "certain",
    message: "Ingress {other} already routes the path {path} of the host {host}",
    cures: { "delete or edit the other Ingress, or give this one a different host or path": "kubectl get ingress -A" },
  },
  {
    id: "ingress/snippet-refused",
    summary: "ingress-nginx does not allow snippet annotations",
    from: "ingress-nginx",
    says: [
      "Snippet directives are disabled by <the |>Ingress administrator",
      "contains risky annotation based on ingress configuration",
    ],
    causes: ["refused"],
    confidence: "certain",
    message:
      "ingress-nginx refuses snippet annotations by default, since they let an Ingress's author read the controller's secrets",
    cures: {
      'replace the snippet with a dedicated annotation, or set `allow-snippet-annotations: "true"` and `annotations-risk-level: Critical` in the controller\'s ConfigMap':
        "",
    },
    cases: [
      {
        when: ["contains risky annotation"],
        message:
          "the annotation is riskier than the controller's `annotations-risk-level` allows: from ingress-nginx 1.12 that is High, and snippets are Critical, even with `allow-snippet-annotations` on",
        cures: {
          'set `annotations-risk-level: Critical` beside `allow-snippet-annotations: "true"` in its ConfigMap (in the chart, `controller.config`), but only if every Ingress author may read its secrets':
            "",
          "or replace the snippet with a dedicated annotation": "",
        },
      },
    ],
  },
  {
    id: "ingress/path-refused",
    summary: "A path with a pattern has the wrong pathType",
    from: "ingress-nginx",
    says: ["cannot be used with pathType <Prefix|Exact>"],
    causes: ["refused"],
    message:
      "the path is a pattern or has special characters, and ingress-nginx allows only plain ones with Prefix and Exact",
    cures: {
      "use `pathType: ImplementationSpecific`, or set `strict-validate-path-type: false` in the controller's ConfigMap if you trust all who write Ingresses":
        "",
    },
    cases: [
      {
        when: ["path /.well-known/acme-challenge"],
        message:
          "cert-manager's solver uses `pathType: Exact` from 1.18, and this ingress-nginx refuses the dot in its path",
        cures: {
          "upgrade ingress-nginx to 1.12.6, 1.13.2 or later, or turn cert-manager's feature gate ACMEHTTP01IngressPathTypeExact off":
            "",
        },
      },
    ],
  },
  {
    id: "ingress/annotation-refused",
    summary: "ingress-nginx does not take an annotation's value",
    says: ["annotation {annotation} contains invalid value", "annotation contains invalid word {word}"],
    message: "ingress-nginx checks its annotations, and refuses the value of {annotation|one}[[ for the word {word}]]",
    cures: {
      "write it in the form that the annotation's documentation gives, with no stray spaces, quotes or variables; blocked words are in `annotation-value-word-blocklist`":
        "",
    },
  },
  {
    id: "ingress/controller-killed",
    summary: "ingress-nginx runs out of memory",
    says: ["denied the request: … Error: signal: killed", "worker process {pid} exited on signal 9"],
    message:
      "nginx is killed inside the controller's Pod, which is short of memory for its workers and a test of the configuration",
    cures: {
      "raise the controller's memory limit, or lower `worker-processes`, which is the node's number of CPUs by default":
        "",
    },
  },
  {
    id: "ingress/host-too-long",
    summary: "A host name does not fit nginx's table",
    says: ["could not build server_names_hash"],
    causes: ["refused", "unreachable"],
    message: "a host name is too long, or there are too many, for nginx's table of names, so it does not reload",
    cures: {
      "raise `server-name-hash-bucket-size` (F5's controller: `server-names-hash-bucket-size`) to 256 in the controller's ConfigMap":
        "",
    },
  },
  {
    id: "ingress/proxy-protocol",
    summary: "Only one side uses the PROXY protocol",
    says: ["broken header: … while reading PROXY protocol"],
    causes: ["unreachable"],
    message:
      "nginx expects the PROXY protocol, and this connection has none: the load balancer does not send it, or the call comes from inside the cluster and goes round it",
    cures: {
      'turn it on at the load balancer too, or set `use-proxy-protocol: "false"`; for calls from inside, have the Service report a host name or `ipMode: Proxy`':
        "",
    },
    cases: [
      {
        when: ["broken header: while reading"],
        message:
          "connections that send nothing reach a port that expects the PROXY protocol, most often the load balancer's health checks",
        cures: { "have the health check send the PROXY protocol too, or point it at /healthz on port 10254": "" },
      },
    ],
  },
  {
    id: "ingress/proxy-protocol",
    says: ["PROXY TCP4 … 400 "],
    causes: ["unreachable"],
    message: "the load balancer sends the PROXY protocol, and nginx does not expect it",
    cures: {
      'set `use-proxy-protocol: "true"` in the controller\'s ConfigMap, or turn it off at the load balancer': "",
    },
  },
  {
    id: "ingress/client-address-refused",
    summary: "The ingress's allow list does not see the client's address",
    says: ["access forbidden by rule, client: {address},"],
    causes: ["unreachable"],
    message:
      "{address} is not in the Ingress's allowed ranges; if it is a node's or the load balancer's, the client's own address is lost on the way",
    cures: {
      "set `externalTrafficPolicy: Local` on the controller's Service, or pass the address on with the PROXY protocol or `use-forwarded-headers`":
        "",
    },
  },
  {
    id: "ingress/auth-fails",
    summary: "The ingress cannot check a login",
    says: ["auth request unexpected status: {status}"],
    causes: ["unreachable", "dns-fails"],
    message:
      "the `auth-url` answers {status}, and nginx takes only 2xx, 401 and 403: the controller cannot resolve or reach it, or it redirects",
    cures: {
      "point `auth-url` at the Service's full name in the cluster (http://NAME.NAMESPACE.svc.cluster.local/…), and leave redirects to `auth-signin`":
        "",
    },
    cases: [
      {
        when: ["could not be resolved … _external-auth"],
        message: "the controller cannot resolve the host of the `auth-url`, which it calls from inside the cluster",
      },
      {
        when: ["auth request unexpected status: 404"],
        message: "nothing serves the path of the `auth-url`: it is wrong, or that host has no Ingress for it",
        cures: {
          "point it at the login service's own path, /oauth2/auth for oauth2-proxy, by the Service's full name in the cluster":
            "",
        },
      },
    ],
  },
  {
    id: "ingress/auth-fails",
    says: ["the secret {secret} does not contain a key with value auth"],
    causes: ["unreachable"],
    message: "basic authentication reads the key `auth` of its Secret, which is not there",
    cures: {
      "make the Secret from an htpasswd file under that key":
        "kubectl create secret generic basic-auth --from-file=auth {-n}",
    },
  },
  {
    id: "ingress/bad-snippet",
    says: ["[emerg] … unknown directive nginx.ingress.kubernetes.io/{annotation}: in"],
    causes: ["refused", "unreachable", "probe-fails"],
    confidence: "certain",
    message: "the annotation {annotation|quoted} is indented too far, and has become a line of the snippet above it",
    cures: { "line it up with the other annotations": "" },
  },
  {
    id: "ingress/bad-snippet",
    says: ["proxy_busy_buffers_size must be <less than the size of all|equal to or greater than>"],
    when: ["<ingress|nginx reload failed>"],
    causes: ["refused", "unreachable", "probe-fails"],
    confidence: "certain",
    message: "`proxy-buffer-size` was raised alone, and no longer fits nginx's other buffer sizes",
    cures: {
      "raise them with it: `proxy-busy-buffers-size` to twice as much for ingress-nginx, or `nginx.org/proxy-buffers` to four of that size":
        "",
    },
  },
  {
    id: "ingress/bad-snippet",
    summary: "An annotation makes nginx's configuration invalid",
    says: [
      "[emerg] <invalid number of arguments|invalid parameter> … in /tmp/nginx",
      "nginx: [emerg] {reason…} in /tmp/nginx",
      "[emerg] {process}: {reason…} in /tmp/nginx-cfg",
      "<denied the request:|Unexpected failure reloading the backend|Error reloading NGINX> … nginx: [emerg] {reason…}",
      "configuration file /tmp/nginx … test failed",
    ],
    also: ["nginx: [emerg] {reason…} in /"],
    unless: ["[emerg] bind() to"],
    yieldsTo: ["ingress/host-too-long"],
    confidence: "certain",
    causes: ["refused", "unreachable", "probe-fails"],
    message: "nginx refuses the configuration that this or another Ingress leads to[[: {reason}]]",
    cures: {
      "correct or remove that directive in the snippet or annotation; the controller sets many itself, those for WebSockets included":
        "",
    },
    cases: [
      {
        when: ["[emerg] duplicate location"],
        message:
          "two rules give one host the same path, or a rule or snippet repeats one of the controller's own, such as /healthz without a host[[: {reason}]]",
        cures: {
          "find that path in every Ingress of the host, and remove one; give a rule without a `host` one":
            "kubectl get ingress -A -o yaml",
        },
      },

      {
        when: [
          "<invalid number of arguments in|invalid value> … <large_client_header_buffers|client_header_buffer_size|worker_processes|worker_connections|keepalive_timeout|log_format>",
          "<large_client_header_buffers|client_header_buffer_size|worker_processes|keepalive_timeout> directive invalid value",
        ],
        message: "a value in the controller's ConfigMap is not in the form that nginx takes[[: {reason}]]",
        cures: { 'correct it there; `large-client-header-buffers`, for one, takes a number and a size, "4 16k"': "" },
      },
    ],
  },
  {
    id: "ingress/annotation-refused",
    says: ["location denied, reason: unable to find configMap {map}"],
    causes: ["unreachable"],
    message:
      "an annotation names the ConfigMap {map|quoted}, which the controller does not find, so it answers 503 for that path",
    cures: { "create it, and name it as NAMESPACE/NAME": "" },
  },
  {
    id: "ingress/annotation-refused",
    says: [
      "unable to find real backend for alternative backend",
      "cannot merge alternative backend {backend} into hostname",
    ],
    causes: ["unreachable"],
    message: "a canary Ingress has no main Ingress with the same host and path, so it is dropped",
    cures: { "give both exactly the same host, path and `pathType`, and different Services": "" },
  },
  {
    id: "ingress/client-address-refused",
    says: ["limiting <requests|connections> … by zone"],
    severity: "warning",
    causes: ["unreachable"],
    message:
      "the Ingress's rate limit turns requests away with 503; behind a load balancer, all clients may count as one address",
    cures: {
      "raise `limit-rps` or `limit-connections`, and keep the clients' addresses with `externalTrafficPolicy: Local` or the PROXY protocol":
        "",
    },
  },
  {
    id: "ingress/bad-snippet",
    says: ["[emerg] unknown {variable} variable"],
    causes: ["refused", "unreachable", "crash"],
    message:
      "nginx's configuration uses the variable `{variable|quoted}`, which nothing defines: a `map` is missing, or an environment variable was expected to be filled in",
    cures: {
      "define it in an http-snippet or with `set`, or correct its name; nginx itself reads no environment variables":
        "",
    },
  },
  {
    id: "ingress/auth-fails",
    says: ["unexpected error reading secret {secret}: no object matching key"],
    causes: ["unreachable"],
    message: "the Ingress's `auth-secret`, {secret}, does not exist, so the controller answers 503",
    cures: {
      "make it from an htpasswd file, in the Ingress's namespace":
        "kubectl create secret generic basic-auth --from-file=auth {-n}",
    },
  },
  {
    id: "call/handshake-refused",
    from: "the client",
    says: ["tlsv1 alert protocol version", "ERR_SSL_VERSION_OR_CIPHER_MISMATCH"],
    when: ["ingress"],
    unless: ["cloudflare"],
    causes: ["unreachable"],
    message: "the client speaks only an old TLS version or cipher, and the ingress takes TLS 1.2 and 1.3 by default",
    cures: {
      "upgrade the client; until then, widen `ssl-protocols` and `ssl-ciphers` in the controller's ConfigMap, which weakens TLS for every host":
        "",
    },
  },
  {
    id: "ingress/controller-killed",
    says: ["error setting certificate for {server}: no memory"],
    causes: ["no-certificate"],
    message: "the controller's shared memory for certificates is full",
    cures: { 'raise it in the ConfigMap: `lua-shared-dicts: "certificate_data: 100"`': "" },
  },
  {
    id: "route/missing-certificate",
    from: "nginx",
    says: ["PEM_read_bio_X509_AUX({file}) failed … no start line", "cannot load certificate {file}: … no start line"],
    when: ["<ingress|/etc/nginx/secrets>"],
    confidence: "certain",
    causes: ["no-certificate", "crash", "unreachable"],
    message: "a TLS Secret of the controller holds no PEM certificate: it is empty, in DER, or encoded in base64 twice",
    cures: { "make it again from the PEM files": "kubectl create secret tls NAME --cert=tls.crt --key=tls.key {-n}" },
  },
  {
    id: "ingress/path-refused",
    says: ["the rewritten URI has a zero length"],
    causes: ["unreachable"],
    message: "`rewrite-target` is only a capture group, which is empty for this request or is not in the path",
    cures: { "begin the target with a slash (`/$2`), and give the path that group: /app(/|$)(.*)": "" },
  },
]);
