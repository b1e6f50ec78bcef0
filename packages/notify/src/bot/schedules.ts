// /schedules, and its buttons.
import { formatTime, type Schedule, visibleLine } from "@hermes-action/base";
import cronstrue from "cronstrue";
import "cronstrue/locales/ja.js";
import type { Choice } from "./choices.js";
import { assertConfigIsValid, numbered, paragraphs, say, type Turn } from "./turn.js";

// Telegram takes at most 100 buttons on a message.
const MAX_LISTED = 60;

const isOneTime = (when: string): boolean => /^\d{4}-/.test(when);

function whenOf({ locale }: Turn, { when }: Schedule): string {
  try {
    return cronstrue.toString(when, { locale: locale.language, use24HourTimeFormat: true });
  } catch {
    // An interval, or one time.
    return isOneTime(when) ? formatTime(Date.parse(when), locale) : when;
  }
}

function entryOf(turn: Turn, schedule: Schedule): string {
  const { texts, locale } = turn;
  const { profile, name, paused, nextRunAt, lastRunAt, lastResult } = schedule;
  const time = (iso: string): string => formatTime(Date.parse(iso), locale);
  const lines = [
    `${name} (${profile})`,
    whenOf(turn, schedule),
    paused ? texts.schedulePaused : nextRunAt && texts.nextRun(time(nextRunAt)),
    lastRunAt && lastResult && texts.lastRun(time(lastRunAt), texts.runResults[lastResult]),
  ];
  return lines.flatMap((line) => (line ? visibleLine(line) : [])).join("\n   ");
}

function switchFor({ texts }: Turn, { id, paused }: Schedule): Choice {
  return {
    label: paused ? texts.buttons.resume : texts.buttons.pause,
    intent: { verb: "schedule", scheduleId: id, pause: !paused },
  };
}

export async function listSchedules(turn: Turn): Promise<void> {
  const { methods, texts } = turn;
  const { schedules, unreadable } = await methods.listSchedules({});
  const open = schedules.filter(({ when, paused, nextRunAt }) => paused || nextRunAt || !isOneTime(when));
  const { entries, choices } = numbered(turn, open, {
    most: MAX_LISTED,
    command: "schedules list",
    entryOf: (schedule) => entryOf(turn, schedule),
    choiceFor: (schedule) => switchFor(turn, schedule),
  });
  const text = paragraphs(
    texts.schedules(open.length),
    ...entries,
    unreadable.length > 0 &&
      texts.unreadableSchedules(visibleLine(unreadable.map(({ profile }) => profile).join(", "))),
  );
  await say(turn, text, choices);
}

/** Answers with the schedule as it is now, and the button that undoes the change. */
export async function switchSchedule(turn: Turn, id: string, pause: boolean): Promise<string> {
  if (!pause) assertConfigIsValid(turn);
  const schedule = await (pause ? turn.methods.pauseSchedule({ id }) : turn.methods.resumeSchedule({ id }));
  await say(turn, entryOf(turn, schedule), [switchFor(turn, schedule)]).catch(() => {});
  return "";
}
