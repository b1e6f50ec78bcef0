import { isRecord, unlessRefused } from "@hermes-action/base";
import { tryHermesConfig } from "./config-file.js";
import { readEnvFile } from "./env-file.js";

/** What a profile on this machine gives its API server. Hermes' own list leaves out MCP servers. */
export function apiServerTools(home: string | undefined): { listed?: string[]; servers: string[] } | undefined {
  const config = home === undefined ? undefined : tryHermesConfig(home);
  if (!config) return undefined;
  const stated: unknown = isRecord(config.platform_toolsets) && config.platform_toolsets.api_server;
  const listed = Array.isArray(stated) ? stated.map(String) : undefined;
  const enabled = Object.entries(isRecord(config.mcp_servers) ? config.mcp_servers : {})
    .filter(([, server]) => !isRecord(server) || server.enabled !== false)
    .map(([name]) => name);
  const named = enabled.filter((name) => listed?.includes(name));
  return { listed, servers: listed?.includes("no_mcp") ? [] : named.length > 0 ? named : enabled };
}

/** Whether a profile's .env marks all that its gateway starts as inside Hermes. An unusable file does not. */
export function hasInsideMarker(home: string): boolean {
  const variables = unlessRefused(["invalid_config"], () => readEnvFile(home));
  return /^\w/.test(variables?.get("HERMES_ACTION_INSIDE")?.value ?? "");
}
