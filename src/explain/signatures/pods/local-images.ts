import { BUILT_LOCALLY, imageParts } from "../../derive/images.ts";
import { type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_LAPTOP, ON_MICROK8S } from "../settings.ts";
import { DENIED, PULL } from "./registries.ts";

const USE_LOCAL_IMAGE = {
  "set `imagePullPolicy: IfNotPresent` (or Never), or use a specific tag": "",
  "and load the image into the cluster's nodes (`kind load docker-image`, `minikube image load`, `ctr -n k8s.io images import`), or push it to a registry":
    "",
};

function bareImage(sighting: Sighting): Values | undefined {
  const parts = imageParts(sighting);
  return parts.bare && !parts.meant ? parts : undefined;
}

/** Images that were built on a laptop, where no node sees them. */
export const localImageSignatures = signatures(
  { from: "the kubelet", causes: ["pull-fails"], derive: imageParts, until: ["Successfully pulled image {image}"] },
  [
    {
      id: "image/only-local",
      summary: "The image was built or loaded locally, and the node asks a registry for it",
      says: [DENIED],
      when: BUILT_LOCALLY,
      unless: ["<docker push|imagePullSecrets>"],
      message:
        "the kubelet asks {registry|a registry} for {image|the image}, which exists only locally; with the tag `latest` or none, it pulls even if the node has it",
      cures: USE_LOCAL_IMAGE,
    },
    {
      id: "image/only-local",
      says: [DENIED, "pull access denied for {image}, repository does not exist"],
      when: [...ON_LAPTOP, ...ON_MICROK8S],
      yieldsTo: ["network/mesh-not-injected"],
      derive: bareImage,
      message:
        "{image|the image} names no registry or owner, so it was most likely built locally, in your machine's Docker; the cluster's node has its own images, and asks Docker Hub for it",
      cures: {
        "load it into the nodes (`minikube image load`, `kind load docker-image`, `k3d image import`), or build it after `eval $(minikube docker-env)`":
          "",
        "and set `imagePullPolicy: IfNotPresent` (or Never)": "",
        "if it is in a registry, write its full name: REGISTRY/OWNER/NAME:TAG": "",
      },
    },
    {
      id: "image/only-local",
      says: [DENIED],
      yieldsTo: ["network/mesh-not-injected"],
      derive: bareImage,
      message:
        "{image|the image} names no registry or owner, so the node asks Docker Hub, which has no such image: it was only built locally, or its name is incomplete or misspelt",
      cures: { ...USE_LOCAL_IMAGE, "if it is in a registry, write its full name: REGISTRY/OWNER/NAME:TAG": "" },
    },

    {
      id: "image/only-local",
      from: "Skaffold",
      says: ["is waiting to start: {image} can't be pulled"],
      derive: (sighting) => (sighting.found.image === "image" ? undefined : imageParts(sighting)),
      is: "pull-fails",
      confidence: "likely",
      message:
        "the node lacks {image|the image}: it was built locally and neither pushed nor loaded into this cluster, `imagePullPolicy: Always` asks a registry for it, or the node may not pull from there",
      cures: {
        "remove `imagePullPolicy: Always`, and use the local cluster's own context (for minikube, its docker-env); or push it, with --default-repo set to a registry that the nodes can read":
          "",
      },
    },
    {
      id: "image/registry-unreachable",
      says: [`${PULL} … http://kind-registry:{port}/v2/ … connection refused`],
      derive: ({ found: { port } }) => (port === "5000" ? undefined : {}),
      message:
        "kind's nodes are told to reach the local registry on {port}, its port on your machine; inside Docker's network it listens on 5000",
      cures: { "write http://kind-registry:5000 as the host in each node's hosts.toml or mirror setting": "" },
    },
    {
      id: "image/never-pulled",
      says: ["Container image {image} is not present with pull policy of Never", "ErrImageNeverPull"],
      confidence: "certain",
      message:
        "{image|the image} is not in the node's own runtime, which does not see your Docker's images, and the pull policy is Never",
      confirm: "sudo crictl images",
      cures: {
        "load it onto every node under exactly that name: `minikube image load`, `kind load docker-image`, or":
          "docker save {image} | sudo ctr -n k8s.io images import -",
        "or push it to a registry, and set `imagePullPolicy: IfNotPresent`": "",
      },
    },
    {
      id: "image/registry-unreachable",
      from: "Docker",
      says: ["The push refers to … <localhost|127.0.0.1>:{port}/v2/ … connection refused"],
      causes: [],
      message:
        "no registry runs on port {port} of the machine where Docker's daemon is; with Docker Desktop that is its VM, which a `kubectl port-forward` does not reach",
      cures: {
        "start the local registry and publish that port, or load the image with `kind load` or `minikube image load`":
          "",
      },
    },
  ],
);
