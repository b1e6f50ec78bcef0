import { join } from "node:path";
import { ensurePrivateDirectory, sleep } from "@hermes-action/base";
import { type Lock, tryLock } from "@hermes-action/jobs";

/** A lock in the state directory, which the kernel frees if we die. Undefined if another process keeps it. */
export async function acquire(stateDirectory: string, name: string, patienceMs = 0): Promise<Lock | undefined> {
  ensurePrivateDirectory(stateDirectory);
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const lock = tryLock(join(stateDirectory, `${name}.lock`));
    if (lock || performance.now() >= deadline) return lock;
    await sleep(50 + Math.random() * 50);
  }
}
