import { brokenRule } from "../../derive/reasons.ts";
import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

const INVALID = ["{object} is invalid"];

/** `The Deployment "web" is invalid: …`, for a new object. */
export const validationSignatures = signatures(
  { from: "the API server", causes: ["refused"], isAboutManifest: true, confidence: "certain", also: INVALID },
  [
    {
      id: "selector/template-mismatch",
      says: ["`selector` does not match template `labels`", "empty selector is invalid for"],
      unless: ["spec.selector: Required value"],
      message: "the selector asks for labels that the Pod template does not carry",
      cures: {
        "make `spec.selector.matchLabels` and `spec.template.metadata.labels` the same; the template may have more": "",
      },
    },
    {
      id: "field/required",
      says: [
        "{field}: Invalid value: {value}: <a lowercase RFC 1123|a DNS-1123|a DNS-1035|name part must be non-empty>",
      ],
      derive: ({ found }) => (found.value === "" ? {} : undefined),
      message: "`{field}` is empty: a variable or a chart's value is not set, or the line is indented wrongly",
      cures: { "set it, or leave the whole entry out": "" },
    },
    {
      id: "name/invalid",
      says: [
        "dry-run failed … is invalid: {field}: Invalid value: ${value}: a <lowercase RFC 1123|DNS-1123|DNS-1035|RFC 1123|valid label must>",
      ],
      message:
        "`{field}` holds a variable that Flux did not replace: it substitutes only where the Kustomization has `postBuild`, even for defaults",
      cures: {
        "give that Kustomization `postBuild.substitute` or `substituteFrom`, with at least one variable; a parent's is not inherited":
          "",
      },
    },
    {
      id: "name/invalid",
      says: [
        "{field}: Invalid value: <$|{{|#{|__>{value}: a <lowercase RFC 1123|DNS-1123|DNS-1035|RFC 1123|valid label must>",
      ],
      message: "`{field}` holds a placeholder that nothing replaced; kubectl does not expand variables",
      cures: { "substitute it first": "envsubst < {file} | kubectl apply -f -" },
    },
    {
      id: "name/invalid",
      says: ["{field}: Invalid value: {value}: a <lowercase RFC 1123|DNS-1123|DNS-1035|RFC 1123>"],
      derive: whereHole("value", /^[^$]+\$[{(A-Z]/),
      message: "`{field}` is `{value}`, with a variable that nothing replaced; kubectl does not expand variables",
      cures: { "substitute it first": "envsubst < {file} | kubectl apply -f -" },
    },
    {
      id: "name/invalid",
      says: [
        "{field}: Invalid value: {value}: a <lowercase RFC 1123|DNS-1123|DNS-1035|RFC 1123>",
        "{field}: Invalid value: {value}: must not contain dots",
        "invalid release name",
      ],
      message:
        "`{value|the name}` is not a valid name[[ for `{field}`]]: only lower-case letters, digits and hyphens, with a letter or digit at each end; a Service's begins with a letter",
      cures: {
        "rename it in lowercase, with hyphens in place of underscores, dots or spaces; check that any variable was substituted":
          "",
      },
    },
    {
      id: "name/invalid",
      says: ["<a lowercase RFC 1123|a DNS-1123|a DNS-1035> <subdomain|label> must consist of"],
      isLastResort: true,
      confidence: "likely",
      message:
        "a name is not valid: it may have only lower-case letters, digits and hyphens, with a letter or digit at each end",
      cures: {
        "rename it in lowercase, with hyphens in place of underscores or spaces; check that any variable was substituted":
          "",
      },
    },
    {
      id: "name/too-long",
      summary: "A name or label is longer than its limit",
      says: ["{field}: Invalid value: {value}: must be no more than {most} <characters|bytes>"],
      message: "`{value}` is too long for `{field}`, which takes {most} characters",
      cures: { "shorten it; in a chart, use a shorter release name or `fullnameOverride`, or `| trunc {most}`": "" },
    },
    {
      id: "name/invalid-key",
      says: [
        "invalid label value: {value…}: a valid label must be",
        "Invalid value: {value…}: <a valid label must be|name part must consist of|a valid config key must|a qualified name must|a valid environment variable name>",
      ],
      message: "`{value}` has characters that a label or key may not have: only letters, digits, `-`, `_` and `.`",
      cures: {
        "replace the other characters, such as `/`, `+`, `:` or a space, or move the text to an annotation": "",
      },
    },
    {
      id: "resources/request-above-limit",
      says: [
        "Invalid value: {value}: must be less than or equal to {resource} limit",
        "must be less than or equal to {resource} limit",
      ],
      message:
        "a container requests more {resource}[[ ({value})]] than its limit; the limit may be a LimitRange's default",
      confirm: "kubectl get limitrange {-n} -o yaml",
      cures: {
        "raise the limit to at least {value|the request}, or lower the request; mind the units (m is a thousandth, Mi a mebibyte)":
          "",
      },
    },
    {
      id: "name/undeclared",
      says: ["<volumeMounts|volumeDevices>[ … ].name: Not found: {volume}"],
      yieldsTo: ["name/invalid", "apply/merged-alternatives", "field/required", "value/duplicate"],
      message: "a container mounts the volume `{volume}`, which the Pod does not declare",
      cures: { "add `{volume}` under the Pod's `volumes`, or make the two names match exactly": "" },
    },
    {
      id: "service/node-port-taken",
      summary: "Another Service holds the node port or cluster IP",
      says: [
        "Invalid value: {port}: provided <port|IP> is already allocated",
        "failed to allocate IP {port}: provided IP is already allocated",
        "provided <port|IP> is already allocated",
      ],
      isAboutManifest: false,
      message:
        "another Service, or another port of this one, already has {port|that port}; node ports and cluster IPs are shared by all namespaces",
      confirm: "kubectl get services -A | grep {port}",
      cures: { "choose a different one, or omit it so that a free one is assigned, or delete the other Service": "" },
    },
    {
      id: "service/node-port-range",
      says: [
        "Invalid value: {port}: provided port is not in the valid range",
        "provided port is not in the valid range",
      ],
      message:
        "{port|that number} cannot be a node port: the range is 30000-32767, unless the API server was told otherwise",
      cures: {
        "choose a nodePort within the range, or omit it; for 80 and 443, use an Ingress, a LoadBalancer or a hostPort":
          "",
        "or widen the range with kube-apiserver's --service-node-port-range": "",
      },
    },
    {
      id: "apply/last-applied-too-long",
      says: ["metadata.annotations: Too long"],
      isAboutManifest: false,
      message:
        "client-side apply copies the whole object into the last-applied-configuration annotation, and this one is over 256 KiB",
      cures: {
        "apply it server-side, which keeps no copy; `kubectl create` or `replace` works too":
          "kubectl apply --server-side -f {file}",
        "in Argo CD, set the sync option ServerSideApply=true": "",
      },
    },
    {
      id: "api/object-too-large",
      summary: "The object is larger than the API server stores",
      says: [
        "Too long: <must have at most|may not be more than> 1048576",
        "Request entity too large: limit is",
        "etcdserver: request is too large",
        "Error from server (RequestEntityTooLarge)",
        "trying to send message larger than max",
      ],
      isAboutManifest: false,
      message:
        "the object is too large: a ConfigMap or Secret holds at most 1 MiB, any object about 1.5 MiB, and a proxy in front of the API server may allow less",
      cures: { "split it, or move the data into the image, a volume or object storage": "" },
    },
    {
      id: "value/unsupported",
      says: ["restartPolicy: <Unsupported value: Always|Required value: valid values: OnFailure>"],
      message: "a Job's Pods must be able to end, so they cannot have the default `restartPolicy: Always`",
      cures: { "set `restartPolicy: Never` or `OnFailure` in the Pod template's spec, beside `containers`": "" },
    },
    {
      id: "value/unsupported",
      says: ["restartPolicy: Unsupported value: {value}: supported values: Always"],
      message:
        "a Deployment, StatefulSet or DaemonSet always restarts its containers, so it refuses `restartPolicy: {value}`",
      cures: { "remove `restartPolicy`; for work that ends, use a Job or CronJob": "" },
    },
    {
      id: "value/unsupported",
      says: ["{field}: Unsupported value: {value}: supported values: {values…}"],
      message: "`{field}` cannot be `{value}`: this cluster takes only {values}",
      cures: {
        "change it to one of those, in exactly that case": "",
        "if the value is a newer one, upgrade the cluster or, for a custom resource, its CRD": "",
      },
    },
    {
      id: "value/duplicate",
      says: ["{field}: Duplicate value: {value}", "duplicate entries for key [{value…}]"],
      message: "{value} appears twice[[ in `{field}`]], where each entry must be unique",
      cures: {
        "remove or rename one; if the file has only one, the live object has the other, so replace it or apply with --server-side":
          "",
      },
    },
    {
      id: "apply/merged-alternatives",
      says: ["nodePort: Forbidden: may not be used when `type` is 'ClusterIP'"],
      message:
        "a ClusterIP Service cannot have a `nodePort`: its `type` is missing or ClusterIP while a `nodePort` is set, or the live Service keeps one from its earlier type",
      cures: { "set `type: NodePort`, or write `nodePort: null`, or delete the Service and create it again": "" },
    },
    {
      id: "apply/merged-alternatives",
      summary: "The manifest was merged with a live field that excludes it",
      says: [
        "may not be specified when `value` is not empty",
        "may not specify more than 1 <volume|handler> type",
        "rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'",
      ],
      confidence: "likely",
      message:
        "the object has two settings that exclude each other; if the file has only one, apply has merged it with the live object's",
      cures: {
        "keep one, and remove the other or set it to null in the manifest (`value: null`, `rollingUpdate: null`)": "",
        "or replace the object instead of merging, or delete and recreate it": "kubectl replace -f {file}",
      },
      cases: [
        {
          when: ["may not be specified when `value` is not empty"],
          message:
            "a variable has both `value` and `valueFrom`: usually the live object still has the one that the manifest has replaced with the other, and apply merges them",
        },
        {
          when: ["<INSTALLATION FAILED|Helm install failed> … more than 1 volume type"],
          message:
            "one volume has two sources: Helm merges the one in your values with the chart's default, such as an `emptyDir`",
          cures: { "set the default source to null in your values; each further source needs a volume of its own": "" },
        },
        {
          when: ["<failed to create resource|error when creating> … more than 1 volume type"],
          message: "one volume in the manifest has two sources, and each source needs a volume of its own",
          cures: { "begin a new item, with a dash and a `name`, for the second": "" },
        },
        {
          when: ["more than 1 handler type"],
          message:
            "a probe has two handlers: usually the live object or the chart's default still has the old one, and it is merged with the new",
          cures: { "set the old handler to null (`httpGet: null`), in the manifest or the values": "" },
        },
      ],
    },
    {
      id: "field/required",
      says: [
        "containers[{index}].image: Required value, … containers[{next}].name: Required value",
        "containers[{index}].name: Required value, … containers[{next}].image: Required value",
      ],
      derive: ({ found }) => (found.index === found.next ? undefined : {}),
      message:
        "a stray dash splits one container into two list items, so that one has no `image` and the other no `name`",
      cures: { "keep the dash before the container's first key only, and align its other keys with that one": "" },
    },
    {
      id: "field/required",
      says: ["spec.ports[{index}].name: Required value"],
      message: "a Service with several ports must name each of them",
      cures: { "add a distinct `name`, such as http, to every entry of `spec.ports`": "" },
    },
    {
      id: "field/required",
      says: ["backend: Required value: port name or number is required"],
      message: "an Ingress backend has no port, or has it in the old shape or at the wrong indentation",
      cures: { "write `port:` under `service`, with `number: 80` or `name: http` under that": "" },
    },
    {
      id: "field/required",
      says: [
        "{field}: Required value",
        "resource name may not be empty",
        "{field} in body is required",
        "error validating data: field {field}: is required",
        "error validating data: field {field} for {type} is required",
      ],
      unless: ["Failed to release lock: resource name may not be empty"],
      yieldsTo: ["api/half-migrated", "api/definition-refused"],
      message: "`{field|metadata.name}` is required, and is missing or empty",
      confirm: "kubewhy check {file}",
      cures: {
        "add it; if it is there, mend its indentation, remove a dash that splits one item in two, or set the variable that fills it":
          "",
        "in a patch or overlay, a container's `name` must match the existing one, or a second container without an image is added":
          "",
      },
      cases: [
        {
          when: ["containers[{index}].image: Required value"],
          message:
            "a container has no `image`: its value or variable came out empty, the line is wrongly indented, or a patch names a container that does not exist and so adds one",
        },
        {
          when: ["spec.containers: Required value"],
          message:
            "the Pod's spec has no `containers`: they are misspelt or indented at the wrong level, or a patch was applied as a whole object",
        },
      ],
    },
    {
      id: "value/invalid",
      says: ["is invalid: <[|>{field}: <Invalid value|Forbidden|Too long|Too many|Not found>:"],
      derive: brokenRule,
      is: "refused",
      confidence: "possible",
      message: "the API server refuses the value of `{field}`[[: {reason}]]",
      confirm: "kubewhy check {file}",
      cures: { "change that field to meet the stated rule, or remove it": "" },
    },
    {
      id: "value/invalid",
      says: ["{field}: Invalid value: … : <must|may not> "],
      derive: (sighting) =>
        /^(?:spec|metadata)\./.test(sighting.found.field ?? "") ? brokenRule(sighting) : undefined,
      isLastResort: true,
      confidence: "possible",
      message: "the API server refuses the value of `{field}`[[: {reason}]]",
      cures: { "change that field to meet the stated rule, or remove it": "" },
    },
  ],
);
