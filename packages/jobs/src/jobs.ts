import { randomUUID } from "node:crypto";
import { BridgeError, type JobState, type Plan } from "@hermes-action/base";
import { Content } from "./content.js";
import type { Database } from "./database.js";
import { Outbox } from "./outbox.js";
import type { Actor, JobRecord, Origin, Report, Work } from "./records.js";
import { Runs } from "./runs/runs.js";
import { jobMayMove } from "./states.js";
import { summarise } from "./summary.js";
import { Table } from "./table.js";

const LEVEL = "coalesce(origin ->> 'level', 0)";

export interface JobEnd {
  status: Exclude<JobState, "queued" | "running">;
  report: Report;
  exitCode?: number;
  sessionId?: string;
  approvalId?: string;
}

interface NewJob {
  origin: Origin;
  plan: Plan;
  /** It will leave an approval, for which room is kept. */
  prepares: boolean;
  /** Runs it at once, in that owner's process. */
  owner?: string;
  approval?: { id: string; startBy: number };
}

export function notice(text: string): Report {
  return { stdout: "", stderr: "", truncated: false, warnings: [text] };
}

export class Jobs extends Table<JobRecord> {
  readonly #content: Content;
  readonly #outbox: Outbox;
  readonly #runs: Runs;

  constructor(db: Database) {
    super(db, "job");
    this.#content = new Content(db);
    this.#outbox = new Outbox(db);
    this.#runs = new Runs(db);
  }

  /** Records a job that its submitter runs itself. Its request never reaches the disk. */
  start(origin: Origin, { plan, consent }: Pick<Work, "plan" | "consent">, owner: string): JobRecord {
    return this.#create({ origin, plan, prepares: consent !== undefined, owner });
  }

  assertRoom(maxQueued: number): void {
    if (this.count("queued") < maxQueued) return;
    throw new BridgeError(
      "queue_full",
      `The queue is full: ${maxQueued} jobs are waiting.`,
      "Wait, cancel some, or raise jobs.max_queued.",
    );
  }

  enqueue(origin: Origin, work: Work, maxQueued: number): JobRecord {
    return this.db.write(() => {
      this.assertRoom(maxQueued);
      const job = this.#create({ origin, plan: work.plan, prepares: work.consent !== undefined });
      this.#content.keepWork(job.id, work);
      return job;
    });
  }

  /** A full queue does not turn away what a person has approved. */
  enqueueApproved(origin: Origin, work: Work, approval: NonNullable<NewJob["approval"]>): JobRecord {
    const job = this.#create({ origin, plan: work.plan, prepares: false, approval });
    this.#content.keepWork(job.id, work);
    return job;
  }

  /**
   * Takes the next job, approved ones first, if fewer than `maxConcurrent` run in all processes together. Jobs of a
   * lower level do not count against it: they may be waiting for it, and would do so until their time is up.
   */
  claim(owner: string, maxConcurrent: number): { job: JobRecord; work: Work | undefined } | undefined {
    const next = (): JobRecord | undefined => {
      const levels = `SELECT ${LEVEL} FROM jobs WHERE status = 'running' ORDER BY 1 DESC LIMIT 1 OFFSET ?`;
      const fullUpTo = this.db.value(levels, maxConcurrent - 1) ?? -1;
      return this.select(
        `status = 'queued' AND (startBy IS NULL OR startBy > ?1) AND (?2 < 0 OR ${LEVEL} > ?2) ORDER BY approved DESC, seq LIMIT 1`,
        this.db.now(),
        fullUpTo,
      )[0];
    };
    // Looking first spares the write lock, and the wake-up of everyone, when there is nothing to take.
    if (!next()) return undefined;
    return this.db.write(() => {
      const queued = next();
      if (!queued) return undefined;
      const work = this.#content.work(queued.id);
      // A job that has started never starts again, so its request can go now.
      this.#content.eraseWork(queued.id);
      this.#runs.follow(queued.origin);
      return { job: this.update(queued.id, { status: "running", owner, startedAt: this.db.now() }), work };
    });
  }

  /** What others must know of a running job: how to stop it, and how to recognise its tool calls. */
  note(id: string, facts: Pick<JobRecord, "process" | "profile" | "proof">): void {
    this.db.write(() => this.update(id, facts), { announce: false });
  }

  /** Does nothing if the job has ended already. */
  end(id: string, { status, report, ...facts }: JobEnd): JobRecord {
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
      this.#content.eraseWork(id);
      this.#content.keepReport(id, report, expiresAt);
      this.#runs.follow(job.origin);
      const details = { jobId: id, approvalId, exitCode: job.exitCode, outcome: status };
      if (status === "cancelled") this.#outbox.add(job, { phase: "cancelled", ...details }, job.cancelledBy);
      else this.#outbox.add(job, { phase: "completed", ...details });
      return job;
    });
  }

  /** A queued job ends here and now. A running one is marked, and its owner stops it. */
  cancel(id: string, actor: Actor): JobRecord {
    return this.db.write(() => {
      const job = this.find(id);
      if (!jobMayMove(job.status, "cancelled") || job.cancelledBy) return job;
      const marked = this.update(id, { cancelledBy: actor });
      return job.status === "running"
        ? marked
        : this.end(id, { status: "cancelled", report: notice("The job was cancelled before it started.") });
    });
  }

  running(): JobRecord[] {
    return this.select("status = 'running'");
  }

  /** Approved jobs that have waited so long that the yes may no longer hold. */
  overdue(): JobRecord[] {
    return this.select("status = 'queued' AND startBy <= ?", this.db.now());
  }

  preparing(): number {
    return Number(this.db.value("SELECT count(*) FROM jobs WHERE status IN ('queued', 'running') AND prepares = 1"));
  }

  hasSession(sessionId: string, principal: string): boolean {
    return this.select("sessionId = ? AND +principal = ? LIMIT 1", sessionId, principal).length > 0;
  }

  #create({ origin, plan, prepares, owner, approval }: NewJob): JobRecord {
    return this.db.write(() => {
      const now = this.db.now();
      const job = this.insert({
        id: randomUUID(),
        status: owner ? "running" : "queued",
        principal: origin.principal,
        origin,
        summary: summarise(plan),
        approved: approval !== undefined,
        prepares,
        approvalId: approval?.id,
        createdAt: now,
        startBy: approval?.startBy,
        startedAt: owner ? now : undefined,
        owner,
        // A single call that came up during a step is not the step.
        runId: plan.call ? undefined : origin.pipeline?.runId,
      });
      this.#runs.follow(origin);
      this.#outbox.add(job, { phase: "submitted", jobId: job.id, approvalId: job.approvalId });
      return job;
    });
  }
}
