import fc from "fast-check";
import { expect, test } from "vitest";
import { appendBlock, removeBlock } from "../src/edit/block.js";
import { partsOf, withEntry } from "../src/edit/entry-file.js";
import { json } from "../src/edit/json.js";
import { toml } from "../src/edit/toml.js";
import { isPlainEntry, localServer } from "../src/server.js";

const ENTRY = { command: '/opt/日本 語/"node"\\', args: ["$&", "mcp"], env: { A: "b" }, tool_timeout_sec: 900 };
const withLineEnds = (text) =>
  fc.tuple(text, fc.boolean()).map(([lines, crlf]) => (crlf ? lines.replaceAll("\n", "\r\n") : lines));

function expectRoundTrip(format, text) {
  const added = withEntry(format, text, ENTRY);
  expect(partsOf(format, added.text).entry).toEqual(ENTRY);
  const updated = withEntry(format, added.text, { url: "https://x.example/mcp" }, added.inserted);
  expect(withEntry(format, updated.text, undefined, updated.inserted).text).toBe(text);
}

test("a block comes off any text without a trace", () => {
  const lines = fc.array(fc.constantFrom("", "text", "  ", "語", "old Mac\r")).map((parts) => parts.join("\n"));
  const property = fc.property(fc.option(withLineEnds(lines), { nil: undefined }), (text) => {
    const longer = appendBlock(text, "<\nblock\n>");
    expect(removeBlock(longer, [longer.indexOf("<"), longer.indexOf(">") + 1])).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an entry goes into JSON of any layout, and out again without a trace", () => {
  const servers = fc.constantFrom({}, { mcpServers: {} }, { mcpServers: { a: { command: "a" }, z: {} } });
  const document = fc.tuple(
    fc.dictionary(fc.constantFrom("a", "projects"), fc.jsonValue({ maxDepth: 2 })),
    servers,
    fc.constantFrom("", "  ", "    ", "\t"),
    fc.constantFrom("", "\n"),
  );
  const text = withLineEnds(
    document.map(([others, section, indent, end]) => JSON.stringify({ ...others, ...section }, null, indent) + end),
  );
  fc.assert(
    fc.property(text, (content) => expectRoundTrip(json, content)),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  undefined,
  "",
  "\n",
  "// only a comment",
  "{\n}",
  '{\n  // mine\n  "mcpServers": { // here\n    "a": {}, /* last */\n  },\n}\n',
])("and so for %j", (text) => {
  expectRoundTrip(json, text);
});

test.each([
  ['{"mcpServers": {\n  "a": 1, // about a\n  "hermes-action": {}\n}}', '{"mcpServers": {\n  "a": 1 // about a\n}}'],
  [
    '{"mcpServers": {\n  "hermes-action": {},\n  // about z\n  "z": 1\n}}',
    '{"mcpServers": {\n  // about z\n  "z": 1\n}}',
  ],
])("an entry that someone has moved goes without taking a comment along (%#)", (text, expected) => {
  expect(withEntry(json, text, undefined).text).toBe(expected);
});

test.each([
  undefined,
  "",
  "# only a comment",
  'model = "x"\r\n\r\n[mcp_servers.other]\r\n  command = "o" # keep\r\n',
  'note = """\n[mcp_servers.hermes-action]\n"""\n[tui]\nwhen = 1979-05-27\nx = 1',
])("an entry goes into the TOML %j, and out again without a trace", (text) => {
  expectRoundTrip(toml, text);
});

test("our tables go from the middle of a TOML file, with their subtables, and nothing else does", () => {
  const text =
    'a = 1\n\n[mcp_servers."hermes-action"]\ncommand = "x"\n\n[mcp_servers.hermes-action.env]\nA = "b"\n\n# about tui\n[tui]\n';
  expect(withEntry(toml, text, undefined).text).toBe("a = 1\n\n# about tui\n[tui]\n");
});

test.each(['mcp_servers = { other = { command = "o" } }\n', '[mcp_servers]\nhermes-action = { command = "x" }\n'])(
  "%j is refused, not mangled",
  (text) => {
    expect(() => withEntry(toml, text, ENTRY)).toThrow(/cannot be edited safely/);
  },
);

test.each([
  [{ command: "hermes-action", args: ["mcp"] }, true],
  [{ type: "stdio", command: "/usr/local/bin/hermes-action", args: ["mcp"], env: {} }, true],
  [{ command: "npx", args: ["-y", "hermes-action-bridge", "mcp"] }, true],
  [{ command: "/usr/bin/node", args: ["/lib/node_modules/hermes-action-bridge/dist/cli.js", "mcp"] }, true],
  [{ command: "hermes-action", args: ["mcp", "--config", "mine.yaml"] }, false],
  [{ command: "hermes-action", args: ["mcp"], env: { A: "b" } }, false],
  [{ command: "hermes-action", args: ["mcp"], timeout: 5 }, false],
  [{ command: "other", args: ["mcp"] }, false],
])("%j may be taken over: %s", (entry, plain) => {
  expect(isPlainEntry(entry)).toBe(plain);
});

test.each([
  "/tmp/x/hermes-action.js",
  "/home/a/.npm/_npx/1f/node_modules/x/hermes-action.js",
  "/home/a/.cache/pnpm/dlx/1f/x.js",
])("%s is no place for an entry to point at", (script) => {
  expect(() => localServer({ node: "/usr/bin/node", script }, { PATH: "/nonexistent" })).toThrow(/temporary or npx/);
});
