import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** Java, Node.js, Python and .NET programs that do not fit their container. */
export const languageRuntimeSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/heap-exhausted",
    says: ["java.lang.OutOfMemoryError", "JavaScript heap out of memory"],
    derive: ({ text }) => (text.includes("native thread") ? undefined : {}),
    message: "the runtime's heap is full; by default it takes only a part of the container's memory limit",
    cures: { "raise the heap (-Xmx or -XX:MaxRAMPercentage, --max-old-space-size), and the memory limit above it": "" },
  },

  {
    id: "container/heap-exhausted",
    says: [
      "There is insufficient memory for the Java Runtime Environment",
      "Could not reserve enough space for … object heap",
      "fixed memory regions require … which is greater than",
    ],
    message: "the JVM asks for more memory than the container or the node has",
    cures: { "lower -Xms and -Xmx to well below the memory limit, or raise the limit": "" },
  },
  {
    id: "container/wrong-runtime-version",
    summary: "The image's runtime is not the one that the program was built for",
    says: [
      "<UnsupportedClassVersionError|You must install or update .NET to run this application|It was not possible to find any compatible framework version>",
    ],
    message: "the program was built for another Java or .NET version than its image has",
    cures: { "use a base image of the version that builds it (for ASP.NET, the aspnet image), and rebuild": "" },
  },
  {
    id: "container/old-for-cgroup-v2",
    summary: "The JDK cannot read the node's cgroups",
    says: [
      "CgroupInfo.getMountPoint() because anyController is null",
      "NullPointerException … CgroupV2Subsystem.getInstance",
    ],
    message: "this JDK fails to read the cgroup v2 layout of a newer node",
    cures: { "use an image with a current JDK update": "" },
  },
  {
    id: "system/too-many-files",
    says: ["unable to allocate file descriptor table - out of memory"],
    message:
      "the runtime gives containers a limit of a billion open files, and this program allocates a table of that size",
    cures: {
      "set LimitNOFILE=1048576 in containerd's unit and restart it, or run `ulimit -n 65536` before the program": "",
    },
  },
  {
    id: "container/page-size",
    summary: "A program was built for another memory page size",
    says: [": Unsupported system page size"],
    message:
      "the image's allocator was built for 4 KiB pages, and this ARM kernel has larger ones, as on a Raspberry Pi 5 or RHEL",
    cures: { "use a newer image, or boot a kernel with 4 KiB pages (on a Pi, kernel=kernel8.img)": "" },
  },
  {
    id: "container/missing-file",
    says: ["unknown time zone {zone}", "ZoneInfoNotFoundError"],
    unless: ["<timeZone:|CronJob>"],
    message: "the image has no time zone database[[, or {zone} is no zone's name]]",
    cures: { "install tzdata in the image, or for Go import time/tzdata": "" },
  },
  {
    id: "container/shared-memory",
    says: ["NCCL error … unhandled system error"],
    confidence: "likely",
    unless: ["Error while creating shared memory segment"],
    message:
      "NCCL most often fails so for want of shared memory, of which a container has 64 MiB; otherwise it picks a wrong network interface",
    cures: { "mount an emptyDir with `medium: Memory` at /dev/shm; NCCL_DEBUG=INFO shows the call that fails": "" },
  },
  {
    id: "container/shared-memory",
    summary: "The container's /dev/shm is too small",
    says: [
      "session deleted because of page crash",
      "could not resize shared memory segment … No space left on device",
      "<are out of shared memory|insufficient shared memory (shm)|Error while creating shared memory segment /dev/shm>",
    ],
    message: "the program has filled /dev/shm, which in a container is 64 MiB",
    cures: { "mount an emptyDir with `medium: Memory` at /dev/shm; it counts towards the memory limit": "" },
  },
  {
    id: "container/missing-file",
    says: [
      "ENOENT … open {path}/package.json",
      "<Error: Cannot find module|Error: Could not find or load main class|Unable to access jarfile|python: can't open file|python3: can't open file> {path}",
    ],
    derive: ({ found: { path = "" }, text }) => ({
      path: text.includes("package.json") ? `${path}/package.json` : path,
    }),
    is: "app-fails",
    confidence: "likely",
    message:
      "the program cannot find {path|its own files}: a volume is mounted over the folder that holds it, the path or `workingDir` is wrong, or the image was built without it",
    cures: {
      "mount volumes beside the code, or single files with `subPath`; otherwise correct `command` or the Dockerfile's COPY, and rebuild under a new tag":
        "",
    },
  },
  {
    id: "container/missing-file",
    says: [
      "<ModuleNotFoundError: No module named|python: No module named|python3: No module named|error while loading shared libraries:|Error loading ASGI app. Could not import module> {missing}",
      "<sh:|sh: 1:> {missing}: <not found|command not found>",
    ],
    when: [
      "<CrashLoopBackOff|kubectl logs|kubectl -n|Back-off restarting|k logs|oc logs>",
      "pod",
      "<kubernetes|k8s|helm|container>",
    ],
    confidence: "possible",
    message:
      "the program cannot find {missing|a file that it needs}: the image lacks it, or a volume is mounted over the folder that holds it",
    cures: {
      "add it to the image and rebuild under a new tag; check `command`, `workingDir` and each `mountPath`": "",
    },
  },
  {
    id: "container/missing-file",
    says: ["sh: <1: |>{tool}: <not found|command not found>"],
    derive: whereHole("tool", /^(?:react-scripts|next|nest|nodemon|ts-node(?:-dev)?|vite|ng|tsc)$/),
    message:
      "{tool} is not in the image's node_modules: it is a development dependency that was left out, or a volume is mounted over the folder",
    cures: { "install it in the Dockerfile or start the built program instead, and mount volumes beside the code": "" },
  },
  {
    id: "container/worker-timeout",
    summary: "Gunicorn kills workers that are too slow",
    says: ["[CRITICAL] WORKER TIMEOUT"],
    is: "app-fails",
    message:
      "a worker was silent for Gunicorn's 30 seconds: it starts or answers too slowly under its CPU limit, or waits for a peer",
    cures: { "raise the CPU and memory limits, or `--timeout`": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Unable to configure HTTPS endpoint. No server certificate was specified"],
    message: "ASP.NET is told to serve HTTPS, and the developer's certificate is not in the image",
    cures: { "set ASPNETCORE_URLS to http://+:8080 and end TLS at the Ingress, or mount a certificate": "" },
  },
  {
    id: "container/missing-file",
    says: ["Primary script unknown"],
    message: "PHP-FPM does not have the script at the path that nginx sends; each container has its own files",
    cures: {
      "put the code at the same path in both, as with a shared emptyDir, and match `root` and SCRIPT_FILENAME to it":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["A server is already running. Check {file}"],
    message: "Rails finds the process ID file of an earlier run, which was built into the image or is kept on a volume",
    cures: { "delete tmp/pids/server.pid in the entrypoint, and leave tmp out of the image": "" },
  },
]);
