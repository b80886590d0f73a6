import type { Line } from "./lines.ts";
import { type Passage, squeezed } from "./passage.ts";

/**
 * A program's words, with holes: `{name}` is one word, `{name…}` is some text, `…` skips some, and `<this|that>` is
 * either. Case, spaces, line breaks and quotes do not count, so no wrapping or escaping can hide a phrase.
 */
export type Phrase = string;

interface Hole {
  name: string | undefined;
  isWord: boolean;
}

interface Literal {
  text: string;
  beginsWord: boolean;
  endsWord: boolean;
  /** Such as `OutOfmemory`, which is not said by the words "out of memory". */
  isOneWord: boolean;
}

/** One way to read a phrase: literals, with a hole between each two and perhaps at either end. */
export interface Pattern {
  literals: Literal[];
  /** `holes[n]` stands before `literals[n]`. */
  holes: (Hole | undefined)[];
  /** The longest literal. A passage without it cannot match. */
  anchor: string;
}

export interface Match {
  passage: Passage;
  values: Record<string, string>;
  /** Where each literal stands in the passage's squeezed text. */
  spans: [start: number, end: number][];
  /** Where the whole stands in its plain text. */
  start: number;
  end: number;
  line: Line;
}

// These bound the work that one passage can cause.
const LONGEST_WORD = 300;
const LONGEST_GAP = 900;
const MOST_TRIES = 60;

const CHOICE = /<([^<>]*\|[^<>]*)>/;

const compiled = new Map<Phrase, Pattern[]>();

export function patternsOf(phrase: Phrase): Pattern[] {
  let patterns = compiled.get(phrase);
  if (!patterns) {
    patterns = readingsOf(phrase).map(compile);
    compiled.set(phrase, patterns);
  }
  return patterns;
}

/** The phrase with each choice made. */
export function readingsOf(phrase: Phrase): string[] {
  const choice = CHOICE.exec(phrase);
  if (!choice?.[1]) return [phrase];
  const endings = readingsOf(phrase.slice(choice.index + choice[0].length));
  return choice[1].split("|").flatMap((option) => endings.map((end) => phrase.slice(0, choice.index) + option + end));
}

function compile(reading: string): Pattern {
  const pattern: Pattern = { literals: [], holes: [], anchor: "" };
  reading.split(/(\{\w+…?\}|…)/).forEach((part, index) => {
    if (index % 2 === 1) {
      pattern.holes[pattern.literals.length] = { name: /\w+/.exec(part)?.[0], isWord: !part.includes("…") };
      return;
    }
    const text = squeezed(part);
    if (!text) return;
    const beginsWord = /^\w/.test(text) && (index === 0 || /^[\s"]/.test(part));
    pattern.literals.push({ text, beginsWord, endsWord: /\w[\s"]+$/.test(part), isOneWord: /^\s*\w+\s*$/.test(part) });
    if (text.length > pattern.anchor.length) pattern.anchor = text;
  });
  return pattern;
}

export function matchesIn(passage: Passage, { literals, holes }: Pattern): Match[] {
  const { squeezed: haystack, text } = passage;
  const spans: Match["spans"] = [];
  const values: Match["values"] = {};
  const endOf = (index: number): number => passage.offsetOf(index - 1) + 1;
  let tries = 0;

  function place(step: number, from: number): boolean {
    const literal = literals[step];
    if (!literal) return true;
    const hole = step > 0 ? holes[step] : undefined;
    const limit = step === 0 ? Infinity : from + (hole?.isWord ? LONGEST_WORD : LONGEST_GAP);
    for (let at = haystack.indexOf(literal.text, from); at >= 0 && at <= limit; ) {
      if (++tries > MOST_TRIES) return false;
      const offset = passage.offsetOf(at);
      if (standsAlone(literal, passage, offset, endOf(at + literal.text.length))) {
        const filling = hole?.name ? tidied(text.slice(endOf(from), offset), hole) : "";
        if (hole?.isWord && (/\s/.test(filling) || goesOnAfterHyphen(literals[step - 1], passage, endOf(from))))
          return false;
        if (hole?.name) values[hole.name] = filling;
        spans[step] = [at, at + literal.text.length];
        // A value may begin with the very letters that follow it, but only quotes can show an empty one.
        const isFilled = !hole?.isWord || filling || /["']\\*["']/.test(text.slice(endOf(from), offset));
        if (isFilled && place(step + 1, at + literal.text.length)) return true;
      }
      at = haystack.indexOf(literal.text, at + 1);
    }
    return false;
  }

  const matches: Match[] = [];
  for (let from = 0; literals.length > 0 && place(0, from); ) {
    from = spans.at(-1)?.[1] ?? haystack.length;
    const [start, end] = [passage.offsetOf(spans[0]?.[0] ?? 0), endOf(from)];
    const [first, last] = [holes[0], holes[literals.length]];
    if (first?.name) values[first.name] = wordBefore(text.slice(Math.max(0, start - LONGEST_WORD), start));
    if (last?.name) values[last.name] = fillingAfter(text.slice(end, end + LONGEST_GAP), last);
    matches.push({ passage, values: { ...values }, spans: [...spans], start, end, line: passage.lineAt(start) });
  }
  return matches;
}

/** Whether the letters between two offsets are the literal's own words, rather than parts of others. */
function standsAlone(
  { beginsWord, endsWord, isOneWord }: Literal,
  passage: Passage,
  start: number,
  end: number,
): boolean {
  const { text } = passage;
  const isCutAhead = beginsWord && /(?<!\\)[a-z]$/i.test(text.slice(Math.max(0, start - 2), start));
  if (isCutAhead && !passage.hasSeamAt(start)) return false;
  if (endsWord && /[a-z\d]/i.test(text[end] ?? "") && !passage.hasSeamAt(end)) return false;
  return !(isOneWord && /\w \w/.test(text.slice(start, end)));
}

/** Such as `secrets` in `sealed-secrets-controller`, where `-controller` is no Secret's name. */
function goesOnAfterHyphen(literal: Literal | undefined, passage: Passage, end: number): boolean {
  return literal?.endsWord === true && passage.text[end] === "-" && !passage.hasSeamAt(end);
}

function tidied(filling: string, { isWord }: Hole): string {
  if (!isWord)
    return filling
      .replace(/\\+(?=")/g, "")
      .replace(/(?:\s|\\[nt])+/g, " ")
      .trim()
      .replace(/^"?([^"]*)"$/, "$1");
  return filling.replace(/\\[nt]|["'`“”‘’\\]|[\r\n]/g, "").trim();
}

function wordBefore(text: string): string {
  const words = text.split(/[\s"'`“”‘’\\]+/).filter(Boolean);
  return words.at(-1)?.replace(/^[([{]/, "") ?? "";
}

/** A first word at the end of a full line goes on below, if what stands there is no word of prose. */
const BROKEN_NAME = /^(\s*\S*[\w./-])\r(?!--)(?=[\w./-]{0,80}(?:[a-z][A-Z]|\w[./-]\w))/;

function fillingAfter(text: string, hole: Hole): string {
  if (!hole.isWord) return tidied(text.trimStart().split("\n", 1)[0] ?? "", hole);
  const [, quoted, bare = ""] =
    /^[\s\\]*(?:["'`“‘]([^"'`”’ ]*)["'`”’]|["'`“‘]?([^\s"'`“”‘’\\]*))/.exec(text.replace(BROKEN_NAME, "$1")) ?? [];
  return quoted === undefined ? bare.replace(/[.,;:)\]}]{1,9}$/, "") : tidied(quoted, hole);
}
