import type { Finding } from "../finding/finding.ts";
import { isAside } from "./asides.ts";
import { forDistribution } from "./distribution.ts";
import { consequencesOf, type Effect } from "./effects.ts";
import { isOver } from "./history.ts";
import { particular, workloadOf } from "./particulars.ts";
import { type Loudness, loudnessOf } from "./paste/loudness.ts";
import type { Signal } from "./signals.ts";
import { caseOf, confidenceOf } from "./signature.ts";
import { commandLine, type Lookup, remediesOf, sentence } from "./wording.ts";

/** A finding, with what the weighing needs to know about it. */
export interface Suspect {
  finding: Finding;
  /** Set for a symptom. */
  is?: Effect | undefined;
  causes: readonly Effect[];
  isAboutManifest?: boolean | undefined;
  isLastResort?: boolean | undefined;
  isAside?: boolean;
  /** Its words are for one program or platform, of which the model knows nothing. */
  isTailored?: boolean;
  /** Whose Pod it is about, if the paste says so. */
  workload?: string | undefined;
  /** Of the line that shows it. */
  loudness?: Loudness;
  /** Found by the model in objects, rather than read from a message. */
  isModelled?: boolean;
}

export function suspectFrom(
  { signature, sighting, derived, quotation, count, isVariant }: Signal,
  file: string,
): Suspect {
  const { id, is, isAboutManifest, isLastResort, severity = "error" } = signature;
  const fitting = caseOf(signature, sighting.paste);
  const answer = { ...signature, ...fitting };
  const isPast = severity !== "note" && isOver(signature, sighting);
  const lookup: Lookup = (name) => (name in derived ? derived[name] : particular(name, sighting));
  const finding: Finding = {
    rule: id,
    severity,
    message: sentence(answer.message, lookup),
    location: { file, line: sighting.line.number, column: 1 },
    upstream: quotation,
    upstreamFrom: signature.from,
    ...(count > 1 && { occurrences: count }),
    ...(answer.confirm && { confirm: commandLine(answer.confirm, lookup) }),
    remedies: remediesOf(answer, lookup).map((remedy) => forDistribution(remedy, sighting.paste)),
    // A case rests on circumstances, however plain the message is.
    confidence: fitting && signature.confidence === "certain" ? "likely" : confidenceOf(signature),
  };
  if (isPast) {
    const message = `this has passed by the end of the text: ${finding.message}`;
    return { finding: { ...finding, severity: "note", message, confirm: undefined, remedies: [] }, causes: [] };
  }
  const causes = [...(signature.causes ?? []), ...(is ? consequencesOf(is) : [])];
  return {
    finding,
    is,
    causes,
    isAboutManifest,
    isLastResort,
    isTailored: isVariant || fitting !== undefined,
    isAside: isAside(signature, sighting),
    workload: workloadOf(sighting),
    loudness: loudnessOf(sighting.text),
  };
}
