import { describeOutcome, type PauseReport, shortId, type Unreachable, visibleLine } from "@hermes-action/base";
import type { Handler } from "../arguments/parse.js";
import { assertPerson } from "../terminal/confirm.js";
import { printReport } from "../terminal/output.js";
import { formatTime } from "../terminal/table.js";
import { headingOf } from "./render-receipts.js";
import { callOnce, withClient } from "./with-client.js";

function describeUnreachable(one: Unreachable): string {
  switch (one.code) {
    case "in_flight":
      return `Already sent, and not answered yet: ${headingOf(one.action)} [${shortId(one.action.id)}]`;
    case "job_running":
      return `The job ${shortId(one.jobId)} has not confirmed that it stopped.`;
    case "ungated":
      return `These profiles lack the hook, so their own cron jobs and chats may still act: ${one.profiles.join(", ")}. Hermes 0.20 and later start no new turn there.`;
    case "fault":
      return one.message;
  }
}

function formatPause({ pause, wasPaused, stopped, done, notDone, askedAgain, unreachable }: PauseReport): string {
  const actions = (list: PauseReport["done"]): string[] =>
    list.map((action) => `${headingOf(action)} [${shortId(action.id)}]: ${describeOutcome(action)}`);
  const sections = Object.entries({
    Stopped: stopped.map(({ id, status, presetName }) => `job ${shortId(id)} (${presetName}): ${status}`),
    "Had been started": actions(done),
    "Not done": actions(notDone),
    "Needs a new yes": askedAgain.map((id) => `approval ${shortId(id)}`),
    "Out of reach": unreachable.map(describeUnreachable),
  }).flatMap(([title, lines]) => (lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : []));
  const opening = wasPaused ? `Paused already, by ${pause.by} at ${formatTime(pause.since)}.` : "Paused.";
  return [`${opening} No action starts until \`hermes-action resume\`.`, ...sections, ""].map(visibleLine).join("\n");
}

export const pause: Handler = async (args) => {
  const reason = [args.text("reason") ?? [], args.words].flat().join(" ");
  const report = await callOnce(args, "pause", { reason });
  printReport(args, report, formatPause(report));
  return 0;
};

export const resume: Handler = (args) =>
  withClient(args, async (client) => {
    assertPerson("Resuming", "Ask a person to run: hermes-action resume");
    const outcome = await client.call("resume", {});
    const { waiting } = (await client.call("controls", {})).counts;
    const rest = waiting > 0 ? ` Waiting for a yes: ${waiting}. See \`hermes-action approvals list\`.` : "";
    printReport(args, outcome, `${outcome.wasPaused ? "Resumed." : "Nothing was paused."}${rest}\n`);
    return 0;
  });
