// Handles what arrives: in order, once, and with what stops work ahead of the rest.

import { unlessFaulty } from "@hermes-action/base";
import { type Incoming, MAX_ANSWER, type Press, type Text } from "@hermes-action/channels";
import type { Store } from "@hermes-action/jobs";
import type { BotMemory } from "../bot-memory.js";
import type { Channels } from "../channels.js";
import { parseButton } from "./card-buttons.js";
import { choiceFor } from "./choices.js";
import { isStop, onCommand, parseCommand } from "./commands.js";
import type { MethodsFor } from "./methods.js";
import { cardFor, onCardPress, onCardReply } from "./on-card.js";
import { onChoice } from "./on-choice.js";
import { isYesOrNo } from "./parse-reply.js";
import { describeRefusal } from "./refusals.js";
import { TEXTS } from "./texts.js";
import { callerOf, isApprover, say, type Turn } from "./turn.js";

// Twice what one poll can bring.
const REMEMBERED = 200;

export interface BotContext {
  store: Store;
  channels: Channels;
  memory: BotMemory;
  methodsFor: MethodsFor;
  signal: AbortSignal;
  report(error: unknown): void;
}

async function onPress(turn: Turn, press: Press): Promise<void> {
  const { store, bot, texts, signal } = turn;
  const isKnown = isApprover(bot, press);
  const act = async (): Promise<string> => {
    const card = cardFor(store, bot, press);
    if (card) return onCardPress(turn, card, press);
    return isKnown ? onChoice(turn, press) : "";
  };
  const { text, isRefused } = await act().then(
    (answer) => ({ text: answer, isRefused: false }),
    (error: unknown) => ({ text: describeRefusal(error, texts), isRefused: true }),
  );
  await bot.telegram.answer(press.queryId, isKnown ? text : texts.notAnApprover, { staysOpen: isRefused, signal });
  if (isKnown && text.length > MAX_ANSWER) await say(turn, text);
}

async function onText(turn: Turn, message: Text): Promise<void> {
  const { store, bot, texts } = turn;
  const isKnown = isApprover(bot, message);
  const act = async (): Promise<string | undefined> => {
    const command = parseCommand(message.text);
    if (command) return isKnown ? void (await onCommand(turn, message, command)) : undefined;
    const card = message.chatId === bot.telegram.chatId && cardFor(store, bot, message);
    if (card) return onCardReply(turn, card, message);
    // In a group, people talk to each other.
    if (message.chatId !== message.userId) return undefined;
    return isYesOrNo(message.text) ? texts.useTheButtons : texts.notAReply;
  };
  const answer = await act().catch((error: unknown) => describeRefusal(error, texts));
  if (answer && isKnown) await say(turn, answer);
}

export class Updates {
  readonly #context: BotContext;
  /** By id, in the order of arrival. */
  readonly #open = new Set<number>();
  readonly #urgent = new Set<Promise<void>>();
  #queue: Promise<void> = Promise.resolve();

  constructor(context: BotContext) {
    this.#context = context;
  }

  /** The id of the first update that is still being handled. */
  get firstOpen(): number | undefined {
    return this.#open.values().next().value;
  }

  take(updates: readonly Incoming[]): void {
    for (const incoming of updates) {
      this.#open.add(incoming.updateId);
      if (this.#isUrgent(incoming)) {
        const handled = this.#handle(incoming).finally(() => this.#urgent.delete(handled));
        this.#urgent.add(handled);
      } else {
        // So a yes or a /resume that came with a /stop meets the pause.
        this.#queue = this.#queue.then(() => Promise.all(this.#urgent)).then(() => this.#handle(incoming));
      }
    }
  }

  async finished(): Promise<void> {
    await Promise.all([this.#queue, ...this.#urgent]);
  }

  #isUrgent(incoming: Incoming): boolean {
    if (incoming.type === "text") return [parseCommand(incoming.text) ?? []].flat().some(isStop);
    // Handling it will meet any fault of the store again, and tell of it.
    const button =
      parseButton(incoming.data) ?? unlessFaulty(() => choiceFor(this.#context.store, incoming.data))?.intent;
    return button?.verb === "cancel";
  }

  /** Never throws. */
  async #handle(incoming: Incoming): Promise<void> {
    const { store, channels, memory, methodsFor, signal, report } = this.#context;
    try {
      // Telegram still has it, for the next worker.
      if (signal.aborted) return;
      // The poll may have outlasted a change of the approvers.
      const [bot, locale] = [channels.bot(), channels.locale()];
      const key = `${bot.id}:${incoming.updateId}`;
      if (memory.record.handled?.includes(key)) return;
      const remember = (): void => {
        if (isApprover(bot, incoming))
          memory.change({ handled: [...new Set([...(memory.record.handled ?? []), key])].slice(-REMEMBERED) });
      };
      const command = incoming.type === "text" && parseCommand(incoming.text);
      // After a crash, a /resume or an /away is better lost than repeated. The rest can take effect only once.
      if (command && !isStop(command)) remember();
      const methods = methodsFor(callerOf(incoming));
      const turn = { store, bot, memory, locale, texts: TEXTS[locale.language], incoming, methods, signal };
      await (incoming.type === "press" ? onPress(turn, incoming) : onText(turn, incoming)).catch(report);
      if (!signal.aborted) remember();
    } catch (error) {
      report(error);
    } finally {
      this.#open.delete(incoming.updateId);
    }
  }
}
