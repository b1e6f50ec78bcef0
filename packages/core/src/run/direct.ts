import { BridgeError, compact, messageOf, type RunResult, toBridgeError } from "@hermes-action/base";
import { type JobRecord, type Key, type Origin, summarise, type Work } from "@hermes-action/jobs";
import { assertAuditWritable, auditingRefusal, flushAudit } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { keyOf } from "../resolve/idempotency.js";
import type { ValidRequest } from "../resolve/request.js";
import { resolveRequest } from "../resolve/resolve.js";
import { freezeSurroundings } from "../resolve/surroundings.js";
import type { Scope } from "../scope.js";
import type { Admitted } from "./admit.js";
import { assignHere } from "./assign.js";
import { cancellation, failure, type Observers } from "./carry-out.js";
import { recordResult, runJob } from "./job.js";
import { type Assignment, describeLaunch } from "./launch.js";
import { replay } from "./replay.js";
import { toResult } from "./result.js";

const NO_APPROVAL = "No approval was left, because the worker cannot reach an injected runtime.";

export interface DirectRun extends Admitted, Observers {
  origin: Origin;
  /** `surroundings` is there whenever `consent` is. */
  work: Work | Pick<Work, "plan" | "warnings" | "consent">;
  key?: Key;
  /** Runs in the transaction that accepts the job, and may refuse it. */
  beforeAccepting?(): void;
}

function finish({ store }: Desk, job: JobRecord, { work }: DirectRun, result: RunResult): RunResult {
  try {
    const { approvalId } = recordResult(store, job, "surroundings" in work ? work : undefined, result);
    const unaudited = flushAudit(store).get(job.origin.auditPath);
    const warnings = [...new Set([...result.warnings, ...(unaudited ? [unaudited.message] : [])])];
    return compact({
      ...result,
      status: approvalId ? "awaiting_approval" : result.status,
      jobId: job.id,
      approvalId,
      warnings,
    });
  } catch (error) {
    // Hermes has done the work, so the caller gets the answer whatever became of the store.
    const warnings = [...result.warnings, `The result could not be recorded. ${messageOf(error)}`];
    const lostApproval = work.consent &&
      result.ok && { ok: false, status: "failed" as const, exitCode: 1, error: toBridgeError(error).toJSON() };
    return { ...result, ...lostApproval, jobId: job.id, warnings };
  }
}

/** Accepts a job and runs it in this process, at once. */
export async function runHere(desk: Desk, run: DirectRun): Promise<RunResult> {
  const { store, config } = desk;
  const owner = store.owners.enter();
  try {
    const { id, repeated } = store.keys.once(run.key, () => {
      run.beforeAccepting?.();
      if (run.work.consent) store.approvals.assertRoom(config.approvals.max_pending);
      return { kind: "job", id: store.jobs.start(run.origin, run.work, owner.id).id };
    });
    if (repeated) return await replay(desk, id, run);
    const job = store.jobs.find(id);
    return finish(desk, job, run, await runJob(store, job, run, run.work, run));
  } finally {
    owner.release();
  }
}

export async function runDirectly(scope: Scope, request: ValidRequest): Promise<RunResult> {
  let planned: { assignment: Assignment; warnings: string[] } | undefined;
  try {
    return await auditingRefusal(scope, async (subject) => {
      const { plan, consent, depth, warnings } = await resolveRequest(scope, request, "direct");
      subject.summary = summarise(plan);
      const assignment = await assignHere(scope, plan, depth);
      planned = { assignment, warnings };

      const work =
        consent && !scope.injectedRuntime
          ? { plan, warnings, consent, surroundings: freezeSurroundings(scope, depth) }
          : { plan, warnings: consent ? [...warnings, NO_APPROVAL] : warnings };
      if (plan.decision.mode === "execute") assertAuditWritable(subject.origin);
      const { signal, onEvent } = request;
      return atDesk(scope, async (desk) => {
        const launch = await describeLaunch(assignment, signal);
        return runHere(desk, {
          origin: subject.origin,
          work,
          assignment,
          launch,
          key: keyOf(scope, request, plan, "run"),
          signal,
          onEvent,
        });
      });
    });
  } catch (error) {
    // These two are no refusals of ours, so they come as results, like any other run that fails.
    if (!planned || !(error instanceof BridgeError) || !["hermes_unavailable", "cancelled"].includes(error.code))
      throw error;
    const ending = error.code === "cancelled" ? { ...cancellation(request.signal), stdout: "" } : failure(error);
    return toResult(planned.assignment, undefined, ending, planned.warnings);
  }
}
