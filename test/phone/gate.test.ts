import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, kill, processesWith, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { GATES, installHook } from "./set-up.js";

const SEND = "mcp__gmail__send";
const MAIL = { to: "a@example.com", body: "CANARY" };
const blocked = (text) => ({ decision: "block", reason: expect.stringContaining(text) });

async function setUp(config = "", version?) {
  const box = sandbox(version);
  box.userConfig(GATES + config);
  const bridge = await createBridge({ cwd: box.project, env: box.env });
  onTestFinished(() => bridge.close());
  const pending = (count = 1) =>
    until(async () => (await bridge.approvals.list({ status: "awaiting_approval" })).at(-count));
  const approvedJob = async (...steps) =>
    (await bridge.approvals.approve((await bridge.approvals.prepare({ prompt: script(...steps) })).id)).job;
  return { box, bridge, pending, approvedJob, ...(await installHook(box)) };
}

test("an allowed call passes, whatever a project's config says, and leaves nothing behind", async () => {
  const { box, call } = await setUp();
  box.write(".hermes-action.yaml", "gates: [{name: all, tools: ['*'], action: allow}]\nbroken");
  expect([await call("mcp_gmail_search"), await call("read_file"), await call("terminal", { command: "ls" })]).toEqual([
    {},
    {},
    {},
  ]);
  expect(await call("mcp_stripe_refund")).toEqual(blocked('"refunds" never allows'));
  await until(() => processesWith(box.root).length === 0);
});

test("a yes lets one call pass; the same again asks again, and so does a changed argument", async () => {
  const { box, bridge, call, pending } = await setUp();
  const first = call(SEND, MAIL);
  const { id } = await pending();
  expect(await box.approve(id)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/call mcp__gmail__send.*\| {3}"body": "CANARY".*held call goes through/s),
  });
  expect(await first).toEqual({});

  const again = [call(SEND, MAIL), call(SEND, { ...MAIL, to: "b@example.com" })];
  await pending(2);
  for (const approval of await bridge.approvals.list({ status: "awaiting_approval" }))
    await bridge.approvals.reject(approval.id);
  expect(await Promise.all(again)).toEqual([blocked("rejected"), blocked("rejected")]);
  expect(await bridge.jobs.list()).toEqual([]);

  const trail = (await box.json(["audit", "--id", id])).reverse();
  expect(trail).toMatchObject(
    ["prepared", "approved", "granted"].map((phase) => ({ phase, tool: SEND, gate: "mail", profile: "default" })),
  );
  expect(box.stateBytes()).not.toContain("CANARY");
});

test("repeating a pending call does not ask again, in either spelling or key order; other 64-bit ids do", async () => {
  const { box, bridge, call, command } = await setUp("gate_wait: 0");
  const first = await call(SEND, { a: 1, b: 2 });
  expect([first, await call("mcp_gmail_send", { b: 2, a: 1 })]).toEqual([blocked("pending"), first]);
  for (const id of ["9007199254740992", "9007199254740993"]) {
    await box.spawn("/bin/sh", ["-c", command], { input: `{"tool_name": "${SEND}", "tool_input": {"id": ${id}}}` })
      .finished;
  }
  const approvals = await bridge.approvals.list();
  expect([approvals.length, (await bridge.approvals.get(approvals[0].id)).preview.draft]).toEqual([
    3,
    '{\n  "id": 9007199254740993\n}',
  ]);
});

test("a late yes runs a job with that one toolset, and a grant for that call alone", async () => {
  const { box, bridge, call, pending } = await setUp("gate_wait: 0");
  await call(SEND, MAIL);
  const { id } = await pending();
  const { job } = await bridge.approvals.approve(id);
  expect(await bridge.jobs.wait(job.id)).toMatchObject({ status: "succeeded" });
  expect([box.ledger("chat")[0].flags.toolsets, box.ledger("effect").length]).toEqual(["gmail", 1]);
  expect(await call(SEND, MAIL)).toEqual(blocked("pending"));
});

test("a follow-up job's secret opens no other call, and its own only once", async () => {
  const { box, bridge, call, pending } = await setUp("gate_wait: 0");
  await call(SEND, MAIL);
  // It holds the job still, so that the test can call in its name.
  box.write(join(box.hermesHome, "hook"), `while [ ! -e ${box.hermesHome}/go ]; do sleep 0.05; done`);
  await bridge.approvals.approve((await pending()).id);
  const inside = { env: { HERMES_ACTION_JOB: (await box.entry("chat")).env.HERMES_ACTION_JOB } };
  expect(await call(SEND, MAIL)).toEqual(blocked("makes it"));
  expect([
    await call(SEND, { ...MAIL, to: "b@example.com" }, inside),
    await call("mcp__playwright__click", {}, inside),
  ]).toEqual([blocked("pending"), blocked("hermes_prepare")]);
  expect([await call(SEND, MAIL, inside), await call(SEND, MAIL, inside)]).toEqual([{}, blocked("pending")]);
});

test("a command is approved for its directory, and its follow-up job may not change it", async () => {
  const { box, bridge, call, pending } = await setUp("gate_wait: 0");
  const merge = { command: "gh pr merge" };
  await call("terminal", merge);
  const { id } = await pending();
  expect((await call("terminal", merge, { cwd: box.root })).reason).not.toMatch(/[\da-f]{8}/);
  expect(await bridge.approvals.list()).toHaveLength(2);

  box.write(join(box.hermesHome, "hook"), `while [ ! -e ${box.hermesHome}/go ]; do sleep 0.05; done`);
  await bridge.approvals.approve(id);
  const inside = { env: { HERMES_ACTION_JOB: (await box.entry("chat")).env.HERMES_ACTION_JOB } };
  expect([
    await call("terminal", { command: "gh pr close" }, inside),
    await call("terminal", { command: "gh pr close" }, { env: { HERMES_ACTION_JOB: "of a job that has ended" } }),
    await call("terminal", merge, inside),
  ]).toEqual([blocked("not the call that was approved"), {}, {}]);
});

test("a follow-up job that does not make its call says so", async () => {
  const { box, bridge, call, pending } = await setUp("gate_wait: 0");
  await call(SEND, MAIL);
  box.write(join(box.hermesHome, "hook"), `echo '{"decision": "block", "reason": "no"}'`);
  const { job } = await bridge.approvals.approve((await pending()).id);
  expect((await bridge.jobs.wait(job.id)).warnings).toContain("The approved call was NOT made.");
});

test("Hermes is promised no late yes for a tool that no job could call", async () => {
  const { box, call } = await setUp();
  box.userConfig("gate_wait: 0\ngates: [{name: all, tools: ['*'], action: approve}]");
  expect(await call("plugin_tool")).toEqual(blocked("only while it is held"));
});

test.each([
  ["hooks_auto_accept: true", "", "hooks_auto_accept"],
  ["timeout: 300", "timeout: 60", "timeout"],
  ["--profile default", "--profile default2", "no hook"],
  ["      command:", "      # command:", "no hook"],
  ["      command:", "      matcher: terminal\n      command:", "matcher"],
])("doctor warns when %j in the hook's entry became %j", async (printed, merged, cause) => {
  const { box } = await setUp();
  const { stdout } = await box.run(["gate", "--print-hook"]);
  box.write(join(box.hermesHome, "config.yaml"), stdout.replace(printed, merged));
  expect((await box.json(["doctor"])).checks).toContainEqual(
    expect.objectContaining({ id: "gates", status: "warn", detail: expect.stringContaining(cause) }),
  );
});

test("a yes that arrives as the hold ends makes the call exactly once", async () => {
  const { box, bridge, call, pending } = await setUp("gate_wait: 0.4");
  let passed = 0;
  for (const offsetMs of [0, 340, 380, 395, 405, 420, 460, 900]) {
    const holding = call(SEND, { offsetMs });
    const { id, createdAt } = await pending();
    await until(() => Date.now() >= Date.parse(createdAt) + offsetMs);
    const { job } = await bridge.approvals.approve(id);
    const didPass = (await holding).decision === undefined;
    expect(didPass).toBe(job === undefined);
    passed += Number(didPass);
    if (job) await bridge.jobs.wait(job.id);
  }
  expect(passed + box.ledger("effect").length).toBe(8);
});

test("a yes whose gate dies before using it goes to a job", async () => {
  const { box, bridge, start, pending } = await setUp();
  start(SEND, MAIL);
  const { id } = await pending();
  const gates = processesWith(box.root);
  for (const pid of gates) process.kill(pid, "SIGSTOP");
  expect((await bridge.approvals.approve(id)).job).toBeUndefined();
  gates.forEach(kill);
  await bridge.jobs.wait(await until(async () => (await bridge.approvals.get(id)).jobId));
  expect(box.ledger("effect")).toHaveLength(1);
});

describe.each(["0.18.2", "0.23.4"])("on Hermes %s", (version) => {
  test("an approved post costs one approval for ten clicks, while a cron job's clicks are blocked", async () => {
    const { box, bridge, call, approvedJob } = await setUp("", version);
    const CLICK = "mcp__playwright__browser_click";
    const clicks = Array(5).fill({ tool: CLICK });
    const job = await approvedJob(...clicks, { waitFor: "go" }, ...clicks, { tool: SEND });
    await box.entry("waiting");
    const { env, sessionId } = box.ledger("chat")[0];
    expect("HERMES_ACTION_JOB" in env).toBe(version < "0.22");
    const proof = version < "0.22" ? { env: { HERMES_ACTION_JOB: env.HERMES_ACTION_JOB } } : { session_id: sessionId };
    for (const forged of [{}, { env: { HERMES_ACTION_JOB: job.id } }, { session_id: "other" }]) {
      expect(await call(CLICK, {}, forged)).toEqual(blocked("hermes_prepare"));
    }
    const input = JSON.stringify({ tool_name: CLICK, session_id: proof.session_id });
    expect((await box.run(["gate", "--profile", "other"], { env: proof.env, input })).stdout).toContain("block");

    box.release("go");
    await bridge.jobs.wait(job.id);
    expect([box.ledger("effect").length, (await bridge.approvals.list()).length]).toEqual([11, 1]);
    expect(await call(CLICK, {}, proof)).toEqual(blocked("hermes_prepare"));
  });
});

test("a refund is denied under yolo and inside an approved job; yolo is no approval", async () => {
  const { box, bridge, approvedJob } = await setUp("policy: {forward_yolo: true}");
  const refund = { tool: "mcp__gmail__refund" };
  await bridge.run({ prompt: script(refund, { tool: "mcp__playwright__click" }), mode: "execute", yolo: true });
  const { id } = await bridge.jobs.wait((await approvedJob(refund)).id);
  expect(await box.json(["audit"])).toContainEqual(expect.objectContaining({ phase: "denied", jobId: id }));
  expect([box.ledger("blocked").length, box.ledger("effect")]).toEqual([3, []]);
  expect((await box.json(["audit"])).filter(({ phase }) => phase === "denied").map(({ gate }) => gate)).toEqual([
    "refunds",
    "browser",
    "refunds",
  ]);
});

test("approve-each holds a call inside an approved job too, and cancelling the job rejects it", async () => {
  const { box, bridge, approvedJob, pending } = await setUp("runtime: {kill_grace_seconds: 0.5}");
  const job = await approvedJob({ tool: "terminal", args: { command: "gh pr merge 1" } });
  const { id } = await pending();
  await bridge.jobs.cancel(job.id);
  await expect(bridge.approvals.approve(id)).rejects.toMatchObject({ code: "approval_rejected" });
  expect(await bridge.jobs.list()).toMatchObject([{ status: "cancelled" }]);
  expect(box.ledger("effect")).toEqual([]);
});

describe("the call is blocked, with exit 0,", () => {
  const ALLOWED = '{"tool_name": "read_file"}';
  const expectBlocked = async (running, cause) => {
    const { code, stdout } = await running.finished;
    expect([code, JSON.parse(stdout)]).toEqual([0, blocked(cause)]);
  };

  test("for bad input, bad arguments, and a broken or missing config", async () => {
    const { box } = await setUp();
    const gate = (input, args = ["--profile", "default"]) => box.start(["gate", ...args], { input });
    const deep = `{"tool_name": "x", "tool_input": {"a": ${"[".repeat(100_000)}${"]".repeat(100_000)}}}`;
    for (const input of ["", "{", "[]", '{"tool_name": 1}', '{"tool_name": "x", "tool_input": "y"}', deep])
      await expectBlocked(gate(input), "The gate failed");
    await expectBlocked(gate(ALLOWED, []), "--profile");
    await expectBlocked(gate(ALLOWED, ["--nope"]), "Unknown option");
    const path = box.userConfig("gates: [");
    await expectBlocked(gate(ALLOWED), "not valid");
    rmSync(path);
    await expectBlocked(gate(ALLOWED), "does not exist");
  });

  test("when everything is told to stop during a hold, and a yes then goes to a job", async () => {
    const { box, bridge, start, pending } = await setUp();
    const holding = start(SEND, MAIL);
    const { id } = await pending();
    await box.spawn("/bin/sh", ["-c", `kill -TERM ${processesWith(box.root).join(" ")}`]).finished;
    await expectBlocked(holding, "work around");
    expect((await bridge.approvals.approve(id)).job).toBeDefined();
  });

  test("when the store is locked", async () => {
    const { box, bridge, start } = await setUp();
    await bridge.jobs.list();
    const { DatabaseSync } = createRequire(CLI)("@photostructure/sqlite");
    const database = new DatabaseSync(join(box.state, "store.db"));
    database.exec("BEGIN EXCLUSIVE");
    await expectBlocked(start(SEND, MAIL), "locked").finally(() => database.close());
    expect(await box.json(["audit"])).toMatchObject([{ phase: "denied", tool: SEND, outcome: "state_unavailable" }]);
  });

  test.each([
    ["is missing", undefined],
    ["crashes", 'process.kill(process.pid, "SIGSEGV")'],
    ["says nothing", ""],
    ["prints something else", 'console.log("Warning\\n{}")'],
    [
      "hangs, with a child that holds its pipes",
      'require("child_process").spawn("sleep", ["100"], { stdio: "inherit" })',
    ],
  ])("when the program %s", async (_, code) => {
    const { box, command } = await setUp();
    const program = code === undefined ? join(box.root, "gone.js") : box.write("../broken.cjs", code);
    expect(command).toContain(" 285 ");
    await expectBlocked(
      box.spawn("/bin/sh", ["-c", command.replace(CLI, program).replace(" 285 ", " 2 ")], { input: ALLOWED }),
      "failed or did not answer",
    );
  });
});

test("the hook pins its directories, and --explain names the deciding gate", async () => {
  const { box, call } = await setUp();
  expect(await call("refund", {}, { env: { HOME: box.project } })).toEqual(blocked("never allows"));
  expect((await box.run(["gate", "--print-hook"])).stdout).toMatch(
    /^hooks_auto_accept: true\nhooks:\n {2}pre_tool_call:\n {4}- timeout: 300\n/,
  );
  expect(await box.json(["gate", "--explain", "mcp_gmail_send"])).toMatchObject({ gate: "mail", action: "approve" });
  expect((await box.run(["gate", "--explain", "terminal"])).stdout).toMatch(
    /If command matches \/pr merge\/, the gate "merge".*\nOtherwise no gate matches/,
  );
});
