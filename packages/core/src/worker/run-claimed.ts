import { setTimeout as delay } from "node:timers/promises";
import { BridgeError, toBridgeError } from "@hermes-action/base";
import { type JobRecord, notice, type Store, type Work } from "@hermes-action/jobs";
import type { Logger } from "pino";
import { flushAudit } from "../record/audit.js";
import { admit } from "../run/admit.js";
import { cancellation, failure } from "../run/carry-out.js";
import { recordResult, runJob } from "../run/job.js";

const RETRY_MS = 1000;

/** Runs the job, and returns the write that records its end. */
async function attempt(
  store: Store,
  job: JobRecord,
  work: Work | undefined,
  signal: AbortSignal,
): Promise<() => JobRecord> {
  try {
    if (!work) throw new BridgeError("store_corrupt", "The job has lost its request.", "Submit it again.");
    const result = await runJob(store, job, await admit(work, store.directory, signal), work, { signal });
    return () => recordResult(store, job, work, result);
  } catch (thrown) {
    const {
      status,
      exitCode,
      stderr = "",
      error,
    } = signal.aborted ? { ...failure(thrown), ...cancellation(signal) } : failure(thrown);
    const report = { ...notice("Hermes was not started."), stderr, error: error?.toJSON() };
    return () => store.jobs.end(job.id, { status, exitCode, report });
  }
}

/** Never throws. While the disk is full, the result waits here in memory. */
export async function runClaimed(
  store: Store,
  job: JobRecord,
  work: Work | undefined,
  signal: AbortSignal,
  log: Logger,
): Promise<void> {
  log.info({ jobId: job.id }, "job started");
  const record = await attempt(store, job, work, signal);
  for (;;) {
    try {
      const { status, exitCode } = record();
      log.info({ jobId: job.id, status, exitCode }, "job ended");
      flushAudit(store);
      return;
    } catch (error) {
      const { code } = toBridgeError(error);
      log.error({ jobId: job.id, code }, "job could not be recorded");
      if (code !== "state_unavailable" || signal.aborted) return;
      await delay(RETRY_MS);
    }
  }
}
