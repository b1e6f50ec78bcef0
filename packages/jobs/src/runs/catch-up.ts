import { compact } from "@hermes-action/base";
import { Content } from "../content.js";
import type { Database } from "../database.js";
import type { ApprovalRecord, JobRecord } from "../records.js";
import { Table } from "../table.js";
import { RunContent } from "./content.js";
import type { RunRecord, StepRecord } from "./records.js";
import { isStepOver, stateOf } from "./rules.js";

/** Reads another table's rows without its class, which depends on this file. */
class Rows<Item extends { id: string; status: string }> extends Table<Item> {
  first(where: string, ...values: string[]): Item | undefined {
    return this.select(`${where} LIMIT 1`, ...values)[0];
  }
}

/** A step as its latest job leaves it. If that ends the step, its answer is copied, to outlive the job's report. */
export function caughtUp(db: Database, { id, cancelledBy }: RunRecord, step: StepRecord): StepRecord {
  const latest = "runId = ? AND origin ->> '$.pipeline.step' = ? ORDER BY seq DESC";
  const job = new Rows<JobRecord>(db, "job").first(latest, id, step.name);
  if (!job) return step;
  const approval = new Rows<ApprovalRecord>(db, "approval").first("id = ?", job.approvalId ?? "");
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
  const { stdout, truncated, error, warnings = [] } = report ?? {};
  const content = new RunContent(db);
  const earlier = content.result(id, step.name)?.warnings ?? [];
  content.keepResult(id, step.name, {
    ...(next.status === "succeeded" && { answer: stdout, truncated }),
    error,
    warnings: [...new Set([...earlier, ...warnings])],
  });
  return { ...next, finishedAt: db.now() };
}
