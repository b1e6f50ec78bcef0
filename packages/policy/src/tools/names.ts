import { serverId } from "../gates.js";

export interface ToolName {
  server?: string;
  tool: string;
}

/** Every way to read Hermes' name as a server's and its tool's. Either may hold the separator. */
export function possibleSplits(name: string): Required<ToolName>[] {
  // Hermes' names have at most 64 characters; the bound keeps a made-up one from costing quadratic time.
  const [, prefix, rest = ""] = /^(mcp__|connectors__|mcp_)(.{1,256})$/.exec(name) ?? [];
  const separator = prefix === "mcp_" ? "_" : "__";
  return [...rest.matchAll(new RegExp(`(?<=.)(?=${separator}.)`, "g"))].map(({ index }) => ({
    server: rest.slice(0, index),
    tool: rest.slice(index + separator.length),
  }));
}

/**
 * The server, spelt as in `knownServers` if it is there, and the tool. Hermes 0.14's `mcp_srv_tool` splits only at a
 * known server. A name that could belong to two servers comes back whole, like that of a built-in tool.
 */
export function splitToolName(name: string, knownServers: readonly string[]): ToolName {
  const splits = possibleSplits(name);
  const known = splits.flatMap(({ server, tool }) =>
    [...new Set(knownServers)]
      .filter((one) => serverId(one) === serverId(server))
      .map((one) => ({ server: one, tool })),
  );
  const [only, another] = known.length === 0 && /^(mcp|connectors)__/.test(name) ? splits : known;
  return only && !another ? only : { tool: name };
}
