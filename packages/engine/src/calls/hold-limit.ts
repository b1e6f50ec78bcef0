import { homeFor } from "@hermes-action/runtime";
import { hookTimeoutSeconds } from "@hermes-action/runtime/home";
import type { ConfigContext } from "../context/context.js";
import { hermesCli } from "../context/hermes.js";

const MARGIN_SECONDS = 5;

/**
 * How long a call is held: for less than Hermes waits, or a yes would go to a call that it has given up. Where the
 * plugin has not said how long that is, Hermes' version and config do.
 */
export function holdSeconds(
  context: Pick<ConfigContext, "config" | "env">,
  { profile, waitSeconds, spentSeconds = 0 }: { profile: string; waitSeconds?: number; spentSeconds?: number },
  command?: string,
): number {
  const { config, env } = context;
  const presumed = (): number =>
    hermesCli(context, env, command).mayLimitHooks() ? hookTimeoutSeconds(homeFor(env, profile)) : 0;
  const limit = (waitSeconds ?? presumed()) || Number.POSITIVE_INFINITY;
  return Math.max(0, Math.min(config.gate_wait ?? 0, limit - spentSeconds - MARGIN_SECONDS));
}
