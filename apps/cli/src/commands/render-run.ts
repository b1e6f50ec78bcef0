import { shellQuote, shortId } from "@hermes-action/base";
import type { Action, Approval, JobResult } from "@hermes-action/core";
import type { Arguments } from "../arguments/parse.js";
import { printError, printNotice, printWarning } from "../terminal/output.js";
import { countActions, formatReceipts } from "./render-receipts.js";

type Facts = Pick<
  JobResult,
  "receipts" | "adapter" | "adapterReason" | "sessionId" | "withheldToolsets" | "warnings" | "error"
>;

/** Everything about a finished run except its answer, on stderr. */
export function printAftermath(
  { adapter, adapterReason, sessionId, withheldToolsets = [], warnings = [], receipts = [], error }: Facts,
  stderr: string,
  mode: string,
): void {
  // Where Hermes never ran, stderr only repeats our own error.
  if (stderr.trim() && !(error && stderr.startsWith(error.message))) printNotice(stderr.replace(/^\n+|\n+$/g, ""));
  if (sessionId && !stderr.includes(sessionId)) printNotice(`session_id: ${sessionId}`);
  if (adapterReason) printNotice(`adapter: ${adapter}. ${adapterReason}`);
  if (withheldToolsets.length > 0 && !error) printNotice(`withheld in ${mode} mode: ${withheldToolsets.join(", ")}`);
  warnings.forEach(printWarning);
  if (receipts.length > 0) printNotice(formatReceipts(receipts).trimEnd());
  if (error) printError(error);
}

/** A command to paste next. It repeats --config, without which it might be refused. */
export function nextCommand(words: string, args: Arguments): string {
  const config = args.text("config");
  return `hermes-action ${words}${config === undefined ? "" : ` --config ${shellQuote(config)}`}`;
}

/** What else can be done with a pending approval, a command to a line. */
export function otherChoices({ id, scope, kind, actions = [] }: Approval, args: Arguments): string {
  const short = shortId(id);
  const choices = [
    actions.length > 1 && `approve ${short} --only 1`,
    scope === "calls" && `edit ${short}`,
    kind === "run" && `revise ${short} "what to change"`,
    `reject ${short}`,
  ];
  return choices.flatMap((words) => (words ? `  ${nextCommand(`approvals ${words}`, args)}` : [])).join("\n");
}

export function printHowToApprove(approval: Approval, receipts: readonly Action[], args: Arguments): void {
  const { id, actions, channels } = approval;
  const mayHaveActed = receipts.some(({ startedAt }) => startedAt);
  const subject = actions ? countActions(actions.length) : "this task";
  const lines = [
    `\n${mayHaveActed ? "The rest waits for a yes." : "Nothing has been done yet."} To review and approve ${subject}:`,
    channels.includes("local")
      ? `  ${nextCommand(`approvals approve ${id}`, args)}`
      : `  use the ${channels.join(" or ")} channel (approval ${id})`,
    "To change or drop it:",
    otherChoices(approval, args),
  ];
  printNotice(lines.join("\n"));
}

/** What the question that follows would not tell: it shows the open actions, and a rehearsal's answer beside them. */
export function printBeforeQuestion(
  { stdout, stderr, warnings = [], receipts = [] }: Facts & { stdout: string; stderr: string },
  mode: string,
  show: (answer: string) => void,
): void {
  show(mode === "execute" || !process.stdout.isTTY ? stdout : "");
  const news = {
    warnings: warnings.filter((warning) => !warning.startsWith("Downgraded from execute")),
    receipts: receipts.filter(({ status }) => status !== "proposed"),
  };
  printAftermath(news, stderr.replace(/^session_id: .*$/m, ""), mode);
}
