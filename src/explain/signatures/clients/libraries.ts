import { signatures } from "../../signature.ts";

/** Programs that call the API themselves: in Python, Java or Go, and Ansible. */
export const librarySignatures = signatures({ from: "the program", causes: ["app-fails", "client-fails"] }, [
  {
    id: "kubeconfig/missing",
    says: ["HTTPConnectionPool(host=localhost, port=80): Max retries exceeded with url: /<api|version>"],
    causes: ["api-unreachable", "app-fails"],
    message:
      "the Python client has no configuration, and falls back to localhost: none was loaded before the API object was made, or a fresh `Configuration()` replaced it",
    cures: {
      "call `load_kube_config()` or `load_incluster_config()` first; since version 12, copy it with `Configuration.get_default_copy()`":
        "",
      "for Ansible, pass `kubeconfig`, and upgrade kubernetes.core together with the Python library": "",
    },
  },
  {
    id: "certificate/unknown-authority",
    says: [
      "Max retries exceeded with url: /<api/v1|apis/|version> … CERTIFICATE_VERIFY_FAILED] certificate verify failed",
      "CERTIFICATE_VERIFY_FAILED] certificate verify failed … : /<api/v1|apis/>",
      "<io.kubernetes.client|KubernetesClientException|Error testing connection> … PKIX path building failed",
      "<unable to verify the first certificate|self signed certificate in certificate chain|self-signed certificate in certificate chain> … <https://kubernetes.default|@kubernetes/client-node>",
    ],
    message:
      "the client library does not trust the API server: it was not given the cluster's CA, or only an intermediate one",
    cures: {
      "load the kubeconfig or the in-cluster configuration, or pass the CA with its whole chain (`ssl_ca_cert` in Python)":
        "",
    },
    cases: [
      {
        when: ["<Missing Authority Key Identifier|CA cert does not include key usage extension>"],
        message:
          "Python 3.13 checks certificates strictly, and this cluster's old CA lacks an extension that it asks for",
        cures: { "use Python 3.12 until the cluster has a new CA; rotating that invalidates every kubeconfig": "" },
      },
    ],
  },
  {
    id: "library/not-installed",
    summary: "The Python library for Kubernetes is missing",
    says: [
      "Failed to import the required Python library (<kubernetes|openshift>",
      "No module named <kubernetes|openshift>",
      "This module requires the OpenShift Python client",
    ],
    message:
      "the library is not installed for the Python that runs this; for Ansible, that is the one on the task's host",
    cures: {
      "install it for that interpreter, or set `ansible_python_interpreter`": "python3 -m pip install kubernetes",
    },
  },
  {
    id: "library/version-mismatch",
    summary: "The client library's version does not fit the code or the cluster",
    says: ["module kubernetes.client has no attribute {name}", "cannot import name {name} from kubernetes.client"],
    message: "this release of the Python client has no `{name}`: its classes come and go with the API versions",
    cures: {
      "use the class of the current API version, such as NetworkingV1Api or BatchV1Api, or pin the client that the code was written for":
        "",
    },
  },
  {
    id: "library/version-mismatch",
    says: ["Invalid value for `{field}`, must not be `None`"],
    message:
      "the Python client's model requires `{field}`: your object lacks it, or the server is of another version and left it out of its reply",
    cures: { "set it, or install the client release that matches the cluster": "" },
  },
  {
    id: "library/version-mismatch",
    says: [
      "Unrecognized field {field} (class io.fabric8.kubernetes",
      "The field `{field}` in the JSON string is not defined in the `V1",
    ],
    message: "the Java client is older than the cluster, and fails on the new field `{field}`",
    cures: {
      "upgrade the client, or the operator that bundles it, to a release that supports this Kubernetes version": "",
    },
  },
  {
    id: "library/version-mismatch",
    says: [
      "Operation: [{verb}] for kind: … <Broken pipe|Received fatal alert>",
      "Expected HTTP 101 response but was 403 Forbidden",
    ],
    cases: [
      {
        when: ["<exec.exec|.exec(|pods/exec|/exec?|exec into|ExecWebSocketListener>"],
        message: "the caller's role lacks `get` on pods/exec, which a WebSocket needs beside `create`",
        cures: { "grant both verbs on pods/exec": "" },
      },
    ],
    message:
      "the fabric8 client fails to connect, as old releases do with newer clusters and JDKs; for a 403, its role may also lack the verb",
    cures: {
      "upgrade kubernetes-client, or the Spark or plugin that bundles it; check that the role has `get` and `watch`, on pods/exec too":
        "",
    },
  },
  {
    id: "library/version-mismatch",
    says: [
      "k8s.io/{module}@v0.0.0: … unknown revision v0.0.0",
      "module k8s.io/{module}@latest found … but does not contain package",
      "k8s.io/client-go … <not enough|too many> arguments in call to",
      "k8s.io/<client-go|apimachinery|api|apiserver>@ … undefined (type … has no field or method",
      "want (context.Context, … v1.<ListOptions|GetOptions|CreateOptions>)",
    ],
    message:
      "the Go modules under k8s.io are of different releases, or of another than the code; k8s.io/kubernetes is not meant to be imported",
    confirm: "go list -m all | grep k8s.io",
    cures: {
      "require client-go, api and apimachinery at one v0.X.Y that suits controller-runtime; from v0.18, pass a context to each call":
        "",
    },
  },
  {
    id: "library/type-not-registered",
    summary: "A Go type is missing from the program's scheme",
    says: [
      "no kind is registered for the type {type} in scheme",
      "no kind {type} is registered for version {version} in scheme <k8s.io/client-go/kubernetes/scheme|pkg/runtime/scheme>",
      "is not suitable for converting to {type} in scheme",
    ],
    message: "the program has not added {type} to the scheme of its client",
    cures: { "call that API package's `AddToScheme` before making the manager or client, in tests too": "" },
  },
  {
    id: "library/no-test-binaries",
    summary: "envtest has no control plane to start",
    says: ["fork/exec /usr/local/kubebuilder/bin/<etcd|kube-apiserver>: no such file or directory"],
    message: "envtest runs etcd and kube-apiserver itself, and they are not installed",
    cures: {
      "run `make test`, or point KUBEBUILDER_ASSETS at them": "export KUBEBUILDER_ASSETS=$(setup-envtest use -p path)",
    },
  },
  {
    id: "rbac/forbidden",
    says: ["Handshake status 403 Forbidden"],
    causes: ["no-rights"],
    message: "exec over WebSocket is refused: it needs `get` on pods/exec, besides the `create` that kubectl uses",
    cures: { "grant both verbs on pods/exec": "" },
  },
  {
    id: "api/missing-definition",
    says: [
      "Failed to find exact match for {resource} by [kind, name",
      "ResourceNotFoundError: No matches found for",
      "<ApiException: (404)|invalid status code NotFound> … 404 page not found",
      "no matches for {resource}, Resource=",
      "unable to retrieve the complete list of server APIs: {resource}: the server could not find the requested resource",
    ],
    unless: ["metrics.k8s.io"],
    causes: ["refused", "app-fails"],
    message:
      "the cluster does not serve {resource|the resource}: its CRD is not installed, or the group, version or plural is wrong or removed",
    confirm: "kubectl api-resources",
    cures: { "install the CRD first, or ask for the group and version that are listed": "" },
  },
  {
    id: "library/cache-not-synced",
    summary: "A controller cannot list what it watches",
    says: ["timed out waiting for cache to be synced", "failed to wait for {controller} caches to sync"],
    is: "app-fails",
    message:
      "the controller cannot list one of the kinds that it watches: its CRD is missing, or its role lacks `list` and `watch`",
    cures: {
      "find `no matches for kind` or `forbidden` higher in its log, and apply the CRDs and RBAC of the same release as its image":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    says: [
      "<Operation returned an invalid status code|io.kubernetes.client.ApiException:|io.kubernetes.client.openapi.ApiException:> Forbidden",
    ],
    is: "no-rights",
    confidence: "likely",
    message:
      "RBAC refuses the program's request; the exception's response body names the account, the verb and the resource",
    cures: { "bind a role with that rule to the Pod's ServiceAccount": "" },
  },
  {
    id: "library/request-refused",
    summary: "A client library hides the API server's reason",
    says: [
      "<Operation returned an invalid status code|io.kubernetes.client.ApiException:|io.kubernetes.client.openapi.ApiException:> <UnprocessableEntity|BadRequest>",
      "ApiException: (<400|422>)",
      "HttpError: HTTP request failed",
      "ApiException: at io.kubernetes.client.",
    ],
    is: "client-fails",
    message:
      "the API server refused the request, usually for an invalid or immutable field; its reason is in the exception's response body",
    cures: { "print that body, or send the same manifest with kubectl": "kubectl apply --dry-run=server -f {file}" },
  },
  {
    id: "api/watch-expired",
    says: [
      "ProtocolError: (Connection broken: … kubernetes/watch/watch.py",
      "kubernetes/watch/watch.py … ProtocolError: (Connection broken:",
    ],
    message:
      "the watch's connection was closed, as the server or a load balancer does from time to time, and the Python client does not reconnect",
    cures: {
      "run the watch in a loop with `timeout_seconds`, catch the error, and go on from the last resourceVersion": "",
    },
  },
  {
    id: "library/cannot-decode",
    summary: "A stored object does not fit the controller's types",
    says: [
      "failed to list {type}: json: cannot unmarshal {value} into Go struct field {field} of type",
      "failed to list {type}: <quantities must match the regular expression|time: unknown unit|time: missing unit>",
    ],
    message:
      "one stored {type} has a value[[ in `{field}`]] that this controller cannot read, so it lists none: the object is malformed, or of another release",
    cures: {
      "find that object in any namespace and correct or delete it; keep the CRDs and the controller at one release": "",
    },
  },
  {
    id: "library/rate-limited",
    summary: "A client's own rate limit makes its requests time out",
    says: [
      "client rate limiter Wait returned an error: <context deadline exceeded|rate: Wait(n=1) would exceed context deadline>",
    ],
    unless: ["<helm|UPGRADE FAILED|INSTALLATION FAILED|kubeadm|error execution phase|.tf line>"],
    is: "app-fails",
    message:
      "a request ran out of time in the client's own queue: its QPS limit is too low for its work, or it had waited for something else until its deadline",
    cures: {
      "raise the client's QPS and burst (often --kube-api-qps); if it was waiting for an object, see why that is not ready":
        "",
    },
  },
  {
    id: "certificate/wrong-name",
    says: ["Max retries exceeded with url: /<api|apis|version> … hostname {host} doesn't match"],
    message:
      "this Python cannot match the IP address {host} against a certificate: it is Python 2 without current ipaddress and urllib3 packages; else the certificate lacks that address",
    cures: { "use Python 3, or upgrade those packages; or call the server by a name that its certificate lists": "" },
    cases: [
      {
        // Only Python 3.7 and later have this exception, and they can match an address.
        when: ["SSLCertVerificationError"],
        message: "{host}, the address that the client uses, is not among the names (SANs) in the server's certificate",
        cures: { "use a listed name, or add {host} to `apiServer.certSANs` and issue the certificate again": "" },
      },
    ],
  },
  {
    id: "library/version-mismatch",
    says: ["load() missing 1 required positional argument: Loader"],
    when: ["<kube_config|kubernetes>"],
    message: "this release of the client calls `yaml.load` in a way that PyYAML 6 no longer allows",
    cures: { "upgrade the kubernetes package": "python3 -m pip install --upgrade kubernetes" },
  },
  {
    id: "library/not-installed",
    says: [
      "JcaPEMKeyConverter is provided by BouncyCastle",
      "Invalid DER: <object is not integer|Value is not an integer>",
    ],
    message: "the kubeconfig's client key is an EC key, as on k3s, which the Java client reads only with BouncyCastle",
    cures: { "add org.bouncycastle:bcpkix-jdk18on to the classpath, or log in with a token": "" },
  },
  {
    id: "certificate/wrong-name",
    says: ["SSLPeerUnverifiedException: Hostname {host} not verified"],
    when: ["<fabric8|kubernetes>"],
    message:
      "the API server's certificate does not list {host}, the name that the Java client calls; for an IPv6 address, an old OkHttp fails to match it",
    cures: { "call a name that it lists, or add {host} to its SANs; upgrade the client": "" },
  },
  {
    id: "library/version-mismatch",
    from: "Jenkins",
    says: ["Class not found: io.kubernetes.client.openapi.models.", "No such DSL method kubernetesDeploy"],
    message:
      "Jenkins's Kubernetes Continuous Deploy plugin is missing or does not work with current Jenkins: it was withdrawn",
    cures: { "run `kubectl apply` in a shell step instead, within `withKubeConfig` of the Kubernetes CLI plugin": "" },
  },
  {
    id: "library/not-installed",
    says: ["cannot import name {name} from partially initialized module kubernetes "],
    message: "a file of your own named kubernetes.py is imported in place of the library",
    cures: { "rename it, and delete its copy in __pycache__": "" },
  },
  {
    id: "certificate/unknown-authority",
    says: [
      "Error: <unable to verify the first certificate|unable to get issuer certificate|unable to get local issuer certificate>",
    ],
    when: ["<Kubernetes API|@kubernetes/client-node|kubernetes-client|KubeConfig>"],
    message:
      "Node.js does not trust the API server: the client was not given the cluster's CA, or only an intermediate one without its root",
    cures: { "load the kubeconfig or the in-cluster configuration, or pass the CA as `caFile` or `caData`": "" },
  },
  {
    id: "library/version-mismatch",
    says: [
      "<NoSuchMethodError|NoClassDefFoundError|NoSuchFieldError>: <|void |boolean ><io.fabric8.kubernetes|io/fabric8/kubernetes|io.kubernetes.client|io/kubernetes/client>",
    ],
    message: "the class path mixes releases of the Kubernetes client's jars, as when a framework pins an older one",
    confirm: "mvn dependency:tree",
    cures: { "hold all of them at one version, as the client's BOM does": "" },
  },
  {
    id: "library/version-mismatch",
    says: [
      "require() of ES Module … @kubernetes/client-node",
      "@kubernetes/client-node … <ERR_REQUIRE_ESM|Cannot use import statement outside a module>",
    ],
    message: "from 1.0, @kubernetes/client-node is an ES module only, and this project loads it as CommonJS",
    cures: { "load it with `import`, move to Node.js 22.12 or later, or stay on 0.22": "" },
  },
  {
    id: "library/version-mismatch",
    says: ["Required parameter {name} was null or undefined when calling"],
    // Every client from the same OpenAPI generator says this.
    when: ["<CoreV1Api|AppsV1Api|BatchV1Api|CustomObjectsApi|kubernetes|k8s|parameter namespace>"],
    message:
      "from 1.0, the Node.js client takes one object of named parameters, and the call passes them in order; else `{name}` is unset",
    cures: { "pass an object, as in `listNamespacedPod({ namespace })`": "" },
  },
]);
