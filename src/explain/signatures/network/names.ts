import { unlessHole, whereHole } from "../../derive/shapes.ts";
import { type Sighting, signatures, type Values } from "../../signature.ts";
import { ON_LAPTOP, ON_MICROK8S } from "../settings.ts";
import { COREDNS, WAYS_TO_DNS } from "./dns.ts";
import { NO_SUCH_NAME, PUBLIC_NAME } from "./lookups.ts";
import { ASKS_CLUSTER_DNS, IN_A_POD, ON_HOST_NETWORK } from "./signs.ts";

const WITH_OTHER_DOMAIN = [
  "<clusterDomain|cluster domain|cluster-domain|dnsDomain|dns-domain|custom domain|not cluster.local>",
];
const WITH_USUAL_DOMAIN = [
  "<clusterDomain|cluster domain|cluster-domain|dnsDomain|dns-domain><:|=| is> cluster.local ",
];
const SHOW_DOMAIN = "kubectl -n kube-system get configmap coredns -o yaml | grep kubernetes";
const USE_OWN_DOMAIN = {
  "set the chart's or the program's `clusterDomain`, or use the short form SERVICE.NAMESPACE.svc": "",
};

/** The listed Service that the name was probably meant for. */
function meantService({ paste, found: { name = "" } }: Sighting): Values | undefined {
  const [asked = "", place] = name.split(/[.:]/);
  const services = paste.rowsOf("Service").filter((row) => row.name !== "kubernetes");
  const same = services.find((row) => row.name === asked);
  if (same) {
    const home = same.cells.NAMESPACE;
    return home && home !== "default" && home !== place ? { meant: `${asked}.${home}` } : undefined;
  }
  const alike = services.filter((row) => row.name.includes(asked) || asked.includes(row.name));
  return asked.length > 1 && !PUBLIC_NAME.test(name) && alike.length === 1 ? { meant: alike[0]?.name } : undefined;
}

function inNamedNamespace({ found: { name = "" } }: Sighting): Values | undefined {
  const [, service, place] = /^([\w-]+)\.([\w-]+)\.svc\b/.exec(name) ?? [];
  return service ? { service, place } : undefined;
}

function besideOtherNamespace({ paste, found: { name = "" } }: Sighting): Values | undefined {
  const [installed] = paste.commands.flatMap(
    ({ text }) => / (?:install|upgrade|apply|logs) .*?(?:-n|--namespace)[ =]([a-z\d-]+)/.exec(text)?.[1] ?? [],
  );
  const isAmiss = /\.default\.svc\b/.test(name) && !name.startsWith("kubernetes.");
  return isAmiss && installed && !/^(?:default|kube-system)$/.test(installed) ? { installed } : undefined;
}

/** The cluster's real domain shows in a Pod's search list, and in any Service's name that does resolve. */
function besideOtherDomain({ paste, found: { name = "" } }: Sighting): Values | undefined {
  if (!name.includes(".cluster.local")) return undefined;
  const resolved = paste.valuesOf("host", ["Name: {host} Address", "{host} has address", "PING {host} ("]);
  const domains = [
    ...paste.valuesOf("domain", ["search {own} svc.{domain} "]),
    ...resolved.flatMap((host) => /\.svc\.([a-z\d.-]*[a-z\d])/.exec(host)?.[1] ?? []),
  ];
  const [domain] = domains;
  return domain && !domains.some((each) => each.includes("cluster.local")) ? { domain } : undefined;
}

function ofIngress({ paste, line, found: { name = "" } }: Sighting): Values | undefined {
  const isListed = paste.rowsOf("Ingress").some(({ cells }) => cells.HOSTS?.split(",").includes(name));
  const isInRules = paste.find(["kind: Ingress"]) && paste.valuesOf("rule", ["- host: {rule}"]).includes(name);
  const isTried =
    /^curl (?:-\S+ )*(?:https?:\/\/)?[\w.-]+\/?$/.test(paste.commandAbove(line)) &&
    paste.find(["ingress"]) &&
    paste.find(ON_LAPTOP) &&
    !paste.find(IN_A_POD);
  return isListed || isInRules || isTried ? {} : undefined;
}

/** One name does not resolve, and the rest of the paste says why. */
export const nameSignatures = signatures({ from: "the Pod", causes: ["dns-fails"] }, [
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: besideOtherDomain,
    message: "{name} ends in cluster.local, and this cluster's domain is {domain}",
    confirm: SHOW_DOMAIN,
    cures: USE_OWN_DOMAIN,
  },
  {
    id: "dns/host-not-published",
    summary: "An Ingress's host has no DNS record",
    from: "the client",
    says: [
      "Could not resolve host: {name}",
      "{name}'s server IP address could not be found",
      "ping: cannot resolve {name}:",
    ],
    derive: ofIngress,
    causes: ["unreachable"],
    message: "{name} is only a rule of the Ingress; nothing makes a DNS record for it",
    cures: {
      "point a DNS record, or a line in /etc/hosts, at the Ingress's address (127.0.0.1 with `minikube tunnel` or kind)":
        "curl --resolve {name}:80:ADDRESS http://{name}/",
    },
  },
  {
    id: "container/unknown-host",
    says: [`lookup kubernetes.default.svc.cluster.local ${ASKS_CLUSTER_DNS}: no such host`],
    message:
      "the cluster's DNS answers, and does not know kubernetes.default.svc.cluster.local, so the cluster's domain is not cluster.local",
    confirm: SHOW_DOMAIN,
    cures: { "set the chart's or the program's `clusterDomain`, or use the short form kubernetes.default.svc": "" },
  },
  {
    id: "container/unknown-host",
    from: "CoreDNS",
    says: ["IN {name}.svc.cluster.local.{rest} udp … NXDOMAIN"],
    derive: ({ found: { rest = "" } }) => {
      const [, domain] = /(?:^|\.)svc\.(.+?)\.?$/.exec(rest) ?? [];
      return domain && domain !== "cluster.local" ? { domain } : undefined;
    },
    message: "a Pod asks for {name}.svc.cluster.local, and this cluster's domain is {domain}",
    cures: USE_OWN_DOMAIN,
  },
  {
    id: "dns/unavailable",
    says: NO_SUCH_NAME,
    derive: whereHole("name", /^kubernetes\.default(?:\.svc|\.?$)/),
    unless: ["nslookup"],
    is: "dns-fails",
    confidence: "likely",
    message:
      "{name} always exists, so the Pod does not reach the cluster's DNS: CoreDNS is down or not installed, a firewall drops traffic between nodes, or the program runs outside the cluster",
    confirm: COREDNS,
    cures: {
      "mend or restart CoreDNS (on MicroK8s, `microk8s enable dns`), open the overlay's port in the firewall, and load br_netfilter":
        "",
    },
    cases: WAYS_TO_DNS,
  },
  {
    id: "dns/node-resolver",
    from: "the client",
    says: NO_SUCH_NAME,
    when: [
      "<on|from> <the|my> <master|node|host|laptop|machine|local machine|workstation|Mac> ",
      "<port-forward|outside the cluster|outside of the cluster|locally>",
    ],
    unless: [
      "<kubectl exec|kubectl run|kubectl logs|/ #|from a pod|in a pod|inside a pod|inside the pod|from the pod>",
      ASKS_CLUSTER_DNS,
      "<pod log|pod's log|CrashLoop>",
      ...ON_LAPTOP,
    ],
    derive: whereHole("name", /\.svc(?:\.cluster\.local)?\.?(?::\d+)?$/),
    message: "{name} is known only to the cluster's DNS, which Pods use, and nodes and other machines do not",
    cures: {
      "call it from a Pod; from a node use the cluster IP, and from outside a NodePort, an Ingress or `kubectl port-forward`, and have a server such as Kafka advertise that address":
        "",
    },
  },
  {
    id: "dns/node-resolver",
    summary: "A cluster name is asked of a resolver outside the cluster",
    says: [
      "lookup {name} on <127.0.0.53|127.0.0.11|127.0.0.1|8.8.8.8|8.8.4.4|1.1.1.1|114.114.114.114|168.63.129.16|169.254.169.254|192.168.65.1|192.168.1.1|10.0.2.3|[::1]>:53: <no such host|server misbehaving>",
    ],
    derive: whereHole("name", /\.svc(?:\.cluster\.local)?\.?$/),
    message:
      "{name} was asked of the machine's resolver, which knows no Services: the caller runs outside the cluster, on the host's network, or is the node itself, as when it pulls an image",
    cures: {
      "with `hostNetwork`, set `dnsPolicy: ClusterFirstWithHostNet`; from a node or from outside, use a NodePort, an Ingress or `kubectl port-forward`":
        "",
    },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    when: WITH_OTHER_DOMAIN,
    unless: [...WITH_USUAL_DOMAIN, ...ON_HOST_NETWORK],
    derive: whereHole("name", /\.cluster\.local\b/),
    is: "dns-fails",
    confidence: "likely",
    message: "{name} assumes the cluster domain cluster.local, and this cluster has another",
    confirm: SHOW_DOMAIN,
    cures: USE_OWN_DOMAIN,
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: whereHole("name", /^[a-z][a-z\d-]*-\d+(?:\.[a-z][a-z\d.-]*)?(?::\d+)?$/),
    is: "dns-fails",
    confidence: "likely",
    message:
      "{name} does not resolve: a StatefulSet's Pod has a name only as POD.SERVICE, where SERVICE is a headless Service that `serviceName` names, and only while it is ready",
    confirm: "kubectl get services,endpoints {-n}",
    cures: {
      "create that Service with `clusterIP: None` and the Pods' selector, and set `publishNotReadyAddresses: true` if they must find each other to become ready":
        "",
    },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: meantService,
    is: "dns-fails",
    confidence: "likely",
    message:
      "{name} does not resolve: a Service is found by its exact name, and from another namespace only with that namespace; the listed one is {meant}",
    cures: { "call {meant}; if that fails too, check CoreDNS": COREDNS },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: besideOtherNamespace,
    is: "dns-fails",
    confidence: "likely",
    message: "{name} names the namespace `default`, and the application is installed in {installed}",
    confirm: "kubectl get services -A",
    cures: { "write {installed} in its place, or use the Service's bare name from its own namespace": "" },
  },
  {
    id: "container/unknown-host",
    says: NO_SUCH_NAME,
    derive: inNamedNamespace,
    unless: [...ON_HOST_NETWORK, "<microk8s|(3: Host not found)>"],
    is: "dns-fails",
    confidence: "likely",
    message:
      "{name} does not resolve: there is no Service {service} in the namespace {place}, or it is headless and has no ready Pod; otherwise the cluster's domain is not cluster.local",
    confirm: "kubectl get services,endpoints -n {place}",
    cures: {
      "correct the name and the namespace, which for a chart often hold the release's name, or install what is missing":
        "",
      "if no name resolves, check CoreDNS": COREDNS,
    },
  },
  {
    id: "container/unknown-host",
    says: [...NO_SUCH_NAME, "<dial tcp|dial udp>: lookup {name}: no such host"],
    derive: unlessHole("name", PUBLIC_NAME),
    is: "dns-fails",
    confidence: "likely",
    message:
      "{name|the name} does not resolve, because no Service has that name in the Pod's own namespace; a headless one also needs a ready Pod",
    confirm: "kubectl get services -A",
    cures: {
      "create the Service or correct its name; from another namespace, and with nginx's `resolver`, write SERVICE.NAMESPACE.svc.cluster.local":
        "",
      "with `hostNetwork`, set `dnsPolicy: ClusterFirstWithHostNet`; if no name resolves, check CoreDNS": COREDNS,
    },
    cases: [
      {
        when: ON_HOST_NETWORK,
        message: "a Pod with `hostNetwork` uses the node's resolver, which does not know {name|the Service}",
        cures: { "set `dnsPolicy: ClusterFirstWithHostNet`": "" },
      },
      {
        when: [".svc.cluster.local could not be resolved (3: Host not found)"],
        message:
          "{name|the name} does not resolve: the cluster's domain is not cluster.local, that namespace has no such Service, or nginx's `resolver` is not the cluster's DNS",
        cures: {
          "compare the name and the resolver with the Pod's /etc/resolv.conf, and check that the Service exists": "",
        },
      },
      {
        when: ["could not be resolved (3: Host not found)"],
        message: "nginx's `resolver` uses no search domains, so it finds {name|a Service} only by its full name",
        cures: { "write SERVICE.NAMESPACE.svc.cluster.local, and check that the Service exists": "" },
      },
      {
        when: ["<another|different|other|separate> namespace"],
        message:
          "{name|the name} does not resolve from another namespace: a short name finds only the Services of the Pod's own",
        cures: { "write SERVICE.NAMESPACE, or SERVICE.NAMESPACE.svc.cluster.local": "" },
      },
      {
        when: ["<docker-compose|docker compose|kompose>"],
        message:
          "no Service is called {name|that}: unlike Compose, Kubernetes gives a name only to a Service, and kompose makes one only where there are `ports`",
        cures: { "create a Service of exactly that name for the Pods; a name may not contain underscores": "" },
      },
      {
        when: ON_MICROK8S,
        message:
          "{name|the name} does not resolve: MicroK8s's dns add-on is not enabled, or no Service has that name in the Pod's namespace",
        cures: {
          "enable it, and recreate the Pods": "microk8s enable dns",
          "create the Service or correct its name": "",
        },
      },
      {
        when: ["<helm install|helm upgrade|helm chart|the chart|release name|releaseName|fullnameOverride>"],
        message:
          "no Service is called {name|that}: a chart's Services are named after the release, and this address assumes another release name, or a dependency that is not installed",
        cures: {
          "set the host in the values to the name that `kubectl get services` lists, or install under the name that the chart expects":
            "",
        },
      },
    ],
  },
  {
    id: "container/unknown-host",
    says: ["net::ERR_NAME_NOT_RESOLVED", "DNS_PROBE_FINISHED_NXDOMAIN"],
    from: "the browser",
    is: "unreachable",
    confidence: "likely",
    message:
      "the browser cannot resolve the name: it runs outside the cluster, where Services' names are unknown, and so do a frontend's scripts",
    cures: {
      "expose the backend through an Ingress and call that address, or a relative path; an Ingress's host needs a DNS record or a line in the hosts file":
        "",
    },
  },
]);
