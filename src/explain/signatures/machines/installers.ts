import { signatures } from "../../signature.ts";
import { INSTALL_REQUIREMENTS, KUBELET_JOURNAL } from "./commands.ts";

/** Kubespray and RKE, which set nodes up over SSH. */
export const installerSignatures = signatures({ from: "Ansible", causes: ["kubeadm-fails"] }, [
  {
    id: "installer/no-access",
    summary: "The installer cannot log in to a node, or become root",
    says: [
      "Failed to connect to the host via ssh",
      "<Missing sudo password|Timeout (12s) waiting for privilege escalation prompt>",
    ],
    causes: ["api-unreachable"],
    message:
      "Ansible cannot log in to the node or use sudo there: the user, key or address is wrong, or sudo asks for a password",
    confirm: "ansible -i INVENTORY all -m ping --become",
    cures: { "copy your key with ssh-copy-id, pass --user and --private-key, and add --become with -K": "" },
    cases: [
      { when: ["Permission denied (publickey"], message: "the node does not accept this SSH user and key" },
      {
        when: ["Missing sudo password"],
        message: "sudo on the node asks for a password, and Ansible has none",
        cures: { "add -K, so that Ansible asks you for it": "" },
      },
      {
        when: ["Host key verification failed", "REMOTE HOST IDENTIFICATION HAS CHANGED"],
        message: "known_hosts has no key for the node, or another one, as after the machine was made again",
        cures: { "check the new key, and replace the old entry": "ssh-keygen -R NODE" },
      },
      {
        when: ["port 22: <Connection timed out|No route to host|Connection refused|Operation timed out>"],
        message:
          "the node's SSH port is out of reach: the inventory's address is wrong, the machine is not up, or a firewall blocks it",
        cures: { "correct `ansible_host`, and open TCP 22 or go through the bastion": "" },
      },
    ],
  },
  {
    id: "installer/no-access",
    from: "RKE",
    says: ["Failed to set up SSH tunneling for host", "Cluster must have at least one etcd plane host"],
    causes: ["runtime-down"],
    message:
      "RKE cannot reach Docker through SSH: the user is not in the docker group (or is root, on RHEL), the key is wrong, or sshd forbids forwarding",
    confirm: "ssh USER@NODE docker ps",
    cures: {
      "use a user in the docker group, correct `ssh_key_path`, and set `AllowTcpForwarding yes` in sshd_config": "",
    },
    cases: [
      {
        when: ["<unable to authenticate|Failed to parse private key|Error while reading SSH key file>"],
        message: "the node does not accept RKE's SSH user and key",
        cures: { "correct `user` and `ssh_key_path`; a key with a passphrase needs `ssh_agent_auth: true`": "" },
      },
      {
        when: ["administratively prohibited"],
        message: "sshd on the node forbids the forwarding that RKE uses to reach Docker, or the user is root on RHEL",
      },
      {
        when: [
          ":22: <i/o timeout|connect: no route to host|connect: connection refused|connect: connection timed out>",
        ],
        message: "the node's SSH port is out of reach: its address is wrong, or a firewall blocks it",
        cures: { "correct `address`, and open TCP 22": "" },
      },
    ],
  },
  {
    id: "installer/wrong-ansible",
    summary: "Ansible or its libraries are not those that Kubespray needs",
    says: [
      "Ansible must be <between|2.>",
      "<Python netaddr is not present|requires python's netaddr|requires python-netaddr|Failed to import the required Python library (netaddr)|Your Jinja version is too old|You need to install jmespath>",
      "couldn't resolve module/action",
    ],
    message: "Ansible, or a library or collection of it, is missing or not at the version that this release needs",
    cures: INSTALL_REQUIREMENTS,
    cases: [
      {
        when: ["Ansible must be"],
        message: "the installed Ansible is outside the range of versions that this Kubespray release supports",
      },
      { when: ["netaddr"], message: "the Python library netaddr is not installed for the Python that runs Ansible" },
      {
        when: ["couldn't resolve module/action {module}"],
        message: "the Ansible collection that has {module} is not installed; ansible-core alone has none",
      },
    ],
  },
  {
    id: "installer/bad-inventory",
    summary: "Kubespray's inventory does not fit the release or the machines",
    says: [
      "assertion: groups.get(",
      "dict object has no attribute <kube_control_plane|kube_node|kube-master|kube-node|etcd>",
    ],
    message:
      "a group that Kubespray needs is empty or has its old name; they are now kube_control_plane, kube_node and etcd",
    cures: { "rename or fill the groups, and check the path given to -i": "ansible-inventory -i INVENTORY --graph" },
  },
  {
    id: "installer/bad-inventory",
    says: ["assertion: … length is not divisibleby 2"],
    confidence: "certain",
    message: "the inventory's etcd group has an even number of hosts, or none",
    cures: { "list one, three or five": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["assertion: … in ansible_all_ipv4_addresses", "do not contain … Stop if ip var"],
    message: "a host's `ip` is not on one of its interfaces, as with a public address behind NAT",
    cures: { "set `ip` to the private address, and keep the public one in `ansible_host`": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["Your inventory doesn't match the current cluster configuration"],
    message:
      "the inventory's Calico settings differ from the running cluster's, as when a newer release changed the default from IPIP to VXLAN",
    confirm: "calicoctl get ippool -o wide",
    cures: {
      "set calico_ipip_mode, calico_vxlan_mode, calico_network_backend and the Pod range to the cluster's values": "",
    },
  },
  {
    id: "host/too-small",
    says: ["assertion: ansible_memtotal_mb >="],
    message: "the machine has less memory than Kubespray asks for",
    cures: { "give each node 2 GB or more": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["assertion: … evaluated_to: false"],
    when: ["<kubespray|kubernetes/preinstall|kube_>"],
    is: "kubeadm-fails",
    message:
      "one of Kubespray's checks fails; the task's name and the `assertion` say which variable or machine is at fault",
    cures: { "correct that in the inventory, and compare group_vars with the sample of this release": "" },
  },
  {
    id: "host/firewall",
    from: "RKE",
    says: ["is not able to connect to the following ports: [{ports…}]"],
    message: "the nodes cannot reach each other at {ports}",
    cures: {
      "open those ports in the firewall or security group, and set `internal_address` where the public one is behind NAT":
        "",
    },
  },
  {
    id: "host/leftovers",
    from: "RKE",
    says: ["Failed to bring up Etcd Plane: etcd cluster is unhealthy"],
    is: "etcd-down",
    confidence: "likely",
    message:
      "etcd does not come up, most often because the nodes hold certificates or data of an earlier cluster; otherwise their clocks differ, or 2379-2380 is blocked",
    confirm: "docker logs etcd 2>&1 | kubewhy explain",
    cures: {
      "for a new cluster, run `rke remove`, and empty /etc/kubernetes and /var/lib/etcd; for an existing one, use its cluster.rkestate":
        "",
    },
  },
  {
    id: "host/runtime-version",
    from: "RKE",
    says: ["Unsupported Docker version found [{version}]"],
    message: "this RKE was not tested with Docker {version}",
    cures: { "install one of the versions that it lists, or upgrade RKE": "" },
  },
  {
    id: "etcd/peer-unreachable",
    says: [
      "RETRYING: … Configure | <Check if etcd cluster is|Wait for etcd cluster to be> healthy",
      "Wait for etcd cluster to be healthy] … FAILED!",
      "etcd health check failed: Failed to exec command",
      "client: endpoint {endpoint} exceeded header timeout",
    ],
    causes: ["etcd-down"],
    is: "etcd-down",
    confidence: "likely",
    message:
      "etcd's members do not form a cluster: a firewall blocks 2379-2380, a proxy is in the way, `ip` or `access_ip` is wrong, or an earlier run left its certificates and data",
    confirm: "sudo journalctl -u etcd -n 200 | kubewhy explain",
    cures: {
      "open those ports between the nodes and correct the inventory's addresses; for a new cluster, run reset.yml and install again":
        "",
    },
  },
  {
    id: "kubeadm/control-plane-not-up",
    says: [
      "RETRYING: … <wait for the apiserver to be running|wait for kube-scheduler|wait for kube-controller-manager|Initialize first master|Initialize first control plane node>",
    ],
    is: "control-plane-down",
    message:
      "the control plane's Pods do not come up on the node: swap is on, their images cannot be pulled, a proxy or firewall is in the way, or etcd is down",
    cures: { "explain that node's journal": KUBELET_JOURNAL },
  },
  {
    id: "installer/bad-inventory",
    says: ["<kubelet|kubeadm|kubectl|crictl|etcd_binary>_checksums … dict object has no attribute"],
    message:
      "this release of Kubespray has no checksum for the version, or the architecture, that the inventory asks for",
    cures: { "set kube_version to one that the release lists, or check out a release that has it": "" },
  },
  {
    id: "installer/bad-download",
    summary: "A file that the installer downloads has another checksum",
    says: ["The checksum for {file} did not match"],
    when: ["FAILED!"],
    confidence: "likely",
    message:
      "{file} is not the expected file: a proxy or mirror sent something else, or the version was changed without its checksum",
    cures: { "delete it, check what its URL gives from that node, and run the playbook again": "" },
  },
  {
    id: "host/missing-program",
    from: "the installer",
    says: ["<conntrack|socat> is required."],
    also: ["{program} is required."],
    message: "`{program}` is not installed on a node, and the installer does not bring it",
    cures: { "install it on every node": "sudo apt-get install -y conntrack socat" },
  },
]);
