import { unlessRefused } from "@hermes-action/base";
import { emptyReport, type Store } from "@hermes-action/jobs";
import { endCallsOfDeadCallers } from "./calls/caller.js";
import { askAgainForCommits, followEstop } from "./pause/state.js";
import { stopWithoutOwner } from "./run/orphan.js";
import { NOT_RUN_AGAIN } from "./run/run-hermes.js";
import { afterCommit, hermesRootOf } from "./worker.js";

const RECOVER_EVERY_MS = 500;

const recoveredAt = new WeakMap<Store, number>();

function interruptOrphans(store: Store): void {
  const running = store.jobs.running();
  const owners = [...new Set(running.map(({ owner }) => owner))];
  const dead = owners.filter((owner) => !owner || !store.owners.isAlive(owner));
  for (const { id } of running.filter(({ owner }) => dead.includes(owner))) {
    store.atomically(() => {
      // The owner may have finished the job and left since it was listed, or another process may have been here.
      const { status, process, cancelledBy } = store.jobs.find(id);
      if (status !== "running") return;
      const doubt = process === undefined ? undefined : stopWithoutOwner(process);
      const warnings = doubt ? [NOT_RUN_AGAIN, doubt] : [NOT_RUN_AGAIN];
      const report = { ...emptyReport(), warnings, mayStillBeRunning: !!doubt };
      store.jobs.end(
        id,
        cancelledBy ? { status: "cancelled", exitCode: 130, report } : { status: "interrupted", report },
      );
    });
  }
}

function applyPause(store: Store): void {
  const root = hermesRootOf(store);
  if (root) followEstop(store, root);
  // A yes to a held call may have met the pause on its way.
  if (store.pause.current() && store.jobs.openCommits().some(({ status }) => status === "queued"))
    store.atomically(() => askAgainForCommits(store));
}

/** Ends the work of dead processes, applies deadlines and retention, and restarts the queue, unless just done. */
export function recover(store: Store): void {
  if (performance.now() - (recoveredAt.get(store) ?? Number.NEGATIVE_INFINITY) < RECOVER_EVERY_MS) return;
  // A full disk, or one damaged row, must not keep anyone from reading or cancelling the rest.
  for (const step of [applyPause, interruptOrphans, endCallsOfDeadCallers, () => store.sweep(), afterCommit])
    unlessRefused(["state_unavailable", "store_corrupt"], () => step(store));
  recoveredAt.set(store, performance.now());
}

/** Yields at once and after each change, until the time is up or the signal aborts. */
export async function* watchStore(
  store: Store,
  { signal, limitMs }: { signal: AbortSignal; limitMs?: number },
): AsyncGenerator<void> {
  // Our own timer, since a signal from AbortSignal.timeout can be collected before it fires once it is combined.
  const late = new AbortController();
  const timer = limitMs === undefined ? undefined : setTimeout(() => late.abort(), limitMs);
  try {
    for await (const _ of store.changes.follow(AbortSignal.any([late.signal, signal]))) {
      // A waiter may be the only one left to notice that the worker has died.
      recover(store);
      yield;
    }
  } finally {
    clearTimeout(timer);
  }
}
