import type { GateRule } from "@hermes-action/base";
import { fitsGlob } from "./patterns/glob.js";

export interface Gate extends GateRule {
  /** It denies only because its pattern took too long on this call. */
  isUndecided?: true;
}

export interface ToolCall {
  profile: string;
  /** As Hermes names it. */
  tool: string;
  /** The MCP server's name in Hermes' config. */
  server?: string;
  /** The tool as its server names it. */
  serverTool?: string;
  readOnlyHint?: boolean;
  /** Each argument as text: a string as it is, anything else as JSON. */
  values: ReadonlyMap<string, string>;
}

/** One spelling for both of Hermes', which also turns every other character of a name into an underscore. */
export function plainToolName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d*?]+/g, "_");
}

/** How Hermes' name for a tool of an MCP server, or of a hosted connector, starts. */
export const HERMES_PREFIX = /^(mcp_|connectors__)/;

/** One spelling of a server's name, as Hermes puts it into those of its tools. */
export function serverId(name: string): string {
  return name.toLowerCase().replace(/\W/g, "_");
}

/** Hermes knows a server's toolset by its name, with or without `mcp-`. */
export function isToolsetOf(server: string, toolset: string): boolean {
  return [server, `mcp-${server}`].map(serverId).includes(serverId(toolset));
}

function matchesGlob(glob: string, name: string): boolean {
  return fitsGlob(plainToolName(glob), plainToolName(name));
}

/** The tool's name within a server, if Hermes' name for it can be read as that server's. */
function nameWithin(server: string, tool: string): string | undefined {
  const id = serverId(server);
  const prefix = [`mcp__${id}__`, `mcp_${id}_`, `connectors__${id}__`].find((start) =>
    serverId(tool).startsWith(start),
  );
  return prefix && tool.slice(prefix.length);
}

/** The names by which a gate's globs may know the tool: none if it is another server's. */
function namesFor({ server, action }: Gate, call: Omit<ToolCall, "values">): string[] {
  if (server === undefined) return [call.tool];
  const spelt = nameWithin(server, call.tool);
  if (call.server !== undefined && serverId(call.server) === serverId(server)) {
    return [call.serverTool ?? spelt ?? call.tool, ...(spelt === undefined ? [] : [spelt])];
  }
  // `mcp_a_b_send` can be read as server a's. A gate that lets calls through must not profit from that.
  const opensAnothers = call.server !== undefined && (action === "allow" || action === "job-only");
  return spelt === undefined || opensAnothers ? [] : [spelt];
}

export function coversTool(gate: Gate, call: Omit<ToolCall, "values">): boolean {
  if (gate.profiles && !gate.profiles.includes(call.profile)) return false;
  return namesFor(gate, call).some((name) =>
    gate.tools.some((glob) => matchesGlob(glob, name) || (HERMES_PREFIX.test(glob) && matchesGlob(glob, call.tool))),
  );
}
