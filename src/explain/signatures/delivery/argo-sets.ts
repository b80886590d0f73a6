import { signatures } from "../../signature.ts";

/** An ApplicationSet cannot generate its Applications. */
export const applicationSetSignatures = signatures({ from: "Argo CD", causes: ["refused"] }, [
  {
    id: "gitops/bad-application-set",
    summary: "An ApplicationSet's template does not fit its generator",
    says: ["contains applications with duplicate name"],
    message: "the template gives two generated Applications the same name",
    cures: {
      "put a parameter that differs into `metadata.name`; with `goTemplate: true` it is `{{.name}}`, and without it `{{name}}`":
        "",
    },
  },
  {
    id: "gitops/bad-application-set",
    says: ["error listing repos: … <404|401|403>"],
    message:
      "the Git provider refuses the generator's list: the organisation is misspelt or is a user's account, or the token is missing, expired or over its rate limit",
    cures: { "correct the organisation and `api`, and give `tokenRef` a token that can read it": "" },
  },
  {
    id: "gitops/bad-application-set",
    says: ["failed to <execute go|parse> template … <map has no entry for key|not defined|can't evaluate field>"],
    message: "the ApplicationSet's template uses a parameter that its generator does not give in that form",
    cures: {
      "with `goTemplate: true`, begin each with a dot (`{{.path.basename}}`), and read optional ones with `dig`": "",
    },
  },
  {
    id: "gitops/bad-application-set",
    says: [
      "Application.argoproj.io {name} is invalid: metadata.name: Invalid value: … {{ … a lowercase RFC 1123 subdomain must consist of",
    ],
    confidence: "certain",
    message:
      "a placeholder in the template was not filled: `{{.name}}` needs `goTemplate: true`, and without that only the generator's own parameters are known, with no leading dot",
    cures: { "set `goTemplate: true` and write every parameter with its dot, or write all without": "" },
  },
  {
    id: "gitops/bad-application-set",
    says: ["error parsing values map"],
    message: "in a list generator's element, `values` is reserved for a map of strings, and holds something else",
    cures: { "give that key another name, or make it a map": "" },
  },
  {
    id: "gitops/bad-application-set",
    says: [
      "found <less|more> than two generators, <Matrix support only two|Merge requires two or more>",
      "found more than one generator in matrix.Generators",
    ],
    confidence: "certain",
    message: "a matrix takes exactly two generators, and a merge two or more, each as a list item of its own",
    cures: { "check their dashes and indentation; for a third, nest one matrix in another": "" },
  },
  {
    id: "gitops/bad-application-set",
    says: ["found duplicate key {key} with different value"],
    message: "both generators of the matrix give the parameter `{key}`, as two Git generators do with `path`",
    cures: { "set `pathParamPrefix` on a Git generator, or rename the parameter": "" },
  },
  {
    id: "gitops/bad-application-set",
    says: ["child generator generated no parameters"],
    message:
      "one generator of the matrix or merge finds nothing: its path, file pattern or cluster selector matches none",
    cures: {
      "correct it; a selector matches the labels of cluster Secrets, and the local cluster has none by default": "",
    },
  },
]);
