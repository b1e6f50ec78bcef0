import type { Actions } from "./actions.js";
import type { Approvals } from "./approvals.js";
import type { Batches } from "./batches.js";
import { Content } from "./content.js";
import type { Database } from "./db/database.js";
import type { Jobs } from "./jobs.js";
import type { ActionRecord } from "./records/actions.js";
import type { ApprovalRecord } from "./records/approvals.js";
import { isApproved, type JobRecord } from "./records/jobs.js";

/** Puts what was not done to a person again. An action only moves forward, so the new approval gets copies. */
export class AskAgain {
  readonly #db: Database;
  readonly #content: Content;
  readonly #tables: { actions: Actions; approvals: Approvals; batches: Batches; jobs: Jobs };

  constructor(db: Database, tables: { actions: Actions; approvals: Approvals; batches: Batches; jobs: Jobs }) {
    this.#db = db;
    this.#content = new Content(db);
    this.#tables = tables;
  }

  /** Takes the yes away from what a commit has not started. Call it inside a transaction. */
  restOf(commit: JobRecord, reason: "paused" | "asked_again"): ApprovalRecord | undefined {
    const { actions, approvals, batches, jobs } = this.#tables;
    const rest = actions.ofJob(commit.id).filter(({ status }) => status === "approved");
    if (rest.length === 0 || !commit.approvalId) return undefined;
    const { id, origin, summary, parentJobId } = approvals.find(commit.approvalId);
    const content = this.#content.takeToAskAgain(id);
    actions.abandon(rest, content ? "asked_again" : "paused");
    jobs.cutShort(commit.id, reason);
    if (!content) return undefined;
    const copies = rest.map((action) => this.#copy(action, { jobId: action.jobId }));
    const next = approvals.change(batches.propose({ ...content, origin, summary }, copies).id, { askedAgainFrom: id });
    if (parentJobId) this.#nameIn(jobs.find(parentJobId), next.id);
    return next;
  }

  /** Its job and its pipeline have ended, so the new approval stands alone. Undefined if that cannot be, or has been. */
  expired({ id, kind, summary, origin: earlier }: ApprovalRecord): ApprovalRecord | undefined {
    const { actions, approvals, batches } = this.#tables;
    return this.#db.write(() => {
      const content = approvals.canAskAgain(id) && this.#content.takeToAskAgain(id);
      if (!content) return undefined;
      const origin = { ...earlier, pipeline: undefined };
      const copies = actions.ofApproval(id).map((action) => this.#copy(action, { origin, jobId: undefined }));
      const next =
        kind === "calls"
          ? batches.propose({ ...content, origin, summary }, copies)
          : approvals.create(origin, { ...content, summary });
      return approvals.change(next.id, { askedAgainFrom: id });
    });
  }

  /** A job may have left two approvals, a person's and a grant's. It names the one from which its request goes on. */
  #nameIn(job: JobRecord, nextId: string): void {
    const named = job.approvalId ? this.#tables.approvals.find(job.approvalId) : undefined;
    if (isApproved(job) || named?.status === "awaiting_approval" || named?.revisionJobId) return;
    this.#tables.jobs.replaceApproval(job.id, named?.id, nextId);
  }

  #copy({ startedAt: _, finishedAt: __, ...action }: ActionRecord, fields: Partial<ActionRecord>): ActionRecord {
    const undecided = { allowedBy: undefined, grantId: undefined, commitJobId: undefined, code: undefined };
    return this.#tables.actions.add({ ...action, ...undecided, ...fields, status: "proposed" });
  }
}
