import { signatures } from "../../signature.ts";

/** Buildah, Podman and BuildKit, run inside a Pod. */
export const imageBuilderSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/needs-privilege",
    says: [
      "Error during unshare(CLONE_NEWUSER): <Operation not permitted|Function not implemented>",
      "cannot clone: Operation not permitted … <user namespaces are not enabled|cannot re-exec process>",
    ],
    message: "the builder must make a user namespace, which the container's seccomp profile forbids",
    cures: {
      "give this Pod a seccomp profile that allows `unshare` and `clone`; Unconfined does, at the cost of that protection":
        "",
    },
  },
  {
    id: "container/needs-privilege",
    says: [
      "/containers/storage/overlay, flags: 0x1000: permission denied",
      "error: failed to share mount point: /: permission denied",
    ],
    message: "the builder must mount, which the runtime's default AppArmor profile forbids",
    cures: {
      "give this Pod an AppArmor profile that allows mounts; Unconfined does, at the cost of that protection": "",
    },
  },
  {
    id: "container/needs-privilege",
    says: [
      "<newuidmap: write to uid_map|newgidmap: write to gid_map> failed: Operation not permitted",
      "fork/exec /usr/bin/newuidmap: operation not permitted",
    ],
    message:
      "newuidmap needs the capabilities SETUID and SETGID and privilege escalation, which the container is denied",
    cures: {
      "add the two, and set `allowPrivilegeEscalation: true` for this container alone; its setuid programs can then become root in it":
        "",
    },
  },
]);
