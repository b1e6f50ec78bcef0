import { shortId } from "@hermes-action/base";
import { type Client, whileAttending } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { print, printJson, printNotice } from "../terminal/output.js";
import { formatTime, screenRows } from "../terminal/table.js";
import { follow } from "./follow.js";
import { printFields, printList } from "./listing.js";
import { runAndPrint } from "./run.js";
import { withClient } from "./with-client.js";

export const list: Handler = (args) =>
  withClient(args, (client) =>
    printList(args, client, "approvals.list", ["ID", "STATUS", "FOR", "RISKS", "EXPIRES"], (approval) => [
      shortId(approval.id),
      approval.status,
      { run: approval.presetName, tool: `a call by ${approval.requestedBy}`, skill: "a change to a skill" }[
        approval.kind
      ],
      approval.detectedRisks.join(", "),
      approval.status === "awaiting_approval" ? formatTime(approval.expiresAt) : undefined,
    ]),
  );

export const show: Handler = async (args) => {
  const { approval, text } = await withClient(args, (client) =>
    client.call("approvals.describe", { id: args.words[0] ?? "" }),
  );
  const { id, status, createdAt, channels, decidedBy, jobId, telegram } = approval;
  if (args.flag("json")) printJson(approval);
  else {
    printFields({
      Approval: id,
      Status: status,
      Created: formatTime(createdAt),
      Channels: channels.join(", "),
      "Decided by": decidedBy,
      Job: jobId,
      Telegram:
        telegram &&
        [telegram.delivered ? "Delivered." : "Not delivered yet.", telegram.fault].filter(Boolean).join(" "),
    });
    if (text) print(`\n${text}\n`);
  }
  return 0;
};

export const approve: Handler = (args) => approveAtTerminal(args.words[0] ?? "", args);

const decline = (client: Client, id: string, message: string, hint: string): Promise<never> =>
  client.call("approvals.decline", { id, message, hint });

export const approveAtTerminal = (id: string, args: Arguments): Promise<number> =>
  withClient(args, async (client) => {
    const approval = await client.call("approvals.review", { id });
    if (!hasPerson()) {
      const hint = `Ask a person to run: hermes-action approvals approve ${approval.id}`;
      await decline(client, approval.id, "Approving needs a person at a terminal, and there is none.", hint);
    }
    const { text: action = "" } = await client.call("approvals.describe", { id: approval.id });
    printNotice(`Approval ${approval.id}\n\n${action}\n`);
    // Blank lines could push the part that matters off the screen.
    const lines = screenRows(action, process.stderr.columns || 80);
    if (lines > (process.stderr.rows || 24) - 3)
      printNotice(`The action has ${lines} lines. Scroll up to read all of it.`);
    await whileAttending(client, approval, async () => {
      const hint = `It stays pending. To drop it: hermes-action approvals reject ${shortId(approval.id)}`;
      if (!(await askForYes(approval.kind === "skill" ? "The skill will be changed." : "Hermes will do this, once.")))
        await decline(client, approval.id, "Not approved. Nothing was run.", hint);
      await client.call("approvals.approve", { id: approval.id });
    });
    if (approval.kind === "skill") return (await import("./skill-change.js")).applySkillChange(approval.id, args);
    const approved = await client.call("approvals.get", { id: approval.id });
    printNotice(approved.jobId ? `Approved, as job ${approved.jobId}.` : "Approved. The held call goes through.");
    if (approved.jobId) return follow(client, approved.jobId, args);
    if (args.flag("json")) printJson(approved);
    return 0;
  });

export const reject: Handler = async (args) => {
  const approval = await withClient(args, (client) => client.call("approvals.reject", { id: args.words[0] ?? "" }));
  if (args.flag("json")) printJson(approval);
  else print(`The approval ${approval.id} is rejected. Nothing was run.\n`);
  return 0;
};

export const revise: Handler = (args) => {
  const [id = "", ...note] = args.words;
  return withClient(args, (client) =>
    runAndPrint(args, (observers) => client.call("approvals.revise", { id, note: note.join(" ") }, observers)),
  );
};
