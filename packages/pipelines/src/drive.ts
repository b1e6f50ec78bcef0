import type { Store } from "@hermes-action/jobs";
import { startReadySteps } from "./advance.js";

/** Starts steps until the signal aborts. Only the holder of the worker's lock calls this. */
export async function drivePipelines(
  store: Store,
  signal: AbortSignal,
  onFault: (runId: string, error: unknown) => void,
): Promise<void> {
  for await (const _ of store.changes.follow(signal)) {
    for (const run of store.runs.due()) {
      if (signal.aborted) return;
      // The run stays due, so it is tried again at the next tick.
      await startReadySteps(store, run, signal).catch((error: unknown) => onFault(run.id, error));
    }
  }
}
