import { signatures } from "../../signature.ts";
import { ADVERTISE_HOST_ONLY, RELOAD_KUBELET, RESET, THEN_RESET } from "./commands.ts";

/** What a machine is called until someone names it. */
const FACTORY_HOSTNAME =
  /^(?:localhost(?:\.localdomain)?|raspberrypi|ubuntu|debian|fedora|dietpi|vagrant|archlinux|alpine|nixos)$/;

/** A kubelet that runs, and does not become a full member of its cluster. */
export const enrolmentSignatures = signatures({ from: "the kubelet", causes: ["node-not-ready"] }, [
  {
    id: "host/version-skew",
    says: [
      "Failed to initialize CSINodeInfo … the server could not find the requested resource",
      "failed to list *v1.Service: … spec.clusterIP is not a known field selector",
      "failed to list *v1.Service: field label not supported: spec.clusterIP",
    ],
    causes: ["kubelet-down", "not-started"],
    message: "the kubelet is newer than the API server, as after an unplanned package upgrade",
    confirm: "kubelet --version; kubectl version",
    cures: { "install the kubelet at the control plane's version and hold it, or upgrade the control plane first": "" },
  },
  {
    id: "kubelet/bootstrap-refused",
    from: "kubectl",
    says: ["<kubelet-bootstrap|system:bootstrap:> … Pending"],
    derive: ({ line }) => (/^(?:node-)?csr-\S+ .*bootstrap.* Pending\s*$/.test(line.text) ? {} : undefined),
    message: "a new kubelet's certificate request waits for approval, and the node cannot register until then",
    cures: {
      "approve it; for the future, bind the bootstrap group to system:certificates.k8s.io:certificatesigningrequests:nodeclient":
        "kubectl certificate approve CSR",
    },
  },
  {
    id: "kubelet/no-node-address",
    summary: "A Node has no address",
    from: "the API server",
    says: ["no preferred addresses found; known addresses"],
    causes: ["client-fails", "no-metrics"],
    message:
      "the Node lists no address of the preferred type: with --cloud-provider=external only the cloud controller manager sets them, and it does not run; otherwise --node-ip is not the machine's",
    confirm: "kubectl get nodes -o wide",
    cures: { "install or mend that controller, or give the kubelet --node-ip": "" },
  },
  {
    id: "kubelet/static-pod-refused",
    summary: "A static Pod refers to API objects",
    says: ["<a mirror pod|static pods> may not reference {objects}"],
    causes: ["not-created"],
    confidence: "certain",
    message: "a static Pod may not use Secrets, ConfigMaps or a ServiceAccount, and this one refers to {objects}",
    cures: { "give it files from the node with hostPath, or make it a DaemonSet": "" },
  },
  {
    id: "kubeadm/not-joined",
    from: "kubeadm",
    says: ["error writing Crisocket … nodes {node} not found", "error marking master: timed out"],
    is: "control-plane-down",
    confidence: "likely",
    message:
      "the API server is up, and has no Node named {node|as kubeadm expects}: the kubelet registers under another name, as with a cloud provider, --hostname-override or capitals in the name, or still has an earlier cluster's credentials",
    confirm: "hostname; sudo journalctl -u kubelet | grep -i 'register'",
    cures: {
      "reset, restart the kubelet, and init again with --node-name set to the kubelet's name (on AWS, the private DNS name)":
        RESET,
    },
  },
  {
    id: "cloud/nodes-do-not-join",
    from: "kOps",
    says: ["machine {machine} has not yet joined cluster", "is the placeholder address that kops creates"],
    message:
      "the machines have not joined: that takes some ten minutes; after that, they are too small, cannot reach the internet, or the API's DNS zone is not delegated",
    cures: {
      "wait; then check the zone's NS records, and read `journalctl -u kops-configuration` on a control plane machine":
        "kops validate cluster --wait 10m",
    },
  },
  {
    id: "host/version-skew",
    from: "EKS",
    says: [
      "Nodegroup Kubernetes version should be equal to Cluster",
      "AMI Type {type} is only supported for kubernetes versions",
    ],
    message: "the node group's version or AMI type does not suit the cluster's; Amazon Linux 2 ends with 1.32",
    cures: {
      "upgrade the control plane and then each node group one minor version at a time, and use an AL2023 AMI type": "",
    },
  },
  {
    id: "local/k3s-join",
    from: "k3s",
    says: ["Only https:// URLs are supported", "Initial server URL host is not defined for load balancer"],
    when: ["<k3s|rke2|for load balancer>"],
    confidence: "certain",
    message: "the server's address lacks its scheme",
    cures: { "write it as https://SERVER:6443 (for RKE2, 9345)": "" },
  },
  {
    id: "kubeadm/node-name-taken",
    from: "kubectl",
    row: ({ kind, name }, paste) => kind === "Node" && FACTORY_HOSTNAME.test(name) && paste.rowsOf("Node").length === 1,
    when: [
      "has joined the cluster",
      "only <one node|1 node|the master|the server|the control plane> <is|gets|ever> <ever |><listed|shown|shows|visible|appears>",
      "only <see|sees|shows|lists> <one node|1 node|the master|the server node|the control plane>",
      "<worker|workers|agent|agents|worker node|worker nodes|second node|other node> <is not|are not|isn't|aren't|does not|do not|doesn't|don't|never|not> <listed|show|appear|visible>",
    ],
    message:
      "the machines are most likely all named {node}, their image's default, so each one that joins takes over the one Node of that name",
    confirm: "hostname",
    cures: { "give each worker a unique hostname, and join it again": "sudo hostnamectl set-hostname NAME" },
  },
  {
    id: "kubelet/standalone",
    from: "systemd",
    says: ["20-etcd-service-manager.conf"],
    when: ["<Crisocket|error execution phase|Standalone mode|status=255|status=1/FAILURE>"],
    causes: ["kubelet-down"],
    message:
      "the drop-in 20-etcd-service-manager.conf, meant for machines that run only etcd, overrides kubeadm's flags, so this kubelet has no kubeconfig and cannot register",
    confirm: "systemctl cat kubelet",
    cures: {
      "if this is to be a node of the cluster, move it out of kubelet.service.d; on an etcd machine, correct its flags":
        RELOAD_KUBELET,
    },
  },
  {
    id: "host/leftovers",
    from: "systemd",
    // The packaged unit is described as "kubelet: The Kubernetes Node Agent".
    says: ["kubelet.service - Kubernetes Kubelet"],
    when: ["$KUBELET_KUBECONFIG_ARGS … code=exited"],
    causes: ["kubelet-down"],
    message:
      "two installations are mixed: the kubelet's unit is another installer's, and kubeadm's drop-in 10-kubeadm.conf replaces its command line",
    confirm: "systemctl cat kubelet",
    cures: {
      "move the drop-in out of kubelet.service.d; or, to use kubeadm, move away /etc/systemd/system/kubelet.service":
        RELOAD_KUBELET,
    },
  },
  {
    id: "kubeadm/wrong-address",
    from: "the command",
    says: [
      "<--control-plane-endpoint|--control-plane-endpoint=|controlPlaneEndpoint:|hostport> <LOAD_BALANCER_DNS|LOAD_BALANCER_IP|ADDRESS_OR_DNS>",
    ],
    when: ["<error|timed out|must be a valid>"],
    causes: ["control-plane-down"],
    message: "the control plane endpoint is still a guide's placeholder, so nothing can reach the API server at it",
    cures: {
      "put your load balancer's name and port there, or leave it out for a single control plane": "",
      ...THEN_RESET,
    },
  },
  {
    id: "kubeadm/wrong-address",
    from: "kubeadm",
    says: ["certificate is valid for … 10.0.2.15, not {host}"],
    when: ["<kubeadm join|cluster-info|validate the identity of the API Server>"],
    confidence: "certain",
    causes: ["kubeadm-fails"],
    message:
      "the control plane was made without --apiserver-advertise-address, so it advertises VirtualBox's NAT address, 10.0.2.15, and its certificate lacks {host}",
    cures: ADVERTISE_HOST_ONLY,
  },
  {
    id: "cloud/nodes-do-not-join",
    from: "Cluster API",
    says: ["Waiting for a node with matching ProviderID to exist", "Failed to parse ProviderID … providerID is empty"],
    until: ["SuccessfulSetNodeRef"],
    confidence: "possible",
    message:
      "no Node has the Machine's providerID: the workload cluster's cloud controller manager is missing or failing, or the machine has not joined",
    cures: {
      "install that manager in the workload cluster, and explain its log; if the Node is not there at all, read the machine's /var/log/cloud-init-output.log":
        "",
    },
  },
]);
