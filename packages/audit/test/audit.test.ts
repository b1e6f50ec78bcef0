import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { appendEvents, readEvents, verifyLog } from "../src/index.js";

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
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({
    v: 1,
    ...event("a"),
    chain: { seq: 1, prev: "0".repeat(64), hash: expect.stringMatching(/^[\da-f]{64}$/) },
  });
  for (const end of ["", ".head", ".lock"]) expect(statSync(path + end).mode & 0o777).toBe(0o600);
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
  expect(await ids(path, { id: "ABC" })).toEqual(["new"]);
  await expect(ids(path, { id: "" })).rejects.toMatchObject({ code: "invalid_request" });
});

test("events come newest first, also when they were written late, and when a line is longer than a read", async () => {
  const path = join(sandbox("none").root, "audit.jsonl");
  const at = (id, second, fields?) => event(id, { timestamp: `2026-01-01T00:00:0${second}.000Z`, ...fields });
  for (const one of [at("b", 2), at("c", 3, { tool: "長".repeat(70_000) }), at("a", 1), at("b", 2), at("d", 3)])
    appendEvents(path, [one], 100_000);
  expect(await ids(path)).toEqual(["d", "c", "b", "a"]);
  expect(verifyLog(path)).toMatchObject({ ok: true, chainedLines: 5 });
});

test("processes that write and rotate at once, and are killed, lose nothing and keep one chain", async () => {
  const box = sandbox("none");
  const path = join(box.root, "log", "audit.jsonl");
  const program = `import { writeSync } from "node:fs";
    import { appendEvents } from "${new URL("../dist/index.js", import.meta.url)}";
    for (let i = 0; ; i++) {
      appendEvents("${path}", [{ ...${JSON.stringify(event(""))}, eventId: process.pid + "-" + i }], 4000);
      writeSync(1, process.pid + "-" + i + "\\n");
    }`;
  const written = await Promise.all(
    [10, 20, 30, 40].map(async (count) => {
      const writer = box.spawn("node", ["--input-type=module", "-e", program]);
      await writer.printed(`-${count}\n`);
      expect(verifyLog(path).problems).toEqual([]);
      writer.child.kill("SIGKILL");
      return (await writer.finished).stdout.trim().split("\n");
    }),
  );
  appendEvents(path, [event("last")]);
  expect(readdirSync(join(box.root, "log")).length).toBeGreaterThan(8);
  const found = await ids(path);
  expect(written.flat().filter((id) => !found.includes(id))).toEqual([]);
  expect(verifyLog(path)).toMatchObject({ ok: true, first: 1, chainedLines: found.length });
});
