import { type Schedule, shellQuote, visibleLine } from "@hermes-action/base";
import type { Handler } from "../arguments/parse.js";
import { assertPerson } from "../terminal/confirm.js";
import { printNotice, printReport } from "../terminal/output.js";
import { formatTable, formatTime } from "../terminal/table.js";
import { callOnce } from "./with-client.js";

const labelOf = ({ profile, name }: Schedule): string => `${profile}/${name}`;

export const list: Handler = async (args) => {
  const found = await callOnce(args, "schedules.list", {});
  const rows = found.schedules.map((one) => [
    labelOf(one),
    one.when,
    one.paused ? "paused" : formatTime(one.nextRunAt),
    formatTime(one.lastRunAt),
    one.lastResult,
  ]);
  printReport(
    args,
    found,
    rows.length > 0 ? formatTable([["SCHEDULE", "WHEN", "NEXT", "LAST", "RESULT"], ...rows]) : "",
  );
  if (rows.length === 0 && found.unreadable.length === 0 && !args.flag("json")) printNotice("There are none.");
  for (const { profile, reason } of found.unreadable) printNotice(`The schedules of ${profile} are missing: ${reason}`);
  return found.unreadable.length > 0 ? 1 : 0;
};

export const pause: Handler = async (args) => {
  const schedule = await callOnce(args, "schedules.pause", { id: args.words[0] ?? "" });
  const label = labelOf(schedule);
  const text = `${label} is paused. To go on: hermes-action schedules resume ${shellQuote(label)}`;
  printReport(args, schedule, `${visibleLine(text)}\n`);
  return 0;
};

export const resume: Handler = async (args) => {
  const [id = ""] = args.words;
  assertPerson("Resuming a schedule", `Ask a person to run: hermes-action schedules resume ${shellQuote(id)}`);
  const schedule = await callOnce(args, "schedules.resume", { id });
  const next = schedule.nextRunAt ? `runs next at ${formatTime(schedule.nextRunAt)}` : "has no run left";
  printReport(args, schedule, `${visibleLine(`${labelOf(schedule)} ${next}.`)}\n`);
  return 0;
};
