import { signatures } from "../../signature.ts";

const RESTART = "sudo systemctl daemon-reload && sudo systemctl restart k3s";
const IN_K3S = "<k3s[|rke2[|k3s.service|rke2-server.service|k3s server|k3s_args>";

/** What is passed to k3s, RKE2, k3d and minikube, and on through them. */
export const distributionFlagSignatures = signatures({ from: "k3s", causes: ["kubelet-down"] }, [
  {
    id: "local/k3s-bad-flag",
    summary: "k3s or a part of it refuses a flag",
    says: ["level=fatal msg=flag provided but not defined: -{words…}"],
    unless: ["<k3s-agent|rke2-agent|k3s agent|no-deploy|no-flannel|cluster-secret>"],
    derive: ({ paste, found: { words = "" } }) => {
      const [, flag, value] = /^([\w-]+)( [^\s"])?/.exec(words) ?? [];
      const isOurs = paste.find([IN_K3S]) || /^(?:server|disable|tls-san|node-|write-kubeconfig)/.test(words);
      return isOurs ? { flag, why: value && "the flag and its value were passed as one argument" } : undefined;
    },
    message: "k3s refuses --{flag}: {why|this version has no such flag}",
    cures: { "correct it in the unit or config.yaml; write `--FLAG=VALUE`, as in --disable=traefik": RESTART },
  },
  {
    id: "local/k3s-bad-flag",
    says: ["Error: unknown flag: --{flag}", "Error: invalid argument {value} for --{flag} flag:"],
    when: [IN_K3S],
    derive: ({ text }) => (/\b(?:k3s|rke2)\[/.test(text) ? {} : undefined),
    confidence: "certain",
    message:
      "a part of Kubernetes refuses --{flag}[[={value}]], which is passed to it with an `-arg` setting; this version may have removed that flag or feature gate",
    cures: { "remove it from kube-apiserver-arg, kubelet-arg or the like, in the unit or config.yaml": RESTART },
  },
  {
    id: "local/bad-cluster-config",
    from: "minikube",
    says: ["minikube start … --<insecure-registry|registry-mirror|docker-opt> --"],
    when: ["<Failed to enable container runtime|RUNTIME_ENABLE|Job for docker.service failed>"],
    message:
      "an option for Docker has no value, so it takes the next flag for one, and Docker in the node does not start",
    cures: {
      "give it its value or drop it, and make the cluster again": "minikube delete",
    },
  },
  {
    id: "local/k3s-host-unfit",
    says: ["SELinux is enabled but semanage is not found"],
    message: "the installer labels k3s for SELinux with semanage, which is not installed",
    cures: {
      "install it (on CentOS 7, policycoreutils-python), and run the installer again":
        "sudo dnf install -y policycoreutils-python-utils",
    },
  },
  {
    id: "local/k3s-join",
    says: [
      "cat: /var/lib/rancher/k3s/server/<node-token|token>: No such file or directory",
      "file not found: /var/lib/rancher/k3s/server/<node-token|token>",
    ],
    causes: ["client-fails"],
    message:
      "only a k3s server that has started has the token: this machine is an agent or has no k3s yet, or its server failed to start",
    confirm: "systemctl status k3s",
    cures: { "read it on the server; for k3sup, --server-ip is the server and --ip the new agent": "" },
  },
  {
    id: "local/k3s-bad-flag",
    says: ["failed to process … /server/manifests/<registries|config>.yaml: Object Kind is missing"],
    causes: ["refused", "pull-fails"],
    confidence: "certain",
    message: "k3s applies all in server/manifests to the cluster, and this file is one of its own settings",
    cures: { "move it to /etc/rancher/k3s, whatever --data-dir is, and restart k3s": RESTART },
  },
  {
    id: "kubectl/unknown-flag",
    from: "minikube",
    says: ["unknown <shorthand flag|flag>: … minikube kubectl --help"],
    causes: ["client-fails"],
    confidence: "certain",
    message: "without `--` after `minikube kubectl`, minikube takes kubectl's flags for its own",
    cures: { "put it in": "minikube kubectl -- get pods -A" },
  },
  {
    id: "kubectl/bad-flag-value",
    from: "minikube",
    says: ["invalid argument m-driver{rest…} for -v, --v flag", "invalid argument m-driver for -v, --v flag"],
    causes: ["client-fails"],
    confidence: "certain",
    message: "`-vm-driver` has one dash, so it is read as -v with a value",
    cures: { "write long flags with two plain dashes": "minikube start --driver=DRIVER" },
  },
  {
    id: "local/k3s-bad-flag",
    says: ["invalid value provided for --profile flag"],
    confidence: "certain",
    message: "this RKE2 does not know that CIS profile; the numbered ones belong to certain releases",
    cures: { "set `profile: cis` in /etc/rancher/rke2/config.yaml, and restart it": "" },
  },
]);
