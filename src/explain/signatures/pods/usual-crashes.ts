import { particular } from "../../particulars.ts";
import type { Sighting, Values } from "../../signature.ts";
import { ON_CLOUD, ON_OPENSHIFT } from "../settings.ts";
import { ARM_NODE } from "./entrypoints.ts";

export const MEANINGS: Record<string, { meaning: string; cure: string }> = {
  1: {
    meaning: "an error of its own",
    cure: "usually a setting, a file or its database is missing, or its volume is not writable",
  },
  126: {
    meaning: "its command is not executable",
    cure: "make the file executable with `chmod +x`, for the user that runs it",
  },
  127: {
    meaning: "its command or a library is not found",
    cure: "correct the command's path, or install it in the image",
  },
  132: {
    meaning: "SIGILL, an instruction that this CPU lacks",
    cure: "use a build for older CPUs, or pass the host's CPU type to the VM",
  },
  134: {
    meaning: "SIGABRT, it aborted itself",
    cure: "read the log of its last run, for a failed assertion or a full heap",
  },
  135: {
    meaning: "SIGBUS, memory that it had mapped is not there",
    cure: "check for a full volume or /dev/shm; on a node with huge pages, turn them off in the program or request them",
  },
  137: {
    meaning: "SIGKILL, most often for memory or by a liveness probe",
    cure: "raise its memory limit; if the Events show a probe, add a `startupProbe`",
  },
  139: {
    meaning: "SIGSEGV, a segmentation fault",
    cure: "check that its native libraries fit the image (glibc or musl) and the CPU, or use another version of the image",
  },
  143: {
    meaning: "SIGTERM, it was told to stop",
    cure: "look in the Events for a failed liveness probe, an eviction or a rollout",
  },
  255: {
    meaning: "often an image for another CPU architecture, or a restart of the node",
    cure: "if the log says `exec format error`, build the image for the node's platform",
  },
};

const APPLE_SILICON = ["<M1|M2|M3|M4> <Mac|chip>", "<Mac|MacBook|MacBook Pro|MacBook Air|Apple> <M1|M2|M3|M4|Silicon>"];

const OWN_VOLUME = "set `securityContext.fsGroup`, or on hostPath and NFS chown the folder to the image's user";

/** Why much-used images end with a code, where the paste has no log. The first that fits speaks. */
const USUAL: readonly { image: RegExp; code: RegExp; unless?: string; usual: string; cure: string }[] = [
  {
    image: /bitnami|-(?:postgresql|mariadb|redis-master)-\d$/,
    code: /^1?$/,
    usual: "its non-root user may not write to the volume, or the volume has an older install's data and password",
    cure: `${OWN_VOLUME} (\`volumePermissions.enabled=true\`); delete a PVC that is left from an earlier install, if its data can go`,
  },
  {
    image: /(?:^|\/)(?:postgres|mysql|mariadb)(?::|$)/,
    code: /^1$/,
    unless: "PASSWORD",
    usual: "its password variable is not set",
    cure: "set POSTGRES_PASSWORD or MYSQL_ROOT_PASSWORD under `env`",
  },
  {
    image: /(?:^|\/)(?:postgres|mysql|mariadb)(?::|$)/,
    code: /^1$/,
    usual: "its data directory is not empty, or not its own",
    cure: "mount the volume with a `subPath`, on storage that lets it change the owner",
  },
  {
    image: /grafana|prometheus-(?:server|k8s)|\/prometheus:|jenkins|nexus|pgadmin|influxdb|loki/,
    code: /^[12]?$/,
    usual: "its non-root user may not write to the volume, or its configuration does not parse",
    cure: OWN_VOLUME,
  },
  {
    image: /wordpress|keycloak|sonarqube|ghost|gitea|airflow/,
    code: /^1?$/,
    usual: "it cannot reach its database, or log in to it",
    cure: "get the database's Pod running, and check the host and password that this one is given",
  },
  {
    image: /nextcloud/,
    code: /^(?:137|143)?$/,
    usual: "its first start copies thousands of files to the volume, which on NFS outlasts the liveness probe",
    cure: "turn on the chart's `startupProbe`, with a quarter of an hour to spare",
  },
  {
    image: /node-exporter/,
    code: /^(?:128)?$/,
    usual: "it mounts the node's root with propagation, which Docker Desktop and WSL refuse, or port 9100 is taken",
    cure: "turn `hostRootFsMount` off in the chart, or give it another port",
  },
  {
    image: /longhorn-manager/,
    code: /^1?$/,
    usual: "its node lacks open-iscsi, or its webhook cannot be reached over the Pod network",
    cure: "install open-iscsi on every node, and start iscsid",
  },
  {
    image: /promtail|fluent-?bit/,
    code: /^(?:1|255)?$/,
    usual: "the node has run out of inotify instances, or its configuration does not parse",
    cure: "raise fs.inotify.max_user_instances on the node",
  },
  {
    image: /nvidia-device-plugin/,
    code: /^(?:1|128)?$/,
    usual: "it does not run under the nvidia runtime, or its node has no working driver",
    cure: "make nvidia containerd's default runtime or set `runtimeClassName`, and keep it to nodes with a GPU",
  },
  {
    image: /(?:ebs|efs)-csi-(?:controller|node)/,
    code: /^(?:1|2|255)?$/,
    usual: "it gets neither credentials nor its region, since a Pod does not reach the instance metadata",
    cure: "give its ServiceAccount a role (IRSA or Pod Identity), and set the region in the chart",
  },
  {
    image: /cluster-autoscaler/,
    code: /^(?:255|1)?$/,
    usual: "it has no cloud credentials, or they do not allow it to list the node groups",
    cure: "give its ServiceAccount a role with the autoscaler's policy, and use the image that goes with the cluster's version",
  },
  {
    image: /nfs-(?:client|subdir)|local-path-provisioner|metrics-server|kube-state-metrics/,
    code: /^(?:255|1|2)$/,
    usual: "it cannot reach the API server's Service from the Pod network",
    cure: "check the CNI add-on, kube-proxy and the nodes' firewall",
  },
  {
    image: /mongo/,
    code: /^132$/,
    usual: "the CPU lacks AVX, which MongoDB 5 and later need",
    cure: "set the VM's CPU type to `host`, or use version 4.4",
  },
  {
    image: /mongo/,
    code: /^(?:14|62|100)$/,
    usual: "its data is locked, not writable, or of another version",
    cure: "give it a block volume of its own, and the version that wrote the data",
  },
  {
    image: /(?:elastic|open)search/,
    code: /^78$/,
    usual: "a bootstrap check fails, most often for vm.max_map_count",
    cure: "raise vm.max_map_count to 262144 on the nodes; for one replica, set `discovery.type: single-node`",
  },
];

/** What charts' init containers are for, and so why they fail. */
export const INIT_CONTAINERS = [
  {
    name: /chown|chmod|permission/,
    usual: "it sets the volume's owner, which the storage (NFS with root_squash, EFS) or a non-root policy forbids",
    cure: "turn it off in the chart, and give the folder the right owner on the storage",
  },
  {
    name: /^(?:wait|check)-|migrat/,
    usual: "it needs a database or another Service, which is not ready, has another name, or refuses the login",
    cure: "get that Service's Pods running, and check the host and password that this one is given",
  },
  {
    name: /sysctl/,
    usual: "it sets a kernel parameter, which only a privileged container may",
    cure: "let it run privileged, or set the parameter on the nodes and turn it off",
  },
];

/** Why any image may end at once in such a cluster. */
const BY_SETTING = [
  {
    signs: [ARM_NODE],
    usual: "it has no build for this ARM node",
    cure: "if the log says `exec format error`, use a tag that is published for ARM, or build one",
  },
  {
    signs: [APPLE_SILICON, ON_CLOUD],
    usual: "it was built for arm64 on an Apple laptop, and the node is amd64",
    cure: "if the log says `exec format error`, build it with --platform linux/amd64",
  },
  {
    signs: [ON_OPENSHIFT],
    usual: "it expects root or its own user, and OpenShift runs it under a random ID",
    cure: "use an image that is built for any user ID, or let its ServiceAccount use an SCC that keeps the image's user",
  },
];

export function likelyReason(sighting: Sighting): Values {
  const { paste } = sighting;
  // Charts name their Pods after the program.
  const { code = "", image = particular("pod", sighting) ?? "" } = sighting.found;
  const known =
    USUAL.find(
      (each) => each.image.test(image) && each.code.test(code) && !(each.unless && paste.find([each.unless])),
    ) ?? BY_SETTING.find(({ signs }) => /^(?:1|255|)$/.test(code) && signs.every((sign) => paste.find(sign)));
  return { ...MEANINGS[code], ...(known && { usual: known.usual, cure: known.cure }) };
}
