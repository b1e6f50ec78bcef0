import { BridgeError, invalidRequest, tokensMarkerPath, writeFileAtomic } from "@hermes-action/base";
import { AuditQueue, type AuditTarget } from "./audit-queue.js";
import type { Database } from "./db/database.js";
import { Rows } from "./db/rows.js";
import { TokenRecord } from "./records/tokens.js";

export type NewToken = Pick<TokenRecord, "name" | "role" | "hash" | "expiresAt">;

/** The server's named tokens. None is ever deleted, so no principal is given out twice and the server stays closed. */
export class Tokens {
  readonly #db: Database;
  readonly #rows: Rows<TokenRecord>;

  constructor(db: Database) {
    this.#db = db;
    this.#rows = new Rows(db, "tokens", TokenRecord);
  }

  /** Newest first. */
  all(): TokenRecord[] {
    return this.#rows.select("1 ORDER BY seq DESC");
  }

  statusOf({ revokedAt, expiresAt = Number.POSITIVE_INFINITY }: TokenRecord): "active" | "revoked" | "expired" {
    if (revokedAt !== undefined) return "revoked";
    return this.#db.now() < expiresAt ? "active" : "expired";
  }

  /** A name that was used before gets a number in its principal, so that the new token inherits nothing. */
  add(token: NewToken, by: AuditTarget): TokenRecord {
    const { name } = token;
    return this.#db.write(() => {
      const earlier = this.#named(name);
      if (earlier.some((one) => this.statusOf(one) === "active"))
        throw invalidRequest(
          `There is a token named "${name}" already.`,
          `Choose another name, or end that one with \`hermes-action tokens revoke ${name}\`.`,
        );
      const id = earlier.length > 0 ? `token:${name}#${earlier.length + 1}` : `token:${name}`;
      const record = { ...token, id, createdAt: this.#db.now() };
      writeFileAtomic(tokensMarkerPath(this.#db.directory), "");
      this.#rows.insert(record);
      this.#audit(record, "token_created", by);
      return record;
    });
  }

  /** Returns the newest of that name. One that has expired is revoked too, since a clock can be set back. */
  revoke(name: string, by: AuditTarget): TokenRecord {
    return this.#db.write(() => {
      for (const token of this.#named(name).filter(({ revokedAt }) => revokedAt === undefined)) {
        this.#rows.update(token.id, { revokedAt: this.#db.now() });
        this.#audit(token, "token_revoked", by);
      }
      const [newest] = this.#named(name);
      if (newest) return newest;
      throw new BridgeError(
        "token_not_found",
        `No token is named "${name}".`,
        "`hermes-action tokens list` names them.",
      );
    });
  }

  #named(name: string): TokenRecord[] {
    return this.#rows.select("name = ? ORDER BY seq DESC", name);
  }

  #audit({ id, role }: TokenRecord, phase: "token_created" | "token_revoked", by: AuditTarget): void {
    new AuditQueue(this.#db).add(by, { phase, tokenId: id, outcome: role });
  }
}
