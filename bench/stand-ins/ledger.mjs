// A long history, written with SQL, since making it would take weeks.
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

const DAY = 86_400_000;
const PER_JOB = 5;
export const OF_TODAY = 50;
/** The call that a tenth of the history repeats. */
export const USUAL = { hash: "0".repeat(64), args: '{"to":"shop-0","amount":1}' };

const idOf = (number) => `printf('%08x-0000-4000-8000-000000000000', ${number})`;

// All but today's are spread over the 88 days that are kept, up to two days ago. Four jobs in five ran under the grant.
const RECEIPTS = `WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :total)
  SELECT n, ${idOf("n")} AS id, ${idOf(`n / ${PER_JOB}`)} AS job, n / ${PER_JOB} % 5 != 0 AS isGranted,
    CAST(iif(n >= :total - ${OF_TODAY}, :now, :now - ${DAY} * (88 - 86.0 * n / :total)) AS INTEGER) AS at,
    CASE n % 100 WHEN 1 THEN 'unknown' WHEN 2 THEN 'rejected' WHEN 3 THEN 'failed' ELSE 'done' END AS status
  FROM numbers`;
const ORIGIN = "json_set(:origin, '$.requestId', job)";
const IS_RECENT = `at > :now - ${30 * DAY}`;
// A job is kept for 30 days after its answer has expired, and its approval as long.
const JOBS = `(${RECEIPTS}) WHERE n % ${PER_JOB} = 0 AND at > :now - ${31 * DAY}`;

const STATEMENTS = [
  `INSERT INTO actions (id, status, code, principal, origin, profile, name, server, tool, hash, timing, args, eraseAt,
      jobId, sessionId, approvalId, position, allowedBy, grantId, proposedAt, startedAt, finishedAt)
    SELECT id, status, iif(status = 'unknown', 'no_plugin', NULL), :origin ->> 'principal', ${ORIGIN}, 'default',
      'mcp__office__create_payment', 'office', 'create_payment', iif(n % 10 = 0, '${USUAL.hash}', lower(hex(randomblob(32)))), 'standalone',
      iif(${IS_RECENT}, json_object('to', 'shop-' || (n % 10), 'amount', 1), NULL), iif(${IS_RECENT}, at + ${30 * DAY}, NULL),
      job, 'cron_pay_' || (n / ${PER_JOB}), job, n % ${PER_JOB} + 1, iif(isGranted, 'grant:' || :grant, 'local:owner'),
      iif(isGranted, :grant, NULL), at, at, at
    FROM (${RECEIPTS})`,
  `INSERT INTO jobs (id, kind, status, principal, origin, summary, approvalId, createdAt, startedAt, finishedAt, expiresAt)
    SELECT job, 'rehearsal', 'succeeded', :origin ->> 'principal', ${ORIGIN}, :summary, job, at, at, at, at + ${DAY} FROM ${JOBS}`,
  `INSERT INTO approvals (id, kind, status, principal, origin, summary, channels, createdAt, expiresAt, decidedAt)
    SELECT job, 'calls', 'approved', :origin ->> 'principal', ${ORIGIN}, :summary, '["local"]', at, at, at FROM ${JOBS}`,
  `INSERT INTO grantUses SELECT :grant, id, '{"amount":"1"}', at FROM (${RECEIPTS}) WHERE isGranted`,
  "UPDATE grants SET (uses, spent) = (SELECT count(*), json_object('amount', count(*) || '') FROM grantUses)",
];

const SUMMARY = {
  requestedMode: "execute",
  effectiveMode: "execute",
  presetName: "default",
  detectedRisks: [],
  promptFingerprint: "",
};

/** Payments to ten recipients with one tool, into a store that has only this grant and is not open. */
export function writeLedger(box, { total, now, grant }) {
  const db = new DatabaseSync(join(box.state, "store.db"));
  const values = {
    total,
    now,
    grant: grant.id,
    origin: JSON.stringify(grant.origin),
    summary: JSON.stringify(SUMMARY),
  };
  // An index is built much faster at the end than row by row.
  const indexes = db.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL").all();
  db.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -262144; BEGIN");
  for (const { name } of indexes) db.exec(`DROP INDEX ${name}`);
  for (const sql of STATEMENTS)
    db.prepare(sql).run(Object.fromEntries(Object.entries(values).filter(([name]) => sql.includes(`:${name}`))));
  for (const { sql } of indexes) db.exec(sql);
  db.exec("COMMIT");
  db.close();
}
