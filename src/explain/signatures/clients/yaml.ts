import { type Case, signatures } from "../../signature.ts";
import { IN_CI } from "../settings.ts";

const CHECK = "kubewhy check {file}";
const YAML = "yaml: line {line}:";
const PARSING = "<error parsing|error converting YAML to JSON|YAML parse error|MalformedYAMLError>";
/** A page's head passes for one long YAML string, so the parser trips only further down. */
const FIRST_LINE_OF_PROSE = 20;
/** In lines, which kubectl counts from the last `---`. */
const LONGEST_USUAL_OBJECT = 110;

const UNRENDERED: Case = {
  when: ["error parsing <|./|{chart}/>templates/", "error parsing … {{ <include|template|.Values.|.Release.>"],
  message: "{file|the file} is a Helm template, and kubectl does not render templates",
  confirm: "grep -n '{{' {file}",
  cures: { "install the chart with Helm, or render it first": "helm template RELEASE CHART | kubectl apply -f -" },
};

/** kubectl cannot read the file at all. */
export const yamlSignatures = signatures(
  { from: "kubectl", causes: ["refused"], isAboutManifest: true, confirm: CHECK },
  [
    {
      id: "input/web-page",
      says: [
        "error parsing https://{host}/{repository…}/<blob|tree>/{path}: error converting YAML to JSON: yaml",
        "error validating https://{host}/{repository…}/<blob|tree>/{path}: error validating data",
      ],
      isAboutManifest: false,
      confidence: "certain",
      message:
        "the address is {host|the site}'s HTML page about the file, not the file, so kubectl is parsing a web page",
      confirm: undefined,
      cures: {
        "use the raw address (the Raw button)":
          "kubectl apply -f https://raw.githubusercontent.com/{repository}/{path}",
      },
    },
    {
      id: "input/web-page",
      says: [
        "error converting YAML to JSON: yaml: line {line}: mapping values are not allowed in this context",
        "invalid character '<' looking for beginning of value",
      ],
      when: ["<github.com|gitlab.com>/{repository…}/<blob|tree>/{path}", "<!DOCTYPE html"],
      isAboutManifest: false,
      message: "what kubectl reads is an HTML page about the manifest, not the manifest",
      confirm: undefined,
      cures: {
        "use the raw file, from raw.githubusercontent.com rather than a /blob/ address":
          "[[kubectl apply -f https://raw.githubusercontent.com/{repository}/{path}]]",
      },
    },
    {
      id: "input/web-page",
      says: [
        `error converting YAML to JSON: ${YAML} <mapping values are not allowed in this context|could not find expected>`,
      ],
      when: ["error parsing <http|https>://", "<wget|curl> … <.yaml|.yml>", "<wget|curl> … /<blob|tree>/"],
      unless: [
        "<raw.githubusercontent.com|/releases/download/|YAML parse error on|envsubst|sed -i|edited|modified|uncommented|vi |vim |nano >",
        "apiVersion:",
      ],
      derive: ({ found: { line } }) => (Number(line) >= FIRST_LINE_OF_PROSE ? {} : undefined),
      isAboutManifest: false,
      message:
        "the download probably gave an HTML page, not the manifest: the address is a page about the file, or the file has moved",
      confirm: "curl -sL URL | head",
      cures: {
        "take the raw file's current address from the project's instructions, and download it with `curl -fLO`": "",
      },
    },
    {
      id: "yaml/tab-indentation",
      says: [`${YAML} found a tab character`],
      confidence: "certain",
      message: "line {line} of {file|the file} is indented with a tab, which YAML forbids",
      confirm: "grep -nP '\\t' {file}",
      cures: {
        "replace the tab with spaces, so that the key lines up with its neighbours": "kubewhy fix {file} --write",
      },
    },
    {
      id: "yaml/tab-indentation",
      says: ["found character that cannot start any token"],
      also: [YAML],
      message:
        "{file|the file} has a tab in its indentation[[ at line {line}]], or an unquoted value that begins with @, % or a backtick",
      confirm: "grep -nP '\\t' {file}",
      cures: { "replace each tab with spaces, and quote any such value": "" },
    },
    {
      id: "yaml/unrendered-template",
      says: ["invalid map key: map[interface {}]interface {}{", "yaml: invalid map key"],
      message: "{file|the file} holds `{{ … }}` placeholders: it is a template, and kubectl does not render templates",
      cures: {
        "install the chart with Helm, or render it first": "helm template RELEASE CHART | kubectl apply -f -",
        "if the braces are meant as text, quote the value": "",
      },
    },
    {
      id: "yaml/invisible-character",
      says: ["yaml: <control characters are not allowed|invalid leading UTF-8 octet|invalid trailing UTF-8 octet>"],
      message: "{file|the file} is not plain UTF-8 text: it has control characters or another encoding, or is binary",
      confirm: "file {file}",
      cures: { "save it as UTF-8, and remove the stray characters (in PowerShell, `>` writes UTF-16)": "" },
    },
    {
      id: "yaml/syntax",
      says: [`error converting YAML to JSON: ${YAML} mapping values are not allowed in this context`],
      unless: ["<helm|templates/|{{|apiVersion:|kustomiz|raw.githubusercontent.com>"],
      derive: ({ found: { line } }) => (Number(line) > LONGEST_USUAL_OBJECT ? {} : undefined),
      message:
        "{file|the file} is probably a saved HTML page, not the manifest, as few objects run to line {line}; else a key there is indented too deep",
      confirm: "head {file}",
      cures: {
        "if it begins with HTML, download the raw file (the Raw button) instead": "",
        "otherwise align that key with its siblings, and quote any value with a colon": "",
      },
    },
    {
      id: "yaml/syntax",
      says: ["yaml: … mapping values are not allowed in this context"],
      also: [YAML],
      message:
        "the YAML of {file|the file} breaks[[ at or just above line {line}]]: a key is indented deeper than its neighbours, " +
        "a space is missing after a colon, or an unquoted value holds `: `",
      cures: {
        "align the key's indentation with its siblings, write `key: value` with a space, and quote any value with a colon":
          "",
        "if the file was downloaded, check that it is the raw file and not an HTML page": "head -n 10 {file}",
      },
      cases: [
        UNRENDERED,
        {
          when: ["<downloaded|saved> … from <github|gitlab>"],
          message:
            "{file|the file} is probably the site's HTML page about the manifest, not the manifest; else a line near {line|the error} is wrongly indented",
          confirm: "head {file}",
          cures: { "download the raw file (the Raw button) instead": "" },
        },
      ],
    },
    {
      id: "yaml/syntax",
      says: ["yaml: … found <unknown escape character|unexpected end of stream>"],
      yieldsTo: ["kubectl/shell-quoting"],
      also: [YAML],
      message:
        "a quoted string in {file|the file}[[ near line {line}]] is not closed, or has a backslash inside double quotes",
      cures: { "close the quote; put patterns and Windows paths in single quotes, or double each backslash": "" },
    },
    {
      id: "yaml/duplicate-key",
      says: ["<mapping key|key> {key} already <defined|set in map>", "duplicate field {key}"],
      message: "the key `{key}` appears twice in one mapping of {file|the file}",
      cures: { "remove or merge the duplicate; if it begins another object, put `---` between the two": "" },
      cases: [
        {
          when: ["key <apiVersion|kind> already <defined|set in map>"],
          message: "two objects in {file|the file} run together, as the line `---` between them is missing",
        },
      ],
    },
    {
      id: "yaml/syntax",
      says: [
        "yaml: … <did not find expected|could not find expected|block sequence entries are not allowed|mapping keys are not allowed>",
      ],
      also: [YAML],
      message:
        "the YAML of {file|the file} breaks[[ near line {line}, counted from the last `---`]]: usually a line is indented " +
        "differently from its siblings, or a dash, colon or quote is missing",
      cures: {
        "align the indentation of that line and the few around it, with spaces, and put a space after each colon and dash":
          "",
      },
      cases: [
        UNRENDERED,
        {
          when: ["cat {source} | base64", "$(echo … | base64"],
          message:
            "a value in {file|the file} probably runs over several lines[[, near line {line}]]: `base64` wraps its output at 76 columns",
          cures: { "encode it on one line": "base64 -w0 FILE" },
        },
      ],
    },
    {
      id: "api/unidentified",
      says: ["kustomization.<yaml|yml> … <apiVersion|kind> not set"],
      message: "`kubectl apply -f` took a kustomization file for a manifest",
      cures: { "apply the folder with -k, which builds it first": "kubectl apply -k FOLDER" },
    },
    {
      id: "api/unidentified",
      says: [
        "<apiVersion|kind> not set",
        "Object 'Kind' is missing",
        "groupVersion shouldn't be empty",
        "unexpected GroupVersion string",
      ],
      yieldsTo: ["yaml/unrendered-template"],
      message:
        "a document in {file|the input} has no `apiVersion` or `kind`: the key is missing or misspelt, or the file is not a manifest " +
        "(Helm values, a Compose file, a patch, a saved error page)",
      cures: {
        "add `apiVersion` and `kind` at the top level, in exactly that case, and remove stray text before them": "",
        "apply only manifests: values go to `helm -f`, and a kustomization to `kubectl apply -k`": "",
      },
      cases: [
        {
          when: ["error validating … <values.yaml|values.yml|Chart.yaml>: error validating"],
          message: "{file|the file} belongs to a Helm chart, and is no manifest that kubectl can apply",
          confirm: "head {file}",
          cures: { "give it to Helm": "helm upgrade --install RELEASE CHART -f values.yaml" },
        },
        {
          when: ["error validating … compose.<yaml|yml>: error validating"],
          message: "{file|the file} is a Docker Compose file, not a Kubernetes manifest",
          confirm: "head {file}",
          cures: {
            "write manifests for its services, or convert it; keep it out of the folder that you apply":
              "kompose convert",
          },
        },
        {
          when: [
            "<error validating|unable to decode> … <package.json|package-lock.json|tsconfig.json|composer.json|appsettings.json|skaffold.yaml|.gitlab-ci.yml|cloudbuild.yaml|azure-pipelines.yml>: ",
          ],
          message: "kubectl was given a whole folder, and {file|a file} in it is not a manifest",
          confirm: "head {file}",
          cures: { "keep the manifests in a folder of their own, and apply that": "" },
        },
      ],
    },
    {
      id: "yaml/not-an-object",
      says: [
        "invalid object to validate",
        "cannot unmarshal <string|array> into Go value of type <map|unstructured|struct|util.SimpleHead|releaseutil>",
      ],
      message:
        "a document in {file|the input} is bare text or a list, not an object: often a download that saved a 404 page, or a stray line or dash",
      confirm: "head {file}",
      cures: { "remove the stray text or leading dash, or download the raw manifest again": "" },
      cases: [
        {
          when: ["curl <-O |-o {saved} |>https://"],
          message:
            "{file|the input} is not the manifest: curl saved a redirect's note, which it follows only with -L, or an error page",
          cures: { "download it again, from the project's current address": "curl -fLO URL" },
        },
      ],
    },
    {
      id: "kubectl/no-objects",
      says: ["no objects passed to scale"],
      isAboutManifest: false,
      is: "client-fails",
      confidence: "likely",
      message: "nothing in this namespace has that name or matches the selector, so there is nothing to scale",
      confirm: "kubectl get deployments,statefulsets -A",
      cures: { "pass its namespace with -n, and check its kind, name and labels": "" },
    },
    {
      id: "kubectl/no-objects",
      summary: "kubectl was given nothing to apply",
      says: ["no objects passed to <apply|create|replace>", "error: no objects visited"],
      isAboutManifest: false,
      is: "client-fails",
      confidence: "likely",
      message: "kubectl got no objects: the file is empty or all comments, or the command before the pipe failed",
      confirm: "wc -c {file}",
      cures: { "save the file, or run the first half of the pipe alone and mend its error": "" },
    },
    {
      id: "kubectl/no-such-file",
      summary: "The manifest's path or address does not exist",
      says: [
        "<the|error:> path {path} does not exist",
        "unable to read URL {path}, server reported 404",
        "recognized file extensions are",
        "error: error reading {path}: no such file or directory",
        "error: Cannot read file {path}, open",
      ],
      isAboutManifest: false,
      message:
        "there is no such file as {path|the one given}: the command runs in another directory than the one that has it, or the name differs",
      confirm: "pwd; ls",
      cures: {
        "give the full path, or change to the directory that holds it; in CI, check out the repository first": "",
        "for an address, take the current one from the project's releases: files get moved and renamed": "",
      },
      cases: [
        {
          when: ["recognized file extensions are"],
          message: "the directory has no .yaml, .yml or .json file directly in it",
          cures: { "give the manifests one of those endings, name the file itself, or add -R for subdirectories": "" },
        },
        {
          when: ["unable to read URL"],
          message:
            "nothing is at {path|that address} any more: the project has moved or renamed the manifest, or the version in the address is wrong",
          confirm: "curl -IL {path}",
          cures: { "take the current address from the project's own install guide or releases": "" },
        },
        {
          when: ["<microk8s|multipass|snap >"],
          message:
            "there is no {path|such file} where kubectl looks: it is in another directory, or kubectl runs confined in a snap or in a VM, and does not see this machine's files",
          cures: { "give the full path, or pipe the file in": "kubectl apply -f - < {path}" },
        },
        {
          when: IN_CI,
          message:
            "the job's workspace has no {path|such file}: the repository is not checked out in this job, or the path starts from another directory",
          cures: { "check it out or pass it on as an artifact, and give the path from the workspace's root": "" },
        },
      ],
    },
    {
      id: "yaml/syntax",
      says: ["invalid Yaml document separator"],
      confidence: "certain",
      message: "a line of {file|the file} begins with `---` and has more after it",
      cures: { "put `---` on a line of its own; in a template, remove the `-}}` or `{{-` that joins the lines": "" },
    },
    {
      id: "yaml/syntax",
      says: ["unknown anchor … referenced", "did not find expected alphabetic or numeric character"],
      confidence: "certain",
      message: "a value begins with `*` or `&`, which YAML reads as an alias or an anchor",
      cures: {
        'quote the value, as in "*/5 * * * *" or "*"; an anchor must be defined earlier in the same document': "",
      },
    },
    {
      id: "yaml/syntax",
      says: ["error parsing {file}: <error converting YAML to JSON|json: offset|json: line>", `${PARSING} … ${YAML}`],
      also: [YAML],
      confidence: "possible",
      message: "{file|the file} is not valid YAML or JSON[[ near line {line}]]: usually a line is wrongly indented",
      cures: { "find the line, and mend its syntax": "kubewhy check {file}" },
      yieldsTo: ["yaml/duplicate-key"],
    },
  ],
);
