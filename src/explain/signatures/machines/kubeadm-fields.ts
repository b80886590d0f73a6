import { signatures } from "../../signature.ts";

/** The documents and values of kubeadm's configuration. */
export const kubeadmFieldSignatures = signatures(
  { from: "kubeadm", causes: ["kubeadm-fails"], confidence: "certain" },
  [
    {
      id: "kubeadm/bad-config",
      says: [
        "error unmarshaling configuration schema.GroupVersionKind{ … key apiVersion already set in map … key kind already set in map",
      ],
      message: "two documents of the configuration file run together, because the `---` between them is missing",
      cures: { "put a line of `---` above each further `apiVersion`": "" },
    },
    {
      id: "kubeadm/bad-config",
      says: ["unknown configuration APIs: … Kind:{kind}}"],
      message: "the `apiVersion` of the {kind} document is not that kind's own",
      cures: {
        "use kubelet.config.k8s.io/v1beta1 for KubeletConfiguration, and kubeproxy.config.k8s.io/v1alpha1 for KubeProxyConfiguration":
          "kubeadm config print init-defaults --component-configs KubeletConfiguration",
      },
    },
    {
      id: "kubeadm/bad-config",
      says: ["imageRepository: Invalid value"],
      message: "`imageRepository` must be a registry's host and path, without https:// or a closing slash",
      cures: { "write it as registry.example.com/kubernetes": "" },
    },
    {
      id: "kubeadm/bad-config",
      says: ["certificateKey: Invalid value", "error decoding certificate key"],
      message:
        "the certificate key is not the 64 hexadecimal digits that kubeadm printed: it is cut short, or has other output mixed in",
      cures: {
        "upload the certificates again, and take the last line": "sudo kubeadm init phase upload-certs --upload-certs",
      },
    },
    {
      id: "kubeadm/external-etcd",
      says: [
        ".Etcd.Local and .Etcd.External are mutually exclusive",
        "etcd.<external|external.endpoints>: Invalid value",
      ],
      message:
        "`etcd.external` needs https:// endpoints with `caFile`, `certFile` and `keyFile`, and no `etcd.local` beside it",
      cures: { "correct that part of the ClusterConfiguration": "" },
    },
    {
      id: "kubeadm/bad-config",
      says: ["cannot unmarshal array into Go struct field … <extraArgs|kubeletExtraArgs> of type map[string]string"],
      message:
        "`extraArgs` is written as v1beta4's list, in a document that kubeadm reads as v1beta3, where it is a map",
      cures: { "write it as `FLAG: VALUE`, or declare `apiVersion: kubeadm.k8s.io/v1beta4`, which needs 1.31": "" },
    },
    {
      id: "kubeadm/bad-config",
      summary: "A field of kubeadm's configuration is misplaced or of the wrong shape",
      says: ["cannot unmarshal object into Go struct field … <extraArgs|kubeletExtraArgs> of type []v1beta4.Arg"],
      message: "in kubeadm.k8s.io/v1beta4, `extraArgs` and `kubeletExtraArgs` are lists, and no longer maps",
      cures: {
        "write each as `- name: FLAG` with `value: VALUE`, or migrate the v1beta3 file":
          "kubeadm config migrate --old-config old.yaml",
      },
    },
    {
      id: "kubeadm/bad-config",
      says: ["error unmarshaling configuration schema.GroupVersionKind{ … Kind:{kind}}: … unknown field {field}"],
      unless: ["key apiVersion already set in map"],
      confidence: "likely",
      message: "{kind|the configuration} has no field {field} at that place in this API version, so kubeadm ignores it",
      confirm: "kubeadm config validate --config kubeadm.yaml",
      cures: {
        "correct its spelling or indentation, or move it to the document of the right kind":
          "kubeadm config print init-defaults",
      },
    },
    {
      id: "kubeadm/bad-config",
      says: [
        "no <InitConfiguration or ClusterConfiguration|JoinConfiguration> kind was found in the YAML file",
        "no JoinConfiguration found in the supplied config",
        "kind and apiVersion is mandatory information that <needs to|must> be specified",
        "invalid configuration: kind {kind} is specified twice",
        "invalid configuration: kinds … are mutually exclusive",
        "didn't recognize types with GroupVersionKind",
      ],
      confidence: "likely",
      message:
        "the file does not hold the documents that this command reads: InitConfiguration and ClusterConfiguration for init, JoinConfiguration for join",
      cures: {
        "give each its own `apiVersion` and `kind`, with `---` between them": "kubeadm config print init-defaults",
      },
      cases: [
        {
          when: ["kind and apiVersion is mandatory"],
          message:
            "a document in the configuration file lacks `apiVersion` or `kind`, as after a stray `---` or wrong indentation",
        },
      ],
    },
    {
      id: "kubeadm/bad-config",
      says: [
        "unrecognized feature-gate key: {gate}",
        "featureGates: Invalid value: … : {gate} is not a valid feature name",
      ],
      message:
        "this kubeadm has no feature gate {gate}: its own gates are few, and those of the components are set on each component",
      cures: { "remove it, or pass it in the component's `extraArgs` or the KubeletConfiguration": "" },
    },
  ],
);
