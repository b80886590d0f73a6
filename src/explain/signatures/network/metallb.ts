import { signatures } from "../../signature.ts";

const id = "service/load-balancer-fails";

export const metallbSignatures = signatures({ from: "MetalLB", causes: ["unreachable"] }, [
  {
    id,
    says: [
      "<can't change sharing key for|existing service does not allow sharing|new service does not allow sharing>",
      "port {port} is already in use on {address}",
    ],
    when: ["<metallb|AllocationFailed|allocate IP|sharing key>"],
    message: "another Service already has the address that this one asks MetalLB for",
    cures: {
      "ask for another, or give both the same metallb.io/allow-shared-ip annotation, different ports and the same traffic policy":
        "",
    },
  },
  {
    id,
    says: [
      "{address} is not allowed in config",
      "cannot assign {address} to … no pool owns that IP",
      "unknown pool {pool}",
    ],
    when: ["<metallb|AllocationFailed|allocate IP|allocation failed>"],
    message: "the address or pool that the Service asks for is in no IPAddressPool of MetalLB",
    confirm: "kubectl get ipaddresspools -A",
    cures: { "add it to a pool in MetalLB's own namespace, or ask for one that is there": "" },
  },
  {
    id,
    says: ["no available IPs"],
    when: ["<metallb|AllocationFailed|allocate IP|allocation failed>"],
    until: ["<IPAllocated|Assigned IP>"],
    message:
      "MetalLB has no address for the Service: there is no IPAddressPool in its namespace (from 0.13 the ConfigMap is ignored), or the pool is used up or has `autoAssign: false`",
    confirm: "kubectl get ipaddresspools,l2advertisements -A",
    cures: { "create or widen an IPAddressPool in MetalLB's namespace, with an L2Advertisement": "" },
    cases: [
      {
        when: ["<address-pools:|configInline>"],
        message:
          "MetalLB reads no ConfigMap from 0.13, so it has no pool; before that, the ConfigMap had to be in its own namespace, under the name that it runs with",
      },
    ],
  },
  {
    id,
    says: ["overlaps with already defined CIDR", "invalid CIDR {range} in pool"],
    message: "MetalLB refuses a pool: its range is malformed, or overlaps another pool's",
    cures: { "write each range once, as a CIDR (one address is /32) or as FIRST-LAST": "" },
  },
  {
    id: "service/not-announced",
    says: ["No installed keys could decrypt the message"],
    message: "MetalLB's speakers have different memberlist keys, so they do not agree on who announces an address",
    cures: {
      "restart all speakers, so that they read the same Secret, and remove any second installation":
        "kubectl -n metallb-system rollout restart daemonset",
    },
  },
  {
    id: "service/not-announced",
    says: ["secret <memberlist|metallb-memberlist> not found"],
    until: ["Started container speaker"],
    causes: ["not-started"],
    message:
      "MetalLB's speakers wait for the Secret that its controller makes at start, so the controller is not running or cannot reach the API server; before 0.10 it was made by hand",
    confirm: "kubectl -n metallb-system get pods",
    cures: {
      "mend the controller's Pod (it needs a node that takes workloads), or make the Secret, with a random `secretkey`":
        "",
    },
  },
  {
    id: "service/not-announced",
    says: ["Failed to join {peer}:7946", "memberlist: … :7946: <i/o timeout|connect: no route to host>"],
    message: "MetalLB's speakers cannot reach each other on port 7946",
    cures: { "open TCP and UDP 7946 between the nodes": "" },
  },
  {
    id: "service/not-announced",
    says: [
      "speaker's node has labeled node.kubernetes.io/exclude-from-external-load-balancers",
      "nodeLabeledExcludeBalancers",
    ],
    message:
      "MetalLB announces nothing from a node with the label node.kubernetes.io/exclude-from-external-load-balancers, which control planes have",
    cures: {
      "remove it, or run the speaker with --ignore-exclude-lb":
        "kubectl label node {node} node.kubernetes.io/exclude-from-external-load-balancers-",
    },
  },
  {
    id: "service/not-announced",
    says: ["got BGP notification code {code} ({reason…})", "unexpected peer ASN"],
    message:
      "the router and MetalLB disagree on their BGP session[[ ({reason})]]: the AS numbers or the password differ, or the node already peers with it for Calico",
    cures: {
      "make `myASN` and `peerASN` of the BGPPeer mirror the router's, and list every node as its neighbour; one node can have only one session with it":
        "",
    },
  },
  {
    id: "service/not-announced",
    says: ["failed to connect to peer"],
    when: ["localASN", ":179:"],
    message: "MetalLB's speaker cannot open its BGP session: the router does not list this node, or TCP 179 is blocked",
    cures: { "add every node as a neighbour on the router, and open TCP 179": "" },
  },
  {
    id,
    says: ["AddressPool is deprecated, consider using IPAddressPool"],
    severity: "note",
    message: "MetalLB says this whenever it looks for pools of the old kind, even if there are none",
    cures: {},
  },
  {
    id: "service/not-announced",
    says: ["Encryption is configured but remote state is not encrypted"],
    severity: "note",
    message:
      "something other than a speaker calls the speakers' port 7946, most often a Prometheus that scrapes every port",
    cures: { "have it scrape only the port `monitoring`": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["denied the request: resource must be created in {home} namespace"],
    causes: ["refused"],
    message: "MetalLB reads its pools and advertisements only in its own namespace, {home}",
    cures: { "set `metadata.namespace: {home}`": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["new config not compatible with assigned IPs"],
    message: "the new pools leave out an address that a Service still has, so MetalLB keeps its old configuration",
    cures: {
      "restart the controller, which gives such Services new addresses":
        "kubectl -n metallb-system rollout restart deployment",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["service can not have both {annotation} and svc.Spec.LoadBalancerIP"],
    message: "the Service asks for its address twice, with MetalLB's annotation and with `spec.loadBalancerIP`",
    cures: { "remove `spec.loadBalancerIP`": "" },
  },
  {
    id: "service/not-announced",
    says: ["the interfaces specified by LB IP {address} doesn't exist in assigned node"],
    message: "the L2Advertisement's `interfaces` names none that the announcing node has",
    cures: { "list that node's interface there, or remove `interfaces`": "" },
  },
  {
    id: "service/not-announced",
    says: ["referencing non existing bfd profile"],
    message:
      "a BGPPeer names a BFDProfile that is not in MetalLB's namespace, so the speakers refuse the whole configuration",
    cures: { "create the BFDProfile there, or remove `bfdProfile`": "" },
  },
  {
    id: "service/not-announced",
    says: ["arping … Received 0 response(s)", "arping … 0 packets received, 100% unanswered"],
    when: ["metallb"],
    is: "unreachable",
    confidence: "likely",
    message:
      "no speaker answers ARP for the address, most often because no L2Advertisement covers its pool; otherwise the Service has no ready endpoints, or the only nodes are labelled exclude-from-external-load-balancers",
    confirm: "kubectl get l2advertisements -A",
    cures: { "create an L2Advertisement in MetalLB's namespace": "" },
  },
  {
    id: "service/not-announced",
    says: ["creating <ARP|NDP> responder for … <operation not permitted|permission denied>"],
    message: "MetalLB's speaker may not open raw sockets: it lacks the NET_RAW capability, or does not run as root",
    cures: {
      "restore the speaker's `securityContext` from MetalLB's manifest, and check that no policy rewrites it": "",
    },
  },
  {
    id: "service/no-load-balancer",
    says: ["Your input value ({range}) is not a valid IP Range"],
    causes: ["client-fails"],
    message: "MicroK8s's metallb add-on takes a CIDR or a range with both addresses in full, and {range} is neither",
    cures: { "write it in a form like 10.0.0.100-10.0.0.120": "" },
  },
  {
    id: "service/no-load-balancer",
    says: ["configInline is no longer supported"],
    causes: ["client-fails"],
    message:
      "from 0.13, MetalLB takes its addresses from an IPAddressPool, and no longer from the chart's `configInline`",
    cures: { "remove that value, and create an IPAddressPool and an L2Advertisement or BGPAdvertisement": "" },
  },
  {
    id: "service/not-announced",
    says: ["ARPING {address} Timeout"],
    when: ["metallb … <wlan0|wifi|wi-fi>", "<wlan0|wifi|wi-fi> … metallb"],
    message:
      "the node that announces {address} is on Wi-Fi, whose adapter passes on no ARP requests for addresses that are not its own",
    cures: { "use a cable, or put the adapter in promiscuous mode": "sudo ip link set wlan0 promisc on" },
  },
]);
