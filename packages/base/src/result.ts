import * as v from "valibot";
import { Action } from "./action.js";
import { ErrorInfo } from "./errors.js";
import { ENFORCEMENTS } from "./modes.js";
import { Decision } from "./run-spec.js";

export const JOB_STATES = [
  "queued",
  "running",
  /** Hermes has finished, and some of its actions are still open. */
  "awaiting_approval",
  "succeeded",
  "failed",
  "cancelled",
  "timed_out",
  "interrupted",
] as const;
export type JobState = (typeof JOB_STATES)[number];

/** Why a job ended as it did, where its state alone does not say. */
export const END_REASONS = [
  "cancelled_in_queue",
  "approval_expired",
  "not_started",
  "no_actions",
  "action_unknown",
  "action_failed",
  "action_blocked",
  "action_skipped",
  "action_rejected",
  "commit_failed",
  "too_many_rounds",
  "paused",
  "asked_again",
] as const;
export type EndReason = (typeof END_REASONS)[number];

/** How a request stands as a whole, through all of its approvals and rounds. */
export const OUTCOMES = [
  "done",
  "failed",
  "rejected",
  "expired",
  "unknown",
  "waiting",
  "no_action",
  "cancelled",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const APPROVAL_STATES = ["awaiting_approval", "approved", "rejected", "expired"] as const;
export type ApprovalState = (typeof APPROVAL_STATES)[number];

/** Of a pipeline's run. `awaiting_approval` means that nothing but people holds it up. */
export const RUN_STATES = ["running", "awaiting_approval", "succeeded", "failed", "rejected", "cancelled"] as const;
export type RunState = (typeof RUN_STATES)[number];

export const STEP_STATES = [...JOB_STATES, "pending", "rejected", "expired", "skipped"] as const;
export type StepState = (typeof STEP_STATES)[number];

export const Delivery = v.picklist(["stdin", "argv", "temp-file", "http"]);
export type Delivery = v.InferOutput<typeof Delivery>;

export const Usage = v.object({ inputTokens: v.number(), outputTokens: v.number(), totalTokens: v.number() });
export type Usage = v.InferOutput<typeof Usage>;

/** What happens during a run. Later releases may add types; ignore those you do not know. */
export const RunEvent = v.variant("type", [
  v.object({ type: v.literal("started") }),
  v.object({ type: v.literal("session"), sessionId: v.string() }),
  v.object({ type: v.literal("text"), text: v.string() }),
  v.object({ type: v.literal("tool"), name: v.string() }),
  v.object({ type: v.literal("tool_result"), name: v.string(), failed: v.boolean() }),
  /** The run waits for a person to decide on a held call or a dangerous command. */
  v.object({ type: v.literal("approval"), approvalId: v.string() }),
]);
export type RunEvent = v.InferOutput<typeof RunEvent>;

/** How a run went, apart from what Hermes said. */
export const RunFacts = v.object({
  adapter: v.string(),
  /** Why that one, where the config allows more than one. */
  adapterReason: v.optional(v.string()),
  enforcement: v.picklist(ENFORCEMENTS),
  withheldToolsets: v.array(v.string()),
  /** True when Hermes may still be working although the run has ended. */
  mayStillBeRunning: v.boolean(),
  usage: v.optional(Usage),
  durationMs: v.optional(v.number()),
  /** Why we ended or failed the run, as opposed to Hermes. */
  error: v.optional(ErrorInfo),
  /** The request has an output schema. */
  expectsData: v.optional(v.literal(true)),
  /** The answer as JSON that fits that schema. It is the model's word; receipts are the proof. */
  data: v.optional(v.unknown()),
});

export const RunResult = v.object({
  ok: v.boolean(),
  status: v.picklist([...JOB_STATES, "dry_run"]),
  exitCode: v.number(),
  /** A dry run has none. */
  outcome: v.optional(v.picklist(OUTCOMES)),
  answer: v.string(),
  /** The answer, or what a dry run would send. */
  stdout: v.string(),
  /** Hermes' diagnostics, and the notices that it mixed into its answer. */
  stderr: v.string(),
  command: v.array(v.string()),
  prompt: v.string(),
  dryRun: v.boolean(),
  timedOut: v.boolean(),
  outputTruncated: v.boolean(),
  effective: v.pick(Decision, ["mode", "requestedMode", "preset", "yolo", "detectedRisks"]),
  ...RunFacts.entries,
  warnings: v.array(v.string()),
  receipts: v.optional(v.array(Action)),
  jobId: v.optional(v.string()),
  approvalId: v.optional(v.string()),
  sessionId: v.optional(v.string()),
  promptBytes: v.optional(v.number()),
  promptChars: v.optional(v.number()),
  delivery: v.optional(Delivery),
});
export type RunResult = v.InferOutput<typeof RunResult>;

/** A run that has been queued. `planned` has what it will be started with or, without a job, why it cannot be. */
export const StartedRun = v.object({ jobId: v.optional(v.string()), repeated: v.boolean(), planned: RunResult });
export type StartedRun = v.InferOutput<typeof StartedRun>;

export const EXIT_TIMEOUT = 124;
