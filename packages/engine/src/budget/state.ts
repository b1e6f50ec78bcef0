// Where the month's budget stands. It is worked out from the records each time, so nothing has to have looked before.
import { type Budget, chooseMonth, type Env, invalidRequest, type Month, unlessRefused } from "@hermes-action/base";
import type { Store } from "@hermes-action/jobs";
import { addUp, modelCostIn } from "@hermes-action/runtime/home";
import { assertAuditWritable, audit, auditingRefusal } from "../context/audit.js";
import type { Context } from "../context/context.js";
import { iso } from "../views/times.js";
import { countedCosts, inUsd } from "./counted-costs.js";
import { hostSince } from "./host-age.js";
import { type BudgetRules, budgetRulesOf } from "./rules.js";

/** A raise ends with its month, or when the manifest's own limit is changed. */
export function limitIn(store: Store, month: string, monthlyUsd: number): number {
  const raise = store.budgetRaises.find(month);
  return raise?.monthlyUsd === monthlyUsd ? raise.limitUsd : monthlyUsd;
}

function improvementsIn({ improvements }: Store, { from, until }: Month): number[] {
  return improvements.ids().flatMap((id) => {
    // The watchdog reports a damaged one.
    const run = unlessRefused(["store_corrupt"], () => improvements.find(id));
    return run && run.startedAt >= from && run.startedAt < until ? (run.estimatedUsd ?? []) : [];
  });
}

function countedUsd(rules: BudgetRules, store: Store, month: Month): number {
  const { settings } = rules;
  if (!settings.x && !settings.per_action) return 0;
  return inUsd(countedCosts(settings, store, month, hostSince({ ...rules, since: settings.since })));
}

type Clock = Store["clock"];

/** A clock that has jumped, in either direction, starts no other month. */
export const monthOf = ({ timeZone }: { timeZone?: string }, clock: Clock): Month =>
  chooseMonth(undefined, clock.believed(), timeZone);

/** Hermes stamps its costs by the clock as it is. While that is ahead, they lie past the end of the month. */
export const withCostsAhead = (month: Month, clock: Clock): Month => ({
  ...month,
  until: Math.max(month.until, clock.now() + 1),
});

export function budgetUnder(rules: BudgetRules, store: Store): Budget {
  const { root, monthlyUsd, included, fixedUsd } = rules;
  const month = monthOf(rules, store.clock);
  const span = withCostsAhead(month, store.clock);
  const { usd, hasUnpriced, unreadable } = modelCostIn(root, span, included);
  const spentUsd = addUp([usd, ...fixedUsd, ...improvementsIn(store, span), countedUsd(rules, store, span)]);
  const limitUsd = limitIn(store, month.name, monthlyUsd);
  const state = { spentUsd, isSpent: spentUsd >= limitUsd, hasUnpriced, unreadable };
  return { month: month.name, endsAt: iso(month.until), monthlyUsd, limitUsd, ...state };
}

export function budgetOf(env: Env, store: Store): Budget | undefined {
  const rules = budgetRulesOf(env);
  return rules && budgetUnder(rules, store);
}

export async function show(context: Context): Promise<Budget | null> {
  const rules = budgetRulesOf(context.env);
  return rules ? budgetUnder(rules, await context.store()) : null;
}

/** Sets this month's limit. A second call may also take back a raise that was too high. */
export function raise(context: Context, { usd }: { usd: number }): Promise<Budget> {
  return auditingRefusal(context, async (target) => {
    const rules = budgetRulesOf(context.env);
    if (!rules) throw invalidRequest("There is no budget to raise.", "Set budget.monthly_usd in host.yaml.");
    const { monthlyUsd, manifest } = rules;
    if (usd < monthlyUsd)
      throw invalidRequest(
        `USD ${usd} is below the monthly limit of USD ${monthlyUsd}.`,
        `Give the month's new limit, not the amount to add. To lower it, change budget.monthly_usd in ${manifest}.`,
      );
    assertAuditWritable(target.origin);
    const store = await context.store();
    store.budgetRaises.put({ id: monthOf(rules, store.clock).name, monthlyUsd, limitUsd: usd });
    audit(context, target, { phase: "budget_raised", outcome: `USD ${usd}` });
    store.changes.announce();
    return budgetUnder(rules, store);
  });
}
