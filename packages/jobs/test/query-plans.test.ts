// SQLite plans without statistics here, so a plan is the same for ten rows as for a million.
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../src/db/database.js";
import { Store } from "../src/index.js";
import { actor, draft, job, task } from "./specs.js";

const DAY = 86_400_000;
const title = { text: "Pay", eraseAt: 1e12 + DAY };
const origin = { ...actor, requestId: "r", auditPath: "log", retentionMs: DAY, title };
const tool = { origin, profile: "default", name: "pay", tool: "pay" };
const call = { ...tool, hash: "h", timing: "standalone", args: "{}" };

/** These tables hold only open work, results until they expire, or a row for each caller. */
const SMALL =
  /^(batches|auditQueue|fingerprintKey|doubtedStamps|recipientsGap|folders|stepResults|eventStreams|json_each)$/;
/** These indexes have only open work, or the few calls that were lost. */
const NARROW = /INDEX (notifications_by_(due|approval)|runs_by_due|approvals_by_holder|actions_lost)\b/;
const OPEN_STATE = /(?<!\+)status (= |IN \()('(queued|running|awaiting_approval|proposed|approved|started|active)'|\?)/;

/** Whether a step of a plan reads more rows the longer the history is. */
function readsHistory(step: string, sql: string): boolean {
  const [, verb, table = "", terms] = /^(SCAN|SEARCH) (\w+)(?:.* \((.*)\))?/.exec(step) ?? [];
  if (!verb || table === "CONSTANT" || SMALL.test(table) || NARROW.test(step)) return false;
  if (verb === "SCAN" || terms === undefined || step.includes("AUTOMATIC")) return true;
  if (terms === "status=?") return !OPEN_STATE.test(sql);
  // A grant's uses go with it.
  if (sql.startsWith("DELETE FROM grants") && table === "grantUses") return false;
  // One grant, one call or one caller may have most of the rows.
  if (terms === "hash=?") return !step.includes("actions_by_yes");
  return /^(grantId|principal|profile|titleEraseAt)=\?$/.test(terms);
}

/** The steps of every statement that `work` runs. */
function plansOf(work: (store: Store, clock: { now: number }) => void): { step: string; sql: string }[] {
  const clock = { now: 1e12 };
  const store = new Store(sandbox("none").state, () => clock.now);
  onTestFinished(() => store.close());
  const spy = vi.spyOn(Database.prototype, "all");
  onTestFinished(() => spy.mockRestore());
  work(store, clock);
  const [statements, [db]] = [new Map(spy.mock.calls.map(([sql, ...values]) => [sql, values])), spy.mock.contexts];
  spy.mockRestore();
  return [...statements].flatMap(([sql, values]) =>
    db.all(`EXPLAIN QUERY PLAN ${sql}`, ...values).map(({ detail }) => ({ step: detail, sql })),
  );
}

const growing = (plans) => plans.filter(({ step, sql }) => readsHistory(step, sql));

/** Two calls of a rehearsal, of which a grant covers one, through their commits. */
function errand(store: Store): void {
  const { jobs, actions, repeats, grants, batches, approvals, notifications } = store;
  const terms = { args: "{}", any: [], max: {}, total: { amount: "9" }, perDay: 5 };
  const grant = grants.add({ ...tool, fromActionId: "a", definition: { home: "/" }, terms, expiresAt: 1e12 + DAY });
  const key = { principal: "me", key: "k", fingerprint: "f" };
  const { id: jobId } = store.keys.once(key, () => ({ kind: "job", id: jobs.enqueue(origin, draft(DAY), 9).id }));
  jobs.claim("owner", 4);
  jobs.note(jobId, { marker: "m", sessionId: "s" });
  store.content.addProgress(jobId, []);
  const action = { ...call, status: "proposed", jobId, sessionId: "s", eraseAt: 1e12 + DAY };
  const { subject, ...content } = task(DAY);
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run } };

  for (const ask of [repeats.open, repeats.rejected, repeats.isMadeEarlier]) ask.call(repeats, action);
  actions.anyLost(action);
  jobs.isQueuedAnew(jobId);
  jobs.withMarker("m");
  jobs.ofSession("s");
  grants.activeFor("default");
  grants.hasRoom(grant, { amount: "1" });
  batches.sizeFor(action);
  approvals.assertRoom(9);
  grants.reserve(grant.id, batches.record({ ...action, grantId: grant.id }, batch, 0).id, { amount: "1" });
  batches.record(action, batch, 0);
  const [asked] = batches.closeJob(jobId, (whole) => whole);
  jobs.end(jobId, { status: "succeeded" });

  notifications.cardOf(asked.id);
  repeats.latest("h", ["done", "rejected"], "r");
  repeats.yesesTo("h", 3);
  repeats.lost(actions.add({ ...call, hash: "lost", status: "unknown" }).hash);
  store.recipients.catchUp(() => []);
  store.recipients.has("shop");
  approvals.editedInto(asked.id);
  approvals.askedAgainAs(asked.id);
  approvals.approve(asked.id, actor);

  for (let commit = jobs.claim("owner", 4); commit; commit = jobs.claim("owner", 4)) {
    const { id, grantId } = actions.nextOf(commit.job.id);
    if (grantId) expect(grants.use(grantId, id)).toBe(true);
    for (const status of ["started", "done"]) actions.move(id, status);
    store.atomically(() => store.recipients.add(["shop"]));
    jobs.end(commit.job.id, { status: "succeeded" });
  }
  expect([jobs.find(jobId).status, grants.usage(grant).uses]).toEqual(["succeeded", 1]);
}

test("no statement of a call, a card, a yes, a commit or their retention reads the history", () => {
  const plans = plansOf((store, clock) => {
    errand(store);
    store.approvals.create(origin, task(DAY));
    store.cancel(store.jobs.enqueue(origin, job(), 9).id, actor);
    for (const days of [2, 29.5, 100, 100]) {
      clock.now += days * DAY;
      store.sweep();
    }
  });
  expect(plans.filter(({ sql }) => /^DELETE FROM (actions|jobs|approvals|grants) /.test(sql)).length).toBeGreaterThan(
    3,
  );
  expect(growing(plans)).toEqual([]);
});

test("nor does one of the worker's loop, a pipeline's step, the budget or the record of a day", () => {
  const plans = plansOf((store) => {
    const { jobs, actions, runs, notifications, history } = store;
    const span = { from: 1e12, until: 1e12 + DAY };
    store.needsWorker();
    jobs.running();
    jobs.openCommits();
    jobs.list({ status: "queued", limit: 9 });
    notifications.open("telegram");
    for (const list of [notifications.cards, notifications.buttons, notifications.alerts]) list.call(notifications);
    for (const path of [...store.audit.paths(), "log"]) store.audit.deliver(path, () => {});
    for (const principal of [undefined, "me"]) store.events.read({ principal, after: "oldest", limit: 9 });
    runs.due();
    runs.actionsOf("run", "step");
    notifications.aboutRun("run");
    actions.anyAskedByCron("default", "job");
    actions.countMade(span);
    store.activity.unchecked();
    for (const within of [history.actions, history.jobs, history.expiredApprovals]) within.call(history, span);
  });
  expect(growing(plans)).toEqual([]);
});

test("a search that does read it is noticed", () => {
  const plans = plansOf(({ actions }) => actions.search({ profile: "rare", limit: 9 }));
  expect(growing(plans)).toMatchObject([{ step: "SCAN actions" }]);
});
