import { compact } from "@hermes-action/base";
import { Content } from "./content.js";
import type { Database } from "./db/database.js";
import { Rows } from "./db/rows.js";
import { ApprovalRecord } from "./records/approvals.js";
import { JobRecord } from "./records/jobs.js";
import { isStepOver, stateOf } from "./records/run-rules.js";
import type { RunRecord, StepRecord } from "./records/runs.js";
import { RunContent } from "./run-content.js";

/** A step as its latest job leaves it. If that ends the step, its answer is copied, to outlive the job's report. */
export function currentStep(db: Database, { id, cancelledBy }: RunRecord, step: StepRecord): StepRecord {
  const latest = "runId = ? AND origin ->> '$.pipeline.step' = ? ORDER BY seq DESC LIMIT 1";
  const [job] = new Rows(db, "jobs", JobRecord).select(latest, id, step.name);
  if (!job) return step;
  const [approval] = new Rows(db, "approvals", ApprovalRecord).select("id = ?", job.approvalId ?? "");
  const state = stateOf(job, approval);
  const next = compact({
    ...step,
    // Cancelling a run rejects its approvals.
    status: cancelledBy && state === "rejected" ? "cancelled" : state,
    jobId: job.id,
    approvalId: job.approvalId,
    startedAt: step.startedAt ?? job.startedAt,
  });
  if (!isStepOver(next)) return next;
  // Past its expiry too: jobs.retention may be shorter than this transaction.
  const report = new Content(db).reportEvenIfExpired(job.id);
  const { stdout, truncated, error, unmadeCalls, warnings = [] } = report ?? {};
  const content = new RunContent(db);
  const earlier = content.result(id, step.name)?.warnings ?? [];
  content.keepResult(id, step.name, {
    ...(next.status === "succeeded" && { answer: stdout, truncated }),
    error,
    reason: job.reason,
    unmadeCalls,
    warnings: [...new Set([...earlier, ...warnings])],
  });
  return { ...next, finishedAt: db.now() };
}
