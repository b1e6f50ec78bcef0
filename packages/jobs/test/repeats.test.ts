import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../src/index.js";
import { actor, job } from "./specs.js";

const DAY = 86_400_000;
const originOf = (requestId, more = {}) => ({ ...actor, requestId, auditPath: "log", retentionMs: DAY, ...more });
const call = { origin: originOf("r"), profile: "default", name: "pay", tool: "pay", hash: "h", timing: "standalone" };
const OUTCOMES = ["done", "unknown", "rejected"];

function open() {
  const clock = { now: 1e12 };
  const store = new Store(sandbox("none").state, () => clock.now);
  onTestFinished(() => store.close());
  return {
    store,
    clock,
    repeats: store.repeats,
    add: (status, more) => store.actions.add({ ...call, status, ...more }),
  };
}

test("no number of refused attempts hides an earlier call, and after a week it no longer counts", () => {
  const { store, clock, repeats, add } = open();
  add("done");
  const [lost, waiting] = [add("unknown"), add("proposed", { jobId: "j" })];
  store.atomically(() => {
    for (let attempt = 0; attempt < 150; attempt++) add(attempt % 2 ? "blocked" : "skipped");
  });
  expect(repeats.latest("h", OUTCOMES)).toEqual(lost);
  expect([repeats.open({ ...call, jobId: "j" }), repeats.open(call)]).toEqual([waiting, undefined]);
  clock.now += 7 * DAY;
  expect(repeats.latest("h", OUTCOMES)).toBeUndefined();
});

test("an action stays lost until an equal one is done, whatever else is tried", () => {
  const { repeats, add } = open();
  const lost = add("unknown");
  for (const status of ["rejected", "failed", "skipped"]) add(status);
  expect(repeats.lost("h")).toEqual(lost);
  add("done");
  add("unknown", { hash: "no plugin", code: "no_plugin" });
  expect([repeats.lost("h"), repeats.lost("no plugin")]).toEqual([undefined, undefined]);
});

test("it also ends with a second try that a person approved and that failed, but with no earlier one", () => {
  const { repeats, add } = open();
  add("failed", { approvalId: "earlier" });
  const lost = add("unknown");
  add("failed", { approvalId: "granted", grantId: "g" });
  expect(repeats.lost("h")).toEqual(lost);
  add("failed", { approvalId: "later" });
  add("failed");
  expect(repeats.lost("h")).toBeUndefined();
});

test("a no counts unless an edit or the same request caused it, and is repeated to its own job or session", () => {
  const { repeats, add } = open();
  const [done, rejected] = [add("done"), add("rejected", { jobId: "j", sessionId: "s" })];
  add("rejected", { code: "replaced" });
  expect(["r", "other", undefined].map((own) => repeats.latest("h", OUTCOMES, own))).toEqual([
    done,
    rejected,
    rejected,
  ]);
  const askers = [{ jobId: "j" }, { sessionId: "s" }, { jobId: "k", sessionId: "t" }, {}];
  expect(askers.map((from) => repeats.rejected({ ...call, ...from })?.id)).toEqual([
    rejected.id,
    rejected.id,
    undefined,
    undefined,
  ]);
});

test("a call is made earlier only by another job of the same request and step", () => {
  const { store, repeats, add } = open();
  const [first, commit, second] = [1, 2, 3].map(() => store.jobs.start(call.origin, job(), "owner").id);
  add("done", { jobId: first });
  add("approved", { hash: "asked again", commitJobId: commit });
  add("failed", { hash: "failed", jobId: first });
  const isMade = (more) => repeats.isMadeEarlier({ ...call, jobId: second, ...more });
  expect([{}, { hash: "asked again" }].map(isMade)).toEqual([true, true]);
  const others = [
    { jobId: first },
    { hash: "failed" },
    { origin: originOf("other") },
    { origin: originOf("r", { pipeline: { step: "b" } }) },
  ];
  expect(others.map(isMade)).toEqual([false, false, false, false]);
});

test("yeses are counted by approval, and only a person's", () => {
  const { repeats, add } = open();
  for (const approvalId of ["a", "a", "b"]) add("done", { approvalId, allowedBy: "me" });
  add("done", { approvalId: "c", allowedBy: "grant:g", grantId: "g" });
  add("done", { allowedBy: "policy" });
  add("rejected", { approvalId: "d" });
  expect([repeats.yesesTo("h", 3), repeats.yesesTo("h", 1)]).toEqual([2, 1]);
});
