import type { RunEvent } from "@hermes-action/base";
import type { Database, Value } from "./database.js";
import type { Report, Work } from "./records.js";

export function parseStored<T>(json: Value): T | undefined {
  return json === null ? undefined : (JSON.parse(String(json)) as T);
}

/** Users' words, kept apart from the records so that they can be erased while the records stay. */
export class Content {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  work(id: string): Work | undefined {
    return parseStored(this.#db.value("SELECT json FROM work WHERE id = ?", id));
  }

  keepWork(id: string, work: Work): void {
    this.#db.all("INSERT INTO work VALUES (?, ?)", id, JSON.stringify(work));
  }

  eraseWork(id: string): void {
    this.#db.all("DELETE FROM work WHERE id = ?", id);
  }

  report(jobId: string): Report | undefined {
    return parseStored(
      this.#db.value("SELECT json FROM reports WHERE id = ? AND expiresAt > ?", jobId, this.#db.now()),
    );
  }

  keepReport(jobId: string, report: Report, expiresAt: number): void {
    this.#db.all("DELETE FROM progress WHERE id = ?", jobId);
    this.#db.all("INSERT INTO reports VALUES (?, ?, ?)", jobId, expiresAt, JSON.stringify(report));
  }

  addProgress(jobId: string, events: readonly RunEvent[]): void {
    this.#db.write(() => this.#db.all("INSERT INTO progress (id, json) VALUES (?, ?)", jobId, JSON.stringify(events)));
  }

  /** A running job's events after a cursor, which starts at 0. */
  progress(jobId: string, cursor: number): { events: RunEvent[]; cursor: number } {
    const rows = this.#db.all("SELECT seq, json FROM progress WHERE id = ? AND seq > ? ORDER BY seq", jobId, cursor);
    return {
      events: rows.flatMap(({ json }) => parseStored<RunEvent[]>(json ?? null) ?? []),
      cursor: Number(rows.at(-1)?.seq ?? cursor),
    };
  }
}
