import type { ErrorInfo } from "./errors.js";
import type { Enforcement, Mode, Risk } from "./modes.js";

export const JOB_STATES = [
  "queued",
  "running",
  "succeeded",
  "failed",
  "cancelled",
  "timed_out",
  "interrupted",
] as const;
export type JobState = (typeof JOB_STATES)[number];

export const APPROVAL_STATES = ["awaiting_approval", "approved", "rejected", "expired"] as const;
export type ApprovalState = (typeof APPROVAL_STATES)[number];

export type Delivery = "stdin" | "argv" | "temp-file" | "http";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
}

/** What happens during a run. Later releases may add types; ignore those you do not know. */
export type RunEvent =
  | { type: "started" }
  | { type: "session"; sessionId: string }
  | { type: "text"; text: string }
  | { type: "tool"; name: string }
  | { type: "tool_result"; name: string; failed: boolean }
  /** The run waits for a person to decide on a dangerous command. */
  | { type: "approval"; approvalId: string };

export interface RunResult {
  ok: boolean;
  status: JobState | "awaiting_approval" | "dry_run";
  exitCode: number;
  /** The answer. */
  stdout: string;
  /** Hermes' diagnostics, and the notices that it mixed into its answer. */
  stderr: string;
  command: string[];
  prompt: string;
  dryRun: boolean;
  timedOut: boolean;
  outputTruncated: boolean;
  effective: { mode: Mode; requestedMode: Mode; preset: string; yolo: boolean; detectedRisks: Risk[] };
  adapter: string;
  /** Why that one, where the config allows more than one. */
  adapterReason?: string;
  enforcement: Enforcement;
  withheldToolsets: string[];
  /** True when Hermes may still be working although the run has ended. */
  mayStillBeRunning: boolean;
  warnings: string[];
  jobId?: string;
  approvalId?: string;
  sessionId?: string;
  usage?: Usage;
  durationMs?: number;
  /** Why we ended or failed the run, as opposed to Hermes. */
  error?: ErrorInfo;
  promptBytes?: number;
  promptChars?: number;
  delivery?: Delivery;
}

export const EXIT_TIMEOUT = 124;
