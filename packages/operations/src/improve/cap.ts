// A run's cap, and its cost in the month's budget.
import { BridgeError } from "@hermes-action/base";
import { withStore } from "@hermes-action/core/internal";
import { budget } from "@hermes-action/engine";
import type { Store } from "@hermes-action/jobs";
import { formatMoney } from "../format.js";
import type { Host } from "../host.js";
import { CapReached } from "./gepa/meter.js";
import type { Run } from "./runs.js";

/** What the month's budget leaves for this run in all. */
function roomFor({ env }: Host, store: Store, { id }: Run): number {
  const month = budget.budgetOf(env, store);
  if (!month) return Number.POSITIVE_INFINITY;
  return month.limitUsd - month.spentUsd + (store.improvements.find(id)?.estimatedUsd ?? 0);
}

/** A run that could not get to its end for the money is not begun. */
export async function capFor(host: Host, run: Run, statedUsd: number, leastUsd: number): Promise<number> {
  const room = await withStore(host.env, (store) => roomFor(host, store, run));
  const needs = `The optimiser needs about ${formatMoney(leastUsd)} for its shortest run`;
  if (statedUsd < leastUsd) {
    const message = `${needs}, and improvement.max_cost_usd is ${statedUsd}.`;
    throw new BridgeError("invalid_config", message, "Raise it, or name a cheaper improvement.model.");
  }
  if (room >= leastUsd) return Math.min(statedUsd, room);
  const message = `${needs}, and the month's budget has ${formatMoney(Math.max(0, room))} left.`;
  throw new BridgeError("budget_spent", message, "Wait for the next month, or run: hermes-action budget raise USD");
}

/** On disk before the call, so that a run which is killed counts for no less than it cost. */
export function reserve(host: Host, run: Run, usd: number): Promise<void> {
  return withStore(host.env, (store) => {
    store.pause.assertAbsent();
    if (usd > roomFor(host, store, run)) throw new CapReached();
    store.improvements.put({ ...run, estimatedUsd: usd });
  });
}
