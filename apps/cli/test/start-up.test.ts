import { chmodSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI, sandbox } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";

const PRINT_LOADED_FILES = 'process.on("exit", () => console.error(JSON.stringify(Object.keys(require.cache))));';

const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
const LIST_TOOLS = [{ method: "initialize", params: hello }, { method: "tools/list" }]
  .map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`)
  .join("");

// Limits on code, which unlike time do not depend on the machine. `const { x } = v` alone keeps all of valibot.
test.each([
  ["gate --profile default", 205, '{"tool_name": "terminal"}', /wal_checkpoint/],
  ["gate --profile gated", 305, '{"tool_name": "terminal", "tool_input": {"command": "ls"}}', /wal_checkpoint/],
  ["run --dry-run hi", 310, "", /wal_checkpoint/],
  ["run hi", 620, "", /One approval takes at most|validatePattern/],
  ["mcp", 405, LIST_TOOLS, /wal_checkpoint|node:child_process|strictTuples/],
])("%s loads at most %i kB of code", async (words, limit, input, unneeded) => {
  const box = sandbox();
  box.userConfig("gates: [{name: a, profiles: [gated], tools: [terminal], input: {command: push}, action: deny}]");
  const args = ["-r", box.write("listener.cjs", PRINT_LOADED_FILES), CLI, ...words.split(" ")];
  const { code, stderr } = await box.spawn("node", args, { input, env: { NODE_OPTIONS: undefined } }).finished;
  expect(code).toBe(0);
  const files = JSON.parse(stderr.trim().split("\n").at(-1)).filter((path) => !path.endsWith(".node"));
  const source = files.map((path) => readFileSync(path, "latin1")).join("");
  expect(source.length / 1000).toBeLessThan(limit);
  expect([/launchctl|gateway_state/, unneeded].flatMap((pattern) => source.match(pattern)?.[0] ?? [])).toEqual([]);
});

describe("Node's compile cache", () => {
  /** The directory that the command asks for. Node 20 has no such cache, so the function is put in its place. */
  async function cacheOf(box, env = {}) {
    const spy = box.write("spy.cjs", 'require("module").enableCompileCache = (path) => process.stderr.write(path);');
    const { code, stderr } = await box.spawn("node", ["-r", spy, CLI, "--version"], { env }).finished;
    expect(code).toBe(0);
    return stderr;
  }

  test("lies in a private directory of the user's, and never in the project", async () => {
    const box = sandbox("none");
    const directory = join(box.home, ".cache/hermes-action");
    expect(await cacheOf(box, { XDG_CACHE_HOME: "relative" })).toBe(directory);
    expect(statSync(directory).mode & 0o777).toBe(0o700);
    expect(await cacheOf(box, { XDG_CACHE_HOME: box.root })).toBe(join(box.root, "hermes-action"));
    expect(await cacheOf(box, { HOME: "relative" })).toBe("");
  });

  test("is not used where others could write, or where it cannot be made", async () => {
    const box = sandbox("none");
    const directory = join(box.home, ".cache/hermes-action");
    mkdirSync(directory, { recursive: true });
    chmodSync(directory, 0o777);
    expect(await cacheOf(box)).toBe("");
    expect(await cacheOf(box, { XDG_CACHE_HOME: box.write("file", "") })).toBe("");
  });
});
