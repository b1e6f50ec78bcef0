// One request, through its rehearsal, approvals, commits and further rounds, for as long as a call can wait.
import type { ErrorInfo } from "@hermes-action/base";
import { type Input, type Output, waitForJob } from "@hermes-action/core/internal";
import { askInForm } from "./ask-in-form.js";
import type { Call } from "./tool.js";

export type Start = Input<"requests.trace">;

/** With `refusal`, a person was to be asked and has not said yes. */
export type Standing = Output<"requests.trace"> & { refusal?: ErrorInfo };

export interface Submitted {
  start: Start;
  /** Whether it is an execute, whose approvals are put to the user at once. */
  asks: boolean;
  /** Whether this call made the job, and so takes it along if it is cancelled. */
  owns: boolean;
  warnings: string[];
}

/** Queues a request. A retry starts from what its key first led to, so that it sees every round. */
export async function submitRequest(request: Input<"jobs.submit">, call: Call): Promise<Submitted> {
  const submitted = await call.client.call("jobs.submit", request);
  if ("approval" in submitted) {
    const { id, warnings = [] } = submitted.approval;
    return { start: { kind: "approval", id }, asks: true, owns: false, warnings };
  }
  const { job, repeated } = submitted;
  const { idempotencyKey } = request;
  if (!repeated) call.owns(job.id);
  const first = repeated && idempotencyKey ? await call.client.call("requests.find", { idempotencyKey }) : null;
  return {
    start: first && first.kind !== "run" ? { kind: first.kind, id: first.id } : { kind: "job", id: job.id },
    asks: job.requestedMode === "execute",
    owns: !repeated,
    warnings: job.warnings ?? [],
  };
}

export interface FollowOptions extends Partial<Pick<Submitted, "asks" | "owns">> {
  /** How much longer to wait for a job. Without it, none is waited for. */
  secondsLeft?(): number;
}

/** Returns when the request has ended, waits for a yes that this call cannot get, or outlasts the wait. */
export async function follow(start: Start, call: Call, options: FollowOptions = {}): Promise<Standing> {
  const { client, signal } = call;
  let { owns, secondsLeft } = options;
  for (;;) {
    const standing = await client.call("requests.trace", start);
    const { job, active, approval } = standing;
    if (owns && job) call.owns(job.id);
    if (active) {
      if (!secondsLeft) return standing;
      const wait = { id: active.id, part: { offset: 0, bytes: 0 }, timeoutSeconds: secondsLeft() };
      if (!(await waitForJob(client, wait, call)).output || signal.aborted) secondsLeft = undefined;
      continue;
    }
    if (!options.asks || approval?.status !== "awaiting_approval" || signal.aborted) return standing;
    const refusal = await askInForm(call, approval.id);
    if (refusal) return { ...standing, refusal };
    owns = true;
    secondsLeft = options.secondsLeft;
  }
}
