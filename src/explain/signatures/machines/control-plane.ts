import { signatures } from "../../signature.ts";
import { AFTER_A_YEAR, AFTER_NEW_ADDRESS, AFTER_POWER_CUT } from "../happenings.ts";
import { isPublic } from "./addresses.ts";
import { RENEW_CERTIFICATES, RESET, RESTORE_ADDRESS } from "./commands.ts";

/** etcd and the programs that stand on it. */
export const controlPlaneSignatures = signatures({ from: "etcd", causes: ["etcd-down"] }, [
  {
    id: "etcd/full",
    summary: "etcd has reached its quota",
    says: ["database space exceeded", "alarm:NOSPACE"],
    confidence: "certain",
    message: "etcd's database has reached its quota, by default 2 GiB, and takes no more writes",
    confirm: "etcdctl endpoint status -w table",
    cures: {
      "compact, defragment each member and clear the alarm; raise --quota-backend-bytes if the data is real":
        "etcdctl compact REVISION && etcdctl defrag --cluster && etcdctl alarm disarm",
    },
  },
  {
    id: "etcd/damaged",
    summary: "etcd's data is damaged",
    says: [
      "<failed to recover v3 backend from snapshot|failed to find database snapshot file|walpb: crc mismatch|freepages: failed to get all reachable pages|snapshot file doesn't exist|panic: invalid freelist page>",
      "tocommit( … is out of range",
    ],
    message: "etcd's files are corrupt, as after a power cut",
    cures: {
      "keep a copy of /var/lib/etcd; with other healthy members, remove this one and add it again; alone, move the folder away and restore a backup, which loses all that was written since":
        "etcdutl snapshot restore BACKUP --data-dir /var/lib/etcd",
    },
  },
  {
    id: "etcd/wrong-cluster",
    summary: "An etcd member has the data of another cluster",
    says: [
      "cluster ID mismatch",
      "has already been bootstrapped",
      "the member has been permanently removed from the cluster",
    ],
    message: "this member's data directory is from another etcd cluster, or from before it was removed",
    cures: {
      "remove the member, empty its data directory, and add it again with --initial-cluster-state=existing": "",
    },
    cases: [
      {
        when: ["has already been bootstrapped"],
        message: "this member has lost its data directory, and starts as new in a cluster that already knows it",
      },
    ],
  },
  {
    id: "etcd/slow",
    summary: "etcd is too slow, or has no quorum",
    says: [
      "etcdserver: <too many requests|request timed out|leader changed|no leader>",
      "<slow fdatasync|failed to send out heartbeat on time|leader is overloaded likely from slow disk>",
    ],
    is: "etcd-down",
    confidence: "likely",
    message: "etcd cannot commit in time: its disk is too slow or busy, or most of its members are down",
    confirm: "etcdctl endpoint health --cluster; iostat -x 1 5",
    cures: {
      "give etcd a fast SSD of its own and enough CPU, and bring back the missing members to restore quorum": "",
    },
    cases: [
      {
        when: ["etcdserver: no leader"],
        message: "etcd has lost its quorum: most of its members are down or cannot reach each other",
        cures: { "bring the missing members back, and open TCP 2379-2380 between them": "" },
      },
    ],
  },
  {
    id: "control-plane/address-changed",
    summary: "The control plane's address is no longer the machine's",
    says: ["listen tcp {address}: bind: cannot assign requested address"],
    when: ["<:2379|:2380|:6443|:10250|:10255|:10257|:10259|:9345>"],
    derive: ({ found: { address = "" } }) => ({
      why: isPublic(address.replace(/:\d+$/, ""))
        ? "it is a public one, which the cloud maps to the machine"
        : undefined,
    }),
    message:
      "{address} is on none of this machine's interfaces: {why|the machine's address has changed since the cluster was set up}",
    confirm: "ip -brief address",
    cures: {
      "restore the old address and make it static; or use the machine's private address throughout, with new certificates, and list a public one as a SAN":
        "",
    },
    cases: [
      {
        when: ["<apiserver-advertise-address|advertiseAddress|wait-control-plane>"],
        message:
          "the advertised address, {address}, is on none of this machine's interfaces: {why|it is mistyped, or another machine's}",
        cures: { "reset, and init with one of the machine's own addresses": RESET },
      },
    ],
  },
  {
    id: "etcd/unreachable",
    summary: "The API server cannot reach etcd",
    from: "the API server",
    says: [
      "dial tcp {address}:2379: <connect: connection refused|i/o timeout>",
      "<Error creating leases: error creating storage factory|Unable to create storage backend|[-]etcd failed>",
    ],
    unless: ["client: etcd cluster is unavailable or misconfigured; error #0: dial tcp 127.0.0.1:4001"],
    until: ["Serving securely on"],
    is: "etcd-down",
    confidence: "likely",
    message:
      "the API server exits because etcd does not answer: on a new cluster etcd is usually being killed over containerd's cgroup driver, and on an old one its data, certificates or address are at fault",
    confirm: "sudo crictl logs $(sudo crictl ps -aq --name etcd | head -n 1) 2>&1 | kubewhy explain",
    cures: {
      "if etcd's log ends without an error, set `SystemdCgroup = true` for containerd; otherwise check its certificates, disk space and address":
        "sudo kubeadm certs check-expiration",
    },
    cases: [
      {
        when: AFTER_POWER_CUT,
        message: "the API server exits because etcd is down, most likely with data that the power cut has damaged",
        cures: {
          "if etcd's log says that its files are corrupt, restore a snapshot":
            "etcdutl snapshot restore BACKUP --data-dir FOLDER",
        },
      },
      {
        when: AFTER_NEW_ADDRESS,
        message: "the API server exits because etcd is down: it is still set to the machine's old address",
        cures: RESTORE_ADDRESS,
      },
      {
        when: AFTER_A_YEAR,
        message: "the API server cannot use etcd, most likely because their certificates have expired after a year",
        cures: RENEW_CERTIFICATES,
      },
    ],
  },
  {
    id: "control-plane/bad-manifest",
    summary: "A static Pod's manifest cannot be used",
    from: "the kubelet",
    says: [
      "<Could not process manifest file|Can't process manifest file>",
      "/etc/kubernetes/manifests/{manifest}: couldn't parse as pod",
    ],
    causes: ["control-plane-down"],
    message: "the kubelet cannot parse {manifest|a file} in /etc/kubernetes/manifests, so that Pod does not run",
    cures: {
      "mend the YAML or restore the file, and keep backups outside that folder":
        "kubewhy check /etc/kubernetes/manifests",
    },
  },
  {
    id: "control-plane/bad-manifest",
    from: "the API server",
    says: ["Error: unknown flag: {flag}", "Error: invalid argument … for {flag} flag"],
    when: ["<crictl logs|/etc/kubernetes/manifests|kube-apiserver|/var/log/pods>"],
    causes: ["control-plane-down"],
    message:
      "a control plane container exits because its manifest has {flag}, which this version has removed or which is misspelt",
    cures: {
      "correct or remove it in the static Pod's manifest in /etc/kubernetes/manifests, such as kube-apiserver.yaml; the kubelet restarts it by itself":
        "",
    },
  },
  {
    id: "control-plane/bad-manifest",
    from: "the API server",
    says: [
      "<loading audit policy file|error while parsing encryption provider configuration file|error opening encryption provider configuration file> … no such file or directory",
    ],
    causes: ["control-plane-down"],
    message: "a flag of the API server names a file that is not mounted into its container",
    cures: { "add a hostPath volume and a volumeMount for it in /etc/kubernetes/manifests/kube-apiserver.yaml": "" },
  },
  {
    id: "control-plane/lost-lease",
    summary: "A controller could not renew its lease",
    from: "the controller",
    says: ["<leaderelection lost|leader election lost|failed to renew lease>", "server.go:{line}] lost master"],
    is: "app-fails",
    message:
      "the program exits on purpose when the API server is too slow to renew its lease, usually from etcd's disk or a lack of CPU",
    cures: {
      "give etcd a faster disk and the control plane more resources; a longer --leader-elect-lease-duration and --leader-elect-renew-deadline ride it out":
        "",
    },
  },
  {
    id: "control-plane/component-status",
    summary: "`kubectl get componentstatuses` asks ports that are closed",
    from: "kubectl",
    says: ["http://127.0.0.1:<10251|10252>/healthz … connection refused"],
    severity: "note",
    message:
      "componentstatuses is deprecated and probes insecure ports that --port=0 has closed; the scheduler and controller manager are most likely well",
    cures: { "ask this instead": "kubectl get --raw='/readyz?verbose'; kubectl -n kube-system get pods" },
  },
  {
    id: "control-plane/no-node-range",
    summary: "The Pod range has no room for another node",
    from: "the controller manager",
    says: ["<CIDRNotAvailable|there are no remaining CIDRs left to allocate>"],
    causes: ["network-agent-fails"],
    message: "each node takes a /24 of the cluster's Pod range, and none is left",
    cures: { "use a wider --cluster-cidr such as a /16, or a longer --node-cidr-mask-size": "" },
  },
  {
    id: "control-plane/throttled",
    summary: "The client holds its own requests back",
    from: "kubectl",
    says: ["due to client-side throttling", "Throttling request took"],
    severity: "note",
    message: "the client slows itself down, mostly while it discovers many CRDs; nothing has failed",
    cures: { "upgrade it, and keep ~/.kube/cache writable": "" },
  },
  {
    id: "control-plane/bad-manifest",
    from: "the API server",
    says: ["admission-<plugins|control> plugin {plugin} is unknown"],
    causes: ["control-plane-down"],
    message: "this version has no admission plugin {plugin}, so the API server exits; PodSecurityPolicy went in 1.25",
    cures: {
      "remove it from the flag in /etc/kubernetes/manifests/kube-apiserver.yaml and in the kubeadm-config ConfigMap":
        "",
    },
  },
  {
    id: "control-plane/bad-manifest",
    from: "the API server",
    says: ["service-account-issuer <is a required flag|are required flags>"],
    causes: ["control-plane-down"],
    message: "since 1.20 the API server must be told how to sign ServiceAccount tokens",
    cures: { "add --service-account-issuer, --service-account-signing-key-file and --service-account-key-file": "" },
  },
  {
    id: "control-plane/lost-key",
    summary: "The API server cannot decrypt what is stored",
    from: "the API server",
    says: ["unable to transform key", "no matching prefix found", "identity transformer tried to read encrypted data"],
    when: ["</registry/|secrets|identity transformer>"],
    causes: ["client-fails"],
    message:
      "objects in etcd were encrypted with a key or provider that this API server's encryption configuration lacks",
    cures: {
      "put the old key back in the EncryptionConfiguration, with `identity` last, on every control plane node; rewrite the Secrets before dropping it":
        "",
    },
  },
  {
    id: "control-plane/address-changed",
    from: "k3s",
    says: ["this server is <a not|not> a member of the etcd cluster"],
    message: "etcd knows this server by another address or name than it has now",
    cures: {
      "restore the old address and make it static; or stop k3s and reset etcd to this one member":
        "sudo k3s server --cluster-reset",
    },
  },
  {
    id: "host/version-skew",
    from: "the kubelet",
    says: ["Failed to initialize CSINode … the server could not find the requested resource"],
    causes: ["kubelet-down"],
    message: "the kubelet is newer than the API server, as after an unplanned package upgrade",
    confirm: "kubelet --version; kubectl version",
    cures: { "install the kubelet at the control plane's version, and hold it": "" },
  },
  {
    id: "etcd/certificate-rejected",
    from: "the API server",
    says: [
      "createTransport failed to connect to … :2379 … authentication handshake failed: … <x509: certificate signed by unknown authority|x509: certificate is valid for|tls: bad certificate>",
    ],
    message:
      "the API server does not trust etcd, or etcd it: --etcd-cafile must be etcd's own CA, and etcd's certificate must list the address",
    cures: {
      "in kube-apiserver.yaml, use /etc/kubernetes/pki/etcd/ca.crt with apiserver-etcd-client.crt and its key": "",
    },
    cases: [
      {
        when: ["x509: certificate is valid for"],
        message: "etcd's certificate does not list the address at which the API server calls it",
        cures: { "issue it again with that address as a SAN, or use one that it lists in --etcd-servers": "" },
      },
    ],
  },
  {
    id: "control-plane/bad-manifest",
    from: "the API server",
    says: ["unknown api groups api"],
    when: ["kube-apiserver"],
    causes: ["control-plane-down"],
    message:
      "the quotes in --runtime-config='api/all=true' reach the API server, since this systemd does not remove them",
    cures: { "write the flag without quotes, and restart the service": "" },
  },
  {
    id: "host/api-server-down",
    from: "systemd",
    says: [
      "Job for <kube-apiserver|etcd>.service failed",
      "<kube-apiserver|etcd>.service: <Main process exited|Failed with result>",
      "Failed to start <Kubernetes API Server|Etcd Server>",
    ],
    is: "control-plane-down",
    message:
      "the service does not start: a flag or a certificate's path is wrong, or etcd has no quorum, as its first member has none until a second starts",
    cures: {
      "start all of etcd's members together, and explain the journal":
        "sudo journalctl -u etcd -u kube-apiserver -n 200 | kubewhy explain",
    },
    cases: [
      {
        when: ["etcd.service failed because a timeout was exceeded"],
        message:
          "etcd waits for a quorum until systemd gives up: its other members are not started yet, or cannot be reached on port 2380",
      },
    ],
  },
  {
    id: "kubeadm/bad-pod-range",
    from: "the controller manager",
    says: ["mask size of cluster CIDR must be less than", "the node CIDR size is too big"],
    causes: ["control-plane-down"],
    message: "the Pod range is smaller than the part that each node gets, or more than 16 bits wider",
    cures: { "use a /16 for --cluster-cidr with the default /24 for each node, or change --node-cidr-mask-size": "" },
  },
  {
    id: "control-plane/bad-manifest",
    from: "the API server",
    says: ["invalid port value {port}: only zero is allowed"],
    causes: ["control-plane-down"],
    message: "the API server's insecure port is gone since 1.20",
    cures: { "remove --insecure-port, and use port 6443 with a kubeconfig or `kubectl proxy`": "" },
  },
]);
