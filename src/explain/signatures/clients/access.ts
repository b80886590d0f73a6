import { FORBIDDEN, smallestGrant } from "../../derive/access.ts";
import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { ON_GKE } from "../settings.ts";

/** What the caller may do. */
export const accessSignatures = signatures({ from: "kubectl", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "rbac/missing-role",
    from: "the API server",
    says: ["RBAC: <clusterrole|role|[clusterrole|[role>.rbac.authorization.k8s.io {role} not found"],
    confidence: "certain",
    causes: ["no-rights"],
    message: "the binding exists, but its role {role} does not",
    cures: { "create the role, or correct the binding's `roleRef`; look for an error when the role was applied": "" },
  },
  {
    id: "rbac/escalation",
    summary: "The caller tries to grant rights that it does not have",
    from: "the API server",
    says: ["is attempting to grant RBAC permissions not currently held", "attempt to grant extra privileges"],
    confidence: "certain",
    causes: ["refused"],
    message:
      "the caller is not bound to cluster-admin, and nobody may create or bind a role with more rights than their own",
    cures: {
      "have a cluster-admin apply it (on GKE, bind cluster-admin to your own account first), or give the caller the listed permissions, or the verbs `escalate` and `bind` on roles":
        "",
    },
    cases: [
      {
        when: ["ruleResolutionErrors=[<clusterroles|roles>.rbac.authorization.k8s.io {role} not found"],
        message:
          "the caller is bound to a role that does not exist, so it holds no rights to pass on; cluster-admin is missing where the API server runs without RBAC",
        cures: { "start the API server with RBAC in --authorization-mode, or create the role": "" },
      },
      {
        when: [
          "user system:serviceaccount:{home}:{account} (groups=",
          "user=&{system:serviceaccount:{home}:{account} ",
        ],
        message:
          "ServiceAccount {home}/{account} creates or binds a role with rights that it does not have itself, which RBAC forbids",
        cures: { "add the listed permissions to its own role, or the verbs `escalate` and `bind` on roles": "" },
      },
      {
        when: [...ON_GKE, "<@gmail.com|gserviceaccount.com>", "user=& … @ … ownerrules="],
        message:
          "your Google account is not bound to cluster-admin, and nobody may create a role with more rights than their own",
        cures: {
          "bind it, with the address in its exact case; that takes the IAM role Kubernetes Engine Admin":
            "kubectl create clusterrolebinding own-admin --clusterrole=cluster-admin --user=$(gcloud config get-value account)",
        },
      },
    ],
  },
  {
    id: "cloud/identity-not-mapped",
    from: "the API server",
    says: ["is forbidden: User client cannot {verb} resource"],
    message: "the user `client` is GKE's legacy client certificate, which has no rights under RBAC",
    cures: {
      "log in with a Google token instead: unset container/use_client_certificate and fetch the credentials again; in Terraform, drop `client_certificate` and `client_key`":
        "",
    },
  },
  {
    id: "cloud/identity-not-mapped",
    from: "the API server",
    says: ["is forbidden: User cannot {verb} resource"],
    message:
      "the caller has an empty user name: on EKS, its entry in aws-auth lacks `username` and `groups`, or has them wrongly indented",
    cures: {
      "give the entry a `username`, and `groups` that a binding names; or use an access entry instead":
        "kubectl edit configmap aws-auth -n kube-system",
    },
  },
  {
    id: "rbac/forbidden",
    from: "the API server",
    says: [...FORBIDDEN, "is forbidden: User {user} cannot {verb}"],
    per: "user",
    yieldsTo: ["admission/autopilot"],
    derive: smallestGrant,
    is: "no-rights",
    causes: ["refused"],
    confidence: "certain",
    message: "RBAC does not let {who|the caller} {verb|do this to} {target|the resource} {where|there}[[: {why}]]",
    confirm: "kubectl auth can-i {canI|--list}",
    cures: {
      "[[the binding's subject is {lookAlike}, in the wrong namespace: change `subjects[].namespace` to that of {who}]]":
        "",
      "grant it with a {roleKind|Role} and a {bindingKind|RoleBinding}[[: {rule}]]":
        "[[kubectl create {createRole} && kubectl create {createBinding}]]",
      "[[better, give the Pod a ServiceAccount of its own with `serviceAccountName`: every Pod in the namespace shares `{defaultAccount}`]]":
        "",
      "[[if the program is meant for one namespace only, have it watch just that, as it now asks {everywhere}]]": "",
      "if a binding exists already, check its subject's name and namespace, and the rule's apiGroups; after an upgrade, apply the RBAC of the same release as the image":
        "",
    },
    cases: [
      {
        when: ["panic: secrets kubernetes-dashboard-{secret} is forbidden"],
        message:
          "the Dashboard looks for its Secrets in another namespace than it is installed in, where its Role gives it nothing",
        cures: { "set its --namespace argument, and the namespace of its Role and binding, to where it runs": "" },
      },
      {
        when: ["User system:serviceaccount:{home}:kubernetes-dashboard cannot"],
        message:
          "the Dashboard is using its own ServiceAccount, which may see next to nothing: the login was skipped, or made with that account's token",
        cures: {
          "create a ServiceAccount for yourself, bind it to `view` or as much more as you need, and log in with its token":
            "kubectl create token SERVICEACCOUNT -n kubernetes-dashboard",
        },
      },
      {
        when: ["cannot create <|resource ><tokenreviews|subjectaccessreviews>"],
        message:
          "{who|the caller} checks its own clients' tokens with the API server, and is not bound to system:auth-delegator; a binding may name the account in another namespace",
        cures: {
          "bind it":
            "kubectl create clusterrolebinding NAME --clusterrole=system:auth-delegator --serviceaccount=NAMESPACE:ACCOUNT",
        },
      },
      {
        when: ["User developer cannot"],
        message:
          "you are logged in as `developer`, an ordinary user, who may not {verb|do this to} {target|the resource} {where|there}",
        cures: {
          "have an admin grant it with a {roleKind|Role} and a {bindingKind|RoleBinding}[[: {rule}]]":
            "[[kubectl create {createRole} && kubectl create {createBinding}]]",
          "on an OpenShift of your own, log in as its admin": "oc login -u kubeadmin",
        },
      },
    ],
  },
  {
    id: "rbac/forbidden",
    from: "the API server",
    says: [
      "the server does not allow access to the requested resource",
      "Kubernetes API <forbidden access|access is forbidden>",
      "<Error from server (Forbidden)|failed to download openapi|couldn't get current server API group list>: unknown",
      "Failed to list {type}: Forbidden: /api",
      "Failed to watch {type}: unknown",
      "watch: unknown (get {type})",
      "Are you missing serviceaccount permissions",
      "ApiException: (403)",
      "Configured service account doesn't have access",
    ],
    unless: FORBIDDEN,
    yieldsTo: ["admission/missing-service-account"],
    is: "no-rights",
    confidence: "likely",
    message:
      "RBAC refuses the request, and the client does not say which: the caller's ServiceAccount is bound to no role, or that lacks a verb (often `watch`, or `get` on a subresource)",
    cures: {
      "apply the program's ClusterRole and ClusterRoleBinding, and run it under the ServiceAccount that they name": "",
    },
  },
  {
    id: "rbac/forbidden",
    says: ["auth can-i"],
    derive: ({ paste, line }) => {
      const below = paste.lines.find(({ number, text }) => number > line.number && !text.startsWith("Warning:"));
      return /^\s*no(?: - |\s*$)/.test(below?.text ?? "") ? {} : undefined;
    },
    is: "no-rights",
    severity: "warning",
    message:
      "no binding grants that to the caller there, or the question is off: `--as` needs system:serviceaccount:NAMESPACE:NAME, `-n` the binding's namespace, and a subresource --subresource",
    cures: {
      "if it should be allowed, compare the binding's subject and namespace, and the rule's apiGroups, with the question":
        "kubectl get rolebindings,clusterrolebindings -A -o wide",
    },
  },
  {
    id: "rbac/no-token",
    from: "the program",
    says: [
      "/var/run/secrets/kubernetes.io/serviceaccount/<token|namespace|ca.crt>: no such file",
      "KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT must be defined",
      "Service <host/port is not set|token file does not exist|certification file does not exist|certification file does not exists>",
      "<NoSuchFileException:|FileNotFoundException:|No such file or directory:|Could not find a part of the path|CA certificate file> /var/run/secrets/kubernetes.io/serviceaccount",
      "unable to find leader election namespace",
      "Error reading service account token from",
      "ENOENT: no such file or directory, open /var/run/secrets/kubernetes.io/serviceaccount",
    ],
    causes: ["app-fails"],
    message:
      "the program looks for in-cluster credentials, and the Pod's ServiceAccount token is not mounted; or it runs outside a Pod, without a kubeconfig",
    cures: {
      "in a Pod, set `automountServiceAccountToken: true`; outside one, give it a kubeconfig (KUBECONFIG, --kubeconfig) or have it load one":
        "",
    },
    cases: [
      {
        when: ["automountServiceAccountToken: false", "automount_service_account_token"],
        message: "`automountServiceAccountToken` is off, so the Pod has no token for the program to call the API with",
        cures: { "set `automountServiceAccountToken: true` on the Pod or its ServiceAccount": "" },
      },
      {
        when: [
          "KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT must be defined",
          "<Service host/port is not set|unable to find leader election namespace|go run |make run |docker run |locally>",
        ],
        message: "the program runs outside a Pod, and loads the in-cluster configuration, which exists only inside one",
        cures: {
          "give it a kubeconfig (KUBECONFIG, --kubeconfig) or have it load one, with `load_kube_config()` or `clientcmd`; or run it in the cluster":
            "",
        },
      },
    ],
  },
  {
    id: "rbac/forbidden",
    from: "the API server",
    says: ["User {user} cannot {request…} in project {project}", "User {user} cannot {request…} in the cluster"],
    derive: whereHole("request", /^\w+ (?:all )?[\w./]+$/),
    is: "no-rights",
    causes: ["refused"],
    confidence: "certain",
    message: "{user} has no role that lets it {request|do this} in {project|the whole cluster}",
    cures: {
      "grant it one, such as `view` or `edit`; for the whole cluster, use `oc adm policy add-cluster-role-to-user`":
        "oc policy add-role-to-user view {user} -n {project}",
    },
  },
  {
    id: "rbac/forbidden",
    from: "the API server",
    says: ["cannot {verb} resource {resource} in API group"],
    unless: FORBIDDEN,
    is: "no-rights",
    isLastResort: true,
    confidence: "likely",
    message:
      "RBAC does not let the caller {verb} {resource}: no binding gives it a role with that rule, as when a Pod runs as the default ServiceAccount",
    cures: {
      "bind a Role with that rule to the user that the whole message names; for the cluster scope, a ClusterRole": "",
    },
  },
  {
    id: "rbac/forbidden",
    from: "the kubelet",
    says: [
      "Forbidden (user=system:serviceaccount:{account}, verb={verb}, resource=nodes, <subresource|subresource(s)>=<|[><stats|metrics|log|spec|pods>",
    ],
    confidence: "certain",
    message: "the kubelet refuses ServiceAccount {account}, whose ClusterRole lacks that subresource of nodes",
    cures: { "grant it `get` on the one that the message names, such as nodes/metrics or nodes/stats": "" },
  },
  {
    id: "rbac/forbidden",
    from: "Prometheus",
    says: [":10250/metrics … server returned HTTP status <403 Forbidden|401 Unauthorized>"],
    confidence: "likely",
    message:
      "the kubelet does not admit the scraper's token: its webhook authentication is off, or the scraper's ClusterRole lacks nodes/metrics",
    cures: {
      "set `authentication.webhook.enabled: true` and `authorization.mode: Webhook` for the kubelet, and grant `get` on nodes/metrics":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    from: "the API server",
    says: [
      "is forbidden: node {node} can only <delete|create|evict> <pods with spec.nodeName set to itself|mirror pods>",
      "pod does not have kubernetes.io/config.mirror annotation, node {node} can only create mirror pods",
    ],
    when: ["<Error from server|kubectl>"],
    confidence: "certain",
    message: "kubectl uses the kubelet's kubeconfig, and so has only the rights of node {node}",
    confirm: "kubectl auth whoami; echo $KUBECONFIG",
    cures: { "use a copy of /etc/kubernetes/admin.conf instead of kubelet.conf": "" },
  },
]);
