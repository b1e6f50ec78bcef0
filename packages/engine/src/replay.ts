import { BridgeError, compact, EXIT_OF_OUTCOME, type RunResult } from "@hermes-action/base";
import { type ApprovalRecord, emptyReport, type JobRecord, type Store } from "@hermes-action/jobs";
import type { Context } from "./context/context.js";
import { waitForJob } from "./jobs.js";
import { outcomeOf } from "./outcome.js";
import { latest } from "./requests.js";
import type { PreparedRun } from "./run/prepare.js";
import { plannedResult } from "./run/result.js";
import { cancellation } from "./run/run-hermes.js";
import { receiptsFrom } from "./trace.js";
import { resultView } from "./views/jobs.js";

/** A job's result as its state and its receipts have it now. */
export function asRecorded(store: Store, job: JobRecord, result: RunResult, approval?: ApprovalRecord): RunResult {
  const report = { ...emptyReport(), warnings: result.warnings, error: result.error };
  const { exitCode = 1, error, warnings = [], receipts } = resultView(store, job, report);
  const whole = { outcome: outcomeOf(store, job.id), answer: result.stdout };
  const facts = { ...whole, jobId: job.id, approvalId: approval?.id ?? job.approvalId, warnings, receipts };
  // A draft has succeeded whatever became of its task, which must not look like the task's success.
  if (approval?.kind === "task" && approval.status !== "awaiting_approval") {
    const code = approval.status === "rejected" ? "approval_rejected" : "approval_expired";
    const refusal = new BridgeError(
      code,
      `The approval of this request is ${approval.status}.`,
      "Use a new key to ask again.",
    );
    return { ...result, ...facts, ok: false, status: "failed", exitCode: 1, error: refusal.toJSON() };
  }
  const status = approval?.status === "awaiting_approval" ? approval.status : job.status;
  return compact({ ...result, ...facts, ok: exitCode === 0, status, exitCode, error });
}

/** The end of the request's chain, once only people hold it up or the wait is ended. */
export async function untilAtRest(
  { signal, onEvent }: Context,
  store: Store,
  firstId: string,
): Promise<ReturnType<typeof latest>> {
  for (;;) {
    const last = latest(store, firstId);
    if (store.jobs.isAtRest(last.job) || signal.aborted) return last;
    await waitForJob(store, last.job.id, {
      signal,
      onEvents: onEvent && ((events) => events.forEach((event) => void onEvent(event))),
    });
  }
}

/** A direct run whose actions a grant covers ends with their receipts, and with those of any further round. */
export async function afterGranted(context: Context, store: Store, id: string, result: RunResult): Promise<RunResult> {
  const { job, approval } = await untilAtRest(context, store, id);
  const { stdout, data, error } = store.content.report(job.id) ?? result;
  const recorded = asRecorded(store, job, job.id === id ? result : { ...result, stdout, data, error }, approval);
  const whole = { ...recorded, receipts: receiptsFrom(store, id) };
  if (store.jobs.isAtRest(job)) return whole;
  const { exitCode } = cancellation(context.signal);
  const warnings = [...whole.warnings, `The wait was cancelled; the job ${job.id} goes on.`];
  return { ...whole, ok: false, exitCode, mayStillBeRunning: true, warnings };
}

/** The request's result as the store has it now, laid over what was planned for it. */
export function recordedResult(
  { signal, caller }: Context,
  store: Store,
  firstId: string,
  planned: RunResult,
  isRepeat: boolean,
): RunResult {
  const { job, approval } = latest(store, firstId);
  const repeated = isRepeat
    ? [`This idempotency key was used before, so nothing new was started. This is job ${job.id}.`]
    : [];
  if (!store.jobs.isAtRest(job)) {
    const warnings = [...repeated, "The job has not ended, and goes on.", ...planned.warnings];
    const left = { outcome: outcomeOf(store, job.id), mayStillBeRunning: true, warnings, jobId: job.id };
    // Over HTTP it is the server that has ended the wait, or there was none.
    const isGivenUp = signal.aborted && caller.via !== "http";
    const end = isGivenUp ? cancellation(signal) : { status: job.status, exitCode: EXIT_OF_OUTCOME.waiting };
    return { ...planned, ok: false, ...end, ...left, receipts: receiptsFrom(store, firstId) };
  }
  const { truncated, warnings, ...report } = store.content.report(job.id) ?? {
    ...emptyReport(),
    warnings: ["Its output has been erased."],
  };
  const result = {
    ...planned,
    ...report,
    sessionId: job.sessionId,
    timedOut: job.status === "timed_out",
    outputTruncated: truncated,
    // Config may have changed since; what counts is how the job ran.
    effective: { ...planned.effective, mode: job.summary.effectiveMode },
    warnings: [...repeated, ...warnings],
  };
  const recorded = asRecorded(store, job, result, approval);
  return job.id === firstId ? recorded : { ...recorded, receipts: receiptsFrom(store, firstId) };
}

/** The true outcome of the request that an idempotency key already stands for. Nothing is run. */
export async function replay(
  context: Context,
  store: Store,
  firstId: string,
  prepared: PreparedRun,
): Promise<RunResult> {
  await untilAtRest(context, store, firstId);
  return recordedResult(context, store, firstId, plannedResult(prepared), true);
}
