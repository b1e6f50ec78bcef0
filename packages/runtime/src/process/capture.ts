import { characterBoundary, freeBuffer, LONG_TEXT } from "@hermes-action/base";

/** Used chunks lie outside V8's heap, where 32 MiB of them would pile up. Garbage inside it has both collected sooner. */
export function hastenCollection(chunk: Buffer): void {
  if (chunk.length > 4096) chunk.toString("latin1");
}

/** Keeps the start of a stream and drops the rest, so that memory stays flat however much arrives. */
export class BoundedText {
  truncated = false;
  readonly #limit: number;
  #buffer = Buffer.alloc(0);
  #length = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get length(): number {
    return this.#length;
  }

  push(chunk: Buffer): void {
    // One byte beyond the limit shows whether the cut falls inside a character.
    const needed = Math.min(this.#length + chunk.length, this.#limit + 1);
    if (needed > this.#buffer.length) {
      // Pages that are never written cost nothing, while each outgrown buffer would.
      const larger = Buffer.allocUnsafe(Math.min(needed * 4 < LONG_TEXT ? needed * 4 : Infinity, this.#limit + 1));
      this.#buffer.copy(larger, 0, 0, this.#length);
      this.#buffer = larger;
    }
    this.#length += chunk.copy(this.#buffer, this.#length);
    this.truncated = this.#length > this.#limit;
  }

  /** Valid until the next change. */
  bytes(limit = this.#limit): Buffer {
    const bytes = this.#buffer.subarray(0, this.#length);
    return bytes.subarray(0, characterBoundary(bytes, Math.min(limit, this.#limit)));
  }

  text(limit?: number): string {
    return this.bytes(limit).toString();
  }

  /** Gives the bytes away, and goes on empty. */
  takeBytes(): Buffer {
    const bytes = this.bytes();
    [this.#buffer, this.#length] = [Buffer.alloc(0), 0];
    return bytes;
  }

  /** Gives the text away, and frees its bytes. */
  takeText(): string {
    const bytes = this.takeBytes();
    const text = bytes.toString();
    freeBuffer(bytes);
    return text;
  }

  clear(): void {
    this.#length = 0;
    this.truncated = false;
  }
}

/** Splits a stream into lines. Of an overlong line only the start is delivered. */
export class LineReader {
  readonly #line: BoundedText;
  readonly #onLine: (line: BoundedText) => void;

  constructor(maxLineBytes: number, onLine: (line: BoundedText) => void) {
    this.#line = new BoundedText(maxLineBytes);
    this.#onLine = onLine;
  }

  push(chunk: Buffer): void {
    hastenCollection(chunk);
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, start)) {
      this.#line.push(chunk.subarray(start, end));
      this.#deliver();
      start = end + 1;
    }
    this.#line.push(chunk.subarray(start));
  }

  end(): void {
    if (this.#line.length > 0) this.#deliver();
  }

  #deliver(): void {
    this.#onLine(this.#line);
    this.#line.clear();
  }
}
