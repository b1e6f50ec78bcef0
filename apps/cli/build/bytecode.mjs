// Runs the commands whose start-up matters, in a scratch home, and keeps the bytecode that V8 made for them.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NODE_ARGUMENTS = [
  `--require=${join(import.meta.dirname, "save-bytecode.cjs")}`,
  join(import.meta.dirname, "../dist/hermes-action.js"),
];

// Its Hermes is named by path, so that a real one on this machine is never started.
const CONFIG = `# A comment.
runtime: {command: ./hermes, timeout_seconds: 10m}
presets:
  research:
    description: "Quoted text"
    toolsets:
      - web
gates: [{name: merge, tools: [terminal], input: {command: 'pr merge'}, action: deny}]
`;
const HERMES = "#!/bin/sh\necho Hermes Agent v0.18.2; echo session_id: 1 >&2\n";

const lines = (...messages) =>
  messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "build", version: "1" } };
const COMMANDS = [
  [["run", "Plan it."]],
  // The second run finds a store, and what the first learnt about Hermes.
  [["run", "--json", "Plan it."]],
  [["run", "--dry-run", "--json", "Plan it."]],
  [["gate", "--profile", "default"], JSON.stringify({ tool_name: "terminal", tool_input: { command: "ls" } })],
  [
    ["mcp"],
    lines(
      { id: 1, method: "initialize", params: hello },
      { method: "notifications/initialized" },
      { id: 2, method: "tools/list" },
    ),
  ],
];

const home = mkdtempSync(join(tmpdir(), "hermes-action-build-"));
try {
  const settings = join(home, ".config", "hermes-action");
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, "config.yaml"), CONFIG);
  writeFileSync(join(settings, "hermes"), HERMES, { mode: 0o755 });
  const options = { cwd: home, env: { HOME: home, PATH: process.env.PATH }, encoding: "utf8", timeout: 120_000 };
  spawnSync("git", ["init", "--quiet"], options);
  for (const [args, input = ""] of COMMANDS) {
    const { status, stderr } = spawnSync(process.execPath, [...NODE_ARGUMENTS, ...args], { ...options, input });
    // The command line works without bytecode, so a machine that cannot run this, as with a noexec /tmp, still builds.
    if (status !== 0) console.warn(`"${args.join(" ")}" failed, and may start more slowly: ${stderr}`);
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
