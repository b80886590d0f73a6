import { nearest } from "../../finding/nearest.ts";
import { particular } from "../particulars.ts";
import { squeezed } from "../paste/passage.ts";
import { labelsIn } from "../paste/tables.ts";
import type { Sighting, Values } from "../signature.ts";

/** The filters' reasons in the scheduler's sentence, squeezed, and without what it says of preemption. */
function reasonsIn(text: string): string[] {
  const [, list = ""] = /nodesareavailable:(.*?)(?:preemption:|nonewclaims|$)/.exec(squeezed(text)) ?? [];
  return list.split(/,(?=\d)/).filter(Boolean);
}

/** Whether the reasons account for fewer nodes than there are, as where YAML folds the sentence. */
function isCutShort(text: string): boolean {
  const total = Number(/0\/(\d{1,9})nodesareavailable/.exec(squeezed(text))?.[1] ?? 0);
  return reasonsIn(text).reduce((sum, reason) => sum + Number.parseInt(reason, 10), 0) < total;
}

const CONTROL_PLANE = /node-role\.kubernetes\.io\/(?:control-?plane|master|etcd)/;
const isTaint = (reason: string): boolean => /taint/.test(reason);

/** Newer schedulers do not name the taint, but `describe node` does. */
function describedTaints({ paste }: Sighting): string[] {
  const taints = paste.lines.flatMap(({ text }) =>
    /op=| for \d/.test(text) ? [] : (/(\S{1,320}):No(?:Schedule|Execute)\b/.exec(text.slice(0, 400))?.[1] ?? []),
  );
  return taints.map((taint) => taint.replace(/^\[/, "")).filter((taint) => !CONTROL_PLANE.test(taint));
}

const isAboutCoreDns = (sighting: Sighting): boolean =>
  /^(?:coredns|kube-dns)-/.test(particular("pod", sighting) ?? "");

/** An unnamed taint that holds even CoreDNS is that of a node which is not ready. */
export function notReadyTaint(sighting: Sighting): Values | undefined {
  const isUnnamed = !sighting.text.includes("{") && describedTaints(sighting).length === 0;
  return isUnnamed && isAboutCoreDns(sighting) ? {} : undefined;
}

/** The control plane's taint is the cause only where no other node has a reason of its own. */
export function controlPlaneTaint(sighting: Sighting): Values | undefined {
  const { text, paste } = sighting;
  const reasons = reasonsIn(text);
  const nodes = paste.rowsOf("Node");
  const named = CONTROL_PLANE.exec(squeezed(text))?.[0];
  if (named)
    return reasons.every((reason) => CONTROL_PLANE.test(reason)) && !isCutShort(text) ? { taint: named } : undefined;
  if (!reasons.every(isTaint) || text.includes("{") || nodes.some(({ cells }) => cells.STATUS !== "Ready"))
    return undefined;
  // CoreDNS tolerates the control plane's taint, so what holds it is another.
  if (describedTaints(sighting).length > 0 || isAboutCoreDns(sighting)) return undefined;
  const isAlone =
    nodes.length > 0
      ? nodes.every(({ cells }) => /control-plane|master/.test(cells.ROLES ?? ""))
      : squeezed(text).includes("0/1nodes") || (reasons.length === 0 && /\b1 node/.test(text));
  const isOld = (paste.minor ?? Infinity) < 24;
  return isAlone ? { taint: `node-role.kubernetes.io/${isOld ? "master" : "control-plane"}` } : undefined;
}

const taintsIn = (text: string): RegExpExecArray[] => [
  ...text.replaceAll(" ", "").matchAll(/taint\{([^:{}]{1,320}):([^{}]{0,63})\}/g),
];

function ownTaintIn(text: string): RegExpExecArray | undefined {
  return taintsIn(text).find(
    ([, key = ""]) => !CONTROL_PLANE.test(key) && !/^node\.(?:cloudprovider\.)?kubernetes\.io\//.test(key),
  );
}

/** Beside other reasons, a taint without a name is most likely the control plane's. */
const areAllUnnamed = (text: string): boolean =>
  taintsIn(text).length === 0 && reasonsIn(text).every(isTaint) && !isCutShort(text);

/** A taint that someone set, named by the scheduler or by `describe node`. */
export function ownTaint(sighting: Sighting): Values | undefined {
  const { text } = sighting;
  const own = ownTaintIn(text);
  if (own) return { key: own[1], value: own[2] };
  const [key, value] = describedTaints(sighting)[0]?.split("=") ?? [];
  return key && areAllUnnamed(text) ? { key, value } : undefined;
}

export function unnamedTaints(sighting: Sighting): Values | undefined {
  return areAllUnnamed(sighting.text) && describedTaints(sighting).length === 0 ? {} : undefined;
}

/** Set unless the sentence also blames nodes that the selector does match. */
export function unmatchedSelector({ text, paste, found }: Sighting): Values | undefined {
  const isIncidental = (reason: string): boolean =>
    /nodeselector|(?<!volume)nodeaffinity|taint|unschedulable/.test(reason);
  if (!reasonsIn(text).every(isIncidental)) return undefined;
  const [key, value] = Object.entries(labelsIn(found.selector))[0] ?? [];
  const labels = paste.rowsOf("Node").flatMap(({ cells }) => Object.entries(labelsIn(cells.LABELS)));
  const near =
    key &&
    nearest(
      `${key}=${value}`,
      labels.map((label) => label.join("=")),
    );
  // Taints are tested first, so the scheduler never looked at a tainted node's labels.
  const taint = ownTaintIn(text)?.[1];
  return {
    selector: key && `${key}=${value}`,
    near: near?.replace("=", ": "),
    taint,
  };
}

const shortagesIn = (text: string): string[] =>
  reasonsIn(text).filter((reason) => /insufficient(?:cpu|memory)/.test(reason));

/** Room is tested before volumes, so a node that lacks it may be the very one that has the volume. */
export function shortageBeside({ text }: Sighting): Values {
  return { shortage: shortagesIn(text).map((reason) => (reason.includes("cpu") ? "CPU" : "memory")) };
}

/** A reason is not the trouble where more nodes lack CPU or memory. */
export function unlessOutnumbered(own: RegExp): (sighting: Sighting) => Values | undefined {
  return ({ text }) => {
    const count = Number.parseInt(reasonsIn(text).find((reason) => own.test(reason)) ?? "", 10);
    return shortagesIn(text).some((reason) => Number.parseInt(reason, 10) > count) ? undefined : {};
  };
}
