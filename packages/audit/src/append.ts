import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { type AuditEvent, BridgeError, messageOf, systemCode } from "@hermes-action/base";

const ROTATE_AT_BYTES = 10 * 1024 * 1024;
const FORMAT_VERSION = 1;

/** The new name is unique, so two processes that rotate at once overwrite nothing. */
function rotateIfFull(path: string, limit: number): void {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) < limit) return;
  try {
    renameSync(path, `${path}.${new Date().toISOString().replace(/[-:.]/g, "")}-${randomUUID().slice(0, 8)}`);
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw error;
  }
}

/** A full disk can leave half a line, which would swallow the next event. */
function endsMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a;
}

function toLines(events: readonly AuditEvent[]): string {
  return events.map((event) => `${JSON.stringify({ v: FORMAT_VERSION, ...event })}\n`).join("");
}

/** Returns once the events are on disk, and throws if they are not. With none, it checks that the log can be opened. */
export function appendEvents(path: string, events: readonly AuditEvent[], rotateAt = ROTATE_AT_BYTES): void {
  let descriptor: number | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    rotateIfFull(path, rotateAt);
    const { O_RDWR, O_APPEND, O_CREAT, O_NONBLOCK } = constants;
    descriptor = openSync(path, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK, 0o600);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.mode & 0o077) fchmodSync(descriptor, 0o600);
    if (events.length === 0) return;
    writeFileSync(descriptor, (endsMidLine(descriptor, stats.size) ? "\n" : "") + toLines(events));
    fsyncSync(descriptor);
  } catch (error) {
    throw new BridgeError(
      "audit_unavailable",
      `The audit log ${path} cannot be written: ${messageOf(error)}.`,
      "Free disk space or correct its permissions, or point HERMES_ACTION_AUDIT_FILE at a writable file.",
      { cause: error },
    );
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
