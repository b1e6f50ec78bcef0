import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { JOB_STATES } from "@hermes-action/base";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../src/db/database.js";
import { MIGRATIONS } from "../src/db/migrations.js";
import { isLocked, Store, tryLock } from "../src/index.js";
import { jobMayMove } from "../src/records/states.js";
import { actor, job, report, task } from "./specs.js";

const DAY = 86_400_000;
const origin = { ...actor, requestId: "r", auditPath: "log", retentionMs: DAY };
const work = job("execute");
const consented = task(1000);
const refusal = (code) => expect.objectContaining({ code });

function open() {
  const clock = { now: 1e12 };
  const store = new Store(sandbox("none").state, () => clock.now);
  onTestFinished(() => store.close());
  return { store, clock };
}

test("no state leads back to queued, and only queued leads to running", () => {
  expect(JOB_STATES.filter((from) => jobMayMove(from, "queued") || jobMayMove(from, "running"))).toEqual(["queued"]);
});

test("the first end of a job stands", () => {
  const { store } = open();
  const { id } = store.jobs.start(origin, work, "owner");
  store.jobs.end(id, { status: "interrupted", report: report({ warnings: ["first"] }) });
  expect(store.jobs.end(id, { status: "succeeded", report: report({ warnings: ["second"] }) }).status).toBe(
    "interrupted",
  );
  expect(store.content.report(id).warnings).toEqual(["first"]);
});

test("an approval is void from the moment it expires, before any sweep", () => {
  const { store, clock } = open();
  const { id } = store.approvals.create(origin, consented);
  clock.now += 1000;
  expect(() => store.approvals.approve(id, actor)).toThrow(refusal("approval_expired"));
});

test("an approved job that cannot start in time is cancelled, not run", () => {
  const { store, clock } = open();
  const { job: queued } = store.approvals.approve(store.approvals.create(origin, consented).id, actor);
  clock.now += 1000;
  expect(store.jobs.claim("owner", 4)).toBeUndefined();
  store.sweep();
  expect(store.jobs.find(queued.id)).toMatchObject({ status: "cancelled", reason: "approval_expired" });
});

test("a transaction that fails leaves neither the decision, nor its job, nor its event", () => {
  const { store } = open();
  const { id } = store.approvals.create(origin, consented);
  const crash = () => {
    store.approvals.approve(id, actor);
    throw new Error("crash");
  };
  expect(() => store.atomically(crash)).toThrow("crash");
  const phases = [];
  store.audit.deliver("log", (events) => phases.push(...events.map(({ phase }) => phase)));
  expect([store.approvals.find(id).status, store.jobs.count("queued"), phases]).toEqual([
    "awaiting_approval",
    0,
    ["prepared"],
  ]);
});

test("events wait until the log has taken them", () => {
  const { store } = open();
  store.jobs.enqueue(origin, work, 10);
  expect(() => store.audit.deliver("log", () => JSON.parse("full"))).toThrow();
  expect(store.audit.paths()).toEqual(["log"]);
  store.audit.deliver("log", () => {});
  expect(store.audit.paths()).toEqual([]);
});

test("a key belongs to its principal, outlives the answer, and goes after 30 days", () => {
  const { store, clock } = open();
  const use = (principal) =>
    store.keys.once({ principal, key: "k", fingerprint: "f" }, () => ({
      kind: "job",
      id: store.jobs.enqueue(origin, work, 10).id,
    }));
  const { id } = use("me");
  store.jobs.cancel(id, actor);
  expect(use("you").repeated).toBe(false);
  clock.now += 29 * DAY;
  store.sweep();
  expect([use("me").id, store.content.report(id)]).toEqual([id, undefined]);
  clock.now += 2 * DAY;
  store.sweep();
  expect(use("me").repeated).toBe(false);
  expect(() => store.jobs.find(id)).toThrow(refusal("job_not_found"));
});

test("an approval stays for as long as its job does", () => {
  const { store, clock } = open();
  const { id } = store.approvals.create({ ...origin, retentionMs: 90 * DAY }, consented);
  store.jobs.cancel(store.approvals.approve(id, actor).job.id, actor);
  const countAfter = (days) => {
    clock.now += days * DAY;
    store.sweep();
    return store.approvals.count("approved");
  };
  expect([countAfter(89), countAfter(32)]).toEqual([1, 0]);
});

test("only a unique start of an id finds a record, and only for its principal", () => {
  const { store } = open();
  for (const id of ["ab1", "ab2"]) store.approvals.create(origin, consented, { id });
  expect(store.approvals.find("AB1", "me").id).toBe("ab1");
  expect(() => store.approvals.find("ab")).toThrow(refusal("ambiguous_id"));
  for (const [id, principal] of [[""], ["%"], ["a_1"], ["ab1", "you"]]) {
    expect(() => store.approvals.find(id, principal)).toThrow(refusal("approval_not_found"));
  }
});

test("a lock is held until its process dies", async () => {
  const box = sandbox("none");
  const path = join(box.root, "lock");
  const program = `globalThis.lock = (await import("${new URL("../dist/index.js", import.meta.url)}")).tryLock("${path}"); console.log("held"); setInterval(() => {}, 1000);`;
  const holder = box.spawn("node", ["--input-type=module", "-e", program]);
  await holder.printed("held");
  expect([isLocked(path), tryLock(path)]).toEqual([true, undefined]);
  holder.child.kill("SIGKILL");
  await holder.finished;
  expect(isLocked(path)).toBe(false);
});

test("a migration keeps the data, waits for older processes' jobs, and locks those processes out afterwards", () => {
  const { root } = sandbox("none");
  copyFileSync(new URL("../../../fixtures/stores/v1.db", import.meta.url), join(root, "store.db"));
  const older = new Store(root);
  const upgrade = (sql) => new Database(root, Date.now, [...MIGRATIONS, { sql }]);

  const owner = older.owners.enter();
  expect(() => upgrade("CREATE TABLE next (x)")).toThrow(/still running jobs/);
  owner.release();
  expect(() => upgrade("DELETE FROM jobs; not sql")).toThrow();
  const newer = upgrade("CREATE TABLE next (x)");
  expect([newer.value("SELECT count(*) FROM jobs"), newer.value("SELECT count(*) FROM next")]).toEqual([7, 0]);
  expect(() => older.jobs.enqueue(origin, work, 10)).toThrow(refusal("store_too_new"));
  older.close();
  newer.close();
});

test("a write that skips the wait for the disk leaves the next one waiting, also if it fails", () => {
  const db = new Database(sandbox("none").state, Date.now);
  onTestFinished(() => db.close());
  const FULL = 2;
  db.writeWithoutSync(() => {});
  expect(db.value("PRAGMA synchronous")).toBe(FULL);
  expect(() => db.writeWithoutSync(() => db.all("DELETE FROM missing"))).toThrow("missing");
  expect(db.value("PRAGMA synchronous")).toBe(FULL);
  // Inside a transaction it must not weaken that one.
  db.write(() => db.writeWithoutSync(() => expect(db.value("PRAGMA synchronous")).toBe(FULL)));
});

test("a commit on macOS reaches the disk, and not only its cache", () => {
  const db = new Database(sandbox("none").state, Date.now);
  onTestFinished(() => db.close());
  expect(db.value("PRAGMA fullfsync")).toBe(1);
});
