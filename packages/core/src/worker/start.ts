import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BridgeError, type Env, homeDirectory } from "@hermes-action/base";
import { isLocked } from "@hermes-action/jobs";
import { SPARE_ARGUMENT } from "@hermes-action/runtime";
import { olderWorker, workerLockPath } from "./presence.js";

const START_TIME_MS = 2000;

export const workerScript = (): string => fileURLToPath(new URL("./worker-main.js", import.meta.url));

/** Workers that we started and that may not have the lock yet, so that a burst of calls starts only one. */
const starting = new Map<string, number>();

/** Starts a worker, unless one of this release or a newer one holds the lock. */
export function ensureWorker(directory: string, env: Env): void {
  if (isLocked(workerLockPath(directory)) && !olderWorker(directory)) return;
  if (performance.now() < (starting.get(directory) ?? 0)) return;
  if (!existsSync(workerScript())) {
    const hint = "Reinstall hermes-action. A bundler must leave @hermes-action/core external.";
    throw new BridgeError("queue_unavailable", `The worker's program ${workerScript()} is missing.`, hint);
  }
  starting.set(directory, performance.now() + START_TIME_MS);
  const worker = spawn(process.execPath, [workerScript(), SPARE_ARGUMENT, directory], {
    cwd: "/",
    // Just enough to find the user's config: each job brings its own environment.
    env: { HOME: homeDirectory(env), XDG_CONFIG_HOME: env.XDG_CONFIG_HOME },
    detached: true,
    stdio: "ignore",
  });
  const forget = (): void => void starting.delete(directory);
  worker
    .on("error", forget)
    .on("exit", (code) => code === 1 || forget())
    .unref();
}
