// What an approval follows from: an earlier one that was edited, or is asked for again.
import type { Locale } from "@hermes-action/base";
import type { ApprovalContent, ApprovalRecord, Store } from "@hermes-action/jobs";
import { describeEdit } from "./changes.js";
import { TEXTS } from "./texts.js";
import { warningsOn } from "./warnings.js";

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
