import { type Sighting, type Signature, signatures } from "../../signature.ts";
import { CRASHING, isDataPath, pathIn } from "./permissions.ts";

const JOURNAL = / (kubelet|k3s|rke2|containerd|dockerd|crio|systemd)(?:\[\d{1,10}\])?: /;
/** The node's programs also pass on what went wrong in a container. */
const RELAYED = /container|\bOCI\b|\bpod\b|probe|hook/i;
const HOST_COMMAND = /^(?:sudo )?(?:ssh|scp|k3s (?:server|agent)|rke2|kubelet|kubeadm|minikube start|systemctl)(?: |$)/;
const SYSTEM_FOLDER =
  /^\/(?:etc\/(?:rancher|kubernetes|containerd|docker|apt|yum\.repos\.d|systemd|sysctl\.d|modules-load\.d)|var\/lib\/rancher)(?:\/|$)/;
const OWN_FOLDER = /^\/(?:home|Users)\/[^/]+\/\.(?:kube|minikube)(?:\/|$)/;

/** The rules whose phrases any program may say, while their advice is for a Pod. */
const FOR_A_POD = /^container\/(?:permission-denied|bad-command|bad-setting|exec-format|missing-file|read-only)/;

const isAboutPod = ({ paste }: Sighting): boolean => Boolean(paste.find([...CRASHING, "<kubectl|oc> exec"]));

/** The node's own program that logged a message about itself. */
function unitOf({ opening, text }: Sighting): string | undefined {
  const header = JOURNAL.exec(opening.text.slice(0, 160));
  return header && !RELAYED.test(text.replace(JOURNAL, " ")) ? header[1] : undefined;
}

function pathWithin(folder: RegExp): NonNullable<Signature["derive"]> {
  return (sighting) => {
    const { path } = pathIn(sighting);
    return folder.test(String(path)) && !isAboutPod(sighting) && !unitOf(sighting) ? { path } : undefined;
  };
}

const systemPath = pathWithin(SYSTEM_FOLDER);
const ownPath = pathWithin(OWN_FOLDER);

function isFromHost(sighting: Sighting): boolean {
  if (unitOf(sighting) || systemPath(sighting) || ownPath(sighting)) return true;
  const isTyped = HOST_COMMAND.test(sighting.paste.commandAbove(sighting.line));
  return isTyped && !isAboutPod(sighting) && !RELAYED.test(sighting.text) && !isDataPath(sighting);
}

/** Keeps advice for a Pod away from what a node's own program, or a shell there, has said. */
export const isPodAdviceOnHost = ({ id }: Signature, sighting: Sighting): boolean =>
  FOR_A_POD.test(id) && isFromHost(sighting);

/** What those same words mean on a host. */
export const hostProgramSignatures = signatures({ from: "the program", isLastResort: true, confidence: "likely" }, [
  {
    id: "kubeadm/not-root",
    says: ["preparing server: … mkdir /<var/lib|etc>/rancher … permission denied"],
    isLastResort: false,
    causes: ["kubelet-down"],
    message: "k3s was started as a user who may not write its folders",
    cures: { "run it with sudo, or as its service": "" },
  },
  {
    id: "kubeadm/not-root",
    says: [": permission denied"],
    derive: systemPath,
    message: "only root may use {path|that folder}, and the command ran as another user",
    cures: { "run it with sudo; a `>` after sudo is still your own, so pipe into `sudo tee FILE`": "" },
  },
  {
    id: "system/permission-denied",
    says: [": <permission denied|operation not permitted>"],
    derive: ownPath,
    message: "{path|a file in your home} belongs to root, after a command that ran with sudo",
    cures: { "take it back, which itself needs sudo": 'sudo chown -R "$(id -u):$(id -g)" {path}' },
  },
  {
    id: "kubelet/removed-flag",
    says: ["flag provided but not defined: {flag}"],
    derive: (sighting) => (unitOf(sighting) ? { unit: unitOf(sighting) } : undefined),
    message: "this version of {unit|the program} has no flag {flag}: it is misspelt, or an upgrade has removed it",
    confirm: "systemctl cat {unit}",
    cures: { "remove or correct it in the unit or its config file, reload systemd and restart the service": "" },
  },
]);
