import { unlessFaulty } from "@hermes-action/base";
import { Cron } from "croner";

// Only the forms that mean the same to every version of Hermes.
const INTERVAL = /^every (\d{1,6}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?)$/i;
const FIELD = /^(\*|\d+(-\d+)?)(\/\d+)?(,\d+(-\d+)?(\/\d+)?)*$/;
const MOMENT = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;
const MINUTES: Readonly<Record<string, number>> = { m: 1, h: 60, d: 1440 };
const FORMS = 'five numeric cron fields such as "0 6 * * 1-5", "every 30m", or a time such as 2030-01-31T09:00+09:00';

function isCron(fields: readonly string[]): boolean {
  if (fields.length !== 5 || !fields.every((field) => FIELD.test(field))) return false;
  const runs = (some: readonly string[]): unknown =>
    unlessFaulty(() => new Cron(some.join(" "), { sloppyRanges: true }).nextRun());
  // Hermes also refuses a day that no chosen month has, whatever the weekday.
  return [fields, fields.with(4, "*")].every(runs);
}

/** One spelling for each schedule, which Hermes takes and gives back. Undefined if Hermes would not. */
export function plainSchedule(schedule: string): string | undefined {
  const fields = schedule.trim().split(/[ \t]+/);
  const text = fields.join(" ");
  const [, amount, unit = ""] = INTERVAL.exec(text) ?? [];
  const minutes = Number(amount) * (MINUTES[unit.charAt(0).toLowerCase()] ?? 0);
  if (minutes > 0) return `every ${minutes}m`;
  const day = MOMENT.exec(text)?.[1];
  // Date would turn 30 February into March.
  if (day) return new Date(day).toJSON()?.startsWith(day) ? new Date(text).toJSON() : undefined;
  return isCron(fields) ? text : undefined;
}

export function scheduleFault(schedule: string): string | undefined {
  if (plainSchedule(schedule)) return undefined;
  return INTERVAL.test(`every ${schedule}`)
    ? 'runs once on some versions of Hermes and repeats on others. Put "every" before it'
    : `is not a schedule that every Hermes takes. Write ${FORMS}`;
}

export function isPast(schedule: string, now: number): boolean {
  return MOMENT.test(schedule.trim()) && Date.parse(schedule.trim()) <= now;
}
