// Stopping, resuming and cancelling from the phone.
import {
  type Action,
  formatTime,
  type Pause,
  type PauseReport,
  shortId,
  sleep,
  type Unreachable,
  visibleLine,
} from "@hermes-action/base";
import { clip, type Text } from "@hermes-action/channels";
import { headingOf, reportReceipts } from "@hermes-action/engine";
import { isFinished } from "@hermes-action/jobs";
import { retryDelay } from "../send-due.js";
import { assertConfigIsValid, paragraphs, Refusal, say, type Turn } from "./turn.js";

const MAX_REASON = 200;
const LIST_ROOM = 1200;
const REPORT_ATTEMPTS = 3;
// Later than this, someone may have paused again in a way that leaves no trace, since it was paused already.
const RESUME_WITHIN_MS = 60_000;

export function pauseLine({ texts, locale }: Pick<Turn, "texts" | "locale">, { since, by, reason }: Pause): string {
  return visibleLine(texts.pausedSince(formatTime(Date.parse(since), locale), by, reason));
}

function unreachableLine({ texts, locale }: Turn, one: Unreachable): string {
  switch (one.code) {
    case "in_flight":
      return texts.inFlight(headingOf(one.action, locale));
    case "job_running":
      return texts.jobRunning(shortId(one.jobId));
    case "ungated":
      return texts.ungated(visibleLine(one.profiles.join(", ")));
    case "fault":
      return texts.stopFault(visibleLine(one.message));
  }
}

function reportText(
  turn: Turn,
  { pause, wasPaused, stopped, done, notDone, askedAgain, unreachable }: PauseReport,
): string {
  const { texts } = turn;
  const list = (title: string, actions: readonly Action[]): string | false =>
    actions.length > 0 && `${title}\n${reportReceipts(actions, LIST_ROOM, turn.locale)}`;
  return paragraphs(
    wasPaused ? pauseLine(turn, pause) : texts.paused,
    texts.stoppedJobs(stopped.length),
    unreachable.length > 0 &&
      [texts.unreachable, ...unreachable.map((one) => `- ${unreachableLine(turn, one)}`)].join("\n"),
    list(texts.started(done.length), done),
    list(texts.notDone(notDone.length), notDone),
    askedAgain.length > 0 && texts.needsNewYes,
    askedAgain.length > 0 && turn.store.controls.away() && texts.heldBack,
    texts.howToResume,
  );
}

/** It counts however late it comes. */
export async function stop(turn: Turn, { ownId }: Text, reason: string): Promise<void> {
  const { memory, methods, bot, signal } = turn;
  const { place } = bot.telegram;
  const note = (began = memory.record.lastStop?.began): void => {
    const last = memory.record.lastStop;
    memory.change({
      lastStop: { place, began, messageId: Math.max(ownId, last?.place === place ? last.messageId : 0) },
    });
  };
  note();
  const report = await methods.pause({ reason: clip(visibleLine(reason), MAX_REASON) || undefined });
  if (!report.wasPaused) note(report.pause.since);
  memory.change({ toldPause: report.pause.since });
  for (let attempt = 1; ; attempt++) {
    try {
      return await say(turn, reportText(turn, report));
    } catch (error) {
      // The pause holds, and must not be reported as refused.
      if (attempt === REPORT_ATTEMPTS || signal.aborted) return;
      await sleep(retryDelay(attempt, error), signal);
    }
  }
}

/** Changes with each new pause and each /stop. */
const markOf = ({ memory }: Turn, { since }: Pause): string => `${since} ${memory.record.lastStop?.messageId}`;

/** A chat's messages are numbered in order. For a pause from elsewhere there are only the two clocks. */
function isSentAfter({ memory, bot }: Turn, { ownId, sentAt }: Text, { since }: Pause): boolean {
  const last = memory.record.lastStop?.place === bot.telegram.place ? memory.record.lastStop : undefined;
  if ((last && last.messageId > ownId) || Date.now() - sentAt > RESUME_WITHIN_MS) return false;
  return last?.began === since || sentAt >= Date.parse(since);
}

async function lift(turn: Turn, pause: Pause): Promise<void> {
  const mark = markOf(turn, pause);
  await turn.methods.resume({});
  // A /stop waits for nothing, so one may have come in between.
  if (markOf(turn, pause) !== mark) turn.memory.change({ toldPause: (await turn.methods.pause({})).pause.since });
  else await say(turn, turn.texts.resumed).catch(() => {});
}

/** One that may be older than the pause gets a button instead, which needs no clock. */
export async function resume(turn: Turn, message: Text): Promise<void> {
  const { methods, texts } = turn;
  assertConfigIsValid(turn);
  const { pause } = await methods.controls({});
  if (!pause) return say(turn, texts.notPaused);
  if (isSentAfter(turn, message, pause)) return lift(turn, pause);
  await say(turn, paragraphs(texts.lateResume, pauseLine(turn, pause)), [
    { label: texts.buttons.resume, intent: { verb: "resume", pause: markOf(turn, pause) } },
  ]);
}

export async function resumeFromButton(turn: Turn, mark: string): Promise<string> {
  assertConfigIsValid(turn);
  const { pause } = await turn.methods.controls({});
  if (!pause) return turn.texts.notPaused;
  if (markOf(turn, pause) !== mark) throw new Refusal(turn.texts.pausedAgain);
  await lift(turn, pause);
  return "";
}

export async function cancel({ store, methods, texts }: Turn, id: string): Promise<string> {
  if (isFinished(store.jobs.find(id).status)) return texts.endedAlready;
  const { status, mayStillBeRunning } = await methods.cancel({ id });
  if (mayStillBeRunning) throw new Refusal(texts.mayGoOn);
  return status === "cancelled" ? texts.cancelled : texts.endedAlready;
}
