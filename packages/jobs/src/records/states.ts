import type { ApprovalState, JobState } from "@hermes-action/base";

// Nothing leads back: a job that has started never starts again, and a decision is final.
const JOB_MOVES: Readonly<Record<JobState, readonly JobState[]>> = {
  queued: ["running", "cancelled"],
  running: ["succeeded", "failed", "cancelled", "timed_out", "interrupted"],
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

export function isFinished(state: JobState): boolean {
  return JOB_MOVES[state].length === 0;
}
