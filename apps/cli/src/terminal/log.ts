import { type Logger, pino } from "pino";
import { terminalSafeJson } from "./output.js";

/** The log of a command that runs until it is stopped: lines of JSON on stderr, as in the worker's log. */
export function openLog(): Logger {
  const write = (line: string): void => void process.stderr.write(terminalSafeJson(line));
  return pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, { write });
}
