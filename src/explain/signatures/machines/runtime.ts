import { signatures } from "../../signature.ts";
import { RUNTIME_JOURNAL } from "./commands.ts";

const SIGNAL_DENIED = [
  "unable to signal init: permission denied",
  "signaling init process caused: permission denied",
  "apparmor=DENIED operation=signal … peer=runc",
];

/** containerd, CRI-O, Docker and crictl. */
export const runtimeSignatures = signatures({ from: "the runtime", causes: ["runtime-down"] }, [
  {
    id: "host/runtime-config",
    says: [
      "<containerd: Near line|containerd: toml:|failed to load TOML|failed to unmarshal TOML|expected containerd config version>",
      "failed to load plugin io.containerd.grpc.v1.cri",
      "invalid <plugin|cri image|cri runtime> config: {reason…}",
      "mirrors cannot be set when config_path is provided",
    ],
    message: "containerd cannot load /etc/containerd/config.toml, or its CRI plugin rejects it[[: {reason}]]",
    confirm: "sudo kubewhy host check",
    cures: {
      "mend that setting (`SystemdCgroup` belongs in the runc options, and `mirrors` excludes `config_path`), or regenerate the file with `containerd config default`, which loses your own settings":
        "",
    },
    cases: [
      {
        when: ["systemd_cgroup only works for runtime"],
        message: "config.toml sets the obsolete `systemd_cgroup = true`, so containerd's CRI plugin does not load",
        cures: {
          "set it back to false, set `SystemdCgroup = true` in the runc options, and restart containerd":
            "sudo systemctl restart containerd",
        },
      },
      {
        when: ["cannot be set when config_path is provided"],
        message:
          "config.toml has both `config_path` and the older `mirrors` or `configs.tls` tables, so containerd's CRI plugin does not load",
        cures: {
          "keep one: move the registries to hosts.toml files below `config_path`, and restart containerd":
            "sudo systemctl restart containerd",
        },
      },
      {
        when: ["no corresponding runtime configured in"],
        message:
          "`default_runtime_name` names a runtime that has no table in config.toml, so containerd's CRI plugin does not load",
        cures: {
          "add that runtime's table with its `runtime_type`, and restart containerd":
            "sudo systemctl restart containerd",
        },
      },
      {
        when: ["<failed to create fsnotify watcher|failed to create cni conf monitor … too many open files>"],
        message: "the host has run out of inotify instances, so containerd's CRI plugin does not load",
        cures: { "raise the limit, and restart containerd": "sudo sysctl fs.inotify.max_user_instances=512" },
      },
      {
        when: ["failed to find snapshotter"],
        message:
          "the snapshotter that containerd is set to does not work on this file system, as with overlayfs on ZFS or inside a container, so its CRI plugin does not load",
        cures: { "put its data on ext4 or XFS, or set `snapshotter` to one that works there, such as native": "" },
      },
      {
        when: ["duplicated tables", "<toml|Near line> … <already exists|has already been defined|is already defined>"],
        message:
          "/etc/containerd/config.toml defines a table or key twice, as after a snippet was appended to the defaults",
        cures: { "merge the two, and restart containerd": "sudo systemctl restart containerd" },
      },
      {
        when: ["expected containerd config version"],
        message: "/etc/containerd/config.toml was written for a newer containerd than the one that is installed",
        cures: { "upgrade containerd, or write the file again with this one's defaults": "containerd config default" },
      },
    ],
  },
  {
    id: "runtime/handler-missing",
    summary: "The runtime has no handler of that name",
    says: ["no runtime for {handler} is configured", "failed to find runtime handler {handler}"],
    causes: ["sandbox-fails"],
    confidence: "certain",
    message: "the Pod's RuntimeClass asks for the handler {handler}, which this node's runtime does not have",
    cures: {
      "add it to containerd's config.toml and restart (for NVIDIA, `nvidia-ctk runtime configure --runtime=containerd`), or keep the Pod to nodes that have it":
        "",
    },
  },
  {
    id: "runtime/no-gpu-library",
    summary: "The container does not get the GPU's driver",
    says: [
      "<could not load NVML library|Failed to initialize NVML|libnvidia-ml.so.1: cannot open shared object|nvidia-container-cli: initialization error>",
    ],
    causes: ["app-fails", "pending"],
    message:
      "the container does not see the NVIDIA driver: it is not installed or was updated without a reboot, or nvidia is not the runtime",
    confirm: "nvidia-smi",
    cures: {
      "install the driver and the container toolkit, make nvidia the default runtime, and restart containerd":
        "sudo nvidia-ctk runtime configure --runtime=containerd --set-as-default",
    },
  },
  {
    id: "runtime/name-reserved",
    summary: "An earlier attempt to create the container is still under way",
    says: ["failed to reserve <container|sandbox> name", "name is reserved"],
    when: ["<sandbox|container>"],
    causes: ["not-started"],
    message: "the runtime is so slow, usually from disk I/O, that the kubelet gave up and asked again",
    cures: {
      "use a faster disk or start fewer Pods at once; restart containerd, or remove the stale container with `crictl rm`":
        "",
    },
  },
  {
    id: "runtime/damaged-store",
    summary: "The runtime's image store is damaged",
    says: [
      "<failed to create snapshot: missing parent|failed to get reader from content store|layer not known>",
      "blob sha256: … <not found|expected at>",
    ],
    causes: ["not-started"],
    message: "the runtime's record of an image no longer matches its disk, as after a crash or a manual clean-up",
    cures: {
      "remove the image and pull it again; if that fails, drain the node and clear /var/lib/containerd":
        "sudo crictl rmi {image}",
    },
  },
  {
    id: "runtime/no-overlay",
    summary: "overlayfs cannot be used on the runtime's disk",
    says: [
      "overlayfs snapshotter cannot be enabled",
      "<does not support|is formatted without> d_type",
      "overlay is not supported over",
      "overlayfs: filesystem on … not supported as upperdir",
      "failed to mount rootfs component … overlay … invalid argument",
    ],
    message:
      "the runtime's data is on a file system that does not support overlayfs, such as ZFS, NFS, or another overlay inside a container",
    cures: {
      "put it on ext4 or on XFS with ftype=1, run `modprobe overlay`, or use the native or fuse-overlayfs snapshotter":
        "",
    },
    cases: [
      {
        when: ["<d_type|formatted without d_type|ftype=0|not supported over xfs>"],
        message: "the runtime's data is on XFS that was formatted with ftype=0, which overlayfs cannot use",
      },
    ],
  },
  {
    id: "runtime/apparmor",
    summary: "AppArmor gets in the runtime's way",
    says: [
      "apparmor_parser: executable file not found",
      "apparmor failed to apply profile: write /proc/self/attr/apparmor/exec: no such file or directory",
      ...SIGNAL_DENIED,
    ],
    causes: ["not-started", "stuck-deleting"],
    message: "AppArmor is on in the kernel, and the apparmor package with its parser is not installed",
    cures: { "install it, and restart containerd": "sudo apt-get install -y apparmor" },
    cases: [
      {
        when: SIGNAL_DENIED,
        message: "this containerd's AppArmor profile blocks runc's signals, so containers cannot be stopped",
        cures: { "upgrade containerd, and restart it": "" },
      },
    ],
  },
  {
    id: "runtime/old-seccomp",
    summary: "runc needs a newer libseccomp",
    says: ["undefined symbol: seccomp_"],
    message: "runc needs a newer libseccomp than the node has",
    cures: { "upgrade libseccomp to 2.5 or later, or install runc's static build": "" },
  },
  {
    id: "runtime/docker-config",
    summary: "Docker cannot use its daemon.json",
    says: ["unable to configure the Docker daemon with file", "specified both as a flag and in the configuration file"],
    confidence: "certain",
    message: "/etc/docker/daemon.json is not valid JSON, or has an option that Docker does not know",
    confirm: "sudo dockerd --validate; systemctl cat docker",
    cures: {
      "mend the JSON, keep each option (such as `exec-opts` or `hosts`) in one place, and restart Docker":
        "sudo systemctl daemon-reload && sudo systemctl restart docker",
    },
    cases: [
      {
        when: [
          "both as a flag and in the configuration file: {option}:",
          "both as a flag and in the configuration file",
        ],
        message:
          "`{option|an option}` is set both in /etc/docker/daemon.json and as a flag in Docker's unit, which Docker refuses",
        cures: {
          "keep it in one place, and restart Docker": "sudo systemctl daemon-reload && sudo systemctl restart docker",
        },
      },
    ],
  },
  {
    id: "runtime/docker-api-version",
    summary: "Docker and its client share no API version",
    says: ["client version {used} is too <old|new>", "client is newer than server (client API version: {used},"],
    confidence: "certain",
    message:
      "the client (cri-dockerd, minikube or the kubelet) speaks Docker's API {used}, which this daemon does not serve",
    cures: { "upgrade the older of the two, and unset DOCKER_API_VERSION": "" },
    cases: [
      {
        when: ["is too old"],
        message:
          "Docker was upgraded and no longer serves API {used}, which this older client (cri-dockerd, minikube, an agent) speaks",
        cures: { "upgrade that client, and unset DOCKER_API_VERSION": "" },
      },
      {
        when: ["<is too new|is newer than server>"],
        message: "the Docker daemon is older than this client, which speaks API {used}",
        cures: { "upgrade the daemon, or set DOCKER_API_VERSION to the maximum that it names": "" },
      },
    ],
  },
  {
    id: "runtime/exits",
    summary: "The runtime's service fails",
    from: "systemd",
    says: [
      "Job for <docker|containerd|crio|cri-docker>.service failed",
      "<docker|containerd|crio>.service: <Failed with result|Start request repeated too quickly>",
      "Failed to start <Docker Application Container Engine|containerd container runtime>",
    ],
    also: ["failed to start daemon: {why…}", "level=fatal msg={why…}"],
    yieldsTo: ["local/broken-machine"],
    is: "runtime-down",
    message: "the runtime exits as it starts: {why|most often its configuration file has a mistake}",
    cures: {
      "undo the last change to its configuration, or explain the journal": RUNTIME_JOURNAL,
    },
    cases: [
      {
        when: ["<failed to start daemon:|level=fatal msg=>"],
        message: "the runtime exits as it starts: {why|its last line says why}",
      },
      {
        when: ["<docker.service|Docker Application Container Engine>"],
        message:
          "Docker exits as it starts, most often because /etc/docker/daemon.json is not valid JSON or repeats an option that the unit passes",
        confirm: "sudo dockerd --validate",
      },
      {
        when: ["<containerd.service|containerd container runtime>"],
        message: "containerd exits as it starts, most often because /etc/containerd/config.toml has a mistake",
        confirm: "sudo containerd config dump",
      },
    ],
  },
  {
    id: "host/missing-program",
    says: ["docker is required for container runtime: exec: docker: executable file not found"],
    causes: ["runtime-down", "crash"],
    message: "kubeadm found no runtime's socket and fell back to Docker, which is not installed",
    cures: { "install and start containerd or CRI-O, and name its socket with --cri-socket": "" },
  },
  {
    id: "host/missing-program",
    says: [
      "exec: <runc|docker-runc|nvidia-container-runtime>: executable file not found in $PATH",
      "fork/exec {folder}/<runc|nvidia-container-runtime|crun>: no such file or directory",
    ],
    causes: ["sandbox-fails", "crash", "control-plane-down"],
    message:
      "runc, which starts the containers, is not installed on the node; containerd's own archive does not include it",
    cures: { "install runc, and restart the runtime": "" },
    cases: [
      {
        when: ["nvidia-container-runtime: <executable file not found|no such file>"],
        message: "the runtime's config names nvidia-container-runtime, which is not installed at that path",
        cures: {
          "install the NVIDIA container toolkit, or take nvidia out of the config; then restart the runtime": "",
        },
      },
    ],
  },
  {
    id: "host/no-systemd",
    summary: "The machine does not run systemd",
    from: "systemd",
    says: [
      "System has not been booted with systemd as init system",
      "Can not find systemd or openrc to use as a process supervisor",
      "Failed to get D-Bus connection: Operation not permitted",
      "no supported init system detected",
    ],
    confidence: "certain",
    message:
      "this is WSL, a container or another system without systemd, so the runtime and the kubelet cannot run as services",
    cures: {
      "on WSL, set `systemd=true` under [boot] in /etc/wsl.conf and run `wsl --shutdown`; otherwise use a VM, kind or k3d":
        "",
    },
  },
  {
    id: "host/runtime-config",
    from: "containerd",
    says: [
      "failed to load TOML … invalid <plugin key|disabled plugin> URI {plugin} expect",
      "invalid disabled plugin URI {plugin} expect",
    ],
    confidence: "certain",
    causes: ["runtime-down"],
    message: "config.toml has the short plugin name `{plugin|cri}`, which only version 1 of its format takes",
    cures: {
      'write the full name, as in `[plugins."io.containerd.grpc.v1.cri"]`, and restart containerd; Kubernetes needs `cri` out of `disabled_plugins`':
        "",
    },
  },
]);
