import {
  BridgeError,
  characterBoundary,
  compact,
  type EndReason,
  type ErrorInfo,
  invalidRequest,
  type Job,
  type JobResult,
  type Labels,
} from "@hermes-action/base";
import type { ApprovalRecord, JobRecord, Report, Store, Summary } from "@hermes-action/jobs";
import { receiptsOf } from "./actions.js";
import { iso, isoIfSet } from "./times.js";

/** A stretch of an answer, in bytes of UTF-8. It may end a little early, between two characters. */
export interface Part {
  offset: number;
  bytes: number;
}

const REASONS: Readonly<Record<EndReason, string>> = {
  cancelled_in_queue: "The job was cancelled before it started.",
  approval_expired:
    "Nothing more was done, because an approval expired, or its job could not start within approvals.ttl.",
  not_started: "Hermes was not started.",
  no_actions: "Hermes proposed no action, so there is nothing to approve and nothing was done.",
  action_unknown: "It is not known whether one of its actions was made. See the receipts.",
  action_failed: "One of its actions failed. See the receipts.",
  action_blocked: "One of its actions was blocked. See the receipts.",
  action_skipped: "One of its actions was not made. See the receipts.",
  action_rejected: "One of its actions was rejected. See the receipts.",
  commit_failed: "The job that made its actions did not succeed.",
  paused: "Everything was paused, which stopped it. See the receipts for what had been done.",
  asked_again: "Its grant no longer held, so a person is asked about the rest.",
  too_many_rounds: "Hermes asked for more rounds than are allowed, so the work is not finished.",
};

export function labelsOf({ requestedMode, effectiveMode, presetName, detectedRisks }: Summary): Labels {
  return { requestedMode, effectiveMode, presetName, detectedRisks };
}

/** The warnings of a job or a step, with its codes in words. */
export function warningsOf({ warnings = [], reason }: { warnings?: string[]; reason?: EndReason }): string[] {
  return reason ? [...warnings, REASONS[reason]] : warnings;
}

/** Such an approval has ended without a yes, while its work may yet be done, or have been. */
export function whereItGoesOn(store: Store, approval?: ApprovalRecord): string[] {
  if (approval?.revisionJobId) return [`It was revised, and goes on as the job ${approval.revisionJobId}.`];
  const again = approval?.status === "expired" && store.approvals.askedAgainAs(approval.id);
  return again ? [`What expired has been asked again, as the approval ${again.id}. Wait for that one.`] : [];
}

/** For a job whose run went well and whose actions did not. */
export function errorOf({ status, reason }: JobRecord): ErrorInfo | undefined {
  if (status !== "failed" || !reason || reason === "not_started") return undefined;
  const code =
    reason === "action_rejected" ? "approval_rejected" : reason === "approval_expired" ? reason : "job_failed";
  return {
    code,
    message: REASONS[reason],
    hint: "Only what the receipts call done was done. Do not repeat the request unasked.",
  };
}

export function jobView(job: JobRecord): Job {
  return compact({
    id: job.id,
    title: job.origin.title?.text,
    status: job.status,
    reason: job.reason,
    createdAt: iso(job.createdAt),
    startedAt: isoIfSet(job.startedAt),
    finishedAt: isoIfSet(job.finishedAt),
    expiresAt: isoIfSet(job.expiresAt),
    ...labelsOf(job.summary),
    exitCode: job.exitCode,
    sessionId: job.sessionId,
    approvalId: job.approvalId,
    nextJobId: job.nextJobId,
  });
}

export function erased(job: JobRecord): BridgeError {
  return new BridgeError(
    "result_expired",
    `The job ${job.id} ended as ${job.status}, but its output was erased at ${isoIfSet(job.expiresAt)}.`,
    "Raise jobs.retention to keep answers longer.",
  );
}

export function partOf(answer: string, { offset, bytes }: Part): string {
  const all = Buffer.from(answer);
  if (characterBoundary(all, offset) === offset)
    return all.toString("utf8", offset, characterBoundary(all, offset + bytes));
  const message = `The offset ${offset} is not the start of a character in this answer of ${all.length} bytes.`;
  throw invalidRequest(message, "Start at 0, and go on from each nextOffset.");
}

/** Without a report it has no output. Its receipts outlive that. */
export function resultView(store: Store, job: JobRecord, report: Report | undefined, part?: Part): JobResult {
  const receipts = receiptsOf(store, job.id);
  if (!report) return { ...jobView(job), ...(receipts.length > 0 && { receipts }) };
  const { stdout, stderr, truncated, ...facts } = report;
  const output = { stdout: part ? partOf(stdout, part) : stdout, stderr, truncated };
  const error = facts.error ?? errorOf(job);
  const warnings = [
    ...warningsOf({ ...report, reason: error && !facts.error ? undefined : job.reason }),
    ...whereItGoesOn(store, job.approvalId ? store.approvals.findIfKept(job.approvalId) : undefined),
  ];
  return compact({ ...jobView(job), answer: output.stdout, output, ...facts, error, warnings, receipts });
}
