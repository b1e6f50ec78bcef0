import { type Check, fail, faultOf, type Month, warn } from "@hermes-action/base";
import {
  addUp,
  isIncluded,
  profileHome,
  readModelUse,
  sessionsPath,
  type Tally,
  tryHermesConfig,
} from "@hermes-action/runtime/home";
import { routesOf } from "../fallbacks.js";
import { type Host, profileNames, profilesOnMachine } from "../host.js";
import type { Runs } from "../improve/runs.js";
import { costliestFirst, type ModelUse, usesOf } from "./models.js";
import { sinceOf } from "./services.js";

/** A cost that nobody metered. */
export interface Estimate {
  kind: "fixed" | "improvement";
  name: string;
  amount: number;
  currency: string;
  basis: "estimated";
}

export interface Spending {
  models: ModelUse[];
  estimates: Estimate[];
  /** By currency. They are never added together. */
  totals: { USD: number } & Record<string, number>;
  /** What could not be counted. */
  findings: Check[];
}

export function byCurrency(amounts: readonly { amount: number | null; currency: string }[]): Spending["totals"] {
  const totalOf = (wanted: string): number => addUp(amounts.map((one) => (one.currency === wanted && one.amount) || 0));
  return { USD: 0, ...Object.fromEntries(amounts.map(({ currency }) => [currency, totalOf(currency)])) };
}

function impossibleCosts(profile: string, tallies: readonly Tally[]): Check[] {
  const [first, ...others] = tallies.filter(({ impossibleCost }) => impossibleCost !== undefined);
  if (!first) return [];
  const more = others.length > 0 ? ` So are ${others.length} more.` : "";
  const cost = `USD ${first.impossibleCost?.slice(0, 30)} for the session ${first.sessionId} of ${profile}`;
  return [warn(`cost:${profile}`, `Hermes has recorded ${cost}. That cannot be true, and is left out.${more}`)];
}

function profileSpending(host: Host, profile: string, month: Month): Pick<Spending, "models" | "findings"> {
  const [id, home] = [`sessions:${profile}`, profileHome(host.root, profile)];
  const included = host.manifest.budget?.included_providers ?? [];
  try {
    const tallies = readModelUse(home, month);
    if (!tallies) {
      const missing = warn(id, `${sessionsPath(home)} does not exist, so nothing is counted for ${profile}.`);
      return { models: [], findings: Object.hasOwn(host.manifest.profiles, profile) ? [missing] : [] };
    }
    const uncounted = addUp(tallies.map((one) => (isIncluded(one, included) ? (one.estimatedUsd ?? 0) : 0)));
    const doubt = `Hermes estimates USD ${uncounted.toFixed(2)} for sessions of ${profile} that count as included. If they went on with a fallback, that was billed.`;
    const findings = [...(uncounted >= 0.005 ? [warn(id, doubt)] : []), ...impossibleCosts(profile, tallies)];
    const { isFallback } = routesOf(host, profile, tryHermesConfig(home));
    return { models: usesOf(profile, tallies, included, isFallback), findings };
  } catch (error) {
    return { models: [], findings: [fail(id, `Nothing is counted for ${profile}. ${faultOf(error)}`)] };
  }
}

export function spendingIn(host: Host, month: Month, { runs, faults }: Runs): Spending {
  const profiles = profileNames(host).map((profile) => profileSpending(host, profile, month));
  const models = profiles.flatMap((one) => one.models).sort(costliestFirst);
  const fixed = month.until > sinceOf(host) ? (host.manifest.budget?.fixed ?? []) : [];
  const improvements = runs.flatMap(({ skill, profile, startedAt, estimatedUsd: amount }): Estimate[] => {
    if (amount === undefined || startedAt < month.from || startedAt >= month.until) return [];
    const name = `Improving ${skill} of ${profile}`;
    return [{ kind: "improvement", name, amount, currency: "USD", basis: "estimated" }];
  });
  const estimates = [
    ...fixed.map((cost): Estimate => ({ kind: "fixed", ...cost, basis: "estimated" })),
    ...improvements,
  ];
  const amounts = [...models.map(({ costUsd }) => ({ currency: "USD", amount: costUsd ?? 0 })), ...estimates];
  const totals = byCurrency(amounts);
  const uncounted = faults.map((fault) => warn("improvements", `An improvement run is not counted. ${fault}`));
  const { fault } = profilesOnMachine(host);
  const unlisted = fault ? [fail("profiles", fault)] : [];
  return {
    models,
    estimates,
    totals,
    findings: [...unlisted, ...profiles.flatMap((one) => one.findings), ...uncounted],
  };
}
