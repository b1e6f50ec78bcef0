import { characterBoundary } from "@hermes-action/base";

/** Keeps the start of a stream and drops the rest, so that memory stays flat however much arrives. */
export class BoundedText {
  readonly #limit: number;
  #buffer = Buffer.alloc(0);
  #length = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get length(): number {
    return this.#length;
  }

  get truncated(): boolean {
    return this.#length > this.#limit;
  }

  push(chunk: Buffer): void {
    // One byte beyond the limit shows whether the cut falls inside a character.
    const needed = Math.min(this.#length + chunk.length, this.#limit + 1);
    if (needed > this.#buffer.length) {
      const larger = Buffer.allocUnsafe(Math.min(needed * 4, this.#limit + 1));
      this.#buffer.copy(larger, 0, 0, this.#length);
      this.#buffer = larger;
    }
    this.#length += chunk.copy(this.#buffer, this.#length);
  }

  text(): string {
    const bytes = this.#buffer.subarray(0, this.#length);
    return bytes.toString("utf8", 0, characterBoundary(bytes, this.#limit));
  }

  clear(): void {
    this.#length = 0;
  }
}

/** Splits a stream into lines. Of an overlong line only the start is delivered, and `cut` says so. */
export class LineReader {
  readonly #line: BoundedText;
  readonly #onLine: (line: string, cut: boolean) => void;

  constructor(maxLineBytes: number, onLine: (line: string, cut: boolean) => void) {
    this.#line = new BoundedText(maxLineBytes);
    this.#onLine = onLine;
  }

  push(chunk: Buffer): void {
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
    this.#onLine(this.#line.text(), this.#line.truncated);
    this.#line.clear();
  }
}
