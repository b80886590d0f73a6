import { signatures } from "../../signature.ts";

/** The login plugin runs, and gets no token. */
export const loginSessionSignatures = signatures({ from: "kubectl", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "login/expired",
    summary: "The login plugin has no valid session",
    says: [
      "getting credentials: exec: executable {plugin} failed",
      "getting <credentials|token>: exec: exit status",
      "could not get token: NoCredentialProviders: no valid providers in chain",
      "print credential failed with error",
      "acquiring a token for authorization header",
      "cannot get role ARN for current session … <no EC2 IMDS role found|NoCredentialProviders: no valid providers>",
      "error executing access token command … exit status",
      "No valid id-token, and cannot refresh without refresh-token",
      "<Error loading SSO Token|The SSO session associated with this profile has expired|Token has expired and refresh failed>",
      "Unable to locate credentials. You can configure credentials by running",
      "The security token included in the request is <expired|invalid>",
      "<Reauthentication failed|There was a problem refreshing your current auth tokens|The refresh token has expired>",
      "failed to refresh token: oauth2",
    ],
    yieldsTo: [
      "login/oidc",
      "login/bad-exec",
      "login/plugin-missing",
      "login/cannot-assume-role",
      "cloud/no-permission",
    ],
    message:
      "the login plugin[[ `{plugin}`]] could not get a token: its session has expired, or it has no credentials or the wrong profile",
    confirm: "kubectl config view --minify",
    cures: {
      "log in again (`aws sso login`, `gcloud auth login`, `az login`), check AWS_PROFILE, and unset stale keys in the environment":
        "",
    },
    cases: [
      {
        when: ["<ImportError|ModuleNotFoundError|gcloud failed to load|bad interpreter>"],
        message:
          "the cloud's command-line tool, which the login runs, is itself broken: its Python or libraries do not fit it",
        cures: { "install it again from its maker's own package, and remove old copies from the PATH": "" },
      },
      {
        when: ["<Unable to locate credentials|NoCredentialProviders|no EC2 IMDS role found>"],
        message:
          "the login plugin finds no AWS credentials where it runs: none are configured for this user, container or job, or they are under another profile",
        confirm: "aws sts get-caller-identity",
        cures: {
          "run `aws configure` as that user or set AWS_PROFILE; in a pipeline or container, pass the keys or a role to that step; `sudo` drops them":
            "",
        },
      },
      {
        when: [
          "<Error loading SSO Token|SSO session associated with this profile has expired|Token has expired and refresh failed|ExpiredToken|included in the request is expired>",
        ],
        message: "the AWS session has expired, so the login plugin could not get a token",
        cures: {
          "log in again with the kubeconfig's profile, and unset stale keys in the environment":
            "aws sso login --profile PROFILE",
        },
      },
      {
        when: ["botocore.awsrequest.AWSRequest object at"],
        message: "the AWS CLI has no region, and fails when it asks the instance metadata for one outside EC2",
        cures: { "set AWS_REGION and AWS_DEFAULT_REGION for that step, or add --region to the user's `exec`": "" },
      },
      {
        when: ["aws-cli/1.<10|11|12|13|14|15>.", "executable aws failed with exit code <2|252> "],
        message:
          "the AWS CLI rejects the kubeconfig's arguments, usually because it is too old to have `eks get-token`",
        confirm: "aws --version",
        cures: { "install version 2 of the AWS CLI, and remove the old one from the PATH": "" },
      },
      {
        when: ["security token included in the request is invalid"],
        message:
          "AWS does not accept the access key in use: it is wrong or deactivated, lacks its session token, or stale variables override the profile",
        confirm: "aws configure list",
        cures: { "set valid keys with `aws configure`, and unset old AWS_ACCESS_KEY_ID and AWS_SESSION_TOKEN": "" },
      },
      {
        when: ["executable aws failed with exit code 255"],
        message:
          "the AWS CLI could not get a token: its session has expired, it has no credentials, profile or region here, or it is too old for the kubeconfig",
        confirm: "aws --version; aws eks get-token --cluster-name CLUSTER > /dev/null",
        cures: {
          "log in again (`aws sso login`), check AWS_PROFILE and AWS_REGION, and unset stale keys in the environment":
            "",
          "upgrade an old AWS CLI, and write the kubeconfig again": "aws eks update-kubeconfig --name CLUSTER",
        },
      },
    ],
  },
]);
