// From format 4 to 5: the ledger of actions. What a yes would have left to a model becomes a task, which runs on the
// command line, because only there can its tools be limited.
export const FORMAT_5 = `
  CREATE TABLE actions (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    code TEXT,
    principal TEXT NOT NULL,
    origin TEXT NOT NULL,
    profile TEXT NOT NULL,
    name TEXT NOT NULL,
    server TEXT,
    tool TEXT NOT NULL,
    gate TEXT,
    hash TEXT NOT NULL,
    timing TEXT NOT NULL,
    args TEXT,
    directory TEXT,
    result TEXT,
    eraseAt INTEGER,
    jobId TEXT,
    sessionId TEXT,
    batch TEXT,
    approvalId TEXT,
    position INTEGER,
    allowedBy TEXT,
    commitJobId TEXT,
    callId TEXT,
    proposedAt INTEGER NOT NULL,
    startedAt INTEGER,
    finishedAt INTEGER
  ) STRICT;
  CREATE INDEX actions_by_status ON actions (status, seq);
  CREATE INDEX actions_by_hash ON actions (hash, seq);
  CREATE INDEX actions_by_job ON actions (jobId) WHERE jobId IS NOT NULL;
  CREATE INDEX actions_by_commit ON actions (commitJobId) WHERE commitJobId IS NOT NULL;
  CREATE INDEX actions_by_approval ON actions (approvalId) WHERE approvalId IS NOT NULL;
  CREATE INDEX actions_by_batch ON actions (batch) WHERE batch IS NOT NULL;
  CREATE INDEX actions_by_call ON actions (callId) WHERE callId IS NOT NULL;
  CREATE INDEX actions_by_erasure ON actions (eraseAt) WHERE eraseAt IS NOT NULL;
  CREATE INDEX actions_by_age ON actions (finishedAt) WHERE eraseAt IS NULL;

  CREATE TABLE batches (id TEXT PRIMARY KEY, jobId TEXT, sessionId TEXT, closesAt INTEGER, json TEXT NOT NULL) STRICT;
  CREATE TABLE toolTypes (profile TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
  CREATE TABLE fingerprintKey (key TEXT NOT NULL) STRICT;
  INSERT INTO fingerprintKey VALUES (hex(randomblob(32)));

  ALTER TABLE notifications ADD COLUMN jobId TEXT REFERENCES jobs (id) ON DELETE CASCADE;
  ALTER TABLE notifications ADD COLUMN actionId TEXT REFERENCES actions (id) ON DELETE CASCADE;
  CREATE INDEX notifications_by_job ON notifications (jobId) WHERE jobId IS NOT NULL;
  CREATE INDEX notifications_by_action ON notifications (actionId) WHERE actionId IS NOT NULL;

  ALTER TABLE jobs DROP COLUMN isChecked;
  ALTER TABLE jobs ADD COLUMN scope TEXT;
  ALTER TABLE jobs ADD COLUMN parentJobId TEXT;
  ALTER TABLE jobs ADD COLUMN nextJobId TEXT;
  CREATE INDEX jobs_by_parent ON jobs (parentJobId) WHERE parentJobId IS NOT NULL;
  UPDATE jobs SET kind = 'task' WHERE kind = 'call';
  UPDATE jobs SET reason = 'action_skipped' WHERE reason = 'call_not_made';
  DROP INDEX one_job_per_approval;
  CREATE UNIQUE INDEX one_job_per_approval ON jobs (approvalId) WHERE kind IN ('task', 'commit');

  DROP INDEX approvals_by_call;
  ALTER TABLE approvals DROP COLUMN callHash;
  ALTER TABLE approvals ADD COLUMN replacedBy TEXT;
  CREATE INDEX approvals_by_parent ON approvals (parentJobId) WHERE parentJobId IS NOT NULL;

  UPDATE approvals SET revisionJobId = (
      SELECT id FROM jobs
      WHERE kind = 'draft' AND createdAt >= approvals.decidedAt AND origin ->> 'requestId' = approvals.origin ->> 'requestId'
      ORDER BY seq LIMIT 1)
    WHERE status = 'rejected' AND kind = 'task' AND revisionJobId IS NULL;

  -- A held call becomes a task that asks for that call. One that only its own Hermes could have made has expired.
  UPDATE work SET json = json_set(json, '$.subject', json_object(
      'kind', 'task',
      'run', json -> '$.subject.followUp',
      'preparation', json_set(json -> '$.subject.followUp',
        '$.decision.mode', 'request-approval', '$.decision.enforcement', 'tools-withheld', '$.decision.toolsets', json_array('no_mcp'))
    ))
    WHERE json_valid(json) AND json ->> '$.subject.followUp' IS NOT NULL;
  DELETE FROM work WHERE json_valid(json) AND json ->> '$.subject.kind' = 'call';
  UPDATE approvals SET expiresAt = min(expiresAt, createdAt)
    WHERE kind = 'call' AND status = 'awaiting_approval' AND id NOT IN (SELECT id FROM work);
  UPDATE approvals SET kind = iif(id IN (SELECT id FROM work), 'task', 'calls'), origin = json_remove(origin, '$.pipeline')
    WHERE kind = 'call';

  UPDATE work SET json = json_remove(json, '$.subject.run.settings.routing', '$.approval.execution.settings.routing')
    WHERE json_valid(json) AND id NOT IN (SELECT id FROM runs);
  UPDATE work SET json = json_remove(json, '$.run.settings.routing')
    WHERE json_valid(json) AND id IN (SELECT id FROM jobs WHERE kind = 'task');`;
