import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Logger, pino } from "pino";

const MAX_BYTES = 512 * 1024;

/** The worker's diagnostics: ids, states and error codes, never content. It keeps this file and the one before. */
export function openWorkerLog(directory: string): Logger {
  const path = join(directory, "worker.log");
  const write = (line: string): void => {
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= MAX_BYTES) renameSync(path, `${path}.1`);
      appendFileSync(path, line, { mode: 0o600 });
    } catch {
      // Jobs matter more than diagnostics.
    }
  };
  return pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, { write });
}
