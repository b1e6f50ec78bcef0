import { BridgeError } from "@hermes-action/base";
import type { Database, Row, Value } from "./database.js";
import type { ListFilter } from "./records.js";

const JSON_COLUMNS = new Set([
  "origin",
  "summary",
  "channels",
  "process",
  "cancelledBy",
  "decidedBy",
  "steps",
  "deliveries",
]);

function toValue(column: string, field: unknown): Value {
  if (field === undefined) return null;
  return JSON_COLUMNS.has(column)
    ? JSON.stringify(field)
    : typeof field === "boolean"
      ? Number(field)
      : (field as Value);
}

type Noun = "job" | "approval" | "run";

/** What jobs, approvals and runs share: records in rows, found by id or its start, listed newest first. */
export class Table<Item extends { id: string; status: string }> {
  protected readonly db: Database;
  readonly #noun: Noun;
  readonly #name: string;

  constructor(db: Database, noun: Noun) {
    this.db = db;
    this.#noun = noun;
    this.#name = `${noun}s`;
  }

  /** Another principal's record is not found, exactly as if there were none. */
  find(prefix: string, principal?: string): Item {
    const start = prefix.toLowerCase();
    const where = "id >= ?1 AND id < ?1 || '~' AND (?2 IS NULL OR +principal = ?2) LIMIT 2";
    const [found, another] = start ? this.select(where, start, principal ?? null) : [];
    if (found && !another) return found;
    if (found)
      throw new BridgeError("ambiguous_id", `Several ${this.#name} start with "${prefix}".`, "Give more of the id.");
    throw new BridgeError(
      `${this.#noun}_not_found`,
      `The ${this.#noun} "${prefix}" was not found.`,
      `Check the id against the list of ${this.#name}.`,
    );
  }

  list({ principal, status, limit }: ListFilter<Item["status"]>): Item[] {
    const filters = Object.entries({ principal, status }).filter(
      (entry): entry is [string, string] => entry[1] !== undefined,
    );
    const where = filters.map(([column]) => `${column} = ?`).join(" AND ") || "1";
    return this.select(`${where} ORDER BY seq DESC LIMIT ?`, ...filters.map(([, value]) => value), limit);
  }

  count(status: Item["status"]): number {
    return Number(this.db.value(`SELECT count(*) FROM ${this.#name} WHERE status = ?`, status));
  }

  protected select(where: string, ...values: Value[]): Item[] {
    const toItem = (row: Row): Item => {
      const present = Object.entries(row).filter(([, value]) => value !== null);
      return Object.fromEntries(
        present.map(([column, value]) => [column, JSON_COLUMNS.has(column) ? JSON.parse(String(value)) : value]),
      ) as Item;
    };
    return this.db.all(`SELECT * FROM ${this.#name} WHERE ${where}`, ...values).map(toItem);
  }

  protected insert(fields: Item & Record<string, unknown>): Item {
    const entries = Object.entries(fields);
    const sql = `INSERT INTO ${this.#name} (${entries.map(([column]) => column).join(", ")}) VALUES (${entries.map(() => "?").join(", ")})`;
    this.db.all(sql, ...entries.map(([column, field]) => toValue(column, field)));
    return this.find(fields.id);
  }

  protected update(id: string, fields: Partial<Item>): Item {
    const entries = Object.entries(fields);
    const sql = `UPDATE ${this.#name} SET ${entries.map(([column]) => `${column} = ?`).join(", ")} WHERE id = ?`;
    this.db.all(sql, ...entries.map(([column, field]) => toValue(column, field)), id);
    return this.find(id);
  }
}
