import { clipToBytes, type RunEvent } from "@hermes-action/base";
import { MAX_ANSWER_BYTES } from "./hermes-cli/transcript.js";
import { stringOf } from "./json.js";
import { LongString } from "./long-string.js";
import { BoundedText } from "./process/capture.js";

export interface Kept {
  text: string;
  truncated: boolean;
}

/** An answer that comes in deltas, and then once more as a whole. Only one of the two is taken. */
export class StreamedAnswer {
  readonly #onEvent: (event: RunEvent) => void;
  readonly #text = new BoundedText(MAX_ANSWER_BYTES);

  constructor(onEvent: (event: RunEvent) => void) {
    this.#onEvent = onEvent;
  }

  addDelta(delta: unknown): void {
    for (const text of delta instanceof LongString ? delta.pieces() : [stringOf(delta)]) {
      if (this.#text.truncated) return;
      if (!text) continue;
      const kept = clipToBytes(text, MAX_ANSWER_BYTES - this.#text.length);
      this.#text.push(Buffer.from(text));
      this.#onEvent({ type: "text", text: kept });
    }
  }

  takeDeltas(): Kept {
    return { truncated: this.#text.truncated, text: this.#text.takeText() };
  }

  /** It frees the message that holds `whole`, so read that message's other fields first. */
  takeWhole(whole: unknown, wasCut: boolean): Kept {
    if (!(whole instanceof LongString)) return { text: stringOf(whole), truncated: wasCut };
    const text = this.#text;
    text.clear();
    let last = "";
    for (last of whole.pieces()) if (!text.truncated) text.push(Buffer.from(last));
    whole.free();
    // Adding the line end afterwards would copy the answer.
    if (!wasCut && !last.endsWith("\n") && text.length < MAX_ANSWER_BYTES) text.push(Buffer.from("\n"));
    return { truncated: wasCut || text.truncated, text: text.takeText() };
  }
}
