import { signatures } from "../../signature.ts";

const USE_TALOSCONFIG = "export TALOSCONFIG=$PWD/talosconfig && talosctl config endpoint IP && talosctl config node IP";
const WITH_TALOS = ["<talos|error executing bootstrap|error applying new configuration>"];

/** Talos, whose nodes have no shell and are set up through talosctl. */
export const talosSignatures = signatures({ from: "Talos", causes: ["kubelet-down"] }, [
  {
    id: "installer/talos-access",
    summary: "talosctl cannot reach a node, or is not let in",
    says: ["error constructing client: failed to determine endpoints", "nodes are not set for the command"],
    confidence: "certain",
    message: "talosctl has no endpoint or node: a new talosconfig names none, and is not read unless it is named",
    cures: { "name the file, and put a control plane's address in it": USE_TALOSCONFIG },
  },
  {
    id: "installer/talos-access",
    says: [
      "rpc error: code = Unavailable desc = connection error: desc = transport: authentication handshake failed: … x509: certificate signed by unknown authority",
    ],
    when: WITH_TALOS,
    message:
      "the talosconfig in use is not the one generated with this node's configuration; or the node has none yet, and is still in maintenance mode",
    cures: {
      "use the talosconfig from the same `talosctl gen config`, which makes a new CA at each run": USE_TALOSCONFIG,
      "if the console says Maintenance, apply the configuration, and take the ISO out after the installation": "",
    },
  },
  {
    id: "installer/talos-access",
    says: ["rpc error: code = Unavailable … remote error: tls: certificate required"],
    when: WITH_TALOS,
    message: "the node has its configuration already, and takes --insecure only before that",
    cures: { "drop --insecure, and use the talosconfig": USE_TALOSCONFIG },
  },
  {
    id: "installer/talos-access",
    says: ["dial tcp {host}:50000: <connect: connection refused|connect: no route to host|i/o timeout>"],
    when: WITH_TALOS,
    message:
      "Talos does not answer at {host}: the node is still installing or rebooting, DHCP has given it another address, or port 50000 is blocked",
    cures: { "read its address and stage on its console, and pass that address as both -e and -n": "" },
  },
  {
    id: "installer/talos-config",
    summary: "A Talos node cannot go on with its configuration",
    says: ["specified install disk does not exist", "either install disk or diskSelector should be defined"],
    confidence: "certain",
    message:
      "`machine.install.disk` names no disk of this machine; its default, /dev/sda, is often vda or nvme0n1 there",
    cures: {
      "list the disks, name the right one, which Talos will overwrite, and apply again":
        "talosctl get disks --insecure -n IP",
    },
  },
  {
    id: "installer/talos-config",
    says: ["[talos] task startAllServices … service etcd to be up", "etcd is waiting to join the cluster"],
    until: ["service[etcd](Running): Health check successful"],
    confidence: "likely",
    message:
      "etcd waits for `talosctl bootstrap`, which has not been run; or this node cannot reach the one where it was",
    cures: { "for a new cluster, run it once, on one control plane only": "talosctl bootstrap -e IP -n IP" },
  },
  {
    id: "installer/talos-config",
    says: ["AlreadyExists desc = etcd data directory is not empty"],
    confidence: "certain",
    message: "this node is bootstrapped already, which is done only once",
    cures: { "go on with the kubeconfig": "talosctl kubeconfig" },
  },
  {
    id: "installer/talos-config",
    says: ["FailedPrecondition desc = time is not in sync yet"],
    confidence: "certain",
    message: "the node reaches no time server, and Talos starts etcd only once the clock is set",
    cures: { "let it resolve names and reach UDP 123, or name a local server in `machine.time.servers`": "" },
  },
]);
