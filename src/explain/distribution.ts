import type { Remedy } from "../finding/finding.ts";
import { affirms } from "./affirmed.ts";
import type { Paste } from "./paste/paste.ts";
import { ON_RED_HAT } from "./signatures/settings.ts";

const INSTALL = /\bapt-get install -y ([\w -]*\w)(?= &&|$)/;
const ON_DEBIAN = ["<ubuntu|debian|apt |apt-get |dpkg >"];

/** Red Hat's names for Debian's packages, where they differ. */
const RPMS: Readonly<Record<string, string>> = {
  conntrack: "conntrack-tools",
  "glusterfs-client": "glusterfs-fuse",
  "nfs-common": "nfs-utils",
  "open-iscsi": "iscsi-initiator-utils",
};
const DEBIAN_ONLY = /\b(?:apparmor|apt-transport-https|dbus-user-session|linux-modules|software-properties)\b/;

/** Signatures install with apt; on Red Hat's family, every release of which has yum, the cure is put in its terms. */
export function forDistribution(remedy: Remedy, paste: Paste): Remedy {
  const { command = "" } = remedy;
  const packages = INSTALL.exec(command)?.[1];
  if (!packages || DEBIAN_ONLY.test(packages) || !affirms(paste, ON_RED_HAT) || affirms(paste, ON_DEBIAN))
    return remedy;
  const rpms = packages.split(" ").map((name) => RPMS[name] ?? name);
  return { ...remedy, command: command.replace(INSTALL, `yum install -y ${rpms.join(" ")}`) };
}
