// Where a request stands as a whole, for a caller that knows only one of its jobs or approvals.
import type { Action, Approval, ErrorInfo, Job } from "@hermes-action/base";
import { type ApprovalRecord, isFinished, type Store } from "@hermes-action/jobs";
import { type Context, visibleTo } from "./context/context.js";
import { latest, successorOf } from "./requests.js";
import { receiptsOf } from "./views/actions.js";
import { approvalView } from "./views/approvals.js";
import { errorOf, jobView, whereItGoesOn } from "./views/jobs.js";

export interface Trace {
  /** The last one. A task that was asked for without Hermes has none until its yes. */
  job?: Job;
  /** Why that job did not succeed, where we know. */
  error?: ErrorInfo;
  /** That job or its commit, while it is queued or running. */
  active?: Job;
  /** Set if that is queued, and cannot start before a pause ends. */
  waitsForResume?: true;
  /** The one that stands, or stood, in its way. */
  approval?: Approval;
  /** Of every round from the given one on. */
  receipts: Action[];
}

/** The approval that stands in this one's place after all edits, which may be itself. */
export function afterEdits(store: Store, approval: ApprovalRecord): ApprovalRecord {
  return approval.replacedBy ? afterEdits(store, store.approvals.find(approval.replacedBy)) : approval;
}

/** What a revision has replaced is told of by the revision, unless it was made, or may have been. */
export function receiptsFrom(store: Store, id: string): Action[] {
  const job = store.jobs.find(id);
  const isRevised = job.approvalId !== undefined && store.approvals.find(job.approvalId).revisionJobId !== undefined;
  const own = receiptsOf(store, id).filter(({ status, startedAt }) => !isRevised || startedAt || status === "unknown");
  const next = successorOf(store, job);
  return next ? [...own, ...receiptsFrom(store, next)] : own;
}

function inTheWay(store: Store, approval: ApprovalRecord): Approval {
  const warnings = whereItGoesOn(store, approval);
  return { ...approvalView(approval), ...(warnings.length > 0 && { warnings }) };
}

function traceJob(store: Store, id: string): Trace {
  // A commit knows only the actions that got a yes.
  const first = store.jobs.find(id).parentJobId ?? id;
  const { job, approval } = latest(store, first);
  const commits = store.jobs.commitsOf(job.id);
  const active = [job, ...commits].find(({ status }) => !isFinished(status));
  const errors = [job, ...commits].map((one) => one.exitCode !== 0 && store.content.report(one.id)?.error);
  return {
    job: jobView(job),
    error: errors.find((error) => typeof error === "object") ?? errorOf(job),
    active: active && jobView(active),
    waitsForResume: active?.status === "queued" && store.pause.current() ? true : undefined,
    approval: approval && inTheWay(store, approval),
    receipts: receiptsFrom(store, first),
  };
}

export async function trace(context: Context, { kind, id }: { kind: "job" | "approval"; id: string }): Promise<Trace> {
  const store = await context.store();
  if (kind === "job") return traceJob(store, store.jobs.find(id, visibleTo(context)).id);
  const approval = afterEdits(store, store.approvals.find(id, visibleTo(context)));
  const jobId = approval.parentJobId ?? approval.revisionJobId ?? approval.jobId;
  return jobId ? traceJob(store, jobId) : { approval: inTheWay(store, approval), receipts: [] };
}
