import { signatures } from "../../signature.ts";

/** apt, dpkg and gpg themselves, whichever repository they are given. */
export const aptSignatures = signatures({ from: "the package manager", causes: ["client-fails"] }, [
  {
    id: "packages/bad-source-line",
    says: ["Conflicting values set for option Signed-By"],
    also: ["Signed-By regarding source {source}"],
    message:
      "the repository[[ {source}]] is listed twice, with different `signed-by` keyrings or once without, as after following two guides",
    confirm: "grep -r :// /etc/apt/sources.list /etc/apt/sources.list.d",
    cures: { "keep the entry whose keyring exists, comment the other out, and run `apt-get update`": "" },
  },
  {
    id: "host/missing-program",
    says: [
      "gnupg, gnupg2 and gnupg1 do not seem to be installed",
      "The method driver /usr/lib/apt/methods/https could not be found",
    ],
    message: "apt lacks a helper that it needs for this repository, as on a minimal or old system",
    cures: {
      "install them, and add the repository again": "sudo apt-get install -y apt-transport-https ca-certificates gnupg",
    },
  },
  {
    id: "packages/locked",
    says: ["dpkg was interrupted, you must manually run"],
    confidence: "certain",
    message: "an earlier installation was cut off, and apt does nothing until that is finished",
    cures: { "finish it, and install again": "sudo dpkg --configure -a" },
  },
  {
    id: "kubeadm/not-root",
    says: [
      "Could not open lock file /var/lib/<dpkg|apt>/ … (13: Permission denied)",
      "E: This command can only be used by root",
    ],
    unless: ["<kubectl exec|kubectl logs|kubectl run|securityContext|Dockerfile|RUN apt>"],
    message: "apt must run as root",
    cures: {
      "put sudo before each command, those after `&&` too; in a container, install the package when the image is built":
        "",
    },
  },
  {
    id: "local/wrong-binary",
    says: ["package architecture ({theirs}) does not match system ({ours})"],
    confidence: "certain",
    message: "the package is for {theirs|another architecture}, and this machine is {ours|not}",
    cures: { "download the one for {ours|this machine}": "dpkg --print-architecture" },
  },
  {
    id: "packages/stale-index",
    summary: "apt's index does not match the repository",
    says: ["Hash Sum mismatch", "File has unexpected size"],
    message: "a proxy, a cache or a mirror in mid-sync serves a file that differs from the one in apt's index",
    cures: {
      "clear the index and try again, past the cache or from another mirror":
        "sudo rm -r /var/lib/apt/lists/* && sudo apt-get update",
    },
  },
  {
    id: "packages/needs-an-answer",
    summary: "dpkg asks a question that nobody can answer",
    says: ["end of file on stdin at conffile prompt"],
    confidence: "certain",
    message: "the package's configuration file already exists, and dpkg has no terminal to ask whether to keep it",
    cures: {
      "say so beforehand; this keeps yours": "sudo apt-get install -y -o Dpkg::Options::=--force-confold PACKAGE",
    },
  },
  {
    id: "host/missing-program",
    from: "the shell",
    says: ["<add-apt-repository|apt-add-repository|yum-config-manager>: command not found"],
    message: "the program that adds repositories is not installed, as on a minimal system",
    cures: {
      "install software-properties-common (for yum, yum-utils)": "sudo apt-get install -y software-properties-common",
    },
  },
  {
    id: "host/package-hold",
    says: ["Unknown argument --<disableexcludes|add-repo>"],
    confidence: "certain",
    message: "this system has DNF 5, which no longer has that option",
    cures: { "write --setopt=disable_excludes=kubernetes, and `config-manager addrepo --from-repofile=URL`": "" },
  },
  {
    id: "packages/retired-system",
    summary: "The system's own repositories are retired",
    says: [
      "Could not resolve host: mirrorlist.centos.org",
      "Failed to download metadata for repo appstream: Cannot prepare internal mirrorlist",
    ],
    causes: ["dns-fails", "client-fails"],
    message: "CentOS 7 and 8 have reached their end, and their mirror list is gone",
    cures: { "point `baseurl` in /etc/yum.repos.d at vault.centos.org, and plan a move to a supported system": "" },
  },
  {
    id: "packages/retired-system",
    says: [
      "<archive|security|ports>.ubuntu.com/<ubuntu|ubuntu-ports> {release} Release <no longer has|does not have> a Release file",
      "<deb|security|ftp>.debian.org/<debian|debian-security> {release} Release <no longer has|does not have> a Release file",
    ],
    message: "the release `{release}` has reached its end, and its packages have left the mirrors",
    cures: {
      "move to a supported release or base image; meanwhile, use old-releases.ubuntu.com or archive.debian.org": "",
    },
    cases: [
      {
        when: ["<bullseye|bookworm|trixie|stable>/updates Release"],
        message:
          "since Debian 11 the security suite is named CODENAME-security, and the source list still has `{release}`",
        cures: { "write it so, as in `bookworm-security`, and run `apt-get update`": "" },
      },
    ],
  },
  {
    id: "packages/stale-index",
    says: ["Failed to fetch … /pool/ … .deb 404 Not Found"],
    unless: ["<apt.kubernetes.io|packages.cloud.google.com>"],
    message: "apt's index is out of date, and names a version that the mirror has since replaced",
    cures: { "refresh it just before installing; in a Dockerfile, in the same RUN": "sudo apt-get update" },
  },
  {
    id: "packages/stale-index",
    says: ["InRelease changed its <Suite|Origin|Label|Codename> value from"],
    severity: "warning",
    message: "the repository has renamed its release, and apt does not use it until that is accepted",
    cures: { "accept it once": "sudo apt-get update --allow-releaseinfo-change" },
  },
  {
    id: "packages/no-such-repository",
    says: ["<apt|yum>.dockerproject.org … <404|does not have a Release file|Could not resolve|403>"],
    confidence: "certain",
    message: "Docker's repositories at dockerproject.org were shut down in 2020",
    cures: { "use download.docker.com, whose packages are docker-ce and containerd.io": "" },
  },
  {
    id: "packages/signing-key",
    says: ["The repository https://pkgs.k8s.io/core:/stable:/v1.{minor}/deb InRelease is not signed"],
    isLastResort: true,
    confidence: "likely",
    message: "the keyring's copy of the repository's key has expired, or is not at the path that `signed-by` names",
    cures: { "download Release.key of a current version into that keyring, and run `apt-get update`": "" },
  },
  {
    id: "host/package-hold",
    says: ["<No package|No match for argument:> –disableexcludes"],
    confidence: "certain",
    message:
      "the option was copied with a typographic dash, so it is taken for a package and the `exclude` line still holds",
    cures: { "type it with two hyphens: --disableexcludes=kubernetes": "" },
  },
]);
