import { signatures } from "../../signature.ts";

/** kubectl cannot make sense of its arguments. */
export const argumentSignatures = signatures({ from: "kubectl", causes: ["client-fails"] }, [
  {
    id: "kubectl/missing-argument",
    summary: "The command lacks an argument that it needs",
    says: [
      "must specify one of -f and -k",
      "You must provide one or more resources by argument or filename",
      "You must specify the type of resource to",
      "resource(s) were provided, but no name",
      "POD or TYPE/NAME is a required argument",
      "pod, type/name or --filename must be specified",
      "TYPE/NAME and list of ports are required",
      "one or more resources must be specified as",
      "error: required resource not specified",
    ],
    message: "the command does not say what to act on; a variable or a `$(…)` may have come out empty",
    cures: {
      "give a file with -f (`-f -` for a pipe), or a type with a name, -l or --all; retype dashes that were copied from a web page":
        "",
    },
  },
  {
    id: "kubectl/missing-argument",
    says: ["you must specify at least one command for the container"],
    message: "`kubectl exec` has no command to run",
    cures: { "name one after `--`": "kubectl exec -it {pod} {-n} -- sh" },
  },
  {
    id: "kubectl/missing-argument",
    says: ["at least one <label|annotation|taint> update is required"],
    message: "no argument has the form KEY=VALUE, or KEY- to remove one",
    cures: { "write the type, the name, and then KEY=VALUE without spaces; a taint is KEY=VALUE:NoSchedule": "" },
  },
  {
    id: "kubectl/stray-argument",
    summary: "The command has more arguments than it takes",
    says: ["exactly one NAME is required, got", "NAME is required for", "error: Unexpected args:"],
    message:
      "the command has a stray or missing word: the shell split a value at a space or expanded a `*`, or a copied dash is not a plain `--`",
    cures: {
      "quote values with spaces, retype the dashes and quotes, and leave nothing after a `\\` at the end of a line": "",
      "give each file its own -f, or pass the folder; put a container's command after `--`": "",
    },
    cases: [
      {
        when: ["create <configmap|cm> generic "],
        message: "`generic` is a type of Secret, and `kubectl create configmap` takes the name straight away",
        cures: { "leave `generic` out": "" },
      },
    ],
  },
  {
    id: "kubectl/needs-overwrite",
    summary: "A label or annotation is set already",
    says: [
      "already has a value … and --overwrite is false",
      "--overwrite is false but found the following declared annotation",
    ],
    confidence: "certain",
    message: "the key has a value already, and kubectl does not replace it unasked",
    cures: { "add --overwrite": "" },
  },
  {
    id: "kubectl/no-such-taint",
    summary: "The taint to remove is not on the node",
    says: ["taint {taint} not found"],
    severity: "warning",
    message:
      "the node has no taint {taint}: it is removed already, or has another key; since 1.25 kubeadm sets only node-role.kubernetes.io/control-plane",
    confirm: "kubectl describe nodes | grep Taints",
    cures: {
      "remove the taint that the node has, if any": "kubectl taint nodes --all node-role.kubernetes.io/control-plane-",
    },
  },
  {
    id: "kubectl/bad-output-format",
    summary: "The output format or its template is wrong",
    says: ["error executing jsonpath … array index out of bounds"],
    message: "the list is empty, so the template has no item to take: nothing matches the selector in this namespace",
    confirm: "kubectl get pods -A --show-labels",
    cures: { "correct the labels or pass -n; `.items[*]` accepts an empty list": "" },
  },
  {
    id: "kubectl/bad-output-format",
    says: [
      "error parsing jsonpath",
      "unable to match a printer suitable for the output format",
      "unexpected path string, expected a name1.name2",
      "unexpected custom-columns spec",
      "template format specified but no template given",
      "error: error parsing template ",
      "Error executing template: template: output:",
    ],
    message:
      "kubectl cannot read the value of -o or --sort-by, which takes one path only; often the shell has taken its quotes",
    cures: {
      "put the template in single quotes, with double quotes inside; on Windows, the other way round": "",
      "escape the dots within a key, as in `.data.tls\\.crt`; kubectl's JSONPath has no regular expressions and no `&&`":
        "",
    },
  },
  {
    id: "kubectl/bad-output-format",
    says: ["Error executing template: {key} is not found"],
    message: "the object has no `{key}` where the JSONPath looks; without a name, `kubectl get` returns a list",
    cures: { "begin the path with `.items[*]` for a list, and compare it with what -o json prints": "" },
  },
  {
    id: "kubectl/shell-quoting",
    from: "the shell",
    says: ["no matches found: <jsonpath=|custom-columns=|-o=|-ojsonpath>"],
    message: "zsh takes the brackets of the template for a file pattern",
    cures: { "put the whole value of -o in single quotes": "" },
  },
  {
    id: "kubectl/bad-field-selector",
    summary: "The field cannot be selected on",
    says: ["field label not supported: {field}", "{field} is not a known field selector"],
    confidence: "certain",
    message: "--field-selector takes only a few fields of each kind, and {field} is not one",
    cures: { "select by label with -l, or filter the output with JSONPath or jq": "" },
  },
  {
    id: "kubectl/wrong-patch-type",
    summary: "The patch is not of a type that the resource takes",
    says: [
      "is invalid: patch: Invalid value: … couldn't get version/kind; json parse error: json: cannot unmarshal array into Go value of type struct",
      "415: Unsupported Media Type",
      "the body of the request was in an unknown format - accepted media types include",
      "strategic merge patch <is not supported|format is not supported>",
      "cannot unmarshal object into Go value of type <jsonpatch.Patch|[]handlers.jsonPatchOp>",
      "<(BadRequest):|error decoding patch:> json: cannot unmarshal array into Go value of type map",
    ],
    message: "the patch and its type do not fit; custom resources take no strategic merge patch, which is the default",
    cures: {
      "pass --type=merge for an object, or --type=json for a list of operations; a client sets Content-Type to application/merge-patch+json or application/json-patch+json":
        "",
    },
  },
  {
    id: "kubectl/wrong-patch-type",
    says: ["The request is invalid"],
    when: ["patch … <--type=json|--type json>"],
    unless: ["The request is invalid:"],
    message:
      "the JSON patch does not apply: the shell or pipeline task has removed its quotes, or an operation's path does not exist in the object",
    cures: { "put the patch in a file and pass --patch-file; add a missing parent first": "" },
  },
  {
    id: "kubectl/stray-argument",
    says: [
      "(NotFound): {type} <exposed|created|configured|deleted|scaled> not found",
      "(NotFound): deployments.<apps|extensions> service not found",
    ],
    confidence: "certain",
    message: "the guide's sample output was copied as part of the command, and kubectl takes its words for names",
    cures: { "run the command alone": "" },
  },
  {
    id: "kubectl/wrong-binary",
    says: ["error: write /dev/stdout: permission denied"],
    message: "this kubectl is a snap, and AppArmor does not let it write to the file that its output is redirected to",
    cures: { "pipe the output through `cat`, or install kubectl from its own package": "" },
  },
  {
    id: "kubectl/wrong-patch-type",
    says: ["the server rejected our request due to an error in our request"],
    when: ["<--type=json|--type json|The request is invalid>"],
    message: "an operation of the JSON patch does not apply: its path does not exist in the object",
    cures: { "add the parent first, use `add` for what is not there yet, and write a slash within a key as ~1": "" },
  },
  {
    id: "kubectl/verb-not-supported",
    summary: "The resource does not take this request",
    says: ["the server does not allow this method on the requested resource"],
    confidence: "possible",
    message:
      "the resource does not take this verb at this address: a namespaced object is sent without its namespace, the resource is read-only, or kubectl is far from the server's version",
    confirm: "kubectl api-resources -o wide",
    cures: {
      "give the namespace, use a verb that is listed for the resource, and keep kubectl within one minor version of the server":
        "",
    },
  },
  {
    id: "kubectl/bad-key-pair",
    summary: "The certificate and the key do not make a TLS Secret",
    says: [
      "tls: <private key does not match public key|failed to find any PEM data in|failed to parse private key|found a certificate rather than a key>",
    ],
    when: ["<create secret tls|Error getting SSL certificate|unexpected error generating SSL certificate>"],
    message: "the files are not a PEM certificate and its own unencrypted key",
    confirm: "openssl x509 -noout -pubkey -in CERT; openssl pkey -pubout -in KEY",
    cures: {
      "use the key that the certificate was issued for, convert both to PEM without a passphrase or BOM, and put the server's certificate first in the chain":
        "",
    },
  },
  {
    id: "kubectl/duplicate-key",
    summary: "Two sources give a ConfigMap or Secret the same key",
    says: ["cannot add key {key}, another key by that name already exists"],
    message: "two files or literals would both become the key {key}; a file's key is its name without the folder",
    cures: { "name the keys yourself, with --from-file=KEY=PATH": "" },
  },
  {
    id: "kubectl/edit-not-saved",
    summary: "`kubectl edit` changed nothing",
    says: ["unable to launch the editor", "there was a problem with the editor"],
    message: "kubectl's editor is not installed, or ended with an error",
    cures: { "name one that is there, and that waits until the file is closed": "export KUBE_EDITOR=nano" },
  },
  {
    id: "kubectl/edit-not-saved",
    says: ["Edit cancelled, no valid changes were saved"],
    is: "client-fails",
    message: "the edit was refused: the YAML is invalid, or the field cannot be changed, as most of a Pod's cannot",
    cures: {
      "apply the saved copy to see the reason; edit the Deployment rather than its Pod, or recreate the object with `kubectl replace --force -f`":
        "",
    },
  },
  {
    id: "kubectl/edit-not-saved",
    says: ["At least one of apiVersion, kind and name was changed"],
    message: "an edit cannot rename an object, or change its `apiVersion` or `kind`",
    cures: { "create a copy under the new name, and then delete the old one": "" },
  },
  {
    id: "kubectl/nothing-matches",
    summary: "No object matches the command's selector",
    says: ["error: no matching resources found"],
    message:
      "nothing matches yet, and `kubectl wait` does not wait for objects to appear; or the labels or the namespace are wrong",
    cures: { "wait on the workload with `kubectl rollout status`, or first with --for=create; check -l and -n": "" },
  },
  {
    id: "rollout/no-history",
    summary: "There is no such revision to go back to",
    says: ["no rollout history found for", "unable to find <specified revision|the specified revision>"],
    message:
      "the revision is not kept: the template never changed, `revisionHistoryLimit` removed it, or a rollback gave it a new number",
    confirm: "kubectl rollout history deployment/{deployment} {-n}",
    cures: { "choose a revision that is listed, or apply the earlier manifest": "" },
  },
  {
    id: "kubectl/stray-argument",
    says: ["when paths, URLs, or stdin is provided as input, you may not specify"],
    message: "the command has both -f and further words, often from a `*` or a path with a space",
    cures: { "give each file its own -f, or pass the folder; quote paths": "" },
  },
  {
    id: "kubectl/stray-argument",
    says: ["flags cannot be placed before plugin name"],
    message:
      "kubectl takes the first word that is no flag for a plugin: the command is misspelt or missing, or flags stand before a plugin's name",
    cures: { "put the command first, and its flags after it": "" },
  },
  {
    id: "kubectl/missing-argument",
    says: ["required flag(s) {flag} not set"],
    message: "the command needs --{flag}",
    cures: { "add it, before any `--`; retype dashes that were copied from a web page": "" },
  },
]);
