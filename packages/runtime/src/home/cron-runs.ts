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

const MAX_OUTPUT_BYTES = 1024 * 1024;
const RESPONSE = "\n\n## Response\n\n";
const SILENT = /^(\[SILENT]|SILENT|NO[_ ]REPLY|\(No response generated\))$/i;

/** A job's outputs, oldest first. */
export function outputsOf(home: string, { id }: CronJob): { path: string; writtenAt: number }[] {
  const directory = join(home, "cron", "output", id);
  const paths = namesIn(directory).flatMap((name) => (OUTPUT_NAME.test(name) ? join(directory, name) : []));
  return paths
    .map((path) => ({ path, writtenAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => a.writtenAt - b.writtenAt);
}

export interface CronAnswer {
  text: string;
  /** The output is longer than we read. The text is then only the answer's start, or empty. */
  isCut: boolean;
}

/** What Hermes would deliver of one output. Undefined if the run has failed, or chose to be silent. */
export function answerIn(path: string, { prompt, no_agent: isScript }: CronJob): CronAnswer | undefined {
  const file = readRegularFile(path, MAX_OUTPUT_BYTES);
  if (!file.ok || reportsFailure(path)) return undefined;
  const [text, isCut] = [file.bytes.toString(), file.size > file.bytes.length];
  // The prompt may quote an earlier output, and the answer may have that heading too.
  const markers = [`${prompt}${RESPONSE}`, ...(isCut ? [] : [RESPONSE])];
  const marker = isScript ? "\n\n---\n\n" : markers.find((end) => text.includes(end));
  const start = marker === undefined ? -1 : isScript ? text.indexOf(marker) : text.lastIndexOf(marker);
  const answer = start < 0 ? "" : text.slice(start + (marker?.length ?? 0)).trim();
  const lines = answer.split("\n");
  const isSilent =
    /^\[SILENT]/i.test(answer) || [lines[0], lines.at(-1)].some((line) => SILENT.test(line?.trim() ?? ""));
  return isSilent || (answer === "" && !isCut) ? undefined : { text: answer, isCut };
}
