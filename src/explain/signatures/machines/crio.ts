import { signatures } from "../../signature.ts";

/** What CRI-O checks as it starts. */
export const crioSignatures = signatures({ from: "CRI-O", causes: ["runtime-down", "app-fails"] }, [
  {
    id: "host/missing-program",
    says: ["monitor fields … conmon: executable file not found", "conmon validation: … executable file not found"],
    confidence: "certain",
    message: "conmon, with which CRI-O watches each container, is not installed",
    cures: { "install it, or CRI-O's own package, which brings it": "sudo apt-get install -y conmon" },
  },
  {
    id: "host/sysctl",
    says: ["fs.may_detach_mounts sysctl: expected 1, got 0"],
    confidence: "certain",
    message: "on this kernel CRI-O needs fs.may_detach_mounts, which is off when it starts",
    cures: {
      "set it, also for each boot":
        "echo fs.may_detach_mounts=1 | sudo tee /etc/sysctl.d/99-crio.conf && sudo sysctl --system",
    },
  },
  {
    id: "host/runtime-config",
    says: ["unable to decode configuration {path}: "],
    when: ["<crio|cri-o|toml>"],
    confidence: "certain",
    message: "{path} is not valid TOML, as when a table is there twice or a string lacks its quotes",
    cures: { "mend the line that it names, and restart CRI-O": "sudo systemctl restart crio" },
  },
  {
    id: "host/runtime-config",
    says: ["mixing sysregistry v1/v2 is not supported"],
    confidence: "certain",
    message:
      "/etc/containers/registries.conf has both the old [registries.search] tables and the newer [[registry]] form",
    cures: { "keep only the newer form, with `unqualified-search-registries`": "sudo systemctl restart crio" },
  },
]);
