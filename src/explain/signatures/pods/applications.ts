import { signatures } from "../../signature.ts";
import { CRASHING, pathIn } from "./permissions.ts";

/** Folders that are a container's rather than a machine's. */
const MOUNT_POINT =
  /^\/(?:app|config|conf|secrets?|certs|vault|mnt\/secrets|usr\/src\/app|usr\/local\/etc\/redis|etc\/(?:config|secrets?|certs|tls|prometheus|alertmanager))[\w-]*\//;

/** What programs in Pods log when the fault is in how they are deployed. */
export const applicationSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/bad-setting",
    says: [
      "<ENOTFOUND|UnknownHostException:|could not translate host name|lookup|invalid value|For input string:|parsing> $({variable})",
    ],
    message:
      "$({variable}) was not replaced: Kubernetes fills in only variables that stand earlier in `env`, and none inside a ConfigMap's values",
    cures: { "define {variable} above the entry that uses it": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "<strconv.ParseInt: parsing|strconv.Atoi: parsing|For input string:|invalid literal for int() with base 10:> ${variable}",
    ],
    derive: ({ found: { variable = "" } }) => {
      const name = /^\{?([A-Z]\w*)/.exec(variable)?.[1];
      return name ? { name } : undefined;
    },
    message: "{name|a variable} was not replaced, because no shell reads `command` and `args`",
    cures: { "write it as $({name|NAME}), which Kubernetes fills in from `env`, or run the line through `sh -c`": "" },
  },
  {
    id: "secret/trailing-newline",
    says: ["Invalid character in header content", "<mysqladmin|mysql>: [ERROR] unknown option --."],
    message:
      "a password, token or address has a line break in it, as a Secret's value does when it is encoded with plain `echo`",
    cures: { "encode it again with `echo -n VALUE | base64`, or put it under `stringData`": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "No declared setting with name: <PORT.|SERVICE.PORT|SERVICE.HOST>",
      "input_value=tcp://",
      "port: ports must be within range 0 - 65535",
      "<port|int|integer|number> … tcp://{address} <is not an integer|is not a number|is not valid|invalid>",
      "<invalid literal for int() with base 10:|NumberFormatException: For input string:|strconv.ParseInt: parsing|strconv.Atoi: parsing|invalid port in|to int: Value:|Invalid port:|invalid value|Port could not be cast to integer value as|invalid port number:> tcp://",
      "<Received|Value:|Value|failed to parse|Invalid value for … port … :> tcp://<10.|172.|100.>",
      "tcp://{address} is not a valid <port|integer|number>",
      "port is deprecated. Please use KAFKA_ADVERTISED_LISTENERS",
      "0.0.0.0:tcp://",
      "listen tcp: address tcp://",
      "listen URL … :tcp://",
      "<port|address> … :tcp://<10.|172.|100.>",
    ],
    message:
      "Kubernetes sets NAME_PORT=tcp://… for every Service in the namespace, and the program takes that for its own setting",
    cures: { "set `enableServiceLinks: false` on the Pod, or set the variable yourself, or rename the Service": "" },
  },
  {
    id: "container/missing-file",
    says: [
      "<open|open()|FileNotFoundError|ENOENT|Could not open|can't open|Cannot find|Error loading config> … <No such file or directory|cannot find the file>",
    ],
    when: CRASHING,
    derive: pathIn,
    is: "app-fails",
    message:
      "the program does not find {path|a file}: no volume puts it there, the key has another name, or a mount hides the folder's own files",
    cures: {
      "make `mountPath` and the ConfigMap's key give exactly that path; to add one file to a folder, mount it with `subPath`":
        "",
    },
  },
  {
    id: "container/missing-file",
    says: [
      "<open|open()|FileNotFoundError|ENOENT|can't open|cat:> … No such file or directory",
      "can't open config file",
    ],
    unless: CRASHING,
    derive: (sighting) => {
      const { path } = pathIn(sighting);
      return MOUNT_POINT.test(String(path)) ? { path } : undefined;
    },
    is: "app-fails",
    message:
      "the program does not find {path}: no volume puts it there, the key has another name, or a mount hides the folder's own files",
    cures: {
      "make `mountPath` and the ConfigMap's or Secret's key give exactly that path; to add one file to a folder, mount it with `subPath`":
        "",
    },
  },
  {
    id: "container/untrusted-peer",
    summary: "A program does not trust the certificate of what it calls",
    says: [
      "<x509: certificate signed by unknown authority|unable to get local issuer certificate|PKIX path building failed|self signed certificate in certificate chain|CERTIFICATE_VERIFY_FAILED|x509: failed to load system roots>",
    ],
    message:
      "the program does not trust the server's certificate: its image has no CA bundle, or the CA is private or a proxy's",
    cures: {
      "install ca-certificates in the image, or mount the CA from a ConfigMap and point SSL_CERT_FILE (or the trust store) at it":
        "",
    },
  },
  {
    id: "container/listens-on-loopback",
    summary: "The program listens only on 127.0.0.1",
    says: [
      "<Running on|listening on|Listening at:|Starting development server at|Now listening on:|Local:> <http://|><127.0.0.1|localhost>:{port}",
    ],
    when: ["<connection refused|Failed to connect|502 Bad Gateway|can't connect to remote host>"],
    unless: ["<0.0.0.0|[::]:>"],
    causes: ["probe-fails", "unreachable"],
    message: "the program listens only on 127.0.0.1, which port-forward reaches, but no Service or probe",
    cures: { "bind it to 0.0.0.0, on port {port}": "" },
  },
  {
    id: "container/port-in-use",
    says: [
      "<bind: address already in use|EADDRINUSE|(98: Address already in use)|(98: Address in use)|[Errno 98] Address|BindException: Address already in use>",
      "Web server failed to start. Port {port} was already in use",
    ],
    message: "the port is taken: containers of one Pod share their ports, and with `hostNetwork` they share the node's",
    confirm: "sudo ss -ltnp",
    cures: {
      "give one of them a different port, or stop the other process (for 10250, a second kubelet, k3s or MicroK8s), or put them in separate Pods":
        "",
    },
    cases: [
      {
        when: ["failed to create listener: failed to listen on 0.0.0.0:10250"],
        message:
          "port 10250 is the kubelet's: an add-on with `hostNetwork` needs another, and a second kubelet cannot start beside the first",
        cures: {
          "set the add-on's --secure-port and `containerPort` to a free port, such as 4443; or stop the other kubelet, k3s or MicroK8s":
            "",
        },
      },
    ],
  },
  {
    id: "container/bad-setting",
    says: [
      "bind: cannot assign requested address",
      "listen EADDRNOTAVAIL",
      "BindException: Cannot assign requested address",
      "bind() to … (99: ",
    ],
    unless: [
      "<etcd|:2380|:2379|:6443|kube-apiserver|kubelet|kind create|k3d-|userland proxy|port-forward|Unable to listen on>",
    ],
    message:
      "the program is told to listen on an address that its Pod does not have, such as a Service's, a node's or a public one",
    cures: { "have it listen on 0.0.0.0, and keep the outside name for what it advertises": "" },
  },
  {
    id: "node/inotify-limit",
    summary: "The node has run out of inotify instances or watches",
    says: [
      "<failed to create fsnotify watcher|inotify_init|failed complete|fsnotify watcher init|couldn't initialize inotify|error creating inotify watcher|Failed to allocate directory watch|Failed to create control group inotify object>: too many open files",
      "<create watcher|creating watcher|FS watcher|cert watcher|file watcher>: too many open files",
      "inotify_add_watch … no space left on device",
      "limit … on the number of inotify instances has been reached",
      "System limit for number of file watchers reached",
    ],
    causes: ["app-fails", "kubelet-down"],
    message: "the node has run out of inotify instances or watches, which all its containers share",
    cures: {
      "raise them on the host, and keep that in /etc/sysctl.d":
        "sudo sysctl fs.inotify.max_user_instances=8192 fs.inotify.max_user_watches=524288",
    },
  },
  {
    id: "container/bad-setting",
    says: ["<flag provided but not defined:|unknown flag:|unknown long flag|unrecognized option> -"],
    derive: ({ line }) => {
      const [, flag] =
        /(?:defined:|flag:?|option) ['"]?(--?[\w.-]+) [^\s'"]+['"]?\s*$/.exec(line.text.slice(-400)) ?? [];
      return flag ? { name: flag } : undefined;
    },
    message: "{name} and its value are one item of `args` or `command`, and no shell splits them",
    cures: { "write {name}=VALUE, or put the value in an item of its own": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "flag provided but not defined: {flag}",
      "<mysqld:|mariadbd:|[Server]> unknown <variable|option> {flag}",
      "Error parsing command line: <unrecognised|unknown> option {flag}",
    ],
    message:
      "this version of the program has no flag {flag}: it is misspelt, or the manifest and the image are of different releases, as with an unpinned tag",
    cures: { "remove or rename the flag in `args`, or use the image tag that goes with the chart": "" },
  },
  {
    id: "container/bad-setting",
    says: ["string field contains invalid UTF-8"],
    message:
      "an environment variable holds bytes that are not text: usually a Secret's `data` has a plain value that was never encoded as base64",
    cures: {
      "put plain values under `stringData`, or encode them with `echo -n VALUE | base64`; mount binary data as a file":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["exec … : argument list too long"],
    message:
      "the container's environment is too large: a huge ConfigMap or Secret, or the variables of thousands of Services",
    cures: { "mount large values as files, and set `enableServiceLinks: false`": "" },
  },
  {
    id: "container/bad-setting",
    says: ["were skipped since they are considered invalid environment variable names"],
    severity: "warning",
    message: "some keys under `envFrom` are not valid variable names, and are left out",
    cures: {
      "rename the keys; for a file of KEY=VALUE lines, create the object with --from-env-file rather than --from-file":
        "",
    },
  },
  {
    id: "container/no-docker-daemon",
    summary: "A Pod looks for a Docker daemon",
    says: [
      "Cannot connect to the Docker daemon at <unix:///var/run/docker.sock|tcp://docker:2375|tcp://localhost:2375>",
    ],
    when: ["<Kubernetes executor|dind|Jenkins|gitlab-runner|actions-runner>"],
    message:
      "the build has no Docker daemon: nodes run containerd, and a docker:dind sidecar needs privileges, time to start, and port 2376 with TLS",
    cures: {
      "run docker:dind as a privileged sidecar and point DOCKER_HOST at it, or build without a daemon (BuildKit, Buildah)":
        "",
    },
  },
  {
    id: "system/too-many-files",
    says: [
      "<accept4:|socket:|EMFILE:|[Errno 24]|SocketException:|IOException:> too many open files",
      "max file descriptors … is too low",
    ],
    message:
      "the program has reached its limit of open files, which it inherits from the runtime: it leaks connections, or the limit is low",
    cures: {
      "close what leaks, or raise the nofile limit (LimitNOFILE in containerd's unit); a Pod's spec cannot set it": "",
    },
  },
  {
    id: "cloud/no-permission",
    says: [
      "<DefaultCredentialsError|Could not load the default credentials|google: could not find default credentials|DefaultAzureCredential failed to retrieve a token>",
      "<Unable to load AWS credentials from any provider|Unable to load credentials from any of the providers|Could not load credentials from any providers|botocore.exceptions.NoCredentialsError: Unable to locate credentials>",
    ],
    unless: ["<exec plugin|getting credentials|Unable to connect to the server>"],
    message:
      "the program finds no cloud credentials: its ServiceAccount is not tied to a cloud identity, the Pod does not use that ServiceAccount, or the SDK is too old for it",
    cures: {
      "set `serviceAccountName`, tie it to a role (IRSA, Pod Identity, Workload Identity), and restart the Pod": "",
    },
  },
  {
    id: "container/missing-file",
    says: [
      "Config File {name} Not Found in",
      "ConfigDataResourceNotFoundException",
      "The configuration file {name} was not found and is not optional",
    ],
    message:
      "the program does not find its configuration file[[ {name}]]: no volume puts it there, or a mount hides the image's own",
    cures: {
      "make `mountPath` and the ConfigMap's key give the path that it looks in; to add one file to a folder, mount it with `subPath`":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["Only one datasource per organization can be marked as default"],
    message:
      "two of Grafana's data sources have `isDefault: true`, as when its sidecar also loads the ConfigMap of another chart",
    confirm: "kubectl get configmaps,secrets -A -l grafana_datasource",
    cures: { "set `isDefault: false` on all but one, or delete a ConfigMap that an earlier release left": "" },
  },
  {
    id: "container/bad-config-file",
    says: [
      "<failed to parse config|While parsing config|error parsing config|failed parsing config|unable to parse config|snakeyaml.scanner.ScannerException|snakeyaml.parser.ParserException>",
      "error loading config … <err=parsing|yaml: line|yaml: unmarshal errors>",
      "yaml: unmarshal errors: … not found in type",
    ],
    is: "app-fails",
    message:
      "the program cannot parse its configuration: a typo, a missing quote or wrong indentation, or a setting of another version",
    cures: { "correct the ConfigMap or the chart's values at the place that it quotes, and restart the Pods": "" },
  },
  {
    id: "container/bad-setting",
    says: [
      "<error: unrecognized arguments:|unknown long flag|Unrecognized option:|Unrecognized VM option|unrecognized option|Error: No such option:> {flag}",
    ],
    when: CRASHING,
    message:
      "the program does not know {flag}: a flag and its value share one item of `args`, or the image is of another version than the manifest",
    cures: { "write --flag=value, or one item for each word; otherwise remove it, or use the matching image tag": "" },
  },
  {
    id: "container/bad-setting",
    says: ["<required flag(s) … not set|the following arguments are required:>"],
    when: CRASHING,
    message: "the program lacks an argument; setting `command` or `args` drops those of the image's CMD",
    cures: { "add it to `args`": "" },
  },
  {
    id: "container/panics",
    summary: "A program crashes on a fault of its own",
    says: ["panic: <runtime error:|assignment to entry in nil map|interface conversion:>"],
    when: CRASHING,
    is: "app-fails",
    message:
      "the program crashes on a bug of its own, usually set off by a missing setting, or by a cluster or resources of another version than it expects",
    cures: {
      "compare its settings and version with its documentation, and upgrade it; the first lines of the trace name the place":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    says: ["panic: unknown (<get|post|put|patch|delete> {resource})"],
    causes: ["no-rights"],
    message: "an old client's way to say Forbidden: the Pod's ServiceAccount may not use {resource}",
    cures: { "bind it to a Role that allows that, and set `serviceAccountName`": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Error: unknown flag: {flag}"],
    when: ["<CrashLoopBackOff|Back-off restarting|pod log|kubectl logs>"],
    unless: ["kubectl <logs |>--help"],
    derive: ({ paste, line }) => (/^$|\blogs\b/.test(paste.commandAbove(line)) ? {} : undefined),
    message:
      "this version of the program has no flag {flag}: the manifest and the image are of different releases, as with an unpinned tag, or it is misspelt",
    cures: { "use the image tag that goes with the manifest or chart, or remove or rename the flag in `args`": "" },
  },
]);
