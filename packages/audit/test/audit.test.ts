import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { appendEvents, readEvents } from "../src/index.js";

const event = (id, fields = {}) => ({
  eventId: id,
  timestamp: "2026-01-01T00:00:00.000Z",
  phase: "submitted",
  requestId: `request-${id}`,
  principalId: "local:someone",
  transport: "cli",
  ...fields,
});
const ids = async (...args) => (await readEvents(...args)).events.map(({ eventId }) => eventId);

test("an event is one private JSON line, also in a file that was readable before", () => {
  const path = sandbox("none").write("audit.jsonl", "", 0o644);
  appendEvents(path, [event("a")]);
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({ v: 1, ...event("a") });
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("half a line does not swallow the next event, and a repeated event shows once", async () => {
  const path = join(sandbox("none").root, "audit.jsonl");
  appendEvents(path, [event("a")]);
  appendFileSync(path, '{"eventId":"torn');
  appendEvents(path, [event("a"), event("b")]);
  expect(await ids(path)).toEqual(["b", "a"]);
  expect((await readEvents(path)).damagedLines).toBe(1);
});

test("events are filtered by time and by the start of an id", async () => {
  const path = join(sandbox("none").root, "audit.jsonl");
  appendEvents(path, [event("old"), event("new", { timestamp: new Date().toISOString(), approvalId: "abc123" })]);
  expect(await ids(path, { since: new Date(Date.now() - 3_600_000) })).toEqual(["new"]);
  expect(await ids(path, { id: "request-o" })).toEqual(["old"]);
  expect(await ids(path, { id: "abc" })).toEqual(["new"]);
});

test("processes that write and rotate at once lose nothing", async () => {
  const box = sandbox("none");
  const path = join(box.root, "log", "audit.jsonl");
  const program = `import { appendEvents } from "${new URL("../dist/index.js", import.meta.url)}";
    for (let i = 0; i < 50; i++) appendEvents("${path}", [{ ...${JSON.stringify(event(""))}, eventId: process.pid + "-" + i }], 2000);`;
  await Promise.all([1, 2, 3, 4].map(() => box.spawn("node", ["--input-type=module", "-e", program]).finished));
  expect(readdirSync(join(box.root, "log")).length).toBeGreaterThan(5);
  expect(await ids(path)).toHaveLength(200);
});
