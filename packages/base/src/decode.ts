export type Decoded = { ok: true; text: string } | { ok: false; binary: boolean; reason: string };

export function isKnownEncoding(label: string): boolean {
  return canonicalEncoding(label) !== undefined;
}

// Names that Windows and Python users type, and that the Encoding Standard lacks.
const ALIASES = new Map([
  ["cp932", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
  ["eucjp", "euc-jp"],
  ["euc_jp", "euc-jp"],
  ["latin-1", "latin1"],
]);

function canonicalEncoding(label: string): string | undefined {
  try {
    return new TextDecoder(ALIASES.get(label.toLowerCase()) ?? label).encoding;
  } catch {
    return undefined;
  }
}

function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Streaming avoids a shortcut in Node 20 that reads windows-1252 as Latin-1, losing the euro sign and quotes.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

function markedEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf-8";
  return undefined;
}

/** Whether bytes hold control codes that no text has. A file's first bytes are enough to tell. */
export function looksBinary(bytes: Uint8Array): boolean {
  return markedEncoding(bytes) === undefined && bytes.some((byte) => byte < 7 || (byte > 15 && byte < 26));
}

/** Reads UTF-8, or UTF-16 with a byte-order mark, else the stated encoding. It never guesses and never garbles. */
export function decodeText(bytes: Uint8Array, statedEncoding?: string): Decoded {
  const marked = markedEncoding(bytes);
  const unicode = decodeStrictly(bytes, marked ?? "utf-8");
  // ISO-2022-JP has seven bits, so it passes for UTF-8; its shift into kanji gives it away.
  const shifted = marked === undefined && (unicode?.includes("\x1b$B") || unicode?.includes("\x1b$@"));
  if (unicode !== undefined && !shifted) return { ok: true, text: unicode };

  const fallback = marked === undefined && statedEncoding ? canonicalEncoding(statedEncoding) : undefined;
  const text = fallback && decodeStrictly(bytes, fallback);
  if (text !== undefined) return { ok: true, text };

  if (marked) return { ok: false, binary: false, reason: `it is marked as ${marked}, but is not ${marked} text` };
  if (bytes.includes(0)) return { ok: false, binary: true, reason: "it holds NUL bytes, so it is not text" };
  const reason = fallback ? `it is neither UTF-8 nor ${statedEncoding}` : "it is not UTF-8";
  return { ok: false, binary: looksBinary(bytes), reason };
}
