import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { EDIT_COREFILE } from "./commands.ts";
import { NO_SUCH_NAME } from "./lookups.ts";

/** A name does not resolve, and its shape says why. */
export const nameShapeSignatures = signatures({ from: "the Pod", causes: ["dns-fails"] }, [
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: whereHole("name", /^(?:[a-z]+:\/\/|\$\{?[A-Z]|undefined$|null$|None$)/),
    message:
      "`{name}` is not a host name: the setting holds a whole URL, or a variable that is unset or was not expanded",
    cures: {
      "give it the Service's bare name, with no scheme or port; in a manifest, only $(NAME) is expanded, and only from variables above it":
        "",
    },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: whereHole("name", /^host\.docker\.internal/),
    message: "host.docker.internal is a name that Docker Desktop and its like provide, and this cluster does not",
    cures: {
      "use host.minikube.internal or host.k3d.internal, the node's address from `status.hostIP`, or a Service with an EndpointSlice for the host":
        "",
    },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: whereHole(
      "name",
      /^[\w-]+\.(?:svc|(?!svc\.|pod\.)[\w-]+)\.cluster\.local\b|^[\w-]+\.svc\.[\w-]+\.cluster\.local\b/,
    ),
    unless: ["<nslookup|Server: … Address:>"],
    message: "{name} is not the form of a Service's name, which is SERVICE.NAMESPACE.svc.cluster.local",
    cures: { "write all five parts in that order, or just SERVICE.NAMESPACE": "" },
  },
  {
    id: "service/bad-external-name",
    says: NO_SUCH_NAME,
    when: ["externalName: {target}"],
    derive: whereHole("target", /^[\d.]+$|[:/]/),
    message: "an ExternalName Service is only a DNS alias, and {target} is not a host name",
    cures: {
      "name a host, with no scheme or port; for an IP address, use a Service without a selector and an EndpointSlice":
        "",
    },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: whereHole("name", /^[a-z][a-z\d-]*-[b-z\d]{8,10}-[b-df-hj-np-tv-z\d]{5}$/),
    is: "dns-fails",
    confidence: "likely",
    message: "{name} is a Pod's name, and Pods have no DNS names of their own",
    cures: {
      "call its Service; where a program announces its own address, give it `status.podIP`, or use a StatefulSet with a headless Service":
        "",
    },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: whereHole("name", /^(?:ip-\d+-\d+-\d+-\d+\b|(?:k8s-|kube-)?(?:node|worker|master|control-?plane)-?\d*$)/),
    is: "dns-fails",
    confidence: "likely",
    message: "{name} looks like a machine's name, and the cluster's DNS does not read the nodes' /etc/hosts",
    cures: {
      "call it by its address, or add it to the network's DNS, a `hosts` block of the Corefile, or the Pod's `hostAliases`":
        "",
    },
  },
  {
    id: "dns/outside-name-fails",
    says: NO_SUCH_NAME,
    derive: whereHole(
      "name",
      /^(?!.*\.(?:svc|cluster)\.).+\.(?:internal|local|lan|corp|home|intra|localdomain|home\.arpa)\.?$/,
    ),
    is: "dns-fails",
    confidence: "likely",
    message:
      "{name} is a private name that CoreDNS's upstream does not know: Pods do not see the node's /etc/hosts, mDNS or VPN's resolver",
    cures: {
      "add a server block to the Corefile that forwards that zone to its own server, or a `hosts` entry; for one Pod, use `hostAliases`":
        EDIT_COREFILE,
    },
  },
]);
