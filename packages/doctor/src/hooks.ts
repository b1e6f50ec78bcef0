import { type Check, pass, warn } from "@hermes-action/base";
import { holdSeconds } from "@hermes-action/engine";
import type { ConfigContext } from "@hermes-action/engine/context";
import { profileHomes } from "@hermes-action/runtime";
import { hookFailsClosed, hookFault, raiseHookLimit } from "@hermes-action/runtime/hook";

type ConfigAndEnv = Pick<ConfigContext, "config" | "env">;

function shortcomingsOf(context: ConfigAndEnv, profile: string, home: string): string[] {
  const seconds = holdSeconds(context, { profile });
  return [
    !hookFailsClosed(profile, home) &&
      `${profile}: Hermes makes a call whose hook it cannot start. Add \`fail_closed: true\` to the hook's entry.`,
    seconds < (context.config.gate_wait ?? 0) &&
      `${profile}: a call is held for only ${seconds} s, since Hermes then gives up on its hook. Run: ${raiseHookLimit(profile)}`,
  ].filter((text) => typeof text === "string");
}

export function diagnoseHooks(context: ConfigAndEnv): Check {
  const faults: string[] = [];
  const lines: string[] = [];
  for (const [profile, home] of profileHomes(context.env)) {
    const fault = hookFault(profile, home);
    if (fault) faults.push(`${profile} (${fault})`);
    else lines.push(...shortcomingsOf(context, profile, home));
  }
  if (faults.length > 0)
    lines.unshift(
      `Calls can get past the gates in the Hermes profile(s) ${faults.join(", ")}. Add what \`hermes-action gate --print-hook --profile NAME\` prints to each one's config.yaml.`,
    );
  return lines.length > 0
    ? warn("gates", lines.join("\n"))
    : pass("gates", "Every Hermes profile names the gate's hook.");
}
