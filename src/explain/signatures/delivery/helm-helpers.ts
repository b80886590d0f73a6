import { signatures, type Values } from "../../signature.ts";

/** The subchart whose template has called a helper of its namesake elsewhere in the release. */
function clashingSubchart(text: string): Values | undefined {
  const charts = [...text.matchAll(/template: (\S+\/charts\/([\w-]+))\/templates\//g)];
  const [first, last] = [charts[0], charts.at(-1)];
  return first && last && first[2] === last[2] && first[1] !== last[1] ? { subchart: first[2] } : undefined;
}

/** A template includes another that is not there. */
export const helperSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/template-error",
    says: ["no template {missing} associated with template"],
    when: ["<executing|gotpl>"],
    derive: ({ text }) => (/no template \W*[\w.-]+\/\S*templates\//.test(text) ? {} : undefined),
    message: "a template includes the file {missing}, usually for a checksum, and the chart has no such file",
    cures: {
      "correct the path after `$.Template.BasePath`: it counts from templates/, with folders and extension": "",
    },
    cases: [
      {
        when: ["error during tpl function execution"],
        message:
          "an older Helm loses track of {missing} inside `tpl`, most often when the text to render is empty or is a `define`",
        confirm: "helm version",
        cures: { "upgrade Helm, to 3.14 at least; or set the value that this line renders": "" },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: ["no template {missing} associated with template", "template {missing} not defined"],
    when: ["<executing|gotpl>"],
    message:
      "the chart includes a helper `{missing}` that nothing defines: the name differs from its `define` in templates/_helpers.tpl, or that file is gone",
    cures: {
      "make the two names match, as after renaming the chart, or delete a template that is left over from `helm create`":
        "",
      "if the helper is a dependency's, download that": "helm dependency update CHART",
    },
    cases: [
      {
        when: ["render error in … no template common."],
        message:
          "this is Helm 2, which does not read `dependencies` in Chart.yaml, so the library chart that has `{missing}` is not there",
        cures: { "use Helm 3 or later, and download the dependencies": "helm dependency update CHART" },
      },
      {
        when: ["/charts/ … no template <common|bjw-s>."],
        message:
          "the subcharts bring different versions of the `common` library, and the one that Helm loads lacks `{missing}`; all charts of a release share their helpers",
        cures: {
          "move all dependencies to versions of about the same date, and download them again":
            "helm dependency update CHART",
        },
      },
      {
        when: ["template <common|bjw-s|helm-toolkit|library|lib>."],
        message:
          "`{missing}` comes from a library chart, which is not downloaded into charts/ or is of another version",
        cures: {
          "list it under `dependencies`, at the version that the chart expects, and download it, with Helm 3 or later":
            "helm dependency update CHART",
        },
      },
      {
        when: [
          "no template <postgresql|mysql|mariadb|redis|mongodb|rabbitmq|kafka|zookeeper|elasticsearch|minio|memcached>.",
        ],
        message:
          "`{missing}` is probably a subchart's helper, and that subchart is disabled, is not downloaded into charts/, or has renamed it in this version",
        confirm: "helm dependency list CHART",
        cures: {
          "download and enable the dependency, at the version that the chart expects": "helm dependency update CHART",
          "if it is off on purpose, put the `include` under the same condition; in that chart itself, restore templates/_helpers.tpl":
            "",
        },
      },
      {
        when: ["executing {chart}/charts/"],
        message:
          "a subchart includes a helper `{missing}` that no chart of the release defines: its templates/_helpers.tpl is missing or names it otherwise, or its own dependency is disabled or not downloaded",
        cures: {
          "match the name to its `define`, or update the subchart's dependencies and then the parent's, as Helm does not recurse":
            "helm dependency update SUBCHART && helm dependency update CHART",
        },
      },
    ],
  },
  {
    id: "helm/template-error",
    says: ["error calling include: template: {root}/charts/{helpers}: executing … nil pointer evaluating"],
    derive: ({ text }) => clashingSubchart(text),
    message:
      "the release holds two copies of the subchart {subchart}, probably of different versions, and their helpers have the same names, so one's templates call the other's",
    cures: { "use the same version of {subchart} in both places, or install the two charts as separate releases": "" },
  },
]);
