/** No tool has this name. The gate blocks it once it has read its config, which shows that a hook works. */
export const SELF_TEST_TOOL = "hermes-action:self-test";
export const SELF_TEST_REASON = "The gate is working.";

/** What Hermes would send the hook for a call of that tool. */
export function selfTestInput(cwd: string): string {
  return JSON.stringify({ hook_event_name: "pre_tool_call", tool_name: SELF_TEST_TOOL, tool_input: {}, cwd });
}
