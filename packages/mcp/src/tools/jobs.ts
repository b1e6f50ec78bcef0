import { APPROVAL_STATES, JOB_STATES } from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import * as v from "valibot";
import { anObject, optional } from "../support/fields.js";
import { defineTool, READS } from "../support/tool.js";

const DEFAULT_LIMIT = 20;

export const jobs = defineTool({
  name: "hermes_jobs",
  description:
    "List your jobs and approvals, newest first. Use it to find work again after a lost connection, or the job of an approval given elsewhere.",
  input: {
    status: v.optional(is.oneOf([...JOB_STATES, ...APPROVAL_STATES])),
    limit: optional(is.count(1, 200), `Of each; default ${DEFAULT_LIMIT}.`),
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
