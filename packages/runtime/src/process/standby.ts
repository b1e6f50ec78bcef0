// A Hermes that is started before its job, does that one job, and ends. The other side is the plugin's standby.py.
import { monotonicMs, sleep } from "@hermes-action/base";
import type { ProcessHandle } from "./guard.js";
import { residentBytes, stopLeftovers } from "./stop.js";
import { type Control, type Exit, type Supervision, supervise } from "./supervise.js";

const READY = "\nHERMES_ACTION_READY\n";
/** What no file shows, such as a secret from a vault, is never older than this. */
const MAX_AGE_MS = 10 * 60_000;
/** With its MCP servers. */
const MAX_BYTES = 1024 ** 3;
const MEASURE_EVERY_MS = 30_000;
/** How long after its start a job still waits for it to get ready, and how long for the answer to the check. */
const START_MS = 15_000;
const CHECK_MS = 2000;
const GRACE_MS = 1000;

type Output = Pick<Supervision, "onStdout" | "onStderr">;

export class Standby {
  /** Undefined if it could not be started. */
  readonly ended: Promise<Exit | undefined>;
  readonly #stopper = new AbortController();
  /** By both clocks, since one can be set and the other may stand still while a laptop sleeps. */
  readonly #startedAt = { monotonic: monotonicMs(), wall: Date.now() };
  #process?: { handle: ProcessHandle; control: Control };
  #job?: Output;
  #unparsed = "";
  #readies = 0;
  #onReady: () => void;
  #measuredAt = Number.NEGATIVE_INFINITY;
  #hasEnded = false;

  constructor(start: Pick<Supervision, "program" | "args" | "cwd" | "env">, onReady: () => void) {
    this.#onReady = onReady;
    this.ended = supervise({
      ...{ ...start, withDescendants: true, graceMs: GRACE_MS, keepsStdin: true, signal: this.#stopper.signal },
      // For when we are suspended. It is late enough not to meet a job that has just been let in.
      deadline: { endsAt: this.#startedAt.monotonic + MAX_AGE_MS + 60_000 },
      onStart: (handle, control) => {
        this.#process = { handle, control };
      },
      onStdout: (chunk) => (this.#job ? this.#job.onStdout(chunk) : this.#readOutput(chunk)),
      onStderr: (chunk) => this.#job?.onStderr(chunk),
    })
      .catch((error: unknown) => {
        if (this.#job) throw error;
        return undefined;
      })
      .finally(() => {
        this.#hasEnded = true;
      });
  }

  get pid(): number | undefined {
    return this.#process?.handle.root?.pid;
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  isTooOld(): boolean {
    const { monotonic, wall } = this.#startedAt;
    return Math.max(monotonicMs() - monotonic, Math.abs(Date.now() - wall)) > MAX_AGE_MS;
  }

  /** It looks only now and then, since that reads the table of all processes. */
  isTooLarge(): boolean {
    if (!this.#process || this.#readies === 0 || monotonicMs() - this.#measuredAt < MEASURE_EVERY_MS) return false;
    this.#measuredAt = monotonicMs();
    return residentBytes(this.#process.handle) > MAX_BYTES;
  }

  /** Whether it lives, and finds its code and these MCP servers as they were. Null stands for all that it has. */
  async check(servers: readonly string[] | null, signal?: AbortSignal): Promise<boolean> {
    const answered = new AbortController();
    const toStart = this.#readies > 0 ? 0 : Math.max(0, this.#startedAt.monotonic + START_MS - monotonicMs());
    this.#onReady = () => this.#readies === 2 && answered.abort();
    this.#process?.control.stdin?.write(`${JSON.stringify({ servers })}\n`);
    const patience = signal ? AbortSignal.any([signal, answered.signal]) : answered.signal;
    await Promise.race([sleep(toStart + CHECK_MS, patience), this.ended]);
    answered.abort();
    return this.#readies === 2 && !this.#hasEnded && !signal?.aborted;
  }

  /** After `check`. From here on it is supervised as if `job` had started it. */
  async run(order: object, job: Supervision): Promise<Exit> {
    const stop = (): void => this.#stopper.abort();
    job.signal?.addEventListener("abort", stop);
    try {
      if (!this.#process) throw new Error("no process was created");
      const { handle, control } = this.#process;
      this.#job = job;
      control.limit(job);
      job.onStart?.(handle, control);
      if (job.signal?.aborted) stop();
      else control.stdin?.end(`${JSON.stringify(order)}\n`);
      return (await this.ended) as Exit;
    } catch (error) {
      await this.drop();
      throw error;
    } finally {
      job.signal?.removeEventListener("abort", stop);
    }
  }

  /** Ends it and its servers, also those that it has left behind. */
  async drop(): Promise<void> {
    this.#stopper.abort();
    const exit = await this.ended.catch(() => undefined);
    if (!exit?.signalled) await stopLeftovers(this.#process?.handle);
  }

  #readOutput(chunk: Buffer): void {
    const parts = (this.#unparsed + chunk.toString("latin1")).split(READY);
    this.#unparsed = parts.pop()?.slice(-READY.length) ?? "";
    for (const _ of parts) {
      this.#readies++;
      this.#onReady();
    }
  }
}
