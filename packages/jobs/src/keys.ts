import { BridgeError, sha256 } from "@hermes-action/base";
import * as v from "valibot";
import type { Database } from "./db/database.js";
import { Rows } from "./db/rows.js";

export interface Key {
  principal: string;
  key: string;
  /** Of the request that the key stands for. */
  fingerprint: string;
}

const StoredKey = v.object({ kind: v.picklist(["job", "approval", "run"]), id: v.string(), fingerprint: v.string() });
type StoredKey = v.InferOutput<typeof StoredKey>;
export type Accepted = Omit<StoredKey, "fingerprint">;

/** Idempotency keys. Only their hashes are kept, since a key may say what it is for. */
export class Keys {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** What a key was first used for, whatever the request. */
  find({ principal, key }: Omit<Key, "fingerprint">): StoredKey | undefined {
    return new Rows(this.#db, "keys", StoredKey).select("principal = ? AND hash = ?", principal, sha256(key))[0];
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
