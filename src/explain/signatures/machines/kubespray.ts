import { signatures } from "../../signature.ts";
import { BEHIND_PROXY } from "../settings.ts";
import { GOOGLE_BLOCKED, OFFLINE } from "./clues.ts";
import { INSTALL_REQUIREMENTS } from "./commands.ts";

const IN_KUBESPRAY = ["<kubespray|kargo|kubeasz|cluster.yml|kubernetes/preinstall|kube_|k8s|kubernetes>"];
const GATHER_FACTS = {
  "gather the facts of every host first, without --limit, and take hosts that are gone out of the inventory":
    "ansible-playbook -i INVENTORY --become playbooks/facts.yml",
};

/** Kubespray's checkout, variables and downloads. */
export const kubespraySignatures = signatures({ from: "Kubespray", causes: ["kubeadm-fails"] }, [
  {
    id: "installer/bad-inventory",
    says: [
      "<has no attribute|object has no attribute> <ansible_hostname|ansible_default_ipv4|ansible_default_ipv6|default_ipv4|ansible_all_ipv4_addresses|main_access_ip|main_ip>",
      "ansible_default_ipv4 is undefined",
      "Stop if any host not in --limit does not have a fact cache] … <FAILED!|fatal:>",
    ],
    message:
      "Ansible has no facts about one of the inventory's hosts, because --limit leaves it out; otherwise that host could not be reached",
    cures: GATHER_FACTS,
  },
  {
    id: "installer/bad-inventory",
    says: ["dict object has no attribute address"],
    when: [...IN_KUBESPRAY, "<etchosts|ansible_default_ipv4|undefined variable>"],
    message: "a host has no default route, so Ansible finds no default address for it",
    confirm: "ansible -i INVENTORY all -a 'ip route show default'",
    cures: { "give each node a default route, and set `ip` for it in the inventory": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["Version comparison failed: … not supported between instances of <str and int|int and str>"],
    message:
      "a version in the inventory is written in the other style: from Kubespray 2.28 versions have no leading v, and before it they need one",
    cures: { "write kube_version and the other versions as this release's sample inventory does": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["Kubespray only support newer version of Kubernetes than {least} - You are trying to apply"],
    confidence: "certain",
    message: "the inventory's kube_version is older than {least}, the oldest that this Kubespray release installs",
    cures: { "raise kube_version, or check out the release that goes with it; upgrade one release at a time": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["dict object has no attribute <v0.|v1.|v2.|v3.|1.|2.|3.>"],
    when: [...IN_KUBESPRAY, "downloads."],
    message: "this Kubespray release has no checksum for a version that the inventory asks for",
    cures: {
      "set kube_version, or that part's version, to one that the release lists, or check out one that has it": "",
    },
  },
  {
    id: "installer/bad-inventory",
    says: [
      "Removed variables present: {variable}",
      "{variable} configuration variable is deprecated, please configure",
    ],
    confidence: "certain",
    message: "the inventory's group_vars are from an older Kubespray, and still set {variable}",
    cures: { "compare them with this release's inventory/sample, and replace or drop it": "" },
  },
  {
    id: "installer/bad-inventory",
    says: [
      "Stop if known booleans are set as strings … <FAILED!|failed:>",
      "assertion: item.value | type_debug == bool",
    ],
    message: "a true or false is passed as a string, as `-e key=true` does",
    cures: {
      "pass it as JSON, or set it in group_vars without quotes": `ansible-playbook -e '{"KEY": true}' cluster.yml`,
    },
  },
  {
    id: "installer/bad-inventory",
    says: [
      "Do not schedule more pods on a node than inet addresses are available",
      "Not enough <ipv4 |ipv6 |>IPs are available for the desired node count",
      "cannot be the same network segment as kube_service_addresses",
    ],
    confidence: "certain",
    message: "the inventory's Pod range overlaps its Service range, or is too small for the nodes and their Pods",
    cures: { "correct kube_pods_subnet, kube_network_node_prefix or kubelet_max_pods": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["Stop if access_ip is not pingable] … FAILED!"],
    message: "a host's `access_ip` does not answer a ping from the nodes: it is mistyped, or a firewall drops ICMP",
    cures: { "correct or drop `access_ip`, or let ICMP through between the nodes": "" },
  },
  {
    id: "host/hostname",
    says: ["Hostname must consist of lower case alphanumeric characters"],
    confidence: "certain",
    message: "a host's name in the inventory has capitals or underscores, and becomes the node's name",
    cures: { "rename it there in lowercase, with hyphens": "" },
  },
  {
    id: "kubelet/no-resolv-conf",
    says: ["nameserver should not <be |>empty in /etc/resolv.conf"],
    confidence: "certain",
    message: "the node's /etc/resolv.conf names no DNS server",
    cures: { "give the node one, or set upstream_dns_servers in the inventory": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["{system} is not a known OS"],
    confidence: "certain",
    message: "this Kubespray release does not support the nodes' distribution",
    cures: { "use one that its README lists, or a newer release": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["chown failed: failed to look up user <kube|etcd> "],
    when: ["<scale.yml|/etc/ssl/etcd>"],
    message:
      "scale.yml adds only workers, and is run for a new etcd or control plane host, whose users it does not make",
    cures: { "list that host last in its groups, and add it with cluster.yml": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["Unable to parse {path} as an inventory source", "inventory.py … ComposerError: expected a single document"],
    message:
      "Ansible cannot read the inventory {path|that it is given}: the path is wrong, or the file is INI under a .yaml name or the reverse",
    confirm: "ansible-inventory -i INVENTORY --graph",
    cures: { "correct the path after -i, and give the file the ending of its format": "" },
  },
  {
    id: "installer/wrong-checkout",
    summary: "Ansible does not find Kubespray's own roles or modules",
    says: [
      "the role {role} was not found in",
      "is being run in a world writable directory … ignoring it as an ansible.cfg source",
    ],
    when: IN_KUBESPRAY,
    message:
      "Kubespray's ansible.cfg, which says where its roles are, is not read: the playbook is run from another folder, or from a world-writable one such as /mnt/c",
    cures: { "run it from the top of the checkout, and name the file": "export ANSIBLE_CONFIG=$PWD/ansible.cfg" },
  },
  {
    id: "installer/wrong-checkout",
    says: ["module (kube) is missing interpreter line"],
    message:
      "library/kube.py is a symbolic link, and has become a text file, as in a checkout that was made or unpacked on Windows",
    cures: { "clone it again on Linux, or restore the link": "ln -sf ../plugins/modules/kube.py library/kube.py" },
  },
  {
    id: "installer/wrong-ansible",
    says: [
      "template error while templating string: <no filter named|no test named|Could not load> {filter}",
      "Bad subset {subset} given to Ansible",
    ],
    message:
      "the installed Ansible, or its Jinja or collections, is not the version that the playbooks were written for[[, and lacks `{filter}`]]",
    cures: INSTALL_REQUIREMENTS,
  },
  {
    id: "installer/wrong-ansible",
    says: ["No module named <ruamel|netaddr>"],
    when: ["<inventory_builder|inventory.py|kubespray>"],
    message: "Kubespray's Python requirements are not installed for the Python that runs the script",
    cures: INSTALL_REQUIREMENTS,
  },
  {
    id: "installer/wrong-ansible",
    from: "pip",
    says: ["<satisfies the requirement|No matching distribution found for> ansible<==|-core==>{version}"],
    message: "this machine's Python is too old for Ansible {version}, so pip does not offer it",
    confirm: "python3 --version",
    cures: { "make the virtual environment with a newer Python, or run Kubespray from its container image": "" },
  },
  {
    id: "installer/bad-download",
    says: [
      "RETRYING: … <download_file|file_download> | <Download item|Validate mirrors>",
      "<download_file|file_download> | <Download item|Validate mirrors>] … <FAILED!|failed:>",
    ],
    until: ["PLAY RECAP … failed=0"],
    causes: ["kubeadm-fails", "dns-fails"],
    message:
      "the nodes cannot download Kubespray's files from GitHub and dl.k8s.io: they have no way out, or need a proxy that the inventory does not set",
    confirm: "ansible -i INVENTORY all -a 'curl -sSI https://dl.k8s.io'",
    cures: {
      "set http_proxy and https_proxy in group_vars/all/all.yml, or a mirror in offline.yml": "",
      "to see the hidden error, run it again with `-e unsafe_show_logs=true`, which also prints secrets": "",
    },
    cases: [
      {
        when: BEHIND_PROXY,
        message:
          "the downloads do not go through the proxy: Ansible takes it from the inventory, not from the nodes' shells",
      },
      {
        when: [...OFFLINE, ...GOOGLE_BLOCKED, "files_repo"],
        message:
          "the nodes cannot reach the public downloads, and offline.yml does not point this file's URL at a mirror that has it",
      },
    ],
  },
  {
    id: "installer/bad-inventory",
    says: ["<kube_config_dir|bin_dir|kube_network_plugin|kubeadm_enabled|cluster_name> is undefined"],
    when: ["<ansible|kubespray|FAILED!|undefined variable>"],
    message:
      "the inventory's group_vars are not read: they are not beside the inventory file, or are from another release",
    cures: { "copy this release's inventory/sample whole, and put your hosts and settings into the copy": "" },
  },
  {
    id: "installer/bad-inventory",
    says: ["proxy_env is undefined", "proxy_disable_env is undefined"],
    message: "the play that sets this variable was skipped by --tags or --start-at-task, or the role is run by itself",
    cures: { "run the whole playbook, or use a release in which that play is tagged `always`": "" },
  },
  {
    id: "installer/wrong-ansible",
    says: ["Conditional is marked as unsafe, and cannot be evaluated"],
    confidence: "certain",
    message: "ansible-core 2.14.12, 2.15.7 and later refuse templates inside conditions, which this older playbook has",
    cures: { "use the newest patch release of the playbook's branch": "" },
  },
]);
