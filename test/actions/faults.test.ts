import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isAlive, kill, processesWith, script, until } from "../../fixtures/dist/vitest.js";
import { mail, PAY, setUp, statuses } from "./set-up.js";

const ALLOW = 'gates: [{name: free, server: office, tools: ["*"], action: allow}]';

test("a server that pays and dies is asked once; the payment is unknown and the rest skipped", async () => {
  const { bridge, office, execute, approve } = await setUp();
  office.on("create_payment", "die");
  const { approvalId, jobId } = await execute([mail("ann"), PAY, mail("bob")]);
  const { output } = await approve(approvalId);
  expect(output.stdout).toMatch(/1\. done.*\n2\. unknown.*check in office.*\n3\. skipped/);
  expect(await bridge.jobs.result(jobId)).toMatchObject({ status: "failed", reason: "action_unknown" });
  expect(office.calls().map(({ tool }) => tool)).toEqual(["send_message", "create_payment"]);
});

test("the same holds for a payment that a gate allows, even if the model tries again", async () => {
  const { office, execute } = await setUp(ALLOW);
  office.on("create_payment", "die");
  const result = await execute([PAY, PAY, mail("ann")]);
  expect([result.status, statuses(result)]).toEqual(["failed", ["unknown", "skipped", "skipped"]]);
  expect([result.receipts[0].allowedBy, office.calls().length]).toEqual(["gate:free", 1]);
});

describe.each(["worker", "commit"])("kill -9 of the %s", (victim) => {
  test.each([
    ["before", "wait-before", 0],
    ["after", "wait-after", 1],
  ])("%s the server acts: never twice, and not done", async (_, behaviour, payments) => {
    const { box, bridge, office, execute } = await setUp("runtime: {kill_grace_seconds: 0.2}");
    office.on("create_payment", behaviour);
    const { approvalId, jobId } = await execute([mail("ann"), PAY, mail("bob")]);
    await bridge.approvals.approve(approvalId);
    await office.waiting();
    // On a slow machine the yes may come late enough for a Hermes that has waited.
    const waited = box.standbys("used").map(({ pid }) => pid);
    const commits = () => [...processesWith(`hermes-action commit ${approvalId}`), ...waited.filter(isAlive)];
    (victim === "worker" ? box.workers() : commits()).forEach(kill);
    const job = await bridge.jobs.wait(jobId);
    await until(() => commits().length === 0);
    expect([job.status, statuses(job)]).toEqual(["failed", ["done", "unknown", "skipped"]]);
    expect([office.calls().length, office.ledger().length]).toEqual([2, 1 + payments]);
  });
});

test("a yes outlives a worker that is killed before the commit starts, and a cancel then withdraws it", async () => {
  const { box, bridge, execute, recipients } = await setUp("jobs: {max_concurrent: 1}");
  const [kept, cancelled] = [await execute([mail("ann")]), await execute([mail("bob")])];
  const blocker = await bridge.jobs.submit({ prompt: script({ waitFor: "go" }) });
  await until(async () => (await bridge.jobs.get(blocker.id)).status === "running");
  for (const { approvalId } of [kept, cancelled]) await bridge.approvals.approve(approvalId);
  expect(await bridge.jobs.cancel(cancelled.jobId)).toMatchObject({
    status: "cancelled",
    receipts: [{ status: "skipped", code: "withdrawn" }],
  });
  box.workers().forEach(kill);
  expect(statuses(await bridge.jobs.wait(kept.jobId))).toEqual(["done"]);
  expect(recipients()).toEqual(["ann"]);
});

test("a cancel during a commit lets no further action start", async () => {
  const { bridge, office, execute } = await setUp("runtime: {kill_grace_seconds: 0.2}");
  office.on("create_payment", "wait-after");
  const { approvalId, jobId } = await execute([mail("ann"), PAY, mail("bob")]);
  await bridge.approvals.approve(approvalId);
  await office.waiting();
  const job = await bridge.jobs.cancel(jobId);
  expect([job.status, statuses(job), office.calls().length]).toEqual(["cancelled", ["done", "unknown", "skipped"], 2]);
});

test("a job whose model fails lists the mail that it had sent, and leaves no approval", async () => {
  const { bridge, execute, recipients } = await setUp(ALLOW.replace('"*"', '"send*"'));
  const result = await execute([mail("ann"), PAY, { providerError: 401 }]);
  expect([result.ok, statuses(result), recipients()]).toEqual([false, ["done", "skipped"], ["ann"]]);
  expect(await bridge.approvals.list()).toEqual([]);
});

test("a plugin that is missing, disabled, old or broken is repaired, and nothing is sent meanwhile", async () => {
  const { box, office, execute } = await setUp();
  const file = join(box.hermesHome, "plugins/hermes-action/proxies.py");
  const faults = [
    () => {},
    () => box.configureHermes(["plugins", "disabled"], ["hermes-action"]),
    () => box.write(file, `${readFileSync(file, "utf8")}\nraise RuntimeError`),
    () => rmSync(file),
  ];
  for (const [index, fault] of faults.entries()) {
    fault();
    expect(await execute([mail(`n${index}`)])).toMatchObject({ status: "awaiting_approval" });
  }
  expect(office.calls()).toEqual([]);
});

test("a plugin that Hermes does not load leaves it with nothing to act with, and the refusal has the fix", async () => {
  const { box, office, execute } = await setUp();
  const hermes = join(box.root, "bin/hermes");
  const breakPlugin = `echo 'raise RuntimeError' > ${box.hermesHome}/plugins/hermes-action/__init__.py`;
  box.write(hermes, readFileSync(hermes, "utf8").replace("\n", `\n${breakPlugin}\n`), 0o755);
  expect(await execute([mail("ann"), { say: "Sent." }])).toMatchObject({
    status: "failed",
    error: { code: "plugin_unavailable", hint: expect.stringContaining("install hermes") },
  });
  expect(office.calls()).toEqual([]);
});

test("a commit cannot be started by hand, or with a guessed token", async () => {
  const { box, office, execute } = await setUp();
  const { approvalId, jobId } = await execute([PAY]);
  for (const token of [undefined, approvalId, jobId]) {
    const env = { HERMES_ACTION_JOB: token, HERMES_ACTION_LINK: '{"mode": "commit"}' };
    const args = ["hermes-action", "commit", approvalId];
    expect((await box.spawn(join(box.root, "bin/hermes"), args, { env, input: "" }).finished).code).not.toBe(0);
  }
  expect(office.calls()).toEqual([]);
});
