import { type Env, toBridgeError } from "@hermes-action/base";
import type { RunRecord, Store } from "@hermes-action/jobs";
import type { Logger } from "pino";
import { Line } from "../phone/line.js";
import { flushAudit } from "../record/audit.js";
import { startReadySteps } from "./advance.js";
import { deliverResult } from "./delivery/deliver.js";

/** Starts steps and delivers results until the signal aborts. Only the holder of the worker's lock calls this. */
export async function drivePipelines(store: Store, env: Env, log: Logger, signal: AbortSignal): Promise<void> {
  const line = new Line(store, env, signal);
  const tendDue = async (ended: boolean, tend: (run: RunRecord) => Promise<void>): Promise<void> => {
    for await (const _ of store.changes.follow(signal)) {
      for (const run of store.runs.due().filter(({ finishedAt }) => (finishedAt !== undefined) === ended)) {
        if (signal.aborted) return;
        try {
          await tend(run);
          flushAudit(store);
        } catch (error) {
          // The run stays due, so it is tried again at the next tick.
          log.error({ runId: run.id, code: toBridgeError(error).code }, "a pipeline could not go on");
        }
      }
    }
  };
  // Two loops, so that a channel that hangs holds up no step.
  await Promise.all([
    tendDue(false, (run) => startReadySteps(store, run, signal)),
    tendDue(true, (run) => deliverResult(line, run)),
  ]);
}
