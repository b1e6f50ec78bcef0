// What X and Stripe say that they have counted. Both are only read.
import { DAY_MS, dateAt, messageOf } from "@hermes-action/base";
import type { ServiceReport } from "@hermes-action/jobs";
import { addUp, type Span } from "@hermes-action/runtime/home";
import * as v from "valibot";

const TIMEOUT_MS = 15_000;
/** As far back as X looks. */
const X_DAYS = 90;
const MAX_PAGES = 200;
// Stripe's own lists, which are not ISO 4217's. Every other currency has two decimals.
const NO_DECIMALS = /^(BIF|CLP|DJF|GNF|JPY|KMF|KRW|MGA|PYG|RWF|VND|VUV|XAF|XOF|XPF)$/;
const THREE_DECIMALS = /^(BHD|JOD|KWD|OMR|TND)$/;
/** Transactions that are a fee as a whole, such as for Billing or Radar. */
const FEE_TYPES = ["stripe_fee", "stripe_fx_fee", "tax_fee"];
const SALES = /^(charge|charge_failure|partial_capture_reversal|refund|refund_failure|dispute|dispute_reversal)$/;

export interface Access {
  root: string;
  key: string;
}

// X sends its counts as text.
const count = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.digits(), v.toNumber())]),
  v.safeInteger(),
  v.minValue(0),
);
const day = v.object({ date: v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d/)), usage: count });
const XUsage = v.object({ data: v.object({ daily_project_usage: v.object({ usage: v.optional(v.array(day), []) }) }) });

const minorUnits = v.pipe(v.number(), v.safeInteger());
const Transactions = v.object({
  has_more: v.boolean(),
  data: v.array(
    v.object({
      id: v.string(),
      type: v.string(),
      reporting_category: v.string(),
      currency: v.pipe(v.string(), v.regex(/^[a-z]{3}$/), v.toUpperCase()),
      amount: minorUnits,
      fee: minorUnits,
    }),
  ),
});
type Transaction = v.InferOutput<typeof Transactions>["data"][number];

/** No error quotes the answer, in which a service may repeat the key. */
async function get<T>(
  { root, key }: Access,
  path: string,
  query: Record<string, string>,
  shape: v.GenericSchema<unknown, T>,
): Promise<T> {
  if (!/^[!-~]+$/.test(key)) throw new Error("The key has a character that no key has.");
  const url = `${root.replace(/\/+$/, "")}${path}?${new URLSearchParams(query)}`;
  const request = { headers: { authorization: `Bearer ${key}` }, redirect: "error" } as const;
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: unknown) => {
    throw new Error(`It cannot be reached: ${messageOf(error)}.`);
  });
  const body: unknown = await response.json().catch(() => undefined);
  const fix = [401, 403].includes(response.status) ? ` Check the key, and that it may read ${path}.` : "";
  if (!response.ok) throw new Error(`It answered with HTTP ${response.status}.${fix}`);
  const parsed = v.safeParse(shape, body);
  if (!parsed.success) throw new Error("Its answer is not in the form that was expected.");
  return parsed.output;
}

/** Days that X has forgotten are kept from the earlier report. */
export async function askX(
  access: Access,
  now: number,
  earlier?: ServiceReport,
): Promise<Pick<ServiceReport, "reads" | "from">> {
  const query = { days: String(X_DAYS), "usage.fields": "daily_project_usage" };
  const { data } = await get(access, "/2/usage/tweets", query, XUsage);
  const fresh = data.daily_project_usage.usage.map(({ date, usage }) => [date.slice(0, 10), usage] as const);
  const from = Date.parse(dateAt(now - (X_DAYS - 1) * DAY_MS, "UTC"));
  const joinsUp = (earlier?.asOf ?? 0) >= from + DAY_MS;
  return { reads: { ...earlier?.reads, ...Object.fromEntries(fresh) }, from: (joinsUp && earlier?.from) || from };
}

function byCurrency(
  transactions: readonly Transaction[],
  unitsIn: (one: Transaction) => number,
): Record<string, number> {
  const sums = new Map<string, number>();
  for (const one of transactions) sums.set(one.currency, (sums.get(one.currency) ?? 0) + unitsIn(one));
  const unitsOf = (currency: string): number =>
    NO_DECIMALS.test(currency) ? 1 : THREE_DECIMALS.test(currency) ? 1000 : 100;
  return Object.fromEntries([...sums].map(([currency, sum]) => [currency, addUp([sum / unitsOf(currency)])]));
}

export async function askStripe(access: Access, span: Span): Promise<Pick<ServiceReport, "fees" | "income" | "from">> {
  const seconds = (time: number): string => String(Math.floor(time / 1000));
  const query = { limit: "100", "created[gte]": seconds(span.from), "created[lt]": seconds(span.until) };
  const all: Transaction[] = [];
  for (let page = 0; page < MAX_PAGES; page++) {
    const last = all.at(-1);
    const next = last ? { ...query, starting_after: last.id } : query;
    const { data, has_more: hasMore } = await get(access, "/v1/balance_transactions", next, Transactions);
    all.push(...data);
    if (hasMore) continue;
    return {
      from: span.from,
      fees: byCurrency(all, ({ type, amount, fee }) => fee - (FEE_TYPES.includes(type) ? amount : 0)),
      income: byCurrency(all, ({ reporting_category: category, amount }) => (SALES.test(category) ? amount : 0)),
    };
  }
  throw new Error(`The month has more than ${MAX_PAGES * 100} transactions.`);
}
