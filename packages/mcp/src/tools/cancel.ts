import { JOB, JOB_ID } from "../support/fields.js";
import { defineTool, STOPS } from "../support/tool.js";

export const cancel = defineTool({
  name: "hermes_cancel",
  description: "Stop a job, or keep it from starting. What it has done is not undone.",
  input: JOB_ID,
  output: JOB,
  hints: STOPS,
  run: async ({ jobId }, { client }) => ({ data: await client.call("jobs.cancel", { id: jobId }) }),
});
