import { createHmac, randomUUID } from "node:crypto";
import { type ActionCode, type ActionState, RESULT_OVERDUE_MS } from "@hermes-action/base";
import { AuditQueue, type AuditTarget } from "./audit-queue.js";
import type { Database } from "./db/database.js";
import { Table } from "./db/table.js";
import { ActionRecord, actionMayMove, isOpenAction } from "./records/actions.js";

export type NewAction = Omit<ActionRecord, "id" | "proposedAt" | "startedAt" | "finishedAt">;

/** The ledger. Every action, wherever it comes from, is one row, which only moves forward. */
export class Actions extends Table<ActionRecord> {
  readonly #onChange: (action: ActionRecord) => void;

  /** `onChange` runs in the transaction of each change. */
  constructor(db: Database, onChange: (action: ActionRecord) => void = () => {}) {
    super(db, "action", ActionRecord);
    this.#onChange = onChange;
  }

  /** Keyed with a secret of this store, so that an address cannot be guessed from one. */
  fingerprint(text: string): string {
    return createHmac("sha256", String(this.db.value("SELECT key FROM fingerprintKey")))
      .update(text)
      .digest("hex");
  }

  add(action: NewAction): ActionRecord {
    return this.db.write(() => {
      const times = { proposedAt: this.db.now(), ...this.#timesFor(action.status) };
      return this.#changed(this.insert({ ...action, ...times, id: randomUUID(), principal: action.origin.principal }));
    });
  }

  /** Undefined, and nothing changes, if the action cannot go there from where it is. */
  move(id: string, status: ActionState, fields: Partial<ActionRecord> = {}): ActionRecord | undefined {
    return this.db.write(() => {
      if (!actionMayMove(this.find(id).status, status)) return undefined;
      return this.#changed(this.update(id, { code: undefined, ...fields, status, ...this.#timesFor(status) }));
    });
  }

  /** Ends those that are open: what has not started never will, and of what has, nobody will tell. */
  abandon(actions: readonly ActionRecord[], code: ActionCode): void {
    for (const { id, status } of actions.filter(isOpenAction))
      this.move(id, status === "started" ? "unknown" : "skipped", {
        code: status === "started" ? "no_result" : code,
        batch: undefined,
      });
  }

  link(
    id: string,
    fields: Pick<ActionRecord, "approvalId" | "position" | "batch" | "commitJobId" | "code" | "grantId" | "definition">,
  ): void {
    this.update(id, fields);
  }

  /** Replaces any earlier note. An empty one removes it. */
  note(id: string, { found, text }: Omit<NonNullable<ActionRecord["note"]>, "by" | "at">, by: AuditTarget): void {
    this.db.write(() => {
      const note = found || text ? { found, text, by: by.origin.principal, at: this.db.now() } : undefined;
      new AuditQueue(this.db).add(
        this.update(id, { note }),
        { phase: "noted", actionId: id, outcome: found },
        by.origin,
      );
    });
  }

  /** Whether a run of this cron job has asked a person for a yes. */
  anyAskedByCron(profile: string, cronJobId: string): boolean {
    const where = `sessionId GLOB 'cron_*' AND approvalId IS NOT NULL AND coalesce(allowedBy, '') NOT GLOB 'grant:*'
      AND profile = ?1 AND sessionId >= ?2 AND sessionId < ?2 || char(0x10ffff) LIMIT 1`;
    return this.select(where, profile, `cron_${cronJobId}_`).length > 0;
  }

  /** Those whose results no job waits for. */
  startedOutsideJobs(): ActionRecord[] {
    return this.select("status = 'started' AND +jobId IS NULL AND +commitJobId IS NULL");
  }

  ofJob(jobId: string): ActionRecord[] {
    return this.select("jobId = ?1 OR commitJobId = ?1 ORDER BY seq", jobId);
  }

  ofApproval(approvalId: string): ActionRecord[] {
    return this.select("approvalId = ? ORDER BY position", approvalId);
  }

  ofBatch(batch: string): ActionRecord[] {
    return this.select("batch = ? ORDER BY seq", batch);
  }

  ofCall(callId: string): ActionRecord | undefined {
    return this.select("callId = ? LIMIT 1", callId)[0];
  }

  firstOf(commitJobId: string): ActionRecord | undefined {
    return this.select("commitJobId = ? ORDER BY position LIMIT 1", commitJobId)[0];
  }

  /** The next that a commit is to make. */
  nextOf(commitJobId: string): ActionRecord | undefined {
    return this.select("commitJobId = ? AND +status != 'done' ORDER BY position LIMIT 1", commitJobId)[0];
  }

  /** How often each tool was called in a span of time. A call whose outcome is not known may well have been billed. */
  countMade(span: {
    from: number;
    until: number;
  }): (Pick<ActionRecord, "profile" | "name" | "server" | "tool"> & { count: number })[] {
    // The index has the time of its end, which is no earlier.
    const sql = `SELECT profile, name, server, tool, count(*) AS count FROM actions
      WHERE coalesce(finishedAt, startedAt) >= ?1 AND +status IN ('done', 'unknown') AND startedAt >= ?1 AND startedAt < ?2
      GROUP BY 1, 2, 3, 4`;
    return this.db.all(sql, span.from, span.until).map(({ profile, name, server, tool, count }) => ({
      ...{ profile: String(profile), name: String(name), tool: String(tool), count: Number(count) },
      server: server === null ? undefined : String(server),
    }));
  }

  /** Whether a call of this job, or lately of this session, has been lost on its way. */
  anyLost({ jobId, sessionId }: Pick<ActionRecord, "jobId" | "sessionId">): boolean {
    const sql = `SELECT 1 FROM actions WHERE jobId = ? AND +status = 'unknown' AND code IS NOT 'no_plugin' UNION ALL
      SELECT 1 FROM actions WHERE status = 'unknown' AND code IS NOT 'no_plugin' AND finishedAt > ? AND sessionId = ? LIMIT 1`;
    return this.db.value(sql, jobId ?? null, this.db.clock.certain() - RESULT_OVERDUE_MS, sessionId ?? null) !== null;
  }

  /** Newest first. `since` goes by an action's latest time, since it may have waited hours for its yes. */
  search(filter: {
    principal?: string;
    status?: ActionState;
    profile?: string;
    since?: number;
    limit: number;
  }): ActionRecord[] {
    const { principal, status, profile, since, limit } = filter;
    const isRecent = "coalesce(finishedAt, startedAt, proposedAt) >= ?";
    return this.matching(
      { "principal = ?": principal, "status = ?": status, "profile = ?": profile, [isRecent]: since },
      limit,
    );
  }

  /** Gives up on results that no job waits for, and erases content that is no longer kept. */
  sweep(): void {
    const now = this.db.clock.certain();
    const overdue = this.startedOutsideJobs().filter(({ startedAt = 0 }) => startedAt <= now - RESULT_OVERDUE_MS);
    this.abandon(overdue, "no_result");
    const due = "eraseAt <= ? AND +status NOT IN ('proposed', 'approved', 'started')";
    if (!this.db.value(`SELECT 1 FROM actions WHERE ${due} LIMIT 1`, now)) return;
    const erase = `UPDATE actions SET args = NULL, directory = NULL, files = NULL, result = NULL, eraseAt = NULL,
      note = iif(json_valid(note), json_remove(note, '$.text'), NULL),
      origin = iif(json_valid(origin), json_remove(origin, '$.title'), origin) WHERE ${due}`;
    this.db.write(() => this.db.all(erase, now), { announce: false });
  }

  #timesFor(status: ActionState): Pick<ActionRecord, "startedAt" | "finishedAt"> {
    if (status === "proposed" || status === "approved") return {};
    return status === "started" ? { startedAt: this.db.now() } : { finishedAt: this.db.now() };
  }

  /** The approval's own events tell of a proposal and its decision. */
  #changed(action: ActionRecord): ActionRecord {
    const { id, status, code, name, gate, profile, hash, result, approvalId, jobId, commitJobId, grantId } = action;
    if (!["proposed", "approved", "rejected", "expired"].includes(status)) {
      new AuditQueue(this.db).add(action, {
        phase: status === "started" ? "granted" : status === "blocked" ? "denied" : "completed",
        outcome: status === "blocked" ? code : status,
        ...{
          actionId: id,
          approvalId,
          grantId,
          jobId: commitJobId ?? jobId,
          tool: name,
          gate,
          profile,
          argsFingerprint: hash,
        },
        resultFingerprint: result === undefined ? undefined : this.fingerprint(result),
      });
    }
    this.#onChange(action);
    return action;
  }
}
