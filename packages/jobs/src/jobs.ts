import { randomUUID } from "node:crypto";
import { BridgeError, type EndReason, type JobState } from "@hermes-action/base";
import type { Actions } from "./actions.js";
import { AuditQueue } from "./audit-queue.js";
import { Content } from "./content.js";
import type { Database } from "./db/database.js";
import { Folders } from "./folders.js";
import { isOpenAction, shortfallOf } from "./records/actions.js";
import type { ApprovalRecord } from "./records/approvals.js";
import { emptyReport, isApproved, isOutOfTime, JobRecord, type JobSpec, type Report } from "./records/jobs.js";
import type { Actor, Origin } from "./records/origin.js";
import { isFinished, jobMayMove } from "./records/states.js";
import { summarise } from "./records/summary.js";
import { Runs } from "./runs.js";
import { TitledTable } from "./titled-table.js";

const LEVEL = "coalesce(origin ->> 'level', 0)";

export interface JobEnd {
  status: Exclude<JobState, "queued" | "running" | "awaiting_approval">;
  reason?: EndReason;
  report?: Report;
  exitCode?: number;
  sessionId?: string;
  approvalId?: string;
}

type Spec = Pick<JobSpec, "run" | "approval">;

type Outcome = Pick<JobRecord, "status" | "reason" | "exitCode">;

const isCutShort = ({ reason }: JobRecord): boolean => reason === "paused" || reason === "asked_again";

/** Adds the reason that a job was given while it ran. A commit that left its rest to a new yes has not succeeded. */
function explained(before: JobRecord, outcome: Outcome): Outcome {
  const isStopped = outcome.status === "cancelled" || (outcome.status === "succeeded" && before.kind === "commit");
  return isCutShort(before) && isStopped ? { status: "cancelled", reason: before.reason, exitCode: 130 } : outcome;
}

export class Jobs extends TitledTable<JobRecord> {
  readonly #content: Content;
  readonly #audit: AuditQueue;
  readonly #runs: Runs;
  readonly #actions: Actions;
  readonly #onEnd: (job: JobRecord, end: JobEnd) => void;

  /** `onEnd` runs in the transaction that ends a job's run, before its actions decide its state. */
  constructor(db: Database, actions: Actions, onEnd: (job: JobRecord, end: JobEnd) => void) {
    super(db, "job", JobRecord);
    this.#actions = actions;
    this.#onEnd = onEnd;
    this.#content = new Content(db);
    this.#audit = new AuditQueue(db);
    this.#runs = new Runs(db);
  }

  /** Records a job that its submitter runs itself. Of its request, only the title reaches the disk. */
  start(origin: Origin, spec: Spec, owner: string): JobRecord {
    this.db.pause.assertAbsent();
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
  enqueueApproved(
    { id, kind, origin, summary, parentJobId }: ApprovalRecord,
    spec: JobSpec,
    startBy: number,
  ): JobRecord {
    const fields = kind === "task" ? { kind } : ({ kind: "commit", parentJobId } as const);
    const job = this.#create(origin, spec, { ...fields, summary, approvalId: id, startBy });
    this.#content.keep(job.id, spec);
    return job;
  }

  /**
   * Takes the next job, approved ones first, if fewer than `maxConcurrent` run in all processes together. Jobs of a
   * lower level do not count against it: they may be waiting for it, and would do so until their time is up.
   */
  claim(
    owner: string,
    maxConcurrent: number,
    mayStart: (job: JobRecord) => boolean = () => true,
  ): { job: JobRecord; spec: () => JobSpec } | undefined {
    const next = (): JobRecord | undefined => {
      if (this.db.pause.current()) return undefined;
      const levels = `SELECT ${LEVEL} FROM jobs WHERE status = 'running' ORDER BY 1 DESC LIMIT 1 OFFSET ?`;
      const fullUpTo = this.db.value(levels, maxConcurrent - 1) ?? -1;
      const queue = (limit: number): JobRecord[] =>
        this.select(
          `status = 'queued' AND (startBy IS NULL OR startBy > ?1) AND (?2 < 0 OR ${LEVEL} > ?2) ORDER BY kind IN ('task', 'commit') DESC, seq LIMIT ?3`,
          this.db.now(),
          fullUpTo,
          limit,
        );
      const isFree = (job: JobRecord): boolean => !this.#isParentStopping(job) && mayStart(job);
      const [first] = queue(1);
      return !first || isFree(first) ? first : queue(-1).find(isFree);
    };
    // Looking first spares the write lock, and the wake-up of everyone, when there is nothing to take.
    if (!next()) return undefined;
    return this.db.write(() => {
      const queued = next();
      return queued && this.take(queued, owner);
    });
  }

  /** Starts a queued job, inside the caller's transaction. It never starts again, so its request can go now. */
  take({ id, origin }: JobRecord, owner: string): { job: JobRecord; spec: () => JobSpec } {
    const spec = this.#content.takeSpec(id);
    this.#runs.follow(origin);
    return { job: this.update(id, { status: "running", owner, startedAt: this.db.now() }), spec };
  }

  /** For an approval that takes another's place. A task goes on naming the approval that allowed it. */
  replaceApproval(id: string | undefined, from: string | undefined, to: string): void {
    if (id && this.find(id).approvalId === from) this.update(id, { approvalId: to });
  }

  /** What others must know of a running job: how to stop it, and how to recognise its tool calls. */
  note(
    id: string,
    facts: Pick<
      JobRecord,
      "process" | "profile" | "proof" | "scope" | "sessionId" | "nextJobId" | "revises" | "marker"
    >,
  ): void {
    const note = (): void => {
      // Each of a job's processes has a marker of its own, and what the last one queued is still the job's.
      const sql = `UPDATE jobs SET origin = json_set(origin, '$.within', ?1)
        WHERE status = 'queued' AND origin ->> 'within' = (SELECT marker FROM jobs WHERE id = ?2)`;
      if (facts.marker) this.db.all(sql, facts.marker, id);
      this.update(id, facts);
    };
    this.db.write(note, { announce: false });
  }

  /** Ends a job's run, unless it has ended already. A run that went well is only as successful as its actions. */
  end(id: string, end: JobEnd): JobRecord {
    return this.db.write(() => {
      const before = this.find(id);
      const { status, report = emptyReport(), ...facts } = end;
      if (isFinished(before.status) || !jobMayMove(before.status, status)) return before;
      this.#onEnd(before, end);
      const approvalId = facts.approvalId ?? before.approvalId;
      const gone = { owner: undefined, process: undefined, proof: undefined, scope: undefined };
      const job = this.update(id, { reason: undefined, ...facts, ...gone, approvalId, finishedAt: this.db.now() });
      if (job.kind === "commit" && approvalId) this.#content.eraseToAskAgain(approvalId);
      this.#content.erase(id);
      this.#content.keepReport(id, report, Number.MAX_SAFE_INTEGER);
      return this.#conclude(job, explained(before, status === "succeeded" ? this.#outcomeOf(job) : { status }));
    });
  }

  /** Has a job that awaits its actions take their outcome, once the open transaction has made all its changes. */
  follow(id: string | undefined): void {
    if (!id) return;
    this.db.beforeCommit(id, () => {
      const [job] = this.select("id = ? AND +status = 'awaiting_approval'", id);
      // The end of its commit comes back here.
      if (!job || !this.isAtRest(job)) return;
      const outcome = this.#outcomeOf(job);
      if (outcome.status !== job.status) this.#conclude(job, outcome);
    });
  }

  /** A queued job ends here and now. A running one is marked, and its owner stops it. */
  cancel(id: string, actor: Actor, reason?: "paused"): JobRecord {
    return this.db.write(() => {
      const job = this.find(id);
      // Work that a pause has stopped may be queued anew, so a person's cancel still counts after it.
      if (!jobMayMove(job.status, "cancelled") || (job.cancelledBy && (reason || job.reason !== "paused"))) return job;
      const marked = this.update(id, { cancelledBy: actor, ...(!isFinished(job.status) && { reason }) });
      this.follow(id);
      return job.status === "queued" ? this.end(id, { status: "cancelled", reason: "cancelled_in_queue" }) : marked;
    });
  }

  /** For a commit whose remaining actions have lost their yes. If it runs, it finishes the call that it is making. */
  cutShort(id: string, reason: "paused" | "asked_again"): void {
    if (this.update(id, { reason }).status === "queued") this.end(id, { status: "cancelled" });
  }

  /** Moves the deadline of every approved job by the time that it has spent in a pause. */
  postpone(pausedSince: number): void {
    const sql = "UPDATE jobs SET startBy = startBy + max(0, ?1 - max(createdAt, ?2)) WHERE status = 'queued'";
    this.db.all(sql, this.db.clock.believed(), pausedSince);
  }

  /** Whether it starts over for a job that a pause has stopped. */
  isQueuedAnew(id: string): boolean {
    return this.select("nextJobId = ? AND +status = 'cancelled' AND reason = 'paused' LIMIT 1", id).length > 0;
  }

  openCommits(): JobRecord[] {
    return this.select("status IN ('queued', 'running') AND kind = 'commit' ORDER BY seq");
  }

  /** Oldest first, and without commits. */
  ofRequest(requestId: string): JobRecord[] {
    return this.select("origin ->> 'requestId' = ? AND +kind != 'commit' ORDER BY seq", requestId);
  }

  commitsOf(id: string): JobRecord[] {
    return this.select("parentJobId = ? ORDER BY seq", id);
  }

  /** Whether nothing but people holds the job up, if anything does. */
  isAtRest({ id, status }: JobRecord): boolean {
    return isFinished(status) && this.commitsOf(id).every((commit) => isFinished(commit.status));
  }

  #outcomeOf({ id, cancelledBy, exitCode }: JobRecord): Outcome {
    const [actions, commits] = [this.#actions.ofJob(id), this.commitsOf(id)];
    const troubled = commits.find(
      (commit) => isFinished(commit.status) && commit.status !== "succeeded" && !isCutShort(commit),
    );
    const reason = shortfallOf(actions) ?? (troubled && (troubled.reason ?? "commit_failed"));
    if (actions.some(isOpenAction) || commits.some(({ status }) => !isFinished(status)))
      return reason ? { status: "awaiting_approval", reason, exitCode: 1 } : { status: "awaiting_approval" };
    if (!reason) return { status: "succeeded", exitCode };
    const isCancelled = cancelledBy ?? troubled?.cancelledBy;
    return isCancelled ? { status: "cancelled", reason, exitCode: 130 } : { status: "failed", reason, exitCode: 1 };
  }

  #conclude({ id, origin }: JobRecord, outcome: Outcome): JobRecord {
    const { status } = outcome;
    const expiresAt = status === "awaiting_approval" ? undefined : Math.ceil(this.db.now() + origin.retentionMs);
    const job = this.update(id, { ...outcome, expiresAt });
    if (expiresAt) {
      this.#content.expireReport(id, expiresAt);
      // What was kept for a run that was to follow its actions.
      this.#content.erase(id);
    }
    new Folders(this.db).afterJob(job);
    this.follow(job.parentJobId);
    this.#runs.follow(origin);
    const details = { jobId: id, approvalId: job.approvalId, exitCode: job.exitCode, outcome: status };
    if (status === "cancelled") this.#audit.add(job, { phase: "cancelled", ...details }, job.cancelledBy);
    else this.#audit.add(job, { phase: "completed", ...details });
    return job;
  }

  running(): JobRecord[] {
    return this.select("status = 'running'");
  }

  /** Approved jobs that have waited so long that the yes may no longer hold. */
  overdue(): JobRecord[] {
    return this.select("status = 'queued' AND startBy <= ?", this.db.pause.deadlineTime(this.db.clock.certain()));
  }

  draftsUnderWay(): number {
    return Number(
      this.db.value(
        "SELECT count(*) FROM jobs WHERE status IN ('queued', 'running') AND kind IN ('rehearsal', 'draft')",
      ),
    );
  }

  withMarker(marker: string): JobRecord | undefined {
    return this.select("marker = ? LIMIT 1", marker)[0];
  }

  /** What was asked from inside a job and has not started. What a person has decided on since is theirs. */
  queuedBy({ marker }: JobRecord): JobRecord[] {
    if (!marker) return [];
    return this.select("status = 'queued' AND origin ->> 'within' = ?", marker).filter(
      (job) => !isApproved(job) && this.ofRequest(job.origin.requestId)[0]?.id === job.id,
    );
  }

  /** The revision of an approval that is queued or running. */
  revising(approvalId: string): JobRecord | undefined {
    return this.select("status IN ('queued', 'running') AND revises ->> 'approvalId' = ?", approvalId)[0];
  }

  /** The job whose run was this session of Hermes'. */
  ofSession(sessionId: string): JobRecord | undefined {
    return this.select("sessionId = ? ORDER BY seq DESC LIMIT 1", sessionId)[0];
  }

  hasSession(sessionId: string, principal: string): boolean {
    return this.select("sessionId = ? AND +principal = ? LIMIT 1", sessionId, principal).length > 0;
  }

  #parentOf({ within }: Origin): JobRecord | undefined {
    return within === undefined ? undefined : this.withMarker(within);
  }

  /** Its end is not recorded yet, which takes as long as its owner is suspended. */
  #isParentStopping(job: JobRecord): boolean {
    const parent = this.#parentOf(job.origin);
    if (parent?.status !== "running") return false;
    return Boolean(parent.cancelledBy || isOutOfTime(parent)) && this.queuedBy(parent).some(({ id }) => id === job.id);
  }

  /** A request may arrive just after the job that it comes from has ended. */
  #assertParentGoesOn(parent: JobRecord, { requestId, isAwaited }: Origin): void {
    if (this.ofRequest(requestId).length > 0) return;
    if (parent.cancelledBy || parent.status === "timed_out" || parent.status === "interrupted")
      throw new BridgeError(
        "nested_call",
        `This request comes from inside the job ${parent.id}, which has been stopped.`,
        "Make it again from outside Hermes, if it is still wanted.",
      );
    if (isAwaited && parent.status !== "running")
      throw new BridgeError(
        "nested_call",
        `This run comes from inside the job ${parent.id}, which has ended.`,
        "Use `jobs submit` for work that is to outlast a job.",
      );
  }

  #create(asked: Origin, { run, approval }: Spec, fields: Partial<JobRecord> = {}): JobRecord {
    return this.db.write(() => {
      const parent = this.#parentOf(asked);
      if (parent && !fields.approvalId) this.#assertParentGoesOn(parent, asked);
      // Hermes' shell shows more of being inside than its MCP servers do, so the environment's level may be too low.
      const origin = parent ? { ...asked, level: Math.max(asked.level ?? 0, (parent.origin.level ?? 0) + 1) } : asked;
      const job = this.insert({
        id: randomUUID(),
        kind: run.settings.rehearsal ? "rehearsal" : approval ? "draft" : "request",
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
