import { signatures } from "../../signature.ts";

/** What KEDA's much-used triggers say when they are set up wrongly. */
export const kedaTriggerSignatures = signatures({ from: "KEDA" }, [
  {
    id: "hpa/trigger-fails",
    says: ["<awsAccessKeyID|awsSecretAccessKey> not found", "error parsing … metadata: no connection setting given"],
    message:
      "the trigger has no credentials: it names no TriggerAuthentication, or that has no `podIdentity` and no such `parameter`",
    cures: {
      "add an `authenticationRef` to a TriggerAuthentication in the same namespace, with `podIdentity` or the keys from a Secret":
        "",
    },
  },
  {
    id: "hpa/trigger-fails",
    says: ["error creating kafka client: … run out of available brokers"],
    message:
      "KEDA cannot talk to the brokers: the trigger lacks the `sasl` or `tls` that their listener wants, or `bootstrapServers` is a short name that KEDA's namespace does not resolve",
    cures: { "set both as the listener has them, and write the Service's full name": "" },
  },
  {
    id: "hpa/trigger-fails",
    says: ["prometheus query … returned multiple elements"],
    message: "the trigger's query gives several series, and KEDA needs one number",
    cures: { "wrap it in sum() or max(), without `by`": "" },
  },
  {
    id: "hpa/trigger-fails",
    says: ["target may be lost, the result is empty"],
    message:
      "the trigger's query finds no series: a name or label in it is wrong, or the metric exists only while Pods run",
    cures: { "try the query in Prometheus; where no series means no load, end it with `or vector(0)`": "" },
  },
]);
