import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { BridgeError, messageOf, parseJsonObject } from "@hermes-action/base";
import type { AuditEvent } from "./event.js";

export interface AuditFilter {
  since?: Date;
  /** The start of a request, job or approval id. */
  id?: string;
}

export interface AuditReading {
  /** Newest first. */
  events: AuditEvent[];
  damagedLines: number;
}

/** The rotated files, oldest first, then the current one. */
function logFiles(path: string): string[] {
  const prefix = `${basename(path)}.`;
  const rotated = (existsSync(dirname(path)) ? readdirSync(dirname(path)) : [])
    .filter((name) => name.startsWith(prefix) && /^\d{8}T\d{9}Z-\w+$/.test(name.slice(prefix.length)))
    .sort();
  return [...rotated.map((name) => join(dirname(path), name)), path].filter((file) => existsSync(file));
}

function parseEvent(line: string): AuditEvent | undefined {
  const event = parseJsonObject(line.trim());
  const complete = ["eventId", "timestamp", "phase", "requestId"].every((field) => typeof event?.[field] === "string");
  return complete ? (event as unknown as AuditEvent) : undefined;
}

function matches(event: AuditEvent, { since, id }: AuditFilter): boolean {
  if (since && Date.parse(event.timestamp) < since.getTime()) return false;
  return id === undefined || [event.requestId, event.approvalId].some((candidate) => candidate?.startsWith(id));
}

export async function readEvents(path: string, filter: AuditFilter = {}): Promise<AuditReading> {
  // By id, because an event is appended again if its writer died before it could note the append.
  const events = new Map<string, AuditEvent>();
  let damagedLines = 0;
  try {
    for (const file of logFiles(path)) {
      const stats = statSync(file);
      if (!stats.isFile()) throw new Error("it is not a regular file");
      if (filter.since && stats.mtime < filter.since) continue;
      for await (const line of createInterface({
        input: createReadStream(file),
        crlfDelay: Number.POSITIVE_INFINITY,
      })) {
        const event = parseEvent(line);
        if (!event && line.trim()) damagedLines++;
        if (event && matches(event, filter)) events.set(event.eventId, event);
      }
    }
  } catch (error) {
    const message = `The audit log ${path} cannot be read: ${messageOf(error)}.`;
    throw new BridgeError("audit_unavailable", message, "Check the path and its permissions.", { cause: error });
  }
  const newestFirst = [...events.values()].reverse().sort((a, b) => Date.parse(b.timestamp) - Date.parse(a.timestamp));
  return { events: newestFirst, damagedLines };
}
