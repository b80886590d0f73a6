import { signatures } from "../../signature.ts";
import { MINIKUBE_AFRESH, MINIKUBE_AFRESH_ON_DOCKER } from "./commands.ts";

const MINIKUBE = "<minikube|Exiting due to>";

/** The reasons behind minikube's general exit codes, which deleting the cluster does not mend. */
export const minikubeReasonSignatures = signatures({ from: "minikube", causes: ["runtime-down"] }, [
  {
    id: "local/none-driver-needs",
    says: [
      "RUNTIME_ENABLE: … which <crictl|cri-dockerd>",
      "RUNTIME_ENABLE: … <cri-docker|cri-docker.socket|cri-docker.service>: exit status",
      "Failed to enable unit: Unit file cri-docker.<socket|service> does not exist",
      "crictl: command not found",
    ],
    when: ["<RUNTIME_ENABLE|none driver|driver=none>"],
    confidence: "certain",
    message:
      "from 1.24 the none driver needs crictl, cri-dockerd and the CNI plugins on this machine, and one is missing from root's PATH",
    confirm: "sudo which crictl cri-dockerd",
    cures: {
      "install crictl (cri-tools) and cri-dockerd with its units; link them into /usr/bin if sudo does not search /usr/local/bin":
        "",
      "or use the Docker driver, which brings its own": MINIKUBE_AFRESH_ON_DOCKER,
    },
  },
  {
    id: "local/wrong-binary",
    says: ["[driver {driver} is not supported]", "Unsupported driver: {driver}"],
    when: ["<minikube|MK_CONFIG_SET|Set failed|cluster.go>"],
    message:
      "this minikube has no {driver} driver: that one does not exist on this system or processor (kvm2 and none are for Linux), the name is misspelt, or minikube is too old",
    cures: {
      "upgrade minikube, and use the Docker driver, or let --vm choose a hypervisor": "minikube start --driver=docker",
    },
  },
  {
    id: "local/no-driver",
    says: ["{driver} driver reported an issue: exec: {program}: executable file not found in <$PATH|%PATH%>"],
    confidence: "certain",
    message: "the {driver} driver needs `{program}`, which is not installed or not on this user's PATH",
    cures: { "install it (virsh comes with libvirt), or choose another --driver": "" },
  },
  {
    id: "local/hypervisor-broken",
    says: ["Failed to connect to … socket_vmnet: <Connection refused|No such file|Permission denied>"],
    message: "the VM's network needs socket_vmnet, which is not running as root",
    cures: { "start its service, and make the cluster again": "sudo $(which brew) services restart socket_vmnet" },
  },
  {
    id: "local/hypervisor-broken",
    says: ["{program} needs to run with elevated permissions"],
    when: ["hyperkit"],
    message: "the HyperKit driver must belong to root and be setuid",
    cures: {
      "run the `chown` and `chmod u+s` that it prints, or use the Docker driver": MINIKUBE_AFRESH_ON_DOCKER,
    },
  },
  {
    id: "local/mixed-users",
    says: ["Error <writing|reading> file … .kube/config: permission denied"],
    when: [MINIKUBE],
    causes: ["kubelet-down", "app-fails"],
    confidence: "certain",
    message: "the kubeconfig belongs to root, after a run with sudo",
    cures: { "take the folders back, and keep to one user": "sudo chown -R $USER ~/.kube ~/.minikube" },
  },
  {
    id: "kubeconfig/broken",
    says: ["Error reading file … read {path}: is a directory"],
    when: [MINIKUBE],
    message: "minikube cannot write the kubeconfig, because {path} is a folder",
    cures: { "move that folder away, or point KUBECONFIG at a file, and start again": "" },
  },
  {
    id: "local/address-taken",
    summary: "Another container has the address of minikube's",
    says: ["Error response from daemon: Address already in use", "can't create with that IP, address already in use"],
    when: [MINIKUBE],
    message: "another container on minikube's Docker network has taken the node's fixed address",
    confirm: "docker network inspect minikube",
    cures: {
      "stop that container, or disconnect it, and start minikube first": "docker network disconnect minikube CONTAINER",
    },
  },
  {
    id: "local/stale-cluster",
    says: ["volume with name {volume} already exists"],
    when: [MINIKUBE],
    message: "Podman still has the volume {volume} of an earlier cluster",
    cures: { "remove it, with sudo if minikube runs Podman so, and start again": "podman volume rm {volume}" },
  },
  {
    id: "local/stale-cluster",
    says: ["You cannot change the {setting…} for an existing minikube cluster"],
    confidence: "certain",
    message: "a cluster keeps the {setting} that it was made with",
    cures: { "delete it with all that is in it, and start again with the new settings": "minikube delete" },
  },
  {
    id: "local/add-on-fails",
    says: ["is not a valid addon"],
    causes: ["wait-fails"],
    message:
      "this minikube has no add-on of that name: it is misspelt, or was removed, as heapster was for metrics-server",
    cures: { "choose one from the list": "minikube addons list" },
  },
  {
    id: "local/service-without-pods",
    says: ["kubernetes-dashboard:/proxy/ is not <responding properly|accessible>"],
    is: "no-endpoints",
    confidence: "likely",
    message:
      "the dashboard's Pod is not ready: its image cannot be pulled, or it crashes after an upgrade of an old cluster",
    confirm: "kubectl get pods -A",
    cures: {
      "give minikube a proxy or a mirror if the pull fails; otherwise make the cluster again": MINIKUBE_AFRESH,
    },
  },
  {
    id: "local/bad-cluster-config",
    says: ["Exiting due to MK_USAGE: {reason…}"],
    isLastResort: true,
    causes: ["client-fails"],
    message: "minikube refuses its command line: {reason}",
    cures: { "correct that flag; a value that was stored earlier counts too": "minikube config view" },
  },
  {
    id: "local/too-little-memory",
    says: ["RSRC_INSUFFICIENT_REQ_MEMORY"],
    confidence: "certain",
    message: "minikube is given less memory than it needs; a bare number in --memory or its config counts in MB",
    cures: { "ask for 2 GB or more, with a unit": "minikube start --memory=4g" },
  },
  {
    id: "local/wrong-binary",
    says: ["hyperkit crashed!"],
    when: ["(arm64)"],
    confidence: "certain",
    message: "HyperKit runs only on Intel Macs",
    cures: { "use the Docker driver, or vfkit or QEMU": MINIKUBE_AFRESH_ON_DOCKER },
  },
  {
    id: "local/stale-cluster",
    says: ["Image was not built for the current minikube version"],
    severity: "warning",
    causes: [],
    message: "the cluster's node is from another release of minikube; that matters only if it does not start",
    cures: { "then delete it with all that is in it, and start again": MINIKUBE_AFRESH },
  },
  {
    id: "runtime/not-running",
    from: "Podman",
    says: ["Cannot connect to Podman", "unable to connect to Podman socket"],
    message: "Podman's machine is stopped or not yet made, or the default connection is another one's",
    confirm: "podman system connection list",
    cures: {
      "start it; kind and minikube work best with a rootful one":
        "podman machine set --rootful && podman machine start",
    },
  },
  {
    id: "local/hypervisor-broken",
    says: ["Could not open {home}/.minikube/machines/{file}: <Permission denied|Operation not permitted>"],
    when: ["<qemu-system|virError>"],
    confidence: "certain",
    message:
      "libvirt runs QEMU as a user of its own, which cannot reach ~/.minikube: your home is closed to others or is on NFS, or AppArmor or SELinux forbids it",
    confirm: "namei -l ~/.minikube/machines",
    cures: {
      "let that user (libvirt-qemu or qemu) through with `setfacl -m u:USER:x ~`, or set MINIKUBE_HOME to a local folder that it can reach":
        "",
    },
  },
  {
    id: "local/hypervisor-broken",
    says: ["Unable to start VM: create: precreate: exit status 126"],
    message: "minikube finds VBoxManage and cannot run it: VirtualBox is half installed or half removed",
    confirm: "VBoxManage --version",
    cures: { "install VirtualBox again, or choose another driver with --driver": "" },
  },
  {
    id: "local/hypervisor-broken",
    says: ["Unable to start VM: <create: creating|start>: exit status 1"],
    when: ["hyperv VM"],
    message: "Hyper-V refuses the VM: no virtual switch was named, or that one is gone, or too little memory is free",
    confirm: "Get-VMSwitch",
    cures: {
      "name an existing switch with --hyperv-virtual-switch, in an elevated shell; a VM that was made with another must be deleted first, with all that is in it":
        "",
    },
  },
  {
    id: "host/cgroup-controller",
    from: "Docker",
    says: ["NanoCPUs can not be set, as your kernel does not support CPU CFS"],
    message:
      "Docker cannot limit the node's CPUs: the kernel has no CPU controller for it, or it is not delegated to rootless Docker",
    cures: {
      "update the kernel (on WSL, `wsl --update`) or delegate `cpu` to your user; or start without a limit":
        "minikube start --cpus=no-limit",
    },
  },
  {
    id: "kubectl/not-installed",
    says: ["HOST_KUBECTL_PROXY: … exec: kubectl: executable file not found"],
    causes: ["client-fails"],
    confidence: "certain",
    message: "`minikube dashboard` runs kubectl, which is not on this machine's PATH",
    cures: { "install kubectl; an alias is not enough": "" },
  },
  {
    id: "local/not-for-this-cluster",
    says: ["is not currently implemented with the <builtin|user> network on QEMU"],
    causes: ["client-fails"],
    confidence: "certain",
    message:
      "QEMU's built-in network gives the VM no address that the host can reach, so `minikube service` and `tunnel` cannot work",
    cures: {
      "install socket_vmnet, and make the cluster again with it":
        "minikube delete && minikube start --driver=qemu --network=socket_vmnet",
    },
  },
  {
    id: "local/no-driver",
    says: [
      "Do you have the plugin binary {program} accessible in your PATH",
      "exec: <hyperkit|VBoxManage|virsh|qemu-system-x86_64|qemu-system-aarch64>: executable file not found in $PATH",
    ],
    unless: ["Not installed:", "Installed:false", "driver reported an issue"],
    when: ["<minikube|Error starting host|docker-machine>"],
    message: "the hypervisor or driver program that minikube is set to use is not installed, or not on the PATH",
    cures: { "install it, or use the Docker driver": MINIKUBE_AFRESH_ON_DOCKER },
  },
  {
    id: "local/service-without-pods",
    summary: "`minikube service` finds no running Pod",
    says: ["no running pod for service {service} found"],
    is: "no-endpoints",
    confidence: "likely",
    message: "the Service {service} has no running Pod: its selector matches none, or they do not start",
    confirm: "kubectl describe service {service}; kubectl get pods --show-labels",
    cures: { "make the selector match the Pods' labels, or mend the Pods": "kubewhy diagnose" },
  },
  {
    id: "local/vm-out-of-reach",
    says: ["Unable to verify SSH connectivity: dial tcp {address}:22: i/o timeout"],
    until: ["Done! kubectl is now configured"],
    message: "the host cannot reach minikube's VM at {address}, most often because a VPN has taken over that route",
    cures: { "leave the VPN or let it allow local networks, or use the Docker driver": MINIKUBE_AFRESH_ON_DOCKER },
  },
  {
    id: "local/too-little-memory",
    from: "Docker",
    says: ["Range of CPUs is from 0.01 to … as there are only {count} CPUs available"],
    confidence: "certain",
    message: "the container asks for more CPUs than the {count} that Docker has",
    cures: { "give the machine or Docker's VM more, or lower --cpus; a control plane needs 2": "" },
  },
]);
