import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import {
  BridgeError,
  exceededLimit,
  isRecord,
  messageOf,
  readRegularFile,
  unicodeEscape,
  writeFileAtomic,
} from "@hermes-action/base";
import { isDirectory } from "./layout.js";

const MAX_BYTES = 16 * 1024 * 1024;

/** `place` is a path, with its line where that is known. */
export function unusable(place: string, reason: string): BridgeError {
  return new BridgeError("invalid_config", `${place}: ${reason}.`, "Fix that file; it has not been touched.");
}

/** Undefined if there is no file. One that cannot be read is an error, never taken for empty. */
export function readBytes(path: string): Buffer | undefined {
  const file = readRegularFile(path, MAX_BYTES);
  if (file.ok && file.size <= MAX_BYTES) return file.bytes;
  if (file.ok) throw unusable(path, `It is larger than ${MAX_BYTES} bytes`);
  if (!file.missing) throw unusable(path, `It cannot be read: ${file.reason}`);
  if (isDirectory(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }))
    throw unusable(path, "It is a link to a file that does not exist");
  return undefined;
}

/** With its byte-order mark, if it has one, so that writing the text back gives the same bytes. */
export function readText(path: string): string | undefined {
  const bytes = readBytes(path);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) throw unusable(path, "Hermes needs it saved as UTF-8");
  return bytes?.toString();
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for.
const JSON_MARKS = /\\[\s\S]|["\0-\x1f]|-?Infinity|NaN/g;

/** Python reads more than JSON: a byte-order mark, raw control characters in a string, and numbers that are none. */
function asStrictJson(text: string): string {
  let isInString = false;
  const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  return plain.replace(JSON_MARKS, (mark) => {
    if (mark === '"') isInString = !isInString;
    if (mark < " ") return isInString ? unicodeEscape(mark) : mark;
    return isInString || /^["\\]/.test(mark) ? mark : "null";
  });
}

/** Undefined if there is no file. */
export function readJsonValue(path: string): unknown {
  const saved = readText(path);
  if (saved === undefined) return undefined;
  const text = asStrictJson(saved);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The parser's own words quote the file.
    const offset = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    throw unusable(`${path}:${text.slice(0, offset).split(/\n|\\u000a/).length}`, "It is not valid JSON");
  }
  const exceeded = exceededLimit(value);
  if (exceeded) throw unusable(`${path}:1`, `It ${exceeded}`);
  return value;
}

export function readJson(path: string): Record<string, unknown> | undefined {
  const value = readJsonValue(path);
  if (value === undefined || isRecord(value)) return value;
  throw unusable(`${path}:1`, "It is not a JSON object");
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Writes through a link, and keeps the permissions of a file that exists unless `mode` is given. */
export function saveFile(path: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const exists = existsSync(path);
  writeFileAtomic(exists ? realpathSync(path) : path, content, mode ?? (exists ? statSync(path).mode & 0o777 : 0o600));
}

/** When a file or directory was made. Some file systems know only its last change. */
export function madeAt(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && Math.floor(Math.min(stats.birthtimeMs || stats.mtimeMs, stats.mtimeMs));
}
