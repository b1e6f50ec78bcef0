import { BridgeError } from "@hermes-action/base";
import { isFinished, type JobRecord } from "@hermes-action/jobs";
import { actorOf } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { type Job, jobView } from "../record/views.js";
import { parseId } from "../resolve/options.js";
import type { Scope } from "../scope.js";
import { stopUnattended } from "./orphan.js";
import { waitForJob } from "./wait.js";

// How long past the grace period an owner may take to stop its job.
const PATIENCE_MS = 3000;

/** False if the request could not be written, as on a full disk. A running job must be stoppable even then. */
function askOwner(desk: Desk, job: JobRecord): boolean {
  try {
    desk.store.cancel(job.id, actorOf(desk));
    return true;
  } catch (error) {
    if (job.process && error instanceof BridgeError && error.code === "state_unavailable") return false;
    throw error;
  }
}

/** Returns once the job has stopped. One that has already finished is returned as it is. */
export function cancel(scope: Scope, id: string): Promise<Job> {
  return atDesk(scope, async (desk) => {
    const found = desk.store.jobs.find(parseId(id), scope.visibleTo);
    const limitMs = scope.config.runtime.kill_grace_seconds * 1000 + PATIENCE_MS;
    const job = askOwner(desk, found) ? await waitForJob(desk, found.id, { limitMs }) : found;
    if (isFinished(job.status))
      return { ...jobView(job), warnings: desk.store.content.report(job.id, { offset: 0, bytes: 0 })?.warnings ?? [] };

    // The owner is suspended, or could not be told.
    const outcome = job.process
      ? (stopUnattended(job.process) ?? "Hermes is being stopped directly.")
      : "The work may go on.";
    return { ...jobView(job), warnings: [`The process that runs this job has not ended it. ${outcome}`] };
  });
}
