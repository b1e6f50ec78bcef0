import { APPROVAL_STATES, JOB_STATES } from "@hermes-action/base";
import { values as is, key } from "@hermes-action/config";
import * as v from "valibot";
import { amount, anObject, JOB, JOB_ID, wholeAmount } from "../support/fields.js";
import { follow } from "../support/follow.js";
import { PAGE_BYTES } from "../support/paging.js";
import { pagedResult, withOutcome } from "../support/replies.js";
import { defineTool, READS, STOPS } from "../support/tool.js";

const DEFAULT_LIMIT = 20;

export const jobs = defineTool({
  name: "hermes_jobs",
  description:
    "List your jobs and approvals, newest first. Use it to find work again after a lost connection, or the job of an approval given elsewhere.",
  input: {
    status: v.optional(is.oneOf([...new Set([...JOB_STATES, ...APPROVAL_STATES])])),
    search: key(is.text, "In titles and ids."),
    limit: key(is.count(1, 200), `Of each; default ${DEFAULT_LIMIT}.`),
  },
  output: { jobs: v.array(anObject), approvals: v.array(anObject), hasMore: v.boolean() },
  hints: READS,
  async run({ status, search, limit = DEFAULT_LIMIT }, { client }) {
    const ofJob = JOB_STATES.find((state) => state === status);
    const ofApproval = APPROVAL_STATES.find((state) => state === status);
    const filter = { search, limit: limit + 1 };
    const jobs = status && !ofJob ? [] : await client.call("jobs.list", { ...filter, status: ofJob });
    const approvals =
      status && !ofApproval ? [] : await client.call("approvals.list", { ...filter, status: ofApproval });
    const hasMore = Math.max(jobs.length, approvals.length) > limit;
    return { data: { jobs: jobs.slice(0, limit), approvals: approvals.slice(0, limit), hasMore } };
  },
});

export const jobStatus = defineTool({
  name: "hermes_job_status",
  description: "A job's state and receipts now, without its output. To wait, use hermes_result.",
  input: JOB_ID,
  output: JOB,
  hints: READS,
  async run({ jobId: id }, call) {
    const standing = await follow({ kind: "job", id }, call);
    return { data: withOutcome(await call.client.call("jobs.get", { id }), standing, call) };
  },
});

export const result = defineTool({
  name: "hermes_result",
  description: `A job's answer, in output.stdout, with the status and receipts of its whole request. Set waitSeconds to wait for it, and call again while status is queued or running. Long answers come in pages of ${PAGE_BYTES} bytes: repeat with offset set to nextOffset.`,
  input: {
    ...JOB_ID,
    waitSeconds: key(amount, "Default 0. The server caps it."),
    offset: v.optional(wholeAmount),
  },
  output: {
    ...JOB,
    output: v.looseObject({ stdout: v.string(), stderr: v.string(), truncated: v.boolean() }),
    data: v.unknown(),
    nextOffset: v.number(),
  },
  hints: READS,
  async run({ jobId, waitSeconds = 0, offset = 0 }, call) {
    const deadline = performance.now() + Math.min(waitSeconds, call.secondsLeft()) * 1000;
    const secondsLeft = (): number => Math.max(0, deadline - performance.now()) / 1000;
    const standing = await follow({ kind: "job", id: jobId }, call, { secondsLeft });
    const data = await pagedResult({ id: jobId, offset }, standing, call);
    return { data, failed: data.error !== undefined };
  },
});

export const cancel = defineTool({
  name: "hermes_cancel",
  description:
    "Stop a job, or keep it from starting. Its open actions are withdrawn; the receipts say what it had done.",
  input: JOB_ID,
  output: JOB,
  hints: STOPS,
  async run({ jobId: id }, call) {
    const start = { kind: "job", id } as const;
    const job = await call.client.call("jobs.cancel", { id });
    // It may have gone on as a revision or a task.
    const { job: last = job } = await follow(start, call);
    const { status, warnings } = last.id === job.id ? job : await call.client.call("jobs.cancel", { id: last.id });
    const standing = await follow(start, call);
    const { error: _, ...data } = withOutcome({ ...job, warnings }, standing, call);
    // It has been stopped, but its end is not in the store yet, as on a full disk.
    return { data: standing.active && status === "cancelled" ? { ...data, status, next: undefined } : data };
  },
});
