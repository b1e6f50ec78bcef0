import { type Action, describeOutcome, shortId, visible, visibleLine } from "@hermes-action/base";
import type { Handler } from "../arguments/parse.js";
import { sinceFrom } from "../arguments/request.js";
import { print, printJson, printNotice } from "../terminal/output.js";
import { formatTime } from "../terminal/table.js";
import { printFields, printList } from "./listing.js";
import { headingOf } from "./render-receipts.js";
import { callOnce } from "./with-client.js";

function row(action: Action): (string | undefined)[] {
  const { id, status, profile, allowedBy, finishedAt, startedAt, proposedAt } = action;
  return [
    shortId(id),
    status,
    formatTime(finishedAt ?? startedAt ?? proposedAt),
    profile,
    allowedBy,
    headingOf(action, 80),
  ];
}

export const list: Handler = (args) => {
  const heading = ["ID", "STATUS", "TIME", "PROFILE", "ALLOWED BY", "ACTION"];
  const filter = { since: sinceFrom(args.text("since"))?.toISOString(), profile: args.text("profile") };
  return printList(args, "actions.list", heading, row, filter);
};

/** The margin keeps content from passing for a line of ours. */
const quoted = (text: string): string => `| ${visible(text).replaceAll("\n", "\n| ")}\n`;

function formatArgument([name, value]: [string, unknown]): string {
  const isText = typeof value === "string" && value.includes("\n");
  return quoted(
    `${visibleLine(name)}:${isText ? `\n${value}`.replaceAll("\n", "\n    ") : ` ${JSON.stringify(value)}`}`,
  );
}

export const show: Handler = async (args) => {
  const action = await callOnce(args, "actions.get", { id: args.words[0] ?? "" });
  if (args.flag("json")) {
    printJson(action);
    return 0;
  }
  printFields({
    Action: action.id,
    Summary: action.summary,
    Status: describeOutcome(action),
    Tool: action.tool,
    Server: action.server,
    Profile: action.profile,
    Directory: action.directory,
    Gate: action.gate,
    "Allowed by": action.allowedBy,
    Approval: action.approvalId && `${action.approvalId}, as number ${action.position}`,
    Job: action.jobId,
    Proposed: formatTime(action.proposedAt),
    Started: formatTime(action.startedAt),
    Finished: formatTime(action.finishedAt),
  });
  if (action.args) print(`\nArguments:\n${Object.entries(action.args).map(formatArgument).join("")}`);
  else printNotice("Its arguments are not kept: they were too large, or actions.retention has passed.");
  if (action.result) print(`\n${action.status === "rejected" ? "Reason" : "Result"}:\n${quoted(action.result)}`);
  return 0;
};
