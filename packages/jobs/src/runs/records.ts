// What the store holds of a pipeline's run. Like the other records it is kept as JSON, so a change needs a migration.
import type { ErrorInfo, JobState, Mode } from "@hermes-action/base";
import type { Actor, Origin } from "../records.js";

/** `awaiting_approval` means that nothing but people holds the run up. */
export const RUN_STATES = ["running", "awaiting_approval", "succeeded", "failed", "rejected", "cancelled"] as const;
export type RunState = (typeof RUN_STATES)[number];

export type StepState = JobState | "pending" | "awaiting_approval" | "rejected" | "expired" | "skipped";

export interface StepRecord {
  name: string;
  needs: string[];
  /** After the run's cap. */
  mode: Mode;
  status: StepState;
  /** A routed step has none until it starts. */
  presetName?: string;
  /** The latest of each: a step may have a draft, revisions and the approved job. */
  jobId?: string;
  approvalId?: string;
  startedAt?: number;
  finishedAt?: number;
  /** It was skipped because routing found nothing to do, not because something went wrong. */
  unneeded?: true;
  /** It is ready, but there is no room for its job or its approval. */
  heldBack?: "queue_full" | "approvals_full";
}

export interface DeliveryRecord {
  target: "telegram" | "slack" | "vault";
  status: "pending" | "delivered" | "not_delivered";
  /** How many have failed, and why the last one did. */
  attempts: number;
  reason?: string;
  retryAt?: number;
  /** Where the note goes, and the date in its name. */
  vault?: { path: string; folder: string; day: string };
}

/** Metadata only. Times are milliseconds since 1970. */
export interface RunRecord {
  id: string;
  status: RunState;
  pipeline: string;
  origin: Origin;
  /** The cap on its steps' modes. */
  mode?: Mode;
  steps: StepRecord[];
  deliveries: DeliveryRecord[];
  createdAt: number;
  /** When a step last changed. */
  updatedAt: number;
  finishedAt?: number;
  /** When its answers are erased. */
  expiresAt?: number;
  /** From when the worker has a step to start or a result to deliver. */
  dueAt?: number;
  cancelledBy?: Actor;
}

/** What a step left. It is content, and is kept apart from the record. */
export interface StepResult {
  answer?: string;
  truncated?: boolean;
  error?: ErrorInfo;
  warnings: string[];
}
