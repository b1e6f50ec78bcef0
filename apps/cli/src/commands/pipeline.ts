import {
  exitCodeOfAbort,
  invalidRequest,
  type Mode,
  type PipelineRun,
  shortId,
  visibleLine,
} from "@hermes-action/base";
import { type Client, waitForRun } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { textFrom } from "../arguments/request.js";
import { print, printAnswer, printJson, printNotice, printReport, printWarning } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { formatTime } from "../terminal/table.js";
import { printList, printTable } from "./listing.js";
import { describeRun, formatAnswers } from "./render-pipeline.js";
import { nextCommand } from "./render-run.js";
import { callOnce, withClient } from "./with-client.js";

const EXIT_CODES: Readonly<Record<PipelineRun["status"], number>> = {
  running: 0,
  awaiting_approval: 0,
  succeeded: 0,
  failed: 1,
  rejected: 1,
  cancelled: 130,
};

const stepsIn = ({ steps }: PipelineRun, ...states: string[]): string[] =>
  steps.filter(({ status }) => states.includes(status)).map(({ name }) => name);

/** A signal ends the wait; the run goes on. */
function waitFor(client: Client, id: string): Promise<{ run: PipelineRun; exitCode: number }> {
  return untilSignalled(async (signal) => {
    const progress = startProgress("Waiting for the pipeline");
    const told = new Set<string>();
    const onChange = (run: PipelineRun): void => {
      // A held call waits only for minutes, so it cannot be left to the report at the end.
      const notes = run.steps.flatMap(({ name, warnings = [] }) => warnings.map((text) => `${name}: ${text}`));
      for (const note of notes.filter((text) => !told.has(text))) {
        told.add(note);
        progress.erase();
        printNotice(visibleLine(note));
      }
      progress.say(
        run.finishedAt ? "Delivering" : `Working on: ${stepsIn(run, "queued", "running").join(", ") || "-"}`,
      );
    };
    const run = await waitForRun(client, id, signal, onChange).finally(progress.stop);
    return { run, exitCode: signal.aborted ? exitCodeOfAbort(signal) : EXIT_CODES[run.status] };
  });
}

/** In `report | hermes-action pipeline run NAME -`, no input means that the report failed. */
async function inputFrom(words: readonly string[]): Promise<string> {
  const input = await textFrom(words, "input");
  if (words[0] !== "-" || input.trim() !== "") return input;
  throw invalidRequest("The input on stdin is empty.", 'Check the command that feeds it, or leave out "-".');
}

function printRuns(args: Arguments): Promise<number> {
  return printList(args, "pipelines.list", ["ID", "PIPELINE", "STATUS", "STEPS", "FROM", "CREATED"], (run) => [
    shortId(run.id),
    run.pipeline,
    run.status,
    `${stepsIn(run, "succeeded").length}/${run.steps.length}`,
    run.startedFrom,
    formatTime(run.createdAt),
  ]);
}

export const list: Handler = async (args) => {
  if (args.flag("runs") || (args.text("status") ?? args.text("limit")) !== undefined) return printRuns(args);
  const pipelines = await callOnce(args, "pipelines.configured", {});
  const rows = pipelines.map(({ name, steps, deliver, description }) => [
    name,
    steps.join(", "),
    deliver.join(", "),
    description?.trim(),
  ]);
  const none = "No pipeline is configured. docs/pipelines.md says how to define one.";
  printTable(args, pipelines, ["PIPELINE", "STEPS", "DELIVER", "DESCRIPTION"], rows, none);
  return 0;
};

export const run: Handler = (args) =>
  withClient(args, async (client) => {
    const [name = "", ...words] = args.words;
    const started = await client.call("pipelines.start", {
      name,
      input: await inputFrom(words),
      mode: args.text("mode") as Mode | undefined,
      idempotencyKey: args.text("idempotency-key"),
    });
    const { id, repeated, warnings = [] } = started;
    if (!args.flag("json")) warnings.forEach(printWarning);
    if (!args.flag("wait")) {
      if (args.flag("json")) printJson(started);
      else {
        print(`${id}\n`);
        printNotice(`To follow it: ${nextCommand(`pipeline show ${shortId(id)} --wait`, args)}`);
      }
      return 0;
    }
    const { run, exitCode } = await waitFor(client, id);
    if (args.flag("json")) printJson({ ...run, repeated, warnings });
    else {
      printNotice(describeRun(run, args));
      printAnswer(formatAnswers(run));
    }
    return exitCode;
  });

export const show: Handler = (args) =>
  withClient(args, async (client) => {
    const [id = ""] = args.words;
    const { run, exitCode } = args.flag("wait")
      ? await waitFor(client, id)
      : { run: await client.call("pipelines.get", { id }), exitCode: 0 };
    printReport(args, run, `${describeRun(run, args)}\n${formatAnswers(run)}`);
    return exitCode;
  });

export const cancel: Handler = async (args) => {
  const run = await callOnce(args, "pipelines.cancel", { id: args.words[0] ?? "" });
  if (args.flag("json")) printJson(run);
  else {
    const wasOver = run.finishedAt !== undefined && run.status !== "cancelled";
    print(`The run ${run.id} ${wasOver ? "had already ended as" : "is"} ${run.status}.\n`);
    run.warnings?.forEach(printWarning);
  }
  return run.finishedAt === undefined && run.status !== "cancelled" ? 1 : 0;
};
