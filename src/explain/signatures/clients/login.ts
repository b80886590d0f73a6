import { signatures } from "../../signature.ts";
import { IN_CI, WITH_TERRAFORM } from "../settings.ts";
import { BEHIND_BALANCER, NAMES_EKS, WITH_KOPS, WITH_OIDC } from "./circumstances.ts";

/** The API server does not learn who the caller is. */
export const loginSignatures = signatures({ from: "kubectl", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "login/no-token-secret",
    says: [
      "<Error executing template|error executing template> … base64decode … invalid value; expected string",
      "error: resource name may not be empty",
      "index of untyped nil",
    ],
    when: [".secrets[0].name", "<default_secret_name|index .secrets 0>"],
    causes: ["client-fails"],
    message:
      "the command looks up the ServiceAccount's token Secret, which Kubernetes no longer creates since 1.24, so the name comes out empty",
    cures: {
      "ask for a token instead, or create a Secret of type kubernetes.io/service-account-token that names the account":
        "kubectl create token SERVICEACCOUNT {-n}",
    },
  },
  {
    id: "login/no-token-secret",
    says: [
      "Waiting for default secret of {account} to appear",
      "Could not find any secrets associated with the Service Account",
      "<service account|serviceaccount> {account} <does not have any token secrets|does not have any secrets|has no secrets>",
      "default_secret_name is no longer applicable",
    ],
    message: "the tool waits for the ServiceAccount's token Secret, which Kubernetes no longer creates since 1.24",
    cures: {
      "upgrade the tool, or create a Secret of type kubernetes.io/service-account-token whose annotation names the account":
        "",
    },
  },
  {
    id: "login/no-token-secret",
    summary: "A ServiceAccount has no token Secret",
    says: ["Mountable secrets: <none> Tokens: <none>"],
    severity: "note",
    message: "since Kubernetes 1.24 a ServiceAccount gets no token Secret by itself; Pods get their tokens without one",
    cures: {
      "ask for a token, or for a lasting one create a Secret of type kubernetes.io/service-account-token that names the account; upgrade tools that wait for it":
        "kubectl create token SERVICEACCOUNT {-n}",
    },
  },
  {
    id: "login/anonymous",
    summary: "The request carries no credentials",
    from: "the API server",
    says: [
      "User system:anonymous cannot {verb} <resource|path>",
      "User system:anonymous cannot",
      "User system:unauthenticated cannot {verb} resource",
      "Please enter <Username|Password>:",
    ],
    message:
      "the request carries no token or client certificate, so the server takes it for system:anonymous; a browser or a bare curl always gets this",
    confirm: "kubectl auth whoami",
    cures: {
      "use a kubeconfig whose context has a user with a token or client certificate, or go through `kubectl proxy`; do not grant rights to anonymous":
        "",
      "for a script, send a ServiceAccount's token as a Bearer header": "kubectl create token SERVICEACCOUNT",
    },
    cases: [
      {
        when: WITH_TERRAFORM,
        message:
          "the provider sends no credentials, so the server takes it for system:anonymous: its `token` or `exec` is missing or came out empty",
        cures: {
          "give it a `token` or an `exec` login beside `host`; a client certificate works only where the cluster issues one":
            "",
        },
      },
      {
        when: WITH_KOPS,
        message: "the kubeconfig has no user, since kOps exports an admin's certificate only with --admin",
        cures: { "export it again": "kops export kubeconfig CLUSTER --admin" },
      },
      {
        when: ["ERROR:root:exec:"],
        message:
          "the kubeconfig's login plugin failed, and the Python client went on without credentials, as system:anonymous",
        cures: { "make that command work where the program runs: install it, and give it the cloud's credentials": "" },
      },
      {
        when: ["<ApiException|HttpOperationException|KubernetesClientException>"],
        message:
          "the client library sends no credentials, so the server takes it for system:anonymous: no configuration was loaded, or the token lacks its `Bearer ` prefix",
        cures: {
          "load the kubeconfig or the in-cluster configuration; with a token of your own, send `Authorization: Bearer TOKEN`":
            "",
        },
      },
      {
        when: NAMES_EKS,
        message:
          "the client sends EKS no token, and counts as system:anonymous: the kubeconfig's context has no `exec` user, or kubectl is older than 1.10 and ignores that",
        confirm: "kubectl version --client; kubectl config view --minify",
        cures: { "upgrade kubectl, and write the kubeconfig again": "aws eks update-kubeconfig --name CLUSTER" },
      },
      {
        when: ["User system:unauthenticated cannot … management.cattle.io"],
        message: "Rancher does not accept the kubeconfig's token: it has expired or was deleted",
        cures: { "download the kubeconfig from Rancher again": "" },
      },
      {
        when: ["Please enter <Username|Password>:"],
        message:
          "the kubeconfig's context has no user with credentials, or names a user that the file lacks, so kubectl asks for a password",
        confirm: "kubectl config view --minify",
        cures: {
          "make the context's `user` match an entry of `users` with a token or a client certificate, or fetch the kubeconfig again":
            "",
        },
      },
      {
        when: ["<dashboard|/proxy/|services/proxy>"],
        message:
          "the browser calls the API server directly and has no client certificate or token, so it is taken for system:anonymous",
        cures: {
          "open the Service through `kubectl port-forward` or `kubectl proxy` on your own machine; do not grant rights to anonymous":
            "",
        },
      },
      {
        when: BEHIND_BALANCER,
        message:
          "the proxy in front of the API server ends TLS, so the client certificate is lost and the request arrives as system:anonymous",
        cures: { "have it pass plain TCP through, or log in with a token": "" },
      },
      {
        when: IN_CI,
        message:
          "the job sends no credentials, so the server takes it for system:anonymous: none are configured, or the variable with the token is empty",
        cures: {
          "give it a kubeconfig, or a ServiceAccount's token as its credential": "kubectl create token SERVICEACCOUNT",
        },
      },
    ],
  },
  {
    id: "login/node-identity",
    summary: "The kubelet's credentials are used for something else, or under another name",
    from: "the API server",
    says: [
      "User system:node:{node} cannot {verb} resource",
      "Error from server (Forbidden): … User system:node:{node} cannot … <in the namespace|at the cluster scope>",
      "node {node} is not allowed to modify node",
      "node {node} cannot modify node",
      "is forbidden: is not allowed to modify labels",
      "can only access node lease with the same name",
    ],
    is: "no-rights",
    confidence: "likely",
    message: "the request is made as the kubelet of {node|a node}, which may touch only its own Node and Pods",
    confirm: "kubectl auth whoami; hostname",
    cures: {
      "for kubectl, use admin.conf rather than kubelet.conf; on EKS, another IAM identity than the nodes' role":
        "export KUBECONFIG=/etc/kubernetes/admin.conf",
      "if the kubelet itself says this, the hostname has changed: restore it, set --hostname-override, or reset the node and join it again":
        "",
    },
    cases: [
      {
        when: ["Error from server (Forbidden): … User system:node:<ip-|i-0>"],
        message:
          "kubectl logs in with the IAM role of the EKS nodes, and so counts as a kubelet, which may touch only its own Node and Pods",
        confirm: "aws sts get-caller-identity",
        cures: {
          "use another IAM identity, with an access entry of its own; on a kubeadm node, use admin.conf rather than kubelet.conf":
            "",
        },
      },
      {
        when: ["Error from server (Forbidden)"],
        message:
          "kubectl uses the kubeconfig of the kubelet of {node|a node}, which may touch only its own Node and Pods",
        cures: {
          "use the control plane's admin.conf rather than kubelet.conf": "export KUBECONFIG=/etc/kubernetes/admin.conf",
        },
      },
    ],
  },
  {
    id: "login/stale-token",
    summary: "A ServiceAccount's token is no longer valid",
    from: "the API server",
    says: [
      "Unable to authenticate the request … invalid bearer token",
      "<service account token has expired|service account token has been invalidated>",
    ],
    yieldsTo: ["login/oidc"],
    severity: "warning",
    message: "a client sends a token that has expired, or that was signed for a deleted account or with an earlier key",
    cures: {
      "restart the Pods that use it, so that they get a new one, and upgrade clients that never reload the token; check the clocks":
        "",
    },
    cases: [
      {
        when: ["error in cryptographic primitive"],
        message:
          "the token was signed with a key that this API server does not have: --service-account-key-file does not match the signing key, it differs between control planes, or the token is from an earlier cluster",
        cures: {
          "give every API server and controller manager the same sa.key and sa.pub, then recreate the token Secrets and restart their Pods":
            "",
        },
      },
      {
        when: ["oidc: token is expired"],
        message:
          "the OIDC token has expired by the API server's clock: its lifetime is short and it is not refreshed, or the clocks differ",
        cures: { "sync the clocks, and log in through a plugin that refreshes the token": "" },
      },
      {
        when: WITH_OIDC,
        message:
          "no authenticator of the API server knows this token: its OIDC flags are not set, or --oidc-issuer-url is not exactly the token's `iss`",
        cures: {
          "set --oidc-issuer-url and --oidc-client-id to the token's `iss` and `aud`, and send the ID token": "",
        },
      },
    ],
  },
  {
    id: "login/unauthorized",
    says: ["Login failed (401 Unauthorized)"],
    message:
      "OpenShift's identity provider does not accept this user and password; system:admin has none, and logs in by its kubeconfig's certificate",
    cures: {
      "log in as a user that the provider knows, or with a token from the console; for an admin, use the installer's kubeconfig":
        "",
    },
  },
  {
    id: "login/unauthorized",
    says: ["You must obtain an API token by visiting"],
    message: "`oc login` was given no user, or this cluster's identity provider takes no password on the command line",
    cures: { "pass -u, or log in through the browser": "oc login --web" },
  },
]);
