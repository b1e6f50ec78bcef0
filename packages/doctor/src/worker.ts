import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type Check, pass, warn, workerLockPath } from "@hermes-action/base";
import { isLocked, Store } from "@hermes-action/jobs";

// Work that was accepted a moment ago has a worker that is still starting.
const START_TIME_MS = 3000;
const CHECK_EVERY_MS = 100;

function neglected(store: Store): string[] {
  const orphans = store.jobs.running().filter(({ owner }) => !owner || !store.owners.isAlive(owner));
  const queued = store.jobs.count("queued");
  const waiting = queued > 0 ? `${queued} job(s) are queued` : "A pipeline or a message is waiting";
  return [
    ...(store.needsWorker() && !isLocked(workerLockPath(store.directory))
      ? [`${waiting}, and no worker is running.`]
      : []),
    ...(orphans.length > 0 ? [`The process of ${orphans.length} running job(s) has died.`] : []),
  ];
}

/** It only reads: starting the worker would also start whatever is queued. */
export async function diagnoseWorker(directory: string): Promise<Check> {
  const store = new Store(directory);
  try {
    const deadline = performance.now() + START_TIME_MS;
    let faults = neglected(store);
    for (; faults.length > 0 && performance.now() < deadline; faults = neglected(store)) await delay(CHECK_EVERY_MS);
    if (faults.length === 0)
      return pass("worker", isLocked(workerLockPath(directory)) ? "It is running." : "It is not needed now.");
    const fix = `Run \`hermes-action jobs list\`, which recovers and restarts the queue. If this stays, see ${join(directory, "worker.log")}.`;
    return warn("worker", [...faults, fix].join(" "));
  } finally {
    store.close();
  }
}
