import { signatures } from "../../signature.ts";

/** Terraform names the failing resource in one of these ways. */
const RESOURCE = [
  "<with|in resource|in data> <kubernetes_|helm_release|kubectl_manifest>",
  ".<kubernetes_|helm_release.|kubectl_manifest.>",
  "<.tf line|terraform apply|terraform plan|terraform destroy|provider kubernetes>",
];

/** Terraform's kubernetes, helm and kubectl providers. */
export const terraformSignatures = signatures({ from: "Terraform", causes: ["api-unreachable", "refused"] }, [
  {
    id: "terraform/provider-not-configured",
    summary: "Terraform's provider does not know the cluster",
    says: [
      "http://localhost/<api|apis|version|openapi> … <connection refused|actively refused>",
      "Kubernetes cluster unreachable: invalid configuration: no configuration has been provided",
      "the server could not find the requested resource (<post|get> <configmaps|namespaces|secrets|serviceaccounts>",
    ],
    when: [...RESOURCE, "Error: <Get|Post> http://localhost/api"],
    message:
      "the provider has no cluster address, and falls back to localhost: it has no `config_path` or `host`, or those come from a cluster that this run creates or replaces, and are not known yet",
    cures: {
      "give the provider `config_path`, or `host`, `cluster_ca_certificate` and an `exec` login; it does not read ~/.kube/config by itself":
        "",
      "apply the cluster first, and keep what runs in it in a state of its own; take `depends_on` off the cluster's data sources":
        "terraform apply -target=CLUSTER",
    },
    cases: [
      {
        when: ["<module.eks|aws_auth|aws_eks_cluster|google_container_cluster|azurerm_kubernetes_cluster>"],
        message:
          "the provider has no cluster address, and falls back to localhost: its `host` comes from a cluster that this run creates, changes or has destroyed, and is not known yet; else the provider block is missing",
        cures: {
          "set `host`, `cluster_ca_certificate` and an `exec` login from the cluster's own outputs, not from data sources with `depends_on`":
            "",
          "apply the cluster first, and keep what runs in it in a state of its own; if it is gone, remove its objects with `terraform state rm`":
            "terraform apply -target=CLUSTER",
        },
      },
    ],
  },
  {
    id: "terraform/provider-not-configured",
    says: ["Failed to construct REST client", "cannot create <REST|discovery|dynamic> client: no client config"],
    message:
      "`kubernetes_manifest` asks the cluster while planning, and the provider has none yet: the cluster is created in this same run, or the provider is not configured",
    cures: {
      "create the cluster in an earlier apply, or use `helm_release` or `kubectl_manifest`, which wait until apply":
        "terraform apply -target=CLUSTER",
    },
  },
  {
    id: "terraform/provider-not-configured",
    says: ["The configmap aws-auth does not exist"],
    message:
      "the provider is not pointed at the new EKS cluster, or aws-auth is not there yet: only a managed node group or a Fargate profile creates it",
    cures: {
      "configure the kubernetes provider from the module's outputs; with only self-managed nodes, set `create_aws_auth_configmap = true`":
        "",
    },
  },
  {
    id: "api/missing-definition",
    says: [
      "API did not recognize GroupVersionKind from manifest",
      "Failed to determine GroupVersionResource for manifest",
    ],
    also: ["no matches for kind {kind} in group"],
    yieldsTo: ["login/unauthorized"],
    message:
      "`kubernetes_manifest` looks up the CRD of {kind|its kind} while planning, and it is not installed yet, whatever `depends_on` says; or the kind is misspelt",
    cures: { "install the CRDs in an earlier apply, or use `kubectl_manifest` or a chart for the custom resource": "" },
  },
  {
    id: "apply/already-exists",
    says: ["{object} already exists", "Cannot create resource that already exists"],
    when: RESOURCE,
    derive: ({ text }) => (/Error: [\w.]+ "|Cannot create resource/.test(text) ? {} : undefined),
    message: "{object|the object} exists in the cluster, and is not in Terraform's state",
    cures: { "import it, or delete it from the cluster": "terraform import ADDRESS NAMESPACE/NAME" },
  },
  {
    id: "terraform/provider-version",
    summary: "The configuration is written for another release of the provider",
    says: [
      "An argument named load_config_file is not expected here",
      "Blocks of type <kubernetes|set|set_sensitive> are not expected here",
      "An argument named <kubernetes|set> is not expected here",
    ],
    message:
      "the provider's major version has changed: kubernetes 2 dropped `load_config_file`, and helm 3 takes `kubernetes = {…}` and `set = […]` where 2 took blocks",
    cures: { "rewrite it for the installed version, or pin the old one in `required_providers`": "" },
  },
  {
    id: "terraform/changed-by-server",
    summary: "The server stores a manifest differently from the plan",
    says: ["When applying changes to … kubernetes_manifest … produced an unexpected new value: {field}:"],
    message: "the API server or a webhook rewrote `{field}`, and `kubernetes_manifest` expects it as planned",
    cures: { "write the value as the server stores it, or list the field in `computed_fields`": "" },
  },
  {
    id: "certificate/unknown-authority",
    says: ["x509: certificate signed by unknown authority"],
    when: ["<with|in resource> <kubernetes_|kubectl_manifest>"],
    unless: ["<failed calling|conversion> webhook"],
    message:
      "the provider does not have this cluster's CA: `cluster_ca_certificate` is missing or not decoded, or it reads a kubeconfig of another cluster",
    cures: { "set it with `base64decode(…)` from the cluster's own output, and unset KUBE_CONFIG_PATH": "" },
  },
  {
    id: "deletion/finalizer",
    says: ["kubernetes_namespace … Still destroying … Error: context deadline exceeded"],
    causes: ["wait-fails"],
    message:
      "the namespace is stuck in Terminating: an object in it has a finalizer whose controller was destroyed first, or an APIService is unavailable",
    confirm: "kubectl get namespace NAME -o jsonpath='{.status.conditions}'",
    cures: {
      "remove what its conditions name, and with `depends_on` have such objects destroyed before their controller": "",
    },
  },
  {
    id: "rollout/stalled",
    says: ["Waiting for rollout to finish: {wanted} replicas wanted"],
    is: "wait-fails",
    message: "Terraform applied the workload, and its Pods did not become ready; their Events say why",
    cures: { "look at them": "kubewhy diagnose {-n}" },
  },
  {
    id: "terraform/provider-version",
    says: ["does not have a provider named registry.terraform.io/hashicorp/kubectl"],
    message: "the kubectl provider is not HashiCorp's, and a module that uses it does not name its `source`",
    cures: {
      "declare it with its source, such as gavinbunney/kubectl, in `required_providers` of every module that uses it":
        "",
    },
  },
  {
    id: "terraform/provider-not-configured",
    says: ["<cluster_ca_certificate|client_certificate|client_key> is not a valid PEM encoded"],
    message:
      "the provider takes certificates and keys as plain PEM, and this one is still in base64, as clusters put it out; or it is empty",
    cures: { "wrap it in `base64decode(…)`, or read a PEM file with `file(…)`": "" },
  },
  {
    id: "terraform/provider-not-configured",
    says: ["'host' is not a valid URL"],
    when: ["<provider|terraform>"],
    message:
      "the provider's `host` lacks https://, as GKE's endpoint does, or is empty because the cluster does not exist yet",
    cures: { "put https:// in front, and apply the cluster first": "" },
  },
  {
    id: "terraform/provider-not-configured",
    says: [
      "resource [<v1|apps/v1|rbac.authorization.k8s.io/v1|storage.k8s.io/v1|networking.k8s.io/v1|batch/v1>/{kind}] isn't valid for cluster",
    ],
    message:
      "every cluster has {kind}, so the kubectl provider is not reaching yours: it has no block of its own, or reads another kubeconfig",
    cures: {
      'give `provider "kubectl"` the `host`, CA and login of the kubernetes provider, with `load_config_file = false`':
        "",
    },
  },
  {
    id: "api/missing-definition",
    says: ["resource [{resource}] isn't valid for cluster"],
    yieldsTo: ["terraform/provider-not-configured"],
    message:
      "the cluster does not serve {resource}: its CRD is not installed yet or has another version; else the kubectl provider is pointed at another cluster",
    cures: {
      "have the manifest `depends_on` what installs the CRD, and check its `apiVersion` and the provider's own block":
        "",
    },
  },
  {
    id: "yaml/syntax",
    says: ["Call to function yamldecode failed: … unexpected extra content after value"],
    message: "the file has several YAML documents, and `yamldecode` and `kubernetes_manifest` take one",
    cures: { "split it with `provider::kubernetes::manifest_decode_multi`, and use `for_each`": "" },
  },
  {
    id: "api/wrong-namespace",
    says: ["Resources of type {type…} require a namespace"],
    message: "the manifest has no `metadata.namespace`, and unlike kubectl `kubernetes_manifest` does not fill one in",
    cures: { "set it, even for default": "" },
  },
  {
    id: "apply/stale-version",
    says: [
      "<status|creationTimestamp|resourceVersion|uid|managedFields> attribute key is not allowed in manifest configuration",
    ],
    message:
      "the manifest carries fields that only the server writes, as exports and generated CRDs do, and `kubernetes_manifest` refuses them",
    cures: { "remove `status` and those of `metadata` from it": "" },
  },
  {
    id: "apply/field-conflict",
    says: ["There was a field manager conflict when trying to apply the manifest for {object}"],
    message:
      "another manager, such as kubectl, Helm or a controller, owns fields of {object} that Terraform would change",
    cures: {
      "leave those fields out; or, if Terraform is to own them, set `force_conflicts = true` in `field_manager`": "",
    },
  },
  {
    id: "terraform/provider-version",
    says: ["Unexpected Identity Change: During the read operation"],
    when: RESOURCE,
    message:
      "an apply that failed half way has left the resource in the state without its identity, which the provider checks since 2.38",
    cures: {
      "upgrade the provider; if it stays, take the resource out of the state and import it again":
        "terraform state rm ADDRESS && terraform import ADDRESS NAMESPACE/NAME",
    },
  },
  {
    id: "rollout/stalled",
    says: [
      "kubernetes_persistent_volume_claim … Still creating … <client rate limiter Wait returned an error: |Error: >context deadline exceeded",
    ],
    message:
      "Terraform waits for the claim to be bound, and with `WaitForFirstConsumer` that takes a Pod, which Terraform creates only afterwards; else nothing provisions it",
    cures: { "set `wait_until_bound = false` on the claim, and check its StorageClass": "" },
  },
  {
    id: "rollout/stalled",
    says: ["<load_balancer[0].ingress|load_balancer_ingress> is empty list of object"],
    message: "the Service or Ingress has no load balancer address yet when Terraform reads it",
    cures: { "set `wait_for_load_balancer = true`; if no address ever comes, read the object's Events": "" },
  },
  {
    id: "add-on/too-old",
    says: [
      "Failed to create Ingress {object} because: the server could not find the requested resource (post ingresses.extensions)",
    ],
    confidence: "certain",
    message: "the resource `kubernetes_ingress` uses extensions/v1beta1, which Kubernetes 1.22 removed",
    cures: {
      "use `kubernetes_ingress_v1`, which uses networking.k8s.io/v1, and whose backend is `service { name, port { number } }`":
        "",
    },
  },
  {
    id: "apply/already-exists",
    says: ["Error: configmaps aws-auth already exists"],
    message:
      "EKS has created aws-auth itself, as it does for a managed node group or a Fargate profile, and Terraform tries to create it too",
    cures: {
      "manage the existing one with `kubernetes_config_map_v1_data` (in the EKS module, `create_aws_auth_configmap = false`), or move to access entries":
        "",
    },
  },
  {
    id: "value/wrong-type",
    says: ["Failed to morph manifest to OAPI type", "Manifest configuration incompatible with resource schema"],
    message:
      "the manifest does not fit the schema of its kind in this cluster: a field is unknown to the installed CRD, or is a list where a map belongs, or the reverse",
    cures: {
      "compare the attribute that the message names with `kubectl explain`, and upgrade the CRD if the field is newer":
        "",
    },
  },
  {
    id: "terraform/provider-not-configured",
    says: ["Error: Invalid configuration for API client"],
    message:
      "the provider cannot use the cluster with the address and credentials that it is given: they are empty or not known yet, or the token has expired",
    cures: {
      "read the line below the message; give the provider `config_path`, or `host` and an `exec` login, of a cluster that exists":
        "",
    },
  },
]);
