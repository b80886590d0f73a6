import type { Paste } from "../../paste/paste.ts";
import type { Row } from "../../paste/tables.ts";
import { signatures } from "../../signature.ts";
import { HELM_2 } from "./signs.ts";

const HISTORY = "helm history {release} {-n}";
const TIMEOUT =
  "timed out waiting for the condition|context deadline exceeded|would exceed context deadline|timeout waiting for";

/** Each row of `helm list`, and the last of `helm history`. */
const isLatest = (row: Row, paste: Paste): boolean =>
  row.kind === "HelmRevision" && ("NAME" in row.cells || row === paste.rowsOf("HelmRevision").at(-1));

/** The state of a release. */
export const releaseSignatures = signatures({ from: "Helm", causes: ["client-fails"], confidence: "certain" }, [
  {
    id: "helm/operation-pending",
    summary: "An interrupted run has left the release pending",
    says: [
      "another operation (install/upgrade/rollback)",
      "FAILED: another operation",
      "STATUS: pending-<install|upgrade|rollback>",
    ],
    row: (row, paste) => isLatest(row, paste) && /\spending[-_]\w+\s/i.test(row.line.text),
    derive: ({ paste }) => ({
      revision: paste.rowsOf("HelmRevision").findLast(({ line }) => /\bdeployed\b/.test(line.text))?.name,
    }),
    message:
      "a run that was interrupted has left {release|the release} in a pending state, which Helm takes for a lock",
    confirm: HISTORY,
    cures: {
      "if nothing is running, roll back to the last deployed revision, and upgrade again":
        "helm rollback {release} {revision} {-n}",
      "if the first install is the pending one, uninstall it, or delete that revision's Secret, sh.helm.release.v1.{release}.vN":
        "",
    },
  },
  {
    id: "helm/name-in-use",
    summary: "A release of that name exists",
    says: ["cannot <re-use|reuse> a name"],
    message: "a release {release|of that name} is installed in the namespace already, or is left from a failed install",
    confirm: "helm list --deployed --failed --pending --uninstalled --uninstalling {-n}",
    cures: { "upgrade it instead, or `helm uninstall` it first": "helm upgrade --install {release} CHART {-n}" },
  },
  {
    id: "helm/name-in-use",
    says: ["release: already exists"],
    confidence: "likely",
    message: "two runs of Helm are writing the same revision, or the release's history is left from a failed one",
    confirm: HISTORY,
    cures: { "let one run at a time, with the right -n; if none is running, roll back, or uninstall what is left": "" },
  },
  {
    id: "helm/never-deployed",
    summary: "The release has no successful revision to upgrade",
    says: ["{release} has no deployed releases"],
    message:
      "{release|the release} has never been deployed in this namespace: its first install failed or was interrupted, or `upgrade` was run without --install or -n",
    confirm: HISTORY,
    cures: {
      "uninstall what is left, and install again":
        "helm uninstall {release} {-n}; helm upgrade --install {release} CHART {-n}",
      "to keep its objects, use Helm 3.3 or later, which upgrades over a failed revision, and delete the Secret of one that is pending or uninstalling":
        "",
    },
    cases: [
      {
        when: ["<STATUS: uninstalling|Deletion in progress>", "<UTC|helm list|helm ls> <|-->uninstalling"],
        message:
          "an uninstall of {release|the release} did not finish, and has left it with no deployed revision to upgrade",
        cures: { "finish it, and install again": "helm uninstall {release} {-n} --no-hooks" },
      },
      {
        when: HELM_2,
        message:
          "the first install of {release|the release} failed, or it was deleted without --purge, so there is no deployed revision to upgrade",
        cures: { "purge it, and install again": "helm delete --purge {release}" },
      },
    ],
  },
  {
    id: "helm/release-not-found",
    summary: "There is no such release in this namespace",
    says: ["release: not found", "release: {release} not found"],
    unless: ["<Helm uninstall failed|uninstalling the release. original install error>"],
    until: ["<STATUS: deployed|Installing it now>"],
    message:
      "{release|the release} is not in the namespace where Helm looks, which is the context's unless -n is given; or its name is another",
    cures: {
      "find it, and pass its name and its namespace with -n; Helm 3 does not see Helm 2's releases, and Argo CD makes none":
        "helm list --all-namespaces",
    },
    cases: [
      {
        when: ["<deployed|installed|managed> <by|with|through|via> <argocd|argo cd>"],
        message: "Argo CD only renders a chart and applies the result, so Helm has no release for it",
        cures: { "manage it through its Application": "argocd app get APP" },
      },
    ],
  },
  {
    id: "helm/release-not-found",
    says: ["release has no {revision} version"],
    message: "the release has no revision {revision} to go back to: this is its first, or its history was trimmed",
    confirm: HISTORY,
    cures: { "name a revision that the history lists, or `helm uninstall` a failed first install": "" },
  },
  {
    id: "helm/release-too-large",
    says: ["grpc: <received|trying to send> message larger than max … <4194304|20971520>"],
    when: ["helm <list|ls> "],
    message: "Tiller's answer, with every revision of every release, is larger than Helm 2 takes",
    cures: { "list fewer with --max, and limit the history": "helm init --upgrade --history-max 20" },
  },
  {
    id: "helm/release-too-large",
    summary: "The release does not fit its Secret",
    says: [
      "Secret sh.helm.release. … Too long: <must have at most|may not be more than> 1048576",
      "create: failed to create: <Request entity too large|etcdserver: request is too large|the server responded with the status code 413>",
      "grpc: <received|trying to send> message larger than max … <4194304|20971520>",
    ],
    when: ["<helm|failed to create|UPGRADE FAILED|INSTALLATION FAILED>"],
    message:
      "the chart's folder holds large files, such as .git or archives, and Helm stores them all in a Secret of at most 1 MiB",
    cures: { "list .git, archives and other large files in .helmignore, or split the chart": "" },
    cases: [
      {
        when: ["responded with the status code 413"],
        message:
          "a proxy in front of the API server, often Rancher's nginx, refuses the size of the release's Secret; or the chart's folder holds large files",
        cures: {
          "raise the proxy's `client_max_body_size`, or use the API server's direct address; list large files in .helmignore":
            "",
        },
      },
    ],
  },
  {
    id: "helm/hook-fails",
    summary: "A hook's Job fails or does not end",
    says: [
      `<failed pre-install|failed post-install|hooks failed>: … <${TIMEOUT}|BackoffLimitExceeded|DeadlineExceeded>`,
      "<failed pre-install|failed post-install|pre-upgrade hooks failed|post-upgrade hooks failed|pre-install hooks failed|post-install hooks failed>",
      "<Error:|error occurred:> job … failed: <BackoffLimitExceeded|DeadlineExceeded>",
    ],
    yieldsTo: ["helm/hook-left-over"],
    is: "wait-fails",
    confidence: "likely",
    message:
      "a hook Job of the chart did not finish: its Pod cannot pull its image, cannot be scheduled, or cannot reach what it needs",
    confirm: "kubectl get jobs,pods {-n}",
    cures: {
      "read the hook Pod's logs and Events, mend that, delete the Job and run again; raise --timeout if it is only slow":
        "kubectl logs job/JOB {-n} | kubewhy explain",
    },
    cases: [
      {
        when: ["startupapicheck"],
        message:
          "cert-manager's start-up check does not pass: its CRDs are not installed, or the API server cannot reach its webhook",
        cures: {
          "install with `crds.enabled=true` (before 1.15, `installCRDs=true`)": "",
          "if the CRDs are there, let the control plane reach the webhook's Pod on port 10250; the Job's log says which":
            "",
        },
      },
      {
        when: ["BackoffLimitExceeded"],
        message:
          "a hook Job of the chart runs and fails each time, often because it cannot reach its database or the API server; its log says why",
      },
      {
        when: ["<ingress-nginx|admission-create|admission-patch|kube-prometheus-stack|prometheus-operator>"],
        message:
          "the Job that makes the webhook's certificate cannot run: the nodes cannot pull its image, none is ready for it, or it cannot reach the API server",
      },
    ],
  },
  {
    id: "helm/uninstall-fails",
    says: ["STATUS: uninstalling", "Deletion in progress (or silently failed)"],
    is: "client-fails",
    confidence: "likely",
    message:
      "an uninstall was interrupted or failed, on a delete hook or on a kind that the cluster no longer serves, and has left the release half removed",
    cures: {
      "uninstall again without hooks": "helm uninstall {release} {-n} --no-hooks",
      "if that fails too, delete its remaining objects, and then its record":
        "kubectl delete secret {-n} -l owner=helm,name={release}",
    },
  },
  {
    id: "helm/uninstall-fails",
    summary: "A release cannot be uninstalled",
    says: ["uninstallation completed with {count} error", "failed to delete release"],
    is: "client-fails",
    confidence: "possible",
    message:
      "some object of the release cannot be deleted: a finalizer holds it, a delete hook fails, or its kind is no longer served",
    confirm: "helm uninstall {release} {-n} --debug",
    cures: { "mend the error that --debug shows; skip a broken hook with --no-hooks": "" },
  },
  {
    id: "helm/test-fails",
    summary: "A test of the chart fails",
    says: ["Helm test failed for release", "pod {pod}-test-connection failed"],
    is: "client-fails",
    confidence: "likely",
    message: "a test Pod of the chart fails; the one that `helm create` writes fetches a page from the chart's Service",
    cures: {
      "read its log, and check the Service's port and that its Pods are ready": "helm test {release} {-n} --logs",
    },
  },
  {
    id: "helm/test-fails",
    says: ["unable to get pod logs for {pod}: pods {name} not found"],
    confidence: "likely",
    message:
      "`helm test --logs` finds no Pod {pod}: the hook's delete policy has removed it, or that test hook is no Pod",
    cures: { "take `hook-succeeded` out of its `helm.sh/hook-delete-policy`, or leave out --logs": "" },
  },
  {
    id: "service/no-load-balancer",
    says: ["Service does not have load balancer ingress IP address: {service}"],
    until: ["STATUS: deployed", "Happy Helming"],
    causes: ["wait-fails"],
    confidence: "likely",
    message:
      "Helm waits for the LoadBalancer Service {service} to get an address, and nothing in the cluster gives it one",
    cures: {
      "install a load balancer (MetalLB, `minikube tunnel`) or mend the cloud's, or set the Service's type to NodePort or ClusterIP in the values":
        "",
    },
  },
  {
    id: "helm/wait-timed-out",
    summary: "The release's Pods did not become ready in time",
    says: [
      `<INSTALLATION FAILED|UPGRADE FAILED|Helm install failed|Helm upgrade failed|due to atomic being set|due to rollback-on-failure being set> … <${TIMEOUT}>`,
      "Error: <timed out waiting for the condition|context deadline exceeded>",
      `Error: release {release} failed: <${TIMEOUT}>`,
      "<helm chart|expected pods are ready> … client rate limiter Wait returned an error: <context deadline exceeded|rate: Wait(n=1) would exceed context deadline>",
      "resource {object} not ready. status:",
      "resource not ready, name: {object}, kind:",
      "failed early due to stalled resources",
      "was created but has a failed status",
    ],
    unless: ["<etcdctl|to be reconciled|bootstrap failed with>"],
    yieldsTo: ["helm/hook-fails"],
    is: "wait-fails",
    confidence: "possible",
    message:
      "{object|a Pod of the release} did not become ready while Helm waited: it is Pending, cannot pull its image or crashes, or a LoadBalancer gets no address",
    confirm: "kubectl get pods,pvc,services {-n}",
    cures: {
      "find what is not ready, with `kubectl describe` and logs, before --atomic removes it; raise --timeout only if it is slow":
        "kubewhy diagnose {-n}",
    },
    cases: [
      {
        when: ["helm <uninstall|delete>", "helm -n {home} <uninstall|delete>"],
        message: "the chart's pre-delete hook does not finish, or with --wait, a finalizer holds one of its objects",
        confirm: "kubectl get jobs,pods {-n}",
        cures: {
          "read the log of the hook's Pod and mend what it needs; --no-hooks skips it, and leaves behind what it would clean up":
            "",
        },
      },
    ],
  },
  {
    id: "helm/release-failed",
    summary: "The release's last install or upgrade failed",
    says: ["STATUS: failed"],
    row: (row, paste) => isLatest(row, paste) && /\sfailed\s/i.test(row.line.text),
    when: ["REVISION"],
    until: ["STATUS: deployed"],
    is: "client-fails",
    confidence: "possible",
    message:
      "the release's last revision failed, most often because --wait or a hook timed out; its history has the error",
    cures: { "read it, mend that, and upgrade again": "helm history {release} {-n} | kubewhy explain" },
  },
  {
    id: "helm/passwords-needed",
    summary: "The chart wants its current passwords for an upgrade",
    says: ["PASSWORDS ERROR: You must provide your current passwords"],
    message: "the chart would generate new passwords, which the database on the volume does not have",
    cures: {
      "read the current ones from the release's Secret and pass them with --set, or name that Secret as `existingSecret`":
        "",
    },
  },
  {
    id: "helm/passwords-needed",
    says: ["PASSWORDS ERROR: The secret {secret} does not contain the key {key}"],
    message:
      "the Secret {secret} is from an older chart version or is your own, and lacks the key {key}, which this version reads",
    cures: {
      "add that key to the Secret, with the current password, or name your key in the values; see the chart's upgrade notes":
        "",
    },
  },
]);
