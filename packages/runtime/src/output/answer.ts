import { clipToBytes, type RunEvent } from "@hermes-action/base";
import { BoundedText } from "./capture.js";
import { MAX_ANSWER_BYTES } from "./limits.js";

export interface Answer {
  text: string;
  truncated: boolean;
}

export function clipAnswer(whole: string, wasCut: boolean): Answer {
  const text = clipToBytes(whole, MAX_ANSWER_BYTES);
  return { text, truncated: wasCut || text.length < whole.length };
}

/** Collects the pieces of an answer and passes them on, up to the limit. */
export class Deltas {
  readonly #onEvent: (event: RunEvent) => void;
  readonly #text = new BoundedText(MAX_ANSWER_BYTES);

  constructor(onEvent: (event: RunEvent) => void) {
    this.#onEvent = onEvent;
  }

  add(delta: string): void {
    if (!delta || this.#text.truncated) return;
    const text = clipToBytes(delta, MAX_ANSWER_BYTES - this.#text.length);
    this.#text.push(Buffer.from(delta));
    this.#onEvent({ type: "text", text });
  }

  answer(): Answer {
    return { text: this.#text.text(), truncated: this.#text.truncated };
  }
}
