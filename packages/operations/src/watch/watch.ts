import { BridgeError, type Check, faultOf, pass, sleep } from "@hermes-action/base";
import type { HostSource } from "@hermes-action/host";
import { acquire } from "../lock.js";
import { limitsOf } from "../probes/probe.js";
import { nextBriefAt } from "./brief.js";
import { CurrentHost } from "./current-host.js";
import { Tasks } from "./tasks.js";
import { Watchdog } from "./watchdog.js";

/** How often the two files, the queue and the tasks are checked. */
const TICK_MS = 5000;
const RECHECK_MS = 30_000;
/** Outlasts a predecessor that is still on its way out. */
const LOCK_PATIENCE_MS = 1000;

export interface WatchOptions {
  signal: AbortSignal;
  log(line: string, level?: "info" | "warn"): void;
}

/** One round. While a `watch` is running, that one alerts and does the tasks, and this one only checks. */
export async function watchOnce(source: HostSource, { signal }: Pick<WatchOptions, "signal">): Promise<Check[]> {
  const current = new CurrentHost(source, { tolerateBroken: false });
  const lock = await acquire(current.host.state, "watch");
  const log = (): void => {};
  try {
    const watchdog = new Watchdog(current, { owned: lock !== undefined, atOnce: true, signal, log });
    const tasks = lock ? await new Tasks(current, log).finish(signal) : [];
    const checks = await watchdog.sweep(Date.now(), tasks);
    return lock ? checks : [...checks, pass("watch", "Another watch is running. It alerts, and serves the inbox.")];
  } finally {
    lock?.release();
  }
}

/** Watches until the signal aborts. It throws only at its start. */
export async function watch(source: HostSource, { signal, log }: WatchOptions): Promise<void> {
  const current = new CurrentHost(source, { tolerateBroken: true });
  const { state, path } = current.host;
  const lock = await acquire(state, "watch", LOCK_PATIENCE_MS);
  if (!lock) {
    const hint = "One is enough. `hermes-action watch --once` shows what it sees.";
    throw new BridgeError("state_unavailable", `Another watch is already running for ${state}.`, hint);
  }
  // For as long as this is held, the worker stays and the bot listens.
  const listening = await acquire(state, "listen", LOCK_PATIENCE_MS);
  // Apart from the rounds, since one can take minutes and Telegram soon drops a tap that nobody fetches.
  const recoveryTimer = setInterval(() => current.client.call("recover", {}).catch(() => {}), TICK_MS);
  try {
    const watchdog = new Watchdog(current, { owned: true, atOnce: false, signal, log });
    const tasks = new Tasks(current, log);
    let nextSweep = 0;
    // By the wall clock, which also runs while the machine sleeps.
    let nextBrief = 0;
    let noted = new Set<string>();
    // What is no problem, and so no alert, still belongs in the log, once.
    const note = (lines: readonly string[]): void => {
      for (const line of lines) if (!noted.has(line)) log(line, "warn");
      noted = new Set(lines);
    };
    log(current.fault ? `Waiting for valid settings. ${current.fault}` : `Watching ${path}`);
    while (!signal.aborted) {
      try {
        const isDue = current.refresh() || performance.now() >= nextSweep || Date.now() >= nextBrief;
        const outcomes = await tasks.run();
        if (isDue) {
          nextBrief = nextBriefAt(current.host, Date.now());
          const checks = await watchdog.sweep(Date.now(), outcomes);
          const untold = checks.filter(
            ({ id, status }) => status === "warn" || (status === "fail" && /^(alerts|watch)\b/.test(id)),
          );
          note(untold.map(({ id, detail }) => `WARNING ${id}\n${detail}`));
          const interval = limitsOf(current.host).interval * 1000;
          nextSweep = performance.now() + (watchdog.hasUnconfirmed() ? Math.min(interval, RECHECK_MS) : interval);
        }
      } catch (error) {
        note([`WARNING watch\n${faultOf(error)}`]);
      }
      await sleep(Math.min(TICK_MS, limitsOf(current.host).interval * 1000), signal);
    }
  } finally {
    clearInterval(recoveryTimer);
    listening?.release();
    lock.release();
  }
}
