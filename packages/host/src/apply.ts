import { BridgeError } from "@hermes-action/base";
import { claimsOf, closeRecord, openRecord, type Progress, withSteps } from "./change/bookkeeping.js";
import { type Change, isService } from "./change/change.js";
import { type LastApply, readLedger, saveLedger } from "./change/ledger.js";
import { exclusively, type Outcome, perform, type Watcher } from "./change/perform.js";
import type { Machine } from "./machine/machine.js";
import { type HostOptions, openWishes, type Plan, type PlanView, planFor, planView } from "./plan.js";
import { serviceManager } from "./services/choose.js";
import { same } from "./slots/slot.js";

export interface Consent extends Watcher {
  /** Gets the plan before anything is written, and throws to stop. */
  review(plan: PlanView): Promise<void>;
}

export interface Applied extends PlanView {
  /** No step failed, and it was not stopped. */
  ok: boolean;
  changes: Outcome[];
}

export function assertManageable(machine: Machine, changes: readonly Change[]): void {
  const { program } = serviceManager(machine);
  if (machine.has(program) || !changes.some(({ address }) => isService(address) && address.kind !== "tailscale"))
    return;
  const hint = "Nothing has changed. Run this on the host itself, or take the services out of the manifest.";
  throw new BridgeError("host_failed", `Services need ${program}, which is not on PATH.`, hint);
}

export function appliedView(view: PlanView, outcomes: Outcome[]): Applied {
  return {
    ...view,
    ok: outcomes.every(({ status, action }) => status === "done" || action === "conflict"),
    changes: outcomes,
  };
}

async function progressOf(changes: readonly Change[], outcomes: readonly Outcome[]): Promise<Progress> {
  const states = new Map<Change, ReturnType<Progress>>();
  for (const [index, change] of changes.entries()) {
    const status = outcomes[index]?.status;
    const isAsBefore = async (): Promise<boolean> => same(await change.slot.read(), change.before);
    if (status === "done") states.set(change, "done");
    else if (status === "failed" && !(await isAsBefore().catch(() => false))) states.set(change, "maybe");
  }
  return (change) => states.get(change) ?? "untouched";
}

/** Writes down what it is about to do before it does it, so that the next apply can finish it. */
export async function applyPlan(plan: Plan, watcher: Watcher): Promise<Applied> {
  const { machine, gateways, secretsUsed, ledger: planned } = plan.wishes;
  const { root } = machine;
  const stored = readLedger(root);
  const opened = openRecord(plan, stored);
  const ledger = { ...planned };
  const save = (progress: Progress, record: LastApply | undefined): void => {
    Object.assign(ledger, { claims: claimsOf(plan, progress), lastApply: record ?? stored.lastApply });
    if (!same(ledger, readLedger(root))) saveLedger(root, ledger);
  };
  const intended: Progress = () => "maybe";
  save(intended, withSteps(opened, plan, intended));
  const outcomes = await perform(
    { machine, ledger, changes: plan.changes, gateways, secrets: [...secretsUsed] },
    watcher,
  );
  const result = appliedView(planView(plan), outcomes);
  const progress = await progressOf(plan.changes, outcomes);
  const record = withSteps(opened, plan, progress);
  save(progress, record && closeRecord(root, record, result.ok));
  return result;
}

export function applyHost(options: HostOptions, consent: Consent): Promise<Applied> {
  return exclusively(options.env, async () => {
    const plan = await planFor(await openWishes(options), options);
    assertManageable(plan.wishes.machine, plan.changes);
    await consent.review(planView(plan));
    return applyPlan(plan, consent);
  });
}
