import type { RunRecord } from "@hermes-action/jobs";
import { actorOf } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { parseId, parseWaitOptions } from "../resolve/options.js";
import { cancel as cancelJob } from "../run/cancel.js";
import { changesWithin } from "../run/wait.js";
import type { Scope } from "../scope.js";
import { assertWorkerCanStart } from "../worker/start.js";
import type { RunWaitOptions } from "./api.js";
import { parseRunFilter, type RunListOptions } from "./request.js";
import { type PipelineRun, progressView, runView } from "./view.js";

export { start } from "./start.js";

function findRun({ store, visibleTo }: Desk, id: unknown): RunRecord {
  return store.runs.find(parseId(id), visibleTo);
}

export function get(scope: Scope, id: string): Promise<PipelineRun> {
  return atDesk(scope, (desk) => runView(findRun(desk, id), desk.store));
}

export function list(scope: Scope, options?: RunListOptions): Promise<PipelineRun[]> {
  const filter = { ...parseRunFilter(options), principal: scope.visibleTo };
  return atDesk(scope, ({ store }) => store.runs.search(filter).map((run) => runView(run)));
}

/** A delivery that has failed once may take an hour, which is no reason to wait. */
function isAtRest({ status, finishedAt, deliveries }: RunRecord): boolean {
  if (finishedAt === undefined) return status === "awaiting_approval";
  return deliveries.every((delivery) => delivery.status !== "pending" || delivery.attempts > 0);
}

export function wait(scope: Scope, id: string, { onChange, ...options }: RunWaitOptions = {}): Promise<PipelineRun> {
  const { timeoutSeconds, signal } = parseWaitOptions(options);
  const limitMs = timeoutSeconds === undefined ? undefined : timeoutSeconds * 1000;
  return atDesk(scope, async (desk) => {
    const { id: runId } = findRun(desk, id);
    for await (const _ of changesWithin(desk, { signal, limitMs })) {
      const run = findRun(desk, runId);
      if (isAtRest(run)) break;
      onChange?.(progressView(run, desk.store));
      assertWorkerCanStart(desk.store.directory);
    }
    return runView(findRun(desk, runId), desk.store);
  });
}

/** Returns once the run's jobs have stopped. One that has already ended is returned as it is. */
export function cancel(scope: Scope, id: string): Promise<PipelineRun> {
  return atDesk(scope, async (desk) => {
    const { id: runId } = findRun(desk, id);
    desk.store.cancelRun(runId, actorOf(scope));
    const running = findRun(desk, runId).steps.filter(({ status }) => status === "running");
    const stopped = await Promise.all(running.map(({ jobId = "" }) => cancelJob(scope, jobId)));
    const warnings = stopped.flatMap((job) => (job.status === "running" && job.warnings) || []);
    return { ...runView(findRun(desk, runId), desk.store), warnings };
  });
}
