import { existsSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, type Env, nodeProgram, workerLockPath } from "@hermes-action/base";
import type { WorkerControl } from "@hermes-action/engine";
import { isLocked } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import { hermesRoot, spawnDetached } from "@hermes-action/runtime";
import { programPath } from "../programs/path.mjs";
import { olderWorker, workerScript } from "./presence.js";

const START_TIME_MS = 2000;
const MAX_FAILURES = 3;

/** Workers that we started and that may not have the lock yet, so that a burst of calls starts only one. */
const starting = new Map<string, number>();
const failures = new Map<string, number>();

function assertInstalled(): void {
  if (existsSync(workerScript())) return;
  const hint = "Reinstall hermes-action. A bundler must leave @hermes-action/core external.";
  throw new BridgeError("queue_unavailable", `The worker's program ${workerScript()} is missing.`, hint);
}

/** Starts a worker, unless one of this release or a newer one holds the lock. */
function ensureWorker(directory: string, env: Env): void {
  if (isLocked(workerLockPath(directory)) && !olderWorker(directory)) return;
  if (performance.now() < (starting.get(directory) ?? 0)) return;
  assertInstalled();
  starting.set(directory, performance.now() + START_TIME_MS);
  const hermes = { hermesRoot: hermesRoot(env), isInsideHermes: isInsideHermes(env) };
  spawnDetached({ script: workerScript(), directory, env, ...hermes }, (code) => {
    // After a failure the pause stays, so that a worker which cannot run is not started in a tight loop.
    if (code === 0 || code === null) starting.delete(directory);
    else failures.set(directory, (failures.get(directory) ?? 0) + 1);
  });
}

function assertWorkerCanStart(directory: string): void {
  if (!isLocked(workerLockPath(directory))) assertInstalled();
  if ((failures.get(directory) ?? 0) < MAX_FAILURES) return;
  failures.delete(directory);
  throw new BridgeError(
    "queue_unavailable",
    "The worker fails each time that it starts. The job stays queued.",
    `See ${join(directory, "worker.log")}.`,
  );
}

/** The program that our plugin talks to. */
export const linkCommand = (env: Env): string[] => [nodeProgram(env), programPath("link-main")];

export function workerControl(directory: string, env: Env): WorkerControl {
  return {
    linkCommand: linkCommand(env),
    hermesRoot: hermesRoot(env),
    start: () => ensureWorker(directory, env),
    assertCanStart: () => assertWorkerCanStart(directory),
  };
}
