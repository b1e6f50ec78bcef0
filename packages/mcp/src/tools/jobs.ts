import { APPROVAL_STATES, JOB_STATES } from "@hermes-action/base";
import { values as is, key } from "@hermes-action/config";
import { waitForJob } from "@hermes-action/core/internal";
import * as v from "valibot";
import { amount, anObject, JOB, JOB_ID, wholeAmount } from "../support/fields.js";
import { PAGE_BYTES, partAt } from "../support/paging.js";
import { pagedResult } from "../support/replies.js";
import { defineTool, READS, STOPS } from "../support/tool.js";

const DEFAULT_LIMIT = 20;

export const jobs = defineTool({
  name: "hermes_jobs",
  description:
    "List your jobs and approvals, newest first. Use it to find work again after a lost connection, or the job of an approval given elsewhere.",
  input: {
    status: v.optional(is.oneOf([...JOB_STATES, ...APPROVAL_STATES])),
    limit: key(is.count(1, 200), `Of each; default ${DEFAULT_LIMIT}.`),
  },
  output: { jobs: v.array(anObject), approvals: v.array(anObject), hasMore: v.boolean() },
  hints: READS,
  async run({ status, limit = DEFAULT_LIMIT }, { client }) {
    const ofJob = JOB_STATES.find((state) => state === status);
    const ofApproval = APPROVAL_STATES.find((state) => state === status);
    const jobs = ofApproval ? [] : await client.call("jobs.list", { status: ofJob, limit: limit + 1 });
    const approvals = ofJob ? [] : await client.call("approvals.list", { status: ofApproval, limit: limit + 1 });
    const hasMore = Math.max(jobs.length, approvals.length) > limit;
    return { data: { jobs: jobs.slice(0, limit), approvals: approvals.slice(0, limit), hasMore } };
  },
});

export const jobStatus = defineTool({
  name: "hermes_job_status",
  description: "A job's state now, without its output. To wait, use hermes_result.",
  input: JOB_ID,
  output: JOB,
  hints: READS,
  run: async ({ jobId }, { client }) => ({ data: await client.call("jobs.get", { id: jobId }) }),
});

export const result = defineTool({
  name: "hermes_result",
  description: `A job's answer, in output.stdout. Set waitSeconds to wait for it, and call again while status is queued or running. Long answers come in pages of ${PAGE_BYTES} bytes: repeat with offset set to nextOffset.`,
  input: {
    ...JOB_ID,
    waitSeconds: key(amount, "Default 0. The server caps it."),
    offset: v.optional(wholeAmount),
  },
  output: {
    ...JOB,
    output: v.looseObject({ stdout: v.string(), stderr: v.string(), truncated: v.boolean() }),
    nextOffset: v.number(),
  },
  hints: READS,
  async run({ jobId, waitSeconds = 0, offset = 0 }, call) {
    const timeoutSeconds = Math.min(waitSeconds, call.secondsLeft());
    const job = await waitForJob(call.client, { id: jobId, part: partAt(offset), timeoutSeconds }, call);
    const data = await pagedResult(job, offset, call);
    return { data, failed: data.error !== undefined };
  },
});

export const cancel = defineTool({
  name: "hermes_cancel",
  description: "Stop a job, or keep it from starting. What it has done is not undone.",
  input: JOB_ID,
  output: JOB,
  hints: STOPS,
  run: async ({ jobId }, { client }) => ({ data: await client.call("jobs.cancel", { id: jobId }) }),
});
