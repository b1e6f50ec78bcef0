import type { Env } from "@hermes-action/base";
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
