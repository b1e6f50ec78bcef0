import type { JobState } from "@hermes-action/base";

// Nothing leads back: a job that has started never starts again.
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

export function jobMayMove(from: JobState, to: JobState): boolean {
  return JOB_MOVES[from].includes(to);
}

/** Whether its run is over. Its actions may still be open. */
export function isFinished(state: JobState): boolean {
  return state !== "queued" && state !== "running";
}
