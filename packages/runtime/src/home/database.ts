import { statSync } from "node:fs";
import { BridgeError, messageOf } from "@hermes-action/base";
import { DatabaseSync } from "@photostructure/sqlite";

const BUSY_TIMEOUT_MS = 3000;

export type Row = Record<string, unknown>;

export interface Reader {
  all(sql: string, ...values: (string | number)[]): Row[];
  /** None if there is no such table. Tables and columns come and go with Hermes' versions. */
  columnsOf(table: string): string[];
}

/** Reads one moment of a database that Hermes may be writing. Undefined if there is no such file. */
export function readDatabase<T>(path: string, read: (reader: Reader) => T): T | undefined {
  let database: InstanceType<typeof DatabaseSync> | undefined;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error("it is not a regular file");
    const opened = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
    database = opened;
    opened.exec("BEGIN");
    const all: Reader["all"] = (sql, ...values) => opened.prepare(sql).all(...values) as Row[];
    const columnsOf = (table: string): string[] =>
      all("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => String(name));
    return read({ all, columnsOf });
  } catch (error) {
    const hint = "Check its permissions, or restore it from a backup.";
    throw new BridgeError("state_unavailable", `${path} cannot be read: ${messageOf(error)}.`, hint);
  } finally {
    // The driver closes only once the statements have been collected, and would keep writers out until then.
    if (database?.isTransaction) database.exec("ROLLBACK");
    database?.close();
  }
}
