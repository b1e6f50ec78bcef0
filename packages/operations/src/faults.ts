import { BridgeError, messageOf } from "@hermes-action/base";

/** What went wrong and, where we know it, what to do. */
export function faultOf(error: unknown): string {
  return error instanceof BridgeError ? `${error.message} ${error.hint}`.trim() : messageOf(error);
}
