import { BridgeError } from "@hermes-action/base";
import { convertToFormat4, FORMAT_4, type Sql } from "./format-4.js";
import { FORMAT_5 } from "./format-5.js";
import { FORMAT_6 } from "./format-6.js";
import { addUpGrants, FORMAT_7 } from "./format-7.js";

/** A process of an older release has the store open. */
export class UpgradeBlocked extends BridgeError {
  readonly jobsRunning: boolean;

  constructor(jobsRunning: boolean) {
    const message = "The store must be upgraded, but an older hermes-action is still running jobs.";
    super("state_unavailable", message, "Try again when they have finished.");
    this.jobsRunning = jobsRunning;
  }
}

export interface Migration {
  /** Rewrites stored JSON, before `sql` changes the tables. */
  convert?(db: Sql): void;
  sql: string;
  /** Fills new columns, after it. */
  fill?(db: Sql): void;
}

/** Entry n takes the store from version n to n + 1. A released entry is never edited; add one. */
export const MIGRATIONS: readonly Migration[] = [
  {
    sql: `CREATE TABLE jobs (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    principal TEXT NOT NULL,
    origin TEXT NOT NULL,
    summary TEXT NOT NULL,
    approved INTEGER NOT NULL,
    prepares INTEGER NOT NULL,
    approvalId TEXT,
    createdAt INTEGER NOT NULL,
    startBy INTEGER,
    startedAt INTEGER,
    finishedAt INTEGER,
    expiresAt INTEGER,
    exitCode INTEGER,
    sessionId TEXT,
    owner TEXT,
    process TEXT,
    cancelledBy TEXT,
    profile TEXT,
    proof TEXT
  ) STRICT;
  CREATE UNIQUE INDEX one_job_per_approval ON jobs (approvalId) WHERE approved = 1;
  CREATE INDEX jobs_by_approval ON jobs (approvalId) WHERE approvalId IS NOT NULL;
  CREATE INDEX jobs_by_status ON jobs (status, seq);
  CREATE INDEX jobs_by_principal ON jobs (principal, seq);
  CREATE INDEX jobs_by_session ON jobs (sessionId) WHERE sessionId IS NOT NULL;
  CREATE INDEX jobs_by_expiry ON jobs (expiresAt) WHERE expiresAt IS NOT NULL;

  CREATE TABLE approvals (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    principal TEXT NOT NULL,
    origin TEXT NOT NULL,
    summary TEXT NOT NULL,
    channels TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    expiresAt INTEGER NOT NULL,
    decidedAt INTEGER,
    decidedBy TEXT,
    jobId TEXT,
    revisionJobId TEXT,
    attendant TEXT,
    callHash TEXT,
    holder TEXT,
    parentJobId TEXT,
    usedAt INTEGER
  ) STRICT;
  CREATE INDEX approvals_by_call ON approvals (callHash) WHERE callHash IS NOT NULL;
  CREATE INDEX approvals_by_holder ON approvals (holder) WHERE holder IS NOT NULL;

  CREATE TABLE messages (
    approvalId TEXT NOT NULL REFERENCES approvals (id) ON DELETE CASCADE,
    channel TEXT NOT NULL,
    nonce TEXT NOT NULL UNIQUE,
    attempts INTEGER NOT NULL,
    messageId INTEGER,
    text TEXT,
    sendFault TEXT,
    pollFault TEXT,
    PRIMARY KEY (approvalId, channel)
  ) STRICT;
  CREATE INDEX approvals_by_status ON approvals (status, seq);
  CREATE INDEX approvals_by_principal ON approvals (principal, seq);
  CREATE INDEX approvals_by_decision ON approvals (decidedAt) WHERE decidedAt IS NOT NULL;

  CREATE TABLE work (id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
  CREATE TABLE reports (id TEXT PRIMARY KEY, expiresAt INTEGER NOT NULL, json TEXT NOT NULL) STRICT;
  CREATE INDEX reports_by_expiry ON reports (expiresAt);
  CREATE TABLE progress (seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, json TEXT NOT NULL) STRICT;
  CREATE INDEX progress_by_job ON progress (id, seq);

  CREATE TABLE keys (
    principal TEXT NOT NULL,
    hash TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (principal, hash)
  ) STRICT;
  CREATE INDEX keys_by_age ON keys (createdAt);

  CREATE TABLE outbox (seq INTEGER PRIMARY KEY, path TEXT NOT NULL, json TEXT NOT NULL) STRICT;`,
  },

  {
    sql: `CREATE TABLE runs (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    principal TEXT NOT NULL,
    pipeline TEXT NOT NULL,
    origin TEXT NOT NULL,
    mode TEXT,
    steps TEXT NOT NULL,
    deliveries TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    updatedAt INTEGER NOT NULL,
    finishedAt INTEGER,
    expiresAt INTEGER,
    dueAt INTEGER,
    cancelledBy TEXT
  ) STRICT;
  CREATE INDEX runs_by_status ON runs (status, seq);
  CREATE INDEX runs_by_principal ON runs (principal, seq);
  CREATE INDEX runs_by_expiry ON runs (expiresAt) WHERE expiresAt IS NOT NULL;
  CREATE INDEX runs_by_due ON runs (dueAt) WHERE dueAt IS NOT NULL;

  CREATE TABLE stepResults (
    runId TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    step TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (runId, step)
  ) STRICT;

  ALTER TABLE jobs ADD COLUMN runId TEXT;
  CREATE INDEX jobs_by_run ON jobs (runId, seq) WHERE runId IS NOT NULL;`,
  },

  {
    sql: `CREATE TABLE answers (
    id TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    endByte INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (id, endByte)
  ) STRICT;

  CREATE INDEX jobs_by_principal_and_status ON jobs (principal, status, seq);`,
  },

  { convert: convertToFormat4, sql: FORMAT_4 },
  { sql: FORMAT_5 },
  { sql: FORMAT_6 },
  { sql: FORMAT_7, fill: addUpGrants },
  { sql: "ALTER TABLE actions ADD COLUMN caller TEXT;" },
];
