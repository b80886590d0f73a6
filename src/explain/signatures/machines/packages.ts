import { signatures } from "../../signature.ts";
import { BEHIND_PROXY } from "../settings.ts";
import { ADD_REPOSITORY, minorWanted } from "./repository.ts";

const OLD_HOSTS = "<apt.kubernetes.io|packages.cloud.google.com/apt|packages.cloud.google.com/yum|yum.kubernetes.io>";

/** apt and dnf. */
export const packageSignatures = signatures(
  { from: "the package manager", causes: ["client-fails"], derive: minorWanted },
  [
    {
      id: "host/package-repo",
      says: [
        `${OLD_HOSTS} … <404|does not have a Release file|no longer has a Release file|NO_PUBKEY|is not signed|signature could not be verified|Failed to connect|Could not connect|timed out>`,
        "kubernetes-xenial … <404|Release file|NO_PUBKEY>",
        `Status code: <403|404> for https://${OLD_HOSTS}`,
        "packages.cloud.google.com/apt/doc/apt-key.gpg … curl: (22)",
        `${OLD_HOSTS} … <502 Bad Gateway|403 Forbidden|EXPKEYSIG|BADSIG|Errno 14>`,
      ],
      confidence: "certain",
      message: "the Google-hosted Kubernetes package repositories were shut down in March 2024",
      cures: {
        "switch to pkgs.k8s.io, which has one repository for each minor version, and run `apt-get update`":
          ADD_REPOSITORY,
        "for dnf or yum, set `baseurl` to https://pkgs.k8s.io/core:/stable:/v1.{minor}/rpm/": "",
      },
      cases: [
        {
          when: ["kubernetes-<bionic|focal|jammy|noble|buster|bullseye|bookworm|disco|eoan>"],
          message:
            "the source list has this system's codename, and the Google-hosted repository only ever had kubernetes-xenial; it was shut down in March 2024",
        },
        {
          when: ["kubernetes-el7-/", "kubernetes-el<8|9>"],
          message:
            "`baseurl` names a repository that never existed, as when the shell swallows $basearch; and the Google-hosted ones were shut down in March 2024",
          cures: { "set `baseurl` to https://pkgs.k8s.io/core:/stable:/v1.{minor}/rpm/": "" },
        },
        {
          when: ["<NO_PUBKEY|EXPKEYSIG|BADSIG>"],
          message:
            "apt has no usable signing key for this repository: the keyring is outdated, or was saved without `gpg --dearmor`; and the Google-hosted repository itself was shut down in March 2024",
          cures: { "take the key through `gpg --dearmor`, with the repository, from pkgs.k8s.io": ADD_REPOSITORY },
        },
        {
          when: ["<repomd.xml signature could not be verified|repomd.xml GPG signature>"],
          message:
            "the repository's metadata is not signed by the key in `gpgkey`, which `repo_gpgcheck` requires; and the Google-hosted repository itself was shut down in March 2024",
          cures: {
            "set `baseurl` to https://pkgs.k8s.io/core:/stable:/v1.{minor}/rpm/ and `gpgkey` to repodata/repomd.xml.key below it":
              "",
          },
        },
        {
          when: ["<Failed to connect|Could not connect|timed out>"],
          message:
            "this machine cannot reach packages.cloud.google.com, which is blocked or needs a proxy; and the Kubernetes repositories there were shut down in March 2024",
          cures: {
            "switch to pkgs.k8s.io or a mirror of it, and give the package manager the proxy if there is one":
              ADD_REPOSITORY,
          },
        },
      ],
    },
    {
      id: "packages/no-such-repository",
      summary: "pkgs.k8s.io has no repository at that address",
      says: [
        "<pkgs|packages>.k8s.io … <403 Forbidden|error: 403|404 Not Found>",
        "Status code: <403|404> for https://<pkgs|prod-cdn.packages>.k8s.io",
      ],
      message: "pkgs.k8s.io has nothing there: the path takes a minor version, from v1.24, and no patch number",
      cures: {
        "write the address as https://pkgs.k8s.io/core:/stable:/v1.MINOR/deb/, followed by a lone `/` rather than `kubernetes-xenial main`":
          "",
      },
      cases: [
        {
          when: ["stable:/v1.{minor}.{patch}/"],
          message: "the repository's address has a patch number, and pkgs.k8s.io takes only the minor version",
        },
        {
          when: ["stable:/<v1.1|v1.20|v1.21|v1.22|v1.23>"],
          message: "pkgs.k8s.io has no repositories for versions before 1.24",
          cures: { "use a supported version, or download that one's binaries from dl.k8s.io": "" },
        },
        { when: ["stable:/1."], message: "the version in the repository's address lacks its `v`" },
        {
          when: ["kubernetes-xenial"],
          message:
            "the source line keeps `kubernetes-xenial main` from the old repository; pkgs.k8s.io has the version in its address, followed by a lone `/`",
        },
        {
          when: ["addons:/cri-o:"],
          message: "CRI-O's packages have moved from pkgs.k8s.io, which has none after 1.32",
          cures: { "use https://download.opensuse.org/repositories/isv:/cri-o:/stable:/v1.MINOR/deb/": "" },
        },
      ],
    },
    {
      id: "packages/not-found",
      summary: "No configured repository has the package or version",
      says: [
        "<Unable to locate package|No match for argument:|No package|No apt package|Unable to find a match:> <kubeadm|kubelet|kubectl|kubernetes-cni|cri-tools>",
        "Version {version} for <kubeadm|kubelet|kubectl> was not found",
        "Package <kubeadm|kubelet|kubectl> has no installation candidate",
        "Couldn't find any package by <glob|regex> <kubeadm|kubelet|kubectl>",
        "Package <kubeadm|kubelet|kubectl> is not available, but is referred to",
        "no available installation candidate for <kubeadm|kubelet|kubectl|kubernetes-cni>={version}",
        "No package matching <kubeadm|kubelet|kubectl|kubernetes-cni>",
        "No package <kubeadm|kubelet|kubectl>-{version} available",
      ],
      is: "client-fails",
      confidence: "likely",
      message:
        "the Kubernetes package repository is not added, or `apt-get update` has not read it since; the distribution's own repositories have no such package",
      confirm: "apt-cache madison kubeadm",
      cures: { "add the repository of the minor version that you want, and run `apt-get update`": ADD_REPOSITORY },
      cases: [
        {
          when: [
            "-00 for <kubeadm|kubelet|kubectl> was not found",
            "candidate for <kubeadm|kubelet|kubectl>=1.{release}-00",
          ],
          message:
            "versions that end in -00 are those of the retired Google repository; on pkgs.k8s.io they end in -1.1, and each minor version has a repository of its own",
          cures: {
            "add that minor version's repository, and ask for a version that `apt-cache madison kubeadm` lists":
              ADD_REPOSITORY,
          },
        },
        {
          when: [
            "for <kubeadm|kubelet|kubectl> was not found",
            "no available installation candidate for",
            "No package <kubeadm|kubelet|kubectl>-1.",
          ],
          message:
            "the configured repository does not have {version|that version}: each one on pkgs.k8s.io holds a single minor version, and the version must be written as it is listed",
          cures: {
            "add that minor version's repository, and ask for a version that `apt-cache madison kubeadm` lists":
              ADD_REPOSITORY,
          },
        },
        {
          when: [OLD_HOSTS, "kubernetes-xenial"],
          message: "the source list names the Google-hosted Kubernetes repository, which was shut down in March 2024",
          cures: { "switch to pkgs.k8s.io, and run `apt-get update`": ADD_REPOSITORY },
        },
        {
          when: ["<exclude=kube|excluded due to|filtered out by exclude>"],
          message:
            "the repository's `exclude=` line hides the Kubernetes packages, so that they are installed only on purpose",
          cures: {
            "lift it for this command": "sudo yum install -y kubelet kubeadm kubectl --disableexcludes=kubernetes",
          },
        },
        {
          when: ["<No match for argument|Unable to find a match|No package kube>"],
          message: "the Kubernetes repository is not added for yum or dnf, or its `exclude=` line hides the package",
          confirm: "dnf list --showduplicates kubeadm --disableexcludes=kubernetes",
          cures: {
            "set `baseurl` in /etc/yum.repos.d/kubernetes.repo to https://pkgs.k8s.io/core:/stable:/v1.{minor}/rpm/, and install with --disableexcludes=kubernetes":
              "",
          },
        },
      ],
    },
    {
      id: "host/package-hold",
      says: ["Held packages were changed", "All matches were filtered out by exclude filtering"],
      confidence: "certain",
      message: "the Kubernetes packages are held, so that they are upgraded only on purpose",
      cures: {
        "release them for this upgrade, and hold them again after it; dnf takes --disableexcludes=kubernetes":
          "sudo apt-mark unhold kubeadm kubelet kubectl",
      },
    },
    {
      id: "packages/bad-source-line",
      summary: "A line of an apt source list is malformed",
      says: ["Malformed entry … in list file {list}", "is not known on line … in source list {list}"],
      message:
        "{list|a source list} has a malformed line, as when the command that wrote it was pasted across lines, or one of its variables was empty",
      cures: {
        "remove the line, and write the entry again on one line, as the repository's instructions have it":
          "sudoedit {list|FILE}",
      },
    },
    {
      id: "packages/locked",
      summary: "Another program holds the package manager's lock",
      says: ["Could not get lock /var/lib/<dpkg|apt>"],
      message: "another apt is running, often unattended-upgrades just after boot",
      cures: {
        "wait for it to end rather than deleting the lock": "sudo apt-get -o DPkg::Lock::Timeout=600 install PACKAGE",
      },
    },
    {
      id: "host/clock-skew",
      says: ["InRelease is not valid yet"],
      confidence: "certain",
      message: "the machine's clock is behind, which will also make new certificates look invalid",
      cures: { "sync the clock": "sudo timedatectl set-ntp true" },
    },
    {
      id: "packages/not-found",
      says: [
        "<Unable to locate package|No match for argument:|No package matching> <containerd.io|docker-ce|cri-o>",
        "Package <containerd.io|docker-ce> has no installation candidate",
      ],
      message:
        "that package is in Docker's or CRI-O's own repository, which is not added, or is added for the wrong release or architecture",
      cures: {
        "add it with this system's codename and refresh the index, or install the distribution's `containerd`": "",
      },
      cases: [
        {
          when: ["doesn't support architecture {arch}"],
          message: "the source list asks for the architecture {arch}, which that repository does not have",
          cures: { "set `arch=` to this machine's, and run `apt-get update`": "dpkg --print-architecture" },
        },
      ],
    },
    {
      id: "packages/no-such-repository",
      says: ["devel:/kubic:/libcontainers … <does not have a Release file|404 Not Found>"],
      message: "the Kubic repositories are retired, and never had CRI-O's newer versions",
      cures: { "use https://download.opensuse.org/repositories/isv:/cri-o:/stable:/v1.MINOR/deb/": "" },
    },
    {
      id: "packages/untrusted-mirror",
      summary: "The package manager does not trust the repository's certificate",
      says: ["Certificate verification failed: The certificate is NOT trusted"],
      message: "ca-certificates is missing or out of date, the clock is wrong, or a proxy inspects TLS",
      cures: {
        "update that package, or add the proxy's CA under /usr/local/share/ca-certificates":
          "sudo update-ca-certificates",
      },
      cases: [{ when: BEHIND_PROXY, message: "a company proxy inspects TLS, and this machine does not trust its CA" }],
    },
    {
      id: "host/package-hold",
      says: ["Packages were downgraded and -y was used without"],
      message: "a newer version is installed than the one asked for",
      cures: {
        "if the older one is the cluster's, pass --allow-downgrades, and then hold it":
          "sudo apt-mark hold kubeadm kubelet kubectl",
      },
    },
    {
      id: "packages/no-dns",
      summary: "The machine cannot resolve the repositories' names",
      says: ["Temporary failure resolving {name}"],
      // Inside a Pod, the cluster's DNS is at fault.
      when: ["<apt.kubernetes.io|pkgs.k8s.io|download.docker.com>"],
      causes: ["dns-fails", "client-fails"],
      message: "this machine cannot resolve {name}: it has no working DNS server or no way out",
      confirm: "resolvectl status; ip route",
      cures: { "mend its nameserver and default route; behind a proxy, set Acquire::http::Proxy for apt": "" },
    },
    {
      id: "packages/no-such-repository",
      says: ["download.docker.com/linux/<ubuntu|debian> {release} Release does not have a Release file"],
      message:
        "Docker has no repository for `{release}` there: Mint, Kali and the like have codenames of their own, and Debian's and Ubuntu's are not interchangeable",
      cures: {
        "write the system and codename that yours is based on in the source list, and run `apt-get update`":
          "grep CODENAME /etc/os-release",
      },
    },
    {
      id: "packages/no-such-repository",
      says: ["core:/stable://<deb|rpm>"],
      message: "the version is missing from the repository's address: the guide's variable was not set in this shell",
      cures: { "write the address as https://pkgs.k8s.io/core:/stable:/v1.MINOR/deb/": "" },
    },
    {
      id: "packages/not-found",
      says: [
        "Version {version} for <docker-ce|docker-ce-cli|docker-engine|docker.io|containerd.io|containerd|cri-o> was not found",
        "no available installation candidate for <docker-ce|docker-ce-cli|docker.io|containerd.io|containerd>={version}",
      ],
      message:
        "the runtime is pinned to {version|a version} that the repository does not have for this release of the system",
      confirm: "apt-cache madison docker-ce containerd.io containerd",
      cures: { "pin a version that is listed, with this system's codename in it, or drop the pin": "" },
    },
    {
      id: "packages/no-such-repository",
      says: [
        "download.docker.com/linux/<centos|rhel|fedora>/{release}/ … 404",
        "404 for https://download.docker.com/linux/<centos|rhel|fedora>/{release}/",
      ],
      message: "Docker has no repository for the release `{release}`, which this system puts in for $releasever",
      cures: {
        "in /etc/yum.repos.d/docker-ce.repo, replace $releasever with the number of the matching CentOS or Fedora release":
          "",
      },
    },
    {
      id: "host/package-repo",
      from: "Ansible",
      says: ["Failed to update apt cache: unknown reason", "apt cache update failed"],
      when: ["<kubernetes|k8s|kubeadm|kubelet>"],
      isLastResort: true,
      message:
        "a source list names a repository that apt cannot read, most often the retired apt.kubernetes.io; otherwise its signing key is missing",
      confirm: "sudo apt-get update 2>&1 | kubewhy explain",
      cures: { "switch the playbook to pkgs.k8s.io, and remove the old list from the nodes": ADD_REPOSITORY },
    },
    {
      id: "packages/no-such-repository",
      says: ["storage.googleapis.com/kubernetes-release/ … <NoSuchKey|404>"],
      message:
        "that bucket has no such file: it gets no new releases, or the version in the address is empty or mistyped",
      cures: { "download from dl.k8s.io": "curl -fLO https://dl.k8s.io/release/VERSION/bin/linux/amd64/PROGRAM" },
    },
  ],
);
