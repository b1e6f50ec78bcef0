import type { Env } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import type { Store } from "@hermes-action/jobs";
import type { Decide } from "@hermes-action/notify";
import { Client } from "./client.js";

/** Telegram as a frontend. Each press or reply is one call, under the user's config as it is at that moment. */
export function decideOnTelegram(store: Store, env: Env): Decide {
  return (caller, id, { verb, ...details }) => {
    const client = new Client(caller, { cwd: "/", env, configPath: userConfigPath(env), store });
    return client.call(`approvals.${verb}`, { id, ...details });
  };
}
