import { join } from "node:path";
import { BridgeError } from "@hermes-action/base";
import { type Change, isService } from "./change/change.js";
import { ANYTHING, type Claim, type LastApply, type Ledger, readLedger, saveLedger } from "./change/ledger.js";
import { exclusively, type Outcome, perform, type Watcher } from "./change/perform.js";
import { readText } from "./hermes/files.js";
import type { Machine } from "./machine/machine.js";
import { type HostOptions, openWishes, type Plan, type PlanView, planFor, planView } from "./plan.js";
import { serviceManager } from "./services/choose.js";
import { fingerprint, keyOf } from "./slots/slot.js";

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

/** Our claims once the changes that `isDone` names are made. For the others, the old and the new value are ours. */
function claimsAfter({ wishes, changes, released }: Plan, isDone: (change: Change) => boolean): Ledger["claims"] {
  const claims = { ...wishes.ledger.claims };
  const changeAt = new Map(changes.map((change) => [keyOf(change.address), change]));
  for (const key of released) delete claims[key];
  for (const [key, change] of changeAt) if (change.action === "remove" && isDone(change)) delete claims[key];
  for (const [key, { address, value, memo, unowned }] of wishes.all) {
    const [change, earlier] = [changeAt.get(key), claims[key]];
    if (unowned || change?.action === "conflict") continue;
    const creation = changeAt.get(keyOf({ kind: "profile", profile: address.profile, name: "" }));
    const prints =
      change && !isDone(change)
        ? [...(earlier?.accepted ?? []), fingerprint(change.before), ...(creation ? [ANYTHING] : [])]
        : [];
    const made = earlier?.made || change?.action === "create";
    claims[key] = { address, made, accepted: [...new Set([fingerprint(value), ...prints])], memo } satisfies Claim;
  }
  return claims;
}

/** An apply that was cut short and the one that finishes it are rolled back together. */
function recordOf({ wishes, changes }: Plan, stored: Ledger): LastApply | undefined {
  const isUndoable = ({ action, address }: Change): boolean =>
    action !== "conflict" && action !== "restart" && !wishes.all.get(keyOf(address))?.unowned;
  const steps = changes.filter(isUndoable);
  const resumed = stored.lastApply?.finished === false ? stored.lastApply : undefined;
  if (steps.length === 0 && !resumed) return undefined;
  const record: LastApply = structuredClone(
    resumed ?? { finished: false, steps: [], files: {}, claims: stored.claims, model: stored.model },
  );
  for (const { address, slot, before, after } of steps) {
    const earlier = record.steps.find((step) => keyOf(step.address) === keyOf(address));
    if (earlier) earlier.after = fingerprint(after);
    else record.steps.push({ address, before, after: fingerprint(after) });
    // After a crash, somebody may have edited the file in between, so its earlier bytes cannot be trusted.
    if (slot.sharedFile && !resumed)
      record.files[slot.sharedFile] ??= { before: readText(join(wishes.machine.root, slot.sharedFile)) };
  }
  return resumed ? { ...record, files: {} } : record;
}

/** Writes down what it is about to do before it does it, so that the next apply can finish it. */
export async function applyPlan(plan: Plan, watcher: Watcher): Promise<Applied> {
  const { machine, gateways, secretsUsed, ledger: planned } = plan.wishes;
  const stored = readLedger(machine.root);
  const record = recordOf(plan, stored);
  const ledger = { ...planned, claims: claimsAfter(plan, () => false), lastApply: record ?? stored.lastApply };
  const save = (): void => {
    if (fingerprint(ledger) !== fingerprint(readLedger(machine.root))) saveLedger(machine.root, ledger);
  };
  save();
  const outcomes = await perform(
    { machine, ledger, changes: plan.changes, gateways, secrets: [...secretsUsed] },
    watcher,
  );
  ledger.claims = claimsAfter(plan, (change) => outcomes[plan.changes.indexOf(change)]?.status === "done");
  if (record) {
    record.finished = !watcher.signal?.aborted;
    for (const [path, file] of Object.entries(record.files))
      file.after = fingerprint(readText(join(machine.root, path)));
  }
  save();
  return appliedView(planView(plan), outcomes);
}

export function applyHost(options: HostOptions, consent: Consent): Promise<Applied> {
  return exclusively(options.env, async () => {
    const plan = await planFor(await openWishes(options), options);
    assertManageable(plan.wishes.machine, plan.changes);
    await consent.review(planView(plan));
    return applyPlan(plan, consent);
  });
}
