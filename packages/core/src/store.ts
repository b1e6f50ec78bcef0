// One store for each process and state directory.
import { type Env, stateDirectory } from "@hermes-action/base";
import { attachWorker, recover } from "@hermes-action/engine/direct";
import { Store } from "@hermes-action/jobs";
import { keepListening } from "./worker/listening.js";
import { workerControl } from "./worker/start.js";
import { onceUpgradable } from "./worker/upgrade.js";

const stores = new Map<string, { store: Store; calls: number; env: Env }>();

function current(directory: string, env: Env, recovers: boolean): Store {
  let open = stores.get(directory);
  if (!open?.store.isCurrent()) {
    if (open?.calls === 0) open.store.close();
    stores.delete(directory);
    open = { store: new Store(directory), calls: 0, env };
    attachWorker(open.store, workerControl(directory, env));
    stores.set(directory, open);
  }
  if (recovers) recover(open.store);
  open.calls++;
  return open.store;
}

export function acquireStore(env: Env, { recovers = true } = {}): Promise<Store> {
  const directory = stateDirectory(env);
  return onceUpgradable(directory, () => current(directory, env, recovers));
}

export function releaseStore(store: Store, { close }: { close: boolean }): void {
  const open = stores.get(store.directory);
  if (open?.store !== store) return;
  keepListening(store, open.env);
  if (--open.calls > 0 || !close) return;
  stores.delete(store.directory);
  store.close();
}

export function scrubStore(env: Env): void {
  stores.get(stateDirectory(env))?.store.scrub();
}
