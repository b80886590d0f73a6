import { signatures } from "../../signature.ts";
import { BEHIND_PROXY, ON_ARM, ON_DOCKER_DESKTOP, ON_WSL } from "../settings.ts";
import { ON_APPLE_SILICON, ON_BTRFS_OR_ZFS, ON_MAC, ROOTLESS } from "./clues.ts";
import { JOIN_DOCKER_GROUP, MORE_INOTIFY } from "./commands.ts";

/** kind, whose nodes are containers. */
export const kindSignatures = signatures({ from: "kind", causes: ["kubelet-down"] }, [
  {
    id: "local/node-does-not-boot",
    summary: "A kind node's systemd does not start",
    says: ["could not find a <log line|line> that matches"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the node's container exits as it boots: the host has too few inotify instances, or its cgroups do not suit the node image",
    cures: {
      "raise the limits, and upgrade kind and Docker; on WSL or an old system, move to cgroup v2": MORE_INOTIFY,
    },
    cases: [
      {
        when: ROOTLESS,
        message:
          "systemd cannot start in the node's container, because rootless Podman or Docker is not delegated the cgroups that it needs",
        cures: {
          "run kind in a scope of its own, or make the runtime rootful":
            "systemd-run --scope --user -p Delegate=yes kind create cluster",
          "and raise the inotify limits": MORE_INOTIFY,
        },
      },
      {
        when: [...ON_APPLE_SILICON, "<DOCKER_DEFAULT_PLATFORM|rosetta>"],
        message: "the node image is most likely for amd64 and runs under emulation, where systemd does not start",
        cures: { "unset DOCKER_DEFAULT_PLATFORM, remove the amd64 image, and let kind pull the arm64 one": "" },
      },
      {
        when: [...ON_WSL, "<alpine|openrc|colima|Rancher Desktop|Cgroup Version: 1|centos 7|Amazon Linux 2 >"],
        message: "the host's cgroups do not suit the node image: it is on cgroup v1, or mounts them without systemd",
        cures: {
          "move the host to cgroup v2 (on WSL, `cgroup_no_v1=all` in .wslconfig), and upgrade its VM and kind": "",
        },
      },
    ],
  },
  {
    id: "local/kind-kubeadm-fails",
    summary: "kubeadm fails inside a kind node",
    says: ["failed to join node with kubeadm"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the first node starts and a further one does not: most often the host has too few inotify instances, else Docker is short of memory or a firewall parts the nodes",
    confirm: "kind create cluster --retain; kind export logs",
    cures: { "raise the limits, give Docker more memory, or use fewer nodes": MORE_INOTIFY },
  },
  {
    id: "local/kind-kubeadm-fails",
    says: ["failed to init node with kubeadm"],
    when: ["kubelet is not healthy"],
    derive: ({ paste }) => ((paste.minor ?? 0) >= 35 ? {} : undefined),
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the node's kubelet does not start; from 1.35 it refuses a host on cgroup v1, such as an older WSL or Docker Desktop",
    confirm: "docker info | grep 'Cgroup Version'",
    cures: {
      "move to cgroup v2 (on WSL, `wsl --update`, or `cgroup_no_v1=all` in .wslconfig), or use a 1.34 node image": "",
      "if it is on v2, raise the inotify limits": MORE_INOTIFY,
    },
  },
  {
    id: "local/kind-kubeadm-fails",
    says: ["failed to init node with kubeadm", "failed to remove <control plane|master> taint"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "kubeadm fails inside the node, most often because this kind or its node image does not suit the host's cgroups; otherwise Docker has too little memory or disk, or the host too few inotify instances",
    confirm: "kind create cluster --retain; kind export logs",
    cures: {
      "upgrade kind and use its default image": "kind version",
      "give Docker more memory and disk, and raise the limits": MORE_INOTIFY,
    },
    cases: [
      {
        when: ON_BTRFS_OR_ZFS,
        message:
          "Docker's data is on btrfs or ZFS, where the node's kubelet and containerd cannot find or use their disk",
        cures: { "upgrade kind, or put /var/lib/docker on ext4 or XFS": "" },
      },
      {
        when: ROOTLESS,
        message:
          "the node's kubelet lacks the cgroup controllers that it needs, because Podman or Docker runs rootless without their delegation",
        cures: { "delegate them with `Delegate=yes` for user@.service, or make the runtime rootful": "" },
      },
      {
        when: ["<second cluster|third cluster|multiple clusters|several clusters|another cluster|two clusters>"],
        message: "the host has too few inotify instances for a further cluster, so the node's kubelet exits",
        cures: { "raise the limits": MORE_INOTIFY },
      },
      {
        when: ["kubeadmConfigPatches"],
        message:
          "a setting in `kubeadmConfigPatches` keeps the kubelet or the API server from starting: this version lacks that flag, or a file that it names is not mounted",
        cures: {
          "take the patches out one by one; a file needs both `extraMounts` and the API server's `extraVolumes`": "",
        },
      },
      {
        when: ["featureGates"],
        message:
          "a feature gate in the cluster's config does not exist in this node image's version, so its programs exit",
        cures: { "remove the gate, or use a node image that has it": "" },
      },
      {
        when: ["deprecated API spec: kubeadm.k8s.io/v1beta2"],
        message: "this kind is too old for the node image: from Kubernetes 1.24 it takes kind 0.13 or later",
        cures: { "upgrade kind (in CI, the action's `version`), and use an image from its release notes": "" },
      },
      {
        when: ["kindest/node:v1.<11|12|13|14|15|16|17|18>."],
        message: "the node image is too old for a host on cgroup v2, which Kubernetes supports only from 1.19",
        cures: { "use a newer image from the notes of your kind release": "" },
      },
      {
        when: BEHIND_PROXY,
        message:
          "the proxy's variables are passed into the node, and kubeadm's calls to the node itself go to the proxy",
        cures: {
          "add the node's name and Docker's network to NO_PROXY; a proxy on 127.0.0.1 cannot be reached from the node":
            "",
        },
      },
      {
        when: ["<docker in docker|docker-in-docker|dind >", ...ON_WSL],
        message: "the cgroups of this nested Docker or WSL do not suit the node's kubelet",
        cures: { "put the host on cgroup v2 alone, and upgrade kind and Docker": "" },
      },
      {
        when: [...ON_DOCKER_DESKTOP, ...ON_MAC],
        message:
          "kubeadm fails inside the node, most often because Docker's VM has too little memory or disk; otherwise kind is too old for it",
        cures: { "give Docker 6 GB or more, free its disk, and upgrade kind": "docker system df" },
      },
    ],
  },
  {
    id: "local/no-driver",
    says: [
      "<failed to get docker info|failed to list nodes|failed to list clusters> … exec: <docker|podman>: executable file not found in",
    ],
    causes: ["runtime-down"],
    confidence: "certain",
    message: "kind runs its nodes in Docker or Podman, and neither is on this user's PATH",
    cures: { "install and start Docker, or set KIND_EXPERIMENTAL_PROVIDER=podman": "docker version" },
  },
  {
    id: "local/no-driver",
    says: ["<failed to get docker info|failed to list nodes|failed to list clusters>: … exit status 1"],
    when: ["<kind|could not list clusters>"],
    is: "kubelet-down",
    confidence: "likely",
    message: "kind cannot use Docker: the daemon is not running, or this user is not in the docker group",
    confirm: "docker ps",
    cures: { "start Docker, join its group, and log in again": JOIN_DOCKER_GROUP },
    cases: [
      {
        when: ["<exit status 125|Emulate Docker CLI using podman>"],
        message: "`docker` here is Podman, whose machine is not running or whose output this kind does not understand",
        cures: {
          "upgrade kind and Podman, start its machine, and name the provider":
            "KIND_EXPERIMENTAL_PROVIDER=podman kind create cluster",
        },
      },
    ],
  },
  {
    id: "runtime/docker-network",
    says: ["failed to ensure <docker|podman> network"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "Docker cannot create the network `kind`: IPv6 or its ip6tables modules are missing on the host, or its address pools are used up",
    cures: {
      "load ip6_tables and restart Docker, prune old networks, or create the network yourself, without IPv6":
        "docker network create kind",
    },
    cases: [
      {
        when: ["non-overlapping IPv4 address pool", "address pools have been fully subnetted"],
        message:
          "Docker has no free address range for kind's network: old networks, or a VPN's routes, cover its pools",
        cures: {
          "remove unused networks, disconnect the VPN, or widen `default-address-pools` in daemon.json":
            "docker network prune",
        },
      },
      {
        // The failed command always has --ipv6.
        when: ["<ip6tables|disable_ipv6|Cannot read IPv6 setup|disabled IPv6>", "IPv6 <is disabled|disabled|is off>"],
        message:
          "Docker cannot create kind's dual-stack network, because the host has IPv6 off or lacks the ip6tables modules",
      },
    ],
  },
  {
    id: "local/node-does-not-boot",
    says: ["command <docker|podman> run … failed with error: exit status <125|126|127>"],
    also: ["Command Output: {reason…}"],
    is: "kubelet-down",
    message:
      "Docker refuses to start the node's container: {reason|most often a host port is taken, or a mounted folder is not shared}",
    cures: {
      "free the port, share the folder in Docker Desktop's settings, or upgrade Docker and move to cgroup v2": "",
    },
  },
  {
    id: "local/download-fails",
    says: ["failed to pull image kindest/node"],
    is: "pull-fails",
    confidence: "likely",
    message: "Docker cannot pull the node image: that tag was never published, or Docker Hub is out of reach",
    cures: { "use an image from kind's release notes; behind a proxy, set it for the Docker daemon": "" },
  },
  {
    id: "local/node-does-not-boot",
    says: ["failed to get kubernetes version from node", "failed to copy kubeadm config to node"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "the node's container exited just after it started: the image is not a kindest/node of this kind's release and architecture, the runtime is rootless, or the host's cgroups do not suit it",
    confirm: "kind create cluster --retain; docker logs kind-control-plane",
    cures: { "upgrade kind, use its default image, and run it with a rootful Docker or Podman": "" },
    cases: [
      {
        when: ON_ARM,
        message: "the node image is most likely for amd64, so its container exits on this ARM machine",
        cures: {
          "unset DOCKER_DEFAULT_PLATFORM, and use a current kind with its default image on a 64-bit system": "",
        },
      },
    ],
  },
  {
    id: "local/too-little-memory",
    says: ["command docker exec --privileged … failed with error: exit status 137"],
    message: "a step in the node was killed, most often because Docker ran out of memory",
    cures: { "give Docker 6 GB or more, stop other containers, or use fewer nodes": "" },
  },
  {
    id: "local/kind-kubeadm-fails",
    says: ["with kubeadm: … Command Output: Error: unknown flag: {flag}"],
    causes: ["kubelet-down"],
    confidence: "certain",
    message:
      "the node image's kubeadm does not know {flag|a flag that kind passes}: the image is too old or too new for this kind",
    cures: { "use a node image from the notes of your kind release, or leave `image` out": "kind version" },
  },
  {
    id: "host/runtime-version",
    says: ["unknown flag: --cgroupns", "--cgroupns requires API version 1.41"],
    confidence: "certain",
    message: "since 0.20 kind needs Docker 20.10 or later, and this one is older",
    cures: { "upgrade Docker": "docker version" },
  },
  {
    id: "local/stopped",
    says: ["failed to <get cluster internal kubeconfig|load image>: … Container {container} is not running"],
    message: "the cluster's node container is stopped, as after a reboot or a restart of Docker",
    cures: { "start it, or make the cluster again": "docker start kind-control-plane" },
  },
  {
    id: "local/node-does-not-boot",
    says: ["could not detect clock speed from output"],
    when: [...ON_APPLE_SILICON, "DOCKER_DEFAULT_PLATFORM"],
    message: "the node image is for amd64 and runs under emulation on this arm64 machine, where its kubelet exits",
    cures: { "unset DOCKER_DEFAULT_PLATFORM, remove the amd64 image, and pull the arm64 one": "" },
  },
]);
