import { BridgeError, sha256 } from "@hermes-action/base";
import type { Database } from "./database.js";

export interface Key {
  principal: string;
  key: string;
  /** Of the request that the key stands for. */
  fingerprint: string;
}

export interface Accepted {
  kind: "job" | "approval" | "run";
  id: string;
}

/** Idempotency keys. Only their hashes are kept, since a key may say what it is for. */
export class Keys {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** What a key was first used for, whatever the request. */
  find({ principal, key }: Omit<Key, "fingerprint">): (Accepted & Pick<Key, "fingerprint">) | undefined {
    const [row] = this.#db.all("SELECT * FROM keys WHERE principal = ? AND hash = ?", principal, sha256(key));
    return row && { kind: row.kind as Accepted["kind"], id: String(row.id), fingerprint: String(row.fingerprint) };
  }

  /** What the key was first used for. It throws if that was another request. */
  recall(key: Key | undefined): Accepted | undefined {
    const row = key && this.find(key);
    if (!row) return undefined;
    if (row.fingerprint === key?.fingerprint) return { kind: row.kind, id: row.id };
    throw new BridgeError(
      "idempotency_conflict",
      `This idempotency key was already used for another request (${row.kind} ${row.id}).`,
      "Use a new key for a new request. A retry must repeat the request, its options and its context exactly.",
    );
  }

  /** Calls `accept` unless the key is known. Both happen in one transaction, so two processes cannot both accept. */
  once(key: Key | undefined, accept: () => Accepted): Accepted & { repeated: boolean } {
    return this.#db.write(() => {
      const earlier = this.recall(key);
      if (earlier) return { ...earlier, repeated: true };
      const { kind, id } = accept();
      if (key)
        this.#db.all(
          "INSERT INTO keys VALUES (?, ?, ?, ?, ?, ?)",
          key.principal,
          sha256(key.key),
          key.fingerprint,
          kind,
          id,
          this.#db.now(),
        );
      return { kind, id, repeated: false };
    });
  }
}
