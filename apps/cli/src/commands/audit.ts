import { readEvents } from "@hermes-action/audit";
import { type AuditEvent, auditPath, shortId } from "@hermes-action/base";
import type { Handler } from "../arguments/parse.js";
import { sinceFrom } from "../arguments/request.js";
import { print, printJson, printNotice, printWarning } from "../terminal/output.js";
import { formatMode, formatTable, formatTime } from "../terminal/table.js";
import { withClient } from "./with-client.js";

function row(event: AuditEvent): (string | undefined)[] {
  const { timestamp, requestId, phase, presetName, principalId, channel, transport, outcome } = event;
  const by = `${principalId} (${channel ?? transport})`;
  return [formatTime(timestamp), shortId(requestId), phase, formatMode(event), event.tool ?? presetName, by, outcome];
}

export const audit: Handler = (args) =>
  withClient(args, async (client) => {
    await client.call("recover", {});
    const filter = { since: sinceFrom(args.text("since")), id: args.text("id") };
    const { events, damagedLines } = await readEvents(auditPath(process.env, process.cwd()), filter);
    if (damagedLines > 0) printWarning(`${damagedLines} damaged line(s) of the audit log were skipped.`);
    if (args.flag("json")) printJson(events);
    else if (events.length === 0) printNotice("No events.");
    else print(formatTable([["TIME", "REQUEST", "PHASE", "MODE", "PRESET/TOOL", "BY", "OUTCOME"], ...events.map(row)]));
    return 0;
  });
