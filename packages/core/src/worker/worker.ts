import { setMaxListeners } from "node:events";
import { existsSync, statSync } from "node:fs";
import { type Env, storePath, toBridgeError } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import { type Lock, type Owner, Store, tryLock } from "@hermes-action/jobs";
import type { Logger } from "pino";
import { serveChannels } from "../phone/serve.js";
import { drivePipelines } from "../pipelines/drive.js";
import { keepUp } from "../record/upkeep.js";
import { VERSION } from "../version.js";
import { announceWorker, askToRetire, isAskedToRetire, olderWorker, workerLockPath } from "./presence.js";
import { runClaimed } from "./run-claimed.js";
import { ensureWorker, workerScript } from "./start.js";
import { onceUpgradable } from "./upgrade.js";

// Long enough that a caller's next job finds the worker up.
const IDLE_MS = 3000;
const UPKEEP_EVERY_MS = 500;
const SETTLE_MS = 1500;
const HANDOVER_PATIENCE_MS = 30_000;

type Leaving = "idle" | "stopped" | "replaced" | "retired";

export interface WorkerOptions {
  directory: string;
  env: Env;
  log: Logger;
  /** Interrupts the running jobs and leaves. */
  signal: AbortSignal;
}

function installedBuild(): string | undefined {
  const stats = statSync(workerScript(), { throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.mtimeMs}`;
}

/** Tells when our files have been replaced. An installer removes and writes them over time, so it waits for quiet. */
function watchInstallation(): () => boolean {
  const own = installedBuild();
  let seen = { build: own, since: 0 };
  return () => {
    const build = installedBuild();
    if (build !== seen.build) seen = { build, since: performance.now() };
    return build !== undefined && build !== own && performance.now() - seen.since > SETTLE_MS;
  };
}

/** Drains the queue of one state directory. Only the holder of the lock takes jobs. */
class Worker {
  readonly #options: WorkerOptions;
  readonly #store: Store;
  readonly #owner: Owner;
  readonly #isReplaced = watchInstallation();
  readonly #running = new Set<Promise<void>>();
  #maxConcurrent = 1;

  constructor(options: WorkerOptions) {
    this.#options = options;
    this.#store = new Store(options.directory);
    this.#owner = this.#store.owners.enter();
  }

  async work(): Promise<void> {
    const { directory, env, log } = this.#options;
    try {
      for (let lock = this.#acquire(); lock; ) {
        log.info({ version: VERSION }, "worker started");
        const reason = await this.#lead().finally(lock.release);
        log.info({ reason }, "worker left the queue");
        if (reason === "replaced") ensureWorker(directory, env);
        // A job may have come in between our last look and the release, while its submitter still saw us here.
        lock = reason === "idle" && this.#store.needsWorker() ? this.#acquire() : undefined;
      }
    } finally {
      // The jobs stay ours through our own lock, so a successor leaves them alone and still counts them.
      await Promise.all(this.#running);
      this.#owner.release();
      this.#store.close();
    }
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
    const { env, log } = this.#options;
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const services = [serveChannels, drivePipelines].map((serve) => serve(this.#store, env, log, over.signal));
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
    let upkeepAt = Number.NEGATIVE_INFINITY;
    for await (const _ of this.#store.changes.follow(AbortSignal.any([signal, over]))) {
      if (!existsSync(workerLockPath(directory))) return "stopped";
      if (isAskedToRetire(directory, this.#owner.id)) return "retired";
      if (this.#isReplaced()) return "replaced";
      if (performance.now() - upkeepAt > UPKEEP_EVERY_MS) {
        keepUp(this.#store);
        upkeepAt = performance.now();
      }
      const waiting = this.#store.jobs.count("queued") > 0;
      if (waiting) this.#startJobs();
      if (this.#running.size > 0 || this.#store.needsWorker()) busyAt = performance.now();
      else if (performance.now() - busyAt > IDLE_MS) return "idle";
    }
    return "stopped";
  }

  #startJobs(): void {
    const { env, log, signal } = this.#options;
    try {
      this.#maxConcurrent = loadUserConfig(env).config.jobs.max_concurrent;
    } catch {
      log.warn({ maxConcurrent: this.#maxConcurrent }, "the user's config is not valid; the limit stays");
    }
    try {
      for (;;) {
        const claimed = this.#store.jobs.claim(this.#owner.id, this.#maxConcurrent);
        if (!claimed) return;
        const run = runClaimed(this.#store, claimed.job, claimed.work, signal, log).finally(() =>
          this.#running.delete(run),
        );
        this.#running.add(run);
      }
    } catch (error) {
      if (toBridgeError(error).code !== "state_unavailable") throw error;
      log.error({ code: "state_unavailable" }, "no job could be taken");
    }
  }
}

export async function runWorker(options: WorkerOptions): Promise<void> {
  // Whoever removed the state directory meanwhile does not want it back.
  const open = (): Worker | undefined => (existsSync(storePath(options.directory)) ? new Worker(options) : undefined);
  await (await onceUpgradable(options.directory, open, options.signal))?.work();
}
