// The one rule by which everything in the outbox is sent and retried.
import { BridgeError, backoffMs, faultOf } from "@hermes-action/base";
import { ChannelFailure } from "@hermes-action/channels";
import { unlessStoreFails } from "@hermes-action/engine";
import type { Notification, NotificationOf, Topic } from "@hermes-action/jobs";

/** What is particular to one topic. */
export interface Sender<N extends Notification> {
  /** Says what is due, if anything is, and settles or removes the row once nothing more will be. */
  send(notification: N): Promise<void>;
  /** Without it, a message is tried for as long as its row stays. */
  givesUp?(failures: number, error: unknown): boolean;
}
export type Senders = { [T in Topic]?: Sender<NotificationOf<T>> };

/** The store, or what stands in for it while it cannot be used. */
export interface Outbox {
  notifications: {
    open(channel: Notification["channel"]): Notification[];
    update(notification: Notification, fields: Partial<Notification>): void;
  };
}

/** Twice as long after each failure in a row, up to a minute, and never shorter than the service asked for. */
export function retryDelay(failures: number, error: unknown): number {
  const asked = error instanceof ChannelFailure ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(asked, backoffMs(failures - 1, 1000, 60_000));
}

/** Only our own errors are known to be free of secrets. */
export function describeFault(error: unknown): string {
  return error instanceof BridgeError || error instanceof ChannelFailure
    ? faultOf(error)
    : "An unexpected error occurred.";
}

/** A 400 is about one message alone, and would come again. Any other failure of a channel would meet the rest too. */
const isRefusal = (error: unknown): boolean => error instanceof ChannelFailure && error.status === 400;

/** Attempts are counted, not time, so that a machine which slept through that hour still gets its tries. */
export const givesUpInAnHour = (failures: number, error: unknown): boolean => failures >= 65 || isRefusal(error);

/** Without a sender, it is only put off. */
function recordFailure(store: Outbox, notification: Notification, error: unknown, sender?: Sender<Notification>): void {
  const failures = notification.failures + 1;
  const dueAt = Math.ceil(Date.now() + retryDelay(failures, error));
  const next = sender?.givesUp?.(failures, error)
    ? ({ status: "not_delivered", dueAt: undefined } as const)
    : { dueAt };
  const failure = sender && ({ failures, code: "send_failed", fault: describeFault(error) } as const);
  unlessStoreFails(() => store.notifications.update(notification, { ...failure, ...next }));
}

/** For a row whose last attempt has worked. */
export const SENT = { failures: 0, code: undefined, fault: undefined } as const;

/**
 * Tries each notification of a channel that is due and has a sender, and returns what failed. A crash between
 * sending and recording it sends a message twice.
 */
export async function sendDue(
  store: Outbox,
  channel: Notification["channel"],
  senders: Senders,
  signal: AbortSignal,
): Promise<unknown[]> {
  const errors: unknown[] = [];
  let outage: ChannelFailure | undefined;
  for (const notification of store.notifications.open(channel)) {
    const sender = senders[notification.topic] as Sender<Notification> | undefined;
    if (!sender || (notification.dueAt ?? 0) > Date.now()) continue;
    if (outage) {
      // A card that is there already may have nothing to say, so this is no failure of its own.
      const isShown = notification.topic === "approval" && notification.messageId !== undefined;
      recordFailure(store, notification, outage, isShown ? undefined : sender);
      continue;
    }
    try {
      await sender.send(notification);
    } catch (error) {
      if (signal.aborted) break;
      errors.push(error);
      recordFailure(store, notification, error, sender);
      if (error instanceof ChannelFailure && !isRefusal(error)) outage = error;
    }
  }
  return errors;
}
