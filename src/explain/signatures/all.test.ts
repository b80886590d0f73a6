import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { rules } from "../../commands/rules.ts";
import { OF_RETRY } from "../asides.ts";
import { Paste } from "../paste/paste.ts";
import { patternsOf, readingsOf } from "../paste/phrase.ts";
import { repertoireOf, signaturesFor } from "../repertoire.ts";
import { withoutSecrets } from "../secrets.ts";
import { signalsIn } from "../signals.ts";
import { caseOf } from "../signature.ts";
import { suspectFrom } from "../suspect.ts";
import { SIGNATURES } from "./all.ts";

const phrasesOf = ({ says = [], when = [], unless = [], until = [], also = [], cases = [] }) =>
  [says, when, unless, until, also, cases.flatMap(phrasesOf)].flat();
const sampleOf = (reading) => reading.replace(/\{\w+…?\}/g, "x1").replaceAll("…", "and so on");

test("every signature speaks for a rule", () => {
  const known = new Set(rules().map(({ id }) => id));
  expect(SIGNATURES.map(({ id }) => id).filter((id) => !known.has(id))).toEqual([]);
});

test("a signature yields only to other rules that exist", () => {
  const known = new Set(SIGNATURES.map(({ id }) => id));
  const strays = SIGNATURES.flatMap(({ id, yieldsTo = [] }) => yieldsTo.filter((to) => to === id || !known.has(to)));
  expect(strays).toEqual([]);
});

test("the faults of a second attempt are rules that exist", () => {
  expect(OF_RETRY.filter((id) => !SIGNATURES.some((signature) => signature.id === id))).toEqual([]);
});

test("every phrase has letters to look for", () => {
  const patterns = SIGNATURES.flatMap(phrasesOf).flatMap(patternsOf);
  expect(patterns.filter(({ anchor }) => !anchor)).toEqual([]);
});

test("no phrase counts on words in a script that the comparison leaves out", () => {
  expect(SIGNATURES.flatMap(phrasesOf).filter((phrase) => /(?:(?![a-z])\p{L}){2}/iu.test(phrase))).toEqual([]);
});

test("no phrase has two holes with nothing between them", () => {
  const readings = SIGNATURES.flatMap(phrasesOf).flatMap(readingsOf);
  expect(readings.filter((reading) => /(\{\w+…?\}|…) *(\{\w+…?\}|…)/.test(reading))).toEqual([]);
});

test("a phrase's own words bring its signature into the repertoire", async () => {
  const missed = [];
  for (const signature of SIGNATURES.filter(({ says }) => says?.length)) {
    const paste = new Paste(sampleOf(readingsOf(signature.says.at(-1)).at(-1)));
    if (!(await signaturesFor(paste)).includes(signature)) missed.push(signature);
  }
  expect(missed).toEqual([]);
});

test("a table brings in the signatures that read rows, and other text does not", async () => {
  const readers = SIGNATURES.filter(({ row }) => row);
  expect(await signaturesFor(new Paste("web   0/1   Pending   0   4m"))).toEqual(expect.arrayContaining(readers));
  expect(await signaturesFor(new Paste("nothing"))).toEqual([]);
});

test("no signature is hidden behind another", () => {
  const all = repertoireOf(SIGNATURES);
  const hidden = SIGNATURES.filter(({ derive }) => !derive).flatMap((signature) =>
    (signature.says ?? []).flatMap(readingsOf).filter((reading) => {
      const text = [reading, ...(signature.when ?? []).flatMap(readingsOf).slice(0, 1)].map(sampleOf).join("\n$ ");
      return !signalsIn(new Paste(text), all).signals.some((signal) => signal.signature === signature);
    }),
  );
  expect(hidden).toEqual([]);
});

test("no case is hidden behind an earlier one", () => {
  const isHidden = (signature, one) =>
    !one.when.flatMap(readingsOf).some((reading) => caseOf(signature, new Paste(sampleOf(reading))) === one);
  expect(SIGNATURES.flatMap((each) => (each.cases ?? []).filter((one) => isHidden(each, one)))).toEqual([]);
});

describe("without any particulars", () => {
  const paste = new Paste("nothing");
  const sighting = { paste, line: paste.lines[0], text: "", found: {} };
  const answers = SIGNATURES.flatMap((each) => [each, ...(each.cases ?? []).map((one) => ({ ...each, ...one }))]);
  const findings = answers.map(
    (signature) => suspectFrom({ signature, sighting, derived: {}, quotation: "", count: 1 }, "paste").finding,
  );
  const texts = findings.flatMap(({ message, confirm = [], remedies }) =>
    [message, confirm, remedies.flatMap(Object.values)].flat(),
  );

  test("every answer still reads as words", () => {
    const amiss = /\[\[|\{-n\}|(?<![%${])\{[a-z]\w*[|}]|undefined|--validate=false|insecure-skip-tls-verify/;
    expect(texts.filter((text) => amiss.test(text))).toEqual([]);
  });

  test("every fault has a cure", () => {
    expect(findings.filter(({ severity, remedies }) => severity !== "note" && remedies.length === 0)).toEqual([]);
  });

  test("none of our own words is taken for a secret", () => {
    expect(texts.filter((text) => withoutSecrets(text) !== text)).toEqual([]);
  });

  test("every flag that is suggested for kubewhy exists", () => {
    const surface = readFileSync(new URL("../../../test/snapshots/public-surface.txt", import.meta.url), "utf8");
    const calls = texts.flatMap((text) => [...text.matchAll(/\bkubewhy ((?:host )?[a-z-]+)([^|;&`]*)/g)]);
    const uses = calls.flatMap(([, command, rest]) =>
      (rest.match(/--[a-z-]+/g) ?? []).map((flag) => `${command} ${flag}`),
    );
    expect(uses).not.toEqual([]);
    expect(uses.filter((use) => !surface.includes(`command ${use}\n`))).toEqual([]);
  });
});
