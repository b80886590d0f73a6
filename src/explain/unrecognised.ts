import type { Finding, Remedy } from "../finding/finding.ts";
import { defineRule, findingOf } from "../finding/rule.ts";
import { isAlarming } from "./paste/alarm.ts";
import type { Line } from "./paste/lines.ts";
import { isProse } from "./paste/openings.ts";
import type { Paste } from "./paste/paste.ts";
import { quoted } from "./quotation.ts";

export const unrecognised = defineRule({
  id: "explain/unrecognised",
  severity: "note",
  summary: "The text seems to hold an error, but not one that is known",
  explanation: "No signature and no rule accounts for it. The finding names the commands whose output would tell more.",
});

const NEXT_STEPS: readonly (Remedy & { about: RegExp })[] = [
  {
    about: /kubeadm|kubelet|containerd|crio/i,
    summary: "on the node, check its set-up",
    command: "sudo kubewhy host check",
  },
  {
    about: /kubeadm|kubelet/i,
    summary: "explain the kubelet's journal",
    command: "sudo journalctl -u kubelet -n 300 | kubewhy explain",
  },
  { about: /helm/i, summary: "check what the chart renders", command: "helm template RELEASE CHART | kubewhy check -" },
  { about: /\.ya?ml/, summary: "check the manifests", command: "kubewhy check PATH" },
  { about: /^/, summary: "look at the cluster itself", command: "kubewhy diagnose -A" },
  {
    about: /^/,
    summary: "or explain its recent warnings",
    command: "kubectl get events -A --field-selector type=Warning | kubewhy explain",
  },
];

/** For a paste in which no fault was found: its first alarming line, if it has one, and what to run next. */
export function unrecognisedFindings(paste: Paste, knownLines: ReadonlySet<Line>, file: string): Finding[] {
  const lines = paste.lines.filter((line) => !paste.manifestAt(line));
  const alarming = lines.filter((each) => isAlarming(each.text) && !knownLines.has(each));
  const line = alarming.find(({ text }) => !isProse(text)) ?? alarming[0];
  if (!line) return [];
  const steps = NEXT_STEPS.filter(({ about }) => lines.some(({ text }) => about.test(text)));
  const root = rootOf(line.text);
  return [
    findingOf(unrecognised, {
      message: `this looks like an error, but it is not one that kubewhy knows${root ? `; the part to search for is its end, "${root}"` : ""}`,
      location: { file, line: line.number, column: 1 },
      upstream: quoted(line.text),
      upstreamFrom: "the text",
      remedies: steps.slice(0, 3).map(({ summary, command }) => ({ summary, command })),
      confidence: "possible",
    }),
  ];
}

/** Go wraps an error in what each caller was doing, so the cause stands last. */
function rootOf(message: string): string | undefined {
  const links = quoted(message, message.length).split(": ");
  const last = links.at(-1)?.replace(/["\s]+$/, "") ?? "";
  return links.length > 2 && /^[a-z]+ [^"=…]{8,120}$/i.test(last) ? last : undefined;
}
