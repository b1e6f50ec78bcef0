// One request across its draft, revisions, approval and approved job, for a caller that reports on it later.
import type { Approval, JobResult } from "@hermes-action/base";
import {
  type Accepted,
  type ApprovalRecord,
  isApproved,
  isFinished,
  type JobRecord,
  type Store,
} from "@hermes-action/jobs";
import { actorOf, audit, newTarget } from "./context/audit.js";
import type { Context } from "./context/context.js";
import { fullApprovalView } from "./views/approvals.js";
import { resultView } from "./views/jobs.js";

/** Puts a refusal that the caller has decided on into the audit log. */
export function recordRefusal(
  context: Context,
  { requestId, ...details }: { outcome: string; requestId?: string; skill?: string; profile?: string },
): null {
  const { origin } = newTarget(context);
  audit(context, { origin: { ...origin, requestId: requestId ?? origin.requestId } }, { phase: "denied", ...details });
  return null;
}

/** What a key has started, whatever has become of the request since. */
export async function find(context: Context, { idempotencyKey }: { idempotencyKey: string }): Promise<Accepted | null> {
  const found = (await context.store()).keys.find({ principal: context.caller.id, key: idempotencyKey });
  return found ? { kind: found.kind, id: found.id } : null;
}

function leftBy(store: Store, job: JobRecord): ApprovalRecord | undefined {
  return job.approvalId && !isApproved(job) ? store.approvals.find(job.approvalId) : undefined;
}

/** The job's next round, its revision, or the task that it asked for. */
export function successorOf(store: Store, job: JobRecord): string | undefined {
  const left = leftBy(store, job);
  return job.nextJobId ?? left?.revisionJobId ?? (left?.kind === "task" ? left.jobId : undefined);
}

/**
 * A request leads through revisions, a task's approval and further rounds to other jobs. This is the end of that
 * chain, with the approval that stands, or stood, between it and the action.
 */
export function latest(store: Store, id: string): { job: JobRecord; approval?: ApprovalRecord } {
  const job = store.jobs.find(id);
  const [left, next] = [leftBy(store, job), successorOf(store, job)];
  if (next) return latest(store, next);
  return { job, approval: store.approvals.pendingOf(job.id)[0] ?? (left?.status === "approved" ? undefined : left) };
}

/** `job` has no output once that is erased. */
export async function follow(
  context: Context,
  { id }: { id: string },
): Promise<{ job: JobResult; approval?: Approval }> {
  const store = await context.store();
  const { job, approval } = latest(store, id);
  return {
    job: resultView(store, job, store.content.report(job.id)),
    approval: approval && fullApprovalView(store, approval),
  };
}

/** Stops a request that no person has said yes to. One that has a yes is left to finish. */
export async function withdraw(context: Context, { id }: { id: string }): Promise<{ withdrawn: boolean }> {
  const store = await context.store();
  return store.atomically(() => {
    const { job, approval } = latest(store, id);
    // Part of it has been done.
    if (job.id !== id && (isApproved(job) || store.jobs.find(id).nextJobId)) return { withdrawn: false };
    if (approval?.status === "awaiting_approval") store.approvals.reject(approval.id, actorOf(context));
    else if (!isApproved(job) && !isFinished(job.status)) store.cancel(job.id, actorOf(context));
    else return { withdrawn: false };
    return { withdrawn: true };
  });
}
