import type { ApprovalState, JobState, RunEvent, RunResult } from "@hermes-action/base";
import type { RuntimeStatus } from "@hermes-action/runtime";
import type { Capabilities, PresetInfo } from "./inspect.js";
import type { Approval, Job, JobResult } from "./record/views.js";
import type { Request, RunRequest } from "./resolve/request.js";

export interface WaitOptions {
  /** Ends the wait, not the job. */
  signal?: AbortSignal;
  /** The same, after this many seconds. */
  timeoutSeconds?: number;
  onEvent?: (event: RunEvent) => void;
}

/** Wherever an id is taken, a unique start of it will do. */
export interface Bridge {
  /** Runs a request in this process. A refusal throws a BridgeError; a run that fails resolves with `ok: false`. */
  run(request: RunRequest): Promise<RunResult>;
  jobs: {
    /** Queues a request. The job goes on if this process ends. */
    submit(request: Request): Promise<Job>;
    get(id: string): Promise<Job>;
    /** Newest first; 1,000 unless `limit` says otherwise. */
    list(options?: { status?: JobState; limit?: number }): Promise<Job[]>;
    /** The job as it is now, with `output` if it has finished. */
    result(id: string): Promise<JobResult>;
    /** The same, once the job has finished or the wait is ended. */
    wait(id: string, options?: WaitOptions): Promise<JobResult>;
    /** Resolves when the job has stopped. One that has finished is returned as it is. */
    cancel(id: string): Promise<Job>;
  };
  approvals: {
    /** Freezes an execute for a person to decide on. Hermes is not called; for a draft, `run` it with mode execute. */
    prepare(request: Omit<Request, "mode" | "sessionId">): Promise<Approval>;
    get(id: string): Promise<Approval>;
    list(options?: { status?: ApprovalState; limit?: number }): Promise<Approval[]>;
    /** Says yes on the `local` channel. Call it only for a person who has seen the preview. A held call has no job. */
    approve(id: string): Promise<{ approval: Approval; job?: Job }>;
    reject(id: string): Promise<Approval>;
    /** Rejects it, and has Hermes prepare a new draft with the note. The result names the new approval. */
    revise(id: string, note: string, options?: Pick<RunRequest, "signal" | "onEvent">): Promise<RunResult>;
  };
  presets(): Promise<Record<string, PresetInfo>>;
  status(): Promise<RuntimeStatus>;
  capabilities(): Promise<Capabilities>;
  /** Stops this bridge's own runs and waits, and resolves when they have ended. Queued jobs go on. */
  close(): Promise<void>;
}
