// The library: the table of methods under the names and signatures that scripts use.
import { resolve } from "node:path";
import {
  type Action,
  type Approval,
  BridgeError,
  type Controls,
  type Grant,
  type GrantTerms,
  invalidRequest,
  type Job,
  type JobFiles,
  type JobResult,
  type PauseReport,
  type PipelineRun,
  type RequestResult,
  type RunResult,
} from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import { parseInput, Request } from "@hermes-action/engine/request";
import { apiRoot } from "@hermes-action/remote/host";
import * as v from "valibot";
import { type BridgeOptions, type CallOptions, Client } from "./client.js";
import type * as library from "./library-types.js";
import type { Input } from "./methods.js";
import { saveFiles } from "./save-files.js";
import { waitForJob, waitForRequest } from "./waiting.js";

/** Wherever an id is taken, a unique start of it will do. */
export interface Bridge {
  /** Runs a request in this process. A refusal throws a BridgeError; a run that fails or is aborted resolves with `ok: false`. */
  run(request: library.RunRequest): Promise<RunResult>;
  /**
   * Follows the request of a job or an approval through every approval and round, to its receipts. The signal and the
   * timeout end the wait, with the outcome `waiting`, and leave the request as it is.
   */
  wait(id: string, options?: library.WaitOptions): Promise<RequestResult>;
  jobs: {
    /** Queues a request. The job goes on if this process ends. */
    submit(request: library.SubmitRequest): Promise<Job>;
    get(id: string): Promise<Job>;
    /** Newest first; 1,000 unless `limit` says otherwise. */
    list(options?: library.JobFilter): Promise<Job[]>;
    /** The job as it is now, with `output` if it has finished. */
    result(id: string): Promise<JobResult>;
    /** The same, once this job has finished or only waits for people. The signal and the timeout end the wait, not the job. */
    wait(id: string, options?: library.WaitOptions): Promise<JobResult>;
    /** The files that its request has made. With `out` they are saved in that directory, and `force` replaces what is there. */
    files(id: string, options?: library.FilesOptions): Promise<JobFiles>;
    /** Resolves when the job has stopped. One that has finished is returned as it is. */
    cancel(id: string): Promise<JobResult>;
  };
  approvals: {
    /** Freezes an open-ended task for a person to decide on. Hermes is not called; for exact actions, `run` it with mode execute. */
    prepare(request: library.PrepareRequest): Promise<Approval>;
    get(id: string): Promise<Approval>;
    list(options?: library.ApprovalFilter): Promise<Approval[]>;
    /**
     * Says yes on the `local` channel. Call it only for a person who has seen the actions or the preview. `only` picks
     * actions by their position. A call that is still held has no job.
     */
    approve(id: string, options?: library.ApproveOptions): Promise<library.ApproveResult>;
    reject(id: string, options?: library.ReasonOptions): Promise<Approval>;
    /** Changes arguments, and returns the approval that takes this one's place. */
    edit(id: string, changes: library.ApprovalChanges): Promise<Approval>;
    /** Puts one that has expired to a person again, as a new approval. */
    askAgain(id: string): Promise<Approval>;
    /** Has Hermes try again with the note. The result names the approval that replaces it; after a failure it stays. */
    revise(id: string, note: string, options?: CallOptions): Promise<RunResult>;
  };
  pipelines: {
    /** The pipelines that the config defines. */
    configured(): Promise<library.PipelineInfo[]>;
    /** Their runs, newest first and without answers or receipts. */
    list(options?: library.PipelineFilter): Promise<PipelineRun[]>;
    /** The run goes on if this process ends. */
    start(request: library.PipelineRequest): Promise<PipelineRun>;
    get(id: string): Promise<PipelineRun>;
    /** The run, once it has ended or only waits for people. The signal and the timeout end the wait, not the run. */
    wait(id: string, options?: library.PipelineWaitOptions): Promise<PipelineRun>;
    /** Resolves when its jobs have stopped. */
    cancel(id: string): Promise<PipelineRun>;
  };
  actions: {
    get(id: string): Promise<Action>;
    /** Newest first. `since` is an ISO 8601 time. */
    list(options?: library.ActionFilter): Promise<Action[]>;
  };
  grants: {
    /** A standing yes on the `local` channel. Call it only for a person who has seen what `preview` says. */
    add(terms: library.GrantRequest): Promise<Grant>;
    preview(terms: library.GrantRequest): Promise<GrantTerms>;
    list(options?: library.GrantFilter): Promise<Grant[]>;
    revoke(id: string): Promise<Grant>;
  };
  /** Stops all running work. No action starts until `resume`. */
  pause(options?: library.ReasonOptions): Promise<PauseReport>;
  /** Call it only for a person who has asked for it. */
  resume(): Promise<library.ResumeResult>;
  /** Whether everything is paused, and how much runs and waits. */
  controls(): Promise<Controls>;
  presets(): Promise<Record<string, library.PresetInfo>>;
  status(): Promise<library.RuntimeStatus>;
  capabilities(): Promise<library.Capabilities>;
  /** Stops this bridge's own runs and waits, and resolves when they have ended. Queued jobs go on. */
  close(): Promise<void>;
}

const observers = {
  signal: v.optional(v.instance(AbortSignal, "must be an AbortSignal")),
  onEvent: v.optional(v.custom<CallOptions["onEvent"]>((value) => typeof value === "function", "must be a function")),
};
const AN_OBJECT = "must be an object of options";
const RunArguments = v.strictObject({ ...Request.entries, ...observers, dryRun: v.optional(is.flag) }, Request.message);
const WaitOptions = v.strictObject({ ...observers, timeoutSeconds: v.optional(is.duration(24, 0)) }, AN_OBJECT);
const FilesOptions = v.strictObject({ out: v.optional(is.nonEmptyText), force: v.optional(is.flag) }, AN_OBJECT);
const PipelineWaitOptions = v.strictObject(v.omit(WaitOptions, ["onEvent"]).entries, AN_OBJECT);
const ReviseOptions = v.strictObject(observers, AN_OBJECT);

function waitingWith<Result>(
  client: Client,
  wait: (client: Client, input: { id: string; timeoutSeconds?: number }, options: CallOptions) => Promise<Result>,
): (id: string, options?: library.WaitOptions) => Promise<Result> {
  return async (id, given = {}) => {
    const { timeoutSeconds, ...call } = parseInput(WaitOptions, given);
    const waiting = (): Promise<Result> => wait(client, { id, timeoutSeconds }, call);
    return call.onEvent && !client.isClosed ? client.withOpenStore(waiting) : waiting();
  };
}

/** Loads the configuration, and throws a BridgeError if it is invalid or untrusted. */
export async function createBridge(options: BridgeOptions = {}): Promise<Bridge> {
  const { cwd, env, configPath, config, runtime, url, token, ...unknown } = options;
  const [stray] = Object.keys(unknown);
  if (stray)
    throw new BridgeError(
      "invalid_request",
      `The option "${stray}" is unknown.`,
      "Use cwd, configPath, config, env, runtime, url or token.",
    );
  // An unset variable must not quietly move the work to this machine.
  if (url === undefined && (token !== undefined || "url" in options))
    throw invalidRequest("The host's url is missing.", "Pass url and token, or neither.");
  if (url !== undefined && (runtime ?? config ?? configPath) !== undefined)
    throw invalidRequest("A host has its own config and runtime.", "Leave out config, configPath and runtime, or url.");
  const client = new Client(
    { role: "operator", via: "library" },
    { cwd, env, configPath, config, runtime, url, token },
  );
  if (url === undefined) client.loadConfig();
  else apiRoot({ url, token });
  return {
    async run(given) {
      const { signal, onEvent, dryRun, ...request } = parseInput(RunArguments, given);
      return client.call(dryRun ? "requests.dryRun" : "requests.run", request, { signal, onEvent });
    },
    wait: waitingWith(client, waitForRequest),
    jobs: {
      submit: (request) => submitJob(client, request),
      get: (id) => client.call("jobs.get", { id }),
      list: (filter = {}) => client.call("jobs.list", filter),
      result: (id) => client.call("jobs.result", { id }),
      wait: waitingWith(client, waitForJob),
      async files(id, given = {}) {
        const { out, force } = parseInput(FilesOptions, given);
        return out ? saveFiles(client, id, resolve(cwd ?? "", out), force) : client.call("jobs.files", { id });
      },
      cancel: (id) => client.call("jobs.cancel", { id }),
    },
    approvals: {
      prepare: (request) => client.call("approvals.prepare", request as Input<"approvals.prepare">),
      get: (id) => client.call("approvals.get", { id }),
      list: (filter = {}) => client.call("approvals.list", filter),
      approve: (id, yes) => client.call("approvals.approve", { ...yes, id }),
      reject: (id, no) => client.call("approvals.reject", { ...no, id }),
      edit: (id, changes) => client.call("approvals.edit", { ...changes, id }),
      askAgain: (id) => client.call("approvals.askAgain", { id }),
      revise: async (id, note, given = {}) =>
        client.call("approvals.revise", { id, note }, parseInput(ReviseOptions, given)),
    },
    pipelines: {
      configured: () => client.call("pipelines.configured", {}),
      list: (filter = {}) => client.call("pipelines.list", filter),
      start: (request) => client.call("pipelines.start", request),
      get: (id) => client.call("pipelines.get", { id }),
      async wait(id, given = {}) {
        const { timeoutSeconds, signal } = parseInput(PipelineWaitOptions, given);
        return (await client.call("pipelines.wait", { id, timeoutSeconds }, { signal })).run;
      },
      cancel: (id) => client.call("pipelines.cancel", { id }),
    },
    actions: {
      get: (id) => client.call("actions.get", { id }),
      list: (filter = {}) => client.call("actions.list", filter),
    },
    grants: {
      add: (terms) => client.call("grants.add", terms),
      preview: (terms) => client.call("grants.preview", terms),
      list: (filter = {}) => client.call("grants.list", filter),
      revoke: (id) => client.call("grants.revoke", { id }),
    },
    pause: (why = {}) => client.call("pause", why),
    resume: () => client.call("resume", {}),
    controls: () => client.call("controls", {}),
    presets: () => client.call("presets", {}),
    status: () => client.call("status", {}),
    capabilities: () => client.call("capabilities", {}),
    close: () => client.close(),
  };
}

/** Not for MCP, where an execute can come back as an approval. */
export async function submitJob(client: Client, request: library.SubmitRequest): Promise<Job> {
  const submitted = await client.call("jobs.submit", request as Input<"jobs.submit">);
  if ("job" in submitted) return submitted.job;
  throw new Error("An agent's execute has no job until a person has said yes.");
}
