import type { CallRules } from "@hermes-action/base";
import type { Config } from "@hermes-action/config";
import { decidingGate, type Gate, strictest, type ToolCall } from "@hermes-action/policy";
import { staysWithin } from "@hermes-action/runtime/hook";

export function rulesOf({ gates = [], actions }: Config, readOnlyToolsets: readonly string[]): CallRules {
  return { gates, readOnlyToolsets: [...readOnlyToolsets], retentionMs: actions.retention * 1000 };
}

/** Of the user's gates as they are now, and those that a job was submitted under. */
export function gateFor(call: ToolCall, { gates = [] }: Config, rules?: CallRules): Gate | undefined {
  const decide = (list: readonly Gate[]): Gate | undefined =>
    decidingGate(list, call, (directories) => staysWithin(call, directories));
  return strictest([decide(gates), decide(rules?.gates ?? [])]);
}
