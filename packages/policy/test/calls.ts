/** A call as the engine reads it: a string as it is, anything else as JSON. */
export function call(tool, args = {}, more = {}) {
  const values = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return { profile: "dev", tool, values: new Map(values), ...more };
}

/** A call of an MCP tool in each way that it can arrive: from the plugin, and by either of Hermes' names alone. */
export function spellings(server, tool, args = {}, more = {}) {
  const [id, name] = [server, tool].map((part) => part.replace(/\W/g, "_"));
  return [
    call(`mcp__${id}__${name}`, args, { server, serverTool: tool, ...more }),
    call(`mcp_${id}_${name}`, args, { server, ...more }),
    call(`mcp__${id}__${name}`, args, more),
    call(`mcp_${id}_${name}`, args, more),
  ];
}
