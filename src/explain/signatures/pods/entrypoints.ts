import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

export const ARM_NODE = [
  "<Raspberry|Raspbian|raspi|aarch64|armv7l|kubernetes.io/arch=arm|Graviton|Ampere|Jetson|rpi |Orange Pi>",
  "<arm|arm64|armhf> <node|cluster|machine|instance|server>",
];
const ENTRYPOINT_FAILS = "{line}: exec: {command}: not found";
const NO_PROGRAM = "exec: {command…}: <executable file not found|stat >";

/** The container's first program cannot be run. */
export const entrypointSignatures = signatures({ from: "the container", causes: ["app-fails", "not-started"] }, [
  {
    id: "container/exec-format",
    says: [
      "exec format error",
      "qemu: uncaught target signal",
      "image's platform ({platform}) does not match the detected host platform",
      "rosetta error: failed to open elf",
      "qemu-{arch}: Could not open /lib",
      "line 1: syntax error: unexpected <(|word (expecting>",
    ],
    message:
      "the image is built for another CPU architecture than the node's, as an arm64 build from an Apple laptop is for an amd64 node, or an amd64-only image for an ARM node",
    confirm: "kubectl get nodes -L kubernetes.io/arch; docker image inspect {image} --format '{{.Architecture}}'",
    cures: {
      "use a tag that is published for the node's platform, or build it for both":
        "docker buildx build --platform linux/amd64,linux/arm64 -t {image} --push .",
      "if the entrypoint is a script, give it a shebang line such as #!/bin/sh": "",
    },
    cases: [
      {
        when: ARM_NODE,
        message:
          "the image is built for another CPU architecture than the node's: the node is an ARM machine, and the image is probably for amd64 only",
      },
      {
        when: ["<command: [|command: - |ENTRYPOINT [|CMD [></|./>{script}.<sh|py> "],
        message:
          "the script that the container starts has no shebang on its very first line; if it has, the image is built for another CPU architecture",
        cures: {
          "begin the script with #!/bin/sh, with nothing before that, or run it through its interpreter": "",
          "otherwise build the image for the node's platform":
            "docker buildx build --platform linux/amd64,linux/arm64 -t {image} --push .",
        },
      },
    ],
  },
  {
    id: "container/old-cpu",
    says: ["Illegal instruction"],
    when: ["<armv6|Pi Zero |Pi Model B>"],
    unless: ["Pi Zero <2|2W> "],
    message:
      "this board's CPU is ARMv6, as on a Raspberry Pi 1 or Zero, and Kubernetes and most images are built for ARMv7 or later",
    cures: { "use a Raspberry Pi 3 or later, with a 64-bit system": "" },
  },
  {
    id: "container/old-cpu",
    summary: "The image needs CPU features that the node lacks",
    from: "the container",
    says: [
      "signal: illegal instruction",
      "terminated by signal SIGILL",
      "CPU does not support x86-64-v",
      "requires a CPU with AVX support",
      "Illegal instruction (core dumped)",
      "line {line}: {pid} Illegal instruction",
      "SIGILL: illegal instruction",
      "requires ARMv8.2-A or higher",
    ],
    message: "the image needs CPU instructions that this node, or its virtual CPU, does not offer",
    cures: { "set the VM's CPU type to `host`, move to newer hardware, or use an older image tag": "" },
  },
  {
    id: "container/bad-command",
    says: ["<bash|sh|python|python3|node>\\r: No such file or directory", "$'\\r': command not found"],
    message: "the script has Windows line endings",
    cures: { "save it with LF (dos2unix, or `eol=lf` in .gitattributes), and build the image again": "" },
  },
  {
    id: "container/bad-command",
    says: ["no main manifest attribute, in"],
    message: "the jar in the image names no main class",
    cures: { "build an executable jar (Spring Boot's `repackage`), and copy that one into the image": "" },
  },
  {
    id: "container/bad-command",
    says: ["sh: 1: [{command}: not found", "/bin/sh: [{command}: not found"],
    message: "the image's CMD or ENTRYPOINT is not valid JSON, so a shell got it as text",
    cures: { 'write it with double quotes and commas, as in ["npm", "start"]': "" },
  },

  {
    id: "container/bad-command",
    says: [NO_PROGRAM, ENTRYPOINT_FAILS],
    derive: ({ found }) => (found.command?.startsWith("-") ? {} : undefined),
    message:
      "the flag `{command}` is run as the program: it stands in `command`, which replaces the entrypoint, or in `args` of an image that has only a CMD",
    cures: { "put the program itself in `command`, and its flags in `args`": "" },
  },
  {
    id: "container/bad-command",
    says: [NO_PROGRAM],
    derive: ({ found }) => (found.command?.includes(" ") ? {} : undefined),
    message: "`{command}` is taken as the name of one program, since no shell splits it",
    cures: { 'split it into a list with one item for each word, or write ["/bin/sh", "-c", "…"]': "" },
  },
  {
    id: "container/bad-command",
    says: [NO_PROGRAM],
    derive: whereHole("command", /^(?:serve|server|start|start-dev|run|agent|worker|daemon|migrate)$/),
    message: "`{command}` is an argument for the image's entrypoint, and stands in `command`, which replaces that",
    cures: { "move it to `args`, and remove `command`": "" },
  },
  {
    id: "container/bad-command",
    says: [
      NO_PROGRAM,
      "executable file {command} not found<:| in $PATH>",
      ENTRYPOINT_FAILS,
      "[FATAL tini ({pid})] exec {command} failed: No such file",
      "[dumb-init] {command}: No such file",
      "Container command {command} not found or does not exist",
    ],
    message:
      "the image has no program `{command|of that name}`: the image or its tag is not the one that the manifest or chart was written for, `command` has a wrong path, or a volume is mounted over its folder",
    cures: {
      "correct `command`, which replaces the image's entrypoint, or install the program; Alpine has sh but no bash, and distroless images have neither":
        "",
    },
    // What `kubectl exec` or a node's own program does not find has an answer of its own.
    derive: ({ text }) => (/exec failed|error looking for path of/.test(text) ? undefined : {}),
    cases: [
      {
        when: ["<mount|mounted|mounting> <a |the |my |><configmap|config map>"],
        message:
          "{command|the program} is hidden: a ConfigMap is mounted over its folder, and replaces all that the image has there",
        cures: { "mount the single file with `subPath`, or the volume at a folder of its own": "" },
      },
      {
        when: ["exec: </usr/bin/|/bin/|><bash|sh>: <executable file not found|stat |not found>"],
        message:
          "`command` runs {command|a shell}, which the image lacks: Alpine has sh but no bash, and distroless and scratch images have neither",
        cures: { "use sh, name the program itself in `command`, or take a variant of the image that has a shell": "" },
      },
      {
        when: ["exec: ./{file}: <not found|stat ./>"],
        message:
          "{command|the program} is not in the working directory: a volume is mounted over that folder and hides it, `workingDir` is another, or the image was built without it",
        cures: {
          "mount volumes beside the program, or single files with `subPath`; otherwise correct `command` or the Dockerfile's COPY":
            "",
        },
      },
    ],
  },
  {
    id: "container/bad-command",
    says: ["executable file not found in $PATH"],
    isLastResort: true,
    message:
      "the program that is to be run is not installed there, or not on the PATH; a whole command line in one item is taken for one name",
    cures: { "correct `command`, one item for each word, or install the program in the image": "" },
  },
  {
    id: "container/bad-command",
    says: ["no command specified"],
    message: "the image has no ENTRYPOINT or CMD, as after `docker import`, and the Pod gives no `command`",
    cures: {
      "set `command`, or add one to the Dockerfile; move images with `docker save` and `docker load`, which keep it":
        "",
    },
  },
  {
    id: "container/bad-command",
    says: [
      "exec user process caused … no such file or directory",
      "exec </|./>{command}: no such file or directory",
      "bad interpreter",
      "/bin/sh: <1: |></|./>{command}: not found",
    ],
    unless: ["fork/exec"],
    message:
      "the entrypoint, or its interpreter, is missing: the script has Windows line endings (CRLF) or names a shell that the image lacks, or the binary is linked against another libc",
    cures: {
      "convert it to LF with dos2unix and check its shebang, or build statically (CGO_ENABLED=0), and rebuild; check that no volume hides it":
        "",
    },
  },
  {
    id: "container/bad-command",
    says: [
      "exec: {command}: permission denied",
      "exec user process caused … permission denied",
      "exec </|./>{command}: permission denied",
      "<sh:|bash:> … .sh: Permission denied",
    ],
    unless: ["fork/exec"],
    message: "the entrypoint[[ {command}]] is not executable for the container's user",
    cures: {
      "run `chmod +x` on it in the Dockerfile; for a script from a ConfigMap, set the volume's `defaultMode: 0755`": "",
    },
  },
  {
    id: "container/wrong-libc",
    summary: "A program was built for another C library than the image's",
    says: [
      "version <GLIBC_|GLIBCXX_>{version} not found",
      "<Error loading shared library ld-linux|Error relocating … symbol not found>",
    ],
    message:
      "the program was built against a newer glibc than the image has, or against glibc while the image is Alpine, with musl",
    cures: { "build and run on the same base image, or link statically (CGO_ENABLED=0)": "" },
  },
  {
    id: "container/bad-command",
    says: [
      "sh: <0: |>can't open {script…}: No such file",
      "sh: 0: <Can't|cannot> open",
      "-c<:|> <option |>requires an argument",
      ": cannot execute binary file",
    ],
    message:
      "the shell takes its first argument for a script's file: `-c` is missing or has nothing after it, the image's entrypoint is a shell already, or the script is not at that path",
    cures: {
      'write `command: ["/bin/sh", "-c"]` with the whole line as one item of `args`, or name the program itself in `command`':
        "",
    },
  },
  {
    id: "container/bad-command",
    says: ["<[[: not found|Illegal option -o pipefail|: source: not found|Syntax error: ( unexpected>"],
    message: "a bash script is run by plain sh",
    cures: { "run it with bash, which the image must have, or keep to POSIX syntax": "" },
  },
  {
    id: "container/bad-command",
    says: ["sleep: invalid number infinity"],
    message: "the `sleep` of an old BusyBox does not know `infinity`",
    cures: { "use a newer image, or `tail -f /dev/null`": "" },
  },
  {
    id: "container/bad-command",
    says: ["npm <ERR!|error> Missing script: {script}"],
    message: "the package.json in the working directory has no script {script}",
    cures: { "correct `command` or `workingDir`, or add the script and rebuild": "" },
  },
  {
    id: "container/bad-command",
    says: ["unknown command <sleep|sh|bash|/bin/sh|/bin/bash> for"],
    message: "the words were passed to the image's own entrypoint, as `args` are; only `command` replaces it",
    cures: { "put them under `command`; with `kubectl run`, add --command before the --": "" },
  },
  {
    id: "container/no-terminal",
    summary: "A program waits for input that a Pod does not have",
    says: ["EOFError: EOF when reading a line"],
    message: "the program reads from its standard input, which is closed in a Pod",
    cures: { "pass the value as an argument or variable, or set `stdin: true` and `tty: true` on the container": "" },
  },
  {
    id: "container/needs-privilege",
    says: [
      "s6-mkdir: warning: unable to mkdir {folder}: Permission denied",
      "s6-overlay-suexec: warning: unable to gain root privileges",
      "fatal: /run belongs to uid 0 instead of",
      "s6-overlay-suexec: fatal:",
      "Can't drop privilege as nonroot user",
    ],
    message: "the image's supervisor expects to start as root and drop to a user itself",
    cures: {
      "remove `runAsUser` and `runAsNonRoot` (such images take PUID and PGID), or use a rootless build of it": "",
    },
    cases: [
      {
        when: ["<unable to setgid to root|unable to setuid to root|s6-chown: fatal>"],
        message:
          "the image's supervisor changes its user and its files' owner at the start, and the container has dropped the capabilities for that",
        cures: { "add SETUID, SETGID and CHOWN back under `capabilities`, or use a rootless build of the image": "" },
      },
    ],
  },
]);
