// What became of an action that was started.
import { clipToBytes } from "@hermes-action/base";
import type { ActionRecord, Store } from "@hermes-action/jobs";
import type { CallOutcome, parseHookInput } from "@hermes-action/runtime/hook";
import { rememberRecipients } from "./calls/recipients.js";
import type { Context } from "./context/context.js";

const MAX_RESULT_BYTES = 64 * 1024;

/** Whether a job has the whole shell, and neither a yes nor a gate's pattern named this command. */
function isOpenEnded(store: Store, { jobId, approvalId, gate }: ActionRecord): boolean {
  if (!jobId || approvalId) return false;
  const { gates = [] } = store.jobs.find(jobId).scope?.options.settings.rules ?? {};
  return !gates.some(({ name, input }) => name === gate && input);
}

export function keepReceipt(store: Store, id: string, outcome: CallOutcome, result = ""): ActionRecord | undefined {
  // Open-ended work reads exit codes and goes on, as after a grep that finds nothing.
  const status = outcome !== "nonzero" ? outcome : isOpenEnded(store, store.actions.find(id)) ? "done" : "failed";
  return store.atomically(() => {
    // Content is erased only once, and a result can come later than that.
    const isErased = store.actions.find(id).eraseAt === undefined;
    const action = store.actions.move(id, status, isErased ? {} : { result: clipToBytes(result, MAX_RESULT_BYTES) });
    if (action) rememberRecipients(store, action);
    return action;
  });
}

/** What the plugin reports through the hook, in Hermes' own sessions. Returns the action that it is about. */
export async function takeReport(
  context: Context,
  profile: string,
  report: Exclude<ReturnType<typeof parseHookInput>, { event: "call" }>,
): Promise<{ reportedId?: string }> {
  const store = await context.store();
  if (report.event === "turn-end") store.batches.closeSession(report.sessionId);
  const action = report.event === "result" ? store.actions.ofCall(report.callId) : undefined;
  if (report.event !== "result" || action?.profile !== profile) return {};
  keepReceipt(store, action.id, report.status, report.result);
  return { reportedId: action.id };
}
