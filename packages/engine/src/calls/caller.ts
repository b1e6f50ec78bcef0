// In a session of Hermes' own, no job waits for an action's result. So the action names the process that owes it.
import type { ActionRecord, Store } from "@hermes-action/jobs";
import type { HermesCall } from "@hermes-action/runtime/hook";
import { hasEnded, identify, isSeenRunning, type ProcessIdentity } from "@hermes-action/runtime/orphans";
import type { ConfigContext } from "../context/context.js";

// A gate is its caller's child, so it has only one. To ask takes two runs of ps on macOS.
let known: ProcessIdentity | undefined;

export function callerOf({ config }: ConfigContext, { pid }: HermesCall): ActionRecord["caller"] {
  if (pid !== known?.pid) known = pid === undefined ? undefined : identify(pid);
  return { process: known, telegram: config.telegram !== undefined };
}

export function endCallsOfDeadCallers(store: Store): void {
  const isLost = ({ caller }: ActionRecord): boolean => caller?.process !== undefined && hasEnded(caller.process);
  store.actions.abandon(store.actions.startedOutsideJobs().filter(isLost), "no_result");
}

/**
 * A gateway resumes its sessions after a restart of the machine or container, from where the death of the last Hermes
 * cannot be seen. That the session goes on without it is the sign, and must count before the model repeats its call.
 */
export function endCallsLeftInSession(store: Store, call: HermesCall): void {
  const session = call.parentSessionId ?? call.sessionId;
  const isLeft = ({ sessionId, caller }: ActionRecord): boolean =>
    sessionId === session && caller?.process !== undefined && !isSeenRunning(caller.process);
  if (session) store.actions.abandon(store.actions.startedOutsideJobs().filter(isLeft), "no_result");
}
