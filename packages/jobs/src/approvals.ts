import { randomUUID } from "node:crypto";
import { type ActionCode, type ApprovalState, BridgeError } from "@hermes-action/base";
import type { Actions } from "./actions.js";
import { AuditQueue } from "./audit-queue.js";
import { Content } from "./content.js";
import { Controls } from "./controls.js";
import type { Database } from "./db/database.js";
import type { Jobs } from "./jobs.js";
import { Notifications } from "./notifications.js";
import { type ApprovalContent, ApprovalRecord, runOf } from "./records/approvals.js";
import type { JobRecord } from "./records/jobs.js";
import type { Actor, Origin } from "./records/origin.js";
import type { Summary } from "./records/summary.js";
import { Runs } from "./runs.js";
import { TitledTable } from "./titled-table.js";

const ASK_AGAIN_MS = 14 * 86_400_000;

export interface NewApproval extends ApprovalContent {
  summary: Summary;
}

type Verdict = Exclude<ApprovalState, "awaiting_approval">;

function alreadyDecided(
  { id, status, jobId, decidedBy, expiresAt, replacedBy, revisionJobId }: ApprovalRecord,
  canAskAgain: boolean,
  renewedAs?: string,
): BridgeError {
  const again = renewedAs
    ? `It has been asked again, as the approval ${renewedAs}.`
    : "Make the request again to get a new approval.";
  if (status === "approved") {
    return new BridgeError(
      "approval_used",
      `The approval ${id} was already used, by ${decidedBy?.principal}.`,
      `It runs only once.${jobId ? ` Its job is ${jobId}.` : ""}`,
    );
  }
  if (replacedBy)
    return new BridgeError(
      "approval_rejected",
      `The approval ${id} was edited, so it covers nothing.`,
      `Decide on ${replacedBy}.`,
    );
  if (revisionJobId)
    return new BridgeError(
      "approval_rejected",
      `The approval ${id} was revised, so it covers nothing.`,
      `The request goes on as the job ${revisionJobId}.`,
    );
  if (status === "rejected")
    return new BridgeError("approval_rejected", `The approval ${id} was rejected by ${decidedBy?.principal}.`, again);
  return new BridgeError(
    "approval_expired",
    `The approval ${id} expired at ${new Date(expiresAt).toISOString()}.`,
    canAskAgain ? `A person can renew it with: hermes-action approvals ask-again ${id}` : again,
  );
}

export class Approvals extends TitledTable<ApprovalRecord> {
  readonly #content: Content;
  readonly #audit: AuditQueue;
  readonly #jobs: Jobs;
  readonly #actions: Actions;
  readonly #cancelJob: (id: string, actor: Actor) => void;

  constructor(db: Database, jobs: Jobs, actions: Actions, cancelJob: (id: string, actor: Actor) => void) {
    super(db, "approval", ApprovalRecord);
    this.#cancelJob = cancelJob;
    this.#content = new Content(db);
    this.#audit = new AuditQueue(db);
    this.#jobs = jobs;
    this.#actions = actions;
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

  /** `isGranted`: nobody is asked, since the caller approves it in the same transaction. */
  create(
    origin: Origin,
    { summary, ...content }: NewApproval,
    { id = randomUUID() as string, isGranted = false } = {},
  ): ApprovalRecord {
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
        expiresAt: this.#deadline(origin, policy, now),
      });
      this.#content.keep(id, content);
      for (const channel of ["telegram", "slack"] as const)
        if (policy[channel] && !isGranted)
          new Notifications(this.db).add({ topic: "approval", approvalId: id, channel, dueAt: now });
      this.#audit.add(approval, { phase: "prepared", approvalId: id });
      new Runs(this.db).follow(origin);
      return approval;
    });
  }

  /** Throws the reason, unless it can still be decided. */
  assertPending(id: string): void {
    if (this.#open(id).expiresAt > this.db.pause.deadlineTime(this.db.now()) || this.#jobs.revising(id)) return;
    throw new BridgeError(
      "approval_expired",
      `The approval ${id} has expired if it is now ${new Date(this.db.now()).toISOString()}, but the clock has jumped.`,
      "If the clock is wrong, correct it and decide then: the approval is kept. Otherwise make the request again.",
    );
  }

  /** A decision is final, so it throws if there is one, or if the approval has expired for certain. */
  #open(id: string): ApprovalRecord {
    const approval = this.find(id);
    const isInTime = approval.expiresAt > this.#clock() || this.#jobs.revising(id);
    if (approval.status === "awaiting_approval" && isInTime) return approval;
    throw alreadyDecided(approval, this.canAskAgain(approval.id), this.askedAgainAs(approval.id)?.id);
  }

  /** For a yes, an edit or a revision. While it is being revised it can only be rejected, or both might be made. */
  assertDecidable(id: string): void {
    this.assertPending(id);
    const revision = this.#jobs.revising(id);
    if (!revision) return;
    throw new BridgeError(
      "approval_being_revised",
      `The approval ${id} is being revised, by the job ${revision.id}.`,
      "Wait for the new one. If the revision fails, or you cancel that job, this one can be decided again.",
    );
  }

  /** In the transaction that ends a revision which went well. */
  replaceWithRevision({ id: revisionJobId, revises }: JobRecord): void {
    if (!revises) return;
    this.#jobs.note(revisionJobId, { revises: undefined });
    for (const action of this.#actions.ofApproval(revises.approvalId)) this.#actions.move(action.id, "rejected");
    this.#decide(revises.approvalId, "rejected", revises.by);
    this.update(revises.approvalId, { revisionJobId });
  }

  /** What a pending approval holds. */
  pendingContent(id: string): ApprovalContent {
    // Content first: if it is gone, the record that is read next says why.
    const content = this.#content.approval(id);
    this.assertPending(id);
    if (content) return content;
    throw new BridgeError("store_corrupt", `The approval ${id} has lost its content.`, "Make the request again.");
  }

  /**
   * Records the yes and queues its job, in one transaction. `only` are the numbers of the actions that it covers. A
   * call that is still held needs no job.
   */
  approve(id: string, actor: Actor, only?: readonly number[]): { approval: ApprovalRecord; job?: JobRecord } {
    return this.db.write(() => {
      this.pendingContent(id);
      this.assertDecidable(id);
      this.db.pause.assertAbsent();
      const approval = this.#decide(id, "approved", actor);
      for (const action of this.#actions.ofApproval(id)) {
        if (only && !only.includes(action.position ?? 0))
          this.#actions.move(action.id, "rejected", { code: "not_picked" });
        else
          this.#actions.move(action.id, "approved", {
            allowedBy: action.grantId ? `grant:${action.grantId}` : actor.principal,
          });
      }
      return this.isHeld(approval) ? { approval } : this.#queueJob(approval);
    });
  }

  isPending(id: string): boolean {
    return this.select("id = ? AND status = 'awaiting_approval'", id).length > 0;
  }

  /** While the owner is away, only a Hermes that waits, or the watchdog, may disturb them. */
  isHeldBack(approval: ApprovalRecord): boolean {
    return (
      approval.status === "awaiting_approval" &&
      !this.isHeld(approval) &&
      this.#awayUntil(approval.origin) !== undefined
    );
  }

  /** After the owner's time away has changed: each waits for its full time from their return. */
  renewDeadlines(): void {
    for (const { id, origin } of this.select("status = 'awaiting_approval' AND expiresAt > ?", this.#clock())) {
      const policy = this.#content.approval(id)?.policy;
      if (policy) this.update(id, { expiresAt: this.#deadline(origin, policy, this.db.now()) });
    }
  }

  /** Moves each deadline by the time that the approval has spent in a pause. */
  postpone(pausedSince: number): void {
    const sql = `UPDATE approvals SET expiresAt = expiresAt + max(0, ?1 - max(createdAt, ?2))
      WHERE status = 'awaiting_approval' AND expiresAt > ?2`;
    this.db.all(sql, this.db.clock.believed(), pausedSince);
  }

  canAskAgain(id: string): boolean {
    return (
      this.#content.hasToAskAgain(id) &&
      this.find(id).status === "expired" &&
      this.#actions.ofApproval(id).every(({ args, timing }) => args !== undefined && timing !== "session")
    );
  }

  askedAgainAs(id: string): ApprovalRecord | undefined {
    return this.select("askedAgainFrom = ?", id)[0];
  }

  /** The approval that an edit turned into this one. */
  editedInto(id: string): ApprovalRecord | undefined {
    return this.select("replacedBy = ?", id)[0];
  }

  isHeld({ holder }: ApprovalRecord): boolean {
    return holder !== undefined && this.db.owners.isAlive(holder);
  }

  /** Whether a yes can still lead to its calls, or its command, being made. */
  canBeUsed(approval: ApprovalRecord): boolean {
    if (this.isHeld(approval)) return true;
    return (
      approval.kind !== "command" && this.#actions.ofApproval(approval.id).every(({ timing }) => timing !== "session")
    );
  }

  /** Ends a hold. In one transaction with any yes, so that this goes to the waiting Hermes or to a job, never to both. */
  release(id: string, { mayProceed, callId }: { mayProceed: boolean; callId?: string }): ApprovalRecord {
    return this.db.write(() => {
      const approval = this.find(id);
      if (!approval.holder) return approval;
      if (approval.status !== "approved" || !mayProceed || this.db.pause.current()) return this.#letGo(approval);
      const actions = this.#actions.ofApproval(id);
      // A cancel may have come after the yes.
      if (!actions.every((action) => this.#actions.move(action.id, "started", { callId })))
        return this.#letGo(approval);
      if (actions.length === 0) this.#audit.add(approval, { phase: "granted", approvalId: id });
      return this.markUsed(id);
    });
  }

  /** The same for each hold whose process has died. */
  releaseOrphans(): void {
    for (const { id } of this.select("holder IS NOT NULL").filter((approval) => !this.isHeld(approval)))
      this.release(id, { mayProceed: false });
  }

  change(
    id: string,
    fields: Pick<
      ApprovalRecord,
      "reviewLease" | "holder" | "parentJobId" | "revisionJobId" | "replacedBy" | "askedAgainFrom"
    >,
  ): ApprovalRecord {
    return this.db.write(() => this.update(id, fields));
  }

  markUsed(id: string): ApprovalRecord {
    this.#content.erase(id);
    return this.update(id, { usedAt: this.db.now(), holder: undefined });
  }

  /** The latest of those that a yes would turn into a commit. */
  awaitingCommit(limit: number): ApprovalRecord[] {
    const sql = "status = 'awaiting_approval' AND +kind = 'calls' AND +holder IS NULL ORDER BY seq DESC LIMIT ?";
    return this.select(sql, limit);
  }

  pendingOf(jobId: string): ApprovalRecord[] {
    return this.select("parentJobId = ? AND +status = 'awaiting_approval' ORDER BY seq", jobId);
  }

  /** `reason` is the approver's, and is kept as each action's result. */
  reject(id: string, actor: Actor, { reason, code }: { reason?: string; code?: ActionCode } = {}): ApprovalRecord {
    return this.db.write(() => {
      this.#open(id);
      for (const action of this.#actions.ofApproval(id))
        this.#actions.move(action.id, "rejected", { code, result: reason });
      return this.#decide(id, "rejected", actor);
    });
  }

  /** Takes a pending approval back without a person's no, so its actions count as skipped. */
  withdraw(
    { id, origin: { principal, transport } }: ApprovalRecord,
    code: ActionCode,
    actor: Actor = { principal, transport },
  ): ApprovalRecord {
    this.#actions.abandon(this.#actions.ofApproval(id), code);
    return this.#decide(id, "rejected", actor);
  }

  expireDue(): void {
    const due = (): ApprovalRecord[] =>
      this.select("status = 'awaiting_approval' AND expiresAt <= ?", this.#clock()).filter(
        ({ id }) => !this.#jobs.revising(id),
      );
    if (due().length === 0) return;
    this.db.write(() => {
      for (const { id } of due()) {
        for (const action of this.#actions.ofApproval(id)) this.#actions.move(action.id, "expired");
        this.#keepToAskAgain(id);
        this.#decide(id, "expired");
      }
    });
  }

  /** An approval stays as long as its title, and as long as a job names it. A trigger takes that mark away again. */
  removeDecidedUpTo(time: number): void {
    const due = "titleEraseAt IS NULL AND isKeptForJob IS NULL AND decidedAt <= ?";
    if (!this.db.value(`SELECT 1 FROM approvals WHERE ${due} LIMIT 1`, time)) return;
    const remove = (): void => {
      const isNamed = "EXISTS (SELECT 1 FROM jobs WHERE approvalId = approvals.id)";
      this.db.all(`UPDATE approvals SET isKeptForJob = 1 WHERE ${due} AND ${isNamed}`, time);
      this.db.all(`DELETE FROM approvals WHERE ${due}`, time);
    };
    this.db.write(remove, { announce: false });
  }

  #clock(): number {
    return this.db.pause.deadlineTime(this.db.clock.certain());
  }

  #awayUntil({ transport }: Origin): number | undefined {
    return transport === "watchdog" ? undefined : new Controls(this.db).away()?.until;
  }

  #deadline(origin: Origin, { pendingMs }: ApprovalContent["policy"], now: number): number {
    return Math.ceil((this.#awayUntil(origin) ?? now) + pendingMs);
  }

  /** No more words than it takes: calls are in the ledger, and a task is kept only if the phone can ask for it. */
  #keepToAskAgain(id: string): void {
    const content = this.#content.approval(id);
    // Without its pipeline, nothing would run a step's check.
    if (!content || runOf(content.subject)?.settings.check) return;
    const { subject, policy } = content;
    const expiresAt = this.db.now() + ASK_AGAIN_MS;
    if (subject.kind === "calls")
      this.#content.keepToAskAgain(id, { ...content, subject: { kind: "calls", options: subject.options } }, expiresAt);
    else if (subject.kind === "task" && policy.telegram) this.#content.keepToAskAgain(id, content, expiresAt);
  }

  /** Hermes no longer waits. What a commit can make stays open for that; the rest is over. */
  #letGo({ id }: ApprovalRecord): ApprovalRecord {
    const approval = this.update(id, { holder: undefined });
    const canBeUsed = this.canBeUsed(approval);
    if (approval.status === "awaiting_approval")
      return canBeUsed ? approval : this.withdraw(approval, "no_longer_held");
    if (approval.status !== "approved") return approval;
    if (!canBeUsed) this.#actions.abandon(this.#actions.ofApproval(id), "no_longer_held");
    return this.#queueJob(approval).approval;
  }

  /** A subject without a job leaves only its fingerprint, which is all that a change to a skill needs. */
  #queueJob(approval: ApprovalRecord): { approval: ApprovalRecord; job?: JobRecord } {
    const { id, decidedAt = 0 } = approval;
    const content = this.#content.approval(id);
    this.#content.erase(id);
    const run = content && runOf(content.subject);
    const actions = this.#actions.ofApproval(id).filter(({ status }) => status === "approved");
    if (!content || !run || (approval.kind === "calls" && actions.length === 0)) return { approval };
    const { subject, environment, policy } = content;
    if (subject.kind === "calls") this.#content.keepToAskAgain(id, content);
    const spec = {
      run,
      environment,
      policy,
      warnings: [],
      rehearsed: subject.kind === "calls" ? subject.rehearsed : undefined,
    };
    const job = this.#jobs.enqueueApproved(approval, spec, Math.ceil(decidedAt + policy.ttlMs));
    for (const action of actions) this.#actions.link(action.id, { commitJobId: job.id });
    return { approval: this.update(id, { jobId: job.id, holder: undefined }), job };
  }

  #decide(id: string, verdict: Verdict, actor?: Actor): ApprovalRecord {
    const approval = this.update(id, { status: verdict, decidedAt: this.db.now(), decidedBy: actor });
    // After a yes, the content goes to the job.
    if (verdict !== "approved") this.#content.erase(id);
    this.#audit.add(approval, { phase: verdict, approvalId: id }, actor);
    new Runs(this.db).follow(approval.origin);
    const revision = this.#jobs.revising(id);
    if (revision && actor) this.#cancelJob(revision.id, actor);
    return approval;
  }
}
