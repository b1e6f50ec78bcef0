// When the bot listens although no message has a button, which takes a worker that has nothing else to do.
import { join } from "node:path";
import { type Env, unlessFaulty, workerLockPath } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import { startWorker, unlessStoreFails } from "@hermes-action/engine/direct";
import { BOT_ID, isLocked, type Store } from "@hermes-action/jobs";

const isWanted = (store: Store): boolean =>
  store.pause.current() !== undefined ||
  store.controls.away() !== undefined ||
  // A running `watch` holds it.
  isLocked(join(store.directory, "listen.lock"));

const knowsBot = (store: Store): boolean => store.bot.find(BOT_ID)?.settings !== undefined;

const hasBot = (store: Store, env: Env): boolean =>
  unlessFaulty(() => loadUserConfig(env).config.telegram !== undefined) ?? knowsBot(store);

/** For the worker, which keeps the bot's settings in the store up to date. */
export const mustListen = (store: Store): boolean => isWanted(store) && knowsBot(store);

/** Never throws. The next call tries again. */
export function keepListening(store: Store, env: Env): void {
  unlessStoreFails(() => {
    if (isWanted(store) && !isLocked(workerLockPath(store.directory)) && hasBot(store, env)) startWorker(store);
  });
}
