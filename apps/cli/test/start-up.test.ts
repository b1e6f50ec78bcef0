import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI, sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";

const LISTENER = `process.on("hermes-action:chunk", ({ origin, script }) =>
  console.error(JSON.stringify({ source: origin.toString(), hasBytecode: script.cachedDataRejected === false })));`;

function copyInstallation(box) {
  const dist = join(box.root, "copy");
  cpSync(dirname(CLI), dist, { recursive: true });
  return dist;
}

// Limits on code, which unlike time do not depend on the machine. `const { x } = v` alone keeps all of valibot.
test.each([
  ["gate --profile default", 200, '{"tool_name": "terminal"}'],
  ["run --dry-run hi", 300, ""],
  ["mcp", 470, ""],
])("%s loads at most %i kB of code, all of it with bytecode", async (words, limit, input) => {
  const box = sandbox();
  box.userConfig("gates: []");
  const args = ["-r", box.write("listener.cjs", LISTENER), CLI, ...words.split(" ")];
  const { code, stderr } = await box.spawn("node", args, { input }).finished;
  const chunks = stderr.match(/^\{"source".*/gm).map((line) => JSON.parse(line));
  const source = chunks.map(({ source }) => source).join("");
  expect([code, chunks.filter(({ hasBytecode }) => !hasBytecode).length]).toEqual([0, 0]);
  expect(source.length / 1000).toBeLessThan(limit);
  expect(source.match(/launchctl|gateway_state|wal_checkpoint/g)).toBe(null);
});

test("bytecode is not used for a file that has changed, even if its length has not", async () => {
  const box = sandbox("none");
  const dist = copyInstallation(box);
  for (const path of readdirSync(dist).flatMap((name) => (name.endsWith(".js") ? join(dist, name) : [])))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("Hand a request", "Pass a request"));
  const { stdout } = await box.spawn("node", [join(dist, "hermes-action.js"), "--help"]).finished;
  expect(stdout).toContain("Pass a request");
});

test("a SQLite driver that is not in a node_modules above is still found by Node's own search", async () => {
  const box = sandbox("none");
  const args = [join(copyInstallation(box), "hermes-action.js"), "jobs", "list", "--json"];
  const env = { NODE_PATH: join(dirname(CLI), "../node_modules") };
  expect(await box.spawn("node", args, { env }).finished).toMatchObject({ code: 0, stdout: "[]\n" });
});
