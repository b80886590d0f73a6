import { particular } from "../../particulars.ts";
import { signatures } from "../../signature.ts";
import { CRASHING } from "./permissions.ts";

export const DESCRIBE = "kubectl describe pod {pod} {-n} | kubewhy explain";
const SIZES_ITS_HEAP = "<Java|JVM|JDK|Spring Boot|dotnet|.NET Core|Node.js|nodejs>";
const JOB_LIKE = /install|admission|job|hook|migrat|init|setup/;
const BARE_SYSTEM =
  /^(?:docker\.io\/)?(?:library\/)?(?:ubuntu|debian|alpine|busybox|centos|fedora|amazonlinux|rockylinux|almalinux|hello-world|python|node|golang|openjdk)(?::|$)/;

/** A container that does not start, or does not stay up. */
export const containerSignatures = signatures({ from: "the kubelet", causes: ["app-fails", "not-started"] }, [
  {
    id: "container/runs-as-root",
    says: ["<image will run as root|image has non-numeric user|cannot verify user is non-root>"],
    confidence: "certain",
    message: "the Pod demands a non-root user, and the image gives root, or a name that the kubelet cannot check",
    cures: {
      "set a numeric `securityContext.runAsUser`, such as 1000 or 65532, or a numeric USER in the Dockerfile": "",
    },
  },
  {
    id: "container/runs-as-root",
    says: ["runAsUser breaks non-root policy"],
    confidence: "certain",
    message:
      "a container, often an init container that changes a volume's owner, has `runAsUser: 0` while `runAsNonRoot` is on",
    cures: { "give it a numeric user other than 0, or set `runAsNonRoot: false` on that container alone": "" },
  },
  {
    id: "resources/wrong-unit",
    says: [
      "container init was OOM-killed",
      "Minimum memory limit allowed is",
      "unable to set memory limit to",
      "fractional byte value",
      "running exec setns process for init caused … signal: killed",
      "memory.limit_in_bytes: device or resource busy",
    ],
    message: "the memory limit is too small even to start: usually `m`, a thousandth of a byte, was written for `Mi`",
    cures: { "write the limit as 128Mi or 1Gi, or raise it": "" },
  },
  {
    id: "container/oom-killed",
    says: ["OOMKilled"],
    when: ["<QoS Class|qosClass>: BestEffort"],
    confidence: "certain",
    message:
      "{pod|the container} has no memory limit, so it was the node that ran out, and a Pod without requests is killed first",
    cures: {
      "give it a memory request that covers its use, and the node (or its VM) more memory; or make the program use less":
        "",
    },
  },
  {
    id: "container/oom-killed",
    says: ["OOMKilled"],
    when: [
      "<cgroup v2|cgroupv2|cgroups v2|cgroup2fs>",
      "after <upgrade|upgrading|the upgrade|updating> to … <1.25|AL2023|Amazon Linux 2023>",
    ],
    unless: ["<Java|JDK|OpenJDK> <17|21|25>"],
    derive: ({ paste }) => (paste.find([SIZES_ITS_HEAP]) ? {} : undefined),
    message:
      "{pod|the container} is killed at its memory limit, likely since the nodes moved to cgroup v2: an older Java, .NET or Node.js does not see the limit there, and sizes its heap by the node",
    cures: {
      "use Java 8u372, 11.0.16 or later, .NET 5 or Node.js 20.3 or later, or set the heap's size yourself": "",
      "otherwise raise the memory limit": "",
    },
  },
  {
    id: "container/oom-killed",
    says: [
      "OOMKilled",
      "Memory cgroup out of memory",
      "was sent SIGKILL! Perhaps out of memory",
      "oom-kill:constraint=CONSTRAINT_MEMCG",
    ],
    also: ["Limits: … memory: {limit}", "-Xmx{heap}"],
    derive: ({ text }) => (/OOMKilled"?: ?false|reason="OOMKilled"|\bno OOMKilled/i.test(text) ? undefined : {}),
    confidence: "certain",
    message:
      "the memory limit[[ of {limit}]] is too low for {pod|the container}, which is killed at it, however much the node has free[[; its heap alone may grow to {heap}, and the JVM needs about a third more]]",
    confirm: "kubectl top pod {pod} {-n} --containers",
    cures: {
      "raise the memory limit (`resources.limits.memory`), and the request with it":
        "kubectl set resources deployment/{deployment} {-n} --limits=memory=SIZE",
      "or make the program use less: cap its heap (-XX:MaxRAMPercentage, --max-old-space-size), or find the leak": "",
    },
  },
  {
    id: "container/post-start-failed",
    says: ["<FailedPostStartHook|PostStartHookError>", "PostStart hook failed"],
    message: "the container's postStart hook fails, and the kubelet kills the container for it",
    cures: {
      "mend the hook's command; it runs beside the entrypoint, so it must wait for the program, or move to an init container":
        "",
    },
    cases: [
      {
        when: ["exited with 126"],
        message:
          "the postStart hook cannot be run: the container's own program has already crashed, or the image lacks the hook's shell or may not execute its script",
        cures: {
          "explain the log of its last run; if that is sound, correct the hook's command":
            "kubectl logs {pod} {-n} --previous | kubewhy explain",
        },
      },
      {
        when: ["exited with 137"],
        message:
          "the container ended while its postStart hook ran, and took the hook with it: its own program crashes, or finishes at once",
        cures: {
          "explain the log of its last run; the hook is only the messenger":
            "kubectl logs {pod} {-n} --previous | kubewhy explain",
        },
      },
    ],
  },
  {
    id: "container/post-start-failed",
    says: ["<Exec|HTTP> lifecycle hook ( … ) for Container {container} in Pod … failed"],
    unless: ["<FailedPreStopHook|preStop>"],
    message: "the lifecycle hook of {container} fails; for a postStart hook, the kubelet kills the container",
    cures: {
      "mend the hook's command; it runs beside the entrypoint, so it must wait for the program, or move to an init container":
        "",
    },
  },
  {
    id: "container/exits-at-once",
    says: [
      "CrashLoopBackOff … Last State: Terminated Reason: Completed",
      "reason: Completed … reason: CrashLoopBackOff",
      "Reason: Completed Exit Code: 0 … Last State: Terminated Reason: Completed",
      "CrashLoopBackOff … Last State: Terminated Exit Code: 0",
      "Last State: Terminated Reason: Completed … Back-off restarting failed container",
    ],
    row: ({ kind, name, cells }, paste) =>
      kind === "Pod" &&
      cells.STATUS === "Completed" &&
      // A Job's Pod may take a few tries, and then stays Completed.
      (Number.parseInt(cells.RESTARTS ?? "", 10) > (JOB_LIKE.test(name) ? 6 : 1) ||
        paste.rowsOf("Pod").some((row) => row.name === name && row.cells.STATUS === "CrashLoopBackOff")),
    // Many servers end with 0 when the kubelet stops them.
    unless: ["failed <liveness|startup> probe"],
    is: "probe-fails",
    confidence: "likely",
    message:
      "the command of {pod|the container} finishes with exit code 0, and a Pod that should keep running is restarted each time",
    cures: {
      "give it a long-running process in the foreground (for a bare OS image, `sleep infinity`)": "",
      "for work that ends, use a Job, or `restartPolicy: Never`": "",
    },
  },
  {
    id: "container/exits-at-once",
    says: ["Back-off restarting failed container", "CrashLoopBackOff"],
    unless: ["<Command:|Args:|Exit Code:|Init:|probe failed>", "--image= … <-- |--command>"],
    derive: (sighting) => {
      const image =
        particular("image", sighting) ??
        sighting.paste.find(["<pulled|Container> image {image}", "--image={image}"])?.values.image;
      return BARE_SYSTEM.test(image ?? "") ? { image } : undefined;
    },
    is: "probe-fails",
    message:
      "{image|a bare system image} starts no server: its default command ends at once without a terminal, and so it is restarted again and again",
    cures: { 'give it a long-running `command`, such as ["sleep", "infinity"]; for work that ends, use a Job': "" },
  },
  {
    id: "container/no-terminal",
    says: ["Starting the development server..."],
    when: ["<CrashLoopBackOff|Back-off restarting|Reason: Completed>"],
    message: "the development server of react-scripts exits as soon as its standard input is closed, as it is in a Pod",
    cures: { "set `stdin: true` on the container, or CI=true under `env`; in production, serve the built files": "" },
  },
  {
    id: "container/cannot-start",
    says: ["<OCI runtime create failed|failed to create containerd task|failed to generate spec|ContainerCannotRun>"],
    is: "not-started",
    message:
      "the runtime cannot start the container; the end of the message names the command, mount, user or limit that it fails on",
    cures: { "correct that in the Pod's spec; if every Pod on the node fails so, upgrade runc and containerd": "" },
  },
  {
    id: "container/node-restarted",
    summary: "A container ended because its node or runtime restarted",
    says: ["Terminated Reason: Unknown Exit Code: 255"],
    severity: "note",
    message: "reason Unknown with code 255 means that the node, or its runtime, restarted under the container",
    cures: {},
  },
  {
    id: "container/killed",
    summary: "A container is killed with exit code 137, and not at its own limit",
    says: [
      "Reason: Error Exit Code: 137",
      "command terminated with exit code 137",
      "<exit code|exited with code> 137",
      "line {line}: {pid} Killed",
      "npm <ERR!|error> signal SIGKILL",
      "Error executing in Docker Container: 137",
      "Out of memory: Killed process",
      "the process exited too early. This probably means the system ran out of memory",
    ],
    unless: ["<OOMKilled|probe failed>"],
    is: "app-fails",
    message:
      "{pod|the container} was killed with SIGKILL: most often for memory (a child process, or the node's), or by a liveness probe",
    confirm: "kubectl get events {-n} | grep -e Killing -e OOM",
    cures: {
      "raise its memory limit and request, or the VM's memory; if the Events show a probe, add a `startupProbe`": "",
    },
    cases: [
      {
        when: ["Liveness: <http-get|tcp-socket|exec|grpc>"],
        message:
          "{pod|the container} was killed with SIGKILL and is not marked OOMKilled, so most likely by its liveness probe; otherwise a child process or the node ran out of memory",
        cures: {
          "if the Events show the probe, add a `startupProbe` or raise its `timeoutSeconds`; otherwise raise the memory limit":
            "",
        },
      },
    ],
  },
  {
    id: "container/killed",
    says: ["Killed"],
    when: CRASHING,
    unless: ["<OOMKilled|probe failed>"],
    // All that a shell says of a child that the kernel has killed.
    derive: ({ line }) => (line.text.trim() === "Killed" ? {} : undefined),
    is: "app-fails",
    confidence: "likely",
    message:
      "the kernel killed the program, nearly always for memory: the container's limit, or the node or its VM, is too small for it",
    cures: { "raise the memory limit or the VM's memory (`minikube start --memory`), or lower the program's heap": "" },
  },
  {
    id: "container/cannot-start",
    says: ["RunContainerError", "Reason: StartError"],
    is: "not-started",
    message:
      "the runtime cannot start {pod|the container}: usually its `command` is not in the image or not executable, or a file is mounted amiss",
    cures: { "explain its description, whose last state has the runtime's message": DESCRIBE },
  },
]);
