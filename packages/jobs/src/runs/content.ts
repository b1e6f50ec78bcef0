import { parseStored } from "../content.js";
import type { Database } from "../database.js";
import type { StepResult } from "./records.js";

/** A run's words: what it was started with, and what its steps left. */
export class RunContent {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** What the worker needs to start the steps. Its shape is the engine's; it is gone once the run has ended. */
  brief<Brief>(runId: string): Brief | undefined {
    return parseStored(this.#db.value("SELECT json FROM work WHERE id = ?", runId));
  }

  keepBrief(runId: string, brief: object): void {
    this.#db.all("INSERT INTO work VALUES (?, ?)", runId, JSON.stringify(brief));
  }

  result(runId: string, step: string): StepResult | undefined {
    return parseStored(this.#db.value("SELECT json FROM stepResults WHERE runId = ? AND step = ?", runId, step));
  }

  keepResult(runId: string, step: string, result: StepResult): void {
    this.#db.all("INSERT OR REPLACE INTO stepResults VALUES (?, ?, ?)", runId, step, JSON.stringify(result));
  }

  /** Erases the input and the hand-offs. The answers of the `kept` steps, and all errors, stay until they expire. */
  eraseWorking(runId: string, kept: readonly string[]): void {
    this.#db.all("DELETE FROM work WHERE id = ?", runId);
    this.#db.all(
      "UPDATE stepResults SET json = json_remove(json, '$.answer') WHERE runId = ? AND step NOT IN (SELECT value FROM json_each(?))",
      runId,
      JSON.stringify(kept),
    );
  }
}
