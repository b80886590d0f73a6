import { signatures } from "../../signature.ts";

/** Scripts and playbooks that set a cluster up, where one step misses what another should have left. */
export const provisioningSignatures = signatures({ from: "the script", causes: ["kubeadm-fails"] }, [
  {
    id: "installer/earlier-step-failed",
    summary: "A step of the set-up lacks what an earlier one should have made",
    says: [
      "<join.sh|joincluster.sh|join-command|join_command.sh|join-command.sh|kubeadm_join_cmd.sh|kubeadm-join.sh>: <No such file or directory|not found>",
      "Could not find or access <join-command|join_command>",
    ],
    is: "client-fails",
    confidence: "likely",
    message:
      "the control plane's set-up failed or has not run, so it never wrote the join command that this worker reads",
    cures: {
      "provision the control plane again, and explain its first error; check that the folder is shared with the workers":
        "",
    },
  },
  {
    id: "installer/no-python",
    summary: "Ansible finds no Python on the node",
    from: "Ansible",
    says: [
      "/bin/sh: … /usr/bin/<python|python2|python3>: <not found|No such file or directory>",
      "The module failed to execute correctly, you probably need to set the interpreter",
    ],
    when: ["<MODULE FAILURE|module_stdout|FAILED!>"],
    confidence: "certain",
    message: "the node has no Python at the path that Ansible uses; current systems have only python3",
    cures: { "set `ansible_python_interpreter=/usr/bin/python3` in the inventory, or install Python on the node": "" },
  },
  {
    id: "installer/empty-variable",
    summary: "A guide's variable was not set when a file was written",
    says: [
      "<Post|Get> https://:<6443|8443|443>/ … dial tcp :<6443|8443|443>: <connect|getsockopt>: connection refused",
      "lookup ${",
      "invalid character { in host name",
    ],
    when: ["<kubelet|kube-proxy|kube-apiserver|etcd|kube-scheduler|kube-controller-manager>"],
    causes: ["control-plane-down", "kubelet-down"],
    confidence: "certain",
    message:
      "the address in this program's kubeconfig or unit is missing: the guide's variable was empty, or not expanded, when the file was written",
    cures: { "set the variable in this shell, write the file again, and restart the service": "" },
  },
  {
    id: "local/k3s-join",
    from: "Ansible",
    says: [
      "Verify that all nodes actually joined … retries left",
      "The connection to the server localhost:8080 was refused - did you specify the right host or port",
    ],
    when: ["RETRYING: … Verify that all nodes actually joined"],
    until: ["ok: ["],
    causes: ["control-plane-down"],
    message:
      "k3s does not come up on the servers, most often because `flannel_iface` names an interface that they do not have; otherwise they share a hostname, or a firewall separates them",
    confirm: "sudo journalctl -u k3s-init -n 200 | kubewhy explain",
    cures: {
      "set it to the name that `ip address` shows, give each a unique hostname, and open 6443 and 2379-2380; then reset and run again":
        "",
    },
  },
  {
    id: "installer/bad-inventory",
    from: "Ansible",
    says: [
      "<ansible_eth|ansible_enp|ansible_ens|ansible_wlan>{number} is undefined",
      "has no attribute <ansible_eth|ansible_enp|ansible_ens|ansible_wlan>",
    ],
    message: "the playbook names a network interface that this host does not have, or its facts were not gathered",
    confirm: "ip -brief address",
    cures: {
      "set the interface's variable to the host's own name for it, and do not leave hosts out with --limit": "",
    },
  },
  {
    id: "installer/no-access",
    from: "Ansible",
    says: [
      "You need to be root to perform this command",
      "This command has to be run <under the root user|with superuser privileges>",
    ],
    confidence: "certain",
    message: "the package manager is not run as root",
    cures: { "use sudo; in Ansible, pass --become": "" },
  },
  {
    id: "installer/no-access",
    from: "Ansible",
    says: ["you must install the sshpass program"],
    confidence: "certain",
    message: "Ansible is given an SSH password, which needs sshpass on the machine that runs it",
    cures: { "install sshpass, or log in with a key": "ssh-copy-id USER@NODE" },
  },
  {
    id: "installer/earlier-step-failed",
    from: "Ansible",
    says: ["Could not find the requested service {service}:"],
    message: "the node has no service {service}: its package was not installed, or systemd has not read its unit yet",
    cures: { "install it first, and set `daemon_reload: true` on the task": "" },
    cases: [
      {
        when: ["requested service <firewalld|ufw>"],
        message: "the playbook manages {service}, which this system does not have",
        cures: { "skip that task where the service is absent": "" },
      },
    ],
  },
  {
    id: "installer/wrong-ansible",
    from: "Ansible",
    says: [
      "is not a valid attribute for a Play",
      "no action detected in task. This often indicates a misspelled module name",
    ],
    message: "this Ansible is older than the playbook needs, and does not know one of its keywords or modules",
    confirm: "ansible --version",
    cures: {
      "install the version and the collections that the project asks for, in a virtual environment":
        "python3 -m venv venv && . venv/bin/activate && pip install -r requirements.txt",
    },
  },
  {
    id: "installer/wrong-ansible",
    from: "Ansible",
    says: ["include has been removed. Use include_tasks", "Unsupported parameters for ( … command) module: warn"],
    confidence: "certain",
    message: "the playbook is written for an older Ansible, and uses `include` or `warn`, which this one has removed",
    cures: { "write `include_tasks` and drop `warn`, or use a newer release of the playbook": "" },
  },
  {
    id: "installer/no-python",
    from: "Ansible",
    says: ["target uses selinux but python bindings (libselinux-python) aren't installed"],
    confidence: "certain",
    message: "the Python that Ansible uses on that host lacks SELinux's bindings, as in a virtual environment",
    cures: { "install python3-libselinux (or `pip install selinux` there), or use ansible-core 2.11 or later": "" },
  },
  {
    id: "installer/wrong-checkout",
    from: "Ansible",
    says: [
      "No package <matching |><python-apt|libselinux-python|python-minimal|python-httplib2|aufs-tools> <is |>available",
    ],
    message: "the playbook is older than the node's system, and asks for a package that this release has dropped",
    cures: { "use a release of the playbook that supports this system, or the package's python3 name": "" },
  },
  {
    id: "installer/wrong-ansible",
    from: "Ansible",
    says: ["Ansible requires the locale encoding to be UTF-8", "Ansible could not initialize the preferred locale"],
    confidence: "certain",
    message: "this shell's locale is not UTF-8, or is one that the machine does not have, as when SSH passes yours on",
    cures: { "set one that it has": "export LC_ALL=C.UTF-8" },
  },
  {
    id: "installer/wrong-ansible",
    from: "pip",
    says: ["error: externally-managed-environment"],
    when: ["<ansible|kubespray>"],
    confidence: "certain",
    message: "this system does not let pip install into its own Python",
    cures: {
      "use a virtual environment": "python3 -m venv venv && . venv/bin/activate && pip install -r requirements.txt",
    },
  },
]);
