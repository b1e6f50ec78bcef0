import { randomUUID } from "node:crypto";
import { systemCode } from "@hermes-action/base";
import type { Logger } from "pino";
import { HttpRefusal } from "./http.js";

/** Logs an exception's kind and place, and returns the 500 for it. Its message could quote a request or a token. */
export function logFailure(log: Logger, thrown: unknown): HttpRefusal {
  const errorId = randomUUID();
  const error = thrown instanceof Error ? thrown : undefined;
  // A stack starts with the message, whose lines may look like frames.
  const frames = error?.stack?.split("\n").slice(error.message.split("\n").length);
  const at = frames?.map((frame) => frame.trim());
  log.error({ errorId, type: error?.name ?? typeof thrown, code: systemCode(thrown), at }, "A request failed");
  return new HttpRefusal(500, `The request failed. The server's log has the cause under the id ${errorId}.`);
}
