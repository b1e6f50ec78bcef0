import { isDeepStrictEqual } from "node:util";
import type { RunState } from "@hermes-action/base";
import { AuditQueue } from "./audit-queue.js";
import type { Database } from "./db/database.js";
import { Rows } from "./db/rows.js";
import { Table } from "./db/table.js";
import { Notifications } from "./notifications.js";
import { ActionRecord } from "./records/actions.js";
import type { Actor, Origin } from "./records/origin.js";
import { finalSteps, isStepOver, readySteps, runStateOf, skipUnreachable } from "./records/run-rules.js";
import { RunRecord, type StepRecord } from "./records/runs.js";
import { RunContent } from "./run-content.js";
import { currentStep } from "./step-state.js";

interface RunFilter {
  principal?: string;
  status?: RunState;
  pipeline?: string;
  since?: number;
  limit: number;
}

/**
 * Runs of pipelines. A run changes in the very transaction that changes one of its jobs or approvals, so no crash
 * can leave it behind them: a step that has a job is never started again, and an answer is never lost on its way.
 */
export class Runs extends Table<RunRecord> {
  readonly content: RunContent;

  constructor(db: Database) {
    super(db, "run", RunRecord);
    this.content = new RunContent(db);
  }

  /** The run's id is its origin's request id. */
  create(run: Pick<RunRecord, "pipeline" | "origin" | "mode" | "steps">, snapshot: object): RunRecord {
    return this.db.write(() => {
      const now = this.db.now();
      const { requestId: id, principal } = run.origin;
      const created = this.insert({
        ...run,
        id,
        principal,
        status: "running",
        createdAt: now,
        updatedAt: now,
        dueAt: now,
      });
      this.content.keepSnapshot(id, snapshot);
      new AuditQueue(this.db).add(created, { phase: "submitted" });
      return created;
    });
  }

  /** Newest first. */
  search({ principal, status, pipeline, since, limit }: RunFilter): RunRecord[] {
    const conditions = { "principal = ?": principal, "status = ?": status, "pipeline = ?": pipeline };
    return this.matching({ ...conditions, "createdAt >= ?": since }, limit);
  }

  /** Those that have a step to start, longest waiting first. */
  due(): RunRecord[] {
    return this.select("dueAt IS NOT NULL ORDER BY dueAt");
  }

  anyDue(): boolean {
    return this.db.value("SELECT 1 FROM runs WHERE dueAt IS NOT NULL LIMIT 1") !== null;
  }

  /** The actions of all of a step's jobs, without those that an edit or a revision has replaced, or that a failed revision had proposed. */
  actionsOf(id: string, step: string): ActionRecord[] {
    return new Rows(this.db, "actions", ActionRecord).select(
      `jobId IN (SELECT id FROM jobs WHERE runId = ? AND origin ->> '$.pipeline.step' = ?) AND coalesce(code, '') NOT IN ('replaced', 'asked_again')
        AND (startedAt IS NOT NULL OR NOT EXISTS (SELECT 1 FROM jobs WHERE id = actions.jobId AND revises IS NOT NULL))
        AND NOT EXISTS (SELECT 1 FROM approvals WHERE id = actions.approvalId AND revisionJobId IS NOT NULL) ORDER BY seq`,
      id,
      step,
    );
  }

  /** Whether any of its actions has been made, or may have been. */
  hasActed({ id, steps }: RunRecord): boolean {
    return steps.some(({ name }) =>
      this.actionsOf(id, name).some(({ status }) => ["done", "unknown"].includes(status)),
    );
  }

  /** Has the run that a job or an approval belongs to catch up, once the open transaction has made all its changes. */
  follow({ pipeline }: Origin): void {
    if (pipeline) this.db.beforeCommit(pipeline.runId, () => this.#settle(pipeline.runId));
  }

  /** Changes a step that has not started. `also` is part of the same transaction, and is left out if it has. */
  changePending(id: string, name: string, change: Partial<StepRecord>, also?: () => void): void {
    this.db.write(() => {
      const run = this.find(id);
      if (!run.steps.some((step) => step.name === name && step.status === "pending")) return;
      const steps = run.steps.map((step) => (step.name === name ? { ...step, heldBack: undefined, ...change } : step));
      this.update(id, { steps, updatedAt: change.heldBack ? run.updatedAt : this.db.now() });
      also?.();
      this.follow(run.origin);
    });
  }

  /** Keeps further steps from starting. Those that have started are for the caller to stop. */
  markCancelled(id: string, actor: Actor): RunRecord {
    const run = this.find(id);
    if (run.finishedAt !== undefined || run.cancelledBy) return run;
    const steps = run.steps.map(
      (step): StepRecord => (step.status === "pending" ? { ...step, status: "skipped", heldBack: undefined } : step),
    );
    this.follow(run.origin);
    return this.update(id, { steps, cancelledBy: actor });
  }

  #settle(id: string): void {
    const before = this.find(id);
    if (before.finishedAt !== undefined) return;
    const now = this.db.now();
    const steps = skipUnreachable(
      before.steps.map((step) => (isStepOver(step) ? step : currentStep(this.db, before, step))),
    );
    const updatedAt = isDeepStrictEqual(steps, before.steps) ? before.updatedAt : now;
    const status = runStateOf({ ...before, steps });
    const dueAt = readySteps({ steps }).length > 0 ? (before.dueAt ?? now) : undefined;
    const end = steps.every(isStepOver) && this.#finish({ ...before, steps, status });
    this.update(id, { steps, status, updatedAt, dueAt, ...end });
  }

  #finish(run: RunRecord): Pick<RunRecord, "finishedAt" | "expiresAt"> {
    const finals = finalSteps(run).map(({ name }) => name);
    this.content.eraseWorking(run.id, finals);
    const phase = run.status === "cancelled" ? "cancelled" : "completed";
    new AuditQueue(this.db).add(run, { phase, outcome: run.status }, run.cancelledBy);
    const finishedAt = this.db.now();
    this.#announce(run, finishedAt);
    return { finishedAt, expiresAt: Math.ceil(finishedAt + run.origin.retentionMs) };
  }

  /** A run that stops halfway says what it had done, also where it has no answer to deliver. */
  #announce(run: RunRecord, dueAt: number): void {
    const isHalfDone = run.status !== "succeeded" && this.hasActed(run);
    const code = run.cancelledBy ? "run_cancelled" : finalSteps(run).length === 0 ? "no_answer" : undefined;
    const notifications = new Notifications(this.db);
    for (const message of notifications.aboutRun(run.id).filter(({ status }) => status === "pending")) {
      if (isHalfDone) notifications.update(message, { dueAt });
      else if (message.topic === "receipts") notifications.remove(message);
      else notifications.update(message, code ? { status: "not_delivered", code } : { dueAt });
    }
  }
}
