import { signatures } from "../../signature.ts";

export const traefikSignatures = signatures({ from: "Traefik", causes: ["unreachable"] }, [
  {
    id: "ingress/missing-middleware",
    summary: "Traefik does not find a middleware",
    says: ["middleware {middleware} does not exist"],
    message:
      "Traefik knows no middleware {middleware}: the name lacks the Middleware's namespace, or that is not created yet",
    cures: {
      "refer to it as NAMESPACE-NAME@kubernetescrd in an annotation, and check that its API group is the one that this Traefik reads (traefik.io in version 3)":
        "",
    },
    cases: [
      {
        when: [
          "traefik.containo.us … <traefik/v3|traefik 3.|traefik v3|traefik:v3>",
          "<traefik/v3|traefik 3.|traefik v3|traefik:v3> … <upgrad|traefik.containo.us>",
          "<upgrade|upgraded|upgrading> … <traefik/v3|traefik 3.|traefik v3|traefik:v3>",
        ],
        message:
          "Traefik 3 reads only the API group traefik.io, so it does not see {middleware} if that is still of traefik.containo.us",
        cures: { "apply the CRDs of version 3, and the Middleware as traefik.io/v1alpha1": "" },
      },
    ],
  },
  {
    id: "ingress/other-namespace",
    summary: "Traefik does not follow references into other namespaces",
    says: [
      "<is not in the IngressRoute namespace|not in the parent resource namespace|when crossnamespace is disallowed>",
    ],
    message:
      "the route refers to a Middleware or Service of another namespace, which Traefik does not allow by default",
    cures: { "move it beside the route, or set `providers.kubernetesCRD.allowCrossNamespace`": "" },
  },
  {
    id: "service/bad-external-name",
    says: ["externalName services not allowed"],
    message: "Traefik does not route to ExternalName Services by default",
    cures: { "set `allowExternalNameServices` on the Kubernetes provider": "" },
  },
  {
    id: "ingress/no-entry-point",
    summary: "Traefik has no entry point of that name or port",
    says: [
      "entryPoint {entry} doesn't exist",
      "<no valid entryPoint for this router|Cannot find entryPoint for Gateway|no matching entryPoint for port>",
    ],
    message:
      "the route or listener asks for an entry point[[, {entry},]] that Traefik does not have; the chart's are `web` on 8000 and `websecure` on 8443",
    cures: {
      "use those names, or those ports in a Gateway's listeners, or add the entry point under the chart's `ports`": "",
    },
  },
  {
    id: "api/missing-definition",
    says: ["Failed to <list|watch> *v1alpha1.{kind}: … could not find the requested resource (get … traefik."],
    message:
      "this Traefik watches {kind}, and the cluster lacks that CRD: Helm does not upgrade CRDs, and their group changed from traefik.containo.us to traefik.io",
    cures: {
      "apply the CRDs and RBAC rules of this Traefik version, and move your objects to traefik.io/v1alpha1": "",
    },
  },
  {
    id: "ingress/bad-rule",
    summary: "Traefik cannot parse a route's rule",
    says: ["error while <parsing|adding> rule"],
    message:
      "Traefik cannot parse the route's `match`: values go in backticks, and from version 3 a matcher takes only one",
    cures: { "write Host(`a`) || Host(`b`), and use PathRegexp or HostRegexp for patterns": "" },
  },
  {
    id: "certificate/resolver-missing",
    summary: "Traefik has no certificate resolver of that name",
    says: ["permissions {mode} for {path} are too open, please use 600"],
    causes: ["no-certificate"],
    message: "Traefik drops its ACME resolver because {path} has mode {mode}; `fsGroup` widens it at each mount",
    cures: { "set `fsGroupChangePolicy: OnRootMismatch`, and chmod 600 the file in an init container": "" },
  },
  {
    id: "certificate/resolver-missing",
    says: ["uses a <non-existent|nonexistent> <resolver|certificate resolver>"],
    causes: ["no-certificate"],
    message:
      "the route names a certificate resolver that is not in Traefik's static configuration, or that failed at start because acme.json cannot be written",
    cures: {
      "define it under `certificatesResolvers`, with writable storage; with cert-manager, name a `secretName` instead":
        "",
    },
  },
  {
    id: "service/selects-nothing",
    says: ["<subset not found|Skipping service: no endpoints found|no servers found for>"],
    is: "no-endpoints",
    confidence: "likely",
    message: "the route's Service has no endpoints: its selector matches no Pod's labels, or those Pods are not ready",
    confirm: "kubectl get endpoints {-n}",
    cures: { "make the selector match the Pods' labels, or mend their readiness": "" },
  },
  {
    id: "ingress/bad-rule",
    says: ["Unsupported match kind: … Only Rule is supported"],
    message: "a route of the IngressRoute lacks `kind: Rule`, so Traefik skips it",
    cures: { "add `kind: Rule` beside its `match`": "" },
  },
  {
    id: "ingress/bad-rule",
    says: [
      "failed to decode configuration from flags: field not found, node: {option}",
      "command traefik error: field not found, node: {option}",
    ],
    causes: ["crash"],
    message:
      "this Traefik has no option `{option|of that name}`: it is misspelt or misplaced, or belongs to another major version",
    cures: { "remove or rename it, after the migration guide of that version": "" },
  },
  {
    id: "ingress/missing-middleware",
    says: ["unknown TLS options: {options}", "servers transport not found {options}"],
    message: "Traefik knows no TLSOption or ServersTransport {options}",
    cures: {
      "create it, and refer to it as NAMESPACE-NAME@kubernetescrd in an annotation, or by `name` and `namespace` in an IngressRoute":
        "",
    },
  },
  {
    id: "route/missing-service",
    says: ["the service {service}@<kubernetescrd|kubernetes> does not exist"],
    message:
      "Traefik has dropped the route's backend: its Service or port does not exist in that namespace, or has no ready endpoints",
    confirm: "kubectl get services,endpoints {-n}",
    cures: { "name the Service and its `port`, and make its selector match ready Pods": "" },
  },
  {
    id: "ingress/backend-untrusted",
    from: "the backend",
    says: ["TLS handshake error from … remote error: tls: <bad certificate|unknown certificate authority>"],
    when: ["traefik … Internal Server Error", "Internal Server Error … traefik"],
    message: "Traefik speaks TLS to the Pod, and does not trust its self-signed certificate",
    cures: {
      "give Traefik the backend's CA and name in a ServersTransport (`rootCAs`, `serverName`), or route to a plain HTTP port":
        "",
    },
  },
  {
    id: "service/selects-nothing",
    says: ["Service Unavailable"],
    when: ["traefik"],
    unless: ["<ServiceUnavailable|Error from server>"],
    is: "no-endpoints",
    message: "the route's Service has no endpoints: its selector matches no Pod's labels, or those Pods are not ready",
    confirm: "kubectl get endpoints {-n}",
    cures: { "make the selector match the Pods' labels, or mend their readiness": "" },
  },
  {
    id: "certificate/resolver-missing",
    says: ["ACME challenge not specified, please select"],
    causes: ["no-certificate"],
    message: "Traefik's certificate resolver has no challenge set",
    cures: { "add `httpChallenge.entryPoint`, `tlsChallenge` or `dnsChallenge.provider` to its `acme` settings": "" },
  },
  {
    id: "certificate/challenge-fails",
    says: ["cannot get ACME client {provider}: some credentials information are missing"],
    causes: ["no-certificate"],
    message: "Traefik's Pod lacks the environment variables with the credentials for {provider}",
    cures: { "set those that the message lists from a Secret, in the chart's `env`": "" },
  },
  {
    id: "ingress/bad-rule",
    says: ["has HostSNI matcher, but no TLS on router"],
    message: "a TCP route can tell hosts apart only by TLS, and this one has no `tls`",
    cures: {
      "add `tls` (with `passthrough: true` if the backend ends it), or match HostSNI(`*`) on an entry point of its own":
        "",
    },
  },
  {
    id: "ingress/auth-fails",
    says: ["found {count} elements for secret {secret}, must be single element exactly"],
    message: "the basicAuth Secret {secret} has {count} keys, and Traefik wants one with htpasswd lines",
    cures: {
      "keep only the key `users`, or make it of type kubernetes.io/basic-auth with `username` and `password`": "",
    },
  },
  {
    id: "ingress/missing-middleware",
    says: ["plugin: unknown plugin type: {plugin}", "Plugins are disabled because an error has occurred"],
    message:
      "Traefik has not loaded the plugin[[ {plugin}]]: it is not under `experimental.plugins` by that name, or its download at start failed",
    cures: {
      "declare it there with `moduleName` and `version`, let the Pod reach plugins.traefik.io and write /plugins-storage, and restart it":
        "",
    },
  },
  {
    id: "route/missing-service",
    says: ["the service {service}@file does not exist"],
    message: "a router names the Traefik service {service}, which its own provider does not define",
    cures: {
      "correct the name, and add the suffix of the provider that has it, such as @kubernetescrd or @internal": "",
    },
  },
  {
    id: "ingress/duplicate-path",
    says: ["duplicate frontend: global-default-frontend", "The default backend already exists"],
    message: "several Ingresses set a default backend, and Traefik takes only one",
    cures: { "keep it in one, and give the others rules with a host": "" },
  },
]);
