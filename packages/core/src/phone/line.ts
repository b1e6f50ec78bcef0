import { dirname } from "node:path";
import { BridgeError, type Env } from "@hermes-action/base";
import { Telegram } from "@hermes-action/channels";
import { type Config, loadUserConfig } from "@hermes-action/config";
import type { Store } from "@hermes-action/jobs";
import { channelSecret } from "../resolve/terms.js";

export interface Bot {
  telegram: Telegram;
  chatId: number;
  approvers: readonly number[];
}

export function botFor(config: Config, env: Env): Bot {
  if (!config.telegram) throw new BridgeError("invalid_config", "Telegram is no longer in the user's config.", "");
  const { token_env, chat_id: chatId, approvers, api_root: apiRoot } = config.telegram;
  return {
    telegram: new Telegram({ token: channelSecret(token_env, config, env), chatId, apiRoot }),
    chatId,
    approvers,
  };
}

/** The worker's way to its channels. Settings are read for each use, so that a mended token needs no restart. */
export class Line {
  readonly store: Store;
  readonly env: Env;
  readonly signal: AbortSignal;
  #current?: { settings: string; bot: Bot };

  constructor(store: Store, env: Env, signal: AbortSignal) {
    this.store = store;
    this.env = { ...env, XDG_STATE_HOME: dirname(store.directory) };
    this.signal = signal;
  }

  /** The same one for as long as the settings stay, since it knows how far it has polled. */
  bot(): Bot {
    const { config } = loadUserConfig(this.env);
    const settings = JSON.stringify([
      config.telegram,
      config.telegram && channelSecret(config.telegram.token_env, config, this.env),
    ]);
    if (this.#current?.settings !== settings) this.#current = { settings, bot: botFor(config, this.env) };
    return this.#current.bot;
  }

  slackWebhook(): string {
    const { config } = loadUserConfig(this.env);
    if (!config.slack) throw new BridgeError("invalid_config", "Slack is no longer in the user's config.", "");
    return channelSecret(config.slack.webhook_env, config, this.env);
  }
}
