import { isAlarming } from "../paste/alarm.ts";
import type { Sighting, Values } from "../signature.ts";

/** `--flag`, `SOME_VARIABLE`, `a.path` or `camelCase`: a name, as against a word of a sentence. */
const SETTING = /^(?:--?[a-z]|[A-Za-z][\w[\]]{0,80}[-_.]\w|[A-Za-z][a-z\d]{0,80}[a-z][A-Z])[\w.,/[\]-]{0,120}$/;
const SUPPOSING = /\b(?:if|when|unless) (?:the )?["'`]?$/i;

/** Declines unless a program fails over something that is named like a setting. */
export function settingOf({ text, found: { setting = "" } }: Sighting): Values | undefined {
  const name = setting.replace(/^\w+=/, "");
  const isSupposed = SUPPOSING.test(text.slice(0, text.lastIndexOf(name)).slice(-40));
  return SETTING.test(name) && isAlarming(text) && !isSupposed ? { setting: name } : undefined;
}
