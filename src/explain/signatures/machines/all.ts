import type { Signature } from "../../signature.ts";
import { apiServerFlagSignatures } from "./api-server-flags.ts";
import { aptSignatures } from "./apt.ts";
import { cgroupSignatures } from "./cgroups.ts";
import { controlPlaneSignatures } from "./control-plane.ts";
import { criSignatures } from "./cri.ts";
import { crioSignatures } from "./crio.ts";
import { dependencySignatures } from "./dependencies.ts";
import { distributionFlagSignatures } from "./distribution-flags.ts";
import { dockerSignatures } from "./docker.ts";
import { dockerDaemonSignatures } from "./docker-daemon.ts";
import { enrolmentSignatures } from "./enrolment.ts";
import { etcdClientSignatures } from "./etcd-clients.ts";
import { etcdMemberSignatures } from "./etcd-members.ts";
import { hardeningSignatures } from "./hardening.ts";
import { hostSetupSignatures } from "./host-setup.ts";
import { installerSignatures } from "./installers.ts";
import { k3dSignatures } from "./k3d.ts";
import { k3sSignatures } from "./k3s.ts";
import { k3sJoiningSignatures } from "./k3s-joining.ts";
import { k3sUpkeepSignatures } from "./k3s-upkeep.ts";
import { kernelSignatures } from "./kernel.ts";
import { kindSignatures } from "./kind.ts";
import { kindConfigSignatures } from "./kind-config.ts";
import { kindImageSignatures } from "./kind-images.ts";
import { kubeadmSignatures } from "./kubeadm.ts";
import { kubeadmConfigSignatures } from "./kubeadm-config.ts";
import { kubeadmFieldSignatures } from "./kubeadm-fields.ts";
import { kubeadmJoinSignatures } from "./kubeadm-join.ts";
import { kubeadmNeedsSignatures } from "./kubeadm-needs.ts";
import { kubeadmUsageSignatures } from "./kubeadm-usage.ts";
import { kubeadmWaitSignatures } from "./kubeadm-waits.ts";
import { kubeletSignatures } from "./kubelet.ts";
import { kubeletAccessSignatures } from "./kubelet-access.ts";
import { kubeletExitSignatures } from "./kubelet-exits.ts";
import { kubeletIdentitySignatures } from "./kubelet-identity.ts";
import { kubeletStartSignatures } from "./kubelet-start.ts";
import { kubeletStateSignatures } from "./kubelet-state.ts";
import { kubespraySignatures } from "./kubespray.ts";
import { localHostSignatures } from "./local-hosts.ts";
import { managedNodeSignatures } from "./managed-nodes.ts";
import { microk8sSignatures } from "./microk8s.ts";
import { microk8sClusterSignatures } from "./microk8s-cluster.ts";
import { minikubeSignatures } from "./minikube.ts";
import { minikubeDriverSignatures } from "./minikube-drivers.ts";
import { minikubeHostSignatures } from "./minikube-hosts.ts";
import { minikubeReasonSignatures } from "./minikube-reasons.ts";
import { nestedSignatures } from "./nested.ts";
import { nodeSignatures } from "./nodes.ts";
import { noiseSignatures } from "./noise.ts";
import { packageSignatures } from "./packages.ts";
import { preflightSignatures } from "./preflight.ts";
import { preflightFragmentSignatures } from "./preflight-fragments.ts";
import { preflightWarningSignatures } from "./preflight-warnings.ts";
import { programSignatures } from "./programs.ts";
import { provisioningSignatures } from "./provisioning.ts";
import { rancherSignatures } from "./rancher.ts";
import { runtimeSignatures } from "./runtime.ts";
import { runtimeStateSignatures } from "./runtime-state.ts";
import { signingKeySignatures } from "./signing-keys.ts";
import { snapSignatures } from "./snaps.ts";
import { stallSignatures } from "./stalls.ts";
import { stateSignatures } from "./state.ts";
import { staticPodSignatures } from "./static-pods.ts";
import { talosSignatures } from "./talos.ts";
import { unitSignatures } from "./units.ts";
import { virtualisationSignatures } from "./virtualisation.ts";

/** Nodes and control planes, and the programs that set them up. */
export const machineSignatures: readonly Signature[] = [
  ...nodeSignatures,
  ...preflightSignatures,
  ...preflightWarningSignatures,
  ...preflightFragmentSignatures,
  ...cgroupSignatures,
  ...kubeletSignatures,
  ...kubeletStateSignatures,
  ...kubeletExitSignatures,
  ...kubeadmJoinSignatures,
  ...kubeadmSignatures,
  ...kubeadmWaitSignatures,
  ...criSignatures,
  ...runtimeSignatures,
  ...controlPlaneSignatures,
  ...virtualisationSignatures,
  ...minikubeSignatures,
  ...kubeadmUsageSignatures,
  ...kubeletAccessSignatures,
  ...etcdClientSignatures,
  ...packageSignatures,
  ...signingKeySignatures,
  ...dependencySignatures,
  ...aptSignatures,
  ...staticPodSignatures,
  ...apiServerFlagSignatures,
  ...kubeletIdentitySignatures,
  ...kubeletStartSignatures,
  ...kubeadmConfigSignatures,
  ...kubeadmFieldSignatures,
  ...etcdMemberSignatures,
  ...k3sSignatures,
  ...k3sJoiningSignatures,
  ...kindSignatures,
  ...kindConfigSignatures,
  ...kindImageSignatures,
  ...k3dSignatures,
  ...minikubeDriverSignatures,
  ...microk8sSignatures,
  ...snapSignatures,
  ...dockerSignatures,
  ...dockerDaemonSignatures,
  ...installerSignatures,
  ...provisioningSignatures,
  ...managedNodeSignatures,
  ...kernelSignatures,
  ...runtimeStateSignatures,
  ...nestedSignatures,
  ...kubeadmNeedsSignatures,
  ...noiseSignatures,
  ...stateSignatures,
  ...hostSetupSignatures,
  ...enrolmentSignatures,
  ...programSignatures,
  ...stallSignatures,
  ...localHostSignatures,
  ...minikubeReasonSignatures,
  ...unitSignatures,
  ...distributionFlagSignatures,
  ...kubespraySignatures,
  ...k3sUpkeepSignatures,
  ...microk8sClusterSignatures,
  ...minikubeHostSignatures,
  ...crioSignatures,
  ...rancherSignatures,
  ...hardeningSignatures,
  ...talosSignatures,
];
