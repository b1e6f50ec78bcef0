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
  const bearer = (open: string): object => ({
    Authorization: `Bearer ${open}${"url" in server ? server.tokenEnv : ""}}`,
  });
  const [cursor, vsCode, gemini, desktop, openCode] =
    "url" in server
      ? [
          { url: server.url, headers: bearer("${env:") },
          { type: "http", url: server.url, headers: bearer("${env:") },
          { httpUrl: server.url, headers: bearer("${") },
          // Its config file takes local servers only.
          undefined,
          { type: "remote", url: server.url, headers: bearer("{env:") },
        ]
      : [
          server,
          { type: "stdio", ...server },
          server,
          server,
          { type: "local", command: [server.command, ...server.args], environment: server.env },
        ];
  const others = [
    ["Cursor", "~/.cursor/mcp.json", "mcpServers", cursor],
    ["VS Code", ".vscode/mcp.json", "servers", vsCode],
    ["Gemini CLI", "~/.gemini/settings.json", "mcpServers", gemini],
    ["Claude Desktop", "claude_desktop_config.json", "mcpServers", desktop],
    ["OpenCode", "opencode.json; in version 2, under mcp.servers", "mcp", openCode],
  ] as const;
  return [
    {
      client: "Claude Code",
      file: ".mcp.json",
      text: under("mcpServers", entryFor("claude-code", server, toolTimeoutSeconds)),
    },
    { client: "Codex", file: "~/.codex/config.toml", text: tomlTable(entryFor("codex", server, toolTimeoutSeconds)) },
    ...others.flatMap(([client, file, section, entry]) => (entry ? { client, file, text: under(section, entry) } : [])),
  ];
}
