import type { Table } from "../table.js";

export interface Server extends Table {
  /** What people call it in Hermes' config, in lower case with hyphens. */
  names: readonly string[];
  /** Where the names of its tools were taken from. */
  source: { package: string; version: string; method: string };
}

export const CATALOGUE: readonly Server[] = [];
