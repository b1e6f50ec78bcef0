import { isRecord, systemCode } from "@hermes-action/base";
import type { Message, Update } from "grammy/types";
// The web build uses Node's own fetch. The Node build's polyfills go by class names, which a bundler changes.
import { Api, GrammyError, InputFile } from "grammy/web";
import { ChannelFailure, clip } from "./failure.js";

export const MAX_MESSAGE = 4096;
const POLL_SECONDS = 25;
const FIXES = new Map([
  [401, "The token is wrong or revoked; get a new one from BotFather."],
  [403, "Open the chat and send the bot /start."],
  [409, "Another program polls with this token, or a webhook is set. Give hermes-action a bot of its own."],
]);

interface Button {
  text: string;
  /** At most 64 bytes. */
  data: string;
}

/** What someone did to one of our messages. Only `userId` says who; the rest can be forged. */
export type Incoming = { userId: number; chatId?: number; messageId?: number } & (
  | { type: "press"; queryId: string; data: string }
  | { type: "reply"; text: string; ownId: number }
);

function incomingOf({ callback_query: query, message }: Update): Incoming[] {
  if (query) {
    const where = { chatId: query.message?.chat.id, messageId: query.message?.message_id };
    return [{ type: "press", userId: query.from.id, ...where, queryId: query.id, data: query.data ?? "" }];
  }
  if (!message?.from || !message.reply_to_message || !message.text) return [];
  const where = { chatId: message.chat.id, messageId: message.reply_to_message.message_id };
  return [{ type: "reply", userId: message.from.id, ...where, text: message.text, ownId: message.message_id }];
}

/** Without a parse mode Telegram still turns @names, /commands and URLs into links, except inside a code block. */
function plain(text: string): Pick<Message, "entities" | "link_preview_options"> {
  return { entities: [{ type: "pre", offset: 0, length: text.length }], link_preview_options: { is_disabled: true } };
}

// grammy's types name the AbortSignal of its polyfill; Node's own works as well.
type Signal = Parameters<Api["getMe"]>[0];

/** One bot in one chat. Every failure is a ChannelFailure, which never holds the token. */
export class Telegram {
  readonly #api: Api;
  readonly #token: string;
  readonly #chatId: number;
  #offset?: number;

  constructor({ token, chatId, apiRoot }: { token: string; chatId: number; apiRoot?: string }) {
    // Node wants to be told that a file is sent as a stream.
    const baseFetchConfig: object = { duplex: "half" };
    this.#api = new Api(token, {
      baseFetchConfig,
      ...(apiRoot && { apiRoot: apiRoot.replace(/\/+$/, "") }),
      timeoutSeconds: POLL_SECONDS + 10,
    });
    this.#token = token;
    this.#chatId = chatId;
  }

  /** Returns the message's id. */
  async send(
    whole: string,
    { buttons, replyTo, signal }: { buttons?: readonly Button[]; replyTo?: number; signal?: AbortSignal } = {},
  ): Promise<number> {
    const text = clip(whole.trim(), MAX_MESSAGE);
    const options = {
      ...plain(text),
      ...(buttons && {
        reply_markup: { inline_keyboard: [buttons.map(({ text, data }) => ({ text, callback_data: data }))] },
      }),
      ...(replyTo && { reply_parameters: { message_id: replyTo, allow_sending_without_reply: true } }),
    };
    return (await this.#call(this.#api.sendMessage(this.#chatId, text, options, signal as Signal))).message_id;
  }

  async sendFile(name: string, content: string, signal?: AbortSignal): Promise<void> {
    // The mark keeps a phone from guessing another encoding.
    const file = new InputFile(Buffer.from(`\ufeff${content}`), name);
    await this.#call(this.#api.sendDocument(this.#chatId, file, {}, signal as Signal));
  }

  /** Replaces a message's text and takes its buttons away. One that is gone, or says so already, is left at that. */
  async settle(messageId: number, whole: string, signal?: AbortSignal): Promise<void> {
    const text = clip(whole.trim(), MAX_MESSAGE);
    const options = { ...plain(text), reply_markup: { inline_keyboard: [] } };
    await this.#call(this.#api.editMessageText(this.#chatId, messageId, text, options, signal as Signal)).catch(
      (failure: ChannelFailure) => {
        if (failure.status !== 400) throw failure;
      },
    );
  }

  /** Stops the button's spinner. It is too late for that after a restart, and nothing depends on it. */
  async answer(queryId: string, text: string, signal?: AbortSignal): Promise<void> {
    await this.#api.answerCallbackQuery(queryId, { text: clip(text, 200) }, signal as Signal).catch(() => {});
  }

  /** Waits for presses and replies. Telegram keeps each until the next poll, so one can come twice after a crash. */
  async poll(signal: AbortSignal): Promise<Incoming[]> {
    const options = {
      offset: this.#offset,
      timeout: POLL_SECONDS,
      allowed_updates: ["callback_query", "message"] as const,
    };
    const updates = await this.#call(this.#api.getUpdates(options, signal as Signal));
    const last = updates.at(-1);
    // Forgotten once confirmed, since ids start anew after an idle week.
    this.#offset = last && last.update_id + 1;
    return updates.flatMap(incomingOf);
  }

  /** Returns the bot's name, or throws why it could not serve approvals. It does not poll, which would disturb the worker. */
  async check(): Promise<string> {
    const { username } = await this.#call(this.#api.getMe());
    if ((await this.#call(this.#api.getWebhookInfo())).url)
      throw new ChannelFailure(`This bot has a webhook. ${FIXES.get(409)}`);
    await this.#call(this.#api.getChat(this.#chatId)).catch(({ message }: ChannelFailure) => {
      throw new ChannelFailure(`${message} Check telegram.chat_id, and send the bot /start there.`);
    });
    return username;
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
