import { cpSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI, isAlive, kill, processesWith, sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";

const submit = (box, ...args) => box.json(["jobs", "submit", ...args]);
const result = (box, { id }) => box.json(["jobs", "result", id, "--wait"]);
const hold = (name) => script({ waitFor: name });
const leader = (box) => JSON.parse(readFileSync(join(box.state, "worker.json"), "utf8"));

function setUp(maxConcurrent, version?) {
  const box = sandbox(version);
  box.userConfig(`jobs: {max_concurrent: ${maxConcurrent}}\nruntime: {kill_grace_seconds: 0.5}`);
  return box;
}

test("approved jobs go first, then first in first out; and the worker leaves when idle", async () => {
  const box = setUp(1);
  // As a task, the approved job shows among Hermes' runs.
  const config = box.write("task.yaml", "presets: {default: {approve: task}}\njobs: {max_concurrent: 1}");
  const { approvalId } = await box.json(["run", "--mode=execute", "--config", config, "approved"]);
  await submit(box, hold("go"));
  await box.entry("waiting");
  await submit(box, "first");
  const last = await submit(box, "second");
  const approving = box.approve(approvalId);
  await until(async () => (await box.json(["jobs", "list", "--status=queued"])).length === 3);
  box.release("go");
  await Promise.all([approving, result(box, last)]);
  expect(
    box
      .ledger("chat")
      .slice(2)
      .map(({ prompt }) => prompt.match(/<request-\w+>\n(\w+)/)[1]),
  ).toEqual(["approved", "first", "second"]);

  await until(() => box.workers().length === 0);
  expect(readdirSync(join(box.state, "owners"))).toEqual([]);
  const log = readFileSync(join(box.state, "worker.log"), "utf8");
  expect(log).toContain(last.id);
  expect(log).not.toMatch(/first|second|approved/);
});

test("the limit holds across processes, counts a direct run, and leaves that run alone", async () => {
  const box = setUp(2);
  const direct = box.start(["run", "--json", hold("direct")]);
  await box.entry("waiting");
  const jobs = await Promise.all([1, 2, 3, 4].map(() => submit(box, hold("queued"))));
  await box.entry("waiting", 2);
  expect(await box.json(["jobs", "list", "--status=running"])).toHaveLength(2);
  box.release("queued");
  const finished = (await Promise.all(jobs.map((job) => result(box, job)))).sort((a, b) =>
    a.startedAt.localeCompare(b.startedAt),
  );
  expect(finished.slice(1).filter((job, index) => job.startedAt < finished[index].finishedAt)).toEqual([]);
  box.release("direct");
  const { jobId } = JSON.parse((await direct.finished).stdout);
  expect(await box.json(["jobs", "show", jobId])).toMatchObject({ status: "succeeded" });
});

describe("after SIGKILL", () => {
  const SEND = script({ tool: "terminal" }, { start: "stubborn" }, { waitFor: "never" });

  test.each([
    ["the worker", false],
    ["the worker and the run's guard", true],
  ])("of %s, the job is interrupted and stopped for good, and any command restarts the queue", async (_, guardToo) => {
    const box = setUp(1);
    const victim = await submit(box, "--mode=execute", "--yolo", SEND);
    const { pid } = await box.entry("waiting");
    const next = await submit(box, "next");
    if (guardToo) processesWith(`"marker":"${box.ledger("chat")[0].env.XDG_HERMES_ACTION_RUN}"`).forEach(kill);
    box.workers().forEach(kill);
    await until(() => box.workers().length === 0);
    if (guardToo) expect(isAlive(pid)).toBe(true);

    await box.run(["presets"]);
    await box.entry("chat", 2);
    await until(() => !isAlive(pid) && !isAlive(box.ledger("process")[0].pid));
    expect(await result(box, next)).toMatchObject({ status: "succeeded" });
    expect(await result(box, victim)).toMatchObject({ status: "interrupted", mayStillBeRunning: false });
    expect(box.ledger("effect")).toHaveLength(1);
    expect((await box.json(["audit", "--id", victim.id]))[0]).toMatchObject({
      phase: "completed",
      outcome: "interrupted",
    });
  });

  test("of a direct run on Hermes 0.22+, a waiter learns that the work may go on", async () => {
    const box = setUp(1, "0.23.4");
    const direct = box.start(["run", script({ delta: "begun" }, { waitFor: "never" })]);
    await box.entry("waiting");
    const waiter = box.start(["jobs", "result", (await box.json(["jobs", "list"]))[0].id, "--wait"]);
    await waiter.printed("begun");
    direct.child.kill("SIGKILL");
    expect(await waiter.finished).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/may go on.*ended as interrupted/s),
    });
  });
});

test("SIGTERM makes the worker stop its jobs and record them", async () => {
  const box = setUp(1);
  const job = await submit(box, hold("never"));
  const { pid } = await box.entry("waiting");
  process.kill(leader(box).pid, "SIGTERM");
  await until(() => box.workers().length === 0);
  expect(isAlive(pid)).toBe(false);
  expect(await box.json(["jobs", "show", job.id])).toMatchObject({ status: "interrupted" });
});

test("a worker that a run happened to start survives that run's stop", async () => {
  const box = setUp(2);
  const nested = `node ${CLI} jobs result --wait $(node ${CLI} jobs submit - < request.txt)`;
  box.write("request.txt", hold("go"));
  const outer = box.start(["run", "--mode=execute", "--yolo", script({ shell: nested })]);
  await box.entry("waiting");
  outer.child.kill("SIGTERM");
  await outer.finished;
  box.release("go");
  expect(await result(box, (await box.json(["jobs", "list"]))[0])).toMatchObject({ status: "succeeded" });
  expect(box.ledger("chat")[1].env.HERMES_ACTION_DEPTH).toBe("2");
});

describe("after an upgrade, the old worker finishes its job and a new one takes the queue", () => {
  function installCopy(box, edit = (code) => code) {
    const dist = join(box.root, "old/dist");
    cpSync(dirname(CLI), dist, { recursive: true });
    symlinkSync(join(dirname(CLI), "../node_modules"), join(box.root, "old/node_modules"));
    for (const name of readdirSync(dist).filter((file) => file.endsWith(".js")))
      writeFileSync(join(dist, name), edit(readFileSync(join(dist, name), "utf8")));
    return async (...args) =>
      JSON.parse(
        (await box.spawn("node", [join(dist, "hermes-action.js"), "jobs", "submit", "--json", ...args]).finished)
          .stdout,
      );
  }

  async function expectHandover(box, submitOld, upgrade) {
    const held = await submitOld(hold("go"));
    await box.entry("waiting");
    const old = leader(box);
    await upgrade();
    await until(() => leader(box).pid !== old.pid);
    expect(await result(box, await submit(box, "new"))).toMatchObject({ status: "succeeded" });
    expect(isAlive(old.pid)).toBe(true);
    box.release("go");
    expect(await result(box, held)).toMatchObject({ status: "succeeded" });
    await until(() => !isAlive(old.pid));
    return old;
  }

  test("when a newer version is installed beside it", async () => {
    const box = setUp(2);
    const version = (await box.run(["--version"])).stdout.trim();
    const submitOld = installCopy(box, (code) => code.replace(new RegExp(`(["\`])${version}\\1`, "g"), '"0.0.9"'));
    const old = await expectHandover(box, submitOld, () => submit(box, "x"));
    expect([old.version, leader(box).version]).toEqual(["0.0.9", version]);
  });

  test("when its own files are replaced", async () => {
    const box = setUp(2);
    const dist = join(box.root, "old/dist");
    await expectHandover(box, installCopy(box), async () => {
      renameSync(dist, `${dist}.away`);
      // While the files are gone, the old worker must keep the queue going.
      const { pid } = leader(box);
      await result(box, await submit(box, "meanwhile"));
      expect(leader(box).pid).toBe(pid);
      cpSync(`${dist}.away`, dist, { recursive: true });
    });
  });
});

test("a waiter is told when the worker cannot start, and the job stays queued", async () => {
  const box = setUp(1);
  box.write(join(box.state, "worker.json/in-the-way"), "");
  const job = await submit(box, "x");
  expect((await result(box, job)).error).toMatchObject({
    code: "queue_unavailable",
    hint: expect.stringContaining("worker.log"),
  });
  expect(await box.json(["jobs", "show", job.id])).toMatchObject({ status: "queued" });
});

test("the worker's log stays bounded", async () => {
  const box = setUp(1);
  const path = box.write(join(box.state, "worker.log"), "x".repeat(600_000));
  await result(box, await submit(box, "x"));
  expect(statSync(path).size).toBeLessThan(10_000);
});
