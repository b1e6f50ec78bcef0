import { actionView, describeReceipts } from "@hermes-action/engine";
import type { NotificationOf, Store } from "@hermes-action/jobs";
import { outcomeText } from "./card-text.js";
import type { Channels } from "./channels.js";
import { givesUpInAnHour, type Sender } from "./send-due.js";

/** Tells the owner what was done, or may have been, where no card would say so. */
export function receipts(store: Store, channels: Channels, signal: AbortSignal): Sender<NotificationOf<"receipts">> {
  return {
    async send(notification) {
      const { jobId, actionId = "" } = notification;
      const text = jobId
        ? outcomeText(store, store.jobs.find(jobId))
        : describeReceipts([actionView(store.actions.find(actionId))]);
      await channels.send("telegram", text, signal);
      store.notifications.remove(notification);
    },
    givesUp: givesUpInAnHour,
  };
}
