import { signatures } from "../../signature.ts";
import { AFTER_NEW_ADDRESS, AFTER_REBOOT } from "../happenings.ts";
import { BEHIND_PROXY, IN_CI, ON_AKS, ON_GKE, ON_LAPTOP, ON_WSL } from "../settings.ts";
import { BEHIND_BALANCER, FROM_ANOTHER_MACHINE, NAMES_EKS, ON_MANAGED, OVER_VPN, WITH_KOPS } from "./circumstances.ts";
import { API_CALL, CLIENT, PYTHON_CALL, SERVER } from "./connection.ts";
import { AGENT_DISCONNECTED } from "./overload.ts";

const PROXIED = {
  when: BEHIND_PROXY,
  confirm: "env | grep -i _proxy",
};

/** The API server gives no answer. */
export const silenceSignatures = signatures({ from: "kubectl", is: "api-unreachable" }, [
  {
    id: "connection/timeout",
    yieldsTo: ["network/api-service-unreachable", "connection/local-cluster-stopped"],
    summary: "Packets to the API server get no answer",
    says: [
      `${CLIENT} … <i/o timeout|no route to host|network is unreachable|host is down|connection timed out|operation timed out|context deadline exceeded|Client.Timeout exceeded|did not properly respond>`,
      "dial tcp {host}:6443: <i/o timeout|connect: no route to host|getsockopt: no route to host>",
      "connect <ETIMEDOUT|EHOSTUNREACH> {host}:6443",
      `${API_CALL} … <i/o timeout|no route to host>`,
      `${PYTHON_CALL} … <timed out|no route to host>`,
    ],
    confidence: "likely",
    message:
      "{server|the API server} does not answer: a firewall or security group drops this machine's packets, or the address is private; else the cluster is off or gone, and the kubeconfig is stale",
    confirm: SERVER,
    cures: {
      "allow your address to that port (the security group, authorized networks, firewalld or ufw), or connect to the cluster's network":
        "",
      "if the address is stale, start the cluster and fetch the kubeconfig again, or switch context": "",
    },
    cases: [
      {
        when: ["<sequoia|macOS 15|macOS 26|macOS tahoe> … dial tcp <192.168|10>.{rest}: connect: no route to host"],
        message:
          "macOS keeps this terminal or editor off the local network, as it does since version 15 until the app is allowed; else the address is wrong",
        cures: { "allow the app under Privacy & Security, Local Network, and restart it": "" },
      },
      {
        when: ["203.0.113.123"],
        message:
          "203.0.113.123 is kOps's placeholder: the control plane has not come up and written its own address into DNS yet",
        cures: { "wait some minutes; if it stays, read the logs of the control plane and of dns-controller": "" },
      },
      {
        when: ["<deleted|destroyed|removed|tore down> <the|my|that|our|an old|the old> <eks |gke |aks |>cluster"],
        message: "the current context still points to {server|the address} of a cluster that was deleted",
        cures: { "switch to the cluster that you mean, or fetch its credentials": "kubectl config get-contexts" },
      },
      {
        when: ON_AKS,
        message:
          "the AKS API server does not admit this machine: its address is not among the authorized IP ranges, or the cluster is private or stopped",
        confirm: "az aks show -g GROUP -n CLUSTER --query '[apiServerAccessProfile,powerState]'",
        cures: {
          "add your public address to --api-server-authorized-ip-ranges, or connect from the cluster's network": "",
          "if the cluster is stopped or was recreated, start it and fetch its credentials again": "",
        },
      },
      {
        when: ON_GKE,
        message:
          "the GKE control plane does not admit this machine: its address is not among the authorized networks, or the endpoint is private; else the cluster is gone",
        confirm: "gcloud container clusters describe CLUSTER --format='yaml(masterAuthorizedNetworksConfig)'",
        cures: {
          "add your public address to the authorized networks (those of Cloud Shell and CI runners change), or turn on --enable-dns-access and use the DNS endpoint":
            "gcloud container clusters get-credentials CLUSTER --dns-endpoint",
        },
      },
      {
        when: NAMES_EKS,
        message:
          "the EKS endpoint is closed to this machine: it is private, and you are outside the VPC or its security group does not allow you on 443; or the public access ranges lack your address",
        confirm: "aws eks describe-cluster --name CLUSTER --query cluster.resourcesVpcConfig",
        cures: {
          "turn on public access for your address (in Terraform's module, `endpoint_public_access`), or connect from the VPC and allow 443 in the cluster's security group":
            "",
        },
      },
      {
        when: ["dial tcp <172|192.168>.{rest}:8443:"],
        message:
          "{server|the address} looks like that of minikube, which is stopped or has come back with another address",
        confirm: "minikube status",
        cures: {
          "start it and refresh the address, or switch to the context that you meant":
            "minikube start && minikube update-context",
        },
      },
      {
        when: AFTER_NEW_ADDRESS,
        message: "the control plane has a new IP address, and the kubeconfig still has the old one[[, {server}]]",
        cures: {
          "give it the old address back and make that static, since its certificates and etcd are tied to it": "",
        },
      },
      {
        ...PROXIED,
        message:
          "the proxy settings do not fit {server|the API server}: a local address is sent to the proxy for want of NO_PROXY, or a remote one is reachable only through it",
        cures: {
          "add a local address to NO_PROXY; for a remote one, set HTTPS_PROXY or the kubeconfig's `proxy-url`": "",
        },
      },
      {
        when: ["dial tcp 172.<17|18|19>.0.{last}:6443"],
        message:
          "{server|the address} is on Docker's own network, which Docker Desktop and other machines have no route to",
        cures: { "use 127.0.0.1 and the port that the container publishes": "kind export kubeconfig --name CLUSTER" },
      },
      {
        when: ["dial tcp 10.0.2.15:"],
        message: "the API server advertises 10.0.2.15, VirtualBox's NAT address, which no other machine can reach",
        cures: { "set the cluster up with --apiserver-advertise-address on a host-only or bridged network": "" },
      },
      {
        when: ON_LAPTOP,
        message:
          "the current context points to {server|an address} where no cluster runs: the local cluster is stopped or has a new address, or the context is another cluster's",
        confirm: "kubectl config get-contexts",
        cures: { "start the cluster (`minikube start`), and choose its context with `kubectl config use-context`": "" },
      },
      {
        when: AFTER_REBOOT,
        message:
          "the control plane has probably come back with another IP address than {server|that in the kubeconfig}; else it is still off, or its firewall is on again",
        cures: {
          "give it the old address back and make that static, since its certificates and etcd are tied to it": "",
          "open port 6443 in firewalld or ufw for good": "",
        },
      },
      {
        when: ["<oracle cloud|oraclecloud|oci instance|oci vm> … no route to host"],
        message:
          "the VM's own iptables rules reject the port, as those of Oracle Cloud's images do whatever the security list allows",
        confirm: "sudo iptables -S INPUT",
        cures: {
          "accept the API server's port from your address, above the REJECT rule in /etc/iptables/rules.v4": "",
        },
      },
      {
        when: [":6443: <connect|getsockopt>: no route to host"],
        message:
          "the firewall on {host|the control plane} rejects port 6443, or no machine has that address any more: it is off, or its IP address has changed",
        confirm: "ping -c 1 {host}",
        cures: {
          "if it answers a ping, open the port there":
            "sudo firewall-cmd --permanent --add-port=6443/tcp && sudo firewall-cmd --reload",
          "if not, start the machine, or give it its old address back": "",
        },
      },
      {
        when: WITH_KOPS,
        message:
          "the kOps API at {server|that address} does not answer: its security group does not admit your address, or the control plane is not up yet",
        cures: {
          "add your address to `kubernetesApiAccess`, and wait for the cluster": "kops validate cluster --wait 10m",
        },
      },
      {
        when: ["<public|external|elastic|floating> <ip|address|one> "],
        message:
          "a firewall or security group in front of {server|the API server} does not let this machine through to that port",
        cures: {
          "allow your address to that port; the API server's certificate must also list the public address": "",
        },
      },
      {
        when: [...IN_CI, ...FROM_ANOTHER_MACHINE, ...ON_WSL, ...OVER_VPN],
        message:
          "{server|the API server} cannot be reached from this machine's network: the kubeconfig has a private address, or a firewall admits only others",
        cures: {
          "use an address that is routed from here and is in the certificate's SANs, and open its port; or go through a VPN, an SSH tunnel or a runner in that network":
            "",
        },
      },
    ],
    also: ["Unable to connect to the server: dial tcp {server}: <i/o timeout|connect>"],
  },
  {
    id: "connection/dropped",
    summary: "The API server accepts a connection, and then stalls or drops it",
    yieldsTo: ["webhook/call-fails"],
    says: [
      `${CLIENT} … <TLS handshake timeout|: EOF|unexpected EOF|connection reset by peer|connection lost|forcibly closed|stream error: stream ID|remote error: tls: internal error>`,
      `${API_CALL} … <TLS handshake timeout|http2: client connection lost>`,
      "error listing nodes: Get https://{server}/api/v1/nodes: EOF",
      "error: http2: <server sent GOAWAY|client connection lost>",
      "an error on the server … has prevented the request from succeeding",
    ],
    message:
      "the connection opens but gets no reply: the API server is short of memory or restarting, or a proxy, VPN or load balancer is in between",
    confirm: "kubectl config current-context; env | grep -i _proxy",
    cures: {
      "give the control plane (or the Docker or minikube VM) more memory and CPU, restart it, and check the load balancer's backends":
        "",
      "add the API server to NO_PROXY, or unset the proxy; on a VPN, lower the MTU; if the context is an old cluster's, switch it":
        "",
    },
    cases: [
      {
        ...PROXIED,
        message: "the request goes through the HTTP proxy, which stalls or cuts it: the API server is not in NO_PROXY",
        cures: { "add its address there, or unset HTTPS_PROXY": "export NO_PROXY=$NO_PROXY,{host}" },
      },
      {
        when: OVER_VPN,
        message:
          "the connection opens and the larger packets of the handshake are lost: the MTU is too high for the VPN or tunnel, or the VPN filters them",
        confirm: "ping -M do -s 1400 -c 1 {host}",
        cures: { "lower the interface's MTU, or try without the VPN": "sudo ip link set dev INTERFACE mtu 1350" },
      },
      { when: ["<ClusterUnavailable 503|cluster agent disconnected>"], ...AGENT_DISCONNECTED },
      {
        when: WITH_KOPS,
        message:
          "the load balancer has no working control plane behind it: a new kOps cluster takes some minutes, and if it lasts, the control plane fails to start",
        cures: {
          "wait for it; otherwise read the kubelet's journal and /var/log/kube-apiserver.log there":
            "kops validate cluster --wait 10m",
        },
      },
      {
        when: BEHIND_BALANCER,
        message:
          "the load balancer takes the connection, and has no working API server behind it: its backends are wrong or down, or it does not pass plain TCP",
        cures: { "balance TCP to port 6443 of each control plane, and check that those API servers run": "" },
      },
      {
        when: ON_LAPTOP,
        message:
          "the local cluster's port is forwarded, and its API server does not answer: its VM is short of memory, or it is still starting or has stopped",
        cures: {
          "give Docker or the VM more memory and CPU, and restart the cluster; check that the context is its own": "",
        },
      },
      {
        when: [...ON_MANAGED, ...ON_WSL],
        message:
          "the connection opens and gets no reply: a proxy, firewall or VPN on the way cuts it, or the MTU is too high; else the control plane is overloaded or being upgraded",
        cures: {
          "try from another network; keep the address out of the proxy with NO_PROXY, or lower the interface's MTU": "",
          "if it fails from everywhere, look at the cluster's state at its provider": "",
        },
      },
      {
        when: [
          "Unable to connect to the server: EOF",
          "an error on the server () has prevented",
          "/api?timeout=32s: EOF",
        ],
        message:
          "something takes the connection and closes it, as no API server runs behind it: the port forward of a local cluster that is stopped or starting, a load balancer, or a proxy",
        cures: {
          "start or restart the cluster (Docker Desktop, minikube, kind) or switch context; check a load balancer's backends, and NO_PROXY":
            "",
        },
      },
    ],
  },
  {
    id: "connection/dropped",
    says: [
      "an error on the server ( … <502 Bad Gateway|503 Service|504 Gateway|DOCTYPE html|requested URL could not be retrieved> … has prevented the request from succeeding",
    ],
    confidence: "likely",
    message: "a proxy or load balancer answers in the API server's place, and cannot reach it",
    cures: {
      "check that the API server runs and is that balancer's backend; keep the cluster's address out of an HTTP proxy with NO_PROXY":
        "",
    },
  },
]);
