// This starts once per tool call, so an allowed call loads no more than the config and the rules.

import { BridgeError, type Env, RUN_SECRET } from "@hermes-action/base";
import { type Config, loadConfig, userConfigPath } from "@hermes-action/config";
import { coversTool, decidingGate, type Gate, verdictOf } from "@hermes-action/policy";
import { SELF_TEST_REASON, SELF_TEST_TOOL } from "@hermes-action/runtime/hook";
import { staysWithin } from "./files.js";
import { parseHookCall } from "./hook-input.js";

export { type Gate, verdictOf };

export interface GateOptions {
  cwd: string;
  env: Env;
  profile: string;
  configPath?: string;
  /** Ends a hold early. */
  signal: AbortSignal;
}

/** Undefined lets the call pass; text is the reason for blocking it. */
export type Block = string | undefined;

/** Never a project's file: Hermes may be working in any directory. A missing file is an error, and so blocks. */
function gateConfig({ cwd, env, configPath = userConfigPath(env) }: Omit<GateOptions, "signal">): Config {
  return loadConfig({ cwd, env, configPath }).config;
}

/** It throws on any fault, and the caller must block then. */
export async function judgeCall(hookInput: string, options: GateOptions): Promise<Block> {
  if (!/^[a-z0-9][a-z0-9_-]{0,63}$/.test(options.profile)) {
    throw new BridgeError(
      "invalid_request",
      "--profile must name the Hermes profile.",
      "`hermes-action gate --print-hook --profile NAME` prints the entry.",
    );
  }
  const { gates = [] } = gateConfig(options);
  const call = parseHookCall(hookInput, options.profile);
  if (call.tool === SELF_TEST_TOOL) return SELF_TEST_REASON;
  const gate = decidingGate(gates, call, (directories) => staysWithin(call, directories));
  if (gate && gate.action !== "allow") return (await import("./enforce.js")).enforce(gate, call, options);
  // A follow-up job must not slip past a gate's `input` patterns by changing the arguments that were approved.
  const missed = options.env[RUN_SECRET] && gates.find((other) => other.action !== "allow" && coversTool(other, call));
  if (gate || !missed) return undefined;
  return (await import("./enforce.js")).refuseChangedCall(missed, call, options);
}

export const isUnconditional = ({ input = {}, within }: Gate): boolean => Object.keys(input).length === 0 && !within;

/** The gates that can decide about a tool, in order: those that depend on its arguments, and the first that does not. */
export function explainTool(tool: string, options: Omit<GateOptions, "signal">): Gate[] {
  const covering = (gateConfig(options).gates ?? []).filter((gate) =>
    coversTool(gate, { profile: options.profile, tool }),
  );
  const last = covering.findIndex(isUnconditional);
  return last < 0 ? covering : covering.slice(0, last + 1);
}
