// Equal actions. A schedule can make the same call for months, and a model can ask for it a thousand times, so each
// question reads only the few rows that answer it, and no number of other attempts can hide those.
import type { ActionState } from "@hermes-action/base";
import type { Database, Value } from "./db/database.js";
import { Rows } from "./db/rows.js";
import { ActionRecord } from "./records/actions.js";

const WINDOW_MS = 7 * 86_400_000;
// A job's or a session's own rejections are among the latest, since each further attempt adds one.
const MAX_REJECTIONS = 100;

type Asked = Pick<ActionRecord, "hash" | "origin" | "jobId" | "sessionId">;

/** Only `yesesTo` looks back further than a week. */
export class Repeats {
  readonly #db: Database;
  readonly #rows: Rows<ActionRecord>;

  constructor(db: Database) {
    this.#db = db;
    this.#rows = new Rows(db, "actions", ActionRecord);
  }

  /** The latest in one of these states. What an edit replaced was not rejected, nor counts a no within `ownRequest`. */
  latest(hash: string, states: readonly ActionState[], ownRequest?: string): ActionRecord | undefined {
    const ofState = `SELECT seq FROM actions WHERE hash = ?1 AND status = value
      AND (value != 'rejected' OR (code IS NOT 'replaced' AND origin ->> 'requestId' IS NOT ?3)) ORDER BY seq DESC LIMIT 1`;
    return this.#latestOf(`SELECT (${ofState}) FROM json_each(?2)`, hash, JSON.stringify(states), ownRequest ?? null);
  }

  /** The last that was made, if its answer was lost and no person's second try has had one. */
  lost(hash: string): ActionRecord | undefined {
    const last = this.latest(hash, ["done", "unknown"]);
    // Without the plugin no answer is expected.
    if (last?.status !== "unknown" || last.code === "no_plugin") return undefined;
    const secondTry = `SELECT 1 FROM actions WHERE hash = ? AND status = 'failed'
      AND seq > (SELECT seq FROM actions WHERE id = ?) AND +approvalId IS NOT NULL AND +grantId IS NULL LIMIT 1`;
    return this.#db.value(secondTry, hash, last.id) === null ? last : undefined;
  }

  /** One that waits for its yes or its turn, from the same job, or like this one from none. */
  open({ hash, jobId }: Asked): ActionRecord | undefined {
    const sql = "SELECT seq FROM actions WHERE hash = ? AND status IN ('proposed', 'approved') AND +jobId IS ?";
    return this.#latestOf(sql, hash, jobId ?? null);
  }

  /** One from the same job or session that was rejected. */
  rejected({ hash, jobId, sessionId }: Asked): ActionRecord | undefined {
    const latest = `SELECT seq, jobId, sessionId FROM actions WHERE hash = ? AND status = 'rejected'
      ORDER BY seq DESC LIMIT ${MAX_REJECTIONS}`;
    const sql = `SELECT seq FROM (${latest}) WHERE jobId = ? OR sessionId = ?`;
    return this.#latestOf(sql, hash, jobId ?? null, sessionId ?? null);
  }

  /** Whether another job of its request, and of its step in a pipeline, has made it or is about to. */
  isMadeEarlier({ hash, origin, jobId }: Asked): boolean {
    const jobs = "SELECT id FROM jobs WHERE origin ->> 'requestId' = ?1";
    const sql = `SELECT seq FROM actions WHERE (jobId IN (${jobs}) OR commitJobId IN (${jobs})) AND +hash = ?2
      AND +status IN ('approved', 'started', 'done') AND +jobId IS NOT ?3 AND origin ->> '$.pipeline.step' IS ?4`;
    return this.#latestOf(sql, origin.requestId, hash, jobId ?? null, origin.pipeline?.step ?? null) !== undefined;
  }

  /** How many of a person's approvals have covered an equal action, up to `most`. */
  yesesTo(hash: string, most: number): number {
    const sql = `SELECT count(*) FROM (SELECT DISTINCT approvalId FROM actions WHERE hash = ?
      AND approvalId IS NOT NULL AND allowedBy IS NOT NULL AND grantId IS NULL AND code IS NOT 'asked_again' LIMIT ?)`;
    return Number(this.#db.value(sql, hash, most));
  }

  #latestOf(seqs: string, ...values: Value[]): ActionRecord | undefined {
    const where = `seq IN (${seqs}) AND proposedAt > ? ORDER BY seq DESC LIMIT 1`;
    return this.#rows.select(where, ...values, this.#db.clock.certain() - WINDOW_MS)[0];
  }
}
