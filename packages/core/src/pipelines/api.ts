import type { Session } from "../session.js";
import type { PipelineRequest, RunListOptions } from "./request.js";
import type { PipelineRun } from "./view.js";

export interface RunWaitOptions {
  /** Ends the wait, not the run. */
  signal?: AbortSignal;
  /** The same, after this many seconds. */
  timeoutSeconds?: number;
  /** Called with the run, less its content, whenever it may have changed. */
  onChange?(run: PipelineRun): void;
}

export interface PipelineInfo {
  name: string;
  description?: string;
  steps: string[];
  deliver: string[];
}

/** Wherever an id is taken, a unique start of it will do. */
export interface Pipelines {
  configured(): PipelineInfo[];
  /** The run goes on if this process ends. */
  start(request: PipelineRequest): Promise<PipelineRun>;
  get(id: string): Promise<PipelineRun>;
  /** Newest first, without content; 1,000 unless `limit` says otherwise. */
  list(options?: RunListOptions): Promise<PipelineRun[]>;
  /** Resolves when the run has ended and each delivery has been tried, or when it only waits for people. */
  wait(id: string, options?: RunWaitOptions): Promise<PipelineRun>;
  cancel(id: string): Promise<PipelineRun>;
}

export function pipelinesOf({ scope, stored }: Pick<Session, "scope" | "stored">): Pipelines {
  return {
    configured: () =>
      Object.entries(scope.config.pipelines ?? {}).map(([name, { description, steps, deliver = [] }]) => ({
        name,
        description,
        steps: steps.map((step) => step.name),
        deliver,
      })),
    start: stored(({ pipelines }) => pipelines.start),
    get: stored(({ pipelines }) => pipelines.get),
    list: stored(({ pipelines }) => pipelines.list),
    wait: stored(({ pipelines }) => pipelines.wait),
    cancel: stored(({ pipelines }) => pipelines.cancel),
  };
}
