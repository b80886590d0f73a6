import { signatures } from "../../signature.ts";
import { ON_EKS, ON_VIRTUALBOX } from "../settings.ts";
import { KUBELET_JOURNAL, RESTART_KUBELET } from "./commands.ts";

/** logs and exec, on their way from the API server to a kubelet. */
export const kubeletAccessSignatures = signatures({ from: "the API server", causes: ["client-fails"] }, [
  {
    id: "kubelet/refuses-api-server",
    summary: "The kubelet does not admit the API server",
    says: [
      "<Forbidden|Authorization error> (user={user}, verb={verb}, resource=nodes, <subresource|subresource(s)>=<proxy|[proxy>",
    ],
    message: "the API server calls the kubelet as {user}, which has no rights on nodes/proxy",
    cures: {
      "give the API server --kubelet-client-certificate and --kubelet-client-key, and bind that certificate's user; never bind system:anonymous":
        "kubectl create clusterrolebinding apiserver-kubelet --clusterrole system:kubelet-api-admin --user USER",
    },
  },
  {
    id: "kubelet/refuses-api-server",
    says: [
      "the server has asked for the client to provide credentials ( pods/log",
      "unable to upgrade connection: Unauthorized",
    ],
    causes: ["no-rights"],
    message:
      "your login is good, but the kubelet rejects the API server's client certificate: it has expired, was renewed without a restart, or is of another CA",
    confirm: "sudo kubeadm certs check-expiration",
    cures: {
      "renew it and restart the API server; check the kubelet's `clientCAFile`":
        "sudo kubeadm certs renew apiserver-kubelet-client",
    },
  },
  {
    id: "kubelet/no-tunnel",
    summary: "The control plane's tunnel to the nodes is down",
    says: [
      ":10250/ … <No agent available|No SSH tunnels currently open>",
      "error dialing backend: <No agent available|No SSH tunnels currently open>",
    ],
    message: "a managed control plane reaches its nodes through a tunnel, and no konnectivity agent is connected",
    confirm: "kubectl -n kube-system get pods -o wide | grep -E 'konnectivity|tunnel'",
    cures: {
      "let the konnectivity-agent Pods be scheduled, and let the firewall pass their traffic to the control plane (TCP 8132 on GKE) and to port 10250":
        "",
    },
  },
  {
    id: "kubelet/name-unknown",
    summary: "The API server cannot resolve a node's name",
    says: [
      ":10250/<containerLogs|exec> … lookup {node} on … :53: <no such host|server misbehaving>",
      "error dialing backend: dial tcp: lookup {node} on … :53: <no such host|server misbehaving>",
    ],
    message: "the API server calls the kubelet by the name {node}, which its DNS does not know",
    cures: {
      "give the API server --kubelet-preferred-address-types=InternalIP,Hostname, or add the nodes to DNS or /etc/hosts":
        "",
    },
  },
  {
    id: "kubelet/logs-gone",
    summary: "The kubelet does not find a container's log",
    from: "the kubelet",
    says: [
      "unable to retrieve container logs for {container}://",
      "failed to try resolving symlinks in path /var/log/pods/",
    ],
    message:
      "the container or its log file is gone from the node: it was collected after a restart or an eviction, or the logs or Docker's data were moved or deleted",
    cures: {
      "read the current container's log, without --previous; if that fails too, delete the Pod so that it is made again":
        "",
    },
  },
  {
    id: "kubelet/logs-gone",
    from: "Docker",
    says: ["configured logging driver does not support reading"],
    confidence: "certain",
    message: "Docker sends the logs elsewhere, and `kubectl logs` needs the json-file or journald driver",
    cures: { "set `log-driver` to json-file in /etc/docker/daemon.json, restart Docker, and recreate the Pods": "" },
  },
  {
    id: "kubelet/stale-serving-certificate",
    summary: "The kubelet's certificate lacks the node's address",
    says: [
      ":10250/<containerLogs|exec|portForward> … x509: <certificate is valid for {names…}, not|cannot validate certificate for>",
    ],
    causes: ["client-fails", "no-metrics"],
    message:
      "the kubelet's serving certificate does not list the address by which the API server calls it, as after the node's address changed",
    cures: {
      "have it issued again: delete it, set `serverTLSBootstrap: true`, restart the kubelet and approve its CSR; on MicroK8s, run `microk8s refresh-certs`":
        "",
    },
    cases: [
      {
        when: ["10.0.1.1:10250"],
        message:
          "the node has taken 10.0.1.1, the address of MicroK8s's host-access add-on, which the kubelet's certificate does not list",
        cures: {
          "add --node-ip with the machine's own address to /var/snap/microk8s/current/args/kubelet, and restart MicroK8s":
            "",
        },
      },
    ],
  },
  {
    id: "host/runtime-version",
    says: ["/cri/exec/ … http: server gave HTTP response to HTTPS client"],
    message: "this cri-dockerd gives the kubelet a streaming address that the API server cannot use",
    cures: { "upgrade cri-dockerd, and restart it": "" },
  },
  {
    id: "kubelet/serving-certificate-pending",
    summary: "The kubelet's serving certificate has not been approved",
    from: "the kubelet",
    says: [
      "no serving certificate available for the kubelet",
      "<:10250|error dialing backend> … remote error: tls: internal error",
    ],
    causes: ["no-metrics", "client-fails"],
    message: "the kubelet has asked for a serving certificate, and nothing approves such requests by itself",
    cures: {
      "approve the Pending CSR, or run an approver such as kubelet-csr-approver":
        "kubectl get csr && kubectl certificate approve CSR",
    },
    cases: [
      {
        when: ON_EKS,
        message:
          "EKS has not approved the kubelet's serving certificate, most often because the node's role is mapped wrongly in aws-auth, or twice",
        confirm: "kubectl get csr",
        cures: {
          "map the role once, as system:node:{{EC2PrivateDNSName}} with the groups system:bootstrappers and system:nodes, and use it for nothing else":
            "",
        },
      },
    ],
  },
  {
    id: "kubelet/unreachable",
    summary: "The API server cannot reach a kubelet",
    says: [
      "dial tcp {address}:10250: <i/o timeout|connect: no route to host|connect: connection refused|getsockopt: no route to host|getsockopt: connection refused|connect: connection timed out>",
      "error dialing backend",
      "unable to upgrade connection: pod does not exist",
      "the server could not find the requested resource ( pods/log",
    ],
    message:
      "a firewall or security group blocks port 10250, on which the API server calls the kubelet[[ at {address}]] for logs and exec; otherwise the Node reports the wrong address",
    confirm: "kubectl get nodes -o wide",
    cures: {
      "open TCP 10250 from the control plane in the firewall or security group; if INTERNAL-IP is wrong or the same on all nodes, give the kubelet --node-ip":
        "",
    },
    cases: [
      {
        when: ["<pod does not exist|could not find the requested resource ( pods/log|10.0.2.15:10250>"],
        message:
          "the Node reports the wrong address, such as VirtualBox's 10.0.2.15 that every VM shares, so the API server asks the wrong kubelet for the Pod",
        cures: {
          "give each kubelet its own address with --node-ip (KUBELET_EXTRA_ARGS in /etc/default/kubelet), and restart it":
            RESTART_KUBELET,
        },
      },
      {
        when: [":10250: <connect|getsockopt>: connection refused"],
        message:
          "no kubelet listens at {address|the Node's address}: it has stopped on that node, or the Node reports an address that is not its own",
        cures: {
          "restart that kubelet, and explain its journal; if INTERNAL-IP is wrong, give it --node-ip": KUBELET_JOURNAL,
        },
      },
      {
        when: ON_VIRTUALBOX,
        message: "the Node reports its NAT interface's address, at which the API server cannot reach its kubelet",
        cures: {
          "give each kubelet its host-only address with --node-ip, and restart it": RESTART_KUBELET,
        },
      },
    ],
  },
  {
    id: "host/proxy",
    says: [":10250/<containerLogs|exec>/ … : <EOF|Forbidden|Service Unavailable|Bad Gateway|proxyconnect tcp>"],
    unless: ["Forbidden (user="],
    is: "client-fails",
    confidence: "likely",
    message:
      "the API server most likely calls the kubelet through an HTTP proxy, whose variables it was given when the cluster was set up",
    cures: {
      "add the nodes' names and addresses to its NO_PROXY (with kubeadm, in kube-apiserver.yaml), and restart it": "",
    },
  },
  {
    id: "kubelet/serving-certificate-pending",
    from: "kubectl",
    says: ["kubernetes.io/kubelet-serving system:node:{node} <none> Denied"],
    causes: ["no-metrics", "client-fails"],
    message:
      "an approver denies the kubelet's request, most often because the node's name does not resolve to its address, or is outside the approver's allowed names or ranges",
    confirm: "kubectl get csr CSR -o jsonpath='{.status.conditions}'",
    cures: { "give the node a DNS record, or correct the approver's `providerRegex` and `providerIpPrefixes`": "" },
  },
]);
