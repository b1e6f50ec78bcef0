import { BridgeError } from "@hermes-action/base";
import { notice, type Store } from "@hermes-action/jobs";
import { NOT_RUN_AGAIN } from "../run/carry-out.js";
import { stopUnattended } from "../run/orphan.js";
import { flushAudit } from "./audit.js";

function recoverOrphans(store: Store): void {
  const running = store.jobs.running();
  const dead = new Set(
    [...new Set(running.map(({ owner }) => owner))].filter((owner) => !owner || !store.owners.isAlive(owner)),
  );
  for (const { id } of running.filter(({ owner }) => dead.has(owner))) {
    store.atomically(() => {
      // The owner may have finished the job and left since it was listed, or another process may have been here.
      const { status, process } = store.jobs.find(id);
      if (status !== "running") return;
      const doubt = process === undefined ? undefined : stopUnattended(process);
      const report = { ...notice(NOT_RUN_AGAIN), mayStillBeRunning: doubt !== undefined };
      if (doubt) report.warnings.push(doubt);
      store.approvals.withdrawCallsOf(id);
      store.jobs.end(id, { status: "interrupted", report });
    });
  }
}

/** What any process does on its way: settle the jobs of the dead, apply deadlines and retention, write the log. */
export function keepUp(store: Store): void {
  try {
    recoverOrphans(store);
    store.sweep();
    flushAudit(store);
  } catch (error) {
    // Upkeep that cannot be written, as on a full disk, must not keep anyone from reading or cancelling.
    if (!(error instanceof BridgeError) || error.code !== "state_unavailable") throw error;
  }
}
