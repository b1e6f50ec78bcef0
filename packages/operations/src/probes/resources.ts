import { existsSync, statfsSync, statSync } from "node:fs";
import { isResponsive, pass, warn } from "@hermes-action/base";
import { localeOf } from "@hermes-action/config";
import { budget } from "@hermes-action/engine";
import { Clock } from "@hermes-action/jobs";
import { addUp, modelUseSources, profileHome } from "@hermes-action/runtime/home";
import { formatMoney } from "../format.js";
import { profileNames, unfinishedUnder } from "../host.js";
import { readRuns } from "../improve/runs.js";
import { limitIn } from "../usage/limit.js";
import { budgetedServices } from "../usage/services.js";
import { spendingIn } from "../usage/spending.js";
import { problem, worded } from "../worded.js";
import { type Finding, limitsOf, type View } from "./probe.js";

/** A disk that hovers around the limit must not alert again and again. */
const RECOVERY_MARGIN = 1.1;
const ASK_X_MS = 3600_000;

export async function checkDisks({ host, isOpen }: View): Promise<Finding> {
  // A vault that hangs is reported by whatever needs it.
  const vault = host.config.vault && (await isResponsive(host.config.vault.path)) ? host.config.vault.path : undefined;
  const places = Object.entries({ disk: host.root, "disk:state": host.state, "disk:vault": vault });
  const devices = new Set<number>();
  return places.flatMap(([id, path]) => {
    if (!path || !existsSync(path) || devices.has(statSync(path).dev)) return [];
    devices.add(statSync(path).dev);
    const { bavail, bsize, blocks } = statfsSync(path);
    // Some file systems of sync clients report no size at all.
    if (blocks === 0) return [];
    const freeGb = (bavail * bsize) / 1e9;
    const limit = limitsOf(host).min_free_gb;
    const free = freeGb.toFixed(1);
    if (freeGb >= limit * (isOpen(id) ? RECOVERY_MARGIN : 1)) return worded("pass", id, (t) => t.diskFree(path, free));
    return problem(id, (t) => t.diskFull(path, free, limit));
  });
}

export async function checkBudget({ host, now, cache, isOpen }: View): Promise<Finding> {
  const marks = unfinishedUnder(host, "budget");
  if (marks) return [warn("budget", `The budget is not watched. ${marks}`)];
  const monthlyUsd = host.manifest.budget?.monthly_usd;
  if (monthlyUsd === undefined) return [];
  const clock = new Clock(host.state);
  const month = budget.monthOf({ timeZone: host.manifest.timezone }, clock);
  const span = budget.withCostsAhead(month, clock);
  const limit = await limitIn(host, month, monthlyUsd);
  const sources = profileNames(host).flatMap((profile) => modelUseSources(profileHome(host.root, profile)));
  const improvements = await readRuns(host.env);
  const key = `budget:${month.name}:${improvements.runs.filter((run) => run.estimatedUsd !== undefined).length}`;
  const { totals, models, findings } = cache.of(key, sources, () => spendingIn(host, span, improvements));
  const counted = await budgetedServices(host, month, { now, maxAgeMs: ASK_X_MS });
  const spentUsd = addUp([totals.USD, budget.inUsd(counted.services)]);
  const spent = `${formatMoney(spentUsd)} of the budget of ${formatMoney(limit)} is spent in ${month.name}.`;
  const state = { spentUsd, limitUsd: limit, endsAt: new Date(month.until).toISOString() };
  if (spentUsd >= limit)
    return [problem("budget", (_, language) => budget.spentNotice(state, { ...localeOf(host.config), language }))];
  // A profile or a run that cannot be read may hold the rest.
  if (findings.some(({ status }) => status === "fail")) return undefined;
  if (improvements.faults.length > 0 && isOpen("budget")) return undefined;
  const doubts = findings.filter(({ id }) => id.startsWith("cost:")).map(({ detail }) => detail);
  if (counted.services.some(({ amount }) => amount === null))
    doubts.push(...counted.findings.map(({ detail }) => detail));
  if (doubts.length > 0) return [warn("budget", [spent, ...doubts].join("\n"))];
  const unpriced = new Set(
    models.flatMap(({ provider, model, basis }) => (basis === "unknown" ? `${provider} ${model}` : [])),
  );
  if (unpriced.size === 0) return [pass("budget", spent)];
  const names = [...unpriced].sort().join(", ");
  return [
    warn("budget", `What is known of ${month.name} is within the budget, but Hermes has no price for: ${names}.`),
  ];
}
