import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { characterBoundary, LONG_TEXT } from "@hermes-action/base";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../src/database.js";
import { notice, Store } from "../src/index.js";
import { MIGRATIONS } from "../src/migrations.js";

const origin = { principal: "me", transport: "cli", requestId: "r", auditPath: "log", retentionMs: 1000 };
const work = { plan: { prompt: "p", decision: { mode: "plan" } }, warnings: [] };
const UNIT = 'secret語\0"🙂\n';
const LONG = UNIT.repeat(LONG_TEXT / 10);

function withAnswer(stdout) {
  const [box, clock] = [sandbox("none"), { now: 1e12 }];
  const store = new Store(box.state, () => clock.now);
  onTestFinished(() => store.close());
  const { id } = store.jobs.start(origin, work, "owner");
  store.jobs.end(id, { status: "succeeded", report: { ...notice("note"), stdout } });
  return { box, clock, store, id };
}

test.each([
  ["short", UNIT.repeat(3)],
  ["long", LONG],
])("a %s answer comes back whole, and in parts from any character on", (_, answer) => {
  const { store, id } = withAnswer(answer);
  const { stdout, ...rest } = store.content.report(id);
  expect([stdout === answer, rest]).toEqual([true, { stderr: "", truncated: false, warnings: ["note"] }]);

  const all = Buffer.from(answer);
  const partAt = (offset, bytes) => store.content.report(id, { offset, bytes }).stdout;
  // Around the start, the end of the first stored piece, and the end.
  for (const centre of [20, Buffer.byteLength(answer.slice(0, 16 * 1024)), all.length - 10]) {
    for (let offset = centre - 20; offset < centre + 20; offset++) {
      for (const bytes of [0, 5, 60_000]) {
        if (characterBoundary(all, offset) !== offset) expect(() => partAt(offset, bytes)).toThrow(`offset ${offset}`);
        else expect(partAt(offset, bytes)).toBe(all.toString("utf8", offset, characterBoundary(all, offset + bytes)));
      }
    }
  }
});

test("a long answer is erased with its report", () => {
  const { box, clock, store, id } = withAnswer(LONG);
  expect(box.stateBytes().includes("secret")).toBe(true);
  clock.now += 2000;
  store.sweep();
  expect([store.content.report(id), box.stateBytes().includes("secret")]).toEqual([undefined, false]);
});

test("a long answer in a store of format 3 is read whole", () => {
  const { root } = sandbox("none");
  copyFileSync(new URL("../../../fixtures/stores/v3.db", import.meta.url), join(root, "store.db"));
  const store = new Store(root);
  const [{ id }] = store.jobs.list({ limit: 1 });
  expect(store.content.report(id).stdout === `答え${"x".repeat(LONG_TEXT)}🙂\n`).toBe(true);
  store.close();
});

test.each([
  ["nothing happened", true, () => {}],
  ["the directory was removed", false, (state) => rmSync(state, { recursive: true })],
  ["the file was overwritten", false, (state) => writeFileSync(join(state, "store.db"), "x".repeat(200_000))],
  ["a newer release migrated it", false, (state) => new Database(state, Date.now, [...MIGRATIONS, "SELECT 1"]).close()],
])("when %s during its rest, a store can be resumed: %s", (_, canResume, meddle) => {
  const { box, store } = withAnswer("");
  store.rest();
  meddle(box.state);
  expect(store.resume()).toBe(canResume);
});
