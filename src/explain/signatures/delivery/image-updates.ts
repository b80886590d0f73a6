import { signatures } from "../../signature.ts";

/** Argo CD Image Updater, and Flux's image automation. */
export const imageUpdateSignatures = signatures({ from: "the image automation", causes: ["client-fails"] }, [
  {
    id: "gitops/image-scan-fails",
    summary: "The tags of an image cannot be listed for updates",
    says: [
      "Could not get tags from registry",
      "/tags/list … <UNAUTHORIZED|DENIED|no basic auth credentials|NAME_UNKNOWN>",
    ],
    when: ["<from registry|ImageRepository|image-reflector|scan failed>"],
    message:
      "the controller cannot list the image's tags: it has no credentials of its own for the registry, or the image's path is wrong",
    cures: {
      "give it a pull Secret (in Flux, `secretRef` or `provider` on the ImageRepository; in Image Updater, registries.conf), and name the image in full, without a tag":
        "",
    },
  },
  {
    id: "gitops/image-scan-fails",
    says: ["because it's not of supported source type"],
    message: "Image Updater handles only Helm and Kustomize Applications",
    cures: { "add a kustomization.yaml that lists the manifests": "" },
  },
  {
    id: "gitops/repository-login",
    says: ["credentials for {repository} are not configured in Argo CD settings"],
    message:
      "Image Updater writes back with Argo CD's credentials for {repository}, and finds none under exactly that URL",
    cures: {
      "register the repository under that URL with write access, or name a Secret in `write-back-method: git:secret:NAMESPACE/NAME`":
        "",
    },
  },
  {
    id: "gitops/image-scan-fails",
    says: ["seems not to be live in this application", "images_considered=0 images_skipped={count} images_updated=0"],
    derive: ({ found: { count } }) => (count === "0" ? undefined : {}),
    severity: "warning",
    message:
      "Image Updater skips the image, because no Pod of the Application runs one of exactly that name, with its registry",
    confirm: "kubectl -n argocd get application APP -o jsonpath='{.status.summary.images}'",
    cures: {
      "write it in `image-list` as the Application's status has it; for one that is not running, as in a Job, set `force-update`":
        "",
    },
  },
  {
    id: "gitops/repository-login",
    says: ["image-automation-controller <authorization failed|authentication required>"],
    message: "the image automation pushes with the GitRepository's key or token, which may only read",
    cures: { "give it write access, or delete the flux-system Secret and bootstrap again with --read-write-key": "" },
  },
  {
    id: "gitops/image-scan-fails",
    says: ["unable to open the Badger database"],
    message:
      "image-reflector-controller cannot open its database, usually for lack of memory on a small or 32-bit machine",
    cures: { "run it on a 64-bit node with more memory": "" },
  },
  {
    id: "gitops/image-scan-fails",
    says: ["invalid secret definition: {reference}", "invalid credential spec: {reference}"],
    when: ["<registry|credentials|image-updater>"],
    message: "the reference to the registry's credentials is not in a form that Image Updater takes",
    cures: {
      "write `pullsecret:NAMESPACE/NAME` for a pull Secret, or `secret:NAMESPACE/NAME#KEY` for a key that holds USER:PASSWORD":
        "",
    },
  },
  {
    id: "gitops/image-scan-fails",
    says: ["considering 0 annotated application(s) for update"],
    severity: "warning",
    message:
      "Image Updater finds no Application to update: `image-list` is not an annotation of the Application itself, or it looks in another namespace",
    cures: { "annotate the Application, not its Deployment, and run Image Updater in Argo CD's namespace": "" },
  },
]);
