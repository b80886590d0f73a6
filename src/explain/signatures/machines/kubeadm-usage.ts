import { signatures } from "../../signature.ts";
import { NEW_TOKEN } from "./commands.ts";

/** kubeadm is run on the wrong machine, or with the words of another version. */
export const kubeadmUsageSignatures = signatures({ from: "kubeadm", causes: ["api-unreachable"] }, [
  {
    id: "kubeadm/not-a-control-plane",
    summary: "This machine has no admin.conf",
    says: [
      "/etc/kubernetes/admin.conf: <No such file or directory|does not exist>",
      "failed to load admin kubeconfig: open … no such file",
      "Source /etc/kubernetes/admin.conf not found",
      "src file does not exist … /etc/kubernetes/admin.conf",
    ],
    message:
      "there is no /etc/kubernetes/admin.conf here: `kubeadm init` has not run or has failed on this machine, or it is a worker, which never gets one",
    cures: {
      "on a worker, run the command on the control plane instead, or copy the file from there to ~/.kube/config": "",
      "on the control plane, run `kubeadm init` first; if the cluster exists, write the file again":
        "sudo kubeadm init phase kubeconfig admin",
    },
    cases: [
      {
        when: ["failed to load admin kubeconfig: open … /.kube/config"],
        message:
          "kubeadm finds no admin kubeconfig: this is a worker, and the command belongs on the control plane; or it is run there without sudo",
      },
      {
        when: [
          "<on|on the|on a|on my|on each|from the|from a|in the> <worker|slave>",
          "<@|@k8s-|@kube-|fatal: [><worker|slave>",
          "This node has joined the cluster",
        ],
        message: "this is a worker, and only control plane nodes have /etc/kubernetes/admin.conf",
      },
    ],
  },
  {
    id: "kubeadm/renamed-command",
    summary: "The command or flag is from another version of kubeadm",
    says: [
      "unknown flag: --experimental-<upload-certs|control-plane|patches>",
      "unknown flag: --<skip-preflight-checks|api-advertise-addresses>",
      "<invalid subcommand|unknown command>: <certs|phase>",
      "unknown command <certs|phase|view|alpha> for kubeadm",
      "invalid subcommand <certs|phase>",
    ],
    message:
      "this kubeadm spells that differently: `alpha certs` became `certs` in 1.20, `alpha phase` became `init phase`, and the --experimental- flags lost their prefix",
    confirm: "kubeadm version -o short",
    cures: {
      "use the spelling of your version, such as `kubeadm certs renew all`, --upload-certs or --control-plane":
        "kubeadm help",
    },
  },
  {
    id: "kubeadm/stray-argument",
    summary: "Part of a kubeadm command is read as an argument",
    says: ["accepts at most 1 arg(s), received", "unknown command {word} for kubeadm <init|join>"],
    when: ["<kubeadm|execute with --v=5>"],
    message:
      "the command has a stray word, most often a backslash left in the middle of the line from copying two lines as one; a space beside `=` or a typographic dash does the same",
    cures: { "type it again on one line, without backslashes, and with plain hyphens": "" },
    cases: [
      {
        when: ["unknown command {word} for kubeadm"],
        message:
          "kubeadm takes {word|a word} for a command: a flag was copied with a typographic dash in place of `--`, or has a space beside its `=`",
      },
    ],
  },
  {
    id: "kubeadm/admin-unbound",
    summary: "admin.conf has lost its binding to cluster-admin",
    from: "the API server",
    says: ["User kubernetes-admin cannot {verb} resource"],
    causes: ["no-rights"],
    message:
      "since 1.29 admin.conf gets its rights from the binding kubeadm:cluster-admins, which is missing, as when `kubeadm init` did not finish",
    cures: {
      "create it with super-admin.conf, or reset and init again":
        "sudo kubectl --kubeconfig /etc/kubernetes/super-admin.conf create clusterrolebinding kubeadm:cluster-admins --clusterrole cluster-admin --group kubeadm:cluster-admins",
    },
  },
  {
    id: "network/manifest-moved",
    summary: "The network add-on's manifest is no longer at that address",
    from: "kubectl",
    says: [
      "<lookup cloud.weave.works|unable to read URL https://cloud.weave.works>",
      "unable to read URL https://<docs.projectcalico.org|projectcalico.docs.tigera.io|raw.githubusercontent.com/coreos/flannel>",
    ],
    causes: ["no-network", "api-unreachable"],
    message:
      "the guide's address for the network add-on is out of date, and the cluster is not at fault; Weave Net is no longer maintained by its makers",
    cures: {
      "apply the manifest from a release on the project's GitHub page: projectcalico/calico, flannel-io/flannel or weaveworks/weave":
        "",
    },
  },
  {
    id: "kubeadm/not-a-control-plane",
    says: ["Config not found: /etc/kubernetes/admin.conf"],
    message:
      "KUBECONFIG names /etc/kubernetes/admin.conf, which is not here: the variable is left from a guide or a cluster that was reset, or this is a worker, which has no such file",
    confirm: "echo $KUBECONFIG; grep KUBECONFIG ~/.bashrc ~/.profile ~/.bash_profile /etc/environment",
    cures: {
      "unset it, also in the shell's profile, so that ~/.kube/config is used": "unset KUBECONFIG",
      "on a worker, copy the control plane's admin.conf to ~/.kube/config; on a control plane, run `kubeadm init` first":
        "",
    },
  },
  {
    id: "kubeadm/stray-argument",
    says: ["missing one or more required arguments. Required arguments: [version]"],
    message: "`kubeadm upgrade apply` needs the version to go to",
    cures: { "give one that `kubeadm upgrade plan` lists": "sudo kubeadm upgrade apply VERSION" },
  },
  {
    id: "kubeadm/stray-argument",
    says: ["bash: {placeholder}: No such file or directory"],
    derive: ({ paste, line, found }) => {
      const command = paste.commandAbove(line);
      return command.includes("kubeadm") && command.includes(`<${found.placeholder}>`) ? {} : undefined;
    },
    message: "`<{placeholder}>` is the guide's placeholder, which the shell takes for a redirection",
    cures: {
      "write your own value, without the angle brackets; for a join, have the command printed": NEW_TOKEN,
    },
  },
  {
    id: "kubeadm/bad-config",
    says: ["nodeRegistration.criSocket: Invalid value"],
    message: "the runtime's socket must be an absolute path, written as a unix:// URL",
    cures: {
      "pass --cri-socket=unix:///run/containerd/containerd.sock, or unix:///var/run/cri-dockerd.sock for Docker": "",
    },
  },
  {
    id: "kubeadm/not-a-control-plane",
    says: ["The connection to the server localhost:8080 was refused - did"],
    when: ["Run kubectl get nodes on the <control-plane|master> to see this node join"],
    message: "the join worked; a worker gets no kubeconfig, so kubectl there falls back to localhost:8080",
    cures: { "run kubectl on the control plane, or copy its /etc/kubernetes/admin.conf to ~/.kube/config here": "" },
  },
  {
    id: "host/clock-skew",
    says: ["configmaps/cluster-info … x509: certificate has expired or is not yet valid"],
    unless: ["<is after|is before>"],
    message:
      "this node rejects the dates of the API server's certificate: on a new cluster, one of the two machines' clocks is wrong; on one older than a year, the certificate has expired",
    confirm: "date",
    cures: {
      "sync the clock on both, and join again": "sudo timedatectl set-ntp true",
      "or renew the certificates on the control plane": "sudo kubeadm certs renew all",
    },
  },
  {
    id: "kubeadm/reset-incomplete",
    says: ["[reset] Failed to unmount mounted directory"],
    confidence: "likely",
    message: "a Pod's volume is still in use and stays mounted; an older kubeadm goes on to delete the files in it",
    confirm: "findmnt | grep /var/lib/kubelet/",
    cures: { "stop what uses it and unmount it, or reboot, before you reset again": "" },
  },
  {
    id: "kubeadm/upgrade-blocked",
    says: ["unable to create/update the DNS service: services kube-dns not found"],
    message:
      "kubeadm tries to create the Service kube-dns, and another Service, such as Kubespray's `coredns`, already has its IP",
    cures: { "leave the add-on to whatever installed it, with `--skip-phases=addon/coredns` (from 1.32)": "" },
  },
]);
