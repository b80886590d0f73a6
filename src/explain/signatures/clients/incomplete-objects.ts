import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** An object lacks a part that its kind or type needs, or has two that exclude each other. */
export const incompleteObjectSignatures = signatures(
  { from: "the API server", causes: ["refused"], isAboutManifest: true, confidence: "certain" },
  [
    {
      id: "field/required",
      says: ["data[<tls.crt|tls.key|.dockerconfigjson|.dockercfg|ssh-privatekey>]: Required value"],
      message: "the Secret's `type` demands keys of fixed names, and its data has other names or came out empty",
      cures: {
        "name them tls.crt and tls.key, .dockerconfigjson (with its dot) or ssh-privatekey; for other keys, use `type: Opaque`":
          "",
      },
    },
    {
      id: "field/required",
      says: ["metadata.annotations[kubernetes.io/service-account.name]: Required value"],
      message: "a token Secret must name its ServiceAccount in an annotation",
      cures: { "add `kubernetes.io/service-account.name: NAME` under `metadata.annotations`": "" },
    },
    {
      id: "field/required",
      says: ["resource rules must supply at least one <api group|resource>", "verbs must contain at least one value"],
      message:
        "a rule of the role lacks `apiGroups`, `resources` or `verbs`; often a stray dash splits one rule in two",
      cures: { 'give each item of `rules` all three; the core group is written `apiGroups: [""]`': "" },
    },
    {
      id: "value/invalid",
      says: [
        "namespaced rules cannot apply to non-resource URLs",
        "rules cannot apply to both regular resources and non-resource URLs",
      ],
      message: "`nonResourceURLs` needs a rule of its own, and in a ClusterRole",
      cures: { "move it to one, with only `verbs` beside it, and bind that with a ClusterRoleBinding": "" },
    },
    {
      id: "field/required",
      says: ["spec.resources[storage]: Required value"],
      message: "the claim asks for no size: `storage` is not under `resources.requests`, or its value came out empty",
      cures: { "set `spec.resources.requests.storage`, or the chart's value for the size": "" },
    },
    {
      id: "value/invalid",
      says: ["minAvailable and maxUnavailable cannot be both set"],
      message:
        "the PodDisruptionBudget has both `minAvailable` and `maxUnavailable`: usually you set one, and the other is the chart's default or the live object's",
      cures: { "set the other to null": "" },
    },
    {
      id: "value/invalid",
      says: ["must validate one and only one schema (oneOf). Found {count} valid alternatives"],
      message:
        "the object sets {count} fields of which its CRD allows only one; an empty string or a chart's default counts as set",
      cures: { "keep one, and remove the others or set them to null": "" },
    },
    {
      id: "value/invalid",
      says: ["may not specify both ipBlock and another peer"],
      message:
        "one entry of the NetworkPolicy has an `ipBlock` beside a selector, as when the dash between them is missing",
      cures: { "begin a new item, with a dash, for the `ipBlock`": "" },
    },
    {
      id: "value/invalid",
      says: [
        "<ipBlock.cidr|loadBalancerSourceRanges>: Invalid value: … <not a valid CIDR|must be a valid CIDR|must be a list of IP ranges|invalid CIDR address>",
      ],
      message: "this field takes address ranges, and has a bare address, a name or several ranges in one string",
      cures: { "write one range to an item; a single address is 192.0.2.7/32": "" },
    },
    {
      id: "field/required",
      says: ["resource or service backend is required"],
      message:
        "a path of the Ingress has no `backend.service`: it is in the old shape, with `serviceName`, or is indented wrongly",
      cures: { "write `service:` under `backend`, with `name` and `port.number` under that": "" },
    },
    {
      id: "field/required",
      says: ["Must have port for Service reference"],
      message: "a `backendRefs` entry names a Service, and no `port`",
      cures: { "add the Service's `port` number, not its `targetPort`": "" },
    },
    {
      id: "value/invalid",
      says: ["<defaultMode|mode>: Invalid value: {value}: must be a number between 0 and 0777"],
      message:
        "the file mode {value} is above 0777: usually it lacks its leading zero, and so is read as a decimal number",
      cures: { "write it with a zero in YAML (0755), and in decimal in JSON (493)": "" },
    },
    {
      id: "name/invalid",
      says: ["spec.externalName: Invalid value: {value}: a <lowercase RFC 1123|DNS-1123>"],
      message: "`externalName` is a bare DNS name in lower case, and `{value}` is not",
      cures: { "drop any scheme, port or path": "" },
    },
    {
      id: "name/invalid",
      says: ["{field}: Invalid value: {value}: a <lowercase RFC 1123|DNS-1123|DNS-1035|valid label must>"],
      derive: whereHole("value", /\d\.\d+e\+\d\d/),
      message: "Helm printed a long number as a float into `{field}`, which became `{value}`",
      cures: { "quote the number in the values, or pass it with --set-string": "" },
    },
    {
      id: "name/invalid",
      says: [
        "{field}: Invalid value: {value}: a <lowercase RFC 1123|DNS-1123|DNS-1035> <subdomain|label> must consist of",
      ],
      derive: ({ found: { value = "" } }) =>
        /%!s\(|\S[-.]$|^[-.]|\.\./.test(value) && !/\.[a-z]+\.$/.test(value) ? {} : undefined,
      message:
        "a part of `{field}` is missing from `{value}`: a variable or a chart's value is not set; else a long name was cut off at a hyphen",
      cures: { 'set that value; after `trunc 63`, add `trimSuffix "-"`': "" },
    },
    {
      id: "field/misplaced",
      says: ["spec.resources.<limits|requests>[{name}]: Unsupported value: … hugepages-"],
      message:
        "`resources` stands at the Pod's level, which takes only CPU, memory and huge pages, and {name} belongs to a container",
      cures: { "indent `resources` under the container": "" },
    },
  ],
);
