// Step 3 of a request: Hermes runs, and the job's end is recorded. Direct and queued jobs both come through here.
import { randomUUID } from "node:crypto";
import { compact, messageOf, type RunEvent, type RunResult, sha256, toBridgeError } from "@hermes-action/base";
import {
  emptyReport,
  type JobEnd,
  type JobRecord,
  type JobSpec,
  type Key,
  type Origin,
  type Store,
} from "@hermes-action/jobs";
import { activeProfile } from "@hermes-action/runtime";
import { taskApproval } from "./approval/subjects.js";
import { runStep } from "./check/run-step.js";
import { flushAudit } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { askAboutCommand } from "./hold.js";
import { replay } from "./replay.js";
import { approvedRun, judgeDraft } from "./run/draft.js";
import { type PreparedRun, prepareStored } from "./run/prepare.js";
import { ProgressWriter, unlessStoreFails } from "./run/progress.js";
import { reportOf, toResult } from "./run/result.js";
import { cancellation, failure, type Observers, runHermes } from "./run/run-hermes.js";
import { warningsOf } from "./views/jobs.js";

/** A direct run needs an environment only if it leaves an approval. */
type Spec = Omit<JobSpec, "environment"> & Partial<Pick<JobSpec, "environment">>;

async function watchForCancel(store: Store, id: string, cancel: () => void, until: AbortSignal): Promise<void> {
  for await (const _ of store.changes.follow(until)) {
    unlessStoreFails(() => store.jobs.find(id).cancelledBy && cancel());
  }
}

async function runJob(
  store: Store,
  job: JobRecord,
  prepared: PreparedRun,
  spec: Spec,
  observers: Observers,
): Promise<RunResult> {
  const { decision, settings } = prepared.spec;
  const unaudited = flushAudit(store, job.origin.auditPath);
  if (unaudited && decision.mode === "execute") return toResult(prepared, failure(unaudited), spec.warnings);
  const warnings = new Set(unaudited ? [...spec.warnings, unaudited.message] : spec.warnings);

  const [cancelled, finished] = [new AbortController(), new AbortController()];
  const progress = new ProgressWriter(store, job.id);
  const watching = watchForCancel(store, job.id, () => cancelled.abort(), finished.signal);
  // The watcher's first check comes a moment later, and a cancelled job must not get that far.
  if (store.jobs.find(job.id).cancelledBy) cancelled.abort();
  const runSecret = randomUUID();
  const profile = settings.profile ?? activeProfile(prepared.env) ?? "default";
  const isChecked = (spec.approval?.execution.settings ?? settings).check !== undefined;
  // If this cannot be written, the gate takes the job's calls for anyone's, which only asks more.
  const prove = (proof: string): void => unlessStoreFails(() => store.jobs.note(job.id, { profile, proof, isChecked }));
  if (!prepared.launch?.sharedDaemon) prove(sha256(runSecret));
  const onEvent = (event: RunEvent): void => {
    if (event.type === "session" && prepared.launch?.sharedDaemon) prove(`session:${event.sessionId}`);
    progress.add(event);
    observers.onEvent?.(event);
  };
  const onWarning = (warning: string): void => void warnings.add(warning);
  const outcome = await (job.runId ? runStep : runHermes)(
    { ...prepared, runSecret },
    {
      signal: observers.signal ? AbortSignal.any([observers.signal, cancelled.signal]) : cancelled.signal,
      onProcess: (handle) => unlessStoreFails(() => store.jobs.note(job.id, { process: handle })),
      onEvent,
      onCommand: (question) => askAboutCommand({ store, job, prepared, profile, onEvent, onWarning }, question),
    },
  );
  progress.stop();
  finished.abort();
  await watching;
  const judged = spec.approval ? await judgeDraft(outcome, prepared, spec.approval, store.directory) : outcome;
  return toResult(prepared, judged, [...warnings]);
}

/** Records the end of a job and, for a draft that succeeded, its approval: both or neither. */
function recordResult(
  store: Store,
  job: JobRecord,
  spec: Spec,
  result: RunResult,
): JobRecord & { unmadeCalls: string[] } {
  return store.atomically(() => {
    const { run, approval, environment } = spec;
    const asks = approval && environment && result.ok && !store.jobs.find(job.id).cancelledBy;
    const approvalId = asks ? randomUUID() : undefined;
    if (result.status === "cancelled") store.approvals.rejectCallsOf(job.id, job.origin);
    const unmadeCalls = [
      ...new Set(store.approvals.withdrawCallsOf(job.id).flatMap(({ summary }) => summary.tool ?? [])),
    ];
    const end: JobEnd = {
      status: result.status as JobEnd["status"],
      exitCode: result.exitCode,
      sessionId: result.sessionId,
      report: { ...reportOf(result), unmadeCalls },
      approvalId,
    };
    // Hermes exits 0 whether or not it made the one call that this job was for.
    const missed = job.kind === "call" && !store.approvals.find(job.approvalId ?? "").usedAt;
    if (missed) Object.assign(end, { reason: "call_not_made" }, result.ok && { status: "failed", exitCode: 1 });
    const ended = store.jobs.end(job.id, end);
    if (asks && ended.approvalId === approvalId)
      store.approvals.create(
        job.origin,
        taskApproval(approvedRun(run, approval, result.stdout), approval, environment),
        approvalId,
      );
    return { ...ended, unmadeCalls };
  });
}

/** Runs a job that the worker has claimed. It never throws, and returns the write that records the job's end. */
export async function runClaimed(
  store: Store,
  job: JobRecord,
  readSpec: () => JobSpec,
  signal: AbortSignal,
): Promise<() => JobRecord> {
  try {
    const spec = readSpec();
    const result = await runJob(store, job, await prepareStored(spec, store.directory, signal), spec, { signal });
    return () => recordResult(store, job, spec, result);
  } catch (thrown) {
    const {
      status,
      exitCode,
      stderr = "",
      error,
    } = { ...failure(thrown), ...(signal.aborted && cancellation(signal)) };
    const report = { ...emptyReport(), stderr, error: error?.toJSON() };
    return () => store.jobs.end(job.id, { status, reason: "not_started", exitCode, report });
  }
}

export interface DirectRun {
  origin: Origin;
  spec: Spec;
  prepared: PreparedRun;
  key?: Key;
  /** Runs in the transaction that accepts the job, and may refuse it. */
  beforeAccepting?(): void;
}

function finishDirect(store: Store, job: JobRecord, spec: Spec, result: RunResult): RunResult {
  try {
    const { approvalId, unmadeCalls } = recordResult(store, job, spec, result);
    const unaudited = flushAudit(store, job.origin.auditPath)?.message ?? [];
    const warnings = [...new Set(warningsOf({ warnings: result.warnings, unmadeCalls }).concat(unaudited))];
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
    const lostApproval = spec.approval &&
      result.ok && { ok: false, status: "failed" as const, exitCode: 1, error: toBridgeError(error).toJSON() };
    return { ...result, ...lostApproval, jobId: job.id, warnings };
  }
}

/** Accepts a job and runs it in this process, at once. */
export async function runHere(context: ConfigContext, store: Store, direct: DirectRun): Promise<RunResult> {
  const { origin, spec, prepared, key } = direct;
  const owner = store.owners.enter();
  try {
    const { id, repeated } = store.keys.once(key, () => {
      direct.beforeAccepting?.();
      if (spec.approval) store.approvals.assertRoom(context.config.approvals.max_pending);
      return { kind: "job", id: store.jobs.start(origin, spec, owner.id).id };
    });
    if (repeated) return await replay(context, store, id, prepared);
    const job = store.jobs.find(id);
    return finishDirect(store, job, spec, await runJob(store, job, prepared, spec, context));
  } finally {
    owner.release();
  }
}
