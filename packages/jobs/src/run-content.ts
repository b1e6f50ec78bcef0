import type { GenericSchema } from "valibot";
import type { Database } from "./db/database.js";
import { parseStored } from "./db/rows.js";
import { StepResult } from "./records/runs.js";

/** A run's words: what it was started with, and what its steps left. */
export class RunContent {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** What the worker needs to start the steps. Its shape is the caller's; it is gone once the run has ended. */
  snapshot<T>(runId: string, shape: GenericSchema<unknown, T>): T | undefined {
    return parseStored(
      shape,
      `snapshot of the run ${runId}`,
      this.#db.value("SELECT json FROM work WHERE id = ?", runId),
    );
  }

  keepSnapshot(runId: string, snapshot: object): void {
    this.#db.all("INSERT INTO work VALUES (?, ?)", runId, JSON.stringify(snapshot));
  }

  result(runId: string, step: string): StepResult | undefined {
    const json = this.#db.value("SELECT json FROM stepResults WHERE runId = ? AND step = ?", runId, step);
    return parseStored(StepResult, `result of a step of the run ${runId}`, json);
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
