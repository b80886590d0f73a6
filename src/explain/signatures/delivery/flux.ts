import { signatures } from "../../signature.ts";

const NOT_READY = "flux get all -A --status-selector ready=false | kubewhy explain";

/** Flux's controllers, and its bootstrap. */
export const fluxSignatures = signatures({ from: "Flux", causes: ["client-fails"] }, [
  {
    id: "gitops/reference-missing",
    summary: "A GitOps controller's settings refer to something that does not exist",
    says: [
      "<HelmRepository|GitRepository|OCIRepository|Bucket|HelmChart>.source.toolkit.fluxcd.io {source} not found",
      "<helmreleases.helm|HelmRelease.helm|kustomizations.kustomize|Kustomization.kustomize>.toolkit.fluxcd.io {source} not found",
      "Source {source} not found",
    ],
    derive: ({ found: { source } }) => (source === "artifact" ? undefined : {}),
    when: ["<flux|HelmRepository|GitRepository>"],
    until: ["<Reconciliation finished|Applied revision>"],
    message:
      "{source} does not exist in the namespace where Flux looks, which is the referring object's own unless one is given",
    confirm: "flux get all -A",
    cures: {
      "correct the name and set `namespace` in `sourceRef` or `dependsOn` (or -n), or add that object to the kustomization":
        "",
    },
  },
  {
    id: "gitops/reference-missing",
    says: [
      "could not resolve <Secret|ConfigMap> chart values reference {source}",
      "could not find <Secret|ConfigMap> {source}",
    ],
    when: ["<flux|HelmRelease|chart values|helm-controller>"],
    message: "`valuesFrom` names {source}, which is not in the HelmRelease's namespace, or lacks the key",
    cures: {
      "create it there, with the key `valuesKey` (values.yaml by default); for a generated one, set `disableNameSuffixHash: true`":
        "",
    },
    cases: [
      {
        when: ["cannot unmarshal <string|number|bool> into Go value of type"],
        message:
          "the key that `valuesFrom` reads in {source} holds one value, and without `targetPath` it must hold a YAML map",
        cures: { "set `targetPath` to where that value goes": "" },
      },
    ],
  },
  {
    id: "gitops/reference-missing",
    says: [
      "failed to get <secret|authentication secret|TLS authentication secret> {secret}: … not found",
      "auth secret error: … not found",
    ],
    when: ["<flux|GitRepository|HelmRepository|OCIRepository>"],
    message: "the Secret {secret|in `secretRef`} does not exist; it must be in the source's own namespace",
    cures: { "create it there": "flux create secret git NAME --url URL {-n}" },
  },
  {
    id: "gitops/repository-login",
    says: ["auth option: <known_hosts|identity> is required", "required fields username and password"],
    confidence: "certain",
    message:
      "the source's Secret does not fit its URL: SSH needs `identity` and `known_hosts`, and HTTPS `username` and `password`",
    cures: { "create it anew for that URL": "flux create secret git NAME --url URL {-n}" },
  },
  {
    id: "gitops/bad-repository-url",
    says: ["spec.url in body should match ^(http"],
    confidence: "certain",
    message: "Flux takes no short git@HOST:PATH address",
    cures: { "write it as ssh://git@HOST/OWNER/REPOSITORY": "" },
  },
  {
    id: "gitops/no-such-path",
    says: ["invalid chart reference: … no such file or directory", "no values file found at path"],
    message: "the source has nothing at the path in `chart` or `valuesFiles`",
    cures: {
      "give it from the repository's root, and see that the source's `ignore` and .sourceignore leave it in": "",
    },
  },
  {
    id: "gitops/reference-missing",
    says: ["cross-namespace references have been blocked"],
    confidence: "certain",
    message: "this Flux runs with --no-cross-namespace-refs, and the source is in another namespace",
    cures: { "put a source in the same namespace": "" },
  },
  {
    id: "gitops/source-controller-unreachable",
    summary: "Flux's controllers cannot download from source-controller",
    says: ["http://source-controller. … <dial tcp|giving up after|context deadline exceeded>"],
    is: "app-fails",
    confidence: "likely",
    message:
      "the controller cannot fetch from source-controller: that Pod is down, the cluster's domain is not cluster.local, or DNS, a proxy or the Pod network is in the way",
    confirm: "kubectl -n flux-system get pods -o wide",
    cures: {
      "mend Pod traffic and DNS between nodes; bootstrap with --cluster-domain if yours differs, and put .cluster.local. in NO_PROXY":
        "",
    },
  },
  {
    id: "gitops/no-namespace",
    summary: "An object is applied without a namespace",
    says: [
      "namespace not specified<:|, error:> the server could not find the requested resource",
      "flux … /{object} namespace not specified",
    ],
    confidence: "certain",
    message: "Flux does not assume the namespace `default`, and this object names none",
    cures: { "set its `metadata.namespace`, or `targetNamespace` on the Kustomization": "" },
  },
  {
    id: "kustomize/not-a-resource",
    says: ["failed to decode Kubernetes YAML from {path}:"],
    confidence: "certain",
    causes: ["refused"],
    message: "without a kustomization.yaml, Flux reads every YAML file under `path`, and {path} is no valid manifest",
    cures: {
      "mend it, or if it is Helm values, a template or a tool's settings, list it in .sourceignore or narrow `path`":
        "",
    },
  },
  {
    id: "gitops/sync-fails",
    from: "Flux",
    says: ["immutable field detected, failed to delete object … not found"],
    is: "refused",
    confidence: "likely",
    message:
      "the manifest of this new object is invalid: with `force: true`, Flux takes the API server's refusal for an immutable field, and tries to delete an object that does not exist",
    confirm: "kustomize build PATH | kubectl apply --server-side --dry-run=server -f -",
    cures: {
      "correct the field that the dry run names, and push; without `force: true`, Flux reports that error itself": "",
    },
  },
  {
    id: "gitops/no-dry-run",
    summary: "A webhook does not support dry runs",
    from: "Flux",
    says: ["admission webhook {webhook} does not support dry run"],
    confidence: "certain",
    message: "the webhook {webhook} refuses dry runs, which Flux, `kubectl diff` and --dry-run=server make",
    cures: { "set `sideEffects: None` or `NoneOnDryRun` in its webhook configuration, or upgrade its operator": "" },
  },
  {
    id: "gitops/artifact-unavailable",
    summary: "Flux cannot pull or verify an OCI artifact",
    says: ["failed to verify the signature using provider", "signature verification of <commit|tag> … failed"],
    message: "the source is not signed with a key or identity that its `verify` accepts",
    cures: { "sign it, or add the signer's public key or identity to `verify`": "" },
  },
  {
    id: "gitops/artifact-unavailable",
    says: ["failed to <pull artifact from|determine artifact digest|determine the artifact tag for>"],
    is: "client-fails",
    confidence: "likely",
    message: "the registry has no such artifact or tag (without `ref`, Flux asks for `latest`), or wants a login",
    cures: {
      "set `ref.tag` or `ref.semver`, keep the tag out of `url`, and give `secretRef` or `provider` for a private registry":
        "",
    },
  },
  {
    id: "gitops/image-policy",
    summary: "An ImagePolicy selects no tag",
    says: [
      "<cannot determine latest tag for policy|unable to determine latest version from provided list|version list argument cannot be empty>",
    ],
    message: "no tag of the image fits the ImagePolicy's filter and range, or the ImageRepository has scanned none",
    cures: {
      "correct `filterTags` and the range (pre-releases need `-0`), and see that the scan works":
        "flux get images all -A",
    },
  },
  {
    id: "gitops/retries-exhausted",
    summary: "Flux has given up on a Helm release",
    says: [
      "Helm uninstall failed: uninstall: Release not loaded",
      "previous release attempt remediation failed",
      "<install|upgrade> retries exhausted",
      "exceeded maximum retries: cannot remediate failed release",
      "Failed to <install|upgrade> after {count} attempt",
      "missing target release for rollback",
    ],
    is: "client-fails",
    confidence: "likely",
    message: "the HelmRelease failed, and Flux will not try again until it changes; its Events hold the first error",
    confirm: "kubectl describe helmrelease NAME {-n} | kubewhy explain",
    cures: {
      "mend that error, then reset the count (or `flux suspend` and `flux resume` it); `remediation.retries` allows more tries":
        "flux reconcile helmrelease NAME {-n} --reset",
    },
  },
  {
    id: "gitops/suspended",
    says: ["resource is suspended"],
    when: ["flux"],
    message: "the object is suspended, so Flux does not reconcile it",
    cures: { "resume it": "flux resume KIND NAME {-n}" },
  },
  {
    id: "gitops/dependency-not-ready",
    says: [
      "waiting for <GitRepository|HelmRepository|OCIRepository|Kustomization|HelmRelease> … <context deadline exceeded|timed out waiting for the condition>",
    ],
    is: "client-fails",
    confidence: "likely",
    message:
      "the flux command only waited, and the controller did not succeed: a manifest is faulty, its Pod is not running, or it cannot reach the source from inside the cluster (DNS, a proxy, a blocked port 22)",
    confirm: "kubectl -n flux-system get pods",
    cures: {
      "read the object's own message, and mend that; where SSH is blocked, bootstrap with --token-auth": NOT_READY,
    },
  },
  {
    id: "gitops/dependency-not-ready",
    says: ["client rate limiter Wait returned an error: context deadline exceeded"],
    when: ["bootstrap failed with"],
    is: "client-fails",
    confidence: "likely",
    message:
      "the bootstrap only waited for its first sync, which fails: a manifest in the repository is faulty, or the cluster cannot reach the Git server",
    cures: { "read the object's own message, and mend that": NOT_READY },
  },
  {
    id: "gitops/dependency-not-ready",
    says: ["-controller: deployment not ready", "bootstrap failed with {count} health check failure"],
    is: "wait-fails",
    message:
      "Flux is installed, but its Pods are not ready, cannot reach the Git server from inside the cluster, or cannot apply what the repository holds",
    confirm: "kubectl -n flux-system get pods",
    cures: { "find the first thing that is not ready; where SSH is blocked, bootstrap with --token-auth": NOT_READY },
  },
  {
    id: "gitops/dependency-not-ready",
    summary: "Flux waits for something else",
    says: [
      "dependency {dependency} <is not ready|revision is not up to date>",
      "<Source is not ready, artifact not found|Source artifact not found|health check failed after|HelmChart is not ready>",
      "HelmChart {dependency} is not ready",
    ],
    is: "client-fails",
    message: "this only waits for {dependency|its source or its workloads}, which is where the fault is",
    cures: {
      "find the first thing that is not ready, and check the names and namespaces in `dependsOn` and `sourceRef`":
        NOT_READY,
    },
    cases: [
      {
        when: ["timeout waiting for: [{workload} status"],
        message:
          "{workload} was applied, and does not become ready within the Kustomization's timeout; the fault is in that object or its Pods",
        cures: { "find why it is not ready; raise `timeout` only if it is slow": "kubewhy diagnose -A" },
      },
    ],
  },
  {
    id: "gitops/no-namespace",
    says: ["{kind}/{object} not found<:|, error:> the server could not find the requested resource"],
    when: ["<flux|kustomization>"],
    message: "Flux does not assume the namespace `default`, and {object|this object} names none",
    cures: { "set its `metadata.namespace`, or `targetNamespace` on the Kustomization": "" },
  },
  {
    id: "api/missing-definition",
    says: [
      "no matches for kind {kind} in version {group}.toolkit.fluxcd.io/{version}",
      "unable to retrieve the complete list of server APIs: {group}.toolkit.fluxcd.io/{version}: <the server could not find the requested resource|no matches for>",
    ],
    causes: ["refused"],
    message:
      "the cluster's Flux does not serve {group}.toolkit.fluxcd.io/{version}: it is of another version than your manifests or `flux` command, or is not installed",
    confirm: "flux check",
    cures: {
      "install or upgrade Flux to match, or use the `apiVersion` that the check lists": "",
      "if the object is applied together with Flux itself, apply the CRDs first": "",
    },
    cases: [
      {
        when: ["image.toolkit.fluxcd.io/"],
        message:
          "Flux's image controllers are optional, and are not installed, or are of another version than the manifest",
        cures: { "bootstrap again with --components-extra=image-reflector-controller,image-automation-controller": "" },
      },
    ],
  },
  {
    id: "api/missing-definition",
    says: ["{object} dry-run failed … no matches for kind {kind} in version {version}"],
    derive: ({ found: { version = "" } }) =>
      /^[\w.-]+\.\w+\//.test(version) &&
      !/(?<!x-|gateway\.networking\.|snapshot\.storage\.)k8s\.io\/|fluxcd\.io\//.test(version)
        ? {}
        : undefined,
    causes: ["refused"],
    message:
      "the CRD for {kind} in {version} is not installed yet; Flux tries a Kustomization as a whole, so a HelmRelease in it that brings the CRD is never applied",
    cures: { "move the {kind} to a second Kustomization that `dependsOn` the one with the CRD": "" },
  },
  {
    id: "gitops/artifact-unavailable",
    says: ["failed to extract layer contents from artifact"],
    message:
      "the first layer of the OCI artifact is not the gzipped archive that Flux unpacks; a signed chart has several",
    cures: { "choose the layer with `layerSelector.mediaType`, and for a chart add `operation: copy`": "" },
  },
  {
    id: "name/invalid-key",
    says: ["with chart {chart}@{version}+ … metadata.labels: Invalid value: {label}: a valid label must be"],
    derive: ({ found: { label = "" } }) => (label.includes("+") ? {} : undefined),
    causes: ["refused"],
    confidence: "certain",
    message:
      "Flux adds `+` and the revision to the chart's version, and the chart copies that version into a label, which may not hold a `+`",
    cures: {
      'in the chart, write `.Chart.Version | replace "+" "_"`': "",
      "or keep the version as it is: use a HelmRepository, with `reconcileStrategy: ChartVersion`": "",
    },
  },
  {
    id: "gitops/bad-substitution",
    says: ["dry-run failed … Invalid value: null: {field} in body must be of type string"],
    causes: ["refused"],
    message:
      "`{field}` is empty; if it holds a variable, a Kustomization with `postBuild` does not define it, and has replaced it with nothing",
    cures: {
      "define the variable in the Kustomization that applies this file, or escape it as `$${VAR}`; otherwise give the field a value":
        "",
    },
  },
]);
