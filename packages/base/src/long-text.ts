// V8 keeps two bytes for each character of a text that has any beyond Latin-1, so one copy of the longest answer
// takes 32 MiB, and is freed late. Such text is handled in pieces.

/** Text from this length on is worth the trouble. */
export const LONG_TEXT = 256 * 1024;
// Small enough to be young garbage, which is collected soon.
const PIECE = 16 * 1024;

/** Slices of a text. None ends inside a character. */
export function* piecesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield text.slice(start, end);
  }
}

/** Frees a large buffer's memory now, and not at some later collection. All views of it are empty afterwards. */
export function freeBuffer({ buffer }: Uint8Array): void {
  if (buffer.byteLength < LONG_TEXT) return;
  // What is transferred to a closed port has no owner left.
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [buffer as ArrayBuffer]);
}
