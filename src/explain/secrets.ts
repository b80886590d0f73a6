import { masked, withoutTokens } from "../finding/credentials.ts";

const SECRETS = [
  /(\b(?:Bearer|Basic) )(?=\S{0,40}[\d=])[\w.~+/=-]{8,}/g,
  /(--[\w-]{0,30}(?:token|password|secret|certificate-key|api-key)[ =]|--from-literal[ =][\w.-]{1,80}=)(?!TOKEN|PASSWORD|VALUE)\S+/gi,
  // `secret: name` and `token: unexpected status` are words of messages, so those need `=` or quotes.
  /((?:password|passwd|pwd|secret|token|api_?key|access_?key|signature|credential|[?&]sig)\w{0,12}(?:=\\?"?|\\?" ?: ?\\?"|: ?\\?"))(?!TOKEN|PASSWORD|VALUE)[^\s"&\\]+/gi,
  // An answer may go on with a sentence after a name such as `db-password`.
  /((?:password|passwd|key-data|api_?key|access_?key)\w{0,12}: ?)(?!(?:its?|the|an?) )(?=\S*[\w!@#$%])\S+/gi,
  /(\b(?:stringData|data)\\{0,3}"?: ?(?:\{|map\[))[^}\]]+/g,
  /(:\/\/)[^\s/@:]{0,200}:[^\s/@]{1,200}(?=@)/g,
  /(\b\w{1,60}:)[^\s/@]{1,200}(?=@(?:tcp|unix)\()/g,
  // What is left of a password that a shell or Helm split at a space or a comma.
  /(invalid literal source |invalid env: |--set data: key (?:map )?\\?")[^\s",]+/g,
  /(\b(?:stringData|data)\[[^\]]{1,253}\]: Invalid value: \\?")[^"\\]+/g,
  // Anything else that looks like base64: long, with both cases and digits, and not words run together.
  /((?<![\w+/-]))(?![A-Z]\w{0,4}(?:[a-z]{4,20}[A-Z\d]{1,4}){3})(?=[a-zA-Z+/]{0,40}\d)(?=[a-z\d+/]{0,12}[A-Z])(?=[A-Z\d+/]{0,12}[a-z])[A-Za-z\d+]{32}[A-Za-z\d+/]*={0,2}/g,
];

/** Pasted text as a report may repeat it. */
export function withoutSecrets(text: string): string {
  return masked(withoutTokens(text), SECRETS);
}

/** The same for every string of plain data. */
export function dataWithoutSecrets<T>(data: T): T {
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? withoutSecrets(value) : value));
}
