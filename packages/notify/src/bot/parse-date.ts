// Days and times as an owner types them, in their zone.
import { DAY_MS, dateAt, momentOf } from "@hermes-action/base";
import { narrow } from "./parse-reply.js";

const RELATIVE: Readonly<Record<string, number>> = {
  ...{ today: 0, tomorrow: 1, yesterday: -1 },
  ...{ 今日: 0, きょう: 0, 明日: 1, あした: 1, 明後日: 2, あさって: 2, 昨日: -1, きのう: -1, 一昨日: -2, おととい: -2 },
};
// 1/5 is left out: it is January in one country and May in another.
const FORMS = [
  /^(?<year>2\d{3})[-/.ー−・](?<month>\d\d?)[-/.ー−・](?<day>\d\d?)$/,
  /^(?:(?<year>2\d{3})年)?(?<month>\d\d?)月(?<day>\d\d?)日?$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th)? (?<month>[a-z]+)(?: (?<year>2\d{3}))?$/,
  /^(?<month>[a-z]+) (?<day>\d\d?)(?:st|nd|rd|th)?(?: (?<year>2\d{3}))?$/,
];
const JAPANESE_SHORT = /^(?<month>\d\d?)[/・](?<day>\d\d?)$/;
const CLOCK = /(?:^|[ tの]|(?<=[日曜]))(\d\d?)(?::(\d\d)|時(?:(\d\d?)分)?)$/;

export interface Reading {
  now: number;
  language: string;
  timeZone?: string;
  /** Whether a weekday, or a date without a year, is the next such day or the last. */
  toward: 1 | -1;
}

function isNamed(word: string, day: number, part: "month" | "weekday"): boolean {
  const name = (language: string): string =>
    new Intl.DateTimeFormat(language, { timeZone: "UTC", [part]: "long" }).format(day).toLowerCase();
  return (word.length >= 3 && name("en").startsWith(word)) || (word.length >= 2 && name("ja").startsWith(word));
}

/** Midnight UTC of the day that the words name. */
function dayIn(words: string, { now, language, timeZone, toward }: Reading): number | undefined {
  const today = Date.parse(dateAt(now, timeZone));
  if (Object.hasOwn(RELATIVE, words)) return today + (RELATIVE[words] ?? 0) * DAY_MS;
  const week = Array.from({ length: 7 }, (_, index) => today + (toward > 0 ? index + 1 : -index) * DAY_MS);
  const forms = language === "ja" ? [...FORMS, JAPANESE_SHORT] : FORMS;
  const parts = forms.map((form) => form.exec(words)?.groups).find(Boolean);
  if (!parts) return week.find((day) => isNamed(words, day, "weekday"));

  const { month: name = "", year } = parts;
  const months = Array.from({ length: 12 }, (_, index) => Date.UTC(2000, index));
  const month = /^\d/.test(name) ? Number(name) - 1 : months.findIndex((first) => isNamed(name, first, "month"));
  const thisYear = new Date(today).getUTCFullYear();
  return (year ? [Number(year)] : [thisYear, thisYear + toward])
    .map((one) => Date.UTC(one, month, Number(parts.day)))
    .find((day) => new Date(day).getUTCMonth() === month && (year || (day - today) * toward >= 0));
}

const tidy = (text: string): string =>
  narrow(text)
    .toLowerCase()
    .replace(/[\s,]+/g, " ")
    .trim();

/** As `YYYY-MM-DD`. */
export function parseDay(text: string, reading: Reading): string | undefined {
  const day = dayIn(tidy(text), reading);
  return day === undefined ? undefined : dateAt(day, "UTC");
}

/** A day, a time of day, or both. */
export function parseTime(text: string, reading: Reading, defaultHour: number): number | undefined {
  const words = tidy(text);
  const clock = CLOCK.exec(words);
  const date = parseDay(clock ? words.slice(0, clock.index).replace(/\bat$/, "").trim() || "today" : words, reading);
  const [hour, minute] = [Number(clock?.[1] ?? defaultHour), Number(clock?.[2] ?? clock?.[3] ?? 0)];
  if (date === undefined || hour > 23 || minute > 59) return undefined;
  return momentOf(date, [hour, minute].map((part) => String(part).padStart(2, "0")).join(":"), reading.timeZone);
}
