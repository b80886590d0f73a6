import { signatures } from "../../signature.ts";
import { ON_K3S, ON_MICROK8S } from "../settings.ts";
import { ENABLE_CRI, JOIN_DOCKER_GROUP, SET_CRICTL_ENDPOINT } from "./commands.ts";

const NO_CRI_V1 = "unknown service runtime.v1.<RuntimeService|ImageService>";
const NO_CRI_ALPHA = "unknown service runtime.v1alpha2.<RuntimeService|ImageService>";
const VERSION_IS =
  "<containerd://|containerd |containerd.io |containerd version |containerd version: |RuntimeVersion: >";
const OLD_CONTAINERD = `${VERSION_IS}<1.3.|1.4.|1.5.|v1.3.|v1.4.|v1.5.>`;
const NEW_CONTAINERD = `${VERSION_IS}<2.|v2.>`;

/** The runtime's socket: whether anything answers on it, and speaks CRI. */
export const criSignatures = signatures({ from: "the runtime", causes: ["runtime-down"] }, [
  {
    id: "host/runtime-version",
    says: [NO_CRI_V1, "CRI v1 <runtime|image> API is not implemented"],
    when: [OLD_CONTAINERD],
    message: "containerd before 1.6 does not speak CRI v1, which Kubernetes and crictl need from 1.26",
    cures: {
      "upgrade to containerd 1.6 or later, such as containerd.io from Docker's repository, and regenerate its config":
        "",
    },
  },
  {
    id: "host/runtime-version",
    says: [NO_CRI_ALPHA],
    when: [NEW_CONTAINERD],
    message: "containerd 2 no longer speaks CRI v1alpha2, which this older client uses",
    cures: { "upgrade the client (the kubelet, crictl or an agent), or go back to containerd 1.7": "" },
  },
  {
    id: "host/cri-disabled",
    yieldsTo: ["host/runtime-config"],
    says: [
      NO_CRI_V1,
      NO_CRI_ALPHA,
      "CRI v1 <runtime|image> API is not implemented",
      "getting status of runtime: rpc error: code = Unimplemented",
    ],
    message:
      'containerd runs with its CRI plugin disabled: the config.toml that the containerd.io package ships has `disabled_plugins = ["cri"]`; the same words come from a containerd older than 1.6',
    confirm: "grep disabled_plugins /etc/containerd/config.toml; containerd --version",
    cures: {
      "regenerate /etc/containerd/config.toml, set `SystemdCgroup = true` in it, carry over any mirrors and runtimes from the old copy, and restart containerd":
        "containerd config default | sudo install -D --backup=numbered -m 644 /dev/stdin /etc/containerd/config.toml && sudo systemctl restart containerd",
      "from Kubernetes 1.26, containerd must also be 1.6 or later: upgrade an older one": "",
    },
    cases: [
      {
        when: ["<Ubuntu 16.04|ubuntu1604|Debian 11|bullseye|Debian 10|buster|Amazon Linux 2 >"],
        message:
          "this system's own containerd is older than 1.6, too old for Kubernetes from 1.26; if you installed containerd.io instead, its CRI plugin is disabled",
        cures: { "install containerd 1.6 or later, such as containerd.io from Docker's repository": "", ...ENABLE_CRI },
      },
      {
        when: ["<upgrad|updat>… to <1.26|v1.26|Kubernetes 1.26|k8s 1.26>"],
        message: "from 1.26 the kubelet needs CRI v1, which containerd speaks only from 1.6, and this node's is older",
        cures: {
          "upgrade containerd to 1.6 or later, such as containerd.io from Docker's repository": "",
          ...ENABLE_CRI,
        },
      },
      {
        when: ["<removed|commented out|deleted|commented> … disabled_plugins", "<set|enabled|changed> SystemdCgroup"],
        message:
          "containerd still runs without its CRI plugin: it was not restarted after config.toml was changed, or the edit keeps the plugin from loading",
        confirm: "sudo ctr plugins ls | grep cri; sudo journalctl -u containerd | grep 'failed to load plugin'",
        cures: { ...ENABLE_CRI, "from Kubernetes 1.26, containerd must also be 1.6 or later": "" },
      },
    ],
  },
  {
    id: "runtime/socket-permission",
    summary: "The user may not open the runtime's socket",
    says: [
      "<containerd|crio|docker|cri-dockerd>.sock: connect: permission denied",
      "permission denied while trying to connect to the Docker",
    ],
    causes: ["client-fails"],
    confidence: "certain",
    message: "the command is not run as root, and only root may open the runtime's socket",
    cures: { "run it with sudo": "" },
    cases: [
      {
        when: ["<docker.sock|connect to the Docker>"],
        message:
          "this user is not in the docker group, or has not logged in again since joining it, and so may not open Docker's socket",
        cures: { "join the group, and log in again": JOIN_DOCKER_GROUP },
      },
    ],
  },
  {
    id: "host/crictl-endpoint",
    from: "crictl",
    says: [
      "dial unix /var/run/dockershim.sock: connect: <no such file|connection refused>",
      "connect endpoint unix:///var/run/dockershim.sock, make sure you are running as root",
    ],
    is: "client-fails",
    confidence: "likely",
    message: "no endpoint is configured, so the old dockershim socket is tried, which went in Kubernetes 1.24",
    cures: {
      "name the runtime's socket in /etc/crictl.yaml (for kubeadm, with --cri-socket)": SET_CRICTL_ENDPOINT,
    },
  },
  {
    id: "host/crictl-endpoint",
    from: "crictl",
    says: ["connect using default endpoints"],
    severity: "note",
    message: "crictl has no endpoint configured, and tries the known sockets in turn",
    cures: {
      "name the runtime's socket": SET_CRICTL_ENDPOINT,
    },
  },
  {
    id: "runtime/not-running",
    summary: "The container runtime is not running",
    says: [
      "<containerd|crio|cri-dockerd|cri-docker>.sock: connect: <no such file|connection refused>",
      "<container runtime is not running|container runtime is down|container runtime is not up|Cannot connect to the Docker daemon>",
      "open //./pipe/<docker_engine|dockerDesktopLinuxEngine>: The system cannot find",
      "failed to connect to the docker API at",
      "failed to dial …containerd.sock: context deadline exceeded",
      "[ERROR <Service-Docker|IsDockerSystemdCheck|CRI>]",
      "could not connect to the container runtime",
      "the docker daemon is not running",
      "failed to run Kubelet: unable to determine runtime API version",
    ],
    is: "runtime-down",
    confidence: "likely",
    message: "the container runtime is stopped or not installed, so nothing answers on its socket",
    confirm: "sudo systemctl status containerd crio docker",
    cures: {
      "install and start it": "sudo systemctl enable --now containerd",
      "if it runs, remove `cri` from `disabled_plugins` in /etc/containerd/config.toml and restart it; Docker alone needs cri-dockerd":
        "",
    },
    cases: [
      {
        when: ["<--cri-socket|criSocket:|--container-runtime-endpoint>… /run/<docker|dockershim>.sock"],
        message:
          "the socket that is named is Docker's own or dockershim's; since 1.24 Kubernetes needs one that speaks CRI",
        cures: { "name containerd's, or install cri-dockerd and name unix:///var/run/cri-dockerd.sock": "" },
      },
      {
        when: ["dial unix … <cri-dockerd|cri-docker>.sock: connect: <no such file|connection refused>"],
        message:
          "cri-dockerd is not installed or not started, and since 1.24 Kubernetes reaches Docker only through it",
        confirm: "systemctl status cri-docker.socket cri-docker.service",
        cures: {
          "install it, and start it; or use containerd's socket":
            "sudo systemctl enable --now cri-docker.socket cri-docker.service",
        },
      },
      {
        when: ["<open //./pipe/|.docker/run/docker.sock|.docker/desktop/docker.sock>"],
        message: "Docker Desktop is not running",
        confirm: "docker info",
        cures: { "start it, and wait until its engine is up": "" },
      },
      {
        when: ["<colima|.rd/docker.sock|orbstack>"],
        message:
          "Docker's VM is stopped, or this program looks for /var/run/docker.sock and not at the socket of the current Docker context",
        confirm: "docker context ls",
        cures: {
          "start the VM, and name its socket":
            "export DOCKER_HOST=$(docker context inspect -f '{{.Endpoints.docker.Host}}')",
        },
      },
      {
        when: ["Cannot connect to the Docker daemon at tcp://<docker|localhost>:<2375|2376>"],
        message:
          "the job's Docker-in-Docker service is not up at that port: it is not privileged, or it serves TLS on 2376 while the client calls 2375",
        confirm: "",
        cures: {
          "run the docker:dind service privileged, share /certs/client with the job, and set DOCKER_HOST=tcp://docker:2376":
            "",
        },
      },
      {
        when: ["dial unix … containerd.sock: connect: <no such file|connection refused>"],
        message:
          "containerd is not installed or not running, so nothing answers on its socket; with another runtime, the wrong socket is named",
        confirm: "systemctl status containerd",
        cures: {
          "install and start it; since 1.24, Docker alone is not enough": "sudo systemctl enable --now containerd",
          "or name the socket of the runtime that is there, with --cri-socket or in /etc/crictl.yaml": "",
        },
      },
      {
        when: ["dial unix … crio.sock: connect: <no such file|connection refused>"],
        message: "CRI-O is not running; its package does not start it",
        confirm: "systemctl status crio",
        cures: { "enable and start it": "sudo systemctl enable --now crio" },
      },
      {
        when: ["container runtime is <down|not up>"],
        message: "the node's container runtime has stopped or hangs, so the kubelet gets no answer from it",
        cures: {
          "restart it on that node (containerd, crio or docker), and then the kubelet":
            "sudo systemctl restart containerd kubelet",
        },
      },
      {
        when: [
          "<gitlab-runner|jenkins|in a pod|inside a pod|inside the pod|inside a container|kubectl logs|kubectl exec>",
        ],
        message:
          "there is no Docker daemon where this runs: a Pod has none unless its socket is mounted, and nodes on containerd have no such socket",
        cures: {
          "add a docker:dind sidecar and point DOCKER_HOST at it, or use a tool that needs no daemon, such as BuildKit or Buildah":
            "",
          "on a machine that has Docker, start it": "sudo systemctl enable --now docker",
        },
      },
      {
        when: [
          "<Cannot connect to the Docker daemon|failed to connect to the docker API|the docker daemon is not running|ERROR Service-Docker>",
        ],
        message: "the Docker daemon is not running",
        confirm: "systemctl status docker; docker context ls",
        cures: {
          "start it, or Docker Desktop; if it runs, unset DOCKER_HOST or choose its context":
            "sudo systemctl enable --now docker",
        },
      },
      {
        when: ["[ERROR CRI]", "container runtime is not running"],
        message:
          "containerd most likely runs with its CRI plugin disabled, as the containerd.io package ships it; otherwise no runtime is started",
        cures: {
          ...ENABLE_CRI,
          "if it is not running, install and start it": "sudo systemctl enable --now containerd",
        },
      },
    ],
  },
  {
    id: "host/tool-version",
    from: "kubeadm",
    says: ["[ERROR CRI]: unable to check if the container runtime at /var/run/dockershim.sock is running"],
    causes: ["kubeadm-fails"],
    message:
      "this old kubeadm finds crictl and asks it about dockershim, which exists only while the kubelet runs; Docker is not at fault",
    cures: { "upgrade kubeadm to 1.11.1 or later, or remove crictl (cri-tools)": "" },
  },
  {
    id: "host/crictl-endpoint",
    from: "crictl",
    says: [
      "dial unix </run|/var/run>/containerd/containerd.sock: connect: no such file or directory",
      "connect endpoint unix://</run|/var/run>/containerd/containerd.sock, make sure you are running as root and the endpoint has been started: context deadline exceeded",
      "failed to dial /run/containerd/containerd.sock: context deadline exceeded",
      "cannot access containerd socket /run/containerd/containerd.sock: no such file or directory",
      "dial unix:///run/containerd/containerd.sock: timeout",
    ],
    when: [...ON_K3S, ...ON_MICROK8S],
    unless: ["kubeadm"],
    causes: ["client-fails", "app-fails"],
    message: "k3s, RKE2 and MicroK8s run a containerd of their own, whose socket is not at the usual path",
    cures: {
      "name it: /run/k3s/containerd/containerd.sock, or on MicroK8s /var/snap/microk8s/common/run/containerd.sock": "",
    },
  },
]);
