import { stateDirectory } from "@hermes-action/base";
import type { Store } from "@hermes-action/jobs";
import type { Scope } from "../scope.js";
import { ensureWorker } from "../worker/start.js";
import { onceUpgradable } from "../worker/upgrade.js";
import { flushAudit } from "./audit.js";
import { holdUntilClosed, release, share } from "./shared-store.js";
import { keepUp } from "./upkeep.js";

const TEND_EVERY_MS = 500;

/** A caller together with the store. */
export interface Desk extends Scope {
  store: Store;
  /** Does the upkeep and revives the worker, unless that was done a moment ago. */
  tend(): void;
}

export async function atDesk<T>(scope: Scope, operation: (desk: Desk) => T | Promise<T>): Promise<T> {
  const directory = stateDirectory(scope.env);
  const shared = await onceUpgradable(directory, () => share(directory));
  const { store } = shared;
  holdUntilClosed(scope, directory);
  const tend = (): void => {
    if (performance.now() - shared.tendedAt < TEND_EVERY_MS) return;
    keepUp(store);
    if (store.needsWorker()) ensureWorker(directory, scope.env);
    shared.tendedAt = performance.now();
  };
  try {
    tend();
    const result = await operation({ ...scope, store, tend });
    flushAudit(store);
    // The operation may have left an approval to deliver, or a pipeline with more to do.
    if (store.messages.any() || store.runs.anyDue()) ensureWorker(directory, scope.env);
    return result;
  } finally {
    release(scope, shared);
  }
}
