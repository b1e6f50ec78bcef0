import { type Action, characterBoundary, clipToBytes, pick } from "@hermes-action/base";

export const PAGE_BYTES = 24_000;
const RECEIPT_BYTES = 8000;
const DIAGNOSTIC_BYTES = 2000;

export interface Page {
  text: string;
  nextOffset?: number;
}

/** What to fetch for the page at an offset: one character more shows whether another page follows. */
export const partAt = (offset: number): { offset: number; bytes: number } => ({ offset, bytes: PAGE_BYTES + 4 });

/** The page at the start of `rest`, which begins at `offset`. Offsets count bytes of UTF-8. */
export function pageOf(rest: string, offset: number, limit = PAGE_BYTES): Page {
  const text = clipToBytes(rest, limit);
  return { text, nextOffset: text.length < rest.length ? offset + Buffer.byteLength(text) : undefined };
}

/** None is left out. One that is larger than its share loses its arguments and the end of its result. */
export function boundedReceipts(
  receipts: readonly Action[],
  sharedBy = receipts.length,
): (Partial<Action> & { truncated?: true })[] {
  const share = Math.floor(RECEIPT_BYTES / sharedBy);
  return receipts.map((receipt) =>
    Buffer.byteLength(JSON.stringify(receipt)) <= share
      ? receipt
      : {
          ...pick(receipt, "id", "tool", "server", "status", "code"),
          summary: receipt.summary && clipToBytes(receipt.summary, Math.max(share, 80)),
          result: receipt.result && clipToBytes(receipt.result, share),
          truncated: true,
        },
  );
}

/** The end of Hermes' stderr, where the cause of a failure stands. */
export function diagnosticsOf(stderr: string): string {
  const bytes = Buffer.from(stderr.trim());
  return bytes.toString("utf8", characterBoundary(bytes, Math.max(0, bytes.length - DIAGNOSTIC_BYTES)));
}
