import { type Signature, signatures } from "../../signature.ts";
import { addressSignatures } from "./addresses.ts";
import { callSignatures } from "./calls.ts";
import { contentSignatures } from "./contents.ts";
import { fileSignatures } from "./files.ts";
import { programSignatures } from "./programs.ts";
import { settingSignatures } from "./settings.ts";

/** An error is a chain of what was being done, and ends in what the system or a library said. These know only that end. */
export const lastResortSignatures: readonly Signature[] = signatures(
  {
    from: "the program",
    isLastResort: true,
    until: ["<Started container|Upgrade complete|port … succeeded!|HTTP/1.1 200 OK|HTTP/2 200>"],
    unless: ["<favicon.ico|Download is performed unsandboxed|Docker-Distribution-Api-Version>"],
    confidence: "possible",
    causes: ["app-fails", "not-started", "kubeadm-fails"],
  },
  [
    ...programSignatures,
    ...fileSignatures,
    ...addressSignatures,
    ...callSignatures,
    ...contentSignatures,
    ...settingSignatures,
  ],
);
