import { signatures } from "../../signature.ts";

/** `exec`, `cp`, `logs` and `port-forward` do not get into a Pod. */
export const sessionSignatures = signatures({ from: "kubectl", causes: ["client-fails"] }, [
  {
    id: "kubectl/pod-not-running",
    summary: "The command needs a running Pod",
    says: ["cannot <exec into|attach> a container in a completed pod"],
    message: "the Pod's command has ended, so there is no container to enter",
    cures: {
      "read its log, or start a copy with a shell; to keep a container up, give it a command that lasts, such as `sleep infinity`":
        "kubectl debug {pod} {-n} -it --copy-to=debug --container=CONTAINER -- sh",
    },
  },
  {
    id: "kubectl/pod-not-running",
    says: ["unable to forward port because pod is not running"],
    is: "pods-not-ready",
    message: "the Pod has not started, so nothing can be forwarded to it",
    cures: { "wait until it runs, or see what holds it up": "kubectl describe pod {pod} {-n} | kubewhy explain" },
  },
  {
    id: "kubectl/no-such-port",
    summary: "port-forward names a port that the Service lacks",
    says: ["Service {service} does not have a <service|named> port {port}"],
    confidence: "certain",
    message:
      "Service {service} has no port {port}; the right side of LOCAL:REMOTE is the Service's `port`, not its `targetPort`",
    confirm: "kubectl get service {service} {-n}",
    cures: { "forward to a port that is listed there": "" },
  },
  {
    id: "kubectl/forward-lost",
    summary: "port-forward loses its connection",
    says: [
      "lost connection to pod",
      "error creating error stream for port",
      "error forwarding port … <failed to find sandbox|No such container|network namespace for sandbox … is closed>",
    ],
    is: "client-fails",
    message: "the forward broke: the Pod restarted, was replaced or reset the connection, or an idle stream timed out",
    cures: {
      "check that the Pod stays up and listens on that port, and start the forward again, in a loop if need be; for lasting access, use a Service or an Ingress":
        "",
    },
  },
  {
    id: "kubectl/upgrade-blocked",
    summary: "A proxy does not pass the stream of exec or port-forward",
    says: [
      "Upgrade request required",
      "unable to upgrade: missing upgrade headers in request",
      "kubectl <exec|attach|port-forward> … error: unexpected response status code 400",
    ],
    message:
      "a proxy or load balancer in front of the API server drops the Upgrade header that exec, cp and port-forward need",
    cures: {
      "have it pass WebSocket and SPDY upgrades, or balance plain TCP; in nginx, set the Upgrade and Connection headers and `proxy_http_version 1.1`":
        "",
    },
    cases: [
      {
        when: [
          "<ApiException|connect_get_namespaced_pod_exec|connect_post_namespaced_pod_exec|postman>",
          "curl … /pods/{pod}/exec",
        ],
        message: "exec is called as a plain HTTP request, and needs a WebSocket",
        cures: {
          "use the library's streaming call: in Python, `kubernetes.stream.stream(api.connect_get_namespaced_pod_exec, …)`":
            "",
        },
      },
    ],
  },
  {
    id: "kubectl/path-rewritten",
    summary: "Git Bash turns a container's path into a Windows path",
    says: [
      "exec: C:/Program Files/Git/{path}: stat C:/Program Files/Git",
      "<bash|sh|ls|cat|tar>: … C:/<Program Files/Git|Users/{user}/AppData/Local/Temp>/ … No such file or directory … command terminated with exit code",
      "(NotFound): pods {pod};C not found",
    ],
    confidence: "certain",
    message:
      "Git Bash rewrote the container's path in the command to a Windows path, such as one under C:/Program Files/Git",
    cures: { "double its first slash, as in //bin/sh, or turn the rewriting off": "export MSYS_NO_PATHCONV=1" },
  },
  {
    id: "kubectl/copy-fails",
    summary: "`kubectl cp` cannot copy the file",
    says: [
      "one of src or dest must be a <local|remote> file specification",
      "error: src doesn't exist in local filesystem",
    ],
    message: "exactly one side must be POD:PATH; the colon of a Windows drive makes a local path look like one too",
    cures: { "write the local path relative, without a drive letter": "" },
  },
  {
    id: "kubectl/copy-fails",
    says: ["Dropping out copy after … retries", "error: unexpected EOF"],
    when: ["<kubectl cp|oc cp|Dropping out copy>"],
    message: "the stream broke off during a large copy",
    cures: { "let kubectl resume it, with --retries=10": "" },
  },
  {
    id: "kubectl/copy-fails",
    says: [
      "tar: {path}: Cannot <stat|chdir>: No such file",
      "tar: {path}: No such file or directory",
      "{path} doesn't exist in local filesystem",
    ],
    when: ["<kubectl cp|oc cp|in local filesystem>"],
    message: "{path} does not exist there; `kubectl cp` expands no wildcards, and uses the Pod's first container",
    cures: { "give the exact path, and -c for another container": "" },
  },
  {
    id: "kubectl/copy-fails",
    says: [
      "tar: can't create directory {path}: <Permission denied|Read-only file system>",
      "tar: {path}: Cannot <open|mkdir>: <Permission denied|Read-only file system>",
      "tar: can't open {path}: <Permission denied|Read-only file system>",
    ],
    when: ["<kubectl cp|oc cp>"],
    message: "`kubectl cp` writes as the container's user, who may not write {path} there",
    cures: { "copy to /tmp or a writable volume": "" },
  },
  {
    id: "kubectl/copy-fails",
    says: ["error: open {path}: is a directory"],
    when: ["<kubectl cp|oc cp>"],
    message: "to copy one file, the destination must name a file, and {path} is a folder",
    cures: { "add the file's name to it": "" },
  },
  {
    id: "kubectl/stream-cut",
    summary: "A long `logs -f` or `exec` is cut off",
    says: ["error: unexpected EOF"],
    when: ["kubectl … <logs|exec|attach> "],
    message: "the stream was cut, usually by the idle timeout of a load balancer or proxy in front of the API server",
    cures: { "raise that timeout (HAProxy's `timeout client` and `timeout server`), or start the command again": "" },
  },
  {
    id: "kubectl/no-such-program",
    summary: "The image lacks the program that `kubectl exec` names",
    says: [
      "exec failed: … exec: {program…}: executable file not found in $PATH",
      "exec failed: … exec: {program…}: stat … no such file or directory",
    ],
    unless: ["<probe failed|probe errored|FailedPostStartHook|FailedPreStopHook|exec: tar:>"],
    message:
      "the image has no program `{program}`: it is not installed there, or a whole command line in quotes was taken for one name",
    cures: {
      "try `-- sh`, and pass a command line as `-- sh -c '…'`": "",
      "or bring your own tools": "kubectl debug {pod} {-n} -it --image=busybox --target=CONTAINER",
    },
    cases: [
      {
        when: ["exec: <ls|cat|sh|bash|echo|curl|mysql|psql> -{flag}"],
        message: "`{program}` was passed in quotes as one word, and the container has no program of that name",
        cures: { "drop the quotes, or give the line to a shell": "kubectl exec {pod} {-n} -- sh -c 'COMMAND'" },
      },
      {
        when: ["exec: <bash|/bin/bash>: "],
        message: "the image has no bash: Alpine and BusyBox images have only sh, and distroless ones no shell",
      },
      {
        when: ["exec: <sh|/bin/sh>: "],
        message: "the image has no shell at all, as distroless and scratch images do not",
        cures: { "bring your own tools": "kubectl debug {pod} {-n} -it --image=busybox --target=CONTAINER" },
      },
    ],
  },
  {
    id: "kubectl/version-skew",
    says: [
      "ephemeral containers are disabled for this cluster (error from server: the server could not find the requested resource",
    ],
    message: "ephemeral containers are on by default only from Kubernetes 1.23",
    cures: { "upgrade, turn on the feature gate EphemeralContainers, or debug a copy of the Pod with --copy-to": "" },
  },
  {
    id: "kubectl/copy-strips-slash",
    summary: "tar remarks on an absolute path",
    says: ["tar: Removing leading / from member names"],
    severity: "note",
    message:
      "tar says this of every absolute path, and `kubectl cp` still copies; to copy one file, the destination must name a file",
    cures: { "give a path relative to the container's working directory to silence it": "" },
  },
  {
    id: "kubectl/too-many-streams",
    summary: "`kubectl logs -f` matches too many containers",
    says: ["maximum allowed concurrency is"],
    confidence: "certain",
    message: "the selector matches more containers than kubectl follows by default",
    cures: { "raise --max-log-requests, or narrow the selector": "" },
  },
  {
    id: "kubectl/which-container",
    says: ["unable to find container named {container}"],
    message:
      "the Pod template has no container {container}; the left side of NAME=IMAGE is the container's name, not the workload's or the image's",
    confirm: "kubectl get deployment {deployment} {-n} -o wide",
    cures: { "use the name under CONTAINERS, or `*` for all": "" },
  },
  {
    id: "kubectl/no-socat",
    summary: "port-forward needs socat on the node",
    says: ["<port forwarding|forwarding port|portforward> … socat not found"],
    message: "this node's runtime forwards ports with socat, which is not installed",
    cures: { "install socat on the node": "" },
  },
  {
    id: "host/missing-program",
    says: ["unable to do port forwarding: nsenter not found"],
    message: "this node's runtime forwards ports with nsenter, which is not installed",
    cures: { "install util-linux on the node": "" },
  },
  {
    id: "kubectl/client-hung-up",
    summary: "A local client closes a forwarded connection",
    says: ["error copying from <local connection to remote stream|remote stream to local connection>"],
    severity: "note",
    message: "the local program closed one connection early, as browsers do; the forward goes on",
    cures: {},
  },
  {
    id: "kubectl/no-localhost",
    summary: "port-forward cannot resolve localhost on the node",
    says: [
      "error forwarding port … getaddrinfo(localhost … <Temporary failure in name resolution|Name or service not known>",
    ],
    message: "the node cannot resolve `localhost`, to which it forwards",
    cures: { "add `127.0.0.1 localhost` to the node's /etc/hosts": "" },
  },
  {
    id: "kubectl/pod-not-running",
    says: ["unable to upgrade connection: container not found ({container})"],
    is: "pods-not-ready",
    confidence: "likely",
    message:
      "the container {container} is not running, so there is nothing to enter: it has crashed or ended, or has not started yet",
    cures: {
      "see why, in its last log and the Pod's Events; an image without a lasting command exits at once":
        "kubectl logs {pod} {-n} -c {container} --previous",
    },
  },
  {
    id: "kubectl/pod-not-running",
    says: ["(BadRequest): pod {pod} does not have a host assigned"],
    is: "pending",
    confidence: "likely",
    message: "{pod} is Pending: no node has been found for it yet, so there is no container to enter",
    cures: { "see what the scheduler says": "kubectl describe pod {pod} {-n} | kubewhy explain" },
  },
  {
    id: "kubectl/pod-not-running",
    says: ["error: timed out waiting for the condition"],
    derive: ({ paste, line }) => (/ (?:port-forward|logs|exec) .*\//.test(paste.commandAbove(line)) ? {} : undefined),
    is: "no-endpoints",
    confidence: "likely",
    message:
      "kubectl waited for a Pod behind that Service or workload, and there is none: the selector matches no Pod's labels, or no Pod was created",
    confirm: "kubectl get endpoints,pods --show-labels {-n}",
    cures: { "make the selector match the Pods' labels, or see why the workload has no Pods": "" },
  },
  {
    id: "kubectl/forward-is-local",
    summary: "A forwarded port is open only on the machine that runs kubectl",
    says: ["Failed to connect to {host} port {port}"],
    when: ["Forwarding from 127.0.0.1:"],
    derive: ({ paste, found: { host = "", port } }) =>
      !/^(?:localhost|127\.|::1)/.test(host) && paste.find([`Forwarding from 127.0.0.1:${Number(port)} `])
        ? {}
        : undefined,
    message: "`kubectl port-forward` listens on 127.0.0.1 only, so it cannot be reached as {host}",
    cures: {
      "run it on the machine that needs the port, or tunnel there with SSH; --address 0.0.0.0 opens it to the whole network":
        "",
    },
  },
  {
    id: "kubectl/local-port-taken",
    says: ["Unable to create listener: Error listen tcp6 [::1]:{port}: bind: cannot assign requested address"],
    severity: "note",
    message: "this machine has no IPv6 loopback; the forward works on 127.0.0.1",
    cures: {},
  },
  {
    id: "rbac/forbidden",
    says: ["unable to upgrade connection: Forbidden"],
    unless: ["Forbidden (user="],
    message:
      "the caller may not open the stream: its role lacks `create` on pods/exec or pods/portforward; else a proxy on the way refuses the upgrade",
    confirm: "kubectl auth can-i create pods --subresource=exec {-n}",
    cures: { "grant `get` and `create` on those subresources; add the API server's address to NO_PROXY": "" },
    cases: [
      {
        when: ["<kubectl proxy|127.0.0.1:8001|localhost:8001>"],
        message: "the request goes through `kubectl proxy`, which refuses exec and attach by default",
        cures: { "call the API server itself, with a kubeconfig of your own": "" },
      },
    ],
  },
  {
    id: "kubectl/copy-fails",
    says: ["Removing leading drive letter from member names … tar contents corrupted"],
    message: "the path in the Windows container has a drive letter, which `kubectl cp` cannot handle",
    cures: { "write it without the drive and with forward slashes, as in POD:/data/file": "" },
  },
  {
    id: "kubectl/no-such-port",
    says: ["Pod {pod} does not have a named port {port}"],
    confidence: "certain",
    message:
      "the Service's `targetPort`, or the command, names the port `{port}`, and no container of {pod} declares a port of that name",
    cures: { "give the `containerPort` that name, or use its number": "" },
  },
  {
    id: "kubectl/copy-fails",
    says: ["filespec must match the canonical format"],
    message: "the Pod's side of `kubectl cp` is not [NAMESPACE/]POD:PATH; often a variable came out empty",
    cures: { "write the Pod's bare name before the colon, and pass the namespace with -n": "" },
  },
  {
    id: "kubectl/version-skew",
    says: ["ephemeral containers are disabled for this cluster"],
    message: "`kubectl debug` needs ephemeral containers, which are on by default only since Kubernetes 1.23",
    cures: { "upgrade the cluster, or debug a copy of the Pod with --copy-to": "" },
  },
]);
