import { type AuditEvent, invalidRequest, parseJsonObject } from "@hermes-action/base";
import { closeFiles, type LogFile, linesOf, openLog, readPiece, unreadable } from "./files.js";

export interface AuditFilter {
  since?: Date;
  /** The start of a request, job, approval or run id. It selects each whole request that this belongs to. */
  id?: string;
}

export interface AuditReading<Events = AuditEvent[]> {
  /** Newest first. */
  events: Events;
  damagedLines: number;
}

/** Where the chosen events are: an event is written when its writer gets to it, so the log is not in order of time. */
interface Index {
  times: number[];
  files: LogFile[];
  offsets: number[];
  lengths: number[];
  damagedLines: number;
}

function parseEvent(line: string): AuditEvent | undefined {
  const event = parseJsonObject(line);
  const complete = ["eventId", "timestamp", "phase", "requestId"].every((field) => typeof event?.[field] === "string");
  return complete ? (event as unknown as AuditEvent) : undefined;
}

function requestsWith(files: readonly LogFile[], id: string): Set<string> {
  const requests = new Set<string>();
  for (const file of files) {
    for (const { text } of linesOf(file)) {
      const event = text.includes(id) ? parseEvent(text) : undefined;
      const ids = [event?.requestId, event?.jobId, event?.approvalId, event?.runId];
      if (event && ids.some((candidate) => candidate?.startsWith(id))) requests.add(event.requestId);
    }
  }
  return requests;
}

function indexOf(files: readonly LogFile[], { since, id }: AuditFilter): Index {
  const requests = id === undefined ? undefined : requestsWith(files, id.toLowerCase());
  const from = since?.getTime() ?? Number.NEGATIVE_INFINITY;
  const index: Index = { times: [], files: [], offsets: [], lengths: [], damagedLines: 0 };
  for (const file of files.filter(({ modifiedAt }) => modifiedAt >= from)) {
    for (const { text, offset, bytes } of linesOf(file)) {
      const event = parseEvent(text);
      if (!event) index.damagedLines++;
      const time = Date.parse(event?.timestamp ?? "");
      if (!event || time < from || requests?.has(event.requestId) === false) continue;
      index.times.push(time || 0);
      index.files.push(file);
      index.offsets.push(offset);
      index.lengths.push(bytes);
    }
  }
  return index;
}

function* newestFirst({ times, files, offsets, lengths }: Index): Generator<AuditEvent> {
  const order = Uint32Array.from(times.keys()).sort((a, b) => (times[b] ?? 0) - (times[a] ?? 0) || b - a);
  // An event is appended again if its writer died before it could note the append. The copy has the same time.
  let seen = { time: 0, ids: new Set<string>() };
  for (const at of order) {
    const [file, time = 0] = [files[at], times[at]];
    const line = file && readPiece(file, offsets[at] ?? 0, lengths[at] ?? 0).toString();
    const event = line && parseEvent(line.trim());
    if (time !== seen.time) seen = { time, ids: new Set() };
    if (!event || seen.ids.has(event.eventId)) continue;
    seen.ids.add(event.eventId);
    yield event;
  }
}

/** Lends the events one at a time. In memory there is only the time and the place of each. */
export async function withEvents<T>(
  path: string,
  filter: AuditFilter,
  use: (reading: AuditReading<Iterable<AuditEvent>>) => T | Promise<T>,
): Promise<T> {
  // As from an unset variable. Every id starts with it, so the whole log would pass for one request's.
  if (filter.id === "") throw invalidRequest("The id is empty.", "Give the start of an id, or leave it out.");
  let files: LogFile[] = [];
  try {
    let index: Index;
    try {
      files = openLog(path);
      index = indexOf(files, filter);
    } catch (error) {
      throw unreadable(path, error);
    }
    return await use({ events: newestFirst(index), damagedLines: index.damagedLines });
  } finally {
    closeFiles(files);
  }
}

export function readEvents(path: string, filter: AuditFilter = {}): Promise<AuditReading> {
  return withEvents(path, filter, ({ events, damagedLines }) => ({ events: [...events], damagedLines }));
}
