import { shellQuote } from "@hermes-action/base";
import type { JobResult, RunResult } from "@hermes-action/core";
import type { Arguments } from "../arguments/parse.js";
import { printAnswer, printError, printJson, printNotice, printWarning } from "../terminal/output.js";

type Facts = Pick<JobResult, "adapter" | "adapterReason" | "sessionId" | "withheldToolsets" | "warnings" | "error">;

/** With an output schema, stdout has the data or nothing. An answer that did not become data goes to stderr. */
export function printOutput(
  { expectsData, data }: Pick<JobResult, "expectsData" | "data">,
  answer: string,
  show = printAnswer,
): void {
  if (!expectsData) show(answer);
  else if (data !== undefined) printJson(data);
  else if (answer.trim()) printNotice(answer.trimEnd());
}

/** Everything about a finished run except its answer, on stderr. */
export function printRunNotes(
  { adapter, adapterReason, sessionId, withheldToolsets = [], warnings = [], error }: Facts,
  stderr: string,
  mode: string,
  receipts = "",
): void {
  // Where Hermes never ran, stderr only repeats our own error.
  if (stderr.trim() && !(error && stderr.startsWith(error.message))) printNotice(stderr.replace(/^\n+|\n+$/g, ""));
  if (sessionId && !stderr.includes(sessionId)) printNotice(`session_id: ${sessionId}`);
  if (adapterReason) printNotice(`adapter: ${adapter}. ${adapterReason}`);
  if (withheldToolsets.length > 0 && !error) printNotice(`withheld in ${mode} mode: ${withheldToolsets.join(", ")}`);
  warnings.forEach(printWarning);
  if (receipts) printNotice(receipts.trimEnd());
  if (error) printError(error);
}

/** A command to paste next. It repeats --config and --url, without which it might be refused. */
export function nextCommand(words: string, args: Arguments): string {
  const given = ["config", "url"].flatMap((flag) => {
    const value = args.text(flag);
    return value === undefined ? [] : [`--${flag}`, shellQuote(value)];
  });
  return ["hermes-action", words, ...given].join(" ");
}

export function printRun(result: RunResult, args: Arguments, receipts?: string): void {
  if (args.flag("json")) printJson(result);
  else {
    if (result.dryRun) printAnswer(`${result.stdout}\n`);
    else printOutput(result, result.stdout);
    printRunNotes(result, result.stderr, result.effective.mode, receipts);
    if (result.status === "cancelled") printNotice("The run was cancelled.");
  }
}
