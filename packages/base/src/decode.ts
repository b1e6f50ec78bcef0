import { unlessFaulty } from "./errors.js";

export type Decoded = { ok: true; text: string; encoding: string } | { ok: false; reason: string };

const BYTE_ORDER_MARKS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" };

/** The encoding that a byte-order mark names. */
export function markedEncoding(bytes: Buffer): string | undefined {
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => bytes.toString("hex", 0, 3).startsWith(mark))?.[1];
}

/** Takes the labels of the Encoding Standard. */
export function isKnownEncoding(label: string): boolean {
  return unlessFaulty(() => new TextDecoder(label)) !== undefined;
}

/** Reads the encoding of the byte-order mark, else the stated one, else UTF-8. It never guesses. */
export function decodeText(bytes: Buffer, stated = "UTF-8"): Decoded {
  const label = markedEncoding(bytes) ?? stated;
  const refusal = { ok: false, reason: `it is not ${label} text` } as const;
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    // Streaming avoids a shortcut in Node 20 that reads windows-1252 as Latin-1, losing the euro sign and quotes.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    // Even a fatal decoder turns a byte that a legacy encoding lacks into a C1 control code.
    const invalid = decoder.encoding.startsWith("utf-") ? /\0/ : /[\0\x80-\x9f]/;
    return invalid.test(text) ? refusal : { ok: true, text, encoding: decoder.encoding };
  } catch {
    return refusal;
  }
}
