import { once } from "node:events";
import { type Verification, withEvents } from "@hermes-action/audit";
import { type AuditEvent, auditPath, hasCode, shortId } from "@hermes-action/base";
import type { Client, Output } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { sinceFrom } from "../arguments/request.js";
import { print, printNotice, printReport, printWarning, terminalSafeJson } from "../terminal/output.js";
import { formatMode, formatTable, formatTime } from "../terminal/table.js";
import { withClient } from "./with-client.js";

const HEADING = ["TIME", "REQUEST", "PHASE", "MODE", "PRESET/TOOL", "BY", "OUTCOME"];
const PAGE_EVENTS = 200;
const REMOTE_PAGE_EVENTS = 10_000;

function row(event: AuditEvent): (string | undefined)[] {
  const { timestamp, requestId, phase, presetName, principalId, channel, transport, outcome } = event;
  const by = `${principalId} (${channel ?? transport})`;
  return [formatTime(timestamp), shortId(requestId), phase, formatMode(event), event.tool ?? presetName, by, outcome];
}

type Events = Iterable<AuditEvent> | AsyncIterable<AuditEvent>;

async function* pagesOf(events: Events): AsyncGenerator<AuditEvent[]> {
  const page: AuditEvent[] = [];
  for await (const event of events) if (page.push(event) === PAGE_EVENTS) yield page.splice(0);
  if (page.length > 0) yield page;
}

async function* asJson(events: Events): AsyncGenerator<string> {
  let opening = "[";
  for await (const page of pagesOf(events)) {
    yield opening + terminalSafeJson(JSON.stringify(page, null, 2)).slice(1, -2);
    opening = ",";
  }
  yield opening === "[" ? "[]\n" : "\n]\n";
}

/** The columns only ever widen, since later pages are not known yet. */
async function* asTable(events: Events): AsyncGenerator<string> {
  const widths: number[] = [];
  for await (const page of pagesOf(events))
    yield formatTable([...(widths.length === 0 ? [HEADING] : []), ...page.map(row)], widths);
  if (widths.length === 0) printNotice("No events.");
}

/** Moves the events that wait in the store into the log. The log can be read without a store, too. */
async function flush(client: Client): Promise<void> {
  await client.call("recover", {}).catch((error: unknown) => {
    if (!hasCode(error, "store_corrupt", "store_too_new", "state_unavailable")) throw error;
    printWarning("The store cannot be used, so events that still wait in it are not in the log.");
  });
}

async function printEvents(
  args: Arguments,
  { events, damagedLines }: { events: Events; damagedLines: number },
): Promise<number> {
  if (damagedLines > 0) printWarning(`${damagedLines} damaged line(s) of the audit log were skipped.`);
  for await (const text of (args.flag("json") ? asJson : asTable)(events)) {
    print(text);
    try {
      if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
    } catch {
      // The reader has gone, as `head` does.
      break;
    }
  }
  return 0;
}

export const audit: Handler = (args) =>
  withClient(args, async (client) => {
    const [since, id] = [sinceFrom(args.text("since")), args.text("id")];
    await flush(client);
    // Each page reads the whole log again, which on this machine there is no need for.
    if (client.channel === "local")
      return withEvents(auditPath(process.env, process.cwd()), { since, id }, (log) => printEvents(args, log));
    const pageAfter = (before?: string): Promise<Output<"audit.list">> =>
      client.call("audit.list", { since: since?.toISOString(), id, before, limit: REMOTE_PAGE_EVENTS });
    async function* from({ events }: Output<"audit.list">): AsyncGenerator<AuditEvent> {
      yield* events;
      if (events.length === REMOTE_PAGE_EVENTS) yield* from(await pageAfter(events.at(-1)?.eventId));
    }
    const first = await pageAfter();
    return printEvents(args, { ...first, events: from(first) });
  });

const UNCHAINED = {
  before_chain: "predate the chain, so a change to them would not show",
  stray:
    "are outside the chain, and nothing vouches for them. A crash, a full disk or an older release leaves such lines",
};

function describe(
  { ok, first, head, chainedLines, problems, unchained }: Verification,
  isAgainstHead: boolean,
): string {
  const notes = unchained.map(
    ({ file, line, lines, kind }) => `${file}:${line}: ${lines} line(s) from here ${UNCHAINED[kind]}.`,
  );
  const faults = problems.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  if (!ok) return [...notes, ...faults, "The audit log is NOT intact."].join("\n");
  if (first === undefined) return [...notes, "The log has no chained event, so nothing was verified."].join("\n");
  return [
    ...notes,
    ...(first > 1 ? [`The log begins at event ${first}: the older rotated files are gone.`] : []),
    `The chain of ${chainedLines} event(s) is intact. Its head is ${head}`,
    isAgainstHead
      ? "It holds the head that was given."
      : "To rule out a rewrite of the whole log, add --head with the head from an earlier brief.",
  ].join("\n");
}

export const verify: Handler = async (args) => {
  const head = args.text("head");
  const found = await withClient(args, (client) => flush(client).then(() => client.call("audit.verify", { head })));
  printReport(args, found, `${describe(found, head !== undefined)}\n`);
  return found.ok ? 0 : 1;
};
