import { join } from "node:path";
import {
  type Check,
  type Env,
  HOOK_DEADLINE_SECONDS,
  HOOK_WRAPPER_NAME,
  isRecord,
  pass,
  readRegularFile,
  warn,
} from "@hermes-action/base";
import { parseForeignYaml } from "@hermes-action/config";
import { profileHomes } from "@hermes-action/runtime";

/** People merge the entry by hand, and Hermes lets calls through after each of these slips. */
export function hookFault(profile: string, home: string): string | undefined {
  const file = readRegularFile(join(home, "config.yaml"), 1024 * 1024);
  const config = file.ok ? parseForeignYaml(file.bytes.toString()) : undefined;
  if (!isRecord(config)) return "no readable config.yaml";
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

export function diagnoseHooks(env: Env): Check {
  const faults = [...profileHomes(env)].flatMap(([profile, home]) => {
    const fault = hookFault(profile, home);
    return fault ? `${profile} (${fault})` : [];
  });
  if (faults.length === 0) return pass("gates", "Every Hermes profile names the gate's hook.");
  return warn(
    "gates",
    `Calls can get past the gates in the Hermes profile(s) ${faults.join(", ")}. Add what \`hermes-action gate --print-hook --profile NAME\` prints to each one's config.yaml.`,
  );
}
