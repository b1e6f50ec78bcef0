// What handling one update from an approver has at hand.
import { BridgeError, type Locale } from "@hermes-action/base";
import { clip, type Incoming, MAX_MESSAGE } from "@hermes-action/channels";
import type { Caller } from "@hermes-action/engine";
import type { Store } from "@hermes-action/jobs";
import type { BotMemory } from "../bot-memory.js";
import type { Bot } from "../channels.js";
import { type Choice, showChoices } from "./choices.js";
import type { Methods } from "./methods.js";
import type { Texts } from "./texts.js";

export interface Turn {
  store: Store;
  bot: Bot;
  memory: BotMemory;
  locale: Locale;
  texts: Texts;
  incoming: Incoming;
  methods: Methods;
  signal: AbortSignal;
}

/** A refusal that is in the owner's words already. */
export class Refusal extends Error {}

export const callerOf = ({ userId }: Incoming): Caller => ({
  id: `telegram:${userId}`,
  role: "approver",
  via: "telegram",
});

export const isApprover = ({ approvers, telegram }: Bot, { userId, chatId }: Incoming): boolean =>
  approvers.includes(userId) && chatId === telegram.chatId;

/** The config that cannot be read may no longer name this person, so the last settings only let them look and stop. */
export function assertConfigIsValid({ bot }: Turn): void {
  if (!bot.isFallback) return;
  throw new BridgeError("invalid_config", "config.yaml is not valid.", "Run `hermes-action doctor`, and correct it.");
}

export const paragraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join("\n\n");

/** Answers with a message. What does not fit comes whole as a file before it. */
export async function say(turn: Turn, whole: string, choices: readonly Choice[] = []): Promise<void> {
  const { store, bot, incoming, texts, signal } = turn;
  const isLong = whole.length > MAX_MESSAGE;
  if (isLong) await bot.telegram.sendFile("hermes-action.txt", whole, signal);
  const text = isLong ? paragraphs(clip(whole, MAX_MESSAGE - texts.restInFile.length - 2), texts.restInFile) : whole;
  const replyTo = incoming.type === "text" ? incoming.ownId : incoming.messageId;
  await showChoices(store, bot, choices, (buttons) => bot.telegram.send(text, { buttons, replyTo, signal }));
}

interface Listing<T> {
  most: number;
  /** The command that shows the rest. */
  command: string;
  entryOf(item: T): string;
  choiceFor(item: T): Choice;
}

/** The first items as numbered entries, each with a button of its number. */
export function numbered<T>(
  { texts }: Turn,
  items: readonly T[],
  { most, command, entryOf, choiceFor }: Listing<T>,
): { entries: string[]; choices: Choice[] } {
  const listed = items.slice(0, most);
  const rest = items.length > most ? [texts.moreAt(items.length - most, command)] : [];
  return {
    entries: [...listed.map((item, index) => `${index + 1}. ${entryOf(item)}`), ...rest],
    choices: listed
      .map(choiceFor)
      .map(({ label, intent }, index) => ({ label: texts.numbered(label, index + 1), intent })),
  };
}
