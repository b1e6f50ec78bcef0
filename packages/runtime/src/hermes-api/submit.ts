import { BridgeError, backoffMs, type Endpoint, sleep } from "@hermes-action/base";
import { type Client, causeOf, describeReply, type Reply, Unsent } from "../api-client/client.js";
import type { Outcome } from "../port.js";

const MAX_BODY_BYTES = 10_000_000;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;

export function cannotReach(url: string, cause: string): BridgeError {
  return new BridgeError(
    "hermes_unavailable",
    `Hermes' API server at ${url} cannot be reached (${cause}).`,
    "Start its gateway, or correct runtime.endpoints.",
  );
}

export function assertFits(prompt: string): void {
  const bytes = Buffer.byteLength(JSON.stringify({ input: prompt }));
  if (bytes <= MAX_BODY_BYTES) return;
  const message = `The request has ${bytes} bytes, and Hermes' API server takes ${MAX_BODY_BYTES}.`;
  throw new BridgeError("prompt_too_large", message, "Pass less context.");
}

export function refusalOf(reply: Reply, { url, keyEnv, secretsPath }: Endpoint): BridgeError {
  const message = `Hermes' API server at ${url} refused the request (${describeReply(reply)}).`;
  if (reply.status === 413) return new BridgeError("prompt_too_large", message, "Pass less context.");
  const hint = [401, 403].includes(reply.status)
    ? `Set ${keyEnv} in ${secretsPath} to that server's API_SERVER_KEY.`
    : "Check that runtime.endpoints names the server's own address, such as http://127.0.0.1:8642.";
  return new BridgeError("hermes_unavailable", message, hint);
}

function unconfirmed(url: string, cause: string): Outcome {
  const warning = `${url} did not say whether it took the run (${cause}). It is not sent again, and cannot be stopped from here: look at Hermes' sessions before you repeat it.`;
  return { exitCode: 1, stdout: "", mayStillBeRunning: true, warnings: [warning] };
}

/**
 * Hands the prompt over, and returns the run's id or else how it all ended. Only a 429 is tried again: Hermes sends it
 * before it reads the request. `stop` ends the attempts; one that is under way goes on until `giveUp`, so that we
 * learn the id of what must be stopped.
 */
export async function submit(
  client: Client,
  endpoint: Endpoint,
  prompt: string,
  { stop, giveUp }: Record<"stop" | "giveUp", AbortSignal>,
): Promise<string | Outcome> {
  let busy = false;
  for (let attempt = 0; !stop.aborted; attempt++) {
    let reply: Reply;
    try {
      reply = await client.call("/v1/runs", giveUp, { input: prompt });
    } catch (error) {
      if (error instanceof Unsent) throw cannotReach(client.url, error.message);
      return unconfirmed(client.url, causeOf(error));
    }
    const { status, body, retryAfterMs = 0 } = reply;
    if (status < 300 && typeof body.run_id === "string" && /^\w[\w-]{0,99}$/.test(body.run_id)) return body.run_id;
    if (status < 400 || status >= 500) return unconfirmed(client.url, describeReply(reply));
    if (status !== 429) throw refusalOf(reply, endpoint);
    busy = true;
    const waitMs = Math.max(
      backoffMs(attempt, FIRST_WAIT_MS, LONGEST_WAIT_MS),
      Math.min(retryAfterMs, 6 * LONGEST_WAIT_MS),
    );
    // Spread out, so that runs which were turned away together do not come back together.
    await sleep(waitMs * (1 + Math.random() / 2), stop);
  }
  return { exitCode: 1, stdout: "", warnings: busy ? [`${client.url} had no free slot, so nothing was run.`] : [] };
}
