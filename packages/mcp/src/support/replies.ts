import { type ErrorInfo, pick } from "@hermes-action/base";
import type { Approval, Job, JobResult } from "@hermes-action/core";
import { type Input, waitForJob } from "@hermes-action/core/internal";
import { type Delegation, delegate } from "./consent.js";
import { diagnosticsOf, PAGE_BYTES, pageOf, partAt } from "./paging.js";
import type { Call, Reply } from "./tool.js";

export const toolCall = (tool: string, args: object): string => `${tool} with ${JSON.stringify(args)}`;

export function failureReply(error: ErrorInfo, facts: object = {}): Reply {
  const { code, message, hint } = error;
  return { data: { ...facts, error: { code, message, hint } }, text: [`${message}\n${hint}`], failed: true };
}

export function refusalReply({ approval, refusal }: Extract<Delegation, { refusal: unknown }>): Reply {
  return failureReply(refusal, { status: approval.status, approvalId: approval.id });
}

export function howToApprove({ id }: Pick<Approval, "id">): string {
  return `Nothing has been done yet. Call ${toolCall("hermes_approve", { approvalId: id })} to put it to the user, or hermes_reject to drop it.`;
}

const COMMAND_HELD =
  " Hermes has asked about a dangerous command. Tell the user to decide on Telegram or through `hermes-action approvals list`; do not approve it yourself.";

export function howToWait({ id, status }: Job, { waitSeconds, holdsCommand }: Call): string {
  const result = toolCall("hermes_result", { jobId: id, waitSeconds: Math.ceil(waitSeconds) });
  const waiting = status === "queued" || status === "running";
  const held = holdsCommand() ? COMMAND_HELD : "";
  return waiting
    ? `The job is ${status}.${held} Do not submit it again; call ${result}.`
    : `For its output, call ${result}.`;
}

function failureOf({ status, exitCode, effectiveMode, output, error }: JobResult): ErrorInfo | undefined {
  if (!output || status === "succeeded") return undefined;
  const hint =
    effectiveMode === "execute"
      ? "Part of the action may have happened. Tell the user, and do not retry unasked."
      : "Read warnings and stderr for the cause, and tell the user if you cannot fix it.";
  const message = `The job ended as ${status}${exitCode ? `, with exit code ${exitCode}` : ""}.`;
  return error ?? { code: "job_failed", message, hint };
}

/** A job with one page of its output, and what to do next. Its output must begin at `offset`. */
export async function pagedResult(
  job: JobResult,
  offset: number,
  context: Call,
): Promise<JobResult & { nextOffset?: number; next?: string }> {
  if (!job.output) return { ...job, next: howToWait(job, context) };
  const error = failureOf(job);
  // It is Hermes' text, not ours: it comes bounded, under its own name, and only where it explains something.
  const stderr = error && offset === 0 ? diagnosticsOf(job.output.stderr) : "";
  const { text, nextOffset } = pageOf(job.output.stdout, offset, PAGE_BYTES - Buffer.byteLength(stderr));
  const approval =
    job.approvalId && job.effectiveMode !== "execute"
      ? await context.client.call("approvals.get", { id: job.approvalId })
      : undefined;
  const steps = [
    nextOffset && `There is more: call ${toolCall("hermes_result", { jobId: job.id, offset: nextOffset })}.`,
    approval?.status === "awaiting_approval" && `The output is a draft. ${howToApprove(approval)}`,
    approval?.jobId && `This draft was approved; its job is ${approval.jobId}.`,
  ];
  const next = steps.filter(Boolean).join(" ") || undefined;
  return { ...job, output: { stdout: text, stderr, truncated: job.output.truncated }, nextOffset, next, error };
}

/** What hermes_run and hermes_plan do: queue, ask if need be, and wait as long as the client can. */
export async function runAndWait(request: Input<"jobs.submit">, context: Call): Promise<Reply> {
  const { client, signal, onEvent } = context;
  const delegation = await delegate(request, context);
  if (!delegation.job) return refusalReply(delegation);
  const ended = await waitForJob(
    client,
    { id: delegation.job.id, part: partAt(0), timeoutSeconds: context.secondsLeft() },
    { signal, onEvent },
  );
  const { id, output, approvalId, error, next, nextOffset, ...job } = await pagedResult(ended, 0, context);

  const pending = approvalId && (await client.call("approvals.get", { id: approvalId })).status === "awaiting_approval";
  const warnings = [...new Set([...(delegation.job.warnings ?? []), ...(job.warnings ?? [])])];
  const data = {
    status: pending ? "awaiting_approval" : job.status,
    output: output?.stdout ?? "",
    jobId: id,
    ...pick(job, "requestedMode", "effectiveMode", "enforcement", "withheldToolsets", "sessionId"),
    approvalId,
    nextOffset,
    warnings,
    next,
    error,
    ...(job.adapterReason && pick(job, "adapter", "adapterReason")),
    mayStillBeRunning: job.mayStillBeRunning || undefined,
    stderr: output?.stderr || undefined,
  };
  const notes = [
    error && `${error.message} ${error.hint}`,
    data.stderr && `Hermes' stderr:\n${data.stderr}`,
    ...warnings,
    next,
  ];
  return { data, failed: error !== undefined, text: [data.output, notes.filter(Boolean).join("\n")].filter(Boolean) };
}
