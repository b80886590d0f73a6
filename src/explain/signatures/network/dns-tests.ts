import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** A test of the cluster's DNS fails, or only seems to. */
export const dnsTestSignatures = signatures({ from: "the Pod", causes: ["dns-fails"] }, [
  {
    id: "dns/search-misses",
    summary: "nslookup shows the search domains that it tried in vain",
    says: ["<server can't find|Can't find> {name}.<svc.|>cluster.local: <NXDOMAIN|No answer>"],
    when: ["Name: {found}.svc.cluster.local Address"],
    derive: ({ found }) => (found.found?.startsWith(`${found.name?.split(".")[0]}.`) ? {} : undefined),
    severity: "note",
    message:
      "BusyBox's nslookup prints a miss for each search domain; the name did resolve, as {found}.svc.cluster.local",
    cures: {},
  },
  {
    id: "dns/node-resolver",
    says: ["<Server:|Address:> <127.0.0.53|8.8.8.8|1.1.1.1> … server can't find {name}: <NXDOMAIN|SERVFAIL>"],
    derive: whereHole("name", /^kubernetes\.default$|\.svc(?:\.cluster\.local)?\.?$/),
    message: "{name} was asked of the machine's resolver, which knows no Services; only Pods use the cluster's DNS",
    cures: { "look it up from a Pod; with `hostNetwork`, set `dnsPolicy: ClusterFirstWithHostNet`": "" },
  },
  {
    id: "dns/unavailable",
    from: "the Pod",
    says: ["nslookup: can't resolve {name}"],
    derive: whereHole("name", /^kubernetes$/),
    unless: ["<kubernetes.default.svc|cat /etc/resolv.conf>"],
    causes: ["dns-fails"],
    message:
      "the Service `kubernetes` always exists, so either the Pod is outside the namespace `default`, or it does not reach CoreDNS: that is not ready, or kube-proxy or the routes between the nodes do not work",
    confirm: "kubectl -n kube-system get pods,endpoints -l k8s-app=kube-dns -o wide",
    cures: {
      "ask for kubernetes.default; if that fails too, mend CoreDNS, load br_netfilter, and let Pod traffic pass between the nodes":
        "",
    },
  },
  {
    id: "dns/test-name-fails",
    from: "dig",
    says: ["status: NXDOMAIN … ;{name}. IN A"],
    unless: ["+search"],
    derive: whereHole("name", /^[\w-]+(?:\.default)?$/),
    message: "dig does not use the Pod's search domains, so it cannot find the short name {name}",
    cures: { "add +search, or ask for the full name": "dig +search {name}" },
  },
  {
    id: "dns/test-name-fails",
    from: "BusyBox",
    says: ["*** Can't find {name}: No answer"],
    unless: ["Name: {found} Address"],
    derive: whereHole("name", /^(?!kubernetes\b)/),
    is: "dns-fails",
    confidence: "likely",
    message:
      "nslookup in BusyBox after 1.28 mishandles search domains, and fails on {name} even when the Service exists",
    cures: { "use busybox:1.28, or ask for the full name, SERVICE.NAMESPACE.svc.cluster.local": "" },
  },
]);
