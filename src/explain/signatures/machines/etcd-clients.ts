import { signatures } from "../../signature.ts";

/** etcdctl, and others that call etcd. */
export const etcdClientSignatures = signatures({ from: "etcdctl", causes: ["client-fails"] }, [
  {
    id: "etcd/client-without-tls",
    summary: "etcdctl does not speak TLS, or the API, that etcd expects",
    says: [
      "<Error: context deadline exceeded|connection closed before server preface received|etcd cluster is unavailable or misconfigured|transport is closing|No help topic for snapshot>",
    ],
    when: ["<etcdctl|etcd-endpoints://|client: etcd cluster|No help topic for snapshot>"],
    unless: ["--cacert", "<ETCDCTL_CACERT|ETCDCTL_CA_FILE|--ca-file>", "FAILED! =>"],
    causes: ["wait-fails"],
    message: "etcdctl is run without etcd's certificates and its https:// endpoint, and so gets no answer",
    cures: {
      "pass the endpoint and the certificates; if that fails too, etcd is down":
        "sudo ETCDCTL_API=3 etcdctl --endpoints https://127.0.0.1:2379 --cacert /etc/kubernetes/pki/etcd/ca.crt --cert /etc/kubernetes/pki/etcd/server.crt --key /etc/kubernetes/pki/etcd/server.key endpoint health",
    },
    cases: [
      {
        when: ["No help topic for"],
        message: "this etcdctl speaks the v2 API unless ETCDCTL_API=3 is set, and that has no such command",
      },
      {
        when: [":4001: <connect|getsockopt>: connection refused"],
        message:
          "etcdctl calls 127.0.0.1 by default, and etcd does not listen there: --listen-client-urls has only the node's address, or etcd is down",
        cures: { "pass --endpoints with that address, or add 127.0.0.1:2379 to --listen-client-urls": "" },
      },
    ],
  },
  {
    id: "etcd/certificate-rejected",
    summary: "etcd and a client or peer reject each other's certificate",
    from: "etcd",
    says: [
      "rejected connection … <tls: bad certificate|certificate specifies an incompatible key usage|does not match any of DNSNames>",
    ],
    causes: ["etcd-down"],
    message:
      "etcd and its client or peer reject each other's certificate: it lacks that member's address, is of another CA, or has expired",
    confirm: "sudo kubeadm certs check-expiration",
    cures: {
      "issue etcd's server, peer and client certificates again from one CA, with every address as a SAN, and restart etcd and the API server":
        "",
    },
    cases: [
      {
        when: ["incompatible key usage"],
        message:
          "etcd's certificate lacks the usage `client auth`, which it needs since etcd 3.2 to call itself and its peers",
        cures: { "issue it again with both `server auth` and `client auth`, and restart etcd": "" },
      },
    ],
  },
  {
    id: "etcd/restore-target-exists",
    summary: "A snapshot is restored into a folder that has data",
    says: ["data-dir {folder} <not empty or could not be read|exists>"],
    confidence: "certain",
    message: "a snapshot is restored only into a new folder, and {folder} exists",
    cures: { "pass a new --data-dir, and point the hostPath in /etc/kubernetes/manifests/etcd.yaml at it": "" },
  },
  {
    id: "etcd/wrong-tool",
    summary: "The command is from another version of etcdctl",
    says: [
      "etcdctl … snapshot restore … unknown flag: --data-dir",
      "Error: unknown flag: --<data-dir|name|initial-cluster|skip-hash-check> … snapshot - Manages etcd",
    ],
    message: "since 3.6 only etcdutl restores snapshots",
    cures: { "use it, with the same arguments": "etcdutl snapshot restore BACKUP --data-dir FOLDER" },
  },
  {
    id: "etcd/wrong-tool",
    says: ["unknown command {word} for etcdctl", "flag provided but not defined: -<cacert|cert |write-out>"],
    when: ["etcdctl"],
    message:
      "etcdctl's v2 and v3 have other commands and flags: v3 has `snapshot save`, `endpoint health`, `get --prefix` and --cacert, and no `ls` or `cluster-health`",
    cures: { "set ETCDCTL_API=3 (after `sudo`), and use v3's words": "" },
  },
  {
    id: "etcd/wrong-tool",
    says: ["snapshot must be requested to one selected node"],
    message: "a snapshot is taken from one member",
    cures: { "give --endpoints a single address": "" },
  },
  {
    id: "etcd/client-without-tls",
    says: ["Error: context deadline exceeded"],
    when: ["<etcdctl … --cacert|--cacert … etcd|ETCDCTL_CACERT>"],
    causes: ["wait-fails"],
    is: "etcd-down",
    confidence: "likely",
    message:
      "etcdctl gets no answer: etcd is down or has no quorum, does not listen at that endpoint, or the certificates are not etcd's own",
    confirm: "sudo ss -ltnp 'sport = :2379'",
    cures: {
      "use the address and the files that etcd's own flags name, and explain etcd's log if that fails too": "",
    },
  },
  {
    id: "etcd/restore-unused",
    summary: "A snapshot was restored to a folder that etcd does not use",
    says: ["<restoring|restored> snapshot … data-dir: default.etcd"],
    severity: "warning",
    causes: [],
    message:
      "a restore only writes a new data folder, here ./default.etcd, and the running etcd goes on with its old one",
    cures: {
      "restore with --data-dir, and point the hostPath in /etc/kubernetes/manifests/etcd.yaml (or the unit's --data-dir) at that folder":
        "",
    },
  },
  {
    id: "etcd/needs-login",
    summary: "etcd has authentication on, and the client gives no valid user",
    says: ["etcdserver: <user name is empty|authentication failed, invalid user ID or password|invalid auth token>"],
    causes: ["client-fails", "app-fails"],
    message:
      "this etcd has authentication on, and the client gives no user, or a password that differs from the one in etcd's data",
    cures: {
      "pass the user and password; a chart that was installed again keeps the old password in its volume":
        "etcdctl --user root endpoint health",
    },
  },
  {
    id: "system/missing-file",
    says: ["could not open {path}.part (open … no such file or directory"],
    message:
      "the folder for the snapshot {path} does not exist where etcdctl runs, which with `kubectl exec` is inside etcd's Pod",
    cures: { "create it, or in the Pod save below /var/lib/etcd, which is the node's own folder": "" },
  },
  {
    id: "etcd/client-without-tls",
    says: [
      "Error: x509: certificate signed by unknown authority",
      "error #0: x509: certificate signed by unknown authority",
      "authentication handshake failed: x509: certificate signed by unknown authority",
    ],
    when: ["etcdctl"],
    unless: ["<kubectl|kubelet|kube-apiserver>"],
    message: "etcdctl is not given etcd's own CA, which differs from the cluster's",
    cures: { "pass it with --cacert, with --cert and --key; kubeadm keeps them in /etc/kubernetes/pki/etcd": "" },
  },
]);
