import { randomUUID } from "node:crypto";
import { type AuditEvent, compact } from "@hermes-action/base";
import type { Database } from "./db/database.js";
import { parseStored } from "./db/rows.js";
import { Events, StoredEvent } from "./events.js";
import type { Actor, Origin } from "./records/origin.js";
import type { Summary } from "./records/summary.js";

export type AuditDetails = Pick<AuditEvent, "phase"> & Partial<AuditEvent>;

/** What an event is about. */
export interface AuditTarget {
  origin: Omit<Origin, "retentionMs">;
  summary?: Summary;
}

/** Without an actor, the event is put down to whoever asked. */
export function auditEvent(now: number, target: AuditTarget, details: AuditDetails, actor?: Actor): AuditEvent {
  const { principal, transport, channel } = actor ?? target.origin;
  const { pipeline } = target.origin;
  const { phase, ...rest } = details;
  return compact({
    eventId: randomUUID(),
    timestamp: new Date(now).toISOString(),
    phase,
    requestId: target.origin.requestId,
    principalId: principal,
    transport,
    ...target.summary,
    runId: pipeline?.runId,
    pipeline: pipeline?.name,
    step: pipeline?.step,
    ...rest,
    channel,
  });
}

/** Audit events are written in the transaction of their transition and moved to the log later, so none is lost. */
export class AuditQueue {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(target: AuditTarget, details: AuditDetails, actor?: Actor): void {
    const json = JSON.stringify(auditEvent(this.#db.now(), target, details, actor));
    this.#db.all("INSERT INTO auditQueue (path, json) VALUES (?, ?)", target.origin.auditPath, json);
    new Events(this.#db).add(target.origin.principal, json);
  }

  paths(): string[] {
    return this.#db.all("SELECT DISTINCT path FROM auditQueue").map(({ path }) => String(path));
  }

  /** Under the write lock, so that processes neither repeat nor reorder events. If `append` throws, they stay. */
  deliver(path: string, append: (events: AuditEvent[]) => void): void {
    const move = (): void => {
      const rows = this.#db.all("SELECT json FROM auditQueue WHERE path = ? ORDER BY seq", path);
      if (rows.length > 0) append(rows.flatMap(({ json }) => parseStored(StoredEvent, "audit event", json) ?? []));
      this.#db.all("DELETE FROM auditQueue WHERE path = ?", path);
    };
    // After a power cut, as after a kill, they may be appended again. Whoever reads the log drops such a copy.
    this.#db.writeWithoutSync(move);
  }
}
