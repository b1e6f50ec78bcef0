// Waiting for a request's end, through every approval and round. It needs no config, and changes nothing.
import { BridgeError, invalidRequest, type RequestResult, type RunEvent, unlessRefused } from "@hermes-action/base";
import type { ApprovalRecord, Store } from "@hermes-action/jobs";
import { type Context, visibleTo } from "./context/context.js";
import { recordsOfApproval, recordsOfJob, requestStateOf } from "./outcome.js";
import { watchStore } from "./recover.js";
import { type RequestRecords, type RequestState, requestView } from "./views/requests.js";
import { assertWorkerCanStart } from "./worker.js";

const hasReceipts = ({ kind, parentJobId }: ApprovalRecord): boolean =>
  kind === "calls" || kind === "task" || parentJobId !== undefined;

/** Returns the way to read the request of a job's or an approval's id. */
function locate(context: Context, store: Store, id: string): () => RequestRecords {
  const job = unlessRefused(["job_not_found"], () => store.jobs.find(id, visibleTo(context)));
  const approval = unlessRefused(["approval_not_found"], () => store.approvals.find(id, visibleTo(context)));
  if (job && approval)
    throw new BridgeError("ambiguous_id", `A job and an approval start with "${id}".`, "Give more of the id.");
  if (job) return () => recordsOfJob(store, store.jobs.find(job.id));
  if (!approval) {
    const hint = "Check the id against the lists of jobs and approvals.";
    throw new BridgeError("job_not_found", `The job or approval "${id}" was not found.`, hint);
  }
  if (hasReceipts(approval)) return () => recordsOfApproval(store, store.approvals.find(approval.id));
  throw invalidRequest(`The approval ${approval.id} is of a ${approval.kind}, and no request.`, "Show it instead.");
}

/** The events since the cursor, and a cursor that also changes with what is waited for. */
function newsOf(store: Store, state: RequestState, after: string): { events: RunEvent[]; cursor: string } {
  const { active, approval, waitingFor } = state;
  const [jobId, seen] = after.split(":");
  const progress = active && store.content.progress(active.id, jobId === active.id ? Number(seen) || 0 : 0);
  const asked = waitingFor === "approval" ? approval?.id : "";
  return { events: progress?.events ?? [], cursor: [active?.id, progress?.cursor, waitingFor, asked].join(":") };
}

/** Returns at its end, or as it is when the wait ends. With a cursor in `after`, also when there is news. */
export async function waitForRequest(
  context: Context,
  { id, after, timeoutSeconds }: { id: string; after?: string; timeoutSeconds?: number },
): Promise<RequestResult & { events?: RunEvent[]; cursor?: string }> {
  const store = await context.store();
  const records = locate(context, store, id);
  const limitMs = timeoutSeconds === undefined ? undefined : timeoutSeconds * 1000;
  for await (const _ of watchStore(store, { signal: context.signal, limitMs })) {
    const state = store.snapshot(() => requestStateOf(store, records()));
    if (!state.waitingFor) break;
    if (state.active?.status === "queued") assertWorkerCanStart(store);
    if (after !== undefined && newsOf(store, state, after).cursor !== after) break;
  }
  return store.snapshot(() => {
    const state = requestStateOf(store, records());
    return { ...requestView(store, state), ...(after !== undefined && newsOf(store, state, after)) };
  });
}
