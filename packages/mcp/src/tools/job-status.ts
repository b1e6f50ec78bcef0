import { JOB, JOB_ID } from "../fields.js";
import { defineTool, READS } from "../tool.js";

export const jobStatus = defineTool({
  name: "hermes_job_status",
  description: "A job's state now, without its output. To wait, use hermes_result.",
  input: JOB_ID,
  output: JOB,
  hints: READS,
  run: async ({ jobId }, { bridge }) => ({ data: await bridge.jobs.get(jobId) }),
});
