import { BridgeError, shortId, visible } from "@hermes-action/base";
import { ChannelFailure, clip, MAX_MESSAGE, postToSlack } from "@hermes-action/channels";
import type { DeliveryRecord, RunRecord } from "@hermes-action/jobs";
import type { Line } from "../../phone/line.js";
import { describeFault, pauseAfter } from "../../phone/retry.js";
import { type Answer, answersOf } from "../view.js";
import { writeNote } from "./vault.js";
import { headline, resultText } from "./wording.js";

// With pauses that double up to a minute, this is about an hour. Attempts are counted, not time, so that a machine
// which slept through that hour still gets its tries.
const MAX_ATTEMPTS = 65;
const SLACK_ROOM = 6500;

async function toTelegram(line: Line, run: RunRecord, text: string): Promise<void> {
  const { telegram } = line.bot();
  const { signal } = line;
  if (text.length <= MAX_MESSAGE) return void (await telegram.send(text, { signal }));
  await telegram.sendFile(`pipeline-${shortId(run.id)}.txt`, text, signal);
  // The file is the result. A retry for the sake of this line would send it twice.
  await telegram.send(`${visible(headline(run))}\n\nThe answer is in the file above.`, { signal }).catch(() => {});
}

function toSlack(line: Line, run: RunRecord, text: string): Promise<void> {
  const rest = `\n\nThis is only the start. The rest: hermes-action pipeline show ${shortId(run.id)}`;
  return postToSlack(line.slackWebhook(), text.length <= SLACK_ROOM ? text : clip(text, SLACK_ROOM) + rest);
}

async function send(line: Line, run: RunRecord, { target, vault }: DeliveryRecord, answers: Answer[]): Promise<void> {
  if (answers.length === 0) throw new BridgeError("store_corrupt", "The run has lost its answers.", "");
  if (vault) return writeNote(vault, run, answers);
  return (target === "telegram" ? toTelegram : toSlack)(line, run, resultText(run, answers));
}

/** Tries each delivery of an ended run that is due. A crash between sending and noting it sends a message twice. */
export async function deliverResult(line: Line, run: RunRecord): Promise<void> {
  const { store, signal } = line;
  const answers = answersOf(run, store);
  for (const delivery of run.deliveries) {
    if (delivery.status !== "pending" || (delivery.retryAt ?? 0) > Date.now()) continue;
    let outcome: Partial<DeliveryRecord> = { status: "delivered", reason: undefined };
    try {
      await send(line, run, delivery, answers);
    } catch (error) {
      if (signal.aborted) return;
      const attempts = delivery.attempts + 1;
      // The same message would be refused again.
      const isFinal = attempts >= MAX_ATTEMPTS || (error instanceof ChannelFailure && error.status === 400);
      const retryAt = Date.now() + pauseAfter(attempts, error);
      outcome = { status: isFinal ? "not_delivered" : "pending", attempts, reason: describeFault(error), retryAt };
    }
    store.runs.noteDelivery(run.id, { ...delivery, ...outcome });
  }
}
