// An action in its parts, for a page to lay out.
import { compact, formatTime, type Locale, own } from "@hermes-action/base";
import type { ActionRecord, Store } from "@hermes-action/jobs";
import { type CallDescription, describeCall, freeTextOf, instantOf } from "@hermes-action/policy/tools";
import { callOf } from "../calls/stored.js";
import { isGrantable } from "../grants/offer.js";
import { askerOf } from "../views/approvals.js";
import { coveredByAmount, inOrder, labelOf } from "../views/arguments.js";
import { describeFiles } from "../views/files.js";
import { RECEIPT_TEXTS } from "../views/receipt-texts.js";
import { iso, isoIfSet } from "../views/times.js";
import { warningsOn } from "../views/warnings.js";
import type { ActionPage, ActionRow, Field } from "./shapes.js";

type Call = NonNullable<ReturnType<typeof callOf>>;

/** An action, with its call while its arguments are kept. */
export interface Described {
  action: ActionRecord;
  call?: Call;
  description?: CallDescription;
}

export function described(action: ActionRecord, locale: Locale): Described {
  const call = callOf(action);
  return { action, call, description: call && describeCall(call, locale) };
}

function rowOf({ action, description }: Described, { language }: Locale): ActionRow {
  const { id, status, code, profile, server, tool, allowedBy, note } = action;
  return compact({
    ...{ id, status, code, profile, server, tool, allowedBy },
    kind: description?.kind ?? "other",
    headline: description?.headline ?? [server, tool].filter(Boolean).join(" "),
    why: code && RECEIPT_TEXTS[language].code(code),
    at: iso(action.finishedAt ?? action.startedAt ?? action.proposedAt),
    note: note && { ...note, at: iso(note.at) },
  });
}

export const actionRow = (action: ActionRecord, locale: Locale): ActionRow => rowOf(described(action, locale), locale);

function fieldsOf(call: Call, description: CallDescription, locale: Locale): Field[] {
  const { recipients, amount, text } = description.arguments;
  const partOf = (name: string): Field["part"] =>
    recipients.includes(name) ? "recipient" : amount.includes(name) ? "amount" : text.includes(name) ? "text" : "other";
  return inOrder(call, description).map(([name, json]) => {
    const time = instantOf(call.values.get(name) ?? "");
    const localTime = time === undefined ? undefined : formatTime(time, locale);
    return compact({ name, json, part: partOf(name), label: labelOf(name, description, locale.language), localTime });
  });
}

type ToolTypes = NonNullable<ReturnType<Store["content"]["toolTypes"]>>;

/** Lays out the actions of one page, and reads each profile's tools once. `earlier` is what an edit turned into one. */
export function actionPages(store: Store, locale: Locale): (one: Described, earlier?: ActionRecord) => ActionPage {
  const read = new Map<string, ToolTypes>();
  const typesOf = (profile: string): ToolTypes => {
    const types = read.get(profile) ?? store.content.toolTypes(profile) ?? {};
    read.set(profile, types);
    return types;
  };
  return (one, earlier) => actionPage(store, one, locale, typesOf, earlier);
}

function actionPage(
  store: Store,
  one: Described,
  locale: Locale,
  typesOf: (profile: string) => ToolTypes,
  earlier?: ActionRecord,
): ActionPage {
  const { action, call, description } = one;
  const { status, position, directory, gate, result, approvalId, profile, name } = action;
  const before = earlier && callOf(earlier)?.entries;
  const isOpen = status === "proposed";
  return compact({
    ...rowOf(one, locale),
    ...{ position, directory, gate, result, approvalId },
    jobId: action.jobId ?? action.commitJobId,
    startedAt: isoIfSet(action.startedAt),
    askedBy: askerOf(action, locale.language),
    fields: call && description && fieldsOf(call, description, locale),
    amount: description?.amount && { text: description.amount.text, covers: coveredByAmount(description) },
    types: (isOpen && own(typesOf(profile), name)) || {},
    before: before && Object.fromEntries(before),
    files: describeFiles(action.files, locale.language),
    warnings: isOpen ? Object.values(warningsOn(store, action, locale)).flatMap((warning) => warning ?? []) : [],
    freeText: call && isGrantable(action) ? freeTextOf(call) : undefined,
  });
}
