import { signatures } from "../../signature.ts";

/** Argo CD's single sign-on. */
export const singleSignOnSignatures = signatures({ from: "Argo CD", causes: ["client-fails"] }, [
  {
    id: "gitops/sso",
    summary: "Argo CD's single sign-on is misconfigured",
    says: [
      "Invalid redirect URL: the protocol and host (including port) must match",
      "issuer did not match the issuer returned by provider",
    ],
    message:
      "`url` in argocd-cm, or the issuer, is not exactly the address that is used, with its scheme, port and last slash",
    cures: {
      "set it to the address in the browser (others go in `additionalUrls`), and restart argocd-server and argocd-dex-server":
        "",
    },
  },
  {
    id: "gitops/sso",
    says: ["failed to query provider … x509: certificate"],
    message: "argocd-server does not trust the identity provider's certificate",
    cures: { "put its CA in `rootCA` of `oidc.config` (for Dex, `rootCAs`)": "" },
  },
  {
    id: "gitops/sso",
    says: ["failed to query provider", "failed to verify id token signature", "Unregistered redirect_uri"],
    when: ["<argo|dex|invalid session|query provider>"],
    message:
      "argocd-server and its identity provider disagree or cannot talk: `url`, the issuer or the callback is wrong, or Dex has stale settings",
    confirm: "kubectl -n argocd logs deployment/argocd-dex-server",
    cures: {
      "check `url` and the issuer in argocd-cm, and that the Pod can reach it; register URL/auth/callback (with Dex, URL/api/dex/callback), and restart both":
        "kubectl -n argocd rollout restart deployment argocd-server argocd-dex-server",
    },
    cases: [
      {
        when: ["/.well-known/openid-configuration: unsupported protocol scheme"],
        message:
          "the issuer is empty or lacks https://: `oidc.config` is wrongly indented, or with Dex, `url` in argocd-cm is not a full address",
        cures: { "correct that, and restart argocd-server": "" },
      },

      {
        when: ["dex-server … server gave HTTP response to HTTPS client"],
        message:
          "argocd-server calls Dex with TLS, and Dex serves plain HTTP: it runs an older Argo CD's binary, or has TLS turned off",
        cures: {
          "give Dex's init container the server's image, and let `dexserver.disable.tls` agree with `server.dex.server.plaintext`":
            "",
        },
      },
    ],
  },
  {
    id: "gitops/sso",
    says: ["invalid cookie, longer than max length"],
    message: "the identity provider's token does not fit a cookie, because it lists too many groups",
    cures: { "send only the groups that Argo CD needs, and upgrade Argo CD, which now splits the cookie": "" },
  },
  {
    id: "gitops/sso",
    says: ["<oauth2: cannot fetch token:|failed to get token: oauth2:> … <invalid_client|unauthorized_client>"],
    when: ["argo"],
    message:
      "the identity provider refuses Argo CD's client secret: it is wrong, or the Secret that `clientSecret` points to is not found",
    cures: { "correct it, label a Secret of your own app.kubernetes.io/part-of=argocd, and restart argocd-server": "" },
    cases: [
      {
        when: ["argocd login … --sso", "argocd login --sso"],
        message: "the argocd command logs in without a client secret, and the identity provider's client demands one",
        cures: {
          "register a public client with the callback http://localhost:8085/auth/callback, and name it as `cliClientID` in `oidc.config`":
            "",
        },
      },
    ],
  },
  {
    id: "gitops/sso",
    says: ["invalid client_secret on token request for client: argo-cd"],
    message:
      "argocd-server and Dex derive their shared secret from `server.secretkey` in argocd-secret, which has been replaced since one of them started",
    cures: {
      "restart both, and keep syncs from replacing that Secret's data":
        "kubectl -n argocd rollout restart deployment argocd-server argocd-dex-server",
    },
  },
  {
    id: "gitops/sso",
    says: ["login?has_sso_error=true"],
    confidence: "possible",
    message:
      "Dex or the identity provider refused the login, usually over a wrong client secret, scope or callback; only the log has the reason",
    confirm: "kubectl -n argocd logs deployment/argocd-dex-server; kubectl -n argocd logs deployment/argocd-server",
    cures: { "correct the connector in argocd-cm, and restart both": "" },
  },
  {
    id: "gitops/sso",
    says: ["Invalid scopes: … groups"],
    when: ["<argo|invalid_scope>"],
    message: "the client asks for the scope `groups`, which the identity provider does not define for it",
    cures: { "create that client scope with a group mapper and assign it, or take it out of `requestedScopes`": "" },
  },
  {
    id: "gitops/sso",
    says: ["Missing parameter: code_challenge_method"],
    when: ["argo"],
    message: "the identity provider's client demands PKCE, and Argo CD does not send it",
    cures: { "set `enablePKCEAuthentication: true` in `oidc.config`": "" },
  },
  {
    id: "gitops/not-logged-in",
    says: ["new password does not match the following expression"],
    message:
      "the new password does not fit `passwordPattern` in argocd-cm, which by default asks for 8 to 32 characters",
    cures: { "choose one that fits": "argocd account update-password" },
  },
]);
