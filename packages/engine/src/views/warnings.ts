// What a person should know before a yes, beyond the arguments.
import { formatTime, type Locale } from "@hermes-action/base";
import type { ActionRecord, ApprovalContent, ApprovalRecord, Store } from "@hermes-action/jobs";
import { newRecipientsOf } from "../calls/recipients.js";
import { describeEdit } from "./changes.js";
import { inLine } from "./quote.js";
import { TEXTS } from "./texts.js";
import { iso } from "./times.js";

/** The latest equal action that was made, or that a person turned down. A revision's forerunner is no news. */
export function repeatOf(
  store: Store,
  action: ActionRecord,
): { id: string; status: ActionRecord["status"]; at: string } | undefined {
  const earlier = store.repeats.latest(
    action.hash,
    ["started", "done", "unknown", "rejected"],
    action.origin.requestId,
  );
  return earlier && { id: earlier.id, status: earlier.status, at: iso(earlier.finishedAt ?? earlier.startedAt ?? 0) };
}

/** Without a locale it is for a model or a program, which is not told whom the owner knows. */
export function warningsOn(
  store: Store,
  action: ActionRecord,
  locale?: Locale,
): { repeat?: string; firstTime?: string } {
  const texts = TEXTS[locale?.language ?? "en"];
  const earlier = repeatOf(store, action);
  const status = earlier?.status === "done" || earlier?.status === "rejected" ? earlier.status : "unknown";
  const repeat = earlier && texts.repeat[status](locale ? formatTime(Date.parse(earlier.at), locale) : earlier.at);
  if (!locale) return { repeat };
  const { addresses, since } = newRecipientsOf(store, action);
  if (addresses.length === 0) return { repeat };
  const names = addresses.map((one) => inLine(/^[^\s"]+$/.test(one) ? one : JSON.stringify(one), locale.language));
  return { repeat, firstTime: texts.firstTime(names.join(", "), since && formatTime(since, locale)) };
}

/** By its actions, which are kept for longer than the approval, and a long pause can outlast that. A task has none. */
function causeOfAskingAgain(store: Store, earlierId: string): "expired" | "grant" | "paused" {
  const allowedBy = store.actions.ofApproval(earlierId).find((action) => action.allowedBy)?.allowedBy;
  return allowedBy === undefined ? "expired" : allowedBy.startsWith("grant:") ? "grant" : "paused";
}

/** Why this approval looks like one that the person has seen. Empty if it is new. */
export function historyOf(
  store: Store,
  approval: ApprovalRecord,
  { subject }: ApprovalContent,
  { language }: Locale,
): string {
  const { id, askedAgainFrom } = approval;
  if (askedAgainFrom) return TEXTS[language].askedAgain[causeOfAskingAgain(store, askedAgainFrom)];
  return subject.kind === "calls" && subject.editedFrom ? describeEdit(store, subject.editedFrom, id, language) : "";
}

/** What a form that has room only for the calls must still say, a line each: their history, and who is new. */
export function cautionsOn(
  store: Store,
  approval: ApprovalRecord,
  content: ApprovalContent,
  timeZone?: string,
): string[] {
  const locale = { language: "en", timeZone } as const;
  const firstTimes = store.actions.ofApproval(approval.id).flatMap((action) => {
    const { firstTime } = warningsOn(store, action, locale);
    return firstTime ? `${action.position}. ${firstTime}` : [];
  });
  return [historyOf(store, approval, content, locale).replaceAll("\n", " "), firstTimes.join("; ")].filter(Boolean);
}
