// The real Codex and Claude Code, inside a sandbox.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startServer, TOKEN } from "../../fixtures/dist/mcp-client.js";
import type { Finished, Running } from "../../fixtures/dist/processes.js";
import { CLI, type Sandbox } from "../../fixtures/dist/vitest.js";
import { type Model, SERVER } from "./model.js";

type Env = Record<string, string>;

const PROMPT = "Go ahead.";
const TOKEN_VARIABLE = "BRIDGE_TOKEN";

/**
 * Puts `codex` and `claude` on the sandbox's PATH, and returns what they need on top of its environment. They keep
 * their files in the usual places under its home.
 */
export function linkAgents(box: Sandbox): Env {
  const directory = process.env.HERMES_ACTION_CLIENTS_DIR;
  const isOffline = Object.values(networkInterfaces()).every((addresses) => addresses?.every((a) => a.internal));
  if (!directory || !isOffline) throw new Error("The real clients run only offline. Use `npm run test:clients`.");
  const executables = {
    codex: "@openai/codex/bin/codex.js",
    // Without its install script, the main package has only a placeholder.
    claude: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  };
  for (const [name, path] of Object.entries(executables)) {
    const executable = join(directory, "node_modules", path);
    if (!existsSync(executable)) throw new Error(`${executable} is missing. Remove ${directory} to install afresh.`);
    symlinkSync(executable, join(box.root, "bin", name));
  }
  mkdirSync(join(box.home, ".codex"), { recursive: true });
  return {
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_ERROR_REPORTING: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
}

/** How a client reaches the bridge. */
export type Route = { command: string; args: string[] } | { url: string; token: string };

export const ROUTES: Record<"stdio" | "HTTP", (box: Sandbox) => Promise<Route>> = {
  stdio: async () => ({ command: process.execPath, args: [CLI, "mcp"] }),
  async HTTP(box) {
    const { url } = await startServer(box, ["--token-env", "TOKEN"], { env: { TOKEN } });
    return { url, token: TOKEN };
  },
};

/** Is given a form's message, and answers it. */
export type Person = (message: string) => unknown;

export interface Agent {
  /** Writes the client's settings, and returns the environment that goes with them. Without a route, it has no server. */
  configure(box: Sandbox, model: Model, route?: Route): Env;
  /** One turn with nobody there. */
  headless(box: Sandbox, env: Env): Promise<Finished>;
  /** One turn through the client's protocol for frontends, which passes forms on. */
  attended(box: Sandbox, env: Env, person: Person): Promise<void>;
}

const tokenFor = (route?: Route): Env => (route && "token" in route ? { [TOKEN_VARIABLE]: route.token } : {});

function send({ child }: Running, message: object): void {
  child.stdin.write(`${JSON.stringify(message)}\n`);
}

/** The JSON lines that a client prints. The reader must leave before they end. */
async function* messagesOf<Message>(client: Running): AsyncGenerator<Message> {
  for await (const line of createInterface({ input: client.child.stdout })) yield JSON.parse(line);
  throw new Error(`The client ended before its turn did: ${(await client.finished).stderr}`);
}

interface CodexMessage {
  id?: number | string;
  method?: string;
  params?: { message?: string };
  result?: { thread?: { id: string } };
  error?: { message: string };
}

export const codex: Agent = {
  configure(box, model, route) {
    const lines = [
      'model = "mock"',
      'model_provider = "mock"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "feedback.enabled = false",
      "[model_providers.mock]",
      'name = "mock"',
      `base_url = "${model.url}/v1"`,
      'wire_api = "responses"',
      'env_key = "MOCK_KEY"',
    ];
    if (route) {
      const address = "url" in route ? { url: route.url, bearer_token_env_var: TOKEN_VARIABLE } : route;
      // Codex waits only for a required server. Its own prompts are off, so that only the bridge's form guards an action.
      const entry = { ...address, required: true, default_tools_approval_mode: "approve" };
      lines.push(`[mcp_servers.${SERVER}]`);
      for (const [key, value] of Object.entries(entry)) lines.push(`${key} = ${JSON.stringify(value)}`);
    }
    box.write(join(box.home, ".codex", "config.toml"), `${lines.join("\n")}\n`);
    return { MOCK_KEY: "dummy", ...tokenFor(route) };
  },

  headless: (box, env) => box.spawn("codex", ["exec", "--skip-git-repo-check", PROMPT], { env, input: "" }).finished,

  async attended(box, env, person) {
    const client = box.spawn("codex", ["app-server"], { env });
    send(client, { id: "hello", method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
    for await (const { id, method, params, result, error } of messagesOf<CodexMessage>(client)) {
      if (error) throw new Error(`Codex refused ${id}: ${error.message}`);
      if (method === "turn/completed") return;
      if (method === "mcpServer/elicitation/request") send(client, { id, result: await person(params?.message ?? "") });
      if (id === "hello") {
        send(client, { method: "initialized" });
        send(client, { id: "thread", method: "thread/start", params: {} });
      }
      if (id === "thread") {
        const turn = { threadId: result?.thread?.id, input: [{ type: "text", text: PROMPT }] };
        send(client, { id: "turn", method: "turn/start", params: turn });
      }
    }
  },
};

interface ClaudeMessage {
  type: string;
  request_id?: string;
  request?: { subtype: string; message?: string };
}

const ALLOW_TOOLS = ["--allowedTools", `mcp__${SERVER}`];

export const claude: Agent = {
  configure(box, model, route) {
    if (route) {
      const entry =
        "url" in route
          ? { type: "http", url: route.url, headers: { Authorization: `Bearer \${${TOKEN_VARIABLE}}` } }
          : { type: "stdio", ...route };
      box.write(join(box.home, ".claude.json"), JSON.stringify({ mcpServers: { [SERVER]: entry } }));
    }
    return { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "dummy", ...tokenFor(route) };
  },

  headless: (box, env) => box.spawn("claude", ["-p", PROMPT, ...ALLOW_TOOLS], { env, input: "" }).finished,

  async attended(box, env, person) {
    const formats = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
    const client = box.spawn("claude", ["-p", ...formats, ...ALLOW_TOOLS], { env });
    send(client, { type: "user", message: { role: "user", content: PROMPT } });
    for await (const { type, request_id, request } of messagesOf<ClaudeMessage>(client)) {
      if (type === "result") return;
      if (request?.subtype !== "elicitation") continue;
      const response = await person(request.message ?? "");
      send(client, { type: "control_response", response: { subtype: "success", request_id, response } });
    }
  },
};

export const AGENTS = { Codex: codex, "Claude Code": claude };
