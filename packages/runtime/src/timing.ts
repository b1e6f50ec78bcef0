import { setTimeout as delay } from "node:timers/promises";

/** Waits, unless the signal aborts first. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return delay(ms, undefined, { signal }).catch(() => {});
}

/** Runs `work` with a signal that aborts after a time. AbortSignal.timeout can be collected early once combined. */
export async function within<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), ms);
  return work(late.signal).finally(() => clearTimeout(timer));
}
