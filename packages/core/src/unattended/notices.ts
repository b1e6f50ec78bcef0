import { BridgeError } from "@hermes-action/base";
import { postToSlack } from "@hermes-action/channels";
import type { Config } from "@hermes-action/config";
import { botFor } from "../phone/line.js";
import { channelSecret, usersConfig } from "../resolve/terms.js";
import type { Scope } from "../scope.js";

const CHANNELS = ["telegram", "slack"] as const;
export type NoticeChannel = (typeof CHANNELS)[number];

/** The caller's config if it has the channel, else the user's, through which approvals go. */
function configWith(scope: Scope, channel: NoticeChannel): Config | undefined {
  return scope.config[channel] ? scope.config : [usersConfig(scope)].find((user) => user?.[channel]);
}

export function noticeChannels(scope: Scope): NoticeChannel[] {
  return CHANNELS.filter((channel) => configWith(scope, channel));
}

/** Throws if the channel or its secret is missing. It only sends: the worker stays the one that polls Telegram. */
export function senderFor(scope: Scope, channel: NoticeChannel): (text: string) => Promise<unknown> {
  const config = configWith(scope, channel);
  if (!config) throw new BridgeError("invalid_config", `There is no ${channel} in config.yaml.`, "Set it up there.");
  if (channel === "slack" && config.slack) {
    const webhook = channelSecret(config.slack.webhook_env, config, scope.env);
    return (text) => postToSlack(webhook, text);
  }
  const { telegram } = botFor(config, scope.env);
  return (text) => telegram.send(text);
}
