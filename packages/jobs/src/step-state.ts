import { compact } from "@hermes-action/base";
import { Actions } from "./actions.js";
import { Content } from "./content.js";
import type { Database } from "./db/database.js";
import { Rows } from "./db/rows.js";
import type { ActionRecord } from "./records/actions.js";
import { ApprovalRecord } from "./records/approvals.js";
import { JobRecord } from "./records/jobs.js";
import { isStepOver, stateOf } from "./records/run-rules.js";
import type { RunRecord, StepRecord } from "./records/runs.js";
import { RunContent } from "./run-content.js";

const MAX_RESULT = 2000;

/** What the later steps are told of a step's actions: receipts, not a model's account of them. */
function receiptsText(actions: readonly ActionRecord[]): string {
  const lines = actions
    .filter(({ commitJobId }) => commitJobId)
    .map(
      ({ server, tool, status, result = "" }) =>
        `- ${server ? `${server} ` : ""}${tool}: ${status}. ${JSON.stringify(result.slice(0, MAX_RESULT))}`,
    );
  return lines.length > 0 ? `\nReceipts:\n${lines.join("\n")}\n` : "";
}

/** A step as its latest job leaves it. If that ends the step, its answer is copied, to outlive the job's report. */
export function currentStep(db: Database, { id, cancelledBy }: RunRecord, step: StepRecord): StepRecord {
  const jobs = new Rows(db, "jobs", JobRecord).select(
    "runId = ? AND origin ->> '$.pipeline.step' = ? ORDER BY seq",
    id,
    step.name,
  );
  const job = jobs.findLast(({ kind }) => kind !== "commit");
  if (!job) return step;
  const commits = jobs.filter(({ parentJobId }) => parentJobId === job.id);
  const approvals = new Rows(db, "approvals", ApprovalRecord);
  const [waiting] = approvals.select("parentJobId = ? AND +status = 'awaiting_approval' LIMIT 1", job.id);
  const [approval] = approvals.select("id = ?", job.approvalId ?? "");
  const state = stateOf(job, approval, commits);
  const next = compact({
    ...step,
    // Cancelling a run rejects its approvals.
    status: cancelledBy && state === "rejected" ? "cancelled" : state,
    jobId: job.id,
    approvalId: waiting?.id ?? job.approvalId,
    startedAt: step.startedAt ?? job.startedAt,
  });
  if (!isStepOver(next)) return next;
  // Past their expiry too: jobs.retention may be shorter than this transaction.
  const [report, ...others] = [job, ...commits].map((one) => new Content(db).reportEvenIfExpired(one.id));
  const content = new RunContent(db);
  const earlier = content.result(id, step.name)?.warnings ?? [];
  const made = jobs.flatMap((one) => (one.kind === "commit" ? new Actions(db).ofJob(one.id) : []));
  content.keepResult(id, step.name, {
    ...(next.status === "succeeded" &&
      report && { answer: report.stdout + receiptsText(made), truncated: report.truncated }),
    error: report?.error ?? others.find((other) => other?.error)?.error,
    reason: job.reason,
    warnings: [...new Set([...earlier, ...(report?.warnings ?? [])])],
  });
  return { ...next, finishedAt: db.now() };
}
