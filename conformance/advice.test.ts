import { spawnSync } from "node:child_process";
import { forEachChild, parse } from "unbash";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SIGNATURES } from "../src/explain/signatures/all.ts";
import { commandLine } from "../src/explain/wording.ts";
import { type ControlPlane, startControlPlane } from "./control-plane.ts";
import { condaProgram, kubernetesProgram } from "./programs.ts";

const answers = SIGNATURES.flatMap((signature) => [signature, ...(signature.cases ?? [])]);
const filled = (templates) => [...new Set(templates.filter(Boolean).map((each) => commandLine(each, () => undefined)))];
const lines = filled(answers.flatMap(({ confirm, cures = {} }) => [confirm, ...Object.values(cures)]));
const quoted = filled(
  answers.flatMap(({ message, cures = {} }) =>
    [message, ...Object.keys(cures)].flatMap((text) => text.split("`").filter((_, at) => at % 2 === 1)),
  ),
);

function* nodesOf(node) {
  yield node;
  const children = [];
  forEachChild(node, (child) => children.push(child));
  for (const child of children) yield* nodesOf(child);
}

/** The arguments of each call of a program, without those that it passes on. */
function callsOf(program, texts) {
  const calls = texts
    .flatMap((text) => [...nodesOf(parse(text))])
    .filter(({ type }) => type === "Command")
    .map(({ name, suffix }) => [name, ...suffix].filter((word) => word?.type === "Word").map(({ value }) => value))
    .map((words) => (words[0] === "sudo" ? words.slice(1) : words))
    .filter(([name]) => name === program)
    .map((words) => words.slice(1, words.includes("--") ? words.indexOf("--") : undefined));
  return [...new Map(calls.map((words) => [words.join(" "), words])).values()];
}

test("every command is a line of shell", () => {
  expect(lines.filter((line) => [...nodesOf(parse(line))].some(({ errors }) => errors?.length))).toEqual([]);
});

let real: ControlPlane;
beforeAll(async () => {
  real = await startControlPlane("1.34");
});
afterAll(() => real?.stop());

/** Old releases too, since their messages are still pasted. */
const RELEASES = {
  kubectl: () => ["1.34", "1.17"].map((version) => kubernetesProgram("kubectl", version)),
  kubeadm: () => ["1.34", "1.17"].map((version) => kubernetesProgram("kubeadm", version)),
  helm: () => [condaProgram("helm", "helm", ["kubernetes-helm"]), condaProgram("helm", "helm3", ["kubernetes-helm=3"])],
  kustomize: () => [condaProgram("kustomize", "kustomize", ["kustomize"])],
  minikube: () => [condaProgram("minikube", "minikube", ["minikube"])],
};
const PLUGIN = /^(?:kubectl krew|helm (?:mapkubeapis|diff|cm-push))\b/;
/** conda-forge has no build of these. */
const OLD_HELM = /^helm (?:init|serve|reset|chart|delete --purge|install --name)\b/;
const PLACEHOLDER = /^[A-Z_]+$/;

describe.each(Object.keys(RELEASES))("%s", (program) => {
  // Nothing is done with --help. A last flag may take the first as its value.
  const helpOf = (path, words) =>
    spawnSync(path, [...words, "--help", "--help"], {
      env: { HOME: real.folder, KUBECONFIG: real.kubeconfig, MINIKUBE_WANTUPDATENOTIFICATION: "false" },
      encoding: "utf8",
    });
  const isKnownTo = (path, words) => {
    const { stdout, stderr } = helpOf(path, words);
    if (/unknown (?:command|flag|shorthand)/.test(stderr)) return false;
    const end = words.findIndex((word) => !/^[a-z][a-z-]+$/.test(word));
    const command = end < 0 ? words : words.slice(0, end);
    // An unknown word after a group of commands gets the group's help.
    return !(
      command.length > 1 &&
      /Available Commands/.test(stdout) &&
      helpOf(path, command.slice(0, -1)).stdout === stdout
    );
  };
  const isKnown = (words) => RELEASES[program]().some((path) => isKnownTo(path, words));

  test("has every subcommand and flag that is suggested for it", () => {
    const calls = callsOf(program, [...lines, ...quoted]).filter((words) => {
      const call = [program, ...words].join(" ");
      const namesCommand =
        words.some((word) => /^[a-z]/.test(word)) && !(words[0] === "create" && PLACEHOLDER.test(words[1]));
      return namesCommand && !PLUGIN.test(call) && !OLD_HELM.test(call);
    });
    console.log(`${program}: ${calls.length} calls`);
    expect(calls).not.toEqual([]);
    expect(calls.filter((words) => !isKnown(words)).map((words) => words.join(" "))).toEqual([]);
  });

  test("tells a subcommand or flag that it lacks", () => {
    const group = { helm: "repo", kustomize: "edit" }[program] ?? "config";
    expect([["version", "--lacking"], [group, "lacking"], [group]].map(isKnown)).toEqual([false, false, true]);
  });
});

test("a question to kubectl fails only for an object, a type or a file that is not there", () => {
  const questions = callsOf("kubectl", lines).filter(
    (words) =>
      words.some((word) => /^(?:get|describe|explain|can-i|api-resources|events)$/.test(word)) &&
      !words.some((word) => /^(?:-w|--watch|-s|--server|--kubeconfig)\b/.test(word)),
  );
  const refusals = questions.flatMap((words) => {
    const { status, stderr } = real.kubectl(words);
    const isAnswered = status === 0 || /^$|\(NotFound\)|doesn't have a resource type|does not exist/.test(stderr);
    return isAnswered ? [] : `${words.join(" ")}: ${stderr}`;
  });
  console.log(`${questions.length} questions`);
  expect(questions).not.toEqual([]);
  expect(refusals).toEqual([]);
});
