// What the engine needs from the process that drains the queue. Whoever opens a store says how to reach it.
import type { Store } from "@hermes-action/jobs";
import { flushAudit } from "./context/audit.js";

export interface WorkerControl {
  /** The program that our plugin talks to. */
  linkCommand: readonly string[];
  /** Of the Hermes that the process was started for. */
  hermesRoot: string;
  /** Starts a worker unless one is running. It throws if none can be started. */
  start(): void;
  /** Throws if the worker fails each time that it starts. */
  assertCanStart(): void;
}

/** An approval that has waited this long gets a Hermes that waits with it. A script's yes comes sooner. */
export const FRESH_APPROVAL_MS = 3000;

/** A worker that has seen it stays for it, so later calls need not ask. */
function hasFreshApproval(store: Store): boolean {
  const [latest] = store.approvals.awaitingCommit(1);
  return latest !== undefined && Math.abs(Date.now() - latest.createdAt) < FRESH_APPROVAL_MS;
}

const controls = new WeakMap<Store, WorkerControl>();

/** The one step after each transaction: its events go to the audit log, and a worker is there for what it left. */
export function afterCommit(store: Store): void {
  try {
    for (const path of store.audit.paths()) flushAudit(store, path);
    if (store.needsWorker() || hasFreshApproval(store)) startWorker(store);
  } catch {
    // The transaction stands. Both are tried again after the next one, and whoever depends on either checks it.
  }
}

export function attachWorker(store: Store, control: WorkerControl): void {
  controls.set(store, control);
  store.afterCommit(() => afterCommit(store));
}

/** Also called before work is accepted, so that a worker is there even if we die right after. */
export function startWorker(store: Store): void {
  controls.get(store)?.start();
}

/** For a waiter, who would otherwise wait for ever. */
export function assertWorkerCanStart(store: Store): void {
  controls.get(store)?.assertCanStart();
}

export function hermesRootOf(store: Store): string | undefined {
  return controls.get(store)?.hermesRoot;
}

export function linkCommandOf(store: Store): readonly string[] {
  return controls.get(store)?.linkCommand ?? [];
}
