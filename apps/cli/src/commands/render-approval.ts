import { type Action, type Approval, type JobResult, shortId } from "@hermes-action/base";
import type { Arguments } from "../arguments/parse.js";
import { printNotice } from "../terminal/output.js";
import { countActions, formatReceipts } from "./render-receipts.js";
import { nextCommand, printRunNotes } from "./render-run.js";
import { channelOf } from "./with-client.js";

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

const PLACES: Record<Approval["channels"][number], string> = {
  local: "at the host's terminal",
  form: "in a coding agent's form",
  telegram: "on Telegram",
  console: "in the web console",
  remote: "from another machine, with an operator's token",
};

function wayToApprove({ id, channels }: Approval, args: Arguments): string {
  const here = channelOf(args);
  if (channels.includes(here)) return nextCommand(`approvals approve ${id}`, args);
  if (here === "local" || !channels.includes("local"))
    return `${channels.map((channel) => PLACES[channel]).join(", or ")} (approval ${id})`;
  return `${channels.includes("telegram") ? "on Telegram, or " : ""}at the host's terminal: hermes-action approvals approve ${id}`;
}

export function printHowToApprove(approval: Approval, receipts: readonly Action[], args: Arguments): void {
  const { actions } = approval;
  const mayHaveActed = receipts.some(({ startedAt }) => startedAt);
  const subject = actions ? countActions(actions.length) : "this task";
  const lines = [
    `\n${mayHaveActed ? "The rest waits for a yes." : "Nothing has been done yet."} To review and approve ${subject}:`,
    `  ${wayToApprove(approval, args)}`,
    "To change or drop it:",
    otherChoices(approval, args),
  ];
  printNotice(lines.join("\n"));
}

/** Whoever is asked for a yes, or waits for one, knows that the request needs it. */
export const isNews = (warning: string): boolean => !warning.startsWith("Downgraded from execute");

/** What the question that follows would not tell: it shows the open actions, and a rehearsal's answer beside them. */
export function printBeforeQuestion(
  {
    stdout,
    stderr,
    warnings = [],
    receipts = [],
  }: Pick<JobResult, "warnings" | "receipts"> & { stdout: string; stderr: string },
  mode: string,
  show: (answer: string) => void,
): void {
  show(mode === "execute" || !process.stdout.isTTY ? stdout : "");
  const news = { warnings: warnings.filter(isNews) };
  const settled = formatReceipts(receipts.filter(({ status }) => status !== "proposed"));
  printRunNotes(news, stderr.replace(/^session_id: .*$/m, ""), mode, settled);
}
