import { type Signature, signatures } from "../../signature.ts";
import { KUBELET_JOURNAL } from "../machines/commands.ts";

export const namespaceIn = (command: string): string | undefined =>
  / (?:-n|--namespace)[ =]([a-z\d-]+)/.exec(command)?.[1];

const NOT_FOUND = { id: "kubectl/not-found", is: "client-fails", confidence: "likely" } satisfies Partial<Signature>;

/** A command is aimed at the wrong thing, or has flags that do not fit. */
export const commandSignatures = signatures({ from: "kubectl", causes: ["client-fails"] }, [
  {
    ...NOT_FOUND,
    says: ["Error from server (NotFound): error when replacing {file}: … not found"],
    message: "`kubectl replace` only changes objects that exist, and those of {file} do not yet",
    cures: { "use apply, which also creates them": "kubectl apply -f {file}" },
  },
  {
    ...NOT_FOUND,
    says: ["Error from server (NotFound): pods {object} not found"],
    derive: ({ paste, line, found }) => {
      const row = paste.rows.find(({ name }) => name === found.object);
      const home = row && (row.cells.NAMESPACE ?? namespaceIn(paste.commandAbove(row.line)));
      return home && !paste.commandAbove(line).includes(` ${home}`) ? { home } : undefined;
    },
    message: "{object} is in the namespace {home}, and the command looks in another",
    cures: { "add `-n {home}`": "" },
  },
  {
    ...NOT_FOUND,
    says: ["Error from server (NotFound): pods {object} not found"],
    derive: ({ paste, found: { object } }) => {
      const pod = paste.rowsOf("Pod").find(({ name }) => name.startsWith(`${object}-`))?.name;
      return pod ? { pod } : undefined;
    },
    message: "{object} is the name of the workload, and its Pod is {pod}",
    cures: { "give the Pod's full name, or write deployment/{object}": "" },
  },
  {
    ...NOT_FOUND,
    says: [
      "Error from server (NotFound): <deployments.apps|deployments.extensions|replicationcontrollers> {object} not found",
    ],
    when: ["kubectl run"],
    message: "since 1.18, `kubectl run` makes a bare Pod, so there is no Deployment or ReplicationController {object}",
    cures: { "create a Deployment, or name the Pod instead": "kubectl create deployment {object} --image=IMAGE" },
  },
  {
    ...NOT_FOUND,
    says: ["Error from server (NotFound): pods <pod|pods|deployment> not found"],
    derive: ({ text }) => (/"(?:pods?|deployment)" not found/.test(text) ? {} : undefined),
    message: "`logs` and `exec` take no type before the name, so the type was taken for a Pod's name",
    cures: { "write NAME alone, or TYPE/NAME": "" },
  },
  {
    id: "kubectl/stray-argument",
    says: ["Error from server (NotFound): … not found"],
    derive: ({ text }) => (/"(?:[–—][^"]{0,40}|amespace)" not found/.test(text) ? {} : undefined),
    message: "a flag was taken for a name: its dash is a typographic one, or a long flag has only one",
    cures: { "retype it, as -n or --namespace": "" },
  },
  {
    id: "kubectl/stray-argument",
    says: ["Unexpected args: [{name}.<yaml|yml|json>]"],
    message:
      "a file is named without -f before it, or with a dash that was copied from a web page; a `*` gives -f only the first file",
    cures: { "type -f before each file, or pass the folder": "kubectl apply -f FILE" },
  },
  {
    id: "kubectl/wrong-kind",
    summary: "The command does not work on this kind of object",
    says: [
      "<restarting|pausing|resuming> is not supported",
      "no <status viewer|rollbacker|history viewer> has been implemented for",
      "rollout status is only available for RollingUpdate",
    ],
    confidence: "certain",
    message:
      "`kubectl rollout` works only on Deployments, StatefulSets and DaemonSets, and `status` only with rolling updates",
    cures: {
      "name the workload rather than its Pod; for a Job or a Pod, use `kubectl wait`, or delete and recreate it": "",
    },
  },
  {
    id: "kubectl/version-skew",
    says: [
      "unknown object type *v1beta1.CronJob",
      "from must be an existing cronjob: no kind CronJob is registered for version",
    ],
    message:
      "kubectl and the cluster are on different sides of 1.21, where CronJob moved from batch/v1beta1 to batch/v1",
    confirm: "kubectl version",
    cures: { "use a kubectl of the cluster's own minor version": "" },
  },
  {
    id: "kubectl/wrong-kind",
    says: [
      "error: cannot <expose|autoscale> a {kind}",
      "selector for *v1.{kind} not implemented",
      "does not have a pod template: *v1.{kind}",
      "error: unknown object type *{kind}",
    ],
    message: "this command does not work on a {kind}",
    cures: {
      "name a kind that its --help lists, such as the Deployment; `create job --from` needs a CronJob, and a kubectl as new as the cluster":
        "",
    },
  },
  {
    id: "kubectl/wrong-kind",
    says: ["Error from server (NotFound): the server could not find the requested resource"],
    when: ["kubectl scale <pod|job|daemonset|ds|cronjob|svc|service>"],
    message: "only Deployments, StatefulSets and ReplicaSets have replicas to scale",
    cures: {
      "scale the Deployment instead; set a Job's `parallelism`, or give a DaemonSet a `nodeSelector` that no node has":
        "",
    },
  },
  {
    id: "kubectl/wrong-kind",
    says: ["Service is defined without a selector"],
    message: "kubectl forwards to a Pod that the Service selects, and this one has no selector",
    cures: { "forward to a Pod directly; for an outside address, run a relay such as socat in a Pod": "" },
  },
  {
    id: "kubectl/bad-selector",
    summary: "The label selector cannot be read",
    says: ["unable to parse requirement", "name cannot be provided when a selector is specified"],
    message: "the label selector is malformed, or the shell split it at a space, or it is given together with a name",
    cures: { "write `-l key=value,key2=value2` or `-l 'key in (a,b)'`, without a name": "" },
  },
  {
    id: "kubectl/bad-flag-value",
    summary: "A flag's value is malformed, or two flags exclude each other",
    says: ["error: invalid argument {value} for {flag…} flag:", "error: flag needs an argument: {flag}"],
    message: "the value of {flag} is missing or malformed: a variable came out empty, or a duration has no unit",
    cures: { "set it, with a unit where it is a time, as in 60s": "" },
    cases: [
      {
        when: ["flag needs an argument: f in -f"],
        message:
          "-f has no file after it: after a pipe, the lone dash for standard input is missing; else a variable came out empty",
        cures: { "name the file, or end the command with `-f -`": "" },
      },
    ],
  },
  {
    id: "kubectl/bad-flag-value",
    says: ["invalid literal source {source}, expected key=value", "error: invalid env: {source}"],
    message: "a literal is not KEY=VALUE, or the shell split it",
    cures: { "write --from-literal=KEY=VALUE once for each key, with the value in quotes": "" },
  },
  {
    id: "kubectl/bad-flag-value",
    says: ["is not a valid key name", "contains invalid utf8 bytes at line"],
    message:
      "a file name or a line of the env file does not make a key: it has a space, a slash, `export` or a quote that cmd.exe has passed on, or the file is UTF-16",
    cures: {
      "write plain KEY=VALUE lines in UTF-8, with letters, digits, `-`, `_` and `.` in keys; or use --from-file=KEY=PATH; in cmd.exe, quote with double quotes only":
        "",
    },
  },
  {
    id: "kubectl/bad-flag-value",
    says: ["invalid taint <spec|effect>"],
    message: "a taint is KEY=VALUE:EFFECT, and the effect is NoSchedule, PreferNoSchedule or NoExecute",
    cures: {
      "write it so, in that case; a `-` at its end removes it": "kubectl taint node {node} KEY=VALUE:NoSchedule",
    },
  },
  {
    id: "kubectl/bad-flag-value",
    says: ["error: unrecognized condition", "jsonpath wait format must be"],
    message: "`kubectl wait` cannot read --for, or is too old for that form",
    cures: { "write --for=condition=Ready, --for=delete or --for=jsonpath='{.status.phase}'=Running": "" },
  },
  {
    id: "kubectl/bad-flag-value",
    says: [
      "error: --{flag} <cannot be used with|can not be used|only works with|may only be used with|should only be used for|is incompatible with|is required>",
      "error: The --replicas=COUNT flag is required",
      "error: <only one of|exactly one of|either --|from-env-file cannot be combined|cannot specify|cannot set --all>",
      "error: <Invalid dry-run value|invalid restart policy|invalid cascade value|serviceaccount must be|you must specify --|must specify --|all resources selected for prune>",
    ],
    confidence: "possible",
    message: "kubectl refuses these flags as they are combined or spelt, and has sent nothing to the cluster",
    cures: { "change them as its message says; the command's --help has examples": "" },
  },
  {
    id: "kubectl/no-completion",
    summary: "The shell is not set up for kubectl's completion",
    from: "the shell",
    says: ["_get_comp_words_by_ref: command not found", "command not found: compdef"],
    message: "kubectl's completion script needs the shell's own completion system, which is not loaded",
    cures: { "in bash, install and source bash-completion; in zsh, run `autoload -Uz compinit && compinit` first": "" },
  },
  {
    id: "kubectl/wrong-binary",
    from: "the shell",
    says: ["bin/kubectl: Permission denied", "permission denied: kubectl"],
    message: "the kubectl file is not executable",
    cures: { "make it so": "sudo chmod +x /usr/local/bin/kubectl" },
  },
  {
    id: "kubectl/empty-namespace",
    summary: "The namespace has no objects of that type",
    says: ["No resources found in {namespace} namespace"],
    severity: "note",
    message:
      "{namespace} has none; they may be in another namespace or cluster, or their controller failed to create them",
    cures: { "look in all namespaces, and at the Events": "kubectl get pods -A; kubectl get events {-n}" },
  },
  {
    id: "kubectl/no-nodes",
    summary: "No node has registered with the API server",
    says: ["No resources found"],
    derive: ({ paste, line }) => (/ get (?:nodes?|no)(?: -o ?wide)?$/.test(paste.commandAbove(line)) ? {} : undefined),
    is: "node-not-ready",
    message:
      "the API server works, and no kubelet has registered with it: the kubelets are not running or cannot reach it, or their certificate requests wait for approval",
    confirm: "kubectl get csr",
    cures: {
      "on a node, explain the kubelet's journal; in a managed cluster, add a node group": KUBELET_JOURNAL,
    },
  },
  {
    ...NOT_FOUND,
    says: ["failed to create token: serviceaccounts {account} not found"],
    message: "there is no ServiceAccount {account} in this namespace: it has not been created, or is in another",
    confirm: "kubectl get serviceaccounts -A | grep {account}",
    cures: {
      "create it and bind it to a role, or pass its namespace with -n": "kubectl create serviceaccount {account} {-n}",
    },
  },
  {
    id: "rollout/stalled",
    says: ["error: timed out waiting for the condition on <pods|deployments|jobs|statefulsets>/{object}"],
    is: "wait-fails",
    message:
      "{object} did not reach the condition while `kubectl wait` waited: a Pod is Pending, cannot pull its image, crashes or has already ended; else the timeout is too short",
    cures: { "find what holds it": "kubewhy diagnose {-n}" },
  },
]);
