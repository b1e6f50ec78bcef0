import { setTimeout as delay } from "node:timers/promises";
import type { Env } from "@hermes-action/base";
import { ChannelFailure } from "@hermes-action/channels";
import type { Message, Store } from "@hermes-action/jobs";
import type { Logger } from "pino";
import { unlessStoreFails } from "../run/progress.js";
import { Line } from "./line.js";
import { listen } from "./listen.js";
import { describeFault, pauseAfter } from "./retry.js";
import { speak } from "./speak.js";

// A server that answers a long poll at once must not make us spin.
const SHORTEST_POLL_MS = 200;

function faultOf(error: unknown, log: Logger): string {
  log.warn({ status: error instanceof ChannelFailure ? error.status : undefined }, "a channel failed");
  return describeFault(error);
}

async function keepSpeaking(line: Line, channel: Message["channel"], log: Logger): Promise<void> {
  const { store, signal } = line;
  let failures = 0;
  let resumeAt = 0;
  for await (const _ of store.changes.follow(signal)) {
    if (performance.now() < resumeAt) continue;
    let failure: unknown;
    for (const message of store.messages.all().filter((candidate) => candidate.channel === channel)) {
      try {
        await speak(line, message);
      } catch (error) {
        if (signal.aborted) return;
        failure = error;
        const sendFault = faultOf(error, log);
        // A 400 is about this message alone. Anything else would meet the others too, so they wait.
        const isGeneral = !(error instanceof ChannelFailure && error.status === 400);
        const affected = isGeneral
          ? store.messages.all().filter((other) => other.channel === channel && other.messageId === null)
          : [];
        unlessStoreFails(() => {
          for (const each of [message, ...affected]) store.messages.update(each, { sendFault });
        });
        if (isGeneral) break;
      }
    }
    failures = failure === undefined ? 0 : failures + 1;
    if (failure !== undefined) resumeAt = performance.now() + pauseAfter(failures, failure);
  }
}

async function keepListening(line: Line, log: Logger): Promise<void> {
  const { store, signal } = line;
  let failures = 0;
  for await (const _ of store.changes.follow(signal)) {
    while (!signal.aborted && store.messages.all().some(({ channel }) => channel === "telegram")) {
      let pause = SHORTEST_POLL_MS;
      try {
        await listen(line);
        failures = 0;
      } catch (error) {
        if (signal.aborted) return;
        unlessStoreFails(() => store.messages.notePollFault(faultOf(error, log)));
        pause = pauseAfter(++failures, error);
      }
      await delay(pause, undefined, { signal }).catch(() => {});
    }
  }
}

/** Delivers approvals and takes decisions until the signal aborts. Only the holder of the worker's lock calls this. */
export async function serveChannels(store: Store, env: Env, log: Logger, signal: AbortSignal): Promise<void> {
  const line = new Line(store, env, signal);
  await Promise.all([keepSpeaking(line, "telegram", log), keepSpeaking(line, "slack", log), keepListening(line, log)]);
}
