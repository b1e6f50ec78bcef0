// What a person should know before a yes, beyond the arguments.
import { formatTime, type Locale } from "@hermes-action/base";
import type { ActionRecord, Store } from "@hermes-action/jobs";
import { newRecipientsOf } from "../calls/recipients.js";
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
