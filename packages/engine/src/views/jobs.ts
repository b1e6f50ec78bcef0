import {
  BridgeError,
  characterBoundary,
  compact,
  type EndReason,
  type Job,
  type JobResult,
  type Labels,
} from "@hermes-action/base";
import type { JobRecord, Report, Summary } from "@hermes-action/jobs";

/** A stretch of an answer, in bytes of UTF-8. It may end a little early, between two characters. */
export interface Part {
  offset: number;
  bytes: number;
}

const REASONS: Readonly<Record<EndReason, string>> = {
  cancelled_in_queue: "The job was cancelled before it started.",
  approval_expired: "The job was cancelled, because it could not start within approvals.ttl of its approval.",
  not_started: "Hermes was not started.",
  call_not_made: "The approved call was NOT made.",
};

export const iso = (time: number): string => new Date(time).toISOString();
export const isoIfSet = (time: number | undefined): string | undefined => (time === undefined ? undefined : iso(time));

export function labelsOf({ requestedMode, effectiveMode, presetName, detectedRisks }: Summary): Labels {
  return { requestedMode, effectiveMode, presetName, detectedRisks };
}

/** The warnings of a job or a step, with its codes in words. */
export function warningsOf({
  warnings = [],
  reason,
  unmadeCalls = [],
}: Partial<Report> & Pick<JobRecord, "reason">): string[] {
  const unmade = unmadeCalls.map((tool) => `Its call of ${tool} got no yes while it was held, so it was not made.`);
  return [...warnings, ...(reason ? [REASONS[reason]] : []), ...unmade];
}

export function jobView(job: JobRecord): Job {
  return compact({
    id: job.id,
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
  });
}

function partOf(answer: string, { offset, bytes }: Part): string {
  const all = Buffer.from(answer);
  if (characterBoundary(all, offset) === offset)
    return all.toString("utf8", offset, characterBoundary(all, offset + bytes));
  const message = `The offset ${offset} is not the start of a character in this answer of ${all.length} bytes.`;
  throw new BridgeError("invalid_request", message, "Start at 0, and go on from each nextOffset.");
}

export function resultView(job: JobRecord, report: Report, part?: Part): JobResult {
  const { stdout, stderr, truncated, unmadeCalls: _, ...facts } = report;
  const output = { stdout: part ? partOf(stdout, part) : stdout, stderr, truncated };
  return { ...jobView(job), output, ...facts, warnings: warningsOf({ ...report, reason: job.reason }) };
}
