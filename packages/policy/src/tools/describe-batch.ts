import { groupBy, type Language } from "@hermes-action/base";
import { formatAmount, totalsOf } from "./amounts.js";
import { clipLine } from "./clip.js";
import type { CallDescription } from "./describe.js";
import { KINDS } from "./table.js";
import { TEXTS } from "./texts.js";

const MAX_NAMES = 60;

const namesAmount = (call: CallDescription): boolean => call.amount !== undefined || call.arguments.amount.length > 0;

function describeGroup(calls: [CallDescription, ...CallDescription[]], language: Language): string {
  const [{ kind, tool, headline }] = calls;
  const texts = TEXTS[language];
  const amounts = calls.flatMap(({ amount }) => amount ?? []);
  if (calls.length === 1 && calls.some(namesAmount)) return headline;
  const counted = kind === "other" ? `${calls.length} × ${clipLine(tool, 64)}` : texts.kinds[kind](calls.length);
  const totals = totalsOf(amounts).map((total) => formatAmount(total, language));
  if (totals.length > 0) return texts.totalling(counted, totals.join(" + "), calls.length - amounts.length);
  const addresses = [...new Set(calls.flatMap(({ recipients }) => recipients.map(({ address }) => address)))];
  if (addresses.length === 0) return counted;
  const names = clipLine(addresses.join(", "), MAX_NAMES);
  return texts.to(counted, names.endsWith("…") ? texts.recipients(addresses.length) : names);
}

/** What calls add up to, a phrase for each kind. Money comes first and mail last, since a notification shows only the start. */
export function describeBatch(calls: readonly CallDescription[], language: Language): string[] {
  const rankOf = (call: CallDescription): number => KINDS.indexOf(call.kind) - (namesAmount(call) ? KINDS.length : 0);
  const sorted = calls.toSorted((one, other) => rankOf(one) - rankOf(other));
  const groups = groupBy(sorted, ({ kind, tool }) => (kind === "other" ? `tool ${tool}` : kind));
  return [...groups.values()].map((group) => describeGroup(group, language));
}
