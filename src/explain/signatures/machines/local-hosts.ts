import { signatures } from "../../signature.ts";
import { ON_MAC } from "./clues.ts";
import { MINIKUBE_AFRESH } from "./commands.ts";

/** A local cluster that its host, or its own past, gets in the way of. */
export const localHostSignatures = signatures({ from: "minikube", causes: ["kubelet-down"] }, [
  {
    id: "local/certificates-expired",
    summary: "The certificates of a minikube cluster have expired",
    says: [
      "failed to load certificate: the certificate has expired",
      "could not validate bounds for certificate {name}: the certificate has expired",
      "x509: certificate has expired or is not yet valid: current time … is after",
      "error execution phase certs/ … not signed by CA … x509: certificate has expired or is not yet valid",
    ],
    when: ["</var/lib/minikube|minikube start|minikube logs|minikube v1.>"],
    unless: ["<failed to pull|webhook|/v2/>"],
    confidence: "certain",
    message: "the certificates of this minikube cluster have expired; an older minikube does not renew them",
    cures: {
      "upgrade minikube and start again, which keeps the cluster": "",
      "or delete the cluster with all that is in it, and its certificates":
        "minikube delete --all --purge && minikube start",
    },
  },
  {
    id: "local/stale-cluster",
    says: ["Using the {driver} driver based on existing profile"],
    when: ["minikube start … --vm=true"],
    derive: ({ found: { driver } }) => (driver === "docker" || driver === "podman" ? {} : undefined),
    causes: ["runtime-down"],
    confidence: "certain",
    message: "--vm is ignored: the existing cluster was made with the {driver} driver, and keeps it",
    cures: { "delete it with all that is in it, and start again": "minikube delete && minikube start --vm=true" },
  },
  {
    id: "local/vm-out-of-reach",
    summary: "The host cannot reach minikube's VM",
    says: [
      "error validating certificates for host … dial tcp {address}:2376: <i/o timeout|connect: no route to host|connectex|getsockopt>",
      "<unable to connect to the VM|IF_SSH_TIMEOUT|IF_SSH_NO_RESPONSE|IF_VBOX_NOT_VISIBLE>",
    ],
    when: ["<minikube|Error starting host|Error creating host>"],
    message:
      "the VM runs, and the host cannot reach its address: a VPN or firewall has taken over the route to the host-only network",
    cures: {
      "leave the VPN or let it allow local networks, and start again; the Docker driver needs no such route":
        MINIKUBE_AFRESH,
    },
  },
  {
    id: "local/broken-machine",
    says: [
      ".minikube/<machines|profiles>/{profile}/config.json: <no such file or directory|The system cannot find>",
      "Error loading <existing host|profile config|machine config>",
    ],
    until: ["Done! kubectl is now configured"],
    message:
      "minikube has no usable record of the cluster: it was never made by this user, or an interrupted start or delete has left half of it",
    cures: { "delete what is left, and start again": MINIKUBE_AFRESH },
  },
  {
    id: "local/no-such-cluster",
    says: ["The control<-| >plane node … does not exist", "The {name} host does not exist!", "host: Nonexistent"],
    when: ["minikube"],
    message:
      "minikube's container or VM is gone: it was never finished, was pruned, or belongs to another user or Docker context",
    cures: { "make it again": MINIKUBE_AFRESH },
  },
  {
    id: "local/broken-machine",
    says: ["Enabling {addon} returned an error: … :8443: connect: connection refused"],
    causes: ["control-plane-down"],
    message:
      "the API server inside minikube does not stay up, and the add-on only shows it: most often the state of an earlier cluster is at fault, or Docker is short of memory",
    cures: { "give Docker more memory, delete the cluster with all that is in it, and start again": MINIKUBE_AFRESH },
  },
  {
    id: "local/stopped",
    from: "MicroK8s",
    says: ["microk8s is not running", "FAIL: Service snap.microk8s.daemon-{daemon} is not running"],
    when: ["<lxc launch|lxc exec|LXD container|LXC container|in LXC|in LXD>"],
    message:
      "MicroK8s does not start in an ordinary LXC container, which lacks the privileges, kernel modules and /dev/kmsg that it needs",
    cures: {
      "launch the container with MicroK8s' LXD profile, or use a VM": "lxc launch -p default -p microk8s IMAGE NAME",
    },
  },
  {
    id: "runtime/socket-permission",
    from: "Docker",
    says: ["open //./pipe/docker_engine: Access is denied"],
    message: "this Windows user may not use Docker Desktop",
    cures: {
      "as Administrator, add the user to docker-users, and sign in again": "net localgroup docker-users USER /add",
    },
  },
  {
    id: "runtime/not-running",
    from: "Docker",
    says: ["request returned … <Internal Server Error|Bad Gateway> for API route and version"],
    causes: ["runtime-down"],
    message: "Docker Desktop is open, but its engine has not started or has hung; the API version is not at fault",
    cures: { "restart Docker Desktop; on Windows, run `wsl --shutdown` and `wsl --update` first": "docker info" },
  },
  {
    id: "local/stale-cluster",
    from: "Docker",
    says: ["The container name /{container} is already in use by container"],
    when: ["<-control-plane|minikube|k3d->"],
    message: "the container {container} is left from an earlier cluster, or from a start that was interrupted",
    cures: { "remove it, and create the cluster again": "docker rm -f {container}" },
  },
  {
    id: "local/rootless",
    from: "kind",
    says: ["cannot expose privileged port {port}, … bind: permission denied", "cannot expose privileged port {port},"],
    confidence: "certain",
    message: "a rootless Docker or Podman may not listen on the host's port {port}",
    cures: {
      "map a `hostPort` of 1024 or more, or allow it": "sudo sysctl net.ipv4.ip_unprivileged_port_start={port}",
    },
  },
  {
    id: "local/kind-kubeadm-fails",
    from: "kind",
    says: ["<couldn't|could not> initialize a Kubernetes cluster", "error execution phase wait-control-plane"],
    when: ["<kind create cluster|kind-control-plane|/kind/kubeadm.conf>"],
    unless: ["failed to init node with kubeadm"],
    is: "kubelet-down",
    confidence: "likely",
    message:
      "kubeadm fails inside the node, most often because this kind or its node image does not suit the host's cgroups; otherwise Docker has too little memory or disk, or the host too few inotify instances",
    confirm: "kind create cluster --retain; kind export logs",
    cures: {
      "upgrade kind and use an image from its release notes, give Docker more memory, and raise fs.inotify.max_user_instances":
        "",
    },
  },
  {
    id: "local/desktop-not-starting",
    from: "Rancher Desktop",
    says: ["Kubernetes was unable to start:", "Error Starting Kubernetes"],
    isLastResort: true,
    is: "control-plane-down",
    message:
      "Rancher Desktop's k3s does not come up: most often its VM has stale state after an upgrade or a crash, or a VPN, a proxy or another cluster on port 6443 is in the way",
    cures: {
      "quit it (on Windows, run `wsl --shutdown`), leave the VPN, and start it again": "",
      "or reset it, which deletes the cluster and the images": "rdctl factory-reset",
    },
  },
  {
    id: "local/mixed-users",
    says: [
      "error: context kind-{cluster} does not exist",
      "The connection to the server localhost:8080 was refused - did",
    ],
    when: ["sudo <kind create|./kind create|minikube start|k3d cluster create>"],
    unless: ["<Exiting due to|failed to create cluster>"],
    causes: ["api-unreachable"],
    message: "the cluster was made with sudo, so its kubeconfig went to root's home and not to yours",
    cures: {
      "with kind, write it to your own":
        "sudo kind export kubeconfig --kubeconfig ~/.kube/config && sudo chown -R $USER ~/.kube",
      "better, join the docker group, and make the cluster again without sudo": "sudo usermod -aG docker $USER",
    },
  },
  {
    id: "local/mixed-users",
    from: "Docker",
    says: ["Error loading config file: … .docker/config.json: permission denied"],
    confidence: "certain",
    message: "~/.docker belongs to root, after Docker was run with sudo",
    cures: {
      "take it back, and join the docker group": "sudo chown -R $USER ~/.docker && sudo usermod -aG docker $USER",
    },
  },
  {
    id: "kubelet/unknown-disk",
    from: "kind",
    says: ["stat failed on /dev/{device} with error: no such file or directory"],
    when: ["<failed to get rootfs info|kind-control-plane|kind create>"],
    message:
      "Docker's data is on btrfs or an encrypted disk, whose device /dev/{device} the node's kubelet does not see",
    cures: { "upgrade kind, or add that device under `extraMounts`": "" },
  },
  {
    id: "local/rootless",
    summary: "A rootless runtime lacks cgroup delegation",
    from: "kind",
    says: [
      "rootless provider requires",
      "podman provider may not work properly in rootless mode",
      "controller needs to be delegated",
    ],
    message: "Docker or Podman runs rootless, and kind then needs cgroup v2 with the controllers delegated to the user",
    cures: {
      "set `Delegate=yes` in a drop-in for user@.service, and run kind in a scope of its own":
        "systemd-run --scope --user -p Delegate=yes kind create cluster",
      "or run it as root; on macOS, `podman machine set --rootful`": "",
    },
    cases: [
      {
        when: ["podman machine", ...ON_MAC],
        message: "the Podman machine is rootless, and does not delegate the cgroups that kind needs",
        cures: { "make it rootful": "podman machine stop && podman machine set --rootful && podman machine start" },
      },
    ],
  },
  {
    id: "local/broken-machine",
    from: "minikube",
    says: [
      "Could not find a registered machine named minikube",
      "Error getting ssh host name for driver: IP not found",
      "<minikube|Error dialing TCP:> … ssh: handshake failed: ssh: unable to authenticate",
    ],
    until: ["Done! kubectl is now configured"],
    confidence: "likely",
    message:
      "minikube's files no longer match its VM: one of them was removed or made again without the other, or a start was interrupted",
    cures: { "delete the cluster with all that is in it, and start again": MINIKUBE_AFRESH },
  },
  {
    id: "local/hypervisor-broken",
    from: "minikube",
    says: ["Powershell was not found in the path"],
    confidence: "certain",
    message: "the Hyper-V driver runs powershell.exe, whose folder is not in PATH",
    cures: { "add System32\\WindowsPowerShell\\v1.0 of the Windows folder to PATH, and open a new shell": "" },
  },
  {
    id: "local/too-little-memory",
    from: "QEMU",
    says: ["cannot set up guest memory … Cannot allocate memory"],
    message: "the host has less free memory than the VM asks for",
    cures: { "close other VMs, or ask for less": "minikube start --memory=2g" },
  },
  {
    id: "local/broken-machine",
    from: "minikube",
    says: ["error execution phase certs/ … certificate apiserver not signed by CA certificate ca"],
    when: ["minikube"],
    unless: ["certificate has expired"],
    until: ["Done! kubectl is now configured"],
    confidence: "likely",
    message: "~/.minikube was removed or made again, and its new CA does not match the certificates in the old machine",
    cures: { "delete the cluster with all that is in it, and start again": MINIKUBE_AFRESH },
  },
]);
