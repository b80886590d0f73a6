import { describedPodAt } from "./paste/described-pods.ts";
import { isAiling } from "./paste/tables.ts";
import type { Sighting } from "./signature.ts";

type Source = (sighting: Sighting) => string | undefined;

const inMessage =
  (pattern: RegExp): Source =>
  ({ text }) =>
    pattern.exec(text)?.[1];

const inCommand =
  (pattern: RegExp): Source =>
  ({ paste, line }) =>
    pattern.exec(paste.commandAbove(line))?.[1];

const inAnyCommand =
  (pattern: RegExp): Source =>
  ({ paste }) =>
    paste.commands.flatMap(({ text }) => pattern.exec(text)?.[1] ?? [])[0];

/** The nearest at or above the sighting, or else the first below. */
const inPhrases =
  (hole: string, ...phrases: string[]): Source =>
  ({ paste, line }) => {
    const matches = paste.findAll(phrases).sort((left, right) => left.line.number - right.line.number);
    return (matches.findLast((match) => match.line.number <= line.number) ?? matches[0])?.values[hole];
  };

const inOwnRow =
  (kind: string | undefined, column?: string): Source =>
  ({ paste, line }) => {
    const row = paste.rows.find((each) => each.line === line && (!kind || each.kind === kind));
    return column ? row?.cells[column] : row?.name;
  };

const NAME = "([a-z\\d][a-z\\d.-]{0,252})";
const FLAGS = "(?:(?:-[nc]|--namespace|--context|--tail|--version|-f|--values|--set|--timeout) \\S+ |-\\S+ ){0,9}";
const NAMESPACE_FLAG = /(?:^| )(?:-n[ =]?|--namespace[ =])([a-z\d][a-z\d-]*)/;
const POD_ARGUMENT = new RegExp(
  ` (?:(?:describe|get|delete) ${FLAGS}(?:pods?|po)[ /]|logs |exec )${FLAGS}(?:pod/)?${NAME}(?: |$)`,
);

/** The places that tie a line to one Pod. Elsewhere in the paste, a Pod is only a good guess. */
const OWN_POD: readonly Source[] = [
  inOwnRow("Pod"),
  inMessage(new RegExp(`(?:\\s[Pp]od/|\\bpod="[a-z\\d-]{1,63}/| in pod (?=\\S{1,253}_))${NAME}`)),
  inCommand(POD_ARGUMENT),
  ({ paste, line }) => describedPodAt(paste, line),
];

/** Where each particular may be found, the surest place first. */
const SOURCES: Readonly<Record<string, readonly Source[]>> = {
  pod: [
    ...OWN_POD,
    inPhrases(
      "pod",
      "Successfully assigned {namespace}/{pod} to",
      "Name: {pod} Namespace: {namespace} <Priority|Node>",
    ),
    ({ paste }) => paste.rowsOf("Pod").find(isAiling)?.name,
  ],
  namespace: [
    inOwnRow(undefined, "NAMESPACE"),
    inMessage(/(?:\bpod="(?=[^"]{1,63}\/)| in pod [a-z\d.-]{1,253}_| in (?:the )?namespace ")([a-z\d-]{1,63})/),
    inCommand(NAMESPACE_FLAG),
    inPhrases("namespace", "Successfully assigned {namespace}/", "Name: {name} Namespace: {namespace}"),
    ({ paste }) => paste.rowsOf("Pod").find(isAiling)?.cells.NAMESPACE,
    inAnyCommand(NAMESPACE_FLAG),
  ],
  deployment: [
    inMessage(new RegExp(`\\bdeployment(?:\\.apps)?(?:/| ")${NAME}`)),
    inAnyCommand(new RegExp(` (?:deploy|deployment)[ /]${NAME}`)),
    (sighting) => /^(.+)-[b-z\d]{8,10}-[b-z\d]{5}$/.exec(particular("pod", sighting) ?? "")?.[1],
    ({ paste }) => paste.rowsOf("Deployment")[0]?.name,
  ],
  container: [
    inPhrases(
      "container",
      "failed container {container} in pod",
      "Container {container} failed",
      "Started container {container}",
      "Containers: {container}: <Container ID|Image>:",
    ),
  ],
  image: [
    inMessage(/[Ff]ailed to pull image "(\S{1,300}?)"/),
    inPhrases("image", "<Failed to pull|pulling|failed to pull and unpack> image {image}"),
    inMessage(/image[ =]"(\S{1,300}?)"/),
  ],
  node: [
    inOwnRow("Node"),
    inMessage(new RegExp(`\\bnode(?:/|="| ")${NAME}`)),
    inAnyCommand(new RegExp(` (?:describe (?:nodes?|no)|drain) ${NAME}`)),
    inPhrases("node", "Successfully assigned {pod} to {node}", "Name: {node} Roles:"),
    ({ paste }) => paste.rowsOf("Node").find(({ cells }) => cells.STATUS?.startsWith("NotReady"))?.name,
  ],
  claim: [
    inOwnRow("PersistentVolumeClaim"),
    inMessage(new RegExp(`persistentvolumeclaim(?:/| ")${NAME}`)),
    inAnyCommand(new RegExp(` describe ${FLAGS}pvc[ /]${FLAGS}${NAME}`)),
    inPhrases("claim", "Name: {claim} Namespace: {namespace} StorageClass:", "ClaimName: {claim}"),
    ({ paste }) => paste.rowsOf("PersistentVolumeClaim").find(({ cells }) => cells.STATUS === "Pending")?.name,
  ],
  file: [
    inMessage(
      /(?:error (?:when \w+|validating|parsing)|unable to (?:recognize|decode)|" from) "?(?!STDIN|data)([^\s"]{1,300}?)(?:"|: )/,
    ),
    inCommand(/ (?:-f|--filename)[ =]([^\s-]\S*)/),
  ],
  release: [
    inAnyCommand(
      new RegExp(`\\bhelm ${FLAGS}(?:install|upgrade|history|status|rollback|uninstall) ${FLAGS}${NAME}(?: |$)`),
    ),
    inMessage(new RegExp(`[Rr]elease "${NAME}"`)),
  ],
  server: [inMessage(/(?:https:\/\/|connection to the server |dial tcp (?!i\/o))([\w.[\]-]{1,253}(?::\d{1,5})?)/)],
  host: [(sighting) => particular("server", sighting)?.replace(/:\d+$/, "")],
  name: [inOwnRow(undefined)],
};

/** A name that the paste gives somewhere, for an answer whose own message lacks it. */
export function particular(name: string, sighting: Sighting): string | undefined {
  if (sighting.found[name]) return sighting.found[name];
  for (const source of SOURCES[name] ?? []) {
    const value = source(sighting);
    if (value) return value;
  }
  return undefined;
}

/** The name that a line's Pod shares with its siblings. */
export function workloadOf(sighting: Sighting): string | undefined {
  const pod = OWN_POD.reduce<string | undefined>((found, source) => found ?? source(sighting), undefined);
  return pod?.replace(/(?:-[b-z\d]{8,10})?-(?:[b-z\d]{5}|\d+)$/, "");
}
