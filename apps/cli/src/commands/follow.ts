import { exitCodeOfAbort, shortId } from "@hermes-action/base";
import type { Approval, JobResult, RunEvent } from "@hermes-action/core";
import { type Client, waitForJob } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { LiveText } from "../terminal/live-text.js";
import { printAnswer, printJson, printNotice } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { askingAboutCommands } from "./held-command.js";
import { printHowToApprove } from "./render-approval.js";
import { fellShort, formatReceipts } from "./render-receipts.js";
import { nextCommand, printOutput, printRunNotes } from "./render-run.js";

const EXIT_CANCELLED = 130;

const isUnderWay = ({ output, receipts = [] }: JobResult): boolean =>
  !output || receipts.some(({ status }) => status === "approved" || status === "started");

/** 1 for a job that has none yet, and never 0 for one with an action that was not made. */
export function exitCodeOf(job: JobResult): number {
  const code = job.exitCode ?? (job.status === "cancelled" ? EXIT_CANCELLED : 1);
  return code || Number(isUnderWay(job) || (job.receipts ?? []).some(fellShort));
}

/** The approval that a job has left open. A task's `approvalId` is the one that let it run, so its actions come first. */
export async function pendingApproval(
  client: Client,
  { approvalId, receipts = [] }: Pick<JobResult, "approvalId" | "receipts">,
): Promise<Approval | undefined> {
  const id = receipts.find((action) => action.status === "proposed" && action.approvalId)?.approvalId ?? approvalId;
  const approval = id ? await client.call("approvals.get", { id }) : undefined;
  return approval?.status === "awaiting_approval" ? approval : undefined;
}

export const followCommand = (id: string, args: Arguments): string =>
  `\`${nextCommand(`jobs result ${shortId(id)} --wait`, args)}\``;

export function printStanding(job: JobResult, args: Arguments): void {
  if (isUnderWay(job)) {
    const state = job.output ? "The job's actions are being made" : `The job is ${job.status}`;
    const cancel = nextCommand(`jobs cancel ${shortId(job.id)}`, args);
    printNotice(`${state}. Follow it with ${followCommand(job.id, args)}, or stop it with \`${cancel}\`.`);
  } else if (job.status !== "succeeded" && job.status !== "awaiting_approval")
    printNotice(`The job ended as ${job.status}.`);
}

/** Prints a job's result and what leads on from it, and returns its exit code. */
export async function report(client: Client, job: JobResult, args: Arguments, show = printAnswer): Promise<number> {
  if (args.flag("json")) {
    printJson(job);
    return exitCodeOf(job);
  }
  const { id, output, approvalId, nextJobId, receipts = [] } = job;
  const linked = approvalId ? await client.call("approvals.get", { id: approvalId }) : undefined;
  // The job that makes approved actions has no answer but their receipts.
  const isCommit = linked?.scope === "calls" && linked.jobId === id;
  if (output) printOutput(job, isCommit ? formatReceipts(receipts) : output.stdout, show);
  printRunNotes(job, output?.stderr ?? "", job.effectiveMode, output && isCommit ? "" : formatReceipts(receipts));
  printStanding(job, args);
  const pending = await pendingApproval(client, job);
  if (pending) printHowToApprove(pending, receipts, args);
  const sequel = nextJobId ?? (linked?.scope === "task" ? linked.jobId : undefined);
  if (sequel && sequel !== id) printNotice(`The work goes on in another job: ${followCommand(sequel, args)}`);
  return exitCodeOf(job);
}

export interface Watched {
  job: JobResult;
  /** Prints what has not been streamed of an answer. */
  show(answer: string): void;
  /** The exit code for the signal that ended the wait, if one did. */
  interrupted?: number;
}

/** Waits for a job and shows its output as it comes. A signal ends the wait; the job goes on. */
export function watch(client: Client, id: string, args: Arguments, activity = "Waiting for the job"): Promise<Watched> {
  return untilSignalled(async (signal) => {
    const progress = startProgress(activity);
    const live = new LiveText();
    const show = (event: RunEvent): void => {
      progress.onEvent(event);
      if (event.type !== "text" || args.flag("json")) return;
      progress.stop();
      live.add(event.text);
    };
    const job = await askingAboutCommands(client, args, show, (onEvent) =>
      waitForJob(client, { id }, { signal, onEvent }),
    ).finally(progress.stop);
    if (!job.output) live.finish("");
    return {
      job,
      show: (answer) => live.finish(answer),
      ...(signal.aborted && { interrupted: exitCodeOfAbort(signal) }),
    };
  });
}
