// Step 4 of a request: each tool call passes, is held or is blocked. Calls from Hermes' cron and chat enter here.
// This runs once per tool call, so one that passes loads no more than the config and the rules.
import { RUN_SECRET } from "@hermes-action/base";
import { coversTool, decidingGate, type Gate } from "@hermes-action/policy";
import { SELF_TEST_REASON, SELF_TEST_TOOL, staysWithin } from "@hermes-action/runtime/hook";
import { parseHookCall } from "./approval/hook-call.js";
import type { ConfigContext } from "./context/context.js";

/** Without a reason to block it, the call passes. */
export interface Verdict {
  block?: string;
}

/** It throws on any fault, and the caller must block then. */
export async function intercept(
  context: ConfigContext,
  input: { profile: string; hookInput: string },
): Promise<Verdict> {
  const { gates = [] } = context.config;
  const call = parseHookCall(input.hookInput, input.profile);
  if (call.tool === SELF_TEST_TOOL) return { block: SELF_TEST_REASON };
  const gate = decidingGate(gates, call, (directories) => staysWithin(call, directories));
  if (gate && gate.action !== "allow") return (await import("./enforce.js")).enforce(context, gate, call, "matched");
  // A follow-up job must not slip past a gate's `input` patterns by changing the arguments that were approved.
  const missed = context.env[RUN_SECRET] && gates.find((other) => other.action !== "allow" && coversTool(other, call));
  return gate || !missed ? {} : (await import("./enforce.js")).enforce(context, missed, call, "missed");
}

/** The gates that can decide about a tool, in order: those that depend on its arguments, and the first that does not. */
export function explainTool(
  { config }: ConfigContext,
  call: { profile: string; tool: string },
): { gates: Gate[]; final?: Gate } {
  const covering = (config.gates ?? []).filter((gate) => coversTool(gate, call));
  const last = covering.findIndex(({ input = {}, within }) => Object.keys(input).length === 0 && !within);
  return last < 0 ? { gates: covering } : { gates: covering.slice(0, last + 1), final: covering[last] };
}
