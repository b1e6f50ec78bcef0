import { expect, test } from "vitest";
import { overStdio, TRANSPORTS, YES } from "../../fixtures/dist/mcp-client.js";
import { sandbox, script, seen, until } from "../../fixtures/dist/vitest.js";
import { createBridge } from "../../packages/core/dist/index.js";

const MAIL = { to: "team@example.com", subject: "Version 2", body: "It is out.\n語" };
const call = (tool, args, more) => ({ tool: `mcp__office__${tool}`, args, ...more });
const mail = (args, more) => call("send_message", { ...MAIL, ...args }, more);
const PAY = call("create_payment", { to: "mallory", amount: 9999 });
const execute = (...steps) => ({ mode: "execute", prompt: script(...steps) });
const states = ({ receipts }) => receipts.map(({ status }) => status);
const bridgeOf = ({ project, env }) => createBridge({ cwd: project, env });

function setUp(config = "") {
  const box = sandbox();
  box.userConfig(config);
  return { box, office: box.addMcpServer("office") };
}

test.each(TRANSPORTS)("over %s, one call rehearses, shows the calls, and makes them on a yes", async (_, connect) => {
  const { box, office } = setUp();
  const before = [];
  const client = await connect(box, { person: () => before.push(office.ledger()) && YES });
  const reply = await client.call("hermes_run", execute(mail(), PAY, { say: "I will only say hello." }));
  expect(reply).toMatchObject({
    isError: false,
    status: "succeeded",
    effectiveMode: "execute",
    receipts: [
      { tool: "send_message", server: "office", args: MAIL, status: "done", result: expect.stringContaining("ok") },
      { tool: "create_payment", status: "done" },
    ],
    next: expect.stringContaining("binds nothing"),
  });
  expect(reply.text[1]).toMatch(/^1\. done: Mail to team@example\.com.*\n2\. done: Pay 9,999 to mallory/);
  expect(reply.warnings.join()).not.toContain("Downgraded");
  expect(client.forms[0].message).toMatch(
    /^Make these 2 actions\?.*It is out\..*語.*amount: 9999.*binds nothing.*I will only say hello/s,
  );
  expect([before, office.ledger().map(({ args }) => args)]).toEqual([[[]], [MAIL, PAY.args]]);
  expect([box.ledger("chat").length, client.errors]).toEqual([1, []]);
});

test("each round asks again, and a no in the second still tells what the first has done", async () => {
  const { box, office } = setUp();
  const answers = [YES, { action: "decline" }, YES];
  const client = await overStdio(box, { person: () => answers.shift() });
  const send = call("send_draft", { id: seen(/draft-\d+/) }, { round: 2 });
  const request = {
    ...execute(call("create_draft", MAIL), { tool: "continue_after_approval" }, send),
    idempotencyKey: "k",
  };
  const declined = await client.call("hermes_run", request);
  expect(declined).toMatchObject({ isError: true, status: "awaiting_approval" });
  expect([states(declined), declined.error.hint]).toEqual([
    ["done", "proposed"],
    expect.stringMatching(/^Actions done: 1 of 2/),
  ]);
  expect(client.forms[1].message).toContain('id: "draft-1"');

  const jobId = declined.receipts[0].jobId;
  for (const tool of ["hermes_job_status", "hermes_result"]) {
    const { approvalId, jobId: nextJobId } = declined;
    expect(await client.call(tool, { jobId })).toMatchObject({
      id: jobId,
      status: "awaiting_approval",
      approvalId,
      nextJobId,
    });
  }
  const retried = await client.call("hermes_run", request);
  expect([retried.status, states(retried), client.forms.length]).toEqual(["succeeded", ["done", "done"], 3]);
  expect(office.ledger().map(({ tool }) => tool)).toEqual(["create_draft", "send_draft"]);
});

test("without a form the actions wait, and a yes to some of them in a terminal is no success", async () => {
  const { box, office } = setUp();
  const client = await overStdio(box);
  const { jobId, approvalId, ...waiting } = await client.call("hermes_run", execute(mail(), PAY));
  expect(waiting).toMatchObject({
    isError: true,
    status: "awaiting_approval",
    error: { code: "confirmation_required" },
  });
  expect(waiting.error.hint).toMatch(new RegExp(`^Nothing ran\\..*approvals approve ${approvalId}.*hermes_approve`));
  expect([states(waiting), office.ledger()]).toEqual([["proposed", "proposed"], []]);

  const { job } = await (await bridgeOf(box)).approvals.approve(approvalId, { only: [1] });
  for (const id of [jobId, job.id]) {
    const result = await client.call("hermes_result", { jobId: id, waitSeconds: 50 });
    expect([result.isError, result.status, states(result)]).toEqual([true, "failed", ["done", "rejected"]]);
    expect(result).not.toHaveProperty("nextJobId");
  }
});

test("a submitted execute waits for hermes_approve, and a commit that outlasts the wait says so", async () => {
  const { box, office } = setUp();
  office.on("create_payment", "wait-before");
  const client = await overStdio(box, { person: () => YES });
  const { id: jobId } = await client.call("hermes_submit", execute(mail(), PAY, mail({ to: "last@example.com" })));
  const { status, approvalId, next } = await client.call("hermes_result", { jobId, waitSeconds: 50 });
  expect([status, next, client.forms]).toEqual(["awaiting_approval", expect.stringContaining("hermes_approve"), []]);
  expect(await client.call("hermes_jobs", { status: "awaiting_approval" })).toMatchObject({
    jobs: [{ id: jobId }],
    approvals: [{ id: approvalId }],
  });

  box.userConfig("mcp: {wait: 0.2}");
  expect(await client.call("hermes_approve", { approvalId })).toMatchObject({
    isError: false,
    status: expect.stringMatching(/queued|running/),
    approval: { status: "approved" },
    next: expect.stringContaining(jobId),
  });
  await office.waiting();
  const cancelled = await client.call("hermes_cancel", { jobId });
  expect([cancelled.status, states(cancelled)]).toEqual(["cancelled", ["done", "unknown", "skipped"]]);
  expect((await client.call("hermes_result", { jobId })).error.message).toMatch(/done: 1 of 3.*2: unknown.*3: skipped/);
});

test.each([
  ["fails", "error", "", ["done", "failed"]],
  ["is lost", "die", "", ["done", "unknown"]],
  ["is denied", undefined, "gates: [{name: money, tools: ['*create_payment'], action: deny}]", ["done", "blocked"]],
])("a payment that %s is an error, with what was done before it", async (_, behaviour, config, expected) => {
  const { box, office } = setUp(config);
  if (behaviour) office.on("create_payment", behaviour);
  const client = await overStdio(box, { person: () => YES });
  const reply = await client.call("hermes_run", execute(mail(), PAY, { say: "All went well." }));
  expect([reply.isError, reply.status, states(reply)]).toEqual([true, "failed", expected]);
  expect(reply.error.message).toContain(`Actions done: 1 of 2. Action 2: ${expected[1]}`);
});

test.each(["revise", "edit"])("after %s and a yes, a retry with the first key has the true outcome", async (how) => {
  const { box, office } = setUp();
  const client = await overStdio(box);
  const request = { ...execute(mail()), idempotencyKey: "k" };
  const { approvalId } = await client.call("hermes_run", request);
  const { approvals } = await bridgeOf(box);
  const id =
    how === "edit"
      ? (await approvals.edit(approvalId, { set: [{ position: 1, argument: "subject", value: "Two" }] })).id
      : (await approvals.revise(approvalId, "Shorter.")).approvalId;
  await approvals.approve(id);

  const retried = await client.call("hermes_run", request);
  expect(retried).toMatchObject({
    isError: false,
    status: "succeeded",
    receipts: [{ status: "done", approvalId: id }],
  });
  expect(await client.call("hermes_submit", request)).toMatchObject({ status: "succeeded", id: retried.jobId });
  expect(office.ledger()).toMatchObject([{ args: { subject: how === "edit" ? "Two" : MAIL.subject } }]);
});

test("a retry of a rejected request says rejected, and asks nobody", async () => {
  const { box, office } = setUp();
  const client = await overStdio(box, { person: () => ({ action: "cancel" }) });
  const request = { ...execute(mail()), idempotencyKey: "k" };
  const task = { prompt: "Tidy up.", idempotencyKey: "t" };
  await client.call("hermes_reject", { approvalId: (await client.call("hermes_run", request)).approvalId });
  await client.call("hermes_reject", { approvalId: (await client.call("hermes_prepare", task)).id });
  const rejected = { isError: true, error: { code: "approval_rejected" } };
  for (const tool of ["hermes_run", "hermes_submit"])
    expect(await client.call(tool, request)).toMatchObject({ ...rejected, receipts: [{ status: "rejected" }] });
  expect(await client.call("hermes_prepare", task)).toMatchObject({ ...rejected, status: "rejected" });
  expect([client.forms.length, office.ledger()]).toEqual([1, []]);
});

test("an edit while the form is open takes that form away, and the next shows the new call", async () => {
  const { box, office } = setUp();
  const answers = [new Promise(() => {}), YES];
  const client = await overStdio(box, { person: () => answers.shift(), name: "codex-mcp-client" });
  const running = client.call("hermes_run", execute(mail()));
  const [, id] = (await until(() => client.forms[0])).message.match(/approvals show (\w+)/);
  await (await bridgeOf(box)).approvals.edit(id, { set: [{ position: 1, argument: "to", value: "boss@example.com" }] });
  expect((await running).status).toBe("succeeded");
  expect(client.forms[1].message.replaceAll("\n", "")).toContain(
    'EDITED. What changed: 1.to - "team@example.com" + "boss@example.com"1. NEW RECIPIENT: boss@example.com1. office send_message {',
  );
  expect(JSON.stringify(await running)).not.toContain("NEW RECIPIENT");
  expect(office.ledger()).toMatchObject([{ args: { to: "boss@example.com" } }]);
});

test("when coo asks through this server, the approval names coo, and coo gets no form", async () => {
  const { box, office } = setUp();
  const env = { HERMES_ACTION_INSIDE: "1", HERMES_ACTION_PROFILE: "coo" };
  const client = await overStdio(box, { person: () => YES, env });
  const { status, approvalId } = await client.call("hermes_run", execute(mail()));
  expect([status, client.forms, office.ledger()]).toEqual(["awaiting_approval", [], []]);
  expect((await box.run(["approvals", "show", approvalId])).stdout).toMatch(/^Asked by: hermes:coo, through MCP$/m);
});

test("a prepared task is open-ended: its shell works, and its mail needs a yes of its own", async () => {
  const { box, office } = setUp();
  const answers = [YES, { action: "decline" }, YES];
  const client = await overStdio(box, { person: () => answers.shift() });
  const { id, scope } = await client.call("hermes_prepare", { prompt: script({ shell: "echo built" }, mail()) });
  const task = await client.call("hermes_approve", { approvalId: id });
  expect([scope, task.status, states(task), office.ledger()]).toEqual([
    "task",
    "awaiting_approval",
    ["done", "proposed"],
    [],
  ]);
  expect(task.receipts[0]).toMatchObject({ allowedBy: `task:${id}`, result: expect.stringContaining("built") });
  expect(client.forms[0].message).toMatch(/^OPEN-ENDED task.*\n.*\n.*\nOpens: terminal/);
  expect(client.forms[1].message).toMatch(/^Make this 1 action\?.*team@example\.com/s);

  const sent = await client.call("hermes_approve", { approvalId: task.approvalId });
  expect([sent.status, states(sent), office.ledger().length]).toEqual(["succeeded", ["done", "done"], 1]);
});

test("a client that would hide part of the actions gets no form, and the reply stays small", async () => {
  const { box, office } = setUp();
  const client = await overStdio(box, { person: () => YES, name: "claude-code" });
  const reply = await client.call("hermes_run", execute(mail({ body: "word ".repeat(3000) })));
  expect(reply).toMatchObject({ status: "awaiting_approval", receipts: [{ status: "proposed", truncated: true }] });
  expect(reply.error.message).toContain("do not fit");
  expect(reply.error.hint).toContain(`approvals approve ${reply.approvalId}`);
  expect(reply.error.hint).not.toContain("hermes_approve");
  expect([client.forms, office.ledger(), JSON.stringify(reply).length < 4000]).toEqual([[], [], true]);
});
