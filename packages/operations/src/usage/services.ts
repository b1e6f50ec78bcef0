// What services other than models have cost. Their reports are kept in the store, where the budget finds them too.
import { type Check, compact, DAY_MS, fail, faultOf, type Month, own, warn } from "@hermes-action/base";
import { readSecrets, secretsPath } from "@hermes-action/config";
import { withStore } from "@hermes-action/core/internal";
import { budget } from "@hermes-action/engine";
import { RUN_LIFETIME_MS, type ServiceReport } from "@hermes-action/jobs";
import type { Host } from "../host.js";
import { type Access, askStripe, askX } from "./service-apis.js";

const NAMES = { x: "X", stripe: "Stripe" } as const;
const ROOTS = { x: "https://api.x.com", stripe: "https://api.stripe.com" } as const;
type Service = keyof typeof NAMES;

export interface ServiceCost {
  source: Service | "receipts";
  name: string;
  /** Null if the service has not said. */
  amount: number | null;
  currency: string;
  /** `actual`: the amount is measured. `estimated`: `count` is, and `unitPrice` is assumed. */
  basis: "actual" | "estimated" | "unknown";
  count?: number;
  unitPrice?: number;
  /** When the service was last heard from, in ISO 8601. */
  asOf?: string;
}

export interface Services {
  services: ServiceCost[];
  /** Sales through Stripe, less refunds and disputes, by currency. */
  income: Record<string, number>;
  findings: Check[];
}

export interface MaxAge {
  now: number;
  /** A report that is younger than this is not asked for again. */
  maxAgeMs: number;
}

export const sinceOf = ({ root, path, manifest }: Host): number =>
  budget.hostSince({ root, manifest: path, since: manifest.budget?.since, timeZone: manifest.timezone });

function accessTo({ manifest, config, env }: Host, service: Service, findings: Check[]): Access | undefined {
  const settings = manifest.budget?.[service];
  if (!settings) return undefined;
  const path = secretsPath(config, env);
  const key = own(readSecrets(path), settings.key_env);
  if (key) return { key, root: settings.api_root ?? ROOTS[service] };
  const fix = `Add ${settings.key_env} to ${path}, or take budget.${service} out of the manifest.`;
  findings.push(warn(service, `${NAMES[service]} is not counted. ${fix}`));
  return undefined;
}

/** A fault is kept beside the last figures, so that neither hides the other. */
async function refreshed(
  host: Host,
  { id, question, until }: { id: string; question: unknown; until: number },
  { now, maxAgeMs }: MaxAge,
  ask: (earlier?: ServiceReport) => Promise<Partial<ServiceReport>>,
): Promise<ServiceReport> {
  const { earlier, asked } = await withStore(host.env, (store) => ({
    earlier: store.serviceReports.find(id),
    asked: store.actions.fingerprint(JSON.stringify(question)),
  }));
  const isFinal = (earlier?.asOf ?? 0) > until + DAY_MS && !earlier?.fault;
  if (earlier?.asked === asked && (isFinal || Math.abs(now - earlier.triedAt) < maxAgeMs)) return earlier;
  const outcome = await ask(earlier).then(
    (figures) => ({ ...figures, asOf: now, fault: undefined }),
    (error: unknown) => ({ fault: faultOf(error) }),
  );
  const report = compact({ ...earlier, ...outcome, id, asked, triedAt: now });
  await withStore(host.env, (store) => store.serviceReports.put(report));
  return report;
}

const timeOf = ({ asOf }: ServiceReport): string | undefined => (asOf ? new Date(asOf).toISOString() : undefined);

function faultsOf(service: Service, report: ServiceReport): Check[] {
  if (!report.fault) return [];
  const state = report.asOf ? `is counted only up to ${timeOf(report)}` : "is not counted";
  return [warn(service, `${NAMES[service]} ${state}. ${report.fault}`)];
}

const unknown = (source: Service, name: string): ServiceCost => ({
  source,
  name,
  amount: null,
  currency: "USD",
  basis: "unknown",
});

/** Those that count against the budget: reads on X, and actions that have a price. */
export async function budgetedServices(host: Host, month: Month, age: MaxAge): Promise<Omit<Services, "income">> {
  const settings = host.manifest.budget;
  const findings: Check[] = [];
  if (!settings?.x && !settings?.per_action) return { services: [], findings };
  const since = sinceOf(host);
  const from = Math.max(month.from, since);
  const access = accessTo(host, "x", findings);
  const about = { id: "x", question: access, until: month.until };
  const report = access && (await refreshed(host, about, age, (earlier) => askX(access, age.now, earlier)));
  const counted = await withStore(host.env, (store) => budget.countedCosts(settings, store, month, since));
  const services = counted.map(
    (cost): ServiceCost =>
      compact({ ...cost, basis: "estimated", asOf: cost.source === "x" && report ? timeOf(report) : undefined }),
  );
  if (report) findings.push(...faultsOf("x", report));
  if (settings.per_action && from < age.now - RUN_LIFETIME_MS)
    findings.push(warn("receipts", `Receipts are kept for a limited time, so some of ${month.name} may be missing.`));
  const isForgotten = (report?.from ?? 0) > from + DAY_MS;
  if (isForgotten) findings.push(warn("x", `X no longer reports all of ${month.name}.`));
  if (!report || (!isForgotten && (report.asOf ?? 0) >= from)) return { services, findings };
  // A count of nothing would pass for one that was measured.
  const known = services.filter(({ source, count }) => source !== "x" || count);
  return { services: [...known, unknown("x", "Posts read on X, not reported")], findings };
}

async function stripeIn(host: Host, month: Month, age: MaxAge): Promise<Services> {
  const findings: Check[] = [];
  const access = accessTo(host, "stripe", findings);
  if (!access) return { services: [], income: {}, findings };
  const span = { from: Math.max(month.from, sinceOf(host)), until: month.until };
  const about = { id: `stripe:${month.name}`, question: [access, span], until: month.until };
  const report = await refreshed(host, about, age, () => askStripe(access, span));
  const name = "Stripe's fees";
  const fees = Object.entries(report.fees ?? {});
  const services = (fees.length > 0 ? fees : [["USD", 0] as const]).map(
    ([currency, amount]): ServiceCost => ({
      source: "stripe",
      name,
      amount,
      currency,
      basis: "actual",
      asOf: timeOf(report),
    }),
  );
  return {
    services: report.fees ? services : [unknown("stripe", name)],
    income: report.income ?? {},
    findings: faultsOf("stripe", report),
  };
}

/** Nothing for a month before the host, or one that has not begun. */
export async function servicesIn(host: Host, month: Month, age: MaxAge): Promise<Services> {
  const none = { services: [], income: {}, findings: [] };
  if (month.until <= sinceOf(host) || month.from > age.now) return none;
  try {
    const [counted, stripe] = await Promise.all([budgetedServices(host, month, age), stripeIn(host, month, age)]);
    return {
      services: [...counted.services, ...stripe.services],
      income: stripe.income,
      findings: [...counted.findings, ...stripe.findings],
    };
  } catch (error) {
    return { ...none, findings: [fail("services", `X, Stripe and priced actions are not counted. ${faultOf(error)}`)] };
  }
}
