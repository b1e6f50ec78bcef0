import { ENTRY_NAME } from "../agents.js";
import { tomlTable } from "../edit/toml.js";
import { entryFor, type Server } from "../server.js";

export interface Snippet {
  client: string;
  /** Where it goes. */
  file: string;
  text: string;
}

const under = (section: string, entry: object): string =>
  JSON.stringify({ [section]: { [ENTRY_NAME]: entry } }, null, 2);

/** For people who edit their client's config themselves. Each client has its own way to name a variable. */
export function snippetsFor(server: Server, toolTimeoutSeconds: number): Snippet[] {
  const isRemote = "url" in server;
  const remote = (open: string, urlKey = "url"): object | false =>
    isRemote && { [urlKey]: server.url, headers: { Authorization: `Bearer ${open}${server.tokenEnv}}` } };
  const vsCode = { type: isRemote ? "http" : "stdio", ...(remote("${env:") || server) };
  const openCode = isRemote
    ? { type: "remote", ...remote("{env:") }
    : { type: "local", command: [server.command, ...server.args], environment: server.env };
  const snippets: [client: string, file: string, text: string | false][] = [
    ["Claude Code", ".mcp.json", under("mcpServers", entryFor("claude-code", server, toolTimeoutSeconds))],
    ["Codex", "~/.codex/config.toml", tomlTable(entryFor("codex", server, toolTimeoutSeconds))],
    ["Cursor", "~/.cursor/mcp.json", under("mcpServers", remote("${env:") || server)],
    ["VS Code", ".vscode/mcp.json", under("servers", vsCode)],
    ["Gemini CLI", "~/.gemini/settings.json", under("mcpServers", remote("${", "httpUrl") || server)],
    // Its config file takes local servers only.
    ["Claude Desktop", "claude_desktop_config.json", !isRemote && under("mcpServers", server)],
    ["OpenCode", "opencode.json; in version 2, under mcp.servers", under("mcp", openCode)],
  ];
  return snippets.flatMap(([client, file, text]) => (text ? { client, file, text } : []));
}
