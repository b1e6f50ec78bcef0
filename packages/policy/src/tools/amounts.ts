import { type Amount, isRecord, type Language, own, parseJson } from "@hermes-action/base";
import { clipLine } from "./clip.js";
import type { Parts } from "./table.js";
import { TEXTS } from "./texts.js";

const DECIMAL = /^\d{1,30}(\.\d{1,18})?$/;
const CURRENCY = /^[a-z]{3}$/i;

/** An argument, or with a dot a field of one. */
function valueAt(path: string | undefined, values: ReadonlyMap<string, string>): string | undefined {
  const [name = "", field] = path?.split(".") ?? [];
  const text = path === undefined ? undefined : values.get(name);
  if (text === undefined || text === "" || text === "null") return undefined;
  if (field === undefined) return text;
  const outer = parseJson(text);
  const inner = isRecord(outer) ? own(outer, field) : undefined;
  return typeof inner === "string" || Number.isSafeInteger(inner) ? String(inner) : undefined;
}

function withPoint(digits: string, places: number): string {
  const padded = digits.padStart(places + 1, "0");
  return places === 0 ? digits : `${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

export function amountOf({ amount }: Parts, values: ReadonlyMap<string, string>): Amount | undefined {
  const value = valueAt(amount?.value, values);
  if (!amount || value === undefined) return undefined;
  const named = valueAt(amount.currency, values);
  const currency = named === undefined ? {} : { currency: CURRENCY.test(named) ? named.toUpperCase() : named };
  if (!amount.minorUnits) return { value, ...currency };
  const places = own(amount.minorUnits, currency.currency ?? "");
  return places !== undefined && /^\d{1,30}$/.test(value)
    ? { value: withPoint(value, places), ...currency }
    : { value, ...currency, inMinorUnits: true };
}

/** Whether it is a number and a currency's code, and so loses nothing when it is formatted. */
export const isPlainAmount = ({ value, currency = "XXX" }: Amount): boolean =>
  DECIMAL.test(value) && CURRENCY.test(currency);

/** Such as `USD 1,200.50`. No digit is rounded, and what is no number or no currency stands in quotes. */
export function formatAmount({ value, currency, inMinorUnits }: Amount, language: Language): string {
  const quoted = (text: string): string => clipLine(JSON.stringify(text), 40);
  const number = DECIMAL.test(value)
    ? value.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en"))
    : quoted(value);
  const code = currency === undefined || CURRENCY.test(currency) ? currency : quoted(currency);
  return inMinorUnits ? TEXTS[language].minorUnits(number, code) : [code, number].filter(Boolean).join(" ");
}

/** One sum for each currency. What is no plain number, such as a negative one, stays apart and so offsets nothing. */
export function totalsOf(amounts: readonly Amount[]): Amount[] {
  const sums = new Map<string, Amount>();
  for (const amount of amounts.filter(isPlainAmount)) {
    const key = `${amount.currency} ${amount.inMinorUnits}`;
    const terms = [amount.value, sums.get(key)?.value ?? "0"].map((value) => value.split("."));
    const places = Math.max(...terms.map(([, fraction = ""]) => fraction.length));
    const sum = terms.reduce((all, [whole, fraction = ""]) => all + BigInt(whole + fraction.padEnd(places, "0")), 0n);
    sums.set(key, { ...amount, value: withPoint(String(sum), places) });
  }
  return [...amounts.filter((amount) => !isPlainAmount(amount)), ...sums.values()];
}
