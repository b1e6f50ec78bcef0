import { sandbox } from "@hermes-action/fixtures/vitest";
import * as v from "valibot";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../src/index.js";
import { actor, draft, job, report, task } from "./specs.js";

const DAY = 86_400_000;

function open() {
  const clock = { now: 1e12 };
  const store = new Store(sandbox("none").state, () => clock.now);
  onTestFinished(() => store.close());
  const start = (runId) => {
    const origin = { ...actor, requestId: runId, auditPath: "log", retentionMs: DAY, pipeline: { runId, name: "p" } };
    const steps = [[], ["a"]].map((needs, index) => ({ name: "ab"[index], needs, mode: "plan", status: "pending" }));
    store.runs.create({ pipeline: "p", origin, steps }, { input: "words" });
    const originOf = (step) => ({ ...origin, pipeline: { ...origin.pipeline, step } });
    const queue = (step, work = job()) =>
      store.runs.changePending(runId, step, { status: "queued" }, () => store.jobs.enqueue(originOf(step), work, 10));
    return { queue, originOf, run: () => store.runs.find(runId) };
  };
  const finish = (stdout, facts = {}) =>
    store.jobs.end(store.jobs.claim("owner", 9).job.id, {
      status: "succeeded",
      report: report({ stdout }),
      ...facts,
    });
  return { store, clock, start, finish };
}

test("a step gets one job however often it is started, and none once the run is cancelled", () => {
  const { store, start, finish } = open();
  const { queue, run } = start("r");
  queue("a");
  queue("a");
  expect([store.jobs.count("queued"), store.runs.anyDue()]).toEqual([1, false]);
  finish("A");
  expect(store.needsWorker()).toBe(true);
  store.cancelRun("r", actor);
  queue("b");
  expect([store.jobs.count("queued"), run().status, store.needsWorker()]).toEqual([0, "cancelled", false]);
});

test("a hand-off outlives its job's report and goes with the run's end; the record outlives the answer by 90 days", () => {
  const { store, clock, start, finish } = open();
  const { queue } = start("r");
  const after = (ms) => {
    clock.now += ms;
    store.sweep();
    return [
      store.runs.content.snapshot("r", v.unknown()),
      ...["a", "b"].map((step) => store.runs.content.result("r", step)?.answer),
    ];
  };
  queue("a");
  finish("A");
  expect(after(40 * DAY)).toEqual([{ input: "words" }, "A", undefined]);
  queue("b");
  finish("B");
  expect(after(DAY - 1)).toEqual([undefined, undefined, "B"]);
  expect(after(1)).toEqual([undefined, undefined, undefined]);
  after(90 * DAY - 1);
  expect(store.runs.count("succeeded")).toBe(1);
  after(1);
  expect(store.runs.count("succeeded")).toBe(0);
});

test("a yes whose job cannot start in time expires its step", () => {
  const { store, clock, start, finish } = open();
  const { queue, originOf, run } = start("r");
  queue("a", draft(9));
  store.atomically(() => {
    finish("draft", { approvalId: "yes" });
    store.approvals.create(originOf("a"), task(9), { id: "yes" });
  });
  expect(run().status).toBe("awaiting_approval");
  store.approvals.approve("yes", actor);
  clock.now += 9;
  store.sweep();
  expect(run()).toMatchObject({ status: "failed", steps: [{ status: "expired" }, { status: "skipped" }] });
});

test("runs are found by time, status and principal, newest first", () => {
  const { store, clock, start } = open();
  for (const id of ["x", "y", "z"]) {
    start(id);
    clock.now += DAY;
  }
  store.cancelRun("y", actor);
  const ids = (filter) => store.runs.search({ limit: 9, ...filter }).map(({ id }) => id);
  expect(ids({ since: 1e12 + DAY })).toEqual(["z", "y"]);
  expect([ids({ status: "running" }), ids({ principal: "other" })]).toEqual([["z", "x"], []]);
});
