import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { requestFolder } from "@hermes-action/base";
import type { Database } from "./db/database.js";
import type { JobRecord } from "./records/jobs.js";

// Far longer than it takes to accept a request, or than a fault of the disk should be left alone.
const GRACE_MS = 600_000;

const REQUEST = "CASE WHEN json_valid(origin) THEN coalesce(origin ->> 'requestId', '') ELSE '' END";
/** The requests for which something may still run. Each hand-over between these is one transaction. */
const OPEN_REQUESTS = `SELECT ${REQUEST} FROM jobs WHERE status IN ('queued', 'running', 'awaiting_approval')
  UNION SELECT ${REQUEST} FROM approvals WHERE status = 'awaiting_approval'
  UNION SELECT ${REQUEST} FROM askAgain CROSS JOIN approvals USING (id)`;

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** When each request's folder is erased: its copies once the request is over, and what it made with its last answer. */
export class Folders {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Call it before the first copy is written, so that a crash leaves none that we do not know of. */
  expect(requestId: string): void {
    this.#note(requestId, this.#db.now() + GRACE_MS, 0);
  }

  /** The request has been accepted, or never will be. */
  settle(requestId: string): void {
    if (!existsSync(requestFolder(this.#db.directory, requestId).root)) return;
    this.#note(requestId, this.#db.clock.certain(), 0);
    this.sweep();
  }

  /** In the transaction that gives a job its outcome. A folder that nothing was put into leaves no row. */
  afterJob({ origin: { requestId }, expiresAt = 0 }: JobRecord): void {
    const { root, made } = requestFolder(this.#db.directory, requestId);
    if (!existsSync(root)) return;
    const isInUse = this.#db.value(`SELECT 1 FROM jobs WHERE status = 'running' AND ${REQUEST} = ?`, requestId);
    if (!isInUse && succeeds(() => rmdirSync(made)) && succeeds(() => rmdirSync(root))) return;
    this.#note(requestId, this.#db.clock.certain(), expiresAt);
  }

  sweep(): void {
    const now = this.#db.clock.certain();
    if (!this.#db.value("SELECT 1 FROM folders WHERE dueAt <= ? LIMIT 1", now)) return;
    const due = this.#db.all(
      `SELECT id, keepUntil FROM folders WHERE dueAt <= ? AND id NOT IN (${OPEN_REQUESTS})`,
      now,
    );
    for (const { id, keepUntil } of due) this.#erase(String(id), Number(keepUntil));
    if (due.length > 0) this.#noteStrays();
  }

  #erase(id: string, keepUntil: number): void {
    const { root, copies, made } = requestFolder(this.#db.directory, id);
    const isKept = keepUntil > this.#db.clock.certain() && existsSync(made);
    const isErased = succeeds(() => rmSync(isKept ? copies : root, { recursive: true, force: true }));
    if (!isErased || isKept) this.#note(id, isErased ? keepUntil : this.#db.now() + GRACE_MS, keepUntil);
    else this.#db.write(() => this.#db.all("DELETE FROM folders WHERE id = ?", id), { announce: false });
  }

  /** A Hermes that outlived its job may have made its folder again, or the store may have been replaced. */
  #noteStrays(): void {
    const parent = dirname(requestFolder(this.#db.directory, "any").root);
    const known = new Set(this.#db.all("SELECT id FROM folders").map(({ id }) => id));
    const sql = "INSERT OR IGNORE INTO folders VALUES (?, ?, 0)";
    for (const id of existsSync(parent) ? readdirSync(parent) : [])
      if (!known.has(id)) this.#db.write(() => this.#db.all(sql, id, this.#db.now() + GRACE_MS), { announce: false });
  }

  #note(id: string, dueAt: number, keepUntil: number): void {
    const sql = `INSERT INTO folders VALUES (?1, ?2, ?3)
      ON CONFLICT (id) DO UPDATE SET dueAt = ?2, keepUntil = max(keepUntil, ?3)`;
    this.#db.write(() => this.#db.all(sql, id, Math.ceil(dueAt), keepUntil), { announce: false });
  }
}
