import { signatures } from "../../signature.ts";
import { ON_K3S } from "../settings.ts";
import { INSTALL_FLANNEL } from "./flannel.ts";
import { hasLeft } from "./signs.ts";

/** The node's CNI programs and configs are missing, broken, or do not fit each other. */
export const cniFileSignatures = signatures({ from: "the network plugin", causes: ["sandbox-fails"] }, [
  {
    id: "host/cni-plugin",
    says: ["failed to find plugin {plugin} in path [{folder…}]"],
    derive: ({ paste, found: { plugin = "" } }) => {
      const [addOn] = /^(?:flannel|calico|cilium|weave)/.exec(plugin) ?? [];
      return addOn && paste.find(hasLeft(addOn)) ? {} : undefined;
    },
    message: "the config of a removed network is left in /etc/cni/net.d, and its program `{plugin}` is gone",
    cures: { "delete that file on every node, and restart the runtime": "" },
  },
  {
    id: "host/cni-plugin",
    says: ["failed to find plugin {plugin} in path [{folder…}]", "failed to find plugin {plugin} in path"],
    confidence: "certain",
    causes: ["network-agent-fails"],
    message:
      "the CNI plugins are not installed in {folder|the runtime's folder}, where the runtime looks for `{plugin}`; some distributions put them elsewhere (/usr/libexec/cni, /usr/lib/cni)",
    confirm: "ls /opt/cni/bin /usr/lib/cni /usr/libexec/cni /etc/cni/net.d",
    cures: {
      "install the CNI plugins (kubernetes-cni, or containernetworking/plugins) there, or point containerd's `bin_dir` or CRI-O's `plugin_dirs` at the folder that has them, such as /opt/cni/bin":
        "",
      "if that network was uninstalled, delete its leftover file from /etc/cni/net.d": "",
    },
    cases: [
      {
        when: ["in path [/usr/<lib|libexec>/cni"],
        message:
          "network add-ons install into /opt/cni/bin, but the runtime, as the distribution's package sets it up, looks for `{plugin}` in {folder|another folder}",
        cures: {
          "set containerd's `bin_dir` to /opt/cni/bin, or add that to CRI-O's `plugin_dirs`, and restart the runtime":
            "sudo systemctl restart containerd",
        },
      },
      {
        when: ["<in path [/var/lib/rancher|in path [/var/snap/microk8s|in path [/home/kubernetes/bin>"],
        message:
          "this distribution keeps its CNI programs in {folder|a folder of its own}, and `{plugin}` was installed elsewhere, usually in /opt/cni/bin",
        cures: {
          "give the add-on that folder as its CNI binary directory, and the distribution's config directory too": "",
        },
      },
      {
        when: ["failed to find plugin flannel"],
        message:
          "the flannel program is not in {folder|/opt/cni/bin}: the CNI plugins dropped it in 1.0, and only flannel's newer manifests install it",
        cures: {
          "apply flannel's current manifest": INSTALL_FLANNEL,
          "if you have left flannel, delete its file from /etc/cni/net.d": "",
        },
      },
      {
        when: ["failed to find plugin <calico|cilium-cni|weave-net|multus|istio-cni|aws-cni>"],
        message:
          "`{plugin}` is not in {folder|the runtime's folder}: its DaemonSet has not installed it there, or was removed and its config left",
        cures: {
          "check that DaemonSet's Pod on the node and its CNI binary directory; if it is gone, delete its file from /etc/cni/net.d":
            "",
        },
      },
      {
        when: ["<fedora|cri-o|crio>"],
        message:
          "the runtime looks for `{plugin}` in {folder|/opt/cni/bin}, and the distribution's package puts the CNI plugins in /usr/libexec/cni, if it is installed",
        cures: {
          "list both folders in CRI-O's `plugin_dirs`, or install the plugins in /opt/cni/bin, and restart the runtime":
            "",
        },
      },
    ],
  },
  {
    id: "host/cni-plugin",
    says: ["fork/exec /opt/cni/bin/{plugin}: <exec format error|permission denied|no such file or directory>"],
    message:
      "the node cannot run /opt/cni/bin/{plugin}: it is built for another CPU, is empty or not executable, or /opt is mounted noexec",
    confirm: "file /opt/cni/bin/*",
    cures: { "install the CNI plugins for the node's architecture again, and restart the network add-on's Pod": "" },
  },
  {
    id: "network/incompatible-cni",
    summary: "The CNI plugins are older than their config",
    says: [
      "incompatible CNI versions",
      "does not support config version",
      "unsupported CNI result version",
      "invalid version : the version is empty",
      "cannot convert version",
    ],
    causes: ["network-agent-fails"],
    message:
      "the plugins in /opt/cni/bin are older than the `cniVersion` of the config in /etc/cni/net.d, or that has none",
    cures: {
      "upgrade the CNI plugins to 1.1.1 or later, or set a `cniVersion` that they support, such as 0.3.1, in the config (for flannel, in its ConfigMap)":
        "",
    },
    cases: [
      {
        when: ON_K3S,
        message: "an old config.toml.tmpl points k3s's containerd at the CNI plugins of an earlier release",
        confirm: "sudo grep -r bin_dir /var/lib/rancher/k3s/agent/etc/containerd",
        cures: {
          "remove the template or correct its `bin_dir`, and restart k3s; if there is none, upgrade the plugins in /opt/cni/bin":
            "",
        },
      },
      {
        when: ["<cbr0|plugin flannel does not support config version>"],
        message: "flannel's CNI config has no `cniVersion`, which is required from Kubernetes 1.16",
        cures: {
          'add `"cniVersion": "0.3.1"` to cni-conf.json in its ConfigMap, or apply its current manifest':
            INSTALL_FLANNEL,
        },
      },
    ],
  },
  {
    id: "network/bad-cni-config",
    summary: "A file in /etc/cni/net.d cannot be read",
    says: [
      "<Error loading CNI config list file|Error loading CNI config file|failed to load CNI config list file|failed to load CNI config file> {config}: error",
      "invalid cni config",
      "error parsing configuration<| list>: <missing type|no name|no plugins key|unexpected end of JSON input|invalid character>",
      "failed to load netconf: <invalid character|json:|unexpected end>",
      "<failed (add):|network:> missing network name",
      "failed to parse network configuration",
    ],
    causes: ["no-network"],
    message:
      "the CNI config[[ {config}]] is empty or not valid: it needs to be JSON with a `name` and a `type`; a list of `plugins` needs the ending .conflist, and a single plugin .conf",
    confirm: "sudo head -n 50 /etc/cni/net.d/*",
    cures: { "mend, rename or delete that file, and restart the network add-on's Pod and the runtime": "" },
  },
  {
    id: "network/bad-cni-config",
    says: [
      "network: invalid CIDR address:",
      "failed (add): invalid CIDR address:",
      "<network for sandbox|error adding container to network|IPAM details from the CNI conf file> … invalid CIDR address:",
    ],
    message:
      "a `subnet` or route in the node's CNI config is empty or is no CIDR range, as when a template was filled in before the node had a Pod range",
    confirm: "sudo cat /etc/cni/net.d/*",
    cures: { "correct it, in a form like 10.244.0.0/24, or delete the file and restart the network add-on": "" },
  },
  {
    id: "network/bad-cni-config",
    says: ["<IPAM config missing ipam key|no IP ranges specified|IPAM plugin returned missing IP config>"],
    message: "the CNI config has no `ipam` section, or no `subnet` or `ranges` in it",
    confirm: "sudo cat /etc/cni/net.d/*",
    cures: { "give it `host-local` with the node's Pod range, or delete the file and install a network add-on": "" },
    cases: [
      {
        when: ["<pod-network-cidr|cluster-cidr|podSubnet:>{cidr}/<24|25|26> ", "CIDRNotAvailable"],
        message:
          "the cluster's Pod range is too small: each node takes a whole /24, so this one has none to write into its CNI config",
        cures: {
          "use a wider range, such as a /16; the simplest way is a new cluster, so back up what this one holds": "",
        },
      },
    ],
  },
  {
    id: "network/bad-cni-config",
    says: [
      "Network {range} too small to allocate from",
      "Network has host bits set",
      "<RangeStart|RangeEnd> {address} not in network",
    ],
    message:
      "the `subnet` in the CNI config is not a usable network: it is too small, has host bits set, or does not contain its range",
    confirm: "sudo cat /etc/cni/net.d/*",
    cures: { "write the network's own address and size, in a form like 10.244.1.0/24": "" },
  },
  {
    id: "network/bad-cni-config",
    says: [
      "<can't create|cannot create regular file> <|/host></etc/cni/net.d/|/opt/cni/bin/>{target}: Permission denied",
    ],
    causes: ["network-agent-fails", "crash"],
    message:
      "the add-on's init container may not write {target|its file} on the node: SELinux forbids it, or the CNI folder belongs to another user than root",
    confirm: "getenforce; ls -ldZ /etc/cni/net.d /opt/cni/bin",
    cures: {
      "give the folders to root; under SELinux, run that init container privileged, as the label container_file_t would open them to every container that mounts them":
        "",
    },
  },
]);
