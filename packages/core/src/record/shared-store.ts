import { Store } from "@hermes-action/jobs";
import { isAgent, type Scope } from "../scope.js";

/** Calls that overlap share a connection. */
export interface Shared {
  store: Store;
  users: number;
  tendedAt: number;
}

const open = new Map<string, Shared>();
const holders = new WeakSet<AbortSignal>();
// A closed connection keeps its memory until a full garbage collection, and a server would gather hundreds of them.
let resting: Store | undefined;

function connect(directory: string): Store {
  const store = resting;
  resting = undefined;
  if (store?.directory === directory && store.resume()) return store;
  store?.close();
  return new Store(directory);
}

export function share(directory: string): Shared {
  const shared = open.get(directory) ?? { store: connect(directory), users: 0, tendedAt: Number.NEGATIVE_INFINITY };
  open.set(directory, shared);
  shared.users++;
  return shared;
}

export function release({ caller }: Scope, shared: Shared): void {
  const { store } = shared;
  if (--shared.users > 0) return;
  open.delete(store.directory);
  // Nothing of ours stays open in somebody else's program.
  if (caller.transport === "library" || resting) {
    store.close();
    return;
  }
  store.rest();
  resting = store;
}

/** An agent's bridge lasts for one tool call. Emptying the store's log between its steps would hold up the worker. */
export function holdUntilClosed(scope: Scope, directory: string): void {
  const { caller, closing } = scope;
  if (!isAgent(caller) || closing.aborted || holders.has(closing)) return;
  holders.add(closing);
  const shared = share(directory);
  closing.addEventListener("abort", () => release(scope, shared));
}
