import { unlessRefused } from "@hermes-action/base";
import { Actions } from "./actions.js";
import { Activity } from "./activity.js";
import { Approvals } from "./approvals.js";
import { AskAgain } from "./ask-again.js";
import { AuditQueue } from "./audit-queue.js";
import { Batches } from "./batches.js";
import { Content } from "./content.js";
import { Controls } from "./controls.js";
import { Cancels } from "./db/cancels.js";
import type { Changes } from "./db/changes.js";
import { Clock, type Time } from "./db/clock.js";
import { Database } from "./db/database.js";
import { Documents } from "./db/documents.js";
import type { Owners } from "./db/lock.js";
import type { PauseFile } from "./db/pause.js";
import { noteDoubt, rewind } from "./db/rewind.js";
import { Devices } from "./devices.js";
import { EVENT_LIFETIME_MS, Events } from "./events.js";
import { Folders } from "./folders.js";
import { Grants } from "./grants.js";
import { History } from "./history.js";
import { type JobEnd, Jobs } from "./jobs.js";
import { Keys } from "./keys.js";
import { Notes } from "./notes.js";
import { Notifications } from "./notifications.js";
import { Recipients } from "./recipients.js";
import { isToldOnItsOwn } from "./records/actions.js";
import { BotRecord } from "./records/bot.js";
import { emptyReport, type JobRecord } from "./records/jobs.js";
import { BudgetRaise, ImprovementRecord, ProblemRecord, ServiceReport } from "./records/operations.js";
import type { Actor } from "./records/origin.js";
import { Repeats } from "./repeats.js";
import { Runs } from "./runs.js";
import { Tokens } from "./tokens.js";

export const RECORD_LIFETIME_MS = 30 * 24 * 3600 * 1000;
// A monthly report sets its month beside the one before, and may be made late.
export const RUN_LIFETIME_MS = 90 * 24 * 3600 * 1000;

// What is due, given a time that lies the stated age back. A record stays as long as its title.
const EXPIRING = [
  ["reports WHERE expiresAt <= ?", 0],
  // A result that has yet to be delivered stays.
  [
    `stepResults WHERE EXISTS (SELECT 1 FROM runs WHERE id = runId AND expiresAt <= ?)
      AND NOT EXISTS (SELECT 1 FROM notifications WHERE runId = stepResults.runId AND status = 'pending')`,
    0,
  ],
  ["runs WHERE expiresAt <= ?", RUN_LIFETIME_MS],
  ["actions WHERE eraseAt IS NULL AND finishedAt <= ?", RUN_LIFETIME_MS],
  ["askAgain WHERE expiresAt <= ?", 0],
  ["grants WHERE endedAt <= ?", RECORD_LIFETIME_MS],
  // All up to the last that is due, so that a clock which was set back leaves no gap.
  ["events WHERE seq <= (SELECT max(+seq) FROM events WHERE createdAt <= ?)", EVENT_LIFETIME_MS],
  ["keys WHERE createdAt <= ?", RECORD_LIFETIME_MS],
  ["jobs WHERE titleEraseAt IS NULL AND expiresAt <= ?", RECORD_LIFETIME_MS],
] as const;

/** Jobs, approvals and the queue of one state directory. Any number of processes may have it open. */
export class Store {
  readonly directory: string;
  readonly clock: Time;
  readonly jobs: Jobs;
  readonly approvals: Approvals;
  readonly runs: Runs;
  readonly actions: Actions;
  readonly batches: Batches;
  readonly recipients: Recipients;
  readonly repeats: Repeats;
  readonly askAgain: AskAgain;
  readonly grants: Grants;
  readonly controls: Controls;
  readonly pause: PauseFile;
  readonly cancels: Cancels;
  readonly notifications: Notifications;
  readonly bot: Documents<BotRecord>;
  readonly notes: Notes;
  readonly problems: Documents<ProblemRecord>;
  readonly budgetRaises: Documents<BudgetRaise>;
  readonly serviceReports: Documents<ServiceReport>;
  readonly improvements: Documents<ImprovementRecord>;
  readonly content: Content;
  readonly folders: Folders;
  readonly keys: Keys;
  readonly history: History;
  readonly audit: AuditQueue;
  readonly events: Events;
  readonly tokens: Tokens;
  readonly devices: Devices;
  readonly activity: Activity;
  readonly changes: Changes;
  readonly owners: Owners;
  readonly #db: Database;

  /** A function as the clock is believed as it is. */
  constructor(directory: string, clock: Time | (() => number) = new Clock(directory)) {
    const db = new Database(directory, clock);
    db.atStart = () => {
      noteDoubt(db);
      this.#applyLeftCancels();
    };
    this.cancels = new Cancels(directory);
    this.clock = db.clock;
    this.#db = db;
    this.directory = directory;
    this.actions = new Actions(db, (action) => {
      this.jobs.follow(action.jobId);
      if (isToldOnItsOwn(action))
        this.notifications.add({ topic: "receipts", channel: "telegram", actionId: action.id, dueAt: db.now() });
    });
    this.jobs = new Jobs(db, this.actions, (job, end) => {
      this.#closeActions(job, end);
      this.#dropHandedOn(job, end);
    });
    this.approvals = new Approvals(db, this.jobs, this.actions, (id, actor) => this.cancel(id, actor));
    this.runs = new Runs(db);
    this.recipients = new Recipients(db, this.actions, RUN_LIFETIME_MS);
    this.repeats = new Repeats(db);
    this.batches = new Batches(db, this.actions, this.approvals);
    this.askAgain = new AskAgain(db, this);
    this.grants = new Grants(db);
    this.controls = new Controls(db);
    this.pause = db.pause;
    this.notifications = new Notifications(db);
    this.bot = new Documents(db, "bot", BotRecord);
    this.notes = new Notes(db);
    this.problems = new Documents(db, "problems", ProblemRecord);
    this.budgetRaises = new Documents(db, "budgetRaises", BudgetRaise);
    this.serviceReports = new Documents(db, "serviceReports", ServiceReport);
    this.improvements = new Documents(db, "improvements", ImprovementRecord);
    this.content = new Content(db);
    this.folders = new Folders(db);
    this.keys = new Keys(db);
    this.history = new History(db);
    this.audit = new AuditQueue(db);
    this.events = new Events(db);
    this.tokens = new Tokens(db);
    this.devices = new Devices(db);
    this.activity = new Activity(db);
    this.changes = db.changes;
    this.owners = db.owners;
  }

  /** Sets the one step that follows each transaction which others may be waiting for. It must not throw. */
  afterCommit(step: () => void): void {
    this.#db.afterCommit = step;
  }

  /** Makes several changes as one. Without `announce`, no waiter is woken and the audit events stay queued. */
  atomically<T>(work: () => T, options?: { announce: boolean }): T {
    return this.#db.write(work, options);
  }

  /** Makes several reads as one. `work` must change nothing. */
  snapshot<T>(work: () => T): T {
    return this.#db.read(work);
  }

  /** Cancels a job, and withdraws its open actions. None starts after this, also in a later round. */
  cancel(jobId: string, actor: Actor, reason?: "paused"): void {
    this.atomically(() => {
      const { cancelledBy, nextJobId } = this.jobs.cancel(jobId, actor, reason);
      if (nextJobId) this.cancel(nextJobId, actor);
      if (!cancelledBy) return;
      this.#withdrawActions(jobId, actor);
    });
  }

  /** Cancels a pipeline's run: no further step starts, its jobs are cancelled and its approvals rejected. */
  cancelRun(runId: string, actor: Actor): void {
    this.atomically(() => {
      // An approval that is overdue can no longer be rejected.
      this.approvals.expireDue();
      for (const { jobId, approvalId } of this.runs.markCancelled(runId, actor).steps) {
        if (jobId) this.cancel(jobId, actor);
        if (approvalId && this.approvals.isPending(approvalId)) this.approvals.reject(approvalId, actor);
      }
    });
  }

  /** Whether a job is to stop, also if the store could not be told. */
  isCancelled(jobId: string): boolean {
    const { cancelledBy, parentJobId, runId } = this.jobs.find(jobId);
    return cancelledBy !== undefined || this.cancels.left().some(({ id }) => [jobId, parentJobId, runId].includes(id));
  }

  /** In every transaction until they are removed, so that nothing starts ahead of one. */
  #applyLeftCancels(): void {
    for (const { id, actor } of this.cancels.left()) {
      if (this.jobs.findIfKept(id)) this.cancel(id, actor);
      else if (this.runs.findIfKept(id)) this.cancelRun(id, actor);
      else if (this.approvals.isPending(id)) this.approvals.withdraw(this.approvals.find(id), "withdrawn", actor);
    }
  }

  #recordLeftCancels(): void {
    const left = this.cancels.left();
    if (left.length === 0) return;
    // One that meets a damaged row must not fail every transaction.
    unlessRefused(["store_corrupt"], () => this.atomically(() => {}));
    for (const { remove } of left) remove();
  }

  /** Only what a job has handed on starts without it, and only if it ended well. What runs already is a job of its own. */
  #dropHandedOn(parent: JobRecord, { status }: JobEnd): void {
    const hasEndedWell = status === "succeeded" && !parent.cancelledBy;
    const warnings = [`It was asked from inside the job ${parent.id}, which ended as ${status}.`];
    for (const { id } of this.jobs.queuedBy(parent).filter(({ origin }) => origin.isAwaited || !hasEndedWell))
      this.jobs.end(id, { status: "cancelled", reason: "cancelled_in_queue", report: { ...emptyReport(), warnings } });
  }

  #withdrawActions(jobId: string, actor?: Actor): void {
    this.batches.drop(jobId);
    for (const approval of this.approvals.pendingOf(jobId)) this.approvals.withdraw(approval, "withdrawn", actor);
    this.actions.abandon(
      this.actions.ofJob(jobId).filter(({ status }) => status !== "started"),
      "withdrawn",
    );
    if (actor) for (const { id } of this.jobs.commitsOf(jobId)) this.jobs.cancel(id, actor);
  }

  /** When a run ends, nothing more comes from its Hermes. If it ended badly, the owner hears what it had done. */
  #closeActions({ id, kind, scope, approvalId, revises }: JobRecord, { status }: JobEnd): void {
    const own = this.actions.ofJob(id).filter(({ commitJobId }) => kind === "commit" || !commitJobId);
    this.actions.abandon(
      own.filter((action) => action.status === "started"),
      "no_result",
    );
    for (const approval of this.approvals.pendingOf(id)) this.approvals.release(approval.id, { mayProceed: false });
    const wentWrong = status !== "succeeded";
    if (wentWrong || kind === "commit") this.#withdrawActions(id);
    const isNews = this.actions
      .ofJob(id)
      .some(
        ({ status, grantId }) =>
          status === "unknown" || (wentWrong && status === "done") || (grantId && status !== "done"),
      );
    const hasCard = approvalId !== undefined && this.notifications.cardOf(approvalId)?.messageId !== undefined;
    // No new card follows a revision that has failed.
    const isOwed = revises?.by.channel === "telegram" && this.approvals.isPending(revises.approvalId);
    if (isOwed || (isNews && scope?.policy?.telegram && !hasCard))
      this.notifications.add({ topic: "receipts", channel: "telegram", jobId: id, dueAt: this.#db.now() });
  }

  /** Whether there is anything for the worker to do. */
  needsWorker(): boolean {
    return (
      this.jobs.count("queued") > 0 ||
      this.notifications.anyForWorker() ||
      this.runs.anyDue() ||
      this.batches.anyClosing()
    );
  }

  /** Applies every deadline that has passed, and erases what is no longer kept. */
  sweep(): void {
    const db = this.#db;
    const now = db.clock.certain();
    const steps = [
      () => this.#recordLeftCancels(),
      () => rewind(db),
      () => this.approvals.expireDue(),
      () => this.approvals.releaseOrphans(),
      () => this.batches.closeDue(),
      () => this.actions.sweep(),
      () => this.jobs.eraseTitles(),
      () => this.approvals.eraseTitles(),
      () => this.grants.expireDue(),
      () => this.#cancelOverdue(),
      () => this.#deleteExpired(now),
      () => this.approvals.removeDecidedUpTo(now - RECORD_LIFETIME_MS),
      () => this.folders.sweep(),
      () => this.owners.removeStale(now),
      () => db.scrub(),
    ];
    // A damaged row stays for good, and must not keep other work waiting, or other content from being erased.
    for (const step of steps) unlessRefused(["store_corrupt"], step);
  }

  #cancelOverdue(): void {
    const end = { status: "cancelled", reason: "approval_expired" } as const;
    for (const { id } of this.jobs.overdue())
      this.atomically(() => this.jobs.find(id).status === "queued" && this.jobs.end(id, end));
  }

  #deleteExpired(now: number): void {
    const db = this.#db;
    for (const [rows, age] of EXPIRING) {
      if (db.value(`SELECT 1 FROM ${rows} LIMIT 1`, now - age))
        db.write(() => db.all(`DELETE FROM ${rows}`, now - age), { announce: false });
    }
  }

  assertIntact(): void {
    this.#db.assertIntact();
  }

  /** Empties the write-ahead log, where erased content would linger. */
  scrub(): void {
    this.#db.scrub();
  }

  isCurrent(): boolean {
    return this.#db.isCurrent();
  }

  close(): void {
    this.#db.close();
  }
}
