import { signatures } from "../../signature.ts";

/** CI systems and workflow engines that run their jobs as Pods. */
export const jobRunnerSignatures = signatures({ from: "the job runner", causes: ["app-fails"] }, [
  {
    id: "container/peer-unreachable",
    says: ["provided port:{port} is not reachable"],
    message:
      "the Jenkins agent looks for TCP {port} at Jenkins' web address, which does not carry it: the agent listener has a Service of its own",
    cures: { "set the cloud's Jenkins tunnel to that Service, as in jenkins-agent:{port}, or turn WebSocket on": "" },
  },
  {
    id: "container/crashes",
    says: ["Pod has terminated containers: … jnlp"],
    is: "crash",
    confidence: "likely",
    message:
      "the agent's jnlp container exits: it cannot reach the Jenkins URL or tunnel, or the template replaces its image or command with one that is no inbound agent",
    cures: {
      "use the jenkins/inbound-agent image without a command, and addresses that work inside the cluster; that container's log says which":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: ["process apparently never started in"],
    message:
      "the step's container runs as another user than the jnlp container, and may not write to the workspace; or it has no sh",
    cures: { "give all containers one `runAsUser`, usually 1000, and an image with a shell": "" },
  },
  {
    id: "container/bad-command",
    says: ["failed to look-up entrypoint/cmd for image {image},"],
    causes: ["not-started"],
    message:
      "the template gives no `command`, so Argo Workflows asks the registry for that of {image}, and cannot read it: it is local or private",
    cures: { "write the `command` in the template, or give the workflow an image pull secret": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Jobs without a job container are forbidden on this runner"],
    message: "the runner is in Kubernetes mode, which runs only jobs that name a `container`",
    cures: { "add `container:` to the job, or use a runner in dind mode": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Please specify spark.kubernetes.file.upload.path property"],
    message: "the application's path is taken for a file on your machine, which the driver's Pod cannot read",
    cures: {
      "write a path inside the image as local:///PATH, or set spark.kubernetes.file.upload.path to shared storage": "",
    },
  },
  {
    id: "container/bad-command",
    says: ["you must either explicitly specify the command, or list the image"],
    causes: ["not-started"],
    unless: ["failed to look-up entrypoint/cmd for image"],
    message: "the template gives no `command`, and Argo Workflows cannot read the image's own",
    cures: { "write the `command` in the template": "" },
  },
  {
    id: "container/no-docker-daemon",
    says: ["failed to save outputs: … Cannot connect to the Docker daemon"],
    message: "this Argo Workflows uses its old Docker executor, and the nodes run containerd or CRI-O",
    cures: {
      "upgrade Argo Workflows; from 3.1 to 3.3, set `containerRuntimeExecutor: emissary` in the controller's ConfigMap":
        "",
    },
  },
  {
    id: "rbac/no-token",
    says: ["failed to save outputs: invalid configuration: no configuration has been provided"],
    message: "the workflow's Pod has no ServiceAccount token, which its executor needs",
    cures: { "set `automountServiceAccountToken: true`, or name an `executor.serviceAccountName`": "" },
  },
  {
    id: "rbac/forbidden",
    says: ["Failed to establish pod watch: unknown (get pods)"],
    message: "the workflow runs as a ServiceAccount, by default `default`, that lacks the executor's rights",
    cures: {
      "bind the executor's Role to an account in the workflow's namespace, and name that in `serviceAccountName`": "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["You need to configure artifact storage", "controller is not configured with a default archive location"],
    message: "the workflow passes artifacts, and Argo Workflows has no repository to keep them in",
    cures: { "set `artifactRepository` in the controller's ConfigMap, or pass the files on a volume": "" },
  },
  {
    id: "container/bad-mount",
    says: ["more than one PersistentVolumeClaim is bound"],
    message: "Tekton's affinity assistant allows a task only one workspace that is backed by a claim",
    cures: {
      "use one claim with a `subPath` for each workspace, or set the feature flag `coschedule` to pipelineruns": "",
    },
  },
  {
    id: "container/crashes",
    says: ["Server at http://{address}/user/ … didn't respond in {seconds} seconds"],
    is: "crash",
    confidence: "likely",
    message:
      "the user's server does not answer the hub: it crashes, as on a home volume that it may not write or an image without jupyterhub-singleuser, or a NetworkPolicy parts the two",
    cures: { "explain its log": "kubectl logs jupyter-USER {-n} | kubewhy explain" },
  },
]);
