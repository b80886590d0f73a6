import { signatures } from "../../signature.ts";

/** Multus, and the plugins of secondary networks. */
export const multusSignatures = signatures({ from: "Multus", causes: ["sandbox-fails"] }, [
  {
    id: "network/attachment-missing",
    summary: "Multus does not find a network that the Pod asks for",
    says: [
      "cannot find <a|> network-attachment-definition ({network}) in namespace ({namespace})",
      "network-attachment-definitions.k8s.cni.cncf.io {network} not found",
    ],
    message: "the Pod asks for the NetworkAttachmentDefinition {network}, which is not in its namespace",
    confirm: "kubectl get network-attachment-definitions -A",
    cures: { "create it there, or write NAMESPACE/NAME in the annotation k8s.v1.cni.cncf.io/networks": "" },
  },
  {
    id: "network/attachment-without-link",
    summary: "A secondary network names an interface that the node lacks",
    says: [
      "failed to lookup master {link}: Link not found",
      "error adding container to network … <: Link not found|failed to find host device>",
    ],
    message: "the network's `master` or device[[, {link},]] does not exist on the Pod's node",
    confirm: "ip -brief link",
    cures: {
      "name the node's real interface in the NetworkAttachmentDefinition, or keep the Pod to the nodes that have it":
        "",
    },
  },
  {
    id: "network/calico-token",
    says: ["Multus: … error <getting pod|waiting for pod>: Unauthorized", "Multus: … error getting k8s client"],
    message:
      "the token in Multus's kubeconfig on this node is no longer valid: it has expired, or Multus was removed and its config left",
    cures: {
      "restart the Multus Pod on that node, which writes a new one; if Multus is gone, delete 00-multus.conf from /etc/cni/net.d":
        "",
    },
  },
  {
    id: "network/addresses-used-up",
    says: ["Could not allocate IP in range"],
    message: "the secondary network's range is used up, often by Whereabouts' reservations for Pods that are gone",
    confirm: "kubectl get ippools.whereabouts.cni.cncf.io -A -o yaml",
    cures: {
      "widen `range` in the NetworkAttachmentDefinition, or have Whereabouts' reconciler release the stale ones": "",
    },
  },
  {
    id: "network/attachment-without-device",
    summary: "An SR-IOV network is given no device",
    says: ["VF pci addr is required"],
    message:
      "the Pod gets no virtual function: it does not request the device plugin's resource, or the NetworkAttachmentDefinition does not name it",
    cures: {
      "annotate the definition with k8s.v1.cni.cncf.io/resourceName, and add that resource to the container's requests and limits":
        "",
    },
  },
  {
    id: "network/attachment-without-link",
    says: ["failed to create <macvlan|ipvlan>: <device or resource busy|operation not supported|invalid argument>"],
    message:
      "the node cannot add this interface to its `master`: that already carries the other kind (macvlan or ipvlan) or is in a bridge, the MTU is larger than its own, or the kernel lacks the module",
    cures: { "use one kind for each `master`, name the bridge itself if there is one, and load the module": "" },
  },
  {
    id: "network/agent-not-running",
    says: ["plugin type=<consul-cni|istio-cni|linkerd-cni|kuma-cni> … failed (<add|delete>): … Unauthorized"],
    causes: ["sandbox-fails", "stuck-deleting"],
    message:
      "the token that the mesh's CNI plugin keeps on this node is no longer valid: it has expired, or the mesh was removed and its entry left in the CNI config",
    cures: {
      "restart the mesh's CNI DaemonSet; if the mesh is gone, take its plugin out of the file in /etc/cni/net.d": "",
    },
  },
  {
    id: "network/attachment-missing",
    says: ["GetCNIConfigFromFile: <No networks found in|no network available in the name>"],
    message:
      "the NetworkAttachmentDefinition has no `spec.config`, so Multus looks for a file on the node, and finds none of that name",
    cures: { "put the CNI config in `spec.config`, or the file in Multus's `confDir` on every node": "" },
  },
  {
    id: "network/bad-cni-config",
    from: "the network plugin",
    says: ["must be called as chained plugin"],
    message:
      "a plugin such as portmap or bandwidth runs first, or gets no result from the one before it, as when the config's `cniVersion` is missing",
    confirm: "sudo cat /etc/cni/net.d/*",
    cures: {
      "list it after the plugin that makes the interface, and give the list a `cniVersion` of 0.3.1 or later": "",
    },
  },
  {
    id: "network/bad-cni-config",
    says: ["<Delegate add|error adding container to network> … missing network name"],
    message: "the CNI config in the NetworkAttachmentDefinition has no `name`",
    cures: { 'add "name" and "cniVersion" to the JSON in its `spec.config`': "" },
  },
  {
    id: "network/agent-not-running",
    says: ["error dialing DHCP daemon"],
    message: "the network's `ipam` is dhcp, and the CNI plugins' DHCP daemon does not run on the node",
    cures: { "run `/opt/cni/bin/dhcp daemon` on every node, as a service or a DaemonSet, or use whereabouts": "" },
  },
  {
    id: "network/attachment-missing",
    says: [
      "failed to parse pod Network Attachment Selection Annotation JSON format",
      "parsePodNetworkObjectName: Invalid network object",
    ],
    message:
      "the Pod's annotation k8s.v1.cni.cncf.io/networks is neither valid JSON nor a list of NAMESPACE/NAME@INTERFACE",
    cures: { "write the names separated by commas, or a JSON list with double quotes and no trailing comma": "" },
  },
  {
    id: "network/attachment-missing",
    says: ["namespace isolation <enabled, annotation violates permission|violation>"],
    message: "Multus isolates namespaces, and the Pod asks for a network of another one",
    cures: {
      "create the NetworkAttachmentDefinition in the Pod's namespace, or in one of Multus's `globalNamespaces`": "",
    },
  },
]);
