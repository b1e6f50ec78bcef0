import { isToolGranted } from "@hermes-action/policy";

const A_TOOL_OF = {
  terminal: "terminal",
  file: "write_file",
  code_execution: "execute_code",
  browser: "browser_click",
};

/** The built-in toolsets that a task can open. */
export const LOCAL_TOOLSETS = Object.keys(A_TOOL_OF) as (keyof typeof A_TOOL_OF)[];

/** Also through a bundle such as `coding`. Without a list, Hermes has them all. */
export function opensToolset(toolsets: readonly string[] | undefined, toolset: keyof typeof A_TOOL_OF): boolean {
  return !toolsets || isToolGranted(A_TOOL_OF[toolset], toolsets);
}
