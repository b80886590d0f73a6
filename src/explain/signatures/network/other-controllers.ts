import { signatures } from "../../signature.ts";

/** F5's NGINX controller, Kong, OpenShift's router and Azure's Application Gateway. */
export const otherControllerSignatures = signatures({ from: "the ingress controller", causes: ["unreachable"] }, [
  {
    id: "ingress/duplicate-path",
    says: ["All hosts are taken by other resources", "host {host} is taken by another resource"],
    message: "F5's NGINX controller gives each host to one Ingress, and an older one has it",
    cures: {
      "put the paths in one Ingress, or use mergeable ones (nginx.org/mergeable-ingress-type); for cert-manager, set acme.cert-manager.io/http01-edit-in-place":
        "",
    },
  },
  {
    id: "ingress/duplicate-path",
    says: ["HostAlreadyClaimed"],
    message: "an older Route, perhaps of another namespace, has this host",
    confirm: "oc get routes -A",
    cures: { "delete that Route, or choose another host or path": "" },
  },
  {
    id: "ingress/no-route",
    from: "Kong",
    says: ["no Route matched with those values"],
    is: "unreachable",
    confidence: "likely",
    message:
      "Kong has no route for the request: its Host or path is in no Ingress, or the Ingress lacks `ingressClassName: kong`",
    cures: { "set that class, and call it by the Ingress's host and path": "" },
  },
  {
    id: "ingress/no-backend",
    from: "OpenShift's router",
    says: ["The application is currently not serving requests at this endpoint"],
    is: "unreachable",
    confidence: "likely",
    message:
      "the router has no backend for this request: the Route is for the other scheme (no `tls`), its `targetPort` is not the Service's, or no Pod is ready",
    confirm: "oc describe route {-n}",
    cures: {
      "give the Route `tls.termination: edge` for https, name the Service's port in it, and check the Service's endpoints":
        "",
    },
  },
  {
    id: "ingress/path-refused",
    from: "F5's NGINX controller",
    says: ["Invalid value: {path}: must not contain invalid paths"],
    message: "F5's NGINX controller refuses any path that contains /etc/, /root or /var, as {path} does",
    cures: { "serve it under another path": "" },
  },
  {
    id: "route/missing-service",
    from: "Kong",
    says: ["message:name resolution failed"],
    message:
      "Kong cannot resolve its upstream: no Service has that name in that namespace, or Kong does not reach the cluster's DNS",
    cures: { "write SERVICE.NAMESPACE.svc.cluster.local, and check CoreDNS": "" },
  },
  {
    id: "ingress/path-refused",
    from: "F5's NGINX controller",
    says: ["spec.rules[{index}].host: Required value", "Ingress rule contains an empty host"],
    message: "F5's NGINX controller, unlike ingress-nginx, takes no rule without a `host`",
    cures: { "give every rule a `host`": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["ErrorApplicationGatewayNotFound"],
    causes: ["crash", "unreachable"],
    message: "the controller's subscription, resource group or name of the Application Gateway is wrong",
    cures: { "correct `appgw.subscriptionId`, `appgw.resourceGroup` and `appgw.name` in its values": "" },
  },
  {
    id: "ingress/path-refused",
    says: ["paths … must not have empty segments"],
    from: "Kong",
    message: "an Ingress's path has two slashes in a row, and Kong refuses its whole configuration for it",
    cures: { "correct that path; an empty variable in a template often leaves them": "" },
  },
  {
    id: "ingress/annotation-refused",
    says: ["<invalid declarative configuration|declarative config is invalid|failed posting new config to /config>"],
    unless: ["must not have empty segments"],
    from: "Kong",
    message:
      "one object, most often a KongPlugin whose `config` does not fit the plugin's schema, makes Kong refuse its whole configuration",
    confirm: "kubectl get events -A --field-selector reason=KongConfigurationApplyFailed",
    cures: {
      "correct the field that the message names, and turn on the controller's admission webhook, which refuses such objects at once":
        "",
    },
  },
  {
    id: "route/missing-certificate",
    says: [
      "TLS Secret {secret} is invalid: Secret not found",
      "TLS Secret {secret} certificate delegation not permitted",
    ],
    from: "Contour",
    message: "the TLS Secret {secret} is not in the HTTPProxy's namespace, or is not of type kubernetes.io/tls",
    cures: {
      "create it there with `kubectl create secret tls`; for another namespace's, add a TLSCertificateDelegation": "",
    },
  },
  {
    id: "service/no-answer",
    says: ["failed to dial to edge with quic: timeout"],
    from: "cloudflared",
    until: ["Registered tunnel connection"],
    message: "cloudflared cannot reach Cloudflare over QUIC: a firewall or NetworkPolicy drops outgoing UDP 7844",
    cures: { "allow it, or run with `--protocol http2`, which uses TCP 7844": "" },
  },
  {
    id: "cloud/no-permission",
    says: ["requested tags [{tag}] are invalid or not permitted"],
    from: "Tailscale",
    message: "the operator's OAuth client does not own {tag} in the tailnet's policy",
    cures: {
      "in `tagOwners`, define tag:k8s-operator and make it the owner of tag:k8s, and give the OAuth client the former":
        "",
    },
  },
  {
    id: "route/missing-certificate",
    says: [
      "TLS secret {secret} is invalid: secret doesn't exist or of an unsupported type",
      "TLS secret {secret} is invalid: TLS secret must be of the type",
    ],
    from: "F5's NGINX controller",
    message: "the Secret {secret} is not of type kubernetes.io/tls, or is not in the Ingress's namespace",
    cures: { "make it again there, with that type": "kubectl create secret tls {secret} --cert=FILE --key=FILE {-n}" },
  },
  {
    id: "ingress/snippet-refused",
    says: ["snippet specified but snippets feature is not enabled"],
    from: "F5's NGINX controller",
    message: "F5's NGINX controller ignores an Ingress with a snippet unless snippets are turned on",
    cures: {
      "use a dedicated annotation; or set `controller.enableSnippets`, which lets whoever writes an Ingress read the controller's Secrets":
        "",
    },
  },
  {
    id: "route/missing-certificate",
    says: ["ExtendedValidationFailed"],
    from: "OpenShift's router",
    message:
      "the router refuses the Route's certificate: the key does not match it, it has expired, or `caCertificate` does not complete its chain",
    confirm: "oc describe route {-n}",
    cures: { "put the matching certificate, key and intermediates in the Route's `tls`, as PEM": "" },
  },
  {
    id: "route/no-controller",
    says: ["IngressNotConfigured", "Ingress has not yet been reconciled"],
    unless: ["<Waiting for load balancer to be ready|Ready to serve>"],
    from: "Knative",
    message:
      "no networking layer takes Knative's ingress: none is installed, or `ingress-class` in config-network names another",
    confirm: "kubectl -n knative-serving get configmap config-network -o yaml",
    cures: { "install Kourier, net-istio or net-contour, and name its class in config-network": "" },
  },
  {
    id: "ingress/backend-untrusted",
    says: [
      "Unable to reach the origin service … <x509: certificate is valid for|x509: certificate is not valid for any names|cannot validate certificate for|tls: unrecognized name>",
    ],
    from: "cloudflared",
    confidence: "certain",
    message: "cloudflared asks the origin for a certificate by the name in `service`, which is not the site's",
    cures: { "set `originRequest.originServerName` to a host that the origin's certificate covers": "" },
  },
  {
    id: "ingress/client-address-refused",
    says: ["/apisix/admin/ … status: 403"],
    from: "APISIX",
    message:
      "APISIX's admin API takes only the addresses in its allow list, and the controller's Pod is not among them",
    cures: { "add the Pod range to `admin.allow.ipList`": "" },
  },
  {
    id: "ingress/annotation-refused",
    says: ["<cross namespace usage of secrets is not allowed|cross namespace secrets are not supported>"],
    from: "ingress-nginx",
    message: "an annotation names a Secret of another namespace, which ingress-nginx no longer allows by default",
    cures: { "copy the Secret into the Ingress's namespace, and name it there": "" },
  },
  {
    id: "ingress/backend-closes",
    says: ["An invalid response was received from the upstream server"],
    from: "Kong",
    message:
      "the Pod refuses or closes Kong's connection: the Service's `targetPort` is wrong, or the Pod speaks TLS or gRPC and Kong plain HTTP",
    cures: { "correct `targetPort`, or annotate the Service with konghq.com/protocol": "" },
  },
  {
    id: "ingress/controller-not-ready",
    says: ["Database needs bootstrapping"],
    from: "Kong",
    causes: ["crash"],
    message: "Kong's database has no schema: its migrations Job has failed or has not run",
    confirm: "kubectl get jobs {-n}",
    cures: { "mend that Job, or run `kong migrations bootstrap` once against the database": "" },
  },
  {
    id: "route/missing-service",
    says: ["action.pass: Not found: {upstream}"],
    from: "F5's NGINX controller",
    message: "a route of the VirtualServer passes to {upstream}, which is not among its `upstreams`",
    cures: { "use an upstream's `name` there, not the Service's": "" },
  },
]);
