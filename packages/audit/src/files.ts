// The log's files, and their lines in both directions. Nothing here holds more than a piece of a file.
import { closeSync, constants, existsSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { BridgeError, messageOf, systemCode } from "@hermes-action/base";

const PIECE_BYTES = 64 * 1024;
/** The hook reads only the last line. */
const LAST_PIECE_BYTES = 4096;
const NEWLINE = 0x0a;

/** An open file, as long as it was then. Rotation and later appends do not change what is read. */
export interface LogFile {
  path: string;
  descriptor: number;
  size: number;
  inode: number;
  modifiedAt: number;
}

/** Without the space around it, such as a CR that a copy has added. */
export interface Line {
  text: string;
  number: number;
  offset: number;
  bytes: number;
}

/** Oldest first. */
export function rotatedPaths(path: string): string[] {
  const prefix = `${basename(path)}.`;
  return (existsSync(dirname(path)) ? readdirSync(dirname(path)) : [])
    .filter((name) => name.startsWith(prefix) && /^\d{8}T\d{9}Z-\w+$/.test(name.slice(prefix.length)))
    .sort()
    .map((name) => join(dirname(path), name));
}

export function openFile(path: string, flags: number = constants.O_RDONLY): LogFile {
  const descriptor = openSync(path, flags | constants.O_NONBLOCK, 0o600);
  const stats = fstatSync(descriptor);
  if (stats.isFile()) return { path, descriptor, size: stats.size, inode: stats.ino, modifiedAt: stats.mtimeMs };
  closeSync(descriptor);
  throw new Error("it is not a regular file");
}

export function closeFiles(files: readonly LogFile[]): void {
  for (const { descriptor } of files) closeSync(descriptor);
}

/** The whole log at one moment, oldest file first. It takes no lock, so it also works on a copy that is read-only. */
export function openLog(path: string): LogFile[] {
  const files: LogFile[] = [];
  const add = (one: string): void => {
    try {
      files.push(openFile(one));
    } catch (error) {
      if (systemCode(error) !== "ENOENT") throw error;
    }
  };
  try {
    // The current file first: if it is rotated meanwhile, it is met again under its new name.
    add(path);
    for (const rotated of rotatedPaths(path)) add(rotated);
  } catch (error) {
    closeFiles(files);
    throw error;
  }
  const current = files[0]?.path === path ? files.splice(0, 1) : [];
  if (!files.some(({ inode }) => inode === current[0]?.inode)) return [...files, ...current];
  closeFiles(current);
  return files;
}

export function readPiece({ descriptor }: LogFile, offset: number, bytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(bytes);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, bytes, offset));
}

/** Those that are not empty. */
export function* linesOf(file: LogFile): Generator<Line> {
  let [offset, number, length] = [0, 0, PIECE_BYTES];
  while (offset < file.size) {
    const piece = readPiece(file, offset, Math.min(length, file.size - offset));
    const isLast = piece.length < length || offset + length === file.size;
    let start = 0;
    while (start < piece.length) {
      const found = piece.indexOf(NEWLINE, start);
      if (found < 0 && !isLast) break;
      const end = found < 0 ? piece.length : found;
      const text = piece.toString("utf8", start, end).trim();
      number++;
      if (text) yield { text, number, offset: offset + start, bytes: end - start };
      start = end + 1;
    }
    if (isLast) return;
    offset += start;
    length = start === 0 ? length * 2 : PIECE_BYTES;
  }
}

/** The same from the last to the first. */
export function* linesBackwards(file: LogFile): Generator<string> {
  let [end, length] = [file.size, LAST_PIECE_BYTES];
  while (end > 0) {
    const offset = Math.max(0, end - length);
    const piece = readPiece(file, offset, end - offset);
    // What comes before the first line break may be the end of a longer line.
    const first = offset === 0 ? -1 : piece.indexOf(NEWLINE);
    if (first < 0 && offset > 0) {
      length *= 2;
      continue;
    }
    const lines = piece.toString("utf8", first + 1).split("\n");
    for (const line of lines.reverse()) if (line.trim()) yield line.trim();
    end = offset + first;
  }
}

export function unreadable(path: string, error: unknown): BridgeError {
  const message = `The audit log ${path} cannot be read: ${messageOf(error)}.`;
  return new BridgeError("audit_unavailable", message, "Check the path and its permissions.", { cause: error });
}
