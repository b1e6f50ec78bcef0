import type { ApprovalState, JobState } from "@hermes-action/base";

// Nothing leads back: a job that has started never starts again, and a decision is final.
const JOB_MOVES: Readonly<Record<JobState, readonly JobState[]>> = {
  queued: ["running", "cancelled"],
  running: ["awaiting_approval", "succeeded", "failed", "cancelled", "timed_out", "interrupted"],
  awaiting_approval: ["succeeded", "failed", "cancelled"],
  succeeded: [],
  failed: [],
  cancelled: [],
  timed_out: [],
  interrupted: [],
};

const APPROVAL_MOVES: Readonly<Record<ApprovalState, readonly ApprovalState[]>> = {
  awaiting_approval: ["approved", "rejected", "expired"],
  approved: [],
  rejected: [],
  expired: [],
};

export function jobMayMove(from: JobState, to: JobState): boolean {
  return JOB_MOVES[from].includes(to);
}

export function approvalMayMove(from: ApprovalState, to: ApprovalState): boolean {
  return APPROVAL_MOVES[from].includes(to);
}

/** Whether its run is over. Its actions may still be open. */
export function isFinished(state: JobState): boolean {
  return state !== "queued" && state !== "running";
}
