import { readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startServer, TOKEN } from "../../fixtures/dist/mcp-client.js";
import { CLI, sandbox } from "../../fixtures/dist/vitest.js";
import { AGENTS, claude, codex, linkAgents } from "./agents.js";
import { dataIn, startModel } from "./model.js";

const root = join(import.meta.dirname, "../..");
const plan = () => ({ tool: "hermes_plan", args: { prompt: "x" } });
const failures = async (box, env) =>
  (await box.json(["doctor"], { env })).checks.filter(({ status }) => status !== "pass");

describe.each(Object.entries(AGENTS))("%s", (_, agent) => {
  test.each(["this machine", "a remote host"])(
    "has the skill and can delegate to %s after install all",
    async (where) => {
      const box = sandbox();
      const model = await startModel(plan);
      const env = { ...linkAgents(box), ...agent.configure(box, model), HOST_TOKEN: TOKEN };
      if (agent === codex) {
        // A busy machine can miss the second that Codex waits for a server.
        const path = join(box.home, ".codex/config.toml");
        box.write(path, `mcp_optional_startup_grace_ms = 30000\n${readFileSync(path, "utf8")}`);
      }
      const host = where === "a remote host" && (await startServer(box, ["--token-env", "T"], { env: { T: TOKEN } }));
      const remote = host ? ["--url", host.url, "--token-env", "HOST_TOKEN"] : [];
      const warnings = host ? [expect.stringContaining("its plugin was skipped")] : [];
      expect(await box.json(["install", "all", ...remote], { env })).toMatchObject({ ok: true, warnings });
      // A remote install leaves the Hermes of this machine without the plugin.
      expect(await failures(box, env)).toMatchObject(host ? [{ id: "plugin", status: "warn" }] : []);

      await agent.headless(box, env);
      expect(model.results.map(dataIn)).toMatchObject([{ status: "succeeded" }]);
      expect(model.requests[0]).toContain(
        agent === claude ? "Hand real-world work to Hermes" : "hermes-action-bridge/SKILL.md",
      );
    },
  );
});

test("uninstall gives back the user's bytes, which both CLIs would have reformatted", async () => {
  const box = sandbox();
  const env = linkAgents(box);
  const toml = box.write(
    "../home/codex.toml",
    '\ufeff# mine\r\nmodel   = "x"\r\n\r\n[mcp_servers.other]\r\n  command = "o" # keep',
    0o640,
  );
  symlinkSync(toml, join(box.home, ".codex/config.toml"));
  const json = box.write("../home/.claude.json", '{\n    "numStartups":   3\n}\n', 0o644);
  const state = () => [toml, json].map((path) => [readFileSync(path, "latin1"), statSync(path).mode]);
  const before = state();
  const actions = async (...args) => new Set((await box.json(args, { env })).changes.map(({ action }) => action));
  for (const [command, action] of [
    ["install", "created"],
    ["install", "unchanged"],
    ["uninstall", "removed"],
  ]) {
    expect(await actions(command, "all")).toEqual(new Set([action]));
  }
  expect(state()).toEqual(before);
});

test("the vendors' tools accept the plugins, which bring the server", async () => {
  const box = sandbox();
  const env = linkAgents(box);
  box.write("../bin/hermes-action", `#!/bin/sh\nexec node "${CLI}" "$@"\n`, 0o755);
  const run = async (program, ...args) => {
    const { code, stdout, stderr } = await box.spawn(program, args, { env, input: "" }).finished;
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  for (const path of [root, join(root, "plugins/hermes-action")])
    await run("claude", "plugin", "validate", path, "--strict");
  for (const [program, verb] of [
    ["claude", "install"],
    ["codex", "add"],
  ]) {
    await run(program, "plugin", "marketplace", "add", root);
    await run(program, "plugin", verb, "hermes-action@hermes-action-bridge");
  }
  expect(await run("claude", "mcp", "list")).toContain("plugin:hermes-action:hermes-action");
  expect(JSON.parse(await run("codex", "mcp", "get", "hermes-action", "--json"))).toMatchObject({
    tool_timeout_sec: 900,
    transport: { command: "hermes-action", env_vars: expect.arrayContaining(["HERMES_HOME"]) },
  });
});
