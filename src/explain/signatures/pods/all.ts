import type { Signature } from "../../signature.ts";
import { aggregatedApiSignatures } from "./aggregated-apis.ts";
import { applicationSignatures } from "./applications.ts";
import { blockDeviceSignatures } from "./block-devices.ts";
import { cephSignatures } from "./ceph.ts";
import { claimSignatures } from "./claims.ts";
import { configurationSignatures } from "./configuration.ts";
import { confinementSignatures } from "./confinement.ts";
import { containerSetupSignatures } from "./container-setup.ts";
import { containerSignatures } from "./containers.ts";
import { databaseClientSignatures } from "./database-clients.ts";
import { databaseSignatures } from "./databases.ts";
import { deviceSignatures } from "./devices.ts";
import { diskSignatures } from "./disks.ts";
import { driverSettingSignatures } from "./driver-settings.ts";
import { entrypointSignatures } from "./entrypoints.ts";
import { exitCodeSignatures } from "./exit-codes.ts";
import { glusterSignatures } from "./gluster.ts";
import { gpuSignatures } from "./gpus.ts";
import { hostPathSignatures } from "./host-paths.ts";
import { hostProgramSignatures } from "./host-programs.ts";
import { imageBuilderSignatures } from "./image-builders.ts";
import { imageSignatures } from "./images.ts";
import { jobRunnerSignatures } from "./job-runners.ts";
import { jobSignatures } from "./jobs.ts";
import { karpenterSignatures } from "./karpenter.ts";
import { kedaTriggerSignatures } from "./keda-triggers.ts";
import { languageRuntimeSignatures } from "./language-runtimes.ts";
import { localImageSignatures } from "./local-images.ts";
import { managedNodeSignatures } from "./managed-nodes.ts";
import { metricsSignatures } from "./metrics.ts";
import { missingVariableSignatures } from "./missing-variables.ts";
import { mountTimeoutSignatures } from "./mount-timeouts.ts";
import { mountSignatures } from "./mounts.ts";
import { movedImageSignatures } from "./moved-images.ts";
import { nodeAdmissionSignatures } from "./node-admission.ts";
import { nodeAgentSignatures } from "./node-agents.ts";
import { ownershipSignatures } from "./ownership.ts";
import { peerSignatures } from "./peers.ts";
import { permissionSignatures } from "./permissions.ts";
import { podAutoscalerSignatures } from "./pod-autoscalers.ts";
import { probeRequestSignatures } from "./probe-requests.ts";
import { probeSignatures } from "./probes.ts";
import { programInPodSignatures } from "./programs-in-pods.ts";
import { provisionerSignatures } from "./provisioners.ts";
import { rabbitMqSignatures } from "./rabbitmq.ts";
import { registrySignatures } from "./registries.ts";
import { registryRouteSignatures } from "./registry-routes.ts";
import { roomSignatures } from "./room.ts";
import { runtimeRefusalSignatures } from "./runtime-refusals.ts";
import { scaleDownSignatures } from "./scale-down.ts";
import { scaleUpSignatures } from "./scale-up.ts";
import { schedulingSignatures } from "./scheduling.ts";
import { secretStoreSignatures } from "./secret-stores.ts";
import { serverImageSignatures } from "./server-images.ts";
import { shareSignatures } from "./shares.ts";
import { snapshotSignatures } from "./snapshots.ts";
import { storageDriverSignatures } from "./storage-drivers.ts";
import { taintSignatures } from "./taints.ts";
import { unboundClaimSignatures } from "./unbound-claims.ts";
import { vaultSignatures } from "./vault.ts";
import { workloadIdentitySignatures } from "./workload-identity.ts";
import { workloadSignatures } from "./workloads.ts";

/** Pods on their way to running: placement, images, containers, volumes and scaling. */
export const podSignatures: readonly Signature[] = [
  ...managedNodeSignatures,
  ...secretStoreSignatures,
  ...roomSignatures,
  ...taintSignatures,
  ...schedulingSignatures,
  ...unboundClaimSignatures,
  ...localImageSignatures,
  ...registryRouteSignatures,
  ...registrySignatures,
  ...configurationSignatures,
  ...movedImageSignatures,
  ...imageSignatures,
  ...containerSignatures,
  ...entrypointSignatures,
  ...probeRequestSignatures,
  ...probeSignatures,
  ...deviceSignatures,
  ...imageBuilderSignatures,
  ...confinementSignatures,
  ...ownershipSignatures,
  ...permissionSignatures,
  ...containerSetupSignatures,
  ...nodeAdmissionSignatures,
  ...runtimeRefusalSignatures,
  ...exitCodeSignatures,
  ...jobSignatures,
  ...workloadSignatures,
  ...missingVariableSignatures,
  ...workloadIdentitySignatures,
  ...jobRunnerSignatures,
  ...applicationSignatures,
  ...databaseSignatures,
  ...databaseClientSignatures,
  ...languageRuntimeSignatures,
  ...programInPodSignatures,
  ...serverImageSignatures,
  ...claimSignatures,
  ...driverSettingSignatures,
  ...snapshotSignatures,
  ...provisionerSignatures,
  ...glusterSignatures,
  ...shareSignatures,
  ...blockDeviceSignatures,
  ...diskSignatures,
  ...storageDriverSignatures,
  ...gpuSignatures,
  ...hostPathSignatures,
  ...mountSignatures,
  ...mountTimeoutSignatures,
  ...vaultSignatures,
  ...nodeAgentSignatures,
  ...peerSignatures,
  ...rabbitMqSignatures,
  ...cephSignatures,
  ...metricsSignatures,
  ...aggregatedApiSignatures,
  ...kedaTriggerSignatures,
  ...podAutoscalerSignatures,
  ...karpenterSignatures,
  ...scaleUpSignatures,
  ...scaleDownSignatures,
  ...hostProgramSignatures,
];
