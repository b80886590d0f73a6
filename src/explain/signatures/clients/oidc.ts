import { signatures } from "../../signature.ts";

const WITH_PLUGIN = ["<oidc-login|oidc_login|kubelogin|get-token>"];

/** Logging in through an OpenID Connect provider. */
export const oidcSignatures = signatures({ from: "kubectl", causes: ["no-rights", "api-unreachable"] }, [
  {
    id: "login/oidc",
    says: ["oidc discovery error: oidc: issuer did not match the issuer returned by provider"],
    also: ["returned by provider, expected {given} got {issuer}"],
    message:
      "the plugin's --oidc-issuer-url is not exactly the issuer that the provider names[[, {issuer}]]: the scheme, host or last slash differs",
    cures: {
      "use the provider's own `issuer`, in the kubeconfig and on the API server; behind a proxy, set the provider's public address":
        "",
    },
  },
  {
    id: "login/oidc",
    says: ["oidc discovery error: 404 Not Found", "oidc discovery error: … failed to decode provider discovery object"],
    message:
      "--oidc-issuer-url has the wrong path, so no provider answers there; Keycloak's is /realms/NAME, with /auth in front before version 17",
    confirm: "curl ISSUER/.well-known/openid-configuration",
    cures: { "give the issuer alone, without /.well-known/openid-configuration": "" },
  },
  {
    id: "login/oidc",
    says: [
      "could not open the browser: exec: {opener}: executable file not found in $PATH",
      "could not open the browser",
    ],
    when: [...WITH_PLUGIN, "<kubectl|xdg-open>"],
    message: "the login needs a browser, and this machine has none, as over SSH, in WSL or in a container",
    cures: {
      "add --grant-type=device-code to the user's `exec`; or add --skip-open-browser, forward port 8000 over SSH and open the address yourself":
        "",
    },
  },
  {
    id: "login/oidc",
    says: ["<Unregistered redirect_uri|Invalid parameter: redirect_uri|redirect_uri_mismatch|AADSTS50011:>"],
    when: [...WITH_PLUGIN, "localhost:<8000|18000>"],
    message: "the plugin's local address is not among the client's redirect URIs at the provider",
    cures: { "register http://localhost:8000 and http://localhost:18000 there": "" },
  },
  {
    id: "login/oidc",
    says: ["authorization error from server: invalid_scope", "id_token is missing in the token response"],
    message: "the provider does not grant this client the scopes that the plugin asks for, or gives it no ID token",
    cures: {
      "allow `openid` and each --oidc-extra-scope for the client at the provider, or drop the ones that it lacks": "",
    },
  },
  {
    id: "login/oidc",
    summary: "The API server does not accept the identity provider's token",
    from: "the API server",
    says: ["oidc: <expected audience|id token issued by a different provider|issuer did not match>"],
    when: ["<Unable to authenticate the request|oidc authenticator|apiserver|kubectl>"],
    message: "the token's audience or issuer is not exactly the API server's --oidc-client-id or --oidc-issuer-url",
    cures: {
      "make them equal, down to a trailing slash; send the ID token rather than the access token, or add an audience mapper at the provider":
        "",
    },
  },
  {
    id: "login/oidc",
    says: [
      "could not get a token from the OIDC provider: … oauth2: cannot fetch token: <400 Bad Request|401 Unauthorized>",
      "could not exchange the code and token: oauth2: <cannot fetch token|invalid_client|unauthorized_client>",
      "get-token: authentication error … oauth2: <cannot fetch token|invalid_client|unauthorized_client|invalid_grant>",
    ],
    message:
      "the identity provider gives the plugin no token: the client's secret is wrong or missing, the client may not use this grant type, or the password is refused",
    cures: {
      "check --oidc-client-id and --oidc-client-secret, and allow the grant type at the provider; without a browser, try --grant-type=device-code":
        "",
    },
  },
  {
    id: "login/oidc",
    from: "the API server",
    says: ["oidc: verify token: failed to verify signature"],
    message:
      "the token is not signed with a key that the issuer publishes: it is an access token for another API, as Entra ID gives for Microsoft Graph, or the keys have changed",
    cures: {
      "log in again and send the ID token, or ask for a token whose audience is the API server's --oidc-client-id": "",
    },
  },
  {
    id: "login/oidc",
    from: "the API server",
    says: ["oidc: <email not verified|parse username claims|parse groups claim|required claim>"],
    message:
      "the token lacks a claim that the API server needs, or with `email` as the user name, `email_verified` is false",
    cures: {
      "ask for the scope that has it (email, groups), mark the address verified, or change --oidc-username-claim": "",
    },
  },
  {
    id: "login/oidc",
    from: "the API server",
    says: [
      "oidc authenticator: initializing plugin: … <x509: certificate signed by unknown authority|no such host|connection refused|i/o timeout>",
      "oidc: authenticator not initialized",
    ],
    message: "the API server cannot reach the OIDC issuer or does not trust its certificate, so it refuses every token",
    cures: {
      "mount the issuer's CA and pass --oidc-ca-file; use an https address that resolves from the control plane's host":
        "",
    },
    cases: [
      {
        when: ["openid-configuration: <Forbidden|proxyconnect|Service Unavailable|Proxy Authentication Required>"],
        message:
          "the API server's call to the OIDC issuer goes to an HTTP proxy, which does not pass it on, so it refuses every token",
        cures: { "add the issuer's host to NO_PROXY in the API server's manifest": "" },
      },
    ],
  },
  {
    id: "login/oidc",
    says: ["get-token: authentication error … could not start a local server … address already in use"],
    message: "the login plugin's local port for the browser's redirect is in use",
    cures: { "stop what has it, or pass --listen-address with a port that the provider allows as a redirect": "" },
  },
  {
    id: "login/oidc",
    says: ["oidc discovery error: … x509: certificate signed by unknown authority"],
    message: "the login plugin does not trust the identity provider's certificate, which is from a private CA",
    cures: { "give it that CA with --certificate-authority, and the API server with --oidc-ca-file": "" },
  },
]);
