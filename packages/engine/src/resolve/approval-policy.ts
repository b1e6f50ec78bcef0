import { type ApprovalPolicy, BridgeError, compact, type Env, unlessFaulty } from "@hermes-action/base";
import { type Config, loadUserConfig, readSecrets, secretsPath } from "@hermes-action/config";
import type { ConfigContext } from "../context/context.js";

/** A channel's secret, from the one place where the worker can read it. */
export function channelSecret(name: string, config: Config, env: Env): string {
  const path = secretsPath(config, env);
  const value = readSecrets(path)[name]?.trim();
  if (value) return value;
  throw new BridgeError(
    "missing_secret",
    `${name} is not in the secrets file, which is where the worker reads it.`,
    `Add a line ${name}=... to ${path}, with mode 600.`,
  );
}

/** One worker serves everyone, so its channels are the user's even under another config file. */
export function usersConfig({ config, env, configOrigin }: ConfigContext): Config | undefined {
  // If that cannot be read, the worker could not read it either, and so would send nothing.
  return configOrigin === "discovered" ? config : unlessFaulty(() => loadUserConfig(env).config);
}

/** `unattended`: nobody is likely to be at a terminal, so the approval waits longer. */
export function approvalPolicyOf(context: ConfigContext, { unattended }: { unattended: boolean }): ApprovalPolicy {
  const { channels, ttl, unattended_ttl } = context.config.approvals;
  const user = usersConfig(context);
  const telegram = channels.includes("telegram") ? user?.telegram : undefined;
  for (const name of [telegram?.token_env, user?.slack?.webhook_env])
    if (name && user) channelSecret(name, user, context.env);
  return compact({
    channels,
    ttlMs: ttl * 1000,
    pendingMs: (unattended || telegram ? unattended_ttl : ttl) * 1000,
    telegram: telegram && { chatId: telegram.chat_id, approvers: telegram.approvers },
    slack: user?.slack && true,
    configOrigin: context.configOrigin,
  });
}
