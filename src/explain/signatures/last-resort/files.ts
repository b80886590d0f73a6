import { pathOf } from "../../derive/paths.ts";
import { signatures } from "../../signature.ts";

/** How a system call ends badly, whoever made it. */
export const fileSignatures = signatures({ derive: pathOf }, [
  {
    id: "system/missing-program",
    summary: "A program that is needed is not installed",
    says: [
      "exec: {program}: executable file not found",
      "zsh: command not found: {program}",
      "{program}: command not found",
      "fork/exec {program}: no such file",
      "Failed to find required executable {program}",
      "Cannot run program {program}: error=2",
      "spawn {program} ENOENT",
    ],
    message: "{program|a program} is not installed there, or is not on that process's PATH",
    confirm: "command -v {program}",
    cures: { "install it where the caller runs; `sudo` and services have a PATH of their own": "" },
  },
  {
    id: "system/missing-file",
    summary: "A file that is needed does not exist",
    says: [
      "no such file or directory",
      "The system cannot find the <file|path> specified",
      "<NoSuchFileException|FileNotFoundException|File does not exist>: ",
    ],
    message: "{path|a file} does not exist where the program runs[[; it is made by {maker}]]",
    confirm: "ls -ld {path}",
    cures: { "correct the path, or create or mount the file; a relative path starts at the working directory": "" },
  },
  {
    id: "system/permission-denied",
    summary: "The user that runs the program may not use a file",
    says: [": permission denied", ": Access is denied", "java.nio.file.AccessDeniedException"],
    message:
      "this user may not use {path|a file}: it belongs to another, often to root after a `sudo`, or SELinux or AppArmor forbids it",
    confirm: "ls -ldZ {path}",
    cures: { "give it to the user that runs the program; a program needs `chmod +x`, and a volume `fsGroup`": "" },
  },
  {
    id: "system/not-permitted",
    summary: "The kernel does not let the process do this",
    says: [": operation not permitted"],
    message:
      "the kernel forbids it[[ for {path}]]: the process is not root, lacks a capability, or is confined by seccomp or an outer container",
    cures: { "run it as root, or add the one capability that it needs in `securityContext`": "" },
  },
  {
    id: "system/wrong-file-type",
    summary: "A folder stands where a file is expected, or the other way round",
    says: [": <is a directory|not a directory>"],
    message:
      "{path|the path} is a folder where a file is expected, or the other way round; a mount of a missing file makes a folder",
    confirm: "ls -ld {path}",
    cures: { "name the file itself; to mount one file, use `subPath` with a key that exists": "" },
  },
  {
    id: "system/left-over",
    summary: "Something from an earlier run is in the way",
    says: [": <file exists|device or resource busy|directory not empty|text file busy>"],
    message: "{path|what it creates or removes} is left from an earlier run, or is still mounted or in use",
    confirm: "findmnt {path}; sudo fuser -v {path}",
    cures: { "stop what holds it, unmount it and move it aside; a reboot clears stale mounts and links": "" },
  },
  {
    id: "system/too-many-files",
    summary: "A limit on open files or inotify instances is reached",
    says: ["too many open files"],
    message: "the limit on inotify instances, or on open files, is reached",
    confirm: "sysctl fs.inotify.max_user_instances; ulimit -n",
    cures: {
      "raise the first on the node, or the service's LimitNOFILE": "sudo sysctl -w fs.inotify.max_user_instances=1024",
    },
  },
  {
    id: "system/out-of-memory",
    summary: "The kernel has no memory to give",
    says: ["cannot allocate memory", "runtime: out of memory", ": signal: killed"],
    message: "the process ran out of memory, or was killed for it",
    confirm: "free -m; sudo dmesg | grep -i oom",
    cures: { "give the machine more memory, or raise the container's limit": "" },
  },
  {
    id: "system/storage-fails",
    summary: "The storage behind a file does not answer",
    says: [": <input/output error|stale file handle|stale NFS file handle|transport endpoint is not connected>"],
    message: "the storage behind {path|the file} is failing, or its mount has lost its server",
    confirm: "sudo dmesg | tail",
    cures: { "bring the disk or server back, then delete the Pod so that the volume is mounted anew": "" },
  },
  {
    id: "system/limit-reached",
    summary: "A limit of the kernel is reached",
    says: ["<fork/exec … :|pthread_create failed:|fork:> resource temporarily unavailable"],
    message:
      "no more processes or threads may be started: the limit on PIDs of the Pod, the service or the user is reached",
    confirm: "cat /sys/fs/cgroup/pids.max; ulimit -u",
    cures: { "find what leaks them, or raise the kubelet's `podPidsLimit` or the service's TasksMax": "" },
  },
  {
    id: "system/limit-reached",
    says: [": disk quota exceeded"],
    message: "the quota of the disk or share that holds {path|the file} is used up",
    cures: { "free space there, or enlarge the volume or its quota": "" },
    cases: [
      {
        when: ["<keyring|session key>"],
        message: "the kernel's quota of keys is used up, as each container takes one",
        cures: { "raise it on the host": "sudo sysctl -w kernel.keys.maxkeys=20000 kernel.keys.maxbytes=2000000" },
      },
    ],
  },
  {
    id: "system/bad-path",
    summary: "What was given as a path cannot be one",
    says: [": file name too long"],
    message: "a file's content was given where its path is expected, or the name is longer than 255 bytes",
    cures: { "write the content to a file and give its path, or use the setting that takes the content itself": "" },
  },
  {
    id: "system/bad-path",
    says: ["The filename, directory name, or volume label syntax is incorrect"],
    message:
      "the path has a character that Windows does not allow: a quote, a colon, or an invisible mark that came with copying",
    cures: { "type the path anew, without quotes inside the variable that holds it": "" },
  },
  {
    id: "system/bad-path",
    says: [": too many levels of symbolic links"],
    message: "{path|the path} is a link that leads back to itself, or an automount that the container cannot trigger",
    confirm: "namei {path}",
    cures: {
      "make the link anew with an absolute target; mount an automount with `mountPropagation: HostToContainer`": "",
    },
  },
  {
    id: "system/kernel-lacks",
    summary: "The kernel lacks what is asked of it",
    says: [
      ": <operation not supported|protocol not supported|protocol not available|function not implemented|no such device >",
    ],
    message: "the kernel lacks this feature: its module is missing or not loaded, or the kernel is too old or cut down",
    confirm: "uname -r; ls /lib/modules",
    cures: {
      "install the modules of the running kernel, such as linux-modules-extra, and reboot if the kernel was upgraded":
        "",
    },
    cases: [
      {
        when: ["<chmod|chown|symlink|link|setxattr|lsetxattr|fallocate|flock> /"],
        message: "the file system that holds {path|the file} cannot do this, as SMB, FUSE and some NFS shares cannot",
        confirm: "findmnt -T {path}",
        cures: { "put the data on a volume with ext4 or XFS": "" },
      },
    ],
  },
]);
