// Dates and times of day in a zone. A date is YYYY-MM-DD, and a time of day HH:MM.
export const DAY_MS = 86_400_000;

/** What the zone's clocks show at a moment, as if that were a time in UTC. */
function clockAt(ms: number, timeZone: string | undefined): number {
  const name = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }).format(ms);
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(name) ?? [];
  return ms + (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

export const dateAt = (ms: number, timeZone?: string): string => new Date(clockAt(ms, timeZone)).toJSON().slice(0, 10);

export const timeOfDayAt = (ms: number, timeZone?: string): string =>
  new Date(clockAt(ms, timeZone)).toJSON().slice(11, 16);

export const addDays = (date: string, days: number): string => dateAt(Date.parse(date) + days * DAY_MS, "UTC");

/** When the clocks first show a time. One that they skip comes as much later as they jump. */
export function momentOf(date: string, time: string, timeZone?: string): number {
  const wanted = Date.parse(`${date}T${time}Z`);
  const byOffsetAt = (ms: number): number => wanted - (clockAt(ms, timeZone) - ms);
  const [before, after] = [byOffsetAt(wanted - DAY_MS), byOffsetAt(wanted + DAY_MS)];
  return [before, after].find((moment) => clockAt(moment, timeZone) === wanted) ?? before;
}
