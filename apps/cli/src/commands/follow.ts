import type { Bridge, JobResult, RunEvent } from "@hermes-action/core";
import { LiveText } from "../terminal/live-text.js";
import { printAnswer, printJson, printNotice } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { signalExitCode, untilSignalled } from "../terminal/signals.js";
import { printAftermath, printHowToApprove } from "./render-run.js";

function printResult(job: JobResult, show: (answer: string) => void, awaitsApproval: boolean): void {
  if (!job.output) {
    const id = job.id.slice(0, 8);
    printNotice(
      `The job is ${job.status}. Follow it with \`hermes-action jobs result ${id} --wait\`, or stop it with \`hermes-action jobs cancel ${id}\`.`,
    );
    return;
  }
  show(job.output.stdout);
  printAftermath(job, job.output.stderr, job.effectiveMode);
  if (job.status !== "succeeded") printNotice(`The job ended as ${job.status}.`);
  if (awaitsApproval && job.approvalId) printHowToApprove(job.approvalId);
}

/** Prints a job's result, and returns the job's exit code: 1 if it has none. */
export async function report(bridge: Bridge, job: JobResult, json: boolean, show = printAnswer): Promise<number> {
  if (json) printJson(job);
  else {
    const approval = job.approvalId ? await bridge.approvals.get(job.approvalId) : undefined;
    printResult(job, show, approval?.status === "awaiting_approval");
  }
  return job.exitCode ?? 1;
}

/** Waits for a job and shows its output as it comes. A signal ends the wait; the job goes on. */
export function follow(bridge: Bridge, id: string, json: boolean): Promise<number> {
  return untilSignalled(async (signal) => {
    const progress = startProgress("Waiting for the job");
    const live = new LiveText();
    const onEvent = (event: RunEvent): void => {
      progress.onEvent(event);
      if (event.type !== "text" || json) return;
      progress.stop();
      live.add(event.text);
    };
    const job = await bridge.jobs.wait(id, { signal, onEvent }).finally(progress.stop);
    if (!job.output) live.finish("");
    const exitCode = await report(bridge, job, json, (answer) => live.finish(answer));
    return job.output ? exitCode : signalExitCode(signal);
  });
}
