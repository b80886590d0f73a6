import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { ON_GKE, ON_LAPTOP } from "../settings.ts";
import { STARTED } from "./milestones.ts";

const RUNTIME_PATH = /^\/(?:run|etc|var\/(?:run|lib|snap))\/.*(?:docker|containerd|crio)/;

/** Folders of the node that do not reach the Pod. */
export const hostPathSignatures = signatures({ from: "the kubelet", causes: ["mount-fails"], until: STARTED }, [
  {
    id: "volume/bad-host-path",
    says: ["hostPath type check failed: {path} is not"],
    derive: whereHole("path", RUNTIME_PATH),
    confidence: "certain",
    message:
      "the Pod mounts {path}, which belongs to a container runtime that this node does not have, or has elsewhere: most nodes run containerd, and k3s and MicroK8s keep it under paths of their own",
    confirm: "kubectl get nodes -o wide",
    cures: {
      "set the chart's runtime and socket path to the node's (/run/containerd/containerd.sock, on k3s /run/k3s/containerd/containerd.sock), or turn that mount off":
        "",
    },
  },
  {
    id: "volume/bad-host-path",
    says: [
      "mount: special device {path} does not exist",
      "hostPath type check failed: {path} is not",
      "MountVolume.NewMounter initialization failed … path {path} does not exist",
      "bind source path does not exist: {path}",
    ],
    confidence: "certain",
    message:
      "{path} does not exist on the Pod's node, or is of another type there; a hostPath or local volume does not create it",
    cures: {
      "create it on that node or mount it in (extraMounts, `minikube mount`), or use `type: DirectoryOrCreate`": "",
    },
    cases: [
      {
        when: ["<rke |rke1 |rancher/hyperkube>"],
        message:
          "RKE runs the kubelet in a container, which does not see {path} on the node; otherwise it is missing there",
        cures: { "create it on the node, and add it to the kubelet's `extra_binds` in cluster.yml": "" },
      },
      {
        when: ON_LAPTOP,
        message:
          "{path} does not exist on the node, which here is a container or VM that does not see your machine's folders",
      },
    ],
    unless: ["special device </dev/|/var/lib/kubelet/|UUID=|LABEL=>", "special device {server}:/"],
  },
  {
    id: "volume/bad-host-path",
    says: ["MountVolume.SetUp failed for volume … is not a <file|directory|socket file>"],
    unless: ["hostPath type check failed: {path} is not"],
    message: "the hostPath does not exist on the Pod's node, or is of another type there than the volume's `type` says",
    cures: { "create it on that node, or correct the volume's `path` or `type`": "" },
  },
  {
    id: "volume/bad-host-path",
    says: ["<failed to mkdir|error while creating mount source path> {path}: mkdir … read-only file system"],
    message:
      "the hostPath {path} cannot be made, because that part of the node's file system is read-only, as on Container-Optimized OS, Talos and Docker from a snap",
    cures: { "use a path that is writable on the node, such as one under /var, or a PersistentVolumeClaim": "" },
    cases: [
      {
        when: ["mkdir </Users|/host_mnt|/mnt/c>"],
        message: "the hostPath {path} is a folder of your own machine, and a hostPath is looked up on the node",
        cures: {
          "put the files into a ConfigMap or a claim; on a local cluster, mount the folder into the node (`minikube mount`, kind's extraMounts)":
            "",
        },
      },
      {
        when: ON_GKE,
        message: "GKE's Container-Optimized OS has a read-only root, so the hostPath {path} cannot be made",
      },
    ],
  },
  {
    id: "volume/bad-host-path",
    says: [
      "<spec: failed to mkdir|error while creating mount source path> {path}: mkdir … <permission denied|file exists|operation not permitted>",
    ],
    message:
      "the runtime cannot make the hostPath {path} on the node: a file, a broken link or a stale mount has its name, or it lies on a share that refuses root",
    cures: { "create the folder on the node yourself, or mend that mount; or use a PersistentVolumeClaim": "" },
  },
  {
    id: "volume/mount-not-shared",
    summary: "Mount propagation needs a shared mount on the node",
    says: ["is mounted on {path} but it is not a shared"],
    message:
      "the Pod asks for `mountPropagation`, and {path} on the node is a private mount, as under WSL and Docker Desktop",
    cures: {
      "make it shared on the node; for node-exporter, turn `hostRootFsMount` off instead":
        "sudo mount --make-rshared /",
    },
  },
  {
    id: "volume/bad-host-path",
    says: [
      "Error response from daemon: <invalid mode: /|invalid volume specification|invalid bind mount spec>",
      "invalid mount config for type bind: … <mount path must be absolute|destination can't be />",
      "includes invalid characters for a local volume name",
    ],
    message:
      "the `hostPath` or `mountPath` is not an absolute Linux path: it is relative, has a drive letter or a colon, or is `/` itself",
    cures: { "write it from the root; on Docker Desktop, C:\\data is /run/desktop/mnt/host/c/data": "" },
  },
  {
    id: "volume/bad-host-path",
    says: ["Error: <stat|lstat> /{path}: no such file or directory"],
    when: ["<CreateContainerConfigError|subPath|kubelet|Error syncing pod>"],
    causes: ["not-started"],
    message:
      "the kubelet does not find /{path}, the hostPath under a `subPath`: it is missing on the node, or the kubelet runs in a container, as under RKE",
    cures: {
      "create it on the node or set `type: DirectoryOrCreate`; under RKE, add it to the kubelet's `extra_binds`": "",
    },
  },
]);
