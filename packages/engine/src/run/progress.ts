import { RunEvent } from "@hermes-action/base";
import type { Store } from "@hermes-action/jobs";
import * as v from "valibot";

const FLUSH_MS = 100;
// Progress is a courtesy; the whole answer comes with the result.
const MAX_CHARACTERS = 1024 * 1024;

/** Shares a running job's events with other processes, in batches. */
export class ProgressWriter {
  readonly #store: Store;
  readonly #jobId: string;
  #pending: RunEvent[] = [];
  #characters = 0;
  #timer?: NodeJS.Timeout;

  constructor(store: Store, jobId: string) {
    this.#store = store;
    this.#jobId = jobId;
  }

  add(event: RunEvent): void {
    // An injected runtime may have events of its own.
    if (this.#characters > MAX_CHARACTERS || !v.is(RunEvent, event)) return;
    const isTooLong = event.type === "text" && event.text.length > MAX_CHARACTERS;
    this.#characters += isTooLong ? event.text.length : JSON.stringify(event).length;
    if (this.#characters > MAX_CHARACTERS) return;
    this.#pending.push(event);
    this.#timer ??= setTimeout(() => this.#flush(), FLUSH_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #flush(): void {
    const events = this.#pending;
    [this.#pending, this.#timer] = [[], undefined];
    unlessStoreFails(() => this.#store.content.addProgress(this.#jobId, events));
  }
}

/** For what a run can do without. A fault of the store must not end work that Hermes has begun. */
export function unlessStoreFails(use: () => void): void {
  try {
    use();
  } catch {
    // If the fault lasts, it is reported when the result cannot be recorded.
  }
}
