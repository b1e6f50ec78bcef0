import { type Check, type Env, pass, warn } from "@hermes-action/base";
import { profileHomes } from "@hermes-action/runtime";
import { hookFault } from "@hermes-action/runtime/hook";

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
