import { signatures } from "../../signature.ts";
import { ON_EKS } from "../settings.ts";

/** Reaching Argo CD and logging in to it, and its own way to other clusters. */
export const argoAccessSignatures = signatures({ from: "Argo CD", causes: ["client-fails"] }, [
  {
    id: "gitops/cluster-unreachable",
    summary: "Argo CD cannot reach or log in to a destination cluster",
    says: [
      "desc = … Get https://<127.0.0.1|localhost|0.0.0.0|kubernetes.docker.internal>:{port}/version … dial tcp … connection refused",
    ],
    confidence: "certain",
    message:
      "Argo CD took the cluster's address from your kubeconfig, and inside its Pod that loopback address is the Pod itself",
    cures: {
      "put an address that Pods can reach in the kubeconfig (for kind, the node container's IP and 6443), or add --cluster-endpoint kube-public; for Argo CD's own cluster, add --in-cluster":
        "",
    },
  },
  {
    id: "gitops/cluster-unreachable",
    says: [
      "desc = … Get {address}/version … <i/o timeout|connection refused|no such host|context deadline exceeded|Client.Timeout exceeded|EOF>",
      "rpc error: code = Unknown desc = … Get {address}/version?timeout=32s: dial tcp: lookup … no such host",
    ],
    when: ["<argocd cluster add|argocd-manager>"],
    message: "your machine reaches the cluster, but Argo CD's Pods do not",
    cures: {
      "allow Argo CD's outgoing address at that API server (authorised networks, security groups, peering, private DNS)":
        "",
    },
    cases: [
      {
        when: ["lookup {host} on … no such host"],
        message:
          "Argo CD's Pods cannot resolve {host}, the name in your kubeconfig, which only your machine or its network knows",
        cures: {
          "put an address that Pods can reach in the kubeconfig, or make the name known to the cluster's DNS": "",
        },
      },
    ],
  },
  {
    id: "gitops/cluster-unreachable",
    says: [
      "error synchronizing cache state … /version … dial tcp … <i/o timeout|connection refused|no such host|no route to host>",
    ],
    message:
      "Argo CD's controller cannot reach the destination cluster: it is gone or has a new address, or a firewall is in the way",
    cures: {
      "allow Argo CD's outgoing address at that API server, or register the cluster again": "argocd cluster list",
    },
  },
  {
    id: "gitops/cluster-unreachable",
    says: [
      "code = PermissionDenied desc = … User system:unauthenticated cannot get resource clusters in API group management.cattle.io",

      "<REST config invalid|desc =|Failed to load live state|failed to get server version> … the server has asked for the client to provide credentials",
    ],
    when: ["<argo|REST config invalid|Failed to load live state>"],
    message:
      "the destination cluster refuses the credentials that Argo CD has stored for it: they are stale, or a proxy such as Rancher's does not take ServiceAccount tokens",
    cures: {
      "register the API server's direct address again, or put a valid token or role in the cluster's Secret":
        "argocd cluster add CONTEXT --upsert",
    },
    cases: [
      {
        when: ["<rancher|/k8s/clusters/|management.cattle.io>"],
        message:
          "the cluster's address is Rancher's proxy, which does not take the ServiceAccount token that `argocd cluster add` makes",
        cures: { "register the API server's direct address, or put a Rancher API token in the cluster's Secret": "" },
      },
      {
        when: ON_EKS,
        message: "Argo CD's IAM role cannot be assumed, or has no access to the EKS cluster",
        cures: {
          "give the controller's and the server's ServiceAccounts the role, add an access entry for it, and restart both":
            "",
        },
      },
    ],
  },
  {
    id: "gitops/cli-version",
    summary: "The argocd command does not fit the server's version",
    says: ["code = Unimplemented desc = unknown <method|service>", "Failed to wait for service account secret"],
    when: ["<argocd|FATA|level=fatal>"],
    message: "the argocd command is of another version than the server, or too old for Kubernetes 1.24",
    confirm: "argocd version",
    cures: { "install the command of the server's version, and upgrade both if they are old": "" },
  },
  {
    id: "gitops/user-not-allowed",
    summary: "Argo CD's own RBAC refuses the user",
    says: [
      "code = PermissionDenied desc = permission denied",
      "permission denied: <applications|repositories|clusters|projects|logs>, {verb},",
    ],
    message:
      "Argo CD's own RBAC policy does not give your user or token this action; it answers the same for an application that does not exist",
    cures: {
      "check the application's name, and grant the action in `policy.csv` of argocd-rbac-cm; with SSO, see that the token has the group":
        "argocd account get-user-info",
    },
    cases: [
      {
        when: ["argocd app <get|sync|wait|diff|set|delete|history|manifests> "],
        message:
          "the application does not exist under that name, or Argo CD's RBAC policy does not give your user or token this action; both get the same answer",
      },
      {
        when: ["<sso |oidc|dex.config|with dex |via dex |through dex |keycloak|okta>"],
        message:
          "your single sign-on user has no role in Argo CD: no line of `policy.csv` names a group that its token carries",
        cures: {
          "map the group with `g, GROUP, role:NAME` in argocd-rbac-cm, and have the provider send the `groups` claim":
            "argocd account get-user-info",
        },
      },
    ],
  },
  {
    id: "gitops/user-not-allowed",
    says: ["does not have <apiKey|login> capability"],
    confidence: "certain",
    message: "the account may not have tokens, or may not log in",
    cures: { "set `accounts.NAME: apiKey, login` in argocd-cm": "" },
  },
  {
    id: "gitops/wrong-namespace",
    from: "Argo CD",
    summary: "The argocd CLI looks in the wrong namespace",
    says: ["cannot find <ready |>pod with selector: [app.kubernetes.io/name=argocd", "configmap argocd-cm not found"],
    message:
      "your kubectl context is not in Argo CD's namespace, which is where argocd looks for its ConfigMap and Pods; or they have lost their labels",
    cures: {
      "switch to Argo CD's namespace, or restore the label; name a chart's renamed parts with --server-name or --redis-name":
        "kubectl config set-context --current --namespace=argocd",
    },
    cases: [
      {
        when: [
          "<level=fatal msg=configmap argocd-cm|level:fatal,msg:configmap argocd-cm> … <argocd-server|argocd-application-controller>",
          "argocd-<server|application-controller|dex-server> … <level=fatal|CrashLoopBackOff>",
        ],
        message:
          "argocd-cm is missing, or was replaced by one without the label `app.kubernetes.io/part-of: argocd`, by which Argo CD finds it",
        cures: { "restore the label": "kubectl -n argocd label configmap argocd-cm app.kubernetes.io/part-of=argocd" },
      },
    ],
  },
  {
    id: "gitops/not-logged-in",
    summary: "The argocd command has no session with a server",
    says: ["Argo CD server address unspecified", "Unauthenticated desc = <invalid session|no session information>"],
    yieldsTo: ["gitops/sso"],
    message: "the argocd command is not logged in, or its token has expired",
    cures: { "log in, or pass --core to use the kubeconfig": "argocd login SERVER" },
  },
  {
    id: "gitops/not-logged-in",
    says: ["Unauthenticated desc = Invalid username or password"],
    message:
      "the password is not admin's current one; the first is in the Secret argocd-initial-admin-secret, which is not updated when it changes",
    cures: {
      "read it, without the shell's trailing %": "argocd admin initial-password -n argocd",
      "to reset it, remove admin.password and admin.passwordMtime from argocd-secret, and restart argocd-server": "",
    },
  },
  {
    id: "gitops/not-logged-in",
    says: [
      "FATA[{time}] dial tcp: <address|lookup> tcp/ … <unknown port|Servname not supported|nodename nor servname>",
    ],
    message: "the server's address has a scheme or a path, and argocd takes only HOST or HOST:PORT",
    cures: { "leave out https://, and give a subpath with --grpc-web-root-path": "argocd login HOST --grpc-web" },
  },
  {
    id: "gitops/not-logged-in",
    says: ["Failed to establish connection to {server}: dial tcp", "FATA[{time}] dial tcp"],
    when: ["<argocd|Failed to establish connection>"],
    message:
      "nothing answers at the address that the argocd command uses: the port-forward has ended, or the Service is not exposed there",
    cures: {
      "keep a port-forward running in another terminal, or add --port-forward --port-forward-namespace argocd":
        "kubectl -n argocd port-forward service/argocd-server 8080:443",
    },
  },
  {
    id: "gitops/not-logged-in",
    says: [
      "Failed to establish connection to {server}: <EOF|read tcp|tls: first record does not look like a TLS handshake>",
    ],
    message:
      "the argocd command speaks TLS, and argocd-server hangs up: it runs without TLS, as with `server.insecure`",
    cures: { "add --plaintext when you reach it through a port-forward; behind an ingress, add --grpc-web": "" },
  },
  {
    id: "gitops/not-logged-in",
    says: ["Failed to establish connection to {server}: … x509: certificate signed by unknown authority"],
    message: "argocd-server has a self-signed certificate, or one from a CA that this machine does not trust",
    cures: {
      "pass its CA with --server-crt, or give the server a trusted certificate in the Secret argocd-server-tls": "",
    },
  },
  {
    id: "gitops/not-logged-in",
    says: ["secrets argocd-initial-admin-secret not found"],
    message:
      "the Secret is made when argocd-server first starts, in its namespace; it may have been deleted since, and before 1.9 the password was that Pod's name",
    cures: {
      "pass -n argocd, and see that argocd-server runs; to get a new one, remove admin.password and admin.passwordMtime from argocd-secret, and restart the server":
        "",
    },
  },
  {
    id: "gitops/not-logged-in",
    says: ["desc = POST … failed with status code <502|503|504>"],
    confidence: "possible",
    message:
      "the proxy in front of argocd-server answered in its place: the call took too long, the server is down, or its error was too long for the proxy's headers",
    confirm: "kubectl -n argocd logs deployment/argocd-server --tail=50",
    cures: {
      "repeat the command past the proxy, to see the real error":
        "argocd COMMAND --port-forward --port-forward-namespace argocd",
    },
  },
  {
    id: "gitops/not-logged-in",
    says: [
      "FATA[{time}] context deadline exceeded",
      "gRPC connection not ready",
      "/session.SessionService/Create: <EOF|read tcp|unexpected EOF>",
      "<FATA[{time}]|level=fatal msg=> rpc error: code = <Unavailable|Unknown|Internal|Unimplemented> desc = … <transport is closing|unexpected content-type|missing HTTP content-type|unexpected HTTP status code|failed with status code|server closed the stream without sending trailers|error reading server preface>",
    ],
    unless: ["<crictl|nerdctl|containerd|rke>", "failed with status code <502|503|504>"],
    message: "the ingress or load balancer before argocd-server does not pass gRPC, or the address is wrong",
    cures: {
      "check the address, and add --grpc-web (and --grpc-web-root-path under a subpath), or --plaintext for a server without TLS":
        "",
    },
    cases: [
      {
        when: ["argocd login <localhost|127.0.0.1>"],
        message:
          "the port-forward to argocd-server has ended, or the server runs without TLS while the command expects it",
        cures: {
          "start the port-forward again; add --plaintext if `server.insecure` is set":
            "kubectl -n argocd port-forward service/argocd-server 8080:443",
        },
      },
    ],
  },
  {
    id: "gitops/redirect-loop",
    summary: "Argo CD redirects to HTTPS behind a proxy that ends TLS",
    from: "the browser",
    says: ["ERR_TOO_MANY_REDIRECTS"],
    derive: ({ paste }) => (paste.find(["argo"]) || !paste.find(["ingress"]) ? {} : undefined),
    message: "the ingress ends TLS and passes plain HTTP on, and the backend redirects that to HTTPS again",
    cures: {
      'set `backend-protocol: "HTTPS"` or ssl-passthrough on the Ingress, or turn the backend\'s redirect off (for Argo CD, `server.insecure: "true"`)':
        "",
    },
  },
  {
    id: "gitops/not-logged-in",
    says: ["rpc error: code = Unknown desc = POST https://{host}:6443/ … failed with status code"],
    confidence: "certain",
    message:
      "argocd is calling {host}:6443, a Kubernetes API server; --server and `argocd login` take Argo CD's own address",
    cures: { "drop --server, or give it Argo CD's address; `cluster add` takes the cluster's from the kubeconfig": "" },
  },
  {
    id: "gitops/server-unreachable",
    says: ["an error occurred forwarding … -> 8080: … connection reset by peer"],
    when: ["argocd login", "svc/argocd-server", "service/argocd-server"],
    message:
      "argocd-server runs without TLS (`server.insecure`), and resets the client's TLS attempt, which ends the port-forward",
    cures: { "over the port-forward, use http:// in the browser and --plaintext with the CLI": "" },
  },
  {
    id: "gitops/not-logged-in",
    says: ["<invalid session:|argocd …> token signature is invalid", "invalid session: signature is invalid"],
    message:
      "the token was signed with another key: Argo CD was reinstalled, or `server.secretkey` in argocd-secret has changed",
    cures: { "log in again, or make a new token; keep that Secret from being regenerated": "argocd login SERVER" },
  },
]);
