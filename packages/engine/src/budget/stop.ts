// What the budget stops: new work on a provider that is not included.
import { BridgeError, type Budget, type Env, type RunSettings } from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import type { JobRecord, Store } from "@hermes-action/jobs";
import {
  activeProfile,
  DEFAULT_PROFILE,
  homeFor,
  isIncluded,
  tryHermesConfig,
  valueAt,
} from "@hermes-action/runtime/home";
import { isManaged } from "@hermes-action/runtime/hook";
import type { Context } from "../context/context.js";
import { type BudgetRules, budgetRulesOf } from "./rules.js";
import { budgetOf, budgetUnder, limitIn, monthOf } from "./state.js";
import { TEXTS, whyStopped } from "./texts.js";

const RECOUNT_MS = 60_000;
const REREAD_MS = 2000;

export type Work = Pick<RunSettings, "profile" | "provider">;

const profileOf = (env: Env, { profile }: Work): string => profile ?? activeProfile(env) ?? DEFAULT_PROFILE;

/** A provider that cannot be told counts as metered. */
function isMetered(env: Env, { included }: BudgetRules, { profile, provider }: Work): boolean {
  const used = provider ?? valueAt(tryHermesConfig(homeFor(env, profile)), ["model", "provider"]);
  return typeof used !== "string" || !isIncluded({ provider: used }, included);
}

/** A profile whose records cannot be read could spend without limit. */
const stops = ({ isSpent, unreadable }: Budget, profile: string): boolean => isSpent || unreadable.includes(profile);

/** The budget, if it stops this work. */
export function stoppingBudget(env: Env, store: Store, work: Work, count = budgetUnder): Budget | undefined {
  const rules = budgetRulesOf(env);
  const budget = rules && isMetered(env, rules, work) ? count(rules, store) : undefined;
  return budget && stops(budget, profileOf(env, work)) ? budget : undefined;
}

/** Tells of any work whether the budget lets it start. It counts once, now. */
export function affordable(env: Env, store: Store): (work: Work) => boolean {
  const rules = budgetRulesOf(env);
  const budget = rules && budgetUnder(rules, store);
  return (work) => !rules || !budget || !isMetered(env, rules, work) || !stops(budget, profileOf(env, work));
}

const refusalOf = (env: Env, budget: Budget, profile = ""): BridgeError =>
  new BridgeError("budget_spent", ...whyStopped(budget, profile, { ...userLocale(env), language: "en" }));

export function budgetRefusal(env: Env, store: Store, work: Work): BridgeError | undefined {
  const budget = stoppingBudget(env, store, work);
  return budget && refusalOf(env, budget, profileOf(env, work));
}

/** For work that is metered whatever the providers. */
export function assertNotSpent(env: Env, store: Store): void {
  const budget = budgetOf(env, store);
  if (budget?.isSpent) throw refusalOf(env, budget);
}

export function assertWithinBudget(env: Env, store: Store, work: Work): void {
  const refusal = budgetRefusal(env, store, work);
  if (refusal) throw refusal;
}

/** For whoever queues work that will have to wait. */
export function budgetWarnings(env: Env, store: Store, work: Work): string[] {
  const refusal = budgetRefusal(env, store, work);
  return refusal ? [`It waits in the queue. ${refusal.message} ${refusal.hint}`] : [];
}

/** A commit calls no model. */
const modelWorkOf = (store: Store, { id, kind }: JobRecord): (Work & { env: Env }) | undefined =>
  kind === "commit" ? undefined : store.content.routeOf(id);

export function waitsForBudget(store: Store, job: JobRecord): boolean {
  const work = modelWorkOf(store, job);
  return work !== undefined && stoppingBudget(work.env, store, work) !== undefined;
}

/**
 * For the worker, which asks about every queued job each second. What is spent stays spent, so that is counted again
 * only now and then, or when the rules, the limit or the month have changed.
 */
export function queueBudget(store: Store): (job: JobRecord) => boolean {
  let last: { key: string; at: number; budget: Budget } | undefined;
  const count = (rules: BudgetRules): Budget => {
    const { name } = monthOf(rules, store.clock);
    const key = JSON.stringify([rules, name, limitIn(store, name, rules.monthlyUsd)]);
    if (!last?.budget.isSpent || last.key !== key || performance.now() - last.at > RECOUNT_MS)
      last = { key, at: performance.now(), budget: budgetUnder(rules, store) };
    return last.budget;
  };
  // Jobs for the same profile and provider share a no, so that a long queue does not read the files for each.
  const stoppedAt = new Map<string, number>();
  return (job) => {
    const work = modelWorkOf(store, job);
    if (!work) return true;
    const key = JSON.stringify([work.env.HERMES_HOME, work.env.HOME, work.profile, work.provider]);
    if (performance.now() - (stoppedAt.get(key) ?? -Infinity) < REREAD_MS) return false;
    if (!stoppingBudget(work.env, store, work, count)) return true;
    stoppedAt.set(key, performance.now());
    return false;
  };
}

/** For the plugin: those of these providers that a managed profile may not call now, and the reply for a chat. */
export async function stoppedProviders(
  context: Context,
  { profile, providers }: { profile: string; providers: string[] },
): Promise<{ stopped: string[]; reply?: string }> {
  const { env } = context;
  const rules = isManaged(env, profile) ? budgetRulesOf(env) : undefined;
  const metered = rules ? providers.filter((provider) => isMetered(env, rules, { provider })) : [];
  const budget = rules && metered.length > 0 ? budgetUnder(rules, await context.store()) : undefined;
  if (!budget || !stops(budget, profile)) return { stopped: [] };
  const locale = userLocale(env);
  const [why, fix] = whyStopped(budget, profile, locale);
  return { stopped: metered, reply: [why, TEXTS[locale.language].unanswered, fix].join("\n") };
}
