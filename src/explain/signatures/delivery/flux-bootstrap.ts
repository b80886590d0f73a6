import { signatures } from "../../signature.ts";

/** Flux cannot be installed or bootstrapped. */
export const bootstrapSignatures = signatures({ from: "Flux", causes: ["client-fails"] }, [
  {
    id: "gitops/bootstrap-refused",
    summary: "The Git provider refuses Flux's bootstrap",
    says: [
      "failed to find group named {owner}",

      "<api.github.com|/api/v4/|/api/v3/> … <401 Bad credentials|403 Resource not accessible|404 Not Found|401 Unauthorized|403 Forbidden|422 Validation Failed>",
      "<failed to get Git repository|failed to create new Git repository|failed to get Git organization>",
      "doesn't match the identity associated with the given token",
    ],
    when: ["<flux|connecting to|deploy key|Git repository|failed to create repository|/keys:>"],
    message: "the token lacks rights on the repository and its deploy keys, or is not valid",
    cures: {
      "export a token with admin rights there (`repo`, or Administration and Contents), add --personal only for a user's account, and use --token-auth where deploy keys are disabled":
        "",
    },
    cases: [
      {
        when: ["<401 Bad credentials|401 Unauthorized>"],
        message: "the token in GITHUB_TOKEN or GITLAB_TOKEN is wrong or has expired",
        cures: { "export a new one, with admin rights on the repository": "" },
      },
      {
        when: ["/orgs/{owner}/repos: 404", "failed to find group named {owner}"],
        message: "Flux takes {owner} for an organisation: --personal is missing, or the token has no access to it",
        cures: { "add --personal for a user's account; for an organisation, authorise the token for it": "" },
      },
      {
        when: ["key is already in use"],
        message: "the key in the cluster's flux-system Secret is a deploy key of another repository already",
        cures: { "remove it there, or delete the Secret, and bootstrap again": "" },
      },
      {
        when: ["Deploy keys are disabled"],
        message: "the organisation does not allow deploy keys",
        cures: { "allow them, or bootstrap with --token-auth": "" },
      },
    ],
  },
  {
    id: "gitops/bootstrap-refused",
    says: [
      "command error on refs/heads/{branch}: <protected branch|pre-receive> hook declined",
      "failed to push … <protected branch|pre-receive hook declined|non-fast-forward|repository rule violations>",
    ],
    when: ["<flux|manifests|Unable to push updated files|git push error>"],
    message: "the branch is protected or has moved on, and bootstrap pushes to it directly",
    cures: { "let the token's user push to it, or bootstrap with another --branch, and run again": "" },
  },
  {
    id: "gitops/bootstrap-refused",
    says: ["sync path configuration … would overwrite path"],
    confidence: "certain",
    message: "this cluster was bootstrapped before with another --path",
    cures: {
      "use that path, or check the kubectl context; to move it, run `flux uninstall --keep-namespace` first, which deletes Flux's own objects and keeps its Secrets":
        "",
    },
  },
  {
    id: "gitops/unsupported-kubernetes",
    summary: "Flux does not support this Kubernetes version",
    says: ["Kubernetes version {actual} does not match >="],
    severity: "warning",
    message: "this Flux is too new for Kubernetes {actual}",
    cures: { "upgrade the cluster, or install the Flux release that supports it": "" },
  },
  {
    id: "gitops/bootstrap-refused",
    says: ["<GITHUB|GITLAB|BITBUCKET|GITEA>_TOKEN environment variable not found"],
    confidence: "certain",
    message: "the Git provider's token is not exported in this shell; sudo drops it too",
    cures: { "export it, and run again": "" },
  },
  {
    id: "gitops/cli-version",
    says: ["unknown command <bootstrap|check|reconcile> for flux"],
    message: "this `flux` is another program, such as InfluxDB's, or is a very old one",
    confirm: "which flux",
    cures: { "install Flux CD's own, and put it first on the PATH": "brew install fluxcd/tap/flux" },
  },
  {
    id: "gitops/bootstrap-refused",
    says: [
      "failed to create <project|repository|new Git repository> … <has already been taken|name already exists on this account>",
    ],
    message:
      "the repository exists, and bootstrap did not find it and tried to create it: --owner or --personal does not fit it, the token cannot see it, or this Flux is old",
    cures: {
      "give the owner's full path, --personal only for a user's repository, and a token that may read it; upgrade Flux":
        "",
    },
  },
]);
