import { BridgeError, characterBoundary, freeBuffer, piecesOf } from "@hermes-action/base";
import type { Database } from "./database.js";

const ROWS_AT_ONCE = 8;

/** A stretch of an answer, in bytes of UTF-8. It may end a little early, between two characters. */
export interface Part {
  offset: number;
  bytes: number;
}

/** `held` are the answer's bytes from `start` on, as far as the part needs them and one more. */
export function partOf(held: Buffer, start: number, total: number, { offset, bytes }: Part): string {
  const from = offset - start;
  if (offset <= total && characterBoundary(held, from) === from)
    return held.toString("utf8", from, characterBoundary(held, from + bytes));
  const message = `The offset ${offset} is not the start of a character in this answer of ${total} bytes.`;
  throw new BridgeError("invalid_request", message, "Start at 0, and go on from each nextOffset.");
}

/** Long answers, in pieces. As one value, each would be copied several times on its way in and out. */
export class Answers {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The pieces go when the job's report does. */
  keep(id: string, answer: string): void {
    let end = 0;
    for (const piece of piecesOf(answer)) {
      end += Buffer.byteLength(piece);
      this.#db.all("INSERT INTO answers VALUES (?, ?, ?)", id, end, JSON.stringify(piece));
    }
  }

  /** Undefined if another process has erased it meanwhile. */
  read(id: string, total: number, part: Part = { offset: 0, bytes: total }): string | undefined {
    const offset = Math.min(part.offset, total);
    const wanted = Math.min(offset + part.bytes + 1, total);
    const start = Number(this.#db.value("SELECT max(endByte) FROM answers WHERE id = ? AND endByte <= ?", id, offset));
    const held = Buffer.allocUnsafeSlow(wanted - start);
    for (let end = start; end < wanted; ) {
      const sql = `SELECT endByte, json FROM answers WHERE id = ? AND endByte > ? ORDER BY endByte LIMIT ${ROWS_AT_ONCE}`;
      const rows = this.#db.all(sql, id, end);
      if (rows.length === 0) return undefined;
      for (const { endByte, json } of rows) {
        if (end < wanted) Buffer.from(JSON.parse(String(json)) as string).copy(held, end - start);
        end = Number(endByte);
      }
    }
    const text = partOf(held, start, total, part);
    freeBuffer(held);
    return text;
  }
}
