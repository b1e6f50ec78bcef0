import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnose } from "../src/hermes-cli/diagnose.js";
import { separateNotices } from "../src/hermes-cli/notices.js";
import { StreamJsonReader } from "../src/hermes-cli/stream-json.js";
import { stderrReader, textReader } from "../src/hermes-cli/transcript.js";

const FRAGMENTS = [
  ...["\n", "\r\n", " ", "  ", ",", "+", "-", "x", "語", "\0"],
  ...["Warning: Unknown toolsets: ", "no_mcp", "  ┊ review diff", "a → b", "@@ -1,9 +1,9 @@", "┌─ Reasoning ─"],
  ...[
    "  ⚠️  DANGEROUS COMMAND:",
    "  Choice [",
    "⚠️ No reply: ",
    "(empty)",
    "Error: ",
    "session_id: ",
    "↻ Resumed session ",
  ],
];
const output = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 30, size: "max" });

function readStream(...lines) {
  const events = [];
  const reader = new StreamJsonReader((event) => events.push(event));
  reader.push(Buffer.from(lines.join("\n")));
  return { events, ...reader.end(false) };
}

test("of any text output, the answer is one unchanged piece, and the rest is in the notices", () => {
  const property = fc.property(output, fc.boolean(), (text, failed) => {
    const { answer, notices } = separateNotices(text, failed);
    expect(text).toContain(answer);
    const letters = (whole) => [...whole.replaceAll("\r", "")].sort();
    expect(letters(answer + notices)).toEqual(letters(text));
    expect(diagnose(notices).text.length).toBeLessThanOrEqual(notices.length);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("any bytes read the same however they are split", () => {
  const bytes = fc.oneof(fc.uint8Array(), output).map((content) => Buffer.from(content));
  const readers = [textReader, (note) => new StreamJsonReader(note), (note) => stderrReader(true, note)];
  const property = fc.property(bytes, fc.nat(), fc.constantFrom(...readers), (all, cut, open) => {
    const read = (...chunks) => {
      const seen = [];
      const reader = open((event) => seen.push(event));
      for (const chunk of chunks) reader.push(chunk);
      return [reader.end(false), seen];
    };
    const at = cut % (all.length + 1);
    expect(read(all.subarray(0, at), all.subarray(at))).toEqual(read(all));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("events with fields of any type give a transcript that can be stored, and every tool call is seen", () => {
  const field = fc.oneof(
    fc.json({ maxDepth: 1 }),
    fc.constantFrom("1e999", "1e300", "-1", "256", "0.5", "0", '"--yolo"', '{"input":1e999,"output":1}'),
  );
  const fields = fc.dictionary(fc.constantFrom("text", "name", "session_id", "exit_code", "tokens", "error"), field);
  const event = fc.tuple(fc.constantFrom("system", "text", "tool_use", "tool_result", "result"), fields);
  const property = fc.property(fc.array(event, { maxLength: 4 }), (events) => {
    const lines = events.map(
      ([type, rest]) =>
        `{"type":"${type}"${Object.entries(rest)
          .map(([name, json]) => `,"${name}":${json}`)
          .join("")}}`,
    );
    const read = readStream(...lines);
    expect(JSON.parse(JSON.stringify(read))).toEqual(read);
    expect(read.exitCode ?? 0).toBe((read.exitCode ?? 0) & 255);
    expect(read.sessionId ?? "id").toMatch(/^\w/);
    const calls = events.filter(([type]) => type === "tool_use");
    expect(read.events.filter(({ type }) => type === "tool")).toHaveLength(calls.length);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ["deep", `${"[".repeat(100_000)}${"]".repeat(100_000)}`],
  ["wide", `[${"0,".repeat(1_000_000)}0]`],
])("a tool call whose input is too %s is still seen, and so is the result", (_, json) => {
  const read = readStream(
    `{"input":${json},"name":"terminal","type":"tool_use"}`,
    `{"type":"result","tokens":${json},"text":"done"}`,
  );
  expect(read).toMatchObject({ events: [{ type: "tool", name: "terminal" }], answer: "done\n", notices: "" });
});
