import { compact, type RunResult } from "@hermes-action/base";
import { isFinished, notice } from "@hermes-action/jobs";
import type { Desk } from "../record/desk.js";
import type { Admitted } from "./admit.js";
import { cancellation, type Ending, type Observers } from "./carry-out.js";
import { toResult } from "./result.js";
import { waitForJob } from "./wait.js";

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
  const approval = job.approvalId ? desk.store.approvals.find(job.approvalId) : undefined;
  return compact({
    ...result,
    ...report,
    status: approval?.status === "awaiting_approval" ? approval.status : job.status,
    outputTruncated: truncated,
    // Config may have changed since; what counts is how the job ran.
    effective: { ...result.effective, mode: job.summary.effectiveMode },
    jobId: id,
    approvalId: job.approvalId,
    warnings: [
      repeated,
      ...warnings,
      ...(approval && approval.status !== "awaiting_approval"
        ? [
            `Its approval is no longer pending: it is ${approval.status}${approval.jobId ? `, as job ${approval.jobId}` : ""}.`,
          ]
        : []),
    ],
  });
}
