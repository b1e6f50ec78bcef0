// Reading, waiting for and cancelling runs. None of it needs a config.
import { hasCode, type PipelineRun, type RunState, sha256 } from "@hermes-action/base";
import {
  actorOf,
  assertWorkerCanStart,
  type Context,
  jobs,
  stopDirectly,
  UNRECORDED,
  visibleTo,
  watchStore,
} from "@hermes-action/engine";
import type { RunRecord, Store } from "@hermes-action/jobs";
import { reportByStep } from "./receipts.js";
import { runView } from "./view.js";

export async function get(context: Context, { id }: { id: string }): Promise<PipelineRun> {
  const store = await context.store();
  return runView(store, store.runs.find(id, visibleTo(context)), "content");
}

export async function list(
  context: Context,
  { name, since, ...filter }: { name?: string; since?: string; status?: RunState; limit: number },
): Promise<PipelineRun[]> {
  const store = await context.store();
  const from = since === undefined ? undefined : Date.parse(since);
  const runs = store.runs.search({ ...filter, pipeline: name, since: from, principal: visibleTo(context) });
  return runs.map((run) => runView(store, run));
}

/** A delivery that has failed once may take an hour, which is no reason to wait. */
function isAtRest({ notifications }: Store, { id, status, finishedAt }: RunRecord): boolean {
  if (finishedAt === undefined) return status === "awaiting_approval";
  return notifications.ofRun(id).every((result) => result.status !== "pending" || result.failures > 0);
}

/**
 * Returns when the run has ended and each delivery has been tried, when it only waits for people, or when the time
 * is up. With `after` it also returns when the run differs from that cursor, and then has a new one and no content.
 */
export async function wait(
  context: Context,
  { id, after, timeoutSeconds }: { id: string; after?: string; timeoutSeconds?: number },
): Promise<{ run: PipelineRun; cursor?: string }> {
  const store = await context.store();
  const { id: runId } = store.runs.find(id, visibleTo(context));
  const limitMs = timeoutSeconds === undefined ? undefined : timeoutSeconds * 1000;
  for await (const _ of watchStore(store, { signal: context.signal, limitMs })) {
    const record = store.runs.find(runId);
    if (isAtRest(store, record)) break;
    assertWorkerCanStart(store);
    const run = runView(store, record, "progress");
    const cursor = sha256(JSON.stringify(run));
    if (after !== undefined && cursor !== after) return { run, cursor };
  }
  return { run: runView(store, store.runs.find(runId), "content") };
}

/** Returns once the run's jobs have stopped. One that has already ended is returned as it is. */
export async function cancel(context: Context, { id }: { id: string }): Promise<PipelineRun> {
  const store = await context.store();
  const { id: runId } = store.runs.find(id, visibleTo(context));
  try {
    store.cancelRun(runId, actorOf(context));
  } catch (error) {
    if (!hasCode(error, "state_unavailable") || !store.cancels.leave([runId], actorOf(context))) throw error;
    const doubts = await stopDirectly(store.jobs.running().filter((job) => job.runId === runId));
    const run = runView(store, store.runs.find(runId), "content");
    return { ...run, ...(!run.finishedAt && { status: "cancelled" }), warnings: [UNRECORDED, ...doubts] };
  }
  const running = store.runs.find(runId).steps.filter(({ status }) => status === "running");
  const stopped = await Promise.all(running.map(({ jobId = "" }) => jobs.cancel(context, { id: jobId })));
  const run = store.runs.find(runId);
  const unstopped = run.finishedAt === undefined ? stopped.flatMap((job) => job.warnings ?? []) : [];
  const made = reportByStep(store, run, { keep: ({ startedAt }) => startedAt !== undefined });
  const warnings = [...unstopped, ...made.map((report) => `Cancelling undoes nothing. ${report}`)];
  // On a full disk its jobs have stopped, though their ends cannot be recorded.
  const hasStopped =
    !run.finishedAt &&
    stopped.length > 0 &&
    stopped.every((job) => job.status === "cancelled" && !job.mayStillBeRunning);
  return { ...runView(store, run, "content"), ...(hasStopped && { status: "cancelled" }), warnings };
}
