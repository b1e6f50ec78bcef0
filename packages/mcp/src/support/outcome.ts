// What a model is told of a request as a whole. It comes from receipts and approvals, never from Hermes' words.
import { type Action, type Approval, describeOutcome, type ErrorInfo, visibleLine } from "@hermes-action/base";
import type { Standing } from "./follow.js";
import { boundedReceipts } from "./paging.js";
import type { Call } from "./tool.js";

const MAX_NAMED = 10;

export const toolCall = (tool: string, args: object): string => `${tool} with ${JSON.stringify(args)}`;

export function howToApprove({ id }: Pick<Approval, "id">): string {
  return `Call ${toolCall("hermes_approve", { approvalId: id })} to put it to the user, or hermes_reject to drop it.`;
}

export function howToWait(jobId: string, { waitSeconds }: Call): string {
  return `call ${toolCall("hermes_result", { jobId, waitSeconds: Math.ceil(waitSeconds) })}.`;
}

/** A line for each, such as `1. done: Mail to …`. */
export function receiptLines(receipts: readonly Action[]): string[] {
  return receipts.map(
    (action, index) => `${index + 1}. ${describeOutcome(action)}: ${visibleLine(action.summary ?? action.tool)}`,
  );
}

function tally({ job, receipts }: Standing): string {
  const done = receipts.filter(({ status }) => status === "done").length;
  if (receipts.some(({ startedAt }) => startedAt)) return `Actions done: ${done} of ${receipts.length}.`;
  // What a task does may have no receipt.
  return job?.effectiveMode === "execute" ? "No action has a receipt that says done." : "Nothing ran.";
}

/** Numbers and states only: an argument or a result is not ours, and stays out of our own words. */
function shortfalls(receipts: readonly Action[]): string[] {
  const lines = receipts.flatMap((action, index) =>
    ["done", "proposed", "approved", "started"].includes(action.status)
      ? []
      : `Action ${index + 1}: ${describeOutcome({ ...action, server: "that service" })}.`,
  );
  return lines.length > MAX_NAMED ? [...lines.slice(0, MAX_NAMED), "The receipts have more."] : lines;
}

/** A job that only asked for a task has succeeded whatever became of it, which must not look like the task's success. */
function refusedTask({ job, approval }: Standing): ErrorInfo | undefined {
  if (!approval || (job && approval.scope !== "task")) return undefined;
  if (approval.status !== "rejected" && approval.status !== "expired") return undefined;
  return {
    code: `approval_${approval.status}`,
    message: `The approval ${approval.id} ${approval.status === "rejected" ? "was rejected" : "has expired"}.`,
    hint: "Tell the user, and do not ask again unless they want it.",
  };
}

function statusOf(standing: Standing): string {
  const { job, active, approval, receipts } = standing;
  if (active) return active.status;
  if (!job || approval?.status === "awaiting_approval") return approval?.status ?? "failed";
  const fallsShort = refusedTask(standing) || receipts.some(({ status }) => status !== "done");
  return job.status === "succeeded" && fallsShort ? "failed" : job.status;
}

function errorOf(standing: Standing, status: string): ErrorInfo | undefined {
  const { job, refusal, receipts } = standing;
  if (refusal) return { ...refusal, hint: [tally(standing), ...shortfalls(receipts), refusal.hint].join(" ") };
  if (["queued", "running", "awaiting_approval", "approved", "succeeded"].includes(status)) return undefined;
  const mayHaveActed = job?.effectiveMode === "execute" || receipts.some(({ startedAt }) => startedAt);
  const { code, message, hint } = refusedTask(standing) ??
    standing.error ?? {
      code: "job_failed",
      message: `The job ended as ${status}${job?.exitCode ? `, with exit code ${job.exitCode}` : ""}.`,
      hint: mayHaveActed
        ? "Part of the action may have happened. Tell the user, and do not retry unasked."
        : "Read warnings and stderr for the cause, and tell the user if you cannot fix it.",
    };
  const facts = receipts.length > 0 ? [tally(standing), ...shortfalls(receipts)] : [];
  return { code, message: [message, ...facts].join(" "), hint };
}

function stepsOf(standing: Standing, call: Call): (string | false | undefined)[] {
  const { job, active, approval, refusal, receipts } = standing;
  const pending = approval?.status === "awaiting_approval" ? approval : undefined;
  if (job && active) {
    return [
      `The job is ${active.status}.`,
      standing.waitsForResume && "Everything is paused, so it waits until a person resumes. Tell the user.",
      (pending || call.holdsCommand()) &&
        "Hermes waits for a yes to a call or a dangerous command. Tell the user to decide on Telegram or through `hermes-action approvals list`; do not approve it yourself.",
      `Do not submit it again; ${howToWait(job.id, call)}`,
    ];
  }
  if (refusal) return [job && `Once the user has decided, ${howToWait(job.id, call)}`];
  if (!pending) return approval?.warnings ?? [];
  const what = pending.scope === "task" ? "An open-ended task waits" : "The proposed actions wait";
  return [tally(standing), ...shortfalls(receipts), `${what} for a yes.`, howToApprove(pending)];
}

export interface Outcome {
  status: string;
  /** The one that is pending, if any is. */
  approvalId?: string;
  receipts?: object[];
  next?: string;
  error?: ErrorInfo;
}

export function outcomeOf(standing: Standing, call: Call): Outcome {
  const { job, approval, receipts } = standing;
  const status = statusOf(standing);
  return {
    status,
    approvalId: approval?.id ?? job?.approvalId,
    receipts: receipts.length > 0 ? boundedReceipts(receipts) : undefined,
    next: stepsOf(standing, call).filter(Boolean).join(" ") || undefined,
    error: errorOf(standing, status),
  };
}
