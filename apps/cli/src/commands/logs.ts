import { exitCodeOfAbort, type JobLog, shortId, terminalSafe, visibleLine } from "@hermes-action/base";
import type { Arguments, Handler } from "../arguments/parse.js";
import { print, printJson, printNotice, terminalSafeJson } from "../terminal/output.js";
import { untilSignalled } from "../terminal/signals.js";
import { formatTime } from "../terminal/table.js";
import { formatReceipts } from "./render-receipts.js";
import { nextCommand } from "./render-run.js";
import { withClient } from "./with-client.js";

type Event = JobLog["events"][number];

const NO_TIME = " ".repeat(19);
// Hermes' words stand behind a bar, so that none can pass for a line of ours.
const QUOTE = `${NO_TIME}  | `;

function describe(event: Event): string {
  switch (event.type) {
    case "session":
      return `session ${event.sessionId}`;
    case "tool":
      return `tool ${event.name}`;
    case "tool_result":
      return `tool ${event.name} ${event.failed ? "failed" : "answered"}`;
    case "approval":
      return `waits for the approval ${event.approvalId}`;
    case "omitted":
      return "the log has reached a limit, so it is not complete from here on";
    default:
      return event.type;
  }
}

/** Text comes in pieces, which need not end where lines do. */
class LogPrinter {
  #place: "outside" | "line start" | "in a line" = "outside";

  line(at: string | undefined, text: string): void {
    this.finish();
    print(`${formatTime(at) ?? NO_TIME}  ${visibleLine(text)}\n`);
  }

  quote(text: string): void {
    const lines = terminalSafe(text.replaceAll("\r\n", "\n")).match(/[^\n]*\n|[^\n]+/g) ?? [];
    if (lines.length === 0) return;
    print(`${this.#place === "in a line" ? "" : QUOTE}${lines.join(QUOTE)}`);
    this.#place = text.endsWith("\n") ? "line start" : "in a line";
  }

  events(events: readonly Event[]): void {
    for (const event of events) {
      if (event.type !== "text" || this.#place === "outside") this.line(event.at, describe(event));
      if (event.type === "text") this.quote(event.text);
    }
  }

  finish(): void {
    if (this.#place === "in a line") print("\n");
    this.#place = "outside";
  }
}

function printEnd(
  out: LogPrinter,
  { job, ended, answer, diagnostics, error, receipts }: JobLog,
  args: Arguments,
): void {
  const sections = {
    answer,
    diagnostics: diagnostics?.trim(),
    warnings: job.warnings?.join("\n"),
    error: error && `${error.message}\n${error.hint}`,
    receipts: formatReceipts(receipts),
  };
  for (const [heading, text] of Object.entries(sections)) {
    if (!text) continue;
    out.line(undefined, heading);
    out.quote(text);
  }
  out.line(job.finishedAt, job.approvalId ? `${job.status} (approval ${job.approvalId})` : job.status);
  const next = ended ? job.nextJobId : job.id;
  if (next) printNotice(`It goes on: ${nextCommand(`jobs logs ${shortId(next)} --follow`, args)}`);
}

/** The exit code tells whether the log could be read, and not how the job went. */
export const logs: Handler = (args) =>
  withClient(args, (client) =>
    untilSignalled(async (signal) => {
      const [json, follows, out] = [args.flag("json"), args.flag("follow"), new LogPrinter()];
      let log = await client.call("jobs.logs", { id: args.words[0] ?? "" });
      const { id, title = "", createdAt, effectiveMode } = log.job;
      if (!json) out.line(createdAt, `job ${shortId(id)} (${effectiveMode}) ${title}`.trim());
      for (;;) {
        if (!json) out.events(log.events);
        else if (follows) print(`${terminalSafeJson(JSON.stringify(log))}\n`);
        else printJson(log);
        if (!follows || log.ended || signal.aborted) break;
        log = await client.call("jobs.logs.wait", { id, after: log.cursor }, { signal });
      }
      if (!json) printEnd(out, log, args);
      return signal.aborted ? exitCodeOfAbort(signal) : 0;
    }),
  );
