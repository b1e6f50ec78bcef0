import type { RunOptions } from "@hermes-action/base";
import { isToolGranted } from "@hermes-action/policy";

/** The built-in toolsets that a task can open. */
const A_TOOL_OF = {
  terminal: "terminal",
  file: "write_file",
  code_execution: "execute_code",
  browser: "browser_click",
};

/** Also through a bundle such as `coding`. Without a list, Hermes has them all. */
export function opensTool(task: RunOptions | undefined, tool: string): boolean {
  return [task?.decision.toolsets, task?.settings.opens].every(
    (toolsets) => !toolsets || isToolGranted(tool, toolsets),
  );
}

/** Each of these can read any file. */
export function opensFiles(task: RunOptions | undefined): boolean {
  return [A_TOOL_OF.file, A_TOOL_OF.terminal, A_TOOL_OF.code_execution].some((tool) => opensTool(task, tool));
}

export function openedToolsets(task: RunOptions): string[] {
  return Object.entries(A_TOOL_OF).flatMap(([toolset, tool]) => (opensTool(task, tool) ? toolset : []));
}
