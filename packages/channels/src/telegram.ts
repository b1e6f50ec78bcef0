import { getDefaultAutoSelectFamilyAttemptTimeout, setDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { isRecord, sha256, systemCode } from "@hermes-action/base";
import type { InlineKeyboardMarkup, Message } from "grammy/types";
// The web build uses Node's own fetch. The Node build's polyfills go by class names, which a bundler changes.
import { Api, GrammyError, InputFile } from "grammy/web";
import { ChannelFailure, clip } from "./failure.js";
import { type Incoming, incomingOf, moveOf } from "./telegram-updates.js";

export const MAX_MESSAGE = 4096;
export const MAX_ANSWER = 200;
/** How long Telegram keeps a press that nobody fetches. A message is kept for a day. */
export const PRESS_LIFETIME_MS = 150_000;
const POLL_SECONDS = 25;
const POLL_LIMIT = 100;
const CONNECT_MS = 2500;
const FIXES = new Map([
  [401, "The token is wrong or revoked; get a new one from BotFather."],
  [403, "Open the chat and send the bot /start."],
  [409, "Another program polls with this token, or a webhook is set. Give hermes-action a bot of its own."],
]);

/** `data` has at most 64 bytes. */
export type Button = { text: string; data: string } | { text: string; url: string };
/** At most 8 buttons in a row, and 100 in all. */
export type Keyboard = readonly (readonly Button[])[];

export interface SendOptions {
  buttons?: Keyboard;
  replyTo?: number;
  /** For text that is all ours, so that the commands in it can be tapped. */
  withLinks?: boolean;
  silent?: boolean;
  signal?: AbortSignal;
}

export interface TelegramOptions {
  token: string;
  chatId: number;
  apiRoot?: string;
  /** Told when the group has become a supergroup, which has another id. */
  onMove?(chatId: number): void;
}

/** Without a parse mode Telegram still turns @names, /commands and URLs into links, except inside a code block. */
function plain(text: string): Pick<Message, "entities" | "link_preview_options"> {
  return { entities: [{ type: "pre", offset: 0, length: text.length }], link_preview_options: { is_disabled: true } };
}

/** Half a surrogate pair, which JSON can hold, makes Telegram refuse the whole message, each time that it is tried. */
const sendable = (text: string, limit = MAX_MESSAGE): string => clip(text, limit).replace(/\p{Cs}/gu, "\ufffd");

const markupOf = (buttons: Keyboard): InlineKeyboardMarkup => ({
  inline_keyboard: buttons.map((row) =>
    row.map((one) => ("url" in one ? one : { text: sendable(one.text), callback_data: one.data })),
  ),
});

// grammy's types name the AbortSignal of its polyfill; Node's own works as well.
type Signal = Parameters<Api["getMe"]>[0];

/** One bot in one chat. Every failure is a ChannelFailure, which never holds the token. */
export class Telegram {
  readonly #api: Api;
  readonly #token: string;
  readonly #onMove: TelegramOptions["onMove"];
  #chatId: number;
  #name?: string;
  /** The updates of the last poll. */
  #polled: number[] = [];

  constructor({ token, chatId, apiRoot, onMove }: TelegramOptions) {
    // Node drops an address after 250 ms, less than a round trip to Telegram from much of Asia, and without IPv6 the
    // next one fails. Its fetch has no setting for that but the process's.
    if (getDefaultAutoSelectFamilyAttemptTimeout() < CONNECT_MS) setDefaultAutoSelectFamilyAttemptTimeout(CONNECT_MS);
    // Node wants to be told that a file is sent as a stream.
    const baseFetchConfig: object = { duplex: "half" };
    this.#api = new Api(token, {
      baseFetchConfig,
      ...(apiRoot && { apiRoot: apiRoot.replace(/\/+$/, "") }),
      timeoutSeconds: POLL_SECONDS + 10,
    });
    this.#token = token;
    this.#chatId = chatId;
    this.#onMove = onMove;
  }

  get chatId(): number {
    return this.#chatId;
  }

  /** Stands for the token and the chat. A message's id means nothing in another place. */
  get place(): string {
    return sha256(`${this.#token} ${this.#chatId}`).slice(0, 16);
  }

  /** Returns the message's id. */
  async send(whole: string, { buttons, replyTo, withLinks, silent, signal }: SendOptions = {}): Promise<number> {
    const text = sendable(whole.trim());
    const repliedIn = this.#chatId;
    const message = await this.#inChat((chatId) => {
      const options = {
        ...(!withLinks && plain(text)),
        ...(silent && { disable_notification: true }),
        ...(buttons && { reply_markup: markupOf(buttons) }),
        ...(replyTo &&
          chatId === repliedIn && { reply_parameters: { message_id: replyTo, allow_sending_without_reply: true } }),
      };
      return this.#api.sendMessage(chatId, text, options, signal as Signal);
    });
    return message.message_id;
  }

  async sendFile(name: string, content: string, signal?: AbortSignal): Promise<void> {
    // The mark keeps a phone from guessing another encoding.
    const bytes = Buffer.from(`\ufeff${content}`);
    await this.#inChat((chatId) => this.#api.sendDocument(chatId, new InputFile(bytes, name), {}, signal as Signal));
  }

  /** Replaces a message's text and buttons. */
  rewrite(messageId: number, whole: string, buttons: Keyboard, signal?: AbortSignal): Promise<void> {
    const text = sendable(whole.trim());
    const options = { ...plain(text), reply_markup: markupOf(buttons) };
    return this.#edit(this.#api.editMessageText(this.#chatId, messageId, text, options, signal as Signal));
  }

  setButtons(messageId: number, buttons: Keyboard, signal?: AbortSignal): Promise<void> {
    const options = { reply_markup: markupOf(buttons) };
    return this.#edit(this.#api.editMessageReplyMarkup(this.#chatId, messageId, options, signal as Signal));
  }

  /** Stops the button's spinner. It is too late for that after a restart, and nothing depends on it. */
  async answer(
    queryId: string,
    text: string,
    { staysOpen, signal }: { staysOpen?: boolean; signal?: AbortSignal },
  ): Promise<void> {
    const options = { ...(text && { text: sendable(text, MAX_ANSWER) }), show_alert: staysOpen };
    await this.#api.answerCallbackQuery(queryId, options, signal as Signal).catch(() => {});
  }

  /** Fills the menu of commands, in this chat alone. */
  async setCommands(descriptions: Readonly<Record<string, string>>, signal?: AbortSignal): Promise<void> {
    const commands = Object.entries(descriptions).map(([command, description]) => ({ command, description }));
    await this.#inChat((chat_id) =>
      this.#api.setMyCommands(commands, { scope: { type: "chat", chat_id } }, signal as Signal),
    );
  }

  async name(signal?: AbortSignal): Promise<string> {
    this.#name ??= (await this.#call(this.#api.getMe(signal as Signal))).username;
    return this.#name;
  }

  /**
   * Returns the presses and messages that the last poll did not. Telegram forgets those when we poll again, except
   * from `keepFrom` on, which are still being handled. So one can come twice after a crash.
   */
  async poll({
    wait,
    keepFrom,
    signal,
  }: {
    wait: boolean;
    keepFrom?: number;
    signal: AbortSignal;
  }): Promise<Incoming[]> {
    const known = this.#polled;
    const last = known.at(-1);
    // Nothing new could come behind a full list.
    const keeps = keepFrom !== undefined && known.includes(keepFrom) && known.length < POLL_LIMIT;
    const options = {
      // None after an empty poll, since ids start anew after an idle week.
      offset: keeps ? keepFrom : last && last + 1,
      limit: POLL_LIMIT,
      timeout: wait ? POLL_SECONDS : 0,
      allowed_updates: ["callback_query", "message"] as const,
    };
    const updates = await this.#call(this.#api.getUpdates(options, signal as Signal));
    this.#polled = updates.map(({ update_id }) => update_id);
    for (const move of updates.map(moveOf)) if (move?.from === this.#chatId) this.#move(move.to);
    return updates.filter(({ update_id }) => !known.includes(update_id)).flatMap(incomingOf);
  }

  /** Returns the bot's name, or throws why nobody could poll it. It does not poll, which would disturb the worker. */
  async checkBot(signal?: AbortSignal): Promise<string> {
    const name = await this.name(signal);
    if ((await this.#call(this.#api.getWebhookInfo(signal as Signal))).url)
      throw new ChannelFailure(`This bot has a webhook. ${FIXES.get(409)}`);
    return name;
  }

  /** The same, and that it can write in the chat. */
  async check(): Promise<string> {
    const name = await this.checkBot();
    await this.#inChat((chatId) => this.#api.getChat(chatId)).catch(({ message }: ChannelFailure) => {
      throw new ChannelFailure(`${message} Check telegram.chat_id, and send the bot /start there.`);
    });
    return name;
  }

  #move(chatId: number): void {
    this.#chatId = chatId;
    this.#onMove?.(chatId);
  }

  /** Follows a group that has become a supergroup. */
  #inChat<T>(request: (chatId: number) => Promise<T>): Promise<T> {
    return this.#call(
      request(this.#chatId).catch((error: unknown) => {
        const movedTo = error instanceof GrammyError && error.parameters.migrate_to_chat_id;
        if (!movedTo) throw error;
        this.#move(movedTo);
        return request(movedTo);
      }),
    );
  }

  /** A message that is gone, or is like that already, is left at that. */
  async #edit(request: Promise<unknown>): Promise<void> {
    await this.#call(request).catch((failure: ChannelFailure) => {
      if (failure.status !== 400) throw failure;
    });
  }

  #call<T>(request: Promise<T>): Promise<T> {
    return request.catch((error: unknown) => {
      if (!(error instanceof GrammyError)) {
        const code = isRecord(error) && isRecord(error.error) ? systemCode(error.error.cause) : undefined;
        throw new ChannelFailure(`Telegram cannot be reached${code ? ` (${code})` : ""}. Check the network.`);
      }
      const description = clip(String(error.description).replaceAll(this.#token, "<token>"), 200);
      const message =
        `Telegram answered ${error.error_code}: ${description}. ${FIXES.get(error.error_code) ?? ""}`.trim();
      throw new ChannelFailure(message, error.error_code, error.parameters.retry_after);
    });
  }
}
