import { signatures } from "../../signature.ts";

const ADOPT = {
  "or adopt it, with --take-ownership (Helm 3.17 or later) or by hand; this release then overwrites it, and deletes it when uninstalled":
    "kubectl annotate {kind} {object} {-n} --overwrite meta.helm.sh/release-name={release} meta.helm.sh/release-namespace={namespace} && kubectl label {kind} {object} {-n} --overwrite app.kubernetes.io/managed-by=Helm",
};

/** An object that the chart would create is there already. */
export const ownershipSignatures = signatures({ from: "Helm", causes: ["client-fails"], confidence: "certain" }, [
  {
    id: "helm/foreign-object",
    summary: "An object of the chart exists, and is not this release's",
    says: [
      "missing key <app.kubernetes.io/managed-by|meta.helm.sh/release-name|meta.helm.sh/release-namespace>: must be set to",

      "exists and cannot be imported",
      "invalid ownership metadata",
      "rendered manifests contain a <resource|new resource> that already exists",
    ],
    unless: ["could not get information about the resource"],
    also: [
      "release-name: must be set to {release}",
      "release-name must equal {release}: current value is {owner}",
      "release-namespace: must be set to {namespace}",
    ],
    derive: ({ text }) => {
      const [, kind, object] =
        /(\w+) "([^"]+)" in namespace/.exec(text) ??
        /kind: (\w+), namespace: [\w-]*, name: ([\w.:-]+)/.exec(text) ??
        [];
      return { kind, object };
    },
    message:
      "{kind|an object}[[ {object}]] is left from an earlier install or was made with kubectl, and Helm does not overwrite what is not this release's",
    cures: {
      "remove the earlier install or delete that object, or turn off its creation in the values (`create: false`, `existingSecret`)":
        "",
      ...ADOPT,
    },
    cases: [
      {
        when: ["release-namespace must equal {namespace}: current value is {home}"],
        message:
          "the chart is, or was, installed in the namespace {home}, and {kind|an object}[[ {object}]] still belongs to that release[[, {owner}]]",
        confirm: "helm list --all-namespaces",
        cures: {
          "to upgrade that release, pass -n {home}; to move it, run `helm uninstall` there and delete what remains (a CRD takes its objects with it)":
            "",
          "to run a second copy, give it another release name, and turn off the cluster-wide objects that both would make":
            "",
        },
      },
      {
        when: ["release-name must equal {release}: current value is {owner}"],
        message:
          "{kind|an object}[[ {object}]] belongs to another release, {owner}: the chart was installed before under that name, or both charts contain it",
        confirm: "helm list --all-namespaces",
        cures: {
          "upgrade {owner} instead, or `helm uninstall` it and delete what remains (a CRD takes its objects with it)":
            "",
          "to keep both, turn that object or subchart off in one of them, or give it another name in the values": "",
          ...ADOPT,
        },
      },
      {
        when: ["CustomResourceDefinition {definition} in namespace"],
        message:
          "the CRD {definition} was installed outside this release, with kubectl or by an earlier install, and the chart wants to install it too",
        cures: { "turn the chart's CRDs off in the values (`installCRDs`, `crds.enabled`)": "", ...ADOPT },
      },
      {
        when: ["<install:|update:> {kind} <v1beta1.metrics.k8s.io|metrics-server|system:metrics-server> in namespace"],
        message: "metrics-server is installed already, by the distribution or from its manifest",
        cures: {
          "use that one, and turn the chart's off; or remove it first":
            "kubectl get deployment metrics-server -n kube-system",
        },
      },
      {
        when: ["<install:|update:> Namespace {object} in namespace"],
        message:
          "the chart has a Namespace object of its own, and {object} exists already, made by hand or by --create-namespace",
        cures: { "turn that object off in the values, or take it out of the chart": "", ...ADOPT },
      },
      {
        when: ["<install:|update:> ServiceAccount {object} in namespace"],
        message:
          "the ServiceAccount {object} was made beforehand, by eksctl, kubectl or an earlier install, and the chart wants to create it too",
        cures: {
          "use it as it is, with `serviceAccount.create=false` and `serviceAccount.name={object}`, or delete it": "",
          ...ADOPT,
        },
      },
    ],
  },
  {
    id: "helm/foreign-object",
    says: [
      "--create-namespace … Error: namespaces {made} already exists",

      "<INSTALLATION FAILED|UPGRADE FAILED|Error: release … failed|Helm install failed>: … already exists",
      "Error: customresourcedefinitions.apiextensions.k8s.io {definition} already exists",
      "Helm install error: … already exists",
      "Error: {count} <error|errors> occurred: * … already exists",
    ],
    unless: [
      "<repository name|a release named|release: already exists|hook|could not get information about the resource>",
    ],
    confidence: "likely",
    message:
      "something that the chart creates exists already: it is left from an earlier install, or the chart renders it twice",
    cures: {
      "turn off the chart's creation of it in the values": "",
      "or delete the leftover; a CRD takes its objects with it, and a claim its data": "",
    },
    cases: [
      {
        when: ["customresourcedefinitions.apiextensions.k8s.io {definition} already exists"],
        message: "the CRD {definition} is left from an earlier install; deleting a release does not delete its CRDs",
        cures: {
          "turn the chart's CRDs off in the values, or delete the old ones, which deletes all their objects too": "",
        },
      },
      {
        when: ["namespaces {namespace} already exists"],
        message: "the chart creates the namespace {namespace}, which exists already or which Helm has just made",
        cures: { "take the Namespace out of the chart, or turn it off in the values": "" },
      },
    ],
  },
  {
    id: "helm/hook-left-over",
    summary: "A hook's object is left from an earlier run",
    says: ["Hook <pre|post>-<install|upgrade|delete|rollback> {template} failed: … already exists"],
    message:
      "the object of the hook {template} is left from an earlier run; Helm does not remove hooks with the release",
    cures: { "delete it, and annotate the hook `helm.sh/hook-delete-policy: before-hook-creation`": "" },
  },
  {
    id: "helm/hook-left-over",
    says: ["Error: <serviceaccounts|jobs.batch|configmaps|secrets|pods> {object} already exists"],
    when: ["helm <del|delete|uninstall|install|upgrade> "],
    confidence: "likely",
    message:
      "{object} belongs to a hook of the chart, and is left from an earlier run; Helm does not remove hooks with the release",
    cures: { "delete it, and run the command again": "" },
  },
  {
    id: "helm/untracked-object",
    summary: "A failed upgrade has left an object that no revision records",
    says: [
      "<FAILED|Error>: no {kind} with the name {object} found",
      "kind {kind} with the name {object} already exists in the cluster and wasn't defined in the previous release",
    ],
    message:
      "an earlier upgrade failed halfway and left {kind} {object} in the cluster, where the last deployed revision does not record it",
    cures: {
      "delete it, and upgrade again with --cleanup-on-fail; back up a claim, volume, Secret, Namespace or CRD first, since what it holds goes with it":
        "",
    },
  },
]);
