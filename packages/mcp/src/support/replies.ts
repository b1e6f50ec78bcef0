import { type ErrorInfo, hasCode, type JobResult, pick } from "@hermes-action/base";
import type { Input } from "@hermes-action/core/internal";
import { follow, type Standing, submitRequest } from "./follow.js";
import { type Outcome, outcomeOf, receiptLines, toolCall } from "./outcome.js";
import { diagnosticsOf, PAGE_BYTES, pageOf, partAt } from "./paging.js";
import type { Call, Reply } from "./tool.js";

const COMMENT = "The output is Hermes' comment, which binds nothing: only the receipts say what was done.";

export function failureReply(error: ErrorInfo, facts: object = {}): Reply {
  const { code, message, hint } = error;
  return { data: { ...facts, error: { code, message, hint } }, text: [`${message}\n${hint}`], failed: true };
}

const sentences = (...parts: (string | number | false | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(" ") || undefined;

/** A job, with the state and receipts of its whole request: a later round or a task may have gone otherwise. */
export function withOutcome<T extends JobResult>(
  given: T,
  standing: Standing,
  call: Call,
): Omit<T, keyof Outcome> & Outcome {
  // An agent gets the answer once, in pages, and the status tells it of the whole request.
  const job = { ...given, answer: undefined, outcome: undefined };
  const outcome = outcomeOf(standing, call);
  const last = standing.job ?? job;
  // A commit's request goes back to its rehearsal, which is older.
  const nextJobId = last.id !== job.id && last.createdAt >= job.createdAt ? last.id : undefined;
  const isCommitted = standing.receipts.some(({ approvalId, startedAt }) => approvalId && startedAt);
  const answer = nextJobId && `For Hermes' last answer, call ${toolCall("hermes_result", { jobId: nextJobId })}.`;
  return {
    ...job,
    ...outcome,
    ...pick(last, "reason"),
    exitCode: standing.active ? undefined : last.exitCode || (outcome.error ? 1 : last.exitCode),
    nextJobId,
    // A rehearsal is labelled as one that only prepares, which is no longer so.
    ...(isCommitted && {
      effectiveMode: "execute",
      warnings: job.warnings?.filter((warning) => !warning.startsWith("Downgraded from execute")),
    }),
    next: sentences(outcome.next, !standing.active && answer),
  };
}

type PagedResult = Omit<JobResult, keyof Outcome> & Outcome & { nextOffset?: number };

/** Receipts outlive an answer. So once that is erased, only a job with nothing else to tell is refused. */
async function jobWithPage(id: string, offset: number, standing: Standing, { client }: Call): Promise<JobResult> {
  try {
    return (await client.call("jobs.wait", { id, part: partAt(offset), timeoutSeconds: 0 })).job;
  } catch (error) {
    if (!hasCode(error, "result_expired")) throw error;
    const job = await client.call("jobs.get", { id });
    if (standing.receipts.length === 0 && !job.approvalId) throw error;
    return { ...job, warnings: ["Its answer has been erased."] };
  }
}

/** The same with one page of the job's output, from `offset`. `warnings` are those of its submission. */
export async function pagedResult(
  { id, offset = 0, warnings = [] }: { id: string; offset?: number; warnings?: readonly string[] },
  standing: Standing,
  call: Call,
): Promise<PagedResult> {
  const job = await jobWithPage(id, offset, standing, call);
  const result = withOutcome(
    { ...job, warnings: [...new Set([...warnings, ...(job.warnings ?? [])])] },
    standing,
    call,
  );
  if (!job.output) return result;
  // It is Hermes' text, not ours: it comes bounded, under its own name, and only where it explains something.
  const stderr = result.error && !standing.refusal && offset === 0 ? diagnosticsOf(job.output.stderr) : "";
  const { text, nextOffset } = pageOf(job.output.stdout, offset, PAGE_BYTES - Buffer.byteLength(stderr));
  const isComment = text && job.effectiveMode === "request-approval" && (result.receipts || result.approvalId);
  const next = sentences(
    nextOffset && `There is more: call ${toolCall("hermes_result", { jobId: job.id, offset: nextOffset })}.`,
    result.next,
    isComment && COMMENT,
  );
  // The data is the request's, so it is found under any of its jobs.
  const lastId = job.expectsData && result.status === "succeeded" && result.nextJobId;
  const last = lastId
    ? await call.client.call("jobs.wait", { id: lastId, part: partAt(0), timeoutSeconds: 0 })
    : { job };
  const data = offset === 0 ? last.job.data : undefined;
  return { ...result, data, output: { stdout: text, stderr, truncated: job.output.truncated }, nextOffset, next };
}

/** For a request that has no job: a task that waits for its yes, or never got one. */
export function joblessReply(standing: Standing, call: Call): Reply {
  const { error, ...facts } = outcomeOf(standing, call);
  return error ? failureReply(error, facts) : { data: facts };
}

/** Where a request stands, with the answer of its last job. */
export async function runReply(standing: Standing, call: Call, submitted: readonly string[] = []): Promise<Reply> {
  if (!standing.job) return joblessReply(standing, call);
  const job = await pagedResult({ id: standing.job.id, warnings: submitted }, standing, call);
  const { output, error, next, warnings = [] } = job;
  const data = {
    ...pick(job, "status", "reason", "next", "error", "receipts"),
    output: output?.stdout ?? "",
    data: job.data,
    jobId: job.id,
    ...pick(job, "requestedMode", "effectiveMode", "enforcement", "withheldToolsets", "sessionId"),
    ...pick(job, "approvalId", "nextOffset"),
    warnings,
    ...(job.adapterReason && pick(job, "adapter", "adapterReason")),
    mayStillBeRunning: job.mayStillBeRunning || undefined,
    stderr: output?.stderr || undefined,
  };
  const notes = [
    error && `${error.message} ${error.hint}`,
    ...receiptLines(standing.receipts),
    data.stderr && `Hermes' stderr:\n${data.stderr}`,
    ...warnings,
    next,
  ];
  const answer = job.data === undefined ? data.output : JSON.stringify(job.data);
  return { data, failed: error !== undefined, text: [answer, notes.filter(Boolean).join("\n")].filter(Boolean) };
}

/** What hermes_run and hermes_plan do: queue, ask if need be, and wait as long as the client can. */
export async function runAndWait(request: Input<"jobs.submit">, call: Call): Promise<Reply> {
  const { start, warnings, ...options } = await submitRequest(request, call);
  return runReply(await follow(start, call, { ...options, secondsLeft: call.secondsLeft }), call, warnings);
}
