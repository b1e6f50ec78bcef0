import { BridgeError } from "@hermes-action/base";
import * as v from "valibot";
import type { Database, Row, Value } from "./database.js";

const JSON_COLUMNS = new Set([
  "buttons",
  "picked",
  "origin",
  "summary",
  "channels",
  "process",
  "cancelledBy",
  "decidedBy",
  "steps",
  "vault",
  "scope",
  "definition",
  "terms",
  "files",
  "note",
  "revises",
  "caller",
]);

/** Checks what was read from the store. The refusal never quotes it, since it may be content. */
function checked<T>(shape: v.GenericSchema<unknown, T>, what: string, read: () => unknown): T {
  let detail = "it is not JSON";
  try {
    const parsed = v.safeParse(shape, read(), { abortEarly: true });
    if (parsed.success) return parsed.output;
    detail = `${v.getDotPath(parsed.issues[0]) ?? "it"} is not valid`;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new BridgeError(
    "store_corrupt",
    `The store's ${what} is damaged: ${detail}. It was left as it is.`,
    "Restore store.db from a backup, or move it and its -wal and -shm files aside to start an empty one.",
  );
}

export function parseStored<T>(
  shape: v.GenericSchema<unknown, T>,
  what: string,
  json: Value | undefined,
): T | undefined {
  return json === null || json === undefined ? undefined : checked(shape, what, () => JSON.parse(String(json)));
}

function toValue(column: string, field: unknown): Value {
  if (field === undefined) return null;
  return typeof field === "number" || (typeof field === "string" && !JSON_COLUMNS.has(column))
    ? field
    : JSON.stringify(field);
}

function fromRow(row: Row): unknown {
  const present = Object.entries(row).filter(([, value]) => value !== null);
  return Object.fromEntries(
    present.map(([column, value]) => [column, JSON_COLUMNS.has(column) ? JSON.parse(String(value)) : value]),
  );
}

/** Records in a table with a column for each field, checked whenever they are read. */
export class Rows<Item extends { id: string }> {
  readonly #db: Database;
  readonly #table: string;
  readonly #shape: v.GenericSchema<unknown, Item>;

  constructor(db: Database, table: string, shape: v.GenericSchema<unknown, Item>) {
    this.#db = db;
    this.#table = table;
    this.#shape = shape;
  }

  select(where: string, ...values: Value[]): Item[] {
    return this.#db
      .all(`SELECT * FROM ${this.#table} WHERE ${where}`, ...values)
      .map((row) => checked(this.#shape, `row ${row.id} in ${this.#table}`, () => fromRow(row)));
  }

  insert(fields: object): void {
    const entries = Object.entries(fields);
    const sql = `INSERT INTO ${this.#table} (${entries.map(([column]) => column)}) VALUES (${entries.map(() => "?")})`;
    this.#db.all(sql, ...entries.map(([column, field]) => toValue(column, field)));
  }

  update(id: string, fields: object): void {
    const entries = Object.entries(fields);
    const sql = `UPDATE ${this.#table} SET ${entries.map(([column]) => `${column} = ?`)} WHERE id = ?`;
    this.#db.all(sql, ...entries.map(([column, field]) => toValue(column, field)), id);
  }
}
