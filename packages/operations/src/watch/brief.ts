// The daily brief. It goes into the outbox in the transaction that notes its day, so no day has two.
import { verifyLog } from "@hermes-action/audit";
import {
  addDays,
  auditPath,
  DAY_MS,
  type Day,
  dateAt,
  faultOf,
  formatTime,
  homeDirectory,
  momentOf,
  pass,
} from "@hermes-action/base";
import { localeOf } from "@hermes-action/config";
import { type Client, withStore } from "@hermes-action/core/internal";
import type { Store } from "@hermes-action/jobs";
import { dayText, PendingAlerts } from "@hermes-action/notify";
import { alertChannels } from "../alerts.js";
import type { Host } from "../host.js";
import type { Finding } from "../probes/probe.js";
import { TEXTS, type Texts } from "../texts.js";
import { problem } from "../worded.js";

const ID = "brief";

const zoneOf = ({ manifest, config }: Host): string | undefined => manifest.timezone ?? config.timezone;

/** The day of the latest brief whose time has come. One that the host slept through is thus sent late, not never. */
function dueDate(host: Host, at: string, now: number): string {
  const today = dateAt(now, zoneOf(host));
  return momentOf(today, at, zoneOf(host)) <= now ? today : addDays(today, -1);
}

/** One that was sent by a clock far ahead must not silence all that follow. */
function lastBrief({ controls }: Store, now: number): ReturnType<Store["controls"]["lastBrief"]> {
  const last = controls.lastBrief();
  return last && last.until < now + DAY_MS ? last : undefined;
}

/** The last brief's head exposes a log that was rewritten since. */
function auditNotes({ env }: Host, head: string | undefined, t: Texts): string[] {
  try {
    const { problems } = verifyLog(auditPath(env, homeDirectory(env)), head);
    return problems.some(({ code }) => code !== "head_dropped") ? [t.auditBroken(head)] : [];
  } catch {
    return [t.auditUnreadable];
  }
}

function alertsFor(host: Host, date: string, day: Day, next: number, lastHead: string | undefined): PendingAlerts {
  const locale = { ...localeOf(host.config), timeZone: day.timeZone };
  const t = TEXTS[locale.language];
  const title = [t.brief, ...auditNotes(host, lastHead, t)].join("\n");
  const alerts = new PendingAlerts();
  for (const channel of alertChannels(host)) {
    const text = dayText(day, locale, { detail: channel === "slack" ? "counts" : "phone", isSpan: true });
    alerts.add(channel, `${ID} ${date}`, `${title}\n${text}\n\n${t.nextBrief(formatTime(next, locale))}`);
  }
  return alerts;
}

/** Puts the brief into the outbox if one is due. Only the holder of `watch`'s lock may call it. */
export async function queueBrief(host: Host, client: Client, now: number): Promise<Finding> {
  const at = host.manifest.brief?.at;
  if (at === undefined || alertChannels(host).length === 0) return [];
  const [timeZone, date] = [zoneOf(host), dueDate(host, at, now)];
  try {
    const last = await withStore(host.env, (store) => lastBrief(store, now));
    const isDue = !last || last.date < date;
    const next = momentOf(addDays(isDue ? date : last.date, 1), at, timeZone);
    if (isDue) {
      const day = await client.call("record.since", {
        from: new Date(last?.until ?? now - DAY_MS).toISOString(),
        timeZone,
      });
      const alerts = alertsFor(host, date, day, next, last?.auditHead);
      const sent = { id: ID, date, until: Date.parse(day.until), auditHead: day.auditHead } as const;
      await withStore(host.env, (store) => alerts.commit(store, () => store.controls.put(sent)));
    }
    return [pass(ID, `The next brief is due at ${new Date(next).toISOString()}.`)];
  } catch (error) {
    return [problem(ID, (t) => t.noBrief(faultOf(error)))];
  }
}

/** When the next brief falls due, so that a long `alerts.interval` does not hold it up. */
export function nextBriefAt(host: Host, now: number): number {
  const at = host.manifest.brief?.at;
  return at === undefined ? Number.POSITIVE_INFINITY : momentOf(addDays(dueDate(host, at, now), 1), at, zoneOf(host));
}
