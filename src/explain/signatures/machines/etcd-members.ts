import { signatures } from "../../signature.ts";
import { ON_K3S } from "../settings.ts";

/** etcd's own settings, and its members among themselves. */
export const etcdMemberSignatures = signatures({ from: "etcd", causes: ["etcd-down"] }, [
  {
    id: "etcd/peer-unreachable",
    summary: "An etcd member cannot reach its peers",
    says: [
      "dial tcp {address}:2380: <connect|getsockopt>: <no route to host|connection refused>",
      "dial tcp {address}:2380: i/o timeout",
    ],
    until: ["ready to serve client requests"],
    message:
      "etcd's peer at {address} is not running, and without most of its members etcd has no quorum; otherwise port 2380 is blocked",
    confirm: "etcdctl member list",
    cures: {
      "start all members together, and open TCP 2379-2380 between them": "",
      "if the peer is gone for good, remove it; with quorum lost, start one member once with --force-new-cluster": "",
    },
    cases: [
      {
        when: [":2380: <connect: no route to host|getsockopt: no route to host|i/o timeout>"],
        message:
          "a firewall blocks port 2380 of etcd's peer at {address}, or that machine is gone, and without most of its members etcd has no quorum",
      },
    ],
  },
  {
    id: "etcd/bad-setting",
    summary: "etcd refuses its flags",
    says: [
      "--initial-cluster <must include|has> … --initial-advertise-peer-urls",
      "couldn't find local name {name} in the initial cluster configuration",
      "<error validating peerURLs|unmatched member while checking PeerURLs|has different advertised URLs in the cluster>",
    ],
    message:
      "this member's --name and peer URL are not those in --initial-cluster, or that list is not the cluster's members",
    confirm: "etcdctl member list",
    cures: {
      "make them agree exactly; add a new member with `etcdctl member add` first, and use the settings that it prints":
        "",
    },
    cases: [
      {
        when: ["member count is unequal"],
        message:
          "--initial-cluster does not list exactly the cluster's present members: this one was not added with `etcdctl member add`, or a removed one is still named",
      },
    ],
  },
  {
    id: "etcd/bad-setting",
    says: ["conflicting environment variable … is shadowed by corresponding command-line flag"],
    confidence: "certain",
    message: "since 3.4 etcd refuses a setting that is given both as an ETCD_ variable and as a flag",
    cures: { "drop the flags from the unit's ExecStart, or the variables from its EnvironmentFile": "" },
  },
  {
    id: "etcd/bad-setting",
    says: [
      "expected IP in URL for binding",
      "--advertise-client-urls is required when",
      "error verifying flags,",
      "error setting up initial cluster:",
    ],
    message:
      "etcd refuses a flag: the listen URLs take IP addresses rather than names, each needs its advertise URL, and every URL its scheme and port",
    cures: { "correct the flag that it names, and restart etcd": "" },
    cases: [
      {
        when: ["<http|https>://:<2379|2380>"],
        message: "etcd's URLs have no address: the shell variable for it was empty when the unit was written",
        cures: { "set the variable, write the unit again, and restart etcd": "sudo systemctl daemon-reload" },
      },
      {
        when: ["is not a valid flag"],
        message:
          "etcd is given a word that is no flag: the last line of ExecStart ends in a backslash, or a value has a space in it",
        cures: { "correct the unit, and restart etcd": "sudo systemctl daemon-reload" },
      },
      {
        when: ["advertise-client-urls is required when"],
        message: "etcd is given --listen-client-urls without --advertise-client-urls",
        cures: { "add that flag, or ETCD_ADVERTISE_CLIENT_URLS, with the address at which clients reach it": "" },
      },
    ],
  },
  {
    id: "etcd/bad-setting",
    says: [
      "cannot access data directory: … permission denied",
      "create snapshot directory error: … permission denied",
      "error listing data dir: {folder}",
      "open /var/lib/etcd/member/{file}: permission denied",
      "exist without desired file permission",
    ],
    message: "etcd's data directory has the wrong owner or mode, as after a run or a restore as root",
    cures: {
      "give the folder back to that user, with mode 700":
        "sudo chown -R etcd:etcd /var/lib/etcd && sudo chmod 700 /var/lib/etcd",
    },
  },
  {
    id: "etcd/client-without-tls",
    says: [
      "rejected connection … tls: <first record does not look like a TLS handshake|client didn't provide a certificate>",
    ],
    message: "a client or peer calls etcd over plain http, and etcd listens with TLS",
    cures: { "use https:// in its endpoints, and give it etcd's CA, a certificate and its key": "" },
    cases: [
      {
        when: ["client didn't provide a certificate"],
        message: "a client calls etcd without a client certificate, which --client-cert-auth requires",
      },
    ],
  },
  {
    id: "host/clock-skew",
    says: ["the clock difference against peer {peer} is too high", "prober found high clock drift"],
    severity: "warning",
    message: "the clocks of etcd's members differ by more than a second",
    cures: { "sync the clock on each of them": "sudo timedatectl set-ntp true" },
  },
  {
    id: "etcd/slow",
    says: [
      "apply request took too long",
      "took too long ({time}) to execute",
      "waiting for ReadIndex response took too long",
    ],
    is: "etcd-down",
    severity: "warning",
    message:
      "etcd takes more than 100 ms over some requests; if that is frequent, its disk is too slow or it is short of CPU",
    confirm: "iostat -x 1 5",
    cures: { "give etcd a fast SSD of its own, and enough CPU": "" },
  },
  {
    id: "etcd/damaged",
    says: ["snapshot missing hash but --skip-hash-check=false", "expected sha256 … got"],
    when: ["<snapshot|etcdctl|etcdutl>"],
    message: "the file is not a whole snapshot: it was copied from the data directory, or cut short",
    cures: { "restore from a file that `etcdctl snapshot save` wrote": "etcdutl snapshot status BACKUP" },
  },
  {
    id: "etcd/bad-setting",
    says: ["without ETCD_UNSUPPORTED_ARCH={arch} set"],
    message: "this etcd starts on {arch} only when it is told to",
    cures: { "set ETCD_UNSUPPORTED_ARCH={arch} in its unit, or upgrade to 3.5 on arm64": "" },
  },
  {
    id: "etcd/wrong-cluster",
    says: ["<cluster cannot be downgraded|invalid downgrade; server version is lower than determined cluster version>"],
    message: "the data was written by a newer etcd than this one",
    cures: { "run that version again, or restore a snapshot from before the upgrade": "" },
  },
  {
    id: "etcd/peer-unreachable",
    says: ["is starting a new election at term"],
    until: ["elected leader", "ready to serve client requests"],
    is: "etcd-down",
    message: "etcd holds election after election, because most of its members are down or out of reach",
    cures: {
      "start the others and open 2380 between them; if they are gone for good, start this one once with --force-new-cluster":
        "",
    },
  },
  {
    id: "etcd/bad-setting",
    says: [
      "<db file is flocked by another process|open wal error: fileutil: file already locked|another etcd process is using>",
    ],
    until: ["ready to serve client requests"],
    message: "another etcd has the data directory open, or the database is so large that opening it outlasts the probe",
    cures: { "stop the other one; otherwise give the probe longer, and defragment": "" },
  },
  {
    id: "etcd/wrong-cluster",
    says: ["failed to update; member unknown"],
    confidence: "likely",
    message: "the data does not list this member, as when a snapshot was restored with the default name and peer URL",
    cures: {
      "stop etcd, and restore into a new folder with the --name, --initial-cluster and --initial-advertise-peer-urls of its manifest":
        "",
    },
  },
  {
    id: "etcd/bad-setting",
    says: ["<etcdmain|etcd[>… open {path}.<pem|crt|key>: no such file or directory"],
    derive: ({ found: { path = "" } }) => (path.startsWith("/etc/kubernetes/") ? undefined : {}),
    message:
      "a certificate or key that etcd's flags name is not there: it was not copied to this machine, or has another name",
    cures: { "put the file at that path, readable by etcd's user, or correct the flag; then restart etcd": "" },
  },
  {
    id: "etcd/bad-setting",
    says: ["listen tcp {address}:<2379|2380>: bind: address already in use"],
    unless: ON_K3S,
    message:
      "another etcd already has the port: the system's own service, one that was started by hand, or an old container",
    confirm: "sudo ss -ltnp 'sport = :2380'",
    cures: { "stop and disable the one that is not wanted": "" },
  },
  {
    id: "etcd/peer-unreachable",
    says: ["Cluster not healthy, not adding self to cluster for now"],
    causes: ["app-fails"],
    message:
      "this member waits to join an existing etcd cluster, and none answers: the chart took a first start for an upgrade, or most members have lost their data",
    cures: {
      "if etcd holds data that you need, restore a snapshot": "",
      "only for a new cluster, delete the old claims with their data, and install afresh; older charts need `initialClusterState: new`":
        "",
    },
  },
  {
    id: "etcd/peer-unreachable",
    says: ["cannot fetch cluster info from peer urls"],
    message:
      "this member is told to join an existing cluster, and no peer in --initial-cluster answers: the cluster is a new one, or port 2380 is blocked",
    cures: {
      "for a new cluster set --initial-cluster-state=new; otherwise check the peers' URLs and the firewall": "",
    },
  },
  {
    id: "etcd/bad-setting",
    says: [
      "discovery: <cluster is full|found duplicate name|found duplicate id>",
      "discovery cluster is full",
      "has previously registered with discovery service token",
    ],
    message: "the discovery URL was used by an earlier cluster, or by this member before its data was wiped",
    cures: { "make a new one for each new cluster, or list the members in --initial-cluster": "" },
  },
  {
    id: "etcd/bad-setting",
    says: ["flag provided but not defined: -<enable-v2|proxy|experimental-enable-v2v3|log-package-levels>"],
    when: ["etcd"],
    confidence: "certain",
    message: "etcd 3.6 has removed the v2 API and its flags, and the unit or manifest still passes one",
    cures: { "remove that flag; a client that needs the v2 API, such as an old flannel, must be upgraded first": "" },
  },
  {
    id: "etcd/bad-setting",
    says: ["illegal v2store content", "detected disallowed custom content in v2store"],
    confidence: "certain",
    message:
      "the member still holds keys of the v2 API, as an old flannel or Calico wrote them, and etcd 3.6 refuses those",
    confirm: "etcdutl check v2store --data-dir /var/lib/etcd",
    cures: { "go back to 3.5, take a snapshot, move or delete those keys, and upgrade again": "" },
  },
]);
