import { signatures } from "../../signature.ts";

/** kind's configuration file, and the cluster's name. */
export const kindConfigSignatures = signatures({ from: "kind", causes: ["kubelet-down"] }, [
  {
    id: "local/bad-cluster-config",
    summary: "kind or k3d refuses its configuration file",
    says: [
      "unknown apiVersion: kind.",
      "no kind <Cluster|Config> is registered for version kind.",
      "decoding failure: no kind <Cluster|Config> is registered for version kind.{version} in scheme pkg/runtime/scheme.go",
      "failed to create cluster: <unknown apiVersion|unknown kind|could not determine kind / apiVersion for config|unable to decode config|invalid configuration for node>",
      "must have at least one control-plane node",
      "field {field} not found in type v1alpha4.",
      "is not a valid node role",
      "is not a valid cluster name, cluster names must match",
    ],
    also: ["field {field} not found in type <v1alpha3|v1alpha4>."],
    confidence: "certain",
    message: "kind refuses the cluster's name or file[[: `{field}` is misspelt, or indented under the wrong key]]",
    cures: {
      "use `kind: Cluster` and `apiVersion: kind.x-k8s.io/v1alpha4`, with `role`, `image`, `extraPortMappings` and `extraMounts` under each item of `nodes`, and a lowercase name":
        "",
    },
    cases: [
      {
        when: ["is registered for version kind."],
        message: "this kind is older than the config's `apiVersion`; kind.x-k8s.io/v1alpha4 came with 0.6",
        cures: { "upgrade kind": "kind version" },
      },
      {
        when: ["unknown kind for apiVersion"],
        message: "the config lacks the line `kind: Cluster`",
      },
      {
        when: ["unknown apiVersion: kind."],
        message:
          "the config's `apiVersion` is of another release of kind; since 0.9 it reads only kind.x-k8s.io/v1alpha4",
      },
      {
        when: ["port mapping with same listen address"],
        message: "the config maps one host port twice",
        cures: { "give each mapping its own `hostPort`": "" },
      },
      {
        when: ["is not a valid cluster name"],
        message: "a cluster's name may have only lowercase letters, digits, dots and hyphens",
        cures: { "choose such a name": "" },
      },
      {
        when: ["must have at least one control-plane node"],
        message: "the config's `nodes` has no item with `role: control-plane`",
      },
    ],
  },
  {
    id: "local/bad-cluster-config",
    says: ["failed to create cluster: error reading file: open {path}: <no such file|The system cannot find>"],
    confidence: "certain",
    message: "there is no file {path} for --config, seen from the working directory",
    cures: { "write the file, or give its full path": "" },
  },
  {
    id: "local/bad-cluster-config",
    says: [
      "<userland proxy|Ports are not available>: … listen <tcp|tcp4> {address}: bind: cannot assign requested address",
    ],
    confidence: "certain",
    message:
      "the cluster is to listen at {address}, which is on none of this machine's interfaces, as with a cloud VM's public address",
    cures: {
      "set `apiServerAddress` or `listenAddress` to the machine's private address, and list the public one in `certSANs`":
        "",
    },
  },
  {
    id: "local/bad-cluster-config",
    says: ["Command Output: Error: statfs {path}: no such file or directory"],
    message:
      "the node is to mount {path}, which does not exist on the host or in Podman's machine, and Podman does not create it",
    cures: { "create it, or correct `hostPath` under `extraMounts`": "" },
  },
  {
    id: "local/bad-cluster-config",
    says: ["sethostname: invalid argument"],
    causes: ["kubelet-down", "sandbox-fails", "crash"],
    message:
      "the container's hostname is longer than 64 characters; kind builds it from the cluster's name and the node's role",
    cures: { "use a shorter name": "" },
  },
  {
    id: "local/bad-cluster-config",
    says: ["failed to patch containerd config"],
    confidence: "certain",
    message: "an item of `containerdConfigPatches` is not valid TOML, as when a registry's name lacks its quotes",
    cures: { "mend it, and write it as a block after `- |-`": "" },
  },
  {
    id: "local/bad-cluster-config",
    says: ["failed to generate kubeadm config content: failed to find an object with {target} to apply the patch"],
    confidence: "certain",
    message: "a kubeadm patch names an `apiVersion` that kind does not use for this node image's Kubernetes version",
    cures: { "give it that version's; a current kind lets a merge patch leave `apiVersion` out": "" },
  },
]);
