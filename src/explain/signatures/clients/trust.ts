import { signatures } from "../../signature.ts";
import { AFTER_NEW_ADDRESS, AFTER_RESET } from "../happenings.ts";
import { BEHIND_PROXY, IN_CI, ON_K3S, ON_KIND, ON_MICROK8S, ON_MINIKUBE } from "../settings.ts";
import { BEHIND_BALANCER, ON_MANAGED, THROUGH_RANCHER } from "./circumstances.ts";
import { CLIENT, SERVER } from "./connection.ts";
import { COPY_ADMIN } from "./kubeconfig.ts";

const INSPECTED = {
  message:
    "a company proxy, firewall or antivirus inspects TLS, and shows its own certificate in place of the API server's; else the kubeconfig is from before the cluster was recreated",
  confirm: "openssl s_client -connect {server} </dev/null | grep issuer",
  cures: {
    "have the API server's address exempted from inspection or add it to NO_PROXY, or connect from another network": "",
    "if the issuer is the cluster's own, fetch the kubeconfig again": "",
  },
};

/** A client and the API server do not accept each other's certificates. */
export const trustSignatures = signatures({ from: "kubectl", causes: ["api-unreachable"] }, [
  {
    id: "certificate/wrong-name",
    summary: "The API server's certificate does not list the address in use",
    says: [
      "x509: certificate is valid for {names…}, not {host}",
      `${CLIENT} … cannot validate certificate for {host} because it doesn't contain any IP`,
      `${CLIENT} … certificate is not valid for any names, but wanted to match {host}`,
    ],
    message:
      "{host}, the address that the client uses, is not among the names (SANs) in the server's certificate[[, which is for {names}]]",
    cures: {
      "add {host} to `apiServer.certSANs` (on k3s, --tls-san), move apiserver.crt and .key aside, regenerate them and restart the API server":
        "sudo kubeadm init phase certs apiserver --apiserver-cert-extra-sans={host}",
      "or use a listed name in the kubeconfig, as `server` or `tls-server-name`": "",
    },
    cases: [
      {
        when: ["<ingress.local|.traefik.default>"],
        message:
          "an ingress controller answers for {host} with its default certificate: no Ingress gives that host a valid TLS Secret, or the address or port is not the server's that you meant",
        cures: {
          "give the Ingress a `tls` entry for {host} with a Secret that exists; for the API server, use its own port, usually 6443":
            "",
        },
      },
      {
        when: ["https://{network}.0.1:443/"],
        message:
          "the API server's certificate does not list {host}, the address of the `kubernetes` Service: it was issued for another Service range",
        cures: {
          "issue it again with the first address of --service-cluster-ip-range among its SANs, and restart the API server":
            "",
        },
      },
      {
        when: AFTER_NEW_ADDRESS,
        message:
          "the control plane's IP address has changed to {host}, and its certificate still lists only the old one",
      },
      {
        when: ["valid for <docker-for-desktop|docker-desktop>, … , not <127.0.0.1|localhost>"],
        message: "Docker Desktop's own Kubernetes answers on that local port, in place of the cluster that you meant",
        cures: {
          "turn Kubernetes off in Docker Desktop, or publish the other cluster on another port; for Docker Desktop's, use its own context":
            "",
        },
      },
      {
        when: [", not <127.0.0.1|localhost>"],
        message:
          "the client reaches the server as {host}, through a tunnel or a forwarded port, and its certificate does not list that among its SANs",
        cures: {
          "have the client expect a name that is listed":
            "kubectl config set-cluster CLUSTER --tls-server-name=kubernetes",
          "or add {host} to `apiServer.certSANs`, and issue the certificate again": "",
        },
      },
      {
        when: ON_K3S,
        message: "the server's certificate does not list {host}, since k3s or RKE2 was started without it as --tls-san",
        cures: { "add it under `tls-san` in /etc/rancher/k3s/config.yaml (or rke2), and restart the service": "" },
      },
      {
        when: [...ON_MICROK8S, ":16443", "10.152.183.1,"],
        message: "MicroK8s's certificate does not list {host}, the address that the client uses",
        cures: {
          "add it to /var/snap/microk8s/current/certs/csr.conf.template, and issue the certificate again":
            "sudo microk8s refresh-certs --cert server.crt",
        },
      },
      {
        when: ON_MINIKUBE,
        message: "minikube's certificate does not list {host}: its address has changed, or it is reached from outside",
        cures: { "restart it with that address in --apiserver-ips or --apiserver-names": "" },
      },
      {
        when: [...ON_KIND, "k3d "],
        message: "the local cluster's certificate does not list {host}, the address that the client uses",
        cures: {
          "create the cluster with that name among its SANs (kind's `kubeadmConfigPatches`, k3d's --tls-san), or set `tls-server-name: localhost` in the kubeconfig":
            "",
        },
      },
    ],
  },
  {
    id: "certificate/client-rejected",
    from: "the API server",
    says: [
      "Unable to authenticate the request … x509: certificate signed by unknown authority … failed: x509: certificate signed by unknown authority",
      "Unable to authenticate the request … x509: certificate signed by unknown authority",
    ],
    message:
      "a client presents a certificate that the API server's --client-ca-file did not sign: it is left from an earlier cluster, or was signed with the wrong CA (on k3s, the server's rather than client-ca)",
    cures: {
      "issue that client's kubeconfig again from the current CA; for a kubelet, reset the node and join it again": "",
    },
  },
  {
    id: "certificate/unknown-authority",
    says: ["error: <x509|tls: failed to verify certificate: x509>: certificate signed by unknown authority"],
    when: ["oc login"],
    message:
      "`oc login` also calls the OAuth route, whose certificate is signed by the ingress CA, which the kubeconfig does not have",
    cures: { "pass a bundle of both CAs with --certificate-authority, or log in with a token": "" },
  },
  {
    id: "certificate/unknown-authority",
    says: [
      "curl: (60) SSL certificate problem: <unable to get local issuer certificate|self signed certificate|self-signed certificate>",
    ],
    when: ["curl … <https://kubernetes|KUBERNETES_SERVICE_HOST|:6443>"],
    causes: ["client-fails"],
    message: "the API server's certificate is signed by the cluster's own CA, which curl does not know",
    cures: {
      "pass it with --cacert; in a Pod, it is /var/run/secrets/kubernetes.io/serviceaccount/ca.crt, beside the token":
        "",
    },
  },
  {
    id: "certificate/unknown-authority",
    summary: "The kubeconfig trusts another CA than the one that signed the server's certificate",
    says: [
      "x509: certificate signed by unknown authority",
      "x509: {name} certificate is not <trusted|standards compliant>",
    ],
    when: [
      CLIENT,
      "<:6443|:16443|:8443|certificate kubernetes|run kubectl get|every kubectl|any kubectl|minikubeCA|kubeadm|kubelet|/api/v1|error validating>",
    ],
    message:
      "the kubeconfig's CA is not the one that signed the server's certificate: usually the file is left from before the cluster was reset or recreated; or a company proxy inspects TLS",
    confirm: "sudo diff ~/.kube/config /etc/kubernetes/admin.conf | grep -c authority-data; echo $KUBECONFIG",
    cures: {
      "replace it with a fresh copy, from admin.conf or your provider": COPY_ADMIN,
      "if a company proxy inspects TLS, add the server to NO_PROXY, or add the proxy's CA to the trust store": "",
    },
    cases: [
      {
        when: ["<.gke.goog|connectgateway.googleapis.com>"],
        message:
          "GKE's DNS endpoint has a certificate from a public CA, and the client is given the cluster's own CA, which is for its IP endpoint",
        cures: {
          "leave the CA out for this address, as gcloud does":
            "gcloud container clusters get-credentials CLUSTER --dns-endpoint",
        },
      },
      {
        when: ["insecure algorithm <SHA1|ECDSA-SHA1|MD5>"],
        message: "the server's certificate is signed with SHA-1 or MD5, which kubectl no longer accepts since 1.24",
        cures: { "issue it again with SHA-256 (`openssl x509 -sha256`)": "" },
      },
      {
        when: [
          "candidate authority certificate <kubernetes|minikubeCA|k3s-server-ca|rke2-server-ca|kube-ca|10.152.183.1>",
          ...AFTER_RESET,
        ],
        message:
          "the kubeconfig is left from an earlier cluster: setting it up again made a new CA, and the file still holds the old one",
        cures: {
          "replace it with a fresh copy, from admin.conf, k3s.yaml or your provider, and check that KUBECONFIG names no other file":
            COPY_ADMIN,
        },
      },
      {
        when: [
          ...BEHIND_PROXY,
          "<netskope|antivirus|kaspersky|company network|office network|company laptop|work laptop>",
        ],
        ...INSPECTED,
      },
      {
        when: THROUGH_RANCHER,
        message:
          "the kubeconfig from Rancher holds another CA than that of the certificate at Rancher's address, as after a change of certificate or with a load balancer that ends TLS",
        confirm: SERVER,
        cures: {
          "make Rancher's `cacerts` setting the CA of that certificate, with its whole chain, and download the kubeconfig again; for a public CA, drop `certificate-authority-data`":
            "",
        },
      },
      {
        when: [...IN_CI, "<config set-cluster|--server=|--server https>"],
        message:
          "the client is given the server's address without the cluster's own CA, or with a wrong or badly encoded one",
        confirm: "kubectl config view --minify",
        cures: {
          "pass the cluster's ca.crt as --certificate-authority, in PEM; in a kubeconfig, `certificate-authority-data` is that file in base64":
            "",
        },
      },
      {
        when: BEHIND_BALANCER,
        message:
          "the load balancer in front of the API server ends TLS with a certificate of its own, which the kubeconfig's CA did not sign; else the control planes have different CAs",
        confirm: SERVER,
        cures: { "have it pass plain TCP through, and give every control plane the same ca.crt and ca.key": "" },
      },
      { when: ON_MANAGED, ...INSPECTED },
      {
        when: [...ON_K3S, ...ON_MICROK8S],
        message:
          "~/.kube/config is left from an earlier install or another cluster, and holds another CA than this server's",
        confirm: SERVER,
        cures: {
          "replace it with the current one: /etc/rancher/k3s/k3s.yaml, rke2.yaml, or the output of `microk8s config`":
            "",
        },
      },
    ],
  },
  {
    id: "certificate/no-san",
    summary: "A certificate names its server only in the Common Name",
    says: ["certificate relies on legacy Common Name field"],
    confidence: "certain",
    causes: ["refused", "pull-fails", "app-fails", "api-unreachable"],
    message:
      "the server's certificate has no subjectAltName, and Go programs ignore the Common Name since Kubernetes 1.19",
    cures: { "issue it again with the name as a SAN (openssl takes -addext subjectAltName=DNS:NAME)": "" },
  },
  {
    id: "certificate/client-rejected",
    summary: "The server rejects the client's certificate",
    says: [
      "<io.kubernetes.client|KubernetesClientException> … Received fatal alert: <bad_certificate|certificate_unknown|certificate_required>",
      `${CLIENT} … remote error: tls: <bad certificate|unknown certificate authority|certificate required>`,
    ],
    message:
      "the server rejects your client certificate: it has expired, is of another CA, or does not go with its key",
    cures: {
      "renew it, or take a fresh kubeconfig; check that `server` is the API server's port, not etcd's": COPY_ADMIN,
    },
  },
  {
    id: "certificate/client-rejected",
    from: "the API server",
    says: ["Unable to authenticate the request … x509: certificate specifies an incompatible key usage"],
    causes: ["no-rights"],
    message: "the client's certificate was issued without the usage `client auth`",
    cures: { "issue it again from a profile that has it (extendedKeyUsage=clientAuth)": "" },
  },
  {
    id: "certificate/unknown-authority",
    from: "the Pod",
    says: [
      "<Get|Post|Put> https://{network}.0.1:443/<api|apis|version> … x509: certificate signed by unknown authority",
    ],
    unless: ["<coredns|plugin/kubernetes|kube-dns>"],
    causes: ["app-fails"],
    message:
      "the Pod's ca.crt is not the CA that signed the API server's certificate: it is left from before the cluster's CA changed, or the controller manager's --root-ca-file is wrong; else a proxy intercepts the call",
    confirm: "kubectl get configmap kube-root-ca.crt {-n} -o yaml",
    cures: {
      "correct --root-ca-file, then delete the Pod and any old token Secret of its account; keep the Service range in NO_PROXY":
        "",
    },
  },
  {
    id: "certificate/unknown-authority",
    says: ["failed to parse certificate from server: x509: negative serial number"],
    message:
      "a certificate on the way has a negative serial number, which Go refuses since 1.23: usually that of a proxy that inspects TLS",
    cures: {
      "have the proxy leave this address alone, or issue the certificate again with a positive serial number": "",
    },
  },
]);
