import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../src/db/database.js";
import { MIGRATIONS } from "../src/db/migrations.js";
import { Store } from "../src/index.js";
import { actor, job, report } from "./specs.js";

const origin = { ...actor, requestId: "r", auditPath: "log", retentionMs: 1000 };
const LONG = 'secret語\0"🙂\n'.repeat(30_000);

function withAnswer(stdout) {
  const [box, clock] = [sandbox("none"), { now: 1e12 }];
  const store = new Store(box.state, () => clock.now);
  onTestFinished(() => store.close());
  const { id } = store.jobs.start(origin, job(), "owner");
  store.jobs.end(id, { status: "succeeded", report: report({ stdout }) });
  return { box, clock, store, id };
}

test("a long answer comes back whole, and is erased with its report", () => {
  const { box, clock, store, id } = withAnswer(LONG);
  expect(store.content.report(id).stdout === LONG, "the answer is whole").toBe(true);
  expect(box.stateBytes().includes("secret"), "it is on disk").toBe(true);
  clock.now += 2000;
  store.sweep();
  expect(store.content.report(id)).toBeUndefined();
  expect(box.stateBytes().includes("secret"), "it is still on disk").toBe(false);
});

test("a long answer in a store of format 3 is read whole", () => {
  const { root } = sandbox("none");
  copyFileSync(new URL("../../../fixtures/stores/v3.db", import.meta.url), join(root, "store.db"));
  const store = new Store(root);
  const [{ id }] = store.jobs.list({ limit: 1 });
  expect(store.content.report(id).stdout === `答え${"x".repeat(256 * 1024)}🙂\n`, "the answer is whole").toBe(true);
  store.close();
});

test.each([
  ["nothing has happened", true, () => {}],
  ["the directory was removed", false, (state) => rmSync(state, { recursive: true })],
  ["the file was overwritten", false, (state) => writeFileSync(join(state, "store.db"), "x".repeat(200_000))],
  [
    "a newer release migrated it",
    false,
    (state) => new Database(state, Date.now, [...MIGRATIONS, { sql: "SELECT 1" }]).close(),
  ],
])("when %s, an open store is still current: %s", (_, isCurrent, meddle) => {
  const { box, store } = withAnswer("");
  store.scrub();
  meddle(box.state);
  expect(store.isCurrent()).toBe(isCurrent);
});
