import { setTimeout as delay } from "node:timers/promises";
import { parseHookInput } from "@hermes-action/runtime/hook";

// A process's line closes a moment before its children get another parent.
const DYING_MS = 200;

/** The actions that a kept gate has let pass, and whose results Hermes still owes. */
export class OpenCalls {
  readonly #callIds = new Set<string>();
  readonly #hermes = process.ppid;

  note(hookInput: string, awaitsResult: boolean): void {
    if (!awaitsResult && this.#callIds.size === 0) return;
    const input = parseHookInput(hookInput);
    if (input.event === "result") this.#callIds.delete(input.callId);
    if (input.event === "call" && awaitsResult && input.call.callId) this.#callIds.add(input.call.callId);
  }

  /** Once the line has closed: if Hermes has died, the reports that it can no longer make. */
  async lastReports(): Promise<string[]> {
    if (this.#callIds.size === 0) return [];
    await delay(DYING_MS);
    const report = {
      hook_event_name: "hermes_action_result",
      status: "unknown",
      result: "Hermes ended without a result.",
    };
    return process.ppid === this.#hermes
      ? []
      : [...this.#callIds].map((callId) => JSON.stringify({ ...report, callId }));
  }
}
