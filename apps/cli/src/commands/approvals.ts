import { type Approval, shortId } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { print, printJson, printReport } from "../terminal/output.js";
import { formatTime } from "../terminal/table.js";
import { approveAndFollow } from "./approve.js";
import { printFields, printList } from "./listing.js";
import { formatReceipts, headingOf } from "./render-receipts.js";
import { runAndPrint } from "./run.js";
import { callOnce, withClient } from "./with-client.js";

async function subjectOf(client: Client, { id, kind, scope, presetName }: Approval): Promise<string> {
  if (kind === "skill") return "a change to a skill";
  if (scope !== "calls") return scope ? `an open-ended task (${presetName})` : "a dangerous command";
  const { actions = [] } = await client.call("approvals.get", { id });
  const repeat = actions.some(({ repeats }) => repeats) ? "REPEAT: " : "";
  return `${repeat}${actions[0] ? headingOf(actions[0], 60) : ""}${actions.length > 1 ? ` (+${actions.length - 1} more)` : ""}`;
}

export const list: Handler = (args) => {
  const heading = ["ID", "STATUS", "SCOPE", "ASKED BY", "RISKS", "EXPIRES", "FOR", "TITLE"];
  return printList(args, "approvals.list", heading, async (approval, client) => [
    shortId(approval.id),
    approval.status,
    approval.scope,
    approval.askedBy,
    approval.detectedRisks.join(", "),
    approval.status === "awaiting_approval" ? formatTime(approval.expiresAt) : undefined,
    await subjectOf(client, approval),
    approval.title,
  ]);
};

export async function printApproval(client: Client, id: string, args: Arguments): Promise<void> {
  const { approval, text } = await client.call("approvals.describe", { id });
  if (args.flag("json")) return printJson(approval);
  const { status, scope, createdAt, channels, askedBy, decidedBy, replacedBy, jobId, telegram, actions } = approval;
  printFields({
    Approval: approval.id,
    Status: status,
    Scope: scope && { calls: "calls: exactly these actions", task: "task: open-ended" }[scope],
    "Asker's title": approval.title,
    Created: formatTime(createdAt),
    Channels: channels.join(", "),
    // The text says it, while there is one.
    "Asked by": text ? undefined : askedBy,
    "Decided by": decidedBy,
    "Replaced by": replacedBy,
    Job: jobId,
    Telegram:
      telegram && [telegram.delivered ? "Delivered." : "Not delivered yet.", telegram.fault].filter(Boolean).join(" "),
  });
  if (text) print(`\n${text}\n`);
  if (actions && status !== "awaiting_approval") print(`\n${formatReceipts(actions)}`);
}

export const show: Handler = async (args) => {
  await withClient(args, (client) => printApproval(client, args.words[0] ?? "", args));
  return 0;
};

export const approve: Handler = (args) => approveAtTerminal(args.words[0] ?? "", args);

export const approveAtTerminal = (id: string, args: Arguments): Promise<number> =>
  withClient(args, (client) => approveAndFollow(client, id, args, { named: true }));

export const reject: Handler = async (args) => {
  const input = { id: args.words[0] ?? "", reason: args.text("reason") };
  const approval = await callOnce(args, "approvals.reject", input);
  printReport(args, approval, `The approval ${approval.id} is rejected. Nothing of it was run.\n`);
  return 0;
};

export const askAgain: Handler = (args) =>
  withClient(args, async (client) => {
    const { id } = await client.call("approvals.askAgain", { id: args.words[0] ?? "" });
    await printApproval(client, id, args);
    return 0;
  });

export const revise: Handler = (args) => {
  const [id = "", ...note] = args.words;
  return withClient(args, (client) =>
    runAndPrint(client, args, (observers) => client.call("approvals.revise", { id, note: note.join(" ") }, observers)),
  );
};
