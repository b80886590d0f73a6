import {
  BUILT_LOCALLY,
  flawedName,
  imageParts,
  imageWhere,
  PULL_SECRET_SHOWN,
  usualPullFailure,
} from "../../derive/images.ts";
import { secondsIn } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { PULL } from "./registries.ts";

export const GONE = "<: not found|manifest unknown|code = NotFound|name unknown>";

/** The image is misnamed, missing, damaged or unfit for the node. */
export const imageSignatures = signatures(
  {
    from: "the kubelet",
    causes: ["pull-fails"],
    derive: imageParts,
    until: ["Successfully pulled image {image}"],
  },
  [
    {
      id: "image/damaged-download",
      summary: "An image arrives damaged",
      says: [
        "<unexpected commit digest|unexpected commit size|filesystem layer verification failed for digest>",

        "<error unpacking image|failed to extract layer> … content digest … not found",
        `${PULL} … <invalid tar header|gzip: invalid checksum|layers from manifest don't match|wrong diff id calculated>`,
        `${PULL} … <unknown blob|could not fetch content descriptor … from remote: not found>`,
      ],
      message:
        "what the node downloads is not the image: a proxy or mirror answers with a page or a damaged layer, the registry has lost a layer, or the node's copy is broken",
      cures: {
        "check the registry's address and any proxy or mirror; remove the image from the node with `crictl rmi`, or push it again":
          "",
      },
      unless: ["failed to get reader from content store"],
    },
    {
      id: "image/wrong-platform",
      says: [
        "no match for platform",
        "does not match the specified platform",
        "no matching manifest for {platform}",
        "no image found in <manifest list|image index> for architecture",
        "image operating system {platform} cannot be used",
        "based image is incompatible with a",
        "The container operating system does not match the host operating system",
      ],
      confidence: "certain",
      message: "{image|the image} has no build for the node's architecture or system[[, {platform}]]",
      confirm: "docker manifest inspect {image} | grep architecture",
      cures: {
        "build a multi-arch image": "docker buildx build --platform linux/amd64,linux/arm64 -t {image} --push .",
        "or keep the Pod to nodes that fit, with a nodeSelector on kubernetes.io/arch": "",
      },
      cases: [
        {
          when: ["<based image is incompatible with a|container operating system does not match the host>"],
          message: "{image|the image} is built on another Windows version than the node's, and the two must match",
          cures: {
            "build it on the node's version (ltsc2019, ltsc2022), or select nodes by node.kubernetes.io/windows-build":
              "",
          },
        },
        {
          when: ["no matching manifest for windows/", "image operating system linux cannot be used"],
          message: "{image|a Linux image} was scheduled onto a Windows node, because nothing keeps its Pod to Linux",
          cures: { "give the Pod the nodeSelector kubernetes.io/os: linux, or taint the Windows nodes": "" },
        },
        {
          when: ["image operating system windows cannot be used", "mcr.microsoft.com/<windows|dotnet/framework>/"],
          message: "{image|the image} is a Windows image, and the Pod's node runs Linux",
          cures: { "add a Windows node pool, and give the Pod the nodeSelector kubernetes.io/os: windows": "" },
        },
      ],
    },
    {
      id: "image/not-found",
      yieldsTo: ["image/wrong-platform", "image/moved"],
      unless: ["unexpected media type text/html"],
      says: [
        `${PULL} … ${GONE}`,
        "manifest for {image} not found",
        `${PULL} … unknown: <repository|artifact> {path} not found`,
        "Tag {tag} was deleted or has expired",
        "Tag {tag} not found in repository",
        "manifest unknown: <manifest unknown|Failed to fetch|manifest tagged by>",
        "unknown: Namespace {owner} has been disabled",
        "no available registry endpoint: {image} not found",
        "Error response from daemon: manifest unknown",
      ],
      message:
        "{registry|the registry} has no {image|such image}: {absence|that tag does not exist, because it was never pushed, was removed or is misspelt; less often the name is wrong}",
      confirm: "docker manifest inspect {image}",
      cures: {
        "[[it looks like a typo for {meant}]]": "",
        "correct the image tag to one that exists, or push it (a local build needs `imagePullPolicy: IfNotPresent`); with no tag, `latest` is assumed, which many repositories lack":
          "",
        "if a chart or tutorial chose the image, its publisher has probably moved or removed it: use a newer chart, or override `image.repository` and `image.tag`":
          "",
      },
      cases: [
        {
          when: ["azurecr.io … not found … 401 Unauthorized"],
          message:
            "{registry|the registry} has no {image|such image}: the node logged in and found no such name or tag; the 401 is only that of a second, anonymous try",
          cures: {
            "correct the name or the tag, or push it":
              "az acr repository show-tags --name REGISTRY --repository REPOSITORY",
            "[[if it is there: {grant}]]": "",
          },
        },
        {
          when: ["Failed to pull image … :1.16.0"],
          message:
            "{image|the image} does not exist; its tag is probably the `appVersion` that `helm create` writes, used because `image.tag` is not set",
          cures: { "set `image.tag`, or the chart's `appVersion`, to a tag that exists": "" },
        },
        {
          when: BUILT_LOCALLY,
          message:
            "{registry|the registry} has no {image|such image}: it was built locally, and never pushed under exactly that name and tag",
          cures: {
            "push it, or load it into the nodes and set `imagePullPolicy: IfNotPresent`": "docker push {image}",
          },
        },
      ],
    },
    {
      id: "image/not-found",
      says: ["Error: image {path} not found"],
      unless: [...PULL_SECRET_SHOWN, "there are no credentials on this request"],
      message:
        "{registry|the registry} has no {image|such image}: the tag or the name is wrong, or it is private, for which old Docker says the same",
      cures: { "correct the tag or the name, or push the image; for a private one, add `imagePullSecrets`": "" },
    },
    {
      id: "image/pull-too-slow",
      summary: "The pull is cut off before it ends",
      says: [`${PULL} … <context deadline exceeded|context canceled|desc = net/http: request canceled>`],
      is: "pull-fails",
      confidence: "likely",
      message:
        "pulling {image|the image} takes longer than the node allows: it is large, the link is slow, or a firewall or proxy drops the traffic",
      cures: {
        "pre-pull it on the node (for minikube, `minikube image load`), make it smaller, or raise the kubelet's runtimeRequestTimeout (containerd's image_pull_progress_timeout)":
          "sudo crictl pull {image}",
      },
    },
    {
      id: "image/pull-too-slow",
      says: ["pull QPS exceeded"],
      message: "many Pods started at once, and the kubelet allows only five pulls a second; it tries again by itself",
      cures: {
        "raise the kubelet's `registryPullQPS` and `registryBurst`, or use `imagePullPolicy: IfNotPresent`": "",
      },
    },
    {
      id: "image/pull-too-slow",
      says: ["Normal Pulling {age} kubelet"],
      when: ["Reason: ContainerCreating"],
      unless: ["<Warning|Successfully pulled>"],
      derive: ({ found }) => (secondsIn(found.age) > 180 ? {} : undefined),
      is: "pull-fails",
      message:
        "the node has been pulling {image|the image} for {age|minutes}: it is large, the link is slow, or it queues behind another pull",
      cures: {
        "wait, or pre-pull it on the node, which shows the progress; `serializeImagePulls: false` lets pulls run side by side":
          "sudo crictl pull {image}",
      },
    },
    {
      id: "image/invalid-name",
      says: ["Failed to apply default image tag {image}: couldn't parse image reference"],
      derive: imageWhere(/^\d\.\d+e\+\d+\./),
      message: "the account ID in {image|the image's name} was read as a number, and printed as one",
      cures: { "quote it in the values file, or pass it with --set-string": "" },
    },
    {
      id: "image/invalid-name",
      says: ["couldn't parse image <reference|name> {image}: invalid reference format"],
      derive: imageWhere(/:\d(?:\.\d+)?e\+\d+$|%!s\(/),
      message: "the tag of {image|the image} was read as a number, and printed as one",
      cures: { "quote it in the values file, or pass it with --set-string": "" },
    },
    {
      id: "image/invalid-name",
      says: [
        "couldn't parse image <reference|name> {image}:",
        "<invalid reference format|repository name must be lowercase>",
        "InvalidImageName",
        "Failed to apply default image tag {image}:",
      ],
      confidence: "certain",
      message:
        "{image|the image's name} is not a valid reference: {flaw|it has a placeholder or variable that was not filled in, an empty tag, capitals or a scheme}",
      derive: flawedName,
      cures: {
        "write it in lowercase as registry/name:tag, without https://; kubectl expands no variables, so run `envsubst` or set the chart's value":
          "",
      },
    },
    {
      id: "image/old-format",
      summary: "The image is in a format that runtimes have dropped",
      says: [
        "<Pulling Schema 1 images have been deprecated|Docker Image manifest version 2, schema 1|manifest.v1+prettyjws>",
      ],
      message: "{image|the image} is in Docker's schema 1, which containerd 2 no longer pulls",
      cures: { "use a newer tag, or rebuild and push it with a current tool": "" },
    },
    {
      id: "image/damaged-download",
      says: ["failed to get reader from content store: content digest … not found"],
      message:
        "containerd has to unpack the image again, as for another snapshotter, and no longer has its layers: `discard_unpacked_layers` or a clean-up has removed them",
      cures: {
        "remove the image from the node with `crictl rmi`, so that it is pulled again; with several snapshotters, turn `discard_unpacked_layers` off":
          "",
      },
    },
    {
      id: "image/damaged-download",
      says: ["Failed to inspect image"],
      yieldsTo: ["image/invalid-name"],
      is: "pull-fails",
      confidence: "likely",
      message: "the runtime cannot read its own copy of {image|the image}, as after a power cut or a full disk",
      cures: { "remove it from the node, so that it is pulled again": "sudo crictl rmi {image}" },
    },
    {
      id: "image/pull-failed",
      says: [
        "<ImagePullBackOff|ErrImagePull|Back-off pulling image|trying and failing to pull image|Failed to pull image>",
        "is waiting to start: image can't be pulled",
        "Cannot pull image {image} from the registry",
      ],
      derive: usualPullFailure,
      is: "pull-fails",
      message:
        "the node cannot pull {image|the image}[[ for {pod}]]: {usual|most often its name or tag does not exist; otherwise it is private, only built locally, or the registry is out of reach}; the `Failed to pull image` Event says why",
      confirm: "kubectl describe pod {pod} {-n} | kubewhy explain",
      cures: {
        "[[{mend}]]": "",
        "check the image's name and tag for a typo; for a private registry, add `imagePullSecrets`; for a local image, load it into the nodes and set `imagePullPolicy: IfNotPresent`":
          "",
      },
    },
    {
      id: "image/invalid-name",
      says: [
        "no registries configured while trying to pull an unqualified image",
        "image name {image} returns ambiguous list",
        "short-name {image} did not resolve to an alias",
      ],
      message: "CRI-O does not assume a registry for the short name[[ {image}]]",
      cures: {
        "write the image in full, as in docker.io/library/nginx, or set `unqualified-search-registries` in /etc/containers/registries.conf":
          "",
      },
    },
    {
      id: "image/old-runtime",
      summary: "The node's runtime is too old for the image's format",
      says: [
        `${PULL} … <missing signature key|mediaType in manifest should be|unsupported manifest media type>`,
        "mediaType in manifest should be … not application/vnd.oci.",
      ],
      message: "{image|the image} is in the OCI format, which this old Docker cannot read",
      cures: { "upgrade the node's runtime, or build with `--provenance=false` and Docker's media types": "" },
    },
    {
      id: "image/rejected-by-policy",
      summary: "The node's signature policy refuses the image",
      says: ["Source image rejected"],
      message:
        "the node's /etc/containers/policy.json does not admit {image|the image}: it is unsigned, or its registry is not allowed",
      cures: {
        "sign it or use an allowed registry; on OpenShift, the list is in image.config.openshift.io/cluster": "",
      },
    },
    {
      id: "image/owner-out-of-range",
      summary: "An image's files have owners that the node cannot map",
      says: ["failed to Lchown … for UID … invalid argument", "cannot be mapped to a host ID"],
      message:
        "{image|the image} has files with a very high user ID, beyond the range of this rootless or user-namespaced runtime",
      cures: { "chown them to a low ID when the image is built, or widen /etc/subuid and /etc/subgid": "" },
    },
    {
      id: "image/removed-from-node",
      summary: "An image went from the node between its pull and its use",
      says: ["Error: Error response from daemon: No such image", "failed to get image from containerd"],
      is: "pull-fails",
      confidence: "likely",
      message:
        "the image was removed from the node after it was pulled, as garbage collection does when the disk is nearly full",
      cures: { "free disk space on the node, and delete the Pod": "" },
    },
    {
      id: "image/invalid-name",
      says: ["ImageInspectError"],
      unless: ["Failed to inspect image"],
      is: "pull-fails",
      confidence: "likely",
      message:
        "the image is named without a registry, and CRI-O does not assume one; under another runtime, the node's copy of it is damaged",
      cures: {
        "write the image in full, as in docker.io/library/nginx": "",
        "if it is already, remove it from the node, so that it is pulled again": "sudo crictl rmi {image}",
      },
    },
  ],
);
