import { type LoggedEvent, RunEvent, unlessFaulty } from "@hermes-action/base";
import type { Store } from "@hermes-action/jobs";
import * as v from "valibot";

const FLUSH_MS = 100;
// The whole answer comes with the result. Text is counted apart, so that a flood of it hides no tool call.
const MAX_CHARACTERS = { text: 1024 * 1024, other: 256 * 1024 };

/** Keeps a job's events for its log, and shares them with other processes, in batches. */
export class ProgressWriter {
  readonly #store: Store;
  readonly #jobId: string;
  readonly #room = { ...MAX_CHARACTERS };
  #pending: (LoggedEvent & { at: number })[] = [];
  #timer?: NodeJS.Timeout;

  constructor(store: Store, jobId: string) {
    this.#store = store;
    this.#jobId = jobId;
  }

  add(event: RunEvent): void {
    const kind = event.type === "text" ? "text" : "other";
    // An injected runtime may have events of its own.
    if (this.#room[kind] < 0 || !v.is(RunEvent, event)) return;
    const isTooLong = event.type === "text" && event.text.length > this.#room.text;
    this.#room[kind] -= isTooLong ? event.text.length : JSON.stringify(event).length;
    this.#pending.push({ ...(this.#room[kind] < 0 ? { type: "omitted" } : event), at: Date.now() });
    this.#timer ??= setTimeout(() => this.#flush(true), FLUSH_MS);
  }

  /** Nobody is woken for the last events, since the job's end follows. */
  stop(): void {
    clearTimeout(this.#timer);
    if (this.#pending.length > 0) this.#flush(false);
  }

  #flush(announce: boolean): void {
    const events = this.#pending;
    [this.#pending, this.#timer] = [[], undefined];
    unlessStoreFails(() => this.#store.content.addProgress(this.#jobId, events, { announce }));
  }
}

/**
 * For what a run can do without. A fault of the store must not end work that Hermes has begun. If the fault lasts, it
 * is reported when the result cannot be recorded.
 */
export const unlessStoreFails: (use: () => void) => void = unlessFaulty;
