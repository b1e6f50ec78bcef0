import { randomUUID } from "node:crypto";
import { type ApprovalState, BridgeError } from "@hermes-action/base";
import { AuditQueue } from "./audit-queue.js";
import { Content } from "./content.js";
import type { Database } from "./db/database.js";
import { Table } from "./db/table.js";
import { Jobs } from "./jobs.js";
import { Notifications } from "./notifications.js";
import { type ApprovalContent, ApprovalRecord, runOf } from "./records/approvals.js";
import type { JobRecord } from "./records/jobs.js";
import type { Actor, Origin } from "./records/origin.js";
import { approvalMayMove } from "./records/states.js";
import type { Summary } from "./records/summary.js";
import { Runs } from "./runs.js";

export interface NewApproval extends ApprovalContent {
  summary: Summary;
}

type Verdict = Exclude<ApprovalState, "awaiting_approval">;

function alreadyDecided({ id, status, jobId, decidedBy, expiresAt }: ApprovalRecord): BridgeError {
  const again = "Make the request again to get a new approval.";
  if (status === "approved") {
    return new BridgeError(
      "approval_used",
      `The approval ${id} was already used, by ${decidedBy?.principal}.`,
      `It runs only once.${jobId ? ` Its job is ${jobId}.` : ""}`,
    );
  }
  if (status === "rejected")
    return new BridgeError("approval_rejected", `The approval ${id} was rejected by ${decidedBy?.principal}.`, again);
  return new BridgeError(
    "approval_expired",
    `The approval ${id} expired at ${new Date(expiresAt).toISOString()}.`,
    again,
  );
}

export class Approvals extends Table<ApprovalRecord> {
  readonly #content: Content;
  readonly #audit: AuditQueue;
  readonly #jobs: Jobs;

  constructor(db: Database) {
    super(db, "approval", ApprovalRecord);
    this.#content = new Content(db);
    this.#audit = new AuditQueue(db);
    this.#jobs = new Jobs(db);
  }

  /** Drafts under way count too, so that a finished draft never finds the list full. */
  assertRoom(maxPending: number): void {
    if (this.count("awaiting_approval") + this.#jobs.draftsUnderWay() < maxPending) return;
    throw new BridgeError(
      "approvals_full",
      `The list of pending approvals is full: ${maxPending} are waiting or being prepared.`,
      "Approve or reject some, or raise approvals.max_pending.",
    );
  }

  create(origin: Origin, { summary, ...content }: NewApproval, id: string = randomUUID()): ApprovalRecord {
    return this.db.write(() => {
      const now = this.db.now();
      const { subject, policy } = content;
      const approval = this.insert({
        id,
        kind: subject.kind,
        status: "awaiting_approval",
        principal: origin.principal,
        origin,
        summary,
        channels: policy.channels,
        createdAt: now,
        expiresAt: Math.ceil(now + policy.pendingMs),
      });
      this.#content.keep(id, content);
      for (const channel of ["telegram", "slack"] as const)
        if (policy[channel]) new Notifications(this.db).add({ topic: "approval", approvalId: id, channel, dueAt: now });
      this.#audit.add(approval, { phase: "prepared", approvalId: id });
      return approval;
    });
  }

  /** Throws the reason, unless it can still be decided. */
  assertPending(id: string): void {
    const approval = this.find(id);
    if (!approvalMayMove(approval.status, "approved") || approval.expiresAt <= this.db.now())
      throw alreadyDecided(approval);
  }

  /** What a pending approval holds. */
  pendingContent(id: string): ApprovalContent {
    // Content first: if it is gone, the record that is read next says why.
    const content = this.#content.approval(id);
    this.assertPending(id);
    if (content) return content;
    throw new BridgeError("store_corrupt", `The approval ${id} has lost its content.`, "Make the request again.");
  }

  /** Records the yes and queues its job, in one transaction. A call that is still held needs no job. */
  approve(id: string, actor: Actor): { approval: ApprovalRecord; job?: JobRecord } {
    return this.db.write(() => {
      this.pendingContent(id);
      const approval = this.#decide(id, "approved", actor);
      return this.isHeld(approval) ? { approval } : this.#queueJob(approval);
    });
  }

  isPending(id: string): boolean {
    return this.select("id = ? AND status = 'awaiting_approval'", id).length > 0;
  }

  isHeld({ holder }: ApprovalRecord): boolean {
    return holder !== undefined && this.db.owners.isAlive(holder);
  }

  /** A yes whose gate died before it could use it goes to a job after all. */
  handOverOrphanedCalls(): void {
    const orphans = (): ApprovalRecord[] =>
      this.select("holder IS NOT NULL AND +status = 'approved'").filter((approval) => !this.isHeld(approval));
    if (orphans().length > 0) this.db.write(() => orphans().map((approval) => this.#queueJob(approval)));
  }

  /** The approval of a call that is pending, or whose yes is still on its way to being used. */
  unsettledCall(callHash: string): ApprovalRecord | undefined {
    const waiting = "status = 'awaiting_approval' AND expiresAt > ?2";
    const unused =
      "status = 'approved' AND usedAt IS NULL AND (holder IS NOT NULL OR jobId IN (SELECT id FROM jobs WHERE status IN ('queued', 'running')))";
    return this.select(`callHash = ?1 AND ((${waiting}) OR (${unused})) LIMIT 1`, callHash, this.db.now())[0];
  }

  change(
    id: string,
    fields: Pick<ApprovalRecord, "reviewLease" | "callHash" | "holder" | "parentJobId">,
  ): ApprovalRecord {
    return this.db.write(() => this.update(id, fields));
  }

  /** Lets a channel report a revision that fails. */
  noteRevision(id: string, revisionJobId: string): void {
    this.update(id, { revisionJobId });
  }

  markUsed(id: string): ApprovalRecord {
    this.#content.erase(id);
    return this.update(id, { usedAt: this.db.now(), holder: undefined });
  }

  /** Whether a job could make its call after the hold has ended. */
  canFollowUp(id: string): boolean {
    const subject = this.#content.approval(id)?.subject;
    return subject?.kind === "call" && subject.followUp !== undefined;
  }

  pendingCallsOf(jobId: string): ApprovalRecord[] {
    return this.select("status = 'awaiting_approval' AND parentJobId = ?", jobId);
  }

  rejectCallsOf(jobId: string, actor: Actor): void {
    for (const { id } of this.pendingCallsOf(jobId)) this.#decide(id, "rejected", actor);
  }

  /** When a job ends: rejects the calls that only its own Hermes could have made, and returns them. */
  withdrawCallsOf(jobId: string): ApprovalRecord[] {
    return this.pendingCallsOf(jobId)
      .filter(({ id }) => !this.canFollowUp(id))
      .map(({ id, origin: { principal, transport } }) => this.#decide(id, "rejected", { principal, transport }));
  }

  /** A subject without a run leaves only its fingerprint, which is all that a change to a skill needs. */
  #queueJob(approval: ApprovalRecord): { approval: ApprovalRecord; job?: JobRecord } {
    const { id, decidedAt = 0 } = approval;
    const content = this.#content.approval(id);
    this.#content.erase(id);
    const run = content && runOf(content.subject);
    const job =
      run &&
      this.#jobs.enqueueApproved(
        approval,
        { run, environment: content.environment, warnings: [] },
        Math.ceil(decidedAt + content.policy.ttlMs),
      );
    return { approval: this.update(id, { jobId: job?.id, holder: undefined }), job };
  }

  reject(id: string, actor: Actor): ApprovalRecord {
    return this.db.write(() => {
      this.assertPending(id);
      return this.#decide(id, "rejected", actor);
    });
  }

  expireDue(): void {
    const due = (): ApprovalRecord[] => this.select("status = 'awaiting_approval' AND expiresAt <= ?", this.db.now());
    if (due().length > 0) this.db.write(() => due().map(({ id }) => this.#decide(id, "expired")));
  }

  #decide(id: string, verdict: Verdict, actor?: Actor): ApprovalRecord {
    const approval = this.update(id, { status: verdict, decidedAt: this.db.now(), decidedBy: actor });
    // After a yes, the content goes to the job.
    if (verdict !== "approved") this.#content.erase(id);
    this.#audit.add(approval, { phase: verdict, approvalId: id }, actor);
    new Runs(this.db).follow(approval.origin);
    return approval;
  }
}
