import { signatures } from "../../signature.ts";

/** What Google's, Azure's and OpenStack's load balancers refuse in a certificate, a network or an identity. */
export const cloudBalancerSettingSignatures = signatures({ from: "the controller", causes: ["unreachable"] }, [
  {
    id: "ingress/needs-node-port",
    says: ["Invalid value for field namedPorts[{index}].port: 0"],
    message:
      "an Ingress of this cluster sends to a ClusterIP Service, which has no node port; the error shows on every Ingress",
    cures: {
      "make each backend Service `type: NodePort`, or annotate it for network endpoint groups (cloud.google.com/neg)":
        "",
    },
  },
  {
    id: "route/missing-certificate",
    says: ["/sslCertificates/{certificate} was not found"],
    message:
      "the Google certificate {certificate} that the Ingress names does not exist: its ManagedCertificate was deleted or is not provisioned yet, or `pre-shared-cert` is out of date",
    confirm: "gcloud compute ssl-certificates list",
    cures: {
      "name an existing one, or remove the annotation ingress.gcp.kubernetes.io/pre-shared-cert, which the controller writes again":
        "",
    },
  },
  {
    id: "route/missing-certificate",
    says: ["<sslCertificateKeyTooLarge|The SSL key is too large|sslCertificateUnsupportedKeyType>"],
    message: "Google's load balancer does not take the TLS Secret's type or size of key",
    cures: { "issue the certificate again with an RSA-2048 or ECDSA P-256 key": "" },
  },
  {
    id: "route/missing-certificate",
    says: ["The SSL <certificate|key> could not be parsed"],
    message:
      "the TLS Secret is empty or not PEM: it is a placeholder that is not filled yet, is encoded in base64 twice, or has an encrypted key",
    cures: { "make it with `kubectl create secret tls`, from PEM files and a key without a passphrase": "" },
  },
  {
    id: "cloud/no-permission",
    says: [
      "Unexpected ARM status code on GET existing App Gateway config: 403",
      "Unexpected status code 403 while performing a GET on Application Gateway",
    ],
    causes: ["crash", "unreachable"],
    message:
      "the controller's Azure identity is not bound to its Pod, or lacks Contributor on the Application Gateway and Reader on its resource group",
    cures: { "give the identity those roles, and name its client id in `armAuth`, with workload identity": "" },
  },
  {
    id: "route/missing-certificate",
    says: ["ApplicationGatewayKeyVaultSecret<AccessDenied|Exception>"],
    message:
      "the Application Gateway's own identity may not read its certificate in Key Vault, or the vault's firewall keeps it out",
    cures: { "give that identity the role Key Vault Secrets User, and allow the gateway's subnet": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["error creating loadbalancer … Resource not found"],
    message:
      "OpenStack does not know the `subnet-id` of cloud.conf, which is often the network's id instead; otherwise the cloud has no Octavia",
    confirm: "openstack subnet list; openstack loadbalancer list",
    cures: { "set `subnet-id` under [LoadBalancer] to the id of the nodes' subnet": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["External network {network} is not reachable from subnet"],
    message:
      "no OpenStack router joins the load balancer's subnet to the external network, so it can have no floating IP",
    cures: { "add the subnet to a router whose gateway is that network, or ask for an internal load balancer": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["use private ip: missing network id"],
    message:
      "the Service asks for `use-private-ip`, and Hetzner's cloud controller has not been given the private network",
    cures: { "set HCLOUD_NETWORK on the controller (the chart's `networking.enabled`), or remove the annotation": "" },
  },
  {
    id: "network/wrong-interface",
    says: ["failed to get node address from cloud provider that matches ip: {address}"],
    causes: ["pending", "unreachable"],
    message:
      "the kubelet's --node-ip, {address}, is not an address that the cloud controller knows for the machine, usually because it has not been told of the private network",
    cures: {
      "give the controller that network (on Hetzner, HCLOUD_NETWORK), or use an address that the cloud reports": "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Invalid value for field address: {address}. Must be a match of regex"],
    message: "the static IP annotation holds {address}, and must hold the name under which that address was reserved",
    confirm: "gcloud compute addresses list",
    cures: { "write the address's name there": "" },
  },
  {
    id: "route/missing-certificate",
    says: ["load balancer syncing routine: resource name may not be empty"],
    confidence: "certain",
    message: "an entry of the Ingress's `tls` has no `secretName`, which GKE's controller needs",
    cures: { "name a Secret there; with a pre-shared or managed certificate, remove `tls`": "" },
  },
  {
    id: "certificate/name-refused",
    says: ["<FailedCaaForbidden|FAILED_CAA_FORBIDDEN>"],
    causes: ["no-certificate"],
    message: "a CAA record of the domain does not allow the CAs of Google's managed certificates",
    cures: { "add CAA records for pki.goog and letsencrypt.org, and create the ManagedCertificate again": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Use of external IPs is denied by admission control"],
    from: "the API server",
    causes: ["refused"],
    message:
      "the cluster forbids `externalIPs` (DenyServiceExternalIPs, on by default on GKE), with which a Service could take over others' traffic",
    cures: { "remove them, and use a LoadBalancer Service with a reserved address": "" },
  },
]);
