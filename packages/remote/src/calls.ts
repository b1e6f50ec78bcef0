// The table of methods on another machine, behaving as it does in this process.
import { randomUUID } from "node:crypto";
import {
  exitCodeOfAbort,
  isRecord,
  type Job,
  type JobResult,
  messageOf,
  type RunEvent,
  type RunResult,
  type StartedRun,
} from "@hermes-action/base";
import { parseInput, type Request } from "@hermes-action/engine/request";
import type { GenericSchema } from "valibot";
import type { RemoteHost } from "./host.js";
import { Connection } from "./post.js";
import { type Here, toRemoteRequest } from "./request.js";

interface Observers {
  signal: AbortSignal;
  onEvent?(event: RunEvent): void;
}

const TAKE_A_REQUEST: readonly string[] = [
  "requests.run",
  "requests.start",
  "requests.dryRun",
  "jobs.submit",
  "approvals.prepare",
];
const TAKE_A_KEY: readonly string[] = [
  "requests.run",
  "requests.start",
  "jobs.submit",
  "approvals.prepare",
  "pipelines.start",
];

/** Puts our own warnings first. A key that we made is no news to the caller, even if we had to repeat it. */
function amended(output: unknown, warnings: readonly string[], isOwnKey: boolean): unknown {
  if (!isRecord(output)) return output;
  for (const part of ["job", "approval", "planned"])
    if (!("id" in output) && part in output)
      return {
        ...output,
        [part]: amended(output[part], warnings, isOwnKey),
        ...(isOwnKey && part !== "approval" && { repeated: false }),
      };
  const { repeated, ...rest } = output;
  const theirs = Array.isArray(output.warnings) ? output.warnings : [];
  const all = [...warnings, ...theirs.filter((text) => !isOwnKey || !text.startsWith("This idempotency key"))];
  return { ...(isOwnKey ? rest : output), ...((all.length > 0 || theirs.length > 0) && { warnings: all }) };
}

export class RemoteCalls {
  readonly #connection: Connection;
  readonly #here: () => Here;

  constructor(host: RemoteHost, here: () => Here, marker?: string) {
    this.#connection = new Connection(host, marker);
    this.#here = here;
  }

  async call(
    name: string,
    given: unknown,
    { entry, ...observers }: Observers & { entry?: { input: GenericSchema } },
  ): Promise<unknown> {
    // Here too, since JSON would drop or change what is wrong with it.
    const input = (entry ? parseInput(entry.input, given) : given) as Record<string, unknown>;
    const { signal } = observers;
    if (name.endsWith(".wait")) return this.#wait(name, input, signal);
    if (name === "approvals.attend") return this.#connection.post(name, input, { signal, heldUntil: Infinity });
    if (name === "tools") return this.#connection.post(name, input, { signal });
    if (name === "approvals.revise")
      return this.#follow(await this.#post<StartedRun>("approvals.startRevision", input, signal), true, observers);
    if (!TAKE_A_REQUEST.includes(name) && !TAKE_A_KEY.includes(name)) return this.#post(name, input, signal);

    const { request, warnings } = TAKE_A_REQUEST.includes(name)
      ? await toRemoteRequest(this.#here(), input as Request)
      : { request: input as Request, warnings: [] };
    const isOwnKey = TAKE_A_KEY.includes(name) && request.idempotencyKey === undefined;
    const keyed = isOwnKey ? { ...request, idempotencyKey: randomUUID() } : request;
    if (name !== "requests.run") return amended(await this.#post(name, keyed, signal), warnings, isOwnKey);
    const started = await this.#post<StartedRun>("requests.start", keyed, signal);
    return amended(await this.#follow(started, isOwnKey || !started.repeated, observers), warnings, isOwnKey);
  }

  #post<Output>(name: string, input: object, hurry?: AbortSignal): Promise<Output> {
    return this.#connection.post(name, input, { hurry }) as Promise<Output>;
  }

  /** A wait that is ended returns how things stand, and one that is repeated takes no longer in all. */
  async #wait(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<unknown> {
    const { timeoutSeconds } = input;
    const end = typeof timeoutSeconds === "number" ? performance.now() + timeoutSeconds * 1000 : undefined;
    const onRepeat = (): object => ({ ...input, timeoutSeconds: end && Math.max(0, end - performance.now()) / 1000 });
    return this.#connection
      .post(name, input, { signal, onRepeat, heldUntil: end ?? Infinity })
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
        return this.#connection.post(name, { ...input, timeoutSeconds: 0 }, { hurry: signal });
      });
  }

  /** As a run in this process would, it stops with the signal, unless an earlier call has started it. */
  async #follow(
    { jobId, repeated, planned }: StartedRun,
    isOurs: boolean,
    { signal, onEvent }: Observers,
  ): Promise<RunResult> {
    if (!jobId) return planned;
    const nothing = { offset: 0, bytes: 0 };
    const faults = new Set<string>();
    const deliver = (event: RunEvent): void => {
      try {
        onEvent?.(event);
      } catch (error) {
        faults.add(`onEvent threw: ${messageOf(error)}`);
      }
    };
    const activeId = async (): Promise<string | undefined> =>
      (await this.#post<{ active?: Job }>("requests.trace", { kind: "job", id: jobId }, signal)).active?.id;
    // A job of an earlier call may have ended so long ago that a wait for it is refused.
    let [id, after] = [repeated ? await activeId() : jobId, 0];
    while (id && !signal.aborted) {
      const wait = { id, part: nothing, after: onEvent && after };
      const { job, events, cursor } = (await this.#wait("jobs.wait", wait, signal)) as {
        job: JobResult;
        events: RunEvent[];
        cursor: number;
      };
      after = cursor;
      for (const event of events) deliver(event);
      if (job.output) id = await activeId();
    }
    if (id && isOurs) await this.#post("jobs.cancel", { id: jobId });
    const result = await this.#post<RunResult>("requests.result", { id: jobId, repeated: repeated && !isOurs });
    const { command, prompt, effective } = planned;
    const isGivenUp = id && (result.status === "cancelled" || result.mayStillBeRunning);
    const end = isGivenUp ? ({ status: "cancelled", exitCode: exitCodeOfAbort(signal) } as const) : {};
    const warnings = [...result.warnings, ...faults];
    return { ...result, ...end, warnings, command, prompt, effective: { ...effective, mode: result.effective.mode } };
  }
}
