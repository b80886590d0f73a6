import { signatures } from "../../signature.ts";

/** `kind load`, which copies an image from the host into the nodes. */
export const kindImageSignatures = signatures({ from: "kind", causes: ["pull-fails"] }, [
  {
    id: "local/image-not-loaded",
    summary: "An image cannot be loaded into the local cluster",
    says: ["image: {image} not present locally"],
    message: "kind loads images from the host's Docker, which has no {image}",
    confirm: "docker images",
    cures: {
      "build (with buildx, --load) or pull it first, under exactly that name; with Podman, use `kind load image-archive`":
        "",
    },
  },
  {
    id: "local/image-not-loaded",
    says: ["failed to detect containerd snapshotter", "unknown containerd config version"],
    message: "this kind is older than the node image, and cannot read its containerd configuration",
    cures: { "upgrade kind, or use a node image from its release notes": "" },
  },
  {
    id: "local/image-not-loaded",
    says: ["ctr: content digest sha256: … not found"],
    message:
      "the archive lists all of the image's platforms and holds only one, as Docker's containerd image store writes it",
    cures: {
      "save only the nodes' platform, which takes Docker 28 or later, and load that archive":
        "docker save --platform linux/$(docker version -f '{{.Server.Arch}}') -o image.tar IMAGE && kind load image-archive image.tar",
    },
  },
  {
    id: "local/image-not-loaded",
    says: [
      "<failed to save image|docker save> … </tmp/image-tar|/tmp/images-tar|/tmp/.docker_temp>… <does not exist|no such file or directory>",
    ],
    message: "Docker is from a snap, which has a /tmp of its own and cannot write to kind's",
    cures: {
      "point TMPDIR at a folder in your home, or install Docker from its packages":
        "mkdir -p ~/tmp && TMPDIR=~/tmp kind load docker-image IMAGE",
    },
  },
  {
    id: "local/image-not-loaded",
    says: ["OCI runtime exec failed: … exec: docker: executable file not found in $PATH"],
    when: ["docker exec … -control-plane docker "],
    confidence: "certain",
    message: "kind's nodes run containerd, and have no Docker in them",
    cures: { "list their images with `crictl images`, and load one from the host": "kind load docker-image IMAGE" },
  },
]);
