import { coversTool, type Gate, upgradedGates } from "@hermes-action/policy";
import type { ConfigContext } from "../context/context.js";

/**
 * The gates that can decide about a tool, in order: those that depend on the call, and the first that does not.
 * `effect` is the tool's, if that is known.
 */
export function explainTool(
  { config }: ConfigContext,
  call: { profile: string; tool: string },
  effect?: Gate["effect"],
): { gates: Gate[]; final?: Gate } {
  const covering = upgradedGates(config.gates ?? []).filter(
    (gate) => coversTool(gate, call) && !(effect && gate.effect && gate.effect !== effect),
  );
  const last = covering.findIndex(
    (gate) => Object.keys(gate.input ?? {}).length === 0 && !gate.within && (effect || !gate.effect),
  );
  return last < 0 ? { gates: covering } : { gates: covering.slice(0, last + 1), final: covering[last] };
}
