import { shellQuote, shortId } from "@hermes-action/base";
import type { JobResult, RunResult } from "@hermes-action/core";
import type { Arguments } from "../arguments/parse.js";
import { printAnswer, printError, printNotice, printWarning } from "../terminal/output.js";

type Facts = Pick<JobResult, "adapter" | "adapterReason" | "sessionId" | "withheldToolsets" | "warnings" | "error">;

/** Everything about a finished run except its answer, on stderr. */
export function printAftermath(
  { adapter, adapterReason, sessionId, withheldToolsets = [], warnings = [], error }: Facts,
  stderr: string,
  mode: string,
): void {
  // Where Hermes never ran, stderr only repeats our own error.
  if (stderr.trim() && !(error && stderr.startsWith(error.message))) printNotice(stderr.replace(/^\n+|\n+$/g, ""));
  if (sessionId && !stderr.includes(sessionId)) printNotice(`session_id: ${sessionId}`);
  if (adapterReason) printNotice(`adapter: ${adapter}. ${adapterReason}`);
  if (withheldToolsets.length > 0 && !error) printNotice(`withheld in ${mode} mode: ${withheldToolsets.join(", ")}`);
  warnings.forEach(printWarning);
  if (error) printError(error);
}

/** A command to paste next. It repeats --config, without which it might be refused. */
export function nextCommand(words: string, args: Arguments): string {
  const config = args.text("config");
  return `hermes-action ${words}${config === undefined ? "" : ` --config ${shellQuote(config)}`}`;
}

export function printHowToApprove(id: string, args: Arguments): void {
  const short = shortId(id);
  const lines = [
    "\nNothing has been done yet. To review and approve this draft:",
    nextCommand(`approvals approve ${id}`, args),
    "To change or drop it:",
    nextCommand(`approvals revise ${short} "what to change"`, args),
    nextCommand(`approvals reject ${short}`, args),
  ];
  printNotice(lines.join("\n").replace(/^hermes-action/gm, "  $&"));
}

export function printRun(result: RunResult, args: Arguments): void {
  printAnswer(result.dryRun ? `${result.stdout}\n` : result.stdout);
  printAftermath(result, result.stderr, result.effective.mode);
  if (result.status === "cancelled") printNotice("The run was cancelled.");
  if (result.status === "awaiting_approval" && result.approvalId) printHowToApprove(result.approvalId, args);
}
