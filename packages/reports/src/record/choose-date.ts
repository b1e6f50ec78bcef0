import { addDays, invalidRequest, own } from "@hermes-action/base";

const DAYS_BACK: Readonly<Record<string, number>> = { today: 0, 今日: 0, きょう: 0, yesterday: 1, 昨日: 1, きのう: 1 };
// The year comes first, since 01/02/2030 is another day in London than in Boston.
const DATE = /^(2\d{3})(?:[-/.‐–−ー]|年 ?)(\d\d?)(?:[-/.‐–−ー]|月 ?)(\d\d?)日?$/;

/** The day that a person has typed, as YYYY-MM-DD. */
export function chooseDate(typed: string, today: string): string {
  const text = typed.slice(0, 64).normalize("NFKC").trim().toLowerCase();
  const back = own(DAYS_BACK, text);
  if (back !== undefined) return addDays(today, -back);
  const [, year, month = "", day = ""] = DATE.exec(text) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const hint = `Write it with the year first, as in ${today}, or write yesterday.`;
  // Date would turn 30 February into March.
  if (!year || !new Date(date).toJSON()?.startsWith(date))
    throw invalidRequest(`"${text}" is not a date that can be read.`, hint);
  if (date > today)
    throw invalidRequest(`${date} has not begun: today is ${today}.`, "Choose today or an earlier day.");
  return date;
}
