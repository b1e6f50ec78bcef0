import { BridgeError, characterBoundary } from "@hermes-action/base";

export const PAGE_BYTES = 24_000;
const DIAGNOSTIC_BYTES = 2000;

export interface Page {
  text: string;
  nextOffset?: number;
}

/** Offsets count bytes of UTF-8. A page ends between two characters. */
export function pageOf(answer: string, offset: number, limit = PAGE_BYTES): Page {
  const bytes = Buffer.from(answer);
  if (characterBoundary(bytes, offset) !== offset) {
    const message = `The offset ${offset} is not the start of a character in this answer of ${bytes.length} bytes.`;
    throw new BridgeError("invalid_request", message, "Start at 0, and go on from each nextOffset.");
  }
  const end = characterBoundary(bytes, offset + limit);
  return { text: bytes.toString("utf8", offset, end), nextOffset: end < bytes.length ? end : undefined };
}

/** The end of Hermes' stderr, where the cause of a failure stands. */
export function diagnosticsOf(stderr: string): string {
  const bytes = Buffer.from(stderr.trim());
  return bytes.toString("utf8", characterBoundary(bytes, Math.max(0, bytes.length - DIAGNOSTIC_BYTES)));
}
