// A recorded action is put to a person or ended, whatever becomes of the Hermes that proposed it.
import { join } from "node:path";
import { sandbox, until } from "@hermes-action/fixtures/vitest";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../src/index.js";
import { actor, job, task } from "./specs.js";

const HOUR = 3_600_000;

function withRecorded({ inJob = false, quietMs = 600_000 } = {}) {
  const box = sandbox("none");
  const clock = { now: Date.now() };
  const store = new Store(box.state, () => clock.now);
  onTestFinished(() => store.close());
  const origin = { ...actor, requestId: "r", auditPath: `${box.state}/audit.jsonl`, retentionMs: HOUR };
  const { subject, ...content } = task(HOUR);
  const jobId = inJob ? store.jobs.start(origin, job("execute"), "owner").id : undefined;
  const call = { origin, profile: "default", name: "pay", tool: "pay", hash: "h", timing: "standalone", args: "{}" };
  const { id } = store.batches.record(
    { ...call, status: "proposed", sessionId: "s", jobId },
    { ...content, origin, subject: { kind: "calls", options: subject.run } },
    clock.now + quietMs,
  );
  return { box, store, clock, jobId, action: () => store.actions.find(id) };
}

test("a turn whose end nobody reports keeps the worker until it has become an approval, also past a full disk", () => {
  const { store, clock, action } = withRecorded();
  clock.now += 600_000;
  const failingCommit = () => {
    store.sweep();
    throw new Error("no room");
  };
  expect(() => store.atomically(failingCommit)).toThrow("no room");
  expect([store.needsWorker(), action().approvalId]).toEqual([true, undefined]);
  store.sweep();
  expect([store.needsWorker(), store.approvals.isPending(action().approvalId)]).toEqual([false, true]);
  clock.now += HOUR;
  store.sweep();
  expect(action().status).toBe("expired");
});

test("a damaged approval that is due to expire does not keep such a turn open", () => {
  const { box, store, clock, action } = withRecorded();
  const { id } = store.approvals.create(action().origin, task(60_000));
  const db = new DatabaseSync(join(box.state, "store.db"));
  onTestFinished(() => db.close());
  db.prepare("UPDATE approvals SET summary = '{}' WHERE id = ?").run(id);
  clock.now += 600_000;
  store.sweep();
  expect(() => store.approvals.find(id)).toThrow("is damaged");
  expect(store.approvals.isPending(action().approvalId)).toBe(true);
});

test("any command starts a worker for such a turn, which closes it unasked", async () => {
  const { box, store, action } = withRecorded({ quietMs: 2000 });
  await box.run(["jobs", "list"]);
  expect(store.approvals.isPending(await until(() => action().approvalId))).toBe(true);
});

test.each(["failed", "timed_out", "interrupted", "cancelled"])("a job that ends as %s leaves none open", (status) => {
  const { store, jobId, action } = withRecorded({ inJob: true });
  store.jobs.end(jobId, { status });
  expect(action()).toMatchObject({ status: "skipped", code: "withdrawn" });
});

test("nor does one that ends well just after a cancel for which the store had no room", () => {
  const { store, jobId, action } = withRecorded({ inJob: true });
  store.cancels.leave([jobId], actor);
  expect(store.jobs.end(jobId, { status: "succeeded" }).status).toBe("cancelled");
  expect(action().status).toBe("skipped");
});
