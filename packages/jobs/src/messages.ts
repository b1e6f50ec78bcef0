import type { Database, Value } from "./database.js";

/** One approval's presence on one channel. The row goes when there is nothing more to say about it. */
export interface Message {
  approvalId: string;
  channel: "telegram" | "slack";
  /** In the buttons. It tells a real press from made-up data. */
  nonce: string;
  /** How often sending began. After more than one, a copy may exist whose id we never learnt. */
  attempts: number;
  messageId: number | null;
  /** What it says, kept until it has been updated with the decision. */
  text: string | null;
  /** Why sending, or polling, last failed. */
  sendFault: string | null;
  pollFault: string | null;
}

export class Messages {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(approvalId: string, channel: Message["channel"]): void {
    this.#db.all(
      "INSERT INTO messages (approvalId, channel, nonce, attempts) VALUES (?, ?, lower(hex(randomblob(16))), 0)",
      approvalId,
      channel,
    );
  }

  /** Oldest first. */
  all(): Message[] {
    return this.#db.all("SELECT * FROM messages ORDER BY rowid") as unknown as Message[];
  }

  any(): boolean {
    return this.#db.value("SELECT 1 FROM messages LIMIT 1") !== null;
  }

  of(approvalId: string): Message[] {
    return this.#db.all("SELECT * FROM messages WHERE approvalId = ?", approvalId) as unknown as Message[];
  }

  update({ nonce }: Message, fields: Partial<Message>): void {
    const entries: [string, Value][] = Object.entries(fields);
    const sql = `UPDATE messages SET ${entries.map(([column]) => `${column} = ?`).join(", ")} WHERE nonce = ?`;
    this.#db.write(() => this.#db.all(sql, ...entries.map(([, value]) => value), nonce), { announce: false });
  }

  notePollFault(fault: string | null): void {
    const differing = "channel = 'telegram' AND pollFault IS NOT ?1";
    if (!this.#db.value(`SELECT 1 FROM messages WHERE ${differing}`, fault)) return;
    this.#db.write(() => this.#db.all(`UPDATE messages SET pollFault = ?1 WHERE ${differing}`, fault), {
      announce: false,
    });
  }

  remove({ nonce }: Message): void {
    this.#db.write(() => this.#db.all("DELETE FROM messages WHERE nonce = ?", nonce), { announce: false });
  }
}
