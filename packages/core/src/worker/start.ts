import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BridgeError, type Env, homeDirectory, nodeProgram } from "@hermes-action/base";
import { isLocked } from "@hermes-action/jobs";
import { SPARE_ARGUMENT } from "@hermes-action/runtime";
import { olderWorker, workerLockPath } from "./presence.js";

const START_TIME_MS = 2000;
const MAX_FAILURES = 3;
// A busy process would come to hold 32 MiB for new objects alone.
const SMALL_NURSERY = "--max-semi-space-size=2";

export const workerScript = (): string => fileURLToPath(new URL("./worker-main.js", import.meta.url));

/** Workers that we started and that may not have the lock yet, so that a burst of calls starts only one. */
const starting = new Map<string, number>();
const failures = new Map<string, number>();

/** Starts a worker, unless one of this release or a newer one holds the lock. */
export function ensureWorker(directory: string, env: Env): void {
  if (isLocked(workerLockPath(directory)) && !olderWorker(directory)) return;
  if (performance.now() < (starting.get(directory) ?? 0)) return;
  if (!existsSync(workerScript())) {
    const hint = "Reinstall hermes-action. A bundler must leave @hermes-action/core external.";
    throw new BridgeError("queue_unavailable", `The worker's program ${workerScript()} is missing.`, hint);
  }
  starting.set(directory, performance.now() + START_TIME_MS);
  const worker = spawn(nodeProgram(env), [SMALL_NURSERY, workerScript(), SPARE_ARGUMENT, directory], {
    cwd: "/",
    // Just enough to find the user's config: each job brings its own environment.
    env: { HOME: homeDirectory(env), XDG_CONFIG_HOME: env.XDG_CONFIG_HOME },
    detached: true,
    stdio: "ignore",
  });
  const ended = (code: unknown): void => {
    // After a failure the pause stays, so that a worker which cannot run is not started in a tight loop.
    if (code === 0 || code === null) starting.delete(directory);
    else failures.set(directory, (failures.get(directory) ?? 0) + 1);
  };
  worker.on("error", ended).on("exit", ended).unref();
}

/** For a waiter, who would otherwise wait for ever. */
export function assertWorkerCanStart(directory: string): void {
  if ((failures.get(directory) ?? 0) < MAX_FAILURES) return;
  failures.delete(directory);
  throw new BridgeError(
    "queue_unavailable",
    "The worker fails each time that it starts. The job stays queued.",
    `See ${join(directory, "worker.log")}.`,
  );
}
