import { unlessHole } from "../../derive/shapes.ts";
import type { Phrase } from "../../paste/phrase.ts";
import type { Sighting, Signature } from "../../signature.ts";
import { accessSignatures } from "./access.ts";
import { admissionSignatures } from "./admission.ts";
import { cloudSignatures } from "./clouds.ts";
import { connectionSignatures } from "./connection.ts";
import { customKindSignatures } from "./custom-kinds.ts";
import { decodingSignatures } from "./decoding.ts";
import { expirySignatures } from "./expiry.ts";
import { fieldSignatures } from "./fields.ts";
import { kubeconfigSignatures } from "./kubeconfig.ts";
import { loginSignatures } from "./login.ts";
import { loginPluginSignatures } from "./login-plugins.ts";
import { loginSessionSignatures } from "./login-sessions.ts";
import { refusedConnectionSignatures } from "./refused-connection.ts";
import { sessionSignatures } from "./sessions.ts";
import { silenceSignatures } from "./silence.ts";
import { skewSignatures } from "./skew.ts";
import { trustSignatures } from "./trust.ts";
import { unauthorizedSignatures } from "./unauthorized.ts";
import { usageSignatures } from "./usage.ts";
import { validationSignatures } from "./validation.ts";
import { webhookSignatures } from "./webhooks.ts";
import { yamlSignatures } from "./yaml.ts";

/** The answers of the signatures whose phrase has the words `whole`, given also for a part of their message. */
function quotedAs(
  list: readonly Signature[],
  whole: string,
  says: readonly Phrase[],
  changes: Partial<Signature> = { isLastResort: true },
): Signature[] {
  const wholes = list.filter((signature) => signature.says?.some((phrase) => phrase.includes(whole)));
  if (wholes.length === 0) throw new Error(`no signature says "${whole}"`);
  return wholes.map((signature) => ({ ...signature, summary: undefined, confidence: "likely", says, ...changes }));
}

const LONGEST_REMARK = 400;

/** In a longer text, a call that fails may be any program's. */
const isRemark = ({ paste }: Sighting): boolean =>
  paste.lines.length <= LONGEST_REMARK && paste.lines.reduce((sum, { text }) => sum + text.length, 0) <= LONGEST_REMARK;

/** The sender says that it is kubectl that fails, in place of its own opening words. */
const OF_KUBECTL: Partial<Signature> = {
  when: [
    "kubectl <get nodes|get pods|get po |get ns|get svc|get all|version|cluster-info|command|gives|fails|returns|says>",
    "<running|run|using|with|any|every|from> kubectl",
  ],
  unless: [
    "<logs |describe |exec |events|Warning |probe|image|webhook|wget|curl |apply -|create -|port-forward|:10250>",
  ],
  derive: (sighting) => (isRemark(sighting) ? {} : undefined),
};

const WEBHOOK_SERVICE = "{owner}-<admission|webhook|webhook-service|webhook-svc|webhook-server>";

/** Messages as a title or a remark quotes them, without the opening or the end that would tell who said them. */
export const cutShortSignatures: readonly Signature[] = [
  ...quotedAs(
    silenceSignatures,
    "did not properly respond",
    ["dial tcp {host}:<443|8443|16443>: <i/o timeout|connect: no route to host|connect: connection timed out>"],
    OF_KUBECTL,
  ),
  ...quotedAs(silenceSignatures, "<TLS handshake timeout|", ["net/http: TLS handshake timeout"], OF_KUBECTL),
  ...quotedAs(
    connectionSignatures,
    "<proxyconnect tcp|: Forbidden",
    ["proxyconnect tcp: dial tcp {proxy}: connect: connection refused"],
    OF_KUBECTL,
  ),
  ...quotedAs(
    connectionSignatures,
    "<server gave HTTP response",
    ["<http: server gave HTTP response to HTTPS client|tls: first record does not look like a TLS handshake>"],
    OF_KUBECTL,
  ),
  ...quotedAs(
    trustSignatures,
    "certificate is not <trusted",
    ["x509: certificate signed by unknown authority"],
    OF_KUBECTL,
  ),
  ...quotedAs(
    trustSignatures,
    "certificate is not <trusted",
    ["while trying to verify candidate authority certificate <kubernetes|minikubeCA>"],
    { isLastResort: true, when: undefined },
  ),
  ...quotedAs(
    trustSignatures,
    "x509: certificate is valid for {names…}",
    ["certificate is valid for {names…}, not {host}"],
    {
      isLastResort: true,
      derive: unlessHole("names", /\b(?:hour|day|week|month|year)s?$/),
    },
  ),
  ...quotedAs(trustSignatures, "x509: certificate is valid for {names…}", [
    "No subject alternative DNS name matching kubernetes.default",
    "no alternative certificate subject name matches target host name kubernetes.default",
  ]),
  ...quotedAs(trustSignatures, "x509: certificate is valid for {names…}", [
    "cannot validate certificate for {host} because it doesn't contain any IP SANs",
  ]),
  ...quotedAs(expirySignatures, "current time … is before", ["current time {now} is before {start}"]),
  ...quotedAs(refusedConnectionSignatures, "refused - did you specify", [
    "did you specify the right host or port",
    "connection refused <|on |on port |port >6443",
  ]),
  ...quotedAs(kubeconfigSignatures, "unable to load root certificates", ["unable to parse bytes as PEM block"]),
  ...quotedAs(kubeconfigSignatures, "was not found for specified context", [
    "context was not found for specified context",
  ]),
  ...quotedAs(unauthorizedSignatures, "You must be logged in", ["error: You must be logged in"]),
  ...quotedAs(loginSignatures, "… invalid bearer token", ["[invalid bearer token,"]),
  ...quotedAs(loginPluginSignatures, "exec plugin: invalid apiVersion", [
    "invalid apiVersion client.authentication.k8s.io/",
  ]),
  ...quotedAs(loginPluginSignatures, "exec: executable {plugin} not found", [
    "executable <aws|aws-iam-authenticator|doctl|oci|az|kubectl-oidc_login|heptio-authenticator-aws> not found",
  ]),
  ...quotedAs(
    loginPluginSignatures,
    "exec: executable {plugin} not found",
    [
      "<aws-iam-authenticator|heptio-authenticator-aws|kubelogin|kubectl-oidc_login>: executable file not found in <$PATH|%PATH%>",
    ],
    {},
  ),
  ...quotedAs(loginPluginSignatures, "interactiveMode must be specified for", ["interactiveMode must be specified"]),
  ...quotedAs(loginPluginSignatures, "<executable kubelogin not found", ["kubelogin not found"]),
  ...quotedAs(loginSessionSignatures, "exec: executable {plugin} failed", [
    "executable {plugin} failed with exit code",
  ]),
  ...quotedAs(loginSessionSignatures, "exec: executable {plugin} failed", [
    "Unable to connect to the server: getting credentials",
  ]),
  ...quotedAs(
    accessSignatures,
    "does not allow access to the requested",
    ["Error from server (Forbidden): {resource} is forbidden"],
    {
      isLastResort: true,
      message:
        "RBAC does not let the caller use {resource}: no binding gives it a role with that rule; the rest of the message says who and where",
    },
  ),
  ...quotedAs(accessSignatures, "is attempting to grant RBAC", ["RBAC permissions not currently held"]),
  ...quotedAs(cloudSignatures, "requires one of [{permission}]", ["requires one of [{permission}] permission"]),
  ...quotedAs(cloudSignatures, "access to the resource in Azure", [
    "User does not have access to the resource in Azure",
  ]),
  ...quotedAs(admissionSignatures, "because it is being terminated", ["unable to create new content in namespace"]),
  ...quotedAs(webhookSignatures, "?timeout= … service {service} not found", [`service ${WEBHOOK_SERVICE} not found`]),
  ...quotedAs(
    webhookSignatures,
    "<no endpoints available for service|connection refused|: EOF",
    [`no endpoints available for service ${WEBHOOK_SERVICE}`],
    {},
  ),
  ...quotedAs(
    webhookSignatures,
    "<context deadline exceeded|",
    ["failed <calling|to call> webhook<:|,| > context deadline exceeded"],
    {},
  ),
  ...quotedAs(
    webhookSignatures,
    "<x509: certificate signed by unknown authority|",
    ["failed <calling|to call> webhook<:|,| > x509: certificate signed by unknown authority"],
    {},
  ),
  ...quotedAs(webhookSignatures, "expected webhook response of", ["expected webhook response of admission.k8s.io/"]),
  ...quotedAs(fieldSignatures, "ValidationError({parent}): unknown field {field} in {type}", [
    "unknown field {field} in io.k8s.<api.core|api.apps|api.batch|api.networking|apimachinery.pkg.apis.meta>.{type}",
  ]),
  ...quotedAs(fieldSignatures, "ValidationError({parent}): unknown field {field} in {type}", [
    "ValidationError({parent}): unknown field {field}",
  ]),
  ...quotedAs(fieldSignatures, "missing required field selector in", ["missing required field selector"]),
  ...quotedAs(fieldSignatures, "ValidationError({parent}): missing required field {field} in {type}", [
    "ValidationError({parent}): missing required field {field}",
  ]),
  ...quotedAs(fieldSignatures, "pathType must be specified", ["pathType must be specified"]),
  ...quotedAs(decodingSignatures, "<map|string>, expected array", ["got <map|string>, expected array"]),
  ...quotedAs(decodingSignatures, "<string|integer>, expected map", ["got <string|integer>, expected map"]),
  ...quotedAs(decodingSignatures, "ReadString: expects or n, but found <t|f>", ["expects or n, but found <t|f>"]),
  ...quotedAs(decodingSignatures, "cannot convert <int64|float64> to string", ["expects or n, but found"]),
  ...quotedAs(
    decodingSignatures,
    "cannot convert <int64|float64> to string",
    ["cannot be handled as a {kind}: json: cannot unmarshal number into Go value of type string"],
    {},
  ),
  ...quotedAs(decodingSignatures, "base64Codec: invalid input", ["cannot be handled as a Secret: illegal base64 data"]),
  ...quotedAs(validationSignatures, "metadata.annotations: Too long", [
    "Too long: <must have at most|may not be more than> 262144",
  ]),
  ...quotedAs(validationSignatures, "nodePort: Forbidden: may not be used", [
    "may not be used when `type` is 'ClusterIP'",
  ]),
  ...quotedAs(yamlSignatures, "yaml: … mapping values are not allowed", [
    "mapping values are not allowed in this context",
  ]),
  ...quotedAs(yamlSignatures, "yaml: … <did not find expected", [
    "<did not find expected key|did not find expected node content|did not find expected '-' indicator|could not find expected ':'>",
  ]),
  ...quotedAs(yamlSignatures, "found a tab character", ["found a tab character that violates indentation"]),
  ...quotedAs(customKindSignatures, "ensure CRDs are installed first", ["no matches for kind {kind}"], {
    isLastResort: true,
    unless: ["in version"],
    message:
      "the cluster does not serve {kind} at the manifest's `apiVersion`: its CRD is not installed, or that version was removed",
  }),
  ...quotedAs(admissionSignatures, "exceeded quota: {quota}", ["exceeded quota"], {
    isLastResort: true,
    message: "the namespace's ResourceQuota is full",
  }),
  ...quotedAs(admissionSignatures, "is forbidden: violates PodSecurity", ["violates PodSecurity {level}:"]),
  ...quotedAs(yamlSignatures, "<unknown escape character", ["found unknown escape character"]),
  ...quotedAs(skewSignatures, "SchemaError(", [
    "invalid object doesn't have additional properties",
    "error: SchemaError",
  ]),
  ...quotedAs(usageSignatures, "a container name must be specified for pod", ["a container name must be specified"]),
  ...quotedAs(sessionSignatures, "… socat not found", ["socat not found"]),
];
