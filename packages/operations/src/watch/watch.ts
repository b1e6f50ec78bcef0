import { setTimeout as delay } from "node:timers/promises";
import { BridgeError, type Check, pass } from "@hermes-action/base";
import type { HostSource } from "@hermes-action/host";
import { faultOf } from "../faults.js";
import { acquire } from "../lock.js";
import { Chores } from "./chores.js";
import { CurrentSite } from "./current-site.js";
import { limitsOf } from "./probes/probe.js";
import { Watchdog } from "./watchdog.js";

/** How often the two files, the queue and the chores are looked at. */
const TICK_MS = 5000;
const SECOND_LOOK_MS = 30_000;
/** Outlasts a predecessor that is still on its way out. */
const LOCK_PATIENCE_MS = 1000;

export interface WatchOptions {
  signal: AbortSignal;
  log(line: string, level?: "info" | "warn"): void;
}

/** One round. While a `watch` is running, that one alerts and does the chores, and this one only looks. */
export async function watchOnce(source: HostSource, { signal }: Pick<WatchOptions, "signal">): Promise<Check[]> {
  const current = new CurrentSite(source, { persevere: false });
  const lock = await acquire(current.site.state, "watch");
  const log = (): void => {};
  try {
    const watchdog = new Watchdog(current, { owned: lock !== undefined, atOnce: true, log });
    const chores = lock ? await new Chores(current, log).finish(signal) : [];
    const checks = await watchdog.sweep(Date.now(), chores);
    return lock ? checks : [...checks, pass("watch", "Another watch is running. It alerts, and serves the inbox.")];
  } finally {
    lock?.release();
  }
}

/** Watches until the signal aborts. It throws only at its start. */
export async function watch(source: HostSource, { signal, log }: WatchOptions): Promise<void> {
  const current = new CurrentSite(source, { persevere: true });
  const { state, path } = current.site;
  const lock = await acquire(state, "watch", LOCK_PATIENCE_MS);
  if (!lock) {
    const hint = "One is enough. `hermes-action watch --once` shows what it sees.";
    throw new BridgeError("state_unavailable", `Another watch is already running for ${state}.`, hint);
  }
  try {
    const watchdog = new Watchdog(current, { owned: true, atOnce: false, log });
    const chores = new Chores(current, log);
    let nextSweep = 0;
    let noted = new Set<string>();
    // What is no problem, and so no alert, still belongs in the log, once.
    const note = (lines: readonly string[]): void => {
      for (const line of lines) if (!noted.has(line)) log(line, "warn");
      noted = new Set(lines);
    };
    log(current.fault ? `Waiting for whole settings. ${current.fault}` : `Watching ${path}`);
    while (!signal.aborted) {
      try {
        const isDue = current.refresh() || performance.now() >= nextSweep;
        const outcomes = await chores.tend({ withAlerts: isDue });
        if (isDue) {
          const checks = await watchdog.sweep(Date.now(), outcomes);
          const untold = checks.filter(
            ({ id, status }) => status === "warn" || (status === "fail" && /^(alerts|watch)\b/.test(id)),
          );
          note(untold.map(({ id, detail }) => `WARNING ${id}\n${detail}`));
          const interval = limitsOf(current.site).interval * 1000;
          nextSweep = performance.now() + (watchdog.isInDoubt() ? Math.min(interval, SECOND_LOOK_MS) : interval);
        }
      } catch (error) {
        note([`WARNING watch\n${faultOf(error)}`]);
      }
      await delay(Math.min(TICK_MS, limitsOf(current.site).interval * 1000), undefined, { signal }).catch(() => {});
    }
  } finally {
    lock.release();
  }
}
