import { signatures } from "../../signature.ts";

const SKAFFOLD = ["<skaffold|exiting dev mode|Build Failed>"];

export const skaffoldSignatures = signatures({ from: "Skaffold", causes: ["client-fails"] }, [
  {
    id: "skaffold/cannot-push",
    summary: "Skaffold may not push the image",
    says: [
      "Build Failed. <Check your GCR project|Check your --default-repo value|Check your default-repo setting>",

      "No push access to specified image repository",
      "could not push image … <denied|unauthorized|authentication required|no basic auth credentials>",
    ],
    message: "Skaffold takes the cluster for a remote one and pushes the image, to a registry where you may not",
    cures: {
      "log in, and name a registry of your own": "skaffold dev --default-repo REGISTRY/PROJECT",
      "for a local cluster, switch to its context, or set `build.local.push: false`": "",
    },
  },
  {
    id: "skaffold/bad-config",
    says: ["unknown api version: skaffold/{version}"],
    message: "this Skaffold is older than skaffold.yaml, which is written for {version}",
    cures: { "upgrade Skaffold": "" },
  },
  {
    id: "skaffold/bad-config",
    says: ["getting dependencies for … file pattern … must match at least one file"],
    message:
      "a COPY in the Dockerfile names files that are not in the artifact's `context`: they lie outside it, or are not built yet",
    cures: {
      "set `context` to the folder that holds them, and write each COPY from there; build first what is generated": "",
    },
  },
  {
    id: "skaffold/bad-config",
    summary: "skaffold.yaml is missing, or is for another version",
    says: [
      "is more recent than target version",
      "field {field} not found in type <v1|v2|v3|v4|latest>",
      "<unknown skaffold config API version|config version … out of date|is unknown. Please upgrade skaffold>",
    ],
    when: SKAFFOLD,
    message:
      "skaffold.yaml does not fit its `apiVersion` or this Skaffold[[: `{field}` is misplaced, or belongs to another version]]",
    cures: {
      "check its indentation, upgrade Skaffold, and convert the file; from v3, `deploy.kubectl.manifests` is `manifests.rawYaml`":
        "skaffold fix --overwrite",
    },
  },
  {
    id: "skaffold/bad-config",
    says: [
      "referenced in skaffold config could not be found",
      "Dockerfile not found. Please check config",
      "skaffold config file {path} not found",
      "did not match any file",
    ],
    when: SKAFFOLD,
    message: "Skaffold finds no file at a path that it was given",
    cures: {
      "run it in the folder of skaffold.yaml, or pass -f; manifests are relative to that folder, and a Dockerfile's sources to `context`":
        "",
    },
  },
  {
    id: "rollout/stalled",
    says: ["could not stabilize within", "deployment(s) failed"],
    is: "wait-fails",
    message: "a Deployment did not become ready while Skaffold waited",
    cures: {
      "find why its Pod fails; if it is only slow, raise `deploy.statusCheckDeadlineSeconds`": "kubewhy diagnose {-n}",
    },
  },
  {
    id: "skaffold/bad-config",
    says: [
      "profile selection … did not match those defined in any configurations",
      "applying profiles: couldn't find profile {profile}",
    ],
    message: "skaffold.yaml defines no profile of the name that -p or SKAFFOLD_PROFILE gives",
    cures: { "correct the name, or add it under `profiles`": "" },
  },
  {
    id: "skaffold/bad-config",
    says: ["image [{image}] is not used"],
    severity: "warning",
    message: "no manifest names exactly {image}, so Skaffold puts the image that it built nowhere",
    cures: { "use the same name in `build.artifacts` and in the manifest or the chart's values": "" },
  },
  {
    id: "skaffold/bad-config",
    says: ["no tag provided for image [{image}]"],
    message: "`skaffold deploy` does not build, and was not told which build of {image} to use",
    cures: {
      "pass the output of the build":
        "skaffold build --file-output build.json && skaffold deploy --build-artifacts build.json",
    },
  },
  {
    id: "skaffold/bad-config",
    says: ["one or more valid Kubernetes manifests are required to run skaffold"],
    message: "`skaffold init` finds no Kubernetes manifest under this folder",
    cures: { "run it at the project's root, or let it write some": "skaffold init --generate-manifests" },
  },
  {
    id: "skaffold/bad-config",
    says: ["one or more valid builder configuration"],
    message: "`skaffold init` finds no Dockerfile or other build file under this folder",
    cures: { "add one, or only deploy": "skaffold init --skip-build" },
  },
  {
    id: "skaffold/bad-config",
    says: ["copying files: didn't sync any files"],
    message:
      "Skaffold finds no running container with the image that it built: the Pod is not running, or its manifest names another image",
    cures: { "get the Pod running, with the same image name as in `build.artifacts`": "kubewhy diagnose {-n}" },
  },
]);
