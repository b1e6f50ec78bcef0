import { randomUUID } from "node:crypto";
import { BridgeError, type EndReason, type JobState } from "@hermes-action/base";
import { AuditQueue } from "./audit-queue.js";
import { Content } from "./content.js";
import type { Database } from "./db/database.js";
import { Table } from "./db/table.js";
import type { ApprovalRecord } from "./records/approvals.js";
import { emptyReport, JobRecord, type JobSpec, type Report } from "./records/jobs.js";
import type { Actor, Origin } from "./records/origin.js";
import { jobMayMove } from "./records/states.js";
import { summarise } from "./records/summary.js";
import { Runs } from "./runs.js";

const LEVEL = "coalesce(origin ->> 'level', 0)";

export interface JobEnd {
  status: Exclude<JobState, "queued" | "running">;
  reason?: EndReason;
  report?: Report;
  exitCode?: number;
  sessionId?: string;
  approvalId?: string;
}

type Spec = Pick<JobSpec, "run" | "approval">;

export class Jobs extends Table<JobRecord> {
  readonly #content: Content;
  readonly #audit: AuditQueue;
  readonly #runs: Runs;

  constructor(db: Database) {
    super(db, "job", JobRecord);
    this.#content = new Content(db);
    this.#audit = new AuditQueue(db);
    this.#runs = new Runs(db);
  }

  /** Records a job that its submitter runs itself. Its request never reaches the disk. */
  start(origin: Origin, spec: Spec, owner: string): JobRecord {
    const now = this.db.now();
    return this.#create(origin, spec, { status: "running", createdAt: now, startedAt: now, owner });
  }

  assertRoom(maxQueued: number): void {
    if (this.count("queued") < maxQueued) return;
    throw new BridgeError(
      "queue_full",
      `The queue is full: ${maxQueued} jobs are waiting.`,
      "Wait, cancel some, or raise jobs.max_queued.",
    );
  }

  enqueue(origin: Origin, spec: JobSpec, maxQueued: number): JobRecord {
    return this.db.write(() => {
      this.assertRoom(maxQueued);
      const job = this.#create(origin, spec);
      this.#content.keep(job.id, spec);
      return job;
    });
  }

  /** A full queue does not turn away what a person has approved. */
  enqueueApproved({ id, kind, origin, summary }: ApprovalRecord, spec: JobSpec, startBy: number): JobRecord {
    // A single call that came up during a step is not the step.
    const fields = kind === "task" ? { kind } : ({ kind: "call", runId: undefined } as const);
    const job = this.#create(origin, spec, { ...fields, summary, approvalId: id, startBy });
    this.#content.keep(job.id, spec);
    return job;
  }

  /**
   * Takes the next job, approved ones first, if fewer than `maxConcurrent` run in all processes together. Jobs of a
   * lower level do not count against it: they may be waiting for it, and would do so until their time is up.
   */
  claim(owner: string, maxConcurrent: number): { job: JobRecord; spec: () => JobSpec } | undefined {
    const next = (): JobRecord | undefined => {
      const levels = `SELECT ${LEVEL} FROM jobs WHERE status = 'running' ORDER BY 1 DESC LIMIT 1 OFFSET ?`;
      const fullUpTo = this.db.value(levels, maxConcurrent - 1) ?? -1;
      return this.select(
        `status = 'queued' AND (startBy IS NULL OR startBy > ?1) AND (?2 < 0 OR ${LEVEL} > ?2) ORDER BY kind IN ('task', 'call') DESC, seq LIMIT 1`,
        this.db.now(),
        fullUpTo,
      )[0];
    };
    // Looking first spares the write lock, and the wake-up of everyone, when there is nothing to take.
    if (!next()) return undefined;
    return this.db.write(() => {
      const queued = next();
      if (!queued) return undefined;
      // A job that has started never starts again, so its request can go now.
      const spec = this.#content.takeSpec(queued.id);
      this.#runs.follow(queued.origin);
      return { job: this.update(queued.id, { status: "running", owner, startedAt: this.db.now() }), spec };
    });
  }

  /** What others must know of a running job: how to stop it, and how to recognise its tool calls. */
  note(id: string, facts: Pick<JobRecord, "process" | "profile" | "proof" | "isChecked">): void {
    this.db.write(() => this.update(id, facts), { announce: false });
  }

  /** Does nothing if the job has ended already. */
  end(id: string, { status, report = emptyReport(), ...facts }: JobEnd): JobRecord {
    return this.db.write(() => {
      const before = this.find(id);
      if (!jobMayMove(before.status, status)) return before;
      const finishedAt = this.db.now();
      const expiresAt = Math.ceil(finishedAt + before.origin.retentionMs);
      const approvalId = facts.approvalId ?? before.approvalId;
      const job = this.update(id, {
        ...facts,
        approvalId,
        status,
        finishedAt,
        expiresAt,
        owner: undefined,
        process: undefined,
        proof: undefined,
      });
      this.#content.erase(id);
      this.#content.keepReport(id, report, expiresAt);
      this.#runs.follow(job.origin);
      const details = { jobId: id, approvalId, exitCode: job.exitCode, outcome: status };
      if (status === "cancelled") this.#audit.add(job, { phase: "cancelled", ...details }, job.cancelledBy);
      else this.#audit.add(job, { phase: "completed", ...details });
      return job;
    });
  }

  /** A queued job ends here and now. A running one is marked, and its owner stops it. */
  cancel(id: string, actor: Actor): JobRecord {
    return this.db.write(() => {
      const job = this.find(id);
      if (!jobMayMove(job.status, "cancelled") || job.cancelledBy) return job;
      const marked = this.update(id, { cancelledBy: actor });
      return job.status === "running" ? marked : this.end(id, { status: "cancelled", reason: "cancelled_in_queue" });
    });
  }

  running(): JobRecord[] {
    return this.select("status = 'running'");
  }

  /** Approved jobs that have waited so long that the yes may no longer hold. */
  overdue(): JobRecord[] {
    return this.select("status = 'queued' AND startBy <= ?", this.db.now());
  }

  draftsUnderWay(): number {
    return Number(this.db.value("SELECT count(*) FROM jobs WHERE status IN ('queued', 'running') AND kind = 'draft'"));
  }

  hasSession(sessionId: string, principal: string): boolean {
    return this.select("sessionId = ? AND +principal = ? LIMIT 1", sessionId, principal).length > 0;
  }

  #create(origin: Origin, { run, approval }: Spec, fields: Partial<JobRecord> = {}): JobRecord {
    return this.db.write(() => {
      const job = this.insert({
        id: randomUUID(),
        kind: approval ? "draft" : "request",
        status: "queued",
        principal: origin.principal,
        origin,
        summary: summarise(run),
        createdAt: this.db.now(),
        graceSeconds: run.settings.killGraceSeconds,
        runId: origin.pipeline?.runId,
        ...fields,
      });
      this.#runs.follow(origin);
      this.#audit.add(job, { phase: "submitted", jobId: job.id, approvalId: job.approvalId });
      return job;
    });
  }
}
