import { signatures } from "../../signature.ts";
import { MINIKUBE_AFRESH, MINIKUBE_AFRESH_ON_DOCKER } from "./commands.ts";

const STARTING = ["<minikube|Error starting host|StartHost>"];
const TRY_DOCKER = { "or make the cluster again with the Docker driver": MINIKUBE_AFRESH_ON_DOCKER };

/** What on the host makes `minikube start` fail, beneath its general reasons. */
export const minikubeHostSignatures = signatures({ from: "minikube", causes: ["kubelet-down"] }, [
  {
    id: "local/bad-cluster-config",
    says: ["NON_C_DRIVE", ".minikube/cache/iso/{iso}.iso: The system cannot find the path specified"],
    message:
      "minikube is run from another drive than the one that holds its .minikube folder, and drops the drive's letter",
    cures: { "run it from that drive, usually C:, or set MINIKUBE_HOME to a folder on this one": "" },
  },
  {
    id: "kubeconfig/broken",
    says: [".kube … config: The filename, directory name, or volume label syntax is incorrect"],
    message:
      "KUBECONFIG has a character that no Windows path may have: quotes, or an invisible one copied from a file's Properties",
    cures: { "type the variable's value again by hand, and open a new terminal": "" },
  },
  {
    id: "local/vm-out-of-reach",
    says: [
      "<waiting for|wait:> <apiserver|component=kube-apiserver|k8s-app=kube-proxy|kube-proxy to be up for configmap update>: timed out waiting for the condition",
    ],
    when: ["<VPN |AnyConnect|GlobalProtect|WireGuard>"],
    message: "the VPN takes over the route to minikube's network, so the API server in its VM cannot be reached",
    cures: { "leave the VPN or let it allow local networks, and restart the host-only interface": "", ...TRY_DOCKER },
  },
  {
    id: "local/vm-out-of-reach",
    says: ["create host timed out in"],
    when: ["<hyperkit|hyperv|virtualbox|kvm2|Unable to start VM>"],
    unless: ["<docker driver|podman driver|driver=docker>"],
    message:
      "the VM gets no address or cannot be reached, most often because a VPN client or firewall on the host is in the way, even when it is not connected",
    cures: { "quit the VPN client and its services, and make the cluster again": MINIKUBE_AFRESH, ...TRY_DOCKER },
  },
  {
    id: "local/hypervisor-broken",
    says: [
      "MethodInvocationNotSupportedInConstrainedLanguage",
      "AccessDenied,Microsoft.HyperV.PowerShell",
      "The requested operation requires elevation",
    ],
    when: [...STARTING, "hyperv"],
    message: "this PowerShell may not manage Hyper-V: it is not elevated, or a policy constrains it",
    cures: { "run it as Administrator, or join the group Hyper-V Administrators": "", ...TRY_DOCKER },
  },
  {
    id: "local/hypervisor-broken",
    says: ["qemu unexpectedly closed the monitor … failed to set MSR"],
    message: "this machine is itself a VM, and its QEMU is too old for what the outer hypervisor offers",
    cures: { "upgrade QEMU": "", ...TRY_DOCKER },
  },
  {
    id: "local/hypervisor-broken",
    says: ["boot2docker.iso … Permission denied"],
    unless: ["Could not open"],
    message: "libvirt's user cannot read the VM's files in the home folder",
    cures: { "let it enter that folder, or set MINIKUBE_HOME to one that it can read": "", ...TRY_DOCKER },
  },
  {
    id: "local/hypervisor-broken",
    says: ["error from vmnet.framework: -1"],
    message:
      "macOS does not give the VM a network: a VPN or Internet Sharing holds vmnet, or the driver is not setuid root",
    cures: { "turn those off, and restart the Mac": "", ...TRY_DOCKER },
  },
  {
    id: "local/no-driver",
    says: ["Error attempting to get plugin server address for RPC", "new host: dial tcp: missing address"],
    message: "the driver's program does not start: it is for another minikube, or lacks a library such as libvirt's",
    cures: { "delete it from ~/.minikube/bin and from PATH, so that minikube fetches its own": "", ...TRY_DOCKER },
  },
  {
    id: "host/proxy",
    says: [
      "tls: oversized record received with length",
      "proxyconnect tcp: tls: first record does not look like a TLS",
    ],
    when: STARTING,
    message: "HTTPS_PROXY begins with https://, and the proxy speaks plain HTTP",
    cures: { "write its address with http://, and make the cluster again": MINIKUBE_AFRESH },
  },
  {
    id: "local/bad-cluster-config",
    says: ["bridge CNI is incompatible with multi-node clusters"],
    confidence: "certain",
    message: "--cni=bridge works on one node only",
    cures: { "make the cluster again with another plugin": "minikube delete && minikube start --nodes 2 --cni=calico" },
  },
  {
    id: "local/wrong-binary",
    says: ["qemu: uncaught target signal 11"],
    when: ["minikube start"],
    message: "the node's image runs under emulation, because this minikube is the amd64 build and the machine is arm64",
    cures: { "install the arm64 build, and make the cluster again": MINIKUBE_AFRESH },
  },
  {
    id: "local/none-driver-needs",
    says: ["systemctl <start|restart> <docker|crio>: exit status 5"],
    when: [...STARTING, "Failed to enable container runtime"],
    message:
      "the host has no systemd unit for the runtime: it is not installed, or Docker is the snap or Docker Desktop",
    cures: { "install it from its own packages": "", ...TRY_DOCKER },
  },
  {
    id: "local/no-driver",
    says: [
      "Can't add file … .minikube/machines/ … to tar: open … permission denied",
      "could not read CA certificate … .minikube/certs/ca.pem: permission denied",
    ],
    causes: ["kubelet-down", "client-fails"],
    message: "Docker is the snap, whose confinement keeps it out of hidden folders such as ~/.minikube",
    confirm: "snap list docker",
    cures: { "install Docker from its own packages instead; the snap's images and containers do not carry over": "" },
  },
  {
    id: "local/hypervisor-broken",
    says: ["Failed to initialize a valid firewall backend", "not supported by the connection driver: virNetwork"],
    message:
      "libvirt cannot make networks: iptables, ebtables or dnsmasq is missing, or its network daemon does not run",
    cures: { "install those three, and restart libvirtd (or start virtnetworkd)": "", ...TRY_DOCKER },
  },
  {
    id: "local/hypervisor-broken",
    says: ["error creating bridge interface {bridge}: File exists"],
    message:
      "libvirt's network cannot start, because a bridge {bridge} is left from before or belongs to another network",
    confirm: "virsh -c qemu:///system net-list --all",
    cures: { "reboot, or if nothing uses that bridge, delete it": "sudo ip link delete {bridge}" },
  },
  {
    id: "local/hypervisor-broken",
    says: ["hyperkit crashed!"],
    unless: ["(arm64)"],
    confidence: "likely",
    message: "the installed HyperKit is too old for this minikube or macOS, or the VM was left half stopped",
    cures: { "upgrade HyperKit, and make the cluster again": MINIKUBE_AFRESH, ...TRY_DOCKER },
  },
]);
