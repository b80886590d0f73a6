import { loudnessOf } from "./loudness.ts";
import { commandOn, EVENT_HEADER } from "./openings.ts";

const WORD =
  /(?:^|[\s"=[])(?:error|fatal|panic|exception|failed|unable to|can ?not|could not|denied|refused|forbidden|unreachable|invalid|exiting due to)(?:[\s:.!("\]\\]|$)/i;
const LEVEL = /^(?:[EF]\d{4} |FATA\[|ERRO\[|E: )/;
/** `KeyError:`, `ConfigException:` */
const THROWN = /[a-zS](?:Error|Exception): /;

/** Whether a line reads like the report of a failure. */
export function isAlarming(text: string): boolean {
  if (commandOn(text) !== undefined || loudnessOf(text) === "info") return false;
  return (
    WORD.test(text) || LEVEL.test(text) || THROWN.test(text) || /\bWarning\b/.test(EVENT_HEADER.exec(text)?.[0] ?? "")
  );
}
