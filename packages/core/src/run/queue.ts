import { BridgeError, JOB_STATES, type JobState, ownTurn, stateDirectory } from "@hermes-action/base";
import { isFinished, type JobRecord, type Origin, type Part, summarise, type Work } from "@hermes-action/jobs";
import type { WaitOptions } from "../api.js";
import { assertAuditWritable, auditingRefusal, type Subject } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { type Job, type JobResult, jobView, resultView } from "../record/views.js";
import { keyOf } from "../resolve/idempotency.js";
import { parseId, parseListOptions, parseWaitOptions } from "../resolve/options.js";
import { parseSubmitRequest, type ValidRequest } from "../resolve/request.js";
import { type Route, resolveRequest } from "../resolve/resolve.js";
import { freezeSurroundings } from "../resolve/surroundings.js";
import type { Scope } from "../scope.js";
import { ensureWorker } from "../worker/start.js";
import { admit, assertQueueUsable } from "./admit.js";
import { waitForJob } from "./wait.js";

/** Resolves a request into work that another process can run. */
export async function resolveWork(scope: Scope, request: ValidRequest, route: Route, subject: Subject): Promise<Work> {
  assertQueueUsable(scope);
  const { plan, consent, depth, warnings } = await resolveRequest(scope, request, route);
  subject.summary = summarise(plan);
  return { plan, consent, warnings, surroundings: freezeSurroundings(scope, depth) };
}

export async function enqueue(
  desk: Desk,
  request: ValidRequest,
  work: Work,
  origin: Origin,
): Promise<{ job: Job; repeated: boolean }> {
  const { store, config } = desk;
  if (work.plan.decision.mode === "execute") assertAuditWritable(origin);
  await admit(work, store.directory);
  await ownTurn();
  const { id, repeated } = withWorker(desk, () =>
    store.keys.once(keyOf(desk, request, work.plan, "run"), () => {
      if (work.consent) store.approvals.assertRoom(config.approvals.max_pending);
      return { kind: "job", id: store.jobs.enqueue(origin, work, config.jobs.max_queued).id };
    }),
  );
  const again = "This idempotency key was used before, so nothing new was queued.";
  return { job: { ...jobView(store.jobs.find(id)), warnings: repeated ? [again] : work.warnings }, repeated };
}

export function submit(scope: Scope, input: unknown): Promise<Job> {
  const request = parseSubmitRequest(input);
  return auditingRefusal(scope, async (subject) => {
    const work = await resolveWork(scope, request, "queue", subject);
    return (await atDesk(scope, (desk) => enqueue(desk, request, work, subject.origin))).job;
  });
}

/** A worker is there before the job is, in case we die right after; and again after, in case it was just leaving. */
export function withWorker<T>({ env }: Scope, accept: () => T): T {
  ensureWorker(stateDirectory(env), env);
  const result = accept();
  ensureWorker(stateDirectory(env), env);
  return result;
}

function findJob({ store, visibleTo }: Desk, id: unknown): JobRecord {
  return store.jobs.find(parseId(id), visibleTo);
}

function resultOf({ store }: Desk, job: JobRecord, part?: Part): JobResult {
  if (!isFinished(job.status)) return jobView(job);
  const report = store.content.report(job.id, part);
  if (report) return resultView(job, report);
  throw new BridgeError(
    "result_expired",
    `The job ${job.id} ended as ${job.status}, but its output was erased at ${jobView(job).expiresAt}.`,
    "Raise jobs.retention to keep answers longer.",
  );
}

export function get(scope: Scope, id: string): Promise<Job> {
  return atDesk(scope, (desk) => jobView(findJob(desk, id)));
}

export function list(scope: Scope, options?: { status?: JobState; limit?: number }): Promise<Job[]> {
  const filter = parseListOptions(JOB_STATES, options);
  return atDesk(scope, ({ store }) => store.jobs.list({ ...filter, principal: scope.visibleTo }).map(jobView));
}

export function result(scope: Scope, id: string): Promise<JobResult> {
  return atDesk(scope, (desk) => resultOf(desk, findJob(desk, id)));
}

export function wait(scope: Scope, id: string, options?: WaitOptions): Promise<JobResult> {
  return waitForPart(scope, id, undefined, options);
}

export function waitForPart(scope: Scope, id: string, part?: Part, options?: WaitOptions): Promise<JobResult> {
  const { timeoutSeconds, ...observers } = parseWaitOptions(options);
  const limitMs = timeoutSeconds === undefined ? undefined : timeoutSeconds * 1000;
  return atDesk(scope, async (desk) =>
    resultOf(desk, await waitForJob(desk, findJob(desk, id).id, { ...observers, limitMs }), part),
  );
}
