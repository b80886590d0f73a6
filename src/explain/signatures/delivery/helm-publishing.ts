import { signatures } from "../../signature.ts";

/** The tools that lint and publish charts: chart-testing, chart-releaser and cm-push. */
export const publishingSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/publishing-fails",
    summary: "A chart cannot be tested or published",
    says: [
      "identifying charts to process: … exit status 128",
      "identifying charts to process: targetBranch {branch} does not exist",
    ],
    from: "chart-testing",
    message:
      "ct compares with origin/master unless told otherwise, and this clone lacks that branch: the default one has another name, or the checkout is shallow",
    cures: {
      "set `target-branch`, and check out the whole history (`fetch-depth: 0`)": "ct lint --target-branch main",
    },
  },
  {
    id: "helm/publishing-fails",
    says: ["validating maintainer {maintainer}: 404 Not Found"],
    from: "chart-testing",
    message:
      "ct takes a maintainer's `name` in Chart.yaml for an account on the Git host, and there is no {maintainer}",
    cures: { "write the account's name there": "" },
  },
  {
    id: "helm/version-exists",
    says: ["error creating GitHub release … 422 Validation Failed … already_exists"],
    from: "chart-releaser",
    message: "this version of the chart is released already",
    cures: { "raise `version` in Chart.yaml, or set `skip_existing`": "" },
  },
  {
    id: "helm/publishing-fails",
    says: ["error creating GitHub release … 403 Resource not accessible by integration"],
    from: "chart-releaser",
    message: "the workflow's token may not write to the repository",
    cures: { "give the job `permissions: contents: write`": "" },
  },
  {
    id: "helm/publishing-fails",
    says: ["fatal: invalid reference: origin/gh-pages"],
    from: "chart-releaser",
    message: "chart-releaser writes index.yaml to the branch gh-pages, which does not exist or was not fetched",
    cures: { "push an empty gh-pages branch, and check out with `fetch-depth: 0`": "" },
  },
  {
    id: "helm/publishing-fails",
    says: ["could not properly parse response JSON"],
    message:
      "the push plugin speaks only ChartMuseum's API, and something else answers: another kind of repository, or ChartMuseum under another path",
    cures: {
      "upload to Nexus or Artifactory with their own API, and to an OCI registry with `helm push`; for ChartMuseum under a path, pass --context-path":
        "",
    },
    cases: [
      {
        when: ["<301|302|307|308>: could not"],
        message:
          "the repository was added with an address that redirects, usually http:// for https://, and the push does not follow",
        cures: { "add it again with the final address": "helm repo add NAME https://HOST --force-update" },
      },
      {
        when: ["413: could not"],
        message: "a proxy in front of the repository refuses a chart of this size",
        cures: { "raise its limit; in ingress-nginx, the annotation proxy-body-size": "" },
      },
      {
        when: ["<401|403>: could not"],
        message: "the repository, or a proxy in front of it, refuses the push without a valid login",
        cures: { "set HELM_REPO_USERNAME and HELM_REPO_PASSWORD to an account that may upload": "" },
      },
    ],
  },
  {
    id: "helm/publishing-fails",
    says: ["Error: 404: not found"],
    when: ["<cm-push|plugin push exited|helm push|chartmuseum>"],
    message:
      "ChartMuseum's upload API is turned off, as its chart has it by default; else it is served under another path",
    cures: { "set `env.open.DISABLE_API: false`, together with a login; for a path, pass --context-path": "" },
  },
  {
    id: "helm/version-exists",
    says: ["Chart version not ok. Needs a version bump"],
    confidence: "certain",
    message: "chart-testing finds the chart changed, and its version not",
    cures: { "raise `version` in Chart.yaml": "" },
  },
]);
