import { signatures } from "../../signature.ts";

// A note takes its words from the signatures that would misread them, so each phrase spans those words.
const NO_SOCKET =
  "<.sock: connect: no such file|.sock: connect: connection refused|Cannot connect to the Docker daemon>";

/** Lines that look like errors, and that healthy nodes and control planes log too. */
export const noiseSignatures = signatures({ from: "the kubelet", severity: "note", confidence: "certain" }, [
  {
    id: "kubelet/start-up-noise",
    summary: "The kubelet logs this at every start",
    says: [
      "invalid capacity 0 on image filesystem",
      "PLEG is not healthy: pleg has yet to be successful",
      "container runtime is down … PLEG is not healthy: pleg was last seen active 2562047h",
      "PLEG is not healthy: pleg was last seen active 2562047h",
      "Failed to get system container stats",
      "Failed creating a mirror pod … <already exists|no PriorityClass with name system-node-critical was found>",
      "Unable to read config path … path does not exist, ignoring",
      "has been deprecated, This parameter should be set via the config file",
      "Image garbage collection failed once",
      "failed to check if we have separate container filesystem. Ignoring",
      "container runtime status check may not have completed yet",
      "Registration of the <crio|docker|containerd> container factory failed",
      "<Failed to read data from checkpoint|unknown method RuntimeConfig for service>",
      "<ContainerStatus from runtime service failed|DeleteContainer returned error> … code = NotFound",
      "FlexVolume: driver call failed: executable: … nodeagent~uds",
      "ImageGCFailed … unable to find data for container /",
    ],
    message: "the kubelet says this on healthy nodes too",
    cures: {},
  },
  {
    id: "kubelet/start-up-noise",
    says: [
      "Failed to get system container stats for /system.slice/{unit}: failed to get cgroup stats",
      "failed to get cgroup stats for /system.slice/{unit}",
    ],
    message:
      "systemd keeps no CPU and memory accounts for {unit}, as on CentOS 7, so the kubelet cannot read its statistics; Pods are not affected",
    cures: {
      "set `CPUAccounting=true` and `MemoryAccounting=true` in the kubelet's unit, or pass --runtime-cgroups and --kubelet-cgroups":
        "sudo systemctl edit kubelet",
    },
  },
  {
    id: "kubelet/start-up-noise",
    says: ["unable to find data in memory cache"],
    unless: ["Failed to start ContainerManager … failed to get rootfs info: unable to find data"],
    message: "the kubelet says this on healthy nodes too",
    cures: {},
  },
  {
    id: "kubelet/start-up-noise",
    says: [
      `<container factory failed|Unable to connect to Docker:|CRI-O not connected|unable to connect to CRI-O api service|Waiting for containerd startup> … ${NO_SOCKET}`,
      "unable to connect to Rkt api service",
    ],
    message: "at each start the sockets of all known runtimes are tried, and those that are not there are logged",
    cures: {},
  },
  {
    id: "kubelet/start-up-noise",
    says: [
      "is forbidden: User system:node:{node} cannot <list|watch|get> resource {resource} in API group … no relationship found between node",
    ],
    when: ["<reflector.go|Failed to watch>"],
    yieldsTo: ["host/hostname"],
    message:
      "the kubelet is refused a Pod's object for a moment, just before the Pod is bound to it or after it is gone",
    cures: {},
  },
  {
    id: "control-plane/start-up-noise",
    summary: "The control plane logs this at every start",
    from: "the control plane",
    says: [
      "Unable to remove old endpoints from kubernetes service",
      "<Failed to ensure lease exists, will retry err=|legacy-service-account-token-tracking, err: >namespaces kube-system not found",
      "Error looking up in-cluster authentication configuration",
      "Unable to get configmap/extension-apiserver-authentication in kube-system",
      "Failed to start service controller: WARNING: no cloud provider provided",
      "failed to load plugin io.containerd.snapshotter.v1.<btrfs|aufs|zfs|devmapper>",
      "could not use snapshotter devmapper in metadata plugin",
      "no OpenTelemetry endpoint: skip plugin",
      "createTransport failed to connect to … <operation was canceled|authentication handshake failed: context canceled|use of closed network connection>",
      "The watchlist request ended with an error, falling back",
      "Failed to get unit file state for nm-cloud-setup.service",
      "response to {address}: runtime core not ready",
    ],
    message: "this is logged at a healthy start too",
    cures: {},
  },
  {
    id: "control-plane/start-up-noise",
    from: "the scheduler",
    says: [
      "is forbidden: User system:kube-<scheduler|controller-manager> cannot <list|get|watch> resource {resource} in API group",
    ],
    when: ["<successfully acquired lease|Caches are synced>"],
    message:
      "the scheduler and the controller manager are refused for a few seconds, until the API server has loaded RBAC",
    cures: {},
  },
  {
    id: "control-plane/start-up-noise",
    from: "the API server",
    says: ["http: TLS handshake error from {address}: EOF", "rejected connection … error:EOF"],
    message: "something opens the port and closes it without TLS, as a load balancer's TCP health check does",
    cures: {},
  },
  {
    id: "kubeadm/only-a-warning",
    summary: "kubeadm warns, and goes on",
    from: "kubeadm",
    says: [
      "[reset] Unable to fetch the kubeadm-config ConfigMap from cluster: … <:6443: connect: connection refused|:6443: connect: no route to host|i/o timeout|Client.Timeout exceeded|x509: certificate signed by unknown authority>",
      "[reset] Unable to fetch the kubeadm-config ConfigMap from cluster",
      "[reset] Failed to evaluate the /var/lib/kubelet directory",
    ],
    message: "`kubeadm reset` needs neither the cluster nor the kubelet's folder, and cleans up what it finds",
    cures: {},
  },
  {
    id: "kubeadm/only-a-warning",
    from: "kubeadm",
    says: [
      "[WARNING SystemVerification]: <failed to parse kernel config|missing optional cgroups>",
      "[WARNING FileExisting-tc]",
      "kubeadm cannot validate component configs for API groups",
      "[WARNING RequiredIPVSKernelModulesAvailable]",
    ],
    message: "Kubernetes runs without this",
    cures: {},
  },
  {
    id: "kubeadm/only-a-warning",
    from: "kubeadm",
    says: [
      "[WARNING Swap]: running with swap on is not supported",
      "[WARNING FileContent--proc-sys-net-bridge-bridge-nf-call-iptables]: /proc/sys/net/bridge/bridge-nf-call-iptables does not exist",
    ],
    when: ["<minikube|/kind/kubeadm.conf>"],
    message: "minikube and kind set their nodes up so that this does not matter",
    cures: {},
  },
  {
    id: "kubelet/start-up-noise",
    says: ["while getting AWS credentials NoCredentialProviders: no valid providers in chain"],
    unless: ["<ecr.|cloud provider>"],
    message: "an old kubelet looks for AWS credentials on any machine",
    cures: {},
  },
  {
    id: "local/start-up-noise",
    summary: "minikube logs this at every start",
    from: "minikube",
    says: [
      "state: {Installed:false Healthy:false … executable file not found in <$PATH|%PATH%>",
      "Error reading config file at … .minikube/config/config.json: no such file or directory",
      "Error response from daemon: <network minikube not found|No such container: minikube>",
    ],
    message: "minikube looks for every driver, and for what an earlier run has left, and logs what it does not find",
    cures: {},
  },
  {
    id: "kubeadm/only-a-warning",
    from: "kubeadm",
    says: ["[WARNING FileExisting-<socat|ebtables|ethtool|crictl>]"],
    also: ["[WARNING FileExisting-{program}]"],
    message: "kubeadm goes on without {program|this program}; if it stopped, the reason is on another line",
    cures: {
      "install it to end the warning (crictl is in cri-tools); older runtimes need socat for `kubectl port-forward`":
        "",
    },
  },
  {
    id: "packages/folder-exists",
    summary: "/etc/apt/keyrings is already there",
    from: "the shell",
    says: [
      "<mkdir|mkdir: cannot create directory> /etc/apt/keyrings: File exists",
      "mkdir: cannot create directory /etc/apt/keyrings/: File exists",
    ],
    message:
      "the folder is already there, as on Debian 12, Ubuntu 22.04 and later; leave it, since it holds other repositories' keys",
    cures: {
      "go on to the next step; in a script, add -p so that it does not stop here":
        "sudo mkdir -p -m 755 /etc/apt/keyrings",
    },
  },
  {
    id: "local/start-up-noise",
    from: "MicroK8s",
    says: ["cannot stat … /var/kubernetes/backend/localnode.yaml: No such file or directory"],
    message:
      "`microk8s inspect` copies a file that newer releases no longer write; if MicroK8s fails, the reason is in its journal",
    cures: {},
  },
  {
    id: "local/start-up-noise",
    from: "k3s",
    says: ["modprobe: FATAL: Module configs not found in directory"],
    unless: ["[ERROR SystemVerification]"],
    message: "the kernel's configuration is looked for as a module first, and then read from /boot",
    cures: {},
  },
]);
