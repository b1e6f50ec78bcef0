import { setTimeout as delay } from "node:timers/promises";
import { Changes, UpgradeBlocked } from "@hermes-action/jobs";
import { askToRetire, lastWorker } from "./presence.js";

const RETRY_MS = 200;
const HANDOVER_MS = 5000;

/**
 * Opens the store, which an older release's worker keeps from being migrated for as long as it lives: for half a
 * day, if it waits for an answer on Telegram. One that runs no job is asked to leave. With a signal, running jobs
 * are waited for too.
 */
export async function onceUpgradable<T>(directory: string, open: () => T, patience?: AbortSignal): Promise<T> {
  const deadline = performance.now() + HANDOVER_MS;
  for (;;) {
    try {
      return open();
    } catch (error) {
      if (!(error instanceof UpgradeBlocked)) throw error;
      if (patience ? patience.aborted : error.jobsRunning || performance.now() > deadline) throw error;
      const worker = lastWorker(directory);
      if (worker && !error.jobsRunning) {
        askToRetire(directory, worker);
        new Changes(directory).announce();
      }
      await delay(RETRY_MS);
    }
  }
}
