import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ensurePrivateDirectory } from "@hermes-action/base";
import { type Connection, connect, connectReadOnly, isBusy, storeError } from "./sqlite.js";

// Long enough to outlast another process's look at the lock.
const ACQUIRE_TIMEOUT_MS = 150;
const STALE_AFTER_MS = 60_000;

export interface Lock {
  release(): void;
}

/** An exclusive SQLite transaction. The kernel frees it when its process dies, so it cannot go stale as a pid can. */
export function tryLock(path: string): Lock | undefined {
  let connection: Connection | undefined;
  try {
    const held = connect(path, ACQUIRE_TIMEOUT_MS);
    connection = held;
    held.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return { release: () => held.isOpen && held.close() };
  } catch (error) {
    connection?.close();
    if (isBusy(error)) return undefined;
    throw storeError(path, error);
  }
}

export function isLocked(path: string): boolean {
  // Asked first as well, or a file that appears just after a failed open would pass for a fault.
  if (!existsSync(path)) return false;
  let connection: Connection | undefined;
  try {
    connection = connectReadOnly(path);
    connection.exec("PRAGMA schema_version");
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    if (!existsSync(path)) return false;
    throw storeError(path, error);
  } finally {
    connection?.close();
  }
}

/** Removes the files of the dead. A young file is left, since its process may be about to lock it. */
export function removeStaleLocks(paths: readonly string[], now: number): void {
  for (const path of paths) {
    const age = now - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now);
    if (age > STALE_AFTER_MS && !isLocked(path)) rmSync(path, { force: true });
  }
}

export interface Owner extends Lock {
  id: string;
}

/** A process that runs jobs holds one of these locks, so that any other can tell whether it still lives. */
export class Owners {
  readonly #directory: string;

  constructor(stateDirectory: string) {
    this.#directory = join(stateDirectory, "owners");
  }

  enter(): Owner {
    const id = randomUUID();
    const path = join(this.#directory, id);
    try {
      ensurePrivateDirectory(this.#directory);
    } catch (error) {
      throw storeError(path, error);
    }
    const lock = tryLock(path) ?? tryLock(path);
    if (!lock) throw new Error(`The new lock ${path} is held by another process.`);
    return {
      id,
      release() {
        lock.release();
        rmSync(path, { force: true });
      },
    };
  }

  isAlive(id: string): boolean {
    return isLocked(join(this.#directory, id));
  }

  anyAlive(): boolean {
    return this.#ids().some((id) => this.isAlive(id));
  }

  removeStale(now: number): void {
    const paths = this.#ids().map((id) => join(this.#directory, id));
    removeStaleLocks(paths, now);
  }

  #ids(): string[] {
    return existsSync(this.#directory)
      ? readdirSync(this.#directory).filter((name) => /^[\da-f-]{36}$/.test(name))
      : [];
  }
}
