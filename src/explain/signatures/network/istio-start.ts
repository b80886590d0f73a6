import { unlessHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** Istio's own Pods, a sidecar, or the init container that meshes share, do not start. */
export const istioStartSignatures = signatures({ from: "Istio", causes: ["unreachable"] }, [
  {
    id: "network/mesh-init-fails",
    summary: "A mesh's init container cannot redirect the Pod's traffic",
    says: ["iptables: Chain already exists"],
    when: ["<ISTIO_|PROXY_INIT>"],
    causes: ["crash"],
    message:
      "the init container runs a second time in a Pod that has its rules already, because something on the node (`docker system prune`) removed the finished one",
    cures: { "delete the Pod, and stop pruning containers on the nodes": "" },
  },
  {
    id: "network/mesh-init-fails",
    says: [
      "<iptables table nat: Permission denied (you must be root)|Could not fetch rule set generation id: Permission denied (you must be root)|Fatal: can't open lock file /run/xtables.lock>",
    ],
    when: ["<istio|linkerd>"],
    causes: ["crash"],
    message:
      "the init container may not run iptables: it needs root with NET_ADMIN and NET_RAW, which the Pod's `securityContext`, a policy or SELinux denies",
    cures: {
      "use the mesh's CNI plugin, which needs no init container, or allow it those (for Linkerd, `proxyInit.runAsRoot=true`)":
        "",
    },
  },
  {
    id: "network/mesh-init-fails",
    says: [
      "unable to initialize table nat",
      "iptables: No chain/target/match by that name",
      "RULE_APPEND failed (No such file or directory)",
      "can't initialize iptables table nat: Table does not exist",
      "executeIptablesRestoreCommand",
    ],
    when: ["<istio|linkerd>"],
    causes: ["crash"],
    message:
      "the init container cannot write its iptables rules: the node has not loaded the NAT modules, as on RHEL 8 and later, which use nftables",
    cures: {
      "load them on every node, now and at boot, or use the mesh's CNI plugin or nft mode":
        "sudo modprobe -a br_netfilter nf_nat xt_REDIRECT xt_owner iptable_nat iptable_mangle iptable_filter",
    },
  },
  {
    id: "network/mesh-init-fails",
    says: ["<iptables validation failed|Istio iptables validation>", "Error connecting to 127.0.0.6:15002"],
    unless: ["Validation passed"],
    causes: ["crash"],
    message:
      "the mesh's CNI plugin did not set this Pod up: it was not ready on the node yet, has the wrong folders, or another network (Cilium's `cni.exclusive`) removed its config",
    cures: {
      "check that istio-cni-node runs there with the platform's CNI folders, set `cni.exclusive=false` for Cilium, and delete the Pod":
        "",
    },
  },
  {
    id: "network/mesh-not-ready",
    summary: "The Istio sidecar gets no configuration",
    says: [
      "Envoy proxy is NOT ready",
      "failed to warm certificate",
      "config not received from <Pilot|XDS server>",
      "gRPC config stream<| to xds-grpc> closed: 14, <no healthy upstream|connection error|upstream connect error>",
      "gRPC config stream to xds-grpc closed since {age} ago: 14",
      ":15012: <i/o timeout|connect: connection timed out|connect: connection refused|connect: no route to host>",
    ],
    until: ["Envoy proxy is ready"],
    is: "app-fails",
    confidence: "likely",
    message: "the sidecar cannot reach istiod, or rejects its configuration",
    cures: {
      "check that istiod runs, and that DNS, firewalls and NetworkPolicies let the Pod reach it on 15012":
        "istioctl proxy-status",
    },
  },
  {
    id: "network/mesh-not-ready",
    says: [":<15021|15020>/healthz/ready: dial tcp"],
    until: ["Envoy proxy is ready"],
    is: "probe-fails",
    message:
      "the Istio sidecar is not ready; for a few seconds that is normal, and longer means that it cannot reach istiod",
    cures: {
      "read its log, and check that istiod runs and can be reached on 15012":
        "kubectl logs {pod} -c istio-proxy {-n} | kubewhy explain",
    },
  },
  {
    id: "network/mesh-install-stalls",
    summary: "Istio's own Pods do not become ready",
    from: "istioctl",
    says: ["Istiod encountered an error: failed to wait for resource"],
    is: "wait-fails",
    confidence: "likely",
    message:
      "istiod does not become ready: most often no node has the 2 GiB of memory that it requests or takes workloads, or its image cannot be pulled, or the Pod network is broken",
    confirm: "kubectl -n istio-system describe pods -l app=istiod | kubewhy explain",
    cures: {
      "give the cluster more memory (8 GB for Docker Desktop or minikube) or a worker, or lower `values.pilot.resources.requests`":
        "",
    },
  },
  {
    id: "network/mesh-install-stalls",
    from: "istioctl",
    says: ["<Ingress|Egress> gateways encountered an error: failed to wait for resource"],
    is: "wait-fails",
    confidence: "likely",
    message:
      "Istio's gateway does not become ready: it cannot resolve or reach istiod, because the cluster's DNS or the network between nodes is broken, or no node has room for it",
    confirm: "kubectl -n istio-system logs deploy/istio-ingressgateway | kubewhy explain",
    cures: {
      "mend CoreDNS, and open the overlay's port and 15012 between the nodes; if its Pod is Pending, give the cluster more memory":
        "",
    },
  },
  {
    id: "network/mesh-install-stalls",
    from: "istioctl",
    says: ["no <running|ready> Istio pods in {place}", "unable to find any Istiod instances"],
    causes: ["client-fails"],
    message:
      "istioctl finds no istiod in {place|the namespace where it looks}: Istio is not installed there yet, or its Pod does not run",
    cures: { "install it, or name its namespace with -i": "istioctl install" },
  },
  {
    id: "network/mesh-not-injected",
    summary: "A Pod did not get its Istio proxy",
    says: [
      "<Failed to pull image|Back-off pulling image> auto:",
      '<Failed to pull image|Back-off pulling image> "auto" ',
      "Failed to pull image auto: … docker.io/library/auto:latest … <pull access denied|repository does not exist>",
      "docker.io/library/auto:latest",
    ],
    causes: ["pull-fails"],
    message:
      "`auto` is a placeholder that istiod's webhook replaces, and it did not: istiod was not ready yet, or injection is off for the namespace",
    cures: {
      "install istiod first, remove any `istio-injection=disabled` label, and restart the gateway":
        "kubectl rollout restart deployment {-n}",
    },
  },
  {
    id: "network/mesh-not-injected",
    says: ["[IST0102]", "[IST0103]"],
    severity: "warning",
    message: "the namespace is not labelled for injection, or the Pod is older than the label",
    cures: { "label it, and restart its workloads": "kubectl label namespace {namespace} istio-injection=enabled" },
  },
  {
    id: "network/mesh-token",
    says: ["Unauthenticated desc = request authenticate failure"],
    causes: ["app-fails"],
    message:
      "istiod does not accept the proxy's ServiceAccount token: its audience or issuer is not the one expected, the proxy's cluster name is not istiod's, or the token has expired or is not mounted",
    confirm: "kubectl logs -n istio-system -l app=istiod --tail=200 | grep -i authenticat",
    cures: {
      "istiod's log says which: give istiod and the gateways one `global.multiCluster.clusterName`, check the nodes' clocks, and recreate the Pod":
        "",
    },
  },
  {
    id: "network/mesh-init-fails",
    says: [
      "Back-off restarting failed container <istio-init|istio-validation|linkerd-init>",
      "istio-iptables {rest…} Reason: CrashLoopBackOff",
    ],
    derive: unlessHole("rest", /Completed/i),
    unless: ["<iptables-restore|iptables:|iptables v1|iptables validation|127.0.0.6:15002|OOMKilled|xtables>"],
    confidence: "possible",
    causes: ["crash"],
    message:
      "the mesh's init container cannot redirect the Pod's traffic: the node lacks the iptables NAT modules, the container may not run as root with NET_ADMIN, or the mesh's CNI plugin is not ready there",
    confirm: "kubectl logs {pod} {-n} --all-containers | kubewhy explain",
    cures: {
      "load iptable_nat, xt_REDIRECT and xt_owner on the node, or mend the mesh's CNI plugin, and delete the Pod": "",
    },
  },
  {
    id: "network/mesh-not-ready",
    says: ["no ztunnel connection"],
    causes: ["sandbox-fails"],
    message:
      "the Pod's namespace is in ambient mode, and ztunnel is not running on its node, or is not connected to istio-cni there",
    confirm: "kubectl get pods -A -o wide -l app=ztunnel",
    cures: { "install ztunnel or mend its Pod, and let it tolerate that node's taints": "" },
  },
  {
    id: "network/no-ipv6",
    says: ["failed to start proxy: Bind([::1]:{port}"],
    causes: ["probe-fails", "unreachable"],
    message: "ztunnel listens on IPv6 too, and that is turned off on the node",
    cures: { "set IPV6_ENABLED=false in ztunnel's environment": "" },
  },
  {
    id: "network/mesh-install-stalls",
    says: ["The Kubernetes version {version} is not supported by Istio {release}. The minimum"],
    message: "this Istio is too new for Kubernetes {version}",
    cures: { "install the Istio release whose support table lists the cluster's version, or upgrade the cluster": "" },
  },
]);
