import type { CurrentSite } from "./current-site.js";
import type { Outcome } from "./probe.js";

/** What `watch` does besides looking. */
export class Chores {
  readonly #current: CurrentSite;

  constructor(current: CurrentSite, _log: (line: string) => void) {
    this.#current = current;
  }

  async tend(): Promise<Outcome[]> {
    // A fault of the store is the worker probe's to report.
    await this.#current.bridge.tend().catch(() => {});
    return [];
  }

  finish(_signal: AbortSignal): Promise<Outcome[]> {
    return this.tend();
  }
}
