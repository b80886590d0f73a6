import { signatures } from "../../signature.ts";

/** How the standard parsers refuse a value or a file's content. */
export const contentSignatures = signatures({}, [
  {
    id: "setting/missing",
    says: ['parsing "": invalid syntax', 'time: invalid duration ""', "invalid literal for int() with base 10: ''"],
    derive: ({ text }) => (/(?:parsing|duration|10:) \\*(?:"\\*"|'')/.test(text) ? {} : undefined),
    message: "a setting that must be a number or a switch is empty: its variable or value is not set",
    cures: { "set it, or leave the setting out altogether": "" },
  },
  {
    id: "setting/invalid",
    says: [
      "parsing {value}: <invalid syntax|value out of range>",
      "invalid literal for int() with base 10: {value}",
      "NumberFormatException: For input string: {value}",
    ],
    message: "a setting that must be a plain number or switch has the value `{value}`",
    cures: {
      "write it without unit or quotes; Helm prints a large number as 1e+06 unless it is quoted or piped to `int`": "",
    },
    cases: [
      {
        when: ["tcp://"],
        message:
          "Kubernetes sets NAME_PORT to `tcp://…` for each Service in the namespace, and the program takes that variable for its own port",
        cures: { "set `enableServiceLinks: false` on the Pod, set the variable yourself, or rename the Service": "" },
      },
    ],
  },
  {
    id: "setting/invalid",
    says: ["time: <missing unit in|invalid> duration {value}", "time: unknown unit {unit} in duration {value}"],
    message: "`{value}` is not a duration: it needs a unit, and the largest is `h`, so there is no `d`",
    cures: { "write it like 30s, 5m or 720h": "" },
  },
  {
    id: "setting/invalid",
    says: ["invalid CIDR address: {value}", "netip.ParsePrefix({value}): no"],
    message: "a network is expected[[ in place of `{value}`]]: an address with its prefix length",
    cures: { "write it like 10.42.0.0/16, or with /32 for one address, and with no space after a comma": "" },
  },
  {
    id: "setting/invalid",
    says: ["error parsing regexp: "],
    message:
      "a pattern is not a regular expression of Go's: a shell's `*` is `.*` there, and there is no look-ahead or back-reference",
    cures: { "rewrite it in RE2's syntax": "" },
  },
  {
    id: "setting/invalid",
    says: ["invalid header field value", "Invalid header value", "is not a legal HTTP header value"],
    message: "a token or key ends in a newline, which it got from `echo` or an editor, and a header may not have one",
    cures: { "store it again without the newline": "kubectl create secret generic NAME --from-literal=KEY=VALUE" },
  },
  {
    id: "setting/invalid",
    says: [
      "cannot unmarshal !!{given…} into {wanted}",
      "cannot unmarshal {given} into Go <struct field … |value >of type {wanted}",
    ],
    message:
      "a value in the configuration has the wrong shape: the program wants {wanted|another type}, and found {given|something else}",
    cures: { "check that place's indentation, dashes and quotes against the format of this release": "" },
  },
  {
    id: "input/damaged",
    summary: "A file or an answer is empty, cut short or of another kind",
    says: ["unexpected end of JSON input", "Expecting value: line 1 column 1 (char 0)"],
    message:
      "the JSON that was read is empty or cut short: a file left so by a full disk or a crash, or a variable or answer with nothing in it",
    cures: { "look at what was read; make that file anew, or set the variable": "" },
  },
  {
    id: "input/damaged",
    says: [
      "<gzip: invalid header|not in gzip format|archive/tar: invalid tar header|zip: not a valid zip file|This does not look like a tar archive>",
    ],
    message:
      "what was downloaded is not the archive: the address is wrong, and an error page, a redirect or a Git LFS pointer was saved",
    confirm: "file FILE",
    cures: { "download it again from an address that exists, so that a failure shows": "curl -fLO URL" },
  },
  {
    id: "input/damaged",
    says: [
      "<does not contain a valid RSA or ECDSA|is not a valid PEM|no PEM data|asn1: structure error|no start line>",
    ],
    message: "a certificate or key is not PEM: it is empty, the wrong file, or still in base64",
    confirm: "head -n 1 FILE",
    cures: { "give the text that begins with -----BEGIN; decode a kubeconfig's or a Secret's value first": "" },
  },
]);
