import { JOB, JOB_ID } from "../support/fields.js";
import { defineTool, READS } from "../support/tool.js";

export const jobStatus = defineTool({
  name: "hermes_job_status",
  description: "A job's state now, without its output. To wait, use hermes_result.",
  input: JOB_ID,
  output: JOB,
  hints: READS,
  run: async ({ jobId }, { client }) => ({ data: await client.call("jobs.get", { id: jobId }) }),
});
