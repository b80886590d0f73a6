import { signatures } from "../../signature.ts";

/** What a kubelet remembers, in memory and on disk, and can lose track of. */
export const kubeletStateSignatures = signatures(
  { from: "the kubelet", causes: ["kubelet-down"], confidence: "certain" },
  [
    {
      id: "kubelet/stale-cache",
      summary: "The kubelet has lost track of a ConfigMap or Secret",
      says: ["failed to sync <configmap|secret> cache", "object {object} not registered"],
      is: "mount-fails",
      confidence: "possible",
      severity: "warning",
      until: ["Started container"],
      message:
        "the kubelet could not fetch a ConfigMap or Secret in time; that passes by itself, unless the node cannot reach the API server",
      cures: { "if the Pod stays stuck, delete it or restart the kubelet, and upgrade to a current patch release": "" },
    },
    {
      id: "kubelet/stale-checkpoint",
      summary: "The kubelet's CPU or memory checkpoint no longer fits",
      says: [
        "could not restore state from checkpoint",
        "please drain this node and delete the <CPU|memory> manager checkpoint",
      ],
      message: "the manager's policy or the machine's size has changed since the kubelet wrote its checkpoint",
      cures: {
        "drain the node, and delete the checkpoint":
          "sudo rm -f /var/lib/kubelet/{cpu,memory}_manager_state && sudo systemctl restart kubelet",
      },
      cases: [
        {
          when: ["from checkpoint: <invalid character|checkpoint is corrupted|unexpected end of JSON>"],
          message: "the kubelet's checkpoint file is damaged, as after a power cut, or was written by another version",
          cures: { "drain the node, delete the file that the message names, and restart the kubelet": "" },
        },
      ],
    },
    {
      id: "kubelet/orphaned-pod",
      summary: "A deleted Pod's folder is still on the node",
      says: ["orphaned pod {uid} found, but"],
      severity: "warning",
      causes: [],
      message: "the kubelet cannot clear the volume folder of a Pod that is gone; it only fills the log",
      cures: { "check that nothing is mounted below /var/lib/kubelet/pods/{uid}, and remove that directory": "" },
    },
    {
      id: "kubelet/damaged-file",
      summary: "One of the kubelet's files is empty",
      says: [
        "kubelet config file {path} was empty",
        "could not convert data from {path} into cert/key pair: tls: failed to find any PEM data in <certificate|key> input",
      ],
      confidence: "likely",
      message: "{path} is empty or cut short, as after a power cut or a full disk",
      cures: { "restore it (config.yaml is the same on other nodes), or reset the node and join again": "" },
    },
    {
      id: "kubelet/bad-setting",
      says: [
        "<failed to run Kubelet:|Failed to initialize|error creating root directory:> … mkdir /var/lib/kubelet: read-only file system",
      ],
      message:
        "/var/lib is read-only on this node: the kernel has remounted it after disk errors, the system is immutable, or Docker is a snap",
      confirm: "findmnt -T /var/lib; sudo dmesg | grep -i remount",
      cures: {
        "repair the disk, or give the kubelet a writable --root-dir; replace a snap's Docker with the packages": "",
      },
    },
    {
      id: "kubelet/credential-provider",
      says: [
        "Failed to register CRI auth plugins … failed to validate credential provider config: … <Required value|Invalid value|Forbidden>",
        "Failed to register CRI auth plugins … no kind CredentialProviderConfig is registered",
      ],
      confidence: "certain",
      message:
        "the kubelet refuses its CredentialProviderConfig: a provider lacks `apiVersion`, `matchImages` or `defaultCacheDuration`, or the file's version is not this kubelet's (v1 came with 1.26)",
      cures: { "correct what the message names in the file of --image-credential-provider-config, and restart": "" },
    },
    {
      id: "control-plane/bad-manifest",
      says: [
        "MountVolume.SetUp failed for volume flexvolume-dir … mkdir /usr/libexec/kubernetes: read-only file system",
        "Unable to <attach or mount|mount> volumes for pod kube-controller-manager- … unmounted volumes=[flexvolume-dir] … timed out waiting for the condition",
      ],
      causes: ["control-plane-down", "mount-fails"],
      confidence: "certain",
      message:
        "/usr is read-only on this system, as on Flatcar and Fedora CoreOS, and kubeadm puts the FlexVolume folder there",
      cures: {
        "name a writable one, such as /opt/libexec/kubernetes/kubelet-plugins/volume/exec, as the controller manager's `flex-volume-plugin-dir` and the kubelet's `volumePluginDir`":
          "",
      },
    },
  ],
);
