import { formatTime, type Locale, shortId } from "@hermes-action/base";
import { afterEdits } from "@hermes-action/engine";
import {
  type ApprovalRecord,
  isFinished,
  isOpenAction,
  isToldOnItsOwn,
  type JobRecord,
  type Store,
} from "@hermes-action/jobs";
import { decisionText, requestText, slackText, withoutHowToReply } from "../card-text.js";
import type { Bot, Channels } from "../channels.js";
import { heldOutcomeText, outcomeText } from "../outcome-text.js";
import { isToldByRun } from "../receipts.js";
import { SENT, type Sender } from "../send-due.js";
import { type Card, cancelButtons, questionButtons } from "./card-buttons.js";
import { showChoices } from "./choices.js";
import { TEXTS } from "./texts.js";

// An agent asks for the form a moment after it has prepared the action.
const HEAD_START_MS = 2000;
// Without a limit, a channel that is gone for good would keep the worker, and the message's text, for ever.
const GIVE_UP_AFTER_MS = 3600 * 1000;
const REMIND_AT_MOST_MS = 3600 * 1000;
const REMIND_AT_LEAST_MS = 60_000;
const ASK_AGAIN_MS = 24 * 3600 * 1000;

function isUnderReview(store: Store, { holder, reviewLease, createdAt }: ApprovalRecord): boolean {
  const isHeld = holder !== undefined;
  return (
    (!isHeld && Date.now() - createdAt < HEAD_START_MS) ||
    (reviewLease !== undefined && store.owners.isAlive(reviewLease))
  );
}

/** When the last thing that a decision set off ended. Undefined while one goes on. */
function endOf(store: Store, approval: ApprovalRecord, job: JobRecord | undefined): number | undefined {
  if (job) return isFinished(job.status) ? job.finishedAt : undefined;
  // An edited card stays known, so that a tap or a reply on it can be answered.
  if (approval.replacedBy) return afterEdits(store, approval).decidedAt;
  const actions = store.actions.ofApproval(approval.id);
  if (approval.status === "approved" && (approval.holder || actions.some(isOpenAction))) return undefined;
  return Math.max(approval.decidedAt ?? 0, ...actions.map(({ finishedAt = 0 }) => finishedAt));
}

/** Undefined where there is nothing to add to the decision, or another message says it. */
function outcomeOf(
  store: Store,
  approval: ApprovalRecord,
  job: JobRecord | undefined,
  locale: Locale,
): string | undefined {
  // Whoever changes a skill says how that went.
  if (approval.kind === "skill" || isToldByRun(store, approval.origin)) return undefined;
  // A revision that succeeds speaks for itself, with its new approval.
  if (approval.status !== "approved") return job && !job.approvalId ? outcomeText(store, job, locale) : undefined;
  if (job) return outcomeText(store, job, locale);
  const isToldAsLost = store.actions.ofApproval(approval.id).some(isToldOnItsOwn);
  return isToldAsLost ? undefined : heldOutcomeText(store, approval, locale);
}

/** In the last quarter of its time on the phone, and at most an hour ahead. */
function isTimeToRemind(store: Store, { shownAt, remindedAt }: Card, approval: ApprovalRecord): boolean {
  if (shownAt === undefined || remindedAt !== undefined) return false;
  const ahead = Math.min(REMIND_AT_MOST_MS, (approval.expiresAt - shownAt) / 4);
  const left = approval.expiresAt - Date.now();
  if (ahead < REMIND_AT_LEAST_MS || left > ahead || left <= 0) return false;
  return !store.pause.current() && !store.approvals.isHeldBack(approval);
}

/** After a change of the token or the chat, each card that waits is sent again. */
export function moveCards(store: Store, { telegram: { place, chatId } }: Bot): void {
  for (const card of store.notifications.cards()) {
    if (card.messageId === undefined || card.place === place) continue;
    // Stores before format 6 do not say where a card is.
    const askedIn =
      card.place === undefined && (store.content.approval(card.approvalId)?.policy.telegram?.chatId ?? chatId);
    if (askedIn === chatId) store.notifications.update(card, { place, shownAt: Date.now() });
    else if (store.approvals.isPending(card.approvalId))
      store.notifications.update(card, { messageId: undefined, text: undefined, dueAt: Date.now(), ...SENT });
  }
}

/** Has the card of an approval that the owner has just caused sent at once, also while they are away. */
export function callCard({ notifications }: Store, approvalId: string): void {
  const card = notifications.cardOf(approvalId);
  if (card?.sends === 0) notifications.update(card, { calledAt: Date.now() });
}

export const isAt = ({ place }: Card, { telegram }: Bot): boolean => (place ?? telegram.place) === telegram.place;

/** Puts each approval to its channels, and on Telegram follows it with the decision and the outcome. */
export function approvalCards(store: Store, channels: Channels, signal: AbortSignal): Sender<Card> {
  const { notifications } = store;

  async function ask(card: Card, approval: ApprovalRecord): Promise<void> {
    const content = store.content.approval(approval.id);
    if (!content) return;
    const [bot, locale] = [channels.bot(), channels.locale()];
    const { telegram } = bot;
    const { text, file } = requestText(store, approval, content, locale);
    // `text` is set once the file is there, so that a retry does not send it again.
    if (file && (card.text === undefined || card.messageId !== undefined))
      await telegram.sendFile(`approval-${shortId(approval.id)}.txt`, file, signal);
    // Only the newest copy will show the decision.
    if (card.messageId !== undefined && isAt(card, bot)) await telegram.setButtons(card.messageId, [], signal);
    notifications.update(card, { sends: card.sends + 1, text, messageId: undefined, picked: undefined });
    const buttons = questionButtons(store, card, TEXTS[locale.language]);
    const messageId = await telegram.send(text, { buttons, signal });
    notifications.update(card, { messageId, place: telegram.place, shownAt: Date.now(), calledAt: undefined, ...SENT });
  }

  async function remind(card: Card, { expiresAt }: ApprovalRecord): Promise<void> {
    const [bot, locale] = [channels.bot(), channels.locale()];
    if (!isAt(card, bot)) return;
    const text = TEXTS[locale.language].reminder(formatTime(expiresAt, locale), card.text?.split("\n")[0] ?? "");
    await bot.telegram.send(text, { replyTo: card.messageId, signal });
    notifications.update(card, { remindedAt: Date.now(), ...SENT });
  }

  async function showDecision(card: Card, messageId: number, approval: ApprovalRecord, runs: boolean): Promise<void> {
    const [bot, locale] = [channels.bot(), channels.locale()];
    if (!isAt(card, bot)) return;
    const texts = TEXTS[locale.language];
    const text = `${decisionText(store, approval, locale)}\n\n${withoutHowToReply(card.text ?? "")}`;
    const again = { label: texts.buttons.askAgain, intent: { verb: "askAgain", approvalId: approval.id } } as const;
    const show = async (buttons = runs ? cancelButtons(card, texts) : []): Promise<number> => {
      await bot.telegram.rewrite(messageId, text, buttons, signal);
      return messageId;
    };
    await showChoices(store, bot, store.approvals.canAskAgain(approval.id) ? [again] : [], show, ASK_AGAIN_MS);
  }

  async function conclude(card: Card, approval: ApprovalRecord): Promise<void> {
    const jobId = approval.jobId ?? approval.revisionJobId;
    const job = jobId ? store.jobs.find(jobId) : undefined;
    const endedAt = endOf(store, approval, job);
    const { messageId } = card;
    if (messageId === undefined || store.clock.certain() - (endedAt ?? Infinity) > GIVE_UP_AFTER_MS)
      return notifications.remove(card);
    if (card.text !== undefined) {
      await showDecision(card, messageId, approval, job !== undefined && endedAt === undefined);
      notifications.update(card, { text: undefined, ...SENT });
    }
    if (endedAt === undefined) return;
    const bot = channels.bot();
    const replyTo = isAt(card, bot) ? messageId : undefined;
    // An earlier pass has left a Cancel button.
    if (job && replyTo && card.text === undefined) await bot.telegram.setButtons(replyTo, [], signal);
    const outcome = outcomeOf(store, approval, job, channels.locale());
    if (outcome) await bot.telegram.send(outcome, { replyTo, signal });
    store.atomically(() => {
      notifications.remove(card);
      // The next round may end without a card of its own.
      if (job?.kind === "commit" && job.nextJobId)
        notifications.add({ topic: "receipts", channel: "telegram", jobId: job.nextJobId, dueAt: Date.now() });
    });
  }

  return {
    async send(card) {
      const approval = store.approvals.find(card.approvalId);
      if (approval.status !== "awaiting_approval") return conclude(card, approval);
      if (card.calledAt !== undefined) return ask(card, approval);
      if (card.messageId !== undefined)
        return isTimeToRemind(store, card, approval) ? remind(card, approval) : undefined;
      if (isUnderReview(store, approval) || store.approvals.isHeldBack(approval)) return;
      if (card.channel === "telegram") return ask(card, approval);
      await channels.send("slack", slackText(store, approval, channels.locale()), signal);
      notifications.remove(card);
    },
  };
}
