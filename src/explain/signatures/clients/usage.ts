import { signatures } from "../../signature.ts";
import { namespaceIn } from "./commands.ts";

const COPY_WITHOUT_TAR = {
  "stream the file instead, or install tar in the image": "kubectl exec {pod} {-n} -- cat PATH > FILE",
};

/** kubectl is asked for something that it cannot do as typed. */
export const usageSignatures = signatures({ from: "kubectl", causes: ["client-fails"] }, [
  {
    id: "kubectl/not-found",
    summary: "There is no such object in this namespace",
    says: ["Error from server (NotFound): … not found"],
    derive: ({ text, paste, line }) => {
      const named = /(?<type>[\w.]+) "(?<object>[^"]+)" not found/.exec(text)?.groups ?? {};
      // Someone is making sure that it is gone.
      return paste.lines.some((line) => line.text.includes(`"${named.object}" deleted`))
        ? undefined
        : { ...named, namespace: namespaceIn(paste.commandAbove(line)) };
    },
    is: "client-fails",
    confidence: "likely",
    message:
      "there is no {object} among the {type} of {namespace|the current namespace}: it is in another namespace, was never created, or has another name",
    confirm: "kubectl get {type} -A | grep {object}",
    cures: { "pass its namespace with -n, and its full current name; `kubectl run` makes a Pod, not a Deployment": "" },
    cases: [
      {
        when: [
          "pods <coredns-|kube-|calico-|etcd-|weave-net-|metrics-server-|tiller-deploy-|aws-node-|cilium-> … not found",
        ],
        message:
          "{object} is a system Pod, in kube-system or its add-on's namespace, and the command looks in {namespace|the current one}; else it has been replaced under a new name",
        cures: { "pass its namespace, and its full current name": "kubectl get pods -A | grep {object}" },
      },
    ],
  },
  {
    id: "kubectl/which-container",
    summary: "The Pod has several containers",
    says: [
      "a container name must be specified for pod {pod}, choose one of",
      "container {container} is not valid for pod {pod}",
    ],
    confidence: "certain",
    message: "kubectl needs to know which container of {pod} you mean",
    cures: { "name it with -c, or pass --all-containers": "kubectl logs {pod} {-n} -c CONTAINER" },
  },
  {
    id: "kubectl/local-port-taken",
    summary: "port-forward cannot listen on the local port",
    says: [
      "Unable to listen on port {port}: Listeners failed to create … <address already in use|permission denied|Only one usage|forbidden by its access>",
      "unable to listen on any of the requested ports",
    ],
    message: "local port {port|of the forward} is in use, often by an earlier port-forward",
    confirm: "lsof -i :{port}",
    cures: { "stop that process, or choose another local port, as in 8888:80": "" },
    cases: [
      {
        when: ["bind: permission denied"],
        message: "local port {port|of the forward} is below 1024, which only root may bind",
        cures: { "choose a higher local port, as in 8080:80": "" },
      },
    ],
  },
  {
    id: "kubectl/nothing-listens",
    summary: "port-forward reaches the Pod, and nothing listens there",
    says: ["an error occurred forwarding … -> {port}: … connection refused"],
    message:
      "nothing in the Pod listens on localhost:{port}: the program uses another port, has not started, or binds only to the Pod's address",
    cures: {
      "forward to the port that the program really listens on, and correct the Service's `targetPort`; have it bind to 0.0.0.0":
        "kubectl logs {pod} {-n}",
    },
  },
  {
    id: "kubectl/no-tar",
    summary: "`kubectl cp` needs tar in the container",
    says: ["exec: tar: executable file not found in"],
    confidence: "certain",
    message: "`kubectl cp` runs tar inside the container, and this image has none",
    cures: COPY_WITHOUT_TAR,
  },
  {
    id: "kubectl/no-tar",
    says: ["command terminated with exit code <126|127>"],
    when: ["kubectl cp"],
    unless: ["kubectl exec", "exec: tar:"],
    message: "`kubectl cp` could not run tar inside the container, so the image has none",
    cures: COPY_WITHOUT_TAR,
  },
  {
    id: "kubectl/exec-needs-dashes",
    summary: "`kubectl exec` needs `--` before the command",
    says: ["exec [POD] [COMMAND] is not supported anymore"],
    confidence: "certain",
    message: "kubectl needs `--` between the Pod and the command",
    cures: { "put it in": "kubectl exec -it {pod} {-n} -- sh" },
  },
  {
    id: "kubectl/exec-needs-dashes",
    says: ["kubectl exec [POD] [COMMAND] is DEPRECATED"],
    severity: "note",
    message: "the command ran; later releases of kubectl need `--` between the Pod and the command",
    cures: { "put it in": "kubectl exec -it {pod} {-n} -- sh" },
  },
  {
    id: "kubectl/removed-flag",
    summary: "The command uses a flag that kubectl has dropped",
    says: [
      "unknown flag: --<replicas|generator|export|short|delete-local-data|requests|limits|serviceaccount|show-all|schedule>",
      "unknown command rolling-update for kubectl",
    ],
    message: "the command is written for an older kubectl, and this one has dropped that flag",
    cures: {
      "`kubectl run` now makes only a Pod, so use `kubectl create deployment --replicas`; drop --generator, --export, --show-all and --short; use `rollout` for `rolling-update`; write --delete-emptydir-data for --delete-local-data":
        "",
    },
    cases: [
      {
        when: ["unknown flag: --<replicas|generator|requests|limits|serviceaccount|schedule>"],
        message:
          "the command is written for an older kubectl: since 1.18, `kubectl run` makes only a bare Pod, and has lost that flag",
        cures: {
          "use `kubectl create deployment --replicas`, `create job` or `create cronjob`; for a Pod, drop --generator, and set the rest with --overrides or a manifest":
            "",
        },
      },
    ],
  },
  {
    id: "kubectl/removed-flag",
    says: ["Flag --<generator|replicas> has been deprecated, has no effect"],
    severity: "warning",
    message:
      "since 1.18, `kubectl run` ignores that flag and makes one bare Pod, not a Deployment or a ReplicationController",
    cures: { "create a Deployment instead": "kubectl create deployment NAME --image=IMAGE" },
  },
  {
    id: "kubectl/missing-argument",
    says: ["error: invalid resource name … may not contain"],
    message: "the name is empty or has a slash in it: a shell variable is not set, or holds `pod/NAME` already",
    cures: { "print the variable, and mend the command that sets it, often its label selector or namespace": "" },
  },
  {
    id: "kubectl/missing-argument",
    says: ["unknown flag: --<from-literal|from-file|from-env-file>"],
    when: ["create secret"],
    unless: ["create secret generic"],
    message: "`kubectl create secret` needs its type before the name",
    cures: { "write `generic` there": "kubectl create secret generic NAME --from-literal=KEY=VALUE" },
  },
  {
    id: "kubectl/shell-quoting",
    says: ["unknown flag: --{flag}"],
    when: ["kubectl … patch … op: … value: … ,--"],
    derive: ({ paste, found: { flag = "" } }) =>
      /^[\w-]+$/.test(flag) && paste.find([`value: … ,--${flag}`]) ? {} : undefined,
    message:
      "the shell split the JSON at its spaces, as cmd does with single quotes, and kubectl took a piece of it for a flag",
    cures: { "put the patch in a file, and pass --patch-file": "" },
  },
  {
    id: "kubectl/exec-needs-dashes",
    says: ["unknown shorthand flag: {flag} in -", "unknown flag: {flag}"],
    derive: ({ paste, line }) => (/ exec (?!.* -- )/.test(paste.commandAbove(line)) ? {} : undefined),
    message: "without `--` before the container's command, kubectl takes that command's flags for its own",
    cures: { "put it in": "kubectl exec {pod} {-n} -- COMMAND" },
  },
  {
    id: "kubectl/stray-argument",
    says: ["unknown flag: --<from-literal|from-file|from-env-file>"],
    when: ["kubectl <apply|replace> <cm|configmap|secret> "],
    message: "only `kubectl create` builds a ConfigMap or Secret from files and literals",
    cures: {
      "create it, and pipe that to apply to update one":
        "kubectl create configmap NAME --from-file=FILE --dry-run=client -o yaml | kubectl apply -f -",
    },
  },
  {
    id: "kubectl/exec-needs-dashes",
    says: ["unknown shorthand flag: {flag} in -", "unknown flag: {flag}"],
    derive: ({ paste, line }) => (/minikube kubectl (?!--( |$))/.test(paste.commandAbove(line)) ? {} : undefined),
    message: "without `--` after `minikube kubectl`, minikube takes kubectl's flags for its own",
    cures: { "put it in": "minikube kubectl -- get pods -A" },
  },
  {
    id: "kubectl/unknown-flag",
    says: ["unknown command {flag} for"],
    derive: ({ text }) => (/unknown command "[–—]/.test(text) ? {} : undefined),
    message: "a flag begins with a typographic dash, as when copied from a web page, and was taken for a command",
    cures: { "retype the dashes": "" },
  },
  {
    id: "kubectl/unknown-flag",
    summary: "The program has no such flag or command",
    from: "the program",
    says: ["unknown flag: {flag}", "unknown shorthand flag: {flag} in", "unknown command {flag} for"],
    confidence: "possible",
    causes: ["app-fails"],
    message:
      "this version of the program does not know `{flag}`: it is misspelt, or belongs to another release or subcommand",
    cures: {
      "correct its spelling or remove it (see --help), or use the version that the instructions were written for; a container's own flags go after `--`":
        "",
    },
  },
  {
    id: "kubectl/shell-quoting",
    summary: "The shell has changed a JSON argument",
    says: [
      "unable to parse <[{op:|{op:|[{|{spec:> … : yaml: line 1: did not find expected",
      "invalid character … looking for beginning of <object key string|value>",
      "<(BadRequest):|error decoding patch:|Error from server:> json: cannot unmarshal string into Go value of type map",
      "<error|Error from server>: Invalid JSON Patch",
      "unable to parse … : yaml: found unexpected end of stream",
      "The is invalid",
    ],
    when: [
      "<kubectl|oc|to> … patch",
      "--overrides",
      "error: unable to parse <[{|{spec>",
      "<(BadRequest)|Invalid JSON Patch>",
    ],
    message: "the shell removed the quotes of the JSON, as PowerShell and cmd do",
    cures: { "escape each inner double quote with a backslash, or put the patch in a file and pass --patch-file": "" },
  },
  {
    id: "kubectl/shell-quoting",
    says: ["error: unable to parse … $(cat"],
    confidence: "certain",
    message:
      "`$(cat …)` reached kubectl as it was typed: no POSIX shell ran the command, as in cmd or a CI task's arguments",
    cures: { "name the file with --patch-file": "" },
  },
  {
    id: "kubectl/wrong-binary",
    summary: "The kubectl file is not a program for this machine",
    from: "the shell",
    says: [
      "kubectl.exe … <is not a valid application for this OS platform|is not compatible with the version of Windows>",
      "kubectl: FAILED sha256sum: WARNING",
      "kubectl: cannot execute binary file: Exec format error",
      "<exec format error|bad CPU type in executable>: kubectl",
      "kubectl version … Segmentation fault",
      "kubectl: line {n}: syntax error: unexpected word",
      "kubectl: line 1: syntax error: unexpected word (expecting",
      "kubectl: line 1: <syntax error|Not: command not found>",
    ],
    message: "the downloaded kubectl is for another OS or architecture, or is cut short, or is an error page",
    confirm: "file $(command -v kubectl); uname -m",
    cures: { "download the build for this machine (amd64 or arm64) again, with `curl -L`": "" },
    cases: [
      {
        when: [
          "kubectl: line 1: <Not:|syntax error near unexpected token|syntax error: unexpected redirection|syntax error: unexpected newline>",
        ],
        message:
          "the kubectl file is an error page, not a program: the version or path in its download address was wrong or empty",
        cures: { "download it again from dl.k8s.io, with a version that exists and `curl -fL`": "" },
      },
    ],
  },
  {
    id: "kubectl/not-installed",
    summary: "The program is not on the PATH",
    from: "the shell",
    says: [
      "spawn <kubectl|helm> ENOENT",
      "Command <kubectl|kubeadm|helm> not found, <but can be installed|did you mean>",
      "[Errno 2] No such file or directory: <kubectl|helm> ",
      "Cannot run program <kubectl|helm>",
      "make: <kubectl|helm>: No such file or directory",
      "<kubectl|kubeadm|helm>: <commande introuvable|orden no encontrada|comando não encontrado|Befehl nicht gefunden|Kommando nicht gefunden>",
      "<kubectl|helm> <n'est pas reconnu|no se reconoce como|não é reconhecido como>",
      "<kubectl|kubeadm|helm>: <command not found|not found>",
      "command not found: <kubectl|helm>",
      "kubectl is not recognized as",
    ],
    message: "the program is not installed, or its folder is not on this user's PATH",
    cures: {
      "install it into a folder on the PATH; minikube, MicroK8s and k3s have their own, as in `minikube kubectl --`":
        "",
    },
  },
  {
    id: "kubectl/cannot-expose",
    summary: "`kubectl expose` lacks a port or labels",
    says: [
      "couldn't find port via --port flag or introspection",
      "couldn't retrieve selectors via --selector flag or introspection",
    ],
    confidence: "certain",
    message: "the object declares no port or no labels, so kubectl cannot make a Service from it",
    cures: { "pass --port and --target-port, and label the Pod": "" },
  },
  {
    id: "kubectl/type-given-twice",
    summary: "The resource type is given twice",
    says: [
      "there is no need to specify a resource type as a separate argument",
      "you may only specify a single resource type",
      "arguments in resource/name form, all arguments must include the resource",
      "arguments in resource/name form <must have a single resource and name|may not have more than one slash>",
    ],
    confidence: "certain",
    message:
      "the command has both `TYPE` and `TYPE/NAME`, or a stray word or slash, as when a variable is empty or a value has a space",
    cures: { "write either `pod NAME` or `pod/NAME`": "" },
  },
  {
    id: "kubectl/name-needs-namespace",
    summary: "A name is given with --all-namespaces",
    says: ["a resource cannot be retrieved by name across all namespaces"],
    confidence: "certain",
    message: "a name is unique only within a namespace",
    cures: { "use -n, or select by name": "kubectl get TYPE -A --field-selector metadata.name=NAME" },
  },
  {
    id: "kubectl/no-terminal",
    summary: "kubectl is asked for a terminal where there is none",
    says: ["Unable to use a TTY"],
    severity: "note",
    message: "the input is a pipe or a script, so kubectl goes on without a terminal",
    cures: { "drop -t; in Git Bash, put `winpty` in front": "" },
  },
  {
    id: "kubectl/shell-quoting",
    from: "the shell",
    says: ["Missing file specification after redirection operator", "was unexpected at this time"],
    when: ["kubectl"],
    message: "the command has a bash here-document, which PowerShell and cmd do not know",
    cures: { "save the manifest in a file and apply that, or use Git Bash or WSL": "" },
  },
]);
