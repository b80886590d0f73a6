import { signatures } from "../../signature.ts";
import { KUBELET_JOURNAL, RESET, SET_DRIVER, THEN_RESET } from "./commands.ts";
import { KUBE_VIP_LACKS_RIGHTS } from "./kubeadm-waits.ts";

/** `kubeadm init` and `upgrade`, once past their checks, and the waits that `join` shares. */
export const kubeadmSignatures = signatures({ from: "kubeadm", causes: ["api-unreachable"] }, [
  {
    id: "kubeadm/old-config",
    summary: "The configuration's API version does not suit this kubeadm",
    says: [
      "your configuration file uses an old API",
      "no kind {kind} is registered for version kubeadm.k8s.io",
      "invalid configuration for GroupVersionKind",
    ],
    unless: ["kind and apiVersion is mandatory"],
    message: "the configuration's `apiVersion` is of another release of kubeadm, and this one does not read it",
    cures: {
      "migrate it with a kubeadm that still does, or start from `kubeadm config print init-defaults`":
        "kubeadm config migrate --old-config old.yaml --new-config new.yaml",
    },
    cases: [
      {
        when: ["</kind/kubeadm.conf|kind create cluster|kindest/node>"],
        message:
          "this kind is older than the node image, and writes a kubeadm configuration that the image no longer reads",
        cures: { "upgrade kind (in CI, the action's `version`), or use a node image from its release notes": "" },
      },
      {
        when: ["uses an old API spec: {version}"],
        message: "the configuration file still has `apiVersion: {version}`, which this newer kubeadm has dropped",
      },
    ],
  },
  {
    id: "kubeadm/mixed-flags",
    summary: "Flags are given beside --config",
    says: ["can not mix --config with"],
    confidence: "certain",
    message: "with --config, kubeadm takes its settings from the file alone",
    cures: { "move those flags into the file, such as `networking.podSubnet` and `nodeRegistration.criSocket`": "" },
  },
  {
    id: "host/leftovers",
    says: [
      "exists already but has got the wrong <CA cert|API Server URL>",
      "error execution phase <certs/|control-plane-prepare/certs> … <is invalid: x509: certificate is valid for|is invalid|not signed by CA>",
      "apiserver not signed by CA certificate ca",
    ],
    message: "/etc/kubernetes holds certificates or kubeconfigs of an earlier run, with another address or CA",
    cures: {
      "remove those files so that they are made again, or if that cluster can go, reset the node": RESET,
    },
    cases: [
      {
        when: ["is invalid: x509: certificate is valid for"],
        message:
          "/etc/kubernetes/pki still has the API server's certificate from an earlier run, which lacks the new name or address, and kubeadm does not overwrite it",
      },
    ],
  },
  {
    id: "kubeadm/bad-pod-range",
    summary: "The Pod range is too small or malformed",
    says: ["podSubnet: Invalid value"],
    confidence: "certain",
    message: "the Pod range is not a network with its mask, such as 10.244.0.0/16, or there are two of one IP family",
    cures: {
      "pass a range such as a /16 that overlaps neither the hosts nor the Services":
        "sudo kubeadm init --pod-network-cidr=10.244.0.0/16",
    },
    cases: [
      {
        when: ["is smaller than the size of node subnet"],
        message: "the Pod range is smaller than the /24 that each node gets of it",
      },
      {
        when: ["difference is greater than"],
        message: "the Pod range is too wide: its mask may be at most 16 bits shorter than a node's",
        cures: { "narrow it, or shorten the controller manager's node-cidr-mask-size": "" },
      },
    ],
  },
  {
    id: "kubeadm/endpoint-not-up",
    summary: "kubeadm cannot reach the control plane endpoint",
    says: ["could not bootstrap the admin user in file admin.conf"],
    // From 1.34 these are also the words for any API server that does not come up.
    unless: ["wait-control-plane: cannot obtain client"],
    causes: ["wait-fails", "api-unreachable"],
    message:
      "the API server does not answer at the control plane endpoint: its load balancer or name does not yet lead to this node's port 6443",
    cures: {
      "have the endpoint forward TCP to this node; kube-vip needs super-admin.conf during init": "",
      ...THEN_RESET,
    },
    cases: [{ ...KUBE_VIP_LACKS_RIGHTS, when: ["kube-vip"] }],
  },
  {
    id: "kubeadm/upgrade-rolled-back",
    summary: "A static Pod did not come back during the upgrade",
    says: [
      "static Pod hash for component {component} on Node … did not change",
      "couldn't upgrade control plane. kubeadm has tried to recover everything",
    ],
    also: ["hash for component {component} on"],
    is: "kubeadm-fails",
    confidence: "likely",
    message:
      "the new {component|control plane Pod} did not come up in time, so kubeadm rolled back: most often it exits over a flag or gate that this version has removed",
    confirm: `sudo crictl ps -a; ${KUBELET_JOURNAL}`,
    cures: {
      "use the newest patch of kubeadm, and keep backups out of /etc/kubernetes/manifests; if etcd's version stays the same, pass --etcd-upgrade=false":
        "",
    },
    cases: [
      {
        when: ["component etcd on"],
        message:
          "etcd's Pod was not restarted, so kubeadm rolled back: most often its manifest has not really changed, and kubeadm waits for a new hash in vain",
        cures: {
          "use the newest patch of kubeadm, or pass --etcd-upgrade=false; keep backups out of /etc/kubernetes/manifests":
            "",
        },
      },
    ],
  },
  {
    id: "kubeadm/upgrade-blocked",
    summary: "A check stops the upgrade",
    says: ["[ERROR CoreDNS<UnsupportedPlugins|Migration>]"],
    message: "kubeadm cannot migrate the Corefile: CoreDNS is at a version, or has a plugin, that it does not know",
    cures: {
      "remove that plugin or restore the expected CoreDNS image, or keep your Corefile with --ignore-preflight-errors=CoreDNSUnsupportedPlugins":
        "",
    },
  },
  {
    id: "kubeadm/upgrade-blocked",
    says: ["[ERROR <ControlPlaneNodesReady|CreateJob|APIServerHealth|MasterNodesReady|StaticPodManifest>]"],
    message:
      "the cluster is not healthy enough to upgrade: a control plane node is NotReady, or no node can run the check's Job",
    confirm: "kubectl get nodes",
    cures: { "mend or delete the NotReady node, and uncordon at least one": "" },
    cases: [
      {
        when: ["[ERROR StaticPodManifest]"],
        message: "this node has no control plane manifests: it is a worker, or kubeadm did not make it",
        cures: { "run `kubeadm upgrade apply` on a control plane node, and `kubeadm upgrade node` on workers": "" },
      },
      {
        when: ["[ERROR APIServerHealth]"],
        message:
          "kubeadm cannot reach a healthy API server at the address in admin.conf: it is down, or a proxy is in the way",
        cures: { "mend that first, and add the address to NO_PROXY": "kubectl get --raw='/readyz?verbose'" },
      },
      {
        when: ["[ERROR CreateJob]"],
        message:
          "kubeadm's test Job does not finish in time: no node is schedulable, or its pause image cannot be pulled",
        cures: { "uncordon a node, and let it pull the pause image": "kubectl -n kube-system get events" },
      },
    ],
  },
  {
    id: "kubeadm/offline",
    summary: "kubeadm cannot look up the newest version",
    says: ["could not fetch a Kubernetes version from the internet"],
    severity: "note",
    message: "kubeadm cannot reach dl.k8s.io, and uses its own version",
    cures: { "state it with --kubernetes-version": "" },
  },
  {
    id: "kubeadm/no-address",
    summary: "kubeadm cannot choose the node's address",
    says: [
      "<unable to select an IP from default routes|no default routes found in>",
      "cannot use {address} as the bind address for the API Server",
      "unable to select an IP from lo network interface",
    ],
    message: "the machine has no default route, so it cannot tell which address to advertise",
    cures: {
      "add a default route, even a dummy one, or name one of the machine's own addresses with --apiserver-advertise-address (k3s: --node-ip)":
        "",
    },
    cases: [
      {
        when: ["default via 169.254."],
        message: "the default route's interface has only a link-local address, which Kubernetes does not advertise",
        cures: {
          "give that interface a private address, or name one with --apiserver-advertise-address (k3s: --node-ip)": "",
        },
      },
      {
        when: ["cannot use <127.|0.0.0.0>", "from lo network interface"],
        message:
          "the advertised address is a loopback or wildcard one, which other nodes cannot reach, as when /etc/hosts maps the hostname to 127.0.1.1",
        cures: { "pass the machine's own address to --apiserver-advertise-address": "ip -brief address" },
      },
    ],
  },
  {
    id: "host/cgroup-driver-mismatch",
    says: [
      "error execution phase addon/<coredns|kube-proxy>: … <malformed header|Client.Timeout|connection refused|EOF|rate limiter|context deadline|connection reset|in the time allotted|i/o timeout|http2:|Timeout:>",
    ],
    causes: ["control-plane-down"],
    message:
      "the API server came up and was then killed, most likely because containerd uses the cgroupfs driver while the kubelet uses systemd; the add-on is not at fault",
    confirm: "sudo containerd config dump | grep SystemdCgroup",
    cures: { ...SET_DRIVER, ...THEN_RESET },
  },
  {
    id: "host/leftovers",
    says: [
      "unable to create/update the DNS service: Service kube-dns is invalid: spec.<clusterIP|clusterIPs>… Invalid value: … <field is immutable|provided IP is not in the valid range|may not change once set>",
    ],
    message:
      "etcd still holds a cluster with another Service range: init was run again without a reset, or an external etcd was not emptied",
    cures: {
      "if that cluster can go, reset and empty etcd; otherwise pass the Service range that it has": RESET,
    },
  },
]);
