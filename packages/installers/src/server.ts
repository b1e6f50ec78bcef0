import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute } from "node:path";
import {
  BridgeError,
  type Env,
  findProgram,
  invalidRequest,
  isInside,
  isLoopbackHost,
  isRecord,
  isTailnetHost,
  KEPT_PREFIX,
} from "@hermes-action/base";
import type { AgentId } from "./agents.js";

/** Directories that `hermes-action mcp` adds to the end of its PATH. Setting PATH itself would hide the user's own. */
const EXTRA_PATH = "HERMES_ACTION_PATH";

/** Codex drops all but a few variables. Without the last four, a Codex that Hermes started could approve. */
export const FORWARDED = [
  "HERMES_HOME",
  "HERMES_INFERENCE_PROVIDER",
  "HERMES_INFERENCE_MODEL",
  "XDG_CONFIG_HOME",
  "XDG_STATE_HOME",
  "XDG_DATA_HOME",
  "XDG_CACHE_HOME",
  "XDG_RUNTIME_DIR",
  "SSH_AUTH_SOCK",
  "PYENV_ROOT",
  ...["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"],
  "HERMES_ACTION_AUDIT_FILE",
  "HERMES_ACTION_INSIDE",
  `${KEPT_PREFIX}HERMES_ACTION_INSIDE`,
  "HERMES_ACTION_DEPTH",
  `${KEPT_PREFIX}HERMES_ACTION_DEPTH`,
];

/** A server as an agent's config file spells it. */
export type Entry = Record<string, unknown>;

export interface LocalServer {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface RemoteServer {
  url: string;
  tokenEnv?: string;
}

export type Server = LocalServer | RemoteServer;

function isTemporary(path: string, env: Env): boolean {
  const temporary = env.TMPDIR && isAbsolute(env.TMPDIR) ? env.TMPDIR : "/tmp";
  const roots = existsSync(temporary) ? [temporary, realpathSync(temporary)] : [];
  return roots.some((root) => isInside(root, path)) || /\/(_npx|dlx(-\w+)?|bunx-[^/]*|fnm_multishells)\//.test(path);
}

export interface Installation {
  node: string;
  /** The real path of our own program. */
  script: string;
  /** Hermes' program, if it was found. */
  hermes?: string;
  configPath?: string;
}

/** An entry that works whatever PATH the client has, and still will next week. */
export function localServer({ node, script, hermes, configPath }: Installation, env: Env): LocalServer {
  // A package manager's link outlives the versioned directory that it points at.
  const link = findProgram("node", env);
  const command = link && !isTemporary(link, env) && realpathSync(link) === realpathSync(node) ? link : node;
  const fleeting = [command, script].find((path) => isTemporary(path, env));
  if (fleeting) {
    throw new BridgeError(
      "install_refused",
      `${fleeting} is in a temporary or npx directory, so an entry that names it would soon stop working.`,
      "Install hermes-action for good, with npm install -g or npm link, and run this again from there.",
    );
  }
  const directories = [...new Set([hermes, command].flatMap((program) => (program ? dirname(program) : [])))];
  return {
    command,
    args: [script, "mcp", ...(configPath ? ["--config", configPath] : [])],
    env: { [EXTRA_PATH]: directories.join(delimiter) },
  };
}

/** Neither value is echoed in a refusal, since either may hold the token by mistake. */
export function remoteServer(url: string | undefined, tokenEnv: string | undefined): RemoteServer {
  const refuse = (message: string): BridgeError =>
    invalidRequest(message, "Write: --url https://HOST.TAILNET.ts.net/mcp --token-env HERMES_ACTION_TOKEN");
  if (url === undefined || tokenEnv === undefined) throw refuse("--url and --token-env go together.");
  if (!/^[A-Z_][A-Z\d_]*$/.test(tokenEnv) || /^[A-F\d]{32,}$/.test(tokenEnv))
    throw refuse("--token-env takes the name of a variable, in capitals, not the token.");
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) throw refuse("--url must be an http or https URL.");
  if (parsed.username || parsed.password || parsed.search || parsed.hash)
    throw refuse("--url must hold no credentials or query.");
  if (parsed.protocol === "http:" && !isLoopbackHost(parsed.hostname) && !isTailnetHost(parsed.hostname))
    throw refuse("Plain http would show the token to the network; it is allowed only on loopback or a tailnet.");
  if (parsed.pathname === "/") parsed.pathname = "/mcp";
  return { url: parsed.href, tokenEnv };
}

/** In the shape of the agent's config. A project's .mcp.json has Claude Code's. */
export function entryFor(agent: AgentId, server: Server, toolTimeoutSeconds: number): Entry {
  if (agent === "claude-code") {
    return "url" in server
      ? { type: "http", url: server.url, headers: { Authorization: `Bearer \${${server.tokenEnv}}` } }
      : { type: "stdio", ...server };
  }
  const connection =
    "url" in server ? { url: server.url, bearer_token_env_var: server.tokenEnv } : { ...server, env_vars: FORWARDED };
  return { ...connection, tool_timeout_sec: toolTimeoutSeconds };
}

/** The other way round, for an entry that anyone may have written. */
export function serverOf(entry: unknown): Server | undefined {
  if (!isRecord(entry)) return undefined;
  const { url, command, args, env, headers, bearer_token_env_var: variable } = entry;
  if (typeof url === "string") {
    const placeholder = isRecord(headers) ? /^Bearer \$\{(\w+)\}$/.exec(String(headers.Authorization))?.[1] : undefined;
    return { url, tokenEnv: typeof variable === "string" ? variable : placeholder };
  }
  if (typeof command !== "string") return undefined;
  const variables = Object.entries(isRecord(env) ? env : {}).map(([name, value]) => [name, String(value)]);
  return { command, args: Array.isArray(args) ? args.map(String) : [], env: Object.fromEntries(variables) };
}

/** An entry that only starts hermes-action or hermes-action-bridge, with nothing of the user's in it to lose. */
export function isPlainEntry(entry: unknown): boolean {
  const server = serverOf(entry);
  if (!isRecord(entry) || !server || "url" in server || Object.keys(server.env).length > 0) return false;
  if (Object.keys(entry).some((key) => !["type", "command", "args", "env"].includes(key))) return false;
  const line = [basename(server.command), ...server.args].join(" ");
  return /^(hermes-action|npx -y hermes-action-bridge(@[\w.]+)?|node \/.*\/(hermes-action(\.js)?|hermes-action-bridge\/dist\/cli\.js)) mcp$/.test(
    line,
  );
}
