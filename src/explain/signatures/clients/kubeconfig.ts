import { signatures } from "../../signature.ts";

export const COPY_ADMIN =
  "mkdir -p ~/.kube && sudo cp --backup=numbered /etc/kubernetes/admin.conf ~/.kube/config && sudo chown $(id -u):$(id -g) ~/.kube/config";

export const USE_MICROK8S_CONFIG =
  "mkdir -p ~/.kube && (umask 077; microk8s config > ~/.kube/microk8s) && export KUBECONFIG=~/.kube/microk8s";
// These hold a private key, so it goes to a file and not to the terminal.
export const EXPORT_KUBECONFIG = "(umask 077; kubectl config view --raw --minify --flatten > FILE)";
const ENCODE_KUBECONFIG = "(umask 077; base64 -w0 ~/.kube/config > FILE)";

/** The client's kubeconfig cannot be used. */
export const kubeconfigSignatures = signatures({ from: "kubectl", causes: ["api-unreachable"] }, [
  {
    id: "kubeconfig/unreadable",
    says: ["error: <mkdir|open> </|//>.kube<:|/config.lock:> permission denied"],
    confidence: "certain",
    message: "kubectl runs as a user without a home, as in many images, and may not write /.kube",
    cures: { "give it a file that it can write": "export KUBECONFIG=$(mktemp)" },
  },
  {
    id: "kubeconfig/unreadable",
    summary: "The kubeconfig belongs to another user",
    says: [
      "error loading config file {path}: open … permission denied",
      "Unable to read {path}, please start server with --write-kubeconfig-mode",
      "open {path}.lock: permission denied",
      "unable to read <client-key|client-cert|certificate-authority> {path} for … permission denied",
      "error loading config file {path}: open … Access is denied",
    ],
    confidence: "certain",
    message: "this user may not read {path}, which belongs to root or to another user",
    cures: {
      "make a copy of your own, and point KUBECONFIG at it":
        "mkdir -p ~/.kube && sudo install -m 600 -o $USER {path} ~/.kube/own && export KUBECONFIG=~/.kube/own",
      "if it is your own ~/.kube/config, chown it; k3s also takes --write-kubeconfig-mode 644, which makes every user of the machine an admin":
        "",
    },
    cases: [
      {
        when: ["snap install <helm3|kustomize|k9s|doctl>", "/snap/<bin/|><helm3|kustomize|k9s|doctl>"],
        message: "this program is a confined snap, which may not read {path} whatever the file's mode",
        confirm: "snap list",
        cures: { "install it from its own release archive instead; Helm's own snap is `helm`, with --classic": "" },
      },
      {
        when: ["unable to read <client-key|client-cert|certificate-authority> "],
        message:
          "the kubeconfig names {path}, which this user may not read: it is in another user's home, or was made under `sudo`",
        cures: {
          "as its owner, export a kubeconfig with the certificates embedded and give this user that; or chown ~/.minikube and ~/.kube":
            EXPORT_KUBECONFIG,
        },
      },
    ],
  },
  {
    id: "kubeconfig/unreadable",
    says: [
      "open </etc/rancher/k3s/k3s.yaml|/etc/rancher/rke2/rke2.yaml|/etc/kubernetes/admin.conf>: permission denied",
    ],
    unless: ["error loading config file", "--write-kubeconfig-mode"],
    message: "the cluster's admin kubeconfig belongs to root, and this user may not read it",
    cures: { "copy it to ~/.kube/config with sudo, chown the copy, and point KUBECONFIG at it": "" },
  },
  {
    id: "kubeconfig/unreadable",
    says: ["error: open … <.kube/config|kubeconfig>: <permission denied|read-only file system>"],
    causes: ["api-unreachable", "app-fails"],
    message:
      "changing the context or namespace writes to the kubeconfig, and this user may not: it is another's, often after `sudo`, or is mounted read-only",
    cures: { "chown the file, or point KUBECONFIG at a copy of your own; or pass --context and -n instead": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["error loading config file … : read {file}: <is a directory|The handle is invalid|Incorrect function>"],
    message: "the kubeconfig's path, {file}, is a folder",
    cures: { "name the file inside it; a container runtime makes such a folder when the file to mount is missing": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["error loading config file … file name too long", "error loading config file apiVersion:"],
    message: "KUBECONFIG holds the kubeconfig's text, and must hold the path of a file",
    cures: { "write the text to a file (in GitLab, make the variable's type File), and point KUBECONFIG at that": "" },
  },
  {
    id: "kubeconfig/broken",
    summary: "The kubeconfig cannot be parsed, or names what it lacks",
    says: [
      "error loading config file {path}: couldn't get version/kind; json parse error: json: cannot unmarshal string into Go value of type struct",
      "error loading config file {path}: yaml: … <mapping values are not allowed in this context|control characters are not allowed|invalid leading UTF-8 octet|did not find expected|could not find expected|found character that cannot start any token>",
      "error loading config file {path}: <yaml|couldn't get version|illegal base64 data at input|no kind|json|v1.Config|read|error converting> … <line|error|byte|version|directory|name>",
      "error loading config file … decode base64: illegal base64 data at input byte",
    ],
    message:
      "the kubeconfig[[ {path}]] is not valid: it was edited or pasted badly, and has lost its indentation or line breaks",
    confirm: "kubectl config view",
    cures: {
      "move the file aside and regenerate it from the cluster; in CI, check that the secret is decoded from base64 once, with its line breaks":
        "",
    },
    cases: [
      {
        when: [
          "error loading config file … <invalid leading UTF-8 octet|invalid trailing UTF-8 octet|control characters are not allowed>",
        ],
        message:
          "the kubeconfig[[ {path}]] is not text: a plain one was decoded as if it were base64, or it was saved as UTF-16 or is corrupt",
        cures: {
          "store the secret in base64 if the pipeline decodes it; otherwise write the file again, in UTF-8":
            ENCODE_KUBECONFIG,
        },
      },
      {
        when: ["error loading config file … cannot unmarshal string into Go value"],
        message:
          "the file[[ {path}]] holds one bare string in place of a kubeconfig: it is still in base64, or is a variable's name, a path or an error message",
        confirm: "wc {path}",
        cures: {
          "write the kubeconfig's own text into it: decode the secret once, and pass its value rather than its name":
            "",
        },
      },
      {
        when: ["terraform output <kube|config>"],
        message:
          "`terraform output` wraps a text of several lines in <<EOT and EOT, and those are now in the kubeconfig",
        cures: { "write it again with -raw": "(umask 077; terraform output -raw NAME > FILE)" },
      },
      {
        when: ["illegal base64 data at input byte 0 … =>"],
        message:
          "the angle brackets of a template's placeholders were left around the values in the kubeconfig[[ {path}]]",
        cures: { "remove them from `server` and `certificate-authority-data`": "" },
      },
      {
        when: ["error loading config file … illegal base64 data"],
        message:
          "a `-data` field of the kubeconfig[[ {path}]] is not base64: it holds a path or plain PEM, is broken across lines, or is the placeholder that `kubectl config view` prints",
        cures: {
          "give it the file's content in base64, on one line, or drop `-data` to name a path; export with `kubectl config view --raw`":
            "",
        },
      },
    ],
  },
  {
    id: "kubeconfig/broken",
    says: [
      "unable to read <client-cert|client-key|certificate-authority> {path} for … <no such file|cannot find the>",
      "unable to read <client-cert|client-key|certificate-authority> {path} for",
    ],
    message:
      "the kubeconfig names the file {path}, which is not there: the kubeconfig is from another machine, user or container, or its cluster was deleted",
    cures: {
      "make a copy with the certificates embedded, where they exist; for minikube, `minikube start` writes them again":
        EXPORT_KUBECONFIG,
    },
    cases: [
      {
        when: ["<wsl |wsl2|Windows Subsystem|/mnt/c/>"],
        message: "the kubeconfig was written by Windows, and the paths of its certificates mean nothing in WSL",
        cures: {
          "in Windows, export it with the certificates embedded (`kubectl config view --raw --flatten`), and use that copy":
            "",
        },
      },
    ],
  },
  {
    id: "kubeconfig/broken",
    says: ["unable to load root certificates"],
    message:
      "the cluster's CA in the kubeconfig or client settings is not a PEM certificate: it is encoded in base64 once too often or too seldom, or is cut short",
    cures: {
      "copy it again: `certificate-authority-data` takes the PEM in base64, once, and a program's own setting usually the PEM itself":
        "",
    },
  },
  {
    id: "kubeconfig/broken",
    says: [
      "<failed to find any PEM data in|private key does not match public key|found a certificate rather than a key>",
    ],
    yieldsTo: ["route/missing-certificate"],
    message:
      "a certificate or key is not PEM, or they are not a pair: it is cut short, empty, or encoded in base64 once too often",
    cures: {
      "copy both again from their source; a kubeconfig's `-data` fields take base64, and most other settings (Terraform's too) plain PEM":
        "",
    },
    cases: [
      {
        when: ["-data: <REDACTED|DATA+OMITTED>"],
        message:
          "the kubeconfig was copied from `kubectl config view`, which prints placeholders for the certificates and keys",
        cures: { "export it with them": EXPORT_KUBECONFIG },
      },
    ],
  },
  {
    id: "kubeconfig/broken",
    says: [
      "<Unable to connect to the server|/api/v1|/api?timeout|/openapi/|/version> … net/http: invalid header field value … Authorization",
      "Unable to connect to the server: <net/url: invalid control character|unsupported protocol scheme>",
      "host must be a URL or a host:port pair",
      "https://:{port}/<api|version> … tls: either ServerName or InsecureSkipVerify must be specified",
    ],
    message:
      "the kubeconfig's token or `server` has a stray character, usually a line break or a Windows CR, or came from an empty variable",
    confirm: "kubectl config view --minify",
    cures: { "set it again on one line, as https://HOST:PORT for the server; encode with `printf %s`, not `echo`": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["{inline} and {field} are both specified for"],
    message: "the kubeconfig gives the same certificate or key twice, inline and as the file `{field}`",
    cures: { "remove one of the two": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["config.lock: file exists"],
    message: "a lock file is left beside the kubeconfig, or two commands write to it at once",
    cures: { "remove the lock, and give parallel jobs a KUBECONFIG each": "rm ~/.kube/config.lock" },
  },
  {
    id: "kubeconfig/no-such-context",
    summary: "The kubeconfig has no context of that name",
    says: [
      "context {context} does not exist",
      "context was not found for specified context: {context}",
      "no context exists with the name<:| > {context}",
      "no server found for cluster {context}",
      "auth info {context} does not exist",
      "cannot locate context {context}",
    ],
    confidence: "certain",
    message: "the kubeconfig in use has no context, cluster or user named {context}",
    confirm: "kubectl config get-contexts; echo $KUBECONFIG",
    cures: {
      "choose one that is listed, or set KUBECONFIG to the file that has it, or fetch the credentials again":
        "kubectl config use-context CONTEXT",
    },
    cases: [
      {
        when: ["docker-for-desktop"],
        message:
          "there is no context {context}: Docker Desktop now calls its own docker-desktop, and adds it only once Kubernetes is enabled",
        cures: { "enable Kubernetes there, and use the new name": "kubectl config use-context docker-desktop" },
      },
      {
        when: ["<gitlab|ERROR: Job failed>"],
        message:
          "the job has no context {context}: GitLab adds one only if the agent's `ci_access` allows this project, and names it after the agent's own project",
        cures: {
          "list the project under `ci_access` in .gitlab/agents/NAME/config.yaml on the default branch, and use a name that `kubectl config get-contexts` prints in the job":
            "",
        },
      },
    ],
  },
  {
    id: "kubeconfig/open-permissions",
    summary: "Other users can read the kubeconfig",
    from: "Helm",
    says: ["Kubernetes configuration file is <group|world>-readable"],
    severity: "note",
    message: "other users of this machine can read your kubeconfig; the command is not affected",
    cures: { "keep it to yourself": "chmod 600 ~/.kube/config" },
  },
  {
    id: "kubeconfig/broken",
    says: ["specifying a root certificates file with the insecure flag is not allowed"],
    confidence: "certain",
    message: "the kubeconfig's cluster both names a CA and turns verification off",
    cures: { "keep `certificate-authority-data`, and remove the setting that skips verification": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["base64: <invalid input|truncated base64 input>"],
    when: ["<kubeconfig|kube_config|kube/config|kubectl@|kubectl-action>"],
    message: "the secret with the kubeconfig is decoded as base64, and holds plain text or is cut short",
    cures: { "store it encoded, on one line": ENCODE_KUBECONFIG },
  },
  {
    id: "kubeconfig/broken",
    says: [
      "connection to the server :{port} was refused",
      "Unable to connect to the server: dial tcp: lookup ${variable}: no such host",
    ],
    derive: ({ text }) => (/server :\d|lookup \$/.test(text) ? {} : undefined),
    message: "the kubeconfig's `server` has no host: the variable that should have filled it was empty or not expanded",
    confirm: "kubectl config view --minify",
    cures: { "set the address": "kubectl config set-cluster CLUSTER --server=https://HOST:6443" },
  },
  {
    id: "kubeconfig/broken",
    says: ["error loading config file … The filename, directory name, or volume label syntax is incorrect"],
    message:
      "KUBECONFIG is no valid Windows path: it has quotes in it, or several files joined by `:` where Windows takes `;`",
    cures: { "set it without quotes, with `;` between files": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["more than one authentication method found for {user};"],
    message: "the kubeconfig's user {user} has two logins at once: a token, and a user name with a password",
    cures: {
      "remove the one that is not meant":
        "kubectl config unset users.{user}.password && kubectl config unset users.{user}.username",
    },
  },
  {
    id: "kubeconfig/broken",
    says: ["client-key-data or client-key must be specified for {user} to use"],
    message:
      "the kubeconfig's user {user} has a client certificate and no key: that is missing, misspelt or wrongly indented",
    cures: { "add it": "kubectl config set-credentials {user} --client-key=FILE --embed-certs" },
  },
  {
    id: "kubeconfig/broken",
    says: ["error loading config file {path}: error converting … duplicate name {name} in list"],
    confidence: "certain",
    message: "the kubeconfig has two entries named {name}, as after pasting one file into another",
    cures: { "rename or remove one, and the contexts that use it": "" },
  },
  {
    id: "kubeconfig/broken",
    says: ["yaml: line {line}: mapping values are not allowed in this context"],
    when: ["<kubectl get nodes|kubectl get pods|kubectl version|kubectl cluster-info> … error: yaml: line"],
    unless: ["<error converting YAML|error parsing|error loading config file|kustomiz>"],
    confidence: "certain",
    message: "the YAML that breaks at line {line} is the kubeconfig's, as this command reads no manifest",
    cures: { "mend the indentation in ~/.kube/config, or fetch the file again": "" },
  },
]);
