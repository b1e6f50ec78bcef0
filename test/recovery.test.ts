import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { CLI, isAlive, kill, sandbox, script, until } from "../fixtures/dist/vitest.js";
import { createBridge } from "../packages/core/dist/index.js";
import { installPlugin } from "../packages/runtime/dist/plugin/index.js";

const GATES = "gates: [{name: merge, tools: [terminal], action: approve-each}]";

function childrenOf(parent) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).matchAll(/(\d+) +(\d+)/g);
  return [...rows].flatMap(([, pid, ppid]) => (Number(ppid) === parent ? Number(pid) : []));
}

async function open(box, env = {}) {
  const bridge = await createBridge({ cwd: box.project, env: { ...box.env, ...env } });
  onTestFinished(() => bridge.close());
  return bridge;
}

test.each([
  ["yes\nyes\n", "no\n", "awaiting_approval"],
  ["yes", "\n", "awaiting_approval"],
  ["no\nrubbish", "yes\n", "approved"],
])("%j typed ahead of the question does not count, and %j after it does", async (early, answer, status) => {
  const box = sandbox();
  const bridge = await open(box);
  const { id } = await bridge.approvals.prepare({ prompt: "Send it." });
  // The command starts only once the terminal has echoed, and so holds, what was typed.
  const wait = box.write(
    "wait.cjs",
    'while (!require("fs").existsSync("go")) require("child_process").execSync("sleep 0.02");',
  );
  const terminal = box.startInTerminal(["approvals", "approve", id], { env: { NODE_OPTIONS: `--require=${wait}` } });
  terminal.child.stdin.write(early);
  await terminal.printed(early.replaceAll("\n", "\r\n"));
  box.write("go", "");
  await terminal.printed('Type "yes"');
  terminal.child.stdin.write(answer);
  await terminal.finished;
  expect((await bridge.approvals.get(id)).status).toBe(status);
});

test("doctor warns of queued jobs without a worker, and of running ones without their process", async () => {
  const box = sandbox();
  box.userConfig("jobs: {max_concurrent: 1}");
  const worker = async () => (await box.json(["doctor"])).checks.find(({ id }) => id === "worker");
  await box.run(["jobs", "submit", script({ waitFor: "never" })]);
  await box.run(["jobs", "submit", script({ waitFor: "never" })]);
  await box.entry("waiting");
  await until(() => {
    box.workers().forEach(kill);
    return box.workers().length === 0;
  });
  expect(await worker()).toMatchObject({
    status: "warn",
    detail: expect.stringMatching(/^1 job\(s\) are queued, and no worker .* 1 running job\(s\) has died.*jobs list/),
  });
  await box.run(["jobs", "list"]);
  await box.entry("waiting", 2);
  expect(await worker()).toMatchObject({ status: "pass", detail: "It is running." });
});

test("a yes to a held command whose Hermes has been killed goes to a commit, and is not used up by the hook", async () => {
  const box = sandbox();
  box.userConfig(GATES);
  const { command } = await box.json(["gate", "--print-hook", "--profile", "default"]);
  box.configureHermes(["hooks", "pre_tool_call"], [{ command, timeout: 300 }]);
  box.configureHermes(["hooks_auto_accept"], true);
  installPlugin(box.hermesHome, []);
  const bridge = await open(box);
  const hermes = box.hermesTurn([{ tool: "terminal", input: "gh pr merge 1" }]);
  const [{ id }] = await until(async () => (await bridge.approvals.list()).length > 0 && bridge.approvals.list());
  // The stand-in is two processes, where Hermes is one.
  for (const pid of [...childrenOf(hermes.child.pid), hermes.child.pid]) kill(pid);
  await until(() => hermes.child.signalCode);

  await bridge.approvals.approve(id);
  const jobId = await until(async () => (await bridge.approvals.get(id)).jobId);
  expect(await bridge.jobs.wait(jobId)).toMatchObject({ status: "succeeded", receipts: [{ status: "done" }] });
  expect(box.ledger("effect")).toMatchObject([{ tool: "terminal", input: "gh pr merge 1" }]);
});

test.each([
  ["worker", "wait-before", [1]],
  ["worker", "wait-after", [1, 2]],
  ["commit", "wait-before", [1]],
  ["commit", "wait-after", [1, 2]],
])("kill -9 of the %s while a payment is at %s leaves it unknown, and makes no other", async (victim, moment, paid) => {
  const box = sandbox();
  const bank = box.addMcpServer("bank");
  bank.on("create_payment", moment, 2);
  const bridge = await open(box);
  const prompt = script(...[1, 2, 3].map((amount) => ({ tool: "mcp__bank__create_payment", args: { amount } })));
  const request = { prompt, mode: "execute", idempotencyKey: "pay" };
  const rehearsal = await bridge.jobs.wait((await bridge.jobs.submit(request)).id);
  await bridge.approvals.approve(rehearsal.approvalId);
  const server = await bank.waiting();
  for (const pid of victim === "worker" ? box.workers() : [box.ledger("command")[0].pid]) kill(pid);

  const { jobId } = await bridge.approvals.get(rehearsal.approvalId);
  expect((await bridge.jobs.wait(jobId)).status).not.toBe("succeeded");
  await until(() => !isAlive(server.pid));
  const retried = await bridge.jobs.wait((await bridge.jobs.submit(request)).id);
  expect([retried.status === "succeeded", retried.receipts.map(({ status }) => status)]).toEqual([
    false,
    ["done", "unknown", "skipped"],
  ]);
  expect([bank.ledger().map(({ args }) => args.amount), bank.calls().length]).toEqual([paid, 2]);
});

test("a job that fills the last slot can still hand work on and wait for it", async () => {
  const box = sandbox();
  box.userConfig("jobs: {max_concurrent: 1}");
  box.write("request.txt", script({ say: "from inside" }));
  const shell = `node ${CLI} jobs result --wait $(node ${CLI} jobs submit - < request.txt)`;
  const bridge = await open(box);
  const { id } = await bridge.jobs.submit({ prompt: script({ shell }), mode: "execute", yolo: true });
  expect((await bridge.jobs.wait(id)).output.stdout).toContain("from inside");
});

test("each level of nesting has the limit for itself and those below, so the total stays bounded", async () => {
  const box = sandbox();
  box.userConfig("jobs: {max_concurrent: 1}");
  const inside = { HERMES_ACTION_INSIDE: "1" };
  const submit = async (env) => (await (await open(box, env)).jobs.submit({ prompt: script({ waitFor: "go" }) })).id;
  const ids = [];
  for (const env of [{}, {}, inside, inside, { ...inside, HERMES_ACTION_DEPTH: "1" }]) ids.push(await submit(env));
  await box.entry("waiting", 3);
  const { jobs } = await open(box);
  const states = await Promise.all(ids.map(async (id) => (await jobs.get(id)).status));
  expect(states).toEqual(["running", "queued", "running", "queued", "running"]);
});
