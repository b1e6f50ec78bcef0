import {
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeText } from "./decode.js";
import { messageOf, systemCode } from "./errors.js";
import { parseJsonObject } from "./json.js";

/** Creates a directory that only its owner can enter, and tightens one that exists. */
export function ensurePrivateDirectory(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  if (statSync(path).mode & 0o077) chmodSync(path, 0o700);
}

// Far longer than a write takes. A pid would not tell: it is reused, and means nothing across containers.
const ABANDONED_AFTER_MS = 60_000;

/** Removes the temporary files of earlier writers of a path that were killed. */
function removeAbandonedWrites(target: string, now: number): void {
  const [directory, name] = [dirname(target), basename(target)];
  try {
    for (const entry of readdirSync(directory)) {
      if (!entry.startsWith(name) || !/^\.\d+\.[a-z\d]{6,}\.tmp$/.test(entry.slice(name.length))) continue;
      const path = join(directory, entry);
      if (now - statSync(path).mtimeMs > ABANDONED_AFTER_MS) rmSync(path, { force: true });
    }
  } catch {
    // Another process was quicker, or the directory cannot be listed. Nothing depends on this.
  }
}

/** Replaces a file in one step, so that a reader or a crash never meets half of it. */
export function writeFileAtomic(path: string, content: string | Uint8Array, mode = 0o600): void {
  const temporary = `${path}.${process.pid}.${Math.random().toString(36).slice(2).padEnd(6, "0")}.tmp`;
  const descriptor = openSync(temporary, "wx", mode);
  try {
    // By the clock that stamped the others, which need not be this process's.
    removeAbandonedWrites(path, fstatSync(descriptor).mtimeMs);
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

export type FileRead<More = unknown> =
  ({ ok: true; bytes: Buffer; size: number; mode: number } & More) | { ok: false; missing: boolean; reason: string };

/**
 * Reads the first `limit` bytes of a regular file; `size` tells whether there were more. A FIFO or a device is
 * turned down without waiting for it.
 */
export function readRegularFile(path: string, limit: number): FileRead {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { ok: false, missing: false, reason: "it is not a regular file" };
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, limit));
    let length = 0;
    while (length < buffer.length) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, length);
      if (count === 0) break;
      length += count;
    }
    return { ok: true, bytes: buffer.subarray(0, length), size: stats.size, mode: stats.mode };
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return { ok: false, missing: true, reason: "it does not exist" };
    return { ok: false, missing: false, reason: code === "EACCES" ? "permission is denied" : messageOf(error) };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Refuses a file of more than `limit` bytes. */
export function readWholeFile(path: string, limit: number): FileRead {
  const file = readRegularFile(path, limit);
  return file.ok && file.size > limit
    ? { ok: false, missing: false, reason: `it is larger than ${limit} bytes` }
    : file;
}

/** The same for text, in UTF-8 or with a byte-order mark. */
export function readTextFile(path: string, limit: number): FileRead<{ text: string }> {
  const file = readWholeFile(path, limit);
  if (!file.ok) return file;
  const decoded = decodeText(file.bytes);
  return decoded.ok ? { ...file, text: decoded.text } : { ...decoded, missing: false };
}

/** Undefined unless the file can be read, and holds a JSON object within the limit. */
export function readJsonObject(path: string, limit: number): Record<string, unknown> | undefined {
  const file = readRegularFile(path, limit);
  return file.ok ? parseJsonObject(file.bytes.toString()) : undefined;
}
