import { existsSync } from "node:fs";
import { type Env, stateDirectory, storePath } from "@hermes-action/base";
import type { Store } from "@hermes-action/jobs";

/** Lends the process's store, for tables that no method governs. */
export async function withStore<T>(env: Env, work: (store: Store) => T | Promise<T>): Promise<T> {
  // Loaded late, since most commands that import this module never open the store.
  const { acquireStore, releaseStore } = await import("./store.js");
  const store = await acquireStore(env);
  try {
    return await work(store);
  } finally {
    releaseStore(store, { close: false });
  }
}

/** Opens the store if there is one, which ends the work of dead processes and applies deadlines. */
export async function recoverStore(env: Env): Promise<void> {
  if (existsSync(storePath(stateDirectory(env)))) await withStore(env, () => {});
}
