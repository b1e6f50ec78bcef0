import { randomUUID } from "node:crypto";
import { compact, type RunEvent, type RunResult, sha256 } from "@hermes-action/base";
import type { JobRecord, Report, Store, Work } from "@hermes-action/jobs";
import { activeProfile } from "@hermes-action/runtime";
import { carryOutStep } from "../pipelines/carry-out-step.js";
import { flushAudit } from "../record/audit.js";
import type { Admitted } from "./admit.js";
import { carryOut, type Ending, failure, type Observers } from "./carry-out.js";
import { askAboutCommand } from "./command.js";
import { judgeDraft, planToApprove } from "./draft.js";
import { ProgressWriter, unlessStoreFails } from "./progress.js";
import { toResult } from "./result.js";

async function watchForCancel(store: Store, id: string, cancel: () => void, until: AbortSignal): Promise<void> {
  for await (const _ of store.changes.follow(until)) {
    unlessStoreFails(() => store.jobs.find(id).cancelledBy && cancel());
  }
}

/** Runs a job that this process owns. Direct and queued work both come through here. */
export async function runJob(
  store: Store,
  job: JobRecord,
  { assignment, launch }: Admitted,
  work: Pick<Work, "warnings" | "consent">,
  observers: Observers,
): Promise<RunResult> {
  const unaudited = flushAudit(store).get(job.origin.auditPath);
  const warnings = unaudited ? [...work.warnings, unaudited.message] : [...work.warnings];
  if (unaudited && assignment.plan.decision.mode === "execute")
    return toResult(assignment, launch, failure(unaudited), work.warnings);

  const [cancelled, finished] = [new AbortController(), new AbortController()];
  const progress = new ProgressWriter(store, job.id);
  const watching = watchForCancel(store, job.id, () => cancelled.abort(), finished.signal);
  // The watcher's first look comes a moment later, and a cancelled job must not get that far.
  if (store.jobs.find(job.id).cancelledBy) cancelled.abort();
  const runSecret = randomUUID();
  const profile = assignment.plan.settings.profile ?? activeProfile(assignment.env) ?? "default";
  // If this cannot be written, the gate takes the job's calls for anyone's, which only asks more.
  const prove = (proof: string): void => unlessStoreFails(() => store.jobs.note(job.id, { profile, proof }));
  if (!launch.sharedDaemon) prove(sha256(runSecret));
  const onEvent = (event: RunEvent): void => {
    if (event.type === "session" && launch.sharedDaemon) prove(`session:${event.sessionId}`);
    progress.add(event);
    observers.onEvent?.(event);
  };
  const onWarning = (warning: string): void => void (warnings.includes(warning) || warnings.push(warning));
  const ending = await (job.runId ? carryOutStep : carryOut)(
    { ...assignment, runSecret },
    {
      signal: observers.signal ? AbortSignal.any([observers.signal, cancelled.signal]) : cancelled.signal,
      onProcess: (remains) => unlessStoreFails(() => store.jobs.note(job.id, { process: remains })),
      onEvent,
      onCommand: (question) => askAboutCommand({ store, job, assignment, profile, onEvent, onWarning }, question),
    },
  );
  progress.stop();
  finished.abort();
  await watching;
  return toResult(
    assignment,
    launch,
    work.consent ? await judgeDraft(ending, assignment, work.consent, store.directory) : ending,
    warnings,
  );
}

function reportOf(result: RunResult): Report {
  const {
    stdout,
    stderr,
    warnings,
    error,
    adapter,
    adapterReason,
    enforcement,
    withheldToolsets,
    mayStillBeRunning,
    usage,
    durationMs,
  } = result;
  const facts = { adapter, adapterReason, enforcement, withheldToolsets, mayStillBeRunning, usage, durationMs };
  return compact({ stdout, stderr, truncated: result.outputTruncated, warnings, error, ...facts });
}

/** Records the end of a job and, for a preparation that succeeded, its approval: both or neither. */
export function recordResult(store: Store, job: JobRecord, work: Work | undefined, result: RunResult): JobRecord {
  return store.atomically(() => {
    const consent = result.ok && !store.jobs.find(job.id).cancelledBy ? work?.consent : undefined;
    const approvalId = consent && randomUUID();
    if (result.status === "cancelled") store.approvals.rejectCallsOf(job.id, job.origin);
    const status = result.status as Ending["status"];
    const isIdle = job.summary.tool && job.approvalId && !store.approvals.find(job.approvalId).usedAt;
    const unmade = store.approvals
      .withdrawCallsOf(job.id)
      .map(({ summary }) => `Its call of ${summary.tool} got no yes while it was held, so it was not made.`);
    const warnings = [...result.warnings, ...(isIdle ? ["The approved call was NOT made."] : []), ...new Set(unmade)];
    const ended = store.jobs.end(job.id, {
      status,
      report: reportOf({ ...result, warnings }),
      exitCode: result.exitCode,
      sessionId: result.sessionId,
      approvalId,
    });
    if (work && consent && ended.approvalId === approvalId) {
      const plan = planToApprove(work.plan, consent, result.stdout);
      store.approvals.create(job.origin, { plan, consent, surroundings: work.surroundings, warnings: [] }, approvalId);
    }
    return ended;
  });
}
