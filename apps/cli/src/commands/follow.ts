import { shortId } from "@hermes-action/base";
import type { JobResult, RunEvent } from "@hermes-action/core";
import { type Client, waitForJob } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { LiveText } from "../terminal/live-text.js";
import { printAnswer, printJson, printNotice } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { signalExitCode, untilSignalled } from "../terminal/signals.js";
import { askingAboutCommands } from "./held-command.js";
import { nextCommand, printAftermath, printHowToApprove } from "./render-run.js";

const EXIT_CANCELLED = 130;

async function printResult(
  client: Client,
  job: JobResult,
  args: Arguments,
  show: (answer: string) => void,
): Promise<void> {
  if (!job.output) {
    const [wait, cancel] = [`result ${shortId(job.id)} --wait`, `cancel ${shortId(job.id)}`].map((words) =>
      nextCommand(`jobs ${words}`, args),
    );
    printNotice(`The job is ${job.status}. Follow it with \`${wait}\`, or stop it with \`${cancel}\`.`);
    return;
  }
  show(job.output.stdout);
  printAftermath(job, job.output.stderr, job.effectiveMode);
  if (job.status !== "succeeded") printNotice(`The job ended as ${job.status}.`);
  const approval = job.approvalId ? await client.call("approvals.get", { id: job.approvalId }) : undefined;
  if (approval?.status === "awaiting_approval") printHowToApprove(approval.id, args);
}

/** Prints a job's result, and returns the job's exit code: 1 if it has none. */
export async function report(client: Client, job: JobResult, args: Arguments, show = printAnswer): Promise<number> {
  if (args.flag("json")) printJson(job);
  else await printResult(client, job, args, show);
  return job.exitCode ?? (job.status === "cancelled" ? EXIT_CANCELLED : 1);
}

/** Waits for a job and shows its output as it comes. A signal ends the wait; the job goes on. */
export function follow(client: Client, id: string, args: Arguments): Promise<number> {
  return untilSignalled(async (signal) => {
    const progress = startProgress("Waiting for the job");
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
    const exitCode = await report(client, job, args, (answer) => live.finish(answer));
    return job.output ? exitCode : signalExitCode(signal);
  });
}
