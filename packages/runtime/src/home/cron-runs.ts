import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readRegularFile } from "@hermes-action/base";
import { type CronJob, readCronJobs } from "./cron-jobs.js";

/** From 0.18, Hermes deletes all but this many outputs of a job. */
const KEPT_OUTPUTS = 50;
const OUTPUT_NAME = /^\d{4}-\d\d-\d\d_[\d-]+\.md$/;

export interface CronRuns {
  runs: number;
  failed: number;
  /** Hermes may have deleted earlier runs of the month. */
  partial: boolean;
}

/** A delivery that failed is no failed run. */
export function hasFailed({ last_status: status, state }: CronJob): boolean {
  return state === "error" || (typeof status === "string" && !/^(ok|delivery_\w+)$/.test(status));
}

/** Only Hermes' own heading counts: the prompt and the answer below it may say anything. */
function reportsFailure(path: string): boolean {
  const file = readRegularFile(path, 2048);
  if (!file.ok && !file.missing) throw new Error(`${path} cannot be read: ${file.reason}.`);
  const [title = "", facts = ""] = file.ok ? file.bytes.toString().split(/\r?\n\r?\n/) : [];
  return title.endsWith("(FAILED)") || /^\*\*Status:\*\* (script failed|BLOCKED)/m.test(facts);
}

const namesIn = (directory: string): string[] =>
  statSync(directory, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(directory) : [];

/** A profile's cron runs in a month such as 2030-01. Hermes names each output by its own clock, the host's. */
export function cronRunsIn(home: string, month: string): CronRuns {
  const outputs = join(home, "cron", "output");
  const total = { runs: 0, failed: 0, partial: false };
  const counted = new Set<string>();
  for (const id of namesIn(outputs)) {
    const names = namesIn(join(outputs, id)).filter((name) => OUTPUT_NAME.test(name));
    const inMonth = names.filter((name) => name.startsWith(month));
    if (inMonth.length > 0) counted.add(id);
    total.runs += inMonth.length;
    total.failed += inMonth.filter((name) => reportsFailure(join(outputs, id, name))).length;
    total.partial ||= names.length === KEPT_OUTPUTS && names.every((name) => name >= month);
  }
  // A run that broke before it could write its output is known from the job alone.
  for (const job of readCronJobs(home)) {
    if (counted.has(job.id) || !String(job.last_run_at).startsWith(month)) continue;
    total.runs++;
    if (hasFailed(job)) total.failed++;
  }
  return total;
}
