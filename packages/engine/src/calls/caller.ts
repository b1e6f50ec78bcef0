// In a session of Hermes' own, no job waits for an action's result. So the action names the process that owes it.
import type { ActionRecord, Store } from "@hermes-action/jobs";
import type { HermesCall } from "@hermes-action/runtime/hook";
import { hasEnded, identify, type ProcessIdentity } from "@hermes-action/runtime/orphans";
import type { ConfigContext } from "../context/context.js";

// A gate is its caller's child, so it has only one. To ask takes two runs of ps on macOS.
let known: ProcessIdentity | undefined;

export function callerOf({ config }: ConfigContext, { pid }: HermesCall): ActionRecord["caller"] {
  if (pid !== known?.pid) known = pid === undefined ? undefined : identify(pid);
  return { process: known, telegram: config.telegram !== undefined };
}

export function endCallsOfDeadCallers(store: Store): void {
  for (const { id, caller } of store.actions.startedOutsideJobs())
    if (caller?.process && hasEnded(caller.process)) store.actions.move(id, "unknown", { code: "no_result" });
}
