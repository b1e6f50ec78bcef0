import { existsSync } from "node:fs";
import { type Check, type Env, fail, faultOf, pass, stateDirectory, storePath, warn } from "@hermes-action/base";
import { type Config, loadUserConfig } from "@hermes-action/config";
import { channelSecret } from "@hermes-action/engine";
import { BOT_ID, Store } from "@hermes-action/jobs";
import { Channels } from "@hermes-action/notify";
import { profileHolding } from "@hermes-action/runtime/home";
import { diagnoseHooks } from "./hooks.js";

function workersFault(channel: "telegram" | "slack", env: Env): string | undefined {
  if (!existsSync(storePath(stateDirectory(env)))) return undefined;
  const store = new Store(stateDirectory(env));
  const faults = store.notifications
    .open(channel)
    .flatMap((row) => (row.topic === "approval" && (row.fault ?? row.pollFault)) || []);
  const pollFault = channel === "telegram" ? store.bot.find(BOT_ID)?.pollFault : undefined;
  store.close();
  return faults[0] ?? pollFault;
}

async function telegram(config: Config, env: Env): Promise<Check> {
  const token = channelSecret(config.telegram?.token_env ?? "", config, env);
  const shared = profileHolding(token, env);
  if (shared) {
    return fail(
      "telegram",
      `Hermes' profile ${shared} has the same bot token, so Hermes would see the presses and could send as us. Create a bot for approvals alone.`,
    );
  }
  const bot = new Channels(env, config).bot();
  const name = await bot.telegram.check();
  const fault = workersFault("telegram", env);
  if (fault) return fail("telegram", `The worker's last attempt failed, and it keeps trying. ${fault}`);
  if (!config.approvals.channels.includes("telegram"))
    return warn("telegram", "Nothing is sent there. Add telegram to approvals.channels.");
  return pass("telegram", `@${name} reaches the chat, and ${bot.approvers.length} user(s) may decide.`);
}

async function slack(config: Config, env: Env): Promise<Check> {
  const name = config.slack?.webhook_env ?? "";
  if (!URL.canParse(channelSecret(name, config, env))) return fail("slack", `${name} must hold the webhook's URL.`);
  const fault = workersFault("slack", env);
  return fault ? fail("slack", fault) : pass("slack", "The webhook is set. Nothing was posted to try it.");
}

/** Only what the user has configured is checked. */
export async function diagnoseChannels(env: Env): Promise<Check[]> {
  const { config } = loadUserConfig(env);
  const guarded = (id: string, check: Promise<Check>): Promise<Check> =>
    check.catch((error: unknown) => fail(id, faultOf(error)));
  const onlyTelegram = config.approvals.channels.every((channel) => channel === "telegram");
  return Promise.all([
    ...(config.telegram ? [guarded("telegram", telegram(config, env))] : []),
    ...(!config.telegram && onlyTelegram
      ? [fail("telegram", "No channel can approve. Configure telegram, or add to approvals.channels.")]
      : []),
    ...(config.slack ? [guarded("slack", slack(config, env))] : []),
    ...(config.gates?.length ? [diagnoseHooks({ config, env })] : []),
  ]);
}
