import { unlessHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";
import { LABEL_FOR_CONTAINERS } from "./commands.ts";

/** A control plane program that refuses a flag, or a file that one names. */
export const apiServerFlagSignatures = signatures({ from: "the API server", causes: ["control-plane-down"] }, [
  {
    id: "control-plane/bad-manifest",
    from: "the scheduler",
    says: ["no kind KubeSchedulerConfiguration is registered for version {version}"],
    confidence: "certain",
    message: "the scheduler's config file is in {version}, which this release does not read",
    cures: { "set its `apiVersion` to kubescheduler.config.k8s.io/v1 (from 1.25), and restart the scheduler": "" },
  },
  {
    id: "control-plane/bad-manifest",
    says: ["<open|stat> /var/lib/kubernetes/{file}: no such file or directory"],
    message:
      "the unit's flags name /var/lib/kubernetes/{file}, which was not copied to this machine, or has another name",
    cures: { "put it there or correct the flag, and restart the service": "" },
  },
  {
    id: "control-plane/bad-manifest",
    from: "the control plane",
    says: [
      "<open|stat|unable to read client-cert|unable to load server certificate: open> /etc/kubernetes/{file}: no such file or directory",
    ],
    when: ["<kube-apiserver|kube-scheduler|kube-controller-manager|command failed|crictl logs|etcdmain>"],
    unless: ["kubelet dependencies"],
    derive: unlessHole("file", /kubelet|admin\.conf|manifests|^pki\/ca\.crt/),
    message:
      "a control plane container cannot find /etc/kubernetes/{file}: the flag's path is misspelt, the folder is not mounted into the Pod, or the file was removed",
    cures: {
      "correct the flag, or add a hostPath volume and a volumeMount, in the manifest in /etc/kubernetes/manifests": "",
      "copy a lost CA or sa.key from a backup or another control plane node, since a new one locks out all that trust the old":
        "",
      "write any other certificate or kubeconfig again, with the settings that the cluster was made with":
        "sudo kubeadm init phase certs all --config FILE && sudo kubeadm init phase kubeconfig all --config FILE",
    },
  },
  {
    id: "control-plane/bad-manifest",
    says: ["secret is not of the expected length", "error while parsing encryption provider configuration file"],
    message: "the API server refuses its EncryptionConfiguration; a key must be 16, 24 or 32 bytes, in base64",
    cures: {
      "mend the file, and keep every key that was ever in use, or its Secrets can no longer be read; this makes a first key":
        "head -c 32 /dev/urandom | base64",
    },
    cases: [
      {
        when: ["<secrets must be base64 encoded|illegal base64 data at input byte 0>"],
        message:
          "the key in the EncryptionConfiguration is not base64, most often because the shell left the name of its variable in the file",
      },
      {
        when: ["error converting YAML to JSON"],
        message:
          "the EncryptionConfiguration is not valid YAML, most often because its indentation was lost in copying",
        cures: { "indent `providers` under the item of `resources`, and `keys` under its provider": "" },
      },
    ],
  },
  {
    id: "control-plane/bad-manifest",
    says: [
      "<loading audit policy file|loaded illegal policy with 0 rules> … <failed decoding|from file|unknown group version field>",
    ],
    message:
      "the API server refuses its audit policy, which needs `apiVersion: audit.k8s.io/v1`, `kind: Policy` and rules",
    cures: { "mend the file that --audit-policy-file names; the kubelet restarts the API server by itself": "" },
  },
  {
    id: "control-plane/bad-manifest",
    says: [
      "--etcd-servers must be specified",
      "All the given peers are not reachable … unsupported protocol scheme",
      "error creating self-signed certificates: mkdir /var/run/kubernetes: permission denied",
      "<No --service-cluster-ip-range specified|invalid authentication config|is not a valid mode>",
    ],
    when: ["<apiserver|etcd|cacher.go|authorization-mode>"],
    message: "a flag of the API server is missing or malformed; etcd's addresses need their https:// or http://",
    cures: { "correct the flag that it names; in a unit file, every line but the last must end in a backslash": "" },
    cases: [
      {
        when: [
          "invalid authentication config: … <in field|in non-quoted-field|wrong number of fields|at least 3 columns>",
        ],
        message: "a line of the API server's token file is not valid CSV, as with a stray or typographic quote",
        cures: { "write each line as token,user,uid and then the groups in plain double quotes": "" },
      },
    ],
  },
  {
    id: "control-plane/bad-manifest",
    from: "the control plane",
    says: ["open /etc/kubernetes/pki/{file}: permission denied"],
    when: ["<etcdmain|kube-apiserver>"],
    message:
      "a control plane container may not read /etc/kubernetes/pki/{file}: SELinux denies it, or the file's owner was changed",
    confirm: "getenforce; sudo ls -lZR /etc/kubernetes/pki",
    cures: {
      "if the owner was changed, give the files back to root": "",
      ...LABEL_FOR_CONTAINERS,
    },
  },
  {
    id: "control-plane/bad-manifest",
    says: ["<kube-apiserver|kube-controller-manager|kube-scheduler|kube-proxy> does not take any arguments, got"],
    confidence: "certain",
    message:
      "the command line has a stray word that is not a flag: a doubled backslash in the unit, a space inside a value, or a flag without its two dashes",
    cures: { "mend the line with the word that it quotes": "" },
  },
  {
    id: "control-plane/bad-manifest",
    says: [
      "oidc-issuer-url and oidc-client-id must be specified together",
      "authentication-config file and oidc-* flags are mutually exclusive",
      "--authorization-config can not be specified when --authorization-mode",
    ],
    confidence: "certain",
    message:
      "the API server's login flags do not go together: a config file replaces its flags, and OIDC needs both issuer and client",
    cures: { "keep one way, whole, in the manifest and in kubeadm's `extraArgs`": "" },
  },
  {
    id: "control-plane/bad-manifest",
    says: [
      "failed to parse service-account-issuer-key-file",
      "error reading public key file … does not contain any valid RSA or ECDSA",
    ],
    message:
      "the API server's service account flags name the wrong files: the signing one takes the private key, sa.key",
    cures: {
      "give --service-account-signing-key-file the private key, and --service-account-key-file the public one": "",
    },
  },
  {
    id: "control-plane/bad-manifest",
    says: ["ensureLogFile: … <read-only file system|permission denied|is a directory>"],
    causes: ["control-plane-down", "app-fails"],
    message:
      "the API server cannot write its audit log: the volume for it is mounted read-only, or is not the log's folder",
    cures: {
      "mount the folder of --audit-log-path as a hostPath of type DirectoryOrCreate, with `readOnly: false`": "",
    },
  },
  {
    id: "control-plane/bad-manifest",
    says: ["subject with cn={name} is not in the allowed list"],
    causes: ["api-service-down", "no-metrics"],
    confidence: "certain",
    message: "--requestheader-allowed-names lacks {name}, the name in the API server's proxy client certificate",
    cures: { "add it there, restart the API server, and then the Pods of the aggregated APIs": "" },
  },
  {
    id: "kubeadm/bad-pod-range",
    says: ["Must specify --cluster-cidr if --allocate-node-cidrs is set"],
    confidence: "certain",
    message: "the controller manager is to give nodes their Pod ranges, and has no range to take them from",
    cures: { "add --cluster-cidr with the network plugin's range": "" },
  },
  {
    id: "kubeadm/bad-pod-range",
    says: ["specified --<secondary-|>service-cluster-ip-range is too large"],
    confidence: "certain",
    message: "the Service range is wider than the API server takes: at most a /12 for IPv4, and a /108 for IPv6",
    cures: { "narrow it, and restart the API server": "" },
  },
  {
    id: "kubeadm/bad-pod-range",
    says: ["usage of --node-cidr-mask-size … not allowed with"],
    confidence: "certain",
    message: "the controller manager's mask flags do not fit the cluster's IP families",
    cures: { "use --node-cidr-mask-size with one Pod range, and its -ipv4 and -ipv6 forms with two": "" },
  },
  {
    id: "control-plane/bad-manifest",
    says: ["<kube-apiserver|kube-controller-manager|kube-scheduler> … tls: private key does not match public key"],
    message: "a certificate and the key that is passed with it are not a pair: only one of them was renewed or copied",
    cures: { "copy both from the same run, or make both again; on kubeadm, renew that certificate": "" },
  },
]);
