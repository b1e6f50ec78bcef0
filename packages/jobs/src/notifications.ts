import { randomBytes } from "node:crypto";
import type { Database, Value } from "./db/database.js";
import { Rows } from "./db/rows.js";
import { Notification, type NotificationOf, type Topic } from "./records/notifications.js";

type Defaulted = "id" | "status" | "failures" | "sends";
export type NewNotification = {
  [T in Topic]: Omit<NotificationOf<T>, Defaulted> & Partial<Pick<Notification, "status">>;
}[Topic];

/** The outbox: every message that we owe anyone. A row is added in the transaction that causes it. */
export class Notifications {
  readonly #db: Database;
  readonly #rows: Rows<Notification>;

  constructor(db: Database) {
    this.#db = db;
    this.#rows = new Rows(db, "notifications", Notification);
  }

  /** Returns its id. */
  add(notification: NewNotification): string {
    const id = randomBytes(16).toString("hex");
    this.#db.write(() => this.#rows.insert({ id, status: "pending", failures: 0, ...notification }));
    return id;
  }

  alerts(): NotificationOf<"alert">[] {
    return this.#of("alert", "dueAt IS NOT NULL AND topic = 'alert'");
  }

  /** Adds an alert whose sender has given it an id, or updates it. */
  putAlert(alert: NotificationOf<"alert">): void {
    if (this.#db.value("SELECT 1 FROM notifications WHERE id = ?", alert.id)) this.update(alert, alert);
    else this.add(alert);
  }

  /** Those that are being sent or wait for their next attempt, oldest first. */
  open(channel: Notification["channel"]): Notification[] {
    return this.#rows.select("dueAt IS NOT NULL AND channel = ? ORDER BY +seq", channel);
  }

  /** The approvals that Telegram shows, or is about to. */
  cards(): NotificationOf<"approval">[] {
    return this.#of("approval", "approvalId IS NOT NULL AND channel = 'telegram'");
  }

  /** The other messages on Telegram whose buttons still count. */
  buttons(): NotificationOf<"buttons">[] {
    return this.#of("buttons", "dueAt IS NOT NULL AND topic = 'buttons'");
  }

  cardOf(approvalId: string): NotificationOf<"approval"> | undefined {
    return this.#of("approval", "approvalId = ? AND channel = 'telegram'", approvalId)[0];
  }

  ofRun(runId: string): NotificationOf<"result">[] {
    return this.#of("result", "runId = ?", runId);
  }

  /** Its results, and the notice of its receipts. */
  aboutRun(runId: string): Notification[] {
    return this.#rows.select("runId = ? ORDER BY seq", runId);
  }

  /** Alerts are left to the process that watches the host, which can send them when the worker's config is broken. */
  anyForWorker(): boolean {
    return this.#db.value("SELECT 1 FROM notifications WHERE dueAt IS NOT NULL AND topic != 'alert' LIMIT 1") !== null;
  }

  /** Only a result's delivery is waited for, so only that wakes others. */
  update<N extends Notification>({ id, topic }: N, fields: Partial<N> | Partial<Notification>): void {
    this.#db.write(() => this.#rows.update(id, fields), { announce: topic === "result" });
  }

  notePollFault(fault: string | undefined): void {
    for (const card of this.cards()) if (card.pollFault !== fault) this.update(card, { pollFault: fault });
  }

  remove({ id }: Pick<Notification, "id">): void {
    this.#db.write(() => this.#db.all("DELETE FROM notifications WHERE id = ?", id), { announce: false });
  }

  /** The plus keeps SQLite from reading the whole table in order, with the results of months. */
  #of<T extends Topic>(topic: T, where: string, ...values: Value[]): NotificationOf<T>[] {
    return this.#rows
      .select(`${where} ORDER BY +seq`, ...values)
      .filter((row): row is NotificationOf<T> => row.topic === topic);
  }
}
