// Step 3 of a request: Hermes runs, and the job's end is recorded. Direct and queued jobs both come through here.

import { randomUUID } from "node:crypto";
import { compact, messageOf, type RunEvent, type RunResult, sha256, toBridgeError } from "@hermes-action/base";
import {
  emptyReport,
  isOpenAction,
  type JobRecord,
  type JobSpec,
  type Key,
  type Origin,
  type Store,
} from "@hermes-action/jobs";
import { activeProfile, type Runtime } from "@hermes-action/runtime";
import { markerOf } from "@hermes-action/runtime/orphans";
import { budgetRefusal } from "./budget/stop.js";
import { runStep } from "./check/run-step.js";
import { flushAudit } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { runForData } from "./data/run-for-data.js";
import { endJob, type Spec, stillPending } from "./end-job.js";
import type { ExpectedJobs } from "./expected-jobs.js";
import { prepareFiles } from "./files/before-run.js";
import { askAboutCommand } from "./hold.js";
import { afterGranted, asRecorded, replay } from "./replay.js";
import { latest } from "./requests.js";
import { judgeDraft, judgeRehearsal } from "./run/draft.js";
import { pluginMissing, withPlugin } from "./run/plugin.js";
import { type PreparedRun, prepareStored } from "./run/prepare.js";
import { ProgressWriter, unlessStoreFails } from "./run/progress.js";
import { toResult } from "./run/result.js";
import { cancellation, failure, type Observers, type RunOutcome, runHermes } from "./run/run-hermes.js";
import { SharedRun } from "./run/shared-run.js";
import { linkCommandOf } from "./worker.js";

const NO_RECEIPTS =
  "Hermes did not load the hermes-action plugin, so this job has no receipts. Run `hermes-action doctor`.";

async function watchForCancel(store: Store, id: string, cancel: () => void, until: AbortSignal): Promise<void> {
  for await (const _ of store.changes.follow(until)) {
    unlessStoreFails(() => store.isCancelled(id) && cancel());
  }
}

/** Hermes exits 0 without the plugin too, so only its signal counts. */
function requirePlugin(store: Store, job: JobRecord, { link }: PreparedRun, outcome: RunOutcome): RunOutcome {
  const isMissing = link && outcome.status === "succeeded" && !store.jobs.find(job.id).scope?.hasPlugin;
  if (!isMissing) return outcome;
  if (link.mode === "watch") return { ...outcome, warnings: [...(outcome.warnings ?? []), NO_RECEIPTS] };
  return { ...outcome, status: "failed", exitCode: 1, error: pluginMissing() };
}

/** A pause or a grant can split a job's actions between commits. */
function leavesActions(store: Store, { id, parentJobId, kind }: JobRecord): boolean {
  if (kind !== "commit" || !parentJobId) return false;
  return store.actions.ofJob(parentJobId).some((action) => action.commitJobId !== id && isOpenAction(action));
}

async function runJob(
  store: Store,
  job: JobRecord,
  given: PreparedRun,
  spec: Spec,
  observers: Observers,
): Promise<RunResult> {
  const { decision, settings } = given.spec;
  const unaudited = flushAudit(store, job.origin.auditPath);
  const warnings = new Set(spec.warnings);
  let prepared = given;
  try {
    if (unaudited && decision.mode === "execute") throw unaudited;
    if (unaudited) warnings.add(unaudited.message);
    prepareFiles(store, job, given.spec);
    const plugin = withPlugin(job, given, store.directory, linkCommandOf(store));
    prepared = plugin.prepared;
    for (const warning of plugin.warnings) warnings.add(warning);
  } catch (error) {
    return toResult(given, failure(error), spec.warnings);
  }

  const [cancelled, finished] = [new AbortController(), new AbortController()];
  const progress = new ProgressWriter(store, job.id);
  const watching = watchForCancel(store, job.id, () => cancelled.abort(), finished.signal);
  // The watcher's first check comes a moment later, and a cancelled job must not get that far.
  if (store.isCancelled(job.id)) cancelled.abort();
  const runSecret = randomUUID();
  const profile = settings.profile ?? activeProfile(prepared.env) ?? "default";
  // A rehearsal's actions are made under the check of its step.
  const check = spec.approval?.execution.settings.check ?? settings.check;
  const scope = {
    options: { decision, settings: { ...settings, check } },
    policy: spec.policy,
    environment: spec.environment,
  };
  // If this cannot be written, no call counts as the job's, and those that show its secret are blocked.
  const prove = (proof: string): void => unlessStoreFails(() => store.jobs.note(job.id, { profile, proof, scope }));
  const isShared = prepared.launch?.sharedDaemon && job.kind !== "commit";
  const shared = isShared ? new SharedRun(store, job, prepared, prove) : undefined;
  if (!shared) prove(sha256(runSecret));
  const onEvent = (event: RunEvent): void => {
    if (event.type === "session") shared?.begin(event.sessionId);
    progress.add(event);
    observers.onEvent?.(event);
  };
  const onWarning = (warning: string): void => void warnings.add(warning);
  const hooks: Parameters<typeof runHermes>[1] = {
    signal: observers.signal ? AbortSignal.any([observers.signal, cancelled.signal]) : cancelled.signal,
    onProcess: (handle) =>
      unlessStoreFails(() => store.jobs.note(job.id, compact({ process: handle, marker: markerOf(handle) }))),
    onEvent,
    onStop: () => shared?.stop(),
    onCommand: (question) => askAboutCommand({ store, job, prepared, profile, onEvent, onWarning }, question),
  };
  const known = { ...prepared, runSecret };
  const step = {
    isCheckedLater: () => leavesActions(store, job),
    job: job.kind === "commit" ? undefined : { store, jobId: job.id },
  };
  const run = async (): Promise<RunOutcome> => {
    const outcome = await (job.runId ? runStep(known, hooks, step) : runHermes(known, hooks));
    return requirePlugin(store, job, prepared, shared?.end(outcome) ?? outcome);
  };
  const ran = await runForData({ store, job, prepared: known, canGoOn: Boolean(spec.environment) }, run, hooks);
  progress.stop();
  finished.abort();
  await watching;
  // Whoever cancels stops Hermes itself if it cannot reach us, and to us that looks like a failure.
  if (ran.status === "failed") unlessStoreFails(() => store.isCancelled(job.id) && cancelled.abort());
  const isStoppedForUs = ran.status === "failed" && !ran.error && cancelled.signal.aborted;
  const checked = isStoppedForUs ? { ...ran, ...cancellation(cancelled.signal) } : ran;
  if (job.kind === "rehearsal")
    return toResult(prepared, judgeRehearsal(checked, store.actions.ofJob(job.id).length > 0), [...warnings]);
  const judged =
    spec.approval && job.kind === "draft"
      ? await judgeDraft(checked, prepared, spec.approval, store.directory)
      : checked;
  return toResult(prepared, judged, [...warnings]);
}

/** Runs a job that has been claimed from the queue. It never throws, and returns the write that records the job's end. */
export async function runClaimed(
  store: Store,
  job: JobRecord,
  readSpec: () => JobSpec,
  signal: AbortSignal,
  { injected, expected }: { injected?: Runtime; expected?: ExpectedJobs } = {},
): Promise<() => JobRecord> {
  try {
    const spec = readSpec();
    const prepared = await prepareStored(spec, store.directory, signal, injected);
    const result = await runJob(store, job, expected?.serve(job, prepared, spec.environment) ?? prepared, spec, {
      signal,
    });
    return () => endJob(store, job, spec, result);
  } catch (thrown) {
    const {
      status,
      exitCode,
      stderr = "",
      error,
    } = { ...failure(thrown), ...(signal.aborted && cancellation(signal)) };
    return () => {
      const report = { ...emptyReport(), stderr, error: error?.toJSON(), warnings: stillPending(store, job) };
      return store.jobs.end(job.id, { status, reason: "not_started", exitCode, report });
    };
  }
}

export interface DirectRun {
  origin: Origin;
  spec: Spec;
  prepared: PreparedRun;
  key?: Key;
  revises?: JobRecord["revises"];
}

function finishDirect(
  store: Store,
  job: JobRecord,
  spec: Spec,
  result: RunResult,
  injectedRuntime?: string,
): RunResult {
  try {
    const ended = endJob(store, job, spec, result, injectedRuntime);
    const unaudited = flushAudit(store, job.origin.auditPath)?.message ?? [];
    const warnings = [...new Set(result.warnings.concat(unaudited, stillPending(store, ended)))];
    return asRecorded(store, ended, { ...result, warnings }, latest(store, job.id).approval);
  } catch (error) {
    // Or it would later pass for interrupted.
    if (result.status === "cancelled") store.cancels.leave([job.id], job.origin);
    // Hermes has done the work, so the caller gets the answer whatever became of the store.
    const warnings = [...result.warnings, `The result could not be recorded. ${messageOf(error)}`];
    const lostApproval = spec.approval &&
      result.ok && { ok: false, status: "failed" as const, exitCode: 1, error: toBridgeError(error).toJSON() };
    const mayHaveActed = spec.run.decision.mode === "execute";
    const outcome = mayHaveActed ? "unknown" : lostApproval ? "failed" : (result.outcome ?? "done");
    return { ...result, ...lostApproval, outcome, jobId: job.id, warnings };
  }
}

/** Accepts a job and runs it in this process, at once. */
export async function runHere(context: ConfigContext, store: Store, direct: DirectRun): Promise<RunResult> {
  const { origin, spec, prepared, key, revises } = direct;
  // Counted outside the transaction, and thrown inside it, so that a repeated key still gets its result.
  const overBudget = !context.injectedRuntime && budgetRefusal(context.env, store, prepared.spec.settings);
  const owner = store.owners.enter();
  try {
    const { id, repeated } = store.keys.once(key, () => {
      if (overBudget) throw overBudget;
      // A revision needs no room of its own.
      if (revises) store.approvals.assertDecidable(revises.approvalId);
      else if (spec.approval) store.approvals.assertRoom(context.config.approvals.max_pending);
      const job = store.jobs.start(origin, spec, owner.id);
      if (revises) store.jobs.note(job.id, { revises });
      return { kind: "job", id: job.id };
    });
    if (repeated) return await replay(context, store, id, prepared);
    const job = store.jobs.find(id);
    const ran = await runJob(store, job, prepared, spec, context);
    const result = finishDirect(store, job, spec, ran, context.injectedRuntime?.name);
    return result.receipts?.some(({ allowedBy, approvalId }) => approvalId && allowedBy?.startsWith("grant:"))
      ? await afterGranted(context, store, id, { ...ran, warnings: result.warnings })
      : result;
  } finally {
    owner.release();
  }
}
