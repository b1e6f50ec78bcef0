import { randomUUID } from "node:crypto";
import { type ApprovalState, BridgeError } from "@hermes-action/base";
import { Content } from "./content.js";
import type { Database } from "./database.js";
import { Jobs } from "./jobs.js";
import { Messages } from "./messages.js";
import { Outbox } from "./outbox.js";
import type { Actor, ApprovalRecord, ConsentWork, JobRecord, Origin } from "./records.js";
import { Runs } from "./runs/runs.js";
import { approvalMayMove } from "./states.js";
import { summarise } from "./summary.js";
import { Table } from "./table.js";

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
  readonly #outbox: Outbox;
  readonly #jobs: Jobs;

  constructor(db: Database) {
    super(db, "approval");
    this.#content = new Content(db);
    this.#outbox = new Outbox(db);
    this.#jobs = new Jobs(db);
  }

  /** Preparations count too, so that a finished draft never finds the list full. */
  assertRoom(maxPending: number): void {
    if (this.count("awaiting_approval") + this.#jobs.preparing() < maxPending) return;
    throw new BridgeError(
      "approvals_full",
      `The list of pending approvals is full: ${maxPending} are waiting or being prepared.`,
      "Approve or reject some, or raise approvals.max_pending.",
    );
  }

  create(origin: Origin, work: ConsentWork, id: string = randomUUID()): ApprovalRecord {
    return this.db.write(() => {
      const now = this.db.now();
      const approval = this.insert({
        id,
        kind: work.plan.skill ? "skill" : work.plan.call ? "tool" : "run",
        status: "awaiting_approval",
        principal: origin.principal,
        origin,
        summary: summarise(work.plan),
        channels: work.consent.channels,
        createdAt: now,
        expiresAt: Math.ceil(now + work.consent.pendingMs),
      });
      this.#content.keepWork(id, work);
      if (work.consent.telegram) new Messages(this.db).add(id, "telegram");
      if (work.consent.slack) new Messages(this.db).add(id, "slack");
      this.#outbox.add(approval, { phase: "prepared", approvalId: id });
      return approval;
    });
  }

  /** What the approval holds. Unless it can still be decided, this throws the reason. */
  pendingWork(id: string): ConsentWork {
    // Content first: if it is gone, the record that is read next says why.
    const work = this.#content.work(id);
    const approval = this.find(id);
    if (!approvalMayMove(approval.status, "approved") || approval.expiresAt <= this.db.now())
      throw alreadyDecided(approval);
    if (!work?.consent)
      throw new BridgeError("store_corrupt", `The approval ${id} has lost its content.`, "Make the request again.");
    return { ...work, consent: work.consent };
  }

  /** Uses the approval up and creates its job, in one transaction. A call that is still held needs no job. */
  approve(id: string, actor: Actor): { approval: ApprovalRecord; job?: JobRecord } {
    return this.db.write(() => {
      this.pendingWork(id);
      const approval = this.#decide(id, "approved", actor);
      // Whoever asked for a change to a skill makes it, and needs only the fingerprint.
      if (approval.summary.skill) this.#content.eraseWork(id);
      return approval.summary.skill || this.isHeld(approval) ? { approval } : this.#startJob(approval);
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
    if (orphans().length > 0) this.db.write(() => orphans().map((approval) => this.#startJob(approval)));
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
    fields: Pick<ApprovalRecord, "attendant" | "callHash" | "holder" | "parentJobId">,
  ): ApprovalRecord {
    return this.db.write(() => this.update(id, fields));
  }

  /** Lets a channel report a revision that fails. */
  noteRevision(id: string, revisionJobId: string): void {
    this.update(id, { revisionJobId });
  }

  markUsed(id: string): ApprovalRecord {
    this.#content.eraseWork(id);
    return this.update(id, { usedAt: this.db.now(), holder: undefined });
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
      .filter(({ id }) => this.#content.work(id)?.plan.call?.canFollowUp === false)
      .map(({ id, origin: { principal, transport } }) => this.#decide(id, "rejected", { principal, transport }));
  }

  #startJob({ id, origin, decidedAt = 0 }: ApprovalRecord): { approval: ApprovalRecord; job: JobRecord } {
    const { consent, ...work } = this.#content.work(id) as ConsentWork;
    this.#content.eraseWork(id);
    const job = this.#jobs.enqueueApproved(origin, work, { id, startBy: Math.ceil(decidedAt + consent.ttlMs) });
    return { approval: this.update(id, { jobId: job.id, holder: undefined }), job };
  }

  reject(id: string, actor: Actor): ApprovalRecord {
    return this.db.write(() => {
      this.pendingWork(id);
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
    if (verdict !== "approved") this.#content.eraseWork(id);
    this.#outbox.add(approval, { phase: verdict, approvalId: id }, actor);
    new Runs(this.db).follow(approval.origin);
    return approval;
  }
}
