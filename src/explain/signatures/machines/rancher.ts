import { signatures } from "../../signature.ts";
import { K3S_JOURNAL } from "./commands.ts";

const PROVISIONED = ["provisioning done"];

/** Rancher's provisioning, and RKE's health checks, which name what they wait for and not why. */
export const rancherSignatures = signatures({ from: "Rancher", is: "kubeadm-fails", until: PROVISIONED }, [
  {
    id: "installer/node-not-provisioned",
    summary: "Rancher waits in vain for a new node",
    says: ["waiting for cluster agent to connect"],
    confidence: "likely",
    message:
      "the cluster's agent Pod cannot reach Rancher's server URL, most often because that name does not resolve inside Pods; otherwise it does not trust Rancher's certificate, or no node has the worker role",
    confirm: "kubectl logs -n cattle-system deploy/cattle-cluster-agent | kubewhy explain",
    cures: { "publish the name in real DNS, not only in /etc/hosts, and serve the certificate's whole chain": "" },
  },
  {
    id: "installer/node-not-provisioned",
    says: ["waiting for probes: <calico|etcd|kube-apiserver|kube-controller-manager|kube-scheduler|kubelet>"],
    unless: ["waiting for cluster agent to connect"],
    message:
      "RKE2 or k3s does not come up on the node: a firewall blocks its ports to the other nodes, it cannot pull its images, or it holds files of an earlier cluster",
    cures: { "explain that node's journal": K3S_JOURNAL },
    cases: [
      {
        when: ["waiting for probes: calico"],
        message:
          "the node is up and its calico-node Pod is not ready: a firewall blocks Calico's ports, or its image cannot be pulled",
        cures: { "explain that Pod's Events": "kubectl -n calico-system describe pods | kubewhy explain" },
      },
      {
        when: ["waiting for probes: kube-controller-manager, kube-scheduler"],
        message:
          "on a cluster that is a year old, the serving certificates of the controller manager and the scheduler have expired, so Rancher's probes reject them",
        confirm:
          "sudo openssl x509 -noout -enddate -in /var/lib/rancher/rke2/server/tls/kube-scheduler/kube-scheduler.crt",
        cures: {
          "if so, move the .crt and .key files out of server/tls/kube-scheduler and kube-controller-manager, and restart those two containers":
            "",
        },
      },
    ],
  },
  {
    id: "installer/node-not-provisioned",
    says: ["waiting for at least one control plane, etcd, and worker node to be registered"],
    unless: ["<configuring bootstrap node|waiting for probes|waiting for cluster agent>"],
    confidence: "likely",
    message: "Rancher starts nothing until the registered nodes have all three roles between them",
    cures: { "run the registration command with --etcd, --controlplane and --worker, on one node or several": "" },
  },
  {
    id: "installer/node-not-provisioned",
    from: "RKE",
    says: ["Failed to verify healthcheck: … <for service|Service> [{service}]"],
    message:
      "the {service} container exits on the node: the machine holds certificates of an earlier cluster, or its cgroups or Docker do not suit this Kubernetes",
    cures: { "explain that container's log": "docker logs --tail 200 {service} 2>&1 | kubewhy explain" },
  },
  {
    id: "installer/node-not-provisioned",
    from: "RKE",
    says: ["Failed to get job complete status for job rke-"],
    confidence: "likely",
    message:
      "RKE waits only briefly for the add-on's Job, and the first pull of its image takes longer; otherwise the node has not registered under the name in cluster.yml",
    confirm: "kubectl get nodes,pods -n kube-system",
    cures: { "raise `addon_job_timeout` in cluster.yml, and run it again": "rke up" },
  },
  {
    id: "local/k3s-exits",
    from: "RKE2",
    says: ["Pod for <etcd|kube-apiserver> not synced ( … ), retrying"],
    until: ["<rke2 is up and running|Pod for kube-apiserver is synced>"],
    is: "control-plane-down",
    confidence: "possible",
    message:
      "this is usual for some minutes; if it lasts, the kubelet does not start the Pod: it exits over a wrong `kubelet-arg`, the images cannot be pulled, or the node has too little CPU or memory",
    cures: {
      "explain the kubelet's own log, which is not in the journal":
        "sudo tail -n 100 /var/lib/rancher/rke2/agent/logs/kubelet.log | kubewhy explain",
    },
    cases: [
      {
        when: ["Pod for etcd is synced … Pod for kube-apiserver not synced"],
        message:
          "etcd runs and the API server does not: the node has too little CPU or memory for it, or a `kube-apiserver-arg` is wrong",
      },
    ],
  },
  {
    id: "installer/no-access",
    from: "k3sup",
    says: ["unable to connect to … over ssh … ssh: handshake failed: ssh: unable to authenticate"],
    message:
      "that machine does not have your public key for this user; k3sup logs in as root with ~/.ssh/id_rsa unless told otherwise, and does not read ~/.ssh/config",
    cures: { "copy the key to the server and to each node, and pass --user and --ssh-key": "ssh-copy-id USER@NODE" },
  },
  {
    id: "installer/no-access",
    from: "k3sup",
    says: ["unable to load the ssh key with path {key}: unable to read file: … no such file or directory"],
    confidence: "certain",
    message: "there is no SSH key at {key}",
    cures: { "name yours with --ssh-key, or to install on this machine itself, pass --local": "" },
  },
]);
