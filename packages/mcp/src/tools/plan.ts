import { BASE, RUN_RESULT, TUNE } from "../support/fields.js";
import { runAndWait } from "../support/replies.js";
import { ACTS, defineTool, READS } from "../support/tool.js";

export const plan = defineTool({
  name: "hermes_plan",
  description:
    "Ask Hermes for a plan, research or advice. Tools that change anything are withheld (the result's enforcement says how surely); it may read the web. Prefer this to hermes_run when nothing is to be done yet. If status is queued or running, go on with hermes_result.",
  input: { ...BASE, ...TUNE },
  output: RUN_RESULT,
  hints: (settings) => (settings?.plansAreReadOnly ? { ...READS, idempotentHint: false, openWorldHint: true } : ACTS),
  run: (request, call) => runAndWait({ ...request, mode: "plan" }, call),
});
