import { randomUUID } from "node:crypto";
import { type AuditEvent, compact } from "@hermes-action/base";
import type { Database } from "./database.js";
import type { Actor, Origin, Summary } from "./records.js";

type Details = Pick<AuditEvent, "phase" | "jobId" | "approvalId" | "exitCode" | "outcome">;

/** Without an actor, the event is put down to whoever asked. */
export function auditEvent(
  now: number,
  subject: { origin: Origin; summary?: Summary },
  details: Details,
  actor?: Actor,
): AuditEvent {
  const { principal, transport, channel } = actor ?? subject.origin;
  const { pipeline } = subject.origin;
  const { phase, ...rest } = details;
  return compact({
    eventId: randomUUID(),
    timestamp: new Date(now).toISOString(),
    phase,
    requestId: subject.origin.requestId,
    principalId: principal,
    transport,
    ...subject.summary,
    runId: pipeline?.runId,
    pipeline: pipeline?.name,
    step: pipeline?.step,
    ...rest,
    channel,
  });
}

/** Audit events are written in the transaction of their transition and moved to the log later, so none is lost. */
export class Outbox {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(subject: { origin: Origin; summary?: Summary }, details: Details, actor?: Actor): void {
    const event = auditEvent(this.#db.now(), subject, details, actor);
    this.#db.all("INSERT INTO outbox (path, json) VALUES (?, ?)", subject.origin.auditPath, JSON.stringify(event));
  }

  paths(): string[] {
    return this.#db.all("SELECT DISTINCT path FROM outbox").map(({ path }) => String(path));
  }

  /** Under the write lock, so that processes neither repeat nor reorder events. If `append` throws, they stay. */
  deliver(path: string, append: (events: AuditEvent[]) => void): void {
    const move = (): void => {
      const rows = this.#db.all("SELECT json FROM outbox WHERE path = ? ORDER BY seq", path);
      if (rows.length > 0) append(rows.map(({ json }) => JSON.parse(String(json)) as AuditEvent));
      this.#db.all("DELETE FROM outbox WHERE path = ?", path);
    };
    this.#db.write(move, { announce: false });
  }
}
