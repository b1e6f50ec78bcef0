import { BridgeError, compact, type RunResult } from "@hermes-action/base";
import { emptyReport, isFinished, type Store } from "@hermes-action/jobs";
import type { Context } from "./context/context.js";
import { waitForJob } from "./jobs.js";
import type { PreparedRun } from "./run/prepare.js";
import { toResult } from "./run/result.js";
import { cancellation, type RunOutcome } from "./run/run-hermes.js";
import { warningsOf } from "./views/jobs.js";

/** What became of a draft. A retry must not look like success when the action was turned down or went wrong. */
function sequelOf(store: Store, approvalId: string): Partial<RunResult> & { note?: string } {
  const failed = (error: BridgeError): Partial<RunResult> => ({
    ok: false,
    status: "failed",
    exitCode: 1,
    error: error.toJSON(),
  });
  const approval = store.approvals.find(approvalId);
  if (approval.status === "awaiting_approval") return { status: approval.status };
  if (!approval.jobId) {
    const code = approval.status === "rejected" ? "approval_rejected" : "approval_expired";
    return failed(
      new BridgeError(code, `The approval of this draft is ${approval.status}.`, "Use a new key to ask again."),
    );
  }
  const { id, status } = store.jobs.find(approval.jobId);
  const note = `This draft was approved. Its job ${id} has the status ${status}.`;
  if (!isFinished(status) || status === "succeeded") return { note };
  return failed(new BridgeError("job_failed", note, "Check what it did. Use a new key to ask again."));
}

/** The result of the job that an idempotency key already stands for. Nothing is run. */
export async function replay(
  { signal, onEvent }: Context,
  store: Store,
  id: string,
  prepared: PreparedRun,
): Promise<RunResult> {
  const job = await waitForJob(store, id, {
    signal,
    onEvents: onEvent && ((events) => events.forEach((event) => void onEvent(event))),
  });
  const repeated = `This idempotency key was used before, so nothing new was started. This is job ${id}.`;
  if (!isFinished(job.status)) {
    const left = { ...cancellation(signal), stdout: "", mayStillBeRunning: true };
    return {
      ...toResult(prepared, left, [repeated, "The wait for it was cancelled; the job goes on."]),
      jobId: id,
    };
  }

  const stored = store.content.report(id) ?? { ...emptyReport(), warnings: ["Its output has been erased."] };
  const { truncated, unmadeCalls: _, ...report } = stored;
  const outcome = {
    status: job.status as RunOutcome["status"],
    exitCode: job.exitCode ?? 1,
    stdout: "",
    sessionId: job.sessionId,
  };
  const result = toResult(prepared, outcome, []);
  const { note, ...sequel } = job.approvalId ? sequelOf(store, job.approvalId) : {};
  return compact({
    ...result,
    ...report,
    ...sequel,
    outputTruncated: truncated,
    // Config may have changed since; what counts is how the job ran.
    effective: { ...result.effective, mode: job.summary.effectiveMode },
    jobId: id,
    approvalId: job.approvalId,
    warnings: [repeated, ...warningsOf({ ...stored, reason: job.reason }), ...(note ? [note] : [])],
  });
}
