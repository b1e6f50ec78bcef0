// What the store holds. Much of it is kept as JSON, so a change here is a change of format and needs a migration.
import type {
  ApprovalState,
  Channel,
  Decision,
  Env,
  ErrorInfo,
  JobState,
  Mode,
  Plan,
  Risk,
  RunResult,
  RunSettings,
  Terms,
} from "@hermes-action/base";

/** Who does something. */
export interface Actor {
  principal: string;
  transport: string;
  channel?: Channel;
}

/** Who asked. It is handed down from a preparation to its approval and on to the approved job. */
export interface Origin extends Actor {
  requestId: string;
  auditPath: string;
  retentionMs: number;
  /** Higher than that of any job which may be waiting for this one. Absent outside Hermes, which is 0. */
  level?: number;
  /** For a pipeline's run, and with `step` for all that one of its steps asks for. */
  pipeline?: { runId: string; name: string; step?: string };
}

/** What may be known of a request once its content is erased. */
export interface Summary {
  requestedMode: Mode;
  effectiveMode: Mode;
  presetName: string;
  detectedRisks: Risk[];
  promptFingerprint: string;
  /** For a tool call at a gate. */
  tool?: string;
  gate?: string;
  profile?: string;
  /** For a change to a skill, with `profile`. */
  skill?: string;
}

/** How to rebuild the submitter's environment in another process. It holds names of secrets, never values. */
export interface Surroundings {
  env: Env;
  secretsPath: string;
  /** The variables to take from the secrets file. */
  secretNames: string[];
  depth: number;
}

export interface Stage {
  decision: Decision;
  settings: RunSettings;
}

/** What a person's consent is about, and on which terms. */
export interface Consent extends Terms {
  /** How a draft is made, also for a revision. A tool call has none. */
  preparation?: Stage;
  /** What a yes runs. */
  execution: Stage;
  /** How long its job may wait to start. */
  ttlMs: number;
}

/** The content of a job or an approval. It is erased as soon as nothing needs it. */
export interface Work {
  plan: Plan;
  surroundings: Surroundings;
  warnings: string[];
  consent?: Consent;
}

export type ConsentWork = Work & { consent: Consent };

/** What a finished job left. It is erased after the retention time. */
export interface Report
  extends Partial<
    Pick<
      RunResult,
      "adapter" | "adapterReason" | "enforcement" | "withheldToolsets" | "mayStillBeRunning" | "usage" | "durationMs"
    >
  > {
  stdout: string;
  stderr: string;
  truncated: boolean;
  warnings: string[];
  error?: ErrorInfo;
}

/** Times are milliseconds since 1970. */
export interface JobRecord {
  id: string;
  status: JobState;
  origin: Origin;
  summary: Summary;
  createdAt: number;
  startedAt?: number;
  finishedAt?: number;
  /** When its report is erased. */
  expiresAt?: number;
  exitCode?: number;
  sessionId?: string;
  /** The approval that it left, or the one that let it run. */
  approvalId?: string;
  /** The lock of the process that runs it. */
  owner?: string;
  /** What the runtime needs to stop it after the owner's death. */
  process?: unknown;
  cancelledBy?: Actor;
  /** 1 if a person's yes created it. */
  approved?: number | boolean;
  /** While it runs: its Hermes profile, and what a tool call must show to count as this job's. */
  profile?: string;
  proof?: string;
  /** Set if it does a step of this run. */
  runId?: string;
}

export interface ApprovalRecord {
  id: string;
  status: ApprovalState;
  origin: Origin;
  summary: Summary;
  channels: Channel[];
  createdAt: number;
  expiresAt: number;
  decidedAt?: number;
  decidedBy?: Actor;
  jobId?: string;
  /** The queued job that prepares its successor. */
  revisionJobId?: string;
  /** The lock of a process that is showing it to a person. */
  attendant?: string;
  /** For a tool call: which one, the lock of the gate that holds it, the job that it came from, and when it passed. */
  callHash?: string;
  holder?: string;
  parentJobId?: string;
  usedAt?: number;
}

export interface ListFilter<State> {
  /** Only this principal's. */
  principal?: string;
  status?: State;
  limit: number;
}
