import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, kill, processesWith, sandbox, script, until } from "../fixtures/dist/vitest.js";
import { createBridge } from "../packages/core/dist/index.js";
import { GATES, installHook } from "./phone/set-up.js";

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

test("a yes to a call whose Hermes has been killed goes to a job, and is not used up by the hook", async () => {
  const box = sandbox();
  box.userConfig(GATES);
  await installHook(box);
  const bridge = await open(box);
  const call = script({ tool: "mcp__gmail__send", args: { to: "a@example.com" } });
  const hermes = box.spawn(join(box.root, "bin", "hermes"), ["chat", "-Q", `--query=${call}`]);
  const [{ id }] = await until(async () => (await bridge.approvals.list()).length > 0 && bridge.approvals.list());
  hermes.child.kill("SIGKILL");
  await until(() => hermes.child.signalCode);

  await bridge.approvals.approve(id);
  await until(() => processesWith(`XDG_STATE_HOME=${join(box.state, "..")} ${process.execPath}`).length === 0);
  const { jobId } = await bridge.approvals.get(id);
  expect(await bridge.jobs.wait(jobId)).toMatchObject({ status: "succeeded", warnings: [] });
  expect(box.ledger("effect")).toMatchObject([{ tool: "mcp__gmail__send" }]);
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
