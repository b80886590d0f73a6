import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { BEHIND_PROXY, ON_MICROK8S } from "../settings.ts";
import { COREDNS_LOG, EDIT_COREFILE } from "./commands.ts";
import { COREDNS } from "./dns.ts";
import { NO_SUCH_NAME, PUBLIC_NAME } from "./lookups.ts";
import { IN_A_POD, ON_ORACLE_CLOUD } from "./signs.ts";

const SERVER_FAILS = ["server can't find {name}: <SERVFAIL|REFUSED>", "lookup {name} on … :53: server misbehaving"];
const ON_A_MACHINE = [
  "<sudo |apt-get |apt |yum |dnf |kubeadm init|kubeadm config|helm repo|docker pull|docker build|git clone|minikube start|curl -|wget http|get.k3s.io|install script|on my laptop|ping: >",
  "on <127.0.0.53|127.0.0.1|127.0.0.11|[::1]|192.168.{router}|10.0.2.3|8.8.8.8|1.1.1.1>:53",
];

/** A name outside the cluster does not resolve, on a machine or in a Pod. */
export const outsideNameSignatures = signatures({ from: "the Pod", is: "dns-fails", confidence: "likely" }, [
  {
    id: "call/unknown-host",
    from: "the resolver",
    says: [
      ...NO_SUCH_NAME,
      ...SERVER_FAILS,
      "lookup {name} on … :53: <read udp|dial udp> … <i/o timeout|connection refused|network is unreachable>",
      "<lookup|ping:> {name}: Temporary failure in name resolution",
    ],
    when: ON_A_MACHINE,
    unless: IN_A_POD,
    derive: whereHole("name", PUBLIC_NAME),
    message:
      "this machine cannot resolve {name}: the DNS server in its /etc/resolv.conf is wrong or out of reach, or it reaches the internet only through a proxy; otherwise the name is misspelt",
    confirm: "cat /etc/resolv.conf; getent hosts {name}",
    cures: { "give the machine a DNS server that answers, or set HTTPS_PROXY; a private name needs the VPN": "" },
    cases: [
      {
        when: BEHIND_PROXY,
        message:
          "this machine reaches the internet only through a proxy, and the program tries to resolve {name} itself",
        cures: { "set HTTP_PROXY and HTTPS_PROXY for that program; sudo and systemd services do not inherit them": "" },
      },
    ],
  },
  {
    id: "dns/outside-name-fails",
    summary: "A Pod cannot resolve a name outside the cluster",
    says: SERVER_FAILS,
    unless: ["127.0.0.53:53"],
    derive: whereHole("name", /^(?!.*\.svc\b).+\./),
    message:
      "CoreDNS gets no good answer for {name} from its upstream server, which it takes from the node's resolv.conf",
    confirm: COREDNS_LOG,
    cures: {
      "point `forward` in the Corefile, or the nodes' resolv.conf, at a server that answers, and restart CoreDNS":
        EDIT_COREFILE,
    },
  },
  {
    id: "dns/outside-name-fails",
    says: NO_SUCH_NAME,
    derive: whereHole("name", PUBLIC_NAME),
    message:
      "the Pod cannot resolve {name}, most often because CoreDNS is down or cannot reach its upstream; if the node cannot either, the name is misspelt or lies in a private zone",
    confirm: COREDNS_LOG,
    cures: {
      "check that CoreDNS runs, that the firewall lets Pods reach it and the upstream, and that its `forward` names a server that knows the name":
        COREDNS,
      "if only Alpine images fail, a search domain of the node answers for all names: set `ndots: 1` in the Pod's `dnsConfig`":
        "",
    },
    cases: [
      {
        when: [
          "nameserver <10.|192.168.|172.>{address} nameserver <8.8.8.8|1.1.1.1|8.8.4.4>",
          "nameserver <8.8.8.8|1.1.1.1|8.8.4.4> nameserver <10.|192.168.|172.>",
        ],
        message:
          "the node's resolv.conf mixes a private and a public server, and CoreDNS picks one at random, so a private name such as {name} resolves only some of the time",
        cures: { "forward only to the private servers, or give their zone a server block of its own": EDIT_COREFILE },
      },
      {
        when: ["<alpine|musl>"],
        message:
          "Alpine's resolver gives up on {name} when one of the node's search domains answers oddly for it, and with ndots:5 it tries those first",
        cures: {
          "set `ndots: 1` in the Pod's `dnsConfig`, or take that domain out of the node's resolv.conf": "",
          "if other images fail too, check CoreDNS and its upstream": COREDNS,
        },
      },
      {
        when: [
          "<.rds.amazonaws.com|.cache.amazonaws.com|privatelink|.database.azure.com|.database.windows.net|private zone|private DNS|internal DNS>",
        ],
        message:
          "{name} is misspelt, or lies in a private zone that the cluster's network or CoreDNS's upstream does not know",
        cures: {
          "check the name; link the zone to the cluster's network, or add a server block to the Corefile that forwards it to its own server":
            "",
        },
      },
      {
        when: ON_ORACLE_CLOUD,
        message:
          "Oracle Cloud's images come with iptables rules that reject the Pods' traffic, so {name} does not resolve",
        cures: { "accept the Pod range above the REJECT rules of INPUT and FORWARD in /etc/iptables/rules.v4": "" },
      },
      {
        when: ON_MICROK8S,
        message:
          "MicroK8s's dns add-on is off, or forwards to servers that this network blocks, so the Pod cannot resolve {name}",
        cures: { "enable it with the network's own server": "microk8s enable dns:SERVER" },
      },
    ],
  },
  {
    id: "container/unknown-host",
    says: SERVER_FAILS,
    derive: whereHole("name", /^[^.]+$|\.svc\b/),
    message:
      "no Service is called {name}, so CoreDNS passes the name to its upstream, which fails on it; if the Service exists, CoreDNS cannot read from the API server",
    confirm: "kubectl get services -A",
    cures: {
      "create the Service or correct its name; from another namespace, write SERVICE.NAMESPACE": "",
      "if it exists, read CoreDNS's log": COREDNS_LOG,
    },
  },
  {
    id: "container/unknown-host",
    says: ["getaddrinfo EAI_AGAIN {name}"],
    unless: ["<coredns|kube-dns|intermittent|sometimes|NetworkPolicy|netpol|microk8s>"],
    derive: whereHole("name", /^[a-z][a-z\d_-]*(?::\d+)?$/),
    message:
      "no Service is called {name} in the Pod's namespace, so the name goes to CoreDNS's upstream, which fails on it; if the Service exists, the Pod does not reach CoreDNS",
    confirm: "kubectl get services -A",
    cures: {
      "create the Service or correct its name; from another namespace, write SERVICE.NAMESPACE": "",
      "if it exists, restart CoreDNS, and open the overlay's port between the nodes": COREDNS,
    },
  },
]);
