import { BridgeError } from "@hermes-action/base";
import { claimsOf, closeRecord, openRecord, type StepStates, withSteps } from "./bookkeeping.js";
import { type Change, isService } from "./change/change.js";
import { type LastApply, readHostState, saveHostState } from "./change/host-state.js";
import { exclusively, type Observer, type Outcome, perform } from "./change/perform.js";
import type { Machine } from "./machine/machine.js";
import { type HostOptions, openDesiredState, type Plan, type PlanView, planFor, planView } from "./plan.js";
import { same } from "./resources/resource.js";

export interface Reviewer extends Observer {
  /** Gets the plan before anything is written, and throws to stop. */
  review(plan: PlanView): Promise<void>;
}

export interface Applied extends PlanView {
  /** No step failed, and it was not stopped. */
  ok: boolean;
  changes: Outcome[];
}

export function assertManageable(machine: Machine, changes: readonly Change[]): void {
  const { program } = machine.services;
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

async function progressOf(changes: readonly Change[], outcomes: readonly Outcome[]): Promise<StepStates> {
  const states = new Map<Change, ReturnType<StepStates>>();
  for (const [index, change] of changes.entries()) {
    const status = outcomes[index]?.status;
    const isAsBefore = async (): Promise<boolean> => same(await change.resource.read(), change.before);
    if (status === "done") states.set(change, "done");
    else if (status === "failed" && !(await isAsBefore().catch(() => false))) states.set(change, "maybe");
  }
  return (change) => states.get(change) ?? "untouched";
}

/** Writes down what it is about to do before it does it, so that the next apply can finish it. */
export async function applyPlan(plan: Plan, observer: Observer, { canRollBack = true } = {}): Promise<Applied> {
  const { machine, gateways, secretsUsed, hostState: planned } = plan.desired;
  const { root } = machine;
  const stored = readHostState(root);
  const opened = openRecord(plan, stored);
  const hostState = { ...planned };
  const save = (progress: StepStates, record: LastApply | undefined): void => {
    Object.assign(hostState, {
      claims: claimsOf(plan, progress),
      lastApply: (canRollBack && record) || stored.lastApply,
    });
    if (!same(hostState, readHostState(root))) saveHostState(root, hostState);
  };
  const intended: StepStates = () => "maybe";
  save(intended, withSteps(opened, plan, intended));
  const outcomes = await perform(
    { machine, hostState, changes: plan.changes, gateways, secrets: [...secretsUsed] },
    observer,
  );
  const result = appliedView(planView(plan), outcomes);
  const progress = await progressOf(plan.changes, outcomes);
  const record = withSteps(opened, plan, progress);
  save(progress, record && closeRecord(root, record, result.ok));
  return result;
}

export function applyHost(options: HostOptions, reviewer: Reviewer): Promise<Applied> {
  return exclusively(options.env, async () => {
    const plan = await planFor(await openDesiredState(options), options);
    assertManageable(plan.desired.machine, plan.changes);
    await reviewer.review(planView(plan));
    return applyPlan(plan, reviewer);
  });
}
