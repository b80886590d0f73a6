import { signatures } from "../../signature.ts";
import { GOOGLE_BLOCKED, ON_BTRFS_OR_ZFS } from "./clues.ts";
import { JOIN_DOCKER_GROUP, MINIKUBE_AFRESH, MINIKUBE_AFRESH_ON_DOCKER, SET_DOCKER_DRIVER } from "./commands.ts";

/** minikube as it starts, and what kind says in the same cases. */
export const minikubeSignatures = signatures({ from: "minikube", causes: ["kubelet-down"], confidence: "certain" }, [
  {
    id: "local/driver-as-root",
    summary: "minikube's Docker driver is run as root",
    says: ["driver should not be used with root", "DRV_AS_ROOT"],
    message: "minikube refuses to use this driver as root",
    cures: {
      "run it without sudo, as a user in the docker group; --force overrides the check":
        "sudo usermod -aG docker $USER && newgrp docker && minikube start",
    },
  },
  {
    id: "local/no-driver",
    summary: "minikube finds no working driver",
    says: [
      "<Unable to pick a default driver|PROVIDER_DOCKER_NOT_RUNNING|PROVIDER_DOCKER_VERSION_EXIT_1|PROVIDER_DOCKER_NOT_FOUND|PROVIDER_VIRTUALBOX_NOT_FOUND|VBoxManage not found|PROVIDER_HYPERV_NOT_RUNNING|PROVIDER_KVM2_NOT_FOUND|DRV_DOCKER_NOT_RUNNING|DRV_NOT_HEALTHY|DRV_NOT_DETECTED|PROVIDER_DOCKER_NEWGRP|PROVIDER_DOCKER_ERROR|PROVIDER_PODMAN_NOT_|PROVIDER_HYPERKIT_NOT_FOUND>",
    ],
    unless: ["sudo: a password is required"],
    yieldsTo: ["runtime/socket-permission"],
    is: "runtime-down",
    message: "minikube finds no Docker or hypervisor that is installed, running and open to this user",
    confirm: "docker version",
    cures: { "install and start Docker, join the docker group, and start again": "minikube start --driver=docker" },
    cases: [
      {
        when: ["<PROVIDER_DOCKER_NEWGRP|Add your user to the docker group|connect: permission denied>"],
        message: "this user is not in the docker group, or has not logged in again since joining it",
        cures: { "join it, and start again": JOIN_DOCKER_GROUP },
      },
      {
        when: [
          "<PROVIDER_DOCKER_NOT_RUNNING|PROVIDER_DOCKER_VERSION_EXIT_1|DRV_DOCKER_NOT_RUNNING|docker: Not healthy>",
        ],
        message: "Docker is installed, but its daemon is not running or does not answer",
        cures: {
          "start or restart Docker, until `docker version` works without sudo": "minikube start --driver=docker",
        },
      },
      {
        when: ["<PROVIDER_VIRTUALBOX_NOT_FOUND|VBoxManage not found>"],
        message: "minikube is set to the VirtualBox driver, and VirtualBox is not installed or not on the PATH",
        confirm: "VBoxManage --version",
        cures: { "install it, or choose the driver that this machine has": "minikube start --driver=docker" },
      },
      {
        when: ["<PROVIDER_DOCKER_NOT_FOUND|DRV_NOT_DETECTED>"],
        message: "neither Docker nor a hypervisor is installed, or on this user's PATH, and minikube needs one",
      },
    ],
  },
  {
    id: "local/stale-cluster",
    summary: "An earlier local cluster is in the way",
    says: [
      "<node(s) already exist for a cluster with the name|GUEST_DRIVER_MISMATCH|K8S_DOWNGRADE_UNSUPPORTED|GUEST_MOUNT_CONFLICT|because a cluster with that name already exists>",
    ],
    from: "the tool",
    message: "a cluster of that name already exists, from an earlier run",
    cures: {
      "delete it (`minikube delete`, `kind delete cluster`), or give the new one another name": "",
    },
    cases: [
      { when: ["GUEST_DRIVER_MISMATCH"], message: "the existing cluster was made with another driver, and keeps it" },
      {
        when: ["GUEST_MOUNT_CONFLICT"],
        message: "the existing cluster's container keeps the mounts that it was made with",
      },
      {
        when: ["K8S_DOWNGRADE_UNSUPPORTED"],
        message: "the existing cluster has a newer Kubernetes than the one asked for, and cannot be downgraded",
      },
    ],
  },
  {
    id: "local/stopped",
    summary: "The local cluster is not running",
    says: [
      "<The control plane node must be running for this command|The control-plane node must be running for this command|is not running: state=Stopped|is not running: (state=Stopped|apiserver: Stopped|Your kubectl is pointing to stale minikube-vm|kubeconfig: Misconfigured>",
    ],
    message: "the cluster is stopped, as after a reboot, or the kubeconfig has its old address",
    cures: { "start it, and refresh the kubeconfig": "minikube start && minikube update-context" },
    cases: [
      {
        when: ["<stale minikube-vm|kubeconfig: Misconfigured>"],
        message: "the kubeconfig still has the address that minikube had before its restart",
      },
    ],
  },
  {
    id: "local/too-little-memory",
    summary: "minikube asks for more than Docker has",
    says: [
      "Docker Desktop has only {size} memory but you specified",
      "<RSRC_OVER_ALLOC_MEM|RSRC_DOCKER_CORES|RSRC_DOCKER_MEMORY|RSRC_INSUFFICIENT_SYS_MEMORY>",
      "Requested cpu count … is greater than the available cpus",
      "<Not enough memory in the system to start the virtual machine|RSRC_KVM_OOM>",
    ],
    message: "minikube asks for more memory or CPUs than Docker or the machine has",
    cures: {
      "give Docker more (Settings, Resources; on WSL, .wslconfig), or ask for less with --memory and --cpus": "",
    },
    cases: [
      {
        when: ["Docker Desktop has only {size} memory"],
        message: "Docker Desktop has only {size} of memory, less than minikube asks for",
      },
      {
        when: ["available cpus of 1 "],
        message: "this machine, or Docker's VM, has one CPU, and minikube needs at least 2",
        cures: { "give it 2 CPUs or more": "" },
      },
    ],
  },
  {
    id: "local/docker-full",
    summary: "Docker's disk is full",
    says: ["<RSRC_DOCKER_STORAGE|RSRC_PODMAN_STORAGE|GUEST_PROVISION_NOSPACE|Docker is out of disk space>"],
    message: "Docker has no disk space left for the cluster",
    cures: {
      "remove unused images and containers, or grow Docker's disk (pruning removes every stopped container, a stopped cluster's too)":
        "docker system prune",
    },
  },
  {
    id: "local/mixed-users",
    summary: "minikube's files belong to another user",
    says: [
      "<HOST_JUJU_LOCK_PERMISSION|HOST_HOME_PERMISSION>",
      "<mkdir|open|chmod> {home}/.minikube/<certs|profiles|machines|cache|config|logs>{file}: permission denied",
      "Error creating minikube directory: mkdir {folder}: permission denied",
      "unable to open /tmp/juju- … permission denied",
    ],
    causes: ["app-fails", "kubelet-down"],
    message: "minikube was run both with and without sudo, so its lock or its home belongs to the other user",
    cures: {
      "remove the lock, take the folders back, and keep to one user":
        "sudo rm /tmp/juju-mk* ; sudo chown -R $USER ~/.minikube ~/.kube",
    },
  },
  {
    id: "local/docker-context",
    summary: "Docker's current context cannot be resolved",
    says: ["Unable to resolve the current Docker CLI context"],
    severity: "warning",
    causes: [],
    message: "minikube cannot find the Docker context that the CLI is set to",
    cures: { "select it again": "docker context use default" },
  },
  {
    id: "local/none-driver-needs",
    summary: "minikube's none driver lacks a program on the host",
    says: ["<NOT_FOUND_CRI_DOCKERD|NOT_FOUND_CNI_PLUGINS|container-runtime requires cri-dockerd>"],
    message: "from 1.24 the none driver needs cri-dockerd, crictl and the CNI plugins on this machine",
    cures: { "install them, or use the Docker driver, which brings its own": "minikube start --driver=docker" },
    cases: [
      {
        when: ["/usr/local/bin/cri-dockerd"],
        message: "cri-dockerd is in /usr/local/bin, which sudo does not search on some systems, such as RHEL",
        cures: { "link it into /usr/bin": "sudo ln -s /usr/local/bin/cri-dockerd /usr/bin/" },
      },
    ],
  },
  {
    id: "local/no-internet",
    summary: "minikube's node cannot reach the registry",
    says: [
      "<This container|This VM> is having trouble accessing https://",
      "Failing to connect to https://{registry} from <inside|both inside> the minikube",
      "VM is unable to access {registry}, you may need to configure a proxy",
    ],
    severity: "warning",
    confidence: "likely",
    causes: ["pull-fails"],
    message:
      "the node cannot reach the registry, because of a proxy, a VPN, DNS or a blocked site; it starts from its cache, and later pulls may fail",
    cures: {
      "set HTTPS_PROXY and NO_PROXY before `minikube start`, leave the VPN, or pass a mirror with --image-repository":
        "",
    },
    cases: [
      {
        when: GOOGLE_BLOCKED,
        message: "Google's registry is blocked on this network, so the node cannot pull from it",
        cures: { "start with a mirror": "minikube start --image-mirror-country=cn" },
      },
    ],
  },
  {
    id: "local/no-such-cluster",
    summary: "There is no local cluster of that name",
    from: "the tool",
    says: [
      "Profile {name} not found. Run minikube",
      "no nodes found for cluster {name}",
      "loading profile: cluster {name} does not exist",
    ],
    message:
      "this user has no local cluster named {name}: it has another name, was made with or without sudo, or is not yet made",
    confirm: "minikube profile list; kind get clusters",
    cures: { "name it (-p for minikube, --name for kind), or create it": "" },
    cases: [
      {
        when: ["no nodes found for cluster kind"],
        message:
          "the cluster has a name of its own, and without --name kind looks for one named `kind`; otherwise it was made with sudo or another provider",
      },
    ],
  },
  {
    id: "local/add-on-fails",
    summary: "A minikube add-on's Pods do not become ready",
    says: ["Exiting due to MK_ADDON_ENABLE"],
    unless: ["<is not a valid addon|loading profile: cluster>"],
    is: "wait-fails",
    confidence: "likely",
    message: "the add-on's Pods did not become ready, most often because the node cannot pull their images",
    confirm: "kubectl get pods -A",
    cures: {
      "give minikube a proxy or a mirror, or load the images with `minikube image load`, and enable it again": "",
    },
  },
  {
    id: "local/broken-machine",
    summary: "minikube's machine does not come up",
    says: [
      "Exiting due to <GUEST_PROVISION|GUEST_START|GUEST_STATUS|RUNTIME_ENABLE|K8S_APISERVER_MISSING|K8S_KUBELET_NOT_RUNNING|DRV_CP_ENDPOINT|DRV_CREATE_TIMEOUT|GUEST_NOT_FOUND|K8S_INSTALL_FAILED|K8S_UNHEALTHY_CONTROL_PLANE|K8S_APISERVER_TIMEOUT|GUEST_CERT|GUEST_NODE_|GUEST_IP_NOT_FOUND|GUEST_SSH_|GUEST_KVM2_NO_DOMAIN|GUEST_VBOX_NO_VM|GUEST_FILE_IN_USE|HOST_CONFIG_LOAD|IF_SSH_|RT_DOCKER_>",
      "<create kic node: container name|provision: get ssh host-port|apiserver process never appeared|minikube docker container exited unexpectedly|Error starting host:|Failed to enable container runtime|error provisioning host:|Failed to start host:|Error restarting cluster:|Error starting cluster:|Unable to start VM|StartHost failed, but will try again|initialization failed, will try again>",
    ],
    until: ["Done! kubectl is now configured"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "minikube's machine does not come up, most often because of stale state from an earlier cluster or version; otherwise Docker is short of memory or disk",
    cures: {
      "restart Docker, delete the cluster with all that is in it, and start with a current minikube": MINIKUBE_AFRESH,
    },
    cases: [
      {
        when: ["failed to acquire bootstrap client lock"],
        message: "another minikube is still running, or one that crashed has left its lock",
        cures: { "end it, remove machine_client.lock from ~/.minikube, and start again": "" },
      },
      {
        when: ON_BTRFS_OR_ZFS,
        message: "Docker's data is on btrfs or ZFS, where the node's kubelet cannot find its disk",
        cures: {
          "upgrade minikube, or put /var/lib/docker on ext4 or XFS; then make the cluster again": MINIKUBE_AFRESH,
        },
      },
      {
        when: ["<Found network options|http_proxy|https_proxy|behind a proxy>"],
        message:
          "the proxy settings keep minikube from its own node, or the node from the registry: NO_PROXY lacks minikube's ranges, or the proxy is on the host's loopback",
        cures: {
          "set a proxy that the node can reach, exempt minikube's ranges, and make the cluster again":
            "export NO_PROXY=localhost,127.0.0.1,10.96.0.0/12,192.168.49.0/24,192.168.59.0/24,192.168.39.0/24",
        },
      },
      {
        when: ["<VPN |AnyConnect|GlobalProtect>"],
        message: "the VPN takes over the route to minikube's network, so its machine cannot be reached",
        cures: {
          "leave the VPN or let it allow local networks, and make the cluster again": MINIKUBE_AFRESH,
        },
      },
      {
        // minikube's own Suggestion names the flag too, with a setting of the kubelet.
        when: [
          "minikube start --extra-config",
          "--extra-config<=| ><apiserver|controller-manager|scheduler|etcd|kubeadm>.",
        ],
        message:
          "a setting in --extra-config keeps the kubelet or the API server from starting, as when this version does not have that flag",
        cures: { "correct or drop it, and make the cluster again, since the old value is stored": "minikube delete" },
      },
      {
        when: ["<none driver|driver=none|driver none>"],
        message:
          "with the none driver the host is the node, and its kubelet does not start, most often because its cgroup driver differs from Docker's",
        cures: {
          ...SET_DOCKER_DRIVER,
          "or make the cluster again with the Docker driver": MINIKUBE_AFRESH_ON_DOCKER,
        },
      },
    ],
  },
  {
    id: "host/runtime-version",
    says: ["PROVIDER_DOCKER_VERSION_LOW"],
    message: "this Docker is older than minikube needs",
    cures: { "upgrade it from Docker's own repository": "" },
  },
  {
    id: "local/broken-machine",
    says: ["Exiting due to <GUEST_|HOST_|DRV_|PR_|PROVIDER_|K8S_|RT_|IF_>"],
    also: ["Exiting due to {code}: {reason…}"],
    isLastResort: true,
    is: "kubelet-down",
    confidence: "possible",
    message: "minikube stops: {reason|most often over the stale state of an earlier cluster}",
    confirm: "minikube logs --problems",
    cures: {
      "follow its Suggestion; otherwise delete the cluster with all that is in it, and start with a current minikube":
        MINIKUBE_AFRESH,
    },
  },
]);
