import { BridgeError, messageOf, type RunEvent } from "@hermes-action/base";
import { isFinished, type JobRecord } from "@hermes-action/jobs";
import type { Desk } from "../record/desk.js";
import { assertWorkerCanStart } from "../worker/start.js";
import type { Observers } from "./carry-out.js";

interface Limits {
  signal?: AbortSignal;
  limitMs?: number;
}

function deliver(events: readonly RunEvent[], onEvent: (event: RunEvent) => void): void {
  try {
    for (const event of events) onEvent(event);
  } catch (cause) {
    throw new BridgeError("invalid_request", `onEvent threw: ${messageOf(cause)}`, "The job goes on.", { cause });
  }
}

/** Yields at once and after each change, until the time is up, the signal aborts or the bridge closes. */
export async function* changesWithin(desk: Desk, { signal, limitMs }: Limits): AsyncGenerator<void> {
  // Our own timer, since a signal from AbortSignal.timeout can be collected before it fires once it is combined.
  const late = new AbortController();
  const timer = limitMs === undefined ? undefined : setTimeout(() => late.abort(), limitMs);
  try {
    for await (const _ of desk.store.changes.follow(
      AbortSignal.any([late.signal, desk.closing, ...(signal ? [signal] : [])]),
    )) {
      // A waiter may be the only one left to notice that the worker has died.
      desk.tend();
      yield;
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Returns the job when it has finished, or as it is when the wait ends. */
export async function waitForJob(
  desk: Desk,
  id: string,
  { onEvent, ...limits }: Observers & Limits,
): Promise<JobRecord> {
  const { store } = desk;
  let cursor = 0;
  for await (const _ of changesWithin(desk, limits)) {
    if (onEvent) {
      const progress = store.content.progress(id, cursor);
      cursor = progress.cursor;
      deliver(progress.events, onEvent);
    }
    const job = store.jobs.find(id);
    if (isFinished(job.status)) return job;
    if (job.status === "queued") assertWorkerCanStart(store.directory);
  }
  return store.jobs.find(id);
}
