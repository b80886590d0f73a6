import { signatures } from "../../signature.ts";

/** What much-used images log when their Pod sets them up wrongly. */
export const serverImageSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/bad-setting",
    says: ["{directive} directive is not allowed here in /etc/nginx/", "no events section in configuration"],
    message: "the nginx configuration is mounted at the wrong level",
    cures: {
      "mount a `server` block under /etc/nginx/conf.d/, and a whole configuration as /etc/nginx/nginx.conf with `subPath`":
        "",
    },
  },
  {
    id: "container/port-in-use",
    says: ["port {port} is already in use. Please check the flag"],
    message:
      "ingress-nginx cannot bind port {port}: with `hostNetwork` another process has it; otherwise it lacks the right to bind it",
    cures: {
      "free the port on the node, or run as user 101 with NET_BIND_SERVICE; if only one node fails, remove the image there and pull it again":
        "",
    },
  },
  {
    id: "container/missing-file",
    says: ["open() /etc/nginx/{file} failed (2: No such file or directory)"],
    message:
      "/etc/nginx/{file} is missing, usually because a ConfigMap is mounted over the whole folder and hides the image's files",
    cures: { "mount only nginx.conf, with `subPath`, or mount your files under /etc/nginx/conf.d": "" },
  },
  {
    id: "container/bad-config-file",
    summary: "A program cannot parse its configuration file",
    says: [
      "[emerg] <unknown directive|unexpected|invalid number of arguments|invalid parameter>",
      "Error loading config … parsing YAML file",
      "<FATAL CONFIG FILE ERROR|Fluent::ConfigParseError|AH00526: Syntax error on line>",
    ],
    message:
      "the program refuses its configuration file, at the place that it quotes: a typo, wrong indentation, or a setting of another version",
    cures: {
      "correct the ConfigMap or the chart's values, and restart the Pods":
        "kubectl rollout restart deployment/{deployment} {-n}",
    },
  },
  {
    id: "container/bad-setting",
    says: ["Key material not provided to setup HTTPS"],
    message: "Keycloak's production mode wants a certificate, unless it is told that a proxy ends TLS",
    cures: {
      "behind an Ingress, set KC_HTTP_ENABLED=true and KC_PROXY_HEADERS=xforwarded; otherwise mount a certificate": "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["Unable to set system administrator password: Password validation failed"],
    message: "SQL Server finds the password for SA too weak; it wants eight characters, of three of the four kinds",
    cures: { "put a stronger one into the Secret, encoded with `echo -n`": "" },
  },
  {
    id: "container/needs-privilege",
    says: ["memory locking requested for <elasticsearch|opensearch> process but memory is not locked"],
    message: "`bootstrap.memory_lock` is on, and the container may not lock that much memory",
    cures: { "set it to false, since nodes run without swap; or raise LimitMEMLOCK in the runtime's unit": "" },
  },
  {
    id: "container/peer-unreachable",
    says: ["epmd error for host {host}: nxdomain"],
    message:
      "RabbitMQ cannot resolve its own name, {host}: the cluster's DNS does not work, its domain is another, or the headless Service is missing or does not publish unready Pods",
    cures: {
      "check CoreDNS and the chart's `clusterDomain`, and match `serviceName` to a headless Service with `publishNotReadyAddresses`":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: [
      "<depends on|requires> {plugin}, but there is an older version defined on the top level",
      "requires a greater version of Jenkins",
    ],
    message:
      "the pinned Jenkins plugins do not fit each other or the image, because their dependencies are fetched in the latest versions",
    cures: {
      "upgrade the chart, the image and the pinned plugins together, or set `controller.installLatestPlugins: false`":
        "",
    },
  },
  {
    id: "container/missing-file",
    says: ["directory index of {path} is forbidden"],
    message:
      "{path} has no index file, so nginx answers 403: an empty volume is mounted over it, or the hostPath is not on this node",
    cures: { "put the files into the volume (for minikube or kind, inside the node), or mount it elsewhere": "" },
  },
  {
    id: "container/missing-file",
    says: ["cannot load certificate <key |>{path}: BIO_new_file() failed"],
    message: "nginx does not find {path}: the Secret is mounted elsewhere, or its keys have other names",
    cures: { "mount the Secret on that folder; a TLS Secret's files are tls.crt and tls.key": "" },
  },
  {
    id: "container/data-of-other-cluster",
    says: ["Unable to initialize config system: Invalid credentials"],
    message: "MinIO's data is encrypted with the root credentials of its first start, and the Secret now has others",
    cures: { "put the earlier credentials back, or delete the PVC if its data can go": "" },
  },
  {
    id: "container/unfit-storage",
    says: ["disk size is less than the minimum threshold"],
    message: "MinIO's volume is smaller than the 1 GiB that it needs, or its disk is that full",
    cures: { "give it a larger claim, or free the disk": "" },
  },
  {
    id: "container/read-only-path",
    says: ["<system temporary path|/tmp> is world-writable: /tmp"],
    message:
      "Ruby refuses a temporary folder that all may write and that has no sticky bit, which is how an emptyDir is mounted",
    cures: {
      "run `chmod +t` on it in an init container, or point TMPDIR at a subfolder that the container's user makes": "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["Disabled option: {option}. Available only when"],
    causes: ["app-fails", "crash"],
    message: "this Keycloak does not take {option} as it is set up: an upgrade has replaced it, or its feature is off",
    cures: { "remove the option or its KC_ variable, and set what the upgrading guide names in its place": "" },
  },
  {
    id: "container/data-of-other-version",
    says: ["Different lower_case_table_names settings for server"],
    message: "MySQL 8 fixes lower_case_table_names when it first fills its volume, and the setting has changed since",
    cures: { "set it back; to change it, dump the data and load it into a new volume": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Datasource provisioning error: data source not found"],
    message:
      "Grafana's database already has a data source of that name, and the provisioning file now gives it another `uid`",
    cures: { "list it under `deleteDatasources` in that file, so that it is made anew, or give it its old `uid`": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "MY-000067 … unknown variable {option}=",
      "unknown variable {option}=mysql_native_password",
      "unknown variable {option}=lost+found",
    ],
    message:
      "this MySQL has no option {option}: it is misspelt, or an unpinned tag has brought a release that removed it, as 8.0 did ignore-db-dir and 8.4 default-authentication-plugin",
    cures: { "take it out of `args` or my.cnf, or pin the image to the release that it was written for": "" },
  },
]);
