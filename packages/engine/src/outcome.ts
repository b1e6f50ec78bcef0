// How a request stands as a whole, from any of its jobs or approvals. Receipts decide, and no model's words.
import type { Action, Outcome, WaitingFor } from "@hermes-action/base";
import { type ApprovalRecord, isFinished, type JobRecord, type Store } from "@hermes-action/jobs";
import { latest, successorOf } from "./requests.js";
import { afterEdits, receiptsFrom } from "./trace.js";
import { actionsOfApproval } from "./views/actions.js";
import type { RequestRecords, RequestState } from "./views/requests.js";

function chainFrom(store: Store, job: JobRecord): JobRecord[] {
  const next = successorOf(store, job);
  return next ? [job, ...chainFrom(store, store.jobs.find(next))] : [job];
}

export function recordsOfJob(store: Store, given: JobRecord): RequestRecords {
  const { kind, parentJobId, approvalId, origin } = given;
  if (parentJobId) return recordsOfJob(store, store.jobs.find(parentJobId));
  if (kind === "commit" && approvalId) return recordsOfApproval(store, store.approvals.find(approvalId));
  // From its start, or the id of a later round would hide what the earlier ones did.
  const chains = store.jobs.ofRequest(origin.requestId).map((job) => chainFrom(store, job));
  const chain = chains.find((jobs) => jobs.some(({ id }) => id === given.id)) ?? [given];
  const [first = given] = chain;
  const { job, approval } = latest(store, first.id);
  const before = chain.at(-2)?.approvalId;
  const isRevision = before !== undefined && store.approvals.find(before).revisionJobId === job.id;
  return {
    ...{ job, approval, receipts: receiptsFrom(store, first.id) },
    jobs: chain.flatMap((one) => [one, ...store.jobs.commitsOf(one.id)]),
    isEmpty: chain.some(({ reason }) => reason === "no_actions") || (isRevision && !job.approvalId),
  };
}

/** Calls of Hermes' own have no job around them, so it is their approvals that lead from one commit to the next. */
function recordsOfCalls(store: Store, given: ApprovalRecord): RequestRecords {
  const approval = afterEdits(store, given);
  const job = approval.jobId ? store.jobs.find(approval.jobId) : undefined;
  const receipts = actionsOfApproval(store, approval.id).filter(({ code }) => code !== "asked_again");
  const own = { job, jobs: job ? [job] : [], approval, receipts };
  const again = approval.status === "approved" && store.approvals.askedAgainAs(approval.id);
  if (!again) return own;
  const rest = recordsOfCalls(store, again);
  return { ...rest, jobs: [...own.jobs, ...rest.jobs], receipts: [...receipts, ...rest.receipts] };
}

export function recordsOfApproval(store: Store, approval: ApprovalRecord): RequestRecords {
  const { id, kind, origin, parentJobId, revisionJobId, jobId } = approval;
  const ofTask = (): string | undefined =>
    revisionJobId ?? jobId ?? store.jobs.ofRequest(origin.requestId).find((job) => job.approvalId === id)?.id;
  const around = parentJobId ?? (kind === "task" ? ofTask() : undefined);
  return around ? recordsOfJob(store, store.jobs.find(around)) : recordsOfCalls(store, approval);
}

function waitingFor(store: Store, { approval, receipts }: RequestRecords, active?: JobRecord): WaitingFor | undefined {
  const isAsking = approval?.status === "awaiting_approval";
  if (active?.status === "running") return active.kind === "commit" ? "actions" : isAsking ? "approval" : "hermes";
  if ((active || isAsking) && store.pause.current()) return "resume";
  if (active) return active.kind === "commit" ? "actions" : "queue";
  if (isAsking) return "approval";
  return receipts.some(({ status }) => ["proposed", "approved", "started"].includes(status)) ? "actions" : undefined;
}

function isInDoubt(store: Store, { jobs, receipts }: RequestRecords): boolean {
  const mayActOn = ({ id, status, summary }: JobRecord): boolean =>
    summary.effectiveMode === "execute" && status !== "succeeded" && !!store.content.report(id)?.mayStillBeRunning;
  return receipts.some(({ status }) => status === "unknown") || jobs.some(mayActOn);
}

/** A call that nobody answered has expired, and one that was stopped because of an earlier no is rejected. */
function stateOf({ status, code }: Action): Action["status"] {
  return code === "no_longer_held" ? "expired" : code === "rejected_before" ? "rejected" : status;
}

/** The first that applies, so the worst. */
function endOf({ job, jobs, approval, receipts, isEmpty }: RequestRecords): Outcome {
  const states = new Set(receipts.map(stateOf));
  const refused = approval?.kind === "task" ? approval.status : undefined;
  if (states.has("failed") || states.has("blocked")) return "failed";
  // Its result came late. The job has been reported as unknown, and what was to follow has been skipped.
  if (job?.reason === "action_unknown") return "unknown";
  if (jobs.some(({ status, reason }) => status === "cancelled" && reason === "approval_expired")) return "expired";
  if (job?.status === "cancelled") return "cancelled";
  const hasRunWell = !job || job.status === "succeeded" || /^(action|approval)_/.test(job.reason ?? "");
  if (!hasRunWell || states.has("skipped")) return "failed";
  if (states.has("rejected") || refused === "rejected") return "rejected";
  if (states.has("expired") || refused === "expired") return "expired";
  if (job ? job.status !== "succeeded" : receipts.length === 0) return "failed";
  return isEmpty ? "no_action" : "done";
}

/** Call it inside `store.snapshot`: between two reads, a yes could look like an end. */
export function requestStateOf(store: Store, records: RequestRecords): RequestState {
  const active = records.jobs.find(({ status }) => !isFinished(status));
  const awaited = waitingFor(store, records, active);
  const outcome = isInDoubt(store, records) ? "unknown" : awaited ? "waiting" : endOf(records);
  return { ...records, active, outcome, waitingFor: awaited };
}

/** Of the request that a job belongs to. */
export function outcomeOf(store: Store, jobId: string): Outcome {
  return store.snapshot(() => requestStateOf(store, recordsOfJob(store, store.jobs.find(jobId))).outcome);
}
