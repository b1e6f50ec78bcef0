import { shortId } from "@hermes-action/base";
import type { Job } from "@hermes-action/core";
import { submitJob } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { requestFrom } from "../arguments/request.js";
import { print, printJson, printNotice, printWarning } from "../terminal/output.js";
import { formatMode, formatTime } from "../terminal/table.js";
import { follow, report } from "./follow.js";
import { printFields, printList } from "./listing.js";
import { nextCommand } from "./render-run.js";
import { downgradeExitCode, runAndPrint } from "./run.js";
import { withClient } from "./with-client.js";

const idOf = ({ words }: Arguments): string => words[0] ?? "";

function took({ startedAt, finishedAt }: Job): string | undefined {
  return startedAt && finishedAt && `${((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000).toFixed(1)}s`;
}

export const submit: Handler = (args) =>
  withClient(args, async (client) => {
    const request = await requestFrom(args);
    if (args.flag("dry-run"))
      return runAndPrint(args, (observers) => client.call("requests.dryRun", { ...request, queued: true }, observers));
    const job = await submitJob(client, request);
    if (args.flag("json")) printJson(job);
    else {
      print(`${job.id}\n`);
      job.warnings?.forEach(printWarning);
      printNotice(`To get the answer: ${nextCommand(`jobs result ${shortId(job.id)} --wait`, args)}`);
    }
    return downgradeExitCode(args, job.requestedMode, job.effectiveMode);
  });

export const list: Handler = (args) =>
  withClient(args, (client) =>
    printList(args, client, "jobs.list", ["ID", "STATUS", "MODE", "PRESET", "CREATED", "TOOK"], (job) => [
      shortId(job.id),
      job.status,
      job.effectiveMode,
      job.presetName,
      formatTime(job.createdAt),
      took(job),
    ]),
  );

export const show: Handler = async (args) => {
  const job = await withClient(args, (client) => client.call("jobs.get", { id: idOf(args) }));
  if (args.flag("json")) printJson(job);
  else {
    printFields({
      Job: job.id,
      Status: job.status,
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
    });
  }
  return 0;
};

export const result: Handler = (args) =>
  withClient(args, async (client) =>
    args.flag("wait")
      ? follow(client, idOf(args), args)
      : report(client, await client.call("jobs.result", { id: idOf(args) }), args),
  );

export const cancel: Handler = async (args) => {
  const job = await withClient(args, (client) => client.call("jobs.cancel", { id: idOf(args) }));
  if (args.flag("json")) printJson(job);
  else {
    const over = job.status !== "cancelled" && job.status !== "running";
    print(over ? `The job ${job.id} had already ended as ${job.status}.\n` : `The job ${job.id} is ${job.status}.\n`);
    job.warnings?.forEach(printWarning);
  }
  return job.status === "running" ? 1 : 0;
};
