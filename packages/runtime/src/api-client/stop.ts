import { backoffMs, sleep, withTimeout } from "@hermes-action/base";
import { Client, isFinal, type Reply } from "./client.js";

const GUARD_TIMEOUT_MS = 30_000;
// A server that is slow to answer must not hold up the stop.
const LOOK_MS = 1000;

/** Asks for a stop until the run has ended, and returns its last status then. Asking twice does no harm. */
export async function stopRun(client: Client, runId: string, giveUp: AbortSignal): Promise<Reply | undefined> {
  for (let attempt = 0; !giveUp.aborted; attempt++) {
    // A 404 here proves nothing: Hermes also gives it for a run that goes on, but that it has lost hold of.
    await client.call(`/v1/runs/${runId}/stop`, giveUp, {}).catch(() => {});
    const reply = await client.call(`/v1/runs/${runId}`, giveUp).catch(() => undefined);
    if (isFinal(reply?.body.status)) return reply;
    if (reply && [401, 404].includes(reply.status)) break;
    await sleep(backoffMs(attempt, 50, 1000), giveUp);
  }
  return undefined;
}

/**
 * For a run whose owner has died or is suspended. If that never read its events, they still hold a slot. `onStop` is
 * called first, unless the run is seen to have ended.
 */
export function stopAbandoned(url: string, key: string, runId: string, onStop: () => void): Promise<void> {
  const client = new Client(url, key);
  return withTimeout(GUARD_TIMEOUT_MS, async (late) => {
    const reply = await client.tryCall(`/v1/runs/${runId}`, LOOK_MS);
    if (!isFinal(reply?.body.status)) onStop();
    if (await stopRun(client, runId, late)) await client.readEvents(runId, late, () => {});
  });
}
