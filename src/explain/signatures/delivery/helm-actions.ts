import { signatures } from "../../signature.ts";
import { PARSE, parseError } from "./signs.ts";

/** An action of a template is written as another language would have it. */
export const templateActionSignatures = signatures({ from: "Helm", causes: ["refused"] }, [
  {
    id: "helm/template-error",
    says: parseError("unexpected <template> in"),
    message: "{template|a template} uses `template` where a value is needed, and that action returns none",
    cures: { 'write `include "NAME" .`, which can be piped and put in parentheses': "" },
  },
  {
    id: "helm/template-error",
    says: parseError("unexpected <define> in"),
    message:
      "{template|a template} has a `define` inside another block, usually because the one before it lacks its `end`",
    cures: { "close that block; a `define` stands only at the top level": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("missing value for <if|with|range|command>"),
    message:
      "{template|a template} has an action with nothing in it, such as a bare `if` or `{{ }}`, even inside a YAML comment",
    cures: { "give it its value, or remove it": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("<comment ends before closing delimiter|unclosed comment>"),
    message:
      "a comment in {template|a template} is not closed as Go templates need: `*/` must touch the closing braces",
    cures: { "write `{{/* … */}}` or `{{- /* … */ -}}`, with exactly those spaces": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("<unrecognized character in action:|bad character> U+<201C|201D|2018|2019|00A0|2013|200B>"),
    message:
      "{template|a template} has a curly quote, a long dash or an invisible space, as text copied from a web page does",
    cures: { "type that line again": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("<malformed|unterminated> character constant"),
    message: "{template|a template} has text in single quotes inside an action, where they mean one character",
    cures: { "use double quotes": "" },
  },
  {
    id: "helm/template-error",
    // A shell says these words too.
    says: [`${PARSE} … unterminated quoted string`],
    message: "a double quote inside an action of {template|a template} is not closed on its line",
    cures: { "close it; quotes inside an action take no backslash, even when the action stands in YAML quotes": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("unexpected \\\\ in <operand|command>"),
    message:
      "{template|a template} escapes quotes inside an action, which Helm reads before any YAML or JSON around it",
    cures: { "remove the backslashes, and add `| quote` or `| toJson` for the result": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("non executable command in pipeline stage"),
    message: "{template|a template} pipes into something that is no function, usually a fallback without `default`",
    cures: { 'write `.Values.name | default "x"`': "" },
  },
  {
    id: "helm/template-error",
    says: parseError("unexpected , in <operand|command>"),
    message: "{template|a template} separates a function's arguments with commas",
    cures: { 'use spaces, as in `printf "%s-%s" .a .b`; a list is `list "a" "b"`': "" },
  },
  {
    id: "helm/template-error",
    says: [
      ...parseError("unexpected <&|!|?> in <operand|command|if |with |range |parenthesized>"),
      ...parseError("illegal number syntax: +"),
    ],
    message:
      "{template|a template} uses an operator such as `&&`, `!`, `?` or `+`, and Go templates have only functions",
    cures: { "write `and A B`, `not A`, `ne A B`, `ternary X Y A` or `add A B`, and join text with `printf`": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("<unexpected } in|bad character U+007D>"),
    message: "an action in {template|a template} ends in one brace, or in two with a space between them",
    cures: { "close it with `}}`": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("<unclosed left paren|unexpected right paren>"),
    message: "the parentheses of an action in {template|a template} do not pair up",
    cures: { "add or remove one": "" },
  },
  {
    id: "helm/template-error",
    says: parseError("bad character U+<0024|002F>"),
    message: "{template|a template} reads a key through a dot that is a variable or has a slash in it",
    cures: { 'use `index`, as in `index .Values.map $key` or `index .Values.annotations "a.io/b"`': "" },
  },
  {
    id: "helm/template-error",
    says: parseError("function <env|expandenv> not defined"),
    message: "{template|a template} reads an environment variable, which Helm does not let a chart do",
    cures: { 'pass it as a value: --set name="$NAME"': "" },
  },
  {
    id: "helm/template-error",
    says: parseError("function <elif|elseif|elsif|endif|endfor|for|null> not defined"),
    message: "{template|a template} uses a keyword of another template language",
    cures: { "write `else if`, `end` and `range`; test for a missing value with `empty`": "" },
  },
]);
