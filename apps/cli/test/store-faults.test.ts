import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, isAlive, sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";

const refusal = (code) => ({ ok: false, exitCode: 1, error: { code } });

function onStore(box, sql) {
  const database = new DatabaseSync(join(box.state, "store.db"));
  database.exec(sql);
  database.close();
}

test("a full queue refuses the next job and keeps the others", async () => {
  const box = sandbox();
  box.userConfig("jobs: {max_concurrent: 1, max_queued: 1}");
  await box.run(["jobs", "submit", script({ waitFor: "go" })]);
  await box.entry("waiting");
  const { id } = await box.json(["jobs", "submit", "--idempotency-key=k", "kept"]);
  expect(await box.json(["jobs", "submit", "one too many"])).toMatchObject(refusal("queue_full"));
  expect(await box.json(["jobs", "submit", "--idempotency-key=k", "kept"])).toMatchObject({ id });
  box.release("go");
  expect(await box.json(["jobs", "result", id, "--wait"])).toMatchObject({ status: "succeeded" });
});

test("a full list of approvals refuses before Hermes is asked, and counts drafts under way", async () => {
  const box = sandbox();
  box.userConfig("approvals: {max_pending: 1}");
  const first = box.start(["run", "--json", "--mode=execute", script({ waitFor: "go" }, { tool: "terminal" })]);
  await box.entry("waiting");
  expect(await box.json(["run", "--mode=execute", "x"])).toMatchObject(refusal("approvals_full"));
  box.release("go");
  expect(JSON.parse((await first.finished).stdout).status).toBe("awaiting_approval");
  expect(await box.json(["jobs", "submit", "--mode=execute", "x"])).toMatchObject(refusal("approvals_full"));
  expect(box.ledger("chat")).toHaveLength(1);
});

test("when no more can be written, new work is refused and what was accepted stays", async () => {
  const box = sandbox("0.21.5");
  box.userConfig("jobs: {max_standby: 0}");
  const { approvalId } = await box.json(["run", "--mode=execute", "x"]);
  box.write("big.md", "x".repeat(120_000));
  const limited = async (...args) =>
    JSON.parse(
      (await box.spawn("/bin/sh", ["-c", 'ulimit -f 390; exec node "$@" --json', "sh", CLI, ...args]).finished).stdout,
    );

  expect(await limited("jobs", "submit", "x", "--context", "big.md")).toMatchObject({
    error: { code: "state_unavailable", hint: expect.stringContaining("disk") },
  });
  expect(await limited("run", "--mode=execute", "x", "--context", "big.md")).toMatchObject({
    ...refusal("state_unavailable"),
    stdout: expect.stringContaining("stand-in"),
  });
  expect(await box.json(["approvals", "list"])).toMatchObject([{ id: approvalId, status: "awaiting_approval" }]);
  await until(() => box.workers().length === 0);
  expect((await box.approve(approvalId)).code).toBe(0);
});

test("a pause that the store has no room for stops the job too", async () => {
  const box = sandbox();
  const { id } = await box.json(["jobs", "submit", script({ waitFor: "never" })]);
  const { pid } = await box.entry("waiting");
  const [worker] = box.workers();
  await suspend(box, worker);
  const limited = ['ulimit -f 0; exec node "$@" --json', "sh", CLI, "pause"];
  const { stopped, unreachable } = JSON.parse((await box.spawn("/bin/sh", ["-c", ...limited]).finished).stdout);
  expect([stopped, isAlive(pid)]).toMatchObject([[{ id, status: "cancelled" }], false]);
  expect(unreachable.map(({ code }) => code)).not.toContain("job_running");
  process.kill(worker, "SIGCONT");
  expect(await box.json(["jobs", "result", id, "--wait"])).toMatchObject({ status: "cancelled" });
});

/** Once its job's process is in the store, and never while it has the write lock. */
async function suspend(box, worker) {
  const database = new DatabaseSync(join(box.state, "store.db"), { timeout: 10_000 });
  await until(() => database.prepare("SELECT 1 FROM jobs WHERE process IS NOT NULL").get());
  database.exec("BEGIN IMMEDIATE");
  process.kill(worker, "SIGSTOP");
  database.exec("ROLLBACK");
  database.close();
}

test("a cancel that the store has no room for stops the job, and holds", async () => {
  const box = sandbox();
  box.userConfig("jobs: {max_concurrent: 1}");
  const running = await box.json(["jobs", "submit", script({ waitFor: "never" })]);
  const { pid } = await box.entry("waiting");
  const queued = await box.json(["jobs", "submit", "behind"]);
  // Suspended, the worker can record nothing either, and sees only that its Hermes was killed.
  const [worker] = box.workers();
  await suspend(box, worker);
  for (const { id } of [queued, running]) {
    const limited = ['ulimit -f 0; exec node "$@" --json', "sh", CLI, "jobs", "cancel", id];
    expect(JSON.parse((await box.spawn("/bin/sh", ["-c", ...limited]).finished).stdout)).toMatchObject({
      status: "cancelled",
      warnings: [expect.stringContaining("The cancel holds")],
    });
  }
  expect(isAlive(pid)).toBe(false);
  process.kill(worker, "SIGCONT");
  for (const { id } of [running, queued])
    expect(await box.json(["jobs", "result", id, "--wait"])).toMatchObject({ status: "cancelled" });
  expect(box.ledger("chat")).toHaveLength(1);
});

test.each([
  ["not a database", "store_corrupt", (_, path) => writeFileSync(path, "precious notes\n".repeat(100))],
  ["damaged inside", "store_corrupt", (_, path) => writeFileSync(path, readFileSync(path).fill(0xff, 200))],
  ["cut short", "store_corrupt", (_, path) => writeFileSync(path, readFileSync(path).subarray(0, 6000))],
  ["another program's", "store_corrupt", (box) => onStore(box, "PRAGMA user_version = 0")],
  ["from a newer version", "store_too_new", (box) => onStore(box, "PRAGMA user_version = 999")],
])("a store that is %s is refused and left as it is", async (_, code, spoil) => {
  const box = sandbox();
  await box.run(["run", "x"]);
  const path = join(box.state, "store.db");
  spoil(box, path);
  const before = readFileSync(path);
  for (const command of [
    ["run", "x"],
    ["jobs", "submit", "x"],
    ["jobs", "list"],
    ["approvals", "list"],
  ]) {
    expect(await box.json(command)).toMatchObject(refusal(code));
  }
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(box.ledger("chat")).toHaveLength(1);
  expect((await box.json(["audit"]))[0]).toMatchObject({ phase: "denied", outcome: code });
});
