// Reading, waiting for and cancelling jobs. None of it needs a config.
import { hasCode, type Job, type JobResult, type JobState, type RunEvent } from "@hermes-action/base";
import { type ApprovalRecord, isFinished, type JobRecord, type Store } from "@hermes-action/jobs";
import { actorOf } from "./context/audit.js";
import { type Context, visibleTo } from "./context/context.js";
import { outcomeOf } from "./outcome.js";
import { watchStore } from "./recover.js";
import { latest } from "./requests.js";
import { isDiskFull, stopDirectly, UNRECORDED } from "./run/orphan.js";
import { erased, jobView, type Part, resultView, warningsOf } from "./views/jobs.js";
import { assertWorkerCanStart } from "./worker.js";

// How long past the grace period an owner may take to stop its job.
const PATIENCE_MS = 3000;
const PATIENCE_ON_FULL_DISK_MS = 1000;

const NOT_ENDED =
  "The job's process has not recorded its end, as when it is suspended or out of disk quota. The cancel holds.";

/** Returns the job when only people hold it up, when `onEvents` returns true, or as it is when the wait ends. */
export async function waitForJob(
  store: Store,
  id: string,
  options: {
    signal: AbortSignal;
    limitMs?: number;
    after?: number;
    onEvents?(events: RunEvent[], cursor: number): unknown;
  },
): Promise<JobRecord> {
  let { after = 0 } = options;
  for await (const _ of watchStore(store, options)) {
    if (options.onEvents) {
      const { events, cursor } = store.content.progress(id, after);
      after = cursor;
      if (events.length > 0 && options.onEvents(events, cursor) === true) break;
    }
    const job = store.jobs.find(id);
    if (store.jobs.isAtRest(job)) break;
    if (job.status !== "running") assertWorkerCanStart(store);
  }
  return store.jobs.find(id);
}

export function resultOf(store: Store, job: JobRecord, part?: Part): JobResult {
  const report = isFinished(job.status) ? store.content.report(job.id) : undefined;
  if (isFinished(job.status) && !report) throw erased(job);
  return { ...resultView(store, job, report, part), outcome: outcomeOf(store, job.id) };
}

export async function get(context: Context, { id }: { id: string }): Promise<Job> {
  return jobView((await context.store()).jobs.find(id, visibleTo(context)));
}

export async function list(
  context: Context,
  filter: { status?: JobState; search?: string; limit: number },
): Promise<Job[]> {
  return (await context.store()).jobs.list({ ...filter, principal: visibleTo(context) }).map(jobView);
}

export async function result(context: Context, { id }: { id: string }): Promise<JobResult> {
  const store = await context.store();
  return resultOf(store, store.jobs.find(id, visibleTo(context)));
}

/** Returns when the job has finished or the time is up; with a cursor in `after`, also when there are events after it. */
export async function wait(
  context: Context,
  { id, after, timeoutSeconds, part }: { id: string; after?: number; timeoutSeconds?: number; part?: Part },
): Promise<{ job: JobResult; events: RunEvent[]; cursor: number }> {
  const store = await context.store();
  const seen = { events: [] as RunEvent[], cursor: after ?? 0 };
  const job = await waitForJob(store, store.jobs.find(id, visibleTo(context)).id, {
    signal: context.signal,
    limitMs: timeoutSeconds === undefined ? undefined : timeoutSeconds * 1000,
    after,
    onEvents: after === undefined ? undefined : (events, cursor) => Boolean(Object.assign(seen, { events, cursor })),
  });
  return { job: resultOf(store, job, part), ...seen };
}

/** False if the store could not take it, as on a full disk. It is then left as a file, for the next transaction. */
function askOwnerToStop(context: Context, store: Store, job: JobRecord): boolean {
  const targets = (): { jobIds: string[]; pending: ApprovalRecord[] } => {
    const { job: last, approval } = latest(store, job.id);
    return {
      jobIds: [...new Set([job.id, last.id])],
      pending: approval?.status === "awaiting_approval" ? [approval] : [],
    };
  };
  try {
    store.atomically(() => {
      const { jobIds, pending } = targets();
      for (const id of jobIds) store.cancel(id, actorOf(context));
      for (const approval of pending.filter(({ id }) => store.approvals.isPending(id)))
        store.approvals.withdraw(approval, "withdrawn", actorOf(context));
    });
    return true;
  } catch (error) {
    if (!hasCode(error, "state_unavailable")) throw error;
    const { jobIds, pending } = targets();
    if (store.cancels.leave([...jobIds, ...pending.map(({ id }) => id)], actorOf(context)) || job.process) return false;
    throw error;
  }
}

/** For a job whose owner may be unable to record its end. It is stopped from here, and `why` says so. */
async function cancelWithoutOwner(store: Store, found: JobRecord, last: JobRecord, why: string): Promise<JobResult> {
  const jobs = [last, ...store.jobs.commitsOf(last.id)];
  const doubts = await stopDirectly(jobs);
  if (jobs.some(({ status, process }) => status === "running" && !process))
    doubts.push("Its Hermes cannot be reached from here, so the work may go on.");
  const view = resultView(store, store.jobs.find(found.id), undefined);
  const isOpen = !isFinished(view.status) || view.status === "awaiting_approval";
  const warnings = [store.isCancelled(found.id) ? why : "The cancel could not be recorded.", ...doubts];
  return {
    ...view,
    ...(isOpen && { status: "cancelled", exitCode: 130 }),
    warnings,
    mayStillBeRunning: doubts.length > 0,
  };
}

/** Returns once the job has stopped, and with it the task, revision or round that it has led to. */
export async function cancel(context: Context, { id }: { id: string }): Promise<JobResult> {
  const store = await context.store();
  const found = store.jobs.find(id, visibleTo(context));
  const isFull = isDiskFull(store);
  const limitMs = isFull ? PATIENCE_ON_FULL_DISK_MS : (found.graceSeconds ?? 0) * 1000 + PATIENCE_MS;
  const { job: last, approval } = latest(store, found.id);
  if (!askOwnerToStop(context, store, found)) return cancelWithoutOwner(store, found, last, UNRECORDED);
  const job = await waitForJob(store, last.id, { signal: context.signal, limitMs });
  // Free space does not show a quota, nor whether a long answer fits.
  if (!store.jobs.isAtRest(job)) return cancelWithoutOwner(store, found, job, isFull ? UNRECORDED : NOT_ENDED);
  const view = resultView(store, store.jobs.find(found.id), undefined);
  const ledTo = [
    ...(job.id === found.id ? [] : [`It had led to the job ${job.id}, which is ${job.status}.`]),
    ...(approval?.status === "awaiting_approval" ? [`The approval ${approval.id} is withdrawn.`] : []),
  ];
  return { ...view, warnings: [...warningsOf({ ...store.content.report(found.id), reason: view.reason }), ...ledTo] };
}
