import { shortId } from "@hermes-action/base";
import { describeAction } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { print, printJson, printNotice } from "../terminal/output.js";
import { formatTime, screenRows } from "../terminal/table.js";
import { follow } from "./follow.js";
import { printFields, printList } from "./listing.js";
import { runAndPrint } from "./run.js";
import { withBridge } from "./with-bridge.js";

export const list: Handler = (args) =>
  withBridge(args, (bridge) =>
    printList(args, bridge.approvals.list, ["ID", "STATUS", "FOR", "RISKS", "EXPIRES"], (approval) => [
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
  const approval = await withBridge(args, (bridge) => bridge.approvals.get(args.words[0] ?? ""));
  const { id, status, createdAt, channels, decidedBy, jobId, preview, telegram } = approval;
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
    if (preview) print(`\n${describeAction(approval, preview)}\n`);
  }
  return 0;
};

export const approve: Handler = (args) => approveAtTerminal(args.words[0] ?? "", args);

export const approveAtTerminal = (id: string, args: Arguments): Promise<number> =>
  withBridge(args, async (bridge) => {
    const approval = await bridge.review(id, { canAsk: hasPerson() });
    const action = describeAction(approval, approval.preview);
    printNotice(`Approval ${approval.id}\n\n${action}\n`);
    // Blank lines could push the part that matters off the screen.
    const lines = screenRows(action, process.stderr.columns || 80);
    if (lines > (process.stderr.rows || 24) - 3)
      printNotice(`The action has ${lines} lines. Scroll up to read all of it.`);
    await bridge.attending(approval.id, async () => {
      const hint = `It stays pending. To drop it: hermes-action approvals reject ${shortId(approval.id)}`;
      if (!(await askForYes(approval.kind === "skill" ? "The skill will be changed." : "Hermes will do this, once.")))
        await bridge.notConfirmed(approval.id, "Not approved. Nothing was run.", hint);
      await bridge.approvals.approve(approval.id);
    });
    if (approval.kind === "skill") return (await import("./skill-change.js")).applySkillChange(approval.id, args);
    const approved = await bridge.approvals.get(approval.id);
    printNotice(approved.jobId ? `Approved, as job ${approved.jobId}.` : "Approved. The held call goes through.");
    if (approved.jobId) return follow(bridge, approved.jobId, args);
    if (args.flag("json")) printJson(approved);
    return 0;
  });

export const reject: Handler = async (args) => {
  const approval = await withBridge(args, (bridge) => bridge.approvals.reject(args.words[0] ?? ""));
  if (args.flag("json")) printJson(approval);
  else print(`The approval ${approval.id} is rejected. Nothing was run.\n`);
  return 0;
};

export const revise: Handler = (args) => {
  const [id = "", ...note] = args.words;
  return withBridge(args, (bridge) =>
    runAndPrint(args, (observers) => bridge.approvals.revise(id, note.join(" "), observers)),
  );
};
