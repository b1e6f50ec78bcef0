import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type AuditEvent, BridgeError, messageOf, parseJsonObject } from "@hermes-action/base";

export interface AuditFilter {
  since?: Date;
  /** The start of a request, job, approval or run id. It selects each whole request that this belongs to. */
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

async function scan(path: string, since: Date | undefined, visit: (event: AuditEvent) => void): Promise<number> {
  let damagedLines = 0;
  try {
    for (const file of logFiles(path)) {
      const stats = statSync(file);
      if (!stats.isFile()) throw new Error("it is not a regular file");
      if (since && stats.mtime < since) continue;
      for await (const line of createInterface({ input: createReadStream(file) })) {
        const event = parseEvent(line);
        if (!event && line.trim()) damagedLines++;
        if (event && !(since && Date.parse(event.timestamp) < since.getTime())) visit(event);
      }
    }
  } catch (error) {
    const message = `The audit log ${path} cannot be read: ${messageOf(error)}.`;
    throw new BridgeError("audit_unavailable", message, "Check the path and its permissions.", { cause: error });
  }
  return damagedLines;
}

async function requestsWith(path: string, id: string): Promise<Set<string>> {
  const requests = new Set<string>();
  await scan(path, undefined, ({ requestId, jobId, approvalId, runId }) => {
    if ([requestId, jobId, approvalId, runId].some((candidate) => candidate?.startsWith(id))) requests.add(requestId);
  });
  return requests;
}

export async function readEvents(path: string, { since, id }: AuditFilter = {}): Promise<AuditReading> {
  const requests = id === undefined ? undefined : await requestsWith(path, id);
  // By id, because an event is appended again if its writer died before it could note the append.
  const events = new Map<string, AuditEvent>();
  const damagedLines = await scan(path, since, (event) => {
    if (requests?.has(event.requestId) ?? true) events.set(event.eventId, event);
  });
  const newestFirst = [...events.values()].reverse().sort((a, b) => Date.parse(b.timestamp) - Date.parse(a.timestamp));
  return { events: newestFirst, damagedLines };
}
