import { signatures } from "../../signature.ts";

/** The runtime cannot set a container up as its spec asks. */
export const containerSetupSignatures = signatures({ from: "the kubelet", causes: ["not-started"] }, [
  {
    id: "container/unknown-user",
    summary: "The image has no such user",
    says: [
      "unable to find user {user}: no matching entries in passwd file",
      "mount callback failed on … no users found",
      "no matching entries in passwd file",
    ],
    message: "the image's USER is a name that its /etc/passwd does not have",
    cures: { "create the user in the image, or use a numeric ID, in USER or in `runAsUser`": "" },
  },
  {
    id: "container/unknown-user",
    says: ["cannot set <uid|gid> to unmapped user in user namespace"],
    message: "the container's user ID is beyond the range of this rootless or user-namespaced runtime",
    cures: { "use a `runAsUser` below 65536, or widen /etc/subuid and /etc/subgid": "" },
  },
  {
    id: "container/permission-denied",
    says: ["chdir to cwd ({path}) set in config.json failed: permission denied"],
    message: "the container's user may not enter its working directory {path}",
    cures: {
      "set `runAsUser` to the image's own user (65532 for distroless nonroot), or choose another `workingDir`": "",
    },
  },
  {
    id: "container/bad-command",
    says: ["chdir to cwd ({path}) set in config.json failed: <no such file or directory|not a directory>"],
    message: "the container's working directory, {path}, is not a folder in its image or volume",
    cures: { "correct `workingDir`, or the image's WORKDIR": "" },
  },
  {
    id: "container/bad-command",
    says: ["exec: {command}: is a directory"],
    message:
      "{command} is a folder, not a program: the Dockerfile copies the program into it, or a volume is mounted there",
    cures: { "name the file inside it in `command`, or mount the volume elsewhere": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Unknown capability to add: {capability}"],
    message:
      "the runtime knows no capability {capability}: Kubernetes writes them without CAP_, and an old runtime lacks the newer ones",
    cures: { "correct it under `securityContext.capabilities`": "" },
  },
  {
    id: "container/bad-mount",
    says: ["Duplicate mount point: {path}"],
    message: "two of the container's `volumeMounts` have the path {path}",
    cures: { "remove one, or join the sources in a `projected` volume": "" },
  },
  {
    id: "resources/wrong-unit",
    says: ["<cpu.cfs_quota_us|cpu.max>: invalid argument"],
    message: "the kernel refuses the container's CPU limit: it is tiny, or above that of a parent cgroup",
    cures: {
      "raise `limits.cpu` to 10m or more, or remove it; in a nested cluster, keep it within the node's own limit": "",
    },
  },
  {
    id: "container/profile-missing",
    summary: "A seccomp or AppArmor profile is not on the node",
    says: ["cannot load seccomp profile", "Cannot enforce AppArmor", "apparmor profile not found"],
    message: "the Pod names a seccomp or AppArmor profile that this node lacks",
    cures: {
      "put the profile on every node (for seccomp, under /var/lib/kubelet/seccomp; for AppArmor, load it with apparmor_parser), or use `RuntimeDefault`":
        "",
    },
  },
  {
    id: "container/old-seccomp",
    summary: "The node's runtime is too old for the image's C library",
    from: "the container",
    says: [
      "<pthread_create failed (EPERM)|pthread_create failed: Operation not permitted|getaddrinfo() thread failed to start|pthread_create failed for thread … Operation not permitted>",
    ],
    causes: ["app-fails"],
    message:
      "the image's newer glibc starts threads with clone3, which the seccomp profile of an old Docker or containerd refuses",
    cures: {
      "upgrade the node's runtime and libseccomp (Docker to 20.10.10 or later), or use an image on an older base": "",
    },
  },
  {
    id: "container/sandbox-gone",
    summary: "A container's sandbox died before it started",
    says: ["cannot join network of a non running container"],
    message:
      "the Pod's pause container died at once: its host port is taken, or the memory limit is tiny, as with `m` written for `Mi`",
    cures: { "free the `hostPort`, or correct the memory's unit": "" },
  },
  {
    id: "container/pre-stop-failed",
    summary: "A preStop hook fails",
    says: ["FailedPreStopHook", "PreStop hook failed"],
    severity: "warning",
    causes: [],
    message: "the `preStop` hook failed or outlasted the grace period, so the container was stopped without it",
    cures: {
      "use a command that the image has, or the `sleep` action, and keep it shorter than `terminationGracePeriodSeconds`":
        "",
    },
    cases: [
      {
        when: ["<exited with 126|exited with 127|executable file not found|stat /bin/sh>"],
        message:
          "the image has no such shell or program as the `preStop` hook runs, so the container was stopped without it",
        cures: { "use the `sleep` or `httpGet` action, or a command that the image has": "" },
      },
      {
        when: ["exited with 137"],
        message:
          "the container ended while its `preStop` hook still ran: the hook itself stops the program, or outlasts the grace period",
        cures: { "let the hook wait first and stop the program last, within `terminationGracePeriodSeconds`": "" },
      },
    ],
  },
  {
    id: "container/kubelet-starting",
    says: ["services have not yet been read at least once"],
    when: ["<upgrade|upgrading|upgraded|update|updating> … 1.31", "field label not supported: spec.clusterIP"],
    severity: "error",
    message:
      "from 1.31 the kubelet lists Services in a way that an older API server refuses, so this node was upgraded before the control plane",
    cures: { "upgrade every API server first, or take this kubelet back to their version": "" },
  },
  {
    id: "container/kubelet-starting",
    summary: "The kubelet has not listed Services yet",
    says: ["services have not yet been read at least once"],
    severity: "note",
    message: "the kubelet has just started and tries again; if this lasts, it cannot reach the API server",
    cures: {},
  },
  {
    id: "container/bad-setting",
    says: [
      "setenv: invalid argument",
      "write /proc/{pid}/oom_score_adj: invalid argument",
      "<invalid environment variable|environment variable value can't contain null> … <nul byte|null|\\x00>",
    ],
    message:
      "an environment variable holds a zero byte: a Secret's `data` has a plain value that was never encoded as base64, or a binary or UTF-16 file",
    cures: {
      "put plain values under `stringData`, or encode them with `echo -n VALUE | base64`; mount binary data as a file":
        "",
    },
  },
  {
    id: "resources/wrong-unit",
    says: ["<read init-p: connection reset by peer|getting the final child's pid from pipe caused>"],
    causes: ["sandbox-fails"],
    message:
      "the container's first process dies as it is set up: usually the memory limit is tiny, with `m` written for `Mi`; otherwise the node is out of memory, PIDs or user namespaces",
    cures: { "write the limit as 128Mi or 1Gi; if every Pod on the node fails so, read `dmesg` there": "" },
  },
  {
    id: "pod/no-sandbox",
    says: ["over {span}) kubelet … Pod sandbox changed, it will be killed and re-created"],
    unless: ["<FailedCreatePodSandBox|Failed to pull image|Error response from daemon|FailedMount>"],
    is: "crash",
    message:
      "the Pod's sandbox keeps dying: containerd and the kubelet use different cgroup drivers, the CNI plugin fails, or the memory limit is tiny",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: {
      "set `SystemdCgroup = true` in containerd's config.toml and restart it; otherwise explain the kubelet's log": "",
    },
  },
  {
    id: "container/unknown-user",
    from: "the container",
    says: [
      "<could not look up effective user ID|getpwuid(): uid not found|No user exists for uid|cannot find name for user ID>",
      "unknown userid {uid}",
    ],
    causes: ["app-fails"],
    message: "the container runs under an ID that its /etc/passwd lacks, as `runAsUser` or OpenShift gives it",
    cures: { "set `runAsUser` to the image's own user, or use an image that is built for any ID": "" },
  },
  {
    id: "container/slow-create",
    summary: "The runtime takes too long to create a container",
    says: ["Failed … kubelet … Error: context deadline exceeded"],
    yieldsTo: ["runtime/name-reserved"],
    is: "not-started",
    confidence: "likely",
    message:
      "the runtime did not create the container within two minutes: the node's disk is overloaded, the image is huge, or a volume with many files is being relabelled",
    cures: { "give the node a faster disk or fewer Pods that start at once, or restart its runtime": "" },
  },
  {
    id: "container/host-name-too-long",
    summary: "A Pod's full name is too long for a host name",
    says: ["failed to construct FQDN from pod hostname"],
    causes: ["sandbox-fails"],
    message: "with `setHostnameAsFQDN`, the Pod's whole DNS name must fit in 64 characters",
    cures: { "shorten its name, subdomain or namespace, or turn that field off": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Cwd must be an absolute path", "the working directory {path} is invalid, it needs to be an absolute path"],
    message: "the container's `workingDir` is a relative path",
    cures: { "write it from the root, as in /app": "" },
  },
  {
    id: "container/bad-mount",
    says: ["cannot be mounted because it is <inside|located inside|not of type> </proc|proc>"],
    message: "a `mountPath` lies under /proc, where the runtime allows no volumes",
    cures: { "mount it elsewhere, such as /host/proc; set kernel parameters with `securityContext.sysctls`": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "open /proc/sys/{setting}: no such file or directory: unknown",
      "write sysctl key {setting}: open /proc/sys/ … no such file or directory",
    ],
    causes: ["sandbox-fails"],
    message: "the Pod sets the sysctl {setting}, which this kernel does not keep for each Pod, or does not have",
    cures: { "remove it from `securityContext.sysctls`, and set it on the node": "" },
  },
  {
    id: "container/bad-command",
    says: ["exec user process caused … text file busy", "<sh:|exec> {command}: text file busy"],
    causes: ["app-fails"],
    message:
      "the program's file is still open for writing as it is run: it is being copied onto a shared volume, or was changed just before",
    cures: {
      "copy it in an init container, or write it under another name and rename it; run `chmod` when the image is built":
        "",
    },
  },
  {
    id: "pod/rejected-by-node",
    says: ["specified <privileged container|host networking|host PID|host ipc>, but is disallowed"],
    message: "this old kubelet runs no privileged Pods, and none that share the host's namespaces, until it is told to",
    cures: {
      "if the Pod needs that, start the kubelet with --allow-privileged=true and the matching --host-network-sources; releases since 1.15 have neither flag":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["invalid environment variable =", "invalid environment variable: name cannot be empty"],
    message:
      "an environment variable has no name: the image's ENV, or a key under `envFrom`, is empty or begins with =",
    cures: { "remove or name it": "" },
  },
  {
    id: "container/bad-command",
    says: ["error during container init: mkdir {path}: not a directory"],
    message: "the container's `workingDir`, {path}, is a file in the image or in a mounted volume",
    cures: { "point `workingDir` at a folder, or mount the file elsewhere": "" },
  },
]);
