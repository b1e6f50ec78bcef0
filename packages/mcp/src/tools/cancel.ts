import { JOB, JOB_ID } from "../fields.js";
import { defineTool, STOPS } from "../tool.js";

export const cancel = defineTool({
  name: "hermes_cancel",
  description: "Stop a job, or keep it from starting. What it has done is not undone.",
  input: JOB_ID,
  output: JOB,
  hints: STOPS,
  run: async ({ jobId }, { bridge }) => ({ data: await bridge.jobs.cancel(jobId) }),
});
