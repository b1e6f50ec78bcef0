import { dateAt, momentOf } from "./calendar.js";
import { invalidRequest } from "./errors.js";

/** A calendar month in a time zone. It holds the instants from `from` up to, and without, `until`. */
export interface Month {
  /** Such as 2030-01. */
  name: string;
  timeZone: string;
  from: number;
  until: number;
}

/** Months since the year 0. */
function indexAt(time: number, timeZone: string): number {
  const [year = 0, month = 0] = dateAt(time, timeZone).split("-").map(Number);
  return year * 12 + month - 1;
}

const nameOf = (index: number): string => `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}`;
const startOf = (index: number, timeZone: string): number => momentOf(`${nameOf(index)}-01`, "00:00", timeZone);

function monthOf(index: number, timeZone: string): Month {
  return { name: nameOf(index), timeZone, from: startOf(index, timeZone), until: startOf(index + 1, timeZone) };
}

export function monthBefore({ from, timeZone }: Month): Month {
  return monthOf(indexAt(from, timeZone) - 1, timeZone);
}

export function machineTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  // What Node reports for a TZ that it does not know.
  return !timeZone || timeZone === "Etc/Unknown" ? "UTC" : timeZone;
}

/** `stated` is YYYY-MM or `last`; without it, the month that `now` is in. */
export function chooseMonth(stated: string | undefined, now: number, timeZone = machineTimeZone()): Month {
  if (stated === undefined || stated === "last") return monthOf(indexAt(now, timeZone) - (stated ? 1 : 0), timeZone);
  const [, year, month] = /^([2-9]\d{3})-(0[1-9]|1[0-2])$/.exec(stated) ?? [];
  if (year) return monthOf(Number(year) * 12 + Number(month) - 1, timeZone);
  throw invalidRequest(`"${stated}" is not a month.`, "Write it as YYYY-MM, such as 2030-01, or last.");
}
