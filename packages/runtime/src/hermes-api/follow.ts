import { backoffMs, sleep } from "@hermes-action/base";
import type { Client } from "../api-client/client.js";
import type { Fields } from "../output/json.js";

const LINGER_MS = 1000;
const FIRST_POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;

export interface Limits {
  /** How long the events are read before polling takes over. */
  streamMs: number;
  /** How long the server may give no status before the run counts as lost. */
  contactMs: number;
}

export const LIMITS: Limits = {
  // Hermes takes a run whose stream is still open after 300 s for abandoned: the run goes on, but can no longer be
  // stopped. It spares one whose reader has left, which it notices within 30 s.
  streamMs: 240_000,
  contactMs: 30_000,
};

export interface Reader {
  readonly ended: boolean;
  readEvent(event: Fields, cut: boolean): void;
  readStatus(status: Fields, cut: boolean): void;
}

/** How the end was learnt, or why it was not. */
export type Contact = "streamed" | "polled" | "forgotten" | "lost";

/** Follows a run to its end: by its events, and by polling once those have broken off. */
export async function follow(
  client: Client,
  runId: string,
  reader: Reader,
  { streamMs, contactMs }: Limits,
  giveUp: AbortSignal,
): Promise<Contact> {
  const streamEnds = performance.now() + streamMs;
  const stream = async (): Promise<boolean> => {
    const leave = new AbortController();
    const timers = [setTimeout(() => leave.abort(), Math.max(streamEnds - performance.now(), LINGER_MS))];
    const handedOut = await client.readEvents(runId, AbortSignal.any([leave.signal, giveUp]), (event, cut) => {
      reader.readEvent(event, cut);
      // A run keeps its slot until its stream has been read to the end, which should come at once.
      if (reader.ended && timers.length === 1) timers.push(setTimeout(() => leave.abort(), LINGER_MS));
    });
    timers.forEach(clearTimeout);
    return handedOut;
  };

  let handedOut = await stream();
  if (reader.ended) return "streamed";
  let heardAt = performance.now();
  for (let attempt = 0; !giveUp.aborted; attempt++) {
    const reply = await client.tryCall(`/v1/runs/${runId}`, contactMs, giveUp);
    if (reply?.status === 404) return "forgotten";
    if (reply?.status === 200) {
      // The events come first, since they tell what the status cannot.
      if (!handedOut) {
        handedOut = await stream();
        if (reader.ended) return "streamed";
      }
      heardAt = performance.now();
      reader.readStatus(reply.body, reply.cut);
    }
    if (reader.ended) return "polled";
    if (performance.now() - heardAt > contactMs) break;
    await sleep(backoffMs(attempt, FIRST_POLL_MS, SLOWEST_POLL_MS), giveUp);
  }
  return "lost";
}
