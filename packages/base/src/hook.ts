// What the printed gate hook says, and so what `doctor` and `host verify` look for in a profile's config.
import { isRecord } from "./objects.js";

/** The wrapping shell's `$0`. */
export const HOOK_WRAPPER_NAME = "hermes-action-gate";

/** When the wrapper blocks. Hermes lets the call through if its own timeout comes first. */
export const HOOK_DEADLINE_SECONDS = 285;

/** No tool has this name. The gate blocks it once it has read its config, which shows that a hook works. */
export const SELF_TEST_TOOL = "hermes-action:self-test";
export const SELF_TEST_REASON = "The gate is working.";

/** People merge the entry by hand, and Hermes lets calls through after each of these slips. */
export function hookEntryFault(config: Record<string, unknown>, profile: string): string | undefined {
  const entries: unknown = isRecord(config.hooks) && config.hooks.pre_tool_call;
  const entry = (Array.isArray(entries) ? entries : [])
    .filter(isRecord)
    .find(({ command }) => `${command} `.includes(` gate --profile ${profile} `));
  if (!entry) return "no hook for this profile";
  if (!String(entry.command).includes(HOOK_WRAPPER_NAME)) return "the hook lacks its wrapper";
  if (!(Number(entry.timeout) > HOOK_DEADLINE_SECONDS)) return "the hook's timeout is too short";
  if (entry.matcher) return "a matcher keeps tools from the hook";
  return config.hooks_auto_accept === true ? undefined : "hooks_auto_accept is not true";
}
