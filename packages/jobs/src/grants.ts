import { randomUUID } from "node:crypto";
import { DAY_MS, formatDecimal, type GrantEndReason, invalidRequest, own, parseDecimal } from "@hermes-action/base";
import { AuditQueue } from "./audit-queue.js";
import type { Database } from "./db/database.js";
import { parseStored } from "./db/rows.js";
import { Table } from "./db/table.js";
import { Amounts, GrantRecord } from "./records/grants.js";
import type { Actor } from "./records/origin.js";

const MAX_ACTIVE = 1000;

export type NewGrant = Omit<GrantRecord, "id" | "status" | "endReason" | "createdAt" | "endedAt">;

interface Tally {
  uses: number;
  total: { name: string; sum: bigint; cap: bigint }[];
}

const units = (text = ""): bigint => parseDecimal(text) ?? 0n;

const sumsOf = ({ total }: Tally): Amounts =>
  Object.fromEntries(total.map(({ name, sum }) => [name, formatDecimal(sum)]));

/** Standing yeses, and how much of each has been used. Whether one matches a call is the engine's to say. */
export class Grants extends Table<GrantRecord> {
  constructor(db: Database) {
    super(db, "grant", GrantRecord);
  }

  add(grant: NewGrant): GrantRecord {
    return this.db.write(() => {
      if (this.count("active") >= MAX_ACTIVE)
        throw invalidRequest(`There are ${MAX_ACTIVE} grants already.`, "Revoke some.");
      const fields = { id: randomUUID(), status: "active", createdAt: this.db.now() } as const;
      const added = this.insert({ ...grant, ...fields, principal: grant.origin.principal });
      this.#audit(added, "grant_added");
      return added;
    });
  }

  /** Oldest first. */
  activeFor(profile: string): GrantRecord[] {
    return this.select("status = 'active' AND profile = ? AND expiresAt > ? ORDER BY seq", profile, this.db.now());
  }

  isActive(id: string): boolean {
    return this.select("id = ? AND +status = 'active' AND expiresAt > ?", id, this.db.now()).length > 0;
  }

  /** Of the actions that it has let start. */
  usage(grant: GrantRecord): { uses: number; lastDay: number; total: Amounts } {
    const tally = this.#tally(grant, []);
    return { uses: tally.uses, lastDay: this.#lastDay(grant.id), total: sumsOf(tally) };
  }

  /** Whether one more action fits beside those that have started and those that are on their way. */
  hasRoom(grant: GrantRecord, amounts: Amounts): boolean {
    // From the open actions, since the room that was kept for an abandoned one stays on record.
    const waiting = `actions CROSS JOIN grantUses ON grantUses.grantId = ?1 AND actionId = actions.id
      WHERE status IN ('proposed', 'approved') AND actions.grantId IS NOT NULL AND +grantUses.startedAt IS NULL`;
    return this.#fits(grant, [...this.#reserved(waiting, grant.id), amounts]);
  }

  /** Keeps room for an action, so that the ones beyond a limit go to a person at once. */
  reserve(id: string, actionId: string, amounts: Amounts): void {
    this.db.all("INSERT INTO grantUses VALUES (?, ?, ?, NULL)", id, actionId, JSON.stringify(amounts));
  }

  /** Counts a reserved action, in the transaction that starts it. False if the grant no longer allows it. */
  use(id: string, actionId: string): boolean {
    if (!this.isActive(id)) return false;
    const grant = this.find(id);
    const next = this.#reserved("grantUses WHERE grantId = ? AND actionId = ? AND +startedAt IS NULL", id, actionId);
    if (next.length === 0 || !this.#fits(grant, next)) return false;
    const tally = this.#tally(grant, next);
    this.db.all("UPDATE grants SET uses = ?, spent = ? WHERE id = ?", tally.uses, JSON.stringify(sumsOf(tally)), id);
    this.db.all("UPDATE grantUses SET startedAt = ? WHERE grantId = ? AND actionId = ?", this.db.now(), id, actionId);
    if (tally.total.some(({ sum, cap }) => sum >= cap) || tally.uses === grant.terms.maxUses) this.end(id, "used_up");
    return true;
  }

  revoke(id: string, actor: Actor): GrantRecord {
    return this.#close(id, { status: "revoked" }, actor);
  }

  end(id: string, endReason: GrantEndReason): GrantRecord {
    return this.#close(id, { status: "ended", endReason });
  }

  expireDue(): void {
    for (const { id } of this.select("status = 'active' AND expiresAt <= ?", this.db.clock.certain()))
      this.end(id, "expired");
  }

  #close(id: string, end: Pick<GrantRecord, "status" | "endReason">, actor?: Actor): GrantRecord {
    return this.db.write(() => {
      const grant = this.find(id);
      if (grant.status !== "active") return grant;
      const closed = this.update(id, { ...end, endedAt: Math.min(this.db.now(), grant.expiresAt) });
      this.#audit(closed, "grant_ended", actor);
      return closed;
    });
  }

  #reserved(from: string, id: string, ...values: string[]): Amounts[] {
    return this.db
      .all(`SELECT amounts FROM ${from}`, id, ...values)
      .map(({ amounts }) => parseStored(Amounts, `use of the grant ${id}`, amounts) ?? {});
  }

  /** What has started, and `more`. The grant's row has the sums, so a check costs the same after any number of uses. */
  #tally({ id, terms }: GrantRecord, more: readonly Amounts[]): Tally {
    const [row] = this.db.all("SELECT uses, spent FROM grants WHERE id = ?", id);
    const all = [parseStored(Amounts, `use of the grant ${id}`, row?.spent) ?? {}, ...more];
    return {
      uses: Number(row?.uses) + more.length,
      total: Object.entries(terms.total).map(([name, cap]) => ({
        name,
        cap: units(cap),
        sum: all.reduce((sum, amounts) => sum + units(own(amounts, name)), 0n),
      })),
    };
  }

  #lastDay(id: string): number {
    const sql = "SELECT count(*) FROM grantUses WHERE grantId = ? AND startedAt > ?";
    return Number(this.db.value(sql, id, this.db.clock.certain() - DAY_MS));
  }

  #fits(grant: GrantRecord, more: readonly Amounts[]): boolean {
    const { uses, total } = this.#tally(grant, more);
    const { maxUses = uses, perDay } = grant.terms;
    if (uses > maxUses || total.some(({ sum, cap }) => sum > cap)) return false;
    return perDay === undefined || this.#lastDay(grant.id) + more.length <= perDay;
  }

  #audit(grant: GrantRecord, phase: "grant_added" | "grant_ended", actor?: Actor): void {
    const { id: grantId, status, endReason, name: tool, profile, fromActionId: actionId } = grant;
    const outcome = status === "active" ? undefined : (endReason ?? status);
    new AuditQueue(this.db).add(grant, { phase, outcome, grantId, actionId, tool, profile }, actor);
  }
}
