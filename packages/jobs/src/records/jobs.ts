import { ApprovalPolicy, END_REASONS, JOB_STATES, RunFacts, RunOptions, RunSpec } from "@hermes-action/base";
import * as v from "valibot";
import { Actor, Origin } from "./origin.js";
import { Summary } from "./summary.js";

/** How to rebuild the submitter's environment in another process. It holds names of secrets, never values. */
export const JobEnvironment = v.object({
  env: v.record(v.string(), v.optional(v.string())),
  secretsPath: v.string(),
  /** The variables to take from the secrets file. */
  secretNames: v.array(v.string()),
  depth: v.number(),
});
export type JobEnvironment = v.InferOutput<typeof JobEnvironment>;

/** The approval that a request leads to. */
export const ApprovalSpec = v.object({
  policy: ApprovalPolicy,
  /** How a draft is made, also for a revision. */
  preparation: RunOptions,
  /** What a yes runs. */
  execution: RunOptions,
});
export type ApprovalSpec = v.InferOutput<typeof ApprovalSpec>;

/** The content of a job. It is erased when the job starts. */
export const JobSpec = v.object({
  run: RunSpec,
  environment: JobEnvironment,
  warnings: v.array(v.string()),
  approval: v.optional(ApprovalSpec),
});
export type JobSpec = v.InferOutput<typeof JobSpec>;

/** What a finished job left. It is erased after the retention time. */
export const Report = v.object({
  stdout: v.string(),
  stderr: v.string(),
  truncated: v.boolean(),
  warnings: v.array(v.string()),
  /** The tools whose held calls got no yes before the job ended. */
  unmadeCalls: v.optional(v.array(v.string())),
  ...v.partial(RunFacts).entries,
});
export type Report = v.InferOutput<typeof Report>;

export const emptyReport = (): Report => ({ stdout: "", stderr: "", truncated: false, warnings: [] });

export const JobRecord = v.object({
  id: v.string(),
  /** A `draft` leaves an approval. A yes made the other two: a `task` is a whole run, and a `call` one tool call. */
  kind: v.picklist(["request", "draft", "task", "call"]),
  status: v.picklist(JOB_STATES),
  reason: v.optional(v.picklist(END_REASONS)),
  origin: Origin,
  summary: Summary,
  createdAt: v.number(),
  /** An approved job that has not started by then is cancelled. */
  startBy: v.optional(v.number()),
  startedAt: v.optional(v.number()),
  finishedAt: v.optional(v.number()),
  /** When its report is erased. */
  expiresAt: v.optional(v.number()),
  exitCode: v.optional(v.number()),
  sessionId: v.optional(v.string()),
  /** The approval that it left, or the one that let it run. */
  approvalId: v.optional(v.string()),
  /** The lock of the process that runs it. */
  owner: v.optional(v.string()),
  /** What the runtime needs to stop it after the owner's death. */
  process: v.optional(v.unknown()),
  /** How long it may take to stop. It is here so that cancelling needs no config. */
  graceSeconds: v.optional(v.number()),
  cancelledBy: v.optional(Actor),
  /** While it runs: its Hermes profile, what a tool call must show to count as this job's, and its step's check. */
  profile: v.optional(v.string()),
  proof: v.optional(v.string()),
  isChecked: v.optional(v.boolean()),
  /** Set if it does a step of this run. */
  runId: v.optional(v.string()),
});
export type JobRecord = v.InferOutput<typeof JobRecord>;

export const isApproved = ({ kind }: JobRecord): boolean => kind === "task" || kind === "call";
