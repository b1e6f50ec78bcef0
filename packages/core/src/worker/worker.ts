import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  type Env,
  hasCode,
  storePath,
  toBridgeError,
  unlessFaulty,
  VERSION,
  workerLockPath,
} from "@hermes-action/base";
import { loadUserConfig, userLocale } from "@hermes-action/config";
import { attachWorker, budget, recover, runClaimed } from "@hermes-action/engine";
import { ExpectedJobs } from "@hermes-action/engine/expected-jobs";
import { type JobRecord, type JobSpec, type Lock, type Owner, Store, tryLock } from "@hermes-action/jobs";
import { type MethodsFor, serveChannels } from "@hermes-action/notify";
import { drivePipelines, resultMessage } from "@hermes-action/pipelines";
import type { Logger } from "pino";
import { mustListen } from "./listening.js";
import { announceWorker, askToRetire, isAskedToRetire, isReplaced, olderWorker } from "./presence.js";
import { workerControl } from "./start.js";
import { onceUpgradable } from "./upgrade.js";

// Long enough that a caller's next job finds the worker up.
const IDLE_MS = 3000;
const RECORD_RETRY_MS = 1000;
const HANDOVER_PATIENCE_MS = 30_000;

type Leaving = "idle" | "stopped" | "retired" | "replaced";

export interface WorkerOptions {
  directory: string;
  env: Env;
  log: Logger;
  /** Makes what carries out the commands and decisions that come from Telegram. */
  methods(store: Store, env: Env): MethodsFor;
  /** Interrupts the running jobs and leaves. */
  signal: AbortSignal;
}

/** Drains the queue of one state directory. Only the holder of the lock takes jobs. */
class Worker {
  readonly #options: WorkerOptions;
  readonly #store: Store;
  readonly #owner: Owner;
  readonly #running = new Set<Promise<void>>();
  readonly #isWithinBudget: (job: JobRecord) => boolean;
  readonly #expected: ExpectedJobs;
  #maxConcurrent = 1;
  #hasRetired = false;

  constructor(options: WorkerOptions) {
    this.#options = options;
    this.#store = new Store(options.directory);
    this.#isWithinBudget = budget.queueBudget(this.#store);
    this.#owner = this.#store.owners.enter();
    // Until it retires, this is the worker that others would start. Its last jobs may then need a successor.
    const control = workerControl(options.directory, options.env);
    attachWorker(this.#store, {
      ...control,
      start: () => this.#hasRetired && !options.signal.aborted && control.start(),
    });
    this.#expected = new ExpectedJobs(this.#store, {
      limit: () => this.#maxStandby(),
      onNews: (news, { pid, ...facts }) => options.log.info({ standbyPid: pid, ...facts }, `standby ${news}`),
    });
  }

  async work(): Promise<void> {
    const { directory, env, log } = this.#options;
    try {
      for (let lock = this.#acquire(); lock; ) {
        log.info({ version: VERSION }, "worker started");
        const reason = await this.#lead().finally(lock.release);
        log.info({ reason }, "worker left the queue");
        this.#hasRetired = reason === "retired" || reason === "replaced";
        if (reason === "replaced") workerControl(directory, env).start();
        // A job may have come in between our last check and the release, while its submitter still saw us here.
        lock = reason === "idle" && this.#isNeeded() ? this.#acquire() : undefined;
      }
    } finally {
      // After the queue has been given up, so that no successor waits for this.
      await this.#expected.close();
      // The jobs stay ours through our own lock, so a successor leaves them alone and still counts them.
      await Promise.all(this.#running);
      this.#owner.release();
      this.#store.close();
    }
  }

  #isNeeded(): boolean {
    return this.#store.needsWorker() || mustListen(this.#store) || this.#expected.any;
  }

  #acquire(): Lock | undefined {
    const { directory } = this.#options;
    const deadline = performance.now() + HANDOVER_PATIENCE_MS;
    for (;;) {
      const lock = tryLock(workerLockPath(directory));
      if (lock) return lock;
      const older = olderWorker(directory);
      if (!older || performance.now() > deadline) return undefined;
      askToRetire(directory, older);
      this.#store.changes.announce();
    }
  }

  /** The channels stop before the lock is given up, since Telegram allows one poller. */
  async #lead(): Promise<Leaving> {
    const { directory, log, methods } = this.#options;
    const env = { ...this.#options.env, XDG_STATE_HOME: dirname(directory) };
    const store = this.#store;
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const services = [
      serveChannels(store, {
        env,
        signal: over.signal,
        methodsFor: methods(store, env),
        mustListen: () => mustListen(store),
        resultOf: (runId) => resultMessage(store, runId, userLocale(env)),
        onFault: (status) => log.warn({ status }, "a channel failed"),
      }),
      drivePipelines(store, over.signal, (runId, error) =>
        log.error({ runId, code: toBridgeError(error).code }, "a pipeline could not go on"),
      ),
    ];
    const draining = this.#drain(over.signal);
    try {
      return await Promise.race([draining, Promise.all(services).then(() => draining)]);
    } finally {
      over.abort();
      await Promise.allSettled([...services, draining]);
    }
  }

  async #drain(over: AbortSignal): Promise<Leaving> {
    const { directory, signal } = this.#options;
    announceWorker(directory, this.#owner.id);
    let busyAt = performance.now();
    for await (const _ of this.#store.changes.follow(AbortSignal.any([signal, over]))) {
      if (!existsSync(workerLockPath(directory))) return "stopped";
      if (isAskedToRetire(directory, this.#owner.id)) return "retired";
      if (isReplaced()) return "replaced";
      recover(this.#store);
      const waiting = this.#store.jobs.count("queued") > 0;
      if (waiting) this.#startJobs();
      this.#expected.update();
      if (this.#running.size > 0 || this.#isNeeded()) busyAt = performance.now();
      else if (performance.now() - busyAt > IDLE_MS) return "idle";
    }
    return "stopped";
  }

  #maxStandby(): number {
    // The file that cannot be read may say 0.
    return unlessFaulty(() => loadUserConfig(this.#options.env).config.jobs.max_standby) ?? 0;
  }

  #startJobs(): void {
    const { env, log } = this.#options;
    try {
      this.#maxConcurrent = loadUserConfig(env).config.jobs.max_concurrent;
    } catch {
      log.warn({ maxConcurrent: this.#maxConcurrent }, "the user's config is not valid; the limit stays");
    }
    try {
      for (;;) {
        const claimed = this.#store.jobs.claim(this.#owner.id, this.#maxConcurrent, this.#isWithinBudget);
        if (!claimed) return;
        const run = this.#run(claimed.job, claimed.spec).finally(() => this.#running.delete(run));
        this.#running.add(run);
      }
    } catch (error) {
      if (!hasCode(error, "state_unavailable")) throw error;
      log.error({ code: "state_unavailable" }, "no job could be taken");
    }
  }

  /** Never throws. While the disk is full, the result waits here in memory. */
  async #run(job: JobRecord, spec: () => JobSpec): Promise<void> {
    const { log, signal } = this.#options;
    log.info({ jobId: job.id }, "job started");
    const record = await runClaimed(this.#store, job, spec, signal, { expected: this.#expected });
    for (;;) {
      try {
        const { status, exitCode } = record();
        return log.info({ jobId: job.id, status, exitCode }, "job ended");
      } catch (error) {
        const { code } = toBridgeError(error);
        log.error({ jobId: job.id, code }, "job could not be recorded");
        if (code !== "state_unavailable" || signal.aborted) return;
        await delay(RECORD_RETRY_MS);
      }
    }
  }
}

export async function runWorker(options: WorkerOptions): Promise<void> {
  // Whoever removed the state directory meanwhile does not want it back.
  const open = (): Worker | undefined => (existsSync(storePath(options.directory)) ? new Worker(options) : undefined);
  await (await onceUpgradable(options.directory, open, options.signal))?.work();
}
