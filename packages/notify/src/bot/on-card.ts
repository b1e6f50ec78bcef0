// A press on an approval's card, or a reply to it. A card is bound to one approval, which never changes.
import { hasCode } from "@hermes-action/base";
import type { Incoming, Press, Text } from "@hermes-action/channels";
import { audit } from "@hermes-action/engine";
import type { Store } from "@hermes-action/jobs";
import type { Bot } from "../channels.js";
import { callCard, isAt } from "./approval-cards.js";
import {
  type Card,
  digestOfTicks,
  pageOf,
  parseButton,
  pickButtons,
  questionButtons,
  type Verb,
} from "./card-buttons.js";
import { offerAfterYes, offerOnCard } from "./grants.js";
import { parseReply } from "./parse-reply.js";
import { cancel } from "./stop.js";
import { callerOf, isApprover, paragraphs, Refusal, type Turn } from "./turn.js";

/** The card that this is about, if it is really one of ours. */
export function cardFor(store: Store, bot: Bot, incoming: Incoming): Card | undefined {
  const named = incoming.type === "press" ? parseButton(incoming.data)?.cardId : undefined;
  return store.notifications.cards().find((card) => {
    const { id, messageId, sends } = card;
    const isKnown = messageId !== undefined && messageId === incoming.messageId && isAt(card, bot);
    if (incoming.type === "text") return isKnown;
    const mayHaveCopies = sends > (messageId === undefined ? 0 : 1);
    return id === named && (isKnown || mayHaveCopies);
  });
}

/** Both today's config and the approval's own policy must know this person. */
export function assertMayDecide({ store, bot, incoming, texts }: Turn, approvalId: string): void {
  const approval = store.approvals.find(approvalId);
  if (approval.replacedBy) throw new Refusal(texts.wasEdited);
  const approvers = (): number[] => store.approvals.pendingContent(approvalId).policy.telegram?.approvers ?? [];
  if (isApprover(bot, incoming) && approvers().includes(incoming.userId)) return;
  audit({ caller: callerOf(incoming) }, approval, { phase: "denied", outcome: "channel_not_allowed", approvalId });
  throw new Refusal(texts.notAnApprover);
}

async function approve(turn: Turn, id: string, only?: number[]): Promise<void> {
  const { offerGrantFrom } = await turn.methods.approve({ id, only });
  // The yes stands, and is not to be reported as refused.
  if (offerGrantFrom) await offerAfterYes(turn, offerGrantFrom).catch(() => {});
}

const positionsOf = (store: Store, { approvalId }: Card): number[] =>
  store.actions.ofApproval(approvalId).map((_, index) => index + 1);

/** Changes the ticks or the page, and shows them. */
async function pick(turn: Turn, card: Card, messageId: number, verb: Verb, number: number): Promise<void> {
  const { store, bot, texts, signal } = turn;
  const positions = positionsOf(store, card);
  const isOne = verb === "tick" || verb === "untick";
  const before = new Set(card.picked);
  const picked = positions.filter((at) => {
    if (verb === "all" || verb === "none") return verb === "all";
    return isOne && at === number ? verb === "tick" : before.has(at);
  });
  store.notifications.update(card, { picked });
  const buttons = pickButtons({ ...card, picked }, positions, isOne ? pageOf(number) : number, texts);
  await bot.telegram.setButtons(messageId, buttons, signal);
}

/** Returns what to tell the person. */
export async function onCardPress(turn: Turn, card: Card, { data, messageId }: Press): Promise<string> {
  const { store, bot, texts, methods, signal } = turn;
  const { approvalId: id } = card;
  const button = parseButton(data);
  if (!button || messageId === undefined) return texts.staleButton;
  if (button.verb === "cancel") {
    const { jobId, revisionJobId } = store.approvals.find(id);
    const running = jobId ?? revisionJobId;
    return running && isApprover(bot, turn.incoming) ? cancel(turn, running) : texts.staleButton;
  }
  assertMayDecide(turn, id);
  // A copy whose id we never learnt is the one in front of this person, so the decision and outcome go there.
  if (card.messageId !== messageId) store.notifications.update(card, { messageId, place: bot.telegram.place });
  switch (button.verb) {
    case "approve":
      await approve(turn, id);
      return texts.approved;
    case "reject":
      await methods.reject({ id });
      return texts.rejected;
    case "always":
      await offerOnCard(turn, id);
      return "";
    case "back":
      await bot.telegram.setButtons(messageId, questionButtons(store, card, texts), signal);
      return "";
    case "only":
      if (card.picked?.length && button.argument === digestOfTicks(card)) {
        await approve(turn, id, card.picked);
        return texts.approved;
      }
      await pick(turn, card, messageId, "page", 0);
      throw new Refusal(texts.ticksChanged);
    default:
      await pick(turn, card, messageId, button.verb, Number(button.argument) || 0);
      return "";
  }
}

/** Returns what to tell the person, where the changed card does not say enough. */
export async function onCardReply(turn: Turn, card: Card, { text }: Text): Promise<string | undefined> {
  const { store, texts, methods } = turn;
  const { approvalId: id } = card;
  assertMayDecide(turn, id);
  const actions = store.actions.ofApproval(id);
  const has = (words: string): boolean =>
    actions.some(({ args }) => args?.includes(JSON.stringify(words).slice(1, -1)));
  const reply = parseReply(text, has);
  switch (reply.verb) {
    case "answer":
      return texts.useTheButtons;
    case "unclear":
      return texts.unclearReply;
    case "only":
      if (reply.positions.some((at) => at < 1 || at > actions.length)) return texts.noSuchAction(actions.length);
      return void (await approve(turn, id, reply.positions));
    case "edit": {
      const next = await methods.edit({ id, set: reply.set, substitute: reply.substitute }).catch((error: unknown) => {
        const missing = hasCode(error, "invalid_request") && reply.substitute?.find(({ from }) => !has(from));
        throw missing && actions.length > 0 ? new Refusal(texts.notInTheCard(missing.from)) : error;
      });
      return void callCard(store, next.id);
    }
    case "revise":
      await methods.revise({ id, note: reply.note });
      return paragraphs(
        store.pause.current() ? texts.revisionWaits : texts.revising,
        store.controls.away() && texts.heldBack,
      );
  }
}
