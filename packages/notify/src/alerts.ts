import { hostname } from "node:os";
import { type Language, sha256 } from "@hermes-action/base";
import { clip } from "@hermes-action/channels";
import type { Notification, NotificationOf, Store } from "@hermes-action/jobs";
import type { Channels, ChatChannel } from "./channels.js";
import { type Sender, sendDue } from "./send-due.js";

const MESSAGE_ROOM = 3600;
const SENDER = { en: (host: string) => `hermes-action on ${host}`, ja: (host: string) => `hermes-action（${host}）` };

/** Alerts whose keys start with the same word share messages. */
export type Alert = NotificationOf<"alert">;

const groupOf = ({ key }: Alert): string | undefined => key.split(" ")[0];

/**
 * The store's alerts, with the changes that it has not taken yet. On a full disk or a damaged store alerts matter
 * most, so they are sent from here, and none is lost or repeated while the process lives.
 */
export class PendingAlerts {
  #stored: Alert[] = [];
  /** Undefined stands for a removal. */
  readonly #unsaved = new Map<string, Alert | undefined>();

  get hasChanges(): boolean {
    return this.#unsaved.size > 0;
  }

  load(store: Store): void {
    this.#stored = store.notifications.alerts();
  }

  /** Writes the changes in one transaction with what has caused them. */
  commit(store: Store, cause?: () => void): void {
    store.atomically(() => {
      cause?.();
      for (const [id, alert] of this.#unsaved) {
        if (alert) store.notifications.putAlert(alert);
        else store.notifications.remove({ id });
      }
    });
    this.#stored = this.#all();
    this.#unsaved.clear();
  }

  /** Oldest first. */
  open(channel: Notification["channel"]): Alert[] {
    return this.#all().filter((alert) => alert.channel === channel);
  }

  /** A key that is waiting already is not added twice. */
  add(channel: ChatChannel, key: string, text: string): void {
    const id = sha256(`${channel} ${key}`);
    const fresh = { topic: "alert", status: "pending", dueAt: 0, failures: 0 } as const;
    this.#unsaved.set(id, { ...fresh, id, channel, key, text: clip(text, MESSAGE_ROOM) });
  }

  update({ id }: Notification, fields: Partial<Omit<Notification, "topic">>): void {
    const alert = this.#all().find((one) => one.id === id);
    if (alert) this.#unsaved.set(id, { ...alert, ...fields });
  }

  remove({ id }: Alert): void {
    this.#unsaved.set(id, undefined);
  }

  #all(): Alert[] {
    const stored = this.#stored.map((alert) => [alert.id, alert] as const);
    return [...new Map([...stored, ...this.#unsaved]).values()].filter((alert) => alert !== undefined);
  }
}

/** The first alerts that fit into one message. */
function firstBatch(alerts: readonly Alert[]): Alert[] {
  let length = 0;
  return alerts.filter(({ text }, index) => {
    length += text.length + 2;
    return index === 0 || length <= MESSAGE_ROOM;
  });
}

interface SendOptions {
  signal: AbortSignal;
  language: Language;
  /** The others stay. Alerts that share messages must get the same answer. */
  isWanted(alert: Alert): boolean;
  onSent(): Promise<void>;
}

/** Sends a channel's due alerts in as few messages as will hold them, since one fault often shows as a dozen. */
export function sendAlerts(
  pending: PendingAlerts,
  channels: Channels,
  channel: ChatChannel,
  { signal, language, isWanted, onSent }: SendOptions,
): Promise<unknown[]> {
  const failed = new Map<string | undefined, unknown>();
  const sender: Sender<Alert> = {
    async send(due) {
      if (!isWanted(due)) return;
      const group = groupOf(due);
      const waiting = (): Alert[] => pending.open(channel).filter((alert) => groupOf(alert) === group);
      // From the oldest, due or not, so that a problem's end never overtakes its start.
      while (waiting().some(({ id }) => id === due.id)) {
        if (failed.has(group)) throw failed.get(group);
        const batch = firstBatch(waiting());
        const message = [SENDER[language](hostname()), ...batch.map(({ text }) => text)].join("\n\n");
        await channels.send(channel, message).catch((error: unknown) => {
          failed.set(group, error);
          throw error;
        });
        for (const alert of batch) pending.remove(alert);
        await onSent();
      }
    },
  };
  return sendDue({ notifications: pending }, channel, { alert: sender }, signal);
}
