import { signatures } from "../../signature.ts";
import { MINIKUBE_AFRESH, MINIKUBE_AFRESH_ON_DOCKER } from "./commands.ts";

/** The hypervisors and runtimes that minikube stands on. */
export const minikubeDriverSignatures = signatures({ from: "minikube", causes: ["runtime-down"] }, [
  {
    id: "local/no-virtualisation",
    says: [
      "<VirtualBox won't boot a 64bits VM when Hyper-V is activated|VERR_NEM_VM_CREATE|VERR_VMX_IN_VMX_ROOT_MODE|VERR_SVM_IN_USE|PR_VBOX_HYPERV|PR_KVM_CREATE_BUSY>",
      "<Raw-mode is unavailable courtesy of Hyper-V|VERR_SUPDRV_NO_RAW_MODE_HYPER_V_ROOT>",
      "KVM_CREATE_VM) failed: … Device or resource busy",
    ],
    message: "another hypervisor, Hyper-V or KVM, holds the processor's virtualisation, so this one cannot run a VM",
    cures: {
      "use that hypervisor's driver or Docker's, or turn it off and reboot": MINIKUBE_AFRESH_ON_DOCKER,
    },
    cases: [
      {
        when: ["Hyper-V"],
        message: "Hyper-V is on, as WSL 2 and Docker Desktop need it, and keeps VirtualBox from running a VM",
      },
    ],
  },
  {
    id: "local/hypervisor-broken",
    summary: "minikube's hypervisor is not set up for this user",
    says: [
      "<vboxdrv kernel module is not loaded|/dev/vboxdrv does not exist|failed to open /dev/vboxnetctl|Kernel driver not installed (rc=-1908)|NS_ERROR_FAILURE (0x80004005)|VBoxHardening>",
      "The virtual machine minikube has terminated unexpectedly during startup",
    ],
    message:
      "VirtualBox's kernel driver is not loaded: macOS or Secure Boot blocks it, or it was not rebuilt for a new kernel",
    cures: {
      "on macOS, allow Oracle under Privacy & Security and reboot; on Linux, run `sudo /sbin/vboxconfig`; or use the Docker driver":
        MINIKUBE_AFRESH_ON_DOCKER,
    },
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "<host-only adapter we just created is not visible|multiple host-only adapters with the same IP|INTNET_FLT_IF_NOT_FOUND|Error setting up host only network|host-only cidr conflicts with>",
    ],
    message: "VirtualBox's host-only network is broken, doubled, or overlaps one of the host's",
    cures: {
      "on macOS, allow Oracle under Privacy & Security; remove the host-only adapters, reboot, delete the cluster with all that is in it, and start again, if need be with another --host-only-cidr":
        MINIKUBE_AFRESH,
    },
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "<Hyper-V requires Administrator privileges|Hyper-v commands have to be run as an Administrator|PR_HYPERV_AS_ADMIN|PR_HYPERV_NEEDS_ESC>",
    ],
    unless: ["docker: Not healthy"],
    confidence: "certain",
    message: "the Hyper-V driver needs an elevated shell",
    cures: { "run PowerShell as Administrator, or join the group Hyper-V Administrators and log in again": "" },
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "<no External vswitch nor|no External vswitch found|precreate: vswitch|DRV_HYPERV_NO_VSWITCH|DRV_HYPERV_VSWITCH_NOT_FOUND|one of the Hyper-V components is not running|Hyper-V PowerShell Module is not available>",
    ],
    message: "Hyper-V is not fully enabled; Windows Home has none",
    cures: {
      "enable all of Hyper-V, and virtualisation in the BIOS, and reboot; create an external switch, and name it with --hyperv-virtual-switch":
        "",
      "or use the Docker driver": MINIKUBE_AFRESH_ON_DOCKER,
    },
    cases: [
      {
        when: ["<no External vswitch|precreate: vswitch|DRV_HYPERV_NO_VSWITCH|DRV_HYPERV_VSWITCH_NOT_FOUND>"],
        message: "Hyper-V has no external virtual switch for minikube, or none of the name that was given",
        cures: { "create one in Hyper-V Manager, and name it with --hyperv-virtual-switch": "Get-VMSwitch" },
      },
    ],
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "<libvirt group membership check failed|error connecting to libvirt socket|Could not access KVM kernel module: Permission denied|PR_KVM_USER_PERMISSION|PROVIDER_KVM2_ERROR|Network not found: no network with matching name|network default is not active>",
      "libvirt-sock: Permission denied",
    ],
    message: "libvirt is not running, this user is not in its group, or its default network is down",
    confirm: "virt-host-validate; virsh -c qemu:///system net-list --all",
    cures: {
      "start libvirtd and that network, join the group, and log in again": "sudo usermod -aG libvirt,kvm $USER",
    },
    cases: [
      {
        when: ["<libvirt-sock: Permission denied|libvirt group membership check failed|PR_KVM_USER_PERMISSION>"],
        message: "this user is not in the libvirt group, or has not logged in again since joining it",
      },
      {
        when: ["<no network with matching name|network default is not active|network default doesn't exist>"],
        message: "libvirt's default network is not defined or not started; qemu:///session never has one",
        cures: { "use qemu:///system, and start the network": "sudo virsh net-start default" },
      },
    ],
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "<IP address never found in dhcp leases file|IF_BOOTPD_FIREWALL|Machine didn't return an IP after|IP not available after waiting>",
    ],
    message: "the VM gets no address: the host's firewall, a VPN or a local DNS server blocks its DHCP",
    cures: {
      "leave the VPN, let DHCP (bootpd on macOS) through the firewall, or use the Docker driver":
        MINIKUBE_AFRESH_ON_DOCKER,
    },
  },
  {
    id: "local/no-driver",
    says: [
      "<PROVIDER_DOCKER_WINDOWS_CONTAINERS|Windows does not support privileged mode|docker container type is windows|cannot be used on this platform|no matching manifest for windows/amd64>",
    ],
    when: ["<minikube|kind|PROVIDER_DOCKER|create kic node>"],
    confidence: "certain",
    message: "Docker Desktop is set to Windows containers, and the cluster's nodes are Linux",
    cures: { "choose `Switch to Linux containers` in its tray menu": "" },
  },
  {
    id: "local/no-driver",
    says: ["podman version … sudo: a password is required"],
    confidence: "certain",
    message: "minikube runs Podman through sudo, which asks for a password",
    cures: { "run it rootless, or allow podman with NOPASSWD in sudoers": "minikube config set rootless true" },
  },
  {
    id: "local/driver-as-root",
    says: ["<driver requires root privileges|DRV_NEEDS_ROOT>"],
    message: "the none driver installs Kubernetes on this machine itself, and needs root",
    cures: { "run it with `sudo -E`, or use the Docker driver as yourself": "minikube start --driver=docker" },
  },
  {
    id: "local/download-fails",
    says: [
      "<Failed to cache ISO|Unable to cache ISO|INET_DOWNLOAD_|INET_CACHE_|INET_REPOS_UNAVAILABLE|INET_LOOKUP_HOST|failed to download kic base image|Failed to cache binaries|Error downloading kubeadm|Error downloading kubelet|Error downloading kubectl>",
    ],
    causes: ["kubelet-down", "pull-fails"],
    message:
      "minikube cannot download its image or binaries: a proxy or a block is in the way, or the mirror lacks that version",
    cures: {
      "set HTTPS_PROXY and NO_PROXY; in China, pass --image-mirror-country=cn with a --kubernetes-version that the mirror has":
        "",
    },
    cases: [
      {
        when: ["The system cannot find the path specified"],
        message:
          "minikube is run from another drive than the one with its cache, whose path it writes without a drive letter",
        cures: { "run it from C:, or set MINIKUBE_HOME on this drive": "" },
      },
    ],
  },
  {
    id: "local/wrong-binary",
    summary: "minikube's binary is for another system",
    says: [
      "<MK_WRONG_BINARY_WSL|MK_WRONG_BINARY_M1|You are trying to run the amd64 binary on an M1 system|incompatible image architecture>",
    ],
    message: "this build of minikube is for another system or processor",
    cures: { "install the Linux build inside WSL, and the arm64 build on Apple silicon": "" },
  },
  {
    id: "local/unknown-version",
    summary: "minikube does not support that Kubernetes version",
    says: [
      "<is less than the oldest supported version|K8S_OLD_UNSUPPORTED|K8S_NEW_UNSUPPORTED|MK_KVERSION_USAGE|No Major.Minor.Patch elements found>",
    ],
    message: "--kubernetes-version is not a whole version, or is outside the range that this minikube supports",
    cures: {
      "write it as v1.MINOR.PATCH, from this list, or upgrade minikube": "minikube config defaults kubernetes-version",
    },
  },
  {
    id: "local/not-for-this-cluster",
    summary: "A minikube command does not suit this cluster",
    says: [
      "<ENV_MULTINODE_CONFLICT|SSH_AGENT_START|ENV_DRIVER_CONFLICT|driver does not support minikube docker-env|docker-env command is only compatible with>",
    ],
    causes: ["pull-fails"],
    message:
      "`docker-env` needs a single node with the Docker runtime; with the none driver, the host's Docker is the cluster's already",
    cures: { "build as usual, and load the image": "minikube image load IMAGE" },
  },
  {
    id: "local/service-without-pods",
    says: ["Service {service} was not found in {namespace} namespace"],
    causes: ["client-fails"],
    message: "there is no Service {service} in {namespace}; the command takes the Service's name, not the Deployment's",
    confirm: "minikube service list",
    cures: { "pass its namespace with -n, or expose the Deployment first": "" },
  },
  {
    id: "local/service-without-pods",
    says: ["<SVC_URL_TIMEOUT|Could not find finalized endpoint being pointed to by>"],
    is: "no-endpoints",
    confidence: "likely",
    message: "the Service's Pods are not ready; the dashboard's usually cannot pull their images",
    confirm: "kubectl get pods -A",
    cures: { "mend those Pods, with a proxy or a mirror if the pull fails": "kubewhy diagnose" },
  },
  {
    id: "local/needs-tunnel",
    summary: "minikube's Service cannot be reached from the host as it is",
    says: ["service {service} has no node port"],
    severity: "warning",
    causes: ["unreachable"],
    message: "{service} is a ClusterIP Service, which is reached only from inside the cluster",
    cures: { "give it `type: NodePort`, or use `kubectl port-forward`": "" },
  },
  {
    id: "local/needs-tunnel",
    says: ["Because you are using a Docker driver on {system}, the terminal needs to be open"],
    severity: "note",
    message: "with the Docker driver on {system}, the node's address cannot be reached from the host",
    cures: {
      "keep this command running, and use the 127.0.0.1 URL that it prints; for an Ingress, run `minikube tunnel`": "",
    },
  },
  {
    id: "local/no-driver",
    says: ["Not installed: exec: {program}: executable file not found in <$PATH|%PATH%>"],
    derive: ({ paste }) => ({
      docker: paste.find(["docker: Not healthy"]) && "Docker is installed, but is not running or not open to this user",
    }),
    confidence: "likely",
    message: "minikube needs Docker or a hypervisor, and finds none that works[[; {docker}]]",
    cures: { "install and start Docker, join the docker group, and start again": "minikube start --driver=docker" },
  },
  {
    id: "local/wrong-binary",
    says: ["The driver {driver} is not supported on {system}"],
    confidence: "certain",
    message: "minikube has no {driver} driver on {system}: the name is misspelt, or that hypervisor does not run there",
    cures: { "correct the name, or use the Docker driver": "minikube start --driver=docker" },
    cases: [
      {
        when: ["The driver <virtualbox|hyperkit|kvm2|none|hyperv|vmware> is not supported on"],
        message: "the {driver} driver does not exist for {system}",
      },
    ],
  },
  {
    id: "host/proxy",
    says: ["NO_PROXY environment does not include the minikube IP"],
    when: ["<Exiting due to|Unable to connect|timed out>"],
    causes: ["kubelet-down"],
    message: "requests for minikube's own address go to the HTTP proxy",
    cures: {
      "add its ranges to NO_PROXY, and start again":
        "export NO_PROXY=localhost,127.0.0.1,10.96.0.0/12,192.168.49.0/24,192.168.59.0/24,192.168.39.0/24",
    },
  },
  {
    id: "local/folder-not-shared",
    says: [
      "Exiting due to GUEST_MOUNT:",
      "GUEST_MOUNT_COULD_NOT_CONNECT",
      "HOST_UNSUPPORTED: The host does not support filesystem 9p",
    ],
    causes: ["mount-fails", "client-fails"],
    message:
      "the node cannot mount the host's folder over 9p: the host's firewall blocks the port, or its kernel has no 9p",
    cures: {
      "let minikube's network through the firewall, or mount the folder when the cluster is made":
        "minikube start --mount --mount-string HOST_FOLDER:NODE_FOLDER",
    },
    cases: [
      {
        when: ["unknown filesystem type 9p", "does not support filesystem 9p"],
        message: "the host's kernel has no 9p, which `minikube mount` needs; cloud and RHEL kernels leave it out",
        cures: {
          "mount the folder when the cluster is made": "minikube start --mount --mount-string HOST_FOLDER:NODE_FOLDER",
        },
      },
    ],
  },
  {
    id: "local/image-not-loaded",
    says: [
      "GUEST_IMAGE_LOAD: … unable to calculate manifest: blob sha256: … not found",
      "Exiting due to GUEST_IMAGE_LOAD",
    ],
    causes: ["pull-fails"],
    message:
      "minikube cannot read the image from the host's Docker: it has no image of that name, or saves it in a form that this minikube does not know",
    cures: {
      "upgrade minikube, or load an archive": "docker save -o image.tar IMAGE && minikube image load image.tar",
    },
  },
  {
    id: "local/not-for-this-cluster",
    says: ["Due to networking limitations of driver {driver} on {system}, {addon} addon is not supported"],
    causes: ["unreachable"],
    message: "this old minikube has no {addon} add-on with the {driver} driver on {system}",
    cures: {
      "upgrade minikube and run `minikube tunnel`, or make the cluster again in a VM":
        "minikube delete && minikube start --vm=true",
    },
  },
  {
    id: "local/needs-tunnel",
    says: ["Exiting due to HOST_BROWSER: … executable file not found in $PATH", "Exiting due to HOST_BROWSER"],
    confidence: "certain",
    causes: ["client-fails"],
    message: "the cluster is well, but this machine has no browser to open",
    cures: { "print the address, and forward its port over SSH": "minikube dashboard --url" },
  },
  {
    id: "local/needs-tunnel",
    says: ["Another tunnel process is already running"],
    causes: ["client-fails"],
    message: "a `minikube tunnel` for this cluster runs already, perhaps in another terminal",
    cures: { "use that one, or end it first": "" },
  },
  {
    id: "runtime/not-running",
    says: ["<docker|podman> driver reported an issue"],
    isLastResort: true,
    confidence: "possible",
    message: "minikube's check of Docker or Podman fails: it is not running, or this user may not use it",
    cures: { "start or restart it, until this works without sudo": "docker info" },
  },
  {
    id: "local/host-only-range",
    summary: "VirtualBox does not allow the host-only network",
    from: "VirtualBox",
    says: [
      "E_ACCESSDENIED … EnableStaticIPConfig",
      "hostonlyif ipconfig … Code E_ACCESSDENIED (0x80070005) - Access denied",
      "host-only network is not within the allowed ranges",
    ],
    causes: ["kubelet-down"],
    confidence: "certain",
    message: "since 6.1.28 VirtualBox allows only 192.168.56.0/21 for host-only networks",
    cures: { "use that range, or allow yours in /etc/vbox/networks.conf, and make the cluster again": "" },
  },
]);
