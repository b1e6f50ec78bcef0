import { characterBoundary, freeBuffer } from "@hermes-action/base";

const BACKSLASH = 0x5c;
const PIECE_BYTES = 16 * 1024;

export function isEscaped(bytes: Buffer, offset: number): boolean {
  let start = offset;
  while (bytes[start - 1] === BACKSLASH) start--;
  return (offset - start) % 2 === 1;
}

/** The bytes without an escape that their end cuts in two. */
function wholeEscapes(bytes: Buffer): Buffer {
  const last = bytes.lastIndexOf(BACKSLASH);
  const isCut = last >= 0 && last + (bytes[last + 1] === 0x75 ? 6 : 2) > bytes.length && !isEscaped(bytes, last);
  return isCut ? bytes.subarray(0, last) : bytes;
}

/** A string of a JSON message that is left as the bytes between its quotes, and decoded piece by piece. */
export class LongString {
  readonly #bytes: Buffer;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** None ends inside a character; half of one at the very end, where the message was cut, is dropped. It throws on bad JSON. */
  *pieces(): Generator<string> {
    let half = "";
    for (let rest = this.#bytes; ; ) {
      const piece = wholeEscapes(rest.subarray(0, characterBoundary(rest, PIECE_BYTES) || PIECE_BYTES));
      if (piece.length === 0) return;
      rest = rest.subarray(piece.length);
      const text = half + (JSON.parse(`"${piece}"`) as string);
      half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield text.slice(0, text.length - half.length);
    }
  }

  /** Frees the whole message. Its other long strings are empty afterwards. */
  free(): void {
    freeBuffer(this.#bytes);
  }
}
