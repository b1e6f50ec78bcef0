import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { script, until } from "../../fixtures/dist/vitest.js";
import { Client } from "../../packages/core/dist/internal.js";
import { call, GATES, mail, PAY, REAL, setUp, statuses } from "./set-up.js";

const names = Array.from({ length: 10 }, (_, index) => `n${index + 1}`);
const paused = expect.objectContaining({ code: "paused", message: expect.stringMatching(/: Wrong list\.$/) });

test("of ten approved mails only the one in flight follows a pause, and the rest needs a new yes", async () => {
  const { box, bridge, office, execute, approve, pending, recipients } = await setUp();
  const { jobId, approvalId } = await execute(names.map((name) => mail(name)));
  office.on("send_message", "wait-before", 3);
  const { job: commit } = await bridge.approvals.approve(approvalId);
  await office.waiting();

  box.userConfig("runtme: {}");
  const { stdout } = await box.run(["pause", "--reason", "Wrong list."]);
  expect(stdout).toMatch(
    /started:\n.*n1.*done\n.*n2.*done\nNot done:\n(.*asked for again.*\n){7}Needs a new yes:.*Out of reach:\n.*sent.*n3/s,
  );
  box.userConfig("{}");
  office.release();
  expect(await bridge.jobs.wait(commit.id)).toMatchObject({ status: "cancelled", reason: "paused", exitCode: 130 });
  const again = await pending();
  expect([again.askedAgainFrom, again.actions.map(({ args }) => args.to)]).toEqual([approvalId, names.slice(3)]);
  await expect(bridge.approvals.approve(again.id)).rejects.toEqual(paused);
  await expect(execute([PAY])).rejects.toEqual(paused);

  expect((await box.json(["resume"])).error.code).toBe("confirmation_required");
  const inside = await box.startInTerminal(["resume"], { env: { HERMES_ACTION_INSIDE: "1" } }).finished;
  expect(inside.stdout).toContain("may not call resume");
  expect((await box.startInTerminal(["resume"]).finished).stdout).toContain("Resumed. Waiting for a yes: 1.");
  expect([recipients(), (await bridge.controls()).counts]).toEqual([
    names.slice(0, 3),
    { running: 0, queued: 0, waiting: 1, grants: 0 },
  ]);
  expect((await bridge.jobs.get(jobId)).status).toBe("awaiting_approval");

  await approve(again.id);
  const whole = await bridge.jobs.result(jobId);
  expect([whole.status, statuses(whole), recipients()]).toEqual(["succeeded", names.map(() => "done"), names]);
  expect((await box.json(["audit"])).filter(({ phase }) => /paused|resumed/.test(phase))).toHaveLength(2);
  expect(readFileSync(join(box.state, "audit.jsonl"), "utf8")).not.toContain("Wrong list");
});

test("what a task had proposed, and a pause has stopped, can be approved again", async () => {
  const { bridge, office, startTask, approve, pending, recipients } = await setUp();
  const task = await startTask([mail("ann"), mail("bob")]);
  office.on("send_message", "wait-before");
  const { job: commit } = await bridge.approvals.approve((await pending()).id);
  await office.waiting();
  const pausing = bridge.pause();
  const again = await pending();
  office.release();
  await Promise.all([pausing, bridge.jobs.wait(commit.id)]);
  await bridge.resume();

  await approve(again.id);
  expect(recipients()).toEqual(["ann", "bob"]);
  expect(await bridge.jobs.get(task.id)).toMatchObject({ status: "succeeded", approvalId: task.approvalId });
});

test("nothing starts in Hermes' own sessions, whatever gate or grant allows it, and what is recorded waits", async () => {
  const free =
    'gates: [{name: free, tools: ["*payment*"], action: allow}, {name: ask, tools: ["*send*", terminal], action: approve}]';
  const { box, bridge, office, pending, approve, toldToModel } = await setUp(free, { hook: true });
  await box.hermesTurn([mail("me")]).finished;
  const [{ id: from }] = (await approve((await pending()).id)).receipts;
  await bridge.grants.add({ from });
  expect((await bridge.pause()).unreachable).toEqual([]);
  expect(existsSync(join(box.hermesHome, "ESTOP"))).toBe(true);
  // Ours holds without it.
  rmSync(join(box.hermesHome, "ESTOP"));

  await box.hermesTurn([call("search"), PAY, call("get_or_create_label"), { shell: "touch made" }, mail("me")])
    .finished;
  expect(toldToModel().match(/has paused everything/g).length).toBeGreaterThanOrEqual(3);
  expect(await bridge.actions.list({ status: "blocked" })).toMatchObject(Array(3).fill({ code: "paused" }));
  await bridge.resume();
  expect((await pending()).actions).toMatchObject([{ args: { to: "me" } }]);
  expect(office.calls().map(({ tool }) => tool)).toEqual(["send_message", "search"]);
  expect(existsSync(join(box.project, "made"))).toBe(false);
});

test.skipIf(REAL)("an agent's pause stops a yolo run and a task, and shows it only its own work", async () => {
  const { box, bridge, execute, startTask, recipients } = await setUp();
  const yolo = execute([mail("first"), { waitFor: "never" }, mail("second")], { yolo: true });
  await until(async () => (await bridge.actions.list({ status: "done" }))[0]);
  const task = await startTask([{ waitFor: "never" }, { shell: "touch made" }]);
  await box.entry("chat", 2);
  const agent = new Client({ id: "mcp:a", role: "agent", via: "mcp-stdio" }, { cwd: box.project, env: box.env });
  onTestFinished(() => agent.close());
  expect(await agent.call("pause", {})).toMatchObject({
    stopped: [],
    done: [],
    unreachable: [{ code: "ungated", profiles: ["default"] }],
  });
  await expect(agent.call("resume", {})).rejects.toMatchObject({ code: "not_allowed" });
  expect(await yolo).toMatchObject({ status: "cancelled", receipts: [{ status: "done" }] });
  expect(await bridge.jobs.wait(task.id)).toMatchObject({ status: "cancelled", reason: "paused" });
  expect(recipients()).toEqual(["first"]);
});

test.skipIf(REAL)(
  "queued work and a pipeline wait, also for a new worker, and a step that was stopped starts over",
  async () => {
    const steps = [
      { name: "a", prompt: script({ waitFor: "go" }, { say: "A" }) },
      { name: "b", prompt: script({ say: "B" }) },
    ];
    const { box, bridge } = await setUp(`pipelines: {p: {steps: ${JSON.stringify(steps)}}}`);
    const run = await box.json(["pipeline", "run", "p"]);
    await box.entry("chat");
    await bridge.pause();
    const queued = await bridge.jobs.submit({ prompt: "Later" });
    expect(queued.warnings.at(-1)).toMatch(/paused.*The job waits/);
    await until(async () => (await bridge.controls()).counts.queued === 2);
    const [worker] = box.workers();
    process.kill(worker, "SIGKILL");
    await until(
      async () =>
        (await bridge.controls()) &&
        /worker started.*worker started/s.test(readFileSync(join(box.state, "worker.log"), "utf8")),
    );
    expect(box.ledger("chat")).toHaveLength(1);

    box.release("go");
    await bridge.resume();
    expect(await box.json(["pipeline", "show", run.id, "--wait"])).toMatchObject({
      status: "succeeded",
      answers: [{ text: "B\n" }],
    });
    expect((await bridge.jobs.wait(queued.id)).status).toBe("succeeded");
  },
);

test("Hermes' own ESTOP, in any profile, is a pause for as long as it is there", async () => {
  const { box, bridge, execute, approve, recipients } = await setUp(GATES, { hook: true });
  const { approvalId } = await execute([mail("ann")]);
  const estop = join(box.profileHome("news"), "ESTOP");
  mkdirSync(box.profileHome("news"), { recursive: true });
  writeFileSync(estop, JSON.stringify({ reason: "Wrong list" }));
  await box.hermesTurn([call("get_or_create_label")]).finished;
  expect(await bridge.actions.list({ limit: 1 })).toMatchObject([{ status: "blocked", code: "paused" }]);
  await expect(bridge.approvals.approve(approvalId)).rejects.toEqual(paused);
  rmSync(estop);
  await approve(approvalId);
  expect(recipients()).toEqual(["ann"]);

  await bridge.pause();
  expect([existsSync(estop), await bridge.resume(), existsSync(estop)]).toEqual([true, { wasPaused: true }, false]);
});

test.skipIf(REAL)("a pause holds although the store is damaged", async () => {
  const { box, office } = await setUp("", { hook: true });
  box.write(join(box.state, "store.db"), "not a database, but long enough to be taken for one");
  const { unreachable } = await box.json(["pause"]);
  expect(unreachable).toMatchObject([{ code: "fault", message: expect.stringContaining("damaged") }]);
  await box.hermesTurn([PAY]).finished;
  expect(office.calls()).toEqual([]);
});

test.skipIf(REAL)("a turn that outlasts a pause sends nothing under a grant when it ends", async () => {
  const { box, bridge, pending, approve, recipients, toldToModel } = await setUp(GATES, { hook: true });
  await box.hermesTurn([mail("me")]).finished;
  const [{ id: from }] = (await approve((await pending()).id)).receipts;
  await bridge.grants.add({ from, any: ["to"] });
  const recorded = (count) => until(async () => (await bridge.actions.list({ status: "proposed" })).length === count);
  const turn = box.hermesTurn([mail("before"), { waitFor: "paused" }, mail("during"), { waitFor: "resumed" }]);
  await recorded(1);
  await bridge.pause();
  box.release("paused");
  await recorded(2);
  await bridge.resume();
  box.release("resumed");
  await turn.finished;
  expect((await bridge.actions.list({ limit: 2 })).map(({ status }) => status)).toEqual(["proposed", "proposed"]);
  expect([(await pending()).actions.length, recipients()]).toEqual([2, ["me"]]);
  expect(toldToModel().match(/standing approval/g)).toHaveLength(1);
});

test.skipIf(REAL)("a step that starts over after a pause sends nothing under a grant", async () => {
  const steps = [{ name: "a", mode: "execute", prompt: script(mail("me"), { waitFor: "go" }) }];
  const { box, bridge, execute, approve, recipients } = await setUp(
    `pipelines: {p: {steps: ${JSON.stringify(steps)}}}`,
  );
  const [{ id: from }] = (await approve((await execute([mail("me")])).approvalId)).receipts;
  await bridge.grants.add({ from });
  const run = await box.json(["pipeline", "run", "p"]);
  await until(async () => (await bridge.actions.list({ status: "proposed" }))[0]);
  await bridge.pause();
  await until(async () => (await bridge.controls()).counts.queued === 1);
  box.release("go");
  await bridge.resume();
  const { status } = await box.json(["pipeline", "show", run.id, "--wait"]);
  expect([status, recipients()]).toEqual(["awaiting_approval", ["me"]]);
});
