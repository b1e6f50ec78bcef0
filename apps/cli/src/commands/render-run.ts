import type { JobResult, RunResult } from "@hermes-action/core";
import { printAnswer, printError, printNotice, printWarning } from "../terminal/output.js";

type Facts = Pick<JobResult, "sessionId" | "withheldToolsets" | "warnings" | "error">;

/** Everything about a finished run except its answer, on stderr. */
export function printAftermath(
  { sessionId, withheldToolsets = [], warnings = [], error }: Facts,
  stderr: string,
  mode: string,
): void {
  // Where Hermes never ran, stderr only repeats our own error.
  if (stderr.trim() && !(error && stderr.startsWith(error.message))) printNotice(stderr.replace(/^\n+|\n+$/g, ""));
  if (sessionId && !stderr.includes(sessionId)) printNotice(`session_id: ${sessionId}`);
  if (withheldToolsets.length > 0 && !error) printNotice(`withheld in ${mode} mode: ${withheldToolsets.join(", ")}`);
  warnings.forEach(printWarning);
  if (error) printError(error);
}

export function printHowToApprove(id: string): void {
  printNotice(
    `\nNothing has been done yet. To review and approve this draft:\n  hermes-action approvals approve ${id}`,
  );
  printNotice(
    `To change or drop it:\n  hermes-action approvals revise ${id.slice(0, 8)} "what to change"\n  hermes-action approvals reject ${id.slice(0, 8)}`,
  );
}

export function printRun(result: RunResult): void {
  printAnswer(result.dryRun ? `${result.stdout}\n` : result.stdout);
  printAftermath(result, result.stderr, result.effective.mode);
  if (result.status === "cancelled") printNotice("The run was cancelled.");
  if (result.status === "awaiting_approval" && result.approvalId) printHowToApprove(result.approvalId);
}
