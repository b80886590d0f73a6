import { signatures } from "../../signature.ts";

/** Argo CD cannot render, compare or sync an Application. */
export const applicationSignatures = signatures({ from: "Argo CD", causes: ["client-fails"] }, [
  {
    id: "gitops/project-forbids",
    says: [
      "application <referencing|references> project {project} which does not exist",
      "desc = appproject.argoproj.io {project} not found",
      "app is not allowed in project {project}, or the project does not exist",
    ],
    confidence: "certain",
    message: "there is no AppProject {project} in Argo CD's namespace that admits this Application",
    cures: { "create it there first, or correct `spec.project`": "kubectl -n argocd get appprojects" },
  },
  {
    id: "gitops/project-forbids",
    says: ["is not permitted to use project {project}"],
    confidence: "certain",
    message: "the Application is outside Argo CD's own namespace, and the project {project} does not admit that one",
    cures: {
      "move it to Argo CD's namespace, or list its own in the project's `sourceNamespaces` and in `application.namespaces`":
        "",
    },
  },
  {
    id: "gitops/project-forbids",
    summary: "The AppProject does not allow the source, destination or kind",
    says: [
      "<is|are> not permitted in project {project}",
      "do not match any of the allowed destinations in project {project}",
    ],
    confidence: "certain",
    message: "the AppProject[[ {project}]] does not allow this repository, destination or kind",
    cures: {
      "add it to the project's `sourceRepos`, `destinations` or `clusterResourceWhitelist`":
        "kubectl -n argocd edit appproject {project}",
    },
    cases: [
      {
        when: ["application repo {repository} is not permitted"],
        message: "{repository} is not among the `sourceRepos` of the AppProject[[ {project}]]",
        cures: { "add it there, exactly as the Application writes it": "kubectl -n argocd edit appproject {project}" },
      },
      {
        when: ["<application destination|allowed destinations>", "namespace {namespace} is not permitted"],
        message: "the `destinations` of the AppProject[[ {project}]] do not include this cluster and namespace",
        cures: {
          "add them there; a chart may also put objects into kube-system":
            "kubectl -n argocd edit appproject {project}",
        },
      },
      {
        when: ["resource {kind} is not permitted"],
        message:
          "the AppProject[[ {project}]] does not allow the kind {kind}; a new project allows no cluster-wide kinds",
        cures: {
          "add it to `clusterResourceWhitelist`, or take it off the blacklist":
            "kubectl -n argocd edit appproject {project}",
        },
      },
    ],
  },
  {
    id: "gitops/bad-application",
    summary: "The Application's spec is incomplete or contradicts itself",
    says: [
      "spec.source.repoURL and <either|spec.source.path>",
      "spec.source.targetRevision is required",
      "<Destination server missing from app spec|server and name are both empty|destination can't have both name and server defined>",
      "multiple application sources defined",
    ],
    message:
      "an Application needs a `repoURL` with `path`, or with `chart` and a version, one kind of tool, and a destination by `server` or by `name`",
    cures: {
      "add what the message names, or remove the second of the two; check the indentation under `source` and `destination`":
        "",
    },
    cases: [
      {
        when: ["destination can't have both name and server defined"],
        message: "the Application's `destination` has both `name` and `server`",
        cures: { "remove one; if it was changed from one to the other, the old one is still on the live object": "" },
      },
      {
        when: ["multiple application sources defined"],
        message:
          "the Application's source has settings for two tools, often a leftover `directory` beside `helm` or `kustomize`",
        cures: { "keep only one of `directory`, `helm`, `kustomize` and `plugin`": "" },
      },
    ],
  },
  {
    id: "gitops/bad-application",
    says: [
      "source referenced {reference}, <but no source has|which is not one of>",
      "cannot reference <a different revision of|multiple revisions for> the same repository",
      "Helm charts are not yet not supported for ref sources",
    ],
    message:
      "a `$NAME/…` values file needs a Git source with `ref: NAME`, at the same revision as any other source from that repository",
    cures: { "add or correct that entry of `sources`, without `chart`": "" },
  },
  {
    id: "kubectl/not-a-manifest",
    says: [
      "(cached): Failed to unmarshal {path}:",
      "desc = Failed to unmarshal {path}:",
      "Failed to unmarshal {path}: … Object Kind is missing",
    ],
    causes: ["refused"],
    message:
      "Argo CD reads every YAML and JSON file in the folder as a manifest, and {path} is broken, or is a template or a values file",
    cures: {
      "mend it, or leave it out with `directory.exclude`; for a chart, point `path` at the folder with Chart.yaml, and remove `directory`":
        "",
    },
  },
  {
    id: "kubectl/not-a-manifest",
    says: ["The Kubernetes API could not find kustomize.config.k8s.io/Kustomization for requested resource"],
    confidence: "certain",
    message:
      "Argo CD applies kustomization.yaml as if it were an object, because `directory` is set, or `path` is above its folder",
    cures: {
      "remove `directory` (with `recurse`) from the source, and point `path` at the folder with the kustomization": "",
    },
  },
  {
    id: "admission/missing-namespace",
    says: ["<failed to apply, reason:|SyncFailed|not found:|NotFound, error:> … namespaces {namespace} not found"],
    confidence: "certain",
    message: "the namespace {namespace} does not exist, and neither Argo CD nor Flux creates it unasked",
    cures: {
      "commit a Namespace for it; or add the sync option CreateNamespace=true, or in a HelmRelease `install.createNamespace`":
        "",
    },
  },
  {
    id: "gitops/outside-repository",
    summary: "A source refers to a file outside its repository",
    says: ["contains out-of-bounds symlinks", "resolved to outside repository root"],
    confidence: "certain",
    message: "a symbolic link or values path leads out of the repository, which Argo CD refuses",
    cures: {
      "remove the link or make it relative and inside; take values from another repository through `sources` and `ref`":
        "",
    },
  },
  {
    id: "gitops/no-namespace",
    says: ["Namespace for {object…} is missing"],
    confidence: "certain",
    message: "{object} names no namespace, and neither does the Application",
    cures: { "set `spec.destination.namespace`, or the object's `metadata.namespace`": "" },
  },
  {
    id: "gitops/unknown-cluster",
    summary: "The Application's destination is not a registered cluster",
    says: [
      "<unable to find destination server|there are no clusters with this name|has not been configured>",
      "NotFound desc = cluster {cluster} not found",
      "error getting cluster by <server|name>",
    ],
    when: ["<argo|InvalidSpecError|destination>"],
    message: "Argo CD has no cluster of that name or address",
    cures: { "register it, or for its own cluster use https://kubernetes.default.svc": "argocd cluster add CONTEXT" },
  },
  {
    id: "gitops/namespaced-mode",
    summary: "Argo CD manages only some namespaces of the cluster",
    from: "Argo CD",
    says: ["can not be managed when in namespaced mode", "Namespace {namespace} for … is not managed"],
    message: "this Argo CD is limited to listed namespaces of the cluster",
    cures: {
      "add the namespace to the cluster's Secret (or label it argocd.argoproj.io/managed-by), and set `clusterResources: true` for cluster-scoped kinds":
        "",
    },
  },
  {
    id: "gitops/newer-field",
    from: "Argo CD",
    summary: "Argo CD is older than the cluster",
    says: ["<error building typed value from live resource|error creating typedLive>: … field not declared in schema"],
    message: "this Argo CD is older than the cluster, and does not know a field that the live object has",
    cures: { "upgrade Argo CD, or turn on ServerSideDiff=true in the compare options": "" },
  },
  {
    id: "gitops/health-script-fails",
    summary: "A custom health check of Argo CD fails",
    says: ["attempt to index a non-table object"],
    message: "a Lua health check reads a field that is not there, or uses the string library, which is off by default",
    cures: {
      'guard each field against nil; for `string`, set `resource.customizations.useOpenLibs.GROUP_KIND: "true"` in argocd-cm':
        "",
    },
  },
  {
    id: "gitops/would-prune-all",
    summary: "Automatic sync would delete everything",
    says: ["auto-sync will wipe out all resources"],
    message: "the source renders no objects, so Argo CD does not prune",
    cures: { "correct `path`, or set `directory.recurse`; if it is meant to be empty, set `allowEmpty: true`": "" },
  },
  {
    id: "gitops/sync-refused",
    summary: "Argo CD's sync policy does not allow the operation",
    says: ["blocked by sync window"],
    confidence: "certain",
    message: "a sync window of the project forbids syncing now",
    cures: { "wait for it to end, or allow `manualSync` in it": "argocd proj windows list PROJECT" },
  },
  {
    id: "gitops/sync-refused",
    says: [
      "rollback cannot be initiated when auto-sync is enabled",
      "auto-sync currently set to",
      "cannot use local sync when Automatic Sync Policy is enabled",
    ],
    confidence: "certain",
    message: "automatic sync would undo that at once",
    cures: { "change the revision in Git, or turn automatic sync off first": "argocd app set APP --sync-policy none" },
  },
  {
    id: "gitops/sync-refused",
    says: ["ignored (requires pruning)", "resources require pruning"],
    severity: "warning",
    message: "objects that are no longer in Git keep the Application OutOfSync, since pruning is off",
    cures: { "sync with pruning, or set `automated.prune: true`": "argocd app sync APP --prune" },
  },
  {
    id: "gitops/stuck-deleting",
    summary: "An Application cannot finish being deleted",
    says: ["desc = application is deleting", "DeletionError"],
    is: "stuck-deleting",
    confidence: "likely",
    message:
      "the Application's finalizer waits until its objects are gone, and one is stuck, or its project, cluster or repository no longer exists",
    cures: {
      "restore what is missing, or free the stuck object; to leave its objects behind, delete it without the cascade":
        "argocd app delete APP --cascade=false",
    },
  },
  {
    id: "gitops/excluded-resource",
    summary: "Argo CD is set to ignore a kind",
    says: ["is excluded in the settings"],
    severity: "warning",
    message:
      "`resource.exclusions` in argocd-cm covers this kind (since Argo CD 3, Endpoints and EndpointSlices), so it is not applied",
    cures: { "take the kind out of that list": "" },
  },
  {
    id: "apply/already-exists",
    says: ["existing {kind} spec is different<,|;> use upsert flag"],
    message: "the {kind} exists already, with other settings",
    cures: { "add --upsert": "" },
  },
  {
    id: "gitops/sync-in-progress",
    summary: "An earlier sync has not ended",
    from: "Argo CD",
    says: [
      "another operation is already in progress",
      "waiting for <healthy state of|completion of hook|deletion of hook>",
    ],
    until: ["successfully synced", "Phase: Succeeded"],
    is: "wait-fails",
    confidence: "likely",
    message:
      "a sync is waiting for a hook, or for an object that never becomes healthy, such as an Ingress without an address",
    cures: { "mend that object, terminate the operation, and sync again": "argocd app terminate-op APP" },
    cases: [
      {
        when: ["waiting for deletion of hook"],
        message:
          "the sync waits for a hook's object to go, and it does not: a finalizer holds it, or Argo CD has missed its deletion",
        cures: {
          "see whether it still exists; then terminate the operation, and sync again": "argocd app terminate-op APP",
        },
      },
    ],
  },
  {
    id: "gitops/sync-fails",
    summary: "An object of an Application cannot be applied",
    says: ["one or more synchronization tasks are not valid"],
    is: "client-fails",
    confidence: "likely",
    message:
      "Argo CD refuses an object before applying any: usually its CRD is not installed, or the AppProject does not allow its kind or namespace",
    confirm: "argocd app get APP --show-operation",
    cures: {
      "install the CRD first (if the same sync makes it, set SkipDryRunOnMissingResource=true), or allow the kind in the project":
        "",
    },
    cases: [
      {
        when: [
          "argoproj.io <Application|AppProject|ApplicationSet> … the server could not find the requested resource",
          "could not find argoproj.io/<Application|AppProject|ApplicationSet> for requested resource",
        ],
        message: "the parent Application sends its child Applications to a cluster without Argo CD",
        cures: {
          "set the parent's `destination` to https://kubernetes.default.svc and Argo CD's namespace; only the children name the other cluster":
            "",
        },
      },
    ],
  },
  {
    id: "gitops/sync-fails",
    says: ["one or more <objects failed to apply|synchronization tasks completed unsuccessfully>"],
    is: "client-fails",
    message: "the cluster refuses an object, or a hook fails; the sync's result has the reason beside that object",
    cures: { "read it there": "argocd app get APP --show-operation | kubewhy explain" },
  },
  {
    id: "helm/chart-not-found",
    says: ["Manifest generation error … lstat /tmp/helm{rest}: no such file or directory"],
    confidence: "likely",
    message: "Argo CD pulled the chart and does not find it under the name in `chart`, as when that holds a path",
    cures: { "put the path in `repoURL`, and only the chart's own name in `chart`": "" },
  },
  {
    id: "gitops/cannot-render",
    summary: "An Application's source cannot be rendered",
    says: ["<Manifest generation error|failed to generate manifest|Unable to generate manifests|ComparisonError>"],
    is: "client-fails",
    message:
      "Argo CD cannot render the source; the end of the message is the tool's own error, and it may be a cached one",
    cures: {
      "run the same `helm template` or `kustomize build` yourself and mend that, then clear the cache with a hard refresh":
        "argocd app get APP --hard-refresh",
    },
  },
]);
