import type { Client } from "../api-client/client.js";
import { type Fields, stringOf } from "../output/json.js";

const HEALTH_MS = 2000;

/** Tells from a run's events whether a subagent may outlive it. Where our plugin is loaded, none does. */
export class Subagents {
  #calls = 0;
  #running = 0;
  #anyFinished = false;
  #wasLeft = false;

  readEvent({ event, tool, error }: Fields): void {
    if (event === "subagent.start") this.#running++;
    if (event === "subagent.complete") [this.#running, this.#anyFinished] = [this.#running - 1, true];
    if (tool !== "delegate_task") return;
    if (event === "tool.started" && this.#calls++ === 0) this.#anyFinished = false;
    if (event !== "tool.completed" || --this.#calls > 0) return;
    // Even one that ends before the run does makes Hermes start a further turn, with its result.
    this.#wasLeft ||= error !== true && (this.#running > 0 || !this.#anyFinished);
  }

  async mayGoOn(client: Client): Promise<boolean> {
    if (!this.#wasLeft && this.#calls <= 0) return false;
    // Up to 0.18 the server reports no subagents, and always waits for them. 0.14 names no version.
    const health = await client.tryCall("/health", HEALTH_MS);
    return health?.body.status !== "ok" || !/^(0\.1[4-8]\.|$)/.test(stringOf(health.body.version));
  }
}
