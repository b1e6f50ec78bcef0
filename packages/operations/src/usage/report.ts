import { type Check, chooseMonth, compact, type Month, monthBefore, pick, warn } from "@hermes-action/base";
import { budget } from "@hermes-action/engine";
import type { HostSource } from "@hermes-action/host";
import { addUp } from "@hermes-action/runtime/home";
import { type Host, readHostOrBare, unfinishedUnder } from "../host.js";
import { type Runs, readRuns } from "../improve/runs.js";
import { type Figures, figuresIn } from "./figures.js";
import { limitIn } from "./limit.js";
import { type ModelUse, sumOf, sumsBy, type Use } from "./models.js";
import { type Services, servicesIn, sinceOf } from "./services.js";
import { byCurrency, type Spending, spendingIn } from "./spending.js";

/** The console asks for the report often. */
const MAX_AGE_MS = 60_000;

export interface UsageReport extends Pick<Spending, "estimates" | "totals">, Omit<Services, "findings"> {
  /** The part of `totals` that a provider or a service has reported as an amount. The rest is assumed. */
  measured: Spending["totals"];
  /** The month ended before there was a host, so only what Hermes recorded counts. */
  isBeforeHost: boolean;
  month: string;
  timezone: string;
  /** ISO 8601. `until` is the first instant of the next month. */
  from: string;
  until: string;
  /** One row for each profile, provider and model. */
  models: ModelUse[];
  byProfile: (Use & { profile: string })[];
  byProvider: (Use & { provider: string })[];
  byModel: (Use & { model: string })[];
  allModels: Use;
  budget?: { monthlyUsd: number; raisedToUsd?: number; spentUsd: number; exceeded: boolean };
  previous: Pick<UsageReport, "month" | "allModels" | "totals" | "measured" | "services" | "income" | "isBeforeHost">;
  operations: Figures;
  /** What could not be counted, and why. */
  findings: Check[];
}

type Costs = Spending & Services & Pick<UsageReport, "measured" | "isBeforeHost"> & { budgetedUsd: number };

async function costsIn(host: Host, month: Month, runs: Runs, now: number): Promise<Costs> {
  const spending = spendingIn(host, month, runs);
  const { services, income, findings } = await servicesIn(host, month, { now, maxAgeMs: MAX_AGE_MS });
  const models = spending.models.map(({ costUsd, basis }) => ({ amount: costUsd, currency: "USD", basis }));
  const all = [...models, ...spending.estimates, ...services];
  return {
    ...{ ...spending, services, income, findings: [...spending.findings, ...findings] },
    totals: byCurrency(all),
    measured: byCurrency(all.filter(({ basis }) => basis === "actual")),
    isBeforeHost: month.until <= sinceOf(host),
    // Stripe's fees grow with sales, which are no reason to stop work.
    budgetedUsd: addUp([spending.totals.USD, budget.inUsd(services.filter(({ source }) => source !== "stripe"))]),
  };
}

export async function usageReport(source: HostSource, stated: string | undefined, now: number): Promise<UsageReport> {
  const host = readHostOrBare(source);
  const month = chooseMonth(stated, now, host.manifest.timezone);
  const runs = await readRuns(host.env);
  const { models, findings, budgetedUsd, ...costs } = await costsIn(host, month, runs, now);
  const earlier = monthBefore(month);
  const before = await costsIn(host, earlier, runs, now);
  for (const key of ["budget", "timezone"]) {
    const marks = unfinishedUnder(host, key);
    if (marks) findings.push(warn(key, `The manifest's ${key} is left out. ${marks}`));
  }
  const monthlyUsd = host.manifest.budget?.monthly_usd;
  const limit = await limitIn(host, month, monthlyUsd ?? 0);
  const raised = limit !== monthlyUsd && { raisedToUsd: limit };
  return compact({
    month: month.name,
    timezone: month.timeZone,
    from: new Date(month.from).toISOString(),
    until: new Date(month.until).toISOString(),
    models,
    byProfile: sumsBy(models, "profile"),
    byProvider: sumsBy(models, "provider"),
    byModel: sumsBy(models, "model"),
    allModels: sumOf(models),
    ...costs,
    budget:
      monthlyUsd === undefined
        ? undefined
        : { monthlyUsd, ...raised, spentUsd: budgetedUsd, exceeded: budgetedUsd > limit },
    previous: {
      month: earlier.name,
      allModels: sumOf(before.models),
      ...pick(before, "totals", "measured", "services", "income", "isBeforeHost"),
    },
    operations: await figuresIn(host, month, source.cwd, findings),
    findings,
  });
}
