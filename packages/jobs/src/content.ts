import { LONG_TEXT, type RunEvent } from "@hermes-action/base";
import { Answers, type Part, partOf } from "./answers.js";
import type { Database, Value } from "./database.js";
import type { Report, Work } from "./records.js";

/** With `answerBytes`, the answer is kept apart. */
type StoredReport = Report & { answerBytes?: number };

export function parseStored<T>(json: Value): T | undefined {
  return json === null ? undefined : (JSON.parse(String(json)) as T);
}

/** Users' words, kept apart from the records so that they can be erased while the records stay. */
export class Content {
  readonly #db: Database;
  readonly #answers: Answers;

  constructor(db: Database) {
    this.#db = db;
    this.#answers = new Answers(db);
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

  /** With `part`, it holds only that part of the answer. */
  report(jobId: string, part?: Part): Report | undefined {
    return this.#report(jobId, this.#db.now(), part);
  }

  reportEvenIfExpired(jobId: string): Report | undefined {
    return this.#report(jobId, 0);
  }

  keepReport(jobId: string, report: Report, expiresAt: number): void {
    const isLong = report.stdout.length >= LONG_TEXT;
    const stored = isLong ? { ...report, stdout: "", answerBytes: Buffer.byteLength(report.stdout) } : report;
    this.#db.all("DELETE FROM progress WHERE id = ?", jobId);
    this.#db.all("INSERT INTO reports VALUES (?, ?, ?)", jobId, expiresAt, JSON.stringify(stored));
    if (isLong) this.#answers.keep(jobId, report.stdout);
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

  #report(jobId: string, now: number, part?: Part): Report | undefined {
    const json = this.#db.value("SELECT json FROM reports WHERE id = ? AND expiresAt > ?", jobId, now);
    const stored = parseStored<StoredReport>(json);
    if (!stored) return undefined;
    const { answerBytes, ...report } = stored;
    if (answerBytes !== undefined) {
      const stdout = this.#answers.read(jobId, answerBytes, part);
      return stdout === undefined ? undefined : { ...report, stdout };
    }
    if (!part) return report;
    const bytes = Buffer.from(report.stdout);
    return { ...report, stdout: partOf(bytes, 0, bytes.length, part) };
  }
}
