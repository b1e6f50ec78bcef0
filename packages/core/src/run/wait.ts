import { isFinished, type JobRecord } from "@hermes-action/jobs";
import type { Desk } from "../record/desk.js";
import type { Observers } from "./carry-out.js";

/** Returns the job when it has finished, or as it is when the signal aborts. */
export async function waitForJob(desk: Desk, id: string, { signal, onEvent }: Observers): Promise<JobRecord> {
  const { store } = desk;
  let cursor = 0;
  for await (const _ of store.changes.follow(signal)) {
    // A waiter may be the only one left to notice that the worker has died.
    desk.tend();
    if (onEvent) {
      const progress = store.content.progress(id, cursor);
      cursor = progress.cursor;
      for (const event of progress.events) onEvent(event);
    }
    if (isFinished(store.jobs.find(id).status)) break;
  }
  return store.jobs.find(id);
}
