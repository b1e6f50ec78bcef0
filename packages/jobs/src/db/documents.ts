import type * as v from "valibot";
import type { Database } from "./database.js";
import { parseStored } from "./rows.js";

/** Records that are kept whole, as JSON, and checked whenever they are read. Nobody waits for them to change. */
export class Documents<Item extends { id: string }> {
  protected readonly db: Database;
  readonly #table: string;
  readonly #shape: v.GenericSchema<unknown, Item>;

  constructor(db: Database, table: string, shape: v.GenericSchema<unknown, Item>) {
    this.db = db;
    this.#table = table;
    this.#shape = shape;
  }

  /** Oldest first. */
  ids(): string[] {
    return this.db.all(`SELECT id FROM ${this.#table} ORDER BY seq`).map(({ id }) => String(id));
  }

  all(): Item[] {
    return this.ids().flatMap((id) => this.find(id) ?? []);
  }

  find(id: string): Item | undefined {
    const json = this.db.value(`SELECT json FROM ${this.#table} WHERE id = ?`, id);
    return parseStored(this.#shape, `row ${id} in ${this.#table}`, json);
  }

  put(item: Item): void {
    const sql = `INSERT INTO ${this.#table} (id, json) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET json = excluded.json`;
    this.db.write(() => this.db.all(sql, item.id, JSON.stringify(item)), { announce: false });
  }

  remove(id: string): void {
    this.db.write(() => this.db.all(`DELETE FROM ${this.#table} WHERE id = ?`, id), { announce: false });
  }
}
