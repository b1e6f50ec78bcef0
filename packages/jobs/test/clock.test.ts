import { readFileSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { nextReading } from "../src/db/clock.js";
import { Store } from "../src/index.js";
import { actor, job, report, task } from "./specs.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const origin = { ...actor, requestId: "r", auditPath: "log", retentionMs: DAY };
const by = { origin };
const keyOf = (key) => ({ principal: "me", key, fingerprint: "f" });

// Each look is [hours of uptime, hours on the machine's clock]. At the start these are 100 and 0.
test.each([
  ["time that the uptime bears out", [[1060, 960]], 960],
  ["one look at a clock 40 days ahead", [[101, 961]], 1],
  ["the same just after a restart", [[5, 960]], 5],
  [
    "two, with a right one between",
    [
      [101, 961],
      [102, 2],
      [120, 980],
    ],
    20,
  ],
  [
    "40 days off, after 9 hours",
    [
      [0, 960],
      [9, 969],
    ],
    9,
  ],
  [
    "40 days off, after 10 hours",
    [
      [0, 960],
      [10, 970],
    ],
    970,
  ],
  [
    "years, after a day",
    [
      [0, 90_000],
      [24, 90_024],
    ],
    90_024,
  ],
  [
    "a machine that is off each night, a day late",
    [
      [1, 24],
      [0.5, 48],
      [0.4, 72],
    ],
    48.4,
  ],
  ["a clock that is set back", [[101, -960]], 1],
  [
    "one that stays back",
    [
      [101, -960],
      [111, -950],
    ],
    -950,
  ],
])("what is believed of %s", (_, looks, believed) => {
  let reading = { uptime: 100 * HOUR, believed: 0 };
  for (const [up, machine] of looks) reading = nextReading(reading, up * HOUR, machine * HOUR);
  expect(reading.believed / HOUR).toBeCloseTo(believed);
});

/** One of everything that ends by time, under names that begin with `name`. */
function furnish(store: Store, name: string) {
  const now = store.clock.now();
  const titled = { ...origin, title: { text: name, eraseAt: now + DAY } };
  const { id } = store.keys.once(keyOf(name), () => ({ kind: "job", id: store.jobs.start(titled, job(), "o").id }));
  store.jobs.end(id, { status: "succeeded", report: report({ stdout: name }) });
  const approval = store.approvals.create(origin, task(HOUR));
  const queued = store.approvals.approve(store.approvals.create(origin, task(HOUR)).id, actor).job;
  const call = { origin, profile: "default", name: "pay", tool: "pay" };
  const made = { ...call, hash: name, args: "{}", timing: "standalone", eraseAt: now + DAY };
  const action = store.actions.add({ ...made, status: "done" });
  const terms = { args: "{}", any: [], max: {}, total: {}, perDay: 1 };
  const grant = store.grants.add({
    ...call,
    fromActionId: "a",
    definition: { home: "/" },
    terms,
    expiresAt: now + DAY,
  });
  store.grants.reserve(grant.id, action.id, {});
  store.grants.use(grant.id, action.id);
  store.tokens.add({ name, role: "agent", hash: "a".repeat(64), expiresAt: now + DAY }, by);
  return {
    approval,
    kept: (at: Store) => ({
      key: at.keys.recall(keyOf(name)) !== undefined,
      title: at.jobs.findIfKept(id)?.origin.title !== undefined,
      answer: at.content.report(id) !== undefined,
      args: at.actions.findIfKept(action.id)?.args !== undefined,
      repeat: at.repeats.latest(name, ["done"]) !== undefined,
      approval: at.approvals.isPending(approval.id),
      queued: at.jobs.findIfKept(queued.id)?.status === "queued",
      grant: at.grants.findIfKept(grant.id)?.status === "active",
      usedToday: !at.grants.hasRoom(grant, {}),
    }),
    holds: (at: Store) => [
      at.grants.isActive(grant.id),
      at.tokens.statusOf(at.tokens.all().find((token) => token.name === name)) === "active",
    ],
  };
}

function machine() {
  const { state } = sandbox("none");
  const real = Date.now;
  /** Runs one command, in a process whose clock is off by so much. */
  function command(offMs: number, work = (_: Store): unknown => undefined, clock?) {
    const wrong = vi.spyOn(Date, "now").mockImplementation(() => real() + offMs);
    const store = new Store(state, clock);
    try {
      store.sweep();
      return work(store);
    } finally {
      store.close();
      wrong.mockRestore();
    }
  }
  onTestFinished(() => void vi.restoreAllMocks());
  return { state, command, trusted: (offMs, work) => command(offMs, work, () => Date.now()) };
}

const all = (value, facts) => expect(facts).toEqual(Object.fromEntries(Object.keys(facts).map((key) => [key, value])));

test("a command whose clock is 40 days ahead destroys nothing, and uses nothing that it takes for expired", () => {
  const { command } = machine();
  const { kept, holds, approval } = command(0, (store) => furnish(store, "old"));
  command(0, (store) => store.devices.offer("b".repeat(64)));
  command(40 * DAY, (store) => {
    all(true, kept(store));
    expect([holds(store), store.jobs.claim("o", 9)]).toEqual([[false, false], undefined]);
    expect(() => store.approvals.approve(approval.id, actor)).toThrow(/the clock has jumped/);
    store.pause.begin({ since: Date.now(), by: "me" });
  });
  command(0, (store) => {
    all(true, kept(store));
    expect(holds(store)).toEqual([true, true]);
    store.devices.assertOffered("b".repeat(64));
  });
});

test.each([40, -40])("what is made under a clock that is off by %i days lasts as long as it should", (days) => {
  const { command, trusted } = machine();
  command(0);
  const { kept, holds } = command(days * DAY, (store) => furnish(store, "new"));
  command(0, (store) => all(true, kept(store)));
  expect(trusted(2 * DAY, holds)).toEqual([false, false]);
  trusted(31 * DAY, (store) => all(false, kept(store)));
});

test("after 40 days with the power off, all is erased once the clock has kept its time", () => {
  const { state, command, trusted } = machine();
  const { kept } = trusted(-40 * DAY, (store) => furnish(store, "old"));
  const path = join(state, "clock.json");
  writeFileSync(path, JSON.stringify({ uptime: uptime() * 1000 - 1000, believed: Date.now() - 40 * DAY }));
  command(0, (store) => all(true, kept(store)));
  const reading = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...reading, doubt: { ...reading.doubt, forMs: 10 * HOUR } }));
  command(0, (store) => all(false, kept(store)));
});

test("the end of a doubt, as after each night with the power off, does not split the actions of a turn", () => {
  const { command, state } = machine();
  const { subject, ...content } = task(HOUR);
  const action = { origin, profile: "default", name: "pay", tool: "pay", hash: "h", args: "{}", timing: "standalone" };
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run } };
  command(0);
  command(DAY, (store) => store.atomically(() => {}));
  const store = new Store(state);
  onTestFinished(() => store.close());
  store.batches.record(
    { ...action, status: "proposed", sessionId: "s", eraseAt: Date.now() + DAY },
    batch,
    Date.now() + 600_000,
  );
  store.sweep();
  expect(store.batches.anyClosing()).toBe(true);
});
