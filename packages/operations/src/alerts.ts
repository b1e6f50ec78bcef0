import { type Check, fail, faultOf, pass } from "@hermes-action/base";
import { localeOf } from "@hermes-action/config";
import { withStore } from "@hermes-action/core/internal";
import {
  type Alert,
  CHAT_CHANNELS,
  Channels,
  type ChatChannel,
  type PendingAlerts,
  sendAlerts,
} from "@hermes-action/notify";
import type { Host } from "./host.js";
import { acquire } from "./lock.js";

/** Bounds what a channel that is gone for good can pile up. */
const MAX_BACKLOG = 200;
const LOCK_PATIENCE_MS = 60_000;

/** The key of an alert that tells of a problem which has not ended starts with this. */
export const OPEN_PROBLEM = "problem open";
/** That of a scheduled job's answer, which the job itself sends to Telegram, wherever alerts go. */
export const RELAYED = "relay:";

/** Where alerts go: as the manifest says, else to every channel that is configured. */
export function alertChannels({ manifest, env, config }: Host): ChatChannel[] {
  return [...new Set(manifest.alerts?.channels ?? new Channels(env, config).configured())];
}

/**
 * An alert is added for every channel, since the settings may be broken at that time. A channel that is not in use
 * keeps only the open problems, for when it is set up.
 */
function trim(pending: PendingAlerts, isWanted: (alert: Alert) => boolean): void {
  for (const channel of CHAT_CHANNELS) {
    const past = pending.open(channel).filter(({ key }) => !key.startsWith(OPEN_PROBLEM));
    const kept = past.filter(isWanted).slice(-MAX_BACKLOG);
    for (const alert of past) if (!kept.includes(alert)) pending.remove(alert);
  }
}

export interface DeliveryOptions {
  signal: AbortSignal;
  /** Also tries those that wait for their next attempt, since this process will not be there for it. */
  atOnce: boolean;
  /** The host's settings are broken, so they do not say which channels are out of use. */
  isFallback?: boolean;
  /** Writes `pending` to the store, if that can be done. */
  save(): Promise<void>;
}

/** Sends what is due, with or without a store, and returns a check for each channel. None holds up another. */
export async function deliverAlerts(host: Host, pending: PendingAlerts, options: DeliveryOptions): Promise<Check[]> {
  const { signal, atOnce, isFallback, save } = options;
  const inUse = alertChannels(host);
  const channels = new Channels(host.env, host.config);
  const isWanted = ({ channel, key }: Alert): boolean =>
    inUse.some((one) => one === channel) || (key.startsWith(RELAYED) && host.config.telegram !== undefined);
  const deliver = async (channel: ChatChannel): Promise<Check> => {
    let fault: string | undefined;
    try {
      channels.assertUsable(channel);
      if (atOnce) for (const alert of pending.open(channel)) pending.update(alert, { dueAt: 0 });
      const { language } = localeOf(host.config);
      await sendAlerts(pending, channels, channel, { signal, language, isWanted, onSent: save });
      fault = pending.open(channel).find((alert) => alert.fault && isWanted(alert))?.fault;
    } catch (error) {
      fault = faultOf(error);
    }
    if (fault === undefined) return pass(`alerts:${channel}`, "No alert is waiting to be sent.");
    return fail(`alerts:${channel}`, `Alerts cannot be sent, and are kept until they can. ${fault}`);
  };
  // It keeps `watch` and `improve` from sending the same alert. Twice is better than never, so it is not insisted on.
  const lock = await acquire(host.state, "alerts", LOCK_PATIENCE_MS).catch(() => undefined);
  try {
    await withStore(host.env, (store) => pending.load(store)).catch(() => {});
    trim(pending, isFallback ? () => true : isWanted);
    const due = CHAT_CHANNELS.filter((channel) => pending.open(channel).some(isWanted));
    const checks = await Promise.all([...new Set([...inUse, ...due])].map(deliver));
    await save();
    return checks;
  } finally {
    lock?.release();
  }
}
