import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../src/index.js";
import { actor, job, task } from "./specs.js";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const origin = { ...actor, requestId: "r", auditPath: "log", retentionMs: DAY };
const call = { origin, profile: "default", name: "pay", tool: "pay", hash: "h", timing: "standalone", args: "{}" };

function open() {
  const clock = { now: 1e12 };
  const box = sandbox("none");
  const store = new Store(box.state, () => clock.now);
  onTestFinished(() => store.close());
  const pass = (ms) => {
    clock.now += ms;
    store.sweep();
  };
  return { box, store, clock, pass, statusOf: ({ id }) => store.approvals.find(id).status };
}

test("neither an approval nor an approved task ages during a pause", () => {
  const { store, clock, pass, statusOf } = open();
  const before = store.approvals.create(origin, task(2 * HOUR));
  const { job } = store.approvals.approve(store.approvals.create(origin, task(2 * HOUR)).id, actor);
  pass(HOUR);
  const { since } = store.pause.begin({ since: clock.now, by: "owner" });
  pass(DAY);
  const during = store.approvals.create(origin, task(2 * HOUR));
  pass(DAY);
  expect(store.jobs.claim("owner", 4)).toBeUndefined();
  store.approvals.postpone(since);
  store.jobs.postpone(since);
  store.pause.end();
  pass(HOUR - 1);
  expect([statusOf(before), store.jobs.find(job.id).status]).toEqual(["awaiting_approval", "queued"]);
  pass(1);
  expect([statusOf(before), statusOf(during), store.jobs.find(job.id).status]).toEqual([
    "expired",
    "awaiting_approval",
    "cancelled",
  ]);
  pass(HOUR);
  expect(statusOf(during)).toBe("expired");
});

test("an action is listed for the time in which it was made, however long it had waited", () => {
  const { store, clock } = open();
  const [, made] = [1, 2].map(() => store.actions.add({ ...call, status: "proposed" }));
  clock.now += 3 * HOUR;
  for (const status of ["approved", "started", "done"]) store.actions.move(made.id, status);
  const proposed = store.actions.add({ ...call, status: "proposed" });
  const ids = store.actions.search({ since: clock.now - HOUR, limit: 9 }).map(({ id }) => id);
  expect(ids).toEqual([proposed.id, made.id]);
});

test("an empty file is a pause", () => {
  const { box, store } = open();
  box.write(`${box.state}/pause.json`, "");
  expect(() => store.pause.assertAbsent()).toThrow("paused");
});

test("while the owner is away, approvals wait for their return, but not the watchdog's", () => {
  const { store, clock, pass, statusOf } = open();
  const earlier = store.approvals.create(origin, task(HOUR));
  store.controls.put({ id: "away", until: clock.now + 7 * DAY });
  store.approvals.renewDeadlines();
  const later = store.approvals.create(origin, task(HOUR));
  const urgent = store.approvals.create({ ...origin, transport: "watchdog" }, task(HOUR));
  const heldBack = () => [earlier, later, urgent].map((one) => store.approvals.isHeldBack(one));
  expect(heldBack()).toEqual([true, true, false]);
  pass(7 * DAY + HOUR - 1);
  expect([earlier, later, urgent].map(statusOf)).toEqual(["awaiting_approval", "awaiting_approval", "expired"]);
  expect(heldBack()).toEqual([false, false, false]);
});

test("expired calls can be asked again once, for two weeks, and the request's words are not kept for that", () => {
  const { box, store, pass } = open();
  const { subject, ...content } = task(HOUR);
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run, comment: "MODEL'S WORDS" } };
  const [first, second] = [1, 2].map(() =>
    store.batches.propose(batch, [store.actions.add({ ...call, status: "proposed" })]),
  );
  expect(store.askAgain.expired(first)).toBeUndefined();
  pass(HOUR);
  expect(box.stateBytes()).not.toContain("MODEL'S WORDS");
  const refusedWith = (hint) => expect.objectContaining({ hint: expect.stringContaining(hint) });
  const sayYes = () => store.approvals.approve(first.id, origin);
  expect(sayYes).toThrow(refusedWith(`approvals ask-again ${first.id}`));
  const again = store.askAgain.expired(first);
  expect(sayYes).toThrow(refusedWith(again.id));
  expect([again.askedAgainFrom, store.askAgain.expired(first)]).toEqual([first.id, undefined]);
  expect([first, again].map(({ id }) => store.actions.ofApproval(id))).toMatchObject([
    [{ status: "expired" }],
    [{ status: "proposed", args: "{}" }],
  ]);
  pass(14 * DAY);
  expect(store.approvals.canAskAgain(second.id)).toBe(false);
});

test.each([
  ["approved", "the new one"],
  ["rejected", "the new one"],
  ["pending", "the person's"],
  ["revised", "the person's"],
])("when a grant's part of a job is asked for again and the person's is %s, the job names %s", (state, named) => {
  const { store } = open();
  const { approvals, jobs } = store;
  const { subject, ...content } = task(HOUR);
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run } };
  const { id: jobId } = jobs.start(origin, job(), "owner");
  const [asked, granted] = [1, 2].map(() =>
    store.batches.propose(batch, [store.actions.add({ ...call, status: "proposed", jobId })]),
  );
  jobs.end(jobId, { status: "succeeded", approvalId: asked.id });
  const { job: commit } = approvals.approve(granted.id, actor);
  if (state === "approved") approvals.approve(asked.id, actor);
  else if (state !== "pending") approvals.reject(asked.id, actor);
  if (state === "revised") approvals.change(asked.id, { revisionJobId: "revision" });
  const again = store.atomically(() => store.askAgain.restOf(commit, "asked_again"));
  expect(jobs.find(jobId).approvalId).toBe(named === "the new one" ? again.id : asked.id);
});

test("a grant's limits are exact, count what has started, and end with it", () => {
  const { store, clock, pass } = open();
  const terms = { args: "{}", any: [], max: {}, total: { amount: "0.7" }, perDay: 3 };
  const grant = store.grants.add({
    ...{ origin, profile: "default", name: "pay", tool: "pay" },
    fromActionId: "a",
    definition: { home: "/" },
    terms,
    expiresAt: clock.now + 3 * DAY,
  });
  const reserve = (amount) => {
    const { id } = store.actions.add({ ...call, status: "approved", grantId: grant.id });
    store.grants.reserve(grant.id, id, { amount });
    return id;
  };
  const use = (id) => store.grants.use(grant.id, id);
  const ids = ["0.1", "0.2", "0.1", "0.1"].map(reserve);
  expect([...ids, ids[0]].map(use)).toEqual([true, true, true, false, false]);
  pass(DAY);
  expect([store.grants.hasRoom(grant, { amount: "0.2" }), store.grants.hasRoom(grant, { amount: "0.21" })]).toEqual([
    true,
    false,
  ]);
  store.actions.move(ids[3], "skipped");
  expect([store.grants.hasRoom(grant, { amount: "0.3" }), use(reserve("0.31"))]).toEqual([true, false]);
  expect(store.grants.usage(grant)).toEqual({ uses: 3, lastDay: 0, total: { amount: "0.4" } });
  const late = reserve("0.1");
  clock.now += 2 * DAY;
  expect(use(late)).toBe(false);
  pass(0);
  expect(store.grants.find(grant.id)).toMatchObject({ status: "ended", endReason: "expired" });
});
