import { signatures } from "../../signature.ts";
import { ON_K3S } from "../settings.ts";
import { K3S_JOURNAL } from "./commands.ts";

/** Installing k3s and RKE2, the files that they read as they start, and their snapshots. */
export const k3sUpkeepSignatures = signatures({ from: "k3s", causes: ["kubelet-down"] }, [
  {
    id: "local/download-fails",
    says: ["Downloading hash https://github.com/<k3s-io|rancher>/k3s/releases/download/v"],
    unless: ["<Downloading binary|Skipping binary|[ERROR]>"],
    is: "client-fails",
    confidence: "possible",
    message: "the install script stops at its first download, because this machine cannot reach GitHub's release files",
    confirm: "curl -fL https://github.com/k3s-io/k3s/releases/latest/download/sha256sum-amd64.txt",
    cures: { "mend DNS or set HTTPS_PROXY, or install from a mirror or the air-gap files": "" },
  },
  {
    id: "local/download-fails",
    says: ["Executable k3s binary not found at {path}"],
    confidence: "certain",
    message: "INSTALL_K3S_SKIP_DOWNLOAD is set, and there is no executable k3s at {path}",
    cures: { "put it there first": "sudo install -m 755 k3s {path}" },
  },
  {
    id: "host/missing-program",
    says: ["Can not find curl or wget for downloading files"],
    confidence: "certain",
    message: "the install script needs curl or wget, and this machine has neither",
    cures: { "install one": "sudo apt-get install -y curl" },
  },
  {
    id: "local/wrong-binary",
    says: ["[ERROR] Unsupported architecture {arch}"],
    when: ON_K3S,
    message: "there is no release for this processor, {arch}",
    cures: { "use an amd64 or arm64 machine": "uname -m" },
  },
  {
    id: "local/download-fails",
    from: "RKE2",
    says: [
      "failed to get runtime image {image}",
      "<FATA[|level=fatal>… Get https://index.docker.io/v2/: dial tcp",
      "Failed to pull runtime image",
    ],
    when: ["rke2"],
    message:
      "RKE2 takes its programs from the image rke2-runtime, and can neither pull it nor find it in agent/images: the registry is out of reach, or the air-gap archive is of another version",
    cures: {
      "put this very release's rke2-images archive in /var/lib/rancher/rke2/agent/images, or set a proxy in /etc/default/rke2-server or a mirror in registries.yaml":
        "",
    },
  },
  {
    id: "local/k3s-bad-flag",
    says: [
      "level=fatal msg=yaml: <line {line}: |><mapping values are not allowed in this context|did not find expected node content|did not find expected key|could not find expected|found character that cannot start any token>",
    ],
    when: ON_K3S,
    causes: ["kubelet-down", "refused"],
    confidence: "certain",
    message: "config.yaml in /etc/rancher is not valid YAML: a colon or an indent is wrong, or a token needs quotes",
    cures: { "mend the file, and restart the service": "" },
    cases: [
      {
        when: ["Using private registry config file at {path}"],
        message: "{path} is not valid YAML: a registry's name lacks its colon, or a line is indented wrongly",
      },
    ],
  },
  {
    id: "local/k3s-bad-flag",
    says: ["invalid <cluster-cidr|service-cidr|cluster-dns address|node-ip|node-external-ip|port range>"],
    when: ["<level=fatal|FATA[>"],
    confidence: "certain",
    message:
      "an address or range in the flags or config.yaml is malformed, or is empty because its variable was not set",
    cures: { "write a range with its prefix length and an address without one, and restart the service": "" },
  },
  {
    id: "local/k3s-bad-flag",
    says: ["Cannot configure unknown flannel backend {backend}"],
    confidence: "certain",
    causes: ["kubelet-down", "network-agent-fails"],
    message: "this k3s has no flannel backend {backend}; wireguard and ipsec were removed",
    cures: { "set --flannel-backend to vxlan, host-gw, wireguard-native or none, on every server": "" },
  },
  {
    id: "host/missing-program",
    says: ["tailscale up failed: … executable file not found"],
    causes: ["kubelet-down", "app-fails"],
    confidence: "certain",
    message: "--vpn-auth runs Tailscale's client, which is not installed on this node",
    cures: { "install it on every node, and restart k3s": "" },
  },
  {
    id: "local/k3s-exits",
    says: ["containerd exited: exit status"],
    is: "runtime-down",
    confidence: "likely",
    message:
      "the bundled containerd exits, most often because config.toml.tmpl is broken or was written for another version; otherwise its database was damaged by a crash",
    confirm: "sudo tail -n 50 /var/lib/rancher/*/agent/containerd/containerd.log | kubewhy explain",
    cures: { "move the template in agent/etc/containerd away, and restart the service": "" },
  },
  {
    id: "local/k3s-exits",
    from: "RKE2",
    says: ["level=error msg=Kubelet exited: exit status"],
    is: "kubelet-down",
    message:
      "RKE2's kubelet exits as it starts, most often over a `kubelet-arg` that it does not know or a broken config file that one names; otherwise a cgroup is missing",
    confirm: "sudo tail -n 50 /var/lib/rancher/rke2/agent/logs/kubelet.log | kubewhy explain",
    cures: { "correct or drop the last `kubelet-arg`, or explain the journal": K3S_JOURNAL },
  },
  {
    id: "local/k3s-datastore",
    says: ["password file must have at least 3 columns", "cred/passwd: … <parse error|wrong number of fields>"],
    message: "server/cred/passwd was damaged by a crash or a full disk",
    cures: { "move it away and restart the server, which writes it again from the datastore": "" },
  },
  {
    id: "local/k3s-snapshot",
    summary: "k3s or RKE2 cannot take or restore a snapshot",
    says: ["etcd datastore <disabled|is not started>", "managed etcd database has not been initialized"],
    unless: ["<server-bootstrap|K3S_URL|--server>"],
    message:
      "this server keeps its data in SQLite or an external database, and snapshots are only for embedded etcd; if it has that, etcd has not started yet",
    cures: { "back up server/db and server/token instead, or move to etcd by restarting with --cluster-init": "" },
  },
  {
    id: "local/k3s-snapshot",
    says: ["snapshot path does not exist: {path}"],
    confidence: "certain",
    message: "--cluster-reset-restore-path needs the whole path of a local snapshot, and there is none at {path}",
    confirm: "sudo ls /var/lib/rancher/*/server/db/snapshots",
    cures: { "give its absolute path; a bare name is only for one in S3, with --etcd-s3": "" },
  },
  {
    id: "local/k3s-snapshot",
    says: ["--cluster-reset required with --cluster-reset-restore-path"],
    confidence: "certain",
    message: "a restore needs --cluster-reset as well as the snapshot's path",
    cures: {
      "stop the service, and run the server once with both; all that was written since the snapshot is lost": "",
    },
  },
  {
    id: "local/k3s-snapshot",
    says: ["cannot perform cluster-reset while server URL is set"],
    confidence: "certain",
    message: "this server is set to join another, and a reset makes it the first",
    cures: { "take `server` out of config.yaml, the flags and the environment, and reset again": "" },
  },
  {
    id: "kubelet/no-tunnel",
    says: ["failed to find Session for client {node}"],
    causes: ["client-fails"],
    message:
      "the node {node} has no tunnel to this server: its agent is down, or the machine has a new name and the old Node still holds the Pod",
    confirm: "kubectl get nodes",
    cures: { "restart the agent; or delete the old Node, and fix the name with --node-name": "" },
  },
  {
    id: "host/certificate-expiry",
    says: ["certificates require attention - restart <k3s|rke2> on this node"],
    confidence: "certain",
    message: "this node's certificates are near the end of their year, and are renewed only as the service starts",
    cures: { "restart k3s or RKE2 on it, servers first; its Pods keep running": "" },
  },
  {
    id: "host/certificate-expiry",
    says: [
      "Unable to watch for tunnel endpoints: <Unauthorized|the server has asked for the client to provide credentials>",
    ],
    confidence: "likely",
    message: "the agent's client certificate has expired: it lasts a year, and is renewed only as the service starts",
    cures: { "restart k3s or RKE2 on the servers, and then on each agent": "" },
  },
  {
    id: "etcd/wrong-cluster",
    says: [
      "if this node was removed from the cluster, you must backup and delete",
      "this node has been removed from the cluster",
    ],
    confidence: "likely",
    message: "this server's Node was deleted, which removed its etcd member, and its old database cannot join again",
    cures: {
      "while the other servers are healthy, stop the service, move server/db away, and start it with --server naming another server":
        "",
    },
  },
  {
    id: "local/k3s-join",
    says: [
      "CA cert validation failed: … x509: cannot validate certificate for 127.0.0.1 because it doesn't contain any IP SANs",
    ],
    confidence: "likely",
    message: "the load balancer in front of the servers answers with a certificate of its own",
    cures: { "have it pass TCP through on 6443, and for RKE2 on 9345, without ending TLS": "" },
  },
  {
    id: "local/k3s-host-unfit",
    from: "the upgrade Job",
    says: ["Failed to fetch the k3s binary path from process", "Found multiple K3s pids"],
    causes: ["app-fails"],
    message:
      "the upgrade finds more than one k3s on the node: an agent beside the server, or one inside a container such as Rancher's",
    cures: { "stop the other one for the upgrade; a server includes its own agent": "" },
  },
]);
