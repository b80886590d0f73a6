import { signatures } from "../../signature.ts";
import { IN_ARGO_CD } from "./signs.ts";

/** SOPS, by itself and inside Flux. */
export const sopsSignatures = signatures({ causes: ["not-started", "client-fails"] }, [
  {
    id: "gitops/cannot-decrypt",
    from: "Flux",
    says: [
      "is SOPS encryted, configuring decryption is required",
      "is SOPS encrypted, configuring decryption is required",
    ],
    confidence: "certain",
    message:
      "the Kustomization that applies this Secret has no `decryption`; often it is flux-system, whose path covers the file too",
    cures: {
      "set `decryption.provider: sops` with a `secretRef` on that Kustomization, in Git, or move the file out of its path":
        "",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["failed to encrypt new data key with master key {key}:"],
    message:
      "SOPS cannot encrypt for {key}: that public key is not in the keyring or has expired, or the KMS key may not be used",
    cures: { "import the public key or log in to the cloud, or remove that recipient from .sops.yaml": "" },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["failed to load age identities: failed to parse"],
    message: "what SOPS was given as the age key is not one",
    cures: {
      "put the key itself (AGE-SECRET-KEY-…) in SOPS_AGE_KEY, or unset that and put its file's path in SOPS_AGE_KEY_FILE":
        "",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    summary: "An encrypted Secret cannot be decrypted",
    says: [
      "sops … no identity matched any of the recipients",

      "<cannot get sops data key|Error getting data key: 0 successful groups|Failed to get the data key required to decrypt>",
    ],
    message: "SOPS does not find a private key that the file was encrypted for",
    cures: {
      "point SOPS_AGE_KEY_FILE at the key, import the PGP key, or log in to the cloud that holds it": "",
      "if the key is another one, add its recipient where the file can be read": "sops updatekeys FILE",
    },
    cases: [
      {
        when: IN_ARGO_CD,
        message: "the private key is not where SOPS runs, in argocd-repo-server or its plugin's sidecar",
        cures: {
          "mount the key there from a Secret, readable by its user, and point SOPS_AGE_KEY_FILE at it; for a KMS key, grant it to that ServiceAccount":
            "",
        },
      },

      {
        when: ["<flux|kustomize-controller|cannot get sops data key|decryption failed for>"],
        message:
          "Flux does not have the private key that the file was encrypted for: the `decryption` Secret holds another, or holds it under a wrong name",
        cures: {
          "store that key in the `decryption.secretRef` Secret, under a name that ends in .agekey or .asc, without a passphrase; for a KMS key, grant it to kustomize-controller":
            "",
        },
      },
      {
        when: ["<Inappropriate ioctl for device|no pinentry|could not decrypt data key with PGP>"],
        message: "GnuPG cannot use the private key: it cannot ask for the passphrase, or the key is not imported",
        cures: { "import the key, and give gpg the terminal": "export GPG_TTY=$(tty)" },
      },
      {
        when: ["Support/sops/age/keys.txt"],
        message:
          "on macOS, SOPS looks for the age key under ~/Library/Application Support/sops/age, not under ~/.config",
        cures: { "move it there, or point SOPS_AGE_KEY_FILE at it": "" },
      },
    ],
  },
  {
    id: "gitops/cannot-decrypt",
    from: "the API server",
    says: [
      "typed patch object … : .sops: field not declared in schema",
      "ValidationError({kind}): unknown field sops in",
      "strict decoding error: unknown field sops",
    ],
    confidence: "certain",
    message: "the file is still encrypted with SOPS when it is applied",
    cures: {
      "decrypt it on the way, or in Flux set `decryption.provider: sops` on the Kustomization":
        "sops --decrypt FILE | kubectl apply -f -",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["MAC mismatch. File has"],
    message: "the file was changed without SOPS, by hand or by a merge",
    cures: { "restore it from Git, and edit it only with `sops`": "" },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["sops metadata not found"],
    message: "the file is not encrypted, or SOPS reads it as another format than it was written in",
    cures: {
      "encrypt it first; if its extension has changed since, pass --input-type and --output-type":
        "sops --encrypt --in-place FILE",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["no matching creation rules found"],
    message: "no `path_regex` in the nearest .sops.yaml, which may be in a folder above, matches the input file's path",
    cures: { "make one match the input file, not the output; when piping, name it with --filename-override": "" },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["config file not found, or has no creation rules", "config file not found and no keys provided"],
    message:
      "there is no .sops.yaml in the working directory or above, so SOPS does not know which key to encrypt for; a private key file serves only to decrypt",
    cures: { "write .sops.yaml with `creation_rules` and your public key, or pass that with --age or --pgp": "" },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["contains a top-level entry called sops", "YAML doc used reserved word sops"],
    message: "the file is encrypted already",
    cures: { "edit it through SOPS rather than encrypting it again": "sops FILE" },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "SOPS",
    says: ["Error unmarshalling input json: invalid character", "Could not unmarshal input data: invalid character"],
    message:
      "SOPS takes the format from the file's extension, and with one that it does not know, such as .enc, expects JSON",
    cures: {
      "keep .yaml or .env at the end of the name, or say the format":
        "sops --decrypt --input-type yaml --output-type yaml FILE",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "Flux",
    says: ["<error decoding from json|failed to decode secret data>: illegal base64 data at input byte 3 "],
    when: ["<sops|flux|kustomization>"],
    message:
      "the Secret still holds SOPS's `ENC[…]` when it is applied: the Kustomization has no `decryption`, or the file has lost its `sops` section",
    cures: {
      "set `decryption.provider: sops` with a `secretRef` on every Kustomization whose path covers the file, and encrypt only `data` and `stringData`":
        "",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "Flux",
    says: ["<decryption secret error|cannot get sops decryption Secret …>: <Secret|secrets> {secret} not found"],
    confidence: "certain",
    message: "the Secret {secret}, with the key for SOPS, is not in the Kustomization's own namespace",
    cures: {
      "create it there, usually in flux-system":
        "kubectl -n flux-system create secret generic {secret} --from-file=age.agekey",
    },
  },
  {
    id: "gitops/cannot-decrypt",
    from: "Flux",
    says: ["error: data values must be of type string"],
    when: ["Secret/"],
    message:
      "the Secret is applied while it is still encrypted, because the Kustomization has no `decryption`; this message also hides any other refusal of a Secret",
    cures: {
      "set `decryption.provider: sops` with a `secretRef` on the Kustomization": "",
      "if it is set, upgrade Flux to see the real error": "",
    },
    cases: [
      {
        when: ["forbidden, error: data values"],
        message:
          "the Kustomization's ServiceAccount may not write this Secret, or the Secret is not decrypted; Flux hides the real error behind this one",
        cures: {
          "bind a role to the account in `serviceAccountName`, and see that the Kustomization has `decryption`": "",
        },
      },
    ],
  },
  {
    id: "gitops/cannot-decrypt",
    says: ["no matches for kind ENC[AES256_GCM{rest…} in version ENC[AES256_GCM"],
    confidence: "certain",
    message: "SOPS encrypted the whole manifest, with its `apiVersion` and `kind`, which must stay readable",
    cures: {
      "decrypt it, and encrypt only the data": "sops --encrypt --encrypted-regex '^(data|stringData)$' --in-place FILE",
    },
  },
]);
