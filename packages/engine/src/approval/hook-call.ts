import { sha256 } from "@hermes-action/base";
import { plainToolName, type ToolCall } from "@hermes-action/policy";
import { type HookInput, parseHookInput } from "@hermes-action/runtime/hook";

export interface HookCall extends ToolCall, Omit<HookInput, "values"> {
  /** Equal exactly for the same profile, tool, arguments and, unless it is an MCP tool, directory. */
  hash: string;
}

export function parseHookCall(text: string, profile: string): HookCall {
  const input = parseHookInput(text);
  const { tool, cwd, compactInput } = input;
  // `gh pr merge` in one repository is not `gh pr merge` in another.
  const place = tool.startsWith("mcp_") ? "" : JSON.stringify(cwd ?? null);
  return { ...input, profile, hash: sha256(`${profile}\n${plainToolName(tool)}\n${place}\n${compactInput}`) };
}
