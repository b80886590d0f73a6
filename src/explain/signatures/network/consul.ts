import { signatures } from "../../signature.ts";

/** The init container that joins a Pod to Consul's mesh. */
export const consulSignatures = signatures({ from: "Consul", causes: ["crash"] }, [
  {
    id: "network/mesh-token",
    says: [
      "<Consul login failed|unable to log in|error logging in> … Unexpected response code: 403 (rpc error making call: Permission denied)",
      "<serviceAccountName|service account name> {account} <does not|doesn't> match <Consul |>service name",
    ],
    message: "with ACLs, Consul admits a Pod only if its ServiceAccount is named as its Service, and not `default`",
    cures: { "make a ServiceAccount with the Service's name, and set it as the Pod's `serviceAccountName`": "" },
  },
  {
    id: "network/mesh-not-ready",
    says: ["Unable to find registered services; retrying"],
    until: ["<Connect initialization completed|Registered service has been detected>"],
    message: "Consul registers a Pod through the Service that selects it, and finds none, or several",
    confirm: "kubectl get endpoints {-n}",
    cures: { "give the Pod exactly one Service, and label any other with consul.hashicorp.com/service-ignore": "" },
  },
]);
