import { lstatSync } from "node:fs";
import { decodeText, markedEncoding, readWholeFile, unlessFaulty } from "@hermes-action/base";
import { Conflict } from "../step.js";
import type { Transaction } from "../transaction.js";

// Claude Code keeps its history of projects in its config file, which can grow to many megabytes.
const MAX_BYTES = 256 * 1024 * 1024;

/** A user's file as text, in such a way that writing the same text back gives the same bytes. */
export interface TextFile {
  path: string;
  /** Without a byte-order mark. Undefined if there is no file. */
  text?: string;
  encode(text: string): Buffer;
}

function decode(path: string, bytes: Buffer): TextFile {
  const decoded = decodeText(bytes);
  if (!decoded.ok) throw new Conflict(`It cannot be read: ${decoded.reason}. Save it as UTF-8.`);
  const mark = markedEncoding(bytes) ? "\ufeff" : "";
  const encode = (text: string): Buffer => {
    const encoded = Buffer.from(mark + text, decoded.encoding === "utf-8" ? "utf8" : "utf16le");
    return decoded.encoding === "utf-16be" ? encoded.swap16() : encoded;
  };
  return { path, text: decoded.text, encode };
}

export function openTextFile(path: string): TextFile {
  const file = readWholeFile(path, MAX_BYTES);
  if (file.ok) return decode(path, file.bytes);
  if (!file.missing) throw new Conflict(`It cannot be read: ${file.reason}.`);
  if (isLink(path)) throw new Conflict("It is a link to a file that does not exist. Repair or remove the link.");
  return { path, encode: (text) => Buffer.from(text) };
}

const isLink = (path: string): boolean => unlessFaulty(() => lstatSync(path))?.isSymbolicLink() ?? false;

/** No text removes the file, unless it is the user's link to one. */
export function saveTextFile(
  transaction: Transaction,
  file: TextFile,
  text: string | undefined,
  modeIfNew?: number,
): void {
  if (text === undefined && transaction.protect(file.path).link === undefined) transaction.remove(file.path);
  else transaction.write(file.path, file.encode(text ?? ""), modeIfNew);
}

export function lineEndOf(text: string): string {
  return /\r\n|\n/.exec(text)?.[0] ?? "\n";
}
