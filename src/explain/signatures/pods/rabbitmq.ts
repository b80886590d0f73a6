import { signatures } from "../../signature.ts";

/** RabbitMQ nodes that do not form their cluster. */
export const rabbitMqSignatures = signatures({ from: "RabbitMQ", causes: ["app-fails"] }, [
  {
    id: "container/login-refused",
    says: [
      "Connection attempt from disallowed node",
      "Connection attempt from node … rejected. Invalid challenge reply",
      "TCP connection succeeded but Erlang distribution failed",
      ".erlang.cookie contents do not match",
    ],
    message:
      "the nodes' Erlang cookies differ: the chart made a new one at an upgrade or reinstall, and the volumes keep the old",
    cures: {
      "set one fixed cookie in the chart's values or a Secret, the one in the volumes' .erlang.cookie, and restart all the Pods":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    says: ["Failed to <fetch a list of|get> nodes from <Kubernetes API:|k8s -> 403"],
    message: "RabbitMQ finds its peers through their Service's Endpoints, which its ServiceAccount may not read",
    cures: {
      "bind it to a Role with `get` on endpoints (in charts, `rbac.create=true`), and set the Pod's `serviceAccountName`":
        "",
    },
  },
  {
    id: "container/data-of-other-version",
    says: ["required feature flag not enabled! It must be enabled before upgrading"],
    message:
      "the image is a newer RabbitMQ, which requires feature flags that were never turned on in the data on its volume",
    cures: {
      "go back to the old version, turn them on, and upgrade one minor version at a time":
        "rabbitmqctl enable_feature_flag all",
    },
  },
  {
    id: "container/data-of-other-cluster",
    says: ["failed_to_cluster_with … Mnesia could not connect to any nodes"],
    message: "RabbitMQ's data names a node that is gone: the Pod's host name has changed since it was written",
    cures: { "run it as a StatefulSet, or set RABBITMQ_NODENAME to the name in the message": "" },
  },
]);
