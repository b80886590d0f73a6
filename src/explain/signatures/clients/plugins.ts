import { signatures } from "../../signature.ts";

/** kubectl's plugins, krew, and the other programs that kubectl runs. */
export const pluginSignatures = signatures({ from: "kubectl", causes: ["client-fails"] }, [
  {
    id: "kubectl/unknown-flag",
    says: [
      "unknown command <krew|convert|ctx|ns|neat|cert-manager|argo|node-shell|ingress-nginx|tree|cnpg|minio|rabbitmq|virt|hns|stern|whoami|view-secret|kyverno|rook-ceph|directpv|gadget|vsphere|kudo|moco|pgo> for kubectl",
    ],
    confidence: "likely",
    message: "that command is a plugin, and no program of its name, with kubectl- in front, is on the PATH",
    confirm: "kubectl plugin list",
    cures: { "install the plugin; for krew's, add ~/.krew/bin to the PATH": "" },
  },

  {
    id: "kubectl/unknown-flag",
    says: ["unable to find any kubectl plugins in your PATH"],
    message: "no folder on the PATH has a program whose name begins with kubectl-; krew's are in ~/.krew/bin",
    cures: { "add that folder to the PATH in your shell's profile, and open a new shell": "" },
  },
  {
    id: "kubectl/unknown-flag",
    says: ["unknown command <login|new-app|new-project|project|adm|rsh> for kubectl"],
    message: "that is a command of OpenShift's `oc`, and kubectl runs here, perhaps under that name",
    cures: { "install `oc` itself, and remove any alias or link that points it at kubectl": "" },
  },
  {
    id: "kubectl/version-skew",
    says: ["error: no plugins installed"],
    message: "this kubectl is older than 1.12, where plugins became programs on the PATH, so it sees none of krew's",
    confirm: "kubectl version --client; which -a kubectl",
    cures: { "upgrade kubectl, and remove the old copy from the PATH": "" },
  },
  {
    id: "kubectl/not-installed",
    says: [
      "plugin {plugin} does not exist in the plugin index",
      "failed to load plugin {plugin} from the index: open {path}: no such file or directory",
    ],
    message: "krew's index has no plugin {plugin}: the name is misspelt, or the plugin is in another index",
    confirm: "kubectl krew search",
    cures: {
      "use the listed name, with hyphens; add another index with `kubectl krew index add`, and install INDEX/NAME": "",
    },
  },
  {
    id: "kubectl/not-installed",
    says: ["plugin {plugin} does not offer installation for this platform"],
    message: "{plugin} has no build for this OS and architecture in krew's index",
    cures: { "take it from its own releases or build it; on Windows, use WSL": "" },
  },
  {
    id: "kubectl/version-skew",
    says: ["can't have a plugin without specifying file operations"],
    message: "this krew is too old to read the plugin's manifest",
    cures: { "install krew again": "" },
  },
  {
    id: "kubectl/not-installed",
    says: ["failed to run diff: executable file not found in"],
    message: "`kubectl diff` runs the program `diff`, which this machine or image does not have",
    cures: { "install diffutils, or name another program in KUBECTL_EXTERNAL_DIFF": "" },
  },
  {
    id: "kubectl/wrong-binary",
    from: "macOS",
    says: ["<kubectl|kubelogin|helm> cannot be opened because the developer cannot be verified"],
    message: "macOS has quarantined the program, since a browser downloaded it",
    cures: { "install it with Homebrew, or download it with curl and check its checksum": "" },
  },
]);
