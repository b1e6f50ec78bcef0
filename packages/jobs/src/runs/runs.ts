import { isDeepStrictEqual } from "node:util";
import type { Database } from "../database.js";
import { Outbox } from "../outbox.js";
import type { Actor, Origin } from "../records.js";
import { Table } from "../table.js";
import { caughtUp } from "./catch-up.js";
import { RunContent } from "./content.js";
import type { DeliveryRecord, RunRecord, RunState, StepRecord } from "./records.js";
import { finalSteps, isStepOver, readySteps, runStateOf, skipUnreachable } from "./rules.js";

export const NOTHING_TO_DELIVER = "The run has no final answer.";

export interface RunFilter {
  principal?: string;
  status?: RunState;
  pipeline?: string;
  /** Of `createdAt`: from the first, and before the second. */
  since?: number;
  until?: number;
  limit: number;
}

/**
 * Runs of pipelines. A run changes in the very transaction that changes one of its jobs or approvals, so no crash
 * can leave it behind them: a step that has a job is never started again, and an answer is never lost on its way.
 */
export class Runs extends Table<RunRecord> {
  readonly content: RunContent;

  constructor(db: Database) {
    super(db, "run");
    this.content = new RunContent(db);
  }

  /** The run's id is its origin's request id. */
  create(run: Pick<RunRecord, "pipeline" | "origin" | "mode" | "steps" | "deliveries">, brief: object): RunRecord {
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
      this.content.keepBrief(id, brief);
      new Outbox(this.db).add(created, { phase: "submitted" });
      return created;
    });
  }

  /** Newest first. */
  search({ principal, status, pipeline, since, until, limit }: RunFilter): RunRecord[] {
    const conditions = Object.entries({
      "principal = ?": principal,
      "status = ?": status,
      "pipeline = ?": pipeline,
      "createdAt >= ?": since,
      "createdAt < ?": until,
    }).filter((entry): entry is [string, string | number] => entry[1] !== undefined);
    const where = conditions.map(([condition]) => condition).join(" AND ") || "1";
    return this.select(`${where} ORDER BY seq DESC LIMIT ?`, ...conditions.map(([, value]) => value), limit);
  }

  /** Those that the worker should look at now, longest waiting first. */
  due(): RunRecord[] {
    return this.select("dueAt <= ? ORDER BY dueAt", this.db.now());
  }

  anyDue(): boolean {
    return this.db.value("SELECT 1 FROM runs WHERE dueAt IS NOT NULL LIMIT 1") !== null;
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

  noteDelivery(id: string, delivery: DeliveryRecord): void {
    this.db.write(() => {
      const run = this.find(id);
      const deliveries = run.deliveries.map((other) => (other.target === delivery.target ? delivery : other));
      this.update(id, { deliveries, dueAt: this.#dueAt({ ...run, deliveries }) });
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
      before.steps.map((step) => (isStepOver(step) ? step : caughtUp(this.db, before, step))),
    );
    const updatedAt = isDeepStrictEqual(steps, before.steps) ? before.updatedAt : now;
    const status = runStateOf({ ...before, steps });
    const changes = {
      steps,
      status,
      updatedAt,
      ...(steps.every(isStepOver) && this.#finish({ ...before, steps, status })),
    };
    this.update(id, { ...changes, dueAt: this.#dueAt({ ...before, ...changes }) });
  }

  #finish(run: RunRecord): Pick<RunRecord, "finishedAt" | "expiresAt" | "deliveries"> {
    const finals = finalSteps(run).map(({ name }) => name);
    this.content.eraseWorking(run.id, finals);
    const phase = run.status === "cancelled" ? "cancelled" : "completed";
    new Outbox(this.db).add(run, { phase, outcome: run.status }, run.cancelledBy);
    const reason = run.cancelledBy ? "The run was cancelled." : finals.length === 0 ? NOTHING_TO_DELIVER : undefined;
    const finishedAt = this.db.now();
    return {
      finishedAt,
      expiresAt: Math.ceil(finishedAt + run.origin.retentionMs),
      deliveries: run.deliveries.map((delivery) =>
        reason && delivery.status === "pending" ? { ...delivery, status: "not_delivered", reason } : delivery,
      ),
    };
  }

  #dueAt(run: RunRecord): number | undefined {
    const now = this.db.now();
    const times =
      run.finishedAt === undefined
        ? readySteps(run).map(() => run.dueAt ?? now)
        : run.deliveries.filter(({ status }) => status === "pending").map(({ retryAt = now }) => Math.ceil(retryAt));
    return times.length > 0 ? Math.min(...times) : undefined;
  }
}
