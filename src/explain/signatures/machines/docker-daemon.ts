import { signatures } from "../../signature.ts";

/** Why the Docker daemon does not start. */
export const dockerDaemonSignatures = signatures({ from: "Docker", causes: ["runtime-down"] }, [
  {
    id: "host/cgroup-controller",
    says: ["Devices cgroup isn't mounted"],
    message:
      "Docker finds no cgroups that it can use: they are not mounted, as in a container or without systemd, or the host is on cgroup v2 and Docker is older than 20.10",
    cures: {
      "upgrade Docker; without systemd, install cgroupfs-mount; run a container that holds Docker privileged": "",
    },
  },
  {
    id: "runtime/docker-config",
    says: ["SELinux is not supported with the overlay2 graph driver on this kernel"],
    confidence: "certain",
    message: "this kernel is too old for Docker's SELinux support on overlay2",
    cures: { "upgrade the kernel, and reboot": "sudo yum update -y kernel" },
  },
  {
    id: "runtime/exits",
    from: "systemd",
    says: [
      "<docker|kubelet|etcd|containerd|k3s>.service: Failed to load environment files: No such file or directory",
      "<docker|kubelet|etcd>.service: Failed with result resources",
    ],
    message: "the unit's `EnvironmentFile` does not exist, such as flannel's, which is written only once flanneld runs",
    confirm: "systemctl cat docker | grep EnvironmentFile",
    cures: { "create the file or start what writes it; a `-` before its path makes it optional": "" },
  },
  {
    id: "runtime/docker-network",
    summary: "Docker cannot set up a network",
    says: [
      "Error initializing network controller",
      "Unable to enable <NAT|SKIP DNAT> rule",
      "iptables failed: … -A DOCKER … No chain/target/match by that name",
    ],
    message:
      "Docker cannot write its iptables rules: the kernel was upgraded without a reboot or lacks the nftables or IPv6 modules, or a firewall reload removed its chains",
    cures: {
      "restart Docker; after a kernel upgrade, reboot": "sudo systemctl restart docker",
      "on WSL or a kernel without nftables, select the legacy iptables first":
        "sudo update-alternatives --set iptables /usr/sbin/iptables-legacy",
    },
    cases: [
      {
        when: ["ZONE_CONFLICT"],
        message: "firewalld already has docker0 in another zone, and Docker 20.10 and later want it in their own",
        cures: {
          "take it out of that zone, and restart Docker":
            "sudo firewall-cmd --permanent --zone=trusted --remove-interface=docker0 && sudo firewall-cmd --reload",
        },
      },
      {
        when: ["<no available network|non-overlapping IPv4 address pool>"],
        message: "the host's routes, usually a VPN's, cover every private range that Docker would use for its bridge",
        cures: { "leave the VPN while Docker starts, or set a free `bip` in /etc/docker/daemon.json": "" },
      },
      {
        when: ["No chain/target/match by that name"],
        message: "Docker's iptables chains are gone, as after firewalld was restarted or the rules were flushed",
        cures: { "restart Docker, which writes them again": "sudo systemctl restart docker" },
      },
      {
        when: ["(nf_tables)"],
        message:
          "iptables uses its nftables backend, which this kernel lacks, as on WSL or after a kernel upgrade without a reboot",
      },
    ],
  },
  {
    id: "runtime/docker-config",
    says: ["error initializing graphdriver:"],
    message:
      "Docker cannot use its storage driver: daemon.json names one that the kernel or this version lacks, or /var/lib/docker was made with another",
    cures: {
      "use overlay2; if the images can go, move /var/lib/docker away first":
        "sudo modprobe overlay && sudo systemctl restart docker",
    },
    cases: [
      {
        when: ["unknown option {option}"],
        message: "/etc/docker/daemon.json has the storage option {option}, which this Docker no longer knows",
        cures: { "remove it from `storage-opts`, and restart Docker": "sudo systemctl restart docker" },
      },
    ],
  },
  {
    id: "runtime/docker-config",
    says: ["ensure docker is not running or delete /var/run/docker.pid"],
    message: "another dockerd runs already, as a service, a snap or by hand",
    cures: { "stop that one, and use the service alone": "sudo systemctl restart docker" },
  },
  {
    id: "runtime/handler-missing",
    says: ["unknown or invalid runtime name: {runtime}"],
    message:
      "the Docker daemon that answers has no runtime {runtime}: it is not in daemon.json, Docker was not restarted, or it is a snap's or Docker Desktop's, which read another file",
    confirm: "docker info | grep -i runtimes; docker context ls",
    cures: {
      "register it (for NVIDIA's, `sudo nvidia-ctk runtime configure --runtime=docker`), and restart Docker": "",
    },
  },
]);
