import { type Case, type Signature, signatures } from "../../signature.ts";
import { BEHIND_PROXY, IN_CI, ON_DOCKER_DESKTOP, ON_KIND, ON_MICROK8S, ON_MINIKUBE } from "../settings.ts";
import { FROM_A_CONTAINER, ON_MANAGED, OVER_VPN } from "./circumstances.ts";
import { CLIENT, SERVER } from "./connection.ts";

/** The networks of its drivers: KVM, Docker, VirtualBox, and the hypervisors of macOS. */
const MINIKUBE_ADDRESS = /^192\.168\.(?:39|49|58|59|64|67|99|105)\./;

const MINIKUBE_CUT_OFF: readonly Case[] = [
  {
    when: OVER_VPN,
    message: "the VPN takes over the route to minikube's private network, so its API server cannot be reached",
    cures: {
      "leave the VPN or let it allow local networks; the Docker driver with a forwarded port avoids that route": "",
    },
  },
  {
    when: BEHIND_PROXY,
    message:
      "the request for minikube's private address goes to the HTTP proxy, as NO_PROXY lacks it; else minikube is not running",
    confirm: "env | grep -i _proxy; minikube status",
    cures: { "keep that address out of the proxy": "export NO_PROXY=$NO_PROXY,$(minikube ip)" },
  },
];

const MINIKUBE_STOPPED = {
  message:
    "minikube is not running, as after every reboot, so nothing answers at the kubeconfig's address; if it does run, that address is stale",
  confirm: "minikube status",
  cures: {
    "start it and refresh the address, or switch to the context that you meant":
      "minikube start && minikube update-context",
    "if it runs and stays silent, leave any VPN, and add its address to NO_PROXY": "",
  },
} satisfies Partial<Signature>;

const MINIKUBE_REMOVED: Case = {
  when: ["<removed|uninstalled> minikube"],
  message: "the current context still points to the minikube cluster that was removed",
  cures: { "switch to the cluster that you mean": "kubectl config get-contexts" },
};

export const LOCAL_CLUSTERS: readonly Case[] = [
  MINIKUBE_REMOVED,
  { when: ON_MINIKUBE, ...MINIKUBE_STOPPED },
  {
    when: [...ON_KIND, "k3d "],
    message:
      "the cluster's container is stopped or was deleted, as after a restart of Docker, and the kubeconfig still has its old port",
    confirm: "docker ps -a",
    cures: {
      "start the container or create the cluster again, and refresh the kubeconfig (`kind export kubeconfig`, `k3d kubeconfig merge -d`)":
        "",
    },
  },
  {
    when: ON_DOCKER_DESKTOP,
    message: "Kubernetes in Docker Desktop is not enabled or not running, and the current context points to it",
    confirm: "kubectl config get-contexts",
    cures: {
      "start Docker Desktop and enable Kubernetes in its settings, or switch to the context that you meant": "",
      "if it stays at Starting, give it more memory, or reset its cluster, which deletes what runs there": "",
    },
  },
  {
    when: [...ON_MICROK8S, ":16443"],
    message: "MicroK8s is stopped, or its API server keeps failing",
    confirm: "microk8s status; microk8s inspect",
    cures: {
      "start it; if it does not stay up, explain its journal":
        "microk8s start; sudo journalctl -u snap.microk8s.daemon-kubelite -n 300 | kubewhy explain",
    },
  },
];

export const FROM_INSIDE: Case = {
  when: FROM_A_CONTAINER,
  message:
    "the kubeconfig's `server` is a loopback address, which inside a container is that container, not the machine with the cluster",
  confirm: SERVER,
  cures: {
    "run the container with --network host, or on the cluster's Docker network with `kind get kubeconfig --internal`; or use an address of the host that the certificate lists":
      "",
  },
};

const OTHER_CONTEXT: Case = {
  when: ON_MANAGED,
  message:
    "the current context is that of a local cluster, which is not running, and not that of the cloud's cluster; or KUBECONFIG names another file than the one that was updated",
  confirm: "kubectl config get-contexts; echo $KUBECONFIG",
  cures: { "fetch the cloud cluster's credentials, and switch to its context": "kubectl config use-context CONTEXT" },
};

const LOCAL = {
  id: "connection/local-cluster-stopped",
  is: "api-unreachable",
  confidence: "likely",
} satisfies Partial<Signature>;

/** The kubeconfig points to a cluster on this machine, and that does not answer. */
export const localClusterSignatures = signatures({ from: "kubectl", causes: ["api-unreachable"] }, [
  {
    ...LOCAL,
    summary: "The kubeconfig points to a local cluster that is not running",
    says: [
      "connection to the server <kubernetes.docker.internal|127.0.0.1|localhost|0.0.0.0>:{port} was refused",
      `${CLIENT} … dial tcp <127.0.0.1|[::1]|0.0.0.0>:{port}: <connect|connectex>`,
      "https://<127.0.0.1|0.0.0.0>:{port}/<api|apis|version|openapi>?timeout= … dial tcp … <connection refused|actively refused>",
      "dial tcp 127.0.0.1:{port}: <connect|getsockopt>: connection refused - verify you have provided the correct host and port",
      "https://kubernetes.docker.internal:{port}/ … <: EOF|TLS handshake timeout|connection refused>",
    ],
    derive: ({ found, paste }) =>
      found.port !== "8080" && (found.port !== "6443" || paste.find([...ON_DOCKER_DESKTOP, "connectex"]))
        ? {}
        : undefined,
    message:
      "the kubeconfig points to a local cluster (minikube, kind, Docker Desktop) at port {port}, and that is not running, or has come back on another port",
    confirm: "kubectl config current-context; docker ps -a",
    cures: {
      "start it and refresh the address: `minikube start`, `kind export kubeconfig`, `microk8s start`, or enable Kubernetes in Docker Desktop":
        "",
      "or switch to the cluster that you meant, with `kubectl config use-context`; inside a container, 127.0.0.1 is the container itself":
        "",
    },
    cases: [
      FROM_INSIDE,
      OTHER_CONTEXT,
      {
        when: IN_CI,
        message:
          "the job's kubeconfig was copied from a machine with a local cluster, and its loopback address leads nowhere on the runner",
        confirm: SERVER,
        cures: {
          "give it an address that the runner can reach and the certificate lists, or run the job on that machine": "",
        },
      },
      ...LOCAL_CLUSTERS,
    ],
  },
  {
    ...LOCAL,
    says: [
      "connection to the server {host}:8443 was refused",
      `${CLIENT} … dial tcp {host}:8443: <i/o timeout|connect:|connectex:>`,
      "dial tcp {host}:8443: connect: no route to host",
      "https://{server}:8443/<api|apis|version|openapi> … dial tcp {host}:8443: <i/o timeout|connect:|connectex:>",
    ],
    derive: ({ found: { host = "" }, paste }) =>
      MINIKUBE_ADDRESS.test(host) || paste.find(ON_MINIKUBE) ? {} : undefined,
    ...MINIKUBE_STOPPED,
    cases: [MINIKUBE_REMOVED, ...MINIKUBE_CUT_OFF, OTHER_CONTEXT],
  },
]);
