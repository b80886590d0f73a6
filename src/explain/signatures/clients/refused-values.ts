import { unlessHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** Refusals of a value that have a cure of their own. They stand before the general ones. */
export const refusedValueSignatures = signatures(
  { from: "the API server", causes: ["refused"], isAboutManifest: true, confidence: "certain" },
  [
    {
      id: "value/invalid",
      says: [
        "<schedule|spec.schedule>: Invalid value: {value…}: <expected exactly 5 fields|expected 5 to 6 fields|failed to parse int|end of range|cannot use TZ or CRON_TZ>",
      ],
      message: "the schedule {value} is not one that a CronJob takes: five fields, with no seconds, year or zone",
      cures: { 'write it as "minute hour day month weekday", in quotes, and put any zone in `spec.timeZone`': "" },
    },
    {
      id: "value/invalid",
      says: ["Invalid value: {value}: must be a DNS name, not an IP address"],
      message: "an Ingress's `host` must be a name, and {value} is an address",
      cures: { "omit `host` to match every request, or use a hostname such as {value}.nip.io": "" },
    },
    {
      id: "value/invalid",
      says: ["Invalid value: {value}: must contain at least one letter"],
      message: "a quoted port, as `{value}` is, is taken for a port's name",
      cures: { "remove the quotes, so that it is a number": "" },
    },
    {
      id: "value/invalid",
      says: ["{field}: Invalid value: 0: must be between 1 and 65535, inclusive"],
      message: "`{field}` is missing, misspelt or wrongly indented, so it reads as 0",
      cures: { "set the port, or the value in the chart that fills it": "" },
    },
    {
      id: "value/invalid",
      says: ["value must be empty when `operator` is 'Exists'", "operator must be Exists when `key` is empty"],
      message: "a toleration's operator does not go with its key and value",
      cures: { "use `operator: Equal` with a key and a value, or `Exists` and remove the value": "" },
    },
    {
      id: "value/invalid",
      says: ["may not be 0 when `maxSurge` is 0"],
      message: "with `maxSurge` and `maxUnavailable` both 0, a rollout could never move",
      cures: { "set one of them to at least 1": "" },
    },
    {
      id: "value/invalid",
      says: ["Limit must be set for non overcommitable resources", "must be equal to {resource} limit"],
      message:
        "{resource|a GPU or other extended resource} cannot be overcommitted, so its request must equal its limit",
      cures: { "state it under `limits` alone, or with the same value under both": "" },
    },
    {
      id: "value/invalid",
      says: ["may not be set to 'None' for <LoadBalancer|NodePort> services"],
      message: "a headless Service cannot also be a NodePort or a LoadBalancer",
      cures: { "remove `clusterIP: None`, or make a second Service for outside traffic": "" },
    },
    {
      id: "value/invalid",
      says: ["can not be set when the class field is also set"],
      message: "the Ingress names its class twice",
      cures: { "remove the kubernetes.io/ingress.class annotation, and keep `spec.ingressClassName`": "" },
    },
    {
      id: "value/invalid",
      says: [
        "maximum allowed value of a user defined priority is",
        "priority class names with 'system-' prefix are reserved",
      ],
      message: "names that begin with system-, and values above 1000000000, are kept for the built-in PriorityClasses",
      cures: { "choose another name and a lower value, or use system-cluster-critical as it is": "" },
    },
    {
      id: "value/duplicate",
      says: ["mountPath: Invalid value: {path}: must be unique"],
      message: "two volumes are mounted at {path}",
      cures: {
        "mount them at different paths or as single files with `subPath`, or combine them in one `projected` volume":
          "",
      },
    },
    {
      id: "field/required",
      says: ["Local volume requires node affinity"],
      message: "a `local` PersistentVolume must say which node has the disk",
      cures: { "add `nodeAffinity.required`, with kubernetes.io/hostname In that node's name": "" },
    },
    {
      id: "field/forbidden",
      says: ["privileged: Forbidden: disallowed by <cluster policy|policy>", "securityContext.privileged: forbidden"],
      isAboutManifest: false,
      message: "this API server allows no privileged containers",
      cures: { "start kube-apiserver with --allow-privileged=true, or remove `privileged: true`": "" },
    },
    {
      id: "field/forbidden",
      says: ["{field}: Forbidden: may not be set for init containers"],
      message: "an init container runs once, so it cannot have `{field}`",
      cures: { "remove it, or make the container a sidecar with `restartPolicy: Always`": "" },
    },
    {
      id: "value/wrong-type",
      says: ["cannot unmarshal number {value} into Go struct field {field} of type int"],
      message: "`{field}` takes a whole number that fits in 32 bits, not {value}",
      cures: { 'write an integer, or where the field takes one, a percentage such as "50%"': "" },
    },
    {
      id: "value/wrong-type",
      says: ["{field} in body must be of type {type}:"],
      message:
        "the custom resource's schema wants `{field}` to be of type {type}; it may have changed with the CRD's version",
      cures: {
        "quote it if that is string, remove the quotes if integer or boolean, and begin each item with a dash if array":
          "",
      },
      cases: [
        {
          when: ["in body must be of type {type}: null"],
          message: "`{field}` is written with nothing under it, which YAML reads as null, and the schema wants a value",
          cures: { "fill it in and check the indentation of what follows, or remove the key": "" },
        },
      ],
    },
    {
      id: "admission/conflict",
      says: ["must not be provided in pod spec; priority admission controller computed"],
      message: "the Pod states a `priority` or `preemptionPolicy` of its own, which only its PriorityClass may set",
      cures: { "remove that field, and keep `priorityClassName`": "" },
    },
    {
      id: "admission/system-priority",
      summary: "The system PriorityClasses are kept from this namespace",
      says: ["insufficient quota to match these scopes", "priorityClass is not permitted in {namespace} namespace"],
      isAboutManifest: false,
      message: "this cluster lets only chosen namespaces use system-node-critical and system-cluster-critical",
      cures: {
        "add a ResourceQuota to the namespace whose `scopeSelector` names that PriorityClass, or use a class of your own, or kube-system":
          "",
      },
    },
    {
      id: "value/invalid",
      says: ["cannot create an external load balancer with mix protocols"],
      message: "before 1.24, a LoadBalancer Service cannot have both TCP and UDP ports",
      cures: { "make one Service for each protocol, sharing an address, or upgrade the cluster": "" },
    },
    {
      id: "value/invalid",
      says: ["data[.dockerconfigjson]: Invalid value"],
      message: "`.dockerconfigjson` does not decode to JSON: it is encoded twice, not at all, or is cut short",
      cures: {
        "let kubectl build it":
          "kubectl create secret docker-registry NAME --docker-server=REGISTRY --docker-username=USER --docker-password=PASSWORD",
      },
    },
    {
      id: "value/invalid",
      says: ["path: Invalid value: {value}: must be an absolute path"],
      message: "the path `{value}` does not begin with a slash",
      cures: { "begin it with `/`; for a regular expression, use `pathType: ImplementationSpecific`": "" },
    },
    {
      id: "value/invalid",
      says: ["successThreshold: Invalid value: {value}: must be 1"],
      message: "only a readiness probe may have a `successThreshold` other than 1",
      cures: { "remove it from the liveness and startup probes": "" },
    },
    {
      id: "value/invalid",
      says: ["<provided IP is not in the valid range|the provided network does not match the current range>"],
      message: "the `clusterIP` is outside this cluster's Service range, as when a manifest comes from another cluster",
      cures: { "remove `clusterIP` and `clusterIPs`, or choose an address within the range": "" },
    },
    {
      id: "value/unsupported",
      says: ["apiGroup: Unsupported value: rbac.authorization.k8s.io: supported values"],
      message: "a ServiceAccount subject has no API group; only User and Group do",
      cures: { "remove its `apiGroup`, and give its `namespace`": "" },
    },
    {
      id: "field/required",
      says: ["subjects[{index}].namespace: Required value"],
      message: "a ServiceAccount subject needs its namespace",
      cures: { "add `namespace` to the subject; in a chart, `namespace: {{ .Release.Namespace }}`": "" },
    },
    {
      id: "value/wrong-type",
      says: ["unknown object type nil in {field}"],
      message: "`{field}` has no value: a template or variable came out empty, or the lines under it are not indented",
      cures: { 'set the value, write "" for an empty one (`| quote` in a chart), or leave the key out': "" },
      cases: [
        {
          when: ["nil in … metadata.creationTimestamp"],
          message:
            "the manifest has `creationTimestamp: null`, as generators leave it, which this kubectl's validation refuses",
          cures: { "remove those lines, or upgrade kubectl": "" },
        },
      ],
    },
    {
      id: "api/wrong-version",
      says: ["the API version in the data ({version}) does not match the expected API version ({expected})"],
      isAboutManifest: false,
      message: "the object says {version}, and is sent to the endpoint of {expected}",
      cures: { "make `apiVersion` {expected}, or call the client's method for {version}": "" },
    },
    {
      id: "value/invalid",
      says: ["<subPath|path>: Invalid value: {value}: must be a relative path"],
      message: "`{value}` is a path within the volume, so it cannot begin with a slash",
      cures: { "drop the leading slash; the absolute path belongs in `mountPath`": "" },
    },
    {
      id: "value/invalid",
      says: ["cannot set `allowPrivilegeEscalation` to false and"],
      message: "a privileged container, or one with CAP_SYS_ADMIN, can always escalate",
      cures: { "remove `allowPrivilegeEscalation: false`, or the privilege": "" },
    },
    {
      id: "value/invalid",
      says: ["must match `<hostPort|containerPort>` when `hostNetwork` is true"],
      message: "with `hostNetwork` there is no port mapping",
      cures: { "make `hostPort` and `containerPort` equal, or remove `hostNetwork`": "" },
    },
    {
      id: "value/invalid",
      says: ["Invalid value: {value}: must be a standard resource <type or fully qualified|for containers>"],
      message: "`{value}` is not a resource that containers have",
      cures: { "write cpu, memory or ephemeral-storage in lower case, or a full name such as nvidia.com/gpu": "" },
    },
    {
      id: "value/invalid",
      says: ["error converting fieldPath: field label not supported: {value}"],
      message: "the downward API does not offer `{value}`",
      cures: {
        "use metadata.name, metadata.namespace, metadata.labels['KEY'], spec.nodeName, status.podIP or status.hostIP; a node's labels need an API call":
          "",
      },
    },
    {
      id: "value/invalid",
      says: ["externalTrafficPolicy: Invalid value: {value}: <may only be set|ExternalTrafficPolicy must only be set>"],
      message: "`externalTrafficPolicy` is only for Services that are reached from outside",
      cures: { "remove it, or make the Service a NodePort or LoadBalancer": "" },
    },
    {
      id: "field/required",
      says: ["either `<defaultBackend|backend>` or `rules` must be specified"],
      message: "the Ingress has no rules: they are indented wrongly, or a template rendered none",
      cures: { "put `rules` directly under `spec`; in a chart, set the hosts": "" },
    },
    {
      id: "field/required",
      says: ["Required value: must specify a <volume|handler> type"],
      message: "a volume has no source, or a probe or hook has no action; usually it is indented wrongly",
      cures: {
        "give a volume one of `csi`, `nfs`, `hostPath` and the like, and a probe one of `httpGet`, `tcpSocket`, `grpc` and `exec`":
          "",
      },
    },
    {
      id: "name/invalid",
      says: ["].<host|hosts[0]>: Invalid value: {value}: a <lowercase RFC 1123|DNS-1123|wildcard DNS-1123> subdomain"],
      derive: unlessHole("value", /^[<$]/),
      message: "an Ingress host is a bare DNS name in lower case, or `*.` before one, and `{value}` is not",
      cures: { "drop any scheme, port, path or trailing dot; to match every host, leave `host` out": "" },
    },
    {
      id: "value/invalid",
      says: [
        "<ipFamilies|ipFamilyPolicy> … <not configured on this cluster|not configured on cluster|not configured for dual-stack>",
      ],
      message: "the Service asks for an IP family that this cluster has no Service range for",
      cures: {
        "remove `ipFamilies` and use `PreferDualStack`, or give the API server a dual-stack --service-cluster-ip-range":
          "",
      },
    },
    {
      id: "field/misplaced",
      says: ["restartPolicy: Forbidden: may not be set for non-init containers"],
      message: "`restartPolicy` stands in a container, and belongs to the Pod",
      cures: { "indent it to the same level as `containers`": "" },
    },
    {
      id: "value/invalid",
      says: ["{field}: Invalid value: … must not have leading or trailing whitespace"],
      message: "`{field}` has a space or a line break at one end, often from a variable or a `|` block",
      cures: { "remove it; in a template, add `| trim`": "" },
    },
    {
      id: "value/invalid",
      says: [
        "addresses[{index}].ip: Invalid value: {value}: <must be a valid IP address|may not be in the loopback range>",
      ],
      message:
        "an Endpoints address must be an IP address that Pods can reach, and {value} is a name or a loopback address",
      cures: { "use the machine's own address; for a name, make the Service `type: ExternalName`": "" },
    },
    {
      id: "name/invalid",
      says: [
        "backend.<service.name|serviceName>: Invalid value: {service}.{rest}: <a DNS-1035 label|must match the regex>",
      ],
      message: "an Ingress's backend is the bare name of a Service in its own namespace, and this one has dots",
      cures: { "put the Ingress into the Service's namespace, or point it at an ExternalName Service": "" },
    },
  ],
);
