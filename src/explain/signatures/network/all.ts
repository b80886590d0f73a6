import type { Signature } from "../../signature.ts";
import { acmeSignatures } from "./acme.ts";
import { addOnPodSignatures } from "./add-on-pods.ts";
import { apiServiceSignatures } from "./api-service.ts";
import { awsAnnotationSignatures } from "./aws-annotations.ts";
import { awsIdentitySignatures } from "./aws-identity.ts";
import { awsLoadBalancerSignatures } from "./aws-load-balancers.ts";
import { backendSignatures } from "./backends.ts";
import { behindProxySignatures } from "./behind-proxy.ts";
import { browserSignatures } from "./browsers.ts";
import { calicoSignatures } from "./calico.ts";
import { calicoPoolSignatures } from "./calico-pools.ts";
import { calicoProbeSignatures } from "./calico-probes.ts";
import { certManagerSignatures } from "./cert-manager.ts";
import { certificateSignatures } from "./certificates.ts";
import { ciliumSignatures } from "./cilium.ts";
import { cloudBalancerSettingSignatures } from "./cloud-balancer-settings.ts";
import { cloudCniSignatures } from "./cloud-cni.ts";
import { cloudflareSignatures } from "./cloudflare.ts";
import { cniFileSignatures } from "./cni-files.ts";
import { consulSignatures } from "./consul.ts";
import { corednsSignatures } from "./coredns.ts";
import { corefileSignatures } from "./corefile.ts";
import { dnsSignatures } from "./dns.ts";
import { dnsChallengeSignatures } from "./dns-challenges.ts";
import { dnsProviderSignatures } from "./dns-providers.ts";
import { dnsTestSignatures } from "./dns-tests.ts";
import { externalDnsSignatures } from "./external-dns.ts";
import { flannelSignatures } from "./flannel.ts";
import { flanneldSignatures } from "./flanneld.ts";
import { gatewaySignatures } from "./gateway.ts";
import { gatewayErrorSignatures } from "./gateway-errors.ts";
import { hostManagerSignatures } from "./host-managers.ts";
import { ingressSignatures } from "./ingress.ts";
import { ingressNginxSignatures } from "./ingress-nginx.ts";
import { ingressNginxStartSignatures } from "./ingress-nginx-start.ts";
import { issuerSettingSignatures } from "./issuer-settings.ts";
import { istioConfigSignatures } from "./istio-config.ts";
import { istioStartSignatures } from "./istio-start.ts";
import { istioTrustSignatures } from "./istio-trust.ts";
import { kubeProxySignatures } from "./kube-proxy.ts";
import { kubeVipSignatures } from "./kube-vip.ts";
import { linkerdSignatures } from "./linkerd.ts";
import { loadBalancerSignatures } from "./load-balancers.ts";
import { meshSignatures } from "./mesh.ts";
import { metallbSignatures } from "./metallb.ts";
import { mismatchSignatures } from "./mismatches.ts";
import { multusSignatures } from "./multus.ts";
import { nameShapeSignatures } from "./name-shapes.ts";
import { nameSignatures } from "./names.ts";
import { nodeLinkSignatures } from "./node-links.ts";
import { notFoundSignatures } from "./not-found.ts";
import { otherControllerSignatures } from "./other-controllers.ts";
import { outsideNameSignatures } from "./outside-names.ts";
import { pendingAddressSignatures } from "./pending-addresses.ts";
import { pingSignatures } from "./pings.ts";
import { plainOrTlsSignatures } from "./plain-or-tls.ts";
import { podNetworkSignatures } from "./pod-network.ts";
import { podRangeSignatures } from "./pod-ranges.ts";
import { sandboxSignatures } from "./sandbox.ts";
import { sandboxSymptomSignatures } from "./sandbox-symptoms.ts";
import { searchDomainSignatures } from "./search-domains.ts";
import { servedCertificateSignatures } from "./served-certificates.ts";
import { serviceSignatures } from "./services.ts";
import { systemPodSignatures } from "./system-pods.ts";
import { traefikSignatures } from "./traefik.ts";
import { upstreamSignatures } from "./upstreams.ts";
import { wrongAddressSignatures } from "./wrong-addresses.ts";

/** The way to a Pod and between Pods: plugins, DNS, Services, ingress and its certificates. */
export const networkSignatures: readonly Signature[] = [
  ...flannelSignatures,
  ...flanneldSignatures,
  ...nodeLinkSignatures,
  ...hostManagerSignatures,
  ...calicoSignatures,
  ...calicoPoolSignatures,
  ...calicoProbeSignatures,
  ...ciliumSignatures,
  ...cloudCniSignatures,
  ...cniFileSignatures,
  ...sandboxSignatures,
  ...sandboxSymptomSignatures,
  ...multusSignatures,
  ...podNetworkSignatures,
  ...podRangeSignatures,
  ...corefileSignatures,
  ...apiServiceSignatures,
  ...corednsSignatures,
  ...upstreamSignatures,
  ...outsideNameSignatures,
  ...dnsTestSignatures,
  ...searchDomainSignatures,
  ...nameShapeSignatures,
  ...nameSignatures,
  ...dnsSignatures,
  ...issuerSettingSignatures,
  ...dnsChallengeSignatures,
  ...awsAnnotationSignatures,
  ...awsLoadBalancerSignatures,
  ...awsIdentitySignatures,
  ...kubeVipSignatures,
  ...metallbSignatures,
  ...cloudBalancerSettingSignatures,
  ...loadBalancerSignatures,
  ...ingressNginxSignatures,
  ...ingressNginxStartSignatures,
  ...mismatchSignatures,
  ...ingressSignatures,
  ...notFoundSignatures,
  ...servedCertificateSignatures,
  ...plainOrTlsSignatures,
  ...backendSignatures,
  ...gatewayErrorSignatures,
  ...behindProxySignatures,
  ...browserSignatures,
  ...cloudflareSignatures,
  ...otherControllerSignatures,
  ...istioStartSignatures,
  ...istioConfigSignatures,
  ...istioTrustSignatures,
  ...meshSignatures,
  ...consulSignatures,
  ...linkerdSignatures,
  ...kubeProxySignatures,
  ...wrongAddressSignatures,
  ...serviceSignatures,
  ...pingSignatures,
  ...pendingAddressSignatures,
  ...traefikSignatures,
  ...gatewaySignatures,
  ...acmeSignatures,
  ...certManagerSignatures,
  ...certificateSignatures,
  ...dnsProviderSignatures,
  ...externalDnsSignatures,
  ...systemPodSignatures,
  ...addOnPodSignatures,
];
