import { shortId } from "@hermes-action/base";
import type { Job } from "@hermes-action/core";
import { submitJob } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { requestFrom, waitFrom } from "../arguments/request.js";
import { print, printJson, printNotice, printWarning } from "../terminal/output.js";
import { formatMode, formatTime } from "../terminal/table.js";
import { report } from "./follow.js";
import { printFields, printList } from "./listing.js";
import { formatReceipts } from "./render-receipts.js";
import { nextCommand } from "./render-run.js";
import { downgradeExitCode, runAndPrint } from "./run.js";
import { callOnce, withClient } from "./with-client.js";

const idOf = ({ words }: Arguments): string => words[0] ?? "";

function took({ startedAt, finishedAt }: Job): string | undefined {
  return startedAt && finishedAt && `${((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000).toFixed(1)}s`;
}

export const submit: Handler = (args) =>
  withClient(args, async (client) => {
    const request = await requestFrom(args, client);
    if (args.flag("dry-run"))
      return runAndPrint(client, args, (observers) =>
        client.call("requests.dryRun", { ...request, queued: true }, observers),
      );
    const job = await submitJob(client, request);
    if (args.flag("json")) printJson(job);
    else {
      print(`${job.id}\n`);
      job.warnings?.forEach(printWarning);
      printNotice(`To get the answer: ${nextCommand(`jobs result ${shortId(job.id)} --wait`, args)}`);
    }
    const exitCode = downgradeExitCode(args, job.requestedMode, job.effectiveMode);
    // With a key that was used before, it may have had its yes.
    if (!exitCode || job.status !== "succeeded") return exitCode;
    return (await client.call("requests.wait", { id: job.id, timeoutSeconds: 0 })).ok ? 0 : exitCode;
  });

export const list: Handler = (args) =>
  printList(args, "jobs.list", ["ID", "STATUS", "MODE", "PRESET", "CREATED", "TOOK", "TITLE"], (job) => [
    shortId(job.id),
    job.status,
    job.effectiveMode,
    job.presetName,
    formatTime(job.createdAt),
    took(job),
    job.title,
  ]);

export const show: Handler = (args) =>
  withClient(args, async (client) => {
    const job = await client.call("jobs.get", { id: idOf(args) });
    const receipts = await client.call("actions.ofJob", { id: job.id });
    if (args.flag("json")) printJson({ ...job, ...(receipts.length > 0 && { receipts }) });
    else {
      printFields({
        Job: job.id,
        Title: job.title,
        Status: job.status,
        Reason: job.reason,
        Mode: formatMode(job),
        Preset: job.presetName,
        Risks: job.detectedRisks.join(", "),
        Created: formatTime(job.createdAt),
        Started: formatTime(job.startedAt),
        Finished: formatTime(job.finishedAt),
        "Output kept until": formatTime(job.expiresAt),
        "Exit code": job.exitCode?.toString(),
        Session: job.sessionId,
        Approval: job.approvalId,
        "Goes on as": job.nextJobId,
      });
      if (receipts.length > 0) print(`\n${formatReceipts(receipts)}`);
    }
    return 0;
  });

export const result: Handler = (args) =>
  withClient(args, async (client) => {
    const wait = waitFrom(args);
    if (wait) return (await import("./wait.js")).waitAndPrint(client, idOf(args), args, wait.seconds);
    return report(client, await client.call("jobs.result", { id: idOf(args) }), args);
  });

export const cancel: Handler = async (args) => {
  const job = await callOnce(args, "jobs.cancel", { id: idOf(args) });
  // A host with an earlier release answers so if the job's own process has not ended it.
  const isOpen = job.status === "running" || job.status === "awaiting_approval";
  if (args.flag("json")) printJson(job);
  else {
    const over = job.status !== "cancelled" && !isOpen;
    print(over ? `The job ${job.id} had already ended as ${job.status}.\n` : `The job ${job.id} is ${job.status}.\n`);
    print(formatReceipts(job.receipts ?? []));
    job.warnings?.forEach(printWarning);
  }
  return isOpen || job.mayStillBeRunning ? 1 : 0;
};
