import { BridgeError, type Env, type Locale, readRegularFile, unlessFaulty } from "@hermes-action/base";
import { postToSlack, Telegram } from "@hermes-action/channels";
import { type Config, DEFAULTS, loadUserConfig, localeOf, userConfigPath } from "@hermes-action/config";
import { channelSecret } from "@hermes-action/engine";
import type { BotMemory } from "./bot-memory.js";

export const CHAT_CHANNELS = ["telegram", "slack"] as const;
export type ChatChannel = (typeof CHAT_CHANNELS)[number];

const MAX_CONFIG_BYTES = 4 * 1024 * 1024;

export interface Bot {
  /** The public start of its token. */
  id: string;
  telegram: Telegram;
  approvers: readonly number[];
  /** The config cannot be read, and these are the last settings that could. */
  isFallback: boolean;
}

/** The way to Telegram and Slack. Settings are read for each use, so that a corrected token needs no restart. */
export class Channels {
  readonly #env: Env;
  readonly #preferred?: Config;
  readonly #memory?: BotMemory;
  #parsed?: { bytes: Buffer; config: Config };
  #current?: { settings: string; telegram: Telegram };

  /** For a channel that `preferred` lacks, the user's config counts. With `memory`, the bot outlasts a broken config. */
  constructor(env: Env, preferred?: Config, memory?: BotMemory) {
    this.#env = env;
    this.#preferred = preferred;
    this.#memory = memory;
  }

  /** Those that are set up. A config that cannot be read sets up none. */
  configured(): ChatChannel[] {
    return CHAT_CHANNELS.filter((channel) => unlessFaulty(() => this.#settings(channel)));
  }

  /** `telegram` is the same one for as long as its settings stay, since it knows how far it has polled. */
  bot(): Bot {
    const { config, section, isFallback } = this.#settings("telegram");
    const { token_env, chat_id: stated, approvers, api_root: apiRoot } = section;
    const token = channelSecret(token_env, config, this.#env);
    const settings = JSON.stringify([token, stated, apiRoot]);
    if (this.#current?.settings !== settings) {
      const moved = this.#memory?.record.moved;
      const chatId = moved?.from === stated ? moved.to : stated;
      const onMove = (to: number): void => this.#memory?.change({ moved: { from: stated, to } });
      this.#current = { settings, telegram: new Telegram({ token, chatId, apiRoot, onMove }) };
    }
    return { id: /^\d+(?=:)/.exec(token)?.[0] ?? "", telegram: this.#current.telegram, approvers, isFallback };
  }

  locale(): Locale {
    return localeOf(unlessFaulty(() => this.#usersConfig()) ?? this.#memory?.record.settings ?? {});
  }

  /** Throws if the channel or its secret is missing. */
  assertUsable(channel: ChatChannel): void {
    if (channel === "telegram") this.bot();
    else this.#webhook();
  }

  /** Plain text. */
  async send(channel: ChatChannel, text: string, signal?: AbortSignal): Promise<void> {
    if (channel === "telegram") return void (await this.bot().telegram.send(text, { signal }));
    await postToSlack(this.#webhook(), text, signal);
  }

  #webhook(): string {
    const { config, section } = this.#settings("slack");
    return channelSecret(section.webhook_env, config, this.#env);
  }

  /** A bot that listens asks every second, so the file is parsed only when it has changed. */
  #usersConfig(): Config {
    const file = readRegularFile(userConfigPath(this.#env), MAX_CONFIG_BYTES);
    if (file.ok && this.#parsed?.bytes.equals(file.bytes)) return this.#parsed.config;
    const { config } = loadUserConfig(this.#env);
    this.#parsed = file.ok ? { bytes: file.bytes, config } : undefined;
    const { telegram, secrets, language, timezone } = config;
    // An address with a password never worked, since fetch refuses it, and must not reach the store.
    const isKept = telegram && !telegram.api_root?.includes("@");
    this.#memory?.change({ settings: isKept ? { telegram, secrets, language, timezone } : undefined });
    return config;
  }

  #configFor(channel: ChatChannel): { config: Config; isFallback: boolean } {
    try {
      return { config: this.#preferred?.[channel] ? this.#preferred : this.#usersConfig(), isFallback: false };
    } catch (error) {
      const last = channel === "telegram" && this.#memory?.record.settings;
      if (!last) throw error;
      return { config: { ...DEFAULTS, ...last }, isFallback: true };
    }
  }

  #settings<Name extends ChatChannel>(
    channel: Name,
  ): { config: Config; section: NonNullable<Config[Name]>; isFallback: boolean } {
    const { config, isFallback } = this.#configFor(channel);
    const section = config[channel];
    if (section) return { config, section, isFallback };
    throw new BridgeError("invalid_config", `There is no ${channel} in config.yaml.`, "Set it up there.");
  }
}
