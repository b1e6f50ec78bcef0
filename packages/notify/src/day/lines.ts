// One line for an action, a group of like actions, or an approval.
import {
  type DayAction,
  type DayApproval,
  formatTime,
  groupBy,
  type Locale,
  shortId,
  visibleLine,
} from "@hermes-action/base";
import { clip } from "@hermes-action/channels";
import { formatAmount, isPlainAmount, totalsOf } from "@hermes-action/policy/tools";
import { TEXTS } from "./texts.js";

const NAMED_RECIPIENTS = 3;

/** `count` is how many things it stands for. */
export interface Line {
  text: string;
  count: number;
}

export const brief = (text: string, limit = 40): string => clip(visibleLine(text), limit);

/** By currency. What is no plain number stands apart, so that it cannot cancel a payment. */
export function totalOf(actions: readonly DayAction[], { language }: Locale): string {
  const totals = totalsOf(actions.flatMap(({ amount }) => amount ?? []));
  const inOrder = [...totals.filter(isPlainAmount), ...totals.filter((amount) => !isPlainAmount(amount))];
  return clip(inOrder.map((amount) => formatAmount(amount, language)).join(TEXTS[language].separator), 200);
}

function authorityOf(actions: readonly DayAction[], { language }: Locale): string | undefined {
  const t = TEXTS[language];
  const { allowedBy, approvalId = "" } = actions[0] ?? {};
  if (allowedBy === undefined || allowedBy === "policy") return allowedBy && t.policy;
  const [, kind, name = ""] = /^(grant|gate|task):(.*)$/s.exec(allowedBy) ?? [];
  if (kind === "gate") return t.gate(brief(name));
  if (kind === "grant" || kind === "task") return t[kind](shortId(name));
  const yeses = new Set(actions.map((action) => action.approvalId)).size;
  return yeses > 1 ? t.yeses(brief(allowedBy), yeses) : t.yes(brief(allowedBy), shortId(approvalId));
}

const toolOf = ({ server, tool }: DayAction): string => brief([server, tool].filter(Boolean).join(" "), 60);
const noted = (text: string, notes: readonly (string | undefined)[]): string =>
  notes.some(Boolean) ? `${text} [${notes.filter(Boolean).join(" · ")}]` : text;

export function actionLine(action: DayAction, locale: Locale): Line {
  const what = action.headline ? brief(action.headline[locale.language], 300) : toolOf(action);
  // The id is for looking up what went wrong.
  const id = action.status === "done" ? undefined : shortId(action.id);
  return { text: noted(what, [id, authorityOf([action], locale)]), count: 1 };
}

/** Money first, then the largest groups. */
export function groupedLines(actions: readonly DayAction[], locale: Locale): Line[] {
  const t = TEXTS[locale.language];
  const pays = (group: readonly DayAction[]): number => Number(group.some(({ amount }) => amount));
  const groups = groupBy(actions, ({ allowedBy, server, tool }) => JSON.stringify([allowedBy, server, tool]));
  return [...groups.values()]
    .sort((a, b) => pays(b) - pays(a) || b.length - a.length)
    .map((group) => {
      if (group.length === 1) return actionLine(group[0], locale);
      const names = [...new Set(group.flatMap(({ recipients }) => recipients))];
      const named = names.slice(0, NAMED_RECIPIENTS).map((name) => brief(name));
      const what = `${group.length} × ${toolOf(group[0])}${names.length > 0 ? t.to(named, names.length - named.length) : ""}`;
      const text = [what, totalOf(group, locale)].filter(Boolean).join(t.separator);
      return { text: noted(text, [authorityOf(group, locale)]), count: group.length };
    });
}

export function approvalLine(approval: DayApproval, locale: Locale, { isOpen }: { isOpen: boolean }): Line {
  const { id, kind, name, headline, actions, expiresAt } = approval;
  const t = TEXTS[locale.language];
  const what = headline ? brief(headline[locale.language], 300) : `${t.kinds[kind]}: ${brief(name)}`;
  const until = isOpen ? t.until(formatTime(Date.parse(expiresAt), locale)) : undefined;
  return { text: noted(`${what}${actions > 1 ? t.andMore(actions - 1) : ""}`, [shortId(id), until]), count: 1 };
}
