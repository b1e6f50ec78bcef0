import type { Approvals, NewApproval } from "./approvals.js";
import { AuditQueue } from "./audit-queue.js";
import type { Database } from "./db/database.js";
import type { ApprovalRecord } from "./records/approvals.js";
import type { Origin } from "./records/origin.js";

/** A tool call that a gate process is holding. */
export interface Hold {
  /** Of the profile, the tool and its arguments. */
  callHash: string;
  /** The gate's own lock. */
  holder: string;
  /** Our job that the call comes from, if any. */
  parentJobId?: string;
}

/** Approvals of single tool calls. A yes is used by exactly one call: the held one, or that of a follow-up job. */
export class Calls {
  readonly #db: Database;
  readonly #approvals: Approvals;

  constructor(db: Database, approvals: Approvals) {
    this.#db = db;
    this.#approvals = approvals;
  }

  /** Finds or creates the call's approval. Its `holder` is ours unless another living gate holds the same call. */
  hold(hold: Hold, origin: Origin, describe: () => NewApproval): ApprovalRecord {
    return this.#db.write(() => {
      const known = this.#approvals.unsettledCall(hold.callHash);
      if (!known) return this.#approvals.change(this.#approvals.create(origin, describe()).id, hold);
      // Once the yes has gone to a job, that job makes the call.
      const isTaken =
        known.status === "approved" || (known.holder !== undefined && this.#db.owners.isAlive(known.holder));
      return isTaken ? known : this.#approvals.change(known.id, { parentJobId: undefined, ...hold });
    });
  }

  /** Ends a hold. In the same transaction as any yes, so that it goes to this call or to a job, never to both. */
  release(id: string, holder: string): ApprovalRecord {
    return this.#db.write(() => {
      const approval = this.#approvals.find(id);
      if (approval.holder !== holder) return approval;
      return approval.status === "approved" ? this.#use(approval) : this.#approvals.change(id, { holder: undefined });
    });
  }

  /** Uses up the yes of a follow-up job, if it has one left for this very call. */
  consumeApproval(jobId: string, callHash: string): ApprovalRecord | undefined {
    return this.#db.write(() => {
      const approval = this.#approvals.unsettledCall(callHash);
      return approval?.jobId === jobId ? this.#use(approval) : undefined;
    });
  }

  #use({ id, jobId }: ApprovalRecord): ApprovalRecord {
    const approval = this.#approvals.markUsed(id);
    new AuditQueue(this.#db).add(approval, { phase: "granted", approvalId: id, jobId });
    return approval;
  }
}
