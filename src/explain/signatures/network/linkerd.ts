import { signatures } from "../../signature.ts";

export const linkerdSignatures = signatures({ from: "Linkerd", causes: ["unreachable"] }, [
  {
    id: "ingress/mesh-denies",
    says: ["<unauthorized request on route|unauthorized connection on|request denied on server>"],
    message: "a Linkerd Server selects this port, and no policy admits the caller",
    cures: {
      "add an AuthorizationPolicy for it, and mesh the caller if that asks for an identity":
        "linkerd viz authz deploy/NAME {-n}",
    },
  },
  {
    id: "network/mesh-protocol",
    says: ["<protocol detection timed out|Continuing after timeout: linkerd>"],
    message: "Linkerd waits ten seconds for the client's first bytes, and in this protocol the server speaks first",
    cures: { "list the port in the annotation config.linkerd.io/opaque-ports, on the Service and its Pods": "" },
  },
  {
    id: "network/mesh-not-ready",
    says: [
      "<issuer certificate is not valid anymore|issuer cert is within its validity period … Expired on|trust anchors … Expired on|Failed to obtain identity … CertificateExpired>",
      "<Failed to verify issuer credentials|could not process CSR because of CA cert validation failure> … certificate has expired or is not yet valid",
    ],
    causes: ["probe-fails", "unreachable"],
    message:
      "Linkerd's issuer certificate or trust anchor has expired; those that the installer makes last a year; on a new install, the node's clock is wrong",
    confirm: "linkerd check --proxy",
    cures: { "replace it with `linkerd upgrade --identity-issuer-certificate-file`, and restart the meshed Pods": "" },
  },
  {
    id: "network/mesh-not-ready",
    says: ["<Exec lifecycle hook|PostStartHook> … /linkerd-await … for Container linkerd-proxy"],
    causes: ["crash"],
    message:
      "Linkerd's proxy does not become ready in time: it cannot reach linkerd-identity or the policy controller, or the Pod started before linkerd-cni was ready on its node",
    confirm: "kubectl logs {pod} -c linkerd-proxy {-n}",
    cures: { "check DNS and the network between nodes; with linkerd-cni, wait for it, and then delete the Pod": "" },
  },
  {
    id: "network/mesh-not-ready",
    says: [
      "<Failed to obtain identity|Waiting for identity to be initialized|linkerd-proxy container is not ready|container linkerd-proxy is not ready>",
    ],
    until: ["Certified identity"],
    is: "app-fails",
    message:
      "Linkerd's proxy gets no certificate: it cannot resolve or reach linkerd-identity, or the trust anchors differ",
    confirm: "linkerd check --proxy",
    cures: { "mend the control plane, and let Pods reach it on 8080, 8086 and 8090": "" },
  },
  {
    id: "service/selects-nothing",
    says: ["<service in fail-fast|entering failfast after>"],
    confidence: "possible",
    message:
      "Linkerd's proxy has nowhere to send the request: the Service has no ready endpoints or not that port, its Pods are overloaded, or the destination controller cannot be reached",
    confirm: "linkerd diagnostics endpoints SERVICE.NAMESPACE.svc.cluster.local:PORT",
    cures: {
      "mend the Service's selector or its Pods' readiness, or add replicas; if every Service fails, run `linkerd check`":
        "",
    },
  },
  {
    id: "network/mesh-not-ready",
    says: ["issuer certificate will expire on {date}"],
    severity: "warning",
    causes: [],
    message: "Linkerd's issuer certificate expires on {date}, and meshed traffic stops within a day of that",
    cures: {
      "replace it with `linkerd upgrade --identity-issuer-certificate-file`; if cert-manager rotates it, the warning is harmless":
        "",
    },
  },
  {
    id: "api/missing-definition",
    says: ["Linkerd CRDs must be installed first"],
    causes: ["client-fails", "refused"],
    message: "from 2.12, Linkerd's CRDs are installed in a step of their own, before the control plane",
    cures: { "install them, and then run `linkerd install` again": "linkerd install --crds | kubectl apply -f -" },
  },
  {
    id: "api/missing-definition",
    says: ["The Gateway API CRDs must be installed prior to installing Linkerd"],
    causes: ["client-fails", "refused"],
    message: "Linkerd needs the Gateway API's CRDs, and no longer brings them",
    cures: { "apply the Gateway API's standard-install.yaml of the version that it names, and install again": "" },
  },
  {
    id: "network/mesh-not-ready",
    says: ["configmaps linkerd-config not found"],
    message:
      "Linkerd's control plane is not installed in this cluster, or is in another namespace than the CLI looks in",
    cures: {
      "install it, piping the output into kubectl, after `linkerd install --crds`":
        "linkerd install | kubectl apply -f -",
    },
  },
  {
    id: "network/mesh-init-fails",
    says: ["proxy-init container must run as root user"],
    causes: ["crash", "client-fails", "refused"],
    message: "the nodes run Docker, under which Linkerd's init container can write its iptables rules only as root",
    cures: { "install with `--set proxyInit.runAsRoot=true`, or use linkerd-cni": "" },
  },
  {
    id: "network/mesh-init-fails",
    says: [
      "Failed to validate networking configuration. Please ensure iptables rules are rewriting traffic",
      "Back-off restarting failed container linkerd-network-validator",
    ],
    causes: ["crash"],
    message:
      "linkerd-cni has not set up this Pod: it is not chained into the node's CNI config (Cilium removes it, and k3s keeps that elsewhere), or the Pod started before it",
    cures: {
      "with Cilium, set `cni.exclusive=false`; give linkerd-cni the node's real `destCNINetDir` and `destCNIBinDir`; then delete the Pod":
        "",
    },
  },
  {
    id: "network/mesh-not-ready",
    says: ["the Linkerd clusterNetworks … do not include <pod|svc>"],
    message:
      "the cluster's Pod or Service range is not in Linkerd's `clusterNetworks`, so its proxies take those addresses for outside ones",
    cures: { "add the range to `clusterNetworks`, and upgrade the control plane": "" },
  },
]);
