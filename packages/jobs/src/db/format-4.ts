// From format 3 to 4. It names the old fields itself, so that later changes to the records cannot alter it.
import { isRecord } from "@hermes-action/base";

type Value = string | number | null;
export interface Sql {
  all(sql: string, ...values: Value[]): Record<string, Value>[];
}

type Json = Record<string, unknown>;
const part = (value: unknown): Json => (isRecord(value) ? value : {});

const policyOf = ({ policy, preparation: _, execution: __, ...terms }: Json): Json => ({
  ttlMs: terms.pendingMs,
  ...terms,
  configOrigin: policy,
});

/** Of a run, or of a run without its words. */
function runOf(old: unknown): Json {
  const { call: _, skill: __, ...run } = part(old);
  const routing = part(part(run.settings).routing);
  if (routing.commands) routing.commands = policyOf(part(routing.commands));
  return run;
}

function jobSpecOf({ plan, surroundings, warnings, consent }: Json): Json {
  const approval = isRecord(consent)
    ? { policy: policyOf(consent), preparation: runOf(consent.preparation), execution: runOf(consent.execution) }
    : undefined;
  return { run: runOf(plan), environment: surroundings, warnings, approval };
}

/** Calls, commands and changes to skills were stored as runs, with their content as the request and the draft. */
function subjectOf(plan: Json, consent: Json): Json {
  const { request, draft } = plan;
  if (plan.skill) return { kind: "skill", ...part(plan.skill), scores: request, diff: draft };
  if (!plan.call) return { kind: "task", run: runOf(plan), preparation: runOf(consent.preparation) };
  const { tool, gate, profile, canFollowUp } = part(plan.call);
  const endpoint = part(part(part(plan.settings).routing).endpoint).url;
  if (endpoint) return { kind: "command", profile, endpoint, command: draft, description: request };
  return { kind: "call", profile, tool, gate, arguments: draft, followUp: canFollowUp ? runOf(plan) : undefined };
}

function approvalContentOf({ plan, surroundings, consent }: Json): Json {
  const { command, cwd } = part(part(plan).settings);
  const subject = subjectOf(part(plan), part(consent));
  return { subject, policy: policyOf(part(consent)), command, cwd, environment: surroundings };
}

function snapshotOf({ principal, transport, byOperator, policySource, ...rest }: Json): Json {
  const isLocal = transport === "cli" || transport === "library";
  const other = String(transport).startsWith("mcp-") ? "agent" : isLocal ? "hermes" : "automation";
  const caller = { id: principal, role: byOperator ? "operator" : other, via: transport };
  return { ...rest, caller, configOrigin: policySource };
}

export function convertToFormat4(db: Sql): void {
  // A row that is damaged stays as it is, and is reported when it is read.
  const rewrite = (table: string, where: string, convert: (json: Json, id: Value) => Json): void => {
    for (const { id = null } of db.all(`SELECT id FROM ${table} WHERE ${where} AND json_valid(json)`)) {
      const [row] = db.all(`SELECT json FROM ${table} WHERE id = ?`, id);
      const converted = convert(part(JSON.parse(String(row?.json))), id);
      db.all(`UPDATE ${table} SET json = ? WHERE id = ?`, JSON.stringify(converted), id);
    }
  };
  // Only the Hermes that held such a call could make it. Without its work the job fails, as it would have.
  db.all(
    "DELETE FROM work WHERE id IN (SELECT id FROM jobs) AND iif(json_valid(json), json ->> '$.plan.call.canFollowUp', 1) = 0",
  );
  rewrite("work", "id IN (SELECT id FROM jobs)", jobSpecOf);
  rewrite("work", "id IN (SELECT id FROM approvals)", approvalContentOf);
  rewrite("work", "id IN (SELECT id FROM runs)", snapshotOf);
  rewrite("reports", "id IN (SELECT id FROM answers)", ({ answerBytes: _, ...report }, id) => {
    const pieces = db.all("SELECT json FROM answers WHERE id = ? ORDER BY endByte", id);
    return { ...report, stdout: pieces.map(({ json }) => JSON.parse(String(json))).join("") };
  });
}

export const FORMAT_4 = `
  DROP TABLE answers;
  ALTER TABLE outbox RENAME TO auditQueue;

  ALTER TABLE jobs ADD COLUMN kind TEXT NOT NULL DEFAULT 'request';
  ALTER TABLE jobs ADD COLUMN reason TEXT;
  ALTER TABLE jobs ADD COLUMN graceSeconds REAL;
  ALTER TABLE jobs ADD COLUMN isChecked TEXT;
  UPDATE jobs SET kind = 'draft' WHERE prepares;
  UPDATE jobs SET kind = iif(summary ->> 'tool' IS NULL, 'task', 'call') WHERE approved;
  UPDATE jobs SET graceSeconds = (SELECT json ->> '$.run.settings.killGraceSeconds' FROM work WHERE id = jobs.id AND json_valid(json))
    WHERE status = 'queued';
  DROP INDEX one_job_per_approval;
  ALTER TABLE jobs DROP COLUMN approved;
  ALTER TABLE jobs DROP COLUMN prepares;
  CREATE UNIQUE INDEX one_job_per_approval ON jobs (approvalId) WHERE kind IN ('task', 'call');

  ALTER TABLE approvals RENAME COLUMN attendant TO reviewLease;
  UPDATE approvals SET kind = 'task' WHERE kind = 'run';
  -- A gate's call is known by its hash, and a dangerous command by a UUID.
  UPDATE approvals SET kind = iif(length(callHash) = 36, 'command', 'call') WHERE kind = 'tool';

  CREATE TABLE notifications (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    topic TEXT NOT NULL,
    channel TEXT NOT NULL,
    status TEXT NOT NULL,
    dueAt INTEGER,
    failures INTEGER NOT NULL,
    code TEXT,
    fault TEXT,
    approvalId TEXT REFERENCES approvals (id) ON DELETE CASCADE,
    runId TEXT REFERENCES runs (id) ON DELETE CASCADE,
    key TEXT,
    text TEXT,
    sends INTEGER,
    messageId INTEGER,
    pollFault TEXT,
    vault TEXT
  ) STRICT;
  CREATE INDEX notifications_by_due ON notifications (dueAt) WHERE dueAt IS NOT NULL;
  CREATE INDEX notifications_by_approval ON notifications (approvalId) WHERE approvalId IS NOT NULL;
  CREATE INDEX notifications_by_run ON notifications (runId) WHERE runId IS NOT NULL;

  INSERT INTO notifications (id, topic, channel, status, dueAt, failures, code, fault, approvalId, text, sends, messageId, pollFault)
    SELECT nonce, 'approval', channel, 'pending', 0, 0, iif(sendFault IS NULL, NULL, 'send_failed'), sendFault,
      approvalId, text, attempts, messageId, pollFault
    FROM messages ORDER BY rowid;
  DROP TABLE messages;

  INSERT INTO notifications (id, topic, channel, status, dueAt, failures, code, fault, runId, vault)
    SELECT lower(hex(randomblob(16))), 'result', value ->> 'target', value ->> 'status',
      iif(finishedAt IS NOT NULL AND value ->> 'status' = 'pending', 0, NULL), value ->> 'attempts',
      CASE
        WHEN value ->> 'reason' IS NULL THEN NULL
        WHEN value ->> 'attempts' > 0 THEN 'send_failed'
        WHEN value ->> 'reason' = 'The run was cancelled.' THEN 'run_cancelled'
        WHEN value ->> 'reason' = 'The run has no final answer.' THEN 'no_answer'
        ELSE 'not_configured'
      END,
      iif(value ->> 'attempts' > 0, value ->> 'reason', NULL), runs.id, value -> 'vault'
    FROM runs, json_each(runs.deliveries) AS delivery ORDER BY runs.seq, delivery.key;
  ALTER TABLE runs DROP COLUMN deliveries;
  UPDATE runs SET dueAt = NULL WHERE finishedAt IS NOT NULL;

  CREATE TABLE problems (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, json TEXT NOT NULL) STRICT;
  CREATE TABLE improvements (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, json TEXT NOT NULL) STRICT;
  CREATE TABLE notes (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, json TEXT NOT NULL) STRICT;
  CREATE TABLE notesRevision (revision INTEGER NOT NULL) STRICT;
  INSERT INTO notesRevision VALUES (0);`;
