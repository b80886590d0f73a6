import { settingOf } from "../../derive/settings.ts";
import { signatures } from "../../signature.ts";

/** How programs refuse their own flags and configuration. */
export const settingSignatures = signatures({ derive: settingOf }, [
  {
    id: "setting/missing",
    summary: "A program lacks a setting that it needs",
    says: [
      "required <flag|flag(s)|parameter|option|key|setting|environment variable> {setting} <not|was|is|missing>",
      "missing required <flag|parameter|option|key|setting|environment variable|argument|config><:|> {setting}",
      "{setting} <environment variable |env var |flag |>is <required|missing|not set|not specified|not defined|empty>",
      "{setting} <environment variable |env var |flag |>must be <specified|set|provided|defined>",
      "{setting} <must not|cannot|can not|should not> be empty",
      "must <specify|provide|set> {setting}",
      "are missing: {setting}",
    ],
    message:
      "the program needs `{setting}`, and has none: it is left out or misspelt, or the variable or Secret that should fill it is empty",
    cures: { "set it in the program's flags, environment or configuration; with a chart, through its values": "" },
  },
  {
    id: "setting/conflict",
    summary: "Two settings of a program do not go together",
    says: [
      "{setting} and {other} <are mutually exclusive|cannot both be|cannot be used together|cannot be set at the same time>",
      "{setting} <cannot|can not|may not|must not> be <specified|used|set|combined> <with|when|together with|if> {other}",
      "<cannot|can not|can't> <have|use|specify|set> both {setting} and {other}",
    ],
    message:
      "`{setting}` and `{other}` are both set, and exclude each other; one may come from a default or from an earlier configuration",
    cures: { "keep one, and remove the other or set it to null in the chart's values": "" },
  },
  {
    id: "setting/missing",
    says: [
      "{setting} and {other} must be <specified|set|used|provided> together",
      "{setting} <is |>required <with|when|if> {other}",
    ],
    message: "`{setting}` and `{other}` belong together, and only one is set",
    cures: { "set both, or neither": "" },
  },
  {
    id: "setting/invalid",
    summary: "A program's setting has a value that it does not take",
    says: ["invalid <value|argument> {value} for <flag |field |option |>{setting}", "{setting} is not a valid "],
    message: "`{setting}` has a value that this release of the program does not take[[, `{value}`]]",
    cures: { "correct it; look for an unfilled variable, stray quotes, or a value that another release took": "" },
  },
  {
    id: "setting/invalid",
    says: ["<key|option|plugin|parameter|setting|attribute> {setting} is <unknown|not recognized|not recognised>"],
    message: "the program does not know `{setting}`: it is misspelt, or was removed from this release or came after it",
    cures: { "correct or remove it, by the documentation of the release that runs": "" },
  },
]);
