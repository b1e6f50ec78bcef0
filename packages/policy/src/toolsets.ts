/** Hermes has no flag for "no tools". This name keeps MCP servers out, and alone it gives no tools at all. */
export const NO_MCP = "no_mcp";

// Later versions rename tools (`todo` became `todo_list`) but keep the toolsets, so these match by stem.
const READING: ReadonlyMap<string, RegExp> = new Map([
  ["web", /^web_(search|extract)$/],
  ["search", /^web_search$/],
  ["x_search", /^x_search$/],
  ["vision", /^vision_analyze$/],
  ["video", /^video_analyze$/],
  ["todo", /^todo(_|$)/],
  ["clarify", /^clarify$/],
  ["session_search", /^session_search$/],
  ["feishu_doc", /^feishu_doc_read$/],
  ["moa", /^mixture_of_agents$/],
  ["context_engine", /^lcm_/],
]);

const ACTING: ReadonlyMap<string, RegExp> = new Map([
  ["terminal", /^(terminal|process)(_|$)/],
  ["file", /^(read_file|search_files|write_file|patch)$/],
  ["code_execution", /^execute_code$/],
  ["browser", /^(browser_|web_search$)/],
  ["computer_use", /^computer_use$/],
  ["delegation", /^delegate_task$/],
  ["cronjob", /^cronjob(_|$)/],
  ["skills", /^skills?_/],
  ["memory", /^memory$/],
  ["messaging", /^send_message$/],
  ["image_gen", /^image_generate$/],
  ["video_gen", /^(video_generate$|xai_video_)/],
  ["bfl", /^bfl_/],
  ["tts", /^text_to_speech$/],
  ["safe", /^(web_search|web_extract|vision_analyze|image_generate)$/],
  ["homeassistant", /^ha_/],
  ["kanban", /^kanban_/],
  ["project", /^project_/],
  ["discord", /^discord$/],
  ["discord_admin", /^discord_admin$/],
  ["yuanbao", /^yb_/],
  ["feishu_drive", /^feishu_drive_/],
  ["spotify", /^spotify_/],
  ["connections", /^(connectors__|manage_connections$)/],
]);

/** The toolsets that act among those Hermes loads when it is given no list. */
export const ACTING_BY_DEFAULT: readonly string[] = [
  "terminal",
  "file",
  "code_execution",
  "browser",
  "delegation",
  "cronjob",
  "skills",
  "memory",
];

function isBundle(toolset: string): boolean {
  return /^(all|\*|debugging|coding|hermes-.+)$/.test(toolset);
}

export function acts(toolset: string): boolean {
  return ACTING.has(toolset) || isBundle(toolset);
}

/** Any name that Hermes does not ship is an MCP server, or a plugin's toolset. */
export function isExternal(toolset: string): boolean {
  return toolset !== NO_MCP && !READING.has(toolset) && !acts(toolset);
}

function provides(toolset: string, tool: string): boolean {
  if (isBundle(toolset)) return true;
  if (!isExternal(toolset)) return (READING.get(toolset) ?? ACTING.get(toolset))?.test(tool) ?? false;
  // A plugin names its tools freely, so only a tool known to belong elsewhere can be ruled out.
  if (!tool.startsWith("mcp_"))
    return tool !== "tool_call" && ![...READING.values(), ...ACTING.values()].some((tools) => tools.test(tool));
  const server = toolset.replace(/^mcp-/, "").replace(/\W/g, "_");
  return tool.startsWith(`mcp_${server}_`) || tool.startsWith(`mcp__${server}__`);
}

// From 0.20 Hermes adds these to any toolsets, to look up the tools that it does not list.
const LOOKUP = /^tool_(search|describe)$/;

/** Whether a tool that Hermes reports can come from the toolsets it was given. */
export function isToolGranted(tool: string, toolsets: readonly string[]): boolean {
  return LOOKUP.test(tool) || toolsets.some((toolset) => provides(toolset, tool));
}
