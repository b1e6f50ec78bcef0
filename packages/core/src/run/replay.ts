import { BridgeError, compact, type RunResult } from "@hermes-action/base";
import { isFinished, notice } from "@hermes-action/jobs";
import type { Desk } from "../record/desk.js";
import type { Admitted } from "./admit.js";
import { cancellation, type Ending, type Observers } from "./carry-out.js";
import { toResult } from "./result.js";
import { waitForJob } from "./wait.js";

/** What became of a draft. A retry must not look like success when the action was turned down or went wrong. */
function sequelOf({ store }: Desk, approvalId: string): Partial<RunResult> & { note?: string } {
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
export async function replay(desk: Desk, id: string, run: Admitted & Observers): Promise<RunResult> {
  const { assignment, launch } = run;
  const job = await waitForJob(desk, id, run);
  const repeated = `This idempotency key was used before, so nothing new was started. This is job ${id}.`;
  if (!isFinished(job.status)) {
    const left = { ...cancellation(run.signal), stdout: "", mayStillBeRunning: true };
    return {
      ...toResult(assignment, launch, left, [repeated, "The wait for it was cancelled; the job goes on."]),
      jobId: id,
    };
  }

  const { truncated, warnings, ...report } = desk.store.content.report(id) ?? notice("Its output has been erased.");
  const ending = {
    status: job.status as Ending["status"],
    exitCode: job.exitCode ?? 1,
    stdout: "",
    sessionId: job.sessionId,
  };
  const result = toResult(assignment, launch, ending, []);
  const { note, ...sequel } = job.approvalId ? sequelOf(desk, job.approvalId) : {};
  return compact({
    ...result,
    ...report,
    ...sequel,
    outputTruncated: truncated,
    // Config may have changed since; what counts is how the job ran.
    effective: { ...result.effective, mode: job.summary.effectiveMode },
    jobId: id,
    approvalId: job.approvalId,
    warnings: [repeated, ...warnings, ...(note ? [note] : [])],
  });
}
