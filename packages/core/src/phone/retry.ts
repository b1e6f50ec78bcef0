import { BridgeError } from "@hermes-action/base";
import { ChannelFailure } from "@hermes-action/channels";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

/** Twice as long after each failure in a row, and never shorter than the service asked for. */
export function pauseAfter(failures: number, error: unknown): number {
  const asked = error instanceof ChannelFailure ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(asked, Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS));
}

/** Only our own errors are known to be free of secrets. */
export function describeFault(error: unknown): string {
  if (error instanceof BridgeError) return `${error.message} ${error.hint}`.trim();
  return error instanceof ChannelFailure ? error.message : "An unexpected error occurred.";
}
