import { existsSync } from "node:fs";
import { dirname } from "node:path";
import * as v from "valibot";
import { BridgeError, messageOf } from "./errors.js";
import { ensurePrivateDirectory, readRegularFile, writeFileAtomic } from "./files.js";
import { parseJsonObject } from "./json.js";

const MAX_BYTES = 64 * 1024 * 1024;

/** One of our JSON files in the state directory; undefined if there is none. One that cannot be used is left as it is. */
export function readStored<T>(
  path: string,
  shape: v.GenericSchema<unknown, T>,
  ifDamaged: string,
  newest = 1,
): T | undefined {
  const file = readRegularFile(path, MAX_BYTES);
  if (!file.ok && file.missing) return undefined;
  if (!file.ok) throw new BridgeError("state_unavailable", `${path} cannot be read: ${file.reason}.`, "Fix that.");
  const value = parseJsonObject(file.bytes.toString());
  if (typeof value?.version === "number" && value.version > newest) {
    const message = `${path} is from a newer hermes-action. It was left as it is.`;
    throw new BridgeError("store_too_new", message, "Upgrade hermes-action.");
  }
  const parsed = v.safeParse(shape, value);
  if (parsed.success && (value?.version === 1 || value?.version === newest)) return parsed.output;
  throw new BridgeError("store_corrupt", `${path} is damaged.`, ifDamaged);
}

export function writeStored(path: string, value: object): void {
  try {
    ensurePrivateDirectory(dirname(path));
    writeFileAtomic(path, `${JSON.stringify({ version: 1, ...value })}\n`);
  } catch (error) {
    const hint = "Check that the disk is not full and that the directory is writable.";
    throw new BridgeError("state_unavailable", `${path} cannot be written: ${messageOf(error)}.`, hint);
  }
}

/** Where a file of an earlier release is kept once the store has its content. It replaces no other. */
export function importedPath(path: string): string {
  return existsSync(`${path}.imported`) ? `${path}.imported-${Date.now()}` : `${path}.imported`;
}
