import { imageParts, pullRefusal } from "../../derive/images.ts";
import { signatures } from "../../signature.ts";

/** How the kubelet and the runtimes begin to tell of a failed pull. */
export const PULL =
  "<Failed to pull image|failed to pull and unpack image|failed to resolve reference|failed to resolve image|pulling image failed|PullImage|failed to get sandbox image|Error response from daemon: Get|Error response from daemon: Head|pinging container registry|ErrImagePull:|initializing source docker:|Error getting v2 registry|images/create returned error|image pull failed|failed to resolve image to digest>";
export const DENIED = `${PULL} … <pull access denied|requested access to the resource is denied|insufficient_scope|does not exist or no pull access>`;
const PULL_SECRET =
  "kubectl create secret docker-registry regcred {-n} --docker-server={registry} --docker-username=USER --docker-password=TOKEN";

/** The registry refuses the node. */
export const registrySignatures = signatures(
  { from: "the kubelet", causes: ["pull-fails"], derive: imageParts, until: ["Successfully pulled image {image}"] },
  [
    {
      id: "image/unauthorized",
      says: ["Your authorization token has expired. Reauthenticate and try again"],
      message: "the ECR token in the pull secret has expired; each lasts twelve hours",
      cures: {
        "let the node's IAM role pull, through the ECR credential provider, or renew the secret on a schedule": "",
      },
    },

    {
      id: "image/rate-limited",
      says: [
        "<toomanyrequests:|You have reached your pull rate limit|reached your unauthenticated pull rate limit>",
        `${PULL} … <429 Too Many Requests|toomanyrequests>`,
      ],
      confidence: "certain",
      message: "{registry|the registry} limits anonymous pulls by address, and the nodes have used theirs up",
      cures: {
        "authenticate: create a pull secret, and list it under `imagePullSecrets`": PULL_SECRET,
        "or pull through a mirror or cache, and use `imagePullPolicy: IfNotPresent`": "",
      },
    },

    {
      id: "image/pull-secret-missing",
      summary: "The Pod names a pull secret that its namespace lacks",
      says: ["Unable to retrieve some image pull secrets ({secret…})", "FailedToRetrieveImagePullSecret"],
      when: ["<ErrImagePull|ImagePullBackOff|Failed to pull>"],
      yieldsTo: [
        "image/not-found",
        "image/moved",
        "image/wrong-platform",
        "image/untrusted-registry",
        "image/registry-unreachable",
      ],
      confidence: "certain",
      message:
        "the pull secret[[ {secret}]] does not exist in the Pod's namespace, so the node pulls without credentials",
      confirm: "kubectl get secrets {-n}",
      cures: {
        "create it in that namespace, or correct the name under `imagePullSecrets`": PULL_SECRET.replace(
          "regcred",
          "{secret}",
        ),
      },
    },

    {
      id: "image/pull-secret-missing",
      says: ["Unable to retrieve some image pull secrets ({secret…})"],
      unless: ["<ErrImagePull|ImagePullBackOff|Failed to pull>"],
      severity: "warning",
      causes: [],
      message:
        "the Pod or its ServiceAccount names the pull secret {secret}, which its namespace lacks; that matters only for private images",
      cures: { "create it in that namespace, or remove it from `imagePullSecrets`": "kubectl get secrets {-n}" },
    },
    {
      id: "image/pull-secret-invalid",
      summary: "The pull secret cannot be read",
      says: [`${PULL} … <illegal base64 data at input byte|unable to parse auth field>`],
      message: "the `auth` in the pull secret is not USER:PASSWORD in base64 on one line",
      cures: { "delete the secret, and let kubectl write it": PULL_SECRET },
    },
    {
      id: "image/not-found",
      says: [DENIED],
      derive: (sighting) => {
        const parts = imageParts(sighting);
        return parts.bare && parts.meant ? parts : undefined;
      },
      message:
        "Docker Hub has no {image|such image}, and answers as if it were private; it looks like a typo for {meant|another name}",
      cures: {
        "correct the name; if it is your own build, load it into the nodes and set `imagePullPolicy: IfNotPresent`": "",
      },
    },
    {
      id: "image/unauthorized",
      says: ["Please login to the Red Hat Registry using your Customer Portal credentials"],
      message: "registry.redhat.io serves nothing without a Red Hat login, and the node has no pull secret for it",
      cures: {
        "create one from a registry service account's token, and list it under `imagePullSecrets`": PULL_SECRET,
      },
    },
    {
      id: "image/push-refused",
      summary: "A build in the cluster may not push its image",
      from: "Kaniko",
      says: ["error checking push permissions … <UNAUTHORIZED|DENIED|401 Unauthorized|403 Forbidden>"],
      causes: ["app-fails"],
      message:
        "the build has no login that may push there: it reads /kaniko/.docker/config.json, and not the Pod's `imagePullSecrets`",
      cures: {
        "mount the registry's Secret there, with the key .dockerconfigjson as config.json; for Docker Hub, its server is https://index.docker.io/v1/":
          "",
      },
    },
    {
      id: "image/unauthorized",
      says: [
        `${PULL} … <incorrect username or password|invalid username/password|Invalid clientid or client secret|Bad credentials|HTTP Basic: Access denied>`,
      ],
      message: "the node sends credentials to {registry|the registry}, and they are wrong or expired",
      cures: { "recreate the pull secret with a current token; quote a password that has $ or ! in it": PULL_SECRET },
    },
    {
      id: "image/unauthorized",
      says: [
        DENIED,
        `${PULL} … <401 Unauthorized|403 Forbidden|no basic auth credentials|unauthorized|authentication required|authentication is required|denied:|: denied|access forbidden|Status 403 trying to pull>`,
        "<pull access denied|repository does not exist or may require|no basic auth credentials>",
        "pull access denied for {image},",
        "failed to authorize: failed to fetch <anonymous|oauth> token … <401 Unauthorized|403 Forbidden>",
        "rpc error: … unauthorized: authentication required",
        "Permission denied for {tag} from request /v2/",
        // Old Docker falls back to the first registry API when it is refused, and finds nothing there.
        "Error: image {path} not found",
      ],
      derive: pullRefusal,
      is: "pull-fails",
      confidence: "likely",
      message:
        "{registry|the registry} refuses the node {image|the image}: {why|it is private, and the Pod has no pull secret for it; your own `docker login` does not count; or no such repository exists}",
      cures: {
        "[[it looks like a typo for {meant}]]": "",
        "[[{mend}]]": "",
        "[[{grant}]]": "",
        "create a pull secret in the Pod's namespace, for exactly the image's registry, and list it under the Pod's `imagePullSecrets`":
          PULL_SECRET,
        "if it was only built locally, load it into the nodes and set `imagePullPolicy: IfNotPresent`; if it should be public, the name is wrong or its publisher has moved it":
          "",
      },
    },

    {
      id: "image/rejected-by-policy",
      says: [`${PULL} … <412 Precondition Failed|cannot be pulled due to configured policy>`],
      message:
        "{registry|the registry} withholds {image|the image} by its project's policy: it is unsigned, not scanned yet, or has vulnerabilities",
      cures: { "sign it or rebuild it without them; the registry's page for the image says which": "" },
    },
    {
      id: "image/registry-unreachable",
      says: [
        "error pulling image configuration: error parsing HTTP 403 response body … <AccessDenied|Access Denied>",
        "<failed to copy|httpReadSeeker> … .s3. … amazonaws.com … 403 Forbidden",
      ],
      causes: ["pull-fails", "sandbox-fails"],
      message:
        "the registry keeps its layers in S3, and the policy of the VPC's S3 endpoint does not allow that bucket",
      cures: {
        "allow s3:GetObject on the registry's buckets in the endpoint's policy: prod-REGION-starport-layer-bucket for ECR, prod-registry-k8s-io-REGION for registry.k8s.io":
          "",
      },
    },
    {
      id: "image/not-a-registry",
      says: ["unexpected media type text/html for sha256"],
      message:
        "a web page answers in place of the image: the mirror's address has a path and lacks `override_path = true`, or it is the registry's web site or a proxy's page",
      cures: {
        "correct the address in hosts.toml or registries.yaml, then remove the image from the node with `crictl rmi`":
          "",
      },
    },
    {
      id: "image/registry-unreachable",
      from: "Knative",
      says: [
        "Unable to fetch image {image}: failed to resolve image to digest: … <connection refused|context deadline exceeded|i/o timeout|no such host|unknown authority|HTTP response to HTTPS client>",
      ],
      message:
        "Knative's controller looks up the tag of {image} itself, without the nodes' mirrors, proxy, certificates or images, and cannot reach the registry",
      cures: {
        "add the registry to `registries-skipping-tag-resolving` in the ConfigMap config-deployment, or give the controller the proxy and the CA":
          "",
      },
    },
    {
      id: "image/unauthorized",
      says: ["failed to get sandbox image {image}: … <no basic auth credentials|pull access denied|401 Unauthorized>"],
      message:
        "the runtime pulls its pause image, {image}, by itself, without the Pod's pull secrets or the kubelet's credentials, and the registry wants a login",
      cures: {
        "let that image be pulled without one, put the login in the runtime's own configuration, or import the image on each node":
          "",
      },
    },
  ],
);
