import { type Case, signatures } from "../../signature.ts";
import { AFTER_NEW_ADDRESS } from "../happenings.ts";
import { IN_LXC, ON_PI } from "./clues.ts";
import { ENABLE_MEMORY_CGROUP, K3S_JOURNAL, OPEN_LXC } from "./commands.ts";

/** Hosts on which k3s does not start as they are. */
export const UNFIT_FOR_K3S: readonly Case[] = [
  {
    when: [...AFTER_NEW_ADDRESS, "after <host |node |an |the |>IP change"],
    message: "the machine's address has changed, and the Node and the datastore still have the old one",
    cures: { "restore the address and make it static, or set --node-ip to the new one and restart the service": "" },
  },
  {
    when: ON_PI,
    message: "k3s exits because the memory cgroup is off, as it is on a Raspberry Pi by default",
    cures: ENABLE_MEMORY_CGROUP,
  },
  {
    when: IN_LXC,
    message: "k3s exits because an ordinary LXC container hides /dev/kmsg, the kernel's modules and /proc/sys from it",
    cures: OPEN_LXC,
  },
  {
    when: ["--datastore-endpoint"],
    message:
      "k3s cannot use the database in --datastore-endpoint: its address, login or TLS mode is wrong, or it is out of reach",
    cures: {
      "connect with the database's own client from this machine; quote the URL, and escape the password in it": "",
    },
  },
];

/** k3s and RKE2, which share their supervisor. */
export const k3sSignatures = signatures({ from: "k3s", causes: ["kubelet-down"] }, [
  {
    id: "host/port-in-use",
    says: ["listen tcp … :<6443|6444|9345|2380|10010|10256|10257|10259>: bind: address already in use"],
    message:
      "another Kubernetes on this machine has the port: the k3s service already runs, or kubeadm's or MicroK8s' control plane is left",
    confirm: "sudo ss -ltnp | grep -E '644[34]|9345|2380|10010|1025'",
    cures: { "stop or uninstall the other, and do not start k3s by hand beside its service": "" },
    cases: [
      {
        when: [":6444: bind: address already in use"],
        message:
          "a k3s server already runs on this machine, and includes an agent, so a second server or agent cannot have port 6444",
        cures: { "run the agent on another machine, and do not start k3s by hand beside its service": "" },
      },
    ],
  },
  {
    id: "control-plane/address-changed",
    says: ["failed to find interface with specified node ip"],
    message:
      "the Node's recorded address is on none of the machine's interfaces: it has changed, or --node-ip is wrong",
    confirm: "ip -brief address",
    cures: {
      "restore the address and make it static, or set --node-ip and delete the Node so that it registers again": "",
    },
  },
  {
    id: "local/k3s-newer-files",
    summary: "A k3s server's files differ from its datastore",
    says: ["newer than datastore and could cause a cluster outage"],
    confidence: "certain",
    message:
      "certificate or credential files on this server were changed or made anew, and differ from the datastore's",
    cures: { "move the files that it lists away, and restart; they are written again from the datastore": "" },
  },
  {
    id: "local/k3s-host-unfit",
    summary: "The machine lacks what k3s or RKE2 requires",
    says: [
      "Failed to apply container_runtime_exec_t to",
      "Failed to find the k3s-selinux policy",
      "Binary policy creation failed at … /<k3s|rke2>/cil",
      "<k3s|rke2>-selinux … <Requires:|nothing provides> container-selinux",
    ],
    message: "SELinux is on, and the policy packages are missing or too old",
    cures: {
      "install container-selinux, and then k3s-selinux or rke2-selinux from rpm.rancher.io":
        "sudo dnf install -y container-selinux",
    },
  },
  {
    id: "local/k3s-host-unfit",
    says: ["nm-cloud-setup.service (code=exited, status=1"],
    message: "the unit refuses to start while nm-cloud-setup is enabled, because that breaks the Pods' routes",
    cures: { "disable it, and reboot": "sudo systemctl disable nm-cloud-setup.service nm-cloud-setup.timer" },
  },
  {
    id: "local/k3s-host-unfit",
    says: ["missing required: <user|group>: unknown", "invalid kernel parameter value"],
    confidence: "certain",
    message: "the CIS profile needs an etcd user and group, and its kernel settings",
    cures: {
      "create the user, copy rke2-cis-sysctl.conf to /etc/sysctl.d, and apply it":
        "sudo useradd -r -M -U -s /sbin/nologin etcd && sudo sysctl --system",
    },
  },
  {
    id: "local/download-fails",
    summary: "A local cluster's tool cannot download its parts",
    says: ["[ERROR] Download failed", "[ERROR] Download sha256 does not match"],
    message:
      "the install script cannot fetch the release: GitHub or update.k3s.io is out of reach, or the version is not written as v1.MINOR.PATCH+k3s1",
    cures: { "mend DNS or set HTTPS_PROXY, correct INSTALL_K3S_VERSION, or install from the air-gap files": "" },
    cases: [
      {
        when: ["Using <stable|latest> as release"],
        message: "update.k3s.io is down or out of reach, so the script takes the channel's name for a version",
        cures: { "name a release in INSTALL_K3S_VERSION, written as v1.MINOR.PATCH+k3s1": "" },
      },
      {
        when: ["releases/download/v1.{minor}.{patch}/sha256sum", "releases/download/1."],
        message: "INSTALL_K3S_VERSION is not a release's whole name, which is written as v1.MINOR.PATCH+k3s1",
      },
    ],
  },
  {
    id: "local/k3s-datastore",
    summary: "k3s cannot use its SQL datastore",
    says: ["Slow SQL … (total time:", "<error while range on|error in txn|failed to compact> … database is locked"],
    is: "etcd-down",
    confidence: "likely",
    message:
      "the datastore answers too slowly: the disk is an SD card or busy, or the database has grown without compaction",
    cures: { "move the data to an SSD, or to embedded etcd with --cluster-init": "" },
  },
  {
    id: "local/k3s-datastore",
    says: [
      "creating storage endpoint: <building kine|failed to create driver>",
      "database disk image is malformed",
      "building kine: … <Access denied for user|password authentication failed for user>",
    ],
    when: ["<k3s|kine|preparing server>"],
    causes: ["etcd-down", "app-fails"],
    message: "k3s cannot use its SQL database: --datastore-endpoint is malformed, or the database is out of reach",
    cures: {
      "correct the address and percent-encode the password, let this node in at the database, or restore a backup": "",
    },
    cases: [
      {
        when: ["database disk image is malformed"],
        message: "k3s' SQLite file, state.db, is corrupt, as after a power cut or on a worn SD card",
        cures: { "stop k3s, keep a copy of server/db, and restore a backup or recover it with sqlite3": "" },
      },
      {
        when: [
          "<Access denied for user|password authentication failed|no pg_hba.conf entry|is not allowed to connect>",
        ],
        message:
          "the database refuses k3s' login from this node; a password in --datastore-endpoint must be percent-encoded",
      },
      {
        when: ["storage backend is not defined"],
        message:
          "--datastore-endpoint does not begin with a scheme that k3s knows, postgres:// or mysql://, or quotes in the unit have become part of it",
        cures: { "correct it, best as `datastore-endpoint` in /etc/rancher/k3s/config.yaml": "" },
      },
      {
        when: ["default addr for network"],
        message: "a MySQL address in --datastore-endpoint must be wrapped in tcp(…)",
        cures: { "write the host and port as tcp(HOST:3306)": "" },
      },
      {
        when: ["<Specified key was too long|Error 1071|Index column size too large>"],
        message: "this MySQL or MariaDB is too old for k3s' index",
        cures: { "use MySQL 5.7 or later": "" },
      },
    ],
  },
  {
    id: "kubelet/no-tunnel",
    says: ["proxy error from 127.0.0.1:<6443|9345> while dialing {address}, code <502: 502 Bad Gateway|503|500>"],
    is: "client-fails",
    confidence: "likely",
    causes: ["no-endpoints"],
    message:
      "the server reaches {address} through a tunnel that each agent opens to it, and that node's is not connected",
    cures: {
      "let every agent reach every server's own address on 6443 (RKE2: 9345), past any proxy, and restart the agent; behind NAT, set --node-external-ip":
        "",
    },
  },
  {
    id: "local/k3s-exits",
    summary: "The k3s or RKE2 service fails",
    from: "systemd",
    says: [
      "Job for <k3s|k3s-agent|k3s-node|rke2-server|rke2-agent>.service failed",
      "<k3s|k3s-agent|rke2-server|rke2-agent>.service: <Failed with result|Main process exited>",
      "<Failed to start Lightweight Kubernetes|starting kubernetes: preparing server:>",
    ],
    is: "kubelet-down",
    also: ["level=fatal msg={why…}"],
    message:
      "the service exits: {why|most often another program has port 6443, its config has a mistake, or an agent cannot reach its server}",
    confirm: "k3s check-config",
    cures: {
      "mend that, in the unit's flags or /etc/rancher if it is a setting, or explain the whole journal": K3S_JOURNAL,
    },
    cases: [
      { when: ["level=fatal msg="], message: "the service exits: {why|its fatal line says why}" },
      ...UNFIT_FOR_K3S,
      {
        when: ["<k3s-agent|rke2-agent|k3s-node>.service"],
        message: "the agent cannot join its server: the port is blocked, or its URL or token is wrong",
        cures: {
          "open TCP 6443 (for RKE2, 9345) on the server, check the URL and the token, and explain the journal":
            K3S_JOURNAL,
        },
      },
    ],
  },
  {
    id: "kubelet/removed-flag",
    says: [
      "<no-deploy|cluster-secret|no-flannel> <flag is deprecated|is deprecated>",
      "flag provided but not defined: -<no-deploy|no-flannel|cluster-secret>",
    ],
    message:
      "k3s no longer has that flag: --no-deploy became --disable, --no-flannel became --flannel-backend=none, and `cluster-secret` became --token",
    cures: {
      "change it in the unit or in /etc/rancher/k3s/config.yaml":
        "sudo systemctl daemon-reload && sudo systemctl restart k3s",
    },
  },
  {
    id: "local/k3s-servers-differ",
    says: ["please remove the cluster-reset flag and start"],
    confidence: "certain",
    message: "--cluster-reset is for a single run, which is done",
    cures: { "start the service without it; empty the other servers' db folders before they join again": "" },
  },
  {
    id: "host/certificate-expiry",
    says: ["CA cert validation failed … x509: certificate has expired or is not yet valid"],
    causes: ["control-plane-down"],
    message: "k3s' certificates last a year, and are renewed only when it restarts; or the machine's clock is wrong",
    cures: {
      "check the date; stop k3s, rotate them, start it, and copy the kubeconfig again": "sudo k3s certificate rotate",
      "if an old one is still served, delete the Secret k3s-serving in kube-system and server/tls/dynamic-cert.json, and restart":
        "",
    },
  },
  {
    id: "local/k3s-servers-differ",
    says: ["flag provided but not defined: -{flag}"],
    when: ["<k3s-agent|rke2-agent|k3s agent>"],
    message:
      "an agent has no flag --{flag}; settings such as --disable, --tls-san and --write-kubeconfig-mode are the server's alone",
    cures: { "remove it from the agent's unit or INSTALL_K3S_EXEC, and restart": "" },
  },
  {
    id: "kubeadm/not-root",
    says: ["<server|agent> must <run|be run> as root"],
    when: ["<k3s|rke2|--rootless>"],
    confidence: "certain",
    message: "k3s must run as root",
    cures: { "run it with sudo, or as its service": "" },
  },
  {
    id: "kubelet/bad-setting",
    says: ["and node-ip: … must share the same IP version"],
    confidence: "certain",
    message:
      "the node's address and the cluster's ranges are not of the same IP families, as on a dual-stack cluster where the node has only one",
    cures: { "give it both, in the order of the cluster's ranges: --node-ip=IPV4,IPV6": "" },
  },
  {
    id: "kubelet/bad-setting",
    says: [
      "server is not ready: unable to find interface",
      "interface {interface} does not have a correct global unicast ip",
      "unable to get global unicast ip from interface name",
      "flannel exited: failed to find the interface: <failed to find IPv4 address for interface|error looking up interface>",
    ],
    message: "--flannel-iface names an interface that this machine does not have, or that has no address yet",
    confirm: "ip -brief address",
    cures: { "give each node its own interface's name": "" },
  },
  {
    id: "local/k3s-exits",
    says: ["<k3s|k3s-agent|rke2-server|rke2-agent>.service - … Active: activating (start) since … min ago"],
    isLastResort: true,
    is: "control-plane-down",
    confidence: "possible",
    message:
      "the service has been starting for minutes: a server waits for etcd or its images, an agent for its server",
    cures: { "explain its journal": K3S_JOURNAL },
  },
  {
    id: "local/k3s-host-unfit",
    says: [
      "exec: k3s-<server|agent>: executable file not found in $PATH",
      "exec {folder}/bin/k3s-<server|agent> failed: permission denied",
    ],
    message: "k3s unpacks its programs below /var/lib/rancher, and that file system is mounted noexec",
    confirm: "findmnt -T /var/lib/rancher",
    cures: { "mount it with `exec`, or give --data-dir on another": "" },
  },
  {
    id: "local/wrong-binary",
    says: ["k3s … code=killed, <signal=ILL|status=4/ILL>", "k3s … Illegal instruction"],
    message: "k3s needs ARMv7 or later, and this processor, such as that of a Raspberry Pi 1 or Zero, is older",
    confirm: "uname -m",
    cures: { "use a newer board": "" },
  },
  {
    id: "local/k3s-bad-flag",
    says: ["/etc/rancher/<k3s|rke2>/{file}.yaml: yaml: unmarshal errors"],
    message: "a value in {file}.yaml has the wrong shape, such as one string where `endpoint` takes a list",
    cures: { "correct the line that it names, and restart the service": "" },
  },
  {
    id: "local/download-fails",
    says: ["Using <stable|latest> as release", "/releases/download/<stable|latest>/sha256sum-"],
    when: ["k3s"],
    message: "the install script cannot reach update.k3s.io, so it takes the channel's name for a version",
    cures: {
      "mend DNS, the proxy or the CA certificates, or name a release in INSTALL_K3S_VERSION":
        "curl -sSI https://update.k3s.io/v1-release/channels/stable",
    },
  },
]);
