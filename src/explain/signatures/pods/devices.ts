import { signatures } from "../../signature.ts";

/** A node's devices, used from a container. */
export const deviceSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/needs-privilege",
    says: [
      "</dev/dri/|/dev/kfd|/dev/ttyUSB|/dev/ttyACM|/dev/serial/|/dev/video|/dev/kvm|/dev/fuse> …: Operation not permitted",
      "Operation not permitted, cannot open /dev/",
    ],
    unless: ["<minikube start|docker run|qemu-system>"],
    message:
      "the container is not allowed to use this device: mounting it with a hostPath makes it visible, and gives no access to it",
    cures: {
      "request the device from a device plugin; a privileged container also gets it, along with all else on the node":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: [
      "</dev/dri/|/dev/kfd|/dev/ttyUSB|/dev/ttyACM|/dev/serial/|/dev/video> …: Permission denied",
      "Permission denied, cannot open /dev/",
    ],
    message:
      "the container's user is not in the group that owns the device on the node, such as render, video or dialout",
    cures: { "add that group's number, as `ls -ln` on the node shows it, to the Pod's `supplementalGroups`": "" },
  },
  {
    id: "container/permission-denied",
    says: ["cannot open /dev/cdi-block-volume: Permission denied"],
    message: "the runtime gives a block volume's device to root, whatever user the Pod runs as",
    cures: {
      "set `device_ownership_from_security_context = true` in containerd or CRI-O on the nodes (in k3s and RKE2, `nonroot-devices: true`)":
        "",
    },
  },
]);
