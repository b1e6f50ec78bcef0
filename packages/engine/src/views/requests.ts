import {
  type Action,
  compact,
  type ErrorInfo,
  EXIT_OF_OUTCOME,
  type JobState,
  type Outcome,
  type RequestResult,
  type WaitingFor,
} from "@hermes-action/base";
import { type ApprovalRecord, isFinished, type JobRecord, type Store } from "@hermes-action/jobs";
import { erased, errorOf, resultView, whereItGoesOn } from "./jobs.js";

export interface RequestRecords {
  /** The job that it has come to. There is none before the yes to a prepared task, or to a call of Hermes' own. */
  job?: JobRecord;
  /** All of its jobs, with their commits, oldest first. */
  jobs: JobRecord[];
  /** The one that stands, or stood, in its way. */
  approval?: ApprovalRecord;
  receipts: Action[];
  /** Its rehearsal, or the revision of one, had nothing to propose. */
  isEmpty?: boolean;
}

export interface RequestState extends RequestRecords {
  outcome: Outcome;
  waitingFor?: WaitingFor;
  /** The job that is queued or running. */
  active?: JobRecord;
}

const ONLY_DONE = "Only what the receipts call done was done.";

const ERRORS: Readonly<Partial<Record<Outcome, ErrorInfo>>> = {
  rejected: { code: "approval_rejected", message: "The request, or a part of it, was rejected.", hint: ONLY_DONE },
  expired: { code: "approval_expired", message: "An approval of the request has expired.", hint: ONLY_DONE },
  unknown: {
    code: "job_failed",
    message: "It is not known whether an action of the request was made.",
    hint: "Look that up where the action would have happened, before you repeat the request.",
  },
  no_action: {
    code: "job_failed",
    message: "Hermes proposed no action, so what was asked has not been done.",
    hint: "Its answer may say why.",
  },
};

/** A job that went well does not speak for a request that has not. */
function statusOf({ job, outcome, waitingFor }: RequestState): JobState {
  if (waitingFor) return job && !isFinished(job.status) ? job.status : "awaiting_approval";
  if (outcome === "done") return "succeeded";
  return job && job.status !== "succeeded" ? job.status : "failed";
}

/** A run that failed keeps its own code, unless that would be read as another outcome. */
function exitCodeOf({ job, outcome }: RequestState): number {
  const own = outcome === "failed" ? job?.exitCode : undefined;
  return own === undefined || Object.values(EXIT_OF_OUTCOME).includes(own) ? EXIT_OF_OUTCOME[outcome] : own;
}

/** Its last job's result, with what only the whole request can tell laid over it. */
export function requestView(store: Store, state: RequestState): RequestResult {
  const { job, jobs, approval, receipts, outcome, waitingFor } = state;
  const reports = new Map(jobs.map(({ id }) => [id, store.content.report(id)]));
  const report = job && reports.get(job.id);
  if (job && !report && !waitingFor && receipts.length === 0 && !job.approvalId) throw erased(job);
  const last = job && resultView(store, job, report);
  const cause = [...reports.values()].findLast((one) => one?.error)?.error;
  const warnings = [
    ...[...reports.values()].flatMap((one) => one?.warnings ?? []),
    ...(outcome === "no_action" ? [] : (last?.warnings ?? [])),
    ...(job && isFinished(job.status) && !report ? ["Its answer has been erased."] : []),
    ...whereItGoesOn(store, approval),
  ];
  return compact({
    ...last,
    ...{ outcome, waitingFor, ok: outcome === "done", status: statusOf(state), exitCode: exitCodeOf(state) },
    answer: report?.stdout ?? "",
    receipts,
    jobId: job?.id,
    approvalId: approval?.id ?? job?.approvalId,
    error: ERRORS[outcome] ?? (outcome === "done" || waitingFor ? undefined : (cause ?? (job && errorOf(job)))),
    warnings: [...new Set(warnings)],
  });
}
