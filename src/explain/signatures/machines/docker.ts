import { signatures } from "../../signature.ts";
import { BEHIND_PROXY } from "../settings.ts";
import { GOOGLE_BLOCKED } from "./clues.ts";

/** Docker as the host of a local cluster, and as a node's runtime. */
export const dockerSignatures = signatures({ from: "Docker", causes: ["runtime-down"] }, [
  {
    id: "local/host-port-taken",
    summary: "A port that the local cluster publishes is in use",
    says: [
      "Bind for {address} failed: port is already allocated",
      "<Error starting userland proxy|Ports are not available> … listen <tcp|tcp4> {address}: bind: <address already in use|An attempt was made to access a socket|Only one usage of each socket address>",
      "failed to bind host port … address already in use",
    ],
    confidence: "certain",
    message: "another container or program on this machine has {address|the port}",
    cures: { "stop it, or choose a different `hostPort` in the Pod or the cluster's config": "docker ps" },
  },
  {
    id: "local/folder-not-shared",
    summary: "Docker Desktop does not share a mounted folder",
    says: ["Mounts denied:", "is not shared from <the host|OS X> and is not known to Docker"],
    message: "a folder that the cluster mounts is not shared with Docker Desktop's VM",
    cures: { "add it under Settings, Resources, File sharing, or mount a folder in your home": "" },
  },
  {
    id: "runtime/not-running",
    says: ["The command docker could not be found in this WSL"],
    confidence: "certain",
    message: "Docker Desktop is not running, or its integration with this WSL distribution is off",
    cures: { "start it, and turn the distribution on under Settings, Resources, WSL integration": "" },
  },
  {
    id: "runtime/credential-helper",
    summary: "Docker's credential helper is missing",
    says: ["error getting credentials - err: exec: docker-credential-{helper}: executable file not found in"],
    confidence: "certain",
    causes: ["pull-fails", "client-fails"],
    message: "~/.docker/config.json names the credential helper {helper}, which is not on the PATH",
    cures: { "install it, or remove `credsStore` from that file and log in again": "" },
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: [
      "cgroup-parent for systemd cgroup should be a valid slice",
      "cri-o configured with <systemd|cgroupfs> cgroup manager, but",
    ],
    confidence: "certain",
    message: "the runtime and the kubelet use different cgroup drivers",
    cures: { "set `cgroupDriver: systemd` for the kubelet, and systemd in the runtime, and restart both": "" },
  },
  {
    id: "host/cgroup-controller",
    says: ["cannot enter cgroupv2 … with domain controllers", "error adding pid {pid} to cgroups"],
    message:
      "the cgroup tree does not suit a container inside a container, as under an old Docker-in-Docker, WSL or LXC",
    cures: {
      "put the host on cgroup v2 alone (on WSL, `cgroup_no_v1=all` in .wslconfig), and upgrade Docker and the node's image":
        "",
    },
  },
  {
    id: "runtime/handler-missing",
    says: [
      "binary not installed {shim}: file does not exist",
      "Unknown runtime specified {shim}",
      "RuntimeHandler {shim} not supported",
    ],
    causes: ["sandbox-fails"],
    message: "the Pod is to run with {shim}, which this node's runtime does not have",
    cures: {
      "install it on the runtime's PATH and restart that, or keep the Pod to nodes that have it; dockershim has no RuntimeClasses":
        "",
    },
    cases: [
      {
        when: ["binary not installed containerd-shim-runc-v2"],
        message:
          "containerd's own shim is not on its PATH: only part of its archive was installed, or an upgrade moved it without a restart",
        cures: { "install all of containerd's programs into one folder on the service's PATH, and restart it": "" },
      },
    ],
  },
  {
    id: "host/runtime-version",
    says: ["<container create failed|crun>: unknown version specified"],
    causes: ["sandbox-fails"],
    message: "crun is older than CRI-O or Podman needs",
    cures: { "install the crun that comes with CRI-O's own packages, and restart it": "" },
  },
  {
    id: "runtime/other-namespace",
    summary: "ctr looks in another namespace than Kubernetes",
    from: "ctr",
    says: [
      "ctr: image {image}: not found",
      "ctr: failed to resolve reference … <object required|invalid reference|parse dummy://>",
    ],
    causes: ["pull-fails"],
    message:
      "ctr needs the whole name, such as docker.io/library/nginx:latest, and sees Kubernetes' images only with `-n k8s.io`",
    cures: { "give both": "sudo ctr -n k8s.io images ls" },
  },
  {
    id: "local/desktop-not-starting",
    summary: "Docker Desktop's Kubernetes stays at Starting",
    says: ["cannot get lease for master node", "system pods running, found labels … still waiting for labels"],
    causes: ["api-unreachable"],
    is: "control-plane-down",
    confidence: "likely",
    message:
      "Docker Desktop still waits for its control plane; if that lasts, it cannot pull the images, a proxy or firewall is in the way, or it has certificates of an earlier cluster",
    cures: {
      "check its proxy settings, and that the hosts file has `127.0.0.1 kubernetes.docker.internal`": "",
      "quit it, delete its `pki` folder, start it and choose Reset Kubernetes Cluster, which deletes all that is in the cluster":
        "",
    },
    cases: [
      {
        when: [...GOOGLE_BLOCKED, ...BEHIND_PROXY],
        message:
          "Docker Desktop cannot pull the control plane's images, because their registry is blocked or needs a proxy",
        cures: { "set the proxy under Settings, Resources, or pull the images from a mirror and tag them": "" },
      },
    ],
  },
  {
    id: "local/rootless",
    says: ["Ports are not available: … not allowed as current user"],
    confidence: "certain",
    message: "Docker Desktop may not publish ports below 1024 until that is allowed in its settings",
    cures: { "allow privileged port mapping under Settings, Advanced, or map a `hostPort` of 1024 or more": "" },
  },
  {
    id: "local/desktop-not-starting",
    says: ["lookup kubernetes.docker.internal … no such host"],
    causes: ["api-unreachable", "dns-fails"],
    confidence: "certain",
    message:
      "the hosts file lacks Docker Desktop's entry: an antivirus keeps it from being written, or the file is not plain ASCII",
    cures: { "add `127.0.0.1 kubernetes.docker.internal` to it, and restart Docker Desktop": "" },
  },
  {
    id: "local/desktop-not-starting",
    says: [
      "DockerDesktop … pki … ca.crt: Access is denied",
      "certificate is valid for docker-for-desktop, … not <vm|kubernetes>.docker.internal",
    ],
    causes: ["api-unreachable", "control-plane-down"],
    message: "Docker Desktop's `pki` folder is left from an earlier version or another user",
    cures: {
      "quit it, delete that folder, start it and choose Reset Kubernetes Cluster, which deletes all that is in the cluster":
        "",
    },
  },
]);
