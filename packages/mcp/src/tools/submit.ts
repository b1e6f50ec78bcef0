import { BASE, JOB, MODE, TUNE } from "../fields.js";
import { howToWait, refusalReply } from "../replies.js";
import { ACTS, defineTool } from "../tool.js";

export const submit = defineTool({
  name: "hermes_submit",
  description:
    "Queue a task and return its job at once, for long or parallel work. Modes as in hermes_run. The job outlives this connection. Get the answer with hermes_result.",
  input: { ...BASE, ...TUNE, ...MODE },
  output: JOB,
  hints: ACTS,
  async run(request, call) {
    const delegation = await call.bridge.delegate(request, call.confirm);
    if (!delegation.job) return refusalReply(delegation);
    if (!delegation.repeated) call.owns(delegation.job.id);
    return { data: { ...delegation.job, next: howToWait(delegation.job, call) } };
  },
});
