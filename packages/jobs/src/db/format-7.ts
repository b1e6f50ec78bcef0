// From format 6 to 7: what it takes for no step of a request to read the whole ledger.
import { formatDecimal, isRecord, parseDecimal, parseJson } from "@hermes-action/base";
import type { Sql } from "./format-4.js";

export const FORMAT_7 = `
  DROP INDEX actions_by_hash;
  CREATE INDEX actions_by_hash ON actions (hash, status, seq);
  CREATE INDEX actions_by_yes ON actions (hash, approvalId)
    WHERE approvalId IS NOT NULL AND allowedBy IS NOT NULL AND grantId IS NULL AND code IS NOT 'asked_again';
  CREATE INDEX actions_lost ON actions (status, finishedAt) WHERE status = 'unknown' AND code IS NOT 'no_plugin';
  CREATE INDEX actions_asked_by_cron ON actions (profile, sessionId)
    WHERE sessionId GLOB 'cron_*' AND approvalId IS NOT NULL AND coalesce(allowedBy, '') NOT GLOB 'grant:*';
  CREATE INDEX jobs_by_end ON jobs (finishedAt) WHERE finishedAt IS NOT NULL;
  CREATE INDEX jobs_by_next ON jobs (nextJobId) WHERE nextJobId IS NOT NULL;
  CREATE INDEX askAgain_by_expiry ON askAgain (expiresAt);
  CREATE INDEX grants_by_end ON grants (endedAt) WHERE endedAt IS NOT NULL;

  ALTER TABLE grants ADD COLUMN uses INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE grants ADD COLUMN spent TEXT NOT NULL DEFAULT '{}';
  CREATE INDEX grantUses_by_time ON grantUses (grantId, startedAt);

  -- A task whose actions were asked for again named that approval, which could then not be approved.
  UPDATE jobs SET approvalId = approvals.id FROM approvals
    WHERE approvals.jobId = jobs.id AND jobs.kind = 'task' AND jobs.approvalId IS NOT approvals.id;

  -- Set on an approval that is kept only because a job names it, so that retention does not look at it again and again.
  ALTER TABLE approvals ADD COLUMN isKeptForJob INTEGER;
  DROP INDEX approvals_by_title_erasure;
  CREATE INDEX approvals_by_title_erasure ON approvals (titleEraseAt, isKeptForJob, decidedAt);
  CREATE TRIGGER approval_follows_deleted_job AFTER DELETE ON jobs BEGIN
    UPDATE approvals SET isKeptForJob = NULL WHERE id = old.approvalId AND isKeptForJob;
  END;
  CREATE TRIGGER approval_follows_changed_job AFTER UPDATE OF approvalId ON jobs BEGIN
    UPDATE approvals SET isKeptForJob = NULL WHERE id = old.approvalId AND isKeptForJob;
  END;`;

/** Adds up what each grant has let start. The sums are decimals, which SQLite would round. */
export function addUpGrants(db: Sql): void {
  for (const { id = null } of db.all("SELECT id FROM grants")) {
    const sql =
      "SELECT amounts, count(*) AS times FROM grantUses WHERE grantId = ? AND startedAt IS NOT NULL GROUP BY 1";
    const sums = new Map<string, bigint>();
    let [uses, isDamaged] = [0, false];
    for (const row of db.all(sql, id)) {
      const amounts = parseJson(String(row.amounts));
      uses += Number(row.times);
      isDamaged ||= !isRecord(amounts);
      for (const [name, text] of Object.entries(isRecord(amounts) ? amounts : {})) {
        const units = parseDecimal(String(text));
        isDamaged ||= units === undefined;
        sums.set(name, (sums.get(name) ?? 0n) + (units ?? 0n) * BigInt(Number(row.times)));
      }
    }
    const spent = Object.fromEntries([...sums].map(([name, sum]) => [name, formatDecimal(sum)]));
    // A sum that may be too low must allow nothing. This one is reported when it is read.
    db.all("UPDATE grants SET uses = ?, spent = ? WHERE id = ?", uses, JSON.stringify(isDamaged ? null : spent), id);
  }
}
