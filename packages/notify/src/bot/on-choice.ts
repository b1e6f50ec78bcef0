// A press on a button of any message but a card.
import type { Press } from "@hermes-action/channels";
import type { Intent } from "@hermes-action/jobs";
import { callCard } from "./approval-cards.js";
import { choiceFor, useUp } from "./choices.js";
import { makeGrant, offerBeforeYes } from "./grants.js";
import { assertMayDecide } from "./on-card.js";
import { switchSchedule } from "./schedules.js";
import { cancel, resumeFromButton } from "./stop.js";
import { assertConfigIsValid, type Turn } from "./turn.js";

/** `close` takes the message's buttons away. */
async function perform(turn: Turn, intent: Intent, close: () => void): Promise<string> {
  const { methods, texts } = turn;
  switch (intent.verb) {
    case "cancel":
      return cancel(turn, intent.jobId);
    case "revoke":
      await methods.revokeGrant({ id: intent.grantId });
      return texts.revoked;
    case "askAgain":
      assertConfigIsValid(turn);
      callCard(turn.store, (await methods.askAgain({ id: intent.approvalId })).id);
      return texts.askedAgain;
    case "resume":
      return resumeFromButton(turn, intent.pause);
    case "offer":
      assertMayDecide(turn, intent.approvalId);
      await offerBeforeYes(turn, intent.from, intent.approvalId);
      close();
      return "";
    case "grant":
      if (intent.approvalId) assertMayDecide(turn, intent.approvalId);
      return makeGrant(turn, intent, close);
    case "schedule":
      return switchSchedule(turn, intent.scheduleId, intent.pause);
    case "dismiss":
      close();
      return "";
  }
}

/** Returns what to tell the person. A button that was refused stays, so that it can be tapped again. */
export async function onChoice(turn: Turn, { data, messageId }: Press): Promise<string> {
  const { store, bot, texts, signal } = turn;
  const choice = choiceFor(store, data);
  if (!choice || messageId === undefined) return texts.staleButton;
  const answer = await perform(turn, choice.intent, () => useUp(store, choice.row));
  await bot.telegram.setButtons(messageId, useUp(store, choice.row, choice.index), signal).catch(() => {});
  return answer;
}
