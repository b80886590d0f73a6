import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
// Loaded here, so that no test waits for the model to be compiled.
import "../commands/explain-manifests.ts";
import "../commands/explain-objects.ts";
import { explain } from "../commands/explain.ts";

/** Each sample follows a line `=== title`, or `=== rule | words that its answer has`. */
function samplesIn(name) {
  const folder = new URL(`fixtures/${name}/`, import.meta.url);
  const files = readdirSync(folder).sort();
  const samples = files.flatMap((file) => readFileSync(new URL(file, folder), "utf8").split(/^=== /m).slice(1));
  return samples.map((sample) => {
    const [title, ...lines] = sample.trimEnd().split("\n");
    const [rule, words] = title.split(" | ");
    return { title, rule, words, text: lines.join("\n") };
  });
}

const FAULTY = samplesIn("faulty");
const HEALTHY = samplesIn("healthy");

const faultsIn = async (text) => (await explain({ text })).findings.filter(({ severity }) => severity !== "note");
const adviceOf = ({ message, confirm, remedies }) =>
  [message, confirm, ...remedies.flatMap(({ summary, command }) => [summary, command])].join("\n");

test.each(FAULTY)("$title", async ({ rule, words, text }) => {
  const faults = await faultsIn(text);
  expect(faults.map((fault) => fault.rule)).toEqual([rule]);
  expect(adviceOf(faults[0])).toContain(words);
  expect(JSON.stringify(faults)).not.toMatch(/--validate=false|ensure CRDs|ignore-preflight-errors=\.\.\./);
});

test.each(HEALTHY)("no fault in $title", async ({ text }) => {
  expect(await faultsIn(text)).toEqual([]);
});

describe("however a paste is mangled", () => {
  const eachLine = (change) => (text) => text.split("\n").map(change).join("\n");
  const width = fc.integer({ min: 80, max: 200 });
  const wrapping = fc.oneof(
    fc.constant((text) => text),
    width.map((most) => eachLine((line) => line.replace(new RegExp(`(.{${most}})(?=.)`, "g"), "$1\n"))),
    width.map((most) =>
      eachLine((line) =>
        line.length > most ? line.replace(new RegExp(`(.{1,${most}})(?: |$)`, "g"), "$1\n").trimEnd() : line,
      ),
    ),
  );
  const prefix = fc.constantFrom("", "> ", "> > ", "2026-03-03T08:00:00.1234567Z ", "[08:00:00] ", "│ ", "\x1b[31m");
  const lineEnd = fc.constantFrom("\n", "\r\n", "\n\n");
  const frame = fc.constantFrom(
    (text) => text,
    (text) => `\`\`\`console\n${text}\n\`\`\``,
    (text) => `昨日から動きません。\n\n${text}\n\nAny idea what this is?`,
  );
  const rulesIn = async (text) => (await faultsIn(text)).map(({ rule }) => rule);

  // In parts, so that no test nears its time limit as samples are added.
  test.each([0, 1, 2, 3, 4, 5, 6, 7])("its causes stay the same, part %i", async (part) => {
    const changed = [];
    for (const { text } of [...FAULTY, ...HEALTHY].filter((_, at) => at % 8 === part)) {
      const rules = String(await rulesIn(text));
      // Each sample has its own seed, so that a new one changes no other's draws.
      const draws = fc.sample(fc.tuple(wrapping, prefix, lineEnd, frame), { seed: text.length, numRuns: 5 });
      for (const [wrap, before, end, framed] of draws) {
        const mangled = framed(eachLine((line) => before + line)(wrap(text))).replaceAll("\n", end);
        if (String(await rulesIn(mangled)) !== rules) changed.push(mangled);
      }
    }
    expect(changed).toEqual([]);
  });

  test.each([80, 100, 120])("a terminal of %i columns changes no name in the advice", async (most) => {
    for (const { text } of FAULTY) {
      const wrapped = text.replace(new RegExp(`(.{${most}})(?=.)`, "g"), "$1\n");
      expect((await faultsIn(wrapped)).map(adviceOf)).toEqual((await faultsIn(text)).map(adviceOf));
    }
  });
});

test("pieces of pastes, shuffled and cut anywhere, get an answer", async () => {
  const lines = [...FAULTY, ...HEALTHY].flatMap(({ text }) => text.split("\n"));
  const piece = fc.tuple(fc.nat(lines.length), fc.nat(40), fc.nat(2000)).map(([from, count, most]) =>
    lines
      .slice(from, from + count)
      .join("\n")
      .slice(0, most),
  );
  const property = fc.asyncProperty(
    fc.array(fc.oneof(piece, piece, fc.string({ unit: "grapheme" })), { maxLength: 6 }),
    async (pieces) => {
      expect((await faultsIn(`${pieces.join("\n")}.`)).length).toBeLessThanOrEqual(3);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 150 });
}, 60_000);

test.each([
  [
    "abcdef.0123456789abcdef",
    "kubeadm join 10.0.0.5:6443 --token SECRET failed: token id is invalid for this cluster or it has expired",
  ],
  [
    "eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJtZSJ9.c2lnbmF0dXJl",
    "Authorization: Bearer SECRET: error: You must be logged in to the server",
  ],
  ["hunter2", "failed to list refs: https://kim:SECRET@git.example.com/a.git: authentication required"],
  ["hunter2", 'Error: INSTALLATION FAILED: failed parsing --set data: db.password=SECRET, key "x" has no value'],
  [
    "aHVudGVyMg",
    'error when applying patch: {"data":{"db":"SECRET"},"kind":"Secret"}: illegal base64 data at input byte 8',
  ],
  ["hunter2", "error: cannot reach redis://:SECRET@cache:6379"],
  ["hunter2", "error: cannot open app:SECRET@tcp(db:3306)/shop"],
  ["hunter2", "error: invalid literal source SECRET, expected key=value"],
  ["hunter2", 'Error: failed parsing --set data: key "SECRET" has no value'],
  ["hunter2", 'The Secret "db" is invalid: data[password]: Invalid value: "SECRET": too short'],
  ["hunter2", "error: unheard of, with password: SECRET"],
  ["123456", "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  pin: SECRET"],
])("%s is not repeated", async (secret, text) => {
  const { findings } = await explain({ text: text.replace("SECRET", secret) });
  expect(findings).not.toEqual([]);
  expect(JSON.stringify(findings)).not.toContain(secret);
});

test("a long name in camel case is no secret", async () => {
  const { findings } = await explain({ text: "error: unheard of: AmazonEC2ContainerRegistryReadOnly" });
  expect(findings[0].upstream).toContain("AmazonEC2ContainerRegistryReadOnly");
});

test("a name that a shell would misread stays out of commands", async () => {
  const [fault] = await faultsIn('Error from server (NotFound): pods "a;reboot" not found');
  expect(fault.confirm).toBe("kubectl get pods -A | grep OBJECT");
});

test("repeated lines are counted, in a paste and in a long log", async () => {
  const line = (second) =>
    `E0303 08:00:${second % 60}.000100 900 run.go:72] "command failed" err="running with swap on is not supported"\n`;
  const log = (count) => Array.from({ length: count }, (_, index) => line(index + 10)).join("");
  expect((await faultsIn(log(3))).map(({ occurrences }) => occurrences)).toEqual([3]);
  expect((await faultsIn(log(9000))).map(({ occurrences }) => occurrences)).toEqual([9000]);
});

test("a symptom is folded into its cause, and a harmless warning is set aside", async () => {
  const { findings } = await explain({
    text: [
      'unable to recognize "edge.yaml": no matches for kind "Role" in version "rbac.authorization.k8s.io/v1beta1"',
      "edge-6c9f7d58b4-w2hzq   0/1   CrashLoopBackOff   14   49m",
      "  Warning  DNSConfigForming  2s  kubelet  Nameserver limits were exceeded",
    ].join("\n"),
  });
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([
    "error api/removed",
    "note dns/limits-exceeded",
  ]);
  expect(findings[0].chain[0].details).toEqual(["edge-6c9f7d58b4-w2hzq 0/1 CrashLoopBackOff 14 49m"]);
});

test.each([
  ["a second attempt", "Error: INSTALLATION FAILED: cannot re-use a name that is still in use", "helm/name-in-use"],
  [
    "asking for the version",
    "Client Version: v1.34.1\nThe connection to the server localhost:8080 was refused - did you specify the right host or port?",
    "kubeconfig/missing",
  ],
])("what comes of %s stands after another fault", async (_, aside, rule) => {
  const faults = await faultsIn(`${aside}\n\ndb-0   0/1   CrashLoopBackOff   4   9m`);
  expect(faults.map((fault) => fault.rule)).toEqual(["container/crashes", rule]);
});

test.each([
  ["pod has unbound immediate PersistentVolumeClaims", "scheduling/claim-unbound"],
  ["3 node(s) didn't match Pod's node affinity/selector", "scheduling/no-matching-node"],
])("of two described Pods, each waits for its own reason: %s", async (reason, rule) => {
  const described = (pod, why) => `Name:             ${pod}
Namespace:        shop
Priority:         0
Node:             <none>
Status:           Pending
Events:
  Warning  FailedScheduling  2m  default-scheduler  0/3 nodes are available: ${why}.
`;
  const pods = [described("db-0", reason), described("web-0", "3 Insufficient cpu")];
  for (const text of [pods.join("\n"), pods.toReversed().join("\n")])
    expect((await faultsIn(text)).map((fault) => fault.rule).sort()).toEqual(
      [rule, "scheduling/insufficient-cpu"].sort(),
    );
});

test("one Pod's cause accounts for its siblings, and not for another workload", async () => {
  const rulesWith = async (other) => {
    const text = `${other}   0/1   CrashLoopBackOff   4   9m
$ kubectl logs api-6c9f7d58b4-w2hzq
exec /app/api: exec format error`;
    return (await faultsIn(text)).map(({ rule }) => rule);
  };
  expect(await rulesWith("api-6c9f7d58b4-x7k2p")).toEqual(["container/exec-format"]);
  expect(await rulesWith("mail-0")).toEqual(["container/exec-format", "container/crashes"]);
});

test("the placing of one Pod does not end the wait of another", async () => {
  const rulesWith = async (placed) => {
    const text = `9m   Warning   FailedScheduling   pod/db-0   0/2 nodes are available: 2 Insufficient memory.
2m   Normal    Scheduled          pod/${placed}   Successfully assigned shop/${placed} to node-1`;
    return (await faultsIn(text)).map(({ rule }) => rule);
  };
  expect(await rulesWith("web-0")).toEqual(["scheduling/insufficient-memory"]);
  expect(await rulesWith("db-0")).toEqual([]);
});

test("a message that names the cause speaks before a rule that only quotes it", async () => {
  const text = `Name:       files-0
Namespace:  shop
Node:       node-1/10.0.0.4
Status:     Pending
Containers:
  app:
    Image:     files:1
    State:     Waiting
      Reason:  ContainerCreating
    Ready:     False
Events:
  Warning  FailedMount  1m  kubelet  MountVolume.SetUp failed for volume "data" : mount failed: mount.nfs: Connection timed out
  Warning  FailedMount  9s  kubelet  Unable to attach or mount volumes: unmounted volumes=[data]: timed out waiting for the condition`;
  expect((await faultsIn(text)).map(({ rule }) => rule)).toEqual(["volume/nfs-unreachable"]);
});

test("a cure that destroys something says so", async () => {
  const [{ remedies }] = await faultsIn("[ERROR DirAvailable--var-lib-etcd]: /var/lib/etcd is not empty");
  expect(remedies.find(({ command }) => command?.includes("kubeadm reset")).risk).toContain("etcd");
});

test("a cure that weakens something says so", async () => {
  const [{ remedies }] = await faultsIn(
    'scraper.go:140] "Failed to scrape node" err="x509: cannot validate certificate for 10.0.0.4 because it doesn\'t contain any IP SANs"',
  );
  expect(remedies.map(({ risk }) => risk)).toContain("the kubelets' certificates are then not checked");
});

test("an unknown error is called that, with what to run next", async () => {
  const { findings } = await explain({ text: "$ helm test shop\nError: the moon is in the wrong phase" });
  expect(findings).toMatchObject([{ rule: "explain/unrecognised", severity: "note", location: { line: 2 } }]);
  expect(findings[0].remedies[0].command).toContain("helm template");
});

test.each([
  "shop.ledger.MoonException: the wrong phase",
  "  Warning  WrongPhase  4m  ledger-operator  the moon is waning",
  "mount error(999): the moon is in the wrong phase",
])("an unknown failure is not passed over: %s", async (text) => {
  expect((await explain({ text })).findings).toMatchObject([{ rule: "explain/unrecognised" }]);
});

test("what a program logs as information is no unknown error", async () => {
  const text = 'level=info msg="skip loading plugin ledger" error="no ledger is configured: skip plugin"';
  expect((await explain({ text })).findings).toEqual([]);
});

test("of an unknown chain of errors, the end is pointed out", async () => {
  const { findings } = await explain({ text: "Error: syncing: opening the ledger: the moon is in the wrong phase" });
  expect(findings[0].message).toContain('"the moon is in the wrong phase"');
});

test("the program's line is quoted as the unknown error, not the sender's", async () => {
  const { findings } = await explain({ text: "I cannot tell why.\n`Error: the moon is in the wrong phase`" });
  expect(findings[0].upstream).toBe("Error: the moon is in the wrong phase");
});

test("a cause that the platform suggests is not certain", async () => {
  const message = "no persistent volumes available for this claim and no storage class is set";
  expect((await faultsIn(message))[0].confidence).toBe("certain");
  expect((await faultsIn(`On GKE:\n${message}`))[0].confidence).toBe("likely");
});

test("a repeat of a harmless line is not an unknown error", async () => {
  const line = (pod) => `E0303 08:00:01.000100 900 dns.go:153] "Nameserver limits exceeded" error="for ${pod}"\n`;
  expect((await explain({ text: line("a") + line("b") })).findings.map(({ rule }) => rule)).toEqual([
    "dns/limits-exceeded",
  ]);
});

test("a cure is tried on the Deployment that a described Pod implies", async () => {
  const text = `Name:           web-5d4f8b7c9d-x2x7k
Namespace:      shop
Node:           node-1/10.0.0.1
Labels:         app=web
                pod-template-hash=5d4f8b7c9d
Status:         Running
Controlled By:  ReplicaSet/web-5d4f8b7c9d
Containers:
  web:
    Image:          web:1
    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       OOMKilled
      Exit Code:    137
    Ready:          False
    Restart Count:  5
    Limits:
      memory:  64Mi
`;
  const faults = await faultsIn(text);
  expect(faults).toMatchObject([{ rule: "container/oom-killed", cause: { kind: "Deployment", name: "web" } }]);
  expect(faults[0].remedies[0].outcome).toBeUndefined();
});

test.each([
  ["", "sudo apt-get install -y nfs-common"],
  ["The nodes run Rocky 9.", "sudo yum install -y nfs-utils"],
  ["The nodes run Ubuntu, and the server CentOS.", "sudo apt-get install -y nfs-common"],
])("a package is installed in the distribution's own way: %s", async (setting, command) => {
  const text = `${setting}\nmount: /mnt: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.`;
  expect(adviceOf((await faultsIn(text))[0])).toContain(command);
});

test("a failure is not taken for the server's name", async () => {
  const [fault] = await faultsIn("Unable to connect to the server: dial tcp i/o timeout");
  expect(fault.message).not.toMatch(/\bi\b/);
});

test("the sentence after a name that ends in password is not taken for one", async () => {
  const [fault] = await faultsIn("flag provided but not defined: -db-password");
  expect(fault.message).toContain("-db-password: it is misspelt");
});
