import { signatures } from "../../signature.ts";

/** Argo CD's own parts. */
export const argoComponentSignatures = signatures({ from: "Argo CD", causes: ["client-fails"] }, [
  {
    id: "gitops/repo-server-down",
    says: [
      "code = Unavailable … authentication handshake failed: tls: first record does not look like a TLS handshake",
    ],
    when: ["<argo|ComparisonError>"],
    message:
      "Argo CD calls its repo server with TLS and gets plain text: the repo server runs with --disable-tls, or a mesh sidecar stands between them",
    cures: {
      "turn TLS on in the repo server again; where a mesh encrypts the traffic, give the controller and the server --repo-server-plaintext":
        "",
    },
  },
  {
    id: "gitops/repo-server-down",
    summary: "Argo CD's repo server does not answer",
    says: [
      "code = Unavailable … :8081",
      "lookup {service}repo-server",
      "code = Unavailable desc = <name resolver error|dns: A record lookup error>",
    ],
    when: ["<argo|ComparisonError|repo|Failed to load target state>"],
    is: "app-fails",
    confidence: "likely",
    message:
      "argocd-repo-server is not running, often for lack of memory, or the Pod network does not let Argo CD reach it",
    confirm: "kubectl -n argocd get pods -o wide",
    cures: {
      "if it restarts, give it more memory; if it runs, allow Pod traffic between nodes (8081, DNS), and keep it out of any proxy with NO_PROXY":
        "kubewhy diagnose -n argocd",
    },
    cases: [
      {
        when: ["<lookup argocd|name resolver error|record lookup error|produced zero addresses>"],
        message:
          "Argo CD cannot resolve argocd-repo-server: the cluster's DNS is down, or the Pod network or a NetworkPolicy blocks it",
        cures: { "mend CoreDNS and Pod traffic between nodes, and restart Argo CD": "kubewhy diagnose -n kube-system" },
      },
      {
        when: [":8081: <i/o timeout|connect: no route to host>"],
        message: "Pod traffic to argocd-repo-server is dropped, by a firewall between the nodes or a NetworkPolicy",
        cures: {
          "allow Pod traffic between all nodes (in their security group or firewall), and port 8081 in the NetworkPolicies":
            "",
        },
      },
    ],
  },
  {
    id: "gitops/redis-down",
    summary: "Argo CD cannot use its Redis",
    says: [
      "<NOAUTH Authentication required|WRONGPASS invalid username-password pair>",
      "secret argocd-redis not found",
    ],
    when: ["<argocd-|ComparisonError|Failed to load target state|cached app|Unable to load data>"],
    message:
      "Argo CD's parts and Redis do not share the password in the Secret argocd-redis, which an init step creates",
    cures: {
      "see that the Secret exists (the redis-secret-init container or Job makes it), then restart Redis and all of Argo CD":
        "kubectl -n argocd rollout restart deployment,statefulset",
    },
  },
  {
    id: "gitops/redis-down",
    says: [
      "dial tcp {address}:6379: … <i/o timeout|connection refused|no route to host>",
      "error getting cached app <managed resources|resource tree|state>",
      "cache: key is missing",
    ],
    when: ["<argocd-|cache: key is missing|cached app|Unable to load data|Failed to save cluster|Failed to cache app>"],
    is: "app-fails",
    confidence: "likely",
    message:
      "Argo CD's cache is empty or out of reach: argocd-redis or the application controller is down, or a NetworkPolicy or the Pod network blocks them",
    confirm: "kubectl -n argocd get pods,networkpolicies",
    cures: {
      "mend what is not ready, allow port 6379 between the Pods, and restart the controller":
        "kubectl -n argocd rollout restart statefulset argocd-application-controller",
    },
  },
  {
    id: "gitops/render-too-slow",
    summary: "Rendering an Application takes longer than Argo CD allows",
    says: [
      "failed timeout after {time}",
      "<helm|kustomize> … failed signal: killed",
      "<ComparisonError|failed to generate manifest> … code = DeadlineExceeded",
    ],
    yieldsTo: ["gitops/repository-unreachable"],
    message:
      "argocd-repo-server runs out of time or memory while it fetches and renders: the repository or chart is large, or the server is starved or cut off",
    cures: {
      "give it more CPU, memory and replicas, and raise ARGOCD_EXEC_TIMEOUT and `controller.repo.server.timeout.seconds`":
        "",
    },
  },
  {
    id: "gitops/cli-version",
    says: ["code = Unimplemented desc = unknown method {method} for service repository.RepoServerService"],
    message: "argocd-repo-server is of an older version than the rest of Argo CD",
    cures: {
      "give all its parts one image tag; look for an override in the values, or a rollout that is stuck":
        "kubectl -n argocd get pods -o wide",
    },
  },
  {
    id: "gitops/source-too-large",
    summary: "An Application's source is too large for Argo CD",
    says: [
      "exceeded max combined manifest file size",
      "code = ResourceExhausted desc = grpc: <received|trying to send> message larger than max",
    ],
    when: ["<argo|ComparisonError|manifest>"],
    message: "the Application renders more than Argo CD passes between its parts",
    cures: {
      "narrow `path` or split the Application, or raise ARGOCD_GRPC_MAX_SIZE_MB and `reposerver.max.combined.directory.manifests.size`":
        "",
    },
  },
  {
    id: "gitops/server-key-missing",
    summary: "argocd-secret lacks the server's key",
    says: ["server.secretkey is missing"],
    causes: ["app-fails"],
    message:
      "argocd-server writes its key into argocd-secret when it starts; it has not started, or the Secret was overwritten since",
    cures: {
      "restart argocd-server (or mend what stops it), and keep syncs from replacing that Secret's data":
        "kubectl -n argocd rollout restart deployment argocd-server",
    },
  },
  {
    id: "gitops/keyring-fails",
    summary: "Argo CD's repo server cannot make its GnuPG key",
    says: ["gpg --no-permission-warning … --gen-key … failed"],
    causes: ["app-fails"],
    message:
      "gpg fails in argocd-repo-server, usually because the node's old runtime or kernel refuses a system call under the RuntimeDefault seccomp profile",
    cures: {
      "upgrade the node's runtime and libseccomp; if you do not verify commit signatures, set ARGOCD_GPG_ENABLED=false":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    says: [
      "User system:serviceaccount:{home}:openshift-gitops-argocd-application-controller cannot {verb} resource {resource} in API group … in the namespace {namespace}",
    ],
    causes: ["refused"],
    message:
      "OpenShift GitOps has no rights in the namespace {namespace}; it manages only those that are labelled for it",
    cures: {
      "label the namespace; for a kind that `admin` does not cover, bind a role too":
        "kubectl label namespace {namespace} argocd.argoproj.io/managed-by={home}",
    },
  },
  {
    id: "rbac/forbidden",
    says: [
      "User system:serviceaccount:{home}:argocd-application-controller cannot {verb} resource {resource} in API group … at the cluster scope",
    ],
    derive: ({ found }) => (found.home === "argocd" ? undefined : {}),
    causes: ["refused"],
    confidence: "certain",
    message:
      "Argo CD is installed in {home}, and the ClusterRoleBindings of its manifests name its accounts in `argocd`; or this is its namespaced install, which has none",
    confirm: "kubectl get clusterrolebinding argocd-application-controller -o wide",
    cures: {
      "set the subjects' namespace to {home} in Argo CD's ClusterRoleBindings, as Kustomize's `namespace` does": "",
    },
  },
  {
    id: "rbac/forbidden",
    says: [
      "User system:serviceaccount:{home}:{instance}-argocd-application-controller cannot {verb} resource {resource} in API group … in the namespace {namespace}",
    ],
    causes: ["refused"],
    message:
      "this Argo CD has no rights in the namespace {namespace}; one that the operator runs manages only those that are labelled for it",
    cures: {
      "label the namespace; without the operator, bind a role there":
        "kubectl label namespace {namespace} argocd.argoproj.io/managed-by={home}",
    },
  },
  {
    id: "rbac/forbidden",
    says: [
      "User system:serviceaccount:{home}:argocd-server cannot {verb} resource applications in API group argoproj.io in the namespace {namespace}",
    ],
    derive: ({ found }) => (found.home === found.namespace ? undefined : {}),
    causes: ["refused"],
    confidence: "certain",
    message:
      "argocd-server may not {verb} Applications in {namespace}; those outside its own namespace need a ClusterRole that its manifests leave out",
    cures: {
      "apply Argo CD's examples/k8s-rbac/argocd-server-applications, and list the namespace in `application.namespaces`":
        "",
    },
  },
  {
    id: "gitops/notification-fails",
    summary: "Argo CD cannot send a notification",
    says: ["notification service {service} is not supported"],
    message:
      "argocd-notifications-cm defines no service named {service}; one under `service.TYPE.NAME` goes by its NAME, not its type",
    cures: {
      "define it there, and use its name in the annotation notifications.argoproj.io/subscribe.TRIGGER.NAME": "",
    },
  },
  {
    id: "gitops/reference-missing",
    says: ["config referenced {key}, but key does not exist in secret"],
    message: "Argo CD's settings refer to {key}, and its Secret has no such key",
    cures: {
      "add the key, without the `$`, to argocd-notifications-secret or, for SSO, argocd-secret; another Secret is named as `$SECRET:KEY`, and needs the label app.kubernetes.io/part-of: argocd":
        "",
    },
  },
  {
    id: "gitops/notification-fails",
    says: ["Failed to parse new settings: … service type {type} is not supported"],
    message: "argocd-notifications-cm has a key `service.{type}`, and there is no such type of service",
    cures: {
      "write the key as `service.TYPE` or `service.TYPE.NAME`, with a type such as slack, email or webhook": "",
    },
  },
  {
    id: "gitops/webhook-refused",
    summary: "Argo CD refuses a webhook of the Git server",
    says: ["Webhook processing failed: … <HMAC verification failed|X-Gitlab-Token validation failed>"],
    message:
      "the webhook's secret at the Git server is not the one in argocd-secret, which often has a stray newline from `echo`",
    cures: { "set the same value in both, under `stringData`, and have the webhook send application/json": "" },
  },
  {
    id: "gitops/server-unreachable",
    summary: "Argo CD's web page cannot reach its server",
    says: ["Unable to load data: Request has been terminated"],
    is: "client-fails",
    message:
      "the browser's call to argocd-server broke off: the port-forward has ended, a proxy in between has cut or redirected it, or the server has restarted",
    confirm: "kubectl -n argocd get pods",
    cures: {
      "start the port-forward again or log in to the proxy again, and reload; raise the proxy's timeout if only slow calls fail":
        "",
    },
  },
  {
    id: "api/missing-definition",
    says: ["OutOfSync Missing the server could not find the requested resource"],
    causes: ["refused", "client-fails"],
    message:
      "the Application's destination cluster does not serve that kind: its CRD is not installed there, or its API version is gone",
    cures: { "install the CRD in an earlier sync wave, or correct the `apiVersion`": "" },
    cases: [
      {
        when: ["argoproj.io <Application|AppProject|ApplicationSet> … the server could not find"],
        message: "Argo CD's own objects are sent to a cluster that does not run Argo CD",
        cures: {
          "give the parent Application the destination https://kubernetes.default.svc, and Argo CD's namespace": "",
        },
      },
    ],
  },
  {
    id: "gitops/cluster-unreachable",
    says: ["controller is configured to ignore cluster {cluster}"],
    message:
      "the application controller's replicas share the clusters out, and none takes {cluster}: ARGOCD_CONTROLLER_REPLICAS differs from their number, the cluster's Secret names a `shard` that is not there, or this release has a bug",
    cures: { "make the two numbers agree and restart the controller; if they do, upgrade Argo CD": "" },
  },
  {
    id: "gitops/cluster-unreachable",
    says: ["<getting credentials: exec: |>executable argocd-k8s-auth failed"],
    message:
      "Argo CD's Pods have no cloud identity to log in to the cluster with, or may not assume the role in the cluster's Secret",
    cures: {
      "give the ServiceAccounts of the controller and the server a role (IRSA, Pod Identity or Workload Identity), let the cluster's role trust it, and restart both":
        "",
    },
  },
]);
