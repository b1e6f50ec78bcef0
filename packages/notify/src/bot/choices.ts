// The buttons of messages other than cards. What each does is in the store, so a press can only name one of them.
import type { Keyboard } from "@hermes-action/channels";
import type { Intent, NotificationOf, Store } from "@hermes-action/jobs";
import type { Bot, Channels } from "../channels.js";
import type { Sender } from "../send-due.js";

export type Choices = NotificationOf<"buttons">;
export type Choice = Choices["buttons"][number];

/** The bot listens for as long as a button stays. */
const FRESH_MS = 3600 * 1000;
const SHORT_LABEL = 14;

function keyboardOf({ id, buttons }: Pick<Choices, "id" | "buttons">): Keyboard {
  const left = buttons.flatMap(({ label, isUsed }, index) =>
    isUsed ? [] : { text: label, data: `do:${id}:${index}` },
  );
  return inRows(left, left.every(({ text }) => text.length <= SHORT_LABEL) ? 2 : 1);
}

export function inRows<T>(items: readonly T[], width: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / width) }, (_, row) =>
    items.slice(row * width, (row + 1) * width),
  );
}

/** `show` puts the buttons on a message, and returns its id. */
export async function showChoices(
  { notifications }: Store,
  { telegram }: Bot,
  choices: readonly Choice[],
  show: (keyboard?: Keyboard) => Promise<number>,
  freshMs = FRESH_MS,
): Promise<void> {
  if (choices.length === 0) return void (await show());
  const row = { topic: "buttons" as const, buttons: [...choices] };
  const id = notifications.add({ ...row, channel: "telegram", dueAt: Date.now() + freshMs });
  try {
    const messageId = await show(keyboardOf({ ...row, id }));
    const stored = notifications.buttons().find((one) => one.id === id);
    if (stored) notifications.update(stored, { messageId, place: telegram.place, shownAt: Date.now() });
  } catch (error) {
    notifications.remove({ id });
    throw error;
  }
}

export function choiceFor(store: Store, data: string): { row: Choices; index: number; intent: Intent } | undefined {
  const [, id, index] = /^do:(\w+):(\d+)$/.exec(data) ?? [];
  const row = store.notifications.buttons().find((one) => one.id === id && (one.dueAt ?? 0) > Date.now());
  const choice = row?.buttons[Number(index)];
  return row && choice && !choice.isUsed ? { row, index: Number(index), intent: choice.intent } : undefined;
}

/** Marks one button as used, or all of them, and returns those that are left. */
export function useUp({ notifications }: Store, { id }: Choices, index?: number): Keyboard {
  const row = notifications.buttons().find((one) => one.id === id);
  if (!row) return [];
  const buttons = row.buttons.map((one, at) => ((index ?? at) === at ? { ...one, isUsed: true as const } : one));
  if (buttons.every(({ isUsed }) => isUsed)) notifications.remove(row);
  else notifications.update(row, { buttons });
  return keyboardOf({ id, buttons });
}

/** Takes buttons away when their time is up. They no longer count, so one attempt will do. */
export function staleChoices(store: Store, channels: Channels, signal: AbortSignal): Sender<Choices> {
  return {
    async send(row) {
      store.notifications.remove(row);
      const { telegram } = channels.bot();
      if (row.messageId !== undefined && row.place === telegram.place)
        await telegram.setButtons(row.messageId, [], signal);
    },
  };
}
