import { closeSync, openSync } from "node:fs";
import { BridgeError, messageOf, systemCode } from "@hermes-action/base";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";

export type Connection = DatabaseSyncInstance;

const BUSY = 5;
const CORRUPT = 11;
const NOT_A_DATABASE = 26;

// The driver leaves out the code when a prepared statement fails, but SQLite's text for each code is fixed.
const CODE_OF_TEXT = new Map([
  ["database is locked", BUSY],
  ["database disk image is malformed", CORRUPT],
  ["malformed database schema", CORRUPT],
  ["file is not a database", NOT_A_DATABASE],
]);

function sqliteCode(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  if ("errcode" in error && typeof error.errcode === "number") return error.errcode & 0xff;
  return [...CODE_OF_TEXT].find(([text]) => error.message.startsWith(text))?.[1];
}

export function isBusy(error: unknown): boolean {
  return sqliteCode(error) === BUSY;
}

/** SQLite would create the file readable by all. */
export function connect(path: string, busyTimeoutMs: number): Connection {
  try {
    // Only ever a new file: closing any descriptor of an open database drops this process's locks on it.
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
  }
  return new DatabaseSync(path, { timeout: busyTimeoutMs });
}

export function connectReadOnly(path: string): Connection {
  return new DatabaseSync(path, { readOnly: true, timeout: 0 });
}

export function damaged(path: string, reason: string): BridgeError {
  return new BridgeError(
    "store_corrupt",
    `The store ${path} is damaged: ${reason}. It was left as it is.`,
    "Restore it from a backup, or move it and its -wal and -shm files aside to start an empty one.",
  );
}

/** Turns a fault of SQLite or the file system into a refusal that names the fix. */
export function storeError(path: string, error: unknown): unknown {
  const code = sqliteCode(error);
  if (error instanceof BridgeError || (code === undefined && !systemCode(error))) return error;
  if (code === CORRUPT || code === NOT_A_DATABASE) return damaged(path, messageOf(error));
  const hint =
    code === BUSY
      ? "Another process holds it. Try again."
      : "Check that the disk is not full and that the directory is writable.";
  return new BridgeError("state_unavailable", `The store ${path} cannot be used: ${messageOf(error)}.`, hint, {
    cause: error,
  });
}
