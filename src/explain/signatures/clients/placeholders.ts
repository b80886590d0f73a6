import { type Sighting, signatures, type Values } from "../../signature.ts";

const ANGLED = /<[A-Za-z][\w -]{1,60}>/;

/** The placeholder that the command above still has. */
function typedPlaceholder({ paste, line }: Sighting): Values | undefined {
  const command = paste.commandAbove(line);
  const placeholder = /^(?:sudo )?(?:kubectl|helm|oc) /.test(command) ? ANGLED.exec(command)?.[0] : undefined;
  return placeholder ? { placeholder } : undefined;
}

/** A guide's placeholder was copied along with its command or manifest. */
export const placeholderSignatures = signatures({ from: "the shell", causes: ["client-fails"] }, [
  {
    id: "kubectl/placeholder",
    summary: "A guide's placeholder was not replaced",
    says: [
      "<syntax error near unexpected token|parse error near|operator is reserved for future use>",
      "<bash|sh>: {word}: No such file or directory",
    ],
    derive: typedPlaceholder,
    message:
      "{placeholder|a word in angle brackets} is the guide's placeholder, and the shell takes its brackets for a redirection",
    cures: { "put your own value in its place, without the brackets": "" },
  },
  {
    id: "kubectl/placeholder",
    from: "the API server",
    says: [
      "{field}: Invalid value: {value}: <must be a valid|a lowercase RFC 1123|a DNS-1123|a DNS-1035|a valid label must>",
    ],
    derive: ({ found: { value = "" }, text }) =>
      ANGLED.test(value) || (value.startsWith("$") && text.includes("must be a valid")) ? {} : undefined,
    causes: ["refused"],
    isAboutManifest: true,
    confidence: "certain",
    message: "`{field}` still holds the placeholder `{value}`; kubectl fills in nothing",
    cures: { "put your own value there; for variables, pipe the file through `envsubst`": "" },
  },
  {
    id: "kubectl/not-installed",
    says: ["envsubst: <not found|command not found>", "command not found: envsubst"],
    causes: ["client-fails"],
    isAboutManifest: false,
    confidence: "certain",
    message: "`envsubst` is not installed where this runs, so what reads its output, such as kubectl, gets nothing",
    cures: { "install the package gettext (gettext-base on Debian and Ubuntu)": "" },
  },
]);
